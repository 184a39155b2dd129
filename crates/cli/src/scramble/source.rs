//! Where the candidates come from.

use anyhow::{Result, ensure};
use tripole_core::{Branch, Cube, Group, MoveSet, Path, Scrambler, notation::HeldCube};
use tripole_solve::analysis::DirectDraw;

use super::{Filter, words};

/// A cube, and the moves that made it if they are known.
pub struct Candidate {
    pub cube: Cube,
    pub scramble: Option<String>,
}

pub enum Source {
    /// Any cube, each as likely as another.
    Uniform,
    /// The same among those that some moves make.
    Group(Group),
    /// The same among a few, which include all that meet the conditions.
    Direct(DirectDraw),
    /// Sequences of this many moves.
    Walk(Box<MoveSet>, usize),
}

impl Source {
    pub fn new(length: Option<usize>, moves: MoveSet, filter: Option<&Filter>) -> Result<Source> {
        if let Some(length) = length {
            let mut random = Scrambler::new(0);
            let is_possible = (0..1000).any(|_| walk(&moves, length, &mut random).is_some());
            ensure!(is_possible, "no sequence of these moves has the length {length}");
            Ok(Source::Walk(moves.into(), length))
        } else if !moves.is_complete() {
            Ok(Source::Group(Group::new(moves.generators())))
        } else {
            let direct = filter.map(Filter::direct_draw).transpose()?.flatten();
            Ok(direct.map_or(Source::Uniform, Source::Direct))
        }
    }

    pub fn has_scrambles(&self) -> bool {
        matches!(self, Source::Walk(..))
    }

    /// The endless tries of `seed`, of which some may come to nothing.
    pub fn attempts(self, seed: u64) -> impl Iterator<Item = Option<Candidate>> + Send {
        let mut random = Scrambler::new(seed);
        let unspelled = |cube| Candidate { cube, scramble: None };
        std::iter::repeat_with(move || match &self {
            Source::Uniform => Some(unspelled(random.cube())),
            Source::Group(group) => Some(unspelled(group.draw(&mut random).as_held())),
            Source::Direct(draw) => draw.attempt(&mut random).map(unspelled),
            Source::Walk(moves, length) => {
                let turns = moves.spell(&walk(moves, *length, &mut random)?);
                let cube = HeldCube::after(turns.iter().copied()).cube();
                Some(Candidate { cube, scramble: Some(words(turns.into_iter())) })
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
