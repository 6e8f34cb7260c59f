//! Distances between the marks of two samples, matched by label.

use std::collections::HashMap;

use ndarray::{Array1, Array2};

use crate::error::ensure;
use crate::{Error, Events, Result, memory};

/// Marks index a table.
const MAX_MARK: i32 = 1 << 24;

/// Transitions fill a square table.
const MAX_CLASSES_IN_TRANSITIONS: usize = 4096;

/// The marks that occur in either of two samples, as classes from 0, the most frequent first.
pub struct MarkClasses<'a> {
    samples: [&'a Events; 2],
    /// For each side, the class of each mark.
    tables: [Vec<u32>; 2],
    names: Vec<String>,
    counts: Vec<[f64; 2]>,
}

impl<'a> MarkClasses<'a> {
    /// It is undefined unless both sides have marks, and both or neither have labels.
    pub fn new(real: &'a Events, generated: &'a Events) -> Result<Self> {
        let samples = [real, generated];
        let mut by_name: HashMap<String, ([f64; 2], [Option<usize>; 2])> = HashMap::new();
        let mut tables = [Vec::new(), Vec::new()];
        for (side, role) in ["real", "generated"].into_iter().enumerate() {
            let marks = samples[side].marks().unwrap_or_default();
            let top = *marks
                .iter()
                .max()
                .ok_or_else(|| Error::Undefined(format!("the {role} sample has no marks")))?;
            ensure!(Undefined: top < MAX_MARK, "the mark {top} is past the limit of {MAX_MARK}: use labels");
            let mut counts: Vec<u64> = memory::zeros(&[top as usize + 1], "the marks")?;
            marks.iter().for_each(|&mark| counts[mark as usize] += 1);
            for (mark, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                let name = samples[side]
                    .labels()
                    .map_or_else(|| mark.to_string(), |labels| labels[mark].clone());
                let entry = by_name.entry(name).or_default();
                (entry.0[side], entry.1[side]) = (count as f64, Some(mark));
            }
            tables[side] = memory::zeros(&[counts.len()], "the marks")?;
        }
        ensure!(Undefined: real.labels().is_some() == generated.labels().is_some(),
            "marks are matched by label, but only one side has labels");
        let mut classes = Vec::from_iter(by_name);
        classes.sort_by(|(a, (x, _)), (b, (y, _))| {
            (y[0] + y[1]).total_cmp(&(x[0] + x[1])).then(a.cmp(b))
        });
        let (mut names, mut counts) = (Vec::new(), Vec::new());
        for (class, (name, (count, marks))) in (0..).zip(classes) {
            for (table, mark) in tables.iter_mut().zip(marks) {
                mark.into_iter().for_each(|mark| table[mark] = class);
            }
            names.push(name);
            counts.push(count);
        }
        Ok(Self { samples, tables, names, counts })
    }

    /// The label of each class, or its number.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The share of each class: 0 is the real side, and 1 the generated.
    pub fn shares(&self, side: usize) -> Array1<f64> {
        let total = self.samples[side].times().len() as f64;
        self.counts.iter().map(|counts| counts[side] / total).collect()
    }

    pub(super) fn class(&self, side: usize, mark: i32) -> usize {
        self.tables[side][mark as usize] as usize
    }

    /// How often each class follows each within a sequence, `[earlier, later]`. The last row counts
    /// the first marks.
    fn transitions(&self, side: usize) -> Result<Array2<f64>> {
        let classes = self.names.len();
        ensure!(Undefined: classes <= MAX_CLASSES_IN_TRANSITIONS,
            "{classes} distinct marks is past the limit of {MAX_CLASSES_IN_TRANSITIONS}");
        let mut counts = memory::matrix(classes + 1, classes, "the transitions")?;
        for sequence in self.samples[side].iter() {
            let mut earlier = classes;
            for &mark in sequence.marks.unwrap_or_default() {
                let later = self.class(side, mark);
                counts[[std::mem::replace(&mut earlier, later), later]] += 1.0;
            }
        }
        Ok(counts)
    }

    /// The sum of the differences in each mark's share, from 0 to 2.
    pub fn frequency_distance(&self) -> f64 {
        (self.shares(0) - self.shares(1)).abs().sum()
    }

    /// The same for the mark that follows a given one, averaged over the real transitions. A mark
    /// that nothing follows in the generated sample counts 2.
    pub fn transition_distance(&self) -> Result<f64> {
        let (real, generated) = (self.transitions(0)?, self.transitions(1)?);
        let (mut sum, mut total) = (0.0, 0.0);
        for (real, generated) in
            real.outer_iter().zip(generated.outer_iter()).take(self.names.len())
        {
            let (count, other) = (real.sum(), generated.sum());
            let differences =
                real.iter().zip(generated).map(|(a, b)| (a - b * count / other).abs());
            sum += if other > 0.0 { differences.sum() } else { 2.0 * count };
            total += count;
        }
        ensure!(Undefined: total > 0.0, "no real sequence has two events");
        Ok(sum / total)
    }

    /// The mean of `-ln p` over the real marks, where `p` is the generated sample's chance of that
    /// mark after the one before it. Each row of counts is smoothed by one more event, spread by the
    /// marks' own counts plus a half.
    pub fn cross_entropy(&self) -> Result<f64> {
        let (real, generated) = (self.transitions(0)?, self.transitions(1)?);
        let prior: Array1<f64> = self.counts.iter().map(|counts| counts[1] + 0.5).collect();
        let (prior, mut sum) = (&prior / prior.sum(), 0.0);
        for (real, generated) in real.outer_iter().zip(generated.outer_iter()) {
            let total = generated.sum() + 1.0;
            for (class, count) in real.iter().enumerate().filter(|(_, count)| **count > 0.0) {
                sum -= count * ((generated[class] + prior[class]) / total).ln();
            }
        }
        Ok(sum / self.samples[0].times().len() as f64)
    }
}
