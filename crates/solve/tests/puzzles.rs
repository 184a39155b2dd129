//! Goals, gray stickers, free turns and costs on the other puzzles, against a plain search over stickers.

use std::collections::{BTreeSet, HashSet};

use tripole_core::{Metric, Scrambler};
use tripole_puzzles::Puzzle;
use tripole_registry::{BuiltIn, CUBE2, MEGAMINX, PYRAMINX, SKEWB};
use tripole_solve::{
    Cancel, CaseChoice, Options, Outcome, Position, PuzzleChoice, Resources, Solver, Status,
    analysis::{AnalysisOptions, Analyzer},
    cases,
};

type Entry = &'static BuiltIn;

fn resources() -> Resources {
    let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    Resources { tables, threads: Some(1), ..Resources::default() }
}

fn solver(entry: Entry, options: Options) -> Solver {
    Solver::new(Options { puzzle: Some(PuzzleChoice::BuiltIn(entry)), ..options }, resources())
        .unwrap()
}

fn solve(solver: &Solver, text: &str) -> Outcome {
    let position = solver.puzzle().position(text).unwrap();
    solver.pool().install(|| solver.solve(position, 0, &Cancel::new())).unwrap()
}

/// A puzzle as stickers that moves shuffle. It knows nothing of pieces, masks or tables.
struct Plain {
    entry: Entry,
    /// Each turn's name, and for each place the place that its sticker comes from.
    turns: Vec<(String, Vec<u8>)>,
    rotations: Vec<Vec<u8>>,
}

fn moved(stickers: &[u8], motion: &[u8]) -> Vec<u8> {
    motion.iter().map(|&from| stickers[usize::from(from)]).collect()
}

impl Plain {
    fn new(entry: Entry, moves: &str) -> Plain {
        let suffixes: &[&str] = if entry == CUBE2 { &["", "2", "'"] } else { &["", "'"] };
        let names = moves
            .split(',')
            .flat_map(|it| suffixes.iter().map(move |suffix| format!("{it}{suffix}")));
        let motion = |name: &str| Puzzle::built_in(entry).unwrap().motion(name).unwrap();
        let generators = if entry == PYRAMINX { ["Uv", "Rv"] } else { ["x", "y"] }.map(motion);
        let mut rotations = BTreeSet::from([motion("")]);
        for _ in 0..6 {
            rotations.extend(
                rotations
                    .clone()
                    .iter()
                    .flat_map(|it| generators.iter().map(|next| moved(it, next))),
            );
        }
        Plain {
            entry,
            turns: names.map(|it| (it.clone(), motion(&it))).collect(),
            rotations: Vec::from_iter(rotations),
        }
    }

    fn after(&self, stickers: &[u8], moves: &str) -> Vec<u8> {
        moved(stickers, &Puzzle::built_in(self.entry).unwrap().motion(moves).unwrap())
    }

    fn scramble(&self, random: &mut Scrambler, length: usize) -> String {
        Vec::from_iter((0..length).map(|_| &*self.turns[random.below(self.turns.len())].0))
            .join(" ")
    }

    /// `picture` on each side of the solved puzzle that has one of these faces' colours on D, however the
    /// puzzle may then be held.
    fn pictures(&self, picture: &str, down: Option<&str>) -> HashSet<Vec<u8>> {
        let solved = self.entry.solved().into_bytes();
        let bottom = solved.iter().position(|&it| it == b'D').unwrap();
        let mut all = HashSet::new();
        for rotation in &self.rotations {
            let held = moved(&solved, rotation);
            if down.map_or(held == solved, |down| down.contains(char::from(held[bottom]))) {
                let shown = Vec::from_iter(
                    held.iter().zip(picture.bytes()).map(|(&it, p)| if p == b'X' { p } else { it }),
                );
                let ways = self.rotations.iter().map(|it| (moved(&held, it), moved(&shown, it)));
                all.extend(
                    ways.filter(|(held, _)| self.entry != PYRAMINX || *held == solved)
                        .map(|it| it.1),
                );
            }
        }
        all
    }

