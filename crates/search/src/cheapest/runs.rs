//! The branches of the search: whole runs of turns about one axis.
//!
//! The only rule is that one layer does not turn twice in a row. So `R L R` is allowed, and is the
//! cheapest way to do `R2 L` if half turns are expensive. `U D U' D'` does nothing, but may cost
//! less than the awkward pair of turns that it separates. There are infinitely many such runs, but
//! only a few that no other run beats; those are found here, once.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tripole_core::{
    Axis, Cube, Depth, Metric, Move, MoveSet, Path,
    notation::{Frame, Turn},
};

/// What a turn costs after the one before it, if there is one. It is more than zero.
pub type Price<'a> = &'a dyn Fn(Option<Turn>, Turn) -> f64;

/// Some turns about one axis.
#[derive(Clone)]
pub(super) struct PricedRun {
    pub turns: Vec<Turn>,
    /// What it does, including any movement of the centres.
    pub cube: Cube,
    /// What only some of its turns do, unless the metric makes them all at once.
    pub parts: Vec<Cube>,
    /// What it does about the centres.
    pub effect: Option<Move>,
    pub cost: f64,
    pub length: u32,
    /// The state that it leaves.
    pub state: usize,
}

/// Every run that is worth making, in each state.
///
/// A state is what the last turn means for the rest: its axis, and the prices after it. State 0 is
/// the start.
pub struct PricedRuns {
    /// By state and axis, cheapest first.
    after: Vec<[Vec<PricedRun>; 3]>,
    /// By state and length: the least cost of runs that make at least so many moves.
    least: Vec<[f64; Path::CAPACITY + 1]>,
    /// The longest solution wanted.
    pub(super) max_length: Option<u32>,
    /// The moves at whole-numbered costs, for a table to be built on.
    pub(super) rounded: MoveSet,
    /// The cost of one of those units. No sequence costs less than its rounded cost in them.
    pub(super) unit: f64,
}

impl PricedRuns {
    /// The runs of `turns`, for solutions of at most `max_length` moves of `metric`.
    pub fn new(
        turns: &[Turn],
        price: Price<'_>,
        metric: Metric,
        max_length: Option<u32>,
    ) -> PricedRuns {
        let across =
            |last: Turn| turns.iter().filter(move |it| it.face().axis() != last.face().axis());
        let outlook = |last: Turn| -> (Axis, Vec<f64>) {
            (last.face().axis(), across(last).map(|&next| price(Some(last), next)).collect())
        };
        let mut lasts: Vec<Option<Turn>> = vec![None];
        let mut states = HashMap::new();
        for &turn in turns {
            let known = lasts.iter().position(|last| last.map(outlook) == Some(outlook(turn)));
            states.insert(turn, known.unwrap_or(lasts.len()));
            lasts.extend(known.is_none().then_some(Some(turn)));
        }
        // The most that the next turn can cost more in one state than in another.
        let handicap = |a: &PricedRun, b: &PricedRun| {
            let [a, b] = [a, b].map(|run| lasts[run.state].expect("a run has a last turn"));
            across(a).map(|&next| price(Some(a), next) - price(Some(b), next)).fold(0.0, f64::max)
        };
        let beats = |a: &PricedRun, b: &PricedRun| {
            a.cube == b.cube
                && (max_length.is_none() || a.length <= b.length)
                && a.cost + handicap(a, b) <= b.cost
        };
        let runs = |last: Option<Turn>, axis: Axis| {
            let is_open = last.is_none_or(|last| last.face().axis() != axis);
            let on_axis = turns.iter().filter(|turn| is_open && turn.face().axis() == axis);
            let on_axis: Vec<_> = on_axis.map(|turn| (*turn, states[turn])).collect();
            let mut kept: Vec<PricedRun> = Vec::new();
            for run in cheapest_runs(&on_axis, last, price, metric, max_length.is_some()) {
                if !kept.iter().any(|other| beats(other, &run)) {
                    let parts = if metric.is_axial() { Vec::new() } else { parts(&run.turns) };
                    kept.push(PricedRun { parts, ..run });
                }
            }
            kept
        };
        let after: Vec<_> = lasts.iter().map(|&last| Axis::ALL.map(|it| runs(last, it))).collect();
        let (rounded, unit) = round_down(turns, price);
        PricedRuns { least: least_costs(&after, metric), after, max_length, rounded, unit }
    }

    #[inline(always)]
    pub(super) fn after(&self, state: usize) -> &[Vec<PricedRun>; 3] {
        &self.after[state]
    }

    /// The least that `length` moves or more can cost, from `state`.
    #[inline(always)]
    pub(super) fn least_cost(&self, state: usize, length: Depth) -> f64 {
        self.least[state][usize::from(length).min(Path::CAPACITY)]
    }
}

