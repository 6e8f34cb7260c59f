//! Reads a column of times: numbers with a unit, epochs, dates, or times of day.

use std::ops::Range;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use jiff::civil::{DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::calendar::instant;
use super::minute::Minute;
use super::options::TableOptions;
use super::unit::{self, NANOSECOND, PLAUSIBLE_EPOCH, SECOND, Unit};
use crate::table::number::{Exact, GROUPING, Notation};
use crate::table::{Cell, Hints, looks_like_time};

/// A spreadsheet's day numbers from 1980 to 2100.
const SPREADSHEET_DAYS: Range<i128> = 29_221 * SECOND..73_051 * SECOND;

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

#[derive(Clone, Copy)]
enum Value {
    Number(Exact),
    Zoned(Timestamp),
    Local(DateTime),
    TimeOfDay(SignedDuration),
}

impl Value {
    fn kind(self) -> Kind {
        match self {
            Self::Number(_) => Kind::Number,
            Self::Zoned(_) => Kind::ZonedDate,
            Self::Local(_) => Kind::LocalDate,
            Self::TimeOfDay(_) => Kind::TimeOfDay,
        }
    }
}

#[derive(Clone, Copy)]
enum Scale {
    Given(Unit),
    /// Told from the size of the first values; all others must agree.
    Guessed(Unit),
    Rate(Exact),
}

pub struct Clock {
    kind: Kind,
    scale: Scale,
    notation: Notation,
    format: Option<String>,
    zone: TimeZone,
}

fn epoch_unit(number: Exact) -> Option<Unit> {
    let fits =
        |unit: &Unit| unit.attoseconds(number).is_some_and(|time| PLAUSIBLE_EPOCH.contains(&time));
    [Unit::S, Unit::Ms, Unit::Us, Unit::Ns].into_iter().find(fits)
}

#[inline(always)]
fn iso_date(text: &str) -> Option<Value> {
    let pieces = Pieces::parse(text).ok()?;
    let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    match (pieces.to_numeric_offset(), pieces.time_zone_annotation()) {
        (Some(offset), _) => offset.to_timestamp(local).ok().map(Value::Zoned),
        (None, None) => Some(Value::Local(local)),
        (None, Some(zone)) => zone
            .to_time_zone()
            .ok()?
            .to_ambiguous_timestamp(local)
            .unambiguous()
            .ok()
            .map(Value::Zoned),
    }
}

/// Spellings that can mean only one thing: `2013/04/20`, `10:00 UTC`, `10:00 +0100` and `9:30`.
fn loose_date(text: &str) -> Option<Value> {
    let text = if text.find('/') == Some(4) { text.replacen('/', "-", 2) } else { text.into() };
    let text = text.replace(" UTC", "Z").replace(" +", "+").replace(" -", "-");
    let hour = text
        .find(':')
        .and_then(|colon| colon.checked_sub(1))
        .filter(|&at| text.is_char_boundary(at));
    let text = match hour.map(|at| text.split_at(at)) {
        Some((date, time)) if date.is_empty() || date.ends_with(' ') => format!("{date}0{time}"),
        _ => text,
    };
    iso_date(&text).or_else(|| time_of_day(&text))
}

fn time_of_day(text: &str) -> Option<Value> {
    let time: Time = (text.as_bytes().get(2) == Some(&b':')).then(|| text.parse().ok())??;
    Some(Value::TimeOfDay(time.duration_since(Time::midnight())))
}

#[cold]
fn refusal(text: &str) -> anyhow::Error {
    if text.is_empty() {
        anyhow!("the time is empty: fill it in, or leave such rows out with --where 'COLUMN!='")
    } else if text.parse::<f64>().is_ok() {
        anyhow!("{text:?} is not a finite time: correct it, or leave such rows out with --where")
    } else if looks_like_time(text)
        && !text.contains([':', '/'])
        && (text.contains(',') || text.contains(GROUPING) || text.matches('.').count() > 2)
    {
        anyhow!(
            "the separators in {text:?} are ambiguous: say which is the decimal sign with --decimal point or --decimal comma"
        )
    } else {
        anyhow!(
            "{text:?} is neither a number nor an ISO 8601 date: correct it, or give the layout with --date-format, such as \"%d/%m/%Y %H:%M:%S\". `cadlag inspect` proposes one"
        )
    }
}

impl Clock {
    /// The kind of the values and their unit are told from `samples`, the first of them.
    pub fn new<'a>(
        options: &TableOptions,
        hints: &Hints,
        samples: impl Iterator<Item = &'a str> + Clone,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut clock = Self {
            kind: Kind::Number,
            scale: Scale::Guessed(Unit::S),
            notation: Notation::new(options.decimal, samples.clone()),
            format: options.date_format.clone(),
            zone: options.zone(),
        };
        let values = Vec::from_iter(samples.filter_map(|text| clock.value(text).ok()));
        let mut numbers = Vec::from_iter(values.iter().filter_map(|value| match value {
            Value::Number(number) => Some(*number),
            _ => None,
        }));
        numbers.sort_by(|a, b| a.compare(*b));
        let usual = numbers.get(numbers.len() / 2).copied();
        clock.kind = values.first().map_or(Kind::Number, |first| first.kind());
        let rate = options.rate.or(hints.rate.filter(|_| options.unit.is_none()));
        ensure!(
            clock.kind == Kind::Number || (options.unit.is_none() && rate.is_none()),
            "--unit and --rate are for numbers, but each time is {}",
            clock.kind.name()
        );
        let note;
        (clock.scale, note) = match (clock.kind, options.unit, rate, usual.and_then(epoch_unit)) {
            (Kind::ZonedDate, ..) => (clock.scale, "dates with zones".into()),
            (Kind::LocalDate, ..) if options.zone.is_some() => {
                (clock.scale, "dates in --zone".into())
            }
            (Kind::LocalDate, ..) => {
                (clock.scale, "dates without a zone, taken as UTC (change with --zone)".into())
            }
            (Kind::TimeOfDay, ..) => (clock.scale, "times within one day".into()),
            (_, Some(unit), ..) => (Scale::Given(unit), unit.name().into()),
            (_, _, Some(rate), _) => (Scale::Rate(rate), format!("sample numbers at {rate} Hz")),
            // Hours of samples at 30 kHz would pass for seconds since 1970.
            (.., epoch)
                if hints.counts_samples
                    && (hints.mark.is_some() || matches!(epoch, None | Some(Unit::S))) =>
            {
                bail!(
                    "the times are whole numbers: give the samples or frames in a second with --rate, such as --rate 30000, or else --unit"
                )
            }
            (.., Some(unit)) => {
                (Scale::Guessed(unit), format!("{} since 1970 (change with --unit)", unit.name()))
            }
            _ if usual
                .and_then(|own| Unit::S.attoseconds(own))
                .is_some_and(|own| SPREADSHEET_DAYS.contains(&own)) =>
            {
                (
                    clock.scale,
                    "seconds; if these are a spreadsheet's dates, which count days, add --unit d"
                        .into(),
                )
            }
            _ => (clock.scale, "seconds (change with --unit)".into()),
        };
        let comma = if clock.notation.has_comma() { ", with a decimal comma" } else { "" };
        notes.push(format!("read as {note}{comma}"));
        Ok(clock)
    }

    /// The unit in which the file counts, unless that is seconds or samples.
    pub fn unit(&self) -> Option<Unit> {
        match self.scale {
            Scale::Given(unit) | Scale::Guessed(unit) => Some(unit).filter(|&unit| unit != Unit::S),
            Scale::Rate(_) => None,
        }
    }

    #[inline]
    fn value(&self, text: &str) -> Result<Value> {
        if let Some(format) = self.format.as_ref().filter(|_| !text.is_empty()) {
            let parts = jiff::fmt::strtime::parse(format, text)
                .map_err(|cause| anyhow!("{text:?} does not fit --date-format: {cause}"))?;
            return Ok(match parts.offset().is_some() || parts.timestamp().is_some() {
                true => Value::Zoned(parts.to_timestamp()?),
                false => Value::Local(
                    parts.to_datetime().with_context(|| format!("{text:?} is no whole date"))?,
                ),
            });
        }
        let number = self.notation.parse(text).map(Value::Number);
        let value = number.or_else(|| time_of_day(text)).or_else(|| iso_date(text));
        value.or_else(|| loose_date(text)).ok_or_else(|| refusal(text))
    }

    #[inline]
    fn value_of(&self, cell: Cell) -> Result<Value> {
        Ok(match cell {
            Cell::Text(text) => self.value(text)?,
            Cell::Number(number) => Value::Number(number),
            Cell::Date { stamp, has_zone: true } => Value::Zoned(stamp),
            Cell::Date { stamp, has_zone: false } => Value::Local(Offset::UTC.to_datetime(stamp)),
            Cell::TimeOfDay(time) => Value::TimeOfDay(time),
        })
    }

    #[inline(always)]
    fn time(&self, value: Value, scale: Scale) -> Result<i128> {
        Ok(match value {
            Value::Number(number) => match scale {
                Scale::Given(unit) | Scale::Guessed(unit) => unit.attoseconds(number),
                Scale::Rate(rate) => unit::at_rate(number, rate),
            }
            .with_context(|| format!("{number} is out of range: correct it, or check --unit"))?,
            Value::Zoned(stamp) => instant(stamp),
            Value::Local(local) => instant(self.zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
                anyhow!("{local} comes twice or never in --zone, where the clocks change: give the dates their offsets, or --zone a fixed one")
            })?),
            Value::TimeOfDay(time) => time.as_nanos() * NANOSECOND,
        })
    }

    /// The time of a usual value, about which [`Self::read`] would have nothing to say.
    #[inline(always)]
    pub fn read_usual(&self, text: &str, minute: &mut Minute) -> Option<i128> {
        match (self.kind, self.scale) {
            _ if self.format.is_some() => None,
            (Kind::Number, Scale::Given(unit) | Scale::Guessed(unit)) => {
                let number = self.notation.parse(text)?;
                let time = unit.attoseconds(number)?;
                (number.power <= 0 && self.is_usual(time)).then_some(time)
            }
            (Kind::ZonedDate | Kind::LocalDate, _) => {
                minute.read(text).or_else(|| self.read_date(text, minute))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn read_date(&self, text: &str, minute: &mut Minute) -> Option<i128> {
        let value = iso_date(text).filter(|value| value.kind() == self.kind)?;
        self.time(value, self.scale).ok().inspect(|&time| minute.keep(text, time))
    }

    /// Whether a time agrees with a unit that was guessed.
    #[inline(always)]
    fn is_usual(&self, time: i128) -> bool {
        match self.scale {
            Scale::Guessed(Unit::S) => time < PLAUSIBLE_EPOCH.end,
            Scale::Guessed(_) => PLAUSIBLE_EPOCH.contains(&time),
            _ => true,
        }
    }

    /// The time of a row. `last` is that of the row before.
    pub fn read(&self, cell: Cell, last: Option<i128>) -> Result<i128> {
        let value = self.value_of(cell)?;
        let (kind, first) = (value.kind(), self.kind);
        ensure!(
            kind == first,
            "\"{cell}\" is {}, but the first time is {}",
            kind.name(),
            first.name()
        );
        let time = self.time(value, self.scale)?;
        let Value::Number(number) = value else { return Ok(time) };
        if let Scale::Guessed(own) = self.scale
            && !self.is_usual(time)
            && let Some(unit) = if own == Unit::S { epoch_unit(number) } else { Some(own) }
        {
            bail!(
                "{number} is unlike the first times, and only some are {} since 1970: correct them, or give --unit",
                unit.name()
            );
        }
        ensure!(
            number.power < 3 || last != Some(time) || !matches!(cell, Cell::Text(_)),
            "\"{cell}\" repeats, and has lost its last digits, as when a spreadsheet saves a long number: export the column as text"
        );
        Ok(time)
    }

    /// Where a sequence starts or ends: written like the column's times, or plainly. In place of
    /// sample numbers it is in seconds.
    pub fn bound(&self, cell: Cell) -> Result<i128> {
        let plain =
            || Self { format: None, notation: Notation::PLAIN, zone: self.zone.clone(), ..*self };
        let value =
            self.value_of(cell).or_else(|cause| plain().value_of(cell).map_err(|_| cause))?;
        ensure!(
            value.kind() != Kind::TimeOfDay || matches!(self.kind, Kind::TimeOfDay | Kind::Number),
            "\"{cell}\" has no date: give one, or take these hours of each day with --hours"
        );
        self.time(
            value,
            if let Scale::Rate(_) = self.scale { Scale::Given(Unit::S) } else { self.scale },
        )
    }
}
