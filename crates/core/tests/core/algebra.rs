//! The packed cube obeys the laws of a group, and symmetry respects them.

use tripole_core::{
    Alg, Cube, Face, Impossible, Metric, Move, Scrambler, Stickers, Symmetry,
    piece::{Piece, PieceKind},
};

#[test]
fn r_u_f_has_the_known_stickers() {
    let cube = Cube::SOLVED.after([Face::R, Face::U, Face::F].map(|face| Move::turn(face, 1)));
    assert_eq!(
        Stickers::from(&cube).to_string(),
        "UUUUUULLDFBBFRRFRRFFRFFRDDRRRUDDBDDBFFDLLDLLBLLLUBBUBB"
    );
}

#[test]
fn a_cube_times_its_inverse_is_solved() {
    let mut scrambler = Scrambler::new(1);
    for cube in (0..100).map(|_| scrambler.cube()) {
        assert!((cube * cube.inverse()).is_solved() && (cube.inverse() * cube).is_solved());
    }
}

#[test]
fn random_cubes_survive_a_trip_through_stickers() {
    let mut scrambler = Scrambler::new(2);
    for cube in (0..1000).map(|_| scrambler.cube()) {
        assert_eq!(Stickers::from(&cube).to_cube(), Ok(cube));
    }
}

#[test]
fn the_image_of_a_sequence_makes_the_image_of_its_cube() {
    let mut scrambler = Scrambler::new(3);
    for symmetry in Symmetry::all() {
        let alg: Alg = scrambler.moves(Metric::Axial, 20).into_iter().collect();
        assert_eq!(symmetry.alg(&alg).cube(), symmetry.cube(&alg.cube()));
        assert_eq!(symmetry.then(symmetry.inverse()), Symmetry::IDENTITY);
    }
}

#[test]
fn a_generic_cube_has_48_images() {
    let cube = Scrambler::new(4).cube();
    let images: hashbrown::HashSet<_> = Symmetry::all().map(|s| s.cube(&cube)).collect();
    assert_eq!(images.len(), 48);
}

fn refusal(changes: &[(PieceKind, u8, u8, u8)]) -> Impossible {
    let mut cube = Cube::SOLVED;
    for &(kind, place, number, orientation) in changes {
        cube.put(Piece { kind, number: place }, Piece { kind, number }, orientation);
    }
    Stickers::from(&cube).to_cube().unwrap_err()
}

#[test]
fn an_impossible_cube_is_refused_with_its_cause() {
    assert_eq!(refusal(&[(PieceKind::Corner, 0, 0, 1)]), Impossible::TwistedCorner);
    assert_eq!(refusal(&[(PieceKind::Edge, 0, 0, 1)]), Impossible::FlippedEdge);
    assert_eq!(
        refusal(&[(PieceKind::Edge, 0, 1, 0), (PieceKind::Edge, 1, 0, 0)]),
        Impossible::Swapped
    );
    assert_eq!(
        refusal(&[(PieceKind::Edge, 3, 1, 0)]).to_string(),
        "the UF edge is doubled: it is at both UF and UB"
    );
}
