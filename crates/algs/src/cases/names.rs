//! The ids and groups of cases, and which way round each is drawn.
//!
//! Users keep these ids, so no rule here may change. A test pins what they give.

use std::collections::HashMap;

use tripole_core::{
    ColdSort, Cube,
    notation::{HeldCube, Turn, parse_turns},
    piece::{Piece, PieceKind},
};

use super::{
    Case, Class,
    mask::{Coset, Mask},
    turns_of_u,
};

/// The names of the shapes that corners alone make, by their OLL, in the order that cubers list them.
const CORNER_SHAPES: [(&str, &str); 7] = [
    ("OLL 24", "T"),
    ("OLL 23", "U"),
    ("OLL 25", "L"),
    ("OLL 21", "H"),
    ("OLL 22", "Pi"),
    ("OLL 27", "S"),
    ("OLL 26", "AS"),
];

/// The corners at URF, UFL, ULB and UBR. A last turn of U brings any order to just one of these.
const SWAPS: [(&str, [u8; 4]); 6] = [
    ("no", [0, 1, 2, 3]),
    ("front", [1, 0, 2, 3]),
    ("right", [3, 1, 2, 0]),
    ("back", [0, 1, 3, 2]),
    ("left", [0, 2, 1, 3]),
    ("diagonal", [2, 1, 0, 3]),
];

/// What the ids of a set are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// Where the front right pair is: `F2L pair FUR-UB`. Without the word, that would read as moves.
    Pair,
    /// The shape of the top colour: `OLL 27`.
    Shape,
    /// The shape and the corners' swap: `COLL T-front`.
    Corners,
    /// Those and a number for the edges, `ZBLL T-front-7`; or a PLL's name.
    Whole,
}

/// A well-known algorithm, which lends its name to the OLL or PLL case that it solves.
#[derive(Clone, Debug)]
pub struct UsualAlg {
    /// Such as `OLL 27` or `PLL Ua`.
    pub id: &'static str,
    group: &'static str,
    /// The algorithm.
    pub turns: Vec<Turn>,
}

/// One algorithm for each OLL, then for each PLL.
pub fn usual_algs() -> Vec<UsualAlg> {
    let lines = include_str!("../../data/names.txt").lines();
    let rows = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut fields = line.split('|').map(str::trim);
        let mut field = || fields.next().expect("a name's line has three fields");
        UsualAlg { id: field(), group: field(), turns: parse_turns(field()).expect("an algorithm") }
    });
    rows.collect()
}

impl UsualAlg {
    /// The cube that it solves.
    pub fn cube(&self) -> Cube {
        HeldCube::after(self.turns.iter().copied()).fixed.inverse()
    }
}

/// A case before it has its number. Cases are listed by `rank`, and then by their stickers.
struct Draft {
    rank: [usize; 3],
    id: String,
    is_numbered: bool,
    group: String,
    cube: Cube,
}

/// The cases of a named set. `shapes` sees what tells one shape of the top from another.
pub(super) fn named(
    classes: &[Class],
    set: &str,
    naming: Naming,
    goal: &Mask,
    shapes: &Mask,
) -> Vec<Case> {
    if naming == Naming::Pair {
        return finish(classes, goal, |class| pair(class, set));
    }
    let last_layer = LastLayer::new(set, naming, goal, shapes);
    finish(classes, goal, |class| last_layer.draft(class))
}

/// The cases of any other set: numbered, and grouped by how many pieces are out of place.
pub(super) fn numbered(classes: &[Class], goal: &Mask) -> Vec<Case> {
    finish(classes, goal, |class| {
        let cube = least(class, |cube| (goal.misplaced(cube), goal.stickers(cube).letters()));
        let count = goal.misplaced(&cube);
        let group = format!("{count} {} to solve", if count == 1 { "place" } else { "places" });
        Draft { rank: [count, 0, 0], id: "case ".to_owned(), is_numbered: true, group, cube }
    })
}

fn finish(classes: &[Class], goal: &Mask, draft: impl Fn(&Class) -> Draft) -> Vec<Case> {
    let mut drafts: Vec<(Draft, f64)> =
        classes.iter().map(|it| (draft(it), it.probability)).collect();
    drafts.cold_sort_by_key(|(draft, _)| (draft.rank, goal.stickers(&draft.cube).letters()));
    let mut counts: HashMap<String, usize> = HashMap::new();
    let case = |(Draft { mut id, is_numbered, group, cube, .. }, probability)| {
        if is_numbered {
            let count = counts.entry(id.clone()).or_default();
            *count += 1;
            id += &count.to_string();
        }
        Case { id, group, probability, stickers: goal.stickers(&cube) }
    };
    drafts.into_iter().map(case).collect()
}

fn least<K: Ord>(class: &Class, key: impl Fn(&Cube) -> K) -> Cube {
    class.cubes.iter().copied().min_by_key(key).expect("a case has a cube")
}

