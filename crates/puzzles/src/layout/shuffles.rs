//! A layout's branches as byte shuffles and additions.

use tripole_core::simd::{Bytes, Kernel, Routine, Simd};

use super::{Child, LANE, StateLayout, VECTOR};

/// The branches as vector operations, where every part fits in a vector.
pub(super) struct Shuffles {
    /// Whether some part lies across both lanes of its vector.
    crosses: bool,
    /// By vector.
    bounds: Vec<ValueLimits>,
    /// By branch, and then by vector.
    branches: Vec<Shuffle>,
}

/// For each byte, what the values of its part lie under.
#[derive(Clone, Copy, Default)]
struct ValueLimits {
    /// Those of the classes that ignore orientation.
    unoriented: Bytes,
    /// All of them.
    all: Bytes,
}

#[derive(Clone, Copy, Default)]
struct Shuffle {
    /// What is added to each byte before it moves.
    twist: Bytes,
    /// Where in a lane each byte comes from.
    from: Bytes,
    /// All ones where that is the other lane.
    crossing: Bytes,
}

impl Shuffles {
    pub fn new(layout: &StateLayout, crosses: bool) -> Shuffles {
        let mut bounds = vec![ValueLimits::default(); layout.width];
        let unmoved = Bytes(std::array::from_fn(|byte| (byte % LANE) as u8));
        let mut branches = vec![
            Shuffle { from: unmoved, ..Shuffle::default() };
            layout.width * layout.effects.len()
        ];
        for (number, part) in layout.parts.iter().enumerate() {
            let (vector, first, sides) = (part.offset / VECTOR, part.offset % VECTOR, part.sides());
            let bytes = first..first + part.places.len();
            let unoriented = part.classes.iter().filter(|class| class.modulus == 1).count();
            bounds[vector].unoriented.0[bytes.clone()].fill(unoriented as u8);
            bounds[vector].all.0[bytes.clone()].fill((part.classes.len() * sides) as u8);
            for (branch, effects) in layout.effects.iter().enumerate() {
                let shuffle = &mut branches[branch * layout.width + vector];
                for (to, source) in bytes.clone().zip(&effects[number].0) {
                    let from = first + usize::from(source.from);
                    shuffle.twist.0[from] =
                        (usize::from(source.twist) % sides * part.classes.len()) as u8;
                    shuffle.from.0[to] = (from % LANE) as u8;
                    shuffle.crossing.0[to] = if from / LANE == to / LANE { 0 } else { 0xff };
                }
            }
        }
        Shuffles { crosses, bounds, branches }
    }

    pub fn expand(&self, simd: Simd, parents: &[Bytes], children: &[Child], made: &mut [Bytes]) {
        simd.run(ExpandStates { shuffles: self, parents, children, made });
    }

    #[inline]
    pub fn after(&self, simd: Simd, state: Bytes, branches: impl Iterator<Item = usize>) -> Bytes {
        simd.run(AfterBranches { shuffles: self, state, branches })
    }
}

impl Shuffle {
    /// One vector of a state after this branch, given its `ValueLimits`.
    #[inline(always)]
    fn apply<K: Kernel>(
        &self,
        k: K,
        state: K::Vector,
        [unoriented, all]: [K::Vector; 2],
        crosses: bool,
    ) -> K::Vector {
        // All ones where the piece is oriented: there `unoriented - min(state, unoriented)` is 0.
        let (below, one) =
            (k.sub(unoriented, k.min(state, unoriented)), k.load(&Bytes([1; VECTOR])));
        let sum = k.add(state, k.and(k.load(&self.twist), k.sub(k.min(below, one), one)));
        // The difference wraps to a large byte unless the twist went a full turn.
        let (twisted, from) = (k.min(sum, k.sub(sum, all)), k.load(&self.from));
        let moved = k.shuffle(twisted, from);
        if !crosses {
            return moved;
        }
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(k.store(twisted));
        let other = k.shuffle(k.load(&bytemuck::cast([c, d, a, b])), from);
        k.add(moved, k.and(k.sub(other, moved), k.load(&self.crossing)))
    }
}

struct AfterBranches<'a, I> {
    shuffles: &'a Shuffles,
    state: Bytes,
    branches: I,
}

impl<I: Iterator<Item = usize>> Routine for AfterBranches<'_, I> {
    type Output = Bytes;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Bytes {
        let Shuffles { crosses, bounds, branches } = self.shuffles;
        let (bounds, mut state) =
            ([k.load(&bounds[0].unoriented), k.load(&bounds[0].all)], k.load(&self.state));
        for branch in self.branches {
            state = branches[branch].apply(k, state, bounds, *crosses);
        }
        k.store(state)
    }
}

struct ExpandStates<'a> {
    shuffles: &'a Shuffles,
    parents: &'a [Bytes],
    children: &'a [Child],
    made: &'a mut [Bytes],
}

impl Routine for ExpandStates<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        // With constants for arguments, each call is compiled for its own case.
        match (self.shuffles.bounds.len(), self.shuffles.crosses) {
            (1, false) => self.run_as(k, 1, false),
            (1, true) => self.run_as(k, 1, true),
            (width, false) => self.run_as(k, width, false),
            (width, true) => self.run_as(k, width, true),
        }
    }
}

impl ExpandStates<'_> {
    #[inline(always)]
    fn run_as<K: Kernel>(self, k: K, width: usize, crosses: bool) {
        let ExpandStates { shuffles, parents, children, made } = self;
        let branches = &shuffles.branches[..];
        for (vector, bounds) in shuffles.bounds[..width].iter().enumerate() {
            let bounds = [k.load(&bounds.unoriented), k.load(&bounds.all)];
            for (child, state) in children.iter().zip(made.chunks_exact_mut(width)) {
                let parent = k.load(&parents[usize::from(child.parent) * width + vector]);
                let branch = &branches[usize::from(child.branch) * width + vector];
                state[vector] = k.store(branch.apply(k, parent, bounds, crosses));
            }
        }
    }
}
