//! The replay of a 3x3x3's solution.

use tripole_core::{
    Face, Grip,
    notation::{Frame, HeldCube, Layers, Turn},
};

use super::{Solution, Start, request::Request};
use crate::step::Replay;

/// Plays `solution`, with the first free last turn that makes it meet one of the plan's ways.
pub(super) fn replay(
    request: &Request,
    Start { cube, plan, .. }: &Start,
    solution: &mut Solution,
) -> Replay {
    let held = play(HeldCube::new(*cube), solution.before.iter().chain(&solution.turns).copied());
    let ending = |quarters: u8| {
        let regrip = if quarters == 0 { &[] } else { bring_u_up(held.frame) };
        let end = play(held, regrip.iter().copied().chain(turn_of_u(quarters))).fixed;
        Some((regrip, quarters, plan.ways.iter().position(|way| way.goal.contains(&end))?))
    };
    let mut counted = solution.turns.iter().skip_while(|turn| turn.layers() == Layers::Rotation);
    let is_allowed = counted.all(|&turn| request.moves.allows(turn));
    let found = (0..if request.auf { 4 } else { 1 }).find_map(ending).filter(|_| is_allowed);
    let Some((regrip, quarters, way)) = found else { return Replay::Wrong };
    (solution.regrip, solution.after, solution.way) = (regrip.into(), turn_of_u(quarters), way);
    match request.auf && counts_a_free_turn(&solution.turns, held.frame) {
        true => Replay::Redundant,
        false => Replay::Sound,
    }
}

/// Whether `turns` count one that could be part of a free turn, given how they leave the cube held.
fn counts_a_free_turn(turns: &[Turn], end: Frame) -> bool {
    let runs = || turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
    let turns_face = |run: Option<&[Turn]>, face| {
        run.into_iter().flatten().any(|it| (it.layers(), it.face()) == (Layers::Face, face))
    };
    turns_face(runs().next(), Face::U) || turns_face(runs().next_back(), end.side(Face::U))
}

fn play(HeldCube { fixed, mut frame }: HeldCube, turns: impl Iterator<Item = Turn>) -> HeldCube {
    HeldCube { fixed: fixed.after(turns.filter_map(|turn| frame.apply(turn))), frame }
}

/// So many quarters of U, unless they are none.
pub(super) fn turn_of_u(quarters: u8) -> Option<Turn> {
    (quarters > 0).then(|| Turn::new(Layers::Face, Face::U, quarters))
}

/// The rotations that bring the U centre back on top, after slices have carried it off.
fn bring_u_up(frame: Frame) -> &'static [Turn] {
    let brings = |grip: &&Grip| grip.symmetry.face(frame.side(Face::U)) == Face::U;
    &Grip::all().iter().find(brings).expect("some rotation brings each side up").turns
}
