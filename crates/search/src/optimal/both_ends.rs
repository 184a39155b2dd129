//! The deep search: a group of [openings](super::openings) at one end, and a walk from the other.
//!
//! The walk sees only what the group's openings have in common, and the main sieve rules out nearly
//! all of its nodes. The few that are left are taken apart into one node for each opening, and go on
//! in the search that looks at both the cube and its inverse.

use tripole_core::{
    Alg, Cube, Depth, Path,
    simd::{Job, Kernel},
};
use tripole_tables::lens::Lens;

use super::{Node, Optimal, openings::Group};
use crate::{
    Meter, Stop, cost, scratch,
    scratch::Rounds,
    split,
    walk::{self, Root, Walk},
};

/// Groups searched together.
const BATCH: usize = 1024;
/// About this many reads make a task.
const TASK: f64 = 50_000.0;

impl Optimal {
    /// A solution of `depth` moves, if there is one, through openings of up to `longest` moves.
    ///
    /// It is for htm, with `cut` at most 3 and two under `longest`, and `depth` above `longest`.
    pub fn search_both_ends(
        &self,
        cube: &Cube,
        depth: Depth,
        (cut, longest): (Depth, Depth),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let (shares, inverse) = (self.shares(cut), cube.inverse());
        let reads = cost::exhaustive(self.metric, depth, self.tier.bytes());
        let per_task = (shares.len() as f64 * TASK / reads).ceil() as usize;
        split::first(shares.len().div_ceil(per_task), reads, meter, |task, meter| {
            let mut batch = Vec::with_capacity(BATCH);
            let mut take = |group| {
                batch.push(group);
                (batch.len() == BATCH).then_some(())?;
                let ended = self.search_groups(cube, &batch, depth, meter).transpose();
                batch.clear();
                ended
            };
            let mut shares = shares.chunks(per_task).nth(task).into_iter().flatten();
            match shares.find_map(|share| self.groups(share, &inverse, longest, &mut take)) {
                Some(ended) => ended.map(Some),
                None => self.search_groups(cube, &batch, depth, meter),
            }
        })
    }

    /// Of the solutions that begin with one of these groups' openings, the first by group and path.
    fn search_groups(
        &self,
        cube: &Cube,
        groups: &[Group],
        depth: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let mut order: Vec<(Depth, u16)> =
            groups.iter().map(|group| group.spent).zip(0..).collect();
        order.sort_unstable();
        let mut first: Option<(u16, Path)> = None;
        let mut found = |path: Path| {
            first = Some(first.map_or((path.root, path), |first| first.min((path.root, path))));
        };
        let walk = Walk { sieve: &self.main, steps: &self.steps, simd: self.simd };
        let floor = self.main.sharp_top();
        scratch::with(|scratch| {
            let mut apart = Vec::new();
            for alike in order.chunk_by(|a, b| a.0 == b.0) {
                let root = |index: usize| {
                    let Group { head, back, rest, .. } = &groups[usize::from(alike[index].1)];
                    let mut path = *back;
                    path.root = alike[index].1;
                    Root { first: self.steps.inverse(*head), second: rest, path }
                };
                let (roots, depth) = ((alike.len(), root), depth - alike[0].0);
                walk.run_down_to(floor, roots, depth, meter, |left, nodes, meter| {
                    if left <= floor {
                        let (rounds, apart) = (&mut scratch.rounds, &mut apart);
                        let job = TakeApart { engine: self, groups, nodes, left, rounds, apart };
                        meter.charge(self.simd.run(job))?;
                        scratch.two_sided.level(left).append(apart);
                        self.drain(scratch, meter, &mut found)?;
                    }
                    Ok(None::<()>)
                })?;
            }
            Ok::<_, Stop>(())
        })?;
        Ok(first.and_then(|(group, path)| self.spell(cube, &groups[usize::from(group)], &path)))
    }

    /// The solution that begins with one of the group's openings and ends by undoing `path`.
    fn spell(&self, cube: &Cube, group: &Group, path: &Path) -> Option<Alg> {
        let ending = path.alg().inverse();
        let mut spellings = self.members(group).map(|(step, half_turn)| -> Alg {
            let last = [step].into_iter().chain(half_turn).map(|step| step.turn());
            group.front.moves().chain(last).chain(ending.moves()).collect()
        });
        let solution = spellings.find(|alg| cube.after(alg.moves()).is_solved());
        Some(solution.expect("the path solved the cube of one of the group's openings"))
    }
}

/// Makes a node for each opening of each walk node's group, if the sieve admits its other side.
/// Yields the number of reads.
struct TakeApart<'a> {
    engine: &'a Optimal,
    groups: &'a [Group],
    nodes: &'a [walk::Node],
    left: Depth,
    rounds: &'a mut Rounds,
    apart: &'a mut Vec<Node>,
}

impl Job for TakeApart<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let TakeApart { engine, groups, nodes, left, rounds, apart } = self;
        let Optimal { main, steps, .. } = engine;
        let mut asked = Vec::with_capacity(16 * nodes.len());
        let mut round = rounds.probes.round(k, main);
        for node in nodes {
            let group = &groups[usize::from(node.path.root)];
            let before = node.cube.inverse().compose(steps.inverse(group.head), k);
            for (step, half_turn) in engine.members(group) {
                let mut inverse = before.compose(steps.cube(step), k);
                if let Some(half_turn) = half_turn {
                    inverse = inverse.compose(steps.cube(half_turn), k);
                }
                round.ask(main.lens().labels(k, &inverse), &Cube::SOLVED, left, asked.len() as u32);
                asked.push((inverse, &node.path));
            }
        }
        let mut reads = 0;
        for &index in round.finish(&mut rounds.kept[0], &mut reads) {
            let (inverse, &path) = asked[index as usize];
            apart.push(Node { cube: inverse.inverse(), inverse, path });
        }
        reads
    }
}
