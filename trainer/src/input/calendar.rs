//! Zones, days and hours on the clock of attoseconds.

use anyhow::{Context as _, Result};
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use super::unit::{NANOSECOND, seconds};

pub fn zone(name: &str) -> Result<TimeZone> {
    let zone = DateTimeParser::new().parse_time_zone(name).ok();
    zone.context(
        "give a zone of this machine's database, such as Europe/Paris, or an offset such as +01:00",
    )
}

pub fn instant(stamp: Timestamp) -> i128 {
    stamp.as_nanosecond() * NANOSECOND
}

/// A part of each day. It ends on the next day unless it ends later than it starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hours(Time, Time);

impl Hours {
    pub fn parse(text: &str) -> Result<Self> {
        let time = |text: &str| match text.trim() {
            "24:00" => Some(Time::midnight()),
            text if text.find(':') == Some(1) => format!("0{text}").parse().ok(),
            text => text.parse().ok(),
        };
        let hours = text.split_once('-').and_then(|(from, to)| Some(Self(time(from)?, time(to)?)));
        hours.context("give two times of day, such as 09:30-16:00")
    }

    fn on(self, day: Date, zone: &TimeZone) -> Result<[i128; 2]> {
        let last = if self.1 > self.0 { day } else { day.tomorrow()? };
        let at = |day: Date, time| {
            zone.to_ambiguous_timestamp(day.to_datetime(time)).compatible().map(instant)
        };
        Ok([at(day, self.0)?, at(last, self.1)?])
    }
}

/// The hours of each day that the time from `first` to `last` touches.
pub fn days([first, last]: [i128; 2], hours: Hours, zone: &TimeZone) -> Result<Vec<[i128; 2]>> {
    let date = |time: i128| {
        let stamp = Timestamp::from_nanosecond(time.div_euclid(NANOSECOND)).ok();
        stamp
            .map(|stamp| zone.to_datetime(stamp).date())
            .with_context(|| format!("{} s since 1970 is no date: check --unit", seconds(time)))
    };
    let (mut day, last_day, mut days) = (date(first)?.yesterday()?, date(last)?, Vec::new());
    while day <= last_day {
        days.push(hours.on(day, zone)?);
        day = day.tomorrow()?;
    }
    days.retain(|&[start, end]| start < end && first < end && start <= last);
    Ok(days)
}
