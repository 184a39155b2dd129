//! The 2x2x2, the Pyraminx and the Skewb, in the WCA's notation. Each is a definition in `data`.

mod scramble;
mod stickers;

use std::sync::OnceLock;

pub use scramble::Scrambles;
use stickers::Stickers;
use tripole_core::{Metric, simd::Simd};

use crate::{
    Moves, Pattern, Problem, Puzzle, Space, pattern::Piece, transformation::Transformation,
};

/// One of the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The 2x2x2.
    Cube2,
    /// The Pyraminx.
    Pyraminx,
    /// The Skewb.
    Skewb,
}

struct Data {
    puzzle: Puzzle,
    stickers: Stickers,
    /// Every way to turn the whole puzzle over, no turn first.
    rotations: Vec<Transformation>,
}

impl Event {
    /// All three.
    pub const ALL: [Event; 3] = [Event::Cube2, Event::Pyraminx, Event::Skewb];

    /// The WCA's id.
    pub const fn id(self) -> &'static str {
        ["222", "pyram", "skewb"][self as usize]
    }

    /// The event with this id.
    pub fn of_id(id: &str) -> Option<Event> {
        Event::ALL.into_iter().find(|event| event.id() == id)
    }

    /// The moves of a solution unless others are listed. They leave one corner of a 2x2x2 or a
    /// Skewb alone, and so give each solution once.
    pub const fn usual_moves(self) -> &'static str {
        ["U,R,F", "U,L,R,B,u,l,r,b", "U,L,R,B"][self as usize]
    }

    fn data(self) -> &'static Data {
        const DEFINITIONS: [&str; 3] = [
            include_str!("../../data/222.json"),
            include_str!("../../data/pyram.json"),
            include_str!("../../data/skewb.json"),
        ];
        static ALL: [OnceLock<Data>; 3] = [const { OnceLock::new() }; 3];
        ALL[self as usize].get_or_init(|| {
            let text = DEFINITIONS[self as usize];
            let puzzle = Puzzle::from_json(text).expect("our own definitions are sound");
            Data { stickers: Stickers::new(&puzzle, text), rotations: rotations(&puzzle), puzzle }
        })
    }

    /// Its definition.
    pub fn puzzle(self) -> &'static Puzzle {
        &self.data().puzzle
    }

    /// The position that `text` gives as moves or as stickers.
    pub fn position(self, text: &str) -> Result<Pattern, String> {
        let Data { puzzle, stickers, .. } = self.data();
        match stickers.letters(text) {
            Some(letters) => stickers.pattern(puzzle, &letters),
            None => puzzle.after(&puzzle.solved, text),
        }
    }

    /// The face letters that `text` gives as stickers, whether or not they are a real puzzle's.
    pub fn letters(self, text: &str) -> Option<String> {
        self.data().stickers.letters(text)
    }

    /// For each sticker after `moves`, the place that it came from.
    pub fn motion(self, moves: &str) -> Result<Vec<u8>, String> {
        let Data { puzzle, stickers, .. } = self.data();
        Ok(stickers.homes(&puzzle.after(&puzzle.solved, moves)?))
    }

    /// The stickers of `position`, each as the letter of the face that it started on.
    pub fn facelets(self, position: &Pattern) -> String {
        self.data().stickers.facelets(position)
    }
}

fn rotations(puzzle: &Puzzle) -> Vec<Transformation> {
    let mut all = vec![puzzle.moves[0].effect.identity()];
    let turns: Vec<_> = (0..puzzle.moves.len()).filter(|&it| puzzle.is_rotation(it)).collect();
    let mut known = 0;
    while let Some(rotation) = all.get(known).cloned() {
        for next in turns.iter().map(|&turn| rotation.then(&puzzle.moves[turn].effect)) {
            if !all.contains(&next) {
                all.push(next);
            }
        }
        known += 1;
    }
    all
}

/// Some moves of an event, and a position to reach with them, however the puzzle is then held.
///
/// If the moves leave a corner alone, that corner says how the puzzle will be held at the end. The
/// pieces are then renamed after where they must go, so that every position has the same one target.
/// Otherwise there is a target for each way to hold the puzzle.
pub struct Aim {
    event: Event,
    moves: Moves,
    /// The position to reach, held in each way.
    held: Vec<Pattern>,
    /// A place that the moves leave alone, and whose piece differs in all of `held`.
    anchor: Option<usize>,
}

impl Aim {
    /// The aim of reaching `target`, or else the solved puzzle, with the moves in `list`.
    pub fn new(
        event: Event,
        list: Option<&str>,
        metric: Metric,
        target: Option<&Pattern>,
    ) -> Result<Aim, String> {
        let Data { puzzle, rotations, .. } = event.data();
        let moves = Moves::new(puzzle, Some(list.unwrap_or(event.usual_moves())), metric)?;
        if let Some(step) = moves.steps.iter().find(|step| rotations.contains(&step.effect)) {
            return Err(format!("`{}` is a rotation, which is not a move", step.name));
        }
        let target = target.unwrap_or(&puzzle.solved);
        let held: Vec<Pattern> = rotations.iter().map(|rotation| target.after(rotation)).collect();
        let is_anchor = |&place: &usize| {
            let mut pieces: Vec<Piece> = held.iter().map(|pattern| pattern.0[place]).collect();
            pieces.sort();
            pieces.is_sorted_by(|a, b| a < b)
                && moves.steps.iter().all(|it| !it.effect.touches(place))
        };
        Ok(Aim { event, anchor: (0..target.0.len()).find(is_anchor), moves, held })
    }

    /// The moves.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether the pieces are renamed, so that the one target is the solved puzzle.
    fn renames(&self) -> bool {
        self.anchor.is_some() || self.held.len() == 1
    }

    fn targets(&self) -> Vec<Pattern> {
        if self.renames() { vec![self.event.puzzle().solved.clone()] } else { self.held.clone() }
    }

    /// The problem of the positions that [`Aim::renamed`] gives.
    pub fn problem(&self, simd: Simd) -> Problem {
        Problem::new(&self.moves, self.targets(), simd)
    }

    /// The space of that problem, and how many of its patterns are one position held in other ways.
    pub fn space(&self) -> (Space, u64) {
        let targets = self.targets();
        let ways = targets.len() as u64;
        (Space::new(&self.moves, targets), ways)
    }

    /// `position` as the problem takes it.
    pub fn renamed(&self, position: &Pattern) -> Pattern {
        let fits = |held: &&Pattern| self.anchor.is_none_or(|at| held.0[at] == position.0[at]);
        let Some(target) = self.held.iter().find(fits).filter(|_| self.renames()) else {
            return position.clone();
        };
        let (puzzle, mut renamed) = (self.event.puzzle(), position.clone());
        for orbit in &puzzle.orbits {
            // By label, the piece's place in the target and the twist that undoes its twist there.
            let mut homes = [(0, 0); 8];
            for (place, piece) in (0..).zip(&target.0[orbit.places.clone()]) {
                homes[usize::from(piece.class.label)] =
                    (place, (orbit.sides - piece.twist) * u8::from(piece.twist > 0));
            }
            for piece in &mut renamed.0[orbit.places.clone()] {
                let (label, twist) = homes[usize::from(piece.class.label)];
                piece.class.label = label;
                *piece = piece.twisted(twist);
            }
        }
        renamed
    }

    /// Whether `path` of `problem` takes `position`, not renamed, to the target held in some way.
    pub fn replay(&self, problem: &Problem, position: &Pattern, path: &[u16]) -> bool {
        let end = problem.after(position, path);
        self.held.iter().any(|held| held.0[0] == end.0[0] && *held == end)
    }
}
