//! What a group of sequences went through, kept for the backward pass.
//!
//! Only the inputs of each step are kept. Working the activations out again is faster than reading
//! them back from memory, and takes a tenth of the space.

use cadlag::Result;
use cadlag::model::sigtpp::rows::Rows;
use cadlag::model::sigtpp::{NativeStepper, Stepper};

#[derive(Default)]
pub struct Tape {
    /// Where each round ends. Round `k` holds the sequences that reach position `k`.
    ends: Vec<usize>,
    entries: Vec<Entry>,
    hidden: Vec<f32>,
    cell: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Entry {
    sequence: u32,
    clock: f32,
    noise: [f32; 2],
    gap: f32,
    mark: u32,
}

impl Tape {
    pub fn clear(&mut self) {
        self.ends.clear();
        self.entries.clear();
        self.hidden.clear();
        self.cell.clear();
    }

    pub fn rounds(&self) -> usize {
        self.ends.len()
    }

    /// Keeps the state that `step` starts from, and the gap and mark that it takes in.
    #[inline(always)]
    pub fn record(
        &mut self,
        rows: &mut Rows,
        step: impl FnOnce(&mut Rows) -> Result<()>,
    ) -> Result<()> {
        let len = rows.len * rows.hidden.len() / rows.capacity();
        self.hidden.extend_from_slice(&rows.hidden[..len]);
        self.cell.extend_from_slice(&rows.cell[..len]);
        step(rows)?;
        self.entries.extend((0..rows.len).map(|row| Entry {
            sequence: rows.sequence[row],
            clock: rows.clock[row],
            noise: [rows.noise[0][row], rows.noise[1][row]],
            gap: rows.gap[row],
            mark: rows.mark[row],
        }));
        self.ends.push(self.entries.len());
        Ok(())
    }

    /// Puts a round back into `rows`.
    #[inline(always)]
    pub fn replay(&self, round: usize, rows: &mut Rows) {
        let (start, end) =
            (round.checked_sub(1).map_or(0, |last| self.ends[last]), self.ends[round]);
        let size = rows.hidden.len() / rows.capacity();
        rows.len = end - start;
        rows.hidden[..rows.len * size].copy_from_slice(&self.hidden[start * size..end * size]);
        rows.cell[..rows.len * size].copy_from_slice(&self.cell[start * size..end * size]);
        rows.position.fill(round as u32);
        for (row, entry) in self.entries[start..end].iter().enumerate() {
            (rows.sequence[row], rows.clock[row]) = (entry.sequence, entry.clock);
            (rows.gap[row], rows.mark[row]) = (entry.gap, entry.mark);
            (rows.noise[0][row], rows.noise[1][row]) = (entry.noise[0], entry.noise[1]);
        }
    }

    /// The sequence and the gap of each entry, in the order in which they were drawn.
    pub fn gaps(&self) -> impl Iterator<Item = (usize, f32)> {
        self.entries.iter().map(|entry| (entry.sequence as usize, entry.gap))
    }
}

/// The library's own step, on tape.
pub struct Recorder<'a> {
    pub stepper: NativeStepper<'a>,
    pub tape: &'a mut Tape,
}

impl Stepper for Recorder<'_> {
    fn capacity(&self) -> usize {
        self.stepper.capacity()
    }

    fn step(&mut self, rows: &mut Rows) -> Result<()> {
        self.tape.record(rows, |rows| self.stepper.step(rows))
    }
}
