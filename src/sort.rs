//! Sorts times in linear time, by spreading them over buckets first.

use crate::{Result, memory};

/// With this many buckets for each item, few items share one. A third costs more than it saves.
const BUCKETS_PER_ITEM: usize = 2;

/// Insertion finishes buckets up to this size.
const SMALL: usize = 24;

/// Reusable space for sorting items by a finite time.
#[derive(Default)]
pub struct TimeSorter<T> {
    ends: Vec<u32>,
    buckets: Vec<u32>,
    sorted: Vec<T>,
}

impl<T: Copy + Ord> TimeSorter<T> {
    /// The items in order. `time` must not decrease along that order.
    #[inline(always)]
    pub fn sort<'a>(&'a mut self, items: &'a mut [T], time: impl Fn(T) -> f64) -> Result<&'a [T]> {
        let count = items.len() * BUCKETS_PER_ITEM;
        if items.len() <= SMALL || count > i32::MAX as usize {
            items.sort_unstable();
            return Ok(items);
        }
        let (low, high) = items
            .iter()
            .fold((items[0], items[0]), |(low, high), &item| (low.min(item), high.max(item)));
        let (low, scale) = (time(low), (count - 1) as f64 / (time(high) - time(low)));
        memory::refill(&mut self.ends, count + 1, 0, "sorting")?;
        memory::refill(&mut self.buckets, items.len(), 0, "sorting")?;
        memory::refill(&mut self.sorted, items.len(), items[0], "sorting")?;
        let (ends, sorted) = (&mut self.ends[..], &mut self.sorted[..]);
        for (bucket, &item) in self.buckets.iter_mut().zip(&*items) {
            // Adding 2^52 leaves the rounded number in the low bits, and unlike a cast it vectorises.
            let place = ((time(item) - low) * scale).min((count - 1) as f64);
            *bucket = (place + (1u64 << 52) as f64).to_bits() as u32;
        }
        for &bucket in &self.buckets {
            ends[bucket as usize] += 1;
        }
        let is_crowded = ends.iter().fold(0, |most, &size| size.max(most)) as usize > SMALL;
        let mut total = 0;
        for end in &mut *ends {
            total += *end;
            *end = total;
        }
        for (&bucket, &item) in self.buckets.iter().zip(&*items) {
            ends[bucket as usize] -= 1;
            sorted[ends[bucket as usize] as usize] = item;
        }
        for bounds in ends.windows(2).take_while(|_| is_crowded) {
            if (bounds[1] - bounds[0]) as usize > SMALL {
                sorted[bounds[0] as usize..bounds[1] as usize].sort_unstable();
            }
        }
        finish(sorted);
        Ok(sorted)
    }

    /// Like [`Self::sort`], and leaves the result in `items`.
    pub fn sort_in_place(&mut self, items: &mut [T], time: impl Fn(T) -> f64) -> Result<()> {
        let place = items.as_ptr();
        if self.sort(items, time)?.as_ptr() != place {
            items.copy_from_slice(&self.sorted);
        }
        Ok(())
    }
}

/// Insertion sort. The last three places are settled without a branch, which is nearly always enough.
#[inline(always)]
fn finish<T: Copy + Ord>(items: &mut [T]) {
    items[..3].sort_unstable();
    let (mut third, mut second, mut last) = (items[0], items[1], items[2]);
    for at in 3..items.len() {
        let item = items[at];
        let mut place = at - 3;
        let settled = third.min(item);
        (third, second, last) =
            (third.max(second.min(item)), second.max(last.min(item)), last.max(item));
        while place > 0 && items[place - 1] > settled {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = settled;
    }
    let len = items.len();
    items[len - 3..].copy_from_slice(&[third, second, last]);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn agrees_with_the_standard_sort_on_even_skewed_and_tied_times() {
        let mut sorter = TimeSorter::default();
        let mut random = crate::random::stream(1, 0);
        let shapes: [fn(f64) -> f64; 5] =
            [|u| u, |u| u.powi(30), |u| (u * 5.0).floor(), |_| 2.0, |u| u * 1e-320];
        for shape in shapes {
            for len in [0, 1, 24, 25, 26, 1000] {
                let mut items: Vec<u64> =
                    (0..len).map(|_| shape(random.random()).to_bits()).collect();
                let mut expected = items.clone();
                expected.sort();
                assert_eq!(sorter.sort(&mut items, f64::from_bits).unwrap(), expected);
            }
        }
    }
}
