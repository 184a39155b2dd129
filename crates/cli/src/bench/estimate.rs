//! What the limits beyond the measured ones would cost, and a whole job.
//!
//! For the optimal engine, [`job_seconds`] gives the time and the last row gives this machine's pace,
//! or trials at deeper limits if that row is too shallow to tell. Any other search is taken to go on
//! growing as it last did.

use std::sync::Arc;

use anyhow::Result;
use indicatif::HumanCount;
use rayon::ThreadPool;
use tripole_core::{Depth, Metric, Path};
use tripole_search::{estimate, optimal::SweepPlan};
use tripole_tables::{Size, catalog::OptimalTier};

use super::{Args, cubes::seeded, row::Row, subject::Subject};

/// With fewer reads for a cube, most of its time is spent in setting out.
pub const TELLING_READS: f64 = 1e5;
/// The budgets that a job is also priced for.
const OTHER_BUDGETS: [u64; 3] = [500_000_000, 2_000_000_000, 8_000_000_000];

pub struct Estimate {
    pub rows: Vec<Row>,
    /// What the job would take, in words.
    pub job: String,
}

/// A subject, and the threads that it is measured on.
type Bench<'a> = (&'a Subject, &'a Arc<ThreadPool>);

/// The time of so many random cubes within a limit, alone or in sweeps, on the scale of [`estimate::seconds`].
pub fn job_seconds(metric: Metric, job: (u64, Depth), tier: OptimalTier) -> f64 {
    SweepPlan::job(metric, job, tier).1
}

/// Continues the measured `series`, which has some row.
pub fn beyond(series: &[Row], bench @ (subject, _): Bench<'_>, args: &Args) -> Result<Estimate> {
    let last = &series[series.len() - 1];
    let job = |row: &Row| {
        let (cubes, time) = (HumanCount(args.job), core_time(row.job_core_hours));
        format!("estimate: {cubes} such cubes take about {time} here")
    };
    Ok(match subject.optimal_tier().filter(|_| args.length.is_none()) {
        _ if last.solved == Some(last.cubes) => Estimate { rows: Vec::new(), job: job(last) },
        Some(tier) => {
            let metric = subject.setup.metric;
            let rows = by_model(last, bench, tier)?;
            let end = rows.last().unwrap_or(last);
            let proviso = match args.files.is_empty() {
                true => "",
                false => ", if the unsolved ones are as hard as random cubes",
            };
            let job = format!("{}{proviso}{}", job(end), with_more_memory(end, metric, tier));
            Estimate { rows, job }
        }
        None => {
            let job =
                format!("{} within {} moves, which leaves some unsolved", job(last), last.depth);
            Estimate { rows: by_growth(series, args.length), job }
        }
    })
}

/// What the row for `depth` would be, as a few random cubes show for those that `last` left unsolved.
fn by_trial(last: &Row, (subject, pool): Bench<'_>, depth: Depth) -> Result<Row> {
    const TRIAL_CUBES: usize = 16;
    let trial =
        subject.measure(pool, &seeded(0, TRIAL_CUBES, subject.setup.metric, None), depth)?;
    let unsolved = (last.cubes - last.solved.unwrap_or(0)) as f64;
    let seconds_each = trial.seconds_each() * unsolved / last.cubes as f64;
    let seconds = seconds_each * last.cubes as f64 / last.threads.min(last.cubes) as f64;
    let expected = |cubes| subject.expected_seconds(cubes, depth).unwrap_or(cubes as f64);
    let times = expected(last.job_cubes) / expected(TRIAL_CUBES as u64);
    Ok(Row {
        depth,
        nodes: (trial.nodes as f64 / TRIAL_CUBES as f64 * unsolved) as u64,
        seconds,
        cubes_per_second: last.cubes as f64 / seconds,
        job_core_hours: seconds_each * TRIAL_CUBES as f64 * times / 3600.0,
        ..last.clone()
    })
}

