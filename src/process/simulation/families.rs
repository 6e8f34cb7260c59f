//! The random choices that samplers share: how many children, and of which kind.

use rand::RngExt;
use rand_distr::Poisson;
use rand_distr::weighted::WeightedAliasIndex;

use crate::random::Stream;
use crate::{Error, Result, memory};

/// A choice among weighted options. With one option, or no weight, it is 0 and takes no randomness.
pub(super) struct Choice(Option<WeightedAliasIndex<f64>>);

impl Choice {
    pub fn new(weights: &[f64]) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        memory::ensure_fits(32.0 * weights.len() as f64, "the table of choices")?;
        let table = (weights.len() > 1 && total > 0.0).then(|| {
            WeightedAliasIndex::new(weights.iter().map(|weight| weight / total).collect())
        });
        table
            .transpose()
            .map(Self)
            .map_err(|cause| Error::Invalid(format!("the rates are out of range: {cause}")))
    }

    #[inline(always)]
    pub fn draw(&self, stream: &mut Stream) -> usize {
        self.0.as_ref().map_or(0, |table| stream.sample(table))
    }
}

/// Counts up to this are drawn without a branch.
pub(super) const FEW: usize = 4;

/// Above this mean, searching the distribution function takes too long.
const LARGE_MEAN: f64 = 30.0;

/// A Poisson count.
pub(in crate::process) struct Count {
    mean: f64,
    /// The distribution function at the first few counts.
    below: [f64; FEW],
    large: Option<Poisson<f64>>,
}

impl Count {
    pub fn new(mean: f64) -> Result<Self> {
        memory::ensure_fits(16.0 * mean, "the children of one event")?;
        Ok(Self::given_none(mean, (-mean).exp()))
    }

    /// From the chance of 0, for a mean that is known to be in range.
    #[inline(always)]
    pub fn given_none(mean: f64, mut chance: f64) -> Self {
        let (mut below, mut sum) = ([0.0; FEW], 0.0);
        for (count, below) in (1..).zip(&mut below).filter(|_| mean <= LARGE_MEAN) {
            sum += chance;
            (*below, chance) = (sum, chance * mean * f64::from(count).recip());
        }
        let large = (mean > LARGE_MEAN).then(|| Poisson::new(mean).expect("it fits in memory"));
        Self { mean, below, large }
    }

    #[inline(always)]
    pub fn draw(&self, stream: &mut Stream) -> usize {
        let uniform: f64 = stream.random();
        let count = self.below.iter().map(|&below| usize::from(uniform >= below)).sum();
        if count < FEW { count } else { self.draw_many(uniform, stream) }
    }

    #[cold]
    fn draw_many(&self, mut uniform: f64, stream: &mut Stream) -> usize {
        if let Some(large) = &self.large {
            return stream.sample(large) as usize;
        }
        let (mut count, mut chance) = (0, (-self.mean).exp());
        while uniform >= chance && chance > 1e-18 {
            count += 1;
            (uniform, chance) = (uniform - chance, chance * self.mean / count as f64);
        }
        count
    }
}

/// Independent Poisson counts of several kinds, as one count and a choice for each.
pub(super) struct Family {
    pub size: Count,
    pub kind: Choice,
}

impl Family {
    pub fn new(means: &[f64]) -> Result<Self> {
        Ok(Self { size: Count::new(means.iter().sum())?, kind: Choice::new(means)? })
    }

    /// The children of each source, whose kinds are `kernel * dimension + target`.
    pub fn of_sources(spec: &crate::process::Spec) -> Result<Vec<Self>> {
        let dimension = spec.baseline.dimension();
        let family = |source: usize| {
            let columns = spec
                .kernels
                .iter()
                .flat_map(|kernel| kernel.branching[source..].iter().step_by(dimension));
            Self::new(&Vec::from_iter(columns.copied()))
        };
        (0..dimension).map(family).collect()
    }
}
