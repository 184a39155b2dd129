//! The moves that a solution may use, as the branches of a search and as they are written.

use std::collections::BTreeMap;

use crate::{
    Alg, Axis, Branch, Branches, ColdSort, Cube, Depth, Face, Grip, Metric,
    notation::{Frame, Layers, Turn, parse_turns},
};

/// Some turns, and what they cost.
#[derive(Clone)]
pub struct MoveSet {
    metric: Metric,
    branches: Branches,
    /// What each branch is, as the cube is held. `None` where the branches are all of the metric's
    /// own, which keep the centres fixed.
    spellings: Option<Vec<Vec<Turn>>>,
}

impl MoveSet {
    /// Every move of `metric`.
    pub fn all(metric: Metric) -> MoveSet {
        MoveSet { metric, branches: Branches::of(metric), spellings: None }
    }

    /// The turns in a list such as `R,U2,M`, each with its powers, in order.
    pub fn turns_in(list: &str) -> Result<Vec<Turn>, String> {
        let list = list.replace([',', '<', '>', '⟨', '⟩'], " ");
        let mut turns = Vec::new();
        for turn in parse_turns(&list).map_err(|error| error.to_string())? {
            if turn.layers() == Layers::Rotation {
                return Err(format!("`{turn}` is a rotation, which is not a move"));
            }
            let powers = (1..4).filter(|&quarters| turn.quarters() != 2 || quarters == 2);
            turns.extend(powers.map(|quarters| Turn::new(turn.layers(), turn.face(), quarters)));
        }
        turns.cold_sort();
        turns.dedup();
        if turns.is_empty() {
            Err("there is none; write them as R,U".to_owned())
        } else {
            Ok(turns)
        }
    }

    /// Only the turns in `list`.
    pub fn parse(list: &str, metric: Metric) -> Result<MoveSet, String> {
        let turns = MoveSet::turns_in(list)?;
        let count = |layers| turns.iter().filter(|turn| turn.layers() == layers).count();
        // With every move of the metric allowed, a wide or slice turn shortens no solution.
        if count(Layers::Face) == 18 && (metric != Metric::Stm || count(Layers::Slice) == 9) {
            return Ok(MoveSet::all(metric));
        }
        let spellings: Vec<Vec<Turn>> = match metric {
            _ if metric.is_axial() => {
                Axis::ALL.iter().flat_map(|&axis| runs(&turns, axis)).collect()
            }
            _ => turns.iter().map(|&turn| vec![turn]).collect(),
        };
        if spellings.len() > 64 {
            let count = spellings.len();
            return Err(format!("they make {count} axial moves, and 64 is the most; list fewer"));
        }
        let branches = branches(&spellings, metric, |turns| metric.run_length(turns) as Depth);
        Ok(MoveSet { metric, branches, spellings: Some(spellings) })
    }

