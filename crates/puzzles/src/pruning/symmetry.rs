//! The symmetries of a problem, found from its moves alone, since a definition does not list them.
//!
//! A state is seen here as a colour on each *point*, which is one side of one place. A symmetry
//! renames the points so that each branch becomes a branch of the same cost, and the target becomes
//! itself in other colours. It then takes each state to one that is as far from the target. Rotations
//! and reflections of the puzzle that keep the set of moves are such, and need not be told apart.

use hashbrown::HashMap;

use crate::{
    Moves, Space,
    layout::StatePart,
    pattern::{Class, Piece},
};

/// The most symmetries that are used: a cube's.
const MOST: usize = 48;
/// The most partial renamings of the moves that are tried.
const MAX_TRIES: usize = 20_000;

/// For each point or branch, its image.
type Images = Vec<usize>;

/// The points of a space with one target, and what the branches do to them.
pub(super) struct Points {
    /// By part, its first point. A place's points follow each other.
    firsts: Vec<usize>,
    branches: Vec<Images>,
    /// By point, the least point of its orbit.
    orbits: Vec<usize>,
    /// By point, its colour in the target.
    pub home: Vec<PointColour>,
}

/// What a point shows: its orbit, the class of its piece, and which side of that it is.
pub(super) type PointColour = (usize, Class, usize);

impl Points {
    pub fn new(space: &Space) -> Points {
        let (parts, mut firsts, mut count) = (&space.layout.parts, Vec::new(), 0);
        for part in parts {
            firsts.push(count);
            count += part.places.len() * part.sides();
        }
        let images = |branch: usize| {
            let mut images = vec![0; count];
            for (number, (part, first)) in parts.iter().zip(&firsts).enumerate() {
                let sides = part.sides();
                for (to, source) in space.layout.effect(branch, number).0.iter().enumerate() {
                    for side in 0..sides {
                        let turned = (side + usize::from(source.twist)) % sides;
                        images[first + usize::from(source.from) * sides + side] =
                            first + to * sides + turned;
                    }
                }
            }
            images
        };
        let branches: Vec<Images> = (0..space.effects.len()).map(images).collect();
        let mut orbits = vec![usize::MAX; count];
        for least in 0..count {
            let mut waiting = vec![least];
            while let Some(point) = waiting.pop() {
                if orbits[point] == usize::MAX {
                    orbits[point] = least;
                    waiting.extend(branches.iter().map(|branch| branch[point]));
                }
            }
        }
        let mut points = Points { firsts, branches, orbits, home: Vec::new() };
        for (number, part) in parts.iter().enumerate() {
            for (at, &place) in part.places.iter().enumerate() {
                let shown = points.shown((number, part), at, space.targets[0].0[place]);
                let colours: Vec<PointColour> = shown.map(|(_, colour)| colour).collect();
                points.home.extend(colours);
            }
        }
        points
    }

    /// The points of a part's place `at`, each with its colour if `piece` lies there.
    pub fn shown(
        &self,
        (number, part): (usize, &StatePart),
        at: usize,
        piece: Piece,
    ) -> impl Iterator<Item = (usize, PointColour)> {
        let (sides, modulus) = (part.sides(), usize::from(piece.class.modulus));
        (0..sides).map(move |side| {
            let point = self.firsts[number] + at * sides + side;
            (
                point,
                (
                    self.orbits[point],
                    piece.class,
                    (side + sides - usize::from(piece.twist)) % modulus,
                ),
            )
        })
    }

    /// A group of at most [`MOST`] symmetries, as renamings of the points, with the identity first.
    pub fn symmetries(&self, moves: &Moves) -> Vec<Images> {
        let identity: Images = (0..moves.branches.len()).collect();
        let mut search = SymmetrySearch {
            points: self,
            moves,
            group: vec![identity],
            tries: MAX_TRIES,
            shapes: HashMap::new(),
        };
        search.extend(&mut Vec::new());
        let renaming = |branches: &Images| {
            self.renaming(moves, branches).expect("symmetries are closed under products")
        };
        search.group.iter().map(renaming).collect()
    }

