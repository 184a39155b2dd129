//! Each engine on seeded cubes, on one thread and on small tables from the usual folder.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tripole::{Cancel, Cube, Engine, Metric, Solver, SolverBuilder};
use tripole_core::{Scrambler, Stickers};

const CUBES: usize = 16;

fn measure(c: &mut Criterion, name: &str, options: SolverBuilder, scramble: usize) {
    let solver = options.threads(1).memory(30_000_000).build().expect("the options are valid");
    solver.prepare(&Cancel::new()).expect("small tables can be built");
    let metric = solver.metric().name().parse().expect("both crates have every metric");
    let mut scrambler = Scrambler::new(1);
    let cubes: Vec<Cube> = (0..CUBES)
        .map(|_| tripole_core::Cube::SOLVED.after(scrambler.moves(metric, scramble)))
        .map(|cube| Stickers::from(&cube).to_string().parse().expect("moves make a real cube"))
        .collect();
    let mut group = c.benchmark_group("engine");
    group.sample_size(10).throughput(Throughput::Elements(CUBES as u64));
    group.bench_function(name, |b| b.iter(|| solver.solve_many(cubes.clone()).count()));
}

fn engines(c: &mut Criterion) {
    measure(c, "near, 7 axial", Solver::builder().engine(Engine::Near), 7);
    for metric in [Metric::Htm, Metric::Qtm, Metric::Axial] {
        measure(c, &format!("fast, {metric}"), Solver::builder().metric(metric), 100);
    }
    measure(c, "optimal, 14 htm", Solver::builder().optimal(true), 14);
}

criterion_group!(benches, engines);
criterion_main!(benches);
