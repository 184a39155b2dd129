//! The search for the cheapest solution, against Dijkstra's algorithm over single turns.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
    sync::atomic::AtomicBool,
};

use tripole_core::{
    Cube, Goal, Metric, MoveSet, NamedGoal, Scrambler, Stickers,
    notation::{Turn, parse_turns},
    simd::Simd,
};
use tripole_search::{
    Effort, Meter, Stop,
    cheapest::{
        BoundTables, Cheapest, CheapestGoal, MAX_NODES, PricedRuns, SolutionSink, TableSource,
    },
    optimal::Optimal,
};
use tripole_tables::{
    Silent, Store,
    catalog::OptimalTier,
    coordinate::{Coordinate, MaskedCoordinate},
};

/// Costs in hundredths, so that the plain search adds them exactly.
struct Prices {
    turns: Vec<Turn>,
    costs: HashMap<(Option<Turn>, Turn), u32>,
}

impl Prices {
    /// Each turn costs from 1 to `spread`, and one pair in four adds up to twice that.
    fn random(moves: &str, spread: usize, random: &mut Scrambler) -> Prices {
        let (turns, mut costs) = (MoveSet::turns_in(moves).unwrap(), HashMap::new());
        for &turn in &turns {
            let alone = 100 + random.below(100 * spread - 99);
            costs.insert((None, turn), alone as u32);
            for &last in &turns {
                let pair = if random.below(4) == 0 { random.below(200 * spread) } else { 0 };
                costs.insert((Some(last), turn), (alone + pair) as u32);
            }
        }
        Prices { turns, costs }
    }

    fn of(&self, turns: &[Turn]) -> u32 {
        let lasts = [None].into_iter().chain(turns.iter().copied().map(Some));
        lasts.zip(turns).map(|(last, &turn)| self.costs[&(last, turn)]).sum()
    }
}

fn may_follow(last: Turn, next: Turn) -> bool {
    (last.layers(), last.face()) != (next.layers(), next.face())
}

/// The least cost of a way from `cube` to `goal` in at most `longest` turns.
fn dijkstra(prices: &Prices, goal: &Goal, cube: Cube, longest: Option<u32>) -> u32 {
    let cubes: Vec<Cube> = prices.turns.iter().map(|&turn| Cube::of_turn(turn)).collect();
    let mask = goal.mask(2000);
    let coord = MaskedCoordinate::of_equivalences(|piece| mask.equivalence(piece));
    let goal = goal.after_any(&MoveSet::weighted(&prices.turns, |_| 1).grips());
    let (mut waiting, mut seen) = (BinaryHeap::from([(Reverse(0), cube, None, 0)]), HashSet::new());
    loop {
        let (Reverse(cost), cube, last, length) = waiting.pop().expect("the scramble is a way");
        if goal.contains(&cube) {
            return cost;
        } else if !seen.insert((coord.key_of(&cube), last, length)) || Some(length) == longest {
            continue;
        }
        for (&turn, &turned) in prices.turns.iter().zip(&cubes) {
            if last.is_none_or(|last| may_follow(last, turn)) {
                let (cost, length) =
                    (cost + prices.costs[&(last, turn)], longest.map_or(0, |_| length + 1));
                waiting.push((Reverse(cost), cube * turned, Some(turn), length));
            }
        }
    }
}

/// The `wanted` cheapest solutions that differ in more than how a run is written.
struct Best<'a> {
    prices: &'a Prices,
    wanted: usize,
    /// Where several are wanted, the goal and the cube, by which it leaves padded solutions out.
    listed: Option<(&'a Goal, Cube)>,
    kept: Vec<(u32, Vec<Cube>, Vec<Turn>)>,
}

impl SolutionSink for Best<'_> {
    fn limit(&self) -> f64 {
        self.kept.get(self.wanted - 1).map_or(f64::INFINITY, |kept| f64::from(kept.0) / 100.0)
    }

    fn take(&mut self, _: usize, turns: Vec<Turn>) {
        assert!(turns.windows(2).all(|pair| may_follow(pair[0], pair[1])), "{turns:?}");
        let runs = turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
        if self.listed.is_some_and(|(goal, cube)| is_padded(goal, cube, &turns)) {
            return;
        }
        self.kept.push((self.prices.of(&turns), runs.map(effect).collect(), turns));
        self.kept.sort();
        let mut seen = HashSet::new();
        self.kept.retain(|kept| seen.insert(kept.1.clone()));
        self.kept.truncate(self.wanted);
    }
}

