//! Solutions as they are found: replayed as they will be printed, and kept once each.

use std::{collections::HashSet, fmt::Write, ops::ControlFlow};

use tripole_core::{
    Cube, Face, Grip,
    notation::{Frame, Held, Layers, Turn},
};

use super::{
    plan::{Plan, Way},
    request::Request,
};

/// Some counted turns, and the quarters of the free turn before them.
pub(super) struct Moves {
    pub before: u8,
    pub turns: Vec<Turn>,
}

pub(super) struct Harvest<'a> {
    request: &'a Request,
    plan: &'a Plan,
    cube: Cube,
    /// The counted turns of the solutions so far, if they are listed.
    seen: HashSet<Vec<Turn>>,
    pub solutions: Vec<String>,
    /// The ways that they meet, each once.
    ways: Vec<&'a Way>,
    /// A solution that did not meet the goal, or used a move that it may not.
    pub failed: Option<String>,
}

impl<'a> Harvest<'a> {
    pub fn new(request: &'a Request, plan: &'a Plan, cube: Cube) -> Harvest<'a> {
        let (seen, solutions, ways) = Default::default();
        Harvest { request, plan, cube, seen, solutions, ways, failed: None }
    }

    /// Takes a solution, and says whether more are wanted.
    pub fn take(&mut self, Moves { before, turns }: Moves) -> ControlFlow<()> {
        let listing = self.request.listing;
        if listing.is_some()
            && (self.request.auf && wastes_a_turn_of_u(&turns) || !self.seen.insert(turns.clone()))
        {
            return ControlFlow::Continue(());
        }
        let mut text = String::with_capacity(4 * turns.len() + 16);
        let mut held = Held::new(self.cube);
        play(&mut held, &mut text, &turn_of_u(before), true);
        play(&mut held, &mut text, &turns, false);
        let is_allowed = turns.iter().all(|&turn| self.request.moves.allows(turn));
        match self.finish(held, &mut text).filter(|_| is_allowed) {
            Some(way) => {
                self.ways
                    .extend((!self.ways.iter().any(|it| std::ptr::eq(*it, way))).then_some(way));
                self.solutions.push(text);
            }
            None => self.failed = Some(text),
        }
        match self.failed.is_none() && listing.is_some_and(|it| self.solutions.len() < it.most) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    /// The first way that `held` meets. If that takes a free turn, it is added to `text`.
    fn finish(&self, held: Held, text: &mut String) -> Option<&'a Way> {
        let counted = text.len();
        (0..if self.request.auf { 4 } else { 1 }).find_map(|after| {
            let mut held = held;
            if after > 0 {
                text.truncate(counted);
                let regrip = bring_u_up(held.frame);
                play(&mut held, text, regrip, false);
                play(&mut held, text, &turn_of_u(after), true);
            }
            self.plan.ways.iter().find(|way| way.goal.contains(&held.fixed))
        })
    }

    /// The goals that were met, joined by `|`; nothing for the solved cube.
    pub fn goal(&self) -> Option<String> {
        let label = |way: &Way| self.request.targets[way.target].label.clone();
        if let [only] = self.ways[..] {
            return label(only);
        }
        self.ways.iter().find_map(|way| label(way))?;
        Some(self.joined(|way| label(way).unwrap_or_else(|| crate::Cube::SOLVED.facelets())))
    }

    /// The rotations under which they were met, joined by `|`, if any side was allowed.
    pub fn orientation(&self) -> Option<String> {
        let words = |way: &Way| way.grip.turns.iter().map(Turn::to_string).collect::<Vec<_>>();
        let wanted = self.request.any_orientation && !self.ways.is_empty();
        wanted.then(|| self.joined(|way| words(way).join(" ")))
    }

    fn joined(&self, name: impl Fn(&Way) -> String) -> String {
        let mut names: Vec<String> = Vec::new();
        for name in self.ways.iter().map(|way| name(way)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names.join("|")
    }
}

/// Makes `turns` and writes them down, in parentheses if they are `free`.
fn play(held: &mut Held, text: &mut String, turns: &[Turn], free: bool) {
    if turns.is_empty() {
        return;
    }
    for turn in turns {
        text.extend((!text.is_empty()).then_some(' '));
        let written = if free { write!(text, "({turn})") } else { write!(text, "{turn}") };
        written.expect("a string takes any text");
    }
    held.fixed = held.fixed.after(turns.iter().filter_map(|&turn| held.frame.apply(turn)));
}

fn turn_of_u(quarters: u8) -> Vec<Turn> {
    (quarters > 0).then(|| Turn::new(Layers::Face, Face::U, quarters)).into_iter().collect()
}

/// The rotations that bring the U centre back on top, after slices have carried it off.
fn bring_u_up(frame: Frame) -> &'static [Turn] {
    let brings = |grip: &&Grip| grip.symmetry.face(frame.side(Face::U)) == Face::U;
    &Grip::all().iter().find(brings).expect("some rotation brings each side up").turns
}

/// Whether `turns` count a turn that could be part of a free one at either end.
fn wastes_a_turn_of_u(turns: &[Turn]) -> bool {
    let runs = || turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
    let turns_face = |run: Option<&[Turn]>, face| {
        run.into_iter().flatten().any(|turn| (turn.layers(), turn.face()) == (Layers::Face, face))
    };
    let top_at_the_end = Held::after(turns.iter().copied()).frame.side(Face::U);
    turns_face(runs().next(), Face::U) || turns_face(runs().next_back(), top_at_the_end)
}
