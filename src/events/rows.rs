//! Events as the columns of a table, with a row for each event.

use super::{Events, ensure_column, ensure_horizon};
use crate::error::ensure;
use crate::sort::TimeSorter;
use crate::{Error, Result, memory};

const WHAT: &str = "the events";

/// Buckets take twice the memory of what they sort, which a long sequence cannot spare.
const MOST_IN_BUCKETS: usize = 1 << 16;

/// The columns of a table of events. Its rows may come in any order.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    /// The time of each event, from the start of its sequence.
    pub times: &'a [f64],
    /// Its mark.
    pub marks: Option<&'a [i32]>,
    /// Its sequence; `None` if all are in the first.
    pub sequences: Option<&'a [i32]>,
    /// What marks, sequences and the rows in messages count from: 0 or 1.
    pub base: i32,
}

fn ensure_base(base: i32) -> Result<()> {
    ensure!(base == 0 || base == 1, "base must be 0 or 1, not {base}");
    Ok(())
}

impl Rows<'_> {
    fn sequence(&self, row: usize) -> usize {
        self.sequences.map_or(0, |all| all[row].wrapping_sub(self.base) as usize)
    }

    /// Checks every row. Returns the offsets of the sequences, and whether the rows are in order.
    fn survey(&self, horizons: &[f64]) -> Result<(Vec<usize>, bool)> {
        let Self { times, base, .. } = *self;
        for (name, column) in [("marks", self.marks), ("sequences", self.sequences)] {
            let column = column.unwrap_or_default();
            if column.iter().fold(base, |least, &own| least.min(own)) < base {
                let row = column.iter().take_while(|&&own| own >= base).count();
                let found =
                    if column[row] == i32::MIN { "NA".into() } else { column[row].to_string() };
                let row = row + base as usize;
                return Err(Error::Invalid(format!(
                    "row {row}: {name} count from {base}, but it has {found}"
                )));
            }
        }
        let mut offsets: Vec<usize> = memory::zeros(&[horizons.len() + 1], WHAT)?;
        let (mut last, mut is_sorted, mut run_start) = ((0, 0.0), true, 0);
        for (row, &time) in times.iter().enumerate() {
            let (sequence, shown) = (self.sequence(row), row + base as usize);
            ensure!(
                sequence < horizons.len(),
                "row {shown}: there is no horizon for sequence {}: there are {}",
                sequence + base as usize,
                horizons.len()
            );
            ensure!(
                (0.0..=horizons[sequence]).contains(&time),
                "row {shown}: the time is {time}, outside the window from 0 to the horizon {}",
                horizons[sequence]
            );
            if sequence == last.0 {
                is_sorted &= time >= last.1;
            } else {
                is_sorted &= sequence > last.0;
                offsets[last.0 + 1] += row - std::mem::replace(&mut run_start, row);
            }
            last = (sequence, time);
        }
        if !times.is_empty() {
            offsets[last.0 + 1] += times.len() - run_start;
        }
        (1..offsets.len()).for_each(|at| offsets[at] += offsets[at - 1]);
        Ok((offsets, is_sorted))
    }

    /// The bits of each time and its row, by sequence and then by time. Ties keep their order.
    fn order(&self, offsets: &[usize]) -> Result<Vec<u128>> {
        let mut next = memory::copied(offsets, WHAT)?;
        let mut order: Vec<u128> = memory::zeros(&[self.times.len()], WHAT)?;
        for (row, time) in self.times.iter().enumerate() {
            let place = &mut next[self.sequence(row)];
            order[*place] = u128::from(time.abs().to_bits()) << 64 | row as u128;
            *place += 1;
        }
        let mut sorter = TimeSorter::default();
        for &[start, end] in offsets.array_windows() {
            let own = &mut order[start..end];
            if own.len() <= MOST_IN_BUCKETS {
                sorter.sort_in_place(own, |key| f64::from_bits((key >> 64) as u64))?;
            } else {
                own.sort_unstable();
            }
        }
        Ok(order)
    }
}

fn arranged<T: Copy>(
    column: &[T],
    order: Option<&[u128]>,
    change: impl Fn(T) -> T,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    memory::reserve(&mut all, column.len(), WHAT)?;
    match order {
        Some(order) => all.extend(order.iter().map(|&key| change(column[key as u64 as usize]))),
        None => all.extend(column.iter().map(|&own| change(own))),
    }
    Ok(all)
}

impl Events {
    /// Copies a table, with a sequence for each of `horizons`. Rows are sorted by sequence and
    /// time, and ties keep their order.
    pub fn from_rows(rows: Rows, horizons: &[f64]) -> Result<Self> {
        ensure_base(rows.base)?;
        horizons.iter().try_for_each(|&horizon| ensure_horizon(horizon))?;
        ensure_column("marks", rows.marks, rows.times)?;
        ensure_column("sequences", rows.sequences, rows.times)?;
        let (offsets, is_sorted) = rows.survey(horizons)?;
        let order = (!is_sorted).then(|| rows.order(&offsets)).transpose()?;
        let marks =
            rows.marks.map(|marks| arranged(marks, order.as_deref(), |own| own - rows.base));
        Ok(Self {
            times: arranged(rows.times, order.as_deref(), |own| own)?,
            marks: marks.transpose()?,
            offsets,
            horizons: memory::copied(horizons, WHAT)?,
            origins: Vec::new(),
            labels: None,
            unit: None,
        })
    }

    /// Writes the sequence of each event, counted from `base`.
    pub fn sequence_column(&self, base: i32, out: &mut [i32]) -> Result<()> {
        ensure_base(base)?;
        memory::ensure_shape("out", out.len(), self.times.len(), 1)?;
        ensure!(TooLarge: self.count() < i32::MAX as usize, "{} sequences cannot be numbered in 32 bits", self.count());
        for (&[start, end], number) in self.offsets.array_windows().zip(base..) {
            out[start..end].fill(number);
        }
        Ok(())
    }

    /// The memory that the events take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.times[..])
            + self.marks().map_or(0, size_of_val)
            + size_of_val(&self.offsets[..])
            + size_of_val(&self.horizons[..])
            + size_of_val(&self.origins[..])
    }
}