/// Goes on until a random cube is all but sure to be solved.
fn by_model(last: &Row, bench @ (subject, _): Bench<'_>, tier: OptimalTier) -> Result<Vec<Row>> {
    let metric = subject.setup.metric;
    let (reads, unsolved) = (
        |limit| estimate::shortest(metric, limit, tier),
        |limit| estimate::share_unsolved(metric, limit),
    );
    let left = 1.0 - last.solved_share.unwrap_or(0.0);
    let is_telling = last.nodes as f64 / last.cubes as f64 >= TELLING_READS;
    let (mut rows, mut basis) = (Vec::<Row>::new(), last.clone());
    for depth in (last.depth + 1..).take_while(|depth| unsolved(depth - 1) > 0.002) {
        // The model knows nothing of setting out, and such limits take a cube only milliseconds.
        if !is_telling && depth <= subject.telling_depth().max(last.depth + 1) {
            basis = by_trial(last, bench, depth)?;
        }
        // The cubes that are left took nearly all of the basis's reads.
        let row =
            scaled(&basis, rows.last().unwrap_or(last), depth, reads(depth) / reads(basis.depth));
        let solved_share = Some(1.0 - left * unsolved(depth) / unsolved(last.depth));
        let times = |cubes| {
            job_seconds(metric, (cubes, depth), tier)
                / job_seconds(metric, (cubes, basis.depth), tier)
        };
        let seconds = basis.seconds * times(basis.cubes as u64);
        let (cubes_per_second, job_core_hours) =
            (basis.cubes as f64 / seconds, basis.job_core_hours * times(basis.job_cubes));
        rows.push(Row { solved_share, seconds, cubes_per_second, job_core_hours, ..row });
    }
    Ok(rows)
}

/// Two more limits, unless the cubes' own `length` comes first. Some cubes may be solved in those, so
/// this errs on the slow side.
fn by_growth(series: &[Row], length: Option<Depth>) -> Vec<Row> {
    // In qtm only every second limit adds to a cube's search, so two steps are averaged.
    let [first, .., last] = &series[series.len().saturating_sub(3)..] else { return Vec::new() };
    let steps = f64::from(last.depth - first.depth);
    let growth = (last.nodes as f64 / first.nodes.max(1) as f64).powf(steps.recip());
    let deepest = (last.depth + 2).min(length.unwrap_or(Path::CAPACITY as Depth));
    let mut rows: Vec<Row> = Vec::new();
    for depth in (last.depth + 1..=deepest).filter(|_| growth > 1.0) {
        rows.push(scaled(
            last,
            rows.last().unwrap_or(last),
            depth,
            growth.powi((depth - last.depth).into()),
        ));
    }
    rows
}

/// The row for `depth`, which takes `times` the work of the `last` measured one, and follows `before`.
fn scaled(last: &Row, before: &Row, depth: Depth, times: f64) -> Row {
    let nodes = last.nodes as f64 * times;
    Row {
        depth,
        solved: None,
        solved_share: None,
        seconds: last.seconds * times,
        cubes_per_second: last.cubes_per_second / times,
        nodes: nodes as u64,
        growth: Some(nodes / before.nodes.max(1) as f64),
        share_of_read_limit: None,
        seconds_to_find: None,
        job_core_hours: last.job_core_hours * times,
        is_estimate: true,
        ..last.clone()
    }
}

fn with_more_memory(row: &Row, metric: Metric, now: OptimalTier) -> String {
    let seconds = |tier| job_seconds(metric, (row.job_cubes, row.depth), tier);
    let larger = OTHER_BUDGETS.into_iter().filter_map(OptimalTier::within).filter(|&it| it > now);
    let line = |tier: OptimalTier| {
        let (size, time) =
            (Size(tier.budget()), core_time(row.job_core_hours * seconds(tier) / seconds(now)));
        let (loaded, _) = SweepPlan::job(metric, (row.job_cubes, row.depth), tier);
        let build: f64 = loaded.specs(metric).iter().map(|it| it.build_time().as_secs_f64()).sum();
        format!(
            "\n    or {time} with {size}, after {} to build the tables",
            core_time(build / 3600.0)
        )
    };
    larger.map(line).collect()
}

/// With two significant digits.
fn core_time(hours: f64) -> String {
    let (count, unit) = match hours * 3600.0 {
        seconds @ ..100.0 => (seconds, "seconds"),
        seconds @ ..6000.0 => (seconds / 60.0, "minutes"),
        _ => (hours, "hours"),
    };
    let last_digit = 10f64.powf(count.max(0.1).log10().floor() - 1.0);
    match (count / last_digit).round() * last_digit {
        count @ ..10.0 => format!("{count:.1} core-{unit}"),
        count => format!("{} core-{unit}", HumanCount(count.round() as u64)),
    }
}
