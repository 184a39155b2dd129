//! The edges of many cubes, laid out so that one vector operation takes the same edge of 32 of
//! them.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use tripole_core::{
    Cube,
    piece::{Piece, PieceKind},
    simd::Bytes,
};

use crate::{Error, coordinate::slice, memory::Pages};

/// For each place, twice the slice of the edge that is there, plus its flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeLabels(pub(super) [u8; 12]);

impl EdgeLabels {
    /// The labels of the edges of `cube`.
    #[inline(always)]
    pub fn of(cube: &Cube) -> EdgeLabels {
        const SOLVED: [u8; 16] = {
            let (mut labels, mut number) = ([0; 16], 0);
            while number < PieceKind::Edge.count() {
                labels[number as usize] = 2 * slice(Piece { kind: PieceKind::Edge, number }) as u8;
                number += 1;
            }
            labels
        };
        EdgeLabels(std::array::from_fn(|place| {
            let (piece, flip) = cube.at(Piece { kind: PieceKind::Edge, number: place as u8 });
            SOLVED[usize::from(piece.number % 16)] + flip
        }))
    }
}

/// The labels of 32 cubes. Each of six planes has a byte for each cube: the label at one place in
/// its low half, and that six places on in its high half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct LabelGroup(pub [Bytes; 6]);

impl LabelGroup {
    pub const SIZE: usize = 32;

    /// Which byte of a plane has each cube, so that interleaving planes puts the cubes in order.
    #[inline(always)]
    fn byte(cube: usize) -> usize {
        16 * (cube / 4 % 2) + 4 * (cube / 8 % 4) + cube % 4
    }
}

/// Where a bucket is.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// Its first group.
    pub group: u32,
    /// How many cubes the buckets before it have.
    pub earlier: u32,
    /// How many it has.
    pub count: u32,
}

/// Lists of [`EdgeLabels`].
pub struct Buckets {
    pub(super) spans: Vec<Span>,
    pages: Pages,
}

/// One bucket that is being filled.
pub struct Bucket<'a> {
    groups: &'a mut [LabelGroup],
    count: usize,
}

impl Bucket<'_> {
    /// Adds a cube.
    #[inline(always)]
    pub fn push(&mut self, EdgeLabels(labels): EdgeLabels) {
        for (place, plane) in self.groups[self.count / LabelGroup::SIZE].0.iter_mut().enumerate() {
            plane.0[LabelGroup::byte(self.count)] = labels[place] | labels[place + 6] << 4;
        }
        self.count += 1;
    }
}

impl Buckets {
    /// The bytes that a cube takes.
    pub const CUBE_BYTES: usize = size_of::<LabelGroup>() / LabelGroup::SIZE;
    /// The bytes that a bucket takes besides, with half a group unused on average.
    pub const BUCKET_BYTES: usize =
        size_of::<LabelGroup>() / 2 + size_of::<Span>() + size_of::<&[LabelGroup]>();

    /// Buckets of so many cubes each, which `fill` adds on the current rayon pool. It is told the
    /// number of the bucket, and which of all the cubes it has.
    pub fn new(
        counts: impl Iterator<Item = usize>,
        fill: impl Fn(usize, std::ops::Range<usize>, &mut Bucket<'_>) -> Result<(), Error> + Sync,
    ) -> Result<Buckets, Error> {
        let (mut spans, mut next) = (Vec::new(), Span::default());
        for count in counts.map(|count| count as u32) {
            spans.push(Span { count, ..next });
            next.group += count.div_ceil(LabelGroup::SIZE as u32);
            next.earlier += count;
        }
        let mut pages = Pages::new(next.group as usize * size_of::<LabelGroup>() / 8)?;
        let mut rest: &mut [LabelGroup] = bytemuck::cast_slice_mut(pages.as_mut_slice());
        let cut =
            |span: &Span| rest.split_off_mut(..(span.count as usize).div_ceil(LabelGroup::SIZE));
        let parts: Vec<_> = spans.iter().filter_map(cut).collect();
        parts.into_par_iter().zip(&spans).enumerate().try_for_each(|(index, (groups, span))| {
            let cubes = span.earlier as usize..(span.earlier + span.count) as usize;
            fill(index, cubes, &mut Bucket { groups, count: 0 })
        })?;
        Ok(Buckets { spans, pages })
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> &[LabelGroup] {
        bytemuck::cast_slice(self.pages.as_slice())
    }
}
