//! Sizes and durations as people write them.

use std::{fmt, time::Duration};

use crate::Error;

pub use tripole_tables::Size;

/// Reads a size such as `600MB` or `8GiB`, as bytes. MB is 10^6 bytes, and so is M.
pub fn parse_size(text: &str) -> Result<u64, Error> {
    let scale = |unit: &str| {
        let (prefix, base) = match unit.strip_suffix("ib") {
            Some(prefix) => (prefix, 1024f64),
            None => (unit.strip_suffix('b').unwrap_or(unit), 1000f64),
        };
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some(base.powi(power as i32))
    };
    let bytes = quantity(text, scale).ok_or_else(|| refusal(text, "a size", "600MB or 8GiB"))?;
    Ok(bytes.round() as u64)
}

/// Reads a duration such as `10ms` or `2s`.
pub fn parse_duration(text: &str) -> Result<Duration, Error> {
    let scale = |unit: &str| match unit {
        "us" | "µs" => Some(1e-6),
        "ms" => Some(1e-3),
        "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    quantity(text, scale)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| refusal(text, "a duration", "10ms, 2s or 5min"))
}

fn quantity(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim();
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (number, unit) = text.split_at(digits);
    Some(number.parse::<f64>().ok()? * scale(&unit.trim().to_lowercase())?)
}

fn refusal(text: &str, kind: &str, examples: impl fmt::Display) -> Error {
    Error::InvalidOptions(format!("{text:?} is not {kind}; write it like {examples}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_decimal_unless_marked_binary() {
        assert_eq!(parse_size("600MB"), Ok(600_000_000));
        assert_eq!(parse_size("2.6 gb"), Ok(2_600_000_000));
        assert_eq!(parse_size("8GiB"), Ok(8 << 30));
        assert!(parse_size("-1GB").is_err() && parse_size("lots").is_err());
    }

    #[test]
    fn a_duration_needs_its_unit() {
        assert_eq!(parse_duration("10ms"), Ok(Duration::from_millis(10)));
        assert_eq!(parse_duration("1.5s"), Ok(Duration::from_millis(1500)));
        assert!(parse_duration("10").is_err());
    }
}
