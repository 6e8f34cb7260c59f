//! The rate of each mark without excitation.

use super::{Sign, ensure_entries};
use crate::error::ensure;
use crate::{Result, memory};

/// Rates that are constant, or change at knots. After the last knot they stay as they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Baseline {
    /// Rising times, the first of them 0.
    pub knots: Vec<f64>,
    /// `[knot, mark]`.
    pub rates: Vec<f64>,
    /// Whether the rates run straight from knot to knot, or else step at each.
    pub is_linear: bool,
}

impl Baseline {
    /// One rate for each mark, at all times.
    pub fn constant(rates: &[f64]) -> Self {
        Self { knots: vec![0.0], rates: rates.to_vec(), is_linear: false }
    }

    pub(super) fn validate(&self, sign: Sign) -> Result<()> {
        ensure!(self.knots.first() == Some(&0.0), "the knots of the baseline must start with 0");
        ensure_entries("knots", &self.knots, None, Sign::NotNegative)?;
        ensure!(self.knots.is_sorted_by(|a, b| a < b), "the knots of the baseline must rise");
        memory::ensure_shape("baseline", self.rates.len(), self.knots.len(), self.dimension())?;
        ensure_entries(
            "baseline",
            &self.rates,
            (!self.is_constant()).then_some(self.dimension()),
            sign,
        )
    }

    pub(super) fn dimension(&self) -> usize {
        self.rates.len() / self.knots.len().max(1)
    }

    pub(super) fn is_constant(&self) -> bool {
        self.knots.len() == 1
    }

    /// The piece that holds `time`. Piece `k` starts at knot `k`.
    pub(super) fn piece(&self, time: f64) -> usize {
        self.knots[1..].partition_point(|&knot| knot <= time)
    }

    /// Where a piece ends; the last one never does.
    pub(super) fn end(&self, piece: usize) -> f64 {
        self.knots.get(piece + 1).copied().unwrap_or(f64::INFINITY)
    }

    /// The knot whose rates a piece ends on.
    pub(super) fn closing_knot(&self, piece: usize) -> usize {
        (piece + usize::from(self.is_linear)).min(self.knots.len() - 1)
    }

    pub(super) fn row(&self, knot: usize) -> &[f64] {
        &self.rates[knot * self.dimension()..][..self.dimension()]
    }

    /// The rate of a mark at a time within `piece`.
    pub(super) fn rate(&self, piece: usize, mark: usize, time: f64) -> f64 {
        let (first, last) = (self.row(piece)[mark], self.row(self.closing_knot(piece))[mark]);
        first
            + (last - first) * ((time - self.knots[piece]) / (self.end(piece) - self.knots[piece]))
    }

    /// Its integral from the start of that piece.
    pub(super) fn mass(&self, piece: usize, mark: usize, time: f64) -> f64 {
        self.row(piece)[mark].midpoint(self.rate(piece, mark, time)) * (time - self.knots[piece])
    }

    /// The integral of each rate up to each knot, `[knot, mark]`.
    pub(super) fn masses(&self) -> Result<Vec<f64>> {
        let dimension = self.dimension();
        let mut masses = memory::zeros(&[self.rates.len()], "the baseline")?;
        for at in dimension..masses.len() {
            let piece = at / dimension - 1;
            masses[at] = masses[at - dimension] + self.mass(piece, at % dimension, self.end(piece));
        }
        Ok(masses)
    }
}
