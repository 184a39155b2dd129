//! A goal's mask: which pieces a table may treat as interchangeable, and which orientations it may
//! ignore.
//!
//! The cross, for example, tells its four edges apart with their flips. The other eight edges are
//! one *equivalence class* and the corners another, with no orientation. Cubes that differ only in
//! what a mask ignores form a *coset*, and have one key in a table. The cross is one coset; a goal
//! that allows any turn of U at the end is up to four.

use super::{Constraint, Goal};
use crate::{
    ColdSort, Cube,
    piece::{Piece, PieceKind},
};

/// How a mask treats one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equivalence {
    /// Its equivalence class, named by the first piece that it is interchangeable with.
    pub class: Piece,
    /// `None` if its orientation is ignored. Otherwise, what to add to its orientation before
    /// comparing it with that of another piece of the class.
    pub twist: Option<u8>,
}

/// An equivalence class for each piece, and the cosets that together contain the goal.
#[derive(Clone, Debug)]
pub struct GoalMask {
    /// By piece, in the order of [`Piece::all`].
    equivalences: Vec<Equivalence>,
    /// One cube from each coset that contains a cube of the goal.
    pub cosets: Vec<Cube>,
    /// Whether every cube of those cosets meets the goal. If not, a table gives only lower bounds.
    pub exact: bool,
}

impl Goal {
    /// Its mask, with at most `most` cosets. If it needs more, the classes that are allowed in the
    /// most places are ignored, one by one, and the mask is not [exact](GoalMask::exact).
    pub fn mask(&self, most: usize) -> GoalMask {
        let mut mask =
            GoalMask { equivalences: self.equivalences(), cosets: Vec::new(), exact: true };
        let mut classes: Vec<Piece> =
            Piece::all().filter(|&piece| mask.equivalence(piece).class == piece).collect();
        classes
            .cold_sort_by_key(|&class| self.signature(class, 0).iter().filter(|&&it| it).count());
        let mut ignored = [None; 2];
        loop {
            if let Some(cosets) = mask.cosets(self, most.max(self.0.len())) {
                return GoalMask { cosets, ..mask };
            }
            let freest =
                classes.pop().expect("with every piece ignored, a constraint is one coset");
            let class = *ignored[freest.kind as usize].get_or_insert(freest);
            let members =
                mask.equivalences.iter_mut().filter(|equivalence| equivalence.class == freest);
            members.for_each(|equivalence| *equivalence = Equivalence { class, twist: None });
            mask.exact = false;
        }
    }

    /// Splits it into goals whose union it is, each about one set of pieces. An xxcross has six,
    /// one for each choice of two pairs: each involves 8 pieces, where one table for all would
    /// follow 12.
    pub fn parts(&self) -> Vec<Goal> {
        if self.0.len() == 1 {
            return vec![self.clone()];
        }
        let mut parts: Vec<(Vec<(Piece, bool)>, Goal)> = Vec::new();
        for constraint in &self.0 {
            let equivalences = Goal(vec![constraint.clone()]).equivalences();
            let classes: Vec<_> =
                equivalences.iter().map(|it| (it.class, it.twist.is_some())).collect();
            match parts.iter_mut().find(|(known, _)| *known == classes) {
                Some((_, part)) => part.0.push(constraint.clone()),
                None => parts.push((classes, Goal(vec![constraint.clone()]))),
            }
        }
        parts.into_iter().map(|(_, part)| part).collect()
    }

    /// Every real cube that meets it, if there are at most `most`.
    pub fn cubes(&self, most: usize) -> Option<Vec<Cube>> {
        const ASSEMBLIES_PER_CUBE: usize = 12;
        let equivalences =
            Piece::all().map(|class| Equivalence { class, twist: Some(0) }).collect();
        let whole = GoalMask { equivalences, cosets: Vec::new(), exact: true };
        whole.cosets(self, ASSEMBLIES_PER_CUBE * most).filter(|cubes| cubes.len() <= most)
    }

    /// Pieces that are allowed in the same places in the same ways share a class.
    fn equivalences(&self) -> Vec<Equivalence> {
        let least = |piece: Piece| {
            let turned = (0..piece.kind.sides()).map(|twist| (self.signature(piece, twist), twist));
            turned.min().expect("a piece has sides")
        };
        let all: Vec<_> = Piece::all().map(|piece| (piece, least(piece))).collect();
        let equivalence = |(piece, (signature, twist)): &(Piece, (Vec<bool>, u8))| {
            let alike =
                all.iter().find(|(other, it)| other.kind == piece.kind && it.0 == *signature);
            let oriented = self.signature(*piece, twist + 1) != *signature;
            Equivalence {
                class: alike.map_or(*piece, |it| it.0),
                twist: oriented.then_some(*twist),
            }
        };
        all.iter().map(equivalence).collect()
    }

    /// Whether `piece` is allowed, by constraint, place and orientation plus `twist`.
    fn signature(&self, piece: Piece, twist: u8) -> Vec<bool> {
        let kind = piece.kind;
        let ways = kind.pieces().flat_map(|place| (0..kind.sides()).map(move |seen| (place, seen)));
        let allowed = self.0.iter().flat_map(|constraint| {
            ways.clone()
                .map(|(place, seen)| constraint.allows_piece(place, piece, 6 + seen - twist))
        });
        allowed.collect()
    }
}

