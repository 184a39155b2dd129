//! `tripole tables build`.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use tripole_core::{Depth, Metric};
use tripole_formats::write::Printable;
use tripole_solve::{
    Cancel, EngineChoice, Resources,
    analysis::{AnalysisOptions, Analyzer},
    tables::{check_budget, default_budget, optimal_tiers},
    units::ByteSize,
};
use tripole_tables::{
    Recipe, Size, Store,
    catalog::{Faces, FastTier},
    memory,
    near::NearRecipe,
};

use crate::{
    args::parse_size,
    events::{self, Console},
    interrupt,
};

/// Whose tables.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// The axis-grouped search
    Near,
    /// The two-phase search
    Fast,
    /// The exhaustive search
    Optimal,
}

/// Whose tables to build: an engine's, or those of some steps.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Whose {
    /// The axis-grouped search
    Near,
    /// The two-phase search
    Fast,
    /// The exhaustive search
    Optimal,
    /// The steps of `analyze`, which are also the goals of `solve`
    Steps,
}

#[derive(clap::Args)]
pub struct Args {
    /// Whose tables to build
    engine: Whose,
    /// For near: how many axis-grouped moves the table reaches, 1 to 5 [default: 3]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(1..=5))]
    depth: Option<Depth>,
    /// For steps: which, between commas [default: cross,xcross]
    #[arg(long, value_name = "LIST")]
    steps: Option<String>,
    /// What one move is: htm, qtm, axial, axial-qtm or stm [default: htm]
    #[arg(long)]
    metric: Option<Metric>,
    /// For fast: the tables for a robot that cannot turn one face, whichever it is
    #[arg(long)]
    five_faces: bool,
    /// Build the strongest tables that fit [default: 2GB, or half the free memory if that is less]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

pub fn run(store: &Store, args: &Args) -> Result<()> {
    let cancel = interrupt::cancel_on_signals()?;
    ensure!(
        args.depth.is_none() || args.engine == Whose::Near,
        "--depth is for the near table; size others with --memory"
    );
    if args.engine == Whose::Steps {
        return build_steps(store, args, &cancel);
    }
    ensure!(args.steps.is_none(), "--steps is for `tables build steps`");
    ensure!(
        args.engine == Whose::Fast || !args.five_faces,
        "only the fast engine has tables for five faces"
    );
    let console = Console(Some(cancel));
    for recipe in args.recipes(store)? {
        let (name, start) = (recipe.name(), Instant::now());
        let entries = store.get(&*recipe, &console)?.entries;
        check_saved(store, &name, &console)?;
        let (size, seconds) = (Size(recipe.bytes()), start.elapsed().as_secs_f64());
        events::say(format_args!("{name} is ready: {entries} entries, {size}, {seconds:.1} s"));
    }
    Ok(())
}

/// A solve can go on from memory, but saving is this command's whole job.
fn check_saved(store: &Store, name: &str, console: &Console) -> Result<()> {
    let saved = Store { shared: true, ..store.clone() }.check(name, console).is_ok();
    ensure!(saved, "{} was not saved", Printable(store.path(name).display()));
    Ok(())
}

fn build_steps(store: &Store, args: &Args, cancel: &Cancel) -> Result<()> {
    let options = AnalysisOptions {
        steps: args.steps.iter().cloned().collect(),
        metric: args.metric,
        memory: args.memory.map(ByteSize),
        ..AnalysisOptions::default()
    };
    let resources = Resources {
        tables: Some(store.folder.clone()),
        threads: Some(store.threads),

        ..events::resources()
    };
    let (analyzer, console) = (Analyzer::new(options, resources)?, Console(Some(cancel.clone())));
    analyzer.solver().prepare(cancel)?;
    for name in analyzer.solver().store_goal_tables(cancel)? {
        check_saved(store, &name, &console)?;
    }
    events::say(format_args!("the tables of {} are ready", analyzer.options().steps.join(", ")));
    Ok(())
}

impl Args {
    fn recipes(&self, store: &Store) -> Result<Vec<Box<dyn Recipe>>> {
        if self.engine == Whose::Near {
            return Ok(vec![Box::new(self.near_plan()?)]);
        }
        let budget = self.memory.unwrap_or_else(default_budget);
        check_budget(budget, EngineChoice::Auto)?;
        let (metric, faces) = match (self.metric.unwrap_or_default(), self.five_faces) {
            // Without slices, a move in stm is a face turn.
            (Metric::Stm, true) => (Metric::Htm, Faces::Five),
            (metric, true) => (metric, Faces::Five),
            (metric, false) => (metric, Faces::Six),
        };
        let (mut fast, mut optimal) = (vec![FastTier::Small], Vec::new());
        if self.engine == Whose::Fast {
            // Without `--memory`, a job takes any tier, according to its length.
            let is_taken = |tier: &FastTier| tier.serves(metric, faces) && tier.bytes() <= budget;
            fast.extend(Some(FastTier::Medium).filter(|it| self.memory.is_none() && is_taken(it)));
            fast.extend(FastTier::within(budget, metric, faces));
        } else {
            optimal = optimal_tiers(budget, metric);
        }
        let fast =
            fast.iter().flat_map(|tier| [tier.specs(metric, faces), tier.optimal().specs(metric)]);
        let mut specs = Vec::new();
        for spec in fast.chain(optimal.iter().map(|tier| tier.specs(metric))).flatten() {
            if !specs.contains(&spec) {
                specs.push(spec);
            }
        }
        Ok(specs.into_iter().map(|spec| spec.recipe(store.simd)).collect())
    }

    fn near_plan(&self) -> Result<NearRecipe> {
        if self.metric.is_some_and(|metric| metric != Metric::Axial) {
            bail!("the near table counts only axial moves");
        }
        let by_memory = self.memory.map(NearRecipe::within);
        let plan = self.depth.map(NearRecipe::solved).or(by_memory).unwrap_or_default();
        let room = self.memory.unwrap_or(u64::MAX).min(memory::available());
        let (name, size) = (plan.name(), Size(plan.bytes()));
        ensure!(plan.bytes() <= room, "{name} needs {size}, and there is only {}", Size(room));
        Ok(plan)
    }
}
