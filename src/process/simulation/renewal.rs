//! Independent Gamma gaps, with independent marks.

use rand::RngExt;
use rand_distr::{Exp1, Gamma};

use super::families::Choice;
use super::{Past, Sampler, Sink};
use crate::Result;
use crate::random::Stream;

pub(super) struct Renewal {
    shape: f64,
    /// A gap is a draw of `standard` over this.
    rate: f64,
    standard: Gamma<f64>,
    marks: Choice,
    /// The time since the last event, or since the start.
    age: f64,
}

impl Renewal {
    pub fn new(rates: &[f64], shape: f64, past: Past) -> Result<Self> {
        Ok(Self {
            shape,
            rate: shape * rates.iter().sum::<f64>(),
            standard: Gamma::new(shape, 1.0).expect("the shape was checked"),
            marks: Choice::new(rates)?,
            age: past.end - past.times.last().unwrap_or(&0.0),
        })
    }

    /// What is left of a standard gap that has lasted `age`, by rejection.
    fn remainder(&self, age: f64, stream: &mut Stream) -> f64 {
        let (power, is_in_tail) = (self.shape - 1.0, age > self.shape + self.shape.sqrt());
        // In the tail, the tangent to the log density gives an exponential that lies above it.
        let tilt = power.max(0.0) / age;
        loop {
            if is_in_tail {
                let more = stream.sample::<f64, _>(Exp1) / (1.0 - tilt);
                if stream.sample::<f64, _>(Exp1) >= tilt * more - power * (more / age).ln_1p() {
                    return more;
                }
            } else if let more @ 0.0.. = stream.sample(self.standard) - age {
                return more;
            }
        }
    }
}

impl Sampler for Renewal {
    fn run(&self, stream: &mut Stream, horizon: f64, sink: &mut Sink) -> Result<()> {
        let mut now = self.remainder((self.age * self.rate).min(f64::MAX), stream) / self.rate;
        while now < horizon {
            sink.push(now, self.marks.draw(stream))?;
            now += stream.sample(self.standard) / self.rate;
        }
        Ok(())
    }
}
