//! The part of a summary that tells of an analysis: each step's lengths.

use std::fmt;

use tripole_core::Depth;
use tripole_formats::record::StepColumns;

/// How often each length has come, in each column of an analysis.
#[derive(Default)]
pub struct StepCounts {
    steps: Vec<StepColumns>,
    /// For each step its colours and then the least; by length.
    columns: Vec<[u64; 256]>,
}

impl StepCounts {
    pub fn new(steps: &[StepColumns]) -> StepCounts {
        let columns = steps.iter().map(|step| step.colours.len() + 1).sum();
        StepCounts { steps: steps.to_vec(), columns: vec![[0; 256]; columns] }
    }

    pub fn count(&mut self, lengths: &[Option<Depth>]) {
        for (counts, length) in self.columns.iter_mut().zip(lengths) {
            length.iter().for_each(|&length| counts[usize::from(length)] += 1);
        }
    }

    /// For each step: the mean and the distribution of its least length, and each colour's mean.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, unit: &str) -> fmt::Result {
        let mut rest = &self.columns[..];
        for StepColumns { name, colours } in &self.steps {
            let (by_colour, least) = (&rest[..colours.len()], &rest[colours.len()]);
            rest = &rest[colours.len() + 1..];
            let Some(overall) = mean(least) else { continue };
            let on = match &colours[..] {
                [only] => format!("on {}", only.colour),
                _ => "on the best colour".to_owned(),
            };
            let counts = (0..).zip(least).filter(|(_, count)| **count > 0);
            let counts = Vec::from_iter(counts.map(|(length, count)| format!("{length}: {count}")));
            writeln!(f, "{name} {on} ({unit}): mean {overall:.2}; {}", counts.join(", "))?;
            if colours.len() > 1 {
                let means = colours
                    .iter()
                    .zip(by_colour)
                    .filter_map(|(it, counts)| Some(format!("{} {:.2}", it.colour, mean(counts)?)));
                writeln!(f, "  mean on {}", Vec::from_iter(means).join(", "))?;
            }
        }
        Ok(())
    }
}

fn mean(counts: &[u64; 256]) -> Option<f64> {
    let cubes: u64 = counts.iter().sum();
    let moves: u64 = (0..).zip(counts).map(|(length, count)| length * count).sum();
    (cubes > 0).then(|| moves as f64 / cubes as f64)
}
