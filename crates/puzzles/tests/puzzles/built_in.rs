//! The built-in puzzles, against the geometric model and cubing.js.

use tripole_core::{Metric, Scrambler, simd::Simd};
use tripole_model::SmallPuzzle;
use tripole_puzzles::{Goal, GoalSides, Position, Problem, RandomStates, Rules, Ways};
use tripole_registry::{BuiltIn, CUBE2, MEGAMINX, PYRAMINX, Reach, SKEWB};

use crate::support::{Table, built_in};

type Entry = &'static BuiltIn;

const SMALL: [Entry; 3] = [CUBE2, PYRAMINX, SKEWB];

fn scramble(event: Entry, random: &mut Scrambler, length: usize) -> String {
    let names = built_in(event).move_names();
    let word =
        |_| format!("{}{}", names[random.below(names.len())], ["", "'", "2"][random.below(3)]);
    (0..length).map(word).collect::<Vec<_>>().join(" ")
}

fn model(event: Entry, moves: &str) -> SmallPuzzle {
    SmallPuzzle::solved(event.id).unwrap().after(moves, tripole_model::Metric::Htm).unwrap().0
}

fn facelets(event: Entry, position: &Position) -> String {
    built_in(event).facelets(position).unwrap()
}

/// A puzzle's usual moves, and their table.
struct Whole(Rules, Problem, Table);

impl Whole {
    fn new(event: Entry) -> Whole {
        let rules = Rules::new(built_in(event), None, Metric::Htm, false).unwrap();
        let problem =
            Problem::new(&rules.moves, vec![built_in(event).solved().clone()], Simd::best());
        let table = Table::exact(&problem).unwrap();
        Whole(rules, problem, table)
    }

    /// A shortest way from `position` to the one in `target`, and its length. Every target has the one table.
    fn solve(&self, position: &Position, target: &str) -> (u8, String) {
        let Whole(rules @ Rules { puzzle, .. }, problem, table) = self;
        let ways = Ways::new(
            rules,
            &[Goal::position(puzzle, target).unwrap()],
            None,
            GoalSides::AsPictured,
        )
        .unwrap();
        assert_eq!(Vec::from_iter(&ways.targets), [&[puzzle.solved().clone()]]);
        let [root] = &ways.roots(rules, position).unwrap()[..] else {
            panic!("one way to hold it fits")
        };
        let (length, path) = table.shortest(problem, &root.pattern, 15).unwrap();
        assert!(
            ways.met_by(puzzle, &puzzle.after_turns(position, &problem.turns(&path)), &|_| true)
                .is_some()
        );
        (length, puzzle.text(&problem.turns(&path)))
    }
}

#[test]
fn every_move_shifts_the_stickers_as_the_model_does_and_they_read_back() {
    let mut random = Scrambler::new(1);
    for (event, length) in SMALL.into_iter().flat_map(|it| (0..60).map(move |n| (it, n))) {
        let moves = scramble(event, &mut random, length);
        let position = built_in(event).position(&moves).unwrap();
        assert_eq!(facelets(event, &position), model(event, &moves).to_string(), "{moves}");
        assert_eq!(built_in(event).position(&facelets(event, &position)), Ok(position));
    }
}

/// A mirrored puzzle would pass every count. These are the nets that cubing.js 0.63 draws.
#[test]
fn scrambles_look_as_they_do_in_cubing_js() {
    for (event, moves, stickers) in [
        (CUBE2, "U' R F U' F2 R' U' L' U L' U' x R y' U z2 D L' B2", "FBBLULUFDFFRRBDLURLDURDB"),
        (PYRAMINX, "R L B R L B' R' B U' b' r l' u", "FLLLLDLDRLRRRLDFDDRFFDRRFDDFLFRFRLFD"),
        (SKEWB, "U L R B' L' R' B L' B' L' B'", "BUBBURLDRFLFFUFLDRBLDDLUBFRUDR"),
        (SKEWB, "U L U L' U' L U B U' R' L x R y' U z2 L B'", "LDBFURLFBBLFDLUFRLDRBURRDBUUDF"),
    ] {
        assert_eq!(facelets(event, &built_in(event).position(moves).unwrap()), stickers);
    }
}

