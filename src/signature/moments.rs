//! The mean and variance of the signatures of a batch, without storing them.

use serde::{Deserialize, Serialize};

use super::{Plan, Real};
use crate::error::ensure;
use crate::events::{Anchor, Paths};
use crate::{Context, Events, Result, memory};

/// The most terms of partial sums that are held at a time.
const TERMS_IN_A_ROUND: usize = 1 << 22;

/// The mean and variance of each term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    count: usize,
    mean: Vec<f64>,
    /// Sums of squared deviations from the mean.
    squares: Vec<f64>,
}

impl Moments {
    fn empty(terms: usize) -> Result<Self> {
        let mean = memory::zeros(&[terms], "the mean signature")?;
        Ok(Self { count: 0, squares: memory::copied(&mean, "the mean signature")?, mean })
    }

    /// The moments of the columns of a matrix with `terms` columns.
    pub fn of_rows<F: Real>(rows: &[F], terms: usize) -> Result<Self> {
        let mut moments = Self { count: rows.len() / terms, ..Self::empty(terms)? };
        for row in rows.chunks_exact(terms) {
            moments.mean.iter_mut().zip(row).for_each(|(sum, term)| *sum += term.wide());
        }
        moments.mean.iter_mut().for_each(|sum| *sum /= moments.count.max(1) as f64);
        for row in rows.chunks_exact(terms) {
            for ((squares, mean), term) in moments.squares.iter_mut().zip(&moments.mean).zip(row) {
                *squares += (term.wide() - mean).powi(2);
            }
        }
        Ok(moments)
    }

    /// Takes in the paths that `other` summarises.
    fn merge(&mut self, other: &Self) {
        let share = other.count as f64 / (self.count + other.count).max(1) as f64;
        let own = self.mean.iter_mut().zip(&mut self.squares);
        for ((mean, squares), (other_mean, other_squares)) in
            own.zip(other.mean.iter().zip(&other.squares))
        {
            let shift = other_mean - *mean;
            *mean += shift * share;
            *squares += other_squares + shift * shift * share * self.count as f64;
        }
        self.count += other.count;
    }

    /// All the parts together, in order. There must be at least one.
    pub fn merged(parts: Vec<Self>) -> Self {
        let merge = |mut total: Self, part: Self| {
            total.merge(&part);
            total
        };
        parts.into_iter().reduce(merge).expect("at least one part")
    }

    /// The number of paths.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The expected signature.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// The variance of each term over the paths, with `count - 1` below; 0 for a single path.
    pub fn variance(&self) -> Vec<f64> {
        self.squares.iter().map(|squares| squares / (self.count.max(2) - 1) as f64).collect()
    }
}

impl Plan {
    /// The moments of what [`Self::compute`] would give.
    pub fn moments<F: Real>(&self, context: &Context, paths: Paths<F>) -> Result<Moments> {
        let batch = self.batch(context, paths)?;
        self.moments_of(context, paths.count(), |chunk, rows| {
            self.compute_chunk(&batch, chunk, rows)
        })
    }

    /// The moments for the interarrival embedding of each sequence. The plan must have 2 channels.
    pub fn event_moments(
        &self,
        context: &Context,
        events: &Events,
        anchor: Anchor,
    ) -> Result<Moments> {
        self.moments_of(context, events.count(), |chunk, rows| {
            let (points, offsets) = events.embed_some(chunk, anchor)?;
            self.compute_into(context, Paths::new(&points, 2, &offsets)?, rows)
        })
    }

    /// Sums the rows that `fill` writes for each chunk of `count` paths, in a fixed order.
    fn moments_of<F: Real>(
        &self,
        context: &Context,
        count: usize,
        fill: impl Fn(std::ops::Range<usize>, &mut [F]) -> Result<()> + Sync,
    ) -> Result<Moments> {
        ensure!(count > 0, "an expected signature needs at least one path");
        let terms = self.terms();
        let (mut total, mut chunks) = (Moments::empty(terms)?, self.chunks(count));
        while total.count < count {
            let round = chunks.by_ref().take((TERMS_IN_A_ROUND / terms).clamp(2, 1024));
            let parts = context.map(round, |chunk| {
                let mut rows = memory::zeros(&[chunk.len(), terms], "the signatures")?;
                fill(chunk, &mut rows)?;
                Moments::of_rows(&rows, terms)
            })?;
            parts.iter().for_each(|part| total.merge(part));
        }
        Ok(total)
    }
}
