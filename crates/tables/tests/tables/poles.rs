//! A pole table names every turn that reaches the goal in time, and few others, however it is
//! asked.

use tripole_core::{
    Alg, Axis, Branch, BranchSet, Branches, Cube, Depth, Metric, Move, Scrambler, Symmetry,
    simd::{Kernel, Plain, Routine, Simd},
};
use tripole_tables::{
    Silent, Store,
    blocks::{CornerClasses, Join, Layer},
    catalog::{Faces, Role, Spec},
    poles::{PoleProbes, PoleTable},
};

fn poles(metric: Metric, megabytes: u64) -> PoleTable {
    let (simd, spec) =
        (Simd::best(), Spec { role: Role::Poles, metric, faces: Faces::Six, megabytes });
    let recipe = spec.pole_recipe();
    PoleTable::new(
        &recipe,
        Store::new(None, 2, simd).build_unsaved(&recipe, &Silent).unwrap(),
        simd,
    )
}

#[test]
fn the_turn_that_undoes_a_scramble_is_always_named() {
    let mut scrambler = Scrambler::new(1);
    // These come out with one, two and four bits for an entry of the top layer.
    for (metric, megabytes) in Metric::ALL.into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
        let poles = poles(metric, megabytes);
        for sample in 0..10_000u32 {
            let length = poles.top() + 2 - sample.trailing_zeros().min(5) as Depth;
            let scramble: Alg = scrambler.moves(metric, length.into()).into_iter().collect();
            let way = Symmetry::from_index(scrambler.below(48)).alg(&scramble);
            let (turn, left) = (way.moves().next().unwrap(), way.length(metric) as Depth);
            let is_named =
                poles.turns(&way.inverse().cube(), turn.axis(), left).contains(Branch::of(turn));
            assert_eq!(is_named, left - metric.cost(turn) <= poles.top(), "{metric} {way}");
        }
    }
}

/// The seed stops from one move to three under the top layer, so this covers paths within it and
/// beyond it, shortest or not.
#[test]
fn the_first_move_of_every_path_to_the_goal_is_named() {
    let tops = Metric::ALL.into_iter().zip([3, 4, 2, 3, 3]);
    for (metric, top, under) in
        tops.flat_map(|(metric, top)| (1..=top.min(3)).map(move |it| (metric, top, it)))
    {
        let simd = Simd::best();
        let mut recipe =
            Spec { role: Role::Poles, metric, faces: Faces::Six, megabytes: 1 }.pole_recipe();
        recipe.layout.top = top;
        let layer = Layer::with_seed(metric, (top, top - under), simd, &Silent).unwrap();
        let poles = PoleTable::new(&recipe, recipe.fill(&layer, simd, &Silent).unwrap(), simd);
        let turns = Branches::axis_moves(metric, |_, _| false);
        // Each of these is within the top layer until its last move, which the way back begins
        // with.
        for path in (1..=top + 1).flat_map(|length| turns.prefixes(length)) {
            let back = path.moves().next_back().unwrap().inverse();
            let named =
                poles.turns(&Cube::SOLVED.after(path.moves()), back.axis(), turns.length(&path));
            assert!(named.contains(Branch::of(back)), "{metric} {}", path.alg());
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

struct Probe<'a>(&'a PoleTable, &'a [Asked], Depth);

struct Asked(Cube, BranchSet);

impl AsRef<Cube> for Asked {
    fn as_ref(&self) -> &Cube {
        &self.0
    }
}

impl Routine for Probe<'_> {
    type Output = Vec<BranchSet>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Vec<BranchSet> {
        let Probe(poles, asked, left) = self;
        let (mut probes, mut named) = (PoleProbes::new(), vec![BranchSet::default(); asked.len()]);
        probes.ask(asked.iter().map(|it| it.1));
        for hit in poles.probe(k, asked, left, &mut probes, &mut 0) {
            let named = &mut named[usize::from(hit.cube)];
            *named = *named | [hit.branch].into_iter().collect();
        }
        named
    }
}

#[test]
fn a_round_of_probes_agrees_with_asking_one_by_one() {
    let (poles, mut scrambler) = (poles(Metric::Htm, 2), Scrambler::new(3));
    for left in (poles.top() - 2..=poles.top() + 2).flat_map(|left| [left; 3]) {
        let mut ask = |axes: usize| {
            let way: Alg = scrambler.moves(Metric::Htm, left.into()).into_iter().collect();
            let asked = Axis::ALL.into_iter().filter(|&axis| axes >> axis as usize & 1 == 1);
            let first = Branch::of(way.moves().next().unwrap());
            (Asked(way.inverse().cube(), asked.flat_map(BranchSet::on).collect()), first)
        };
        let (asked, firsts): (Vec<_>, Vec<_>) =
            (0..PoleProbes::CAPACITY).map(|n| ask(n % 8)).unzip();
        let named = Simd::best().run(Probe(&poles, &asked, left));
        for simd in Simd::available() {
            assert_eq!(simd.run(Probe(&poles, &asked, left)), named, "{simd}");
        }
        for ((Asked(cube, turns), first), named) in asked.iter().zip(firsts).zip(named) {
            let plain = Axis::ALL.into_iter().flat_map(|axis| poles.turns(cube, axis, left));
            let plain = plain.collect::<BranchSet>() & *turns;
            // Within the table's reach, one read may rule out the chance hits of two others.
            assert_eq!(named, if left > poles.top() { plain } else { plain & named });
            assert_eq!(named.contains(first), plain.contains(first));
        }
    }
}

#[test]
fn half_turns_before_a_cube_and_symmetries_keep_the_class_of_its_corners() {
    let (corners, mut random) = (CornerClasses::get(Simd::best()), Scrambler::new(4));
    let halves = Vec::from_iter(Move::all().take(18).filter(|it| it.quarters().contains(&2)));
    let (mut placed, mut classes) = (Vec::new(), std::collections::BTreeSet::new());
    for _ in 0..2000 {
        let (cube, symmetry) = (random.cube(), Symmetry::from_index(random.below(48)));
        let before = Cube::SOLVED.after((0..9).map(|_| halves[random.below(6)]));
        assert_eq!(corners.image(Plain, &cube, symmetry), symmetry.cube(&cube));
        corners.place_all(
            Plain,
            (&Cube::SOLVED, [cube, before * symmetry.cube(&cube)].iter()),
            &mut placed,
        );
        assert_eq!(placed[0].class(), placed[1].class());
        classes.insert(placed[0].class());
    }
    assert!(classes.len() > 1850);
}

#[test]
fn a_join_has_one_block_for_each_orbit_of_corners() {
    let layer = Layer::new(Metric::Htm, 2, Simd::best(), &Silent).unwrap();
    let join = Join::new(&layer, (1, &Branches::of(Metric::Axial)), Join::CACHE_BITS, Simd::best());
    assert_eq!(join.blocks(), 7944);
}
