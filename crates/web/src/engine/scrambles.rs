//! An order of scrambles, made on one thread.

use std::{
    ops::RangeInclusive,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tripole_core::Depth;
use tripole_formats::write::{Format, TableEncoder};
use tripole_scramble::{Drawn, Order, Row, ScrambleOptions, Series, Speller, shortfall};
use tripole_solve::{Cancel, Resources};
use tripole_tables::{Wait, platform::Instant};

use super::job::Answering;
use crate::host::tell;

/// How often the page hears of a long search.
const TICK: Duration = Duration::from_millis(200);

/// When the last cube was found or the last table came, whichever is later.
type Since = Arc<Mutex<Instant>>;

pub struct Scrambles {
    options: ScrambleOptions,
    order: Order,
    table: TableEncoder,
    /// How many cubes have come, and how many of those are of the first series that is left.
    index: u64,
    found: usize,
    tries: u64,
    since: Since,
    /// What ended the last run of cubes, which is told after them.
    failure: Option<anyhow::Error>,
}

fn restart(since: &Since) {
    *since.lock().expect("there is one thread") = Instant::now();
}

impl Scrambles {
    pub fn new(options: ScrambleOptions) -> Result<Scrambles> {
        let since = Since::new(Mutex::new(Instant::now()));
        let (clock, resources) = (since.clone(), super::resources(None));
        let waits = Some(Arc::new(move |_: Wait<'_>| restart(&clock)) as _);
        // The page always gives a seed, so that a stopped run can go on.
        let order = Order::new(&options, &|| 0, &Resources { waits, ..resources })?;
        let table = options.table(Format::Jsonl);
        Ok(Scrambles { options, order, table, index: 0, found: 0, tries: 0, since, failure: None })
    }

    /// The next cube and its distance, unless the order is complete.
    fn draw(&mut self) -> Result<Option<(Drawn, Option<Depth>)>> {
        let (never, mut told) = (Cancel::new(), Instant::now());
        restart(&self.since);
        while let Some(Series { distance, attempts, filter, seen }) = self.order.series.first_mut()
        {
            let attempt = (self.found < self.options.count).then(|| attempts.next()).flatten();
            self.tries += 1;
            let is_new = match &attempt {
                Some(Some(it)) if filter.accepts(&it.position, &never)? => {
                    seen.admits(&it.position)
                }
                Some(_) => Some(false),
                None => None,
            };
            match is_new {
                Some(true) => {
                    self.found += 1;
                    return Ok(attempt.flatten().map(|cube| (cube, *distance)));
                }
                Some(false) if told.elapsed() > TICK => {
                    told = Instant::now();
                    tell(&json!({ "tries": self.tries }));
                    let waited = self.since.lock().expect("there is one thread").elapsed();
                    let progress = || format!("{} found in {} tries", self.index, self.tries);
                    ensure!(waited <= filter.patience, filter.gave_up(&progress()));
                }
                Some(false) => {}
                None => {
                    if self.found < self.options.count {
                        tell(
                            &json!({ "notice": shortfall(self.found, self.options.count, *distance) }),
                        );
                    }
                    self.order.series.remove(0);
                    self.found = 0;
                }
            }
        }
        Ok(None)
    }

    /// Appends the rows with these indices, as far as there are any.
    fn write(&mut self, indices: RangeInclusive<u64>, lines: &mut Vec<u8>) -> Result<()> {
        while self.index < *indices.end()
            && let Some((mut cube, distance)) = self.draw()?
        {
            self.index += 1;
            let is_wanted = indices.contains(&self.index);
            match &self.order.speller {
                Some(Speller::Solving(_)) if !is_wanted => {}
                Some(speller) => cube = speller.spell(cube)?,
                None => {}
            }
            if is_wanted {
                let row = Row::new(self.index, cube, distance, &self.options);
                row.write(&self.options, &self.table, lines);
            }
        }
        Ok(())
    }
}

impl Answering for Scrambles {
    fn about(&self) -> Value {
        json!({ "cubes": self.options.count.saturating_mul(self.order.series.len()) })
    }

    fn answer(&mut self, indices: RangeInclusive<u64>) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        self.failure = self.failure.take().or_else(|| self.write(indices, &mut lines).err());
        self.failure.take_if(|_| lines.is_empty()).map_or(Ok(lines), Err)
    }
}