#[test]
fn solutions_reach_any_target_on_the_model_however_the_puzzle_is_held() {
    let mut random = Scrambler::new(2);
    for event in SMALL {
        let whole = Whole::new(event);
        for round in 0..100 {
            let [from, to] = [20, round % 3].map(|length| scramble(event, &mut random, length));
            let moves =
                format!("{from} {}", whole.solve(&built_in(event).position(&from).unwrap(), &to).1);
            assert_eq!(model(event, &moves).judge(&model(event, &to)), Ok(()));
            assert!(model(event, &format!("{moves} R")).judge(&model(event, &to)).is_err());
        }
    }
}

#[test]
fn a_rotation_is_not_a_move() {
    assert!(Rules::new(built_in(SKEWB), Some("R,y"), Metric::Htm, false).is_err());
}

#[test]
fn scrambles_are_never_too_easy_and_a_seed_keeps_its_own() {
    let firsts = [
        "R' U' F U F R2 F U2 F R2 F'",
        "B' R' U R B U L' R' B' U' B' l'",
        "U' B U B L U L' R' L U L",
    ];
    // The means of the census, with two in three of a Pyraminx's tips twisted.
    let means = [8.76, 7.80 + 8.0 / 3.0, 8.42];
    for ((event, first), mean) in SMALL.into_iter().zip(firsts).zip(means) {
        let (puzzle, whole, mut random) = (built_in(event), Whole::new(event), Scrambler::new(1));
        let Reach::Whole { least_scrambled, .. } = puzzle.data().unwrap().reach else { panic!() };
        let (states, mut total) = (RandomStates::new(puzzle, Simd::best()).unwrap().unwrap(), 0.0);
        for round in 0..300 {
            let position = states.draw(&mut random);
            let moves = puzzle.text(&states.scramble(&position, &mut random));
            assert!(round > 0 || moves == first, "{moves}");
            assert_eq!(puzzle.position(&moves).as_ref(), Ok(&position));
            let (length, _) = whole.solve(&position, "");
            assert!(length >= least_scrambled);
            total += f64::from(length);
        }
        assert!((total / 300.0 - mean).abs() < 0.2, "{}", total / 300.0);
    }
}

#[test]
fn gray_stickers_read_back_and_move_as_the_others_do() {
    let mut random = Scrambler::new(6);
    for event in [CUBE2, PYRAMINX, SKEWB, MEGAMINX].repeat(30) {
        let puzzle = built_in(event);
        let rules = Rules::new(puzzle, None, Metric::Htm, false).unwrap();
        let [first, then] =
            [20, 5].map(|length| rules.moves.random(&mut random, length, Metric::Htm));
        let whole = facelets(event, &puzzle.after_turns(&puzzle.start(), &first));
        let gray =
            String::from_iter(whole.chars().map(|it| if random.below(3) == 0 { 'X' } else { it }));
        let position = puzzle.position(&gray).unwrap();
        assert_eq!(facelets(event, &position), gray);
        let moved = puzzle.motion(&puzzle.text(&then)).unwrap().into_iter();
        let moved =
            String::from_iter(moved.map(|from| char::from(gray.as_bytes()[usize::from(from)])));
        assert_eq!(facelets(event, &puzzle.after_turns(&position, &then)), moved);
    }
    let in_colours = built_in(CUBE2).position("XXXXXXRRXXGGYYYYXXOOXXBB").unwrap();
    assert_eq!(facelets(CUBE2, &in_colours), "XXXXXXRRXXFFDDDDXXLLXXBB");
    let refusal = built_in(CUBE2).position("UUUUXXXXXXXXUXXXXXXXXXXX").unwrap_err();
    assert_eq!(refusal, "no real corners fit under these stickers");
}

