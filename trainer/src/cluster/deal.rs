//! Numbered tasks that are dealt out to the ranks, and whose results come back in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::cast_slice;

use super::{Message, Ranks, interleave};

pub struct Deal<'a> {
    ranks: &'a Ranks,
    /// The rank of each task.
    owners: Vec<usize>,
    loads: Vec<usize>,
}

impl<'a> Deal<'a> {
    /// Gives each task in turn to the rank with the least to do. The dearest should come first.
    pub fn new(ranks: &'a Ranks, costs: impl IntoIterator<Item = usize>) -> Self {
        Self { ranks, owners: Vec::new(), loads: vec![0; ranks.size] }.then(costs)
    }

    /// Tasks of one cost.
    pub fn even(ranks: &'a Ranks, tasks: usize) -> Self {
        Self::new(ranks, std::iter::repeat_n(1, tasks))
    }

    /// Further tasks, for ranks that already have these to do.
    pub fn then(&self, costs: impl IntoIterator<Item = usize>) -> Self {
        let mut loads = self.loads.clone();
        let mut queue = BinaryHeap::from_iter(loads.iter().copied().zip(0..).map(Reverse));
        let owners = costs.into_iter().map(|cost| {
            let Reverse((load, rank)) = &mut *queue.peek_mut().expect("at least one rank");
            *load += cost;
            loads[*rank] = *load;
            *rank
        });
        Self { ranks: self.ranks, owners: owners.collect(), loads }
    }

    /// Those of `tasks` that fall to this rank.
    pub fn own<T>(&self, tasks: impl IntoIterator<Item = T>) -> Vec<T> {
        let dealt = tasks.into_iter().zip(&self.owners);
        dealt.filter_map(|(task, &owner)| (owner == self.ranks.rank).then_some(task)).collect()
    }

    /// The results of all tasks, from those of this rank's.
    pub fn gather<T: Message>(&self, own: Vec<T>) -> Vec<T> {
        interleave(self.ranks.gather(own), self.owners.iter().copied())
    }

    /// The sum of all tasks' vectors, from those of this rank's.
    ///
    /// MPI's own sum rounds by the number of ranks, and training magnifies that. So each rank adds
    /// up one block of the entries, in the order of the tasks.
    pub fn sum(&self, own: &[&[f32]], sum: &mut [f32]) {
        let (ranks, len) = (self.ranks, sum.len());
        let blocks = |rank: usize| {
            let parts = own.iter().map(|part| cast_slice(&part[ranks.block_of(rank, len)]));
            Vec::<&[u32]>::from_iter(parts).concat()
        };
        let block = ranks.block(len);
        let received =
            ranks.talk(|link| link.exchange(&Vec::from_iter((0..ranks.size).map(blocks))));
        let parts = match &received {
            _ if block.is_empty() => Vec::new(),
            Some(all) => interleave(
                all.iter().map(|words| cast_slice(words).chunks_exact(block.len())),
                self.owners.iter().copied(),
            ),
            None => own.to_vec(),
        };
        sum.fill(0.0);
        for part in parts {
            sum[block.clone()].iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
        }
        ranks.complete(sum, block);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_go_to_the_rank_with_the_least_to_do() {
        let ranks = &Ranks::new(None, 1, 2);
        let first = Deal::new(ranks, [4, 4, 4]);
        let second = first.then([3, 2, 2, 1]);
        assert_eq!((first.owners, &second.owners), (vec![0, 1, 0], &vec![1, 1, 0, 1]));
        assert_eq!((second.own("abcd".chars()), second.loads), (vec!['a', 'b', 'd'], vec![10, 10]));
    }
}
