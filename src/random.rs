//! Randomness that is addressed, not consumed: each seed names an endless list of streams.

use rand::{Rng, SeedableRng};

use crate::Result;
use crate::error::ensure;

/// The generator behind every stream.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// Stream number `index` of `seed`.
pub fn stream(seed: u64, index: u64) -> Stream {
    Stream::seed_from_u64(Stream::seed_from_u64(seed).next_u64().wrapping_add(index))
}

/// A seed of its own for part number `index` of a job that was given `seed`.
pub fn subseed(seed: u64, index: u64) -> u64 {
    stream(seed, index).next_u64()
}

/// Checks that the streams `first..first + count` exist.
pub(crate) fn ensure_addressable(first: u64, count: usize) -> Result<()> {
    ensure!(
        first.checked_add(count as u64).is_some(),
        "first ({first}) plus count ({count}) does not fit in 64 bits"
    );
    Ok(())
}