    /// Every sequence of `length` turns, none of the layer before, after which `stickers` are first `done`.
    fn sequences(
        &self,
        stickers: &[u8],
        length: usize,
        last: &str,
        done: &dyn Fn(&[u8]) -> bool,
    ) -> Vec<String> {
        if length == 0 || done(stickers) {
            return Vec::from_iter((length == 0 && done(stickers)).then(String::new));
        }
        let next = self.turns.iter().filter(|(name, _)| name[..1] != *last);
        let longer = next.flat_map(|(name, motion)| {
            let rests = self.sequences(&moved(stickers, motion), length - 1, &name[..1], done);
            rests.into_iter().map(move |rest| format!("{name} {rest}").trim_end().to_owned())
        });
        longer.collect()
    }

    fn shortest(&self, stickers: &[u8], done: &dyn Fn(&[u8]) -> bool) -> BTreeSet<String> {
        (0..)
            .map(|length| BTreeSet::from_iter(self.sequences(stickers, length, "", done)))
            .find(|it| !it.is_empty())
            .unwrap()
    }
}

fn shows(pictures: &HashSet<Vec<u8>>) -> impl Fn(&[u8]) -> bool {
    |stickers| {
        pictures
            .iter()
            .any(|picture| picture.iter().zip(stickers).all(|(it, seen)| *it == b'X' || it == seen))
    }
}

fn small() -> [Plain; 3] {
    [CUBE2, PYRAMINX, SKEWB]
        .map(|entry| Plain::new(entry, entry.data.as_ref().unwrap().mixing_moves))
}

fn listed(outcome: Outcome) -> BTreeSet<String> {
    assert_eq!(outcome.complete, Some(true));
    outcome.solutions.unwrap().into_iter().collect()
}

#[test]
fn every_goal_has_the_shortest_solutions_of_a_plain_search_on_any_colours() {
    let mut random = Scrambler::new(1);
    for plain @ Plain { entry, .. } in &small() {
        for goal in entry.goals() {
            for (any_orientation, colors, down) in
                [(false, "", None), (true, "", Some("URFDLB")), (false, "green,yellow", Some("FD"))]
            {
                let colors = Vec::from_iter(Some(colors.to_owned()).filter(|it| !it.is_empty()));
                let options = Options {
                    goal: vec![goal.name.to_owned()],
                    any_orientation,
                    colors,
                    all: true,
                    ..Options::default()
                };
                let (solver, pictures) =
                    (solver(entry, options), plain.pictures(&goal.stickers, down));
                for round in 0..8 {
                    let turn_over =
                        if *entry == PYRAMINX { "u b'" } else { ["", "x", "y z2"][round % 3] };
                    let scramble = format!("{turn_over} {}", plain.scramble(&mut random, 4));
                    let stickers = plain.after(entry.solved().as_bytes(), &scramble);
                    let found = solve(&solver, &scramble);
                    if down.is_none() {
                        let first = found
                            .orientation
                            .iter()
                            .flat_map(|it| it.split('|'))
                            .next()
                            .unwrap_or_default();
                        let end = plain.after(
                            &stickers,
                            &format!("{} {first}", found.solution.as_ref().unwrap()),
                        );
                        assert!(
                            shows(&[goal.stickers.clone().into_bytes()].into())(&end),
                            "{scramble}: {found:?}"
                        );
                    }
                    assert_eq!(
                        listed(found),
                        plain.shortest(&stickers, &shows(&pictures)),
                        "{entry:?} {} {down:?}: {scramble}",
                        goal.name
                    );
                }
            }
        }
    }
}

#[test]
fn gray_stickers_may_end_anywhere() {
    let mut random = Scrambler::new(2);
    for plain @ Plain { entry, .. } in &small() {
        let options = Options {
            all: true,
            moves: Some(entry.data.as_ref().unwrap().mixing_moves.into()),
            ..Options::default()
        };
        let (solver, solved) = (solver(entry, options), plain.pictures(&entry.solved(), None));
        for _ in 0..12 {
            let mut stickers =
                plain.after(entry.solved().as_bytes(), &plain.scramble(&mut random, 4));
            // A Pyraminx's corners stay coloured, since their tips do.
            let places = (0..stickers.len()).filter(|at| {
                *entry != PYRAMINX || [1, 3, 6, 11, 14, 16, 20, 23, 25, 29, 32, 34].contains(at)
            });
            places.filter(|_| random.below(5) < 2).for_each(|at| stickers[at] = b'X');
            let is_solved =
                |stickers: &[u8]| solved.iter().any(|it| shows(&[stickers.to_vec()].into())(it));
            let text = String::from_utf8(stickers.clone()).unwrap();
            assert_eq!(
                listed(solve(&solver, &text)),
                plain.shortest(&stickers, &is_solved),
                "{text}"
            );
        }
    }
}

