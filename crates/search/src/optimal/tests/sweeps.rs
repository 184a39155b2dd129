//! Sweeps against the single search.

use std::{collections::BTreeSet, ops::ControlFlow, sync::Mutex};

use tripole_core::{Alg, Axis, Cube, Depth, Metric, Move, Scrambler, simd::Simd};
use tripole_tables::{Silent, Store, catalog::OptimalTier};

use super::{
    sequence,
    solution_sets::{NEVER, SIZES, all_found, images, tiny_engine, tiny_engine_on},
};
use crate::{
    Effort, estimate,
    goal::list_whole,
    optimal::{Deepening, Optimal, PassPlan, Sweep, SweepPlan},
};

fn sweep_plan((top, height): (Depth, Depth), most_nodes: usize, work: Vec<f64>) -> SweepPlan {
    // The layers here are small. With one shared move, their blocks are made in parts all the same.
    let part_bits = if height == 1 { 0.0 } else { f64::MAX };
    SweepPlan { top, height, most_nodes, part_bits, work, bytes: 0, seconds: 0.0, rate: 0.0 }
}

/// Every solution of `depth` moves that one sweep finds for any of `cubes`.
fn all_swept(
    engine: &Optimal,
    shape: (Depth, Depth),
    cubes: &[Cube],
    (depth, passes): (Depth, PassPlan),
) -> BTreeSet<Alg> {
    let mut searches = Vec::from_iter(cubes.iter().map(|&cube| Deepening::new(cube, depth, false)));
    let (plan, found) =
        (&sweep_plan(shape, 1 << 24, vec![f64::MAX; cubes.len()]), Mutex::new(BTreeSet::new()));
    let record = |alg: &Alg| {
        found.lock().unwrap().insert(alg.clone());
        false
    };
    let sweep = Sweep { engine, plan, passes: &|_| passes, monitor: &Silent, cancel: &NEVER };
    assert_eq!(sweep.run_where(&mut Vec::from_iter(&mut searches), &record), Ok(cubes.len()));
    assert!(searches.iter().all(|search| search.depth() > depth && search.nodes > 0));
    found.into_inner().unwrap()
}

/// A sequence of `depth` moves that turns R and L alike, and F and B. So `y2` keeps its cube.
///
/// It has few half turns and many turns of U and D, or that cube would have far too many solutions.
fn symmetric_sequence(metric: Metric, depth: Depth, random: &mut Scrambler) -> Alg {
    let mut tries = std::iter::repeat_with(|| {
        let mut alg = Alg::default();
        while alg.length(metric) < depth.into() {
            let (up, quarters) =
                ([[1, 0], [3, 0], [0, 1], [0, 3]][random.below(4)], [1, 3][random.below(2)]);
            alg.extend(Move::on_axis(Axis::UD, up));
            if random.below(4) == 0 {
                alg.extend(Move::on_axis(Axis::UD, [up[1], up[0]]));
            }
            if alg.length(metric) < depth.into() {
                alg.extend(Move::on_axis(Axis::ALL[1 + random.below(2)], [quarters; 2]));
            }
        }
        alg
    });
    tries.find(|alg| alg.length(metric) == depth.into()).unwrap()
}

#[test]
fn a_sweep_finds_the_solutions_that_the_single_search_does() {
    for (metric, top, _, depth) in SIZES {
        let (engine, mut random) = (tiny_engine(metric), Scrambler::new(5));
        // Most have shorter solutions too, and so more of this length. The shortest are symmetric,
        // and many of their nodes have symmetric corners.
        let lengths = [0, 0, 0, 2, 2, 4, 6, 8].map(|less| depth - less.min(depth - 2));
        let cubes = lengths.map(|length| sequence(metric, length, 3, &mut random).cube());
        // Layers under the stored one, at it and over it, with one shared move and with two.
        for (layer, height, reads) in [(top - 1, 2, 0.0), (top, 1, 1e6), (top + 1, 1, 1e5)] {
            let plan = PassPlan { top, reads };
            let expected =
                BTreeSet::from_iter(cubes.iter().flat_map(|it| all_found(engine, it, depth, plan)));
            assert!(
                expected.len() > 10,
                "{metric} has only {} solutions to compare",
                expected.len()
            );
            let layer = layer.max(engine.moves.turns.max_cost());
            assert_eq!(
                all_swept(engine, (layer, height), &cubes, (depth, plan)),
                expected,
                "{metric} {layer} {height}"
            );
        }
    }
}

#[test]
fn every_kernel_sweeps_alike() {
    let (mut random, plan) = (Scrambler::new(6), PassPlan { top: 4, reads: 1e5 });
    let solutions = Vec::from_iter((0..20).map(|_| sequence(Metric::Htm, 8, 2, &mut random)));
    let cubes = Vec::from_iter(solutions.iter().map(|alg| alg.inverse().cube()));
    let found = |simd| all_swept(&tiny_engine_on(Metric::Htm, simd), (4, 1), &cubes, (8, plan));
    let found = Vec::from_iter(Simd::available().into_iter().map(found));
    assert!(solutions.iter().all(|alg| found[0].contains(alg)));
    assert!(found.iter().all(|it| *it == found[0]));
}

