//! A goal as a table needs it: what to see of each piece, and the few cubes that then stand for all.

use super::{Goal, Pattern};
use crate::{
    Cube,
    piece::{Kind, Piece},
};

/// What matters about one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// The first of the pieces that it can stand in for.
    pub class: Piece,
    /// What to add to its orientation to compare it with theirs, unless orientation does not matter.
    pub twist: Option<u8>,
}

/// Every cube of a goal looks, through `sights`, like one of `cubes`.
#[derive(Clone, Debug)]
pub struct Outline {
    /// By piece, in the order of [`Piece::all`].
    sights: Vec<Sight>,
    /// One cube for each look that the goal has.
    pub cubes: Vec<Cube>,
    /// Whether every cube with such a look meets the goal.
    pub exact: bool,
}

impl Goal {
    /// Its outline in at most `most` cubes. If that is too few, the freest pieces are left out.
    pub fn outline(&self, most: usize) -> Outline {
        let mut outline = Outline { sights: self.sights(), cubes: Vec::new(), exact: true };
        let mut classes: Vec<Piece> =
            Piece::all().filter(|&piece| outline.sight(piece).class == piece).collect();
        classes
            .sort_by_cached_key(|&class| self.signature(class, 0).iter().filter(|&&it| it).count());
        let mut ignored = [None; 2];
        loop {
            if let Some(cubes) = outline.looks(self, most.max(self.0.len())) {
                return Outline { cubes, ..outline };
            }
            let freest = classes.pop().expect("with every piece ignored, a pattern has one look");
            let class = *ignored[freest.kind as usize].get_or_insert(freest);
            let members = outline.sights.iter_mut().filter(|sight| sight.class == freest);
            members.for_each(|sight| *sight = Sight { class, twist: None });
            outline.exact = false;
        }
    }

    /// Goals whose union it is, each of which cares about one set of pieces. A table for each of
    /// them sees far less than one for all would have to, as with the six pairs of an xxcross.
    pub fn parts(&self) -> Vec<Goal> {
        if self.0.len() == 1 {
            return vec![self.clone()];
        }
        let mut parts: Vec<(Vec<(Piece, bool)>, Goal)> = Vec::new();
        for pattern in &self.0 {
            let sights = Goal(vec![pattern.clone()]).sights();
            let classes: Vec<_> = sights.iter().map(|it| (it.class, it.twist.is_some())).collect();
            match parts.iter_mut().find(|(known, _)| *known == classes) {
                Some((_, part)) => part.0.push(pattern.clone()),
                None => parts.push((classes, Goal(vec![pattern.clone()]))),
            }
        }
        parts.into_iter().map(|(_, part)| part).collect()
    }

    /// Every real cube that meets it, if there are at most `most`.
    pub fn cubes(&self, most: usize) -> Option<Vec<Cube>> {
        const ASSEMBLIES_PER_CUBE: usize = 12;
        let sights = Piece::all().map(|class| Sight { class, twist: Some(0) }).collect();
        let clear = Outline { sights, cubes: Vec::new(), exact: true };
        clear.looks(self, ASSEMBLIES_PER_CUBE * most).filter(|cubes| cubes.len() <= most)
    }

    /// Pieces that are allowed in the same places in the same ways share a class.
    fn sights(&self) -> Vec<Sight> {
        let least = |piece: Piece| {
            let turned = (0..piece.kind.sides()).map(|twist| (self.signature(piece, twist), twist));
            turned.min().expect("a piece has sides")
        };
        let all: Vec<_> = Piece::all().map(|piece| (piece, least(piece))).collect();
        let sight = |(piece, (signature, twist)): &(Piece, (Vec<bool>, u8))| {
            let alike =
                all.iter().find(|(other, it)| other.kind == piece.kind && it.0 == *signature);
            let oriented = self.signature(*piece, twist + 1) != *signature;
            Sight { class: alike.map_or(*piece, |it| it.0), twist: oriented.then_some(*twist) }
        };
        all.iter().map(sight).collect()
    }

    /// Whether `piece` is allowed, by pattern, place and orientation plus `twist`.
    fn signature(&self, piece: Piece, twist: u8) -> Vec<bool> {
        let kind = piece.kind;
        let ways = kind.pieces().flat_map(|place| (0..kind.sides()).map(move |seen| (place, seen)));
        let allowed = self.0.iter().flat_map(|pattern| {
            ways.clone().map(|(place, seen)| pattern.allows_piece(place, piece, 6 + seen - twist))
        });
        allowed.collect()
    }
}

