//! The moves that a solution may use: their powers, their costs, and which may follow which.

use std::ops::Range;

use tripole_core::{Depth, Metric, Scrambler};

use crate::{
    Puzzle,
    official::Official,
    puzzle::{Turn, quoted},
    transformation::{Transformation, gcd},
};

/// The most moves in a search, so that a set of them is one word.
const MOST_FAMILIES: usize = 64;
/// The most times that a move may need to be made before it changes nothing.
const MOST_ORDER: usize = 256;
/// The most steps in a search.
const MOST_STEPS: usize = 1024;

/// Some moves of a puzzle, each with its powers.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) steps: Vec<Step>,
    pub(crate) families: Vec<Family>,
}

/// One power of a move: a branch of a search.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub turn: Turn,
    /// As solutions write it: `R--`.
    pub name: String,
    /// As the definition does, and stored lists and older results with it: `R_PLUSPLUS_'`.
    defined_name: String,
    pub cost: Depth,
    pub family: usize,
    pub effect: Transformation,
}

/// The powers of one move.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub steps: Range<usize>,
    /// The other families that commute with it, one bit each.
    commuting: u64,
}

impl Moves {
    /// The moves in a list such as `R,U2`. Without one they are the WCA's if the puzzle is one of
    /// theirs, and otherwise every move of the definition that is not a rotation.
    pub fn new(puzzle: &Puzzle, list: Option<&str>, metric: Metric) -> Result<Moves, String> {
        let turns = match list {
            Some(list) => listed(puzzle, list).map_err(|cause| format!("--moves: {cause}"))?,
            None => once(puzzle.official_moves().unwrap_or_else(|| puzzle.own_moves().collect())),
        };
        Moves::of_turns(puzzle, turns, metric)
    }

    /// The definition's own moves, where they may reach positions that the WCA's cannot. Those leave
    /// a Skewb's front corner and a Pyraminx's four corners in place.
    pub fn beyond_wca(puzzle: &Puzzle, metric: Metric) -> Option<Moves> {
        puzzle.official().filter(|it| matches!(it, Official::Pyraminx | Official::Skewb))?;
        let (usual, own) = (puzzle.official_moves()?, Vec::from_iter(puzzle.own_moves()));
        own.iter().find(|number| !usual.contains(number))?;
        Moves::of_turns(puzzle, once(own), metric).ok()
    }

    fn of_turns(puzzle: &Puzzle, turns: Vec<Turn>, metric: Metric) -> Result<Moves, String> {
        if !matches!(metric, Metric::Htm | Metric::Qtm | Metric::Stm) {
            return Err(format!("the metric {metric} is for the 3x3x3; use htm or qtm"));
        }
        let mut families: Vec<Vec<Step>> = Vec::new();
        for turn in turns {
            // A move that only respells another, as `Rw` does `r`, would double every solution.
            let covers = |family: &[Step], other: &[Step]| {
                let has = |step: &Step| {
                    family.iter().any(|it| it.effect == step.effect && it.cost <= step.cost)
                };
                other.iter().all(has)
            };
            let family = powers(puzzle, turn, metric)?;
            if !family.is_empty() && !families.iter().any(|known| covers(known, &family)) {
                families.retain(|known| !covers(&family, known));
                families.push(family);
            }
            let steps: usize = families.iter().map(Vec::len).sum();
            if families.len() > MOST_FAMILIES || steps > MOST_STEPS {
                return Err(format!(
                    "a search takes at most {MOST_FAMILIES} moves, with {MOST_STEPS} powers \
                     among them; choose some with --moves"
                ));
            }
        }
        if families.is_empty() {
            return Err("none of the moves changes anything; name some with --moves".to_owned());
        }
        Ok(Moves::of_families(families))
    }

    pub(crate) fn of_families(all: Vec<Vec<Step>>) -> Moves {
        let (mut steps, mut families) = (Vec::new(), Vec::new());
        for (family, powers) in all.iter().enumerate() {
            let commutes = |&other: &usize| {
                other != family && all[other][0].effect.commutes_with(&powers[0].effect)
            };
            let commuting = (0..all.len()).filter(commutes).map(|other| 1 << other).sum();
            families.push(Family { steps: steps.len()..steps.len() + powers.len(), commuting });
            steps.extend(powers.iter().map(|step| Step { family, ..step.clone() }));
        }
        Moves { steps, families }
    }

    /// Each move's first power, parted by commas: the list that gives these moves.
    pub fn list(&self) -> String {
        let first = |family: &Family| self.steps[family.steps.start].defined_name.as_str();
        self.families.iter().map(first).collect::<Vec<_>>().join(",")
    }

