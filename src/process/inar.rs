//! Counts in discrete time: the integer-valued autoregression that a binned Hawkes process tends to.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use ndarray::Array3;

use super::simulation::Count;
use super::{Link, Process, Sign, ensure_dimension, ensure_entries, stability};
use crate::error::ensure;
use crate::simd::wide;
use crate::{Context, Result, dispatch, memory, random};

/// The share of a kernel that [`Process::to_inar`] may leave beyond its last lag.
const NEGLIGIBLE: f64 = 1e-15;

/// Fewer exponentials than this are quicker one by one.
const FEWEST_IN_LANES: usize = 4;

/// The count of mark `i` at step `t` is Poisson, with mean
/// `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Inar {
    baseline: Vec<f64>,
    /// `[source, lag, target]`, so that an event adds to one run of later means.
    effects: Vec<f64>,
}

impl Inar {
    /// `kernel` is `[lag, target, source]`, from lag 1. An explosive process is refused.
    pub fn new(baseline: &[f64], kernel: &[f64]) -> Result<Self> {
        let dimension = baseline.len();
        ensure_dimension(dimension)?;
        let (pairs, lags) = (dimension * dimension, kernel.len() / (dimension * dimension));
        memory::ensure_shape("kernel", kernel.len(), lags, pairs)?;
        ensure_entries("baseline", baseline, None, Sign::NotNegative)?;
        ensure_entries("kernel", kernel, None, Sign::NotNegative)?;
        let (mut effects, mut branching) =
            (memory::copied(kernel, "the kernel")?, vec![0.0; pairs]);
        for (at, &value) in kernel.iter().enumerate() {
            effects[at % dimension * lags * dimension + at / dimension] = value;
            branching[at % pairs] += value;
        }
        if !stability::is_stable(&branching, dimension) {
            return Err(stability::explosive(stability::spectral_radius(&branching, dimension)));
        }
        Ok(Self { baseline: baseline.to_vec(), effects })
    }

    /// Trials `first..first + count` of the endless sample that `seed` names, as `[trial, step, mark]`.
    pub fn simulate(
        &self,
        context: &Context,
        steps: usize,
        seed: u64,
        first: u64,
        count: usize,
    ) -> Result<Array3<u32>> {
        let shape = [count, steps, self.baseline.len()];
        let mut counts = memory::zeros(&shape, "the counts")?;
        self.simulate_into(context, steps, seed, first, &mut counts)?;
        Ok(Array3::from_shape_vec(shape, counts).expect("of that shape"))
    }

    /// Like [`Self::simulate`], for as many trials as `out` holds. Each starts with an empty past.
    pub fn simulate_into(
        &self,
        context: &Context,
        steps: usize,
        seed: u64,
        first: u64,
        out: &mut [u32],
    ) -> Result<()> {
        let dimension = self.baseline.len();
        ensure!(steps > 0, "steps must be at least 1");
        let size = steps.saturating_mul(dimension);
        memory::ensure_shape("out", out.len(), out.len() / size, size)?;
        random::ensure_addressable(first, out.len() / size)?;
        context.map(out.chunks_exact_mut(size).zip(first..), |(counts, trial)| {
            let stream = &mut random::stream(seed, trial);
            dispatch!(context.level(), simd => self.draw_trial(simd, context, stream, counts))
        })?;
        Ok(())
    }

    #[simd]
    fn draw_trial<S: Simd>(
        &self,
        simd: S,
        context: &Context,
        stream: &mut random::Stream,
        counts: &mut [u32],
    ) -> Result<()> {
        let (dimension, reach) = (self.baseline.len(), self.effects.len() / self.baseline.len());
        let mut means: Vec<f64> = memory::zeros(&[counts.len()], "the means")?;
        let (mut chances, mut fired) = (Vec::new(), vec![0; dimension]);
        for (step, counts) in counts.chunks_exact_mut(dimension).enumerate() {
            context.check()?;
            let (now, later) = means[step * dimension..].split_at_mut(dimension);
            now.iter_mut().zip(&self.baseline).for_each(|(mean, own)| *mean += own);
            if dimension < FEWEST_IN_LANES {
                chances.clear();
                chances.extend(now.iter().map(|mean| (-mean).exp()));
            } else {
                wide::fade(simd, now, &mut chances);
            }
            // Whether a count is 0 is a coin toss, so the marks are listed without a branch.
            let mut listed = 0;
            for (mark, (count, &mean)) in counts.iter_mut().zip(&*now).enumerate() {
                ensure!(TooLarge: mean < 1e8, "a mean count of {mean:.3e} is past the limit of 1e8");
                *count = Count::given_none(mean, chances[mark]).draw(stream) as u32;
                fired[listed] = mark;
                listed += usize::from(*count > 0);
            }
            for &mark in &fired[..listed] {
                let (effects, count) =
                    (&self.effects[mark * reach..][..reach], f64::from(counts[mark]));
                later.iter_mut().zip(effects).for_each(|(mean, effect)| *mean += count * effect);
            }
        }
        Ok(())
    }
}

impl Process {
    /// The same process in `steps` bins of `width`: lag `k` takes the kernel's mass from `k - 1` to
    /// `k` widths. It must be linear, with a constant baseline.
    pub fn to_inar(&self, width: f64, steps: usize) -> Result<Inar> {
        let (spec, pairs) = (&self.spec, self.dimension().pow(2));
        ensure_entries("width", &[width], None, Sign::Positive)?;
        ensure!(
            spec.baseline.is_constant() && spec.link == Link::Linear && spec.gamma_shape.is_none(),
            "an INAR process needs a linear Hawkes process with a constant baseline"
        );
        self.ensure_stable()?;
        let beyond = |lag: usize, pair: usize| -> f64 {
            spec.kernels
                .iter()
                .map(|kernel| {
                    kernel.branching[pair] * kernel.shape.survival(pair, lag as f64 * width)
                })
                .sum()
        };
        let mut kernel = Vec::new();
        for lag in
            (0..steps).take_while(|&lag| (0..pairs).any(|pair| beyond(lag, pair) > NEGLIGIBLE))
        {
            memory::reserve(&mut kernel, pairs, "the kernel")?;
            kernel.extend(
                (0..pairs).map(|pair| (beyond(lag, pair) - beyond(lag + 1, pair)).max(0.0)),
            );
        }
        Inar::new(&Vec::from_iter(spec.baseline.rates.iter().map(|rate| rate * width)), &kernel)
    }
}
