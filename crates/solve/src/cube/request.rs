//! What counts as solved, with which moves, and how short a solution must be.

use tripole_core::{
    Colour, Cube, Depth, Face, Goal, Metric, MoveSet, NamedGoal, Path, Position, Stickers,
    Symmetry,
    notation::{self, Layers, Turn},
};

use tripole_search::cheapest::PricedRuns;

use super::{cost::CubeCost, plan::is_possible};
use crate::{
    EngineChoice, Error, Options,
    driver::Aim,
    settings::{NO_LIMIT, Settings},
};

/// One thing to reach.
pub(super) struct Target {
    /// What a result calls it; nothing for the solved cube.
    pub label: Option<String>,
    pub shape: Shape,
}

pub(super) enum Shape {
    Named(NamedGoal),
    Stickers(Stickers),
    /// What the steps of a chain have reached.
    Cubes(Goal),
    /// All of these at once.
    All(Vec<Shape>),
}

pub(super) struct Request {
    /// Any of these will do.
    pub targets: Vec<Target>,
    pub moves: MoveSet,
    /// The turns that the options list, if they do.
    pub turns: Vec<Turn>,
    /// A face that the two-phase search can do without, if the moves have five faces but not all.
    pub spared_face: Option<Face>,
    pub any_orientation: bool,
    /// The colours that may be down, if not all may be.
    pub colours: Vec<Colour>,
    pub auf: bool,
    pub aim: Aim,
    /// The length limit that the options set or imply.
    pub max_length: Option<Depth>,
    pub cost: Option<CubeCost>,
}

impl Request {
    pub fn new(options: &Options, settings: &Settings) -> Result<Request, Error> {
        let refuse = |cause: &str| Err(Error::InvalidOptions(cause.to_owned()));
        let targets = match (&options.to, &options.goal[..]) {
            (None, []) => vec![Target::of(Position::Whole(Cube::SOLVED))],
            (Some(cube), []) => match notation::parse(cube, &notation::Options::default()) {
                Ok(position) => vec![Target::of(position)],
                Err(cause) => return refuse(&format!("cannot reach {cube:?}: {cause}")),
            },
            (None, goals) => {
                goals.iter().map(|goal| Target::parse(goal)).collect::<Result<_, _>>()?
            }
            (Some(_), _) => return refuse("give either a cube to reach or goals, not both"),
        };
        let (moves, turns) = match &options.moves {
            None => (MoveSet::all(settings.metric), Vec::new()),
            Some(list) => MoveSet::parse(list, settings.metric)
                .and_then(|moves| Ok((moves, MoveSet::turns_in(list)?)))
                .map_err(|cause| {
                    Error::InvalidOptions(format!("cannot use the moves {list:?}: {cause}"))
                })?,
        };
        if settings.engine == EngineChoice::Near && (options.lists() || !moves.is_complete()) {
            return refuse("the near engine finds one solution, and uses every move");
        }
        let colours = settings.colours.clone();
        let cost = |it| CubeCost::new(it, &turns, settings.metric, options.max_length);
        let (max_length, is_shortest) = implied(options, settings, &moves);
        Ok(Request {
            cost: settings.costing.as_ref().map(cost).transpose()?,
            targets,
            spared_face: spared_face(&turns).filter(|_| !moves.is_complete()),
            moves,
            turns,
            any_orientation: options.any_orientation || !colours.is_empty(),
            colours,
            auf: options.auf,
            aim: if settings.aim == Aim::First && is_shortest { Aim::Proof } else { settings.aim },
            max_length,
        })
    }

    pub fn of_goal(goal: Goal, list: Option<&str>, metric: Metric) -> Request {
        let parse = |list| MoveSet::parse(list, metric).expect("the moves were checked");
        Request {
            targets: vec![Target { label: None, shape: Shape::Cubes(goal) }],
            moves: list.map_or_else(|| MoveSet::all(metric), parse),
            turns: Vec::new(),
            spared_face: None,
            any_orientation: false,
            colours: Vec::new(),
            auf: false,
            aim: Aim::First,
            max_length: Some(whole_limit(metric)),
            cost: None,
        }
    }

    /// The branches of the search for the cheapest solution of all, if there is to be one.
    pub fn runs(&self) -> Option<&PricedRuns> {
        self.cost.as_ref()?.runs.as_ref()
    }

    /// The length limit.
    pub fn limit(&self) -> Depth {
        self.max_length.unwrap_or(match self.aim {
            // No cube needs as many moves as a path holds.
            Aim::Short | Aim::Proof => Path::CAPACITY as Depth,
            Aim::First => default_limit(self.moves.metric()),
        })
    }

