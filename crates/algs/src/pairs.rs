//! The ways in which a cuber would solve one more pair of the first two layers.
//!
//! People do not search for a pair. They string together *triggers*: short sequences such as `U`, `R U R'` and
//! `R' F R F'` that leave the cross and the solved pairs as they were. What those do to a pair depends only on
//! where its two pieces are, so the cheapest strings for all 576 cases come from one small graph.

use std::sync::OnceLock;

use tripole_core::{
    Branch, ColdSort, Cube, Face, Goal, MoveSet, Path, Slot,
    notation::{Layers, Turn},
    piece::Piece,
};

use crate::{Algorithm, cost::by_hands};

/// The most turns of a trigger. Longer ones are tricks that few cubers know.
const LONGEST_TRIGGER: u8 = 5;
/// With more moves than these, the triggers of that length are too many to list quickly.
const MAX_MOVES: usize = 12;
/// How much dearer than a case's cheapest solution the others may be, in flicks of U.
const MARGIN: f32 = 1.6;
/// The most solutions of a case.
const MAX_SOLUTIONS: usize = 3;
/// How many strings of a case are priced as a whole.
const MAX_PRICED: usize = 8;
/// The cases: 24 ways for the corner to lie, by 24 for the edge.
const CASES: usize = 24 * 24;

/// The sequences of some moves that keep a cross, and are not two shorter ones in a row.
pub struct Triggers(Vec<(Vec<Turn>, Cube)>);

impl Triggers {
    /// Those of `moves` that keep `cross`.
    pub fn new(moves: &MoveSet, cross: &Goal) -> Triggers {
        let (branches, mut found) = (moves.branches(), Vec::new());
        let longest =
            usize::from(LONGEST_TRIGGER) - usize::from(branches.all().count() > MAX_MOVES);
        let mut waiting = vec![(Path::default(), Cube::SOLVED)];
        while let Some((path, cube)) = waiting.pop() {
            let extended = |branch: Branch| (path.then(branch), cube * *branches.cube(branch));
            for (path, cube) in branches.next(&path).map(extended) {
                if cross.contains(&cube) {
                    found.push((moves.spell(path.branches()), cube));
                } else if path.branches().len() < longest {
                    waiting.push((path, cube));
                }
            }
        }
        Triggers(found)
    }
}

/// A trigger, as it moves a pair.
struct Trigger {
    turns: Vec<Turn>,
    /// By where the corner lies and where the edge does, where each lies afterwards.
    moved: [[u8; 24]; 2],
    cost: f32,
}

/// The solutions of every case of one slot.
pub struct PairTable {
    slot: Slot,
    triggers: Vec<Trigger>,
    /// By case, the least that the triggers which solve it cost, each taken alone.
    costs: Vec<f32>,
    solutions: Vec<OnceLock<Vec<Algorithm>>>,
}

/// Where `piece` is on `cube`, and how it is turned: a number under 24.
fn location(cube: &Cube, piece: Piece) -> u8 {
    let place = piece.kind.pieces().find(|&place| cube.at(place).0 == piece);
    let place = place.expect("each piece is somewhere");
    place.number * piece.kind.sides() + cube.at(place).1
}

impl Trigger {
    fn new(turns: &[Turn], effect: &Cube, slot: Slot) -> Trigger {
        let moved = [slot.corner(), slot.edge()].map(|Piece { kind, .. }| {
            let (mut moved, sides) = ([0; 24], kind.sides());
            for (to, twist) in kind.pieces().flat_map(|to| (0..sides).map(move |it| (to, it))) {
                let (from, added) = effect.at(to);
                moved[usize::from(from.number * sides + twist)] =
                    to.number * sides + (twist + added) % sides;
            }
            moved
        });
        Trigger { turns: turns.to_vec(), moved, cost: by_hands(turns) }
    }

    fn after(&self, case: usize) -> usize {
        24 * usize::from(self.moved[0][case / 24]) + usize::from(self.moved[1][case % 24])
    }
}