#[test]
fn a_list_has_no_solution_whose_first_moves_meet_the_goal_in_any_order() {
    let list = |entry, moves: &str, goal: &str, scramble, most| {
        let (moves, goal) = (Some(moves.to_owned()), vec![goal.to_owned()]);
        let options =
            Options { moves, goal, slack: Some(4), max_solutions: most, ..Options::default() };
        solve(&solver(entry, options), scramble)
    };
    let solutions = list(CUBE2, "U,R,L", "first-layer", "U R", None).solutions.unwrap();
    let plain = Plain::new(CUBE2, "U,R,L");
    let goal = plain.pictures("XXXXXXRRXXFFDDDDXXLLXXBB", None);
    let (start, done) = (plain.after(CUBE2.solved().as_bytes(), "U R"), shows(&goal));
    let (mut expected, mut reordered) = (BTreeSet::new(), 0);
    for text in (1..=5).flat_map(|length| plain.sequences(&start, length, "", &done)) {
        let words = Vec::from_iter(text.split(' '));
        let pairs = |first, second| {
            let words = &words;
            (1..words.len())
                .filter(move |&at| (&words[at - 1][..1], &words[at][..1]) == (first, second))
        };
        let without_r = |at: usize| [&words[..at - 1], &words[at..=at]].concat().join(" ");
        if pairs("R", "L").any(|at| done(&plain.after(&start, &without_r(at)))) {
            reordered += 1;
        } else if pairs("L", "R").next().is_none() {
            expected.insert(text.clone());
        }
    }
    assert!(reordered > 0);
    assert_eq!(BTreeSet::from_iter(solutions), expected);

    // A search on a pruning table holds only as many as are wanted, and must go on past padded ones.
    let all = list(MEGAMINX, "U,R,F", "f2l", "R U R'", None).solutions.unwrap();
    assert!(all.iter().all(|it| !it.starts_with("R U' R' ")), "{all:?}");
    for most in [2, 3, 9, all.len() - 1] {
        let first = list(MEGAMINX, "U,R,F", "f2l", "R U R'", Some(most));
        assert_eq!((&first.solutions.unwrap()[..], first.complete), (&all[..most], Some(false)));
    }
}

#[test]
fn a_position_at_its_goal_has_one_solution_however_many_are_asked_for() {
    let listing = Options { slack: Some(99), max_solutions: Some(3), ..Options::default() };
    let costing =
        Options { cost: Some("{}".into()), optimal: true, best: Some(3), ..Options::default() };
    for options in [listing, costing] {
        for (entry, auf, scramble, solution) in
            [(CUBE2, true, "U", "(U')"), (PYRAMINX, false, "u", "u'")]
        {
            let found = solve(&solver(entry, Options { auf, ..options.clone() }), scramble);
            assert_eq!(found.solutions.unwrap(), [solution]);
            assert!(found.optimal && found.complete == Some(true), "{scramble}");
        }
    }
}

