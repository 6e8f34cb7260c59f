//! Truncated signatures and log-signatures of polylines, and their gradients.
//!
//! ```
//! use cadlag::{Context, events::Paths, signature::Plan};
//!
//! let right_then_up = Paths::new(&[0.0, 0.0, 1.0, 0.0, 1.0, 1.0], 2, &[0, 3])?;
//! let signature = Plan::new(2, 2)?.compute(&Context::default(), right_then_up)?;
//! assert_eq!(signature.row(0).to_vec(), [1.0, 1.0, 0.5, 1.0, 0.0, 0.5]);
//! # Ok::<(), cadlag::Error>(())
//! ```

mod algebra;
mod batch;
mod engine;
mod lanes;
mod logarithm;
pub mod lyndon;
mod moments;
mod plan;
mod shape;
mod stream;
mod transform;

pub use moments::Moments;
pub use plan::{Basis, Plan};
pub use shape::{MAX_DEPTH, MAX_TERMS, Shape};
pub use stream::Stream;
pub use transform::Transforms;

/// `f32` or `f64`.
pub trait Real:
    engine::Engine + fearless_simd::SimdFloatElement + num_traits::Float + bytemuck::Pod + Send + Sync
{
    /// The nearest value to `value`.
    fn of(value: f64) -> Self;

    /// The same value as `f64`.
    fn wide(self) -> f64;
}

impl Real for f32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn wide(self) -> f64 {
        self.into()
    }
}

impl Real for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn wide(self) -> f64 {
        self
    }
}
