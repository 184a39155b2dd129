//! Patterns packed for speed: a byte for each place that matters, and a branch as a byte shuffle.
//!
//! The places fall into *parts*, the orbits of the branches at hand. A part that no branch changes is
//! left out, so a Megaminx under R, U and F is 10 corners and 12 edges: one vector. A place's byte
//! is `twist * classes + class`, with the classes of its part numbered in their order.

mod shuffles;

use shuffles::Shuffles;
use tripole_core::{
    ColdSort,
    simd::{Bytes, Simd},
};
use tripole_tables::coordinate::fold;

use crate::{
    Pattern,
    pattern::{Class, Piece},
    transformation::{Transformation, gcd},
};

const LANE: usize = 16;
const VECTOR: usize = 32;

/// How patterns are packed into *states*, and what each branch does to a state.
pub(crate) struct StateLayout {
    /// The vectors in a state.
    pub width: usize,
    pub parts: Vec<StatePart>,
    /// The places that are left out, and what every target has there.
    still: Vec<(usize, Piece)>,
    /// By branch, what it does to each part.
    effects: Vec<Vec<Transformation>>,
    shuffles: Option<Shuffles>,
}

/// Places that the branches mix, and the bytes that they have.
pub(crate) struct StatePart {
    pub places: Vec<usize>,
    /// The classes that the targets have here. Those that ignore orientation come first.
    pub classes: Vec<Class>,
    /// By label, the number of its first class.
    numbers: [u8; 256],
    /// The first of its bytes in a state.
    pub offset: usize,
}

/// A state to make: a branch from one of some parents.
#[derive(Clone, Copy, Default)]
pub(crate) struct Child {
    pub parent: u16,
    pub branch: u16,
}

/// The orbits of the places under `effects`, each in order.
pub(crate) fn orbits(places: usize, effects: &[Transformation]) -> Vec<Vec<usize>> {
    let (mut seen, mut orbits) = (vec![false; places], Vec::new());
    for first in 0..places {
        let (mut orbit, mut waiting) = (Vec::new(), vec![first]);
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut seen[place], true) {
                orbit.push(place);
                waiting.extend(effects.iter().map(|effect| usize::from(effect.0[place].from)));
            }
        }
        orbit.sort_unstable();
        orbits.extend(Some(orbit).filter(|orbit| !orbit.is_empty()));
    }
    orbits
}

impl StatePart {
    fn new(places: Vec<usize>, targets: &[Pattern]) -> StatePart {
        let mut classes: Vec<Class> =
            targets.iter().flat_map(|target| target.classes(places.iter().copied())).collect();
        classes.cold_sort();
        classes.dedup();
        let mut numbers = [0; 256];
        for (number, class) in classes.iter().enumerate().rev() {
            numbers[usize::from(class.label)] = number as u8;
        }
        StatePart { places, classes, numbers, offset: 0 }
    }

    /// The orientations that can be told apart on some piece.
    pub fn sides(&self) -> usize {
        let lcm = |a: u64, b: u64| a / gcd(a, b) * b;
        self.classes.iter().map(|class| class.modulus.into()).fold(1, lcm) as usize
    }

    /// The byte of `piece`, unless no target has its class here.
    #[inline]
    pub fn value(&self, piece: Piece) -> Option<u8> {
        let first = usize::from(self.numbers[usize::from(piece.class.label)]);
        // Only pieces that differ in their modulus alone share a label, so the first class nearly always fits.
        let number = match self.classes.get(first) {
            Some(&class) if class == piece.class => first,
            _ => first + self.classes[first..].iter().position(|&it| it == piece.class)?,
        };
        Some((usize::from(piece.twist) * self.classes.len() + number) as u8)
    }

    #[inline]
    pub fn piece(&self, value: u8) -> Piece {
        let (value, count) = (u32::from(value), self.classes.len() as u32);
        Piece { class: self.classes[(value % count) as usize], twist: (value / count) as u8 }
    }

    /// Whether a twist is one addition, which stays within a byte, on all but the unoriented.
    fn suits_vectors(&self) -> bool {
        let sides = self.sides();
        self.places.len() <= VECTOR
            && self.classes.len() * sides <= 128
            && self.classes.iter().all(|class| [1, sides].contains(&class.modulus.into()))
    }
}

/// Gives each part the first `room` bytes that it fits in, largest first. Returns the width.
fn pack(parts: &mut [StatePart], room: usize) -> usize {
    let mut used: Vec<usize> = Vec::new();
    for part in parts.iter_mut() {
        let fits = used.iter().position(|used| used + part.places.len() <= room);
        let bin = fits.unwrap_or(used.len());
        used.resize(used.len().max(bin + 1), 0);
        part.offset = bin * room + used[bin];
        used[bin] += part.places.len();
    }
    let end = parts.iter().map(|part| part.offset + part.places.len()).max();
    end.unwrap_or(1).div_ceil(VECTOR)
}

