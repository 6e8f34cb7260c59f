//! What the two-sample test looks at: a few numbers for each sequence of the pooled samples.

use ndarray::Array2;

use super::Aspect;
use crate::events::{Anchor, Paths, Sequence};
use crate::metrics::MarkClasses;
use crate::signature::Plan;
use crate::{Context, Events, Result, memory};

const SIGNATURE_DEPTH: usize = 4;

/// Gaps are graded by this many quantiles of the pool.
const GRADES: usize = 16;

/// The most frequent marks are told apart, and the rest count as one.
const MARKS: usize = 64;
const MARKS_IN_TRANSITIONS: usize = 16;

/// The sequences of both samples, the real ones first, without their marks.
pub(super) struct Pool {
    pub events: Events,
    /// The grade of each event's gap.
    grades: Vec<u8>,
    /// The class of each event's mark; empty if marks say nothing.
    classes: Vec<u32>,
    class_count: usize,
}

impl Pool {
    pub fn new(samples: &[Events; 2]) -> Result<Self> {
        let horizon = samples[0].common_horizon()?;
        let sequences = samples.iter().flat_map(Events::iter);
        let events =
            Events::from_sequences(sequences.map(|own| Sequence::new(own.times, horizon)))?;
        let mut gaps = Vec::new();
        memory::reserve(&mut gaps, events.times().len(), "the gaps")?;
        gaps.extend(events.iter().flat_map(|sequence| sequence.gaps()));
        let mut sorted = memory::copied(&gaps, "the gaps")?;
        sorted.sort_unstable_by(f64::total_cmp);
        // On a grid of ticks, equal gaps differ by rounding, which must not decide their grade.
        let edges: Vec<f64> = (1..GRADES)
            .filter_map(|grade| sorted.get(grade * sorted.len() / GRADES))
            .map(|edge| edge + 1e-14 * horizon)
            .collect();
        let grades =
            gaps.iter().map(|gap| edges.partition_point(|edge| edge < gap) as u8).collect();
        let (mut classes, mut class_count) = (Vec::new(), 0);
        if let Ok(table) = MarkClasses::new(&samples[0], &samples[1]) {
            class_count = table.names().len();
            for (side, sample) in samples.iter().enumerate() {
                classes.extend(
                    sample
                        .marks()
                        .into_iter()
                        .flatten()
                        .map(|&mark| table.class(side, mark) as u32),
                );
            }
        }
        Ok(Self { events, grades, classes, class_count })
    }

    pub fn has_marks(&self) -> bool {
        self.class_count > 1
    }

    /// A row for each sequence. Each column is turned into centred ranks, which tames heavy tails.
    pub fn features(&self, context: &Context, aspect: Aspect) -> Result<Array2<f64>> {
        let mut features = match aspect {
            Aspect::Signature => self.signatures(context)?,
            Aspect::Gaps => self.table(GRADES + 3, gap_features)?,
            Aspect::Marks => self.table(3 * self.class_count.min(MARKS), mark_features)?,
            Aspect::Transitions => {
                self.table(self.class_count.min(MARKS_IN_TRANSITIONS).pow(2), transition_features)?
            }
            Aspect::Runs => self.table(1, run_features)?,
            Aspect::Energy => unreachable!("the energy is a distance, not a list of features"),
        };
        let mut order = Vec::new();
        for mut column in features.columns_mut() {
            order.clear();
            // In `f32`, values that differ by rounding alone are tied.
            order.extend(column.iter().map(|&value| value as f32 + 0.0).zip(0..));
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let mut below = 0.0;
            for tied in order.chunk_by(|a, b| a.0 == b.0) {
                let rank = (below + tied.len() as f64 / 2.0) / order.len() as f64 - 0.5;
                tied.iter().for_each(|&(_, row): &(f32, usize)| column[row] = rank);
                below += tied.len() as f64;
            }
        }
        Ok(features)
    }

    fn signatures(&self, context: &Context) -> Result<Array2<f64>> {
        let (mut points, offsets) = self.events.embed(Anchor::Residual)?;
        let horizon = self.events.horizons()[0];
        points.iter_mut().for_each(|value| *value /= horizon);
        Plan::new(2, SIGNATURE_DEPTH)?.compute(context, Paths::new(&points, 2, &offsets)?)
    }

    /// `fill` adds up one sequence's row, which is then divided by its number of events.
    fn table(&self, width: usize, fill: fn(Member, &mut [f64])) -> Result<Array2<f64>> {
        let mut table = memory::matrix(self.events.count(), width, "the test's features")?;
        for (index, mut row) in table.outer_iter_mut().enumerate() {
            let span = self.events.offsets()[index]..self.events.offsets()[index + 1];
            let member = Member {
                sequence: self.events.sequence(index),
                grades: &self.grades[span.clone()],
                classes: self.classes.get(span.clone()).unwrap_or_default(),
            };
            fill(member, row.as_slice_mut().expect("row-major"));
            row /= span.len().max(1) as f64;
        }
        Ok(table)
    }
}

struct Member<'a> {
    sequence: Sequence<'a>,
    grades: &'a [u8],
    classes: &'a [u32],
}

fn centred(grade: u8) -> f64 {
    f64::from(grade) - (GRADES - 1) as f64 / 2.0
}

/// The share of the gaps in each grade, their products at lags 1 and 2, and the count.
fn gap_features(Member { grades, .. }: Member, row: &mut [f64]) {
    grades.iter().for_each(|&grade| row[usize::from(grade)] += 1.0);
    for lag in 1..=2 {
        let pairs = grades.iter().zip(grades.iter().skip(lag));
        row[GRADES + lag - 1] = pairs.map(|(&a, &b)| centred(a) * centred(b)).sum();
    }
    row[GRADES + 2] = (grades.len() as f64).powi(2);
}

/// For each mark: its share, how late it comes, and after how long a gap.
fn mark_features(member: Member, row: &mut [f64]) {
    let Member { sequence, grades, classes } = member;
    for ((&class, &grade), time) in classes.iter().zip(grades).zip(sequence.times) {
        let own = &mut row[3 * (class as usize).min(MARKS - 1)..];
        own[0] += 1.0;
        own[1] += time / sequence.horizon - 0.5;
        own[2] += centred(grade);
    }
}

/// The share of each pair of neighbouring marks.
fn transition_features(member: Member, row: &mut [f64]) {
    let side = row.len().isqrt();
    for pair in member.classes.windows(2) {
        row[(pair[0] as usize).min(side - 1) * side + (pair[1] as usize).min(side - 1)] += 1.0;
    }
}

/// The share of the marks that repeat the one before.
fn run_features(member: Member, row: &mut [f64]) {
    row[0] = member.classes.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
}
