//! A chain of the 3x3x3.
//!
//! The first rotation brings the cube into the *frame* of the goals' pictures, with the cross on D. All
//! that follows is worked out there, about fixed centres. A *grip* says how the cube is really held against
//! that frame: after a `y` between pairs, or with Roux's centres out of line.
//!
//! `lay_out` makes the `stages`, every way through the steps, before any cube is seen. A [`CubeWalk`] then takes one
//! cube along them: by an algorithm from `lookup`, or from `roots` through `search` to `extend`. `write`
//! replays and prints the result.

mod engine;
mod extend;
mod lay_out;
mod lookup;
mod partial;
mod roots;
mod search;
mod sheet;
mod stages;
mod triggers;
mod write;

use std::cell::{Cell, RefCell};

use engine::{Engines, LoadedTables};
use lay_out::{is_on_any_axis, lay_out};
use lookup::{Lookup, PairTables};
use partial::Partial;
use roots::{Attempt, Root};
use sheet::Sheet;
use stages::{Action, Stage};
use tripole_core::{
    BranchSet, Colour, Cube, Depth, Face, Goal, Grip, Metric, Move, Position, Sides, Symmetry,
    simd::Simd,
};
use tripole_search::Meter;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    USUAL_WIDTH,
    beam::{Due, Halt, Node, Visit, Walk, Written},
    chain::{Chain, ChainStep, Niss},
};
use crate::{Error, Event, Options, context::Context, cube::CubeStep, settings::Settings};

/// The width of a chain of reductions, whose searches take a microsecond each.
const REDUCTIONS_WIDTH: usize = 1000;

pub(super) struct CubeChain {
    /// The user's, and any that are hidden.
    pub steps: Vec<ChainStep>,
    /// The first is the scrambled cube's.
    stages: Vec<Stage>,
    /// Whether its goals favour one side of the cube, as a cross does and a reduction does not.
    has_bottom: bool,
    /// The colours that may be down, if the first rotation is free.
    colours: Vec<Colour>,
    /// Whether the four ways to hold the cube with one colour down lead to the same solutions.
    ignores_front: bool,
    has_niss: bool,
    /// Whether solutions are ranked by what they cost two hands.
    pub is_by_cost: bool,
    metric: Metric,
    /// By move: see [`partial::reversals`].
    reversals: [BranchSet; Move::COUNT],
    engines: Engines,
    pairs: PairTables,
    pub sheet: Sheet,
    /// The search for the solved cube with every move, which decides the whole-cube tables.
    pub whole: CubeStep,
}

impl CubeChain {
    pub fn new(
        chain: &Chain,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<CubeChain, Error> {
        let metric = settings.metric;
        let mut colours =
            if settings.colours.is_empty() { &chain.steps[0].colours } else { &settings.colours }
                .clone();
        let has_bottom = !colours.is_empty() || chain.steps.iter().any(|it| !is_on_any_axis(it));
        if has_bottom && options.any_orientation && settings.colours.is_empty() {
            colours = Colour::ALL.into();
        }
        let (steps, stages) = lay_out(chain, has_bottom, metric)?;
        let links = || stages.iter().flat_map(|stage| &stage.links);
        let is_by_cost = options.cost.is_some()
            || links().any(|it| matches!(it.action, Action::Pair(..) | Action::Case(_)));
        let is_round = |goal: &Goal| goal.under(Symmetry::about(Face::U)) == *goal;
        let sets = links()
            .filter_map(|link| if let Action::Case(set) = link.action { Some(set) } else { None });
        Ok(CubeChain {
            sheet: Sheet::read(&options.algs, sets)?,
            ignores_front: !colours.is_empty()
                && !is_by_cost
                && steps.iter().all(|it| it.moves.is_none())
                && stages.iter().filter_map(|it| it.goal.as_ref()).all(is_round),
            has_niss: steps.iter().any(|it| it.niss != Niss::None),
            reversals: std::array::from_fn(|index| {
                partial::reversals(Move::from_index(index), metric)
            }),
            engines: Engines::new(metric, simd),
            pairs: PairTables::default(),
            whole: CubeStep::of_goal(stages::solved(), None, metric, simd),
            steps,
            stages,
            has_bottom,
            colours,
            is_by_cost,
            metric,
        })
    }

    pub fn usual_width(&self) -> usize {
        let names = || self.steps.iter().map(|it| &*it.goal);
        let is_quick = |step: &ChainStep| is_on_any_axis(step) && step.moves.is_none();
        let has_small_finish = !self.is_whole() || names().any(|it| it == "htr");
        match self.steps[0].goal == "eo" && self.steps.iter().all(is_quick) {
            true if has_small_finish => REDUCTIONS_WIDTH,
            true => REDUCTIONS_WIDTH / 10,
            false => USUAL_WIDTH,
        }
    }

    /// Whether it ends with the solved cube.
    pub fn is_whole(&self) -> bool {
        self.stages.last().is_some_and(|stage| stage.is_solved)
    }

    /// Whether the first step's searches leave out nothing that is shorter than `length`.
    pub fn proves(&self, length: Depth) -> bool {
        let is_searched =
            self.stages[0].links.iter().all(|it| matches!(it.action, Action::Search(_)));
        let deepest = match self.steps[0].niss {
            Niss::Always => search::EVERY_SPLIT_WITHIN,
            _ if self.stages[0].links.iter().all(|it| !self.stages[it.next].has_f2l) => Depth::MAX,
            _ => search::exact_depth(self.metric, false),
        };
        is_searched && length <= deepest
    }

    pub fn prepare(&self, cx: Context<'_>) -> Result<Vec<String>, tripole_tables::Error> {
        self.sheet.notices.iter().for_each(|text| cx.caller.tell(Event::Notice(text)));
        let is_free = |stage: &Stage| stage.reduction.is_none() && !stage.links.is_empty();
        let finishes = |stage: &Stage| {
            stage
                .links
                .iter()
                .any(|it| matches!(it.action, Action::Search(_)) && self.stages[it.next].is_solved)
        };
        match self
            .stages
            .iter()
            .any(|it| is_free(it) && finishes(it) && self.steps[it.step].moves.is_none())
        {
            true => self.whole.prepare(cx),
            false => Ok(Vec::new()),
        }
    }

    pub fn walk<'a>(
        &'a self,
        cx: Context<'a>,
        position: &Position,
        sides: Sides,
    ) -> Result<CubeWalk<'a>, Error> {
        match *position {
            Position::Whole(scramble) => Ok(CubeWalk {
                chain: self,
                cx,
                scramble,
                sides,
                tables: RefCell::default(),
                has_left_out: Cell::new(false),
            }),
            Position::Partial(_) => {
                Err(Error::InvalidCube("a method needs a cube without gray stickers".to_owned()))
            }
        }
    }
}

