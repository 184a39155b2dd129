//! The cost file, the model of hands, and the choice of spelling.

use tripole_algs::{
    cases::usual_algs,
    cost::{Cost, Priced, Weights},
};
use tripole_core::{
    Alg, Grip, Metric, MoveSet, Scrambler,
    notation::{Frame, HeldCube, Turn, parse_turns},
};

fn turns(text: &str) -> Vec<Turn> {
    parse_turns(text).unwrap()
}

fn text(turns: &[Turn]) -> String {
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

fn weighted(json: &str, moves: &str) -> Cost {
    Cost::weighted(json.parse().unwrap(), &MoveSet::turns_in(moves).unwrap(), Metric::Htm)
}

fn cheapest(cost: &Cost, solution: &str) -> String {
    text(&cost.cheapest(&turns(solution), f64::INFINITY).unwrap().turns)
}

#[test]
fn a_plain_letter_stands_for_its_powers_unless_they_are_listed() {
    let file = r#"{"default": 2, "moves": {"R2": 1.5, "B": 3, "B'": 4, "r": 0.1},
                   "pairs": {"R F": 0.5, "R2 F": 0.25, "R F2": 8}}"#;
    let cost = weighted(file, "U,R,F,B,r");
    for (solution, expected) in [
        ("", 0.0),
        ("R", 2.0),
        ("R2", 1.5),
        ("B2 U B'", 9.0),
        ("R' F'", 4.5),
        ("F R", 4.0),
        ("R2 F2", 3.75),
        ("R' F2", 12.0),
        ("Rw U Rw2 U Rw'", 4.3),
    ] {
        assert_eq!(cost.as_written(&turns(solution)), expected, "{solution}");
    }
    assert_eq!(weighted("{}", "R,U").as_written(&turns("R U2")), 2.0);
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (file, cause) in [
        ("", "JSON object"),
        ("[1]", "JSON object"),
        (r#"{"moves": {"R": 1,}}"#, "line 1 column"),
        (r#"{"move": {}}"#, "unknown field `move`"),
        (r#"{"moves": ["R"]}"#, "an object of moves"),
        (r#"{"moves": {"R": "2"}}"#, "string \"2\""),
        (r#"{"default": 0}"#, "\"default\" is 0, and a cost must be positive"),
        (r#"{"moves": {"R": -1}}"#, "\"R\" is -1, and a cost must be positive"),
        (r#"{"pairs": {"R U": -0.5}}"#, "\"R U\" is -0.5"),
        (r#"{"moves": {"R": 1e300}}"#, "between 1e-100 and 1e100"),
        (r#"{"moves": {"Q": 1}}"#, "\"Q\" in \"moves\" is not one face"),
        (r#"{"moves": {"y": 1}}"#, "\"y\" in \"moves\""),
        (r#"{"moves": {"R U": 1}}"#, "\"R U\" in \"moves\""),
        (r#"{"pairs": {"R": 1}}"#, "\"R\" in \"pairs\" is not two"),
        (r#"{"moves": {"r": 1, "Rw": 2}}"#, "\"r\" and \"Rw\" are the same"),
        (r#"{"moves": {"R": 1, "R": 2}}"#, "\"R\" and \"R\" are the same"),
    ] {
        let refusal = file.parse::<Weights>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{file}: {refusal}");
    }
}

#[test]
fn weights_choose_the_order_of_parallel_turns_and_an_allowed_wide_turn() {
    assert_eq!(cheapest(&weighted("{}", "R,U,D"), "U D R"), "U D R");
    assert_eq!(cheapest(&weighted(r#"{"pairs": {"D R": 1}}"#, "R,U,D"), "U D R"), "D U R");
    assert_eq!(cheapest(&weighted(r#"{"moves": {"L": 2}}"#, "L,r,U,F"), "L F L'"), "Rw U Rw'");
    assert_eq!(cheapest(&weighted(r#"{"moves": {"L": 2}}"#, "L,U,F"), "L F L'"), "L F L'");
}

#[test]
fn hands_find_the_spellings_that_cubers_use() {
    let hands = Cost::hands(None, Metric::Htm);
    for (solution, usual) in [
        ("R U R' U R U2 R'", "R U R' U R U2 R'"),
        ("L F R' F R F2 L'", "Rw U R' U R U2 Rw'"),
        ("R2 L2 D R2 L2 U2 R2 L2 D R2 L2", "M2 U M2 U2 M2 U M2"),
        ("R' F R' B2 R F' R' B2 R2", "Lw' U R' D2 R U' R' D2 R2"),
    ] {
        assert_eq!(cheapest(&hands, solution), usual);
    }
}

#[test]
fn hands_charge_for_regrips_tired_fingers_and_half_turns() {
    let hands = Cost::hands(None, Metric::Htm);
    let cost = |solution| hands.as_written(&turns(solution));
    assert_eq!(cost("R U R' U'"), 3.8);
    // The wrist cannot roll on for ever.
    assert!(cost("(R U)6") > cost("(R U R' U)3") + 1.8);
    assert!(cost("R U2 R'") > cost("R U R'"));
    // One index finger would make both U and F.
    assert!(cost("R' U F R") > cost("R' U' F R"));
    assert!(cost("U D'") < cost("U") + cost("D'"));
    assert!(cost("L' U' L") > cost("R U R'"));
}

#[test]
fn no_rotation_or_wide_turn_beats_the_chosen_spelling() {
    /// Every way to write `alg` with faces and wide turns, after `written`.
    fn spell(alg: &[tripole_core::Move], written: &mut Vec<Turn>, each: &mut dyn FnMut(&[Turn])) {
        let [turn, rest @ ..] = alg else { return each(written) };
        for next in MoveSet::turns_in("U,R,F,D,L,B,u,r,f,d,l,b").unwrap() {
            if HeldCube::after(written.iter().copied()).frame.apply(next) == Some(*turn) {
                written.push(next);
                spell(rest, written, each);
                written.pop();
            }
        }
    }
    let hands = Cost::hands(None, Metric::Htm);
    let mut scrambler = Scrambler::new(17);
    let algs = std::iter::repeat_with(|| Alg::from_iter(scrambler.moves(Metric::Htm, 4)));
    for alg in algs.filter(|alg| alg.moves().len() == 4).take(5) {
        let mut least = f64::INFINITY;
        for grip in Grip::all() {
            let mut keep = |turns: &[Turn]| least = least.min(hands.as_written(turns));
            spell(&Vec::from_iter(alg.moves()), &mut grip.turns.clone(), &mut keep);
        }
        let chosen = hands.cheapest(&turns(&alg.to_string()), f64::INFINITY).unwrap();
        assert_eq!(chosen.cost, least, "{alg}");
    }
}

#[test]
fn a_spelling_keeps_the_effect_the_length_and_the_allowed_moves() {
    let allowed = MoveSet::turns_in("R,U,F,D,L,B,r,M,E,S").unwrap();
    let counted = |turns: &[Turn]| -> Vec<Turn> {
        turns
            .iter()
            .copied()
            .skip_while(|turn| text(&[*turn]).starts_with(['x', 'y', 'z']))
            .collect()
    };
    for metric in Metric::ALL {
        let hands = Cost::hands(Some(&allowed), metric);
        let length = |turns: &[Turn]| -> u32 {
            let runs = turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
            runs.map(|run| metric.run_length(run)).sum()
        };
        for alg in usual_algs().iter().step_by(5) {
            let mut frame = Frame::START;
            let moves = alg.turns.iter().filter_map(|&turn| frame.apply(turn)).collect();
            let given = MoveSet::all(metric).spell_alg(&moves);
            let Priced { turns, cost } = hands.cheapest(&given, f64::INFINITY).unwrap();
            assert_eq!(HeldCube::after(turns.clone()).fixed, alg.cube().inverse(), "{}", alg.id);
            assert_eq!(length(&counted(&turns)), length(&given), "{}", alg.id);
            assert!(counted(&turns).iter().all(|turn| allowed.contains(turn)), "{}", alg.id);
            assert_eq!(cost, hands.as_written(&turns));
            assert_eq!(hands.cheapest(&given, cost).map(|it| it.cost), Some(cost));
            assert_eq!(hands.cheapest(&given, cost - 0.01), None);
        }
    }
}

#[test]
fn the_table_of_transitions_prices_turns_as_the_model_does() {
    let (model, mut random) = (Cost::hands(None, Metric::Htm), Scrambler::new(5));
    for list in ["R,U,L,F", "U,R,F,D,L,B", "R,Rw,M,U,Fw,E,S"] {
        let all = MoveSet::turns_in(list).unwrap();
        for length in (0..300).map(|it| it % 15) {
            let mut turns = Vec::from_iter((0..length).map(|_| all[random.below(all.len())]));
            // Only the model charges for ending with another side on top.
            while HeldCube::after(turns.iter().copied()).frame != Frame::START {
                turns.pop();
            }
            let (quick, plain) = (tripole_algs::cost::by_hands(&turns), model.as_written(&turns));
            assert!(
                (f64::from(quick) - plain).abs() < 1e-3,
                "{}: {quick} and {plain}",
                text(&turns)
            );
        }
    }
}
