//! What the options imply for the driver and the tables, whatever the puzzle.

use std::time::Duration;

use tripole_core::{Colour, Depth, Metric};

use crate::{
    EngineChoice, Error, Options, PuzzleChoice, cost::Costing, driver::Aim, step::Listing,
};

/// The limit that is none: no goal is this far in any metric.
pub(crate) const NO_LIMIT: Depth = 240;

/// [`Options`], checked and with their defaults filled in.
pub(crate) struct Settings {
    pub metric: Metric,
    pub engine: EngineChoice,
    /// A puzzle may raise [`Aim::First`] to a proof, where it promises shortest solutions.
    pub aim: Aim,
    pub max_length: Option<Depth>,
    pub time_limit: Option<Duration>,
    /// The solutions to search for, and whether records list them. Next moves need the shortest too.
    pub listing: Option<Listing>,
    pub lists: bool,
    pub next_moves: bool,
    /// The colours that may be down, if the options name any.
    pub colours: Vec<Colour>,
    pub costing: Option<Costing>,
}

impl Settings {
    pub fn new(options: &Options) -> Result<Settings, Error> {
        let refuse = |cause: &str| Err(Error::InvalidOptions(cause.to_owned()));
        let engine = options.engine.unwrap_or_default();
        let metric = match (engine, options.metric) {
            (EngineChoice::Near, None | Some(Metric::Axial)) => Metric::Axial,
            (EngineChoice::Near, Some(_)) => {
                return refuse("the near engine counts only axial moves");
            }
            (EngineChoice::Auto, metric) => metric.unwrap_or_default(),
        };
        let time_limit = options.time_limit.map(|span| span.0);
        if time_limit == Some(Duration::ZERO) {
            return refuse("the time limit must be more than zero");
        }
        if options.max_solutions == Some(0) || options.best == Some(0) {
            return refuse("the number of solutions must be at least 1");
        }
        let others = [
            ("auf", options.auf),
            ("cost", options.cost.is_some()),
            ("method", options.method.is_some()),
            ("slack", options.slack.is_some()),
            ("max-solutions", options.max_solutions.is_some()),
            ("best", options.best.is_some()),
            ("engine near", engine == EngineChoice::Near),
        ];
        if let Some((flag, _)) = others.iter().find(|it| it.1 && options.next_moves) {
            return refuse(&format!(
                "--next-moves counts every move of every shortest solution, so it cannot go with --{flag}"
            ));
        }
        let depth = |moves: u32| moves.min(NO_LIMIT.into()) as Depth;
        // Under a cost, `--best` only chooses among the solutions that other flags call for.
        let by_length = options.best.filter(|_| options.cost.is_none());
        let most = options.max_solutions.into_iter().chain(by_length).min();
        let lists = options.all || options.slack.is_some() || most.is_some();
        Ok(Settings {
            colours: Colour::in_lists(&options.colors).map_err(Error::InvalidOptions)?,
            costing: Costing::new(options)?,
            metric,
            engine,
            aim: match (options.optimal || options.next_moves, time_limit) {
                (true, _) => Aim::Proof,
                (false, Some(_)) => Aim::Short,
                (false, None) => Aim::First,
            },
            max_length: options.max_length.map(depth),
            time_limit,
            lists,
            next_moves: options.next_moves,
            listing: (lists || options.next_moves).then(|| Listing {
                slack: options.slack.map_or(0, depth),
                most: most.unwrap_or(usize::MAX),
            }),
        })
    }

    /// `options` in the one spelling that `FILE.run` has for them, as far as these settings tell.
    pub fn respell(&self, options: Options) -> Options {
        let colours = Colour::ALL.iter().filter(|it| self.colours.contains(it));
        Options {
            colors: colours.map(Colour::to_string).collect(),
            cost: self.costing.as_ref().map(|it| it.spelling.clone()),
            cost_name: Costing::name(&options),
            puzzle: options.puzzle.filter(|puzzle| puzzle != PuzzleChoice::CUBE),
            metric: Some(self.metric),
            engine: options.engine.filter(|&engine| engine != EngineChoice::Auto),
            optimal: options.optimal || self.next_moves,
            all: self.lists,
            slack: options.slack.filter(|&moves| moves > 0),
            ..options
        }
    }
}
