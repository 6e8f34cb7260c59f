//! Marks as the classes of a model, and events as counts in bins.

use std::borrow::Cow;
use std::collections::HashMap;

use ndarray::Array3;

use super::Events;
use crate::error::ensure;
use crate::{Error, Result, memory};

/// A time this close to an edge, as a share of a bin, is on it: 0.3 starts the fourth bin of 0.1.
const ON_EDGE: f64 = 1e-9;

impl Events {
    /// The marks that have a label or, without labels, those that occur, in order.
    pub fn distinct_marks(&self) -> Vec<i32> {
        if let Some(labels) =
            self.labels().filter(|labels| self.marks.is_some() && !labels.is_empty())
        {
            return (0..labels.len() as i32).collect();
        }
        let marks = self.marks().unwrap_or_default();
        if marks.iter().fold(0, |bits, mark| bits | mark) < 64 {
            let seen = marks.iter().fold(0u64, |seen, &mark| seen | 1 << (mark & 63)).max(1);
            return (0..64).filter(|mark| seen >> mark & 1 == 1).collect();
        }
        // The cache of recent marks keeps nearly all of them away from the set.
        let (mut recent, mut distinct) = ([-1; 1024], std::collections::BTreeSet::new());
        for &mark in marks {
            if recent[mark as usize % 1024] != mark {
                recent[mark as usize % 1024] = mark;
                distinct.insert(mark);
            }
        }
        distinct.into_iter().collect()
    }

    /// The label of each of [`Self::distinct_marks`], or its number.
    pub fn mark_names(&self) -> Vec<String> {
        let name = |mark: i32| {
            self.labels()
                .and_then(|labels| labels.get(mark as usize))
                .map_or(mark.to_string(), String::clone)
        };
        self.distinct_marks().into_iter().map(name).collect()
    }

    /// For each event, the place of its mark in `known`, which a model names with `labels`.
    pub(crate) fn classes(
        &self,
        known: &[i32],
        labels: Option<&[String]>,
    ) -> Result<Cow<'_, [i32]>> {
        let Some(marks) = self.marks().filter(|marks| !marks.is_empty()) else {
            ensure!(
                known.len() == 1 || self.times.is_empty(),
                "the model has {} marks, and the sequences have none",
                known.len()
            );
            return memory::zeros(&[self.times.len()], "the marks").map(Cow::Owned);
        };
        ensure!(
            labels.is_some() == self.labels.is_some(),
            "marks are matched by label, but only one side has labels"
        );
        let is_in_order =
            labels == self.labels() && known.iter().copied().eq(0..known.len() as i32);
        if is_in_order && (marks.iter().fold(0, |top, &mark| mark.max(top)) as usize) < known.len()
        {
            return Ok(Cow::Borrowed(marks));
        }
        let own: HashMap<&String, i32> = self.labels.iter().flatten().zip(0..).collect();
        let own_mark = |mark: i32| {
            labels.map_or(Some(mark), |labels| own.get(&labels[mark as usize]).copied())
        };
        let places: HashMap<i32, i32> = known
            .iter()
            .zip(0..)
            .filter_map(|(&mark, place)| Some((own_mark(mark)?, place)))
            .collect();
        let mut classes = memory::copied(marks, "the marks")?;
        for class in &mut classes {
            let name = || {
                self.labels()
                    .map_or(class.to_string(), |labels| format!("{:?}", labels[*class as usize]))
            };
            *class = *places.get(class).ok_or_else(|| {
                Error::Invalid(format!("the model has never seen the mark {}", name()))
            })?;
        }
        Ok(Cow::Owned(classes))
    }

    /// The shape of [`Self::bin`].
    pub fn bin_shape(&self, width: f64) -> Result<[usize; 3]> {
        Ok(self.bins(width)?.1)
    }

    /// Counts, `[sequence, bin, mark]`, with a column for each of [`Self::distinct_marks`].
    ///
    /// Bins are half-open. The last one holds the horizon too, and is shorter if `width` does not
    /// divide it.
    pub fn bin(&self, width: f64) -> Result<Array3<u32>> {
        let (marks, shape) = self.bins(width)?;
        let mut counts = memory::zeros(&shape, "the counts")?;
        self.add_counts(width, &marks, shape[1], &mut counts)?;
        Ok(Array3::from_shape_vec(shape, counts).expect("of that shape"))
    }

    /// Like [`Self::bin`], into `out`.
    pub fn bin_into(&self, width: f64, out: &mut [u32]) -> Result<()> {
        let (marks, [count, bins, columns]) = self.bins(width)?;
        memory::ensure_shape("out", out.len(), count.saturating_mul(bins), columns)?;
        out.fill(0);
        self.add_counts(width, &marks, bins, out)
    }

    fn bins(&self, width: f64) -> Result<(Vec<i32>, [usize; 3])> {
        let (bins, marks) = (bin_count(self.common_horizon()?, width)?, self.distinct_marks());
        let shape = [self.count(), bins, marks.len()];
        Ok((marks, shape))
    }

    fn add_counts(&self, width: f64, marks: &[i32], bins: usize, out: &mut [u32]) -> Result<()> {
        let classes = match self.marks() {
            Some(own) if marks.last() == Some(&(marks.len() as i32 - 1)) => Cow::Borrowed(own),
            _ => self.classes(marks, self.labels())?,
        };
        let last = (bins - 1) as f64;
        let rows = out.chunks_exact_mut(bins * marks.len());
        for (&[start, end], counts) in self.offsets.array_windows().zip(rows) {
            for (time, &class) in self.times[start..end].iter().zip(&classes[start..end]) {
                let place = time / width + ON_EDGE;
                let bin = if place < last { place as i64 as usize } else { bins - 1 };
                counts[bin * marks.len() + class as usize] += 1;
            }
        }
        Ok(())
    }
}

/// The bins of `width` that cover `horizon`.
pub fn bin_count(horizon: f64, width: f64) -> Result<usize> {
    super::ensure_horizon(horizon)?;
    ensure!(width.is_finite() && width > 0.0, "width must be positive and finite, not {width}");
    Ok(((horizon / width - ON_EDGE).ceil() as usize).max(1))
}
