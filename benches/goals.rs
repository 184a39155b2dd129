//! The goal engine on one thread, each batch with a new solver so that its tables are included.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tripole::{Cube, Solver, SolverBuilder};
use tripole_core::{Metric, MoveSet, Scrambler, Stickers};

/// Seeded cubes, all but uniform over the group of `moves`.
fn cubes(moves: &str, count: usize) -> Vec<Cube> {
    let branches: Vec<_> =
        MoveSet::parse(moves, Metric::Htm).expect("moves").generators().collect();
    let mut random = Scrambler::new(1);
    let mut cube = tripole_core::Cube::SOLVED;
    let mut next = || {
        cube = (0..200).fold(cube, |cube, _| cube * branches[random.below(branches.len())]);
        Stickers::from(&cube).to_string().parse().expect("moves make a real cube")
    };
    (0..count).map(|_| next()).collect()
}

fn measure(c: &mut Criterion, name: &str, options: SolverBuilder, cubes: Vec<Cube>) {
    let options = options.threads(1).expected_cubes(cubes.len() as u64);
    let mut group = c.benchmark_group("goal");
    group.sample_size(10).throughput(Throughput::Elements(cubes.len() as u64));
    group.bench_function(name, |b| {
        b.iter(|| {
            let solver = options.clone().build().expect("the options are valid");
            solver
                .solve_many(cubes.clone())
                .for_each(|it| assert!(it.is_ok_and(|it| it.length.is_some())));
        });
    });
}

fn goals(c: &mut Criterion) {
    let (all, builder) = ("U,R,F,D,L,B", Solver::builder);
    measure(c, "cross", builder().goal("cross"), cubes(all, 100_000));
    measure(c, "xcross", builder().goal("xcross"), cubes(all, 1_000));
    measure(c, "R,U", builder().moves("R,U"), cubes("R,U", 1_000));
    measure(c, "five faces", builder().moves("U,R,F,L,B"), cubes(all, 100));

    let lines = include_str!("../data/pll.txt").lines().filter(|line| !line.starts_with('#'));
    let cases = lines.filter_map(|line| line.split_once(':')?.1.parse().ok()).collect();
    measure(c, "every shortest PLL", builder().auf(true).all(true), cases);
}

criterion_group!(benches, goals);
criterion_main!(benches);
