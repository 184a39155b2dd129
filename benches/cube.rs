//! Moves and table keys, on each kernel that this CPU has.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tripole_core::{
    Cube, Scrambler,
    simd::{Job, Kernel, Simd},
};
use tripole_tables::{
    catalog::Role,
    lens::{Lens, Symmetric},
};

fn cubes() -> Vec<Cube> {
    let mut scrambler = Scrambler::new(1);
    (0..1024).map(|_| scrambler.cube()).collect()
}

struct Compose<'a>(&'a [Cube]);

impl Job for Compose<'_> {
    type Output = Cube;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Cube {
        let mut product = Cube::SOLVED;
        for cube in self.0 {
            product = product.compose(cube, k);
        }
        product
    }
}

struct Keys<'a>(&'a Symmetric, &'a [Cube]);

impl Job for Keys<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Keys(lens, cubes) = self;
        let labels = lens.labels(k, &cubes[0]);
        let mut sum = 0;
        for cube in cubes {
            sum ^= lens.key(k, labels, cube).mix();
        }
        sum
    }
}

fn kernels(c: &mut Criterion) {
    let cubes = cubes();
    for simd in Simd::available() {
        let mut group = c.benchmark_group(simd.name());
        group.throughput(Throughput::Elements(cubes.len() as u64));
        group.bench_function("move", |b| b.iter(|| simd.run(Compose(black_box(&cubes)))));
        for role in [Role::Phase1, Role::Phase2, Role::Optimal] {
            let lens = role.lens(simd);
            let name = format!("{role:?} key");
            group.bench_function(name, |b| b.iter(|| simd.run(Keys(&lens, black_box(&cubes)))));
        }
    }
}

criterion_group!(benches, kernels);
criterion_main!(benches);
