//! A number for every pattern of a space, with few numbers to spare: the key to two bits a pattern.
//!
//! A pattern is seen through several *coordinates*, each of which shows some of it, such as the
//! corners' twists, and changes with a branch in a way that depends on nothing else. Its index has
//! their values as its digits. A coordinate of few values is listed, with a table of what each branch
//! does to each value; a larger one is [`ranked`] by arithmetic.

mod blocks;
mod plan;
mod projection;
mod ranked;

pub(crate) use plan::IndexPlan;
use projection::Projection;
use ranked::Ranker;
use tripole_core::simd::Bytes;

use crate::{
    Pattern,
    layout::{StateLayout, hash},
    levels::StateSet,
};

/// An index of more numbers than this would fit no machine.
const MAX_NUMBERS: f64 = 1e14;

enum Values {
    Listed(MoveTable),
    Ranked(Ranker),
}

struct MoveTable {
    states: StateSet,
    /// By the number of a state, its value.
    values: Vec<u32>,
    /// By value and then by branch, the value after that branch.
    after: Vec<u32>,
}

struct IndexCoordinate {
    projection: Projection,
    layout: StateLayout,
    values: Values,
    /// How many values it can have once the earlier coordinates are known.
    radix: u64,
    /// An earlier coordinate that leaves this one only a [block](blocks) of `radix` values, and by
    /// that one's value, the first of the block.
    leader: Option<(usize, Vec<u32>)>,
}

/// The numbering of a space's patterns, and what its basic branches do to the numbers.
///
/// The last coordinate is a listed one. The numbers that differ only in it make a *row*, and a branch
/// takes a whole row to one other.
pub struct Index {
    coordinates: Vec<IndexCoordinate>,
    /// How many basic branches there are.
    pub(crate) branches: usize,
}

/// A fast path to one neighbour of a pattern, for an index of two listed coordinates.
pub(crate) struct Pair<'a> {
    after: [&'a [u32]; 2],
    branches: usize,
    radix: u64,
    firsts: Option<&'a [u32]>,
}

impl Pair<'_> {
    /// The number and the values of the neighbour by `branch` of the pattern that has `values`.
    #[inline(always)]
    pub fn neighbour(&self, values: [u32; 2], branch: usize) -> (u64, [u32; 2]) {
        let [a, b] = [0, 1].map(|at| self.after[at][values[at] as usize * self.branches + branch]);
        let digit = b - self.firsts.map_or(0, |firsts| firsts[a as usize]);
        (u64::from(a) * self.radix + u64::from(digit), [a, b])
    }
}

/// What lies one branch from a pattern, by branch.
#[derive(Default)]
pub(crate) struct Neighbours {
    /// By coordinate and then by branch.
    values: Vec<u64>,
    pub numbers: Vec<u64>,
}

impl Neighbours {
    /// The values of the neighbour by `branch`.
    #[inline]
    pub fn copy_values(&self, branch: usize, values: &mut [u64]) {
        for (coordinate, value) in values.iter_mut().enumerate() {
            *value = self.values[coordinate * self.numbers.len() + branch];
        }
    }
}

impl IndexCoordinate {
    fn list(&self) -> Option<&MoveTable> {
        match &self.values {
            Values::Listed(list) => Some(list),
            Values::Ranked(_) => None,
        }
    }

    fn value(&self, pattern: &Pattern) -> Option<u64> {
        let (mut short, mut long) = ([Bytes::default()], Vec::new());
        let state = match self.layout.width {
            1 => &mut short[..],
            width => {
                long.resize(width, Bytes::default());
                &mut long[..]
            }
        };
        self.layout.write(|place| self.projection.piece(pattern, place), state)?;
        match &self.values {
            Values::Listed(list) => {
                Some(list.values[list.states.find(state, hash(state))? as usize].into())
            }
            Values::Ranked(ranking) => ranking.rank(&self.layout, state),
        }
    }

    /// The least value that it can have, given the `values` of the earlier coordinates.
    #[inline]
    fn first(&self, values: &[u64]) -> u64 {
        self.leader.as_ref().map_or(0, |(leader, firsts)| firsts[values[*leader] as usize].into())
    }
}