/// Sweeps of several shapes take turns with slices searched alone, and some run out of room for
/// nodes.
#[test]
fn a_search_gives_the_same_solutions_however_it_is_cut_up() {
    let sizes = SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]);
    for ((metric, top, _, deepest), wants_all) in sizes {
        let (engine, mut random) = (tiny_engine(metric), Scrambler::new(7));
        let passes = &|depth| PassPlan { top, reads: if depth == deepest { 3e6 } else { 1e5 } };
        let least = passes(0).least_depth(metric);
        let alone = |cube: &Cube, depth| {
            let (effort, mut all) = (Effort::new(&NEVER, None), Vec::new());
            if wants_all {
                let take = &mut |alg: &Alg| {
                    all.push(alg.clone());
                    ControlFlow::Continue(())
                };
                let _ =
                    list_whole((engine, metric), cube, depth, &mut effort.meter(), take).unwrap();
                assert_eq!(
                    engine.search_all(cube, depth, passes(depth), &mut effort.meter()).unwrap(),
                    all
                );
            } else {
                all.extend(engine.search(cube, depth, passes(depth), &mut effort.meter()).unwrap());
            }
            Some(all).filter(|all| !all.is_empty())
        };
        // With many half turns there are several solutions to choose from.
        let cubes = (0..60).map(|index| {
            sequence(metric, deepest - index % 2, 2 + usize::from(index % 5), &mut random).cube()
        });
        let symmetric =
            (0..4).map(|it| symmetric_sequence(metric, deepest, &mut Scrambler::new(it)).cube());
        let cubes = Vec::from_iter(
            cubes
                .chain(symmetric)
                .filter(|cube| (0..least).all(|depth| alone(cube, depth).is_none())),
        );
        assert!(cubes.len() > 20, "{metric}");
        let start = |cube: &Cube| {
            let mut search = Deepening::new(
                *cube,
                least + (least + metric.parity(cube)) % metric.stride(),
                wants_all,
            );
            search.set_limit(deepest);
            search
        };
        let mut searches = Vec::from_iter(cubes.iter().map(start));
        for round in 0.. {
            let mut waiting =
                Vec::from_iter(searches.iter_mut().filter(|it| it.solutions().is_none()));
            let work = estimate::sequences(metric, deepest) * 0.02 * f64::from(1 << round);
            if waiting.is_empty() {
                break;
            } else if round % 2 == 1 {
                waiting
                    .into_iter()
                    .for_each(|it| engine.advance(it, (passes, work), &NEVER).unwrap());
            } else {
                let most_nodes = if round == 2 { 2000 } else { 1 << 22 };
                let plan =
                    &sweep_plan((top + round / 2 % 2, 1), most_nodes, vec![work; waiting.len()]);
                Sweep { engine, plan, passes, monitor: &Silent, cancel: &NEVER }
                    .run(&mut waiting)
                    .unwrap();
            }
        }
        for (cube, search) in cubes.iter().zip(searches) {
            assert_eq!(
                search.solutions(),
                (least..=deepest).find_map(|depth| alone(cube, depth)).as_deref(),
                "{metric} {cube:?}"
            );
        }
    }
}

/// The passes are those of 2 GB, and the depths those that random cubes have or must rule out.
#[test]
#[ignore = "takes a minute"]
fn a_sweep_finds_planted_sequences_at_real_depths() {
    use Metric::{Axial, AxialQtm, Htm, Qtm, Stm};
    let (planned, stored) = (OptimalTier::within(2_000_000_000), OptimalTier::within(100_000_000));
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()), 2, Simd::best());
    for (metric, depth, shape) in [
        (Htm, 17, (9, 2)),
        (Qtm, 19, (10, 2)),
        (Axial, 12, (7, 1)),
        (Stm, 14, (8, 2)),
        (AxialQtm, 14, (8, 2)),
    ] {
        let engine = Optimal::load(stored.unwrap(), metric, &store, &Silent).unwrap();
        let mut random = Scrambler::new(8);
        let mut planted =
            Vec::from_iter((0..4).map(|index| sequence(metric, depth, index % 4, &mut random)));
        // In the other metrics, listing all of such a cube's solutions takes minutes.
        planted.extend(
            matches!(metric, Htm | Qtm | Axial)
                .then(|| symmetric_sequence(metric, depth, &mut random)),
        );
        let cubes = Vec::from_iter(planted.iter().map(|alg| alg.inverse().cube()));
        let found = all_swept(
            &engine,
            shape,
            &cubes,
            (depth, PassPlan::new(metric, depth, planned.unwrap())),
        );
        for (alg, cube) in planted.iter().zip(cubes) {
            assert!(images(&cube, &found).contains(alg), "{metric} {alg}");
        }
    }
}
