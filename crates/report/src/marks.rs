//! Which of a cube's stickers its goal is about.

use tripole_core::{
    Cube, Face, Grip, NamedGoal, Position, Stickers, Symmetry,
    notation::{self, HeldCube},
};
use tripole_draw::Step;
use tripole_formats::record::Record;
use tripole_solve::parse_goal;

/// For each sticker of the scrambled cube, `1` if the solution brings it to where the goal looks.
pub fn marks(record: &Record) -> Option<String> {
    let first = |field: &Option<String>| Some(field.as_deref()?.split('|').next()?.to_owned());
    let side = first(&record.orientation).and_then(|turns| notation::parse_turns(&turns).ok());
    let side = side.map_or(Symmetry::IDENTITY, |turns| HeldCube::after(turns).frame.rotation());
    marks_under(record, &first(&record.goal)?, side)
}

/// The same for the `step` of an analysis, which the record's solution builds with a side `down`.
pub fn marks_of_step(record: &Record, step: &str, down: Face) -> Option<String> {
    let (goal, end) = (parse_goal(step).ok()?, end_of(record)?.fixed);
    let mut sides =
        Grip::all().iter().map(|grip| grip.symmetry).filter(|it| it.face(down) == Face::D);
    marks_under(record, step, sides.find(|&side| goal.under(side).contains(&end))?)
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
    for Step { motion, .. } in Step::all(record.solution.as_deref()?).ok()?.iter().rev() {
        let after = marked;
        (0..54).for_each(|place| marked[usize::from(motion.0[place])] = after[place]);
    }
    marked.contains(&false).then(|| marked.iter().map(|&it| if it { '1' } else { '0' }).collect())
}

/// The record's cube after its solution. Under gray stickers it is any that fits.
fn end_of(record: &Record) -> Option<HeldCube> {
    let cube = match notation::parse(record.facelets.as_deref()?, &Default::default()).ok()? {
        Position::Whole(cube) => cube,
        Position::Partial(stickers) => stickers.fit().ok()?,
    };
    let moves = HeldCube::after(notation::parse_turns(record.solution.as_deref()?).ok()?);
    Some(HeldCube { fixed: cube * moves.fixed, ..moves })
}

fn picture(goal: &str, end: &Cube) -> Option<Stickers> {
    match NamedGoal::find(goal) {
        Some(named) => named.picture_met_by(end),
        None => notation::parse_stickers(goal, &notation::Options::default()).ok(),
    }
}
