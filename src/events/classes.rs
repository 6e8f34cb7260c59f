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
        // The cache of recent marks keeps nearly all of them away from the set.
        let (mut recent, mut distinct) = ([-1; 1024], std::collections::BTreeSet::new());
        for &mark in marks {
            if recent[mark as usize % 1024] != mark {
                recent[mark as usize % 1024] = mark;
                distinct.insert(mark);
            }
        }
        if distinct.is_empty() { vec![0] } else { distinct.into_iter().collect() }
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
        Ok([self.count(), bin_count(self.common_horizon()?, width)?, self.distinct_marks().len()])
    }

    /// Counts, `[sequence, bin, mark]`, with a column for each of [`Self::distinct_marks`].
    ///
    /// Bins are half-open. The last one holds the horizon too, and is shorter if `width` does not
    /// divide it.
    pub fn bin(&self, width: f64) -> Result<Array3<u32>> {
        let shape = self.bin_shape(width)?;
        let mut counts = Array3::from_shape_vec(shape, memory::zeros(&shape, "the counts")?)
            .expect("of that shape");
        let classes = self.classes(&self.distinct_marks(), self.labels())?;
        for (index, ends) in self.offsets.windows(2).enumerate() {
            for at in ends[0]..ends[1] {
                let bin = ((self.times[at] / width + ON_EDGE) as usize).min(shape[1] - 1);
                counts[[index, bin, classes[at] as usize]] += 1;
            }
        }
        Ok(counts)
    }
}

/// The bins of `width` that cover `horizon`.
pub fn bin_count(horizon: f64, width: f64) -> Result<usize> {
    super::ensure_horizon(horizon)?;
    ensure!(width.is_finite() && width > 0.0, "width must be positive and finite, not {width}");
    Ok(((horizon / width - ON_EDGE).ceil() as usize).max(1))
}
