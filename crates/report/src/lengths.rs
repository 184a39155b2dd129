//! How many solutions have each length, and how long they took.

use std::collections::BTreeMap;

use serde::Serialize;
use tripole_formats::record::Record;

use super::rows::seconds;

/// The published counts of each shortest length, in htm, among a million random cubes.
const RANDOM_CUBES: [(u32, u64); 8] = [
    (12, 1),
    (13, 14),
    (14, 172),
    (15, 2063),
    (16, 26_448),
    (17, 267_027),
    (18, 670_407),
    (19, 33_868),
];

/// The solved cubes of one kind.
#[derive(Default)]
pub struct Lengths {
    /// For each length, its count and every time that is known: four bytes a cube.
    by_length: BTreeMap<u32, (u64, Vec<f32>)>,
    /// Whether some length is not the proved distance of a whole cube from the solved one.
    incomparable: bool,
}

#[derive(Serialize)]
pub struct Distribution {
    /// What tells it from the page's others, such as its puzzle.
    title: String,
    /// Its metric.
    name: String,
    solved: u64,
    mean: f64,
    lengths: Vec<Length>,
    /// The lengths of random cubes, where they can be compared with these.
    random: Option<[Length; 8]>,
}

#[derive(Serialize)]
struct Length {
    length: u32,
    count: u64,
    /// The least time, the three quartiles and the most.
    seconds: Option<[f32; 5]>,
}

impl Lengths {
    pub fn add(&mut self, length: u32, record: &Record) {
        let (count, times) = self.by_length.entry(length).or_default();
        *count += 1;
        times.extend(seconds(record).map(|seconds| seconds as f32));
        self.incomparable |= record.optimal != Some(true)
            || record.goal.is_some()
            || record.puzzle.as_ref().is_some_and(|puzzle| puzzle != "333")
            || record.facelets.as_ref().is_some_and(|stickers| stickers.contains('X'));
    }

    /// `is_plain` is false if flags are known to change what a length means.
    pub fn finish(self, title: String, name: String, is_plain: bool) -> Distribution {
        let summarise =
            |(length, (count, times))| Length { length, count, seconds: quartiles(times) };
        let lengths: Vec<Length> = self.by_length.into_iter().map(summarise).collect();
        let solved = lengths.iter().map(|one| one.count).sum();
        let moves: f64 = lengths.iter().map(|one| f64::from(one.length) * one.count as f64).sum();
        let random = (name == "htm" && is_plain && !self.incomparable)
            .then(|| RANDOM_CUBES.map(|(length, count)| Length { length, count, seconds: None }));
        Distribution { title, name, solved, mean: moves / solved as f64, lengths, random }
    }
}

fn quartiles(mut times: Vec<f32>) -> Option<[f32; 5]> {
    times.sort_unstable_by(f32::total_cmp);
    let last = times.len().checked_sub(1)?;
    Some(std::array::from_fn(|quarter| {
        let (below, past) = (last * quarter / 4, (last * quarter % 4) as f32 / 4.0);
        times[below] + past * (times[last.min(below + 1)] - times[below])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_lie_between_their_neighbours() {
        assert_eq!(quartiles(vec![]), None);
        assert_eq!(quartiles(vec![3.0]), Some([3.0; 5]));
        assert_eq!(quartiles(vec![9.0, 1.0]), Some([1.0, 3.0, 5.0, 7.0, 9.0]));
        assert_eq!(quartiles(vec![5.0, 1.0, 4.0, 2.0, 30.0]), Some([1.0, 2.0, 4.0, 5.0, 30.0]));
    }
}
