//! A value of any of Parquet's types, as text.

use std::fmt::Write;

use parquet::{
    basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical},
    data_type::Int96,
    record::Field,
    schema::types::ColumnDescriptor,
};

use crate::Kind;

/// What the values of a column stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Plain,
    /// An integer of so many bits.
    Unsigned(u32),
    /// A number with so many digits after its point. A time of day is its seconds.
    Decimal(u32),
    Date,
    /// Since 1970, in seconds with so many digits after the point; and whether that is in UTC.
    Timestamp(u32, bool),
    Float16,
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Meaning {
        let digits = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 3,
            TimeUnit::MICROS => 6,
            TimeUnit::NANOS => 9,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(it)), _) => {
                Meaning::Timestamp(digits(&it.unit), it.is_adjusted_to_u_t_c)
            }
            (Some(LogicalType::Time(it)), _) => Meaning::Decimal(digits(&it.unit)),
            (Some(LogicalType::Float16), _) => Meaning::Float16,
            (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Timestamp(3, true),
            (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Timestamp(6, true),
            (_, ConvertedType::DECIMAL) => {
                Meaning::Decimal(column.type_scale().clamp(0, 76) as u32)
            }
            (_, ConvertedType::DATE) => Meaning::Date,
            (_, ConvertedType::UINT_32) => Meaning::Unsigned(32),
            (_, ConvertedType::UINT_64) => Meaning::Unsigned(64),
            _ => Meaning::Plain,
        }
    }

    /// The type of ours that holds every value of such a column.
    pub fn kind(self, physical: Physical) -> Kind {
        match (self, physical) {
            (Meaning::Plain | Meaning::Unsigned(32), Physical::INT32 | Physical::INT64) => {
                Kind::Integer
            }
            (Meaning::Float16, _) | (_, Physical::FLOAT | Physical::DOUBLE) => Kind::Number,
            (_, Physical::BOOLEAN) => Kind::Bool,
            _ => Kind::Text,
        }
    }

    /// Appends `value` to `text`.
    #[inline]
    pub fn integer(self, value: i64, text: &mut String) {
        match self {
            Meaning::Plain => write!(text, "{value}").expect("a string takes any text"),
            _ => text.push_str(&self.rarer_integer(value)),
        }
    }

    fn rarer_integer(self, value: i64) -> String {
        match self {
            Meaning::Unsigned(bits) => (value as u64 & u64::MAX >> (64 - bits)).to_string(),
            Meaning::Decimal(scale) => decimal(value.into(), scale),
            Meaning::Date => Field::Date(value as i32).to_string(),
            Meaning::Timestamp(digits, is_utc) => {
                let unit = 10i64.pow(digits);
                let (seconds, part) = (value.div_euclid(unit), value.rem_euclid(unit));
                let (date, time) = (seconds.div_euclid(86_400), seconds.rem_euclid(86_400));
                let (date, zone) =
                    (Meaning::Date.rarer_integer(date), if is_utc { "Z" } else { "" });
                let part = decimal(part.into(), digits);
                let part = part.trim_matches('0').trim_end_matches('.');
                format!(
                    "{date}T{:02}:{:02}:{:02}{part}{zone}",
                    time / 3600,
                    time / 60 % 60,
                    time % 60
                )
            }
            Meaning::Plain | Meaning::Float16 => value.to_string(),
        }
    }

    /// Appends `bytes` to `text`.
    #[inline]
    pub fn bytes(self, bytes: &[u8], text: &mut String) {
        match str::from_utf8(bytes) {
            Ok(plain) if self == Meaning::Plain => text.push_str(plain),
            _ => text.push_str(&self.rarer_bytes(bytes)),
        }
    }

    /// Bytes that are not text are given in hexadecimal.
    fn rarer_bytes(self, bytes: &[u8]) -> String {
        match (self, bytes) {
            (Meaning::Decimal(scale), &[first, ..]) if bytes.len() <= 16 => {
                let sign = i128::from(first as i8 >> 7);
                decimal(bytes.iter().fold(sign, |sum, &byte| sum << 8 | i128::from(byte)), scale)
            }
            (Meaning::Float16, &[low, high]) => half::f16::from_le_bytes([low, high]).to_string(),
            _ => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

/// The timestamps of Spark and Impala.
pub fn old_timestamp(value: &Int96) -> String {
    Meaning::Timestamp(6, false).rarer_integer(value.to_micros())
}

fn decimal(value: i128, scale: u32) -> String {
    let scale = scale as usize;
    let mut text = format!("{value:0width$}", width = scale + 1 + usize::from(value < 0));
    if scale > 0 {
        text.insert(text.len() - scale, '.');
    }
    text
}