#[test]
fn free_turns_list_each_algorithm_once_and_count_none_that_could_be_free() {
    let mut random = Scrambler::new(3);
    for plain @ Plain { entry, .. } in &small() {
        let (solver, solved) = (
            solver(entry, Options { auf: true, slack: Some(2), ..Options::default() }),
            plain.pictures(&entry.solved(), None),
        );
        let free = if *entry == SKEWB { ["", "y", "y2", "y'"] } else { ["", "U", "U2", "U'"] };
        let ends: HashSet<_> =
            HashSet::from_iter(solved.iter().flat_map(|it| free.map(|turn| plain.after(it, turn))));
        for _ in 0..4 {
            let scramble = plain.scramble(&mut random, 4);
            let (stickers, found) =
                (plain.after(entry.solved().as_bytes(), &scramble), solve(&solver, &scramble));
            let lengths = found.length.unwrap() as usize..found.length.unwrap() as usize + 3;
            let starts = (0..lengths.end)
                .flat_map(|length| free.map(|turn| (plain.after(&stickers, turn), length)));
            let mut expected = BTreeSet::from_iter(starts.flat_map(|(it, length)| {
                plain.sequences(&it, length, "", &|it| ends.contains(it))
            }));
            expected.retain(|it| {
                *entry == SKEWB
                    || [it.split(' ').next(), it.rsplit(' ').next()]
                        .iter()
                        .all(|end| !end.unwrap().starts_with('U'))
            });
            let solutions = found.solutions.unwrap();
            assert!(
                solutions.iter().all(|it| solved.contains(&plain.after(&stickers, it))),
                "{scramble}"
            );
            let counted = |it: &String| {
                Vec::from_iter(it.split(' ').filter(|it| !it.starts_with('('))).join(" ")
            };
            assert_eq!(
                (solutions.len(), BTreeSet::from_iter(solutions.iter().map(counted))),
                (expected.len(), expected),
                "{entry:?} {scramble}"
            );
        }
    }
}

#[test]
fn a_skewb_is_rotated_about_its_solved_face_wherever_that_is() {
    let solver = solver(SKEWB, Options { auf: true, all: true, ..Options::default() });
    for (turn_over, axis) in [("", "(y"), ("z", "(x"), ("x", "(z")] {
        let case = &cases(solver.puzzle(), CaseChoice::Set("l2l")).unwrap()[70].position;
        let stickers = Plain::new(SKEWB, "R").after(case.as_bytes(), turn_over);
        let solutions = listed(solve(&solver, std::str::from_utf8(&stickers).unwrap()));
        let rotated = Vec::from_iter(solutions.iter().filter(|it| it.starts_with('(')));
        assert!(
            !rotated.is_empty() && rotated.iter().all(|it| it.starts_with(axis)),
            "{solutions:?}"
        );
    }
}

#[test]
fn the_cheapest_solutions_are_those_of_a_plain_search() {
    const COSTS: &str = r#"{"moves": {"R": 2.3, "U'": 1.4}, "pairs": {"R U": 0.3, "U' R'": 0.6}}"#;
    let price = |moves: &str| -> f64 {
        let words = Vec::from_iter(moves.split_whitespace());
        let own = words.iter().map(|it| {
            if it.starts_with('R') {
                2.3
            } else if *it == "U'" {
                1.4
            } else {
                1.0
            }
        });
        let pair = |it: &[&str]| match (&it[0][..1], &it[1][..1]) {
            ("R", "U") => 0.3,
            _ if it == ["U'", "R'"] => 0.6,
            _ => 0.0,
        };
        own.chain(words.windows(2).map(pair)).sum()
    };
    let (mut random, mut longer) = (Scrambler::new(4), 0);
    // Opposite faces commute, so their order matters to the pairs.
    for (entry, moves, length) in
        [(CUBE2, "U,R,F", 6), (CUBE2, "U,R,L", 6), (PYRAMINX, "U,L,R,B", 6), (SKEWB, "U,L,R,B", 6)]
    {
        let (plain, goal) = (Plain::new(entry, moves), entry.goals().next().unwrap());
        let (goals, cost, moves) =
            (vec![goal.name.to_owned()], Some(COSTS.to_owned()), Some(moves.to_owned()));
        let options = Options {
            goal: goals,
            cost,
            moves,
            optimal: true,
            max_length: Some(length),
            ..Options::default()
        };
        let (solver, pictures) = (solver(entry, options), plain.pictures(&goal.stickers, None));
        for _ in 0..12 {
            let scramble = plain.scramble(&mut random, 6);
            let (stickers, found) =
                (plain.after(entry.solved().as_bytes(), &scramble), solve(&solver, &scramble));
            // No move costs less than 1.
            let lengths = 0..=(found.cost.unwrap() as usize).min(length as usize);
            let all = lengths
                .flat_map(|length| plain.sequences(&stickers, length, "", &shows(&pictures)));
            let least = all.map(|it| price(&it)).fold(f64::INFINITY, f64::min);
            assert!(
                found.optimal && (found.cost.unwrap() - least).abs() < 1e-9,
                "{scramble}: {least}, {found:?}"
            );
            assert!((price(found.solution.as_ref().unwrap()) - least).abs() < 1e-9);
            longer += usize::from(found.length > found.lower_bound);
        }
    }
    assert!(longer > 0, "no cheapest solution was longer than the shortest");
}

