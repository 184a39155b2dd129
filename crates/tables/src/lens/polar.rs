//! The lens under which a cube and its fifteen turns about one axis get the same key.

use tripole_core::{
    Axis, Cube, Face, Move, Symmetry,
    simd::{Bytes, Job, Kernel, Simd},
};

use super::{
    Lens, Symmetric, fold,
    symmetric::{NUMBERS, View},
};

/// One of the sixteen cubes that share a key: 4 * quarter turns of U + quarter turns of D, counted
/// from the standard one of them.
pub(crate) type Seat = u8;

/// The number of U2 D2, as a seat or in a pose. An exclusive or adds it to any other.
pub(crate) const HALF_TURNS: u8 = 4 * 2 + 2;

/// A cube's key on one axis.
#[derive(Clone, Copy, Default)]
pub(crate) struct Posed {
    pub hash: u64,
    /// A pose that seats the cube and its turns as the key does.
    pub pose: u8,
    /// Whether the pose with [`HALF_TURNS`] added gives the same key.
    pub either: bool,
}

/// [`Symmetric::half_turns`], also blind to a last turn of one axis.
///
/// It brings the axis to U/D. The corners then choose a *pose*: the symmetry that keeps that axis,
/// and the turn of it, which together give their standard pattern. A pose is 16 * symmetry + turn.
/// Where several poses do, a table must hold the key and the seat that each gives: the aliases.
///
/// Poses come in pairs that the corners never tell apart, for turning the whole cube by half about U
/// and then U2 D2 moves only the four middle edges. Those edges choose between the two.
pub struct Polar {
    classes: Bytes,
    digits: Bytes,
    /// By axis; padded so that two bits index it unchecked.
    frames: [View; 4],
    upright: [View; 16],
    /// The turns of U and D, which move labels and change none.
    turns: [Bytes; 16],
    /// For each number of the corners: the pose that makes it standard.
    poses: Box<[u8; NUMBERS]>,
    /// For each number: its index in `ties`, or zero if the corners cannot be so.
    families: Box<[u16; NUMBERS]>,
    /// For each standard pattern: the poses that keep it, besides the one that does nothing.
    ties: Vec<Vec<u8>>,
    /// For each pose: where it seats the cube after each turn.
    seats: [[Seat; 16]; 256],
}

impl Polar {
    /// The lens that follows `lens`, which is [`Symmetric::half_turns`].
    pub fn new(lens: &Symmetric, simd: Simd) -> Box<Polar> {
        let to_top = |axis: Axis| {
            let lifts = |symmetry: &Symmetry| symmetry.face(axis.faces()[0]) == Face::U;
            Symmetry::DIAGONAL.into_iter().find(lifts).expect("a third of a turn does")
        };
        let seat = |pose: usize, turn: usize| {
            let turn = Polar::turn(Axis::UD, turn as Seat);
            let seen =
                turn.map_or([0; 2], |it| Symmetry::from_index(pose / 16).turn(it).quarters());
            4 * ((4 + seen[0] - pose as u8 / 4 % 4) % 4) + (4 + seen[1] - pose as u8 % 4) % 4
        };
        let mut polar = Box::new(Polar {
            classes: lens.classes,
            digits: lens.digits,
            frames: std::array::from_fn(|axis| lens.views[to_top(Axis::ALL[axis % 3]).index()]),
            upright: std::array::from_fn(|symmetry| lens.views[symmetry]),
            turns: std::array::from_fn(|turn| {
                *Polar::turn(Axis::UD, turn as Seat).map_or(&Cube::SOLVED, Move::cube).bytes()
            }),
            poses: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            families: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            ties: vec![Vec::new()],
            seats: std::array::from_fn(|pose| std::array::from_fn(|turn| seat(pose, turn))),
        });
        simd.run(ChoosePoses { polar: &mut polar, lens });
        polar
    }

    /// The move on `axis` that is numbered like a seat, unless it does nothing.
    pub(crate) fn turn(axis: Axis, number: Seat) -> Option<Move> {
        Move::on_axis(axis, [number / 4, number % 4])
    }

    /// Where `pose` seats the cube after each turn; the cube itself comes first.
    #[inline(always)]
    pub(crate) fn seats(&self, pose: u8) -> &[Seat; 16] {
        &self.seats[usize::from(pose)]
    }

