//! Weighing each column, or each field of JSON, as the one that holds the cubes.

use tripole_core::{Position, notation};

use super::columns::Columns;
use crate::read::{
    cube::{Class, classify_cell},
    options::Options,
    words::folded,
};

/// A column's name and its first cells.
pub struct Column<'a> {
    pub name: &'a str,
    pub cells: Vec<&'a str>,
}

/// The columns that may hold the cubes, by their place.
pub struct Candidates {
    /// The best of those with a likely name.
    pub named: Option<usize>,
    /// All with a cube in them, but for solutions.
    pub all: Vec<usize>,
    /// Those of them that weigh over a third of the heaviest.
    pub rivals: Vec<usize>,
}

/// A cube weighs its length up to this, which is about a dozen moves.
const FULL_WEIGHT: usize = 30;

impl Candidates {
    pub fn among(columns: &[Column], options: &Options) -> Candidates {
        let classify = |column: &Column| {
            column.cells.iter().map(|cell| classify_cell(cell, options)).collect()
        };
        let classes: Vec<Vec<Class>> = columns.iter().map(classify).collect();
        let mean = |i: usize, weigh: &dyn Fn(&str) -> usize| {
            let cubes = columns[i].cells.iter().zip(&classes[i]).filter(|it| *it.1 >= Class::Typo);
            cubes.map(|(cell, _)| weigh(cell)).sum::<usize>() as f64
                / classes[i].len().max(1) as f64
        };
        let share = |i: usize| mean(i, &|_| 1);
        let weight = |i: usize| {
            mean(i, &|cell| {
                if cell.contains('[') { FULL_WEIGHT } else { cell.len().min(FULL_WEIGHT) }
            })
        };
        let mut all: Vec<usize> = (0..columns.len()).filter(|&i| share(i) > 0.0).collect();
        // Among many cubes, one may well undo another.
        if all.len() <= 3 {
            let is_named = |i: &usize| {
                ["solution", "recon"].iter().any(|it| folded(columns[*i].name).contains(it))
            };
            let (named, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_named);
            all = if others.is_empty() { named } else { others };
            let first = all.first().copied().unwrap_or_default();
            all.retain(|&i| i == first || !repeats(&columns[first], &columns[i]));
        }
        let most =
            |measure: &dyn Fn(usize) -> f64| all.iter().map(|&i| measure(i)).fold(0.0, f64::max);
        let (most_share, most_weight) = (most(&share), most(&weight));
        let agrees = |&i: &usize| {
            2.0 * share(i) >= most_share && classes[i].iter().any(|&it| it >= Class::Code)
        };
        let ranked = (0..columns.len())
            .filter(agrees)
            .filter_map(|i| Some((Columns::rank(columns[i].name)?, i)));
        let rivals = all.iter().copied().filter(|&i| 3.0 * weight(i) > most_weight).collect();
        Candidates { named: ranked.min().map(|(_, i)| i), all, rivals }
    }
}

/// Whether most cubes of `later` are those of `first` again, or their solutions.
fn repeats(first: &Column, later: &Column) -> bool {
    let cube = |text: &str| match notation::parse(text, &Default::default()) {
        Ok(Position::Whole(cube)) if !text.is_empty() => Some(cube),
        _ => None,
    };
    let pairs = first.cells.iter().zip(&later.cells).filter_map(|(a, b)| cube(a).zip(cube(b)));
    let alike: Vec<bool> = pairs.map(|(a, b)| a == b || a == b.inverse()).collect();
    2 * alike.iter().filter(|&&is_alike| is_alike).count() > alike.len()
}
