//! Whether the parts are shards of one job, and the run that they make together.

use anyhow::{Context, Result, bail};
use indexmap::IndexSet;
use tripole_core::ColdSort;
use tripole_formats::{
    record::{HANDS, Record},
    write::Printable,
};
use tripole_solve::Cancel;

use super::part::Part;
use crate::{Shard, reread::check_beside_their_input, run::Run};

/// Fails unless `parts` are different shards of one job.
pub fn check(parts: &[Part], cancel: &Cancel) -> Result<()> {
    for (place, part) in parts.iter().enumerate() {
        for other in &parts[..place] {
            let names = format!("{} and {}", other.name, part.name);
            let (difference, shared) = match other.run().zip(part.run()) {
                Some((a, b)) => {
                    (difference_of_runs(a, b), a.shards().iter().find(|it| b.shards().contains(it)))
                }
                None => (difference_of_records(other, part), None),
            };
            match (difference, shared) {
                (Some(difference), _) => bail!("{names} are not parts of one job: {difference}"),
                (_, Some(shard)) => bail!("{names} are both shard {shard}"),
                _ => {}
            }
        }
    }
    let source = parts.iter().find_map(|part| part.head.as_ref()?.source.as_deref());
    let Some(source) = source else { return Ok(()) };
    check_beside_their_input(parts.iter().filter_map(Part::run).collect(), source, cancel)
        .with_context(|| {
            format!("cannot merge the results of {} (solve it again)", Printable(source))
        })
}

/// The run of those `parts` that have a run file, together, less its format and columns.
pub fn joint_run(parts: &[Part]) -> Option<Run> {
    let runs: Vec<&Run> = parts.iter().filter_map(Part::run).collect();
    let furthest = *runs.iter().max_by_key(|run| (run.cubes_read, run.labels_hash.is_some()))?;
    let mut run = furthest.clone();
    run.flags.retain(|name, value| runs.iter().all(|it| it.flags.get(name) == Some(value)));
    let tables: IndexSet<String> = runs.iter().flat_map(|it| it.tables.clone()).collect();
    run.tables = tables.into_iter().collect();
    run.input_hash.take_if(|hash| runs.iter().any(|it| it.input_hash.as_ref() != Some(hash)));
    if runs.iter().any(|it| it.unpadded != run.unpadded) {
        run.unpadded = Some(false);
    }
    run.total = runs.iter().find_map(|run| run.total);
    run.first = parts.iter().flat_map(|it| &it.head).min_by_key(|it| it.index).map(Into::into);
    let shards: Vec<Shard> = runs.iter().flat_map(|run| run.shards()).copied().collect();
    (run.shard, run.merged) = match shards[..] {
        [only] => (only, Vec::new()),
        [any, ..] if shards.len() == any.parts() as usize => Default::default(),
        _ => (Shard::default(), shards),
    };
    run.merged.cold_sort();
    Some(run)
}

fn difference_of_runs(a: &Run, b: &Run) -> Option<String> {
    // Each machine may give its shard the memory that it has.
    if let Some([one, other]) = a.flag_change(b, &["memory"]) {
        return Some(format!("one had {one}, and the other {other}"));
    }
    let longer = |a: &Run, b: &Run| b.total.is_some_and(|total| a.cubes_read > total);
    let differ = |a: &Option<String>, b: &Option<String>| a.is_some() && b.is_some() && a != b;
    let are_level = a.cubes_read == b.cubes_read;
    let cubes_differ = longer(a, b)
        || longer(b, a)
        || are_level && (a.cubes_hash != b.cubes_hash || differ(&a.labels_hash, &b.labels_hash));
    // Other bytes may hold the same cubes, but only two whole readings can show that.
    let may_differ = differ(&a.input_hash, &b.input_hash) && !(are_level && a.total.is_some());
    let (one, other) = (a.shards()[0], b.shards()[0]);
    if cubes_differ && a.input_hash.is_some() && a.input_hash == b.input_hash {
        Some("the releases that wrote them read their input differently".to_owned())
    } else if cubes_differ || may_differ {
        Some("their inputs differ".to_owned())
    } else {
        (one.parts() != other.parts()).then(|| format!("one is shard {one}, and the other {other}"))
    }
}

/// Without both run files, what the first records say of their jobs must agree.
fn difference_of_records(a: &Part, b: &Part) -> Option<String> {
    let (one, other) = (a.head.as_ref()?, b.head.as_ref()?);
    let steps = [a, b].map(|part| part.results.reader.schema().steps().iter());
    let [steps, other_steps] = steps.map(|steps| steps.map(|it| (&it.name, &it.colours)));
    let has_goal = |record: &Record| record.solution.as_ref().map(|_| record.goal.is_some());
    let metric = |record: &Record| record.metric.clone().unwrap_or("htm".into());
    // A part from before the conditions were fields has only the columns that came with them.
    let are_stated = a.results.knows_conditions() && b.results.knows_conditions();
    let has = |part: &Part, name| part.results.reader.has_column(name);
    let is_hands = |record: &Record| record.cost_model.as_deref() == Some(HANDS);
    let differences = [
        ("steps", steps.ne(other_steps)),
        ("metric", metric(one) != metric(other)),
        ("method", one.method != other.method),
        ("goal", has_goal(one).zip(has_goal(other)).is_some_and(|(one, other)| one != other)),
        ("moves", has(a, "reason") != has(b, "reason") || are_stated && one.moves != other.moves),
        ("auf", are_stated && one.auf != other.auf),
        (
            "cost_model",
            has(a, "cost") != has(b, "cost") || are_stated && is_hands(one) != is_hands(other),
        ),
    ];
    let (name, _) = differences.into_iter().find(|&(_, differs)| differs)?;
    Some(format!("their records differ in `{name}`"))
}
