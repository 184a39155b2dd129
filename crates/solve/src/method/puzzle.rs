//! A chain of any puzzle but the 3x3x3: each step is a [`PuzzleStep`] for its goal and all before it.

use std::sync::Arc;

use tripole_core::{Colour, Depth, simd::Simd};
use tripole_puzzles::{Goal, Position, Puzzle, Turn};
use tripole_search::Meter;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    SolvedStep,
    beam::{Due, Halt, Node, Visit, Walk, Written},
    chain::{Chain, ChainStep, Niss},
    lengths,
};
use crate::{
    Error, Options,
    context::Context,
    cost::CostedStep,
    driver::Aim,
    puzzle::PuzzleStep,
    puzzle_choice::own_colours,
    settings::Settings,
    step::{Labels, Replay, Solution, Step},
};

pub(super) struct PuzzleChain {
    steps: Vec<(ChainStep, PuzzleStep)>,
    /// The colours that may be down. With none, the goals are where the options put them.
    colours: Vec<Colour>,
}

impl PuzzleChain {
    pub fn new(
        puzzle: &Arc<Puzzle>,
        chain: &Chain,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<PuzzleChain, Error> {
        let (mut steps, mut goals) = (Vec::new(), Vec::new());
        for step in &chain.steps {
            if step.niss != Niss::None
                || !(step.axes.is_empty() && step.triggers.is_empty() && step.subsets.is_empty())
            {
                return Err(
                    chain.fault(step, "NISS, axes, triggers and subsets are only for the 3x3x3")
                );
            }
            // A definition's patterns cannot be joined, so its solutions are checked against the earlier ones.
            goals.retain(|_| puzzle.entry().is_some());
            if let Some(entry) =
                puzzle.entry().filter(|_| step.goal == "finish" && !goals.is_empty())
            {
                let clash =
                    |_| chain.fault(step, "the solved puzzle does not meet the steps before this");
                Goal::parse(puzzle, &format!("{}+{}", goals.join("+"), entry.solved()))
                    .map_err(clash)?;
            }
            goals.push(&*step.goal);
            let goal = Vec::from_iter((step.goal != "finish").then(|| goals.join("+")));
            let options = Options { goal, moves: step.moves.clone(), ..options.clone() };
            let search = PuzzleStep::new(puzzle, &options, settings, simd)
                .map_err(|it| chain.fault(step, it))?;
            steps.push((step.clone(), search));
        }
        let all =
            puzzle.entry().filter(|_| options.any_orientation).map_or(&[][..], |it| it.colours);
        let colours = match (&settings.colours[..], &chain.steps[0].colours[..]) {
            ([], []) => {
                all.iter().map(|it| it.parse()).collect::<Result<_, _>>().unwrap_or_default()
            }
            ([], colours) | (colours, _) => own_colours(puzzle.entry(), colours)?,
        };
        Ok(PuzzleChain { steps, colours })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.steps[0].1.puzzle()
    }

    pub fn walk<'a>(&'a self, cx: Context<'a>, start: &'a Position) -> PuzzleWalk<'a> {
        PuzzleWalk { chain: self, cx, start }
    }

    fn length(&self, turns: &[Turn]) -> u32 {
        let of_turn = |turn| self.steps.iter().map(|it| it.1.length(&[turn])).max().unwrap_or(0);
        turns.iter().copied().map(of_turn).sum()
    }

    /// `earlier` and then `later`, with the turns merged that can be, if some step has each that this makes.
    fn joined(&self, earlier: &[Turn], later: &[Turn]) -> Vec<Turn> {
        let all = [earlier, later].concat();
        let merged = self.puzzle().cancelled(&all);
        if merged.iter().all(|&turn| self.length(&[turn]) > 0) { merged } else { all }
    }
}

pub(super) struct PuzzleWalk<'a> {
    chain: &'a PuzzleChain,
    cx: Context<'a>,
    start: &'a Position,
}

pub(super) struct Partial {
    position: Position,
    colour: Option<Colour>,
    /// The last step's turns, and all so far after cancellations.
    own: Vec<Turn>,
    all: Vec<Turn>,
}

impl PuzzleWalk<'_> {
    /// The way in which `turns` take the start to the goal of `step`, if they do.
    fn replay(
        &self,
        step: &PuzzleStep,
        colour: Option<Colour>,
        turns: &[Turn],
    ) -> Result<Option<Labels>, Error> {
        let end = self.chain.puzzle().after_turns(self.start, turns);
        let start = step.start(self.cx, &end, colour.as_ref().map(std::slice::from_ref))?;
        let mut solution = Solution::new(None, Vec::new());
        let is_met = !matches!(step.replay(&start, &mut solution, false), Replay::Wrong);
        Ok(is_met.then(|| step.labels(&start, &[solution])))
    }
}