/// `facelets` with the faces of `event` in `symbols`.
fn in_symbols(event: Entry, facelets: &str, symbols: &str) -> String {
    let faces = if event == PYRAMINX { "FLRD" } else { "URFDLB" };
    facelets.chars().map(|it| symbols.chars().nth(faces.find(it).unwrap()).unwrap()).collect()
}

#[test]
fn the_usual_colours_and_the_digits_name_their_own_faces() {
    let position = built_in(CUBE2).position("GBYGOOYBGWGBYRYWWROOWRRB").unwrap();
    assert_eq!(facelets(CUBE2, &position), "FBDFLLDBFUFBDRDUURLLURRB");
    let mut random = Scrambler::new(3);
    for event in SMALL {
        for symbols in ["WRGYOB", "wrgyob", "012345"].repeat(10) {
            let position = built_in(event).position(&scramble(event, &mut random, 20)).unwrap();
            let text = in_symbols(event, &facelets(event, &position), symbols);
            let parted = Vec::from_iter(text.chars().map(String::from)).join(", ");
            assert_eq!(
                [built_in(event).position(&text), built_in(event).position(&parted)],
                [Ok(position.clone()), Ok(position)]
            );
        }
    }
}

#[test]
fn a_position_and_a_target_in_any_one_scheme_get_the_solution_of_their_face_letters() {
    let mut random = Scrambler::new(4);
    for event in SMALL {
        let whole = Whole::new(event);
        for symbols in ["wrgboy", "ULRBFD", "qz7a*k", "⬜🟥🟩🟨🟧🟦"].repeat(5) {
            let [from, to] = [20, 20].map(|length| scramble(event, &mut random, length));
            let [position, target] =
                [&from, &to].map(|it| in_symbols(event, &model(event, it).to_string(), symbols));
            let moves = format!(
                "{from} {}",
                whole.solve(&built_in(event).position(&position).unwrap(), &target).1
            );
            assert_eq!(model(event, &moves).judge(&model(event, &to)), Ok(()), "{symbols}");
        }
    }
}

#[test]
fn a_misread_sticker_is_named_and_never_another() {
    let mut random = Scrambler::new(5);
    for event in SMALL.repeat(3) {
        let letters = model(event, &scramble(event, &mut random, 20)).to_string();
        let text = in_symbols(event, &letters, "wrgyob");
        for (at, right) in text.char_indices() {
            for wrong in "wrgy2".chars().filter(|&symbol| symbol != right) {
                let changed = format!("{}{wrong}{}", &text[..at], &text[at + 1..]);
                let error = built_in(event).position(&changed).unwrap_err();
                let is_named = error.starts_with(&format!("column {}: ", at + 1))
                    && error.ends_with(&format!("would have to be `{right}`"));
                // Either of two equal edges or centres could be the wrong one.
                let may_be_twins = event != CUBE2 && wrong != '2';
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
        let refusal = built_in(CUBE2).position(text).unwrap_err();
        assert!(refusal.starts_with(error), "{text}: {refusal}");
    }
    assert_eq!(built_in(CUBE2).position(&"R2U2".repeat(6)), built_in(CUBE2).position("(R2 U2)6"));
}

#[test]
fn the_megaminx_s_definition_and_its_model_agree() {
    let names = "U F L BL BR R D B DR FR FL DL Uv Fv Rv Lv y";
    let mut words = Vec::from_iter(names.split(' ').map(str::to_owned));
    words.extend(["R++", "R--", "D++", "D--", "U'", "FR2", "BL2'"].map(str::to_owned));
    let mut random = Scrambler::new(1);
    for length in 0..80 {
        let moves =
            Vec::from_iter((0..length).map(|_| &*words[random.below(words.len())])).join(" ");
        let position = built_in(MEGAMINX).position(&moves).unwrap();
        assert_eq!(facelets(MEGAMINX, &position), model(MEGAMINX, &moves).to_string(), "{moves}");
    }
}
