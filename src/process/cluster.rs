//! Exact simulation by families: each event has a Poisson number of children, after random delays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand_distr::weighted::WeightedAliasIndex;
use rand_distr::{Exp1, Poisson};

use super::Process;
use crate::random::Stream;
use crate::{Context, Error, Result, memory};

pub(super) struct Sampler<'a> {
    process: &'a Process,
    immigrants: Option<WeightedAliasIndex<f64>>,
    children: Vec<Option<(Poisson<f64>, WeightedAliasIndex<f64>)>>,
}

impl<'a> Sampler<'a> {
    pub fn new(process: &'a Process) -> Result<Self> {
        let dimension = process.dimension();
        let children = (0..dimension).map(|source| {
            let column: Vec<f64> =
                process.branching[source..].iter().step_by(dimension).copied().collect();
            let mean: f64 = column.iter().sum();
            memory::ensure_fits(16.0 * mean, "the children of one event")?;
            Ok::<_, Error>(Poisson::new(mean).ok().zip(WeightedAliasIndex::new(column).ok()))
        });
        let immigrants = WeightedAliasIndex::new(process.baseline.clone()).ok();
        Ok(Self { process, immigrants, children: children.collect::<Result<_>>()? })
    }

    pub fn run(
        &self,
        context: &Context,
        stream: &mut Stream,
        horizon: f64,
        times: &mut Vec<f64>,
        marks: &mut Vec<i32>,
    ) -> Result<()> {
        times.clear();
        marks.clear();
        let Some(immigrants) = &self.immigrants else { return Ok(()) };
        let rate: f64 = self.process.baseline.iter().sum();
        let mut waiting = BinaryHeap::new();
        let mut arrival = stream.sample::<f64, _>(Exp1) / rate;
        loop {
            let (time, mark) = match waiting.peek() {
                Some(&Reverse((bits, mark))) if f64::from_bits(bits) < arrival => {
                    waiting.pop();
                    (f64::from_bits(bits), mark)
                }
                _ => {
                    let next = arrival + stream.sample::<f64, _>(Exp1) / rate;
                    (std::mem::replace(&mut arrival, next), stream.sample(immigrants))
                }
            };
            if time >= horizon {
                return Ok(());
            }
            context.check()?;
            memory::reserve(times, 1, "the simulated events")?;
            memory::reserve(marks, 1, "the simulated events")?;
            times.push(time);
            marks.push(mark as i32);
            if let Some((count, targets)) = &self.children[mark] {
                for _ in 0..stream.sample(count) as u64 {
                    let target = stream.sample(targets);
                    let decay = self.process.decay[target * self.process.dimension() + mark];
                    let birth = time + stream.sample::<f64, _>(Exp1) / decay;
                    waiting.push(Reverse((birth.to_bits(), target)));
                }
            }
        }
    }
}
