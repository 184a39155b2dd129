//! The replay of a 3x3x3's solution.

use tripole_core::{
    Cube, Face, Grip,
    notation::{Frame, HeldCube, Layers, Turn},
};

use super::{
    Solution, Start,
    plan::{Way, free_turns},
    request::Request,
};
use crate::step::Replay;

/// Plays `solution`, with the first free last turn that makes it meet one of the plan's ways. If it
/// `may_be_padded`, a way that its first moves already meet is taken only for want of another.
pub(super) fn replay(
    request: &Request,
    Start { cube, plan, .. }: &Start,
    solution: &mut Solution,
    may_be_padded: bool,
) -> Replay {
    let start = play(HeldCube::new(*cube), solution.before.into_iter());
    let held = play(start, solution.turns.iter().copied());
    let ending = |quarters: u8, is_wanted: &dyn Fn(&Way) -> bool| {
        let regrip = if quarters == 0 { &[] } else { bring_u_up(held.frame) };
        let end = play(held, regrip.iter().copied().chain(turn_of_u(quarters))).fixed;
        let way = plan.ways.iter().position(|way| way.goal.contains(&end) && is_wanted(way))?;
        Some((regrip, quarters, way))
    };
    let first_ending = |is_wanted: &dyn Fn(&Way) -> bool| {
        (0..if request.auf { 4 } else { 1 }).find_map(|quarters| ending(quarters, is_wanted))
    };
    let useful =
        first_ending(&|way| !may_be_padded || !meets_early(request, way, start, &solution.turns));
    let mut counted = solution.turns.iter().skip_while(|turn| turn.layers() == Layers::Rotation);
    let is_allowed = counted.all(|&turn| request.moves.allows(turn));
    let found = useful.or_else(|| first_ending(&|_| true)).filter(|_| is_allowed);
    let Some((regrip, quarters, way)) = found else { return Replay::Wrong };
    (solution.regrip, solution.after, solution.way) = (regrip.into(), turn_of_u(quarters), way);
    match useful.is_none() || request.auf && counts_a_free_turn(&solution.turns, held.frame) {
        true => Replay::Redundant,
        false => Replay::Sound,
    }
}

/// Whether `cube` meets `way`, with a free turn if there is one.
pub(super) fn meets(request: &Request, way: &Way, cube: Cube) -> bool {
    way.goal.contains(&cube)
        || free_turns(request.auf, Face::U).skip(1).any(|turn| way.goal.contains(&(cube * turn)))
}

/// Whether some first moves of `turns`, but not all, take `start` to `way`. Parallel turns may come in any
/// order, except in an axial metric, where they are one move.
fn meets_early(request: &Request, way: &Way, start: HeldCube, turns: &[Turn]) -> bool {
    let HeldCube { fixed: mut cube, mut frame } = start;
    let moves = Vec::from_iter(turns.iter().filter_map(|&turn| frame.apply(turn)));
    moves.chunk_by(|a, b| a.axis() == b.axis()).any(|run| {
        // Each bit chooses a turn of the run.
        let choices = if request.moves.metric().is_axial() { 1 } else { (1u64 << run.len()) - 1 };
        let part =
            |bits: u64| (0..run.len()).filter(move |at| bits >> at & 1 == 1).map(|at| run[at]);
        let is_met = (0..choices).any(|bits| meets(request, way, cube.after(part(bits))));
        cube = cube.after(run.iter().copied());
        is_met
    })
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
