//! What the files of earlier releases lack, and where it comes from instead.
//!
//! Their records do not state the *conditions* that they are results of (`moves`, `auf` and `cost_model`),
//! their analyses have no `scramble_type`, and their run files have no fingerprints of goals.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use tripole_formats::record::{CONDITIONS, Record, Schema};

use super::{Flags, goals};

/// The fingerprints for a run file that has none. Its `rules` came with the one correction so far.
pub fn fingerprints(flags: &Flags, rules: Option<u64>) -> BTreeMap<String, String> {
    let mut goals = goals::fingerprints(flags);
    if rules.unwrap_or(0) == 0 {
        goals.entry("roux-block".to_owned()).and_modify(|it| *it = "uncorrected".to_owned());
    }
    goals
}

/// Whether records of `schema` state their conditions. Those of an analysis always have.
pub fn states_conditions(schema: &Schema) -> bool {
    CONDITIONS.iter().all(|name| schema.has(name)) || !schema.steps().is_empty()
}

/// Gives `record` the conditions that its run file has.
pub fn take_conditions_from_flags(record: &mut Record, flags: &Flags) {
    (record.moves, record.cost_model) = (flags.get("moves").cloned(), flags.get("cost").cloned());
    record.auf = flags.get("auf").map(|_| true);
}

/// Gives `record` the conditions of an `other` of its job.
pub fn take_conditions_from(record: &mut Record, other: &Record) {
    (record.moves, record.cost_model) = (other.moves.clone(), other.cost_model.clone());
    record.auf = other.auf;
}

/// Adapts the `columns` of a merge to a part of `schema`, whose `first` record has its run file's conditions.
pub fn adapt_columns(columns: &mut IndexSet<&str>, schema: &Schema, first: Option<&Record>) {
    // A null would pass the part's drills for scrambles of the 3x3x3.
    if !schema.has("scramble_type") {
        columns.shift_remove("scramble_type");
    }
    let has_any = |it: &Record| it.moves.is_some() || it.auf.is_some() || it.cost_model.is_some();
    if columns.contains("solution") && first.is_some_and(has_any) {
        columns.extend(CONDITIONS);
    }
}
