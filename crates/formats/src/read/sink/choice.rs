//! Whether a scramble is of the puzzle and the event that are asked for.

use tripole_registry::BuiltIn;

use crate::read::{
    cube::{Class, classify},
    options::{InputFormat, Options},
    puzzle::{Label, Puzzle, PuzzleKind, Puzzles, Shape},
};

/// What `scramble` is for, if its label or its shape tells.
pub fn kind(label: Label, scramble: &str, options: &Options) -> Option<PuzzleKind> {
    if let Some(kind) = of_other_stickers(scramble, options) {
        return Some(kind);
    }
    // Only a bigger cube's shape counts without a label or against a firm one.
    let may_be_big = scramble.len() >= 70 && scramble.bytes().any(|byte| byte > b'Z');
    if matches!(label, Label::None | Label::Firm(_))
        && (!may_be_big || options.puzzles.usual() == Puzzle::Defined)
    {
        return label.kind();
    }
    // Face turns may have a cube's shape, but only a Megaminx's scrambler writes `U2'`.
    if options.puzzles.is_megaminx()
        && label.kind() == Some(PuzzleKind::MEGAMINX)
        && scramble.contains("2'")
    {
        return label.kind();
    }
    match label.judge(&Shape::of(scramble)) {
        Some(PuzzleKind::BIGGER_CUBE) if options.format == InputFormat::Moves => label.kind(),
        kind => kind,
    }
}

/// The puzzle whose stickers `text` is, unless that is the usual one. Its face letters would pass for moves.
fn of_other_stickers(text: &str, options: &Options) -> Option<PuzzleKind> {
    text.as_bytes().first_chunk::<24>().filter(|start| start.iter().all(u8::is_ascii_uppercase))?;
    let usual =
        options.puzzles.usual().built_in().filter(|_| options.format != InputFormat::Moves)?;
    let word = text.split(' ').next()?;
    let is_of = |puzzle: &&BuiltIn| {
        let is_few = |face| word.matches(face).count() <= puzzle.stickers_per_face;
        *puzzle != usual && puzzle.is_stickers(word) && puzzle.faces.chars().all(is_few)
    };
    PuzzleKind::from_id(tripole_registry::ALL.into_iter().find(is_of)?.id)
}

/// The puzzle of a scramble of this `kind` if it is wanted, or else what it is for.
pub fn puzzle(
    label: Label,
    kind: Option<PuzzleKind>,
    scramble: &str,
    options: &Options,
) -> Result<Puzzle, &'static str> {
    let (events, usual) = (&options.events, options.puzzles.usual());
    let puzzle = match (kind, &options.puzzles) {
        (None, _) => Some(usual),
        (Some(kind), Puzzles::All) => kind.puzzle().filter(|it| it.is_in_all).map(Puzzle::BuiltIn),
        (Some(kind), Puzzles::One(wanted)) => (kind.puzzle() == Some(wanted)).then_some(usual),
        (Some(kind), Puzzles::Defined { id, .. }) => match id.and_then(PuzzleKind::from_id) {
            Some(own) if ![PuzzleKind::SOME_OTHER, PuzzleKind::BIGGER_CUBE].contains(&kind) => {
                own.name() == kind.name()
            }
            // Where either puzzle has no name that we know, the moves must tell.
            _ => ![Class::Text, Class::Typo].contains(&classify(scramble, options)),
        }
        .then_some(usual),
    };
    let is_event = match (label, kind) {
        (Label::Unknown, _) => false,
        (Label::Hint(_), _) => true,
        (_, Some(PuzzleKind::Cube3(event))) => events.contains(&event),
        _ => true,
    };
    match puzzle.ok_or(kind.map_or("", PuzzleKind::name))? {
        puzzle if puzzle == Puzzle::CUBE3 && !events.is_empty() && !is_event => Err("other events"),
        puzzle => Ok(puzzle),
    }
}