impl Walk for PuzzleWalk<'_> {
    type Partial = Partial;
    type Search = ();

    fn starts(&self) -> Vec<Partial> {
        let colours = self.chain.colours.iter().copied().map(Some);
        let start = |colour| Partial {
            position: self.start.clone(),
            colour,
            own: Vec::new(),
            all: Vec::new(),
        };
        colours.chain(self.chain.colours.is_empty().then_some(None)).map(start).collect()
    }

    fn searches(
        &self,
        step: usize,
        from: &Node<Partial>,
        _: &mut Meter<'_>,
        add: &mut dyn FnMut((), Due),
    ) -> Result<(), Halt> {
        add((), Due::AtTotal(from.total.saturating_add(self.chain.steps[step].0.min)));
        Ok(())
    }

    fn run(
        &self,
        step: usize,
        from: &Node<Partial>,
        ((), total): ((), Depth),
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial>,
    ) -> Result<Option<Depth>, Halt> {
        let (chain, Partial { position, colour, all, .. }) = (self.chain, &from.partial);
        let ((options, search), length) = (&chain.steps[step], total - from.total);
        let longest = options.longest(from.total).min(options.max.unwrap_or(search.limit));
        if length > longest {
            return Ok(None);
        }
        let start = search
            .start(self.cx, position, colour.as_ref().map(std::slice::from_ref))
            .map_err(Halt::Fault)?;
        let is_met = !matches!(
            search.replay(&start, &mut Solution::new(None, Vec::new()), false),
            Replay::Wrong
        );
        let unjoined =
            if chain.puzzle().entry().is_none() && options.goal != "finish" { step } else { 0 };
        let next = lengths::solutions(
            (self.cx, search, &start),
            (Aim::Proof, length..=length),
            meter,
            &mut |found| {
                let (all, own) = (chain.joined(all, &found.turns), found.turns);
                let keeps = |(_, earlier): &(_, PuzzleStep)| {
                    self.replay(earlier, *colour, &all).is_ok_and(|it| it.is_some())
                };
                let (total, is_kept) = (
                    chain.length(&all).min(255) as Depth,
                    chain.steps[..unjoined].iter().all(keeps),
                );
                let partial = Partial {
                    position: chain.puzzle().after_turns(position, &own),
                    colour: *colour,
                    own,
                    all,
                };
                visit(is_kept.then_some(Node { parent: 0, total, cost: 0.0, partial }))
            },
        )?;
        // From the goal itself, every turn is useless.
        Ok(next.filter(|_| !is_met).map(|length| from.total.saturating_add(length)))
    }

    fn key(partial: &Partial) -> u64 {
        xxh3_64(format!("{:?}{:?}", partial.colour, partial.all).as_bytes())
    }

    fn write(&self, path: &[&Partial], _: bool) -> Result<Written, Error> {
        let (chain, last) = (self.chain, path[path.len() - 1]);
        let text = |turns: &[Turn]| Solution::new(None, turns.to_vec()).text(&chain.steps[0].1);
        let failed = || Error::FailedReplay(text(&last.all));
        let (mut steps, mut played) = (Vec::<SolvedStep>::new(), Vec::new());
        for (partial, (options, search)) in path.iter().zip(&chain.steps) {
            played.extend(&partial.own);
            self.replay(search, partial.colour, &played)?.ok_or_else(failed)?;
            let colour = partial.colour.filter(|_| steps.is_empty() && options.goal != "finish");
            let name =
                colour.map_or(options.goal.clone(), |colour| format!("{} {colour}", options.goal));
            steps.push(SolvedStep::new(
                name,
                text(&partial.own),
                chain.length(&partial.own),
                chain.length(&partial.all),
            ));
        }
        let labels = self
            .replay(&chain.steps[path.len() - 1].1, last.colour, &last.all)?
            .ok_or_else(failed)?;
        Ok(Written {
            variant: Vec::from_iter(steps.iter().map(|it| &*it.name)).join(" > "),
            steps,
            solution: text(&last.all),
            length: chain.length(&last.all),
            goal: labels.goal,
            orientation: labels.orientation,
            colour: last.colour,
        })
    }
}
