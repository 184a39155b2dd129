//! Playing a record's moves on its position, under the conditions that it states.

use tripole_core::{Colour, Sides};
use tripole_formats::record::Record;
use tripole_model::{Cube, Metric, Placing, Sequence, judge};
use tripole_puzzles::{Moves, Puzzle, Target};

use super::{Modelled, require};

pub(super) const OUTSIDE: &str = "it has a turn that is not among `moves`";

/// A record's position, ready for any of its solutions.
pub(super) struct Replay<'a> {
    record: &'a Record,
    start: Start<'a>,
    may_have_free_turns: bool,
}

enum Start<'a> {
    Cube(Cube, Metric),
    Other(Modelled<'a>),
    /// With its position's text, which each goal sees in its own way.
    Defined(&'a Puzzle, &'a str, tripole_core::Metric),
}

impl<'a> Replay<'a> {
    pub fn of(
        record: &'a Record,
        definition: Option<&'a Puzzle>,
        may_have_free_turns: bool,
    ) -> Result<Replay<'a>, String> {
        let metric = record.metric.as_deref().ok_or("`metric` is missing")?;
        let name = record.puzzle.as_deref().unwrap_or("333");
        let definition = definition.filter(|puzzle| puzzle.name() == name);
        // A definition may have the name of a built-in puzzle, but its records have no stickers.
        let start = match (record.facelets.as_deref(), Modelled::of(record)?, definition) {
            (Some(_), ..) if name == "333" => Start::Cube(cube_of(record)?, metric.parse()?),
            (_, Some(start), _) => Start::Other(start),
            (.., Some(puzzle)) => {
                let input = record.input.as_deref().ok_or("`input` is missing")?;
                Start::Defined(puzzle, input, metric.parse()?)
            }
            _ if name == "333" => return Err("`facelets` is missing".to_owned()),
            _ => {
                return Err(format!(
                    "this record of {name:?} needs its definition: give --puzzle FILE.json"
                ));
            }
        };
        Ok(Replay { record, start, may_have_free_turns })
    }

    /// The length of `moves`, if they meet the goal, with the colour that is to be `down`. The record's
    /// first solution must meet its first goal and orientation, and the others any of them.
    pub fn length(&self, moves: &str, is_first: bool, down: Option<&str>) -> Result<u32, String> {
        let each = |field: &'a Option<String>| -> Vec<Option<&'a str>> {
            let most = if is_first { 1 } else { usize::MAX };
            field.as_deref().map_or(vec![None], |it| it.split('|').take(most).map(Some).collect())
        };
        let (goals, mut orientations) = (each(&self.record.goal), each(&self.record.orientation));
        let has_no_stray = self.may_have_free_turns || !moves.contains('(');
        require(has_no_stray, "it has a free turn, but `auf` is not true")?;
        match self.start {
            Start::Cube(cube, metric) => {
                let sequence = sequence_in(self.record, moves)?;
                let down = down.map(str::parse::<Colour>).transpose()?;
                if let Some((colour, sides)) = down.and_then(|it| Some((it, self.record.sides()?)))
                {
                    orientations.retain(|it| is_down(colour, sides, it.unwrap_or_default()));
                    require(
                        !orientations.is_empty(),
                        format_args!(
                            "`color` is {colour}, but `orientation` does not bring that down"
                        ),
                    )?;
                }
                let end = cube.after(&sequence);
                meets_any(&goals, &orientations, |goal, orientation| {
                    judge(&end, goal, orientation)
                })?;
                Ok(sequence.length(metric))
            }
            Start::Other(ref start) => {
                let (end, length) = start.after(moves)?;
                meets_any(&goals, &orientations, |goal, orientation| {
                    let placing = orientation.map_or(Placing::AsGiven, Placing::After);
                    start.locate(&end, goal, placing, down).map(drop)
                })?;
                Ok(length)
            }
            Start::Defined(puzzle, input, metric) => {
                meets_any(&goals, &orientations, |goal, orientation| {
                    let target = Target::new(puzzle, goal.unwrap_or_default())?;
                    let reaches = |side: &Target| {
                        let end = puzzle.after(&side.position(puzzle, input)?, moves)?;
                        let held = puzzle.after(&end, orientation.unwrap_or_default())?;
                        require(held == *target.pattern(), "the moves do not reach the target")
                    };
                    let sides = orientation.into_iter().flat_map(|_| target.on_every_side(puzzle));
                    let mut others = sides.map(|(side, _)| reaches(&side));
                    reaches(&target).or_else(|cause| require(others.any(|it| it.is_ok()), cause))
                })?;
                let counted = without_free_turns(moves);
                let list = self.record.moves.as_deref();
                let allowed =
                    list.map(|list| Moves::new(puzzle, Some(list), metric)).transpose()?;
                require(allowed.is_none_or(|it| counted.iter().all(|word| it.has(word))), OUTSIDE)?;
                puzzle.length(&counted.join(" "), metric)
            }
        }
    }
}

