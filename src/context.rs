//! Threads, cancellation and the SIMD level of a call.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::ensure;
use crate::{Error, Result};

/// The most threads that a context may have.
pub const MAX_THREADS: usize = 4096;

pub(crate) const THREAD_NAME: &str = "cadlag-worker";

/// Where a call runs. No result depends on the number of threads.
///
/// The default runs on the calling thread and starts none.
#[derive(Debug)]
pub struct Context {
    /// The pool, and the process that started its threads.
    pool: Option<(ThreadPool, u32)>,
    cancelled: Arc<AtomicBool>,
    level: Level,
}

impl Default for Context {
    fn default() -> Self {
        Self { pool: None, cancelled: Arc::default(), level: Level::new() }
    }
}

impl Context {
    /// A context with its own pool of `threads` threads; 0 means one for each core.
    pub fn new(threads: usize) -> Result<Self> {
        ensure!(TooLarge: threads <= MAX_THREADS, "{threads} threads is past the limit of {MAX_THREADS}");
        let threads = match threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            _ => threads,
        };
        let mut context = Self::default();
        if threads > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(threads);
            let pool = builder.thread_name(|_| THREAD_NAME.into()).build().map_err(|cause| {
                Error::TooLarge(format!("cannot start {threads} threads: {cause}"))
            })?;
            context.pool = Some((pool, std::process::id()));
        }
        Ok(context)
    }

    /// Runs the kernels at `level`, one of [`crate::simd::levels`], instead of the best one.
    pub fn with_level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// For work inside a task: the same level and cancel flag, and no threads.
    pub fn alone(&self) -> Self {
        Self { pool: None, cancelled: self.cancelled.clone(), level: self.level }
    }

    /// The SIMD level of the kernels.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The number of threads that share the work.
    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// While set, running and later calls on this context end with [`Error::Cancelled`].
    pub fn set_cancelled(&self, cancelled: bool) {
        self.cancelled.store(cancelled, Ordering::Relaxed);
    }

    /// Fails if the context is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Applies `work` to each task, in parallel, and returns the results in order.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let tasks: Vec<T> = tasks.into_iter().collect();
        let work = |task| self.check().and_then(|()| work(task));
        match (tasks.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                pool.install(|| tasks.into_par_iter().with_max_len(1).map(work).collect())
            }
            None => tasks.into_iter().map(work).collect(),
        }
    }

    /// Runs `work` inside the pool, so that its many short calls of [`Self::map`] need no hand-over.
    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// A forked child inherits the pool but not its threads, so it works alone.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|(_, owner)| *owner == std::process::id()).map(|(pool, _)| pool)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if self.pool().is_none() {
            // In a forked child, stopping the pool could wait on a lock that no thread will release.
            std::mem::forget(self.pool.take());
        }
    }
}

/// Cuts `0..len` into ranges of `size` items; the last may be shorter.
pub fn ranges(len: usize, size: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    (0..len).step_by(size).map(move |start| start..len.min(start.saturating_add(size)))
}

/// Splits the first `len` items off `rest`, to hand them to a task.
#[inline(always)]
pub(crate) fn take<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len).expect("the parts add up to the whole")
}
