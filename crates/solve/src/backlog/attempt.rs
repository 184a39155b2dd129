//! One try at a cube of a batch, which may end with its search put aside.

use std::time::Duration;

use parking_lot::Mutex;
use tripole_core::{Alg, Cube, Depth};
use tripole_search::{Effort, Stop, optimal::Deepening};

use super::Backlog;
use crate::{Cancel, driver::Aim};

/// The search of a cube that waits for others. Once that is [ready](Deferred::is_ready), the cube is
/// solved again from the start, and finds the depths that it asks for already searched.
pub struct Deferred {
    pub(super) search: Deepening,
    /// The depth that the cube's driver stopped at.
    asked: Depth,
    /// Why the search cannot go on.
    pub(super) fault: Option<Stop>,
}

impl Deferred {
    /// Whether another attempt would come further.
    pub fn is_ready(&self) -> bool {
        self.search.solutions().is_some()
            || self.search.depth() > self.asked
            || self.fault.is_some()
    }

    /// The time that has gone into the cube, added up over the threads.
    pub fn time(&self) -> Duration {
        self.search.time
    }
}

/// What a solve is told of its caller.
pub struct Attempt<'a> {
    /// What stops it.
    pub cancel: &'a Cancel,
    backlog: Option<&'a Backlog>,
    deferred: Mutex<Option<Box<Deferred>>>,
}

impl<'a> Attempt<'a> {
    /// One that goes on until it has the answer.
    pub fn alone(cancel: &'a Cancel) -> Attempt<'a> {
        Attempt { cancel, backlog: None, deferred: Mutex::new(None) }
    }

    /// One in a batch, which goes on from an earlier one if that was `deferred`.
    pub fn in_batch(backlog: &'a Backlog, deferred: Option<Box<Deferred>>) -> Attempt<'a> {
        Attempt { cancel: &backlog.cancel, backlog: Some(backlog), deferred: Mutex::new(deferred) }
    }

    /// The search that it has put aside. If there is one, its own result is void.
    pub fn into_deferred(self) -> Option<Box<Deferred>> {
        self.deferred.into_inner().filter(|it| !it.is_ready())
    }

    /// Whether the finders have had all the chances that they would get in this attempt.
    ///
    /// For the first solution within a limit they get all their reads at once. Otherwise they get more
    /// at each depth, so the depth that the last attempt stopped at must have a solution.
    pub(crate) fn has_tried_finders(&self, aim: Aim) -> bool {
        self.deferred.lock().as_deref().is_some_and(|Deferred { search, asked, .. }| {
            aim == Aim::First || search.solutions().is_some() && search.depth() == *asked
        })
    }

    /// The solutions of `depth` moves, all or one, if the backlog has the answer, or else
    /// [`Stop::Deferred`] if the backlog should get it, or else nothing.
    pub(crate) fn ask(
        &self,
        (cube, depth, wants_all): (&Cube, Depth, bool),
        is_worth_waiting: impl FnOnce(&Backlog) -> bool,
    ) -> Result<Option<Vec<Alg>>, Stop> {
        let mut deferred = self.deferred.lock();
        let Some(Deferred { search, asked, fault }) = deferred.as_deref_mut() else {
            if !self.backlog.is_some_and(is_worth_waiting) {
                return Ok(None);
            }
            let search = Deepening::new(*cube, depth, wants_all);
            *deferred = Some(Box::new(Deferred { search, asked: depth, fault: None }));
            return Err(Stop::Deferred);
        };
        if search.depth() > depth {
            Ok(Some(Vec::new()))
        } else if let Some(solutions) = search.solutions() {
            Ok(Some(solutions.to_vec()))
        } else {
            search.skip_to(depth);
            *asked = depth;
            Err(fault.clone().unwrap_or(Stop::Deferred))
        }
    }

    /// Ends an attempt that wants no solution longer than `deepest`. Its `effort` and that of the
    /// deferred search each get the other's work.
    pub(crate) fn settle(&self, deepest: Depth, effort: &Effort<'_>) {
        if let Some(Deferred { search, .. }) = self.deferred.lock().as_deref_mut() {
            effort.add(search.nodes, search.time);
            (search.nodes, search.time) = (effort.nodes(), effort.time());
            search.set_limit(deepest);
        }
    }
}