/// Whether `cube` meets `goal` after some of the turns of a run, and all of those before it.
fn is_padded(goal: &Goal, mut cube: Cube, turns: &[Turn]) -> bool {
    turns.chunk_by(|a, b| a.face().axis() == b.face().axis()).any(|run| {
        let part = |bits: usize| {
            Vec::from_iter((0..run.len()).filter(|at| bits >> at & 1 == 1).map(|at| run[at]))
        };
        let is_met = (0..(1 << run.len()) - 1).any(|it| goal.contains(&(cube * effect(&part(it)))));
        cube = cube * effect(run);
        is_met
    })
}

fn effect(turns: &[Turn]) -> Cube {
    turns.iter().fold(Cube::SOLVED, |cube, &turn| cube * Cube::of_turn(turn))
}

struct Fixed<'a>(BoundTables<'a>);

impl TableSource for Fixed<'_> {
    fn after(&mut self, _: u64, _: &mut Meter<'_>) -> Result<BoundTables<'_>, Stop> {
        Ok(self.0)
    }
}

fn store() -> Store {
    Store::new(Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into()), 1, Simd::best())
}

/// The costs of the `wanted` cheapest solutions. Every kind of table must give the same, whether A*
/// does all the work, IDA* does, or they share it.
fn cheapest(
    prices: &Prices,
    (goal, whole): (&Goal, Option<&Optimal>),
    cube: Cube,
    longest: Option<u32>,
    wanted: usize,
) -> Vec<u32> {
    let price = |last, turn| f64::from(prices.costs[&(last, turn)]) / 100.0;
    let (runs, simd) =
        (&PricedRuns::new(&prices.turns, &price, Metric::Stm, longest), Simd::best());
    let (target, engine) = &CheapestGoal::new(goal, &[Cube::SOLVED], runs, simd);
    let (space, grips) = (engine.space(), MoveSet::weighted(&prices.turns, |_| 1).grips());
    let larger =
        space.pruning_candidates(simd).into_iter().rfind(|candidate| candidate.bytes <= 30_000);
    let exact = space.exact_candidate().filter(|_| space.keys < 20_000.0);
    let candidates =
        [(Some(space.first_candidate()), MAX_NODES), (larger, 1), (larger, 200), (exact, 1)];
    let mut answers = candidates.into_iter().filter_map(|(candidate, most_nodes)| {
        let table = space.table(&candidate?, &store(), &Silent).unwrap();
        let listed = (wanted > 1).then_some((goal, cube));
        let (never, mut best) =
            (AtomicBool::new(false), Best { prices, wanted, listed, kept: Vec::new() });
        let roots = &[cube];
        let search = Cheapest {
            runs,
            target,
            engine,
            roots,
            free_first_turns: &[],
            wanted,
            most_nodes,
            simd,
        };
        let mut tables = Fixed(BoundTables { goal: &table, whole });
        search.run(&mut tables, &mut best, &mut Effort::new(&never, None).meter()).unwrap();
        for (_, _, turns) in &best.kept {
            assert!(goal.after_any(&grips).contains(&(cube * effect(turns))));
            assert!(longest.is_none_or(|most| turns.len() as u32 <= most));
        }
        Some(Vec::from_iter(best.kept.iter().map(|kept| kept.0)))
    });
    let first = answers.next().unwrap();
    answers.for_each(|other| assert_eq!(other, first));
    first
}

fn scramble(prices: &Prices, length: usize, random: &mut Scrambler) -> Cube {
    let mut turns: Vec<Turn> = Vec::new();
    while turns.len() < length {
        let turn = prices.turns[random.below(prices.turns.len())];
        turns.extend(turns.last().is_none_or(|&last| may_follow(last, turn)).then_some(turn));
    }
    effect(&turns)
}

fn solved() -> Goal {
    Goal::showing(&Stickers::from(&Cube::SOLVED))
}