impl Outline {
    /// What matters about `piece`.
    pub fn sight(&self, piece: Piece) -> Sight {
        self.sights[usize::from(piece.number) + if piece.kind == Kind::Edge { 8 } else { 0 }]
    }

    /// At most how many looks any cubes can have.
    pub fn variety(&self) -> f64 {
        let factor = |piece: Piece| {
            let sight = self.sight(piece);
            let earlier = piece.kind.pieces().take(piece.number.into());
            let alike = earlier.filter(|&other| self.sight(other).class == sight.class).count();
            let sides = sight.twist.map_or(1, |_| piece.kind.sides());
            f64::from((piece.number + 1) * sides) / (alike + 1) as f64
        };
        let bound = Kind::ALL.into_iter().filter(|&kind| self.sees_every_twist(kind));
        Piece::all().map(factor).product::<f64>()
            / f64::from(bound.map(Kind::sides).product::<u8>())
    }

    fn sees_every_twist(&self, kind: Kind) -> bool {
        kind.pieces().all(|piece| self.sight(piece).twist.is_some())
    }

    /// Whether some real cube looks like `cube`.
    fn looks_real(&self, cube: &Cube) -> bool {
        let twists_fit = |kind| !self.sees_every_twist(kind) || cube.net_orientation(kind) == 0;
        let can_swap = Piece::all().any(|piece| self.sight(piece).class != piece);
        Kind::ALL.into_iter().all(twists_fit)
            && (can_swap || cube.is_odd(Kind::Corner) == cube.is_odd(Kind::Edge))
    }

    /// A cube for each look that a real cube of `goal` may have, unless they are over `most`.
    fn looks(&self, goal: &Goal, most: usize) -> Option<Vec<Cube>> {
        let mut cubes = Vec::new();
        for pattern in goal.patterns() {
            let corners = Seating::all(self, pattern, Kind::Corner, most)?;
            let edges = Seating::all(self, pattern, Kind::Edge, most)?;
            if cubes.len() + corners.len() * edges.len() > most {
                return None;
            }
            let both = corners.iter().flat_map(|&a| edges.iter().map(move |&b| a * b));
            cubes.extend(both.filter(|cube| self.looks_real(cube)));
        }
        cubes.sort();
        cubes.dedup();
        Some(cubes)
    }
}

/// The search for every way to seat the classes of one kind of piece.
struct Seating {
    /// By place, its choices: the members of a class, one bit each, and their orientation as seen.
    choices: Vec<(Piece, Vec<(u16, u8)>)>,
    twists: Vec<Option<u8>>,
    found: Vec<Cube>,
    most: usize,
    /// Dead ends can outnumber seatings by far, so they are limited too.
    patience: usize,
}

impl Seating {
    fn all(outline: &Outline, pattern: &Pattern, kind: Kind, most: usize) -> Option<Vec<Cube>> {
        let choices = |place: Piece| {
            let mut choices = Vec::new();
            for piece in kind.pieces() {
                let Sight { class, twist } = outline.sight(piece);
                let members = kind.pieces().filter(|&other| outline.sight(other).class == class);
                let members = members.map(|member| 1 << member.number).sum();
                let allowed =
                    (0..kind.sides()).filter(|&it| pattern.allows_piece(place, piece, it));
                choices.extend(
                    allowed.map(|it| (members, twist.map_or(0, |t| (it + t) % kind.sides()))),
                );
            }
            choices.sort();
            choices.dedup();
            (place, choices)
        };
        let mut choices: Vec<_> = kind.pieces().map(choices).collect();
        choices.sort_by_key(|(_, choices)| choices.len());
        let twists = kind.pieces().map(|piece| outline.sight(piece).twist).collect();
        let mut seating =
            Seating { choices, twists, found: Vec::new(), most, patience: 100 * most };
        seating.extend(Cube::SOLVED, 0)?;
        Some(seating.found)
    }

    fn extend(&mut self, mut cube: Cube, seated: u16) -> Option<()> {
        self.patience = self.patience.checked_sub(1)?;
        let next = seated.count_ones() as usize;
        let Some(&(place, ref choices)) = self.choices.get(next) else {
            self.found.push(cube);
            return (self.found.len() <= self.most).then_some(());
        };
        for choice in 0..choices.len() {
            let (members, seen) = self.choices[next].1[choice];
            if members & !seated != 0 {
                let number = (members & !seated).trailing_zeros() as u8;
                let twist = self.twists[usize::from(number)].unwrap_or(0);
                cube.put(place, Piece { number, ..place }, 6 + seen - twist);
                self.extend(cube, seated | 1 << number)?;
            }
        }
        Some(())
    }
}
