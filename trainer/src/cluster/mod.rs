//! The processes of a job under MPI, and what they do together.
//!
//! Parts are always joined in one order, so no result depends on the number of ranks. Each method
//! that talks must be called by all ranks, in the same order.

mod deal;
mod launch;
#[cfg(feature = "mpi")]
mod mpi;

use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, anyhow};
use bytemuck::{Pod, cast_slice};
use cadlag::Context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::deal::Deal;
pub use self::launch::{Failure, Launch, speaks};

/// Says a line on standard error, once for the whole job.
#[macro_export]
macro_rules! note {
    ($($words:tt)*) => {
        if $crate::cluster::speaks() { eprintln!($($words)*) }
    };
}

/// What can be sent to another rank.
pub trait Message: Serialize + DeserializeOwned + Send {}

impl<T: Serialize + DeserializeOwned + Send> Message for T {}

/// The collectives behind [`Ranks`]. Each returns what came from every rank.
trait Link: Send + Sync {
    fn gather(&self, to_all: &[u32]) -> Vec<Vec<u32>>;
    fn exchange(&self, to_each: &[Vec<u32>]) -> Vec<Vec<u32>>;
    fn split(&self, team: usize) -> Ranks;
}

/// What a rank has received, in how many collectives, and how long they took with their waiting.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Traffic {
    pub bytes: f64,
    pub collectives: f64,
    pub seconds: f64,
}

impl std::ops::AddAssign for Traffic {
    fn add_assign(&mut self, more: Self) {
        self.bytes += more.bytes;
        self.collectives += more.collectives;
        self.seconds += more.seconds;
    }
}

pub struct Ranks {
    link: Option<Box<dyn Link>>,
    rank: usize,
    size: usize,
    traffic: Mutex<Traffic>,
}

/// A job of one process.
pub static ALONE: Ranks = Ranks::new(None, 0, 1);

fn encode(message: &impl Serialize) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(&postcard::to_vec(message).expect("a message is plain data"))
}

fn decode<T: Message>(words: Vec<u32>) -> T {
    postcard::from_bytes(cast_slice(&words)).expect("the ranks are in step")
}

impl Ranks {
    const fn new(link: Option<Box<dyn Link>>, rank: usize, size: usize) -> Self {
        let traffic = Mutex::new(Traffic { bytes: 0.0, collectives: 0.0, seconds: 0.0 });
        Self { link, rank, size, traffic }
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_leader(&self) -> bool {
        self.rank == 0
    }

    /// The ranks that name the same `team`.
    pub fn split(&self, team: usize) -> Self {
        self.link.as_ref().map_or(Self::new(None, 0, 1), |link| link.split(team))
    }

    /// The traffic since the last call.
    pub fn take_traffic(&self) -> Traffic {
        std::mem::take(&mut self.traffic.lock().expect("counting does not panic"))
    }

    /// This rank's part of `0..len`.
    pub fn block(&self, len: usize) -> Range<usize> {
        self.block_of(self.rank, len)
    }

    fn block_of(&self, rank: usize, len: usize) -> Range<usize> {
        let edge = |rank: usize| (rank as u128 * len as u128).div_ceil(self.size as u128) as usize;
        edge(rank)..edge(rank + 1)
    }

    /// This rank's part of `0..len`, cut only between chunks of this size.
    pub fn whole_chunks(&self, len: usize, chunk: usize) -> Range<usize> {
        let Range { start, end } = self.block(len.div_ceil(chunk));
        len.min(start * chunk)..len.min(end * chunk)
    }

    /// Runs a collective, unless this rank is alone.
    fn talk(&self, call: impl FnOnce(&dyn Link) -> Vec<Vec<u32>>) -> Option<Vec<Vec<u32>>> {
        let link = self.link.as_deref().filter(|_| self.size > 1)?;
        let started = Instant::now();
        let received = call(link);
        let words = received.iter().map(Vec::len).sum::<usize>() - received[self.rank].len();
        let (bytes, seconds) = (4.0 * words as f64, started.elapsed().as_secs_f64());
        *self.traffic.lock().expect("counting does not panic") +=
            Traffic { bytes, collectives: 1.0, seconds };
        Some(received)
    }

    /// The message of every rank.
    pub fn gather<T: Message>(&self, own: T) -> Vec<T> {
        match self.talk(|link| link.gather(&encode(&own))) {
            Some(all) => all.into_iter().map(decode).collect(),
            None => vec![own],
        }
    }

    fn exchange<T: Message>(&self, to_each: Vec<T>) -> Vec<T> {
        self.talk(|link| link.exchange(&Vec::from_iter(to_each.iter().map(encode))))
            .map_or(to_each, |all| all.into_iter().map(decode).collect())
    }

    /// Makes the first failure of any rank that of all.
    pub fn together<T>(&self, own: Result<T>) -> Result<T> {
        let causes = self.gather(own.as_ref().err().map(|cause| format!("{cause:#}")));
        match causes.into_iter().enumerate().find_map(|(rank, cause)| Some((rank, cause?))) {
            Some((rank, cause)) if rank != self.rank => Err(anyhow!(cause)),
            _ => own,
        }
    }

    /// The leader works, and all get its result.
    pub fn ask_leader<T: Message>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let own = self.together(self.is_leader().then(work).transpose())?;
        Ok(self.gather(own).swap_remove(0).expect("the leader's result"))
    }