    /// `options`, with their cubes, goals and moves in the spellings that `FILE.run` has.
    pub fn respell(&self, options: Options) -> Options {
        let names = || self.targets.iter().map(Target::name);
        let mut letters = self.turns.clone();
        letters.dedup_by_key(|turn| (turn.layers(), turn.face()));
        let letters: Vec<String> = letters.iter().map(Turn::to_string).collect();
        Options {
            goal: names().take(options.goal.len()).collect(),
            to: options.to.as_ref().and_then(|_| names().next()),
            moves: options.moves.as_ref().map(|_| letters.join(",")),

            ..options
        }
    }
}

/// The length limit that the options set, and whether they call for a shortest solution unasked.
fn implied(options: &Options, settings: &Settings, moves: &MoveSet) -> (Option<Depth>, bool) {
    let Settings { metric, max_length, .. } = *settings;
    if settings.engine == EngineChoice::Near {
        (max_length, false)
    } else if options.moves.is_some() || !options.goal.is_empty() {
        // On five faces, a shortest solution of a random cube is out of reach.
        (
            max_length.or(Some(NO_LIMIT)),
            settings.listing.is_some() || moves.missing_face().is_none(),
        )
    } else if metric == Metric::Stm && max_length.is_none() {
        // This limit is for cubes of algorithm length, and two phases are little help within it.
        ((settings.aim == Aim::First).then(|| default_limit(metric)), true)
    } else {
        (max_length, options.auf || settings.listing.is_some())
    }
}

/// A length within which the fast engine soon solves any cube.
pub(crate) fn whole_limit(metric: Metric) -> Depth {
    default_limit(if metric == Metric::Stm { Metric::Htm } else { metric })
}

fn default_limit(metric: Metric) -> Depth {
    match metric {
        Metric::Htm => 20,
        Metric::Qtm => 26,
        Metric::Axial => 16,
        Metric::AxialQtm => 22,
        Metric::Stm => 14,
    }
}

/// A face without which `turns` still have every turn of the other five.
fn spared_face(turns: &[Turn]) -> Option<Face> {
    let has = |face| turns.contains(&Turn::new(Layers::Face, face, 1));
    Face::ALL.into_iter().find(|&spared| Face::ALL.into_iter().all(|it| it == spared || has(it)))
}

/// The whole cubes that meet the goal in `text`, as `--goal` takes it.
pub fn parse_goal(text: &str) -> Result<Goal, Error> {
    Ok(Target::parse(text)?.shape.goal())
}

impl Target {
    fn of(position: Position) -> Target {
        let is_solved = position == Position::Whole(Cube::SOLVED);
        let label = (!is_solved).then(|| position.stickers().to_string());
        Target { label, shape: Shape::Stickers(position.stickers()) }
    }

    /// Reads one goal, or several between `+`.
    fn parse(text: &str) -> Result<Target, Error> {
        // Any six symbols can be stickers.
        let whole = Target::parse_one(text);
        if whole.is_ok() || !text.contains('+') {
            return whole;
        }
        let all: Vec<Target> = text.split('+').map(Target::parse_one).collect::<Result<_, _>>()?;
        let label = Some(Vec::from_iter(all.iter().map(Target::name)).join("+"));
        let shape = Shape::All(all.into_iter().map(|target| target.shape).collect());
        match is_possible(&shape.goal()) {
            true => Ok(Target { label, shape }),
            false => Err(Error::InvalidOptions(format!("no cube meets all of {text:?} at once"))),
        }
    }

    fn parse_one(text: &str) -> Result<Target, Error> {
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

    /// Its label, or the stickers of the solved cube.
    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| Stickers::from(&Cube::SOLVED).to_string())
    }
}

impl Shape {
    /// The named goals that it is made of.
    pub fn names(&self) -> Vec<NamedGoal> {
        match self {
            Shape::Named(named) => vec![*named],
            Shape::All(shapes) => shapes.iter().flat_map(Shape::names).collect(),
            Shape::Stickers(_) | Shape::Cubes(_) => Vec::new(),
        }
    }

    /// The whole cubes that meet it.
    pub fn goal(&self) -> Goal {
        match self {
            Shape::Named(named) => named.goal(),
            Shape::Stickers(stickers) => Goal::showing(stickers),
            Shape::Cubes(goal) => goal.clone(),
            Shape::All(shapes) => Goal::intersection(shapes.iter().map(Shape::goal)),
        }
    }

    /// The cubes painted as `paint` that meet it after `rotation`, if stickers can show it.
    pub fn painted(&self, paint: &Stickers, rotation: Symmetry) -> Option<Goal> {
        match self {
            Shape::Named(named) => named.painted(paint, rotation),
            Shape::Cubes(_) => None,
            Shape::Stickers(wanted) => {
                Some(Goal::painted(paint, &wanted.rotated(rotation.inverse())))
            }
            Shape::All(shapes) => {
                let each = shapes.iter().map(|shape| shape.painted(paint, rotation));
                each.collect::<Option<Vec<Goal>>>().map(Goal::intersection)
            }
        }
    }
}