#[test]
fn goals_and_move_sets_get_the_cost_that_dijkstra_finds() {
    let (named, mut random) = (|name| NamedGoal::find(name).unwrap().goal(), Scrambler::new(1));
    for (goal, moves, spread, length, longest) in [
        (named("eo"), "U,R,F,D,L,B", 9, 3, None),
        (named("cross"), "U,R,F,D,L,B", 2, 3, None),
        (named("cross"), "R,L,D", 12, 4, None),
        (named("cross"), "R,L,D", 12, 4, Some(4)),
        (named("2x2x2"), "D,L,r", 3, 3, None),
        (solved(), "R2,U2,L2", 30, 9, None),
        (solved(), "M,U", 4, 7, None),
        (solved(), "R,U", 3, 6, None),
    ] {
        for _ in 0..3 {
            let prices = Prices::random(moves, spread, &mut random);
            let cube = scramble(&prices, length, &mut random);
            let expected = dijkstra(&prices, &goal, cube, longest);
            assert_eq!(cheapest(&prices, (&goal, None), cube, longest, 1), [expected], "{moves}");
        }
    }
}

/// These are too deep for Dijkstra, and deep enough for the pole table to cut. Without that table,
/// the search is the one that the test above has checked.
#[test]
fn the_pole_table_cuts_no_cheaper_solution_of_a_whole_cube() {
    let optimal = Optimal::load(OptimalTier::LEAST, Metric::Stm, &store(), &Silent).unwrap();
    let mut random = Scrambler::new(2);
    for (moves, length) in [("U,R,F,D,L,B", 5), ("R,U,D", 8), ("U,R,M", 7)] {
        let prices = Prices::random(moves, 1, &mut random);
        let cube = scramble(&prices, length, &mut random);
        let with = |whole| cheapest(&prices, (&solved(), whole), cube, None, 1);
        assert_eq!(with(Some(&optimal)), with(None), "{moves}");
    }
}

#[test]
fn a_face_turns_twice_around_its_opposite_or_idles_when_that_is_cheaper() {
    let optimal = Optimal::load(OptimalTier::LEAST, Metric::Stm, &store(), &Silent).unwrap();
    let turns = |text| parse_turns(text).unwrap();
    let dear = |is_dear: &dyn Fn(Option<Turn>, Turn) -> bool| {
        let mut prices = Prices::random("U,R,F,D,L", 1, &mut Scrambler::new(0));
        for (&(last, turn), cost) in &mut prices.costs {
            *cost = if is_dear(last, turn) { 5000 } else { 100 };
        }
        prices
    };
    let cost = |prices: &Prices, solution| {
        cheapest(prices, (&solved(), Some(&optimal)), effect(&turns(solution)).inverse(), None, 1)
    };
    assert_eq!(cost(&dear(&|_, turn| turn.quarters() == 2), "R2 L"), [300]);
    // The way round is R L F, with the L undone beforehand.
    assert_eq!(
        cost(&dear(&|last, turn| last.is_some_and(|it| [it, turn] == turns("R F")[..])), "R F"),
        [400]
    );
}

#[test]
fn the_several_cheapest_are_those_of_every_sequence_that_is_not_padded() {
    fn list(best: &mut Best<'_>, goal: &Goal, cube: Cube, turns: &mut Vec<Turn>) {
        if goal.contains(&cube) {
            return best.take(0, turns.clone());
        }
        for turn in best.prices.turns.clone() {
            if turns.len() < 4 && turns.last().is_none_or(|&last| may_follow(last, turn)) {
                turns.push(turn);
                list(best, goal, cube * Cube::of_turn(turn), turns);
                turns.pop();
            }
        }
    }
    let (goal, mut random) = (NamedGoal::find("cross").unwrap().goal(), Scrambler::new(3));
    for moves in ["R,U,D", "R,L,U", "R,L,U,F"] {
        let prices = Prices::random(moves, 3, &mut random);
        let cube = effect(&parse_turns("U R").unwrap());
        let listed = Some((&goal, cube));
        let mut all = Best { prices: &prices, wanted: 8, listed, kept: Vec::new() };
        list(&mut all, &goal, cube, &mut Vec::new());
        let expected: Vec<u32> = all.kept.iter().map(|kept| kept.0).collect();
        let found = cheapest(&prices, (&goal, None), cube, Some(4), 8);
        assert_eq!((expected.len(), found), (8, expected), "{moves}");
    }
}
