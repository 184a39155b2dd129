//! `tripole tables build`.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use tripole_core::{Depth, Metric};
use tripole_formats::write::Printable;
use tripole_solve::{EngineChoice, tables::check_budget};
use tripole_tables::{
    Recipe, Size, Store,
    catalog::{FastTier, OptimalTier},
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

#[derive(clap::Args)]
pub struct Args {
    /// Whose tables to build
    engine: Engine,
    /// For near: how many axis-grouped moves the table reaches, 1 to 5 [default: 3]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(1..=5))]
    depth: Option<Depth>,
    /// What one move is: htm, qtm, axial or stm [default: htm]
    #[arg(long)]
    metric: Option<Metric>,
    /// Build the strongest tables that fit [default: 2GB, or half the free memory if that is less]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

pub fn run(store: &Store, args: &Args) -> Result<()> {
    let console = Console(Some(interrupt::cancel_on_signals()?));
    for recipe in args.recipes(store)? {
        let (name, start) = (recipe.name(), Instant::now());
        let entries = store.get(&*recipe, &console)?.entries;
        // A solve can go on from memory, but saving was this command's whole job.
        let path = store.path(&name);
        let saved = Store { shared: true, ..store.clone() }.check(&name, &console).is_ok();
        ensure!(saved, "{} was not saved", Printable(path.display()));
        let (size, seconds) = (Size(recipe.bytes()), start.elapsed().as_secs_f64());
        events::say(format_args!("{name} is ready: {entries} entries, {size}, {seconds:.1} s"));
    }
    Ok(())
}

impl Args {
    fn recipes(&self, store: &Store) -> Result<Vec<Box<dyn Recipe>>> {
        if self.engine == Engine::Near {
            return Ok(vec![Box::new(self.near_plan()?)]);
        }
        ensure!(self.depth.is_none(), "--depth is for the near table; size others with --memory");
        let budget = self.memory.unwrap_or_else(|| (memory::available() / 2).min(2_000_000_000));
        check_budget(budget, EngineChoice::Auto)?;
        let metric = self.metric.unwrap_or_default();
        let fast = |tier: FastTier| [tier.specs(metric), tier.optimal().specs(metric)].concat();
        let mut specs = fast(FastTier::Small);
        let more = match self.engine {
            Engine::Fast => FastTier::within(budget).map(fast),
            _ => OptimalTier::within(budget).map(|tier| tier.specs(metric).to_vec()),
        };
        for spec in more.into_iter().flatten() {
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