impl Index {
    /// Whether some coordinate uses a fallback ranking. Its numbers then differ from those of the
    /// tight one, so their tables must have different names.
    pub fn is_makeshift(&self) -> bool {
        self.coordinates
            .iter()
            .any(|it| matches!(&it.values, Values::Ranked(it) if it.is_makeshift()))
    }

    /// How many numbers it has.
    pub(crate) fn numbers(&self) -> u64 {
        self.coordinates.iter().map(|coordinate| coordinate.radix).product()
    }

    /// The memory that its own lists take.
    pub(crate) fn bytes(&self) -> u64 {
        let lists = self.coordinates.iter().filter_map(IndexCoordinate::list);
        lists
            .map(|list| {
                32 * list.states.states.len() + 4 * list.after.len() + 12 * list.values.len()
            })
            .sum::<usize>() as u64
    }

    /// The number of `pattern` and its coordinates' values. None shows that it is not in the space.
    pub(crate) fn locate(&self, pattern: &Pattern) -> Option<(u64, Vec<u64>)> {
        let (mut number, mut values) = (0, Vec::with_capacity(self.coordinates.len()));
        for coordinate in &self.coordinates {
            let value = coordinate.value(pattern)?;
            let digit = value.checked_sub(coordinate.first(&values));
            number = number * coordinate.radix + digit.filter(|&it| it < coordinate.radix)?;
            values.push(value);
        }
        Some((number, values))
    }

    /// Finds the neighbours of the pattern that has `values`.
    ///
    /// Without a value for the last coordinate, each number lacks that coordinate's new value.
    #[inline]
    pub(crate) fn neighbours(&self, values: &[u64], found: &mut Neighbours) {
        let branches = self.branches;
        found.values.resize(self.coordinates.len() * branches, 0);
        found.numbers.resize(branches, 0);
        let numbers = &mut found.numbers[..branches];
        for (at, coordinate) in self.coordinates.iter().enumerate() {
            let (earlier, own) = found.values.split_at_mut(at * branches);
            let own = &mut own[..branches];
            match (values.get(at), &coordinate.values) {
                (Some(&value), Values::Listed(list)) => {
                    let after = &list.after[value as usize * branches..][..branches];
                    own.iter_mut().zip(after).for_each(|(own, &after)| *own = after.into());
                }
                (Some(&value), Values::Ranked(it)) => it.after(&coordinate.layout, value, own),
                (None, _) => own.fill(0),
            }
            let radix = if at == 0 { 0 } else { coordinate.radix };
            for (number, &value) in numbers.iter_mut().zip(&*own) {
                *number = number.wrapping_mul(radix).wrapping_add(value);
            }
            if let Some((leader, firsts)) = &coordinate.leader {
                for (number, &value) in numbers.iter_mut().zip(&earlier[leader * branches..]) {
                    *number = number.wrapping_sub(firsts[value as usize].into());
                }
            }
        }
    }

    /// Its two coordinates' tables of branches, if it has just two and both are listed, as small puzzles do.
    pub(crate) fn pair(&self) -> Option<Pair<'_>> {
        let [first, second] = &self.coordinates[..] else { return None };
        let firsts = second.leader.as_ref().map(|(_, firsts)| &firsts[..]);
        let after = [&first.list()?.after[..], &second.list()?.after[..]];
        Some(Pair { after, branches: self.branches, radix: second.radix, firsts })
    }

    /// How many numbers a row has.
    pub(crate) fn row_len(&self) -> u64 {
        self.last().radix
    }

    /// Makes `values` those that all of `row` shares. Returns the last coordinate's table of branches,
    /// from the row's first number on.
    pub(crate) fn row(&self, mut row: u64, values: &mut Vec<u64>) -> &[u32] {
        let shared = &self.coordinates[..self.coordinates.len() - 1];
        values.resize(shared.len(), 0);
        for (value, coordinate) in values.iter_mut().zip(shared).rev() {
            (*value, row) = (row % coordinate.radix, row / coordinate.radix);
        }
        for (at, coordinate) in shared.iter().enumerate() {
            values[at] += coordinate.first(values);
        }
        let list = self.last().list().expect("the last coordinate is listed");
        &list.after[self.last().first(values) as usize * self.branches..]
    }

    fn last(&self) -> &IndexCoordinate {
        &self.coordinates[self.coordinates.len() - 1]
    }
}
