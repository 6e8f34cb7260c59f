//! What a process remembers of the past, from which its intensities follow.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Kernel, Process, Shape, Spec};
use crate::error::ensure;
use crate::{Result, memory};

/// The state after some events. Queries are for times from the last event on, and count that event.
#[derive(Clone)]
pub(super) struct Tracker {
    fixed: Arc<Fixed>,
    /// For each kernel of exponentials.
    fading: Vec<Fading>,
    /// The events that a rectangle may still cover.
    recent: VecDeque<(f64, usize)>,
    /// For each target, the branching of all events so far.
    promised: Vec<f64>,
}

struct Fixed {
    spec: Spec,
    dimension: usize,
    baseline_masses: Vec<f64>,
    mixtures: Vec<Mixture>,
    rectangles: Vec<usize>,
    /// The lag at which the last rectangle ends.
    reach: f64,
}

/// A kernel as exponentials. Its state has slots: one for each target if all pairs have one
/// density, and else one for each pair.
struct Mixture {
    kernel: usize,
    slots_per_target: usize,
    /// `(decay, share)`, slot by slot.
    modes: Vec<(f64, f64)>,
    starts: Vec<usize>,
    /// If all pairs have one exponential, the branching as `[source, target]`; else empty.
    children: Vec<f64>,
}

#[derive(Clone)]
struct Fading {
    /// When each slot last changed.
    stamps: Vec<f64>,
    /// For each mode, the children that were then still to come.
    masses: Vec<f64>,
}

/// `exp(-x)`, which neighbouring slots often ask for twice.
struct LastFade(f64, f64);

impl LastFade {
    #[inline(always)]
    fn of(&mut self, age: f64) -> f64 {
        if age != self.0 {
            *self = Self(age, (-age).exp());
        }
        self.1
    }
}

impl Mixture {
    fn new(kernel: usize, own: &Kernel, dimension: usize) -> Result<Self> {
        let shape = &own.shape;
        let slots_per_target = if shape.is_shared() { 1 } else { dimension };
        let (mut modes, mut starts) = (Vec::new(), vec![0]);
        memory::reserve(
            &mut modes,
            dimension * slots_per_target * shape.exponentials(0).len(),
            "the kernel's state",
        )?;
        for slot in 0..dimension * slots_per_target {
            modes.extend(shape.exponentials(slot));
            starts.push(modes.len());
        }
        let is_plain = slots_per_target == 1 && matches!(shape, Shape::Exponential { .. });
        let children = if is_plain { own.by_source(dimension)? } else { Vec::new() };
        Ok(Self { kernel, slots_per_target, modes, starts, children })
    }
}

impl Tracker {
    pub fn new(process: &Process) -> Result<Self> {
        let (spec, dimension) = (process.spec().clone(), process.dimension());
        ensure!(Undefined: spec.gamma_shape.is_none(), "a Gamma renewal process can be simulated, but cadlag gives no intensity for it");
        let (mut mixtures, mut rectangles, mut reach) = (Vec::new(), Vec::new(), 0f64);
        for (index, kernel) in spec.kernels.iter().enumerate() {
            if let Shape::Rectangular { delay, width } = &kernel.shape {
                reach = delay
                    .iter()
                    .zip(width)
                    .fold(reach, |reach, (delay, width)| reach.max(delay + width));
                rectangles.push(index);
            } else {
                mixtures.push(Mixture::new(index, kernel, dimension)?);
            }
        }
        let fading = |mixture: &Mixture| {
            let masses = memory::zeros(&[mixture.modes.len()], "the kernel's state")?;
            Ok(Fading { stamps: vec![0.0; mixture.starts.len() - 1], masses })
        };
        Ok(Self {
            fading: mixtures.iter().map(fading).collect::<Result<_>>()?,
            recent: VecDeque::new(),
            promised: vec![0.0; dimension],
            fixed: Arc::new(Fixed {
                baseline_masses: spec.baseline.masses()?,
                spec,
                dimension,
                mixtures,
                rectangles,
                reach,
            }),
        })
    }

    pub fn spec(&self) -> &Spec {
        &self.fixed.spec
    }

    pub fn dimension(&self) -> usize {
        self.fixed.dimension
    }

    /// Forgets all events.
    pub fn reset(&mut self) {
        for fading in &mut self.fading {
            fading.stamps.fill(0.0);
            fading.masses.fill(0.0);
        }
        self.recent.clear();
        self.promised.fill(0.0);
    }

    /// Makes room for so many events under the rectangles.
    pub fn reserve(&mut self, events: usize) {
        self.recent.reserve(if self.fixed.rectangles.is_empty() { 0 } else { events });
    }

    /// The events that the rectangles still cover at `time`.
    pub fn covered(&self, time: f64) -> usize {
        self.recent.len() - self.recent.partition_point(|event| time - event.0 > self.fixed.reach)
    }

