//! The pole table, which answers "which turns of this axis might bring the cube within reach?"
//!
//! A cube and its fifteen turns about one axis share a [key](Polar), and so a cache line. Each has a
//! seat in it, and the table is a Bloom filter whose bits move along with the seat: a few rotations
//! of words test all sixteen at once. Two reads thus judge every child of a node, where a
//! [sieve](crate::sieve) takes thirteen.
//!
//! A cube is in the table under an axis if some way home begins on another axis. There are two
//! layers, for ways of at most [`Poles::top`] moves and for shorter ones.

mod build;
mod layout;
mod sift;

pub use build::Plot;
pub use layout::Layout;
pub use sift::{Hit, Questions};
use tripole_core::{Axis, Cube, Depth, Step, StepMask, simd::Plain};

use crate::{
    Table,
    lens::{Polar, Posed, Seat},
    line::{Line, Shape},
    memory::Words,
};

/// A set of seats, one bit each.
type Seats = u16;
/// Seats in the upper layer, and above those, seats in the lower one.
type Layered = u32;

/// No turn of an axis costs more in any metric.
const DEAREST: usize = 4;

/// A pole table and the lens that makes its keys.
pub struct Poles {
    lens: &'static Polar,
    words: Words,
    layout: Layout,
    /// By moves left above the lower layer, and by pose: the seats that a turn takes to each layer.
    landings: Box<[[Layered; 256]; DEAREST + 2]>,
    /// By axis and pose: the step that leads to each seat.
    steps: Box<[[[Step; 16]; 256]; 3]>,
}

impl Poles {
    /// Among the turns of an axis, stands for none: a way home might begin on another axis.
    const NO_TURN: Step = Step::from_index(63);

    /// Reads `table`, which `plot` built.
    pub fn new(plot: &Plot, table: Table) -> Poles {
        let Plot { lens, metric, layout, .. } = *plot;
        let mut landings = Box::new([[0; 256]; DEAREST + 2]);
        let mut steps = Box::new([[[Step::default(); 16]; 256]; 3]);
        for (axis, number) in Axis::ALL.into_iter().flat_map(|a| (0..16).map(move |n| (a, n))) {
            let turn = Polar::turn(axis, number);
            let cost = usize::from(turn.map_or(0, |turn| metric.cost(turn)));
            for pose in 0..=u8::MAX {
                let seat = usize::from(lens.seats(pose)[usize::from(number)]);
                steps[axis as usize][usize::from(pose)][seat] =
                    turn.map_or(Poles::NO_TURN, Step::of);
                for (height, landings) in landings[..=cost + 1].iter_mut().enumerate() {
                    landings[usize::from(pose)] |=
                        1 << seat << (Seats::BITS * u32::from(height <= cost));
                }
            }
        }
        Poles { lens, words: table.words, layout, landings, steps }
    }

    /// The most moves that it can rule a way home out for.
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.layout.top
    }

    /// Its words, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The turns of `axis` that leave at most [`Poles::top`] of `left` moves, and after which `cube`
    /// might look solved in the rest. The plain twin of [`Poles::sift`].
    pub fn turns(&self, cube: &Cube, axis: Axis, left: Depth) -> StepMask {
        let (labels, number) = self.lens.frame(Plain, self.lens.labels(Plain, cube), axis as usize);
        let Posed { hash, pose, .. } = self.lens.settle(Plain, &labels, self.lens.pose(number));
        let (line, shape) = Shape::of(hash, self.lines().len());
        let seats = self.layout.read(shape, shape.words(&self.lines()[line]));
        self.steps_to(seats & self.landings(left)[usize::from(pose)], axis as usize, pose)
            & StepMask::on(axis)
    }

    #[inline(always)]
    fn lines(&self) -> &[Line] {
        self.words.as_chunks().0
    }

    #[inline(always)]
    fn landings(&self, left: Depth) -> &[Layered; 256] {
        self.landings.get(usize::from(left.saturating_sub(self.top() - 1))).unwrap_or(&[0; 256])
    }

    #[inline(always)]
    fn steps_to(&self, seats: Layered, axis: usize, pose: u8) -> StepMask {
        let mut seats = (seats | seats >> Seats::BITS) as Seats;
        let (steps, mut found) = (&self.steps[axis][usize::from(pose)], 0);
        while seats != 0 {
            found |= 1 << steps[usize::from(seats.trailing_zeros() as Seat % 16)].index();
            seats &= seats - 1;
        }
        StepMask(found)
    }
}
