//! A solution in print: its steps with their rotations and names, replayed as they are written.

use tripole_algs::subsets::Subset;
use tripole_core::{
    Alg, Colour, Cube, Face, Goal, Grip, Mark, Metric, Move, NamedGoal, Slot, Symmetry,
    notation::{Frame, HeldCube, Turn, fixed_moves, write_turns},
};

use super::{
    CubeWalk,
    partial::{INVERSE, Moves, NORMAL, Partial},
    stages::{Action, Link},
};
use crate::{
    Error,
    method::{SolvedStep, beam::Written, chain::ChainStep},
};

/// Some turns on each side, as in `R U (F)`.
fn text([normal, inverse]: &[Vec<Turn>; 2]) -> String {
    match (write_turns(normal), write_turns(inverse)) {
        (normal, inverse) if inverse.is_empty() => normal,
        (normal, inverse) => format!("{normal} ({inverse})").trim_start().to_owned(),
    }
}

/// The rotation that `turns` make.
fn rotation_of(turns: &[Turn]) -> Symmetry {
    HeldCube::after(turns.iter().copied()).frame.rotation()
}

impl CubeWalk<'_> {
    pub(super) fn spell(&self, alg: &Alg) -> Vec<Turn> {
        self.chain.whole.moves().spell_alg(alg)
    }

    /// Each step's moves about fixed centres, if it has them so, with the flips that later steps found.
    fn flipped(path: &[&Partial<'_>]) -> Vec<[Alg; 2]> {
        let mut steps: Vec<[Alg; 2]> = Vec::new();
        for partial in path {
            for (side, flip) in partial.flips.into_iter().enumerate() {
                let earlier = steps.iter_mut().rfind(|step| step[side].moves().len() > 0);
                earlier.into_iter().for_each(|step| step[side].extend(flip));
            }
            steps.push(match &partial.moves {
                Moves::Fixed(sides) => sides.get().map(|moves| moves.iter().copied().collect()),
                Moves::Held { .. } => Default::default(),
            });
        }
        steps
    }

    /// The turns of one step, for a cube that `held` has turned over from how it was scrambled.
    fn turns(
        &self,
        partial: &Partial<'_>,
        fixed: &[Alg; 2],
        held: Symmetry,
        is_first: bool,
    ) -> [Vec<Turn>; 2] {
        let (to_scramble, wanted) = (partial.frame.inverse(), partial.frame.then(partial.grip));
        let spelled = |alg, grip: Symmetry| self.spell(&to_scramble.then(grip).alg(alg));
        // With NISS the cube is never rotated, since its two sides would then need a grip each.
        if self.chain.has_niss {
            return fixed.each_ref().map(|alg| spelled(alg, Symmetry::IDENTITY));
        }
        let (grip, turns) = match &partial.moves {
            Moves::Held { grip, turns, .. } => (partial.frame.then(*grip), turns.to_vec()),
            Moves::Fixed(_) => {
                // Slices carry the centres along, so the first rotation allows for them.
                let ends_well = |&grip: &Symmetry| {
                    grip.then(rotation_of(&spelled(&fixed[NORMAL], grip))) == wanted
                };
                let is_free = is_first && self.chain.has_bottom;
                let mut grips = [wanted].into_iter().chain(Symmetry::rotations());
                let grip = is_free.then(|| grips.find(ends_well)).flatten().unwrap_or(held);
                (grip, spelled(&fixed[NORMAL], grip))
            }
        };
        let end = grip.then(rotation_of(&turns));
        let closing = if partial.cube.is_solved()
            && self.chain.stages[usize::from(partial.stage)].is_solved
        {
            end
        } else {
            wanted
        };
        let [first, last] = [(held, grip), (end, closing)]
            .map(|(from, to)| Grip::turns_of(from.inverse().then(to)));
        [[first, &turns, last].concat(), Vec::new()]
    }

    /// The name of a step, for one who holds the cube as `held` turns it from the frame.
    fn name(
        &self,
        (options, link): (&ChainStep, &Link),
        partial: &Partial<'_>,
        held: Symmetry,
        tells_colour: bool,
    ) -> String {
        let colour = |&face: &Face| self.colour(partial, face).name();
        let mut words = vec![options.goal.clone()];
        if let (Action::Case(set), Moves::Held { case, .. }) = (&link.action, &partial.moves) {
            let set = set.name.to_uppercase();
            return match case {
                Some(id) if id.starts_with(&set) => (*id).to_owned(),
                _ => format!("{set} {}", case.unwrap_or("skip")),
            };
        }
        let cube = link.to_picture.cube(&partial.cube);
        let marks =
            options.goal.split('+').filter_map(NamedGoal::find).flat_map(|goal| goal.marks(&cube));
        // A pair that is solved by chance is left for a later step to name.
        let reached =
            self.chain.stages[link.next].goal.as_ref().filter(|_| options.goal.contains("xxcross"));
        let is_asked = |mark: &Mark| match (mark, reached) {
            (Mark::Piece(piece, _), Some(goal)) => goal.implies(&Goal::home(&[*piece])),
            _ => true,
        };
        let marks = Vec::from_iter(
            marks
                .filter(is_asked)
                .chain(link.slot.map(|slot| Mark::Piece(slot.edge(), slot.edge()))),
        );
        if self.chain.stages[link.next].has_block && !tells_colour {
            // The first block has been named, and a square is told by its slot in the block's grip.
            let slots =
                [Slot::ALL[0], Slot::ALL[3]].into_iter().filter(|_| options.goal == "roux-square");
            let solved =
                slots.filter(|it| it.is_solved(&(partial.cube * Cube::rotated(partial.grip))));
            let place =
                |slot: Slot| partial.grip.inverse().then(held).place(slot.edge()).0.to_string();
            return Vec::from_iter(words.into_iter().chain(solved.map(place))).join(" ");
        }
        let has_bottom =
            |mark: &Mark| matches!(mark, Mark::Piece(piece, _) if piece.faces().contains(&Face::D));
        words.extend(
            (tells_colour && !marks.iter().any(has_bottom)).then(|| colour(&Face::D).to_owned()),
        );
        for mark in marks {
            let seen = mark.under(link.to_picture.inverse().then(held));
            words.push(seen.to_string());
            // The colours of a slot come in the order of its letters.
            let faces = match seen {
                Mark::Piece(piece, _) if has_bottom(&mark) => piece.faces().to_vec(),
                Mark::Piece(_, place) => {
                    place.faces().iter().map(|&it| held.inverse().face(it)).collect()
                }
                Mark::Axis(_) => continue,
            };
            words.push(Vec::from_iter(faces.iter().map(colour)).join("-"));
        }
        words.extend((options.goal == "dr").then(|| Subset::of(&cube).to_string()));
        words.join(" ")
    }

    fn colour(&self, partial: &Partial<'_>, face: Face) -> Colour {
        self.sides.colour_on(partial.frame.inverse().face(face))
    }

    /// The scrambled cube after these moves on each side, in the frame of `partial`.
    fn replayed(&self, partial: &Partial<'_>, [normal, inverse]: &[Alg; 2]) -> Cube {
        partial.frame.cube(&(inverse.inverse().cube() * self.scramble.after(normal.moves())))
    }

    pub(super) fn written(&self, path: &[&Partial<'_>], is_listed: bool) -> Result<Written, Error> {
        let (chain, last) = (self.chain, path[path.len() - 1]);
        let metric: Metric = chain.metric;
        let (mut steps, mut names) = (Vec::new(), Vec::new());
        // All that has been written, about the centres of the scrambled cube.
        let (mut frame, mut played) = (Frame::START, <[Alg; 2]>::default());
        let (mut stage, mut hidden) = (&chain.stages[0], <[Alg; 2]>::default());
        let mut tells_colour = chain.has_bottom;
        for ((partial, options), mut fixed) in
            path.iter().zip(&chain.steps).zip(Self::flipped(path))
        {
            let link = &stage.links[usize::from(partial.link)];
            stage = &chain.stages[link.next];
            hidden.iter_mut().zip(&fixed).for_each(|(earlier, own)| earlier.extend(own.moves()));
            if options.is_hidden {
                continue;
            }
            fixed = std::mem::take(&mut hidden);
            let turns = self.turns(partial, &fixed, frame.rotation(), steps.is_empty());
            played[NORMAL].extend(turns[NORMAL].iter().filter_map(|&turn| frame.apply(turn)));
            played[INVERSE]
                .extend(turns[INVERSE].iter().map(|turn| Move::turn(turn.face(), turn.quarters())));
            if !stage.contains(&self.replayed(partial, &played)) {
                return Err(Error::FailedReplay(text(&turns)));
            } else if stage.is_solved {
                let undone = std::mem::take(&mut played[INVERSE]).inverse();
                played[NORMAL].extend(undone.moves());
            }
            let name =
                |held| self.name((options, link), partial, held, tells_colour && !stage.is_solved);
            names.extend(is_listed.then(|| name(partial.frame.inverse())));
            let (length, total) = (
                turns.iter().map(|it| metric.length(it)).sum(),
                played.iter().map(|it| it.length(metric)).sum(),
            );
            steps.push(SolvedStep::new(
                name(partial.frame.inverse().then(frame.rotation())),
                text(&turns),
                length,
                total,
            ));
            tells_colour = false;
        }
        let plain = played.each_ref().map(|alg| self.spell(alg));
        let reread = plain.each_ref().map(|turns| fixed_moves(turns.iter().copied()).collect());
        if !stage.contains(&self.replayed(last, &reread)) {
            return Err(Error::FailedReplay(text(&plain)));
        }
        let rotation = || write_turns(Grip::turns_of(last.frame));
        Ok(Written {
            steps,
            solution: text(&plain),
            length: played.iter().map(|it| it.length(metric)).sum(),
            variant: names.join(" > "),
            goal: chain.steps.last().filter(|_| !stage.is_solved).map(|it| it.goal.clone()),
            orientation: (!chain.colours.is_empty()).then(rotation),
            colour: (!chain.colours.is_empty()).then(|| self.colour(last, Face::D)),
        })
    }
}
