//! The one deepening loop: the outer loop of IDA*, for any puzzle.
//!
//! An [`Engine`] searches one length exhaustively, and so raises the lower bound. A [`Finder`] looks
//! for any solution, and so lowers the upper bound. The loop ends when the two bounds meet, or when
//! the [`Collector`] has had enough.

use std::ops::ControlFlow;

use tripole_core::Depth;
use tripole_search::{Meter, Stop};

/// An exhaustive search from one position. A request may need several, one for each way to meet it.
pub trait Engine<S> {
    /// The least length, from `length` up, that a solution may have: every other is ruled out.
    fn next_length(&self, length: Depth) -> Depth;

    /// Shows `visit` the solutions of exactly `length` moves, until it breaks.
    ///
    /// Lengths come in rising order. Unless a list is wanted, one solution is enough.
    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(S) -> ControlFlow<()>,
    ) -> Result<Searched, Stop>;
}

/// How far a search of one length came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searched {
    /// To its end.
    Fully,
    /// Not to its end: the visitor had enough, or the engine cannot search so deep.
    Partly,
    /// Not at all, since the engine has found that it has no solution of any length.
    Hopeless,
}

impl From<ControlFlow<()>> for Searched {
    fn from(flow: ControlFlow<()>) -> Searched {
        if flow.is_break() { Searched::Partly } else { Searched::Fully }
    }
}

/// A search that is quick to find solutions, and proves nothing by finding none.
pub trait Finder<S> {
    /// The greatest length up to `limit` that is worth looking for, when nothing is shorter than
    /// `lower_bound`.
    fn longest_within(&self, lower_bound: Depth, limit: Depth) -> Option<Depth>;

    /// About how many table reads it takes the engines to rule out `length`.
    fn proof_reads(&self, length: Depth) -> f64;

    /// About how many solutions of `length` there are. The engines stop at the first.
    fn solutions(&self, _length: Depth) -> f64 {
        0.0
    }

    /// Goes on until it has a solution of at most `longest` moves, which it yields with its length,
    /// or until it has had `reads` in all.
    fn find(
        &mut self,
        longest: Depth,
        reads: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(S, Depth)>, Stop>;
}

/// Where solutions go.
pub trait Collector<S> {
    /// Takes a solution of `length` moves.
    fn take(&mut self, solution: S, length: Depth);

    /// The length of the shortest solution so far.
    fn shortest(&self) -> Option<Depth>;

    /// The greatest length that is still wanted, unless none is.
    fn longest_wanted(&self) -> Option<Depth>;
}

/// When a search is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At the first solution within the limit.
    First,
    /// At a proof; but time is likely to run out, and a short solution matters more than a bound.
    Short,
    /// At a proof.
    Proof,
}

/// The searches for one position.
pub struct Driver<'a, S> {
    /// Together they reach every solution. With none, there is no solution of any length.
    pub engines: Vec<Box<dyn Engine<S> + 'a>>,
    /// They may be left out without loss, except of time.
    pub finders: Vec<Box<dyn Finder<S> + 'a>>,
    /// When to stop.
    pub aim: Aim,
    /// The longest solution wanted.
    pub limit: Depth,
    /// Whether time is limited, so that some solution must be in hand as soon as can be.
    pub is_timed: bool,
}

/// What a driver proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// No solution is shorter than this. `None` if there is no solution at all.
    pub lower_bound: Option<Depth>,
    /// Why the search ended early, if it did.
    pub stop: Option<Stop>,
    /// Whether every length that was wanted has been searched in full.
    pub is_exhaustive: bool,
}

impl<'a, S> Driver<'a, S> {
    /// A search for shortest solutions of at most `limit` moves, with `engines` alone.
    pub fn exhaustive(engines: Vec<Box<dyn Engine<S> + 'a>>, limit: Depth) -> Self {
        Driver { engines, finders: Vec::new(), aim: Aim::Proof, limit, is_timed: false }
    }

    /// Searches until the aim is met, the limit is passed or `meter` says to stop.
    pub fn run(mut self, solutions: &mut dyn Collector<S>, meter: &mut Meter<'_>) -> Proof {
        let mut length = self.next_length(0).unwrap_or(Depth::MAX);
        let ended = self.deepen(&mut length, solutions, meter);
        // Every length under `length` has been searched in full.
        let bound = length.min(solutions.shortest().unwrap_or(length));
        Proof {
            lower_bound: (!self.engines.is_empty()).then_some(bound),
            is_exhaustive: ended == Ok(Searched::Fully),
            stop: ended.err(),
        }
    }

    fn next_length(&self, from: Depth) -> Option<Depth> {
        self.engines.iter().map(|engine| engine.next_length(from)).min()
    }

    fn deepen(
        &mut self,
        length: &mut Depth,
        solutions: &mut dyn Collector<S>,
        meter: &mut Meter<'_>,
    ) -> Result<Searched, Stop> {
        while let Some(limit) = solutions.longest_wanted().map(|wanted| wanted.min(self.limit))
            && *length <= limit
        {
            let has_solution = solutions.shortest().is_some();
            if let Some((solution, moves)) = self.find(*length, limit, has_solution, meter)? {
                solutions.take(solution, moves);
                if self.aim == Aim::First {
                    return Ok(Searched::Partly);
                }
            } else if self.search(*length, solutions, meter)? == Searched::Fully {
                *length = self.next_length(*length + 1).unwrap_or(Depth::MAX);
            } else {
                return Ok(Searched::Partly);
            }
        }
        Ok(Searched::Fully)
    }

    fn search(
        &mut self,
        length: Depth,
        solutions: &mut dyn Collector<S>,
        meter: &mut Meter<'_>,
    ) -> Result<Searched, Stop> {
        let mut visit = |solution| {
            solutions.take(solution, length);
            match solutions.longest_wanted() >= Some(length) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        let mut next = 0;
        while let Some(engine) = self.engines.get_mut(next) {
            let is_due = engine.next_length(length) == length;
            match is_due.then(|| engine.search(length, meter, &mut visit)).transpose()? {
                Some(Searched::Partly) => return Ok(Searched::Partly),
                Some(Searched::Hopeless) => drop(self.engines.remove(next)),
                Some(Searched::Fully) | None => next += 1,
            }
        }
        Ok(Searched::Fully)
    }

    /// Gives each finder its share of the work that comes before the search of `length`.
    ///
    /// A finder looks first where solutions are cheapest, so a small share of a length's cost finds
    /// most of the solutions of that length, and then the length need never be searched.
    fn find(
        &mut self,
        length: Depth,
        limit: Depth,
        has_solution: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(S, Depth)>, Stop> {
        for finder in &mut self.finders {
            let Some(longest) = finder.longest_within(length, limit) else { continue };
            // Any solution saves every length up to its own, and a shortest one only the last.
            let to_find_any = 0.1 * finder.proof_reads(longest);
            let reads = match self.aim {
                Aim::First => to_find_any,
                _ if self.is_timed && !has_solution => to_find_any,
                Aim::Short => to_find_any.min(20.0 * finder.proof_reads(length)),
                Aim::Proof => 0.015 * finder.proof_reads(length) / (1.0 + finder.solutions(length)),
            };
            if let Some(found) = finder.find(longest, reads, meter)? {
                return Ok(Some(found));
            }
            meter.check()?;
        }
        Ok(None)
    }
}
