//! A pruning table never rules out a cube that is within reach, however it is built or asked.

use std::sync::Arc;

use tripole_core::{
    Cube, Metric, Scrambler, Symmetry,
    simd::{Kernel, Plain, Routine, Simd},
};
use tripole_tables::{
    Silent, Store, Table, audit,
    catalog::{Faces, OptimalTier, Role, Spec},
    coordinate::{Coordinate, SymCoordinate},
    memory::{Pages, Words},
    pruning::{Probes, PruningTable},
    store::version_of,
};
use xxhash_rust::xxh3::Xxh3;

fn build(spec: Spec, threads: usize, simd: Simd) -> Table {
    Store::new(None, threads, simd).build_unsaved(&*spec.recipe(simd), &Silent).unwrap()
}

fn tiny(role: Role, metric: Metric) -> Spec {
    Spec { role, metric, faces: Faces::Six, megabytes: 1 }
}

fn pruning(spec: Spec) -> PruningTable<SymCoordinate> {
    PruningTable::new(spec.role.coord(spec.faces, Simd::best()), build(spec, 2, Simd::best()))
}

#[test]
fn a_cube_and_its_images_have_the_same_aliases() {
    let least = |coord: &Arc<SymCoordinate>, cube: &Cube| {
        let mut least = None;
        coord.aliases(
            Plain,
            &coord.partial_key(Plain, coord.labels(Plain, cube), &Cube::SOLVED),
            &mut least,
        );
        least
    };
    let mut scrambler = Scrambler::new(1);
    for (role, symmetries) in [(Role::Phase1, 16), (Role::Phase2, 16), (Role::Optimal, 48)] {
        let coord = role.coord(Faces::Six, Simd::best());
        for length in (0..200).map(|n| n % 30) {
            let cube = Cube::SOLVED.after(scrambler.moves(Metric::Htm, length));
            for image in Symmetry::all().take(symmetries).map(|symmetry| symmetry.cube(&cube)) {
                assert_eq!(least(&coord, &image), least(&coord, &cube), "{role:?} {cube:?}");
            }
        }
    }
}

#[test]
fn the_bound_never_exceeds_the_length_of_a_scramble() {
    let mut scrambler = Scrambler::new(2);
    for (role, metric) in
        Metric::ALL.into_iter().flat_map(|m| [(Role::Optimal, m), (Role::Permutation, m)])
    {
        let pruning = pruning(tiny(role, metric));
        for length in (0..20_000u32).map(|n| pruning.top() - n.trailing_zeros().min(4) as u8) {
            let cube = Cube::SOLVED.after(scrambler.moves(metric, length.into()));
            assert!(pruning.admits(&cube, length), "{role:?} {metric} {length} {cube:?}");
        }
        let admitted =
            (0..1000).filter(|_| pruning.admits(&scrambler.cube(), pruning.top() - 2)).count();
        assert!(admitted < 200, "{role:?} {metric} admits {admitted} random cubes in a thousand");
    }
}

#[test]
fn every_kernel_and_thread_count_builds_the_same_table() {
    for role in [Role::Optimal, Role::Phase1Moves, Role::Poles] {
        let spec = tiny(role, Metric::Axial);
        let first = build(spec, 1, Simd::best());
        for simd in Simd::available() {
            assert!(*build(spec, 3, simd).words == *first.words, "{role:?} {simd}");
        }
    }
}

