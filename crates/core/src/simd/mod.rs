//! The few vector operations that the engines are written in, and the choice of their kernel.
//!
//! An algorithm is written once, as a [`Routine`] that is generic over a [`Kernel`]. A vector kernel's
//! value can only be had from [`Simd::run`], after the CPU was asked, so its methods are safe.
#![allow(unsafe_code)]

mod check;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::{fmt, str::FromStr, sync::LazyLock};

pub use plain::Plain;

/// Two lanes of 16 bytes: the first for corners, the second for edges.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(C, align(32))]
pub struct Bytes(pub [u8; 32]);

impl Bytes {
    /// One value throughout each lane.
    #[inline(always)]
    pub const fn lanes(corners: u8, edges: u8) -> Bytes {
        let mut bytes = [corners; 32];
        let mut i = 16;
        while i < 32 {
            bytes[i] = edges;
            i += 1;
        }
        Bytes(bytes)
    }
}

/// Byte-wise operations on [`Bytes`] held in registers.
pub trait Kernel: Copy + Send + Sync {
    /// [`Bytes`] in registers.
    type Vector: Copy;

    /// Reads a vector.
    fn load(self, bytes: &Bytes) -> Self::Vector;
    /// Writes a vector.
    fn store(self, vector: Self::Vector) -> Bytes;
    /// Looks up the low four bits of each `index` byte, which is under 128, in its lane of `table`.
    fn shuffle(self, table: Self::Vector, index: Self::Vector) -> Self::Vector;
    /// Wrapping sums.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping differences.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Unsigned minima.
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bitwise and.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The high four bits of each byte, moved down.
    fn high_nibbles(self, vector: Self::Vector) -> Self::Vector;
    /// In each lane, the bytes of `a` and `b` by turns: those of their low halves, and of their high ones.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Bytes 0..8, 16..24 and 24..32, as little-endian words.
    fn words(self, vector: Self::Vector) -> [u64; 3];
    /// The first seven bytes, each under 6, as the digits of a base-6 number, lowest first.
    fn base_six(self, digits: Self::Vector) -> usize;

    /// Starts to bring `table[index]` into the cache.
    #[inline(always)]
    fn prefetch<T>(self, table: &[T], index: usize) {
        let _ = (table, index);
    }

    /// Writes to `kept`, in order, the tag of each query whose word of `table` has every bit of its
    /// mask, and returns how many. `kept` has room for all.
    #[inline(always)]
    fn filter(self, table: &[u64], queries: Queries<'_>, kept: &mut [u32]) -> usize {
        let mut count = 0;
        for ((&word, &mask), &tag) in queries.words.iter().zip(queries.masks).zip(queries.tags) {
            kept[count] = tag;
            count += usize::from(table[word] & mask == mask);
        }
        count
    }
}

/// Table reads for [`Kernel::filter`], as three columns of the same length.
#[derive(Clone, Copy)]
pub struct Queries<'a> {
    /// Which word of the table each one reads.
    pub words: &'a [usize],
    /// The bits that it looks for.
    pub masks: &'a [u64],
    /// The caller's name for it.
    pub tags: &'a [u32],
}

/// Work that can run on any kernel.
///
/// Mark `run`, and every function between it and the kernel's methods, `#[inline(always)]`: only
/// code that is inlined into [`Simd::run`] is compiled for the kernel's instructions.
pub trait Routine {
    /// What the work yields.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Choice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    /// A module with SIMD128 runs only where that does, so it is spared the bulk of a second kernel.
    #[cfg(not(target_feature = "simd128"))]
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// A kernel was asked for that does not exist or that this CPU cannot run.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no kernel {asked:?} on this machine; TRIPOLE_SIMD may be {offered}")]
pub struct NoSuchKernel {
    asked: String,
    offered: String,
}

impl Simd {
    /// Every kernel that this CPU can run and that agrees with the plain one on it, slowest first.
    pub fn available() -> Vec<Simd> {
        static SOUND: LazyLock<Vec<Simd>> = LazyLock::new(|| {
            let plain = check::Exercise.run(Plain);
            Simd::detected().into_iter().filter(|it| it.run(check::Exercise) == plain).collect()
        });
        SOUND.clone()
    }

    /// Every kernel whose instructions this CPU says it has.
    fn detected() -> Vec<Simd> {
        let choices = [
            #[cfg(not(target_feature = "simd128"))]
            Some(Choice::Plain),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Choice::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Choice::Simd128),
        ];
        choices.into_iter().flatten().map(Simd).collect()
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Simd {
        Simd::available().pop().expect("every target has some kernel")
    }

    /// The kernel that `TRIPOLE_SIMD` names, or else the fastest.
    pub fn from_env() -> Result<Simd, NoSuchKernel> {
        match std::env::var("TRIPOLE_SIMD") {
            Ok(name) if !name.is_empty() => name.parse(),
            _ => Ok(Simd::best()),
        }
    }

    /// Its name in `TRIPOLE_SIMD`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Choice::Plain => "scalar",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Choice::Simd128 => "simd128",
        }
    }

    /// Runs `routine` on this kernel.
    #[inline]
    pub fn run<J: Routine>(self, routine: J) -> J::Output {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Choice::Plain => plain::run(routine),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(kernel) => kernel.run(routine),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(kernel) => kernel.run(routine),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(kernel) => routine.run(kernel),
            #[cfg(target_feature = "simd128")]
            Choice::Simd128 => routine.run(wasm::Simd128),
        }
    }
}

impl FromStr for Simd {
    type Err = NoSuchKernel;

    fn from_str(name: &str) -> Result<Simd, NoSuchKernel> {
        let available = Simd::available();
        available.iter().copied().find(|simd| simd.name().eq_ignore_ascii_case(name)).ok_or_else(
            || NoSuchKernel {
                asked: name.to_owned(),
                offered: available.iter().map(|simd| simd.name()).collect::<Vec<_>>().join(", "),
            },
        )
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