impl StateLayout {
    /// The layout for the patterns that `effects` make of `targets`.
    pub fn new(effects: &[Transformation], targets: &[Pattern]) -> StateLayout {
        let target = &targets[0];
        let (mut parts, mut still) = (Vec::new(), Vec::new());
        for places in orbits(target.0.len(), effects) {
            let stays = |&place: &usize| {
                targets.iter().all(|other| other.0[place] == target.0[place])
                    && effects.iter().all(|it| target.brought(it.0[place]) == target.0[place])
            };
            if places.iter().all(stays) {
                still.extend(places.iter().map(|&place| (place, target.0[place])));
            } else {
                parts.push(StatePart::new(places, targets));
            }
        }
        parts.cold_sort_by_key(|part| std::cmp::Reverse(part.places.len()));
        let on_vectors = parts.iter().all(StatePart::suits_vectors);
        let crosses = parts.iter().any(|part| part.places.len() > LANE)
            || pack(&mut parts, VECTOR) < pack(&mut parts, LANE);
        let room = if crosses { VECTOR } else { LANE };
        let width = pack(&mut parts, if on_vectors { room } else { target.0.len() });
        let by_part =
            |it: &Transformation| parts.iter().map(|part| it.restricted(&part.places)).collect();
        let effects = effects.iter().map(by_part).collect();
        let mut layout = StateLayout { width, parts, still, effects, shuffles: None };
        layout.shuffles = on_vectors.then(|| Shuffles::new(&layout, crosses));
        layout
    }

    /// About how long one core takes to make a state from its parent.
    pub fn nanoseconds_per_branch(&self) -> f64 {
        let places: usize = self.parts.iter().map(|part| part.places.len()).sum();
        if self.shuffles.is_some() { 2.0 + 3.0 * self.width as f64 } else { 2.0 * places as f64 }
    }

    /// What `branch` does to a part, whose places are numbered from 0.
    pub fn effect(&self, branch: usize, part: usize) -> &Transformation {
        &self.effects[branch][part]
    }

    /// Writes to `state`, which is zeroed, the pattern that has `piece` at each place. Fails if
    /// its pieces show at a glance that it is none of this layout's.
    #[inline]
    pub fn write(&self, piece: impl Fn(usize) -> Piece, state: &mut [Bytes]) -> Option<()> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(state);
        for part in &self.parts {
            for (byte, &place) in bytes[part.offset..].iter_mut().zip(&part.places) {
                *byte = part.value(piece(place))?;
            }
        }
        self.still.iter().all(|&(place, wanted)| piece(place) == wanted).then_some(())
    }

    /// The state of `pattern`, as [`StateLayout::write`] makes it.
    pub fn state(&self, pattern: &Pattern) -> Option<Vec<Bytes>> {
        let mut state = vec![Bytes::default(); self.width];
        self.write(|place| pattern.0[place], &mut state).map(|()| state)
    }

    /// Makes `made` the states of `children`.
    pub fn expand(&self, simd: Simd, parents: &[Bytes], children: &[Child], made: &mut Vec<Bytes>) {
        let len = children.len() * self.width;
        made.resize(len, Bytes::default());
        match &self.shuffles {
            Some(shuffles) => shuffles.expand(simd, parents, children, made),
            None => self.expand_plainly(parents, children, made),
        }
    }

    /// `state`, which is all of one in a layout of one vector of shuffles, after each of `branches`.
    #[inline]
    pub fn after(&self, simd: Simd, state: Bytes, branches: impl Iterator<Item = usize>) -> Bytes {
        let shuffles = self.shuffles.as_ref().filter(|_| self.width == 1);
        shuffles.expect("the layout is one vector").after(simd, state, branches)
    }

    /// Stops checking that the places which are left out hold blanks, for patterns that always do.
    pub fn trust_blanks(&mut self, is_blank: impl Fn(usize) -> bool) {
        self.still.retain(|&(place, _)| !is_blank(place));
    }

    /// [`StateLayout::expand`] a byte at a time: for any layout, and the twin of the shuffles.
    pub fn expand_plainly(&self, parents: &[Bytes], children: &[Child], made: &mut [Bytes]) {
        for (child, state) in children.iter().zip(made.chunks_exact_mut(self.width)) {
            let parent = &parents[usize::from(child.parent) * self.width..][..self.width];
            state.copy_from_slice(parent);
            let (parent, state): (&[u8], &mut [u8]) =
                (bytemuck::cast_slice(parent), bytemuck::cast_slice_mut(state));
            for (part, effect) in self.parts.iter().zip(&self.effects[usize::from(child.branch)]) {
                let parent = &parent[part.offset..];
                for (byte, source) in state[part.offset..].iter_mut().zip(&effect.0) {
                    *byte = parent[usize::from(source.from)];
                    if source.twist != 0 {
                        let piece = part.piece(*byte).twisted(source.twist);
                        *byte = part.value(piece).expect("a twist keeps the class");
                    }
                }
            }
        }
    }
}

/// A hash of a state, good in all its bits. Stored pruning tables depend on it.
#[inline(always)]
pub(crate) fn hash(state: &[Bytes]) -> u64 {
    // Each has bytes of 128 and over, which no shuffled state has, so no factor below is zero.
    const KEYS: [u64; 5] = [
        0x9e37_79b9_7f4a_7c15,
        0xc2b2_ae3d_27d4_eb4f,
        0xd6e8_feb8_6659_fd93,
        0xa076_1d64_78bd_642f,
        0xe703_7ed1_a0b4_28db,
    ];
    state.iter().fold(0, |hash, &vector| {
        let [a, b, c, d] = bytemuck::cast::<Bytes, [u64; 4]>(vector).map(u64::from_le);
        fold(hash ^ fold(a ^ KEYS[0], b ^ KEYS[1]) ^ fold(c ^ KEYS[2], d ^ KEYS[3]), KEYS[4])
    })
}
