//! Byte counts for people.

use std::fmt;

/// A number of bytes that displays as `640 kB`, `35 MB` or `2.5 GB`.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog10() / 3).min(4);
        let value = self.0 as f64 / 1000f64.powi(power as i32);
        let digits = format!("{value:.*}", usize::from(value < 100.0));
        let unit = ["B", "kB", "MB", "GB", "TB"][power as usize];
        f.pad(&format!("{} {unit}", digits.trim_end_matches(".0")))
    }
}
