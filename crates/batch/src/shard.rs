//! One part of a job that is split among runs.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

/// The cubes whose index, which starts at 1, is `part` modulo `parts`. Written as `1/4`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Default for Shard {
    /// The whole job.
    fn default() -> Shard {
        Shard { part: 0, parts: 1 }
    }
}

impl Shard {
    /// How many shards the job has.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// The shard of the same job that has the cube at `index`.
    pub fn sibling_with(self, index: u64) -> Shard {
        Shard { part: (index % u64::from(self.parts)) as u32, ..self }
    }

    /// Whether the cube at `index` is one of its own.
    pub fn has(self, index: u64) -> bool {
        self.parts == 1 || self.sibling_with(index) == self
    }

    /// The index of the cube that comes after `earlier` of its own.
    pub fn index_after(self, earlier: u64) -> u64 {
        let first = if self.part == 0 { self.parts } else { self.part };
        u64::from(first) + earlier * u64::from(self.parts)
    }

    /// How many of the first `total` cubes are its own.
    pub fn share_of(self, total: u64) -> u64 {
        total.checked_sub(self.index_after(0)).map_or(0, |rest| rest / u64::from(self.parts) + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((part, parts)) if part < parts => Ok(Shard { part, parts }),
            _ => Err("a shard is I/N with I from 0 to N - 1, such as 0/4 or 3/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}
