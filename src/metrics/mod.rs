//! Distances between two samples of sequences. Lower is closer.
//!
//! Both samples must share one horizon. A figure that the data do not define is
//! [`Error::Undefined`](crate::Error::Undefined), with the reason.

mod correlation;
mod distance;
mod energy;
mod histogram;
mod signature;
mod transport;

pub use correlation::{PCD_MIN_COUNT, acd, autocorrelation, pcd};
pub use distance::{distance_matrix, distance_matrix_into};
pub use energy::energy_distance;
pub use histogram::{Histograms, log_gap_histograms, rate_histograms};
pub use signature::sig_w1;
pub use transport::wasserstein;
