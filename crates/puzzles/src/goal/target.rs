//! The pattern to reach, and how a position looks to it.
//!
//! In each orbit, a target either has the puzzle's own pieces, in any order, or it is a *mask*: it
//! gives the piece that is at home in each place a new label, so that several become identical.

use tripole_core::ColdSort;

use crate::{
    Pattern, Puzzle,
    pattern::{Class, Piece},
    position::is_pattern,
    puzzle::quoted,
};

/// A pattern to reach.
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) pattern: Pattern,
    /// The solved puzzle with the target's classes of pieces: where a scramble starts.
    pub(crate) solved: Pattern,
    /// Whether it is a user's mask on another side. That judges only positions in the puzzle's own pieces.
    pub(crate) is_turned: bool,
}

fn labels(pieces: &[Piece]) -> Vec<u8> {
    let mut labels: Vec<u8> = pieces.iter().map(|piece| piece.class.label).collect();
    labels.cold_sort();
    labels
}

fn in_class(piece: Piece, class: Class) -> Piece {
    Piece { class, twist: piece.twist % class.modulus }
}

/// `pieces`, if they have the labels of `from`, each in the one class that `to` has in the places
/// of its label, and with its twist counted as there.
fn relabelled(pieces: &[Piece], from: &[Piece], to: &[Piece]) -> Option<Vec<Piece>> {
    let relabel = |&piece: &Piece| {
        let same = from.iter().zip(to).filter(|(from, _)| from.class.label == piece.class.label);
        let mut seen = same.map(|(&from, to)| {
            let untwist = to.class.modulus - in_class(from, to.class).twist;
            in_class(piece, to.class).twisted(to.twist).twisted(untwist)
        });
        seen.next().filter(|&first| seen.all(|it| it == first))
    };
    (labels(pieces) == labels(from)).then(|| pieces.iter().map(relabel).collect())?
}

impl Target {
    /// The target that `text` gives as moves or as a pattern. No moves are the solved puzzle.
    pub fn new(puzzle: &Puzzle, text: &str) -> Result<Target, String> {
        if !is_pattern(text) {
            let solved = puzzle.solved.clone();
            return Ok(Target { pattern: puzzle.after(&solved, text)?, solved, is_turned: false });
        }
        let (pattern, mut solved) = (puzzle.pattern(text)?, Vec::new());
        for places in puzzle.orbits.iter().map(|orbit| orbit.places.clone()) {
            let (home, wanted) = (&puzzle.solved.0[places.clone()], &pattern.0[places.clone()]);
            let masked = || home.iter().zip(wanted).map(|(&it, mask)| in_class(it, mask.class));
            if puzzle.solved.classes(places.clone()) == pattern.classes(places) {
                solved.extend(home);
            } else {
                solved
                    .extend(relabelled(home, wanted, wanted).unwrap_or_else(|| masked().collect()));
            }
        }
        Ok(Target { pattern, solved: Pattern(solved), is_turned: false })
    }

    /// Itself, and if it is a mask of the solved puzzle, the same on each other side. With each comes the
    /// number of the rotation that takes it back.
    pub fn on_every_side(&self, puzzle: &Puzzle) -> Vec<(Target, usize)> {
        let is_mask = self.pattern == self.solved && self.solved != puzzle.solved;
        let rotations = puzzle.rotations().filter(|_| is_mask).unwrap_or_default();
        let turned = rotations.iter().enumerate().skip(1).map(|(number, rotation)| {
            let pattern = self.pattern.after(&rotation.effect.inverse());
            (Target { solved: pattern.clone(), pattern, is_turned: true }, number)
        });
        [(self.clone(), 0)].into_iter().chain(turned).collect()
    }

    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The position that `text` gives as a scramble or as a pattern, in the target's pieces.
    pub fn position(&self, puzzle: &Puzzle, text: &str) -> Result<Pattern, String> {
        match is_pattern(text) {
            true => self.relabel(puzzle, &puzzle.pattern(text)?),
            false => puzzle.after(&self.solved, text),
        }
    }

    /// A pattern that a user has `given`, in the target's pieces.
    pub(crate) fn relabel(&self, puzzle: &Puzzle, given: &Pattern) -> Result<Pattern, String> {
        let mut seen = Vec::new();
        for orbit in &puzzle.orbits {
            let [pieces, wanted, home, masked] =
                [given, &self.pattern, &puzzle.solved, &self.solved]
                    .map(|pattern| &pattern.0[orbit.places.clone()]);
            let is_in_its_pieces =
                given.classes(orbit.places.clone()) == self.pattern.classes(orbit.places.clone());
            if is_in_its_pieces && !self.is_turned {
                seen.extend(pieces);
                continue;
            }
            let fault = |cause: &str| format!("orbit {}: {cause}", quoted(&orbit.name));
            let new = relabelled(pieces, wanted, wanted)
                .filter(|_| !self.is_turned)
                .or_else(|| relabelled(pieces, home, masked));
            let new = new.ok_or_else(|| fault("its pieces are not those of the target"))?;
            if pieces.iter().zip(&new).any(|(old, new)| old.class.modulus % new.class.modulus != 0)
            {
                return Err(fault("it ignores an orientation that the target asks for"));
            }
            seen.extend(new);
        }
        Ok(Pattern(seen))
    }
}
