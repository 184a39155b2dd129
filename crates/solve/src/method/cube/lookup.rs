//! The steps that are looked up: a pair by its triggers, and the last layer by its case.

use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;
use tripole_algs::{
    Algorithm,
    cost::by_hands,
    pairs::{PairTable, Triggers},
};
use tripole_core::{Axis, Depth, Face, Goal, Grip, Metric, MoveSet, Slot, Symmetry};
use tripole_search::Meter;

use super::{
    CubeWalk,
    partial::{Moves, NORMAL, Partial},
    stages::{Action, Reduction, Stage, named},
};
use crate::method::beam::Node;

/// The moves of a pair, and those once the edges are oriented.
const PAIR_MOVES: [&str; 2] = ["R,U,L,F", "R,U,L"];

/// One algorithm for one link.
#[derive(Clone, Copy)]
pub(in crate::method) struct Lookup<'a> {
    link: u8,
    /// How the cube is held for it.
    grip: Symmetry,
    algorithm: &'a Algorithm,
    case: Option<&'static str>,
    /// With the rotation into that grip.
    pub cost: f32,
}

/// The triggers of each list of moves, and the tables for each slot and each set of solved ones.
#[derive(Default)]
pub(super) struct PairTables(Mutex<HashMap<String, (Triggers, BySlot)>>);

type BySlot = HashMap<(Goal, Slot), Arc<PairTable>>;

impl PairTables {
    fn get(&self, list: &str, kept: Goal, slot: Slot) -> Arc<PairTable> {
        let moves = || MoveSet::parse(list, Metric::Stm).expect("the moves were checked");
        let mut known = self.0.lock();
        let (triggers, tables) = known
            .entry_ref(list)
            .or_insert_with(|| (Triggers::new(&moves(), &named("cross")), HashMap::new()));
        tables
            .entry((kept, slot))
            .or_insert_with_key(|(kept, _)| PairTable::new(triggers, kept, slot).into())
            .clone()
    }
}

/// The grips in which a pair may be solved, after one in `last`. Oriented edges leave no choice.
fn grips(stage: &Stage, last: Symmetry) -> impl Iterator<Item = Symmetry> {
    let fits = move |grip: &Symmetry| {
        let has_eo_in_front =
            |it: Reduction| grip.axis(it.to_picture.inverse().axis(Axis::FB)) == Axis::FB;
        grip.face(Face::U) == Face::U && stage.reduction.is_none_or(has_eo_in_front)
    };
    let others = Symmetry::rotations().take(8).filter(move |&grip| grip != last);
    [last].into_iter().chain(others).filter(fits).take(if stage.reduction.is_some() {
        1
    } else {
        4
    })
}

impl<'a> CubeWalk<'a> {
    /// Gives `add` each algorithm that may follow `from`.
    pub(super) fn lookups(
        &self,
        from: &Partial<'a>,
        meter: &mut Meter<'_>,
        add: &mut dyn FnMut(Lookup<'a>),
    ) {
        let chain = self.chain;
        let stage = &chain.stages[usize::from(from.stage)];

        if let [link] = &stage.links[..]
            && let Action::Case(set) = link.action
        {
            let grip = chain.stages[link.next].grip(&from.cube, from.grip);
            let found = chain.sheet.table(set).solve(&from.cube, grip);
            meter.count(1);
            return found.into_iter().for_each(|(case, algorithm)| {
                add(Lookup { link: 0, grip, algorithm, case, cost: algorithm.cost })
            });
        }
        let list = chain.steps[stage.step]
            .moves
            .as_deref()
            .unwrap_or(PAIR_MOVES[usize::from(stage.reduction.is_some())]);
        for grip in grips(stage, from.grip) {
            let rotation = if grip == from.grip {
                0.0
            } else {
                by_hands(Grip::turns_of(from.grip.inverse().then(grip)))
            };
            let held = grip.cube(&from.cube);
            for (link, it) in (0..).zip(&stage.links) {
                let (Action::Pair(slot, tables), Some(kept)) = (&it.action, &stage.goal) else {
                    continue;
                };
                let new = || chain.pairs.get(list, kept.under(grip.inverse()), slot.under(grip));
                let known = &tables[grip.index()];
                let table = known.get().unwrap_or_else(|| meter.paused(|_| known.get_or_init(new)));
                // A pair that is solved already needs no rotation.
                for algorithm in
                    table.solve(&held).iter().filter(|it| grip == from.grip || !it.turns.is_empty())
                {
                    add(Lookup {
                        link,
                        grip,
                        algorithm,
                        case: None,
                        cost: rotation + algorithm.cost,
                    });
                }
                meter.count(1);
            }
        }
    }

    /// `from` and then the algorithm of `lookup`, if the step's options and its goal allow that.
    pub(super) fn apply(
        &self,
        from: &Node<Partial<'a>>,
        Lookup { link, grip, algorithm, case, cost }: Lookup<'a>,
    ) -> Option<Node<Partial<'a>>> {
        let (chain, back) = (self.chain, grip.inverse());
        let stage = &chain.stages[usize::from(from.partial.stage)];
        let (options, next) = (&chain.steps[stage.step], stage.links[usize::from(link)].next);
        let (mut tails, moves) =
            (from.partial.tails, || algorithm.moves.moves().map(|turn| back.turn(turn)));
        let total = i32::from(from.total)
            + moves().map(|turn| tails[NORMAL].push(turn, chain.metric)).sum::<i32>();
        let (total, length) = (
            Depth::try_from(total).ok()?,
            Depth::try_from(chain.metric.length(&algorithm.turns)).ok()?,
        );
        let partial = Partial {
            cube: from.partial.cube.after(moves()),
            grip: grip.then(algorithm.rotation),
            stage: next as u16,
            link,
            tails,
            flippable: [None; 2],
            flips: [None; 2],
            moves: Moves::Held { grip, turns: algorithm.turns[..].into(), case },
            length,
            ..from.partial
        };
        let is_allowed = (options.min..=options.max.unwrap_or(length)).contains(&length)
            && total <= options.max_total.unwrap_or(total);
        (is_allowed && chain.stages[next].contains(&partial.cube)).then_some(Node {
            parent: 0,
            total,
            cost: from.cost + cost,
            partial,
        })
    }
}
