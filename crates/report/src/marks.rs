//! Which of a cube's stickers its goal is about.

use tripole_batch::verify::Modelled;
use tripole_core::{
    Colour, Cube, Face, Grip, NamedGoal, Position, Sides, Stickers, Symmetry,
    notation::{self, HeldCube},
};
use tripole_draw::AnimatedMove;
use tripole_formats::record::Record;
use tripole_model::Placing;
use tripole_registry::CUBE3;
use tripole_solve::parse_goal;

use crate::rows::built_in;

/// For each sticker of the scrambled cube, `1` if the solution brings it to where the goal looks.
pub fn marks(record: &Record) -> Option<String> {
    let first = |field: &Option<String>| Some(field.as_deref()?.split('|').next()?.to_owned());
    let (puzzle, orientation) = (built_in(record)?, first(&record.orientation));
    if puzzle != CUBE3 {
        let placing = orientation.as_deref().map_or(Placing::AsGiven, Placing::After);
        let colour = first(&record.color);
        return marks_of_other(record, &first(&record.goal)?, placing, colour.as_deref());
    }
    marks_under(record, &first(&record.goal)?, side_of(record))
}

/// The rotation under which the first solution of a 3x3x3's record meets its goal.
pub fn side_of(record: &Record) -> Symmetry {
    let first = record.orientation.as_deref().and_then(|all| all.split('|').next());
    let turns = first.and_then(|turns| notation::parse_turns(turns).ok());
    turns.map_or(Symmetry::IDENTITY, |turns| HeldCube::after(turns).frame.rotation())
}

/// The same for the `step` of an analysis, which the record's solution builds on `colour`, if it has colours.
pub fn marks_of_step(record: &Record, step: &str, colour: Option<Colour>) -> Option<String> {
    if built_in(record)? != CUBE3 {
        let placing = colour.map_or(Placing::AsGiven, |_| Placing::Anywhere);
        return marks_of_other(record, step, placing, colour.map(Colour::name));
    }
    let down = record.sides().unwrap_or(Sides::HOME).of(colour?);
    let (goal, end) = (parse_goal(step).ok()?, end_of(record)?.fixed);
    let mut sides =
        Grip::all().iter().map(|grip| grip.symmetry).filter(|it| it.face(down) == Face::D);
    marks_under(record, step, sides.find(|&side| goal.under(side).contains(&end))?)
}

fn marks_of_other(
    record: &Record,

    goal: &str,
    placing: Placing<'_>,
    colour: Option<&str>,
) -> Option<String> {
    let (start, facelets) = (Modelled::of(record).ok()??, record.facelets.as_deref()?);
    let (end, _) = start.after(record.solution.as_deref()?).ok()?;
    let mut marked = vec![false; facelets.len()];
    start
        .locate(&end, Some(goal), placing, colour)
        .ok()?
        .into_iter()
        .for_each(|at| marked[usize::from(at)] = true);
    written(&marked)
}

/// Marks on every sticker would tell nothing.
fn written(marked: &[bool]) -> Option<String> {
    marked.contains(&false).then(|| marked.iter().map(|&it| if it { '1' } else { '0' }).collect())
}

fn marks_under(record: &Record, goal: &str, side: Symmetry) -> Option<String> {
    let end = end_of(record)?;
    let mut marked = [false; 54];
    for part in goal.split('+') {
        let picture = picture(part, &side.cube(&end.fixed))?
            .rotated(side.inverse())
            .rotated(end.frame.rotation());
        marked.iter_mut().zip(picture.0).for_each(|(mark, colour)| *mark |= colour.is_some());
    }
    // A move's motion gives, for each place, the place that its sticker comes from.
    for AnimatedMove { motion, .. } in
        AnimatedMove::all(record.solution.as_deref()?).ok()?.iter().rev()
    {
        let after = marked;
        (0..54).for_each(|place| marked[usize::from(motion.0[place])] = after[place]);
    }
    written(&marked)
}

/// The record's 3x3x3. Under gray stickers it is any that fits.
pub fn cube_of(record: &Record) -> Option<Cube> {
    match notation::parse(record.facelets.as_deref()?, &Default::default()).ok()? {
        Position::Whole(cube) => Some(cube),
        Position::Partial(stickers) => stickers.fit().ok(),
    }
}

/// That after its solution.
fn end_of(record: &Record) -> Option<HeldCube> {
    let moves = HeldCube::after(notation::parse_turns(record.solution.as_deref()?).ok()?);
    Some(HeldCube { fixed: cube_of(record)? * moves.fixed, ..moves })
}

/// The stickers that `goal` needs, where `end` has them.
pub fn picture(goal: &str, end: &Cube) -> Option<Stickers> {
    match NamedGoal::find(goal) {
        Some(named) => named.picture_met_by(end),
        None => notation::parse_stickers(goal, &notation::Options::default()).ok(),
    }
}
