//! Drawing cubes that are a given number of moves from a step, without trying others.
//!
//! A step's length is the least of its views' distances. So a cube whose length is in some range has
//! a view whose distance is, and can be drawn among the keys of that view. To give each cube one
//! chance, a draw counts only if its view is the first in range.

use std::{collections::HashSet, ops::RangeInclusive, sync::Arc};

use tripole_core::{Cube, Depth, Scrambler, Symmetry};
use tripole_tables::{
    coordinate::{Coordinate, Key},
    goal::GoalSpace,
};

use crate::{Error, context::Context, cube::Plan, tables::GoalTables};

/// Up to this many keys are found by a search from the goal, sooner than a table is built.
const FEW_KEYS: usize = 300_000;
/// The most keys that are held. In a table with more of them in range, one random cube in 40 is.
const MAX_KEYS: usize = 3_000_000;
/// More cubes than this are over a tenth of all, and plain random cubes do as well.
const MAX_CUBES: f64 = 5.2e19;

/// Draws, each as likely as another, the cubes that some view of a step has in a range of distances.
pub struct DirectDraw(Vec<DrawnView>);

struct DrawnView {
    shell: Arc<Shell>,
    there: Symmetry,
    back: Symmetry,
}

/// The keys of one table that are in range.
struct Shell {
    tables: Arc<GoalTables>,
    /// One assembly for each key.
    cosets: Vec<Cube>,
    keys: HashSet<Key>,
    /// How many cubes have these keys.
    weight: f64,
}

impl DirectDraw {
    /// The draw for the views of `plan`, unless too many keys are in range for it to help.
    pub(super) fn new(
        cx: &Context<'_>,
        plan: &Plan,
        lengths: &RangeInclusive<Depth>,
    ) -> Result<Option<DirectDraw>, Error> {
        if !plan.targets.is_empty() {
            return Ok(None);
        }
        let mut views: Vec<DrawnView> = Vec::new();
        for view in &plan.views {
            let known = views.iter().find(|known| Arc::ptr_eq(&known.shell.tables, &view.tables));
            let shell = match known {
                Some(known) => known.shell.clone(),
                None => match Shell::new(cx, &view.tables, lengths).map_err(Error::from_table)? {
                    Some(shell) => Arc::new(shell),
                    None => return Ok(None),
                },
            };
            views.push(DrawnView { shell, there: view.there, back: view.back });
        }
        Ok(Some(DirectDraw(views)).filter(|draw| draw.weight() <= MAX_CUBES))
    }

    /// How many cubes it draws among, counting each once for every view that has it.
    pub(super) fn weight(&self) -> f64 {
        self.0.iter().map(|view| view.shell.weight).sum()
    }

    /// One try, which may come to nothing.
    pub fn attempt(&self, random: &mut Scrambler) -> Option<Cube> {
        let chosen = random.weighted(self.0.iter().map(|view| view.shell.weight))?;
        let DrawnView { shell, back, .. } = &self.0[chosen];
        let coset = &shell.cosets[random.below(shell.cosets.len())];
        let cube = back.cube(&shell.space().mask.draw(coset, random)?);
        let has_it = |DrawnView { shell, there, .. }: &DrawnView| {
            shell.keys.contains(&shell.space().coord.key_of(&there.cube(&cube)))
        };
        (!self.0[..chosen].iter().any(has_it)).then_some(cube)
    }
}

impl Shell {
    /// Which keys come in which order depends on the goal and the range alone, as a seed's cubes must.
    fn new(
        cx: &Context<'_>,
        tables: &Arc<GoalTables>,
        lengths: &RangeInclusive<Depth>,
    ) -> Result<Option<Shell>, tripole_tables::Error> {
        let (space, simd) = (tables.engine.space(), tables.engine.simd());
        // A table that does not see the whole goal may put a cube nearer than it is.
        let range = if space.mask.exact { *lengths.start() } else { 0 }..=*lengths.end();
        let mut cosets = space.cosets(None, range.clone(), FEW_KEYS, simd);
        if cosets.is_none() {
            let dense = if space.has_dense_table() { tables.exact(cx)? } else { None };
            cosets = space.cosets(dense.as_ref().map(|it| &it.table), range, MAX_KEYS, simd);
        }
        Ok(cosets.map(|cosets| {
            let keys = cosets.iter().map(|coset| space.coord.key_of(coset)).collect();
            let weight = cosets.len() as f64 * space.mask.coset_size();
            Shell { tables: tables.clone(), cosets, keys, weight }
        }))
    }

    fn space(&self) -> &GoalSpace {
        self.tables.engine.space()
    }
}