/// A chain at work on one cube.
pub(super) struct CubeWalk<'a> {
    chain: &'a CubeChain,
    cx: Context<'a>,
    scramble: Cube,
    sides: Sides,
    tables: RefCell<LoadedTables>,
    has_left_out: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Search<'a> {
    Root(Root),
    Lookup(Lookup<'a>),
}

impl<'a> Walk for CubeWalk<'a> {
    type Partial = Partial<'a>;
    type Search = Search<'a>;

    fn starts(&self) -> Vec<Partial<'a>> {
        let frames = self.chain.colours.iter().flat_map(|&colour| {
            let rotations = Grip::all().iter().map(|grip| grip.symmetry);
            let frames = rotations.filter(move |it| it.face(self.sides.of(colour)) == Face::D);
            frames.take(if self.chain.ignores_front { 1 } else { 4 })
        });
        let frames = frames.chain(self.chain.colours.is_empty().then_some(Symmetry::IDENTITY));
        frames.map(|frame| Partial::new(frame, &self.scramble)).collect()
    }

    fn searches(
        &self,
        _: usize,
        from: &Node<Partial<'a>>,
        meter: &mut Meter<'_>,
        add: &mut dyn FnMut(Search<'a>, Due),
    ) -> Result<(), Halt> {
        let chain: &'a CubeChain = self.chain;
        let links = &chain.stages[usize::from(from.partial.stage)].links;
        if links.iter().all(|link| matches!(link.action, Action::Search(_) | Action::Any(_))) {
            roots::roots(self, from, meter, &mut |root, total| {
                add(Search::Root(root), Due::AtTotal(total))
            })
        } else {
            // A pair has only the best few ways for each case.
            self.has_left_out.update(|it| it || links.iter().any(|link| link.slot.is_some()));
            self.lookups(&from.partial, meter, &mut |it| {
                add(Search::Lookup(it), Due::AtCost(from.cost + it.cost))
            });
            Ok(())
        }
    }

    fn run(
        &self,
        _: usize,
        from: &Node<Partial<'a>>,
        (search, total): (Search<'a>, Depth),
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<Option<Depth>, Halt> {
        match search {
            Search::Root(root) => {
                Attempt::new(self, from, root.link).search(&root, total, meter, visit)
            }
            Search::Lookup(lookup) => {
                let _ = visit(self.apply(from, lookup));
                Ok(None)
            }
        }
    }

    fn has_left_out(&self) -> bool {
        self.has_left_out.get()
    }

    fn end_step(&self) {
        self.tables.take();
    }

    fn key(partial: &Partial<'a>) -> u64 {
        let rest = [
            partial.stage as u8,
            (partial.stage >> 8) as u8,
            partial.grip.index() as u8,
            partial.side,
        ];
        xxh3_64(&partial.cube.bytes().0) ^ u64::from(u32::from_le_bytes(rest))
    }

    fn write(&self, path: &[&Partial<'a>], is_listed: bool) -> Result<Written, Error> {
        self.written(path, is_listed)
    }
}
