//! What to compute from a batch of paths, with the checks on the arguments.

use ndarray::Array2;

use super::batch::Batch;
use super::{Real, Shape, Transforms};
use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Result, memory};

/// A kind of signature, prepared once for any number of batches.
///
/// A path of fewer than two points has the signature of no motion, all zeros, and a zero gradient.
/// A repeated point changes nothing. A point that is not finite is an error.
#[derive(Clone, Debug)]
pub struct Plan {
    channels: usize,
    transforms: Transforms,
    shape: Shape,
}

impl Plan {
    /// The plain signature of paths with `channels` channels.
    pub fn new(channels: usize, depth: usize) -> Result<Self> {
        Ok(Self {
            channels,
            transforms: Transforms::default(),
            shape: Shape::new(channels, depth)?,
        })
    }

    /// The layout of the signature, after the transforms.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The numbers that each path gives.
    pub fn terms(&self) -> usize {
        self.shape.terms()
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
        Ok(Batch { context, shape: &self.shape, transforms: self.transforms, paths })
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
        out: &mut [F],
    ) -> Result<()> {
        memory::ensure_shape("out", out.len(), paths.count(), self.terms())?;
        self.batch(context, paths)?.forward(0, out)
    }

    /// Given the gradient of a loss by the result of [`Self::compute`], writes its gradient by the
    /// points. The working memory does not grow with the length of a path.
    pub fn backward<F: Real>(
        &self,
        context: &Context,
        paths: Paths<F>,
        grad_signature: &[F],
        grad_points: &mut [F],
    ) -> Result<()> {
        memory::ensure_shape("grad_signature", grad_signature.len(), paths.count(), self.terms())?;
        memory::ensure_shape(
            "grad_points",
            grad_points.len(),
            paths.points().len() / paths.channels(),
            paths.channels(),
        )?;
        ensure_finite(grad_signature, self.terms(), "grad_signature")?;
        self.batch(context, paths)?.backward(0, grad_signature, grad_points)
    }
}

/// Names the first entry of a matrix that is not finite.
pub(super) fn ensure_finite<F: Real>(values: &[F], columns: usize, name: &str) -> Result<()> {
    // Without an early exit, the usual case vectorises.
    if values.iter().fold(true, |all, value| all & (value.abs() <= F::max_value())) {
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
