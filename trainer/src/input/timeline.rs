//! Events in order of sequence and time.

use std::ops::Range;

use anyhow::Result;
use cadlag::{Context, memory};

/// Packed, it takes 24 bytes instead of 32.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub struct Event {
    pub time: i128,
    pub mark: u32,
    pub sequence: u32,
}

impl Event {
    fn key(&self) -> (u32, i128) {
        (self.sequence, self.time)
    }
}

/// The events of a sorted file stay in the blocks that threads read them into.
pub struct Timeline {
    /// None is empty.
    blocks: Vec<Vec<Event>>,
    /// The place of each block's first event, and then the total.
    starts: Vec<usize>,
}

impl Timeline {
    /// Sorts by sequence and time. Ties keep their order.
    pub fn new(
        context: &Context,
        mut blocks: Vec<Vec<Event>>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        blocks.retain(|block| !block.is_empty());
        let are_sorted = context.map(&blocks, |block| Ok(block.is_sorted_by_key(Event::key)))?;
        let follows = |[a, b]: &[Vec<Event>; 2]| a[a.len() - 1].key() <= b[0].key();
        if are_sorted.contains(&false) || !blocks.array_windows().all(follows) {
            blocks = vec![sorted(blocks, notes)?];
        }
        let mut starts = vec![0];
        blocks.iter().for_each(|block| starts.push(starts[starts.len() - 1] + block.len()));
        Ok(Self { blocks, starts })
    }

    pub fn len(&self) -> usize {
        self.starts[self.blocks.len()]
    }

    /// The number of events before this time of this sequence.
    pub fn place(&self, sequence: u32, time: i128) -> usize {
        let is_before = |event: &Event| event.key() < (sequence, time);
        let at = self.blocks.partition_point(|block| is_before(&block[block.len() - 1]));
        self.starts[at] + self.blocks.get(at).map_or(0, |block| block.partition_point(is_before))
    }

    /// The events at these places, in runs.
    pub fn runs(&self, Range { start, end }: Range<usize>) -> impl Iterator<Item = &[Event]> {
        let first = self.starts.partition_point(|&own| own <= start) - 1;
        let blocks = self.blocks[first..]
            .iter()
            .zip(&self.starts[first..])
            .take_while(move |(_, own)| **own < end);
        blocks
            .map(move |(block, &own)| &block[start.saturating_sub(own)..block.len().min(end - own)])
    }

    /// The first and the last time of a sequence that has events.
    pub fn extent(&self, sequence: u32) -> Option<(i128, i128)> {
        let (first, end) = (self.place(sequence, i128::MIN), self.place(sequence, i128::MAX));
        let time = |at: usize| Some(self.runs(at..at + 1).next()?[0].time);
        (first < end).then(|| time(first).zip(time(end - 1)))?
    }
}

fn sorted(blocks: Vec<Vec<Event>>, notes: &mut Vec<String>) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    memory::reserve(&mut events, blocks.iter().map(Vec::len).sum(), "the events")?;
    blocks.into_iter().for_each(|block| events.extend(block));
    if !events.is_sorted_by_key(|event| event.sequence) {
        events.sort_by_key(|event| event.sequence);
    }
    let late = events.array_windows().filter(|[a, b]| a.key() > b.key()).count();
    if late > 0 {
        events
            .chunk_by_mut(|a, b| a.sequence == b.sequence)
            .for_each(|own| own.sort_by_key(|event| event.time));
        notes.push(format!("sorted by time: {late} rows were earlier than the row before"));
    }
    Ok(events)
}
