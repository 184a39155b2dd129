//! Where the candidates come from.

use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use tripole_core::{
    Branch, Group, Metric, MoveSet, Path, Scrambler,
    notation::{HeldCube, write_turns},
    simd::Simd,
};
use tripole_puzzles::{Puzzle, RandomStates, Rules, Turn};
use tripole_solve::{
    Cancel, Position, PuzzleChoice,
    analysis::{Conditions, DirectDraw},
};

/// A position, and the moves that made it if they are known.
#[allow(missing_docs)]
pub struct Drawn {
    pub position: Position,
    pub scramble: Option<String>,
}

impl Drawn {
    /// The solved 3x3x3 after some `branches` of `moves`.
    pub fn of_branches(moves: &MoveSet, branches: &[Branch]) -> Drawn {
        let turns = moves.spell(branches);
        let cube = HeldCube::after(turns.iter().copied()).cube();
        Drawn { position: cube.into(), scramble: Some(write_turns(&turns)) }
    }

    /// The solved `puzzle` after `turns`.
    pub fn of_turns(puzzle: &Puzzle, turns: &[Turn]) -> Drawn {
        let position = Position::Other(puzzle.entry(), puzzle.after_turns(&puzzle.start(), turns));
        Drawn { position, scramble: Some(puzzle.text(turns)) }
    }
}

/// What the candidates are to be.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct SourceOptions<'a> {
    pub puzzle: &'a PuzzleChoice,
    /// The length of their random sequences, unless every position is to be as likely.
    pub length: Option<usize>,
    pub moves: Option<&'a str>,
    pub metric: Metric,
}

/// A way to draw positions.
#[allow(missing_docs)]
pub enum Source {
    /// Any cube, each as likely as another.
    Uniform,
    /// The same among those that some moves make.
    Group(Group),
    /// The same among a few, which include all that meet the conditions.
    Direct(DirectDraw),
    /// Sequences of this many moves.
    Walk(Box<MoveSet>, usize),
    /// Any position of a small puzzle that the WCA allows. Those that may be thrown away are spelled later.
    RandomStates { states: Arc<RandomStates>, is_spelled: bool },
    /// Sequences of this many of another puzzle's moves.
    PuzzleWalk(Rules, usize, Metric),
}

/// The 3x3x3's moves in `list`, or else all.
pub fn cube_moves(list: Option<&str>, metric: Metric) -> Result<MoveSet> {
    let Some(list) = list else { return Ok(MoveSet::all(metric)) };
    MoveSet::parse(list, metric).map_err(|cause| anyhow!("cannot use the moves {list:?}: {cause}"))
}

/// Another puzzle's moves in `list`, or else those that mix it.
pub fn mixing_rules(puzzle: &Arc<Puzzle>, list: Option<&str>, metric: Metric) -> Result<Rules> {
    let list = list.or(puzzle.data().map(|data| data.mixing_moves));
    Rules::new(puzzle, list, metric, false).map_err(Error::msg)
}

impl Source {
    /// The one for `options`, which leaves out no position that meets the `conditions`.
    pub fn new(options: SourceOptions<'_>, conditions: Option<&Conditions>) -> Result<Source> {
        if let Some(puzzle) = options.puzzle.definition("scrambles are of")? {
            return Source::of_puzzle(puzzle, options, conditions.is_none());
        }
        let moves = cube_moves(options.moves, options.metric)?;
        if let Some(length) = options.length {
            let mut random = Scrambler::new(0);
            let is_possible = (0..1000).any(|_| walk(&moves, length, &mut random).is_some());
            ensure!(is_possible, "no sequence of these moves has the length {length}");
            Ok(Source::Walk(moves.into(), length))
        } else if !moves.is_complete() {
            Ok(Source::Group(Group::new(moves.generators())))
        } else {
            let direct = conditions.map(|it| it.direct_draw(&Cancel::new())).transpose()?.flatten();
            Ok(direct.map_or(Source::Uniform, Source::Direct))
        }
    }

    fn of_puzzle(
        puzzle: &Arc<Puzzle>,
        options: SourceOptions<'_>,
        is_spelled: bool,
    ) -> Result<Source> {
        let SourceOptions { length, moves, metric, .. } = options;
        if let Some(length) = length {
            return Ok(Source::PuzzleWalk(mixing_rules(puzzle, moves, metric)?, length, metric));
        }
        ensure!(moves.is_none(), "with --puzzle {}, --moves needs --length", options.puzzle.name());
        let states = RandomStates::new(puzzle, Simd::from_env()?)?;
        let states = states.context("this puzzle is scrambled by random moves: give --length")?;
        Ok(Source::RandomStates { states: states.into(), is_spelled })
    }

    /// Its endless tries, of which some may come to nothing.
    pub fn attempts(self, mut random: Scrambler) -> impl Iterator<Item = Option<Drawn>> + Send {
        let unspelled = |cube| Drawn { position: Position::from(cube), scramble: None };
        std::iter::repeat_with(move || match &self {
            Source::Uniform => Some(unspelled(random.cube())),
            Source::Group(group) => Some(unspelled(group.draw(&mut random).as_held())),
            Source::Direct(draw) => draw.attempt(&mut random).map(unspelled),
            Source::Walk(moves, length) => {
                Some(Drawn::of_branches(moves, &walk(moves, *length, &mut random)?))
            }
            Source::RandomStates { states, is_spelled } => {
                let (puzzle, position) = (states.puzzle(), states.draw(&mut random));
                Some(match is_spelled {
                    true => Drawn::of_turns(puzzle, &states.scramble(&position, &mut random)),
                    false => Drawn {
                        position: Position::Other(puzzle.entry(), position),
                        scramble: None,
                    },
                })
            }
            Source::PuzzleWalk(Rules { puzzle, moves, .. }, length, metric) => {
                Some(Drawn::of_turns(puzzle, &moves.random(&mut random, *length, *metric)))
            }
        })
    }
}

/// Steps that add up to `length`, each as likely as any other that may follow the one before. There
/// are none if the walk comes to where no step fits.
fn walk(moves: &MoveSet, length: usize, random: &mut Scrambler) -> Option<Vec<Branch>> {
    let (steps, mut walk, mut left) = (moves.branches(), Vec::new(), length);
    while left > 0 {
        let so_far = walk.last().map_or(Path::default(), |&last| Path::default().then(last));
        let mut choices = steps.next(&so_far) & steps.within(left.min(7) as u8);
        let count = Some(choices.count()).filter(|&count| count > 0)?;
        let step = choices.nth(random.below(count))?;
        left -= usize::from(steps.cost(step));
        walk.push(step);
    }
    Some(walk)
}