/// Names the places of the front right corner and edge, each from the face that shows its D or F
/// sticker. A corner on top is drawn above its slot.
fn pair(class: &Class, set: &str) -> Draft {
    let pieces =
        [Piece { kind: PieceKind::Corner, number: 4 }, Piece { kind: PieceKind::Edge, number: 8 }];
    let places = |cube: &Cube| {
        pieces.map(|piece| {
            let (place, undone) = cube.inverse().at(piece);
            (place, usize::from((piece.kind.sides() - undone) % piece.kind.sides()))
        })
    };
    let cube = least(class, places);
    let [corner, edge] = places(&cube);
    let [corner_name, edge_name] = [corner, edge].map(|(place, slot)| {
        let name = place.to_string();
        [&name[slot..], &name[..slot]].concat()
    });
    let in_slot = usize::from(corner.0 == pieces[0]) + 2 * usize::from(edge.0 == pieces[1]);
    Draft {
        rank: [in_slot, corner.1, 2 * usize::from(edge.0.number) + edge.1],
        id: format!("{set} pair {corner_name}-{edge_name}"),
        is_numbered: false,
        group: ["Both on top", "Corner in slot", "Edge in slot", "Both in slot"][in_slot]
            .to_owned(),
        cube,
    }
}

/// A shape of the top colour, the usual way round.
struct Shape {
    rank: usize,
    /// In ids: `T` or `27`.
    name: &'static str,
    /// In groups: `T` or `OLL 27`.
    title: &'static str,
    /// The OLL's own group.
    family: &'static str,
}

struct LastLayer<'a> {
    set: &'a str,
    naming: Naming,
    goal: &'a Mask,
    shape_mask: &'a Mask,
    shapes: HashMap<Coset, Shape>,
    /// Each PLL the usual way round, with any last turn of U; and its place in the list.
    plls: HashMap<Cube, (usize, UsualAlg)>,
}

impl<'a> LastLayer<'a> {
    fn new(set: &'a str, naming: Naming, goal: &'a Mask, shape_mask: &'a Mask) -> LastLayer<'a> {
        let algs = usual_algs();
        let (olls, plls) = algs.split_at(algs.partition_point(|alg| alg.id.starts_with("OLL")));
        let mut superflip = Cube::SOLVED;
        PieceKind::Edge.pieces().for_each(|edge| superflip.put(edge, edge, 1));
        let sees_edges = shape_mask.misplaced(&superflip) == usize::from(PieceKind::Edge.count());

        let oriented = Shape { rank: usize::MAX, name: "O", title: "O", family: "" };
        let mut shapes = HashMap::from([(shape_mask.coset(&Cube::SOLVED), oriented)]);
        for (rank, alg @ &UsualAlg { id, group: family, .. }) in olls.iter().enumerate() {
            let shape = match CORNER_SHAPES.iter().position(|&(oll, _)| oll == id) {
                _ if sees_edges => Shape { rank, name: &id["OLL ".len()..], title: id, family },
                Some(rank) => {
                    let name = CORNER_SHAPES[rank].1;
                    Shape { rank, name, title: name, family }
                }
                None => continue,
            };
            shapes.insert(shape_mask.coset(&alg.cube()), shape);
        }
        let plls = plls.iter().enumerate().filter(|_| naming == Naming::Whole);
        let plls = plls.flat_map(|(rank, alg)| {
            turns_of_u().map(|after| (after * alg.cube(), (rank, alg.clone())))
        });
        LastLayer { set, naming, goal, shape_mask, shapes, plls: plls.collect() }
    }

    fn draft(&self, class: &Class) -> Draft {
        if let Some(draft) = self.pll(class) {
            return draft;
        }
        let shape = |cube: &Cube| self.shapes.get(&self.shape_mask.coset(cube));
        let swap = |cube: &Cube| {
            let corners =
                [0, 1, 2, 3].map(|number| cube.at(Piece { kind: PieceKind::Corner, number }));
            SWAPS.iter().position(|(_, order)| *order == corners.map(|(piece, _)| piece.number))
        };
        let cube = least(class, |cube| {
            let swap = if self.naming == Naming::Shape { None } else { swap(cube) };
            (shape(cube).is_none(), swap.unwrap_or(SWAPS.len()), self.letters(cube))
        });
        let &Shape { rank, name, title, family } = shape(&cube).expect("every shape is an OLL's");
        if self.naming == Naming::Shape {
            let (id, group) = (title.to_owned(), family.to_owned());
            return Draft { rank: [rank, 0, 0], id, is_numbered: false, group, cube };
        }
        let swap = swap(&cube).expect("a last turn of U brings the corners to one of the swaps");
        let (rank, side) = ([rank, swap, 0], SWAPS[swap].0);
        let id = format!("{} {name}-{}", self.set, if swap == 0 { "none" } else { side });
        match self.naming {
            Naming::Whole => {
                let group = format!("{title} / {side} swap");
                Draft { rank, id: id + "-", is_numbered: true, group, cube }
            }
            _ => Draft { rank, id, is_numbered: false, group: title.to_owned(), cube },
        }
    }

    /// A PLL has its own name in every set, and comes after the other cases.
    fn pll(&self, class: &Class) -> Option<Draft> {
        let usual = class.cubes.iter().filter(|cube| self.plls.contains_key(cube));
        let &cube = usual.min_by_key(|cube| (self.goal.misplaced(cube), self.letters(cube)))?;
        let (rank, UsualAlg { id, group, .. }) = &self.plls[&cube];
        let group = if self.set == "PLL" { group } else { "PLL" }.to_owned();
        Some(Draft {
            rank: [usize::MAX, *rank, 0],
            id: (*id).to_owned(),
            is_numbered: false,
            group,
            cube,
        })
    }

    fn letters(&self, cube: &Cube) -> [u8; 54] {
        self.goal.stickers(cube).letters()
    }
}
