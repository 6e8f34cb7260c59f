//! Any linear process, by families: each event has a Poisson number of children, after random waits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arrivals::{Arrivals, Progress};
use super::families::Family;
use super::{Past, Sampler, Sink};
use crate::process::{Shape, Spec};
use crate::random::Stream;
use crate::{Result, memory};

pub(super) struct Cluster<'a> {
    spec: &'a Spec,
    arrivals: Arrivals,
    families: Vec<Family>,
    /// The children of the past that are still to come; each kind is one of `debts`.
    heirs: Family,
    debts: Vec<Debt>,
}

/// A child that a parent of some age has yet to have.
#[derive(Clone, Copy)]
struct Debt {
    kernel: usize,
    target: usize,
    source: usize,
    age: f64,
}

impl<'a> Cluster<'a> {
    pub fn new(spec: &'a Spec, past: Past) -> Result<Self> {
        let dimension = spec.baseline.dimension();
        let (mut debts, mut means) = (Vec::new(), Vec::new());
        for (index, kernel) in spec.kernels.iter().enumerate() {
            // An exponential wait does not depend on the age, so each pair needs only one debt.
            let forgets = matches!(kernel.shape, Shape::Exponential { .. });
            let mut known =
                vec![None; if past.times.is_empty() { 0 } else { dimension * dimension }];
            for (time, &source) in past.times.iter().zip(past.classes) {
                for target in 0..dimension {
                    let (pair, age) = (target * dimension + source as usize, past.end - time);
                    let mean = kernel.branching[pair] * kernel.shape.survival(pair, age);
                    if let Some(at) = known[pair].filter(|_| forgets) {
                        means[at] += mean;
                    } else if mean > 0.0 {
                        memory::reserve(&mut debts, 1, "the children of the history")?;
                        known[pair] = Some(debts.len());
                        debts.push(Debt { kernel: index, target, source: source as usize, age });
                        means.push(mean);
                    }
                }
            }
        }
        let (arrivals, families) =
            (Arrivals::new(&spec.baseline, past.end)?, Family::of_sources(spec)?);
        Ok(Self { spec, arrivals, families, heirs: Family::new(&means)?, debts })
    }
}

impl Sampler for Cluster<'_> {
    fn run(&self, stream: &mut Stream, horizon: f64, sink: &mut Sink) -> Result<()> {
        let (dimension, mut progress) = (self.families.len(), Progress::default());
        let mut waiting: BinaryHeap<Reverse<(u64, usize)>> = BinaryHeap::new();
        let conceive = |waiting: &mut BinaryHeap<_>, now: f64, debt: Debt, stream: &mut Stream| {
            let birth = now
                + self.spec.kernels[debt.kernel].shape.wait(
                    debt.target * dimension + debt.source,
                    debt.age,
                    stream,
                );
            if birth < horizon {
                waiting.push(Reverse((birth.to_bits(), debt.target)));
            }
        };
        for _ in 0..self.heirs.size.draw(stream) {
            conceive(&mut waiting, 0.0, self.debts[self.heirs.kind.draw(stream)], stream);
        }
        let mut arrival = self.arrivals.next(&mut progress, stream);
        loop {
            let (time, source) = match waiting.peek() {
                Some(&Reverse((bits, mark))) if f64::from_bits(bits) < arrival.0 => {
                    waiting.pop();
                    (f64::from_bits(bits), mark)
                }
                _ if arrival.0 >= horizon => return Ok(()),
                _ => std::mem::replace(&mut arrival, self.arrivals.next(&mut progress, stream)),
            };
            sink.push(time, source)?;
            let family = &self.families[source];
            for _ in 0..if self.spec.kernels.is_empty() { 0 } else { family.size.draw(stream) } {
                let kind = family.kind.draw(stream) as u32;
                let (kernel, target) =
                    ((kind / dimension as u32) as usize, (kind % dimension as u32) as usize);
                conceive(&mut waiting, time, Debt { kernel, target, source, age: 0.0 }, stream);
            }
        }
    }
}