/// A stored table that today's code would have built otherwise gives wrong answers. When this fails,
/// raise its `version_of`, and then take the new sum.
#[test]
fn tables_hold_what_their_format_version_says() {
    let roles = [Role::Phase1, Role::Phase1Moves, Role::Phase2, Role::Optimal, Role::Permutation];
    let checksum = |metrics: &[Metric], faces: Faces, roles: &[Role]| {
        let mut sum = Xxh3::new();
        for (&metric, &role) in metrics.iter().flat_map(|it| roles.iter().map(move |r| (it, r))) {
            let table = build(Spec { faces, ..tiny(role, metric) }, 2, Simd::best());
            sum.update(&table.parameters);
            table.words.iter().for_each(|word| sum.update(&word.to_le_bytes()));
            for tier in OptimalTier::all().filter(|_| role == Role::Poles) {
                sum.update(&[tier.layout(metric).top, tier.layout(metric).top_bits as u8]);
            }
        }
        (version_of(&tiny(roles[0], metrics[0]).name()), sum.digest())
    };
    let sums = [
        checksum(&Metric::ALL, Faces::Six, &roles),
        checksum(&[Metric::Htm, Metric::AxialQtm], Faces::Five, &roles[..3]),
        checksum(&Metric::ALL, Faces::Six, &[Role::Poles]),
    ];
    assert_eq!(
        sums,
        [
            (2, 861_845_651_283_422_265),
            (2, 4_542_095_326_915_017_504),
            (4, 9_578_378_085_873_673_990)
        ]
    );
}

#[test]
fn a_five_face_table_is_found_by_its_name_and_passes_its_audit() {
    for role in [Role::Phase1, Role::Phase1Moves, Role::Phase2] {
        let spec = Spec { faces: Faces::Five, ..tiny(role, Metric::AxialQtm) };
        assert_eq!(Spec::named(&spec.name()), Some(spec));
        assert!(audit(&spec.name(), build(spec, 2, Simd::best()), Simd::best()).unwrap() > 0);
    }
}

struct Ask<'a>(&'a PruningTable<SymCoordinate>, &'a [(Cube, Cube, u8)]);

impl Routine for Ask<'_> {
    type Output = Vec<u32>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Vec<u32> {
        let Ask(pruning, questions) = self;
        let mut probes = Probes::new();
        let mut round = probes.round(k, pruning);
        for ((left, right, depth), tag) in questions.iter().zip(0..) {
            round.ask(pruning.coord().labels(k, left), right, *depth, tag);
        }
        round.finish(&mut [0; Probes::CAPACITY], &mut 0).to_vec()
    }
}

#[test]
fn a_round_of_probes_agrees_with_asking_one_by_one() {
    let pruning = pruning(tiny(Role::Optimal, Metric::Htm));
    let mut scrambler = Scrambler::new(3);
    let mut cube = || Cube::SOLVED.after(scrambler.moves(Metric::Htm, 4));
    let questions: Vec<_> = (0..1003).map(|n| (cube(), cube(), (n % 10) as u8)).collect();
    let admitted = |&tag: &u32| {
        let (left, right, depth) = questions[tag as usize];
        pruning.admits(&(left * right), depth)
    };
    let expected: Vec<u32> = (0..1003).filter(admitted).collect();
    assert!((100..900).contains(&expected.len()));
    for simd in Simd::available() {
        assert_eq!(simd.run(Ask(&pruning, &questions)), expected, "{simd}");
    }
}

#[test]
fn the_audit_catches_a_table_that_says_too_much_or_nothing() {
    for (role, missing) in [(Role::Optimal, "needs over"), (Role::Poles, "misses the turn")] {
        let spec = tiny(role, Metric::Axial);
        let sound = build(spec, 2, Simd::best());
        let changed = |change: fn(u64) -> u64| {
            let mut pages = Pages::new(sound.words.len()).unwrap();
            let words = pages.as_mut_slice().iter_mut();
            words.zip(&*sound.words).for_each(|(to, &from)| *to = change(from));
            audit(&spec.name(), Table { words: Words::Private(pages), ..sound }, Simd::best())
        };
        assert!(changed(|word| word).is_ok());
        assert!(changed(|word| word & !1).unwrap_err().contains(missing));
        assert!(changed(|_| u64::MAX).unwrap_err().contains("scrambled cubes"));
    }
}

#[test]
fn a_budget_gets_the_largest_tier_that_fits_in_it() {
    for (budget, used) in
        [(30, 30), (2603, 2600), (3793, 3700), (129, 120), (15_000, 15_000), (24, 16)]
    {
        let tier = OptimalTier::within(budget * 1_000_000).unwrap();
        assert_eq!(tier.budget(), used * 1_000_000);
    }
    assert_eq!(OptimalTier::within(15_000_000), None);
}