    /// `turns`, each at its own `cost` from 1 to 7. A turn must cost what its inverse does, and a
    /// half turn no more than two quarters.
    pub fn weighted(turns: &[Turn], cost: impl Fn(Turn) -> Depth) -> MoveSet {
        let (metric, spellings) = (Metric::Htm, Vec::from_iter(turns.iter().map(|&it| vec![it])));
        let branches = branches(&spellings, metric, |turns| cost(turns[0]));
        MoveSet { metric, branches, spellings: Some(spellings) }
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The branches of a search.
    pub fn branches(&self) -> &Branches {
        &self.branches
    }

    /// Whether it has every move of its metric.
    pub fn is_complete(&self) -> bool {
        self.spellings.is_none()
    }

    /// Whether a solution may have `turn`.
    pub fn allows(&self, turn: Turn) -> bool {
        self.spellings.as_ref().is_none_or(|all| all.iter().any(|turns| turns[..] == [turn]))
    }

    /// The sixth face, if it is every turn of five faces and nothing else.
    pub fn missing_face(&self) -> Option<Face> {
        let single = self.spellings.as_ref()?.iter().filter(|turns| turns.len() == 1);
        let turns: Vec<Turn> = single.flatten().copied().collect();
        let only_faces = turns.len() == 15 && turns.iter().all(|it| it.layers() == Layers::Face);
        Face::ALL.into_iter().find(|&face| only_faces && turns.iter().all(|it| it.face() != face))
    }

    /// What each branch does.
    pub fn generators(&self) -> impl Iterator<Item = Cube> {
        self.branches.all().map(|branch| *self.branches.cube(branch))
    }

    /// A solved cube in each way that these branches can leave it held.
    pub fn grips(&self) -> Vec<Cube> {
        let held_like = |cube: Cube| {
            let mut grips = Grip::all().iter().map(|grip| Cube::rotated(grip.symmetry));
            grips.find(|grip| grip.diagonals() == cube.diagonals()).expect("turns only rotate")
        };
        let mut grips = vec![Cube::SOLVED];
        for known in 0.. {
            let Some(&grip) = grips.get(known) else { break };
            for cube in self.generators().map(|branch| grip * branch) {
                if grips.iter().all(|grip| grip.diagonals() != cube.diagonals()) {
                    grips.push(held_like(cube));
                }
            }
        }
        grips
    }

    /// `path` as it is written.
    pub fn spell(&self, path: &[Branch]) -> Vec<Turn> {
        match &self.spellings {
            Some(all) => path.iter().flat_map(|branch| &all[branch.index()]).copied().collect(),
            None => self.spell_alg(&path.iter().map(|branch| branch.turn()).collect()),
        }
    }

    /// Moves about fixed centres as they are written. Where slices are moves, a pair such as `R L'`
    /// is one, and each later face is named after the side that its centre has gone to.
    pub fn spell_alg(&self, alg: &Alg) -> Vec<Turn> {
        let has_slices = self.metric == Metric::Stm && self.is_complete();
        let (mut frame, mut turns) = (Frame::START, Vec::with_capacity(2 * alg.moves().len()));
        for turn in alg.moves() {
            let [first, second] = turn.quarters();
            if has_slices && first + second == 4 {
                let side = frame.side(turn.axis().faces()[0]);
                frame.apply(*turns.push_mut(Turn::new(Layers::Slice, side, second)));
            } else {
                let held = |(face, quarters)| Turn::new(Layers::Face, frame.side(face), quarters);
                turns.extend(turn.face_turns().map(held));
            }
        }
        turns
    }
}

pub(crate) fn effect(turns: &[Turn]) -> Cube {
    turns.iter().fold(Cube::SOLVED, |cube, &turn| cube * Cube::of_turn(turn))
}

/// Everything that `turns` can do about one axis, each in its fewest turns.
fn runs(turns: &[Turn], axis: Axis) -> Vec<Vec<Turn>> {
    let mut runs = vec![(Cube::SOLVED, Vec::new())];
    for known in 0.. {
        let Some((cube, run)) = runs.get(known).cloned() else { break };
        for &turn in turns.iter().filter(|turn| turn.face().axis() == axis) {
            let cube = cube * Cube::of_turn(turn);
            if runs.iter().all(|(other, _)| *other != cube) {
                runs.push((cube, [&run[..], &[turn]].concat()));
            }
        }
    }
    runs.into_iter().skip(1).map(|(_, run)| run).collect()
}

/// Turns about one axis commute, so they come in one order and each layer once. A pair is left out
/// only if one of these very branches does the same for less.
fn branches(spellings: &[Vec<Turn>], metric: Metric, cost: impl Fn(&[Turn]) -> Depth) -> Branches {
    let all: Vec<(Cube, Depth)> =
        spellings.iter().map(|turns| (effect(turns), cost(turns))).collect();
    let costs: BTreeMap<Cube, Depth> = all.iter().copied().chain([(Cube::SOLVED, 0)]).collect();
    let layer = |branch: Branch| {
        (spellings[branch.index()][0].layers(), spellings[branch.index()][0].face())
    };
    let parallel = |last: Branch, next: Branch| layer(last).1.axis() == layer(next).1.axis();
    let shortens = |last: Branch, next: Branch| {
        let ((first, a), (second, b)) = (all[last.index()], all[next.index()]);
        parallel(last, next) && costs.get(&(first * second)).is_some_and(|&merged| merged < a + b)
    };
    Branches::custom(
        all.iter()
            .enumerate()
            .map(|(index, &(cube, cost))| (Branch::from_index(index), cube, cost)),
        |last, next| {
            !parallel(last, next)
                || !metric.is_axial() && layer(last) < layer(next) && !shortens(last, next)
        },
        shortens,
    )
}
