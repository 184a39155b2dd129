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
const MOST_KEYS: usize = 3_000_000;
/// More assemblies than this are over a tenth of all, and plain random cubes do as well.
const MOST_ASSEMBLIES: f64 = 5.2e19;

/// Draws, each as likely as another, the cubes that some view of a step has in a range of distances.
pub struct DirectDraw(Vec<View>);

struct View {
    shell: Arc<Shell>,
    there: Symmetry,
    back: Symmetry,
}

/// The keys of one table that are in range.
struct Shell {
    tables: Arc<GoalTables>,
    /// One assembly for each key.
    looks: Vec<Cube>,
    keys: HashSet<Key>,
    /// How many assemblies have these keys.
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
        let mut views: Vec<View> = Vec::new();
        for view in &plan.views {
            let known = views.iter().find(|known| Arc::ptr_eq(&known.shell.tables, &view.tables));
            let shell = match known {
                Some(known) => known.shell.clone(),
                None => match Shell::new(cx, &view.tables, lengths).map_err(Error::from_table)? {
                    Some(shell) => Arc::new(shell),
                    None => return Ok(None),
                },
            };
            views.push(View { shell, there: view.there, back: view.back });
        }
        Ok(Some(DirectDraw(views)).filter(|draw| draw.weight() <= MOST_ASSEMBLIES))
    }

    /// How many assemblies it draws among, counting each once for every view that has it.
    pub(super) fn weight(&self) -> f64 {
        self.0.iter().map(|view| view.shell.weight).sum()
    }

    /// One try, which may come to nothing.
    pub fn attempt(&self, random: &mut Scrambler) -> Option<Cube> {
        let chosen = random.weighted(self.0.iter().map(|view| view.shell.weight))?;
        let View { shell, back, .. } = &self.0[chosen];
        let look = &shell.looks[random.below(shell.looks.len())];
        let cube = back.cube(&shell.space().mask.draw(look, random)?);
        let has_it = |View { shell, there, .. }: &View| {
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
        let mut looks = space.cosets(None, range.clone(), FEW_KEYS, simd);
        if looks.is_none() {
            let dense = if space.has_dense_table() { tables.exact(cx)? } else { None };
            looks = space.cosets(dense.as_ref().map(|it| &it.table), range, MOST_KEYS, simd);
        }
        Ok(looks.map(|looks| {
            let keys = looks.iter().map(|look| space.coord.key_of(look)).collect();
            let weight = looks.len() as f64 * space.mask.coset_size();
            Shell { tables: tables.clone(), looks, keys, weight }
        }))
    }

    fn space(&self) -> &GoalSpace {
        self.tables.engine.space()
    }
}