    /// A renaming of the points that renames the branches as `branches` does, and keeps the target.
    ///
    /// On an orbit, the image of one point decides all the others. Any orbit that fits will do,
    /// since two that both fit could stand in for each other.
    fn renaming(&self, moves: &Moves, branches: &Images) -> Option<Images> {
        let count = self.home.len();
        let (mut images, mut taken) = (vec![0; count], vec![false; count]);
        for least in (0..count).filter(|&point| self.orbits[point] == point) {
            let mut free = (least..count).chain(0..least).filter(|&image| !taken[image]);
            for (point, image) in
                free.find_map(|image| self.spread(moves, branches, least, image))?
            {
                (images[point], taken[image]) = (image, true);
            }
        }
        Some(images)
    }

    /// The image of each point of the orbit of `first`, if `first` can have `image`.
    fn spread(
        &self,
        moves: &Moves,
        branches: &Images,
        first: usize,
        image: usize,
    ) -> Option<HashMap<usize, usize>> {
        let (mut images, mut waiting) = (HashMap::new(), vec![(first, image)]);
        let (mut colours, mut sources) = (HashMap::new(), HashMap::new());
        while let Some((point, image)) = waiting.pop() {
            if let Some(known) = images.insert(point, image) {
                (known == image).then_some(())?;
                continue;
            }
            // Points and colours must both map one to one.
            let (old, new) = (self.home[point], self.home[image]);
            let is_sound = *colours.entry((true, old)).or_insert(new) == new
                && *colours.entry((false, new)).or_insert(old) == old
                && sources.insert(image, point).is_none();
            is_sound.then_some(())?;
            for branch in moves.families.iter().map(|family| family.branches.start) {
                waiting
                    .push((self.branches[branch][point], self.branches[branches[branch]][image]));
            }
        }
        Some(images)
    }
}

/// The search over renamings of the branches, one family after another.
struct SymmetrySearch<'a> {
    points: &'a Points,
    moves: &'a Moves,
    /// The renamings that the symmetries found so far generate.
    group: Vec<Images>,
    tries: usize,
    shapes: HashMap<(usize, usize), u64>,
}

impl SymmetrySearch<'_> {
    /// Tries each way to go on from `images`, which rename the branches of the first few families.
    fn extend(&mut self, images: &mut Images) {
        let (moves, first) = (self.moves, images.len());
        let Some(family) = moves.branches.get(first).map(|branch| &moves.families[branch.family])
        else {
            if !self.group.contains(images) {
                self.tries = self.tries.saturating_sub(50);
                if let Some(group) =
                    self.points.renaming(moves, images).and_then(|_| self.closure(images))
                {
                    self.group = group;
                }
            }
            return;
        };
        let order = family.branches.len() + 1;
        for image in 0..moves.branches.len() {
            let other = &moves.families[moves.branches[image].family].branches;
            if self.tries == 0 || other.len() + 1 != order || images.contains(&image) {
                continue;
            }
            self.tries -= 1;
            // A family's branches are its first one's powers, in order.
            let power = |times: usize| (times * (image - other.start + 1) % order).checked_sub(1);
            images.extend((1..order).map_while(|times| Some(other.start + power(times)?)));
            let keeps_cost =
                |branch: usize| moves.branches[branch].cost == moves.branches[images[branch]].cost;
            if images.len() == family.branches.end
                && family.branches.clone().all(keeps_cost)
                && (0..images.len())
                    .all(|it| self.shape(first, it) == self.shape(image, images[it]))
            {
                self.extend(images);
            }
            images.truncate(first);
        }
    }

    /// A digest of the lengths of the cycles of branch `a` and then `b`, which no renaming changes.
    fn shape(&mut self, a: usize, b: usize) -> u64 {
        let branches = &self.points.branches;
        *self.shapes.entry((a, b)).or_insert_with(|| {
            let mut seen = vec![false; branches[a].len()];
            let cycle = |mut point: usize| {
                let mut len = 0u64;
                while !std::mem::replace(&mut seen[point], true) {
                    (point, len) = (branches[b][branches[a][point]], len + 1);
                }
                len.pow(3)
            };
            (0..branches[a].len()).map(cycle).sum()
        })
    }

    /// The group that `new` generates with the known ones, unless it is too large.
    fn closure(&self, new: &Images) -> Option<Vec<Images>> {
        let (mut group, mut known) = (self.group.clone(), 0);
        while known < group.len() {
            for next in self.group.iter().chain([new]) {
                let product: Images = group[known].iter().map(|&branch| next[branch]).collect();
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            (group.len() <= MOST).then_some(())?;
            known += 1;
        }
        Some(group)
    }
}
