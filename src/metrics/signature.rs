//! The distance between expected signatures.

use crate::events::Anchor;
use crate::signature::Plan;
use crate::{Context, Events, Result};

const DEPTH: usize = 3;

/// Sig-W1: the Euclidean distance between the depth-3 expected signatures of the interarrival
/// embeddings, in the data's own unit of time.
pub fn sig_w1(context: &Context, first: &Events, second: &Events) -> Result<f64> {
    first.shared_horizon(second)?;
    let plan = Plan::new(2, DEPTH)?;
    let first = plan.event_moments(context, first, Anchor::Residual)?;
    let second = plan.event_moments(context, second, Anchor::Residual)?;
    Ok(first.mean().iter().zip(second.mean()).fold(0.0, |norm, (a, b)| (a - b).hypot(norm)))
}
