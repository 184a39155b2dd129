//! The 2x2x2, the Pyraminx and the Skewb, against the geometric model and cubing.js.

use tripole_core::{Metric, Scrambler, simd::Simd};
use tripole_model::SmallPuzzle;
use tripole_puzzles::wca::{Aim, Event, Scrambles};

use crate::support::Table;

fn scramble(event: Event, random: &mut Scrambler, length: usize) -> String {
    let names = event.puzzle().move_names();
    let word =
        |_| format!("{}{}", names[random.below(names.len())], ["", "'", "2"][random.below(3)]);
    (0..length).map(word).collect::<Vec<_>>().join(" ")
}

fn model(event: Event, moves: &str) -> SmallPuzzle {
    SmallPuzzle::solved(event.id()).unwrap().after(moves, tripole_model::Metric::Htm).unwrap().0
}

#[test]
fn every_move_shifts_the_stickers_as_the_model_does_and_they_read_back() {
    let mut random = Scrambler::new(1);
    for (event, length) in Event::ALL.into_iter().flat_map(|it| (0..60).map(move |n| (it, n))) {
        let moves = scramble(event, &mut random, length);
        let position = event.position(&moves).unwrap();
        assert_eq!(event.facelets(&position), model(event, &moves).to_string(), "{moves}");
        assert_eq!(event.position(&event.facelets(&position)), Ok(position));
    }
}

/// A mirrored puzzle would pass every count. These are the nets that cubing.js 0.63 draws.
#[test]
fn scrambles_look_as_they_do_in_cubing_js() {
    for (event, moves, facelets) in [
        (
            Event::Cube2,
            "U' R F U' F2 R' U' L' U L' U' x R y' U z2 D L' B2",
            "FBBLULUFDFFRRBDLURLDURDB",
        ),
        (Event::Pyraminx, "R L B R L B' R' B U' b' r l' u", "FLLLLDLDRLRRRLDFDDRFFDRRFDDFLFRFRLFD"),
        (Event::Skewb, "U L R B' L' R' B L' B' L' B'", "BUBBURLDRFLFFUFLDRBLDDLUBFRUDR"),
        (
            Event::Skewb,
            "U L U L' U' L U B U' R' L x R y' U z2 L B'",
            "LDBFURLFBBLFDLUFRLDRBURRDBUUDF",
        ),
    ] {
        assert_eq!(event.facelets(&event.position(moves).unwrap()), facelets);
    }
}

#[test]
fn solutions_reach_any_target_on_the_model_however_the_puzzle_is_held() {
    let mut random = Scrambler::new(2);
    for event in Event::ALL {
        let problem = Aim::new(event, None, Metric::Htm, None).unwrap().problem(Simd::best());
        let table = Table::exact(&problem).unwrap();
        for round in 0..100 {
            let [from, to] = [20, round % 3].map(|length| scramble(event, &mut random, length));
            let [position, target] = [&from, &to].map(|moves| event.position(moves).unwrap());
            let aim = Aim::new(event, None, Metric::Htm, Some(&target)).unwrap();
            let (_, path) = table.shortest(&problem, &aim.renamed(&position), 15).unwrap();
            assert!(aim.replay(&problem, &position, &path));
            let moves = format!("{from} {}", problem.text(&path));
            assert_eq!(model(event, &moves).judge(&model(event, &to)), Ok(()));
            assert!(model(event, &format!("{moves} R")).judge(&model(event, &to)).is_err());
        }
    }
}

#[test]
fn moves_that_shift_every_corner_may_end_with_the_cube_held_in_any_way() {
    let aim = Aim::new(Event::Cube2, Some("R,L,D"), Metric::Htm, None).unwrap();
    let (problem, position) = (aim.problem(Simd::best()), Event::Cube2.position("y U").unwrap());
    let table = Table::pruning(&problem, 2, 1 << 20);
    let (_, path) = table.shortest(&problem, &aim.renamed(&position), 3).unwrap();
    assert_eq!(problem.text(&path), "D'");
    assert!(Aim::new(Event::Skewb, Some("R,y"), Metric::Htm, None).is_err());
}

#[test]
fn scrambles_are_never_too_easy_and_a_seed_keeps_its_own() {
    let firsts = [
        "R' U' F U F R2 F U2 F R2 F'",
        "B' R' U R B U L' R' B' U' B' l'",
        "U' B U B L U L' R' L U L",
    ];
    for (event, first) in Event::ALL.into_iter().zip(firsts) {
        let aim = Aim::new(event, None, Metric::Htm, None).unwrap();
        let problem = aim.problem(Simd::best());
        let table = Table::exact(&problem).unwrap();
        let Table::Exact(exact) = &table else { unreachable!() };
        let scrambles: Vec<_> = Scrambles::new(event, &problem, exact, 1).take(300).collect();
        assert_eq!(scrambles[0].1, first);
        let mut total = 0.0;
        for (position, moves) in &scrambles {
            assert_eq!(event.position(moves).as_ref(), Ok(position));
            let (length, _) = table.shortest(&problem, &aim.renamed(position), 15).unwrap();
            assert!(length >= event.least_distance());
            total += f64::from(length);
        }
        // The means of the census, with two in three of a Pyraminx's tips twisted.
        let mean = [8.76, 7.80 + 8.0 / 3.0, 8.42][event as usize];
        assert!((total / 300.0 - mean).abs() < 0.2, "{}", total / 300.0);
    }
}

