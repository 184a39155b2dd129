//! Which moves a solution may make, and which turn is free before and after it.

use std::sync::Arc;

use tripole_core::{Metric, simd::Simd};
use tripole_registry::GRAY;

use crate::{Moves, Pattern, Position, Problem, Puzzle, Space, Turn};

/// A puzzle, its counted moves and its free turns.
pub struct Rules {
    /// The puzzle.
    pub puzzle: Arc<Puzzle>,
    /// The moves that are counted.
    pub moves: Moves,
    /// The powers of the turn that is free, or of each that may be. Without `--auf` there is none.
    pub(crate) free: Vec<Moves>,
    /// The places that no counted move touches.
    pub(crate) untouched: Vec<usize>,
    /// By the number of a move, whether it commutes with the free turn.
    passes_free_turn: Vec<bool>,
}

impl Rules {
    /// The rules of the moves in `list`, or else of the puzzle's usual ones.
    pub fn new(
        puzzle: &Arc<Puzzle>,
        list: Option<&str>,
        metric: Metric,
        auf: bool,
    ) -> Result<Rules, String> {
        let moves = Moves::new(puzzle, list.or(puzzle.data().map(|data| data.moves)), metric)?;
        let mut branches = moves.branches.iter().filter(|_| puzzle.entry().is_some());
        if let Some(branch) = branches.find(|branch| puzzle.is_rotation(branch.turn.number)) {
            return Err(format!("`{}` is a rotation, which is not a move", branch.name));
        }
        let names = puzzle.data().map_or(&["U"][..], |data| data.free_turns);
        let free =
            names.iter().filter(|_| auf).map(|name| Moves::new(puzzle, Some(name), Metric::Htm));
        let free =
            free.collect::<Result<_, _>>().map_err(|_| "--auf needs a move that is called U")?;
        Ok(Rules::of(puzzle.clone(), moves, free))
    }

    fn of(puzzle: Arc<Puzzle>, moves: Moves, free: Vec<Moves>) -> Rules {
        let is_untouched =
            |&place: &usize| moves.branches.iter().all(|it| !it.effect.touches(place));
        let passes = |free: &Moves| {
            Vec::from_iter(
                puzzle.moves.iter().map(|it| it.effect.commutes_with(&free.branches[0].effect)),
            )
        };
        Rules {
            untouched: (0..puzzle.home.0.len()).filter(is_untouched).collect(),
            passes_free_turn: free.first().map_or(Vec::new(), passes),
            puzzle,
            moves,
            free,
        }
    }

    /// The same with a definition's own moves, where they may reach positions that the WCA's cannot.
    pub fn beyond_wca(&self, metric: Metric) -> Option<Rules> {
        let moves =
            self.puzzle.entry().is_none().then(|| Moves::beyond_wca(&self.puzzle, metric))??;
        Some(Rules::of(self.puzzle.clone(), moves, self.free.clone()))
    }

    /// The free turns that may come first on `position`. Of several rotations, they are those about a face
    /// of one colour.
    pub(crate) fn first_turns(&self, position: &Position) -> impl Iterator<Item = Turn> {
        let is_about_a_solved_face = |free: &&Moves| {
            let (puzzle, rotation) = (&self.puzzle, &free.branches[0].effect);
            puzzle.stickers().zip(puzzle.facelets(position)).is_some_and(|(stickers, shown)| {
                let turned = stickers.shown(&puzzle.home.after(rotation), &stickers.solved);
                let [shown, turned, solved] = [shown.as_bytes(), &turned, &stickers.solved]
                    .map(|it| it.chunks(stickers.per_face));
                let is_solved = |face: &[u8]| face.iter().all(|&it| it == face[0] && it != GRAY);
                shown.zip(turned.zip(solved)).any(|(face, (a, b))| a == b && is_solved(face))
            })
        };
        let chosen = self.free.iter().filter(|_| self.free.len() > 1).find(is_about_a_solved_face);
        chosen.or(self.free.first()).into_iter().flat_map(Moves::turns)
    }

    /// The positions that the moves can solve, and how many of its patterns are one position held in other ways.
    pub fn space(&self) -> (Space, u64) {
        let Rules { puzzle, moves, untouched, .. } = self;
        let may_turn_over =
            untouched.is_empty() && puzzle.entry().is_some() && !puzzle.is_held_fast();
        let targets = match may_turn_over.then(|| puzzle.rotations()).flatten() {
            Some(all) => all.iter().map(|it| puzzle.solved.after(&it.effect)).collect(),
            None => vec![puzzle.solved.clone()],
        };
        let holdings = targets.len() as u64;
        (Space::new(moves, targets), holdings)
    }

    /// The move that is free, if one is.
    pub fn free_move(&self) -> Option<Turn> {
        self.free.first()?.turns().next()
    }

    /// Whether `turns` count one that could be part of a free turn, as only turns that commute with it
    /// lie between.
    pub fn counts_a_free_turn(&self, turns: &[Turn]) -> bool {
        let Some(free) = self.free_move() else { return false };
        let passes = |turn: &&Turn| self.passes_free_turn[turn.number];
        let mut ends = turns.iter().take_while(passes).chain(turns.iter().rev().take_while(passes));
        ends.any(|turn| turn.number == free.number)
    }
}

impl Moves {
    /// The problem of reaching any of `targets`, without the moves that only twist pieces whose
    /// orientation they ignore, such as a Pyraminx's gray tips.
    pub fn problem(&self, targets: &[Pattern], simd: Simd) -> Problem {
        let is_blank = |at: usize| targets.iter().all(|it| it.0[at].class.modulus == 1);
        let mut families = Vec::from_iter(
            self.families.iter().map(|it| self.branches[it.branches.clone()].to_vec()),
        );
        families.retain(|powers| {
            let effect = &powers[0].effect;
            let matters = |at: usize| usize::from(effect.0[at].from) != at || !is_blank(at);
            (0..effect.0.len()).any(|at| effect.touches(at) && matters(at))
        });
        let moves = if families.is_empty() { self.clone() } else { self.with_families(families) };
        Problem::new(&moves, targets.to_vec(), simd)
    }
}
