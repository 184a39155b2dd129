//! Whether a cube is where a record says that its solution leads.

use crate::{Cube, cube::GRAY};

/// Checks that `cube` meets a record's `goal` under its `orientation`; no goal is the solved cube.
///
/// The cube is judged against its centres, however it is held, and gray matches any colour. A goal
/// that this model cannot judge is an error too: nothing passes unchecked.
pub fn judge(cube: &Cube, goal: Option<&str>, orientation: Option<&str>) -> Result<(), String> {
    if let Some(rotation) = orientation.filter(|rotation| !rotation.trim().is_empty()) {
        return Err(format!("this release cannot judge a goal under the rotation {rotation:?}"));
    }
    let wanted = match goal {
        None => Cube::solved(),
        Some(goal) => goal.parse().map_err(|cause| format!("cannot judge the goal: {cause}"))?,
    };
    let cube = cube.upright().ok_or("the centres are those of no real cube")?;
    let clash =
        |&(&seen, wanted): &(&char, char)| ![wanted, GRAY].contains(&seen) && wanted != GRAY;
    match cube.0.iter().zip(wanted.0).filter(clash).count() {
        0 => Ok(()),
        wrong => Err(format!("the moves leave {wrong} stickers wrong: {cube}")),
    }
}