/// `facelets` with the faces of `event` in `symbols`.
fn in_symbols(event: Event, facelets: &str, symbols: &str) -> String {
    let faces = if event == Event::Pyraminx { "FLRD" } else { "URFDLB" };
    facelets.chars().map(|it| symbols.chars().nth(faces.find(it).unwrap()).unwrap()).collect()
}

#[test]
fn the_usual_colours_and_the_digits_name_their_own_faces() {
    let position = Event::Cube2.position("GBYGOOYBGWGBYRYWWROOWRRB").unwrap();
    assert_eq!(Event::Cube2.facelets(&position), "FBDFLLDBFUFBDRDUURLLURRB");
    let mut random = Scrambler::new(3);
    for event in Event::ALL {
        for symbols in ["WRGYOB", "wrgyob", "012345"].repeat(10) {
            let position = event.position(&scramble(event, &mut random, 20)).unwrap();
            let text = in_symbols(event, &event.facelets(&position), symbols);
            let parted = Vec::from_iter(text.chars().map(String::from)).join(", ");
            assert_eq!(
                [event.position(&text), event.position(&parted)],
                [Ok(position), Ok(position)]
            );
        }
    }
}

#[test]
fn a_position_and_a_target_in_any_one_scheme_get_the_solution_of_their_face_letters() {
    let mut random = Scrambler::new(4);
    for event in Event::ALL {
        let problem = Aim::new(event, None, Metric::Htm, None).unwrap().problem(Simd::best());
        let table = Table::exact(&problem).unwrap();
        for symbols in ["wrgboy", "ULRBFD", "qz7a*k", "⬜🟥🟩🟨🟧🟦"].repeat(5) {
            let [from, to] = [20, 20].map(|length| scramble(event, &mut random, length));
            let [position, target] = [&from, &to].map(|moves| {
                let text = in_symbols(event, &model(event, moves).to_string(), symbols);
                event.position(&text).unwrap()
            });
            let aim = Aim::new(event, None, Metric::Htm, Some(&target)).unwrap();
            let (_, path) = table.shortest(&problem, &aim.renamed(&position), 15).unwrap();
            let moves = format!("{from} {}", problem.text(&path));
            assert_eq!(model(event, &moves).judge(&model(event, &to)), Ok(()), "{symbols}");
        }
    }
}

#[test]
fn a_misread_sticker_is_named_and_never_another() {
    let mut random = Scrambler::new(5);
    for event in Event::ALL.repeat(3) {
        let facelets = model(event, &scramble(event, &mut random, 20)).to_string();
        let text = in_symbols(event, &facelets, "wrgyob");
        for (at, right) in text.char_indices() {
            for wrong in "wrgy2".chars().filter(|&symbol| symbol != right) {
                let changed = format!("{}{wrong}{}", &text[..at], &text[at + 1..]);
                let error = event.position(&changed).unwrap_err();
                let is_named = error.starts_with(&format!("column {}: ", at + 1))
                    && error.ends_with(&format!("would have to be `{right}`"));
                // Either of two equal edges or centres could be the wrong one.
                let may_be_twins = event != Event::Cube2 && wrong != '2';
                assert!(
                    is_named || may_be_twins && !error.contains("misread"),
                    "{changed}: {error}"
                );
            }
        }
    }
}

#[test]
fn stickers_that_are_no_puzzle_are_not_taken_for_moves() {
    for (text, error) in [
        ("UUUURRRRFFFFDDDDLLLLBB2B", "column 23: one sticker looks misread"),
        ("UUURURRRFFFFDDDDLLLLBBBB", "the piece at stickers 4, 5, 10 shows RUF"),
        ("wwwrwrrrggggyyyyoooobbbb", "these stickers are not those of real pieces"),
        ("wwwwwwrrggggyyyyoooobbbb", "a colour has 4 stickers, and `w` has 6"),
    ] {
        let refusal = Event::Cube2.position(text).unwrap_err();
        assert!(refusal.starts_with(error), "{text}: {refusal}");
    }
    assert_eq!(Event::Cube2.position(&"R2U2".repeat(6)), Event::Cube2.position("(R2 U2)6"));
}
