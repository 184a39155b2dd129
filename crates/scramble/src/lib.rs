//! Seeded random cubes, of any kind or to order.
//!
//! A [`Source`] draws candidates from one random stream, a [`Filter`] keeps those that are wanted, and a
//! [`Speller`] gives each a scramble. An [`Order`] has all three. Whoever runs them keeps the candidates'
//! order, so a seed's cubes depend on neither the threads nor the count.
//!
//! This crate knows nothing of threads, files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod distance;
mod filter;
mod options;
mod row;
mod source;
mod spell;
mod unique;

use std::sync::Arc;

use anyhow::{Result, ensure};
pub use distance::Distances;
pub use filter::Filter;
pub use options::ScrambleOptions;
pub use row::Row;
pub use source::{Drawn, Source, SourceOptions, mixing_rules};
pub use spell::Speller;
use tripole_core::{Depth, Scrambler};
use tripole_solve::{
    Resources,
    analysis::{AnalysisOptions, Conditions},
};
pub use unique::Seen;

/// Tries, of which some may come to nothing.
pub type Attempts = Box<dyn Iterator<Item = Option<Drawn>> + Send>;

/// Where one count of cubes comes from: the first of `attempts` that `filter` accepts and `seen` admits.
#[allow(missing_docs)]
pub struct Series {
    pub distance: Option<Depth>,
    pub attempts: Attempts,
    pub filter: Filter,
    pub seen: Seen,
}

/// All that makes the cubes of some options.
pub struct Order {
    /// One for each distance, or else just one.
    pub series: Vec<Series>,
    /// Unless the candidates come with their scrambles, or need none.
    pub speller: Option<Speller>,
}

impl Order {
    /// Checks the options. `seed` is called only if they have none, and the puzzle and conditions are sound.
    pub fn new(
        options: &ScrambleOptions,
        seed: &dyn Fn() -> u64,
        resources: &Resources,
    ) -> Result<Order> {
        options.puzzle.definition("scrambles are of")?;
        ensure!(
            options.puzzle.entry().is_some() || !options.facelets,
            "a definition has no stickers for --facelets"
        );
        let (puzzle, metric) = (Some(options.puzzle.clone()), Some(options.metric));
        let memory = options.memory_of_each();
        let analysis = AnalysisOptions { puzzle, metric, memory, ..AnalysisOptions::default() };
        let conditions = (!options.conditions.is_empty())
            .then(|| Conditions::new(&options.conditions, analysis, resources.clone()));
        let conditions = conditions.transpose()?.map(Arc::new);
        let filter = Filter { conditions, proof: None, patience: options.patience(false) };
        let seed = options.seed.unwrap_or_else(seed);
        if let Some(distances) = options.distance {
            let series = distance::series(options, (distances, seed), &filter, resources)?;
            return Ok(Order { series, speller: None });
        }
        let length = options.length.map(usize::from);
        let source = Source::new(options.source_options(length), filter.conditions.as_deref())?;
        let speller = Speller::of(&source, (options, seed), resources)?;
        let (attempts, seen) = (source.attempts(Scrambler::new(seed)), Seen::new(options.unique));
        let series = vec![Series { distance: None, attempts: Box::new(attempts), filter, seen }];
        Ok(Order { series, speller })
    }
}

/// How far a series has come: "3 of 5 cubes at distance 4".
pub fn tally(found: usize, wanted: usize, distance: Option<Depth>) -> String {
    let place = distance.map_or(String::new(), |it| format!(" at distance {it}"));
    format!("{found} of {wanted} cubes{place}")
}

/// What to say of a series that has ended with fewer cubes than were `wanted`.
pub fn shortfall(found: usize, wanted: usize, distance: Option<Depth>) -> String {
    format!("{}, as there are no more", tally(found, wanted, distance))
}