#[test]
fn hands_may_begin_with_a_rotation_and_still_solve_every_case() {
    let (cost, best) = (Some("hands".to_owned()), Some(3));
    let solver = solver(CUBE2, Options { auf: true, cost, best, ..Options::default() });
    let (plain, mut rotated) = (Plain::new(CUBE2, "U"), 0);
    let cll =
        cases(solver.puzzle(), CaseChoice::Set("cll")).unwrap().into_iter().map(|it| it.position);
    // About one random position in fifty is quickest after a rotation.
    let (mixer, mut random) = (Plain::new(CUBE2, "U,R,F"), Scrambler::new(6));
    let mixed =
        (0..400).map(|_| mixer.after(CUBE2.solved().as_bytes(), &mixer.scramble(&mut random, 15)));
    for case in cll.chain(mixed.flat_map(String::from_utf8)) {
        let found = solve(&solver, &case);
        assert!(found.costs.unwrap().is_sorted());
        for solution in found.solutions.unwrap() {
            let end = plain.after(case.as_bytes(), &solution);
            assert!(plain.pictures(&CUBE2.solved(), None).contains(&end), "{solution}");
            rotated += usize::from(solution.contains(['x', 'y', 'z']));
        }
    }
    assert!(rotated > 0);
}

#[test]
fn an_analysis_has_each_goal_on_each_colour_as_solve_finds_it() {
    let mut random = Scrambler::new(5);
    for plain @ Plain { entry, .. } in &small() {
        let options =
            AnalysisOptions { puzzle: Some(PuzzleChoice::BuiltIn(entry)), ..Default::default() };
        let analyzer = Analyzer::new(options, resources()).unwrap();
        assert_eq!(analyzer.colours().len(), entry.faces.len());
        let scramble = plain.scramble(&mut random, 4);
        let (position, stickers) = (
            Position::parse(entry, &scramble).unwrap(),
            plain.after(entry.solved().as_bytes(), &scramble),
        );
        let findings = analyzer.analyze(&position, 0, &Cancel::new()).unwrap();
        let wanted = entry
            .goals()
            .flat_map(|goal| analyzer.colours().iter().map(move |it| (goal.stickers.clone(), it)));
        for ((picture, colour), finding) in wanted.zip(findings) {
            let face = entry.colours.iter().position(|it| *it == colour.name()).unwrap();
            let pictures = plain.pictures(&picture, Some(&entry.faces[face..=face]));
            let shortest = plain.shortest(&stickers, &shows(&pictures)).pop_first().unwrap();
            assert_eq!(finding.length, Some(shortest.split_whitespace().count() as u8));
        }
    }
}

#[test]
fn a_megaminx_is_solved_however_it_is_held_and_a_whole_scramble_ends_at_the_limit() {
    let all_faces = solver(MEGAMINX, Options::default());
    assert_eq!(solve(&all_faces, "BR DL2' y").length, Some(2));
    assert_eq!(solve(&all_faces, "R++ D--").length, Some(2));
    let scramble = "R++ D-- R-- D++ R++ D++ R-- D-- R++ D++ U ".repeat(7);
    let within = solver(MEGAMINX, Options { max_length: Some(4), ..Options::default() });
    assert_eq!(solve(&within, &scramble).lower_bound, Some(5));
    let last_layer = solver(
        MEGAMINX,
        Options {
            moves: Some("R,U,F".into()),
            auf: true,
            metric: Some(Metric::Htm),
            ..Options::default()
        },
    );
    assert_eq!(
        (solve(&last_layer, &scramble).status, solve(&last_layer, &scramble).lower_bound),
        (Status::None, None)
    );
    assert_eq!(
        solve(&last_layer, "U2 R U R' U R U2' R' U'").solution.unwrap(),
        "(U) R U2 R' U' R U' R' (U2')"
    );
}
