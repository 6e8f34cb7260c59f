//! Units of time. Between a user's file and `Events`, a time is a whole number of attoseconds.

use std::ops::Range;

use anyhow::{Context as _, Result};
use cadlag::Events;
use clap::ValueEnum;

use crate::table::number::Exact;

const DECIMALS: i32 = 18;
pub const SECOND: i128 = 10i128.pow(DECIMALS as u32);
pub const NANOSECOND: i128 = SECOND / 1_000_000_000;

/// From 1980 to 2100.
pub const PLAUSIBLE_EPOCH: Range<i128> = 315_532_800 * SECOND..4_102_444_800 * SECOND;

/// Sums and differences of times below this cannot overflow.
const LATEST: u128 = (i128::MAX / 4).unsigned_abs();

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Unit {
    Ns,
    #[value(alias = "µs", alias = "μs")]
    Us,
    Ms,
    #[value(alias = "sec")]
    S,
    #[value(alias = "m")]
    Min,
    H,
    D,
}

impl Unit {
    /// The unit as an event file names it.
    pub fn of_symbol(symbol: &str) -> Option<Self> {
        Self::from_str(symbol, false).ok()
    }

    /// The unit of these events, if it is a known one.
    pub fn of_events(events: &Events) -> Option<Self> {
        events.unit().and_then(Self::of_symbol)
    }

    pub fn symbol(self) -> &'static str {
        ["ns", "us", "ms", "s", "min", "h", "d"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["nanoseconds", "microseconds", "milliseconds", "seconds", "minutes", "hours", "days"]
            [self as usize]
    }

    /// The unit is a factor times a power of ten of attoseconds.
    fn size(self) -> (i128, i32) {
        static SIZES: [(i128, i32); 7] =
            [(1, 9), (1, 12), (1, 15), (1, 18), (60, 18), (3600, 18), (86_400, 18)];
        SIZES[self as usize]
    }

    #[inline(always)]
    pub fn attoseconds(self, number: Exact) -> Option<i128> {
        let (factor, power) = self.size();
        let time = number.shifted(power)?;
        if factor == 1 { Some(time) } else { time.checked_mul(factor) }
            .filter(|time| time.unsigned_abs() < LATEST)
    }

    pub fn of_float(self, number: f64) -> Result<i128> {
        Exact::of_float(number)
            .and_then(|exact| self.attoseconds(exact))
            .with_context(|| format!("{number} {} is out of range", self.name()))
    }

    /// A time in this unit. Up to 104 days of whole nanoseconds give the nearest `f64`.
    #[inline]
    pub fn express(self, time: i128) -> f64 {
        let size = [1.0, 1e3, 1e6, 1e9, 60e9, 3600e9, 86_400e9][self as usize];
        whole_nanoseconds(time).map_or_else(|| nanoseconds(time), |whole| whole as f64) / size
    }
}

/// In two parts, so that a later time never gives a smaller number than a whole one before it.
#[inline(never)]
fn nanoseconds(time: i128) -> f64 {
    let whole = time / NANOSECOND;
    whole as f64 + (time - whole * NANOSECOND) as i32 as f64 / 1e9
}

/// An exact division by 2^9 5^9, as a product: a division of 128 bits costs more than parsing a row.
#[inline]
fn whole_nanoseconds(time: i128) -> Option<i64> {
    const INVERSE: i64 = 0x8e47_ce42_3a2e_9c6d_u64.cast_signed();
    const _: () = assert!(INVERSE.wrapping_mul(5i64.pow(9)) == 1);
    let quotient = ((time >> 9) as i64).wrapping_mul(INVERSE);
    (i128::from(quotient) * NANOSECOND == time).then_some(quotient)
}

pub fn seconds(time: i128) -> f64 {
    Unit::S.express(time)
}

/// The time of a sample, rounded down.
pub fn at_rate(sample: Exact, rate: Exact) -> Option<i128> {
    // In two steps, since a calibrated rate has many decimals.
    let (number, scale) = (sample.shifted(DECIMALS)?, Exact { digits: 1, power: -rate.power });
    let (scale, rate) =
        if rate.power < 0 { (scale.shifted(0)?, rate.digits) } else { (1, rate.shifted(0)?) };
    let whole = number.div_euclid(rate);
    let rest = if scale == 1 { 0 } else { (number - whole * rate).checked_mul(scale)? / rate };
    whole.checked_mul(scale)?.checked_add(rest).filter(|time| time.unsigned_abs() < LATEST)
}

pub fn rate(text: &str) -> Result<Exact> {
    Exact::parse(text, b'.')
        .filter(|rate| rate.digits > 0)
        .context("give a positive number, such as 30000")
}

/// The number of a length such as `5s`, and its unit if it has one. `None` for an unknown unit.
pub fn split_length(text: &str) -> Option<(&str, Option<Unit>)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = if number == text { None } else { Some(Unit::of_symbol(&text[number.len()..])?) };
    Some((number.trim(), unit))
}

/// A length of time such as `5s`. A bare number is seconds.
pub fn duration(text: &str) -> Result<i128> {
    split_length(text)
        .and_then(|(number, unit)| unit.unwrap_or(Unit::S).attoseconds(Exact::parse(number, b'.')?))
        .filter(|&length| length > 0)
        .context("give a positive number with one of the units ns, us, ms, s, min, h or d")
}