    pub fn observe(&mut self, time: f64, source: usize) {
        let (fixed, mut fade) = (&*self.fixed, LastFade(0.0, 1.0));
        let ratios = |kernel: usize| {
            fixed.spec.kernels[kernel].branching[source..].iter().step_by(fixed.dimension)
        };
        for (mixture, fading) in fixed.mixtures.iter().zip(&mut self.fading) {
            if let Some(children) = mixture.children.chunks_exact(fixed.dimension).nth(source) {
                let fade = fade.of(mixture.modes[0].0 * (time - fading.stamps[0]));
                let sums = fading.masses.iter_mut().zip(&mut self.promised);
                for (((mass, promised), stamp), ratio) in sums.zip(&mut fading.stamps).zip(children)
                {
                    (*mass, *promised, *stamp) = (*mass * fade + ratio, *promised + ratio, time);
                }
                continue;
            }
            let own = source.min(mixture.slots_per_target - 1);
            for (target, &ratio) in
                ratios(mixture.kernel).enumerate().filter(|(_, ratio)| **ratio != 0.0)
            {
                let slot = target * mixture.slots_per_target + own;
                let lag = time - std::mem::replace(&mut fading.stamps[slot], time);
                for mode in mixture.starts[slot]..mixture.starts[slot + 1] {
                    let (decay, share) = mixture.modes[mode];
                    fading.masses[mode] =
                        fading.masses[mode] * fade.of(decay * lag) + ratio * share;
                    self.promised[target] += ratio * share;
                }
            }
        }
        for &kernel in &fixed.rectangles {
            self.promised
                .iter_mut()
                .zip(ratios(kernel))
                .for_each(|(promised, ratio)| *promised += ratio);
        }
        if !fixed.rectangles.is_empty() {
            self.recent.drain(..self.recent.len() - self.covered(time));
            self.recent.push_back((time, source));
        }
    }

    /// The sum over the exponentials of `term(decay, children still to come)`, and over the covered
    /// events of `rectangle(shape, pair, lag, branching)`.
    #[inline(always)]
    fn sum(
        &self,
        target: usize,
        time: f64,
        term: impl Fn(f64, f64) -> f64,
        rectangle: impl Fn(&Shape, usize, f64, f64) -> f64,
    ) -> f64 {
        let (fixed, mut sum) = (&*self.fixed, 0.0);
        for (mixture, fading) in fixed.mixtures.iter().zip(&self.fading) {
            for slot in target * mixture.slots_per_target..(target + 1) * mixture.slots_per_target {
                let lag = time - fading.stamps[slot];
                for mode in (mixture.starts[slot]..mixture.starts[slot + 1])
                    .filter(|&mode| fading.masses[mode] != 0.0)
                {
                    let decay = mixture.modes[mode].0;
                    sum += term(
                        decay,
                        if lag == 0.0 {
                            fading.masses[mode]
                        } else {
                            fading.masses[mode] * (-decay * lag).exp()
                        },
                    );
                }
            }
        }
        for kernel in fixed.rectangles.iter().map(|&kernel| &fixed.spec.kernels[kernel]) {
            for &(earlier, source) in &self.recent {
                let pair = target * fixed.dimension + source;
                sum += rectangle(&kernel.shape, pair, time - earlier, kernel.branching[pair]);
            }
        }
        sum
    }

    pub fn intensity(&self, target: usize, time: f64) -> f64 {
        let Spec { baseline, link, .. } = self.spec();
        let excitation = self.sum(
            target,
            time,
            |decay, mass| decay * mass,
            |shape, pair, lag, ratio| ratio * shape.density(pair, lag),
        );
        link.apply(baseline.rate(baseline.piece(time), target, time) + excitation)
    }

    /// The integral of the intensity from 0, under the linear link.
    pub fn linear_compensator(&self, target: usize, time: f64) -> f64 {
        let (baseline, piece) = (&self.spec().baseline, self.spec().baseline.piece(time));
        let to_come = self.sum(
            target,
            time,
            |_, mass| mass,
            |shape, pair, lag, ratio| ratio * shape.survival(pair, lag),
        );
        self.fixed.baseline_masses[piece * self.dimension() + target]
            + baseline.mass(piece, target, time)
            + (self.promised[target] - to_come)
    }

    /// The intensity stays under this from `time` until the next event or [`Self::next_knot`].
    pub fn bound(&self, target: usize, time: f64) -> f64 {
        let (Spec { baseline, link, .. }, piece) = (self.spec(), self.spec().baseline.piece(time));
        let height = |shape: &Shape, pair: usize, lag: f64, ratio: f64| match shape {
            Shape::Rectangular { width, .. } if shape.survival(pair, lag) > 0.0 => {
                ratio.max(0.0) / width[pair]
            }
            _ => 0.0,
        };
        let highest = baseline
            .rate(piece, target, time)
            .max(baseline.row(baseline.closing_knot(piece))[target]);
        link.apply(highest + self.sum(target, time, |decay, mass| decay * mass.max(0.0), height))
    }

    /// The baseline's first knot after `time`.
    pub fn next_knot(&self, time: f64) -> f64 {
        self.spec().baseline.end(self.spec().baseline.piece(time))
    }

    /// The first time after `time` at which the baseline or a rectangle of `target` has an edge.
    pub fn next_edge(&self, target: usize, time: f64) -> f64 {
        let mut first = self.next_knot(time);
        for kernel in &self.spec().kernels {
            let Shape::Rectangular { delay, width } = &kernel.shape else { continue };
            for &(earlier, source) in &self.recent {
                let pair = target * self.dimension() + source;
                let edges = [earlier + delay[pair], earlier + delay[pair] + width[pair]];
                first = edges.into_iter().filter(|&edge| edge > time).fold(first, f64::min);
            }
        }
        first
    }

    /// The largest decay; 0 if there is none.
    pub fn fastest_decay(&self) -> f64 {
        self.fixed
            .mixtures
            .iter()
            .flat_map(|mixture| &mixture.modes)
            .fold(0.0, |fastest, mode| mode.0.max(fastest))
    }
}
