//! Ctrl-C, and a scheduler's request to stop.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cluster::Ranks;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on these signals end each run of the loop after its step, instead of the process.
pub fn listen() -> std::io::Result<()> {
    [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize).map(drop)
    })
}

/// The number of the signal that has come to any of the ranks.
pub fn signal(ranks: &Ranks) -> Option<u8> {
    ranks.gather(SIGNAL.load(Ordering::Relaxed) as u8).into_iter().find(|&signal| signal > 0)
}
