//! A constant baseline and one exponential decay. Every child that is still to come is then as
//! likely as any other to be next, so a pool of them needs no times, no order and no `exp`.

use rand::RngExt;
use rand_distr::Exp1;

use super::families::{Choice, FEW, Family};
use super::{Sampler, Sink};
use crate::process::Spec;
use crate::random::Stream;
use crate::{Result, memory};

pub(super) struct Memoryless {
    baseline: f64,
    decay: f64,
    /// One for each source, and a last one whose kinds are the baseline's marks.
    families: Vec<Family>,
}

impl Memoryless {
    pub fn new(spec: &Spec, decay: f64) -> Result<Self> {
        let mut families = Family::of_sources(spec)?;
        families.push(Family { kind: Choice::new(&spec.baseline.rates)?, ..Family::new(&[])? });
        Ok(Self { baseline: spec.baseline.rates.iter().sum(), decay, families })
    }

    /// Whether an event is a child is a coin toss, so nothing branches on it.
    #[inline(always)]
    fn draw<const MARKED: bool>(
        &self,
        stream: &mut Stream,
        horizon: f64,
        sink: &mut Sink,
    ) -> Result<()> {
        let (mut now, mut waiting, wait) = (0.0, 0, self.decay.recip());
        // The parent's mark of each child to come.
        let mut parents: Vec<u32> = if MARKED { vec![0; 64] } else { Vec::new() };
        loop {
            let rate = self.baseline + waiting as i64 as f64 * self.decay;
            now += stream.sample::<f64, _>(Exp1).max(f64::MIN_POSITIVE) / rate;
            if now >= horizon {
                return Ok(());
            }
            let pick = stream.random::<f64>() * rate;
            let is_child = pick >= self.baseline;
            let mut mark = 0;
            if MARKED {
                let child = (((pick - self.baseline) * wait) as usize).min(waiting.max(1) - 1);
                let place = std::hint::select_unpredictable(is_child, child, waiting);
                parents[waiting] = self.families.len() as u32 - 1;
                mark = self.families[parents[place] as usize].kind.draw(stream);
                parents[place] = parents[waiting - usize::from(is_child)];
            }
            waiting -= usize::from(is_child);
            sink.push(now, mark)?;
            let children = self.families[mark].size.draw(stream);
            if MARKED {
                if children >= FEW || waiting + FEW >= parents.len() {
                    parents.truncate(waiting);
                    memory::reserve(&mut parents, children + 64, "the simulated events")?;
                    parents.resize(waiting + children + 64, mark as u32);
                }
                parents[waiting..waiting + FEW].fill(mark as u32);
            }
            waiting += children;
        }
    }
}

impl Sampler for Memoryless {
    fn run(&self, stream: &mut Stream, horizon: f64, sink: &mut Sink) -> Result<()> {
        if self.families.len() > 2 {
            self.draw::<true>(stream, horizon, sink)
        } else {
            self.draw::<false>(stream, horizon, sink)
        }
    }
}
