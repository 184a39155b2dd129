//! What methods look up: algorithms, pairs and subsets.

use std::collections::BTreeSet;

use tripole_algs::{
    cases::Set,
    last_layer::{CaseTable, LastLayerSet},
    pairs::{PairTable, Triggers},
    subsets::Subset,
};
use tripole_core::{
    Cube, Face, Goal, Group, Metric, Move, MoveSet, NamedGoal, Scrambler, Slot, Symmetry,
    notation::{HeldCube, parse_turns},
};

fn goal(name: &str) -> Goal {
    NamedGoal::find(name).unwrap().goal()
}

fn after(text: &str) -> Cube {
    HeldCube::after(parse_turns(text).unwrap()).fixed
}

fn table(name: &str) -> CaseTable {
    CaseTable::new(LastLayerSet::ALL.into_iter().find(|it| it.name == name).unwrap())
}

#[test]
fn every_case_has_an_algorithm_under_its_own_id_from_every_side() {
    for set in LastLayerSet::ALL {
        let (table, cases) = (CaseTable::new(set), Set::find(set.name).unwrap().cases());
        assert_eq!(table.counts(), (0, cases.len()));
        let reached = set.goal.map_or(Goal::showing(&(&Cube::SOLVED).into()), goal);
        for (case, quarters) in cases.iter().flat_map(|case| (0..16).map(move |it| (case, it))) {
            let turned =
                |quarters| Cube::SOLVED.after((0..quarters).map(|_| Move::turn(Face::U, 1)));
            let cube = turned(quarters / 4) * case.stickers.fit().unwrap() * turned(quarters % 4);
            let (id, algorithm) = table.solve(&cube, Symmetry::IDENTITY).unwrap();
            assert_eq!(id, Some(&*case.id));
            assert!(reached.contains(&(cube * algorithm.effect)), "{}", case.id);
        }
    }
}

#[test]
fn a_users_algorithm_is_known_by_what_it_does() {
    let mut plls = table("pll");
    let replace = |table: &mut CaseTable, text| table.replace(&parse_turns(text).unwrap());
    assert!(!replace(&mut plls, "R U R' U R U2 R'"), "a Sune is no PLL");
    assert!(!replace(&mut plls, "R U R'") && !replace(&mut plls, "U"));
    assert!(replace(&mut plls, "y U x R' U R' D2 R U' R' D2 R2"));
    assert!(replace(&mut plls, "R' F R' B2 R F' R' B2 R2"), "a second one for the case is ignored");
    assert_eq!(plls.counts(), (1, 21));
    let (id, algorithm) =
        plls.solve(&after("R' F R' B2 R F' R' B2 R2").inverse(), Symmetry::IDENTITY).unwrap();
    assert_eq!(
        (id, &algorithm.turns),
        (Some("PLL Aa"), &parse_turns("x R' U R' D2 R U' R' D2 R2 x'").unwrap())
    );
}

#[test]
fn triggers_solve_every_case_of_a_pair_and_keep_the_others() {
    let moves = MoveSet::parse("R,U,L,F", Metric::Htm).unwrap();
    let (triggers, mut random) = (Triggers::new(&moves, &goal("cross")), Scrambler::new(3));
    let shuffles = ["U", "R U R'", "F' U F", "L' U L", "F U F'", "L U L'", "R' U R"].map(after);
    let others = Slot::ALL[1..].iter().flat_map(|slot| [slot.edge(), slot.corner()]);
    let three = Goal::intersection([goal("cross"), Goal::home(&Vec::from_iter(others))]);
    for (kept, count) in [(goal("cross"), 7), (three, 3)] {
        let (table, group) = (
            PairTable::new(&triggers, &kept, Slot::ALL[0]),
            Group::new(shuffles[..count].iter().copied()),
        );
        for cube in (0..2000).map(|_| group.draw(&mut random)) {
            let solutions = table.solve(&cube);
            assert!(!solutions.is_empty() && solutions.is_sorted_by_key(|it| it.cost));
            for end in solutions.iter().map(|it| cube * it.effect) {
                assert!(kept.contains(&end) && Slot::ALL[0].is_solved(&end));
            }
        }
        assert_eq!(table.solve(&after("R U R'"))[0].turns, parse_turns("R U' R'").unwrap());
    }
}

#[test]
fn there_are_48_subsets_which_half_turns_and_the_inverse_keep() {
    let group = |list| Group::new(MoveSet::parse(list, Metric::Htm).unwrap().generators());
    let (domino, halves) = (group("U,D,R2,L2,F2,B2"), group("U2,D2,R2,L2,F2,B2"));
    let (mut random, mut seen) = (Scrambler::new(4), BTreeSet::new());
    for _ in 0..150_000 {
        seen.insert(Subset::of(&domino.draw(&mut random)).to_string());
    }
    assert_eq!(seen, Subset::all().map(|it| it.to_string()).collect());
    assert_eq!(seen.len(), 48);
    for cube in Vec::from_iter((0..500).map(|_| domino.draw(&mut random))) {
        let same = [cube.inverse(), halves.draw(&mut random) * cube * halves.draw(&mut random)];
        assert_eq!(same.map(|it| Subset::of(&it)), [Subset::of(&cube); 2]);
    }
    let names = ["", "U", "U R2 U", "U R2 U2 F2 U", "U R2 U R2 U", "U D"]
        .map(|it| Subset::of(&after(it)).to_string());
    assert_eq!(names, ["0c0 0e", "4a1 4e", "4b2 2e", "4a2 4e", "2c3 2e", "0c0 0e"]);
    let count = |pattern| Subset::all().filter(|it| it.matches(pattern)).count();
    assert_eq!(["2", "2c3", "2c3 4e", "4b2", "4b3", "4b1", ""].map(count), [6, 5, 1, 3, 3, 0, 0]);
}
