//! Numbers for the labels of marks and of sequences.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use foldhash::HashMap;

use crate::table::number::Exact;
use crate::table::{Columns, Row};

/// What joins the labels of several columns.
const JOINT: char = '|';

/// A column of whole numbers is often saved as `1.0` or `1.000e+00`. But `1.000` may be a thousand.
pub fn plain(label: &str) -> Cow<'_, str> {
    let point = label.bytes().find(|sign| b".,".contains(sign));
    let number = point
        .and_then(|point| Exact::parse(label, point))
        .filter(|own| own.power != -3 || label.contains(['e', 'E']));
    let whole = number.and_then(|own| {
        own.shifted(0).filter(|&digits| own.compare(Exact { digits, power: 0 }).is_eq())
    });
    whole.map_or(label.into(), |whole| whole.to_string().into())
}

pub fn is_missing(text: &str) -> bool {
    ["", "nan", "na", "n/a", "#n/a", "null"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Up to 16 bytes as two words, which overlap for fewer, and their count.
#[inline(always)]
fn packed(bytes: &[u8]) -> Option<(u64, u64, u8)> {
    let (first, last) = match (
        bytes.first_chunk().zip(bytes.last_chunk()),
        bytes.first_chunk().zip(bytes.last_chunk()),
    ) {
        _ if bytes.len() > 16 => return None,
        (Some((&first, &last)), _) => (u64::from_le_bytes(first), u64::from_le_bytes(last)),
        (_, Some((&first, &last))) => {
            (u32::from_le_bytes(first).into(), u32::from_le_bytes(last).into())
        }
        _ => (
            u64::from(*bytes.first()?) << 8 | u64::from(bytes[bytes.len() / 2]),
            bytes[bytes.len() - 1].into(),
        ),
    };
    Some((first, last, bytes.len() as u8))
}

/// Numbers labels in the order in which they appear.
#[derive(Default)]
pub struct Labels {
    numbers: HashMap<Box<str>, u32>,
    /// The number that a short cell gave before.
    seen: HashMap<(u64, u64, u8), u32>,
}

impl Labels {
    #[inline]
    pub fn number(&mut self, label: &str) -> u32 {
        let next = self.numbers.len() as u32;
        self.numbers
            .get(label)
            .copied()
            .unwrap_or_else(|| *self.numbers.entry(label.into()).or_insert(next))
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    fn in_order(self) -> Vec<Box<str>> {
        let mut labels = vec![Box::default(); self.numbers.len()];
        self.numbers.into_iter().for_each(|(label, number)| labels[number as usize] = label);
        labels
    }

    /// Takes in later labels, and returns the number that each of them has here.
    pub fn absorb(&mut self, later: Self) -> Vec<u32> {
        later.in_order().iter().map(|label| self.number(label)).collect()
    }

    /// The labels in order, numbers by value, and the rank of each first-come number. So the order
    /// of the rows does not change the numbering.
    pub fn sorted(self) -> (Vec<String>, Vec<u32>) {
        let key = |label: &str| {
            Vec::from_iter(
                label
                    .split(JOINT)
                    .map(|part| (part.parse().unwrap_or(f64::INFINITY), part.to_owned())),
            )
        };
        let mut labels = Vec::from_iter(
            self.numbers.into_iter().map(|(label, number)| (key(&label), label, number)),
        );
        labels.sort_by(|a, b| {
            let parts =
                a.0.iter().zip(&b.0).map(|(a, b)| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
            parts
                .fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
                .then(a.0.len().cmp(&b.0.len()))
        });
        let mut ranks = vec![0; labels.len()];
        labels.iter().zip(0..).for_each(|(label, rank)| ranks[label.2 as usize] = rank);
        (labels.into_iter().map(|label| label.1.into()).collect(), ranks)
    }
}

/// The columns that together give a label.
pub struct LabelColumns(pub Vec<usize>);

/// Room for the text of a cell, and for a joined label.
#[derive(Default)]
pub struct Scratch {
    pub cell: String,
    joined: String,
}

impl LabelColumns {
    pub fn find(columns: &Columns, names: &[String]) -> Result<Self> {
        let apart = names.iter().flat_map(|name| match columns.named(name).is_empty() {
            true => name.split(',').collect(),
            false => vec![name.as_str()],
        });
        apart.map(|name| columns.find(name)).collect::<Result<_>>().map(Self)
    }

    /// The number of the row's label; 0 without columns.
    #[inline(always)]
    pub fn number(
        &self,
        columns: &Columns,
        row: &dyn Row,
        labels: &mut Labels,
        scratch: &mut Scratch,
    ) -> Result<u32> {
        let key = match self.0[..] {
            [] => return Ok(0),
            [column] => row.text(column).and_then(|text| packed(text.as_bytes())),
            _ => None,
        };
        if let Some(&number) = key.and_then(|key| labels.seen.get(&key)) {
            return Ok(number);
        }
        let number = self.look_up(columns, row, labels, scratch)?;
        labels.seen.extend(key.map(|key| (key, number)));
        Ok(number)
    }

    fn look_up(
        &self,
        columns: &Columns,
        row: &dyn Row,
        labels: &mut Labels,
        scratch: &mut Scratch,
    ) -> Result<u32> {
        let Scratch { cell, joined } = scratch;
        joined.clear();
        for (at, &column) in self.0.iter().enumerate() {
            let label = plain(columns.cell(row, column)?.text(cell));
            ensure!(
                !label.is_empty(),
                "{}: the label is empty: fill it in, or leave such rows out with --where 'COLUMN!='",
                columns.describe(column)
            );
            if self.0.len() == 1 {
                return Ok(labels.number(&label));
            }
            joined.extend((at > 0).then_some(JOINT));
            for letter in label.chars() {
                joined.extend(
                    [JOINT, '\\'].contains(&letter).then_some('\\').into_iter().chain([letter]),
                );
            }
        }
        Ok(labels.number(joined))
    }
}
