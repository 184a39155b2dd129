//! Groups, goals and move sets, against known orders and the plain sticker model.

use hashbrown::HashSet;
use tripole_core::{
    Alg, Colour, Cube, Face, Goal, Grip, Group, Metric, MoveSet, NamedGoal, Scrambler, Stickers,
    notation::{HeldCube, Turn},
};
use tripole_model::judge;

fn moves(list: &str) -> MoveSet {
    MoveSet::parse(list, Metric::Htm).unwrap()
}

fn words(turns: &[Turn]) -> String {
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

fn walk(list: &str, length: usize, random: &mut Scrambler) -> Cube {
    let branches: Vec<Cube> = moves(list).generators().collect();
    (0..length).fold(Cube::SOLVED, |cube, _| cube * branches[random.below(branches.len())])
}

#[test]
fn groups_have_their_known_orders() {
    for (list, order) in [
        ("U", 4),
        ("R2,U2", 12),
        ("R2,U", 14_400),
        ("M,U", 184_320),
        ("U2,R2,F2,D2,L2,B2", 663_552),
        ("R,U", 73_483_200),
        ("U,D,R2,L2,F2,B2", 19_508_428_800),
        ("R,U,F", 170_659_735_142_400),
        ("U,R,F,D,L", 43_252_003_274_489_856_000),
    ] {
        assert_eq!(Group::new(moves(list).generators()).order(), order, "{list}");
    }
}

#[test]
fn a_subgroup_goal_is_its_group_and_no_more() {
    let subgroups = NamedGoal::all().filter(|named| named.definition.starts_with('<'));
    let subgroups: Vec<_> = subgroups.collect();
    assert!(!subgroups.is_empty());
    for named in subgroups {
        let (goal, group) = (named.goal(), Group::new(moves(named.definition).generators()));
        let mask = goal.mask(usize::MAX / 100);
        let everything = Group::new(MoveSet::all(Metric::Htm).generators()).order() as f64;
        let size = everything / mask.most_cosets() * mask.cosets.len() as f64;
        assert_eq!(size.round() as u128, group.order(), "{}", named.name);
        let mut random = Scrambler::new(1);
        for _ in 0..100 {
            let cube = walk(named.definition, 30, &mut random);
            assert!(goal.contains(&cube) && group.contains(&cube));
        }
    }
}

#[test]
fn named_goals_agree_with_the_model_on_every_side() {
    let mut random = Scrambler::new(2);
    let lists = ["U", "R,U", "M,U", "R,U,F", "R,U,L", "U,D,R2,F2", "U2,R2,F2,L2", "U,R,F,D,L,B"];
    let mut cubes = vec![Cube::SOLVED];
    for (list, length) in lists.into_iter().flat_map(|list| [1, 2, 3, 9].map(|n| (list, n))) {
        let turns = MoveSet::turns_in(list).unwrap();
        cubes.push(HeldCube::after((0..length).map(|_| turns[random.below(turns.len())])).fixed);
    }
    for text in [
        "D",
        "R L'",
        "R U R' L' U' L",
        "R U R' L U L'",
        "R U R'",
        "R' U R",
        "L U L'",
        "L' U' L",
        "R U R' U R U2 R'",
        "[[R', D'] D R', U]",
    ] {
        cubes.push(HeldCube::after(tripole_core::notation::parse_turns(text).unwrap()).fixed);
    }
    for (named, grip) in NamedGoal::all().flat_map(|it| Grip::all().iter().map(move |g| (it, g))) {
        let (goal, rotation) = (named.goal().under(grip.symmetry), words(&grip.turns));
        for cube in &cubes {
            let model = Stickers::from(cube).to_string().parse().unwrap();
            let verdict = judge(&model, Some(named.name), Some(&rotation));
            assert_eq!(goal.contains(cube), verdict.is_ok(), "{} {rotation} {cube:?}", named.name);
        }
    }
}

#[test]
fn stickers_say_every_named_goal_that_is_one_coset() {
    let unsaid = NamedGoal::all().filter(|named| named.stickers().is_none()).map(|it| it.name);
    assert_eq!(
        unsaid.collect::<Vec<_>>(),
        "xxcross xxxcross pseudo-cross pseudo-xcross free-pair roux-block roux-square roux-blocks cmll \
         eo eoline eocross eoxcross dr htr fr leave-slice frls"
            .split(' ')
            .collect::<Vec<_>>()
    );
}

fn named(name: &str) -> Goal {
    NamedGoal::find(name).unwrap().goal()
}

#[test]
fn two_goals_at_once_are_met_where_both_are() {
    assert_eq!(Goal::intersection(["eo", "cross"].map(named)), named("eocross"));
    assert_eq!(Goal::intersection(["xxcross", "f2l"].map(named)), named("f2l"));
    let mut random = Scrambler::new(6);
    let (a, b) = (named("pseudo-cross"), named("roux-block"));
    let (both, mut met) = (Goal::intersection([a.clone(), b.clone()]), 0);
    for _ in 0..3000 {
        let cube = walk("U,R,D,L", 1 + random.below(3), &mut random);
        assert_eq!(both.contains(&cube), a.contains(&cube) && b.contains(&cube));
        met += usize::from(both.contains(&cube));
    }
    assert!(met > 100);
}

#[test]
fn a_goal_has_a_part_for_each_choice_of_pieces() {
    for (name, parts) in [("xxcross", 6), ("xxxcross", 4), ("roux-blocks", 1), ("htr", 1)] {
        assert_eq!(named(name).parts().len(), parts, "{name}");
        assert_eq!(Goal::union(named(name).parts()), named(name));
    }
}

#[test]
fn the_reason_why_moves_cannot_solve_a_cube_is_the_plainest() {
    let solved = Goal::showing(&Stickers::from(&Cube::SOLVED));
    for (list, scramble, reason) in [
        ("R,U", "F", "never disturb the corner at DLF"),
        ("R2,U2", "U", "cannot bring the right corner to URF"),
        ("R,U,L,D", "F", "cannot orient the edge that belongs at UF"),
        (
            "R,U",
            "R U R' U' R' F R2 U' R' U' R U R' F'",
            "cannot put the corners in the right order",
        ),
    ] {
        let cube = HeldCube::after(tripole_core::notation::parse_turns(scramble).unwrap()).cube();
        let found = solved.obstacle(&Group::new(moves(list).generators()), &cube);
        assert!(found.contains(reason), "{scramble}: {found}");
    }
}

#[test]
fn colours_follow_wide_turns_rotations_and_colour_letters() {
    let white =
        |text: &str| tripole_core::notation::sides(text, &Default::default()).of(Colour::ALL[0]);
    let faces = |letters: &str| letters.chars().flat_map(|letter| [letter; 9]).collect::<String>();
    assert_eq!(
        ["R U F2", "R Rw", "z2 R", "M' x'"].map(white),
        [Face::U, Face::B, Face::D, Face::U]
    );
    assert_eq!(
        [faces("YOGWRB"), faces("URFDLB"), faces("urfdlb")].map(|it| white(&it)),
        [Face::D, Face::U, Face::U]
    );
}

#[test]
fn draws_are_spread_evenly_over_a_goal_or_a_group() {
    let is_even = |mut cubes: Vec<Cube>, members: usize| {
        cubes.sort();
        let counts: Vec<f64> = cubes.chunk_by(|a, b| a == b).map(|it| it.len() as f64).collect();
        let mean = cubes.len() as f64 / members as f64;
        let chi_squared: f64 = counts.iter().map(|count| (count - mean).powi(2) / mean).sum();
        counts.len() == members
            && chi_squared < members as f64 + 5.0 * (2.0 * members as f64).sqrt()
    };
    let (mask, mut random) = (named("oll").mask(1), Scrambler::new(7));
    assert_eq!(mask.coset_size(), 576.0);
    let drawn = (0..20_000).filter_map(|_| mask.draw(&mask.cosets[0], &mut random));
    assert!(is_even(drawn.collect(), 288));
    let group = Group::new(moves("R2,U2,L2").generators());
    assert!(is_even((0..5000).map(|_| group.draw(&mut random)).collect(), group.order() as usize));
}

#[test]
fn a_seed_draws_the_members_of_a_group_that_it_always_has() {
    let (group, mut random) = (Group::new(moves("R,U,M").generators()), Scrambler::new(5));
    for expected in [
        "UUFRUDFFDFBRRRBBUBLDRFFDFRRDUDDDLDUULFULLLLLLUBBRBBRFB",
        "RDRFUBRLDLRUURDDURUDFBFRBRLUDBUDFUUFBRBLLLLLLFBDFBFDBF",
    ] {
        assert_eq!(Stickers::from(&group.draw(&mut random).as_held()).to_string(), expected);
    }
}

#[test]
fn a_roux_block_need_not_line_up_with_the_centres_of_m() {
    let block = NamedGoal::find("roux-block").unwrap();
    for (scramble, is_met) in
        [("M", true), ("L", true), ("L2 R", true), ("L U", false), ("D", false)]
    {
        let cube = HeldCube::after(tripole_core::notation::parse_turns(scramble).unwrap()).cube();
        assert_eq!(block.goal().contains(&cube), is_met, "{scramble}");
    }
}

#[test]
fn a_goal_is_the_same_on_a_cube_that_is_painted_in_full() {
    let (block, paint) = (NamedGoal::find("roux-block").unwrap(), Stickers::from(&Cube::SOLVED));
    for grip in Grip::all() {
        assert_eq!(block.painted(&paint, grip.symmetry), Some(block.goal().under(grip.symmetry)));
    }
    assert_eq!(NamedGoal::find("eo").unwrap().painted(&paint, Grip::all()[0].symmetry), None);
}

#[test]
fn reaching_a_goal_agrees_with_trying_every_member() {
    let mut random = Scrambler::new(3);
    let mut verdicts = [0; 2];
    for list in ["R2,U2,F2", "R2,U", "M2,U", "M,E", "R,L"] {
        let moves = moves(list);
        let (mut members, mut waiting) = (HashSet::new(), vec![Cube::SOLVED]);
        while let Some(cube) = waiting.pop() {
            if members.insert(cube) {
                waiting.extend(moves.generators().map(|branch| cube * branch));
            }
        }
        for _ in 0..12 {
            let mut wanted = Stickers::from(&Cube::SOLVED);
            let kept = 2 + random.below(12);
            wanted.0.iter_mut().filter(|_| random.below(54) >= kept).for_each(|it| *it = None);
            let goal = Goal::showing(&wanted).after_any(&moves.grips());
            let cube = walk("U,R,F,D,L,B", random.below(4), &mut random);
            let expected = members.iter().any(|&member| goal.contains(&(cube * member)));
            let group = Group::toward(moves.generators(), &goal);
            assert_eq!(group.reaches(&cube, &goal), expected, "{list} {wanted} {cube:?}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn slice_turns_are_written_so_that_they_do_the_same_for_the_same_count() {
    let (moves, mut random) = (MoveSet::all(Metric::Stm), Scrambler::new(4));
    for _ in 0..200 {
        let alg: Alg = random.moves(Metric::Stm, 12).into_iter().collect();
        let sequence: tripole_model::Sequence = words(&moves.spell_alg(&alg)).parse().unwrap();
        let end = tripole_model::Cube::solved().after(&sequence).upright().unwrap();
        assert_eq!(end.to_string(), Stickers::from(&alg.cube()).to_string());
        assert_eq!(sequence.length(tripole_model::Metric::Stm), 12);
    }
}
