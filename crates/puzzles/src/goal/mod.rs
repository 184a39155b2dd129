//! What to reach: some stickers of a built-in puzzle, or a pattern of a definition.

mod mask;
mod target;

pub(crate) use mask::{Allows, Mask};
pub use target::Target;
use tripole_registry::GRAY;

use crate::{Pattern, Puzzle, puzzle::quoted};

/// The most arrangements of its classes of pieces that one goal may have.
const MAX_ARRANGEMENTS: usize = 2_000;

/// A set of positions, of which a search may reach any.
#[derive(Clone, Debug)]
pub struct Goal {
    /// What records call it; nothing for the solved puzzle.
    pub name: Option<String>,
    pub(crate) wanted: Wanted,
}

#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    /// A face's letter for each sticker, or gray where it does not matter.
    Stickers(Vec<u8>),
    Pattern(Target),
}

impl Goal {
    /// The solved puzzle.
    pub fn solved(puzzle: &Puzzle) -> Goal {
        Goal { name: None, ..Goal::position(puzzle, "").expect("no moves are the solved puzzle") }
    }

    /// The goal of reaching the position in `text`.
    pub fn position(puzzle: &Puzzle, text: &str) -> Result<Goal, String> {
        let (name, wanted) = match puzzle.entry() {
            Some(_) => {
                let letters = puzzle.facelets(&puzzle.position(text)?).unwrap_or_default();
                (letters.clone(), Wanted::Stickers(letters.into_bytes()))
            }
            None => (text.to_owned(), Wanted::Pattern(Target::new(puzzle, text)?)),
        };
        Ok(Goal { name: Some(name), wanted })
    }

    /// The goal in `text`: a name in the registry, stickers, or several of those between `+`. For a
    /// definition it is moves or a pattern.
    pub fn parse(puzzle: &Puzzle, text: &str) -> Result<Goal, String> {
        let Some(entry) = puzzle.entry() else { return Goal::position(puzzle, text) };
        let (mut names, mut all) = (Vec::new(), vec![GRAY; entry.solved().len()]);
        for part in text.split('+').map(str::trim) {
            let (name, stickers) = match entry.goal(part) {
                Some(goal) => (goal.name.to_owned(), goal.stickers),
                None if part.chars().count() >= all.len() => {
                    let fault = |cause| format!("cannot use the goal {}: {cause}", quoted(part));
                    let letters = puzzle.facelets(&puzzle.position(part).map_err(fault)?);
                    letters.map(|it| (it.clone(), it)).unwrap_or_default()
                }
                None => {
                    let known = Vec::from_iter(entry.goals().map(|goal| goal.name)).join(", ");
                    let (part, title, count) = (quoted(part), entry.title, all.len());
                    return Err(format!(
                        "the {title} has no goal {part}; give {count} stickers or one of {known}"
                    ));
                }
            };
            for (known, letter) in all.iter_mut().zip(stickers.bytes()).filter(|it| it.1 != GRAY) {
                if ![GRAY, letter].contains(&std::mem::replace(known, letter)) {
                    return Err(format!("no position meets all of {} at once", quoted(text)));
                }
            }
            names.push(name);
        }
        Ok(Goal { name: Some(names.join("+")), wanted: Wanted::Stickers(all) })
    }
}

impl Wanted {
    /// Which pieces it allows where, on a puzzle that has `paint`.
    ///
    /// Under whole stickers, a gray one may lie anywhere. Where they have gray of their own, what they do
    /// ask for must be seen.
    pub fn allows<'a>(&'a self, puzzle: &'a Puzzle, paint: Option<&'a [u8]>) -> Allows<'a> {
        match self {
            Wanted::Pattern(Target { pattern, solved, .. }) => {
                Box::new(|(home, twist), place| solved.0[home].twisted(twist) == pattern.0[place])
            }
            Wanted::Stickers(wanted) => {
                let stickers = puzzle.stickers().expect("only a built-in puzzle has such a goal");
                let (paint, is_whole) =
                    (paint.unwrap_or(&stickers.solved), !wanted.contains(&GRAY));
                let agrees = move |home: usize, at: usize| {
                    [GRAY, paint[home]].contains(&wanted[at]) || is_whole && paint[home] == GRAY
                };
                Box::new(move |piece, place| stickers.fits(piece, place, agrees))
            }
        }
    }

    /// What it tells apart on a puzzle that has `paint`, and the patterns of those classes that meet it.
    pub fn masked(
        &self,
        puzzle: &Puzzle,
        paint: Option<&[u8]>,
    ) -> Result<(Mask, Vec<Pattern>), String> {
        if let Wanted::Pattern(Target { pattern, solved, .. }) = self {
            return Ok((Mask(solved.clone()), vec![pattern.clone()]));
        }
        let allows = self.allows(puzzle, paint);
        let mask = Mask::of(puzzle, &[&allows]);
        let patterns = mask.arrangements(puzzle, &allows, MAX_ARRANGEMENTS)?;
        Ok((mask, patterns.ok_or("the goal can be met in too many ways; colour more stickers")?))
    }
}