impl PairTable {
    /// For `slot`, with those of `triggers` that keep `kept`, which is a group.
    pub fn new(triggers: &Triggers, kept: &Goal, slot: Slot) -> PairTable {
        let keeping = triggers.0.iter().filter(|(_, effect)| kept.contains(effect));
        let triggers =
            Vec::from_iter(keeping.map(|(turns, effect)| Trigger::new(turns, effect, slot)));
        let solutions = vec![OnceLock::new(); CASES];
        let mut table = PairTable { slot, triggers, costs: vec![f32::INFINITY; CASES], solutions };
        let solved = table.case(&Cube::SOLVED);
        table.costs[solved] = 0.0;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (trigger, case) in
                table.triggers.iter().flat_map(|trigger| (0..CASES).map(move |it| (trigger, it)))
            {
                let cost = trigger.cost + table.costs[trigger.after(case)];
                has_changed |= cost < table.costs[case];
                table.costs[case] = table.costs[case].min(cost);
            }
        }
        table
    }

    fn case(&self, cube: &Cube) -> usize {
        24 * usize::from(location(cube, self.slot.corner()))
            + usize::from(location(cube, self.slot.edge()))
    }

    /// The few cheapest ways to solve the pair of `cube`, cheapest first. There is none if no triggers do.
    pub fn solve(&self, cube: &Cube) -> &[Algorithm] {
        let case = self.case(cube);
        self.solutions[case].get_or_init(|| {
            let mut strings = Vec::new();
            if self.costs[case].is_finite() {
                self.extend(case, self.costs[case] + MARGIN, (&[], 0), &mut strings);
            }
            // Each turn that cancels saves about a flick, and the rest is left to the model.
            strings.cold_sort_by_key(|(spare, turns, count)| {
                ((*count - turns.len()) as f32 + spare).to_bits()
            });
            let mut strings = Vec::from_iter(
                strings.into_iter().rev().take(MAX_PRICED).map(|it| (by_hands(&it.1), it.1)),
            );
            strings.cold_sort_by_key(|(cost, _)| cost.to_bits());
            let mut solutions: Vec<Algorithm> = Vec::new();
            for (cost, turns) in strings {
                if solutions.len() == MAX_SOLUTIONS
                    || solutions.first().is_some_and(|it| cost > it.cost + MARGIN)
                {
                    break;
                }
                let new = Algorithm::new(turns);
                solutions.extend(solutions.iter().all(|it| it.effect != new.effect).then_some(new));
            }
            solutions
        })
    }

    /// Adds each string of triggers that follows `turns`, of which there were `count` before they merged,
    /// and solves `case` for at most `budget`. It comes with what it leaves of that.
    fn extend(
        &self,
        case: usize,
        budget: f32,
        (turns, count): (&[Turn], usize),
        found: &mut Vec<(f32, Vec<Turn>, usize)>,
    ) {
        if self.costs[case] == 0.0 {
            return found.push((budget, turns.to_vec(), count));
        }
        // Two turns of U in a row are one, which is a trigger too.
        let is_after_one = count > 0 && turns.last().is_some_and(|it| it.face() == Face::U);
        for trigger in self
            .triggers
            .iter()
            .filter(|it| it.after(case) != case && !(is_after_one && it.turns.len() == 1))
        {
            if trigger.cost + self.costs[trigger.after(case)] <= budget {
                let joined = trigger.turns.iter().fold(turns.to_vec(), merged);
                self.extend(
                    trigger.after(case),
                    budget - trigger.cost,
                    (&joined, count + trigger.turns.len()),
                    found,
                );
            }
        }
    }
}

/// `turns` and then `next`, which is added to the last if that is of the same layer.
fn merged(mut turns: Vec<Turn>, next: &Turn) -> Vec<Turn> {
    let layer = |turn: &Turn| -> (Layers, _) { (turn.layers(), turn.face()) };
    let earlier = turns.pop_if(|last| layer(last) == layer(next)).map_or(0, Turn::quarters);
    let quarters = (earlier + next.quarters()) % 4;
    turns.extend((quarters > 0).then(|| Turn::new(next.layers(), next.face(), quarters)));
    turns
}
