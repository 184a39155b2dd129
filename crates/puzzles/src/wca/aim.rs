//! What is asked of one of the three puzzles, which may end up held in any way.

use tripole_core::{Metric, simd::Simd};

use super::{Data, Event, Position};
use crate::{Moves, Pattern, Problem, Space, pattern::Piece};

/// Some moves of an event, and a position to reach with them, however the puzzle is then held.
///
/// If the moves leave a corner alone, that corner says how the puzzle will be held at the end. The
/// pieces are then renamed after where they must go, so that every position has the same one target.
/// Otherwise there is a target for each way to hold the puzzle.
pub struct Aim {
    event: Event,
    moves: Moves,
    /// The position to reach, held in each way.
    held: Vec<Pattern>,
    ends: Vec<Position>,
    /// For each of those, by the first place of a piece's orbit plus its label: the piece that it is
    /// renamed to when it has no twist.
    renamings: Vec<Vec<Piece>>,
    /// By place, the first of its orbit.
    firsts: Vec<usize>,
    /// A place that the moves leave alone, and whose piece differs in all of `held`.
    anchor: Option<usize>,
}

impl Aim {
    /// The aim of reaching `target`, or else the solved puzzle, with the moves in `list`.
    pub fn new(
        event: Event,
        list: Option<&str>,
        metric: Metric,
        target: Option<&Position>,
    ) -> Result<Aim, String> {
        let Data { puzzle, packing, rotations, .. } = event.data();
        let moves = Moves::new(puzzle, Some(list.unwrap_or(event.usual_moves())), metric)?;
        if let Some(step) = moves.steps.iter().find(|step| rotations.contains(&step.effect)) {
            return Err(format!("`{}` is a rotation, which is not a move", step.name));
        }
        let target = packing.unpack(target.unwrap_or(&packing.solved));
        let held: Vec<Pattern> = rotations.iter().map(|rotation| target.after(rotation)).collect();
        let is_anchor = |&place: &usize| {
            let mut pieces: Vec<Piece> = held.iter().map(|pattern| pattern.0[place]).collect();
            pieces.sort();
            pieces.is_sorted_by(|a, b| a < b)
                && moves.steps.iter().all(|it| !it.effect.touches(place))
        };
        let anchor = (0..target.0.len()).find(is_anchor);
        let orbits = puzzle.orbits.iter().flat_map(|it| it.places.clone().map(|_| it.places.start));
        let firsts: Vec<usize> = orbits.collect();
        let renaming = |end: &Pattern| {
            let mut renaming = puzzle.solved.0.clone();
            for ((piece, home), first) in end.0.iter().zip(&puzzle.solved.0).zip(&firsts) {
                renaming[first + usize::from(piece.class.label)] =
                    home.twisted(piece.class.modulus - piece.twist);
            }
            renaming
        };
        let renamings = held.iter().map(renaming).collect();
        let ends = held.iter().filter_map(|end| packing.pack(end)).collect();
        Ok(Aim { event, moves, held, ends, renamings, firsts, anchor })
    }

    /// The moves.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether the pieces are renamed, so that the one target is the solved puzzle.
    fn renames(&self) -> bool {
        self.anchor.is_some() || self.held.len() == 1
    }

    fn targets(&self) -> Vec<Pattern> {
        if self.renames() { vec![self.event.puzzle().solved.clone()] } else { self.held.clone() }
    }

    /// The problem of the positions that [`Aim::renamed`] gives.
    pub fn problem(&self, simd: Simd) -> Problem {
        Problem::new(&self.moves, self.targets(), simd)
    }

    /// The space of that problem, and how many of its patterns are one position held in other ways.
    pub fn space(&self) -> (Space, u64) {
        let targets = self.targets();
        let ways = targets.len() as u64;
        (Space::new(&self.moves, targets), ways)
    }

    /// `position` as the problem takes it.
    pub fn renamed(&self, position: &Position) -> Pattern {
        let mut pattern = self.event.data().packing.unpack(position);
        let fits = |held: &Pattern| self.anchor.is_none_or(|at| held.0[at] == pattern.0[at]);
        if let Some(held) = self.held.iter().position(fits).filter(|_| self.renames()) {
            for (piece, first) in pattern.0.iter_mut().zip(&self.firsts) {
                *piece = self.renamings[held][first + usize::from(piece.class.label)]
                    .twisted(piece.twist);
            }
        }
        pattern
    }

    /// Whether `path` of `problem` takes `position`, not renamed, to the target held in some way.
    pub fn replay(&self, problem: &Problem, position: &Position, path: &[u16]) -> bool {
        let turns = path.iter().map(|&step| problem.step(step).turn);
        self.ends.contains(&self.event.data().packing.after(position, turns))
    }
}
