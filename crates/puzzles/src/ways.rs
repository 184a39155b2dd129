//! Every way to meet some goals, and the searches that a position needs for them.
//!
//! A goal may be met in other colours, with the puzzle held in any way, and before a free last turn. Each
//! such *end* is a pattern. Only the ends that agree with a position where no move reaches can be met from
//! it. Those are renamed to a standard form, so that most positions share one table: the 24 ways to hold a
//! solved 2x2x2 all become the solved pattern.

use std::borrow::Cow;

use hashbrown::HashSet;
use indexmap::{IndexMap, IndexSet};

use tripole_core::ColdSort;

use crate::{
    Goal, Paint, Pattern, Position, Puzzle, Rules, Target, Turn,
    goal::{Mask, Wanted},
    pattern::Piece,
    position::Known,
    rotation::Rotation,
};

/// Where a goal may be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalSides {
    /// As its picture has it.
    AsPictured,
    /// On any side, and held in any way.
    Any,
    /// With one of these faces' colours where its picture has D. Each face is one bit.
    Down(u16),
}

/// The ways to meet some goals, for the positions that have one paint.
pub struct Ways {
    ways: Vec<Way>,
    /// The targets of each problem that some position may need.
    pub targets: IndexSet<Vec<Pattern>>,
}

/// One goal, in one choice of colours.
struct Way {
    goal: usize,
    /// The face whose colour is where the goal's picture has D, on a built-in puzzle.
    down: Option<usize>,
    /// There is none if it sees every piece as it is.
    mask: Option<Mask>,
    /// For positions that are given as patterns.
    target: Option<Target>,
    ends: Vec<End>,
    /// By the pieces at the untouched places: what to search for.
    searches: IndexMap<Vec<Piece>, Vec<Search>>,
}

/// A pattern that meets a goal.
struct End {
    pattern: Pattern,
    /// The free turn that it still needs.
    free_turn: Option<Turn>,
    /// The number of the rotation that then brings the goal to where its picture has it.
    rotation: usize,
}

struct Search {
    renaming: Option<Mask>,
    /// Its place among the [`Ways::targets`].
    targets: usize,
}

/// One search for a position.
pub struct Root {
    /// The free turn that comes before its solutions.
    pub free_turn: Option<Turn>,
    /// The place of its targets among the [`Ways::targets`].
    pub targets: usize,
    /// Where it starts.
    pub pattern: Pattern,
}

/// How a position meets a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Met {
    /// The goal's place in its list.
    pub goal: usize,
    /// The face whose colour is where the goal's picture has D, on a built-in puzzle.
    pub down: Option<usize>,
    /// The free turn that it still needs.
    pub free_turn: Option<Turn>,
    rotation: usize,
    /// Its place among the ways.
    way: usize,
}

impl Met {
    /// The rotations that bring the goal to where its picture has it.
    pub fn orientation<'p>(&self, puzzle: &'p Puzzle) -> &'p str {
        puzzle.rotations().map_or("", |all| &all[self.rotation].name)
    }
}

impl Ways {
    /// The ways to meet any of `goals` on these `sides`, from positions that have `paint`.
    pub fn new(
        rules: &Rules,
        goals: &[Goal],
        paint: Option<&Paint>,
        sides: GoalSides,
    ) -> Result<Ways, String> {
        let (puzzle, mut all) =
            (&*rules.puzzle, Ways { ways: Vec::new(), targets: IndexSet::new() });
        let unturned =
            [Rotation { name: String::new(), effect: puzzle.moves[0].effect.identity() }];
        let rotations = match (puzzle.entry(), sides) {
            (None, GoalSides::AsPictured) => &unturned[..],
            _ => puzzle.rotations().filter(|all| all.len() > 1).ok_or(
                "--any-orientation needs the puzzle's rotations, as moves called x, y, z or with a final v",
            )?,
        };
        for (goal, Goal { wanted, .. }) in goals.iter().enumerate() {
            for (wanted, colours, down) in recoloured(puzzle, wanted, rotations, sides) {
                let (mask, patterns) = wanted.masked(puzzle, paint.map(|it| &**it))?;
                let ends = ends(rules, &patterns, rotations, colours);
                let (searches, mask) =
                    (all.searches(rules, &ends), Some(mask).filter(|it| it.0 != puzzle.home));
                let target = if let Wanted::Pattern(target) = wanted { Some(target) } else { None };
                all.ways.extend((!ends.is_empty()).then_some(Way {
                    goal,
                    down,
                    mask,
                    target,
                    ends,
                    searches,
                }));
            }
        }
        match paint {
            _ if !all.ways.is_empty() => Ok(all),
            Some(_) => Err("gray stickers hide what the goal asks for".to_owned()),
            None => Err("no position meets the goal".to_owned()),
        }
    }

