//! The sequences that are being drawn, one to a row: all that a step reads and writes.

use super::spec::END_GAP;
use crate::Result;
use crate::memory::Aligned;

/// What each of the four uniform variates of a step decides.
#[derive(Clone, Copy, Debug)]
pub enum Noise {
    /// The length of the gap.
    Gap,
    /// The mark.
    Mark,
    /// Whether the gap is 0.
    Tie,
    /// Whether no further event comes.
    End,
}

/// Rows `0..len` are in use. Times and gaps are in horizons.
pub struct Rows {
    /// The rows in use.
    pub len: usize,
    /// Which sequence of the batch each row holds.
    pub sequence: Vec<u32>,
    /// The events so far.
    pub position: Vec<u32>,
    /// The time of the last event.
    pub clock: Aligned<f32>,
    /// A uniform variate in (0, 1) for each [`Noise`] and row.
    pub noise: [Aligned<f32>; 4],
    /// The LSTM's output, which a step updates.
    pub hidden: Aligned<f32>,
    /// The LSTM's memory, which a step updates.
    pub cell: Aligned<f32>,
    /// The gap that the step drew.
    pub gap: Aligned<f32>,
    /// The class of the mark that the step drew.
    pub mark: Vec<u32>,
    /// For a back end that keeps the state itself: the row of its last call that each goes on from.
    /// With `None`, the state is here.
    pub(super) kept: Vec<Option<u32>>,
    /// The steps in a call. The noise, the gaps and the marks are `[row, step]`.
    pub(super) steps: usize,
    hidden_size: usize,
}

impl Rows {
    /// Room for `capacity` rows, a multiple of 16, of which none is in use.
    pub fn new(capacity: usize, hidden_size: usize) -> Result<Self> {
        Self::with_steps(capacity, hidden_size, 1)
    }

    pub(super) fn with_steps(capacity: usize, hidden_size: usize, steps: usize) -> Result<Self> {
        let column = Aligned::zeros(capacity * steps)?;
        let state = Aligned::zeros(capacity * hidden_size)?;
        let mut noise: [Aligned<f32>; 4] = std::array::from_fn(|_| column.clone());
        noise.iter_mut().for_each(|noise| noise.fill(0.5));
        Ok(Self {
            len: 0,
            sequence: vec![0; capacity],
            position: vec![0; capacity],
            clock: Aligned::zeros(capacity)?,
            noise,
            hidden: state.clone(),
            cell: state,
            gap: column,
            mark: vec![0; capacity * steps],
            kept: vec![None; capacity],
            steps,
            hidden_size,
        })
    }

    /// The rows that there is room for.
    pub fn capacity(&self) -> usize {
        self.sequence.len()
    }

    /// Starts a sequence in `row`, from the network's start state `[hidden, cell]`.
    pub fn start(&mut self, row: usize, sequence: u32, start: &[f32]) {
        let size = self.hidden_size;
        (self.sequence[row], self.position[row], self.clock[row]) = (sequence, 0, 0.0);
        self.kept[row] = None;
        self.hidden[row * size..][..size].copy_from_slice(&start[..size]);
        self.cell[row * size..][..size].copy_from_slice(&start[size..]);
    }

    /// Sets each row to the event at `position` of a real sequence, given as times and classes,
    /// longest first. A sequence that ends there has [`END_GAP`], and a shorter one has no row.
    #[inline(always)]
    pub fn observe(&mut self, sequences: &[(&[f64], &[u32])], position: usize, horizon: f64) {
        self.len = sequences.partition_point(|(times, _)| times.len() >= position);
        for (row, (times, classes)) in sequences[..self.len].iter().enumerate() {
            let last = position.checked_sub(1).map_or(0.0, |last| times[last]);
            (self.position[row], self.clock[row]) = (position as u32, (last / horizon) as f32);
            self.gap[row] =
                times.get(position).map_or(END_GAP, |time| ((time - last) / horizon) as f32);
            self.mark[row] = classes.get(position).copied().unwrap_or(0);
        }
    }

    /// Frees `row` by moving the last row's state there.
    pub fn swap_remove(&mut self, row: usize) {
        self.len -= 1;
        let (last, size) = (self.len, self.hidden_size);
        (self.sequence[row], self.position[row]) = (self.sequence[last], self.position[last]);
        (self.clock[row], self.kept[row]) = (self.clock[last], self.kept[last]);
        if self.kept[row].is_some() {
            return;
        }
        self.hidden.copy_within(last * size..(last + 1) * size, row * size);
        self.cell.copy_within(last * size..(last + 1) * size, row * size);
    }

    /// Draws the noise of `row`: 23 bits for each variate, centred so that none is 0 or 1.
    #[inline(always)]
    pub fn draw_noise(&mut self, row: usize, stream: &mut impl rand::Rng) {
        for at in row * self.steps..(row + 1) * self.steps {
            let (first, second) = (stream.next_u64(), stream.next_u64());
            for (noise, bits) in
                self.noise.iter_mut().zip([first >> 32, first, second >> 32, second])
            {
                noise[at] = (bits as u32 >> 8 | 1) as f32 / (1 << 24) as f32;
            }
        }
    }
}
