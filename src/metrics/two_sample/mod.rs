//! A permutation test of whether two samples have one law.
//!
//! Neighbouring sequences form blocks, and whole blocks are permuted. Each aspect gives a kernel
//! between blocks, and its statistic is the unbiased squared distance between the two sides over its
//! standard error. That keeps the level where one side is dependent and the other is not.

mod features;

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, Axis, s};
use serde::Serialize;

use self::features::Pool;
use super::resample::{self, FEWEST_BLOCKS};
use super::{Options, distance_matrix};
use crate::context::ranges;
use crate::error::ensure;
use crate::{Context, Events, Result, memory, random};

/// Limits on what one side brings to the test, whose work grows with their squares.
const MOST_BLOCKS: usize = 512;
const MOST_SEQUENCES: usize = 4096;

/// Independent sequences are grouped too, which saves work, while this many blocks are left.
const ENOUGH_BLOCKS: usize = 64;

/// With fewer blocks on a side, too few pairs are left to estimate a variance.
const LEAST_BLOCKS: usize = 4;

/// Statistics that are closer than this are tied.
const TIE: f64 = 1e-9;

/// A way in which two samples can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aspect {
    /// The energy distance between the counting paths.
    Energy,
    /// The signatures of the interarrival embeddings.
    Signature,
    /// The lengths of the gaps, and how they follow each other.
    Gaps,
    /// The share and the timing of each mark.
    Marks,
    /// Which mark follows which.
    Transitions,
    /// How often a mark repeats.
    Runs,
}

impl Aspect {
    /// What it looks at, in a few words.
    pub fn subject(self) -> &'static str {
        match self {
            Self::Energy => "counting paths",
            Self::Signature => "signatures",
            Self::Gaps => "gaps",
            Self::Marks => "share and timing of marks",
            Self::Transitions => "order of marks",
            Self::Runs => "repeats of a mark",
        }
    }
}

/// The result of [`two_sample_test`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TwoSampleTest {
    /// The chance of so large a difference in any aspect, if both samples have one law.
    pub p_value: f64,
    /// The same for each aspect by itself.
    pub aspects: BTreeMap<Aspect, f64>,
    /// The permutations that were drawn.
    pub permutations: usize,
    /// The neighbouring sequences that were kept together.
    pub block: usize,
    /// The real and the generated sequences that were used.
    pub sequences: [usize; 2],
}

/// Tests whether `real` and `generated` have one law, marks included.
pub fn two_sample_test(
    context: &Context,
    real: &Events,
    generated: &Events,
    options: &Options,
) -> Result<TwoSampleTest> {
    real.shared_horizon(generated)?;
    options.validate()?;
    let fewer = real.count().min(generated.count());
    let dependence = options.block.unwrap_or_else(|| {
        let longer = resample::block_length(real).max(resample::block_length(generated));
        // A test needs less bias in its variance than an error bar does.
        (2 * longer - 1).min(fewer / FEWEST_BLOCKS).max(1)
    });
    let block = dependence.max((fewer / ENOUGH_BLOCKS).min(MOST_SEQUENCES / MOST_BLOCKS));
    ensure!(Undefined: fewer / block >= LEAST_BLOCKS,
        "the test needs {} sequences on each side, and one has {fewer}", LEAST_BLOCKS.saturating_mul(block));
    let blocks = [real, generated].map(|side| (side.count() / block).min(MOST_BLOCKS));
    let size = block.min(MOST_SEQUENCES / blocks[0].max(blocks[1]));
    // Each thread holds a few products of the blocks with each other, and with the permutations.
    let (total, events) = (blocks[0] + blocks[1], real.times().len() + generated.times().len());
    let each = 32.0 * total as f64 * (total + options.permutations) as f64;
    let used = (total * size) as f64 / (real.count() + generated.count()) as f64;
    memory::ensure_fits(
        each * context.threads().min(6) as f64 + 64.0 * used * events as f64,
        "the test",
    )?;
    let stream = &mut random::stream(options.seed, u64::MAX);
    let mut thin = |side: &Events, blocks: usize| {
        let chosen = resample::subsample(stream, side.count() / block, blocks);
        side.select(
            chosen
                .into_iter()
                .flat_map(|at| (0..size).map(move |step| at * block + step * block / size)),
        )
    };
    let pool = Pool::new(&[thin(real, blocks[0])?, thin(generated, blocks[1])?])?;

    let sides = permutations(blocks, options)?;
    // Neighbouring blocks of one recording touch, and may be alike for that reason alone.
    let counted = Array2::from_shape_fn((sides.nrows(), sides.nrows()), |(a, b)| {
        f64::from(a != b && (a.abs_diff(b) > 1 || a.max(b) == blocks[0] || block == 1))
    });
    let pairs = Sums::new(&counted, &sides);
    let all = [
        Aspect::Energy,
        Aspect::Signature,
        Aspect::Gaps,
        Aspect::Marks,
        Aspect::Transitions,
        Aspect::Runs,
    ];
    let aspects = &all[..if pool.has_marks() { 6 } else { 3 }];
    let statistics = context.map(aspects, |&aspect| {
        let kernel = kernel(context, &pool, aspect, size)? * &counted;
        Ok(studentised(&Sums::new(&kernel, &sides), &Sums::new(&kernel.pow2(), &sides), &pairs))
    })?;
    let (p_value, own) = combine(&statistics);
    Ok(TwoSampleTest {
        p_value,
        aspects: aspects.iter().copied().zip(own).collect(),
        permutations: options.permutations,
        block,
        sequences: blocks.map(|blocks| blocks * size),
    })
}

