//! Cubes at each distance: drawn from a list of all of them where there can be one, and else from random
//! sequences that are proved shortest.

use std::{str::FromStr, sync::Arc};

use anyhow::{Error, Result, bail, ensure};
use tripole_core::{Depth, Metric, MoveSet, Scrambler, simd::Simd};
use tripole_puzzles::{Extent, Nearest, Rules, Space};
use tripole_registry::Reach;
use tripole_search::estimate;
use tripole_solve::{Options, PuzzleChoice, Resources, Solver, tables::default_budget};
use tripole_tables::{catalog::OptimalTier, platform::cores_for};

use crate::{
    Attempts, Filter, ScrambleOptions, Seen, Series,
    source::{Drawn, Source, cube_moves, mixing_rules},
};

/// The estimates are rough, so a distance is refused only if a cube would take this many times too long.
const MARGIN: f64 = 4.0;
/// The seconds that it takes at least to find a shorter solution of a deep cube.
const REJECTION: f64 = 1e-3;
/// Where a random position has this many shorter solutions, there is hardly one at a distance.
const MANY_SOLUTIONS: f64 = 1000.0;

/// The distances from one to another.
#[derive(Clone, Copy)]
pub struct Distances(pub Depth, pub Depth);

impl FromStr for Distances {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Distances, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Distances(first, last)),
            _ => Err(
                "give a number up to 255, or a range that includes both its ends, such as 1..10",
            ),
        }
    }
}

/// The moves that distances are counted in.
enum Moves {
    Cube(Box<MoveSet>),
    Puzzle(Rules),
}

impl Moves {
    fn new(asked: &ScrambleOptions) -> Result<Moves> {
        let (list, metric) = (asked.moves.as_deref(), asked.metric);
        Ok(match asked.puzzle.definition("scrambles are of")? {
            Some(puzzle) => Moves::Puzzle(mixing_rules(puzzle, list, metric)?),
            None => Moves::Cube(cube_moves(list, metric)?.into()),
        })
    }

    fn space(&self) -> Result<Space> {
        match self {
            Moves::Cube(moves) => Space::of_cube(None, moves).map_err(Error::msg),
            Moves::Puzzle(rules) => Ok(rules.space().0),
        }
    }

    /// The position after the branches that have these `places` in its space.
    fn play(&self, places: &[usize]) -> Drawn {
        fn chosen<T: Copy>(all: impl Iterator<Item = T>, places: &[usize]) -> Vec<T> {
            let all = Vec::from_iter(all);
            places.iter().map(|&place| all[place]).collect()
        }
        match self {
            Moves::Cube(moves) => {
                Drawn::of_branches(moves, &chosen(moves.branches().all(), places))
            }
            Moves::Puzzle(rules) => {
                Drawn::of_turns(&rules.puzzle, &chosen(rules.moves.turns(), places))
            }
        }
    }
}

/// The candidates at each of the `distances`. Fails at once if some distance is out of reach.
pub fn series(
    asked: &ScrambleOptions,
    (distances, seed): (Distances, u64),
    filter: &Filter,
    resources: &Resources,
) -> Result<Vec<Series>> {
    let (Distances(first, last), simd) = (distances, Simd::from_env()?);
    check_diameter(asked, last)?;
    let moves = Arc::new(Moves::new(asked)?);
    let space = moves.space()?;
    let extent = Extent::of(&space, simd);
    let listed = (first..=last).take_while(|&it| extent.can_list(it)).last();
    let mut proved = (first..=last).filter(|&it| Some(it) > listed).peekable();
    let solver = proved.peek().map(|_| shorter(asked, distances, resources)).transpose()?;
    if let Some(solver) = &solver {
        for distance in proved {
            check_time(asked, distance, seconds(asked, (&moves, &extent), distance, solver))?;
        }
    }
    let nearest = listed.map(|distance| Arc::new(Nearest::new(&space, distance, simd)));
    if let Some(nearest) =
        nearest.as_ref().filter(|it| listed == Some(last) && it.at(last).is_empty())
    {
        let greatest = (0..last).rfind(|&it| !nearest.at(it).is_empty()).unwrap_or(0);
        bail!(
            "no cube is at distance {last} in these moves; the greatest under that is {greatest}"
        );
    }
    let at = |distance: Depth| {
        let random = Scrambler::numbered(seed, distance - first);
        if let Some(nearest) = nearest.clone().filter(|_| Some(distance) <= listed) {
            let attempts = draw(nearest, moves.clone(), distance, asked.unique, random);
            // The list itself gives none twice.
            let (filter, seen) = (filter.clone(), Seen::new(false));
            return Ok(Series { distance: Some(distance), attempts, filter, seen });
        }
        let source = Source::new(asked.source_options(Some(distance.into())), None)?;
        let patience = asked.patience(extent.solutions(distance - 1) > MANY_SOLUTIONS);
        let proof = solver.clone().map(|solver| (distance, solver));
        let (attempts, seen) = (Box::new(source.attempts(random)), Seen::new(asked.unique));
        let filter = Filter { proof, patience, ..filter.clone() };
        Ok(Series { distance: Some(distance), attempts, filter, seen })
    };
    (first..=last).map(at).collect()
}

