//! How one depth is searched and cut into tasks, less those that the cube's own symmetry repeats.

use std::borrow::Cow;

use hashbrown::HashSet;
use tripole_core::{Cube, Depth, Metric, Path, Symmetry};

use super::Optimal;

/// Where a metric's tree is cut.
struct Cuts {
    /// Moves above the main table's top layer that make a task of some thousands of reads.
    task_height: Depth,
    /// The longest prefixes; there are 40,000 to 130,000 of them.
    longest: Depth,
    /// The deepest search that is over before a symmetric cube's prefixes could be compared.
    too_quick: Depth,
}

impl Cuts {
    fn of(metric: Metric) -> Cuts {
        match metric {
            Metric::Htm => Cuts { task_height: 4, longest: 4, too_quick: 13 },
            Metric::Qtm => Cuts { task_height: 4, longest: 5, too_quick: 15 },
            Metric::Axial => Cuts { task_height: 3, longest: 3, too_quick: 9 },
            Metric::Stm => Cuts { task_height: 3, longest: 3, too_quick: 12 },
        }
    }
}

/// How to search one depth. Which solution comes first depends on the plan, and so, apart from how
/// many prefixes make a task, the plan must not depend on the table.
pub(super) enum Plan<'a> {
    /// From the front alone, through these prefixes in order.
    OneEnd { prefixes: Cow<'a, [Path]>, per_task: usize },
    /// Through openings of up to `longest` moves, in shares that fix `cut` moves.
    BothEnds { cut: Depth, longest: Depth },
}

impl Optimal {
    pub(super) fn plan(&self, cube: &Cube, depth: Depth) -> Plan<'_> {
        let cuts = Cuts::of(self.metric);
        let for_speed = depth.saturating_sub(self.main.top() + cuts.task_height).min(cuts.longest);
        let for_symmetry = depth.saturating_sub(cuts.too_quick).min(cuts.longest);
        if for_symmetry > 0 {
            // In htm, openings save as much as a symmetry of order two does.
            let own: Vec<_> = Symmetry::all().filter(|s| s.cube(cube) == *cube).collect();
            if own.len() > 1 + usize::from(self.metric == Metric::Htm) {
                let prefixes = self.distinct_under(&own, self.prefixes(for_symmetry)).into();
                let per_task = self.prefixes(for_symmetry).len() / self.prefixes(for_speed).len();
                return Plan::OneEnd { prefixes, per_task: per_task.max(1) };
            }
        }
        // Openings leave one move above a typical table's top layer. They pay only in htm, where a
        // third of the moves are half turns.
        match depth.saturating_sub(11) {
            longest @ 4.. if self.metric == Metric::Htm => {
                Plan::BothEnds { cut: (longest - 2).min(3), longest }
            }
            // Prefixes are in the order of a walk, so their length does not change which is first.
            _ => Plan::OneEnd { prefixes: self.prefixes(for_speed).into(), per_task: 1 },
        }
    }

    /// The canonical prefixes of `depth` moves, for a depth of up to five.
    pub fn prefixes(&self, depth: Depth) -> &[Path] {
        self.prefixes[usize::from(depth)].get_or_init(|| self.steps.prefixes(depth))
    }

    /// The first of each family of prefixes that `symmetries` carry into each other.
    ///
    /// A symmetry of the cube takes its solutions to solutions, so one that starts with a dropped
    /// prefix has an image that starts with the kept one. The image may go on along the same axis in
    /// the other order, which is why the kept prefix is loose.
    fn distinct_under(&self, symmetries: &[Symmetry], prefixes: &[Path]) -> Vec<Path> {
        let mut seen = HashSet::new();
        let is_new = |path: &&Path| {
            let (cube, length) = (self.steps.cube_of(path), self.steps.length(path));
            let new = !seen.contains(&(cube, length));
            if new {
                seen.extend(symmetries.iter().map(|symmetry| (symmetry.cube(&cube), length)));
            }
            new
        };
        prefixes.iter().filter(is_new).map(|path| path.loose()).collect()
    }
}
