//! Sizes and durations as people write them, and as `FILE.run` stores them.

use std::{str::FromStr, time::Duration};

use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};
use serde::{Deserialize, Serialize, Serializer};

/// A number of bytes, read from `600MB` or `8GiB`. MB is 10^6 bytes, and so is M.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Quantity")]
pub struct ByteSize(pub u64);

/// A span of time, read from `10ms` or `2s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Quantity")]
pub struct TimeSpan(pub Duration);

/// How a program gives either: as people write it, or as a number of bytes or seconds.
#[derive(Deserialize)]
#[serde(untagged, expecting = "invalid type: expected a text or a number")]
enum Quantity {
    Text(String),
    Number(f64),
}

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<ByteSize, String> {
        let refusal = |_| format!("{text:?} is not a size; write it like 600MB or 8GiB");
        // The parser wants a digit before the point.
        let zero = if text.trim().starts_with('.') { "0" } else { "" };
        parse_size::parse_size(format!("{zero}{}", text.trim())).map(ByteSize).map_err(refusal)
    }
}

impl FromStr for TimeSpan {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeSpan, String> {
        const UNITS: [CustomTimeUnit<'_>; 6] = [
            CustomTimeUnit::with_default(TimeUnit::MicroSecond, &["us", "µs"]),
            CustomTimeUnit::with_default(TimeUnit::MilliSecond, &["ms"]),
            CustomTimeUnit::with_default(TimeUnit::Second, &["s", "sec"]),
            CustomTimeUnit::with_default(TimeUnit::Minute, &["m", "min"]),
            CustomTimeUnit::with_default(TimeUnit::Hour, &["h"]),
            CustomTimeUnit::with_default(TimeUnit::Day, &["d"]),
        ];
        let parser = CustomDurationParser::builder().time_units(&UNITS).allow_time_unit_delimiter();
        let words = text.trim().to_lowercase();
        let parsed = parser.disable_infinity().build().parse(&words).ok();
        // A bare number could be seconds or milliseconds.
        let with_unit = parsed.filter(|_| words.ends_with(char::is_alphabetic));
        let span = with_unit.and_then(|span| span.try_into().ok()).map(TimeSpan);
        span.ok_or_else(|| format!("{text:?} is not a duration; write it like 10ms, 2s or 5min"))
    }
}

impl TryFrom<Quantity> for ByteSize {
    type Error = String;

    fn try_from(quantity: Quantity) -> Result<ByteSize, String> {
        match quantity {
            Quantity::Text(text) => text.parse(),
            Quantity::Number(bytes) => Ok(ByteSize(bytes as u64)),
        }
    }
}

impl TryFrom<Quantity> for TimeSpan {
    type Error = String;

    fn try_from(quantity: Quantity) -> Result<TimeSpan, String> {
        match quantity {
            Quantity::Text(text) => text.parse(),
            Quantity::Number(seconds) => Duration::try_from_secs_f64(seconds)
                .map(TimeSpan)
                .map_err(|_| format!("{seconds} is out of range")),
        }
    }
}

impl Serialize for ByteSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}B", self.0))
    }
}

impl Serialize for TimeSpan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}s", self.0.as_secs_f64()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_decimal_unless_marked_binary() {
        let spellings = [
            ("600MB", 600_000_000),
            (" 2.6 gb ", 2_600_000_000),
            ("8GiB", 8 << 30),
            ("500M", 500_000_000),
            (".5g", 500_000_000),
            ("2.GB", 2_000_000_000),
            ("16000000", 16_000_000),
            ("16000000B", 16_000_000),
        ];
        for (text, bytes) in spellings {
            assert_eq!(text.parse(), Ok(ByteSize(bytes)), "{text}");
        }
        assert!(["-1GB", "lots", ""].iter().all(|text| text.parse::<ByteSize>().is_err()));
    }

    #[test]
    fn a_duration_needs_its_unit() {
        let spellings = [
            ("10ms", 10_000),
            ("10 MS", 10_000),
            ("1.5s", 1_500_000),
            (".5sec", 500_000),
            ("2.s", 2_000_000),
            ("250µs", 250),
            ("5M", 300_000_000),
            ("1d", 86_400_000_000),
        ];
        for (text, micros) in spellings {
            assert_eq!(text.parse(), Ok(TimeSpan(Duration::from_micros(micros))), "{text}");
        }
        assert!(["10", "-1s", "inf", "s"].iter().all(|text| text.parse::<TimeSpan>().is_err()));
    }
}
