//! `tripole scramble`: seeded random cubes, of any kind or to order.
//!
//! A [`source`] draws candidates from one random stream, a [`filter`] keeps those that are wanted,
//! and each is then given a scramble. All three keep the order, so a seed's cubes depend on neither
//! the threads nor the count.

mod distance;
mod filter;
mod source;
mod spell;
mod unique;
mod write;

use std::{process::ExitCode, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use distance::Distances;
use filter::{Filter, Proof};
use source::Drawn;
pub use source::{Source, SourceOptions, mixing_rules};
use spell::Spelling;
use tripole_core::{Depth, Metric, Scrambler};
use tripole_formats::read;
use tripole_solve::{
    Error, PuzzleChoice,
    analysis::{AnalysisOptions, Condition, Conditions},
    units::{ByteSize, TimeSpan},
};
use unique::Seen;
use write::CubeWriter;

use crate::{
    args::{Global, OutputFlags},
    events, interrupt,
};

#[derive(clap::Args)]
pub struct Args {
    /// How many cubes, or how many at each distance
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A seed gives the same cubes in every release [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Random sequences of this many moves, instead of uniformly random cubes
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    length: Option<u16>,
    /// Print each cube's stickers instead of moves
    #[arg(long)]
    facelets: bool,
    /// 333, 222, pyram or skewb; or with --length or --distance, minx or a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
    /// Give no cube twice, and so all there are if those are fewer
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    output: OutputFlags,
    /// Only cubes whose step has this length: cross_white=4, 'xcross<=5', f2l_yellow=0. Repeat it to
    /// ask for several at once
    #[arg(long = "where", value_name = "CONDITION", help_heading = "To order")]
    conditions: Vec<Condition>,
    /// Only cubes whose shortest solution is proved to have N moves, or each number from A to B in turn
    #[arg(long, value_name = "N|A..B", conflicts_with = "length", help_heading = "To order")]
    distance: Option<Distances>,
    /// Only cubes that these moves make: R,U or M,U
    #[arg(long, value_name = "LIST", help_heading = "To order")]
    moves: Option<String>,
    /// What one move is in --where, --distance and --length
    #[arg(
        long,
        value_name = "htm|qtm|axial|axial-qtm|stm",
        default_value = "htm",
        help_heading = "To order"
    )]
    metric: Metric,
    /// Give up when this long has passed, table builds aside, without another cube [default: 60s]
    #[arg(long, value_name = "DURATION", help_heading = "To order")]
    give_up: Option<TimeSpan>,
    /// The most memory for the tables of --where and --distance, such as 600MB. It changes no cube
    #[arg(long, value_name = "SIZE", help_heading = "To order")]
    memory: Option<ByteSize>,
}

impl Args {
    fn source_options(&self, length: Option<usize>) -> SourceOptions<'_> {
        SourceOptions {
            puzzle: &self.puzzle,
            length,
            moves: self.moves.as_deref(),
            metric: self.metric,
        }
    }

    /// How long to wait for a cube, given whether it `is_rare` by all estimates.
    fn patience(&self, is_rare: bool) -> Duration {
        self.give_up.map_or(Duration::from_secs(if is_rare { 5 } else { 60 }), |span| span.0)
    }

    /// The memory of each solver. Conditions have one of their own.
    fn memory_of_each(&self) -> Option<ByteSize> {
        let has_two =
            !self.conditions.is_empty() && (self.distance.is_some() || self.moves.is_some());
        self.memory.map(|bytes| ByteSize(bytes.0 >> u8::from(has_two)))
    }
}

/// Tries, of which some may come to nothing.
type Attempts = Box<dyn Iterator<Item = Option<Drawn>> + Send>;
type Candidates = Box<dyn Iterator<Item = Result<Drawn>> + Send>;

/// Where one `-n` of cubes comes from.
struct Series {
    distance: Option<Depth>,
    attempts: Attempts,
    /// Whether a cube may come twice although `--unique` was given.
    may_repeat: bool,
    proof: Option<Proof>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let Args { puzzle, count, .. } = args;
    let definition = puzzle.file().map(read::Source::from_argument);
    tripole_batch::output::check_stdout(definition.as_slice())?;
    puzzle.definition("scrambles are of")?;
    ensure!(
        puzzle.entry().is_some() || !args.facelets,
        "a definition has no stickers for --facelets"
    );
    let (puzzle, metric, memory) = (Some(puzzle.clone()), Some(args.metric), args.memory_of_each());
    let options = AnalysisOptions { puzzle, metric, memory, ..AnalysisOptions::default() };
    let conditions = (!args.conditions.is_empty())
        .then(|| Conditions::new(&args.conditions, options, global.resources()).map(Arc::new));
    let (conditions, seed) = (conditions.transpose()?, seed(args));
    let (all, mut spelling) = match args.distance {
        Some(distances) => (distance::series(args, distances, seed, global)?, None),
        None => {
            let source = Source::new(
                args.source_options(args.length.map(usize::from)),
                conditions.as_deref(),
            )?;
            let spelling = Spelling::of(&source).filter(|_| !args.facelets);
            let attempts = Box::new(source.attempts(Scrambler::new(seed)));
            (vec![Series { distance: None, attempts, may_repeat: true, proof: None }], spelling)
        }
    };
    let mut writer = CubeWriter::open(args, count.saturating_mul(all.len()), global)?;
    let interrupt = interrupt::cancel_on_signals()?;
    let ended = all.into_iter().try_for_each(|Series { distance, attempts, may_repeat, proof }| {
        let (filter, seen) = (
            Filter { conditions: conditions.clone(), proof },
            Seen::new(args.unique && may_repeat),
        );
        let (mut cubes, mut written) = (filter.keep(attempts, seen, args, &interrupt), 0);
        if let Some(spelling) = spelling.take() {
            cubes = spelling.apply(cubes, (args, seed), global)?;
        }
        for cube in cubes {
            ensure!(!interrupt.is_cancelled(), Error::Cancelled);
            writer.write(&cube?, distance)?;
            written += 1;
        }
        if written < *count {
            let place = distance.map_or(String::new(), |it| format!(" at distance {it}"));
            events::say(format_args!(
                "note: {written} of {count} cubes{place}, as there are no more"
            ));
        }
        Ok(())
    });
    writer.finish(ended).map(|()| ExitCode::SUCCESS)
}

/// The seed that was given, or else a random one, which is told.
fn seed(args: &Args) -> u64 {
    args.seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>().into();
        events::say(format_args!("seed {seed}"));
        seed
    })
}
