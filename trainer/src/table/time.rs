//! Times as users write them, read exactly: as integers, so that epoch nanoseconds lose nothing.

use std::borrow::Cow;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;

use super::TableOptions;

/// Numbers are held with this many decimals, and so times in attoseconds.
const DECIMALS: i32 = 18;
pub const SECOND: i128 = 10i128.pow(DECIMALS as u32);
pub const NANOSECOND: i128 = SECOND / 1_000_000_000;

/// What groups digits, beside a point or a comma.
pub const GROUPING: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

/// A spreadsheet's day numbers from 1980 to 2100.
const SPREADSHEET_DAYS: std::ops::Range<i128> = 29_221 * SECOND..73_051 * SECOND;

/// Epoch seconds from 1980 to 2100.
const PLAUSIBLE_EPOCH: std::ops::Range<i128> = 315_532_800 * SECOND..4_102_444_800 * SECOND;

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
    fn attoseconds(self, number: i128) -> Option<i128> {
        match self {
            Self::Ns => Some(number / 1_000_000_000),
            Self::Us => Some(number / 1_000_000),
            Self::Ms => Some(number / 1000),
            Self::S => Some(number),
            Self::Min => number.checked_mul(60),
            Self::H => number.checked_mul(3600),
            Self::D => number.checked_mul(86_400),
        }
        .filter(|time| time.unsigned_abs() < (i128::MAX / 4).unsigned_abs())
    }

    fn name(self) -> &'static str {
        ["nanoseconds", "microseconds", "milliseconds", "seconds", "minutes", "hours", "days"]
            [self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

/// A decimal number times 10^18, and the power of ten of its last digit.
fn fixed_point(text: &str) -> Option<(i128, i32)> {
    let (digits, exponent) = text
        .split_once(['e', 'E'])
        .map_or(Some((text, 0)), |(digits, power)| Some((digits, power.parse::<i16>().ok()?)))?;
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if whole.len() + fraction.len() == 0
        || whole.len() > 30
        || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let fraction = &fraction[..fraction.len().min(37 - whole.len())];
    let value = whole
        .bytes()
        .chain(fraction.bytes())
        .fold(0i128, |value, digit| 10 * value + i128::from(digit - b'0'));
    let last = i32::from(exponent) - fraction.len() as i32;
    let value = match u32::try_from(last + DECIMALS) {
        Ok(shift) => value.checked_mul(10i128.checked_pow(shift)?)?,
        Err(_) => 10i128
            .checked_pow((last + DECIMALS).unsigned_abs())
            .map_or(0, |divisor| (value + divisor / 2) / divisor),
    };
    Some((if digits.starts_with('-') { -value } else { value }, last))
}

/// Whether a field looks like a number or a date, however it is spelled, and so not like a name.
pub fn is_time(text: &str) -> bool {
    let is_numeric = text.bytes().any(|byte| byte.is_ascii_digit())
        && text.chars().all(|sign| "0123456789+-.,:/TZ".contains(sign) || GROUPING.contains(&sign))
        && !text.starts_with(['T', 'Z']);
    is_numeric || text.parse::<f64>().is_ok()
}

/// A length of time such as `5s`, in attoseconds. A bare number is seconds.
pub fn duration(text: &str) -> Result<i128> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit =
        if number == text { Ok(Unit::S) } else { Unit::from_str(&text[number.len()..], false) };
    let length = unit
        .ok()
        .zip(fixed_point(number.trim()))
        .and_then(|(unit, (number, _))| unit.attoseconds(number));
    length
        .filter(|&length| length > 0)
        .context("give a positive number with one of the units ns, us, ms, s, min, h or d")
}

/// `2013/04/20` can only be year, month, day.
fn year_first(text: &str) -> Cow<'_, str> {
    if text.find('/') == Some(4) { text.replace('/', "-").into() } else { text.into() }
}

/// The nearest `f64` to a time, in seconds.
pub fn seconds(time: i128) -> f64 {
    if time % NANOSECOND == 0 { (time / NANOSECOND) as f64 / 1e9 } else { time as f64 / 1e18 }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    ZonedDate,
    LocalDate,
    TimeOfDay,
}

impl Kind {
    fn name(self) -> &'static str {
        ["a number", "a date with a zone", "a date without a zone", "a time of day"][self as usize]
    }
}

/// Reads the values of one column, which must all be of one kind.
pub struct TimeParser<'a> {
    options: &'a TableOptions,
    /// The first values show that a comma can only be the decimal sign.
    has_decimal_commas: bool,
    kind: Option<Kind>,
    last: i128,
    range: (i128, i128),
}

