//! Engines on small tables, and the plain search that judges them.

use std::sync::atomic::AtomicBool;

use hashbrown::HashSet;
use tripole_core::{Alg, Cube, Depth, Metric, Move, Position, Scrambler, notation, simd::Simd};
use tripole_search::{Effort, near::NearEngine, optimal::Optimal, two_phase::TwoPhase};
use tripole_tables::{
    Silent, Store,
    catalog::{FastTier, OptimalTier},
    near::{NearRecipe, NearTable},
};

pub const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

pub static NEVER: AtomicBool = AtomicBool::new(false);

pub fn store(simd: Simd) -> Store {
    Store::new(Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into()), 2, simd)
}

pub fn cube(moves: &str) -> Cube {
    match notation::parse(moves, &Default::default()).unwrap() {
        Position::Whole(cube) => cube,
        Position::Partial(_) => unreachable!(),
    }
}

pub fn near_engine(depth: Depth) -> NearEngine {
    let plan = NearRecipe::solved(depth);
    let table = store(Simd::best()).get(&plan, &Silent).unwrap();
    NearEngine::new(NearTable::new(plan, table), Simd::best())
}

/// The solution of the first length that has one.
pub fn near_solution(engine: &NearEngine, cube: &Cube) -> Alg {
    let effort = Effort::new(&NEVER, None);
    let search = |length| engine.search(cube, length, &mut effort.meter()).unwrap();
    (engine.lower_bound(cube)..).find_map(search).unwrap()
}

pub fn fast_engine(metric: Metric) -> TwoPhase {
    TwoPhase::load(FastTier::Small, metric, None, &store(Simd::best()), &Silent).unwrap()
}

pub fn optimal_engine(metric: Metric) -> Optimal {
    optimal_engine_on(metric, OptimalTier::LEAST, Simd::best())
}

pub fn optimal_engine_on(metric: Metric, tier: OptimalTier, simd: Simd) -> Optimal {
    Optimal::load(tier, metric, &store(simd), &Silent).unwrap()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Seeded cubes of about `length` moves. In turn, they are left alone, begin with a parallel pair of
/// turns, end with one, or do both.
pub fn scrambles(metric: Metric, length: usize, count: usize) -> Vec<Cube> {
    let mut scrambler = Scrambler::new(length as u64);
    let mut cubes = Vec::new();
    for kind in 0..count {
        let mut pair = |wanted: bool| wanted.then(|| Move::from_index(18 + scrambler.below(27)));
        let (first, last) = (pair(kind & 1 != 0), pair(kind & 2 != 0));
        let spent: usize = first.iter().chain(&last).map(|&m| usize::from(metric.cost(m))).sum();
        let middle = scrambler.moves(metric, length.saturating_sub(spent));
        cubes.push(Cube::SOLVED.after(first.into_iter().chain(middle).chain(last)));
    }
    cubes
}

/// Breadth-first search from both ends, with every move that counts as one and no other rule.
pub struct PlainSearch {
    moves: Vec<Move>,
    /// The cubes at each distance from solved.
    shells: Vec<HashSet<Cube>>,
}

impl PlainSearch {
    pub fn new(metric: Metric, radius: usize) -> PlainSearch {
        let moves = Move::all().filter(|&turn| metric.cost(turn) == 1).collect();
        let mut plain = PlainSearch { moves, shells: vec![[Cube::SOLVED].into()] };
        for _ in 0..radius {
            plain.shells.push(plain.next_shell(&plain.shells));
        }
        plain
    }

    fn next_shell(&self, shells: &[HashSet<Cube>]) -> HashSet<Cube> {
        let last = shells.last().unwrap().iter();
        let neighbours = last.flat_map(|cube| self.moves.iter().map(|&turn| cube.after([turn])));
        neighbours.filter(|cube| !shells.iter().any(|shell| shell.contains(cube))).collect()
    }

    pub fn distance(&self, cube: &Cube) -> Depth {
        let mut around = vec![HashSet::from_iter([*cube])];
        loop {
            let meets =
                |shell: &HashSet<Cube>| around.last().unwrap().iter().any(|c| shell.contains(c));
            match self.shells.iter().position(meets) {
                Some(rest) => return (around.len() - 1 + rest) as Depth,
                None => around.push(self.next_shell(&around)),
            }
        }
    }
}
