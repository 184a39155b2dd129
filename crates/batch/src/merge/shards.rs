//! What the parts' run files say of the job that they belong to.

use anyhow::{Result, bail, ensure};

use super::part::Part;
use crate::{Shard, run::Run};

/// What is known of the whole job.
#[derive(Default)]
pub struct Shards {
    /// How many cubes it has, if any part read the input to its end.
    pub total: Option<u64>,
    /// How many cubes it has at least.
    pub least: u64,
    /// Each part's shard and name. Empty unless every part has a run file.
    pub shards: Vec<(Shard, String)>,
}

impl Shards {
    /// Fails if two parts are not different shards of one job.
    pub fn of(parts: &[Part]) -> Result<Shards> {
        let runs: Vec<(&Run, &str)> =
            parts.iter().filter_map(|part| Some((part.run.as_ref()?, &*part.name))).collect();
        for (place, &(run, name)) in runs.iter().enumerate() {
            for &(other, other_name) in &runs[..place] {
                if let Some(difference) = difference(other, run) {
                    bail!("{other_name} and {name} are not parts of one job: {difference}");
                }
                let shard = run.shard;
                ensure!(other.shard != shard, "{other_name} and {name} are both shard {shard}");
            }
        }
        let shards = runs.iter().map(|&(run, name)| (run.shard, name.to_owned()));
        Ok(Shards {
            total: runs.iter().find_map(|(run, _)| run.total),
            least: runs.iter().map(|(run, _)| run.cubes_read).max().unwrap_or(0),
            shards: if runs.len() == parts.len() { shards.collect() } else { Vec::new() },
        })
    }
}

fn difference(a: &Run, b: &Run) -> Option<String> {
    if a.shard.parts() != b.shard.parts() {
        return Some(format!("one is shard {}, and the other {}", a.shard, b.shard));
    }
    // Each machine may give its shard the memory that it has.
    if let Some([one, other]) = a.flag_change(b, &["memory"]) {
        return Some(format!("one had {one}, and the other {other}"));
    }
    let longer = |a: &Run, b: &Run| b.total.is_some_and(|total| a.cubes_read > total);
    let differ = match (&a.input_hash, &b.input_hash) {
        _ if a.cubes_read == b.cubes_read && a.total.is_some() => a.cubes_hash != b.cubes_hash,
        // The same bytes give the same cubes only under the same rules of reading.
        (Some(one), Some(other)) if one != other || a.rules == b.rules => one != other,
        _ if a.cubes_read == b.cubes_read => a.cubes_hash != b.cubes_hash,
        _ => longer(a, b) || longer(b, a),
    };
    let cause = if a.rules == b.rules {
        ""
    } else {
        ", or the releases that wrote them read it differently"
    };
    differ.then(|| format!("their inputs differ{cause}"))
}
