//! `--where`: which rows are events.

use std::cmp::Ordering;

use anyhow::{Context as _, Result, bail, ensure};

use super::labels::is_missing;
use crate::table::number::{Decimal, Exact, Notation};
use crate::table::{Cell, Columns, Row};

#[derive(Clone, PartialEq)]
enum Test {
    /// Each value, and the number that it is.
    OneOf {
        values: Vec<(String, Option<Exact>)>,
        is_negated: bool,
    },
    Beyond {
        limit: Exact,
        side: Ordering,
        is_closed: bool,
    },
}

#[derive(Clone, PartialEq)]
pub struct Condition {
    pub text: String,
    column: String,
    test: Test,
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self> {
        let at = text
            .find(['=', '<', '>'])
            .context("write a column, one of = != < <= > >=, and a value")?;
        let (column, sign, rest) = (&text[..at], text.as_bytes()[at], &text[at + 1..]);
        let (is_closed, value) =
            (rest.starts_with('='), rest.strip_prefix('=').unwrap_or(rest).trim());
        let is_negated = sign == b'=' && column.ends_with('!');
        let test = if sign == b'=' {
            // The whole may be one value with a comma in it.
            let values = value.split(',').chain([value]).map(str::trim);
            Test::OneOf {
                values: values.map(|own| (own.into(), Exact::parse(own, b'.'))).collect(),
                is_negated,
            }
        } else {
            let limit = Exact::parse(value, b'.').with_context(|| {
                format!("{value:?} is not a number; for a range of dates, use --start and --end")
            })?;
            Test::Beyond {
                limit,
                side: if sign == b'<' { Ordering::Less } else { Ordering::Greater },
                is_closed,
            }
        };
        Ok(Self {
            text: text.into(),
            column: column[..at - usize::from(is_negated)].trim().into(),
            test,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Holds,
    Fails,
    /// There is no number to compare.
    Missing,
}

/// A condition on a column of one table.
pub struct Filter<'a> {
    pub condition: &'a Condition,
    pub column: usize,
    notation: Notation,
}

impl<'a> Filter<'a> {
    pub fn new(
        condition: &'a Condition,
        columns: &Columns,
        decimal: Option<Decimal>,
    ) -> Result<Self> {
        let column = columns.find(&condition.column).context("--where")?;
        Ok(Self { condition, column, notation: Notation::new(decimal, columns.samples(column)) })
    }

    #[inline]
    pub fn judge(&self, columns: &Columns, row: &dyn Row, scratch: &mut String) -> Result<Verdict> {
        let cell = columns.cell(row, self.column)?;
        let number = || match cell {
            Cell::Number(number) => Some(number),
            Cell::Text(text) => self.notation.parse(text),
            _ => None,
        };
        let holds = match &self.condition.test {
            Test::OneOf { values, is_negated } => {
                let label = cell.text(scratch);
                let is_same = |(text, value): &(String, Option<Exact>)| {
                    text == label
                        || value.is_some_and(|value| {
                            number().is_some_and(|own| own.compare(value).is_eq())
                        })
                };
                values.iter().any(is_same) != *is_negated
            }
            &Test::Beyond { limit, side, is_closed } => {
                let Some(own) = number() else {
                    let text = cell.text(scratch);
                    if is_missing(text) {
                        return Ok(Verdict::Missing);
                    }
                    ensure!(
                        !text.contains(',') || !crate::table::looks_like_time(text),
                        "{}: the separators in {text:?} are ambiguous: give --decimal point or --decimal comma",
                        columns.describe(self.column)
                    );
                    bail!(
                        "{}: {text:?} is not a number, so --where cannot compare it",
                        columns.describe(self.column)
                    );
                };
                let order = own.compare(limit);
                order == side || (is_closed && order.is_eq())
            }
        };
        Ok(if holds { Verdict::Holds } else { Verdict::Fails })
    }
}