/// Checks that `judge` passes some goal under some orientation. The error is the first one's.
fn meets_any(
    goals: &[Option<&str>],
    orientations: &[Option<&str>],
    judge: impl Fn(Option<&str>, Option<&str>) -> Result<(), String>,
) -> Result<(), String> {
    let ways = goals.iter().flat_map(|&goal| orientations.iter().map(move |&it| (goal, it)));
    let mut verdicts = ways.map(|(goal, orientation)| judge(goal, orientation));
    let first = verdicts.next().unwrap_or(Ok(()));
    first.or_else(|cause| require(verdicts.any(|it| it.is_ok()), cause))
}

/// The words of a definition's solution, but for a first and a last turn of U in parentheses.
fn without_free_turns(moves: &str) -> Vec<&str> {
    let is_free = |word: &str| {
        let amount = word.strip_prefix("(U").and_then(|it| it.strip_suffix(')'));
        amount.is_some_and(|it| it.chars().all(|c| c.is_ascii_digit() || c == '\''))
    };
    let mut words = Vec::from_iter(moves.split_whitespace());
    words.pop_if(|last| is_free(last));
    words.drain(..usize::from(words.first().is_some_and(|first| is_free(first))));
    words
}

/// Whether `rotation` brings `colour` to the bottom.
fn is_down(colour: Colour, sides: Sides, rotation: &str) -> bool {
    let bottom = |rotation: Sequence| Cube::solved().after(&rotation).centres()[3];
    rotation.parse().map(bottom) == Ok(sides.of(colour).letter())
}

/// The record's `input`, if that is plain moves of the 3x3x3.
pub(super) fn scramble_of(record: &Record) -> Option<Sequence> {
    /// More bare letters than this may be stickers.
    const MAX_LETTERS: usize = 44;
    let is_plain = |text: &&str| {
        !text.contains('(')
            && (text.contains(['\'', '2']) || text.split_whitespace().count() <= MAX_LETTERS)
    };
    record.input.as_deref().filter(is_plain)?.parse().ok()
}

/// The record's 3x3x3, which must be what its scramble makes.
pub(super) fn cube_of(record: &Record) -> Result<Cube, String> {
    let cube: Cube = record.facelets.as_deref().ok_or("`facelets` is missing")?.parse()?;
    let agrees = scramble_of(record).is_none_or(|it| Cube::solved().after(&it).renamed() == cube);
    require(agrees, "`facelets` is not the cube that `input` makes").map(|()| cube)
}

/// The `moves` of a 3x3x3, if they keep to the record's list.
pub(super) fn sequence_in(record: &Record, moves: &str) -> Result<Sequence, String> {
    let sequence: Sequence = moves.parse()?;
    let list = record.moves.as_ref().map(|list| list.replace(',', " ").parse::<Sequence>());
    let list = list.transpose().map_err(|cause| format!("`moves`: {cause}"))?;
    // A cost may choose how the cube is held at the start.
    require(list.is_none_or(|it| sequence.keeps_to(&it, record.cost.is_some())), OUTSIDE)
        .map(|()| sequence)
}