    /// Sorts `ends` by what they have at the untouched places, and plans the searches for each lot.
    ///
    /// An end of distinct pieces is searched for alone. Renamed, it is the solved pattern, whose table is
    /// the same for every end and the smallest for its symmetries. Other ends share a table.
    fn searches(&mut self, rules: &Rules, ends: &[End]) -> IndexMap<Vec<Piece>, Vec<Search>> {
        /// Any choice of a standard form is right, so only this many are compared.
        const FORMS: usize = 24;
        let (puzzle, mut lots) = (&*rules.puzzle, IndexMap::<_, Vec<&Pattern>>::new());
        for End { pattern, .. } in ends {
            lots.entry(pattern.restricted(&rules.untouched).0).or_default().push(pattern);
        }
        let mut search = |ends: &[&Pattern]| {
            let form = |renaming: Option<Mask>| {
                let renamed = |&end: &&Pattern| {
                    renaming.as_ref().map_or(end.clone(), |it| it.apply(puzzle, end))
                };
                let mut targets = Vec::from_iter(ends.iter().map(renamed));
                targets.cold_sort();
                (targets, renaming)
            };
            let forms = ends.iter().take(FORMS).map(|end| form(Mask::renaming(puzzle, end)));
            let (targets, renaming) = forms.min_by(|a, b| a.0.cmp(&b.0)).expect("a lot has an end");
            let renaming = renaming.filter(|it| it.0 != puzzle.home);
            Search { renaming, targets: self.targets.insert_full(targets).0 }
        };
        let is_distinct = |end: &Pattern| {
            puzzle.orbits.iter().all(|it| end.classes(it.places.clone()).is_sorted_by(|a, b| a < b))
        };
        let planned = lots.into_iter().map(|(untouched, ends)| {
            let together = if is_distinct(ends[0]) { 1 } else { ends.len() };
            (untouched, ends.chunks(together).map(&mut search).collect())
        });
        planned.collect()
    }

    /// The searches that together find every solution of `position`. A pattern whose pieces are not
    /// those of a goal is refused.
    pub fn roots(&self, rules: &Rules, position: &Position) -> Result<Vec<Root>, String> {
        let (puzzle, mut roots) = (&*rules.puzzle, Vec::<Root>::new());
        for free_turn in [None].into_iter().chain(rules.first_turns(position).map(Some)) {
            let turned = free_turn.map(|turn| puzzle.after_turns(position, &[turn]));
            for way in &self.ways {
                let seen = match way.sees(puzzle, turned.as_ref().unwrap_or(position)) {
                    Err(_) if way.target.as_ref().is_some_and(|it| it.is_turned) => continue,
                    seen => seen?,
                };
                let agrees = |pieces: &[Piece]| {
                    rules.untouched.iter().zip(pieces).all(|(&at, it)| seen.0[at] == *it)
                };
                let searches = way.searches.iter().find(|(pieces, _)| agrees(pieces));
                for &Search { ref renaming, targets } in searches.into_iter().flat_map(|it| it.1) {
                    let pattern = renaming
                        .as_ref()
                        .map_or_else(|| Pattern::clone(&seen), |it| it.apply(puzzle, &seen));
                    // Equal roots have the same counted turns, and so the same solutions.
                    if !roots.iter().any(|it| it.targets == targets && it.pattern == pattern) {
                        roots.push(Root { free_turn, targets, pattern });
                    }
                }
            }
        }
        Ok(roots)
    }

    /// The first way in which `position` meets a goal, of those that are `wanted`, with no free turn if it
    /// needs none.
    pub fn met_by(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        wanted: &dyn Fn(&Met) -> bool,
    ) -> Option<Met> {
        let met = (0..self.ways.len()).filter_map(|way| self.met(way, puzzle, position));
        met.filter(wanted).min_by_key(|met| met.free_turn.is_some())
    }

