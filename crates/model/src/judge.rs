//! Whether a cube is where a record says that its solution leads.

use crate::{Cube, Sequence, cube::GRAY, goals};

/// Checks that `cube` meets a record's `goal` under its `orientation`; no goal is the solved cube,
/// and `A+B` is both.
///
/// The cube is judged against its centres, however it is held: it is put upright, and then turned
/// over by `orientation`. A goal that this model cannot judge is an error too: nothing passes
/// unchecked.
pub fn judge(cube: &Cube, goal: Option<&str>, orientation: Option<&str>) -> Result<(), String> {
    let rotations = orientation.unwrap_or_default();
    if rotations.split_whitespace().any(|word| !word.starts_with(['x', 'y', 'z'])) {
        return Err(format!("the orientation {rotations:?} is not a rotation"));
    }
    let upright = cube.upright().ok_or("the centres are those of no real cube")?;
    let cube = upright.after(&rotations.parse::<Sequence>()?).renamed();
    let Some(goal) = goal else { return shows(&cube, &Cube::solved()) };
    goal.split('+').try_for_each(|goal| reaches(&cube, goal))
}

fn reaches(cube: &Cube, goal: &str) -> Result<(), String> {
    match goals::meets(cube, goal) {
        Some(true) => Ok(()),
        Some(false) => Err(format!("the moves do not reach {goal}: {cube}")),
        None => {
            shows(cube, &goal.parse().map_err(|cause| format!("cannot judge the goal: {cause}"))?)
        }
    }
}

/// A gray sticker may lie anywhere on a whole goal. What a partial goal asks for must be seen.
fn shows(cube: &Cube, wanted: &Cube) -> Result<(), String> {
    let is_whole = !wanted.0.contains(&GRAY);
    let fits =
        |seen: char, wanted: char| seen == wanted || wanted == GRAY || is_whole && seen == GRAY;
    match cube.0.iter().zip(wanted.0).filter(|&(&seen, wanted)| !fits(seen, wanted)).count() {
        0 => Ok(()),
        wrong => Err(format!("the moves leave {wrong} stickers wrong: {cube}")),
    }
}
