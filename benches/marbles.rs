//! The marbles puzzle: solving, writing out a solution, and the census.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tripole_core::{Perm, Scrambler};
use tripole_marbles::{Board, Census};

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("marbles/solve");
    for size in [10, 14, 20, 100, 1000] {
        let mut random = Scrambler::new(1);
        let boards: Vec<_> = (0..64).map(|_| Board::random(size, &mut random)).collect();
        let mut boards = boards.iter().cycle();
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            bencher.iter(|| boards.next().map(Board::solve));
        });
    }
    group.finish();
}

fn letters(criterion: &mut Criterion) {
    let solution = Board::random(1000, &mut Scrambler::new(1)).solve().expect("a solution");
    let mut group = criterion.benchmark_group("marbles/letters");
    group.throughput(Throughput::Elements(solution.length()));
    group.bench_function("1000", |bencher| bencher.iter(|| black_box(&solution).to_string()));
    group.finish();
}

fn census(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("marbles/census");
    group.sample_size(10);
    for size in [9, 10, 11] {
        group.throughput(Throughput::Elements(Perm::count(size)));
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            bencher.iter(|| Census::new(size).expect("a few megabytes").count());
        });
    }
    group.finish();
}

criterion_group!(benches, solve, letters, census);
criterion_main!(benches);