/// A column for each permutation, with 1 at the blocks that count as real. The first is the truth.
fn permutations(blocks: [usize; 2], options: &Options) -> Result<Array2<f64>> {
    let total = blocks[0] + blocks[1];
    let mut sides = memory::matrix(total, options.permutations + 1, "the permutations")?;
    sides.slice_mut(s![..blocks[0], 0]).fill(1.0);
    for column in 1..=options.permutations {
        let stream = &mut random::stream(options.seed, column as u64);
        for row in rand::seq::index::sample(stream, total, blocks[0]) {
            sides[[row, column]] = 1.0;
        }
    }
    Ok(sides)
}

/// The centred kernel between blocks of `size` sequences.
fn kernel(context: &Context, pool: &Pool, aspect: Aspect, size: usize) -> Result<Array2<f64>> {
    let sum_rows = |rows: Array2<f64>| {
        let shape = (rows.nrows() / size, size, rows.ncols());
        rows.to_shape(shape).expect("whole blocks").sum_axis(Axis(1))
    };
    if aspect != Aspect::Energy {
        let sums = sum_rows(pool.features(context, aspect)?);
        return Ok(sums.dot(&sums.t()));
    }
    let (events, alone) = (&pool.events, &context.alone());
    let strips = context.map(ranges(events.count(), 256usize.next_multiple_of(size)), |strip| {
        let distances = sum_rows(distance_matrix(alone, &events.select(strip)?, events)?);
        Ok(sum_rows(distances.reversed_axes() / -events.horizons()[0]))
    })?;
    let strips: Vec<_> = strips.iter().map(|strip| strip.view()).collect();
    let mut kernel = ndarray::concatenate(Axis(1), &strips).expect("strips of one height");
    for axis in [Axis(0), Axis(1)] {
        kernel -= &kernel.mean_axis(axis).expect("some blocks").insert_axis(axis);
    }
    Ok(kernel)
}

/// For each permutation, the sum of a symmetric matrix within each side, and across them.
struct Sums([Array1<f64>; 3]);

impl Sums {
    fn new(matrix: &Array2<f64>, sides: &Array2<f64>) -> Self {
        let within = (matrix.dot(sides) * sides).sum_axis(Axis(0));
        let across = matrix.sum_axis(Axis(0)).dot(sides) - &within;
        let other = matrix.sum() - &within - 2.0 * &across;
        Self([within, other, across])
    }
}

/// The statistic of Chen and Qin (2010), from the sums of a kernel and of its square.
fn studentised(kernel: &Sums, squares: &Sums, pairs: &Sums) -> Vec<f64> {
    let statistic = |at: usize| {
        let (mut distance, mut variance) = (0.0, 0.0);
        for (part, weight) in [1f64, 1.0, -2.0].into_iter().enumerate() {
            let count = pairs.0[part][at];
            distance += weight * kernel.0[part][at] / count;
            variance += 2.0 * weight.abs() * squares.0[part][at] / (count * count);
        }
        if variance > 0.0 { distance / variance.sqrt() } else { 0.0 }
    };
    (0..pairs.0[0].len()).map(statistic).collect()
}

/// The p-value of the least p-value, with ties settled by the largest statistic; and each own one.
fn combine(statistics: &[Vec<f64>]) -> (f64, Vec<f64>) {
    let count = statistics[0].len();
    let (mut extremes, mut own) = (vec![(count, f64::MIN); count], Vec::new());
    for values in statistics {
        let mut sorted = values.clone();
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        let as_large = |value: f64| sorted.partition_point(|&other| other >= value - TIE);
        own.push(as_large(values[0]) as f64 / count as f64);
        for ((rank, largest), &value) in extremes.iter_mut().zip(values) {
            (*rank, *largest) = (as_large(value).min(*rank), largest.max(value));
        }
    }
    let (rank, largest) = extremes[0];
    let as_extreme = extremes
        .iter()
        .filter(|other| other.0 < rank || (other.0 == rank && other.1 >= largest - TIE));
    (as_extreme.count() as f64 / count as f64, own)
}
