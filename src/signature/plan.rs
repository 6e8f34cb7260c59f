//! What to compute from a batch of paths, with the checks on the arguments.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ndarray::Array2;

use super::batch::Batch;
use super::lanes::MAX_LANES;
use super::logarithm::Logarithm;
use super::{Real, Shape, Transforms};
use crate::context::{ranges, take};
use crate::error::ensure;
use crate::events::Paths;
use crate::simd::Level;
use crate::{Context, Result, dispatch, memory};

/// Signatures that are only a step on the way are worked out about this many terms at a time.
const TERMS_AT_ONCE: usize = 1 << 16;

/// What the entries of a result stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// The signature: an entry for each word.
    #[default]
    Words,
    /// The log-signature's coefficients at the Lyndon words.
    LyndonWords,
    /// The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
    LyndonBrackets,
}

/// A kind of signature, prepared once for any number of batches.
///
/// A path of fewer than two points has the signature of no motion, all zeros, and a zero gradient.
/// A repeated point changes nothing. A point that is not finite is an error.
#[derive(Clone, Debug)]
pub struct Plan {
    channels: usize,
    pub(super) transforms: Transforms,
    pub(super) shape: Shape,
    pub(super) logarithm: Option<Arc<Logarithm>>,
}

impl Plan {
    /// The plain signature of paths with `channels` channels.
    pub fn new(channels: usize, depth: usize) -> Result<Self> {
        Self::with(channels, depth, Basis::Words, Transforms::default())
    }

    /// Any kind. `channels` are those of the paths as given, before the transforms.
    pub fn with(
        channels: usize,
        depth: usize,
        basis: Basis,
        transforms: Transforms,
    ) -> Result<Self> {
        ensure!(channels > 0, "channels must be at least 1");
        let shape = Shape::new(transforms.channels(channels), depth)?;
        let logarithm =
            (basis != Basis::Words).then(|| Logarithm::new(&shape, basis == Basis::LyndonBrackets));
        Ok(Self { channels, transforms, shape, logarithm: logarithm.transpose()?.map(Arc::new) })
    }

    /// The channels of the paths, before the transforms.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The layout of the signature, after the transforms.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The entries that each path gives.
    pub fn terms(&self) -> usize {
        self.logarithm.as_ref().map_or(self.shape.terms(), |logarithm| logarithm.words.len())
    }

    /// The word that an entry stands for. Its letters are channels after the transforms, from 0.
    pub fn word(&self, entry: usize) -> Result<Vec<usize>> {
        ensure!(entry < self.terms(), "there is no entry {entry}: the plan has {}", self.terms());
        Ok(self.shape.word(
            self.logarithm.as_ref().map_or(entry, |logarithm| logarithm.words[entry] as usize),
        ))
    }

