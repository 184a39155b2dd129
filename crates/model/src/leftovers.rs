//! What a written solution leaves unsolved, in the words of a cuber.

use crate::{
    Cube, Sequence, SmallPuzzle,
    cube::GRAY,
    geometry::{self, Point},
};

/// The corners and the edges, each named by its faces.
const PIECES: [(&str, &str, &str); 2] = [
    ("corner", "twisted", "UFR UFL UBL UBR DFR DFL DBL DBR"),
    ("edge", "flipped", "UF UL UB UR FR FL BL BR DF DL DB DR"),
];

impl Cube {
    /// This cube after the moves of a solution, held as it was at the start. `undone` is the inverse of
    /// those that were made on the inverse scramble, which also started from that way to hold it.
    pub fn after_solution(&self, moves: &Sequence, undone: &Sequence) -> Cube {
        let moved = self.after(moves);
        let mut ends = moved.grips().map(|held| held.after(undone));
        ends.find(|end| end.centres() == self.centres()).expect("moves only rotate the centres")
    }

    /// The pieces that are not solved, unless there is none: `3 corners and 2 edges are left: UFR UBL DFR
    /// misplaced; UF UB flipped`. A gray sticker is right anywhere.
    pub fn leftovers(&self) -> Option<String> {
        let (cube, solved) = (self.renamed(), Cube::solved());
        let (mut counts, mut lists, mut total) = (Vec::new(), Vec::new(), 0);
        for (kind, turned, names) in PIECES {
            let is_wrong = |at: usize| cube.0[at] != solved.0[at] && cube.0[at] != GRAY;
            let wrong = names.split(' ').filter(|name| stickers(name).any(is_wrong));
            let (home, away): (Vec<&str>, Vec<&str>) =
                wrong.partition(|name| stickers(name).all(|at| name.contains(cube.0[at])));
            let count = home.len() + away.len();
            let groups =
                [(away, "misplaced"), (home, turned)].into_iter().filter(|it| !it.0.is_empty());
            let groups =
                Vec::from_iter(groups.map(|(names, how)| format!("{} {how}", names.join(" "))));
            if count > 0 {
                counts.push(format!("{count} {kind}{}", if count == 1 { "" } else { "s" }));
                lists.push(groups.join(", "));
                total += count;
            }
        }
        let verb = if total == 1 { "is" } else { "are" };
        (total > 0).then(|| format!("{} {verb} left: {}", counts.join(" and "), lists.join("; ")))
    }
}

/// The places of the stickers of the piece that lies between these `faces`.
fn stickers(faces: &str) -> impl Iterator<Item = usize> {
    let outward = |face| geometry::FACES["URFDLB".find(face).expect("this is a face")][0];
    let piece: Point = std::array::from_fn(|i| faces.chars().map(|face| outward(face)[i]).sum());
    (0..54).filter(move |&place| geometry::point(place).map(i8::signum) == piece)
}

impl SmallPuzzle {
    /// How many stickers are wrong when it is held so that the fewest are, unless none is.
    pub fn leftovers(&self) -> Option<String> {
        let (shape, seen) = (self.shape, Vec::from_iter(self.stickers()));
        let solved = SmallPuzzle::solved(shape.id)?;
        let wrong = |holding: &Vec<u8>| {
            let held = holding.iter().map(|&from| seen[usize::from(from)]);
            held.zip(solved.stickers()).filter(|&(it, wanted)| it != wanted && it != GRAY).count()
        };
        match shape.rotations.iter().map(wrong).min()? {
            0 => None,
            1 => Some("1 sticker is wrong".to_owned()),
            count => Some(format!("{count} stickers are wrong")),
        }
    }
}
