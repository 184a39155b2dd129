//! What a step keeps for positions with gray stickers: a plan for each paint, and the tables of those plans.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;

use crate::{Error, tables::Tables};

/// The most plans that are kept, and with them their tables.
const MAX_PLANS: usize = 64;

/// Plans by their keys. All are forgotten when they are too many, or their tables crowd the budget.
pub(crate) struct PlanCache<K, P>(Mutex<HashMap<K, Arc<P>>>);

impl<K: Eq + Hash, P> PlanCache<K, P> {
    pub fn new() -> Self {
        PlanCache(Mutex::default())
    }

    pub fn get(
        &self,
        key: K,
        tables: &Tables,
        plan: impl FnOnce() -> Result<P, Error>,
    ) -> Result<Arc<P>, Error> {
        if let Some(plan) = self.0.lock().get(&key) {
            return Ok(plan.clone());
        }
        let plan = Arc::new(plan()?);
        let mut plans = self.0.lock();
        if plans.len() >= MAX_PLANS || tables.is_crowded() {
            plans.clear();
        }
        Ok(plans.entry(key).or_insert(plan).clone())
    }
}

/// Tables by what they are for, for as long as some plan has them.
pub(crate) struct SharedTables<K, T>(Mutex<HashMap<K, Weak<T>>>);

impl<K: Eq + Hash, T> SharedTables<K, T> {
    pub fn new() -> Self {
        SharedTables(Mutex::default())
    }

    pub fn get(&self, purpose: K, new: impl FnOnce(&K) -> Arc<T>) -> Arc<T> {
        let mut known = self.0.lock();
        known.get(&purpose).and_then(Weak::upgrade).unwrap_or_else(|| {
            let tables = new(&purpose);
            known.retain(|_, tables| tables.strong_count() > 0);
            known.insert(purpose, Arc::downgrade(&tables));
            tables
        })
    }
}
