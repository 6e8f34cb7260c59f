//! A process with a nonlinear link, by Ogata's thinning.

use rand::RngExt;
use rand_distr::Exp1;

use super::{Past, Sampler, Sink};
use crate::Result;
use crate::process::Process;
use crate::process::tracker::Tracker;
use crate::random::Stream;

pub(super) struct Thinning {
    /// At the end of the past.
    tracker: Tracker,
    origin: f64,
}

impl Thinning {
    pub fn new(process: &Process, past: Past) -> Result<Self> {
        let mut tracker = Tracker::new(process)?;
        for (&time, &class) in past.times.iter().zip(past.classes) {
            tracker.observe(time, class as usize);
        }
        Ok(Self { tracker, origin: past.end })
    }
}

impl Sampler for Thinning {
    fn run(&self, stream: &mut Stream, horizon: f64, sink: &mut Sink) -> Result<()> {
        let (mut tracker, mut now) = (self.tracker.clone(), self.origin);
        let marks = 0..tracker.dimension();
        loop {
            sink.context.check()?;
            let (bound, until) = (
                marks.clone().map(|mark| tracker.bound(mark, now)).sum::<f64>(),
                tracker.next_knot(now),
            );
            let proposal = now + stream.sample::<f64, _>(Exp1).max(f64::MIN_POSITIVE) / bound;
            now = proposal.min(until);
            if now - self.origin >= horizon {
                return Ok(());
            }
            let mut pick = stream.random::<f64>() * bound;
            let mut is_picked = |mark: usize| {
                pick -= tracker.intensity(mark, now);
                pick < 0.0
            };
            if let Some(mark) = marks.clone().find(|&mark| proposal < until && is_picked(mark)) {
                sink.push(now - self.origin, mark)?;
                tracker.observe(now, mark);
            }
        }
    }
}
