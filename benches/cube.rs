//! Moves and table keys, on each kernel that this CPU has.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tripole_core::{
    Cube, Scrambler,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{
    catalog::{Faces, Role},
    coordinate::{Coordinate, SymCoordinate},
};

fn cubes() -> Vec<Cube> {
    let mut scrambler = Scrambler::new(1);
    (0..1024).map(|_| scrambler.cube()).collect()
}

struct Compose<'a>(&'a [Cube]);

impl Routine for Compose<'_> {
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

struct Keys<'a>(&'a SymCoordinate, &'a [Cube]);

impl Routine for Keys<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Keys(coord, cubes) = self;
        let labels = coord.labels(k, &cubes[0]);
        let mut sum = 0;
        for cube in cubes {
            sum ^= coord.key(k, labels, cube).hash64();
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
            let coord = role.coord(Faces::Six, simd);
            let name = format!("{role:?} key");
            group.bench_function(name, |b| b.iter(|| simd.run(Keys(&coord, black_box(&cubes)))));
        }
    }
}

criterion_group!(benches, kernels);
criterion_main!(benches);