    /// Whether `position` meets the same goal as `met`, in the same colours.
    pub fn is_met_alike(&self, met: &Met, puzzle: &Puzzle, position: &Position) -> bool {
        self.met(met.way, puzzle, position).is_some()
    }

    /// Whether `position` meets every one of them.
    pub fn are_all_met(&self, puzzle: &Puzzle, position: &Position) -> bool {
        (0..self.ways.len()).all(|way| self.met(way, puzzle, position).is_some())
    }

    fn met(&self, way: usize, puzzle: &Puzzle, position: &Position) -> Option<Met> {
        let Way { goal, down, ref ends, .. } = self.ways[way];
        let seen = self.ways[way].sees(puzzle, position).ok()?;
        let &End { free_turn, rotation, .. } = ends.iter().find(|end| end.pattern == *seen)?;
        Some(Met { goal, down, free_turn, rotation, way })
    }
}

impl Way {
    fn sees<'p>(
        &self,
        puzzle: &Puzzle,
        position: &'p Position,
    ) -> Result<Cow<'p, Pattern>, String> {
        Ok(match (&position.known, &self.target, &self.mask) {
            (Known::AsGiven, Some(target), _) => {
                Cow::Owned(target.relabel(puzzle, &position.pieces)?)
            }
            (.., Some(mask)) => Cow::Owned(mask.apply(puzzle, &position.pieces)),
            (.., None) => Cow::Borrowed(&position.pieces),
        })
    }
}

/// `wanted` in each different choice of colours that `sides` allow, with the rotation that takes it back to
/// its picture, and the face that this brings down.
fn recoloured<'r>(
    puzzle: &Puzzle,
    wanted: &Wanted,
    rotations: &'r [Rotation],
    sides: GoalSides,
) -> Vec<(Wanted, &'r Rotation, Option<usize>)> {
    if let (Wanted::Pattern(target), GoalSides::Any) = (wanted, sides) {
        let way =
            |(target, number): (Target, usize)| (Wanted::Pattern(target), &rotations[number], None);
        return target.on_every_side(puzzle).into_iter().map(way).collect();
    }
    let (Wanted::Stickers(picture), Some(stickers)) = (wanted, puzzle.stickers()) else {
        return vec![(wanted.clone(), &rotations[0], None)];
    };
    let bottom = stickers.solved.iter().position(|&letter| letter == b'D');
    let mut pictures = HashSet::new();
    let each = rotations.iter().filter_map(|rotation| {
        let homes = stickers.homes(&puzzle.home.after(&rotation.effect));
        let down = bottom.map(|at| usize::from(homes[at]) / stickers.per_face);
        let is_allowed = match sides {
            GoalSides::AsPictured => rotation.name.is_empty(),
            GoalSides::Any => true,
            GoalSides::Down(faces) => down.is_some_and(|face| faces >> face & 1 == 1),
        };
        let picture = stickers.before_rotation(&puzzle.home, picture, &rotation.effect);
        (is_allowed && pictures.insert(picture.clone())).then_some((
            Wanted::Stickers(picture),
            rotation,
            down,
        ))
    });
    each.collect()
}

/// The different ends that `patterns` give: held in each way that the moves can leave the puzzle, and before
/// each free turn. The rotation `colours` takes the patterns themselves to the goal's picture.
fn ends(
    rules: &Rules,
    patterns: &[Pattern],
    rotations: &[Rotation],
    colours: &Rotation,
) -> Vec<End> {
    let holdings = if rules.puzzle.is_held_fast() { &rotations[..1] } else { rotations };
    let free_branches = rules.free.first().into_iter().flat_map(|free| &free.branches);
    let (mut ends, mut known) = (Vec::new(), HashSet::new());
    for free in [None].into_iter().chain(free_branches.map(Some)) {
        for holding in holdings {
            let to_picture = holding.effect.then(&colours.effect);
            let rotation = rotations.iter().position(|it| it.effect == to_picture);
            let forward =
                free.map_or(holding.effect.clone(), |free| free.effect.then(&holding.effect));
            let new = patterns.iter().map(|it| it.after(&forward.inverse()));
            ends.extend(new.filter(|pattern| known.insert(pattern.clone())).map(|pattern| End {
                pattern,
                free_turn: free.map(|branch| branch.turn),
                rotation: rotation.expect("rotations are a group"),
            }));
        }
    }
    ends
}
