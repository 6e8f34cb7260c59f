//! Distances between two samples of sequences. Lower is closer.
//!
//! Both samples must share one horizon. A figure that the data do not define is
//! [`Error::Undefined`](crate::Error::Undefined), with the reason.

mod comparison;
mod copying;
mod correlation;
mod distance;
mod energy;
mod evaluation;
mod forecast;
mod histogram;
mod marks;
mod metric;
mod resample;
mod signature;
mod transport;
mod two_sample;

pub use comparison::{Standing, compare, ranks};
pub use copying::{Closeness, Copying, copying, nearest_distances};
pub use correlation::{PCD_MIN_COUNT, acd, autocorrelation, pcd};
pub use distance::{distance_matrix, distance_matrix_into};
pub use energy::energy_distance;
pub use evaluation::{
    Evaluation, Finding, Options, Samples, Score, Team, W1_SEQUENCES, evaluate, evaluate_in,
};
pub use forecast::ForecastScores;
pub use histogram::{Histograms, log_gap_histograms, rate_histograms};
pub use marks::MarkClasses;
pub use metric::Metric;
pub use resample::{at_most, block_length};
pub use signature::sig_w1;
pub use transport::wasserstein;
pub use two_sample::{Aspect, TwoSampleTest, two_sample_test};
