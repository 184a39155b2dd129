//! The solver's own times, which an analysis has where it kept a timer's columns.

use std::collections::BTreeMap;

use serde::Serialize;
use tripole_formats::record::Record;

/// Times are counted in bins of this ratio, so that memory does not grow with the list.
const BIN: f64 = 1.002;
/// In seconds. Anything outside this is not the time of a solve.
const PLAUSIBLE: std::ops::Range<f64> = 0.01..1e5;

/// The record's time in seconds, unless it has none or did not finish.
pub fn of(record: &Record) -> Option<f64> {
    let is_finished =
        record.kept("penalty").is_none_or(|penalty| !penalty.eq_ignore_ascii_case("DNF"));
    seconds(record.kept("time")?).filter(|time| is_finished && PLAUSIBLE.contains(time))
}

/// Reads `12.34`, `12,34`, `14.34+` or `1:02.50`.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('+').replace(',', ".");
    text.split(':').try_fold(0.0, |total, part| Some(60.0 * total + part.parse::<f64>().ok()?))
}

/// Some times.
#[derive(Default)]
pub struct Times(BTreeMap<i32, u64>);

#[derive(Debug, PartialEq, Serialize)]
pub struct Quartiles {
    count: u64,
    /// The lower quartile, the median and the upper quartile, to a thousandth.
    seconds: [f64; 3],
}

impl Times {
    pub fn add(&mut self, seconds: f64) {
        *self.0.entry(seconds.log(BIN).round() as i32).or_default() += 1;
    }

    pub fn quartiles(&self) -> Quartiles {
        let count: u64 = self.0.values().sum();
        let nth = |place: u64| {
            let mut seen = 0;
            let bin = self.0.iter().find(|&(_, &times)| {
                seen += times;
                seen > place
            });
            bin.map_or(0.0, |(&bin, _)| BIN.powi(bin))
        };
        let between = |quarters: u64| {
            let place = (count - 1) * quarters;
            (nth(place / 4) + nth(place.div_ceil(4))) / 2.0
        };
        Quartiles { count, seconds: [1, 2, 3].map(between) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_timers_and_spreadsheets_write_them() {
        let read = ["12.5", "12,5", "14.5+", "1:02.5", "DNF(12.5)", ""].map(seconds);
        assert_eq!(read, [Some(12.5), Some(12.5), Some(14.5), Some(62.5), None, None]);
    }

    #[test]
    fn one_forgotten_timer_does_not_move_the_median() {
        let mut times = Times::default();
        [10.0, 11.0, 12.0, 13.0, 900.0].into_iter().for_each(|time| times.add(time));
        let found = times.quartiles().seconds;
        assert!(
            found
                .iter()
                .zip([11.0, 12.0, 13.0])
                .all(|(found, time)| (found / time - 1.0).abs() < 0.001)
        );
    }
}
