//! The searches of a chain's links. The cube is turned over so that all links with the same goal and moves,
//! on whichever axis, share one.

use std::{
    array::from_fn,
    ops::{ControlFlow, RangeInclusive},
    rc::Rc,
    sync::{Arc, OnceLock},
};

use hashbrown::HashMap;
use parking_lot::Mutex;
use tripole_core::{
    Axis, Branch, BranchSet, Conjugator, Cube, Depth, Goal, Metric, Move, MoveSet, Path, Position,
    Sides, Symmetry,
    notation::{Layers, Turn, fixed_moves},
    simd::Simd,
};
use tripole_search::{
    Meter,
    goal::{FactoredSearch, Narrowing},
};
use tripole_tables::goal::Indices;

use super::{
    CubeWalk,
    stages::{KEEPING_EO, Link, Reduction, Stage},
};
use crate::{
    cube::CubeStep,
    driver::Aim,
    method::{beam::Halt, lengths},
    tables::Handle,
};

/// The most paths of one length that are listed without a table.
const MAX_PATHS: usize = 2_000_000;

/// A goal, and the list of its moves unless it has all.
type Purpose = (Goal, Option<String>);

/// A step for each purpose that some cube has had.
pub(super) struct Engines {
    steps: Mutex<HashMap<Purpose, Arc<CubeStep>>>,
    metric: Metric,
    simd: Simd,
}

/// A link's view from each grip: one that leaves the centres where they are, and one that names the pieces
/// after them.
pub(super) struct Views(Box<[[OnceLock<Box<View>>; 2]; Symmetry::COUNT]>);

impl Default for Views {
    fn default() -> Views {
        Views(Box::new([const { [const { OnceLock::new() }; 2] }; _]))
    }
}

/// A step, and how to turn a cube over for it.
pub(super) struct View {
    step: Arc<CubeStep>,
    there: Symmetry,
    conjugator: Conjugator,
    /// Where the centres are, if its moves can bring them back. Roux's four grips then share one table.
    centres: Option<Cube>,
    /// What each branch does in the frame, unless some branch moves the centres.
    moves: Option<[Move; 64]>,
    /// What its link's triggers let a search leave out.
    narrowing: Option<Narrowing>,
    /// By a solution's last move: the first moves of this step that merge with it and undo no turn.
    pub merges: [BranchSet; Move::COUNT],
    paths: [OnceLock<Vec<Path>>; 8],
}

/// A solution, in the frame about fixed centres, or if its moves shift those, as it is written.
pub(super) enum Found<'a> {
    Fixed(&'a [Move]),
    Held(Vec<Turn>),
}

/// The tables that one walk holds during one step.
pub(super) type LoadedTables = Vec<(*const CubeStep, Option<Rc<Handle<Option<FactoredSearch>>>>)>;

impl Engines {
    pub fn new(metric: Metric, simd: Simd) -> Engines {
        Engines { steps: Mutex::default(), metric, simd }
    }

    /// `list` are the step's own moves, as the cube is held in `grip`.
    fn view(
        &self,
        goal: &Goal,
        list: Option<&str>,
        kept: Option<Reduction>,
        grip: Symmetry,
        may_shift: bool,
    ) -> View {
        let grips =
            |list| MoveSet::parse(list, self.metric).expect("the moves were checked").grips();
        let centres = Some(Cube::rotated(grip)).filter(|it| {
            may_shift && !it.is_solved() && list.is_some_and(|list| grips(list).contains(it))
        });
        let keeps_moves = |rotation: &Symmetry| {
            // Each list of moves treats two axes alike, or all three.
            let odd_axis = |it: Reduction| {
                if it.moves == KEEPING_EO { Axis::FB } else { Axis::UD }
            };
            kept.is_none_or(|it| {
                rotation.axis(it.to_picture.inverse().axis(odd_axis(it))) == odd_axis(it)
            })
        };
        let seen = |rotation: Symmetry| (goal.under(rotation.inverse()), rotation);
        let (goal, there) = match list {
            Some(_) => seen(if centres.is_some() { Symmetry::IDENTITY } else { grip }),
            None => Symmetry::rotations()
                .filter(keeps_moves)
                .map(seen)
                .min()
                .expect("some rotation does"),
        };
        let list = list.or(kept.map(|it| it.moves));
        let new = |(goal, _): &Purpose| {
            CubeStep::of_goal(goal.clone(), list, self.metric, self.simd).into()
        };
        let step = self
            .steps
            .lock()
            .entry((goal, list.map(str::to_owned)))
            .or_insert_with_key(new)
            .clone();

        let (branches, back) = (step.moves().branches(), there.inverse());
        let as_move = |branch| {
            Move::all().find(|it| it.cube() == branches.cube(branch)).map(|it| back.turn(it))
        };
        let all: Option<Vec<Move>> = branches.all().map(as_move).collect();
        let merges = from_fn(|last| {
            let (last, all) = (Move::from_index(last), all.as_deref().unwrap_or_default());
            let is_allowed = |turn: Move| {
                all.contains(&turn)
                    || turn.face_turns().all(|(face, n)| all.contains(&Move::turn(face, n)))
            };
            let faces = |turn: Move| turn.quarters().map(|quarters| quarters > 0);
            let merges = |&turn: &Move| {
                turn.axis() == last.axis() && last.merged(turn).map(faces) == Some(faces(last))
            };
            Move::all()
                .filter(merges)
                .filter(|&turn| is_allowed(turn) && !step.is_whole())
                .map(Branch::of)
                .collect()
        });
        let moves = all.map(|_| {
            from_fn(|index| as_move(Branch::from_index(index)).unwrap_or(Move::from_index(0)))
        });
        View {
            step,
            there,
            conjugator: Conjugator::new(there),
            centres,
            moves,
            narrowing: None,
            merges,
            paths: Default::default(),
        }
    }
}