impl<'a> TimeParser<'a> {
    pub fn new<'s>(options: &'a TableOptions, mut samples: impl Iterator<Item = &'s str>) -> Self {
        let is_no_group = |text: &str| {
            text.split_once(',').is_some_and(|(whole, rest)| {
                !text.contains(['.', ':'])
                    && !rest.contains(',')
                    && (rest.len() != 3 || whole == "0" || whole.len() > 4)
            })
        };
        let has_decimal_commas = options.decimal.is_none() && samples.any(is_no_group);
        Self { options, has_decimal_commas, kind: None, last: 0, range: (i128::MAX, i128::MIN) }
    }

    /// The value times 10^18: in the column's unit for a number, in seconds otherwise.
    pub fn parse(&mut self, text: &str) -> Result<i128> {
        let (kind, value) = self.value(text)?;
        let first = *self.kind.get_or_insert(kind);
        ensure!(
            kind == first,
            "{text:?} is {}, but the first time is {}",
            kind.name(),
            first.name()
        );
        let is_rounded =
            || text.contains(['e', 'E']) && fixed_point(text).is_some_and(|(_, last)| last >= 3);
        ensure!(
            std::mem::replace(&mut self.last, value) != value || !is_rounded(),
            "{text:?} repeats, and has lost its last digits, as when a spreadsheet saves a long number: export the column as text"
        );
        self.range = (self.range.0.min(value), self.range.1.max(value));
        Ok(value)
    }

    fn value(&self, text: &str) -> Result<(Kind, i128)> {
        let date = |kind, stamp: Timestamp| (kind, stamp.as_nanosecond() * NANOSECOND);
        if let Some(format) = &self.options.date_format {
            let parts = jiff::fmt::strtime::parse(format, text)
                .map_err(|cause| anyhow!("{text:?} does not fit --date-format: {cause}"))?;
            return Ok(match parts.to_timestamp() {
                Ok(stamp) => date(Kind::ZonedDate, stamp),
                Err(_) => date(Kind::LocalDate, Offset::UTC.to_timestamp(parts.to_datetime()?)?),
            });
        }
        let number = match self.options.decimal {
            Some(Decimal::Comma) => {
                fixed_point(&text.replace(GROUPING, "").replace('.', "").replace(',', "."))
            }
            Some(Decimal::Point) => fixed_point(&text.replace(GROUPING, "").replace(',', "")),
            None if self.has_decimal_commas => {
                fixed_point(&text.replace(',', ".")).filter(|_| !text.contains('.'))
            }
            None => fixed_point(text),
        };
        if let Some((number, _)) = number {
            Ok((Kind::Number, number))
        } else if let Ok(stamp) = text.parse::<Timestamp>() {
            Ok(date(Kind::ZonedDate, stamp))
        } else if let Ok(local) = year_first(text).parse::<DateTime>() {
            Ok(date(Kind::LocalDate, Offset::UTC.to_timestamp(local)?))
        } else if let Some(time) = text.parse::<Time>().ok().filter(|_| text.contains(':')) {
            Ok((Kind::TimeOfDay, time.duration_since(Time::midnight()).as_nanos() * NANOSECOND))
        } else if text.parse::<f64>().is_ok() {
            bail!("{text:?} is not a finite time: correct it, or remove the row")
        } else if is_time(text)
            && !text.contains([':', '/'])
            && (text.contains(',') || text.contains(GROUPING) || text.matches('.').count() > 2)
        {
            bail!(
                "the separators in {text:?} are ambiguous: say which is the decimal sign with --decimal point or --decimal comma"
            )
        } else {
            bail!(
                "{text:?} is neither a number nor an ISO 8601 date: correct it, or give the layout with --date-format, such as \"%d/%m/%Y %H:%M:%S\""
            )
        }
    }

    /// Settles the unit, now that all values are known.
    pub fn finish(self, notes: &mut Vec<String>) -> Result<Clock<'a>> {
        let kind = self.kind.unwrap_or(Kind::Number);
        ensure!(
            kind == Kind::Number || self.options.unit.is_none(),
            "--unit is for numbers, but each time is {}",
            kind.name()
        );
        let fits = |unit: Unit, value| {
            unit.attoseconds(value).is_some_and(|time| PLAUSIBLE_EPOCH.contains(&time))
        };
        let epoch_of = |value| {
            [Unit::S, Unit::Ms, Unit::Us, Unit::Ns].into_iter().find(|&unit| fits(unit, value))
        };
        let (earliest, latest) = (epoch_of(self.range.0), epoch_of(self.range.1));
        let (unit, note) = match (kind, self.options.unit, latest) {
            (Kind::ZonedDate, ..) => (Unit::S, "dates with zones".into()),
            (Kind::LocalDate, ..) => (Unit::S, "dates without a zone, taken as UTC".into()),
            (Kind::TimeOfDay, ..) => (Unit::S, "times within one day".into()),
            (_, Some(unit), _) => (unit, unit.name().into()),
            (_, _, Some(unit)) if earliest == latest => {
                (unit, format!("{} since 1970 (change with --unit)", unit.name()))
            }
            (_, _, Some(unit)) if unit != Unit::S => {
                bail!(
                    "the times run from {} to {}, and only some are {} since 1970: correct them, or give --unit",
                    seconds(self.range.0),
                    seconds(self.range.1),
                    unit.name()
                )
            }
            _ if SPREADSHEET_DAYS.contains(&self.range.0)
                && SPREADSHEET_DAYS.contains(&self.range.1) =>
            {
                (
                    Unit::S,
                    "seconds; if these are a spreadsheet's dates, which count days, add --unit d"
                        .into(),
                )
            }
            _ => (Unit::S, "seconds (change with --unit)".into()),
        };
        notes.push(format!(
            "read as {note}{}",
            if self.has_decimal_commas { ", with a decimal comma" } else { "" }
        ));
        Ok(Clock { parser: self, unit })
    }
}

/// Turns a column's values into attoseconds.
pub struct Clock<'a> {
    parser: TimeParser<'a>,
    unit: Unit,
}

impl Clock<'_> {
    pub fn attoseconds(&self, value: i128) -> Result<i128> {
        self.unit
            .attoseconds(value)
            .with_context(|| format!("{} {} is out of range", seconds(value), self.unit.name()))
    }

    /// A time from the command line, written like the column's or as an ISO date.
    pub fn bound(&self, text: &str) -> Result<i128> {
        let plain = TableOptions::default();
        match self.parser.value(text).or_else(|cause| {
            TimeParser::new(&plain, std::iter::empty()).value(text).map_err(|_| cause)
        })? {
            (Kind::Number, value) => self.attoseconds(value),
            (_, time) => Ok(time),
        }
    }
}