    /// The labels of `cube`, for its keys on any axis.
    #[inline(always)]
    pub(crate) fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        let cube = k.load(cube.bytes());
        k.add(k.shuffle(k.load(&self.classes), cube), k.high_nibbles(cube))
    }

    /// The labels with `axis` brought to U/D, and the number of their corners.
    #[inline(always)]
    pub(crate) fn frame<K: Kernel>(&self, k: K, labels: K::Vector, axis: usize) -> (Bytes, u32) {
        let labels = self.frames[axis % 4].show(k, labels);
        (k.store(labels), self.number(k, labels) as u32)
    }

    /// The pose that makes the corners with this number standard.
    #[inline(always)]
    pub(crate) fn pose(&self, number: u32) -> u8 {
        self.poses[number as usize]
    }

    /// The key of framed `labels` in `pose`.
    #[inline(always)]
    pub(crate) fn settle<K: Kernel>(&self, k: K, labels: &Bytes, pose: u8) -> Posed {
        let [corners, edges, middle] = k.words(self.posed(k, k.load(labels), pose));
        let (middle, opposite) = (middle as u32, (middle as u32).rotate_left(16));
        // A label has four bits. The constants are digits of pi.
        let (outer, inner) = (corners << 4 | edges, u64::from(middle.min(opposite)));
        Posed {
            hash: fold(
                outer ^ 0x243f_6a88_85a3_08d3,
                inner.wrapping_mul(0xc0ac_29b7_c97c_50dd) ^ 0xa409_3822_299f_31d0,
            ),
            pose: pose ^ (HALF_TURNS * u8::from(opposite < middle)),
            either: opposite == middle,
        }
    }

    /// The poses that take the standard view of the corners with this number to its other aliases.
    #[inline(always)]
    pub(crate) fn ties(&self, number: u32) -> &[u8] {
        &self.ties[usize::from(self.families[number as usize])]
    }

    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, labels: K::Vector) -> usize {
        k.base_six(k.shuffle(k.load(&self.digits), labels))
    }

    /// Framed `labels` as `pose` shows them.
    #[inline(always)]
    pub(crate) fn posed<K: Kernel>(&self, k: K, labels: K::Vector, pose: u8) -> K::Vector {
        let labels = self.upright[usize::from(pose / 16)].show(k, labels);
        k.shuffle(labels, k.load(&self.turns[usize::from(pose % 16)]))
    }
}

/// Fills `poses`, `families` and `ties`, by a walk over the corner patterns that makes the first of
/// each family its standard.
struct ChoosePoses<'a> {
    polar: &'a mut Polar,
    lens: &'a Symmetric,
}

impl Job for ChoosePoses<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let ChoosePoses { polar, lens } = self;
        // The turn that undoes a pose is the one to the seat where it leaves the cube, seen back.
        let undoing: [u8; 256] = std::array::from_fn(|pose| {
            let back = Symmetry::from_index(pose / 16).inverse().index();
            16 * back as u8 + polar.seats[16 * back][usize::from(polar.seats[pose][0])]
        });
        let sideways = Move::turn(Face::R, 1).cube();
        let mut waiting = vec![k.store(lens.labels(k, &Cube::SOLVED))];
        let mut patterns = 0;
        while let Some(labels) = waiting.pop() {
            let labels = k.load(&labels);
            let standard = polar.number(k, labels);
            if polar.families[standard] != 0 {
                continue;
            }
            let mut ties = Vec::new();
            // One of each pair: its symmetry leaves R/L the way round that it was.
            for pose in (0..=u8::MAX).filter(|pose| pose / 16 % 4 < 2) {
                let image = polar.posed(k, labels, pose);
                let number = polar.number(k, image);
                polar.poses[number] = undoing[usize::from(pose)];
                polar.families[number] = polar.ties.len() as u16;
                if number == standard && pose != 0 {
                    ties.push(pose);
                }
                // Every turn of U and D, under two symmetries, is enough to lead everywhere.
                if pose / 16 % 8 == 0 {
                    waiting.push(k.store(polar.posed(k, lens.product(k, image, sideways), 0)));
                }
            }
            patterns += 128 / (1 + ties.len());
            polar.ties.push(ties);
        }
        assert_eq!(patterns, 70 * 3usize.pow(7), "the walk meets every tetrad and twist");
    }
}
