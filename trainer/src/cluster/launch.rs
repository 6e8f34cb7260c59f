//! The start and the end of a program, alone or under `mpirun` or `srun`.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Error, Result};
use cadlag::Context;
use clap::Args;
use serde::{Deserialize, Serialize};

use super::{ALONE, Ranks};

/// Where Open MPI, MPICH and Slurm give the number of processes that they started.
const SIZES: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];

static SPEAKS: AtomicBool = AtomicBool::new(true);

/// Whether this process is the one that says the job's notes.
pub fn speaks() -> bool {
    SPEAKS.load(Ordering::Relaxed)
}

#[derive(Args)]
pub struct Launch {
    /// Threads of each process; 0 for its share of the cores. No result depends on it
    #[arg(long, global = true, default_value_t = 0)]
    threads: usize,
    /// Under mpirun or srun, do a whole job in each process, instead of one together
    #[arg(long, global = true)]
    alone: bool,
}

/// How a program ends badly.
#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    pub status: u8,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { message: format!("error: {error:#}"), status: 1 }
    }
}

impl Failure {
    pub(super) fn report(self) -> u8 {
        crate::note!("{}", self.message);
        self.status
    }
}

/// The number of processes that were started with this one, if there are several.
fn launched() -> Option<usize> {
    let size = |name: &&str| std::env::var(name).ok()?.parse().ok();
    // What is typed into the shell of `srun --pty` runs once.
    let is_typed = std::env::var_os("SLURM_PTY_PORT").is_some();
    SIZES[..SIZES.len() - usize::from(is_typed)].iter().find_map(size).filter(|&size| size > 1)
}

impl Launch {
    /// Runs `work` on each rank.
    pub fn run(&self, work: impl FnOnce(&Context, &Ranks) -> Result<(), Failure>) -> ExitCode {
        let outcome = match launched().filter(|_| !self.alone) {
            Some(size) => self.run_on(size, work),
            None => Context::new(self.threads)
                .map_err(|cause| Error::from(cause).into())
                .and_then(|context| work(&context, &ALONE).map(|()| 0)),
        };
        outcome.unwrap_or_else(Failure::report).into()
    }

    #[cfg(not(feature = "mpi"))]
    fn run_on<W>(&self, size: usize, _: W) -> Result<u8, Failure> {
        Err(anyhow::anyhow!(
            "{size} processes were started, but this build has no MPI, so each would do the whole job: build with `--features mpi`, or give --alone if they have different jobs"
        )
        .into())
    }

    #[cfg(feature = "mpi")]
    fn run_on(
        &self,
        size: usize,
        work: impl FnOnce(&Context, &Ranks) -> Result<(), Failure>,
    ) -> Result<u8, Failure> {
        let job = super::mpi::Job::start()?;
        let ranks = &job.ranks();
        SPEAKS.store(ranks.is_leader(), Ordering::Relaxed);
        let context = job.machine().and_then(|machine| self.context(ranks, size, machine));
        let outcome = context.map_err(Failure::from).and_then(|context| work(&context, ranks));
        Ok(job.finish(outcome.err()))
    }

    /// A context with this rank's share of the cores, and the SIMD level that all ranks have.
    #[cfg(feature = "mpi")]
    fn context(&self, ranks: &Ranks, size: usize, machine: String) -> Result<Context> {
        anyhow::ensure!(
            ranks.size() == size,
            "{size} processes were started, but MPI joins {} of them: use the mpirun of the MPI that cadlag was built with, or `srun --mpi=pmix`",
            ranks.size()
        );
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let place =
            machine + status.lines().find(|own| own.starts_with("Cpus_allowed")).unwrap_or("");
        let sharers = ranks.gather(place.clone()).into_iter().filter(|own| *own == place).count();
        let threads = match self.threads {
            0 => (std::thread::available_parallelism()?.get() / sharers).max(1),
            given => given,
        };
        let levels = cadlag::simd::levels();
        let common = ranks.gather(levels.len()).into_iter().fold(levels.len(), usize::min);
        Ok(Context::new(threads)?.with_level(levels[levels.len() - common]))
    }
}
