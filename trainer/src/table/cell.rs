//! One value of a table.

use std::fmt::{self, Write};

use jiff::civil::Time;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::number::Exact;

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    /// Without the space around it. A missing value is empty.
    Text(&'a str),
    Number(Exact),
    /// Without a zone, the instant at which UTC shows this date.
    Date {
        stamp: Timestamp,
        has_zone: bool,
    },
    TimeOfDay(SignedDuration),
}

impl<'a> Cell<'a> {
    pub const EMPTY: Self = Self::Text("");

    pub fn whole(number: impl Into<i128>) -> Self {
        Self::Number(Exact { digits: number.into(), power: 0 })
    }

    pub fn float(number: impl zmij::Float + Into<f64> + Copy) -> Self {
        let name = || Self::Text(if number.into().is_nan() { "NaN" } else { "inf" });
        Exact::of_float(number).map_or_else(name, Self::Number)
    }

    /// The value as a text file would hold it. It may be written to `scratch`.
    #[inline]
    pub fn text<'b>(self, scratch: &'b mut String) -> &'b str
    where
        'a: 'b,
    {
        if let Self::Text(text) = self {
            return text;
        }
        scratch.clear();
        write!(scratch, "{self}").expect("writing to memory does not fail");
        scratch
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => number.fmt(out),
            Self::Date { stamp, has_zone: true } => stamp.fmt(out),
            Self::Date { stamp, has_zone: false } => Offset::UTC.to_datetime(stamp).fmt(out),
            Self::TimeOfDay(time) => Time::midnight().wrapping_add(time).fmt(out),
        }
    }
}
