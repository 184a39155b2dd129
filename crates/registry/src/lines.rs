//! The lines of a puzzle's `goals.txt` and `sets.txt`.

use crate::BuiltIn;

/// A named goal.
#[derive(Clone, Debug)]
pub struct StickerGoal {
    /// What flags and records call it.
    pub name: &'static str,
    /// The solved puzzle, gray where the goal does not care.
    pub stickers: String,
    /// A few words for people.
    pub description: &'static str,
}

/// An algorithm set.
#[derive(Clone, Debug)]
pub struct CaseSet {
    /// What `tripole cases` calls it.
    pub name: &'static str,
    /// What every case shows: a goal's name or stickers.
    pub from: &'static str,
    /// What its algorithms reach: the same, or `solved`.
    pub goal: &'static str,
    /// A few words for people.
    pub description: &'static str,
    /// Its groups, in order.
    pub groups: Vec<CaseGroup>,
}

/// Some cases of a set that are learnt together.
#[derive(Clone, Debug)]
pub struct CaseGroup {
    /// Its part of their ids.
    pub id: &'static str,
    /// What they show, after some free turn.
    pub stickers: String,
    /// What records call it.
    pub title: &'static str,
}

impl BuiltIn {
    /// The goals in its data.
    pub fn goals(&self) -> impl Iterator<Item = StickerGoal> {
        rows(self.data.as_ref().map_or("", |data| data.goals)).map(
            |[name, stickers, description]| StickerGoal {
                name,
                stickers: stickers.replace(' ', ""),
                description,
            },
        )
    }

    /// The one with this name, in either case.
    pub fn goal(&self, name: &str) -> Option<StickerGoal> {
        self.goals().find(|goal| goal.name.eq_ignore_ascii_case(name))
    }

    /// The algorithm sets in its data.
    pub fn sets(&self) -> impl Iterator<Item = CaseSet> {
        let text = self.data.as_ref().map_or("", |data| data.sets);
        let of_kind = move |kind| rows::<5>(text).filter(move |row| row[0] == kind);
        of_kind("set").map(move |[_, name, from, goal, description]| {
            let groups = of_kind("group").filter(|row| row[1].split(' ').any(|set| set == name));
            let groups = groups.map(|[_, _, id, stickers, title]| CaseGroup {
                id,
                stickers: stickers.replace(' ', ""),
                title,
            });
            CaseSet { name, from, goal, description, groups: groups.collect() }
        })
    }
}

fn rows<const N: usize>(text: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        let fields = Vec::from_iter(line.split('|').map(str::trim));
        fields.try_into().unwrap_or_else(|_| panic!("`{line}` must have {N} fields"))
    })
}

#[test]
fn every_goal_is_the_solved_puzzle_with_some_stickers_gray() {
    for puzzle in crate::ALL {
        for StickerGoal { name, stickers, .. } in puzzle.goals() {
            let is_home = |(shown, home)| shown == home || shown == crate::GRAY;
            let fits = puzzle.is_stickers(&stickers)
                && stickers.bytes().zip(puzzle.solved().bytes()).all(is_home);
            assert!(fits, "the goal {name} of {}", puzzle.id);
        }
    }
}
