//! What a solver is asked, and what it may use.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};
use tripole_core::Metric;

use crate::{
    Error, Listener, PuzzleChoice, WaitListener,
    units::{ByteSize, TimeSpan},
};

/// Everything that affects results.
pub type Options = OptionFields<String>;

/// The fields of [`Options`]. They are generic only so that the command compiles their parser, without the
/// seconds that it takes to optimise that.
///
/// Each field is at once a flag, with its comment as the help, a Python keyword, and an entry of
/// `FILE.run`. A field at its default is left out there, so a new one leaves old runs resumable.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all(serialize = "kebab-case"))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", group(skip), command(next_help_heading = "Search"))]
pub struct OptionFields<Name> {
    /// The puzzle: 333, 222, pyram, skewb, minx, all (the first four, as a file labels them), or a KPuzzle
    /// definition. Entries labelled as another are skipped [default: 333]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID|all|FILE.json"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub puzzle: Option<PuzzleChoice>,
    /// Find a shortest solution, and prove it so
    #[cfg_attr(feature = "clap", arg(long))]
    pub optimal: bool,
    /// Also give every move that brings the cube one nearer, as `next_moves`. Implies --optimal
    #[cfg_attr(feature = "clap", arg(long))]
    pub next_moves: bool,
    /// What one move is: htm, a face turn; qtm, a quarter turn; axial, any turn of one or both
    /// faces of an axis; axial-qtm, the same with a half turn as two; stm, a face or slice turn [default: htm]
    #[cfg_attr(feature = "clap", arg(long, value_name = "htm|qtm|axial|axial-qtm|stm"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub metric: Option<Metric>,
    /// The longest solution to accept [default: 20 htm, 26 qtm, 16 axial, 22 axial-qtm, 14 stm; none with
    /// --optimal, --time-limit, --goal or --moves]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_length: Option<u32>,
    /// Search for shorter solutions until this much time is spent on the cube: by the clock, added up
    /// over the threads that work on it (10ms, 2s)
    #[cfg_attr(feature = "clap", arg(long, value_name = "DURATION"))]
    pub time_limit: Option<TimeSpan>,
    /// `near` uses only the axis-grouped search and the near table, and implies --metric axial
    /// [default: auto]
    #[cfg_attr(feature = "clap", arg(long, value_name = "auto|near"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub engine: Option<EngineChoice>,
    /// Use the strongest tables that fit together in this size (600MB, 8GiB) [default: the tables
    /// that finish this job soonest]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SIZE"))]
    pub memory: Option<ByteSize>,

    /// A named goal (see `tripole goals`), or stickers of which the gray ones don't matter. A+B is both
    /// at once. For a definition: a pattern or its file. Repeat it to accept any of several
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true, help_heading = "Goal"))]
    pub goal: Vec<String>,
    /// Reach this cube instead of the solved one. For a definition: moves, a pattern or its file
    #[cfg_attr(feature = "clap", arg(long, value_name = "CUBE", help_heading = "Goal"))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true, conflicts_with = "goal"))]
    pub to: Option<String>,
    /// Only these moves: R,U or R2,U2,L2,D2 or M,U. A quarter turn brings its powers
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", help_heading = "Goal"))]
    pub moves: Option<String>,
    /// The goal may be met on any side of the cube
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Goal"))]
    pub any_orientation: bool,
    /// The same, but only with one of these colours down: white, yellow, green, blue, red, orange
    #[cfg_attr(feature = "clap", arg(long, alias = "colours", value_name = "LIST"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "Goal"))]
    pub colors: Vec<String>,
    /// One free turn of U before and one after, written in parentheses and not counted. On the Skewb, a
    /// free rotation about the solved face
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Goal"))]
    pub auf: bool,
    /// List every shortest solution
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Goal"))]
    pub all: bool,
    /// List also the solutions that are up to K moves longer
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", help_heading = "Goal"))]
    pub slack: Option<u32>,
    /// List at most N solutions of each cube, shortest first
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Goal"))]
    pub max_solutions: Option<usize>,

    /// Solve in steps, as people do: cfop, roux, zz, fmc, or a chain such as 'eo[niss=always] > dr > htr > finish'
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|CHAIN", help_heading = "Method"))]
    pub method: Option<String>,
    /// How many partial solutions go on from each step. With --time-limit it grows while time is left
    /// [default: 1000 for fmc and its like, or else 20]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Method"))]
    pub width: Option<usize>,
    /// Your own algorithms for oll, pll, zbll and cmll: a sheet or a list of them, or just one. May be
    /// repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = "Method"))]
    pub algs: Vec<String>,

    /// Order solutions by cost: `hands`, a model of speed cubing, or a JSON file of weights for moves
    /// and pairs of moves. With a file, --optimal proves the cheapest of all
    #[cfg_attr(feature = "clap", arg(long, value_name = "hands|FILE", help_heading = "Cost"))]
    pub cost: Option<String>,
    /// What records call the cost model. A caller that passes a file's content gives its name here.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip_serializing)]
    pub cost_name: Option<Name>,
    /// List only the N cheapest solutions, or without --cost the N shortest
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Cost"))]
    pub best: Option<usize>,
}

impl Options {
    /// The puzzle that they name.
    pub fn puzzle(&self) -> &PuzzleChoice {
        self.puzzle.as_ref().unwrap_or(PuzzleChoice::CUBE)
    }

    /// Whether each cube gets a list of solutions.
    pub fn lists(&self) -> bool {
        self.all || self.slack.is_some() || self.max_solutions.is_some() || self.best.is_some()
    }
}

/// Which search does the work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown_engine)]
#[non_exhaustive]
pub enum EngineChoice {
    /// The one that suits the other options.
    #[default]
    Auto,
    /// Only the axis-grouped search and the near table: shortest solutions in the axial metric.
    Near,
}

fn unknown_engine(_: &str) -> Error {
    Error::InvalidOptions("the engines are auto and near".to_owned())
}

/// What a solver may use, and what it knows of its job. A resumed run may differ in any of these.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Resources {
    /// The folder of the tables, unless it is the usual one.
    pub tables: Option<PathBuf>,
    /// Whether to map table files rather than copy them to huge pages.
    pub share_tables: bool,
    /// How many threads work, unless it is one for each core.
    pub threads: Option<usize>,
    /// About how many cubes are coming.
    #[serde(skip)]
    pub expected_cubes: Option<u64>,
    /// Who hears of table builds and long searches.
    #[serde(skip)]
    pub listener: Option<Listener>,
    /// Who hears of the waits for tables.
    #[serde(skip)]
    pub waits: Option<WaitListener>,
    /// Files whose content the caller has put in the options. No output may replace them.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
}
