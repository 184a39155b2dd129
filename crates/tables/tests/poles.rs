//! A pole table names every turn that leads home in time, and few others, however it is asked.

use tripole_core::{
    Alg, Axis, Cube, Depth, Metric, Scrambler, Step, StepMask, Symmetry,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{
    Silent, Store,
    catalog::{Role, Spec},
    poles::{PoleProbes, PoleTable},
};

fn poles(metric: Metric, megabytes: u64) -> PoleTable {
    let (simd, spec) = (Simd::best(), Spec { role: Role::Poles, metric, megabytes });
    let recipe = spec.pole_recipe(simd);
    PoleTable::new(&recipe, Store::new(None, 2, simd).build_unsaved(&recipe, &Silent).unwrap())
}

#[test]
fn the_turn_that_undoes_a_scramble_is_always_named() {
    let mut scrambler = Scrambler::new(1);
    // Some of these come out thin, and some thick.
    for (metric, megabytes) in Metric::ALL.into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
        let poles = poles(metric, megabytes);
        for sample in 0..10_000u32 {
            let length = poles.top() + 2 - sample.trailing_zeros().min(5) as Depth;
            let scramble: Alg = scrambler.moves(metric, length.into()).into_iter().collect();
            let way = Symmetry::from_index(scrambler.below(48)).alg(&scramble);
            let (turn, left) = (way.moves().next().unwrap(), way.length(metric) as Depth);
            let is_named =
                poles.turns(&way.inverse().cube(), turn.axis(), left).contains(Step::of(turn));
            assert_eq!(is_named, left - metric.cost(turn) <= poles.top(), "{metric} {way}");
        }
    }
}

#[test]
fn a_random_cube_has_few_turns_named() {
    let mut scrambler = Scrambler::new(2);
    let poles = poles(Metric::Htm, 2);
    let mut named = |left| -> usize {
        (0..1000).map(|_| poles.turns(&scrambler.cube(), Axis::RL, left).count()).sum()
    };
    assert!((1..200).contains(&named(poles.top() + 1)));
    assert!(named(poles.top()) < 30);
}

struct Sift<'a>(&'a PoleTable, &'a [Asked], Depth);

struct Asked(Cube, StepMask);

impl AsRef<Cube> for Asked {
    fn as_ref(&self) -> &Cube {
        &self.0
    }
}

impl Routine for Sift<'_> {
    type Output = Vec<StepMask>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Vec<StepMask> {
        let Sift(poles, asked, left) = self;
        let (mut probes, mut named) = (PoleProbes::new(), vec![StepMask::default(); asked.len()]);
        probes.ask(asked.iter().map(|it| it.1));
        for hit in poles.probe(k, asked, left, &mut probes, &mut 0) {
            named[hit.cube] = named[hit.cube] | hit.turns & asked[hit.cube].1;
        }
        named
    }
}

#[test]
fn a_round_of_questions_agrees_with_asking_one_by_one() {
    let (poles, mut scrambler) = (poles(Metric::Htm, 2), Scrambler::new(3));
    for left in poles.top() - 2..=poles.top() + 2 {
        let mut ask = |axes: usize| {
            let way: Alg = scrambler.moves(Metric::Htm, left.into()).into_iter().collect();
            let asked = Axis::ALL.into_iter().filter(|&axis| axes >> axis as usize & 1 == 1);
            let first = Step::of(way.moves().next().unwrap());
            (Asked(way.inverse().cube(), asked.flat_map(StepMask::on).collect()), first)
        };
        let (asked, firsts): (Vec<_>, Vec<_>) = (0..1003).map(|n| ask(n % 8)).unzip();
        let named = Simd::best().run(Sift(&poles, &asked, left));
        for simd in Simd::available() {
            assert_eq!(simd.run(Sift(&poles, &asked, left)), named, "{simd}");
        }
        for ((Asked(cube, turns), first), named) in asked.iter().zip(firsts).zip(named) {
            let plain = Axis::ALL.into_iter().flat_map(|axis| poles.turns(cube, axis, left));
            let plain = plain.collect::<StepMask>() & *turns;
            // Within the table's reach, one read may rule out the chance hits of two others.
            assert_eq!(named, if left > poles.top() { plain } else { plain & named });
            assert_eq!(named.contains(first), plain.contains(first));
        }
    }
}
