//! Which of a cube's stickers its goal is about.

use tripole_core::{
    NamedGoal, Stickers, Symmetry,
    notation::{self, Held},
};
use tripole_draw::Step;
use tripole_formats::record::Record;

/// For each sticker of the scrambled cube, `1` if the solution brings it to where the goal looks.
pub fn marks(record: &Record) -> Option<String> {
    let first = |field: &Option<String>| Some(field.as_deref()?.split('|').next()?.to_owned());
    let (goal, solution) = (first(&record.goal)?, record.solution.as_deref()?);
    let frame_after = |text: &str| Some(Held::after(notation::parse_turns(text).ok()?).frame);
    let side = first(&record.orientation).and_then(|turns| frame_after(&turns));
    let side = side.map_or(Symmetry::IDENTITY, |frame| frame.rotation());
    let end = frame_after(solution)?.rotation();

    let mut marked = [false; 54];
    for part in goal.split('+') {
        let picture = picture(part)?.rotated(side.inverse()).rotated(end);
        marked.iter_mut().zip(picture.0).for_each(|(mark, colour)| *mark |= colour.is_some());
    }
    // A move's motion gives, for each place, the place that its sticker comes from.
    for Step { motion, .. } in Step::all(solution).ok()?.iter().rev() {
        let after = marked;
        (0..54).for_each(|place| marked[usize::from(motion.0[place])] = after[place]);
    }
    marked.contains(&false).then(|| marked.iter().map(|&it| if it { '1' } else { '0' }).collect())
}

fn picture(goal: &str) -> Option<Stickers> {
    let stickers = || notation::parse_stickers(goal, &notation::Options::default()).ok();
    match NamedGoal::find(goal) {
        Some(named) => (!named.has_choices()).then(|| named.picture()),
        None => stickers(),
    }
}