/// Positions at `distance`, each as likely as another. If they are `unique`, they end when all have come.
fn draw(
    nearest: Arc<Nearest>,
    moves: Arc<Moves>,
    distance: Depth,
    unique: bool,
    mut random: Scrambler,
) -> Attempts {
    let mut left = Vec::from_iter(nearest.at(distance).map(|number| number as u32));
    Box::new(std::iter::from_fn(move || {
        let place = (!left.is_empty()).then(|| random.below(left.len()))?;
        let number = if unique { left.swap_remove(place) } else { left[place] };
        Some(Some(moves.play(&nearest.scramble(number as usize))))
    }))
}

fn check_diameter(asked: &ScrambleOptions, distance: Depth) -> Result<()> {
    // The 3x3x3's diameters are by Rokicki, Kociemba, Davidson and Dethridge.
    let diameters = match asked.puzzle.entry().and_then(|it| Some(it.data.as_ref()?.reach)) {
        Some(Reach::Whole { diameter, .. }) => Some(diameter),
        _ => (asked.puzzle == *PuzzleChoice::CUBE).then_some([20, 26]),
    };
    let is_quarter = matches!(asked.metric, Metric::Qtm | Metric::AxialQtm);
    if let Some(most) = diameters.map(|it| it[usize::from(is_quarter)]) {
        let is_possible = asked.moves.is_some() || distance <= most;
        ensure!(is_possible, "no cube needs more than {most} moves in {}", asked.metric);
    }
    Ok(())
}

/// The solver that finds any solution that is shorter than one of the `distances`.
fn shorter(
    asked: &ScrambleOptions,
    Distances(first, last): Distances,
    resources: &Resources,
) -> Result<Solver> {
    let options = Options {
        puzzle: Some(asked.puzzle.clone()),
        optimal: true,
        max_length: Some(u32::from(last) - 1),
        metric: Some(asked.metric),
        moves: asked.moves.clone(),
        memory: asked.memory_of_each(),
        ..Options::default()
    };
    // Nearly all the time goes into the last two.
    let cubes = (asked.count.max(1) as u64).saturating_mul(1 + u64::from(first < last));
    Ok(Solver::new(options, Resources { expected_cubes: Some(cubes), ..resources.clone() })?)
}

/// About how many seconds one cube at `distance` takes at least, on the largest tables.
fn seconds(
    asked: &ScrambleOptions,
    (moves, extent): (&Moves, &Extent),
    distance: Depth,
    solver: &Solver,
) -> f64 {
    let memory = asked.memory_of_each().map_or_else(default_budget, |bytes| bytes.0);
    let seconds = match moves {
        Moves::Cube(moves) if moves.is_complete() => {
            let (metric, tier) =
                (asked.metric, OptimalTier::within(memory).unwrap_or(OptimalTier::LEAST));
            estimate::seconds(estimate::exhaustive(metric, distance - metric.stride(), tier))
                + REJECTION / estimate::share_unsolved(metric, distance - 1)
        }
        // A table of two bits an entry spares a search as many nodes as it has entries.
        _ => estimate::seconds(extent.within(distance - 1) / (4 * memory) as f64),
    };
    seconds / cores_for(solver.pool().current_num_threads()) as f64
}

fn check_time(asked: &ScrambleOptions, distance: Depth, seconds: f64) -> Result<()> {
    let time = match seconds {
        _ if seconds <= MARGIN * asked.patience(false).as_secs_f64() => return Ok(()),
        ..120.0 => format!("at least {seconds:.0} seconds"),
        ..7200.0 => format!("at least {:.0} minutes", seconds / 60.0),
        ..172_800.0 => format!("at least {:.0} hours", seconds / 3600.0),
        ..1e8 => format!("at least {:.0} days", seconds / 86_400.0),
        _ => "many years".to_owned(),
    };
    bail!(
        "one cube at distance {distance} would take {time} to find and prove; \
         ask for less, or give a longer --give-up"
    )
}
