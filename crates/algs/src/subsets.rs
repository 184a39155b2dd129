//! The subsets by which fewest-moves solvers tell how far a domino reduction is from half turns.
//!
//! A piece is *bad* if half turns cannot take it home. `4a1 4e` has four bad corners, which need one quarter
//! turn, and four bad edges. `U D` swaps good and bad, and is not counted, so the fewer corners are the bad ones.

use std::{
    collections::{HashMap, VecDeque, hash_map::Entry},
    fmt,
    sync::LazyLock,
};

use tripole_core::{
    Cube,
    notation::{HeldCube, parse_turns},
    piece::PieceKind,
};

/// The subset of a cube in domino reduction on U/D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subset {
    corners: u8,
    /// Four bad corners that need one or two quarter turns are of the kind `a` or `b`. All others are `c`.
    kind: char,
    quarter_turns: u8,
    edges: u8,
}

/// The corners' order.
type Order = [u8; 8];

fn order(cube: &Cube) -> Order {
    *cube.bytes().0.first_chunk().expect("a cube starts with its corners")
}

fn effect(text: &str) -> Order {
    order(&HeldCube::after(parse_turns(text).expect("these are moves")).fixed)
}

fn product(first: Order, second: Order) -> Order {
    second.map(|place| first[usize::from(place)])
}

/// By order: the quarter turns that it needs, and whether they are those of `U R2 U` or of one alone.
static CORNERS: LazyLock<HashMap<Order, (u8, bool)>> = LazyLock::new(|| {
    let halves = ["U2", "D2", "R2", "L2", "F2", "B2"].map(effect);
    let (quarters, both) = (["U", "U'", "D", "D'"].map(effect), effect("U D"));
    let mut known = HashMap::new();
    let mut waiting = VecDeque::from([(effect(""), 0)]);
    // Each round takes in all that half turns, on either side, and `U D` make of one order.
    while let Some((first, count)) = waiting.pop_front() {
        let (mut class, mut unseen) = (Vec::new(), vec![first]);
        while let Some(order) = unseen.pop() {
            if let Entry::Vacant(entry) = known.entry(order) {
                entry.insert((count, false));
                class.push(order);
                let turned = halves.iter().flat_map(|&it| [product(order, it), product(it, order)]);
                unseen.extend(turned.chain([product(both, order)]));
            }
        }
        let is_b = class.contains(&effect("U R2 U"));
        known.extend(class.iter().filter(|_| is_b).map(|&order| (order, (count, true))));
        let next = class.iter().flat_map(|&order| quarters.map(|it| product(order, it)));
        waiting.extend(next.filter(|it| !known.contains_key(it)).map(|it| (it, count + 1)));
    }
    known
});

impl Subset {
    /// That of `cube`.
    pub fn of(cube: &Cube) -> Subset {
        // Half turns keep each corner in its tetrad, and each edge of U and D in its slice.
        let tetrad = |number: u8| (number + number / 4) % 2;
        let bad = |kind: PieceKind, class: &dyn Fn(u8) -> u8| {
            let places = kind.pieces().take(8);
            places.filter(|&place| class(cube.at(place).0.number) != class(place.number)).count()
                as u8
        };
        let (corners, edges) =
            (bad(PieceKind::Corner, &tetrad), bad(PieceKind::Edge, &|it| it % 2));
        let (corners, edges) = (corners, edges).min((8 - corners, 8 - edges));
        let (quarter_turns, is_b) = CORNERS[&order(cube)];
        let kind = match (corners, quarter_turns) {
            (4, ..=2) if is_b => 'b',
            (4, ..=2) => 'a',
            _ => 'c',
        };
        Subset { corners, kind, quarter_turns, edges }
    }

    /// Every subset.
    pub fn all() -> impl Iterator<Item = Subset> {
        const CLASSES: [(u8, char, u8); 12] = [
            (0, 'c', 0),
            (0, 'c', 3),
            (0, 'c', 4),
            (2, 'c', 3),
            (2, 'c', 4),
            (2, 'c', 5),
            (4, 'a', 1),
            (4, 'a', 2),
            (4, 'b', 2),
            (4, 'c', 3),
            (4, 'c', 4),
            (4, 'c', 5),
        ];
        CLASSES.into_iter().flat_map(|(corners, kind, quarter_turns)| {
            let edges = (0..=if corners == 4 { 4 } else { 8 }).step_by(2);
            edges.map(move |edges| Subset { corners, kind, quarter_turns, edges })
        })
    }

    /// Whether `pattern` is its number of quarter turns, or the start of its name. `4a3` and `4b3` are
    /// both `4c3`, and likewise for more quarter turns, since `U D` turns one into the other.
    pub fn matches(self, pattern: &str) -> bool {
        let (pattern, name) = (pattern.replace(' ', ""), self.to_string().replace(' ', ""));
        let is_merged = self.corners == 4 && self.kind == 'c' && pattern.len() > 2;
        match pattern.parse::<u8>() {
            Ok(count) => count == self.quarter_turns,
            _ if is_merged => name.starts_with(&pattern.replace(['a', 'b'], "c")),
            _ => !pattern.is_empty() && name.starts_with(&pattern),
        }
    }
}

impl fmt::Display for Subset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{} {}e", self.corners, self.kind, self.quarter_turns, self.edges)
    }
}
