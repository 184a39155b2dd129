//! A mask: which pieces a goal cannot tell apart, and whose orientation it ignores.
//!
//! A first layer, for one, sees each bottom piece as itself, and all the top ones as one blank. Searches
//! run on patterns of such classes, which are far fewer than the positions.

use std::ops::Range;

use crate::{
    Pattern, Puzzle, matching,
    pattern::{Class, Piece},
};

/// Whether the piece from some home, with some twist, may lie at a place.
pub(crate) type Allows<'a> = Box<dyn Fn((usize, u8), usize) -> bool + 'a>;

/// For each piece, by its home, what it is seen as when it has no twist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mask(pub Pattern);

impl Mask {
    /// The coarsest mask through which all of `goals` can be judged. A class has the label of its first piece.
    pub fn of(puzzle: &Puzzle, goals: &[&Allows<'_>]) -> Mask {
        let mut seen = Vec::new();
        for orbit in &puzzle.orbits {
            let (places, sides) = (orbit.places.clone(), orbit.sides);
            // Whether `a`, twisted further by `offset`, is allowed wherever `b` is, and nowhere else.
            let are_alike = |a: usize, offset: u8, b: usize| {
                let further = |twist| puzzle.home.0[a].twisted(twist).twisted(offset).twist;
                let mut all =
                    places.clone().flat_map(|at| (0..sides).map(move |twist| (at, twist)));
                all.all(|(at, twist)| {
                    goals
                        .iter()
                        .all(|allows| allows((a, further(twist)), at) == allows((b, twist), at))
                })
            };
            seen.extend(places.clone().map(|home| {
                let modulus = (1..sides).find(|&it| are_alike(home, it, home)).unwrap_or(sides);
                let mut twins = places.clone().flat_map(|a| (0..modulus).map(move |it| (a, it)));
                let (first, twist) =
                    twins.find(|&(a, it)| are_alike(a, it, home)).unwrap_or((home, 0));
                Piece { class: Class { modulus, label: (first - places.start) as u8 }, twist }
            }));
        }
        Mask(Pattern(seen))
    }

    /// The mask that gives each class of `pattern` the label of its first place, with no twist there. It
    /// takes a pattern of distinct pieces to the solved one. There is none unless labels tell the classes.
    pub fn renaming(puzzle: &Puzzle, pattern: &Pattern) -> Option<Mask> {
        let mut renamed = puzzle.home.clone();
        for places in puzzle.orbits.iter().map(|orbit| orbit.places.clone()) {
            let pieces = &pattern.0[places.clone()];
            for Piece { class, .. } in pieces {
                let label = pieces.iter().position(|it| it.class.label == class.label)?;
                (pieces[label].class == *class).then_some(())?;
                let first = Piece { class: Class { label: label as u8, ..*class }, twist: 0 };
                *renamed.0[places.clone()].get_mut(usize::from(class.label))? =
                    first.twisted(class.modulus - pieces[label].twist);
            }
        }
        Some(Mask(renamed))
    }

    /// `pieces` as it sees them.
    #[inline]
    pub fn apply(&self, puzzle: &Puzzle, pieces: &Pattern) -> Pattern {
        let mut seen = pieces.clone();
        for orbit in &puzzle.orbits {
            let classes = &self.0.0[orbit.places.clone()];
            for piece in &mut seen.0[orbit.places.clone()] {
                *piece = classes[usize::from(piece.class.label)].twisted(piece.twist);
            }
        }
        seen
    }

    /// Some pieces that it sees as `pattern`, for a mask that [`Mask::of`] made.
    pub fn pieces_under(&self, puzzle: &Puzzle, pattern: &Pattern) -> Pattern {
        let mut pieces = Vec::new();
        for orbit in &puzzle.orbits {
            let mut homes = Vec::from_iter(orbit.places.clone());
            for seen in &pattern.0[orbit.places.clone()] {
                let twin = homes.iter().position(|&home| self.0.0[home].class == seen.class);
                let home = homes.remove(twin.expect("a pattern has the mask's pieces"));
                let twist = seen.twisted(seen.class.modulus - self.0.0[home].twist).twist;
                pieces.push(puzzle.home.0[home].twisted(twist));
            }
        }
        Pattern(pieces)
    }

    /// Every way to put its classes where they are allowed, unless there are more than `most`. Some may
    /// be out of reach of any moves. The mask is one that [`Mask::of`] made.
    pub fn arrangements(
        &self,
        puzzle: &Puzzle,
        allows: &Allows<'_>,
        most: usize,
    ) -> Result<Option<Vec<Pattern>>, String> {
        let mut all: Vec<Vec<Piece>> = vec![Vec::new()];
        for orbit in &puzzle.orbits {
            let places = orbit.places.clone();
            let choices = |class: Class| -> Choices {
                let first = places.start + usize::from(class.label);
                let twists = |at: usize| {
                    (0..class.modulus).filter(move |&it| allows((first, it), at)).collect()
                };
                (class, places.clone().map(twists).collect())
            };
            let mut left = Vec::from_iter(self.0.classes(places.clone()).into_iter().map(choices));
            let mut found: Vec<Vec<Piece>> = Vec::new();
            if can_fill(&left, 0..places.len()) {
                fill(&mut left, &mut Vec::new(), (&mut found, most));
            }
            if found.len() * all.len() > most {
                return Ok(None);
            }
            let longer = |start: &Vec<Piece>| {
                Vec::from_iter(found.iter().map(|it| [&start[..], it].concat()))
            };
            all = all.iter().flat_map(longer).collect();
        }
        let finished = |pieces| match puzzle.stickers() {
            Some(stickers) => stickers.with_relative_twists(Pattern(pieces)),
            None => Ok(Pattern(pieces)),
        };
        all.into_iter().map(finished).collect::<Result<_, _>>().map(Some)
    }
}

/// A piece's class, and by place the twists that it may have there.
type Choices = (Class, Vec<Vec<u8>>);

fn can_fill(pieces: &[Choices], places: Range<usize>) -> bool {
    let fits = |place: usize, piece: usize| !pieces[piece].1[places.start + place].is_empty();
    matching::perfect(places.len(), &fits).is_some()
}

/// Adds to `found` each way to put the pieces that are `left` after those that are `placed`, until it
/// has more than `most`. There is at least one way, and no branch is entered that has none.
fn fill(
    left: &mut Vec<Choices>,
    placed: &mut Vec<Piece>,
    (found, most): (&mut Vec<Vec<Piece>>, usize),
) {
    if left.is_empty() {
        return found.push(placed.clone());
    }
    let at = placed.len();
    let is_first_of_class = |&piece: &usize| piece == 0 || left[piece - 1].0 != left[piece].0;
    let pieces = (0..left.len()).filter(is_first_of_class).filter(|&it| !left[it].1[at].is_empty());
    let pieces = Vec::from_iter(pieces);
    for &number in &pieces {
        let piece = left.remove(number);
        if pieces.len() == 1 || can_fill(left, at + 1..at + 1 + left.len()) {
            for &twist in &piece.1[at] {
                if found.len() <= most {
                    placed.push(Piece { class: piece.0, twist });
                    fill(left, placed, (found, most));
                    placed.pop();
                }
            }
        }
        left.insert(number, piece);
    }
}