    pub(super) fn batch<'a, F: Real>(
        &'a self,
        context: &'a Context,
        paths: Paths<'a, F>,
    ) -> Result<Batch<'a, F>> {
        ensure!(
            paths.channels() == self.channels,
            "the paths have {} channels, but the plan has {}",
            paths.channels(),
            self.channels
        );
        ensure_finite(paths.points(), self.channels, "points")?;
        Ok(Batch {
            context,
            shape: &self.shape,
            transforms: self.transforms,
            paths,
            is_for_logarithm: self.logarithm.is_some(),
        })
    }

    /// Cuts a batch into chunks whose signatures can be held at once.
    pub(super) fn chunks(&self, count: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let terms = self.shape.terms();
        let fewest = if terms <= TERMS_AT_ONCE { MAX_LANES } else { 1 };
        ranges(count, (TERMS_AT_ONCE / terms).clamp(fewest, 256).next_power_of_two())
    }

    fn signatures<F: Real>(&self, batch: &Batch<F>, chunk: Range<usize>) -> Result<Vec<F>> {
        let mut rows = memory::zeros(&[chunk.len(), self.shape.terms()], "the signatures")?;
        batch.forward(chunk.start, &mut rows)?;
        Ok(rows)
    }

    /// Writes the rows of one chunk.
    pub(super) fn compute_chunk<F: Real>(
        &self,
        batch: &Batch<F>,
        chunk: Range<usize>,
        out: &mut [F],
    ) -> Result<()> {
        let Some(logarithm) = &self.logarithm else { return batch.forward(chunk.start, out) };
        let rows = self.signatures(batch, chunk)?;
        dispatch!(batch.context.level(), simd => logarithm.forward(simd, &rows, out))
    }

    /// One row for each path.
    pub fn compute<F: Real>(&self, context: &Context, paths: Paths<F>) -> Result<Array2<F>> {
        let mut out = memory::matrix(paths.count(), self.terms(), "the signatures")?;
        self.compute_into(context, paths, out.as_slice_mut().expect("row-major"))?;
        Ok(out)
    }

    /// Like [`Self::compute`], into `out`, which is `[count, terms]`.
    pub fn compute_into<F: Real>(
        &self,
        context: &Context,
        paths: Paths<F>,
        mut out: &mut [F],
    ) -> Result<()> {
        memory::ensure_shape("out", out.len(), paths.count(), self.terms())?;
        let batch = self.batch(context, paths)?;
        if self.logarithm.is_none() {
            return batch.forward(0, out);
        }
        let tasks = self
            .chunks(paths.count())
            .map(|chunk| (take(&mut out, chunk.len() * self.terms()), chunk));
        context.map(tasks, |(out, chunk)| self.compute_chunk(&batch, chunk, out))?;
        Ok(())
    }

    /// Given the gradient of a loss by the result of [`Self::compute`], writes its gradient by the
    /// points. The working memory does not grow with the length of a path.
    pub fn backward<F: Real>(
        &self,
        context: &Context,
        paths: Paths<F>,
        grad_signature: &[F],
        mut grad_points: &mut [F],
    ) -> Result<()> {
        memory::ensure_shape("grad_signature", grad_signature.len(), paths.count(), self.terms())?;
        memory::ensure_shape(
            "grad_points",
            grad_points.len(),
            paths.points().len() / paths.channels(),
            paths.channels(),
        )?;
        ensure_finite(grad_signature, self.terms(), "grad_signature")?;
        let batch = self.batch(context, paths)?;
        let Some(logarithm) = &self.logarithm else {
            return batch.backward(0, grad_signature, grad_points);
        };
        let numbers =
            |chunk: &Range<usize>| chunk.clone().map(|index| paths.path(index).len()).sum();
        let tasks = self
            .chunks(paths.count())
            .map(|chunk| (take(&mut grad_points, numbers(&chunk)), chunk));
        context.map(tasks, |(grad_points, chunk)| {
            let mut rows = self.signatures(&batch, chunk.clone())?;
            let pulls = &grad_signature[chunk.start * self.terms()..chunk.end * self.terms()];
            dispatch!(context.level(), simd => logarithm.backward(simd, &mut rows, pulls))?;
            batch.backward(chunk.start, &rows, grad_points)
        })?;
        Ok(())
    }
}

/// Only what is not finite leaves anything when it is multiplied by 0.
#[simd]
fn are_finite<S: Simd, F: Real>(simd: S, values: &[F]) -> bool {
    let (zero, lanes) = (F::Native::<S>::splat(simd, F::zero()), F::Native::<S>::LEN);
    let (runs, mut sums) = (values.chunks_exact(4 * lanes), [zero; 4]);
    let rest = runs.remainder();
    for run in runs {
        for (sum, values) in sums.iter_mut().zip(run.chunks_exact(lanes)) {
            *sum += F::Native::<S>::from_slice(simd, values) * zero;
        }
    }
    (sums[0] + sums[1] + sums[2] + sums[3]).reduce_sum().is_finite()
        && rest.iter().all(|value| value.is_finite())
}

pub(super) fn is_finite<F: Real>(values: &[F]) -> bool {
    dispatch!(Level::new(), simd => are_finite(simd, values))
}

/// Names the first entry of a matrix that is not finite.
pub(super) fn ensure_finite<F: Real>(values: &[F], columns: usize, name: &str) -> Result<()> {
    if values.len() > 64 && is_finite(values) {
        return Ok(());
    }
    for (at, value) in values.iter().enumerate() {
        ensure!(
            value.is_finite(),
            "{name}[{}][{}] is {value}, not a finite number",
            at / columns,
            at % columns
        );
    }
    Ok(())
}