/// The different effects of some but not all of `turns`, which commute.
fn parts(turns: &[Turn]) -> Vec<Cube> {
    let (mut parts, mut whole) = (BTreeSet::new(), Cube::SOLVED);
    for turn in turns.iter().map(|&turn| Cube::of_turn(turn)) {
        parts = parts.iter().flat_map(|&part| [part, part * turn]).chain([whole]).collect();
        whole = whole * turn;
    }
    parts.into_iter().filter(|&part| part != Cube::SOLVED).collect()
}

/// Dijkstra's search for the cheapest run to each effect and last turn, cheapest first. If length
/// matters, a dearer run is kept too when it is shorter.
fn cheapest_runs(
    turns: &[(Turn, usize)],
    before: Option<Turn>,
    price: Price<'_>,
    metric: Metric,
    length_matters: bool,
) -> Vec<PricedRun> {
    let cubes: Vec<Cube> = turns.iter().map(|&(turn, _)| Cube::of_turn(turn)).collect();
    let empty = PricedRun {
        turns: Vec::new(),
        cube: Cube::SOLVED,
        parts: Vec::new(),
        effect: None,
        cost: 0.0,
        length: 0,
        state: 0,
    };
    // Positive numbers sort as their bits do.
    let mut waiting = BTreeMap::from([((0, 0), empty)]);
    let (mut shortest, mut runs, mut serial) = (HashMap::new(), Vec::new(), 0);
    while let Some((_, mut run)) = waiting.pop_first() {
        let last = run.turns.last().copied();
        let known = shortest.get(&(run.cube, last));
        if known.is_some_and(|&length| !length_matters || length <= metric.run_length(&run.turns)) {
            continue;
        }
        (run.length, run.effect) =
            (metric.run_length(&run.turns), Move::of_run(&run.turns, &mut { Frame::START }));
        shortest.insert((run.cube, last), run.length);
        for (&(turn, state), &cube) in turns.iter().zip(&cubes) {
            if last.is_none_or(|last| (last.layers(), last.face()) != (turn.layers(), turn.face()))
            {
                let (cube, cost) = (run.cube * cube, run.cost + price(last.or(before), turn));
                let turns = [&run.turns[..], &[turn]].concat();
                serial += 1;
                waiting.insert(
                    (cost.to_bits(), serial),
                    PricedRun { turns, cube, parts: Vec::new(), cost, state, ..run },
                );
            }
        }
        runs.extend(last.map(|_| run));
    }
    runs
}

fn least_costs(after: &[[Vec<PricedRun>; 3]], metric: Metric) -> Vec<[f64; Path::CAPACITY + 1]> {
    // A run that does nothing lets the runs on either side of it merge. The pole table knows such
    // a way home as a detour of two moves.
    let moves = |run: &PricedRun| usize::from(run.effect.map_or(2, |effect| metric.cost(effect)));
    let mut least = vec![[0.0; Path::CAPACITY + 1]; after.len()];
    for length in 1..=Path::CAPACITY {
        for (state, runs) in after.iter().enumerate() {
            let total =
                |run: &PricedRun| run.cost + least[run.state][length.saturating_sub(moves(run))];
            least[state][length] = runs.iter().flatten().map(total).fold(f64::INFINITY, f64::min);
        }
    }
    least
}

/// Costs from 1 to 7 that a table can count in, and the unit that keeps them under the real ones.
///
/// A table is built outwards from the goal and read inwards, so a turn and its inverse share the
/// lesser of their costs. It also turns each layer once, so a half turn is at most two quarters.
fn round_down(turns: &[Turn], price: Price<'_>) -> (MoveSet, f64) {
    const MOST: f64 = 7.0;
    let floor = |turn: Turn| {
        let others =
            turns.iter().filter(|it| (it.layers(), it.face()) != (turn.layers(), turn.face()));
        let both_ways =
            others.flat_map(|&last| [turn, turn.inverse()].map(|it| price(Some(last), it)));
        both_ways
            .reduce(f64::min)
            .unwrap_or_else(|| price(None, turn).min(price(None, turn.inverse())))
    };
    let count = |turn: Turn, unit: f64| {
        let units = |turn| (floor(turn) / unit * (1.0 + 1e-13)).floor().min(MOST);
        let quarter = Turn::new(turn.layers(), turn.face(), 1);
        if turns.contains(&quarter) { units(turn).min(2.0 * units(quarter)) } else { units(turn) }
    };
    // What is rounded away from the cheap turns matters most, since most sequences are of those.
    let kept = |unit: f64| -> f64 {
        turns.iter().map(|&turn| count(turn, unit) * unit / floor(turn).powi(2)).sum()
    };
    let cheapest = turns.iter().map(|&turn| floor(turn)).fold(f64::INFINITY, f64::min);
    // A table has at most 28 layers, and half the unit needs twice the layers. So it is halved only
    // if that loses clearly less to rounding.
    let unit = if kept(cheapest / 2.0) > 1.05 * kept(cheapest) { cheapest / 2.0 } else { cheapest };
    (MoveSet::weighted(turns, |turn| count(turn, unit) as Depth), unit)
}
