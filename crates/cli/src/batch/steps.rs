//! The part of a summary that tells of an analysis: each step's lengths.

use std::{collections::BTreeMap, fmt};

use tripole_core::Depth;
use tripole_formats::{
    record::{ScrambleType, StepColumns},
    write::Printable,
};

/// For each step its colours and then the least; by length.
type Histograms = Vec<[u64; 256]>;

/// How often each length has come, in each column of an analysis. Events and drills are counted apart.
#[derive(Default)]
pub struct StepCounts {
    steps: Vec<StepColumns>,
    /// With the number of cubes.
    types: BTreeMap<ScrambleType, (u64, Histograms)>,
}

impl StepCounts {
    pub fn new(steps: &[StepColumns]) -> StepCounts {
        StepCounts { steps: steps.to_vec(), types: BTreeMap::new() }
    }

    pub fn count(&mut self, scramble_type: Option<&str>, lengths: &[Option<Depth>]) {
        let empty =
            || (0, vec![[0; 256]; self.steps.iter().map(|step| step.colours.len() + 1).sum()]);
        let (cubes, columns) =
            self.types.entry(ScrambleType::new(scramble_type)).or_insert_with(empty);
        *cubes += 1;
        for (counts, length) in columns.iter_mut().zip(lengths) {
            length.iter().for_each(|&length| counts[usize::from(length)] += 1);
        }
    }

    /// The figures of each event or drill, under its name unless all are of the 3x3x3 itself.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, unit: &str) -> fmt::Result {
        for (scramble_type, (cubes, columns)) in &self.types {
            if self.types.len() > 1 || matches!(scramble_type, ScrambleType::Drill(_)) {
                writeln!(
                    f,
                    "{scramble_type}, {cubes} cube{}:",
                    if *cubes == 1 { "" } else { "s" }
                )?;
            }
            self.write_steps(f, columns, unit)?;
        }
        Ok(())
    }

    /// For each step: the mean and the distribution of its least length, and each colour's mean.
    fn write_steps(
        &self,
        f: &mut fmt::Formatter<'_>,
        mut rest: &[[u64; 256]],
        unit: &str,
    ) -> fmt::Result {
        for StepColumns { name, colours, .. } in &self.steps {
            let (by_colour, least) = (&rest[..colours.len()], &rest[colours.len()]);
            rest = &rest[colours.len() + 1..];
            let Some(overall) = mean(least) else { continue };
            let on = match &colours[..] {
                [] => String::new(),
                [only] => format!(" on {}", only.colour),
                _ => " on the best colour".to_owned(),
            };
            let counts = (0..).zip(least).filter(|(_, count)| **count > 0);
            let counts = Vec::from_iter(counts.map(|(length, count)| format!("{length}: {count}")));
            let (name, counts) = (Printable(name), counts.join(", "));
            writeln!(f, "{name}{on} ({unit}): mean {overall:.2}; {counts}")?;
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

#[test]
fn a_step_without_colours_has_one_line_under_its_printable_name() {
    let mut counts = StepCounts::new(&StepColumns::all(&["last\nlayer", "edges"], &[], false));
    counts.count(None, &[Some(2), Some(7)]);
    counts.count(None, &[Some(3), None]);
    assert_eq!(
        fmt::from_fn(|f| counts.write(f, "htm")).to_string(),
        "last\\nlayer (htm): mean 2.50; 2: 1, 3: 1\nedges (htm): mean 7.00; 7: 1\n"
    );
}
