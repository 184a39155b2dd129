//! Gray stickers are accepted exactly when a real cube fits them.

use tripole_core::{
    Cube, Face, Impossible, Position, Scrambler, Stickers,
    piece::{Piece, PieceKind},
};

fn place(name: &str) -> Piece {
    Piece::all().find(|piece| piece.to_string() == name).unwrap()
}

/// `stickers` with the named places repainted; any letter but a face's is gray.
fn painted(mut stickers: Stickers, changes: &[(&str, &str)]) -> Stickers {
    for (name, colours) in changes {
        for (index, colour) in Stickers::indices(place(name)).zip(colours.chars()) {
            stickers.0[index] = Face::from_letter(colour);
        }
    }
    stickers
}

fn solved_but(changes: &[(&str, &str)]) -> Result<Cube, Impossible> {
    painted(Stickers::from(&Cube::SOLVED), changes).fit()
}

fn cause_on_gray(changes: &[(&str, &str)]) -> String {
    Position::from_stickers(painted(Stickers([None; 54]), changes)).unwrap_err().to_string()
}

fn assert_fits(stickers: &Stickers, cube: &Cube) {
    let whole = Stickers::from(cube);
    assert_eq!(whole.to_cube().as_ref(), Ok(cube));
    assert!(stickers.0.iter().zip(whole.0).all(|(&part, whole)| part.is_none() || part == whole));
}

/// The plain twin: tries every colour on every gray sticker.
fn some_painting_is_legal(mut stickers: Stickers) -> bool {
    match stickers.0.iter().position(Option::is_none) {
        None => stickers.to_cube().is_ok(),
        Some(gray) => Face::ALL.into_iter().any(|face| {
            stickers.0[gray] = Some(face);
            some_painting_is_legal(stickers)
        }),
    }
}

#[test]
fn any_part_of_a_real_cube_fits() {
    let mut random = Scrambler::new(1);
    for grays in (0..400).map(|round| round % 100 + 1) {
        let mut stickers = Stickers::from(&random.cube());
        (0..grays).for_each(|_| stickers.0[random.below(54)] = None);
        assert_fits(&stickers, &stickers.fit().unwrap());
    }
}

#[test]
fn fitting_agrees_with_trying_every_painting() {
    let mut random = Scrambler::new(2);
    let mut verdicts = [0; 2];
    for round in 0..300 {
        let kind = PieceKind::ALL[round % 2];
        let mut places: Vec<Piece> = kind.pieces().collect();
        random.shuffle(&mut places);
        let mut cube = random.cube();
        let [(a, _), (b, _)] = [cube.at(places[0]), cube.at(places[1])];
        cube.put(places[0], b, random.below(3) as u8);
        cube.put(places[1], a, random.below(3) as u8);
        let mut stickers = Stickers::from(&cube);
        let mut near: Vec<usize> = places[..3].iter().flat_map(|&p| Stickers::indices(p)).collect();
        random.shuffle(&mut near);
        near[..4].iter().for_each(|&index| stickers.0[index] = None);
        let fit = stickers.fit();
        assert_eq!(fit.is_ok(), some_painting_is_legal(stickers), "{stickers}");
        fit.iter().for_each(|cube| assert_fits(&stickers, cube));
        verdicts[usize::from(fit.is_ok())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn a_position_is_partial_only_if_a_piece_has_a_gray_sticker() {
    let mut stickers = Stickers::from(&Cube::SOLVED);
    stickers.0[4] = None;
    assert_eq!(Position::from_stickers(stickers), Ok(Position::Whole(Cube::SOLVED)));
    stickers.0[0] = None;
    assert_eq!(Position::from_stickers(stickers), Ok(Position::Partial(stickers)));
}

#[test]
fn gray_excuses_a_fault_only_where_it_can_absorb_it() {
    assert_eq!(solved_but(&[("URF", "FUR"), ("UFL", "UXX")]), Err(Impossible::TwistedCorner));
    assert!(solved_but(&[("URF", "FUR"), ("UFL", "XXX")]).is_ok());
    assert_eq!(solved_but(&[("UF", "FU"), ("UFL", "XXX")]), Err(Impossible::FlippedEdge));
    assert!(solved_but(&[("UF", "FU"), ("DB", "XX")]).is_ok());
    assert_eq!(solved_but(&[("UF", "UR"), ("UR", "UF"), ("DB", "XX")]), Err(Impossible::Swapped));
    assert!(solved_but(&[("UF", "UR"), ("UR", "UF"), ("URF", "UXX"), ("UFL", "UXX")]).is_ok());
}

#[test]
fn the_cause_names_the_places() {
    assert_eq!(
        cause_on_gray(&[("URF", "UDX")]),
        "the corner at URF has the colours UD, which no corner has"
    );
    assert_eq!(
        cause_on_gray(&[("DFR", "UFR")]),
        "the corner at DFR has the colours of URF in mirror order"
    );
    assert_eq!(
        cause_on_gray(&[("UFL", "URX"), ("DFR", "XRF")]),
        "the URF corner is doubled: it is at both UFL and DFR"
    );
    assert_eq!(
        cause_on_gray(&["UR", "UF", "UL", "UB", "DR"].map(|name| (name, "UX"))),
        "too few edges have the colours at UR, UF, UL, UB, DR: only UR, UF, UL, UB do"
    );
}