impl GoalMask {
    /// How it treats `piece`.
    pub fn equivalence(&self, piece: Piece) -> Equivalence {
        self.equivalences
            [usize::from(piece.number) + if piece.kind == PieceKind::Edge { 8 } else { 0 }]
    }

    /// An upper bound on the number of cosets among all cubes.
    pub fn most_cosets(&self) -> f64 {
        let factor = |piece: Piece| {
            let equivalence = self.equivalence(piece);
            let earlier = piece.kind.pieces().take(piece.number.into());
            let alike =
                earlier.filter(|&other| self.equivalence(other).class == equivalence.class).count();
            let sides = equivalence.twist.map_or(1, |_| piece.kind.sides());
            f64::from((piece.number + 1) * sides) / (alike + 1) as f64
        };
        let bound = PieceKind::ALL.into_iter().filter(|&kind| self.sees_every_twist(kind));
        Piece::all().map(factor).product::<f64>()
            / f64::from(bound.map(PieceKind::sides).product::<u8>())
    }

    fn sees_every_twist(&self, kind: PieceKind) -> bool {
        kind.pieces().all(|piece| self.equivalence(piece).twist.is_some())
    }

    /// Whether the coset of `cube` contains a cube that turns can solve.
    fn has_real_cube(&self, cube: &Cube) -> bool {
        let twists_fit = |kind| !self.sees_every_twist(kind) || cube.net_orientation(kind) == 0;
        let can_swap = Piece::all().any(|piece| self.equivalence(piece).class != piece);
        PieceKind::ALL.into_iter().all(twists_fit)
            && (can_swap || cube.is_odd(PieceKind::Corner) == cube.is_odd(PieceKind::Edge))
    }

    /// One cube from each coset that contains a solvable cube of `goal`, unless there are over
    /// `most`.
    fn cosets(&self, goal: &Goal, most: usize) -> Option<Vec<Cube>> {
        let mut cubes = Vec::new();
        for constraint in goal.constraints() {
            let corners = Matchings::all(self, constraint, PieceKind::Corner, most)?;
            let edges = Matchings::all(self, constraint, PieceKind::Edge, most)?;
            if cubes.len() + corners.len() * edges.len() > most {
                return None;
            }
            let both = corners.iter().flat_map(|&a| edges.iter().map(move |&b| a * b));
            cubes.extend(both.filter(|cube| self.has_real_cube(cube)));
        }
        cubes.sort_unstable();
        cubes.dedup();
        Some(cubes)
    }
}

/// A backtracking search for every matching of places to equivalence classes, for one kind of
/// piece.
struct Matchings {
    /// For each place, what it may hold: a class, as one bit for each member, and an orientation.
    choices: Vec<(Piece, Vec<(u16, u8)>)>,
    twists: Vec<Option<u8>>,
    found: Vec<Cube>,
    most: usize,
    /// Dead ends can far outnumber matchings, so the nodes of the search are limited too.
    tries_left: usize,
}

impl Matchings {
    fn all(
        mask: &GoalMask,
        constraint: &Constraint,
        kind: PieceKind,
        most: usize,
    ) -> Option<Vec<Cube>> {
        let choices = |place: Piece| {
            let mut choices = Vec::new();
            for piece in kind.pieces() {
                let Equivalence { class, twist } = mask.equivalence(piece);
                let members = kind.pieces().filter(|&other| mask.equivalence(other).class == class);
                let members = members.map(|member| 1 << member.number).sum();
                let allowed =
                    (0..kind.sides()).filter(|&it| constraint.allows_piece(place, piece, it));
                choices.extend(
                    allowed.map(|it| (members, twist.map_or(0, |t| (it + t) % kind.sides()))),
                );
            }
            choices.sort_unstable();
            choices.dedup();
            (place, choices)
        };
        let mut choices: Vec<_> = kind.pieces().map(choices).collect();
        choices.cold_sort_by_key(|(_, choices)| choices.len());
        let twists = kind.pieces().map(|piece| mask.equivalence(piece).twist).collect();
        let mut search =
            Matchings { choices, twists, found: Vec::new(), most, tries_left: 100 * most };
        search.extend(Cube::SOLVED, 0)?;
        Some(search.found)
    }

    fn extend(&mut self, mut cube: Cube, used: u16) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let next = used.count_ones() as usize;
        let Some(&(place, ref choices)) = self.choices.get(next) else {
            self.found.push(cube);
            return (self.found.len() <= self.most).then_some(());
        };
        for choice in 0..choices.len() {
            let (members, seen) = self.choices[next].1[choice];
            if members & !used != 0 {
                let number = (members & !used).trailing_zeros() as u8;
                let twist = self.twists[usize::from(number)].unwrap_or(0);
                cube.put(place, Piece { number, ..place }, 6 + seen - twist);
                self.extend(cube, used | 1 << number)?;
            }
        }
        Some(())
    }
}
