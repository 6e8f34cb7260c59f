//! The only code that calls MPI.

use std::mem::ManuallyDrop;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use mpi::Count;
use mpi::datatype::{Partition, PartitionMut};
use mpi::environment::{Threading, Universe};
use mpi::topology::{Color, SimpleCommunicator};
use mpi::traits::{Communicator, CommunicatorCollectives};

use super::{Failure, Link, Ranks};

/// A rank that has failed waits so long for the others to end too, and then ends them.
const PATIENCE: Duration = Duration::from_secs(3);
const NAP: Duration = Duration::from_millis(1);

/// Calls come from the pool's threads, and MPI takes one at a time.
static TURN: Mutex<()> = Mutex::new(());

struct Channel(SimpleCommunicator);

// SAFETY: a communicator is a handle that belongs to no thread, and `Job::start` has checked that
// MPI takes calls from any.
unsafe impl Send for Channel {}
// SAFETY: each use through a shared reference holds `TURN`.
unsafe impl Sync for Channel {}

fn turn() -> MutexGuard<'static, ()> {
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ranks_of(communicator: SimpleCommunicator) -> Ranks {
    let (rank, size) = (communicator.rank() as usize, communicator.size() as usize);
    Ranks::new(Some(Box::new(Channel(communicator))), rank, size)
}

fn count(words: usize) -> Count {
    words.try_into().expect("a rank sends and receives under 8 GiB at a time")
}

/// Where parts of these sizes start.
fn starts(counts: &[Count]) -> Vec<Count> {
    let start = |end: &mut usize, &own: &Count| {
        *end += own as usize;
        Some(count(*end) - own)
    };
    counts.iter().scan(0, start).collect()
}

type Parts<'a> = PartitionMut<'a, [u32], &'a [Count], Vec<Count>>;

fn receive(counts: &[Count], call: impl FnOnce(&mut Parts)) -> Vec<Vec<u32>> {
    let mut all = vec![0; counts.iter().map(|&own| own as usize).sum()];
    call(&mut PartitionMut::new(&mut all[..], counts, starts(counts)));
    let mut rest = &all[..];
    let part = |&own: &Count| rest.split_off(..own as usize).expect("it has that size").to_vec();
    counts.iter().map(part).collect()
}

impl Link for Channel {
    fn gather(&self, to_all: &[u32]) -> Vec<Vec<u32>> {
        let _turn = turn();
        let mut counts = vec![0; self.0.size() as usize];
        self.0.all_gather_into(&count(to_all.len()), &mut counts[..]);
        receive(&counts, |parts| self.0.all_gather_varcount_into(to_all, parts))
    }

    fn exchange(&self, to_each: &[Vec<u32>]) -> Vec<Vec<u32>> {
        let _turn = turn();
        let sent = Vec::from_iter(to_each.iter().map(|words| count(words.len())));
        let (mut counts, words) = (vec![0; sent.len()], to_each.concat());
        self.0.all_to_all_into(&sent[..], &mut counts[..]);
        let outgoing = Partition::new(&words[..], &sent[..], starts(&sent));
        receive(&counts, |parts| self.0.all_to_all_varcount_into(&outgoing, parts))
    }

    fn split(&self, team: usize) -> Ranks {
        let _turn = turn();
        let own = self.0.split_by_color(Color::with_value(count(team)));
        ranks_of(own.expect("each rank names a team"))
    }
}

/// MPI, from its start to its end.
pub struct Job {
    /// Dropping it waits for all ranks, so only [`Self::finish`] does.
    universe: ManuallyDrop<Universe>,
    /// For the last meeting, which a failed rank reaches while others are in another collective.
    exit: SimpleCommunicator,
}

impl Job {
    pub fn start() -> Result<Self> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Serialized).context("MPI starts once")?;
        let universe = ManuallyDrop::new(universe);
        ensure!(threading >= Threading::Serialized, "this MPI lacks MPI_THREAD_SERIALIZED");
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report(panic);
            SimpleCommunicator::world().abort(101)
        }));
        Ok(Self { exit: universe.world().duplicate(), universe })
    }

    pub fn ranks(&self) -> Ranks {
        ranks_of(self.universe.world())
    }

    pub fn machine(&self) -> Result<String> {
        Ok(mpi::environment::processor_name()?)
    }

    /// Waits for all ranks, and returns the job's exit status. The first failure is said once.
    pub fn finish(self, own: Option<Failure>) -> u8 {
        let (mut meeting, started) = (self.exit.immediate_barrier(), Instant::now());
        while let Err(open) = meeting.test() {
            if let Some(Failure { message, status }) = &own
                && started.elapsed() > PATIENCE
            {
                eprintln!("rank {}: {message}", self.exit.rank());
                self.exit.abort((*status).into());
            }
            meeting = open;
            std::thread::sleep(NAP);
        }
        let first = ranks_of(self.exit).gather(own).into_iter().flatten().next();
        let status = first.map_or(0, Failure::report);
        drop(ManuallyDrop::into_inner(self.universe));
        status
    }
}
