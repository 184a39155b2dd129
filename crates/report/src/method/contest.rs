//! Which method was shortest on the scrambles that several solved.

use std::collections::BTreeMap;

use serde::Serialize;

/// Of more scrambles than this, a sample is compared.
const MAX_SCRAMBLES: usize = 100_000;

/// Each job's length on each scramble.
///
/// It keeps the scrambles with the least hashes. That is a fair sample, and the same one of every file,
/// in whatever order they come.
pub struct Lengths {
    /// By the scramble's hash: jobs and their lengths.
    by_scramble: BTreeMap<u64, Vec<(u8, u32)>>,
    room: usize,
    is_sample: bool,
}

/// The outcome among jobs whose lengths can be compared.
#[derive(Debug, PartialEq, Serialize)]
pub struct Contest {
    jobs: Vec<usize>,
    /// The scrambles that they all solved.
    shared: u64,
    /// For each of `jobs`, how often it was shorter than every other.
    wins: Vec<u64>,
    is_sample: bool,
}

impl Default for Lengths {
    fn default() -> Lengths {
        Lengths { by_scramble: BTreeMap::new(), room: MAX_SCRAMBLES, is_sample: false }
    }
}

impl Lengths {
    /// A scramble that comes twice in a job counts once.
    pub fn add(&mut self, scramble: u64, job: usize, length: u32) {
        let lengths = self.by_scramble.entry(scramble).or_default();
        if lengths.iter().all(|&(known, _)| usize::from(known) != job) {
            lengths.push((job as u8, length));
        }
        if self.by_scramble.len() > self.room {
            self.by_scramble.pop_last();
            self.is_sample = true;
        }
    }

    pub fn contest(&self, jobs: Vec<usize>) -> Contest {
        let (mut shared, mut wins) = (0, vec![0; jobs.len()]);
        for known in self.by_scramble.values() {
            let length = |&job: &usize| Some(known.iter().find(|it| usize::from(it.0) == job)?.1);
            let Some(lengths) = jobs.iter().map(length).collect::<Option<Vec<u32>>>() else {
                continue;
            };
            shared += 1;
            for (count, own) in wins.iter_mut().zip(&lengths) {
                *count += u64::from(lengths.iter().filter(|&other| other <= own).count() == 1);
            }
        }
        Contest { jobs, shared, wins, is_sample: self.is_sample }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_has_the_same_scrambles_of_every_job_and_a_tie_is_no_win() {
        let mut lengths = Lengths { room: 4, ..Lengths::default() };
        (0..10).rev().for_each(|scramble| lengths.add(scramble, 0, scramble as u32));
        (0..10).for_each(|scramble| lengths.add(scramble, 1, 2));
        let expected = Contest { jobs: vec![0, 1], shared: 4, wins: vec![2, 1], is_sample: true };
        assert_eq!(lengths.contest(vec![0, 1]), expected);
    }
}
