//! A length of time that an option gives, such as `20ms`, or a bare number in the data's own unit.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context as _, Error, Result};

use super::unit::{self, Unit};

#[derive(Clone, Copy)]
pub struct Length {
    pub number: f64,
    pub unit: Option<Unit>,
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let with_unit = || {
            let (number, unit) = unit::split_length(text)?;
            Some(Self { number: number.parse().ok()?, unit: Some(unit?) })
        };
        let bare = text.parse().ok().map(|number| Self { number, unit: None });
        bare.or_else(with_unit)
            .context("give a number, alone or with one of the units ns, us, ms, s, min, h or d")
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.number, self.unit.map_or("", Unit::symbol))
    }
}

impl Length {
    /// The length in the data's `unit`. Data without one count as seconds.
    pub fn within(self, unit: Option<&str>) -> Result<f64> {
        let Some(own) = self.unit else { return Ok(self.number) };
        let symbol = unit.unwrap_or(Unit::S.symbol());
        let unit = Unit::of_symbol(symbol).with_context(|| {
            format!("{self} cannot be given in the data's unit, {symbol:?}: leave out its unit")
        })?;
        Ok(if own == unit { self.number } else { unit.express(own.of_float(self.number)?) })
    }

    /// Whether the two are one length. A missing unit is taken to be the other's.
    pub fn is(self, other: Self) -> bool {
        let own = self.within(other.unit.or(self.unit).map(Unit::symbol));
        own.is_ok_and(|own| (own - other.number).abs() <= 1e-9 * own.abs())
    }
}
