//! What cubes are asked for.

use std::time::Duration;

#[cfg(feature = "serde")]
use serde_with::{As, DisplayFromStr};
use tripole_core::Metric;
use tripole_solve::{
    PuzzleChoice,
    analysis::Condition,
    units::{ByteSize, TimeSpan},
};

use crate::{Distances, SourceOptions};

/// Each field is a flag, with its comment as the help, and a control of the page.
#[derive(Clone)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", group(skip))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
pub struct ScrambleOptions {
    /// How many cubes, or how many at each distance
    #[cfg_attr(feature = "clap", arg(short = 'n', long, value_name = "N", default_value_t = 1))]
    pub count: usize,
    /// A seed gives the same cubes in every release [default: a random one, which is printed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// Random sequences of this many moves, instead of uniformly random cubes
    #[cfg_attr(feature = "clap", arg(long, value_name = "L"))]
    #[cfg_attr(feature = "clap", arg(value_parser = clap::value_parser!(u16).range(1..=10_000)))]
    pub length: Option<u16>,
    /// Print each cube's stickers instead of moves
    #[cfg_attr(feature = "clap", arg(long))]
    #[cfg_attr(feature = "serde", serde(default))]
    pub facelets: bool,
    /// 333, 222, pyram or skewb; or with --length or --distance, minx or a KPuzzle definition
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID|FILE.json", default_value = "333"))]
    #[cfg_attr(feature = "serde", serde(with = "As::<DisplayFromStr>"))]
    pub puzzle: PuzzleChoice,
    /// Give no cube twice, and so all there are if those are fewer
    #[cfg_attr(feature = "clap", arg(long))]
    pub unique: bool,
    /// Only cubes whose step has this length: cross_white=4, 'xcross<=5', f2l_yellow=0. Repeat it to
    /// ask for several at once
    #[cfg_attr(feature = "clap", arg(long = "where", value_name = "CONDITION"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "To order"))]
    #[cfg_attr(feature = "serde", serde(with = "As::<Vec<DisplayFromStr>>"))]
    pub conditions: Vec<Condition>,
    /// Only cubes whose shortest solution is proved to have N moves, or each number from A to B in turn
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|A..B", conflicts_with = "length"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "To order"))]
    #[cfg_attr(feature = "serde", serde(default, with = "As::<Option<DisplayFromStr>>"))]
    pub distance: Option<Distances>,
    /// Only cubes that these moves make: R,U or M,U
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "To order"))]
    pub moves: Option<String>,
    /// What one move is in --where, --distance and --length
    #[cfg_attr(feature = "clap", arg(long, value_name = "htm|qtm|axial|axial-qtm|stm"))]
    #[cfg_attr(feature = "clap", arg(default_value = "htm", help_heading = "To order"))]
    #[cfg_attr(feature = "serde", serde(with = "As::<DisplayFromStr>"))]
    pub metric: Metric,
    /// Give up when this long has passed, table builds aside, without another cube [default: 60s]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DURATION"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "To order"))]
    pub give_up: Option<TimeSpan>,
    /// The most memory for the tables of --where and --distance, such as 600MB. It changes no cube
    #[cfg_attr(feature = "clap", arg(long, value_name = "SIZE"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "To order"))]
    pub memory: Option<ByteSize>,
}

impl ScrambleOptions {
    pub(crate) fn source_options(&self, length: Option<usize>) -> SourceOptions<'_> {
        SourceOptions {
            puzzle: &self.puzzle,
            length,
            moves: self.moves.as_deref(),
            metric: self.metric,
        }
    }

    /// How long to wait for a cube, given whether it `is_rare` by all estimates.
    pub(crate) fn patience(&self, is_rare: bool) -> Duration {
        self.give_up.map_or(Duration::from_secs(if is_rare { 5 } else { 60 }), |span| span.0)
    }

    /// The memory of each solver. Conditions have one of their own.
    pub(crate) fn memory_of_each(&self) -> Option<ByteSize> {
        let has_two =
            !self.conditions.is_empty() && (self.distance.is_some() || self.moves.is_some());
        self.memory.map(|bytes| ByteSize(bytes.0 >> u8::from(has_two)))
    }
}