    /// Whether one of its steps is written as `name`.
    pub fn has(&self, name: &str) -> bool {
        self.steps.iter().any(|step| step.name == name || step.defined_name == name)
    }

    /// Random steps, no two of which merge: `length` of them, or fewer if all the moves commute.
    pub fn random(&self, random: &mut Scrambler, length: usize) -> String {
        let (mut names, mut last) = (Vec::new(), 0);
        for _ in 0..length {
            // Only the families that would merge are barred, so that no order is preferred.
            let allowed: Vec<usize> = self.allowed(last).collect();
            if allowed.is_empty() {
                break;
            }
            let step = &self.steps[allowed[random.below(allowed.len())]];
            last = 1 << step.family | last & self.families[step.family].commuting;
            names.push(step.name.as_str());
        }
        names.join(" ")
    }

    /// The families that may not come after `step`, given those that were `barred` before it.
    ///
    /// Among the sequences that differ only in the order of commuting moves, this keeps the first
    /// in the order of the families: a family is barred if it could slide back, through moves that
    /// it commutes with, to one of its own or past a later one. Two powers that meet make one, which
    /// costs no more. So every sequence has a canonical one that does the same at no greater cost.
    #[inline]
    pub(crate) fn barred_after(&self, barred: u64, step: usize) -> u64 {
        let family = self.steps[step].family;
        let own = 1u64 << family;
        own | self.families[family].commuting & (barred | (own - 1))
    }

    /// The steps of the families that are not `barred`, in order.
    pub(crate) fn allowed(&self, barred: u64) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(move |&step| barred >> self.steps[step].family & 1 == 0)
    }

    /// How many canonical sequences there are of each cost up to `most`. Exact where no moves
    /// commute, and otherwise a little high: only the last step decides what may follow.
    pub(crate) fn sequences(&self, most: usize) -> Vec<f64> {
        let mut ending = vec![vec![0.0; self.families.len()]; most + 1];
        for cost in 0..most {
            for step in &self.steps {
                let may_precede = |&(last, _): &(usize, &f64)| {
                    self.barred_after(0, self.families[last].steps.start) >> step.family & 1 == 0
                };
                let before = ending[cost].iter().enumerate().filter(may_precede).map(|it| it.1);
                let count = if cost == 0 { 1.0 } else { before.sum() };
                if let Some(row) = ending.get_mut(cost + usize::from(step.cost)) {
                    row[step.family] += count;
                }
            }
        }
        ending[0][0] = 1.0;
        ending.iter().map(|row| row.iter().sum()).collect()
    }
}

fn once(numbers: Vec<usize>) -> Vec<Turn> {
    numbers.into_iter().map(|number| Turn { number, amount: 1 }).collect()
}

fn listed(puzzle: &Puzzle, list: &str) -> Result<Vec<Turn>, String> {
    let mut turns: Vec<Turn> = Vec::new();
    for word in list.split([',', ' ', '<', '>', '⟨', '⟩']).filter(|word| !word.is_empty()) {
        let turn = puzzle.names.turn(word).ok_or_else(|| puzzle.names.not_a_move(word))?;
        match turns.iter_mut().find(|known| known.number == turn.number) {
            Some(known) => {
                let [a, b] = [known.amount, turn.amount].map(|it| it.unsigned_abs().into());
                known.amount = gcd(a, b) as i32;
            }
            None => turns.push(Turn { amount: turn.amount.abs(), ..turn }),
        }
    }
    turns.sort_by_key(|turn| turn.number);
    Ok(turns)
}

/// The powers of `turn`, each written with its least amount, which is its cost in quarter turns.
fn powers(puzzle: &Puzzle, turn: Turn, metric: Metric) -> Result<Vec<Step>, String> {
    let all = puzzle.moves[turn.number].effect.powers(MOST_ORDER).ok_or_else(|| {
        let name = quoted(&puzzle.names.all()[turn.number]);
        format!("move {name}: its order is over the limit of {MOST_ORDER}; leave it out of --moves")
    })?;
    let order = all.len() as i32;
    let stride = gcd(turn.amount as u64, order as u64) as usize;
    let step = |(times, effect): (i32, Transformation)| {
        let amount = if 2 * times > order { times - order } else { times };
        let turn = Turn { amount, ..turn };
        let (name, defined_name) = (puzzle.names.spell(turn), puzzle.names.spell_as_defined(turn));
        let cost = match metric {
            Metric::Qtm => amount.unsigned_abs() as Depth,
            _ => name.split(' ').count() as Depth,
        };
        Step { turn, name, defined_name, cost, family: 0, effect }
    };
    Ok((0..).zip(all).step_by(stride).skip(1).map(step).collect())
}
