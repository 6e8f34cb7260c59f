//! One-step forecasts of real sequences, from any forecaster.

use std::borrow::Cow;

/// Draws of each gap of some sequences, given the true past.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecasts<'a> {
    /// The draws in a row.
    pub draws: usize,
    /// A row for each event, in order. Each sequence may end with one more row, for the gap that
    /// the horizon cuts off; all must then. An infinite draw says that no further event comes.
    pub gaps: Cow<'a, [f64]>,
    /// For each event, the chance that was given to its true mark.
    pub mark_chances: Option<Cow<'a, [f64]>>,
}