    /// Whether this holds on any rank.
    pub fn any(&self, own: bool) -> bool {
        self.gather(own).contains(&true)
    }

    pub fn total(&self, own: usize) -> usize {
        self.gather(own).into_iter().sum()
    }

    /// Where each rank's list starts among those of all.
    pub fn starts(&self, len: usize) -> Vec<usize> {
        let start = |end: &mut usize, len| Some(std::mem::replace(end, *end + len));
        self.gather(len).into_iter().scan(0, start).collect()
    }

    /// The lists of all ranks, end to end.
    pub fn join<T: Message>(&self, own: Vec<T>) -> Vec<T> {
        self.gather(own).into_iter().flatten().collect()
    }

    /// Works on this rank's own tasks, on its threads, and returns the results of all ranks.
    pub fn map_own<T: Send, R: Message>(
        &self,
        context: &Context,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let own = context.map(tasks, |task| Ok(work(task)))?.into_iter().collect();
        Ok(self.join(self.together(own)?))
    }

    /// [`Self::map_own`] on a block of the tasks that all ranks have.
    pub fn map<T: Send, R: Message>(
        &self,
        context: &Context,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut tasks = Vec::from_iter(tasks);
        self.map_own(context, tasks.drain(self.block(tasks.len())), work)
    }

    /// Fills `out` on all ranks. `work` gets the number of a chunk, and fills that.
    pub fn fill<T: Pod + Send>(
        &self,
        context: &Context,
        (out, chunk): (&mut [T], usize),
        work: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.map(context, out.chunks_mut(chunk).enumerate(), |(at, own)| work(at, own))?;
        self.complete(out, self.whole_chunks(out.len(), chunk));
        Ok(())
    }

    /// Gives all ranks the leader's values, where libraries may round by the processor.
    pub fn agree<T: Pod>(&self, values: &mut [T]) {
        self.complete(values, 0..if self.is_leader() { values.len() } else { 0 });
    }

    /// Fills in the parts that other ranks have. They lie in the order of the ranks.
    fn complete<T: Pod>(&self, values: &mut [T], own: Range<usize>) {
        let parts = self.talk(|link| link.gather(cast_slice(&values[own])));
        let mut rest: &mut [u32] = bytemuck::cast_slice_mut(values);
        for part in parts.into_iter().flatten() {
            rest.split_off_mut(..part.len()).expect("a part of the whole").copy_from_slice(&part);
        }
    }

    /// The `wanted` items of a list of which rank `r` holds those from `starts[r]` on.
    pub fn fetch<T: Message>(
        &self,
        starts: &[usize],
        wanted: &[usize],
        held: impl Fn(usize) -> T,
    ) -> Vec<T> {
        let holder = |index: usize| starts.partition_point(|&start| start <= index) - 1;
        let mut requests = vec![Vec::new(); self.size];
        for &index in wanted {
            requests[holder(index)].push(index - starts[holder(index)]);
        }
        let answer = |places: Vec<usize>| Vec::from_iter(places.into_iter().map(&held));
        let answers = self.exchange(self.exchange(requests).into_iter().map(answer).collect());
        interleave(answers, wanted.iter().map(|&index| holder(index)))
    }
}

/// Takes the next item from the list of each of `ranks` in turn.
fn interleave<T>(
    lists: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ranks: impl Iterator<Item = usize>,
) -> Vec<T> {
    let mut lists = Vec::from_iter(lists.into_iter().map(IntoIterator::into_iter));
    ranks.map(|rank| lists[rank].next().expect("an item for each turn")).collect()
}

impl cadlag::metrics::Team for Ranks {
    fn share(&self, draws: usize) -> Range<usize> {
        self.block(draws)
    }

    fn join(&self, own: Vec<Vec<Option<f64>>>) -> Vec<Vec<Option<f64>>> {
        self.join(own)
    }
}
