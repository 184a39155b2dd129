//! The moves that a solution may use: their powers, their costs, and which may follow which.

use std::ops::Range;

use tripole_core::{ColdSort, Depth, Metric, Scrambler};

use crate::{
    Position, Puzzle, Turn,
    official::Official,
    puzzle::quoted,
    transformation::{Transformation, gcd},
};

/// The most moves in a search, so that a set of them is one word.
const MAX_FAMILIES: usize = 64;
/// The most times that a move may need to be made before it changes nothing.
const MAX_ORDER: usize = 256;
/// The most branches in a search.
const MAX_BRANCHES: usize = 1024;

/// Some moves of a puzzle, each with its powers.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) branches: Vec<Branch>,
    pub(crate) families: Vec<Family>,
    /// Whether moves that commute may come in any order, and not in one only.
    is_any_order: bool,
}

/// One power of a move: a branch of a search.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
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
    pub branches: Range<usize>,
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
    pub(crate) fn beyond_wca(puzzle: &Puzzle, metric: Metric) -> Option<Moves> {
        puzzle.official().filter(|it| matches!(it, Official::Pyraminx | Official::Skewb))?;
        let (usual, own) = (puzzle.official_moves()?, Vec::from_iter(puzzle.own_moves()));
        own.iter().find(|number| !usual.contains(number))?;
        Moves::of_turns(puzzle, once(own), metric).ok()
    }

    fn of_turns(puzzle: &Puzzle, turns: Vec<Turn>, metric: Metric) -> Result<Moves, String> {
        if !matches!(metric, Metric::Htm | Metric::Qtm | Metric::Stm) {
            return Err(format!("the metric {metric} is for the 3x3x3; use htm or qtm"));
        }
        let mut families: Vec<Vec<Branch>> = Vec::new();
        for turn in turns {
            // A move that only respells another, as `Rw` does `r`, would double every solution.
            let covers = |family: &[Branch], other: &[Branch]| {
                let has = |branch: &Branch| {
                    family.iter().any(|it| it.effect == branch.effect && it.cost <= branch.cost)
                };
                other.iter().all(has)
            };
            let family = powers(puzzle, turn, metric)?;
            if !family.is_empty() && !families.iter().any(|known| covers(known, &family)) {
                families.retain(|known| !covers(&family, known));
                families.push(family);
            }
            let branches: usize = families.iter().map(Vec::len).sum();
            if families.len() > MAX_FAMILIES || branches > MAX_BRANCHES {
                return Err(format!(
                    "a search takes at most {MAX_FAMILIES} moves, with {MAX_BRANCHES} powers \
                     among them; choose some with --moves"
                ));
            }
        }
        if families.is_empty() {
            return Err("none of the moves changes anything; name some with --moves".to_owned());
        }
        Ok(Moves::of_families(families, false))
    }

    /// Some of its own families.
    pub(crate) fn with_families(&self, all: Vec<Vec<Branch>>) -> Moves {
        Moves::of_families(all, self.is_any_order)
    }

    fn of_families(all: Vec<Vec<Branch>>, is_any_order: bool) -> Moves {
        let (mut branches, mut families) = (Vec::new(), Vec::new());
        for (family, powers) in all.iter().enumerate() {
            let commutes = |&other: &usize| {
                !is_any_order
                    && other != family
                    && all[other][0].effect.commutes_with(&powers[0].effect)
            };
            let commuting = (0..all.len()).filter(commutes).map(|other| 1 << other).sum();
            families.push(Family {
                branches: branches.len()..branches.len() + powers.len(),
                commuting,
            });
            branches.extend(powers.iter().map(|branch| Branch { family, ..branch.clone() }));
        }
        Moves { branches, families, is_any_order }
    }

    /// Every power of every move.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.branches.iter().map(|branch| branch.turn)
    }

    fn branch_of(&self, turn: Turn) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.turn == turn)
    }

    /// The length of `turns`, in which any that is not its own counts nothing.
    pub fn length(&self, turns: &[Turn]) -> u32 {
        turns
            .iter()
            .filter_map(|&turn| self.branch_of(turn))
            .map(|branch| u32::from(branch.cost))
            .sum()
    }

    /// Its own among `turns`, with those that commute in the order of their moves.
    pub fn in_standard_order(&self, turns: &[Turn]) -> Vec<Turn> {
        let mut branches: Vec<&Branch> = Vec::new();
        for branch in turns.iter().filter_map(|&turn| self.branch_of(turn)) {
            let commuting = self.families[branch.family].commuting;
            let reach = branches
                .iter()
                .rposition(|it| commuting >> it.family & 1 == 0)
                .map_or(0, |it| it + 1);
            let later = branches[reach..].iter().position(|it| it.family > branch.family);
            branches.insert(later.map_or(branches.len(), |it| reach + it), branch);
        }
        branches.into_iter().map(|branch| branch.turn).collect()
    }

    /// Each move that one of `solutions` could start with, and that is not two cheaper ones.
    ///
    /// A turn may come first if it commutes with all before it, and may then be made in two parts.
    pub fn first_moves(&self, solutions: &mut dyn Iterator<Item = &[Turn]>) -> Vec<String> {
        let mut may_lead = vec![false; self.branches.len()];
        for turns in solutions {
            let mut passed = 0u64;
            for at in
                turns.iter().filter_map(|&turn| self.branches.iter().position(|it| it.turn == turn))
            {
                let family = self.branches[at].family;
                may_lead[at] |= passed & !self.families[family].commuting == 0;
                passed |= 1 << family;
            }
        }
        let mut names = Vec::new();
        for family in &self.families {
            let (powers, may_lead) =
                (&self.branches[family.branches.clone()], &may_lead[family.branches.clone()]);
            let order = powers.len() + 1;
            let cost = |power: usize| {
                (power % order).checked_sub(1).map_or(0, |at| usize::from(powers[at].cost))
            };
            let starts =
                |part: usize, whole: usize| cost(part) + cost(order + whole - part) == cost(whole);
            let is_first = |&part: &usize| {
                (1..order).any(|whole| may_lead[whole - 1] && starts(part, whole))
                    && (1..order).all(|other| other == part || !starts(other, part))
            };
            names.extend((1..order).filter(is_first).map(|power| powers[power - 1].name.clone()));
        }
        names
    }

    /// Whether `position` is `done` after some first ones of `turns`, but not all. Turns that commute may
    /// come in any order.
    pub fn is_done_early(
        &self,
        (puzzle, position): (&Puzzle, &Position),
        turns: &[Turn],
        done: &dyn Fn(&Position) -> bool,
    ) -> bool {
        // Each entry has made some turns, has passed over those of some families, and has the rest to come.
        let mut waiting = vec![(position.clone(), 0u64, turns)];
        while let Some((position, mut passed, rest)) = waiting.pop() {
            if (passed != 0 || !rest.is_empty()) && done(&position) {
                return true;
            }
            for (at, &turn) in rest.iter().enumerate() {
                // A turn that is not its own, such as a first rotation, commutes with none.
                let family = self.branch_of(turn).map(|branch| branch.family);
                if passed & !family.map_or(0, |it| self.families[it].commuting) == 0 {
                    waiting.push((puzzle.after_turns(&position, &[turn]), passed, &rest[at + 1..]));
                }
                passed |= family.map_or(u64::MAX, |it| 1 << it);
            }
        }
        false
    }

    /// The same moves at whole-numbered costs, in any order, and the unit of those costs. No sequence
    /// costs less by `weight` than it does in these units.
    ///
    /// A table is built outwards from the goal and read inwards, so a turn and its inverse share the
    /// lesser of their weights. A search turns each move once, so no power may cost more than two others.
    pub fn rounded(&self, weight: impl Fn(Turn) -> f64) -> (Moves, f64) {
        /// Twenty moves of this cost are the longest that a search counts.
        const DEAREST: f64 = 12.0;
        let least = |family: &Family| {
            let both =
                self.branches[family.branches.clone()].iter().map(|branch| weight(branch.turn));
            Vec::from_iter(both.clone().zip(both.rev()).map(|(a, b)| a.min(b)))
        };
        let weights = Vec::from_iter(self.families.iter().flat_map(least));
        let units = |weight: f64, unit: f64| (weight / unit * (1.0 + 1e-13)).floor().min(DEAREST);
        let kept =
            |unit: f64| weights.iter().map(|&it| units(it, unit) * unit / (it * it)).sum::<f64>();
        // A finer unit makes for more lengths to search, so it must gain something.
        let cheapest = weights.iter().copied().fold(f64::INFINITY, f64::min);
        let finer = |unit: f64, parts: f64| {
            if kept(cheapest / parts) > 1.02 * kept(unit) { cheapest / parts } else { unit }
        };
        let unit = [2.0, 3.0, 4.0].into_iter().fold(cheapest, finer);
        let rounded = |family: &Family| {
            let mut powers = self.branches[family.branches.clone()].to_vec();
            let (order, weights) = (powers.len() + 1, &weights[family.branches.clone()]);
            powers
                .iter_mut()
                .zip(weights)
                .for_each(|(branch, &it)| branch.cost = units(it, unit) as Depth);
            for (a, b) in (0..order.ilog2())
                .flat_map(|_| (1..order).flat_map(|a| (1..order).map(move |b| (a, b))))
            {
                if let Some(sum) = ((a + b) % order).checked_sub(1) {
                    powers[sum].cost =
                        powers[sum].cost.min(powers[a - 1].cost + powers[b - 1].cost);
                }
            }
            powers
        };
        (Moves::of_families(self.families.iter().map(rounded).collect(), true), unit)
    }

    /// What its dearest branch costs.
    pub fn dearest(&self) -> Depth {
        self.branches.iter().map(|branch| branch.cost).max().unwrap_or(1)
    }

    /// Each move's first power, parted by commas: the list that gives these moves.
    pub fn list(&self) -> String {
        let first = |family: &Family| self.branches[family.branches.start].defined_name.as_str();
        self.families.iter().map(first).collect::<Vec<_>>().join(",")
    }

    /// Whether one of its branches is written as `name`.
    pub fn has(&self, name: &str) -> bool {
        self.branches.iter().any(|branch| branch.name == name || branch.defined_name == name)
    }

    /// Random turns, no two of which merge, that add up to `length` in `metric`. They may be fewer if all
    /// the moves commute, or if none fits what is left.
    pub fn random(&self, random: &mut Scrambler, length: usize, metric: Metric) -> Vec<Turn> {
        let cost =
            |branch: &Branch| if metric == Metric::Qtm { usize::from(branch.cost) } else { 1 };
        let (mut turns, mut last, mut left) = (Vec::new(), 0, length);
        loop {
            // Only the families that would merge are barred, so that no order is preferred.
            let allowed = self.allowed(last).map(|branch| &self.branches[branch]);
            let allowed = Vec::from_iter(allowed.filter(|branch| cost(branch) <= left));
            if allowed.is_empty() {
                return turns;
            }
            let branch = allowed[random.below(allowed.len())];
            last = 1 << branch.family | last & self.families[branch.family].commuting;
            left -= cost(branch);
            turns.push(branch.turn);
        }
    }

    /// The families that may not come after `branch`, given those that were `barred` before it.
    ///
    /// Among the sequences that differ only in the order of commuting moves, this keeps the first
    /// in the order of the families: a family is barred if it could slide back, through moves that
    /// it commutes with, to one of its own or past a later one. Two powers that meet make one, which
    /// costs no more. So every sequence has a canonical one that does the same at no greater cost.
    #[inline]
    pub(crate) fn barred_after(&self, barred: u64, branch: usize) -> u64 {
        let family = self.branches[branch].family;
        let own = 1u64 << family;
        own | self.families[family].commuting & (barred | (own - 1))
    }

    /// The branches of the families that are not `barred`, in order.
    pub(crate) fn allowed(&self, barred: u64) -> impl Iterator<Item = usize> {
        (0..self.branches.len())
            .filter(move |&branch| barred >> self.branches[branch].family & 1 == 0)
    }

    /// How many canonical sequences there are of each cost up to `most`. Exact where no moves
    /// commute, and otherwise a little high: only the last branch decides what may follow.
    pub(crate) fn sequences(&self, most: usize) -> Vec<f64> {
        let mut ending = vec![vec![0.0; self.families.len()]; most + 1];
        for cost in 0..most {
            for branch in &self.branches {
                let may_precede = |&(last, _): &(usize, &f64)| {
                    self.barred_after(0, self.families[last].branches.start) >> branch.family & 1
                        == 0
                };
                let before = ending[cost].iter().enumerate().filter(may_precede).map(|it| it.1);
                let count = if cost == 0 { 1.0 } else { before.sum() };
                if let Some(row) = ending.get_mut(cost + usize::from(branch.cost)) {
                    row[branch.family] += count;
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
    turns.cold_sort_by_key(|turn| turn.number);
    Ok(turns)
}

/// The powers of `turn`, each written with its least amount, which is its cost in quarter turns.
fn powers(puzzle: &Puzzle, turn: Turn, metric: Metric) -> Result<Vec<Branch>, String> {
    let all = puzzle.moves[turn.number].effect.powers(MAX_ORDER).ok_or_else(|| {
        let name = quoted(&puzzle.names.all()[turn.number]);
        format!("move {name}: its order is over the limit of {MAX_ORDER}; leave it out of --moves")
    })?;
    let order = all.len() as i32;
    let stride = gcd(turn.amount as u64, order as u64) as usize;
    let branch = |(times, effect): (i32, Transformation)| {
        let turn = Turn::least(turn.number, times, order);
        let (name, defined_name) = (puzzle.names.spell(turn), puzzle.names.spell_as_defined(turn));
        let cost = match metric {
            Metric::Qtm => turn.amount.unsigned_abs() as Depth,
            _ => name.split(' ').count() as Depth,
        };
        Branch { turn, name, defined_name, cost, family: 0, effect }
    };
    Ok((0..).zip(all).step_by(stride).skip(1).map(branch).collect())
}
