//! What counts as solved, with which moves, and how many solutions are wanted.

use tripole_core::{Depth, Goal, MoveSet, NamedGoal, Position, Stickers, Symmetry, notation};

use crate::{Engine, Error, Metric, SolverBuilder};

/// One thing to reach.
pub(crate) struct Target {
    /// What a result calls it; nothing for the solved cube.
    pub label: Option<String>,
    pub shape: Shape,
}

pub(crate) enum Shape {
    Named(NamedGoal),
    Stickers(Stickers),
}

/// Which solutions to list.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub slack: Depth,
    pub most: usize,
}

pub(crate) struct Request {
    /// Any of these will do.
    pub targets: Vec<Target>,
    pub moves: MoveSet,
    pub any_orientation: bool,
    pub auf: bool,
    pub listing: Option<Listing>,
}

impl Request {
    pub fn resolve(options: &SolverBuilder, metric: Metric) -> Result<Request, Error> {
        let refuse = |cause: &str| Err(Error::InvalidOptions(cause.to_owned()));
        let targets = match (options.to, &options.goals[..]) {
            (None, []) => vec![Target::of(crate::Cube::SOLVED.0)],
            (Some(cube), []) => vec![Target::of(cube.0)],
            (None, goals) => {
                goals.iter().map(|goal| Target::parse(goal)).collect::<Result<_, _>>()?
            }
            (Some(_), _) => return refuse("give either a cube to reach or goals, not both"),
        };
        let moves = match &options.moves {
            None => MoveSet::all(metric.core()),
            Some(list) => MoveSet::parse(list, metric.core()).map_err(|cause| {
                Error::InvalidOptions(format!("cannot use the moves {list:?}: {cause}"))
            })?,
        };
        if options.max_solutions == Some(0) {
            return refuse("the number of solutions must be at least 1");
        }
        let lists = options.all || options.slack.is_some() || options.max_solutions.is_some();
        let listing = lists.then(|| Listing {
            slack: options.slack.map_or(0, |moves| moves.try_into().unwrap_or(Depth::MAX)),
            most: options.max_solutions.unwrap_or(usize::MAX),
        });
        if options.engine == Engine::Near && (lists || !moves.is_complete()) {
            return refuse("the near engine finds one solution, and uses every move");
        }
        Ok(Request {
            targets,
            moves,
            any_orientation: options.any_orientation,
            auf: options.auf,
            listing,
        })
    }

    /// Whether it asks for one way to the solved cube, in any face turns.
    pub fn is_plain(&self) -> bool {
        matches!(self.targets[..], [Target { label: None, .. }])
            && self.moves.is_complete()
            && self.moves.metric() != tripole_core::Metric::Stm
            && !self.any_orientation
            && !self.auf
            && self.listing.is_none()
    }
}

impl Target {
    fn of(position: Position) -> Target {
        let label = (position != crate::Cube::SOLVED.0).then(|| position.stickers().to_string());
        Target { label, shape: Shape::Stickers(position.stickers()) }
    }

    fn parse(text: &str) -> Result<Target, Error> {
        const FEWER_THAN_STICKERS: usize = 30;
        if let Some(named) = NamedGoal::find(text.trim()) {
            return Ok(Target { label: Some(named.name.to_owned()), shape: Shape::Named(named) });
        }
        let options = notation::Options::default();
        let stickers = notation::parse_stickers(text, &options);
        match stickers.and_then(|_| notation::parse(text, &options)) {
            Ok(position) => Ok(Target::of(position)),
            Err(_) if text.chars().count() < FEWER_THAN_STICKERS => {
                let names: Vec<_> = NamedGoal::all().map(|goal| goal.name).collect();
                let names = names.join(", ");
                Err(format!("there is no goal {text:?}; give 54 stickers or one of {names}"))
            }
            Err(cause) => Err(format!("cannot use the goal {text:?}: {cause}")),
        }
        .map_err(Error::InvalidOptions)
    }
}

impl Shape {
    /// The whole cubes that meet it.
    pub fn goal(&self) -> Goal {
        match self {
            Shape::Named(named) => named.goal(),
            Shape::Stickers(stickers) => Goal::showing(stickers),
        }
    }

    /// The cubes painted as `paint` that meet it after `rotation`, if stickers can show it.
    pub fn painted(&self, paint: &Stickers, rotation: Symmetry) -> Option<Goal> {
        match self {
            Shape::Named(named) => named.painted(paint, rotation),
            Shape::Stickers(wanted) => {
                Some(Goal::painted(paint, &wanted.rotated(rotation.inverse())))
            }
        }
    }
}
