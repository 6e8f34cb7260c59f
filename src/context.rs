//! Threads, cancellation and the SIMD level of a call.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, Mutex};

use fearless_simd::Level;
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::ensure;
use crate::{Error, Result, memory};

/// The most threads that a context may have.
pub const MAX_THREADS: usize = 4096;

const ONCE: &str = "each task runs once";

pub(crate) const THREAD_NAME: &str = "cadlag-worker";

/// Where a call runs. No result depends on the number of threads.
///
/// The default runs on the calling thread and starts none.
#[derive(Debug)]
pub struct Context {
    /// The pool, and the process that started its threads.
    pool: Option<(Arc<ThreadPool>, u32)>,
    cancelled: Arc<AtomicBool>,
    /// A flag of the host's, which cancels too.
    interrupt: Option<&'static AtomicI32>,
    level: Level,
}

impl Default for Context {
    fn default() -> Self {
        Self { pool: None, cancelled: Arc::default(), interrupt: None, level: Level::new() }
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
            context.pool = Some((Arc::new(pool), std::process::id()));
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
        Self { pool: None, cancelled: self.cancelled.clone(), ..*self }
    }

    /// A context on the same threads, with a cancel flag of its own. It is also cancelled while
    /// `interrupt` is not 0.
    pub fn share(&self, interrupt: Option<&'static AtomicI32>) -> Self {
        Self { pool: self.pool.clone(), cancelled: Arc::default(), interrupt, level: self.level }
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
        let is_interrupted = self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed) != 0);
        if is_interrupted || self.cancelled.load(Ordering::Relaxed) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Applies `work` to each task, in parallel, and returns the results in order.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let tasks: Vec<T> = tasks.into_iter().collect();
        if tasks.len() > 1 {
            memory::ensure_room(0.0, "the work")?;
        }
        let work = |task| self.check().and_then(|()| work(task));
        let Some(pool) = (tasks.len() > 1).then(|| self.pool()).flatten() else {
            return tasks.into_iter().map(work).collect();
        };
        let slots = Vec::from_iter(tasks.into_iter().map(|task| Mutex::new((Some(task), None))));
        each_in_pool(pool, slots.len(), &|at| {
            let mut slot = slots[at].lock().expect(ONCE);
            slot.1 = Some(work(slot.0.take().expect(ONCE))?);
            Ok(())
        })?;
        Ok(slots.into_iter().map(|slot| slot.into_inner().expect(ONCE).1.expect(ONCE)).collect())
    }

    /// Runs `work` inside the pool, so that its many short calls of [`Self::map`] need no hand-over.
    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let (mut work, mut result) = (Some(work), None);
        let once: &mut (dyn FnMut() + Send) = &mut || result = work.take().map(|work| work());
        match self.pool() {
            Some(pool) => pool.install(once),
            None => once(),
        }
        result.expect(ONCE)
    }

    /// A forked child inherits the pool but not its threads, so it works alone.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool
            .as_ref()
            .filter(|(_, owner)| *owner == std::process::id())
            .map(|(pool, _)| &**pool)
    }
}

/// It is not generic, so that the library holds rayon's code once and not for each kind of task.
fn each_in_pool(
    pool: &ThreadPool,
    count: usize,
    work: &(dyn Fn(usize) -> Result<()> + Sync),
) -> Result<()> {
    pool.install(|| (0..count).into_par_iter().with_max_len(1).try_for_each(work))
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
