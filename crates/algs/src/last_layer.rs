//! One algorithm for each case of a set, found by a cube's last layer.

use std::collections::HashMap;

use tripole_core::{
    Cube, Face, Goal, Grip, NamedGoal, Symmetry,
    notation::{HeldCube, Layers, Turn, parse_turns},
    piece::Piece,
};

use crate::Algorithm;

/// A set whose algorithms can be a step of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastLayerSet {
    /// What a chain calls it.
    pub name: &'static str,
    /// The goals that its cases meet, between `+`.
    pub from: &'static str,
    /// The goal that its algorithms reach, unless they solve the cube.
    pub goal: Option<&'static str>,
    /// The bits of a top corner's byte that its cases differ in, and those of a top edge's.
    bits: [u8; 2],
    /// Our algorithms, as `scripts/make-algs` writes them.
    data: &'static str,
}

macro_rules! set {
    ($name:literal, $from:literal, $goal:expr, $bits:expr) => {
        LastLayerSet {
            name: $name,
            from: $from,
            goal: $goal,
            bits: $bits,
            data: include_str!(concat!("../data/", $name, ".txt")),
        }
    };
}

impl LastLayerSet {
    /// Every such set.
    pub const ALL: [LastLayerSet; 4] = [
        set!("oll", "f2l", Some("oll"), [0x30, 0x30]),
        set!("pll", "oll", None, [0x3f, 0x3f]),
        set!("zbll", "f2l+eo", None, [0x3f, 0x3f]),
        set!("cmll", "roux-blocks", Some("cmll"), [0x3f, 0]),
    ];

    /// The cubes that it has a case for.
    pub fn cases(&self) -> Goal {
        let named = |name| NamedGoal::find(name).expect("a set starts from named goals").goal();
        Goal::intersection(self.from.split('+').map(named))
    }

    /// Whether its cases are told without the centres, as Roux's are.
    fn ignores_centres(&self) -> bool {
        self.bits[1] == 0
    }

    /// What tells the case of `cube`, once that is turned over by `grip`.
    fn key(&self, cube: &Cube, grip: Symmetry) -> u64 {
        let held =
            if self.ignores_centres() { *cube * Cube::rotated(grip) } else { grip.cube(cube) };
        let top =
            |place: usize| held.bytes().0[16 * (place / 4) + place % 4] & self.bits[place / 4];
        u64::from_le_bytes(std::array::from_fn(top))
    }
}

/// The algorithms of one set.
pub struct CaseTable {
    set: LastLayerSet,
    from: Goal,
    /// By key: the case's id, and its algorithm between the turns of U that this key needs.
    entries: HashMap<u64, (Option<&'static str>, Algorithm)>,
    /// The cases that have an algorithm of the user's own.
    replaced: Vec<&'static str>,
}

impl CaseTable {
    /// With our algorithms.
    pub fn new(set: LastLayerSet) -> CaseTable {
        let mut table =
            CaseTable { set, from: set.cases(), entries: HashMap::new(), replaced: Vec::new() };
        table.insert(None, &[]);
        for (id, text) in set.data.lines().skip(1).filter_map(|line| line.split_once(" | ")) {
            let turns = table.trimmed(&parse_turns(text).expect("the data are moves"));
            table.insert(Some(id), &turns.expect("the data are algorithms of the set"));
        }
        table
    }

    /// The id of the case of `cube`, unless that needs no algorithm, and what solves it. The cube is one of
    /// the set's, and is held as `grip` turns it.
    pub fn solve(&self, cube: &Cube, grip: Symmetry) -> Option<(Option<&'static str>, &Algorithm)> {
        self.entries.get(&self.set.key(cube, grip)).map(|(id, algorithm)| (*id, algorithm))
    }

    /// Makes `turns` the algorithm of the case that they solve, unless an earlier call gave it one. Returns
    /// whether they solve any.
    pub fn replace(&mut self, turns: &[Turn]) -> bool {
        let Some(turns) = self.trimmed(turns) else { return false };
        let id = self.entries.get(&self.key_of(&turns)).and_then(|it| it.0);
        if let Some(id) = id.filter(|id| !self.replaced.contains(id)) {
            self.replaced.push(id);
            self.entries.retain(|_, entry| entry.0 != Some(id));
            self.insert(Some(id), &turns);
        }
        id.is_some()
    }

    /// How many cases have the user's algorithms, and how many there are.
    pub fn counts(&self) -> (usize, usize) {
        (self.replaced.len(), self.set.data.lines().count() - 1)
    }

    /// The key of the cube that `turns` solve.
    fn key_of(&self, turns: &[Turn]) -> u64 {
        let HeldCube { fixed: effect, frame } = HeldCube::after(turns.iter().copied());
        let moved = if self.set.ignores_centres() {
            effect * Cube::rotated(frame.rotation())
        } else {
            effect
        };
        self.set.key(&moved.inverse(), Symmetry::IDENTITY)
    }

    /// `turns` without those at either end that only line the case up, and with the rotation that brings
    /// the solved part back to its place. There is none if they break that part.
    fn trimmed(&self, turns: &[Turn]) -> Option<Vec<Turn>> {
        let lines_up = |it: &Turn| {
            it.face() == Face::U && matches!(it.layers(), Layers::Face | Layers::Rotation)
        };
        let mut turns = Vec::from_iter(turns.iter().copied().skip_while(lines_up));
        // After a rotation that is never undone, a last U is some other layer.
        let is_upright = |turns: &[Turn]| self.closing(turns).is_some_and(<[Turn]>::is_empty);
        while turns.last().is_some_and(lines_up) && is_upright(&turns[..turns.len() - 1]) {
            turns.pop();
        }
        turns.extend(self.closing(&turns)?);
        Some(turns)
    }

    fn closing(&self, turns: &[Turn]) -> Option<&'static [Turn]> {
        let HeldCube { fixed: effect, frame } = HeldCube::after(turns.iter().copied());
        let block = Piece::with_faces(&[Face::D, Face::L]).expect("this is an edge").0;
        let is_back = |grip: &&Grip| match frame.rotation().then(grip.symmetry) {
            held if self.set.ignores_centres() => {
                (effect * Cube::rotated(held)).at(block) == (block, 0)
            }
            held => held.face(Face::U) == Face::U,
        };
        let grip = self.from.contains(&effect).then(|| Grip::all().iter().find(is_back))??;
        Some(&grip.turns)
    }

    /// Adds the algorithm between each two turns of U. Of those that solve the same cube, the cheapest stays.
    fn insert(&mut self, id: Option<&'static str>, turns: &[Turn]) {
        let of_u = |quarters| (quarters > 0).then(|| Turn::new(Layers::Face, Face::U, quarters));
        for (before, after) in (0..16).map(|both| (of_u(both / 4), of_u(both % 4))) {
            let mut all =
                Vec::from_iter(before.into_iter().chain(turns.iter().copied()).chain(after));
            let key = self.key_of(&all);
            // A last turn of U is made only where it solves the cube.
            all.truncate(all.len() - usize::from(after.is_some() && self.set.goal.is_some()));
            let algorithm = Algorithm::new(all);
            if self.entries.get(&key).is_none_or(|known| algorithm.cost < known.1.cost) {
                self.entries.insert(key, (id, algorithm));
            }
        }
    }
}