impl View {
    /// Whether the whole cube's engines search for its goal.
    pub fn is_whole(&self) -> bool {
        self.step.is_whole()
    }

    /// Whether `turns` have a pair such as `R Rw'` that is one of its slices. It finds that spelling too.
    pub fn respells_a_slice(&self, turns: &[Turn]) -> bool {
        turns.array_windows().any(|[face, wide]| {
            (face.layers(), wide.layers(), face.face()) == (Layers::Face, Layers::Wide, wide.face())
                && face.quarters() + wide.quarters() == 4
                && self.step.moves().allows(Turn::new(Layers::Slice, wide.face(), wide.quarters()))
        })
    }

    /// Every sequence of `length`, unless they are too many.
    fn paths(&self, length: Depth) -> Option<&[Path]> {
        let branches = self.step.moves().branches();
        let known = self.paths.get(usize::from(length))?;
        let growth = (branches.all().count() * 3 / 4).pow(length.into());
        let all =
            || branches.prefixes(length).into_iter().filter(|path| branches.length(path) == length);
        (growth <= MAX_PATHS).then(|| &known.get_or_init(|| all().collect())[..])
    }
}

impl<'a> CubeWalk<'a> {
    /// Shows `visit` every sequence of `length` in the moves of `view`, or none if they are too many.
    pub(super) fn sequences(
        &self,
        view: &View,
        length: Depth,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some((moves, paths)) = view.moves.as_ref().zip(view.paths(length)) else {
            self.has_left_out.set(true);
            return ControlFlow::Continue(());
        };
        let mut buffer = [moves[0]; 8];
        paths.iter().try_for_each(|path| {
            buffer.iter_mut().zip(path.branches()).for_each(|(turn, it)| *turn = moves[it.index()]);
            visit(&buffer[..path.branches().len()])
        })
    }

    /// The view of `link`. Only a factored table takes a cube whose centres `may_shift`.
    pub(super) fn view(
        &self,
        (stage, link): (&Stage, &Link),
        views: &'a Views,
        grip: Symmetry,
        may_shift: bool,
        meter: &mut Meter<'_>,
    ) -> &'a View {
        let chain = self.chain;
        let list = chain.steps[stage.step].moves.as_deref();
        let (grip, may_shift) =
            if list.is_some() { (grip, may_shift) } else { (Symmetry::IDENTITY, false) };
        let (goal, known) =
            (chain.stages[link.next].goal.as_ref(), &views.0[grip.index()][usize::from(may_shift)]);
        let new = || {
            let goal = goal.expect("a link has a goal");
            let view = chain.engines.view(goal, list, stage.reduction, grip, may_shift);
            let triggers = link.triggers.as_ref().zip(view.moves.as_ref());
            let narrowing = triggers.map(|(it, moves)| it.narrowing(moves, chain.metric));
            Box::new(View { narrowing, ..view })
        };
        known.get().unwrap_or_else(|| meter.paused(|_| known.get_or_init(new)))
    }

    /// The factored table of `view`, if it has one.
    pub(super) fn table(&self, view: &View, meter: &mut Meter<'_>) -> Result<Option<Table>, Halt> {
        let (id, mut loaded) = (Arc::as_ptr(&view.step), self.tables.borrow_mut());
        if let Some((_, table)) = loaded.iter().find(|it| it.0 == id) {
            return Ok(table.clone().map(Table));
        }
        let table = meter
            .paused(|_| view.step.goal_tables().map(|it| it.factored(&self.cx)).transpose())?;
        Ok(loaded.push_mut((id, table.filter(|it| it.is_some()).map(Rc::new))).1.clone().map(Table))
    }

    /// Shows `visit` the solutions of `cube` that have `length`, from its step's own engines. Returns the
    /// next length that may have any.
    pub(super) fn search_step(
        &self,
        view: &View,
        cube: &Cube,
        lengths: (Aim, RangeInclusive<Depth>),
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> Result<Option<Depth>, Halt> {
        let (position, back) = (Position::Whole(view.there.cube(cube)), view.there.inverse());
        let start =
            view.step.start(self.cx, (&position, Sides::HOME), Some(&[])).map_err(Halt::Fault)?;
        lengths::solutions((self.cx, &*view.step, &start), lengths, meter, &mut |solution| {
            if view.moves.is_none() {
                return visit(Found::Held(solution.turns));
            }
            let moves = fixed_moves(
                solution.turns.into_iter().filter(|it| it.layers() != Layers::Rotation),
            );
            visit(Found::Fixed(&Vec::from_iter(moves.map(|it| back.turn(it)))))
        })
    }
}

/// The quick twin of a step's own engines.
pub(super) struct Table(Rc<Handle<Option<FactoredSearch>>>);

impl Table {
    fn search(&self) -> &FactoredSearch {
        Option::as_ref(&self.0).expect("only a table that was built is kept")
    }

    /// The coordinates of `cube` and its distance, if the table has it.
    pub fn locate(&self, view: &View, cube: &Cube) -> Option<(Indices, Depth)> {
        self.search()
            .locate(&view.conjugator, &view.centres.map_or(*cube, |centres| *cube * centres))
    }

    /// Shows `visit` the solutions of `length`.
    pub fn list(
        &self,
        view: &View,
        start: Indices,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut buffer = [Move::from_index(0); 64];
        self.search().list(start, (length, view.narrowing), meter, &mut |path| match &view.moves {
            Some(moves) => {
                buffer.iter_mut().zip(path).for_each(|(turn, it)| *turn = moves[it.index()]);
                visit(Found::Fixed(&buffer[..path.len()]))
            }
            None => visit(Found::Held(view.step.moves().spell(path))),
        })
    }
}
