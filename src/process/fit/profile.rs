//! The profile likelihood: the best fit at given decays, with its slope and curvature in their logs.

use super::FitOptions;
use super::cholesky::Cholesky;
use super::design::{Design, Mix};
use super::weights::Weights;
use crate::process::likelihood::Observed;
use crate::{Context, Result, dispatch};

/// The columns, `term * dimension + source`, that share each free decay.
pub type Groups = [Vec<usize>];

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub context: &'a Context,
    pub data: &'a Observed<'a>,
    pub options: &'a FitOptions,
    /// Each target is solved until a step promises less than this.
    pub tolerance: f64,
    /// Whether the variances are wanted at decays that are not free.
    pub wants_errors: bool,
}

/// The fit of one target.
#[derive(Clone)]
pub struct Row {
    pub target: usize,
    pub decays: Vec<f64>,
    /// The baseline, and then the branching of each column.
    pub estimates: Vec<f64>,
    /// The log-likelihood less the penalty.
    pub value: f64,
    pub converged: bool,
    /// For each estimate, its variance if the decays were known; NaN at a bound.
    pub variances: Vec<f64>,
    /// For each group, how far each estimate moves back as its log decay rises.
    pub couplings: Vec<Vec<f64>>,
    slope: Vec<f64>,
    information: Vec<f64>,
}

/// The rows of some targets, and their sums.
pub struct Profile {
    pub rows: Vec<Row>,
    pub value: f64,
    pub slope: Vec<f64>,
    pub information: Vec<f64>,
}

impl Problem<'_> {
    /// Fits `targets` at one list of decays. `start` has a row for each, and may have fewer terms.
    pub fn profile(
        &self,
        targets: &[usize],
        decays: &[f64],
        groups: &Groups,
        start: Option<&[Row]>,
    ) -> Result<Profile> {
        let masses = &dispatch!(self.context.level(), simd => self.data.masses(simd, decays));
        let rows = self.context.map(targets.iter().enumerate(), |(at, &target)| {
            self.row(target, decays, masses, groups, start.map(|rows| &rows[at].estimates[..]))
        })?;
        let (mut slope, mut information) =
            (vec![0.0; groups.len()], vec![0.0; groups.len().pow(2)]);
        for row in &rows {
            slope.iter_mut().zip(&row.slope).for_each(|(sum, own)| *sum += own);
            information.iter_mut().zip(&row.information).for_each(|(sum, own)| *sum += own);
        }
        Ok(Profile { value: rows.iter().map(|row| row.value).sum(), rows, slope, information })
    }

    fn row(
        &self,
        target: usize,
        decays: &[f64],
        [masses, mass_slopes]: &[Vec<f64>; 2],
        groups: &Groups,
        start: Option<&[f64]>,
    ) -> Result<Row> {
        let Self { context, data, options, tolerance, wants_errors } = *self;
        let (dimension, width) = (data.dimension(), decays.len() + 1);
        // A weight is the baseline or a jump: an estimate times this.
        let scales = Vec::from_iter([1.0].into_iter().chain(decays.iter().copied()));
        let cost = |column: usize| {
            let is_allowed = options
                .edges
                .as_ref()
                .is_none_or(|edges| edges[target * dimension + column % dimension]);
            if is_allowed && masses[column] > 1e-12 {
                (masses[column] + options.penalty) / decays[column]
            } else {
                0.0
            }
        };
        let costs = &Vec::from_iter([data.time].into_iter().chain((0..decays.len()).map(cost)));
        let start = start.map(|start| {
            (0..width)
                .map(|at| start.get(at).filter(|_| costs[at] > 0.0).unwrap_or(&0.0) * scales[at])
                .collect()
        });
        let design = &Design::new(context, data, target, decays, !groups.is_empty())?;
        let solution = Weights { context, design, rows: data.counts[target], costs }
            .solve(start, tolerance)?;
        let weights = &solution.weights;
        let estimates =
            Vec::from_iter(weights.iter().zip(&scales).map(|(weight, scale)| weight / scale));

        let sums = if groups.is_empty() { Vec::new() } else { design.score(weights, true)?.1 };
        let slope = |column: &usize| {
            weights[column + 1] * sums[*column] - estimates[column + 1] * mass_slopes[*column]
        };
        let free = Vec::from_iter(
            (0..width)
                .filter(|_| wants_errors || !groups.is_empty())
                .filter(|&at| weights[at] * costs[at] > if at == 0 { 1e-4 } else { 0.0 }),
        );
        let of_group = |group: &Vec<usize>| -> Mix {
            group
                .iter()
                .map(|column| (width + column, weights[column + 1]))
                .filter(|term| term.1 > 0.0)
                .collect()
        };
        let mixes = Vec::from_iter(
            free.iter().map(|&at| vec![(at, 1.0)]).chain(groups.iter().map(of_group)),
        );
        let matrix =
            if mixes.is_empty() { Vec::new() } else { design.information(weights, &mixes)? };
        let factor = Cholesky::new(context.level(), free.len(), |a, b| matrix[a * mixes.len() + b]);
        let group_rows = Vec::from_iter(matrix.chunks_exact(mixes.len().max(1)).skip(free.len()));
        let couplings =
            Vec::from_iter(group_rows.iter().map(|row| factor.solve(row[..free.len()].to_vec())));
        // What the weights can make up for is no information on the decays.
        let mut information = Vec::new();
        for row in &group_rows {
            let made_up = couplings
                .iter()
                .map(|coupling| coupling.iter().zip(*row).map(|(a, b)| a * b).sum::<f64>());
            information.extend(
                row[free.len()..].iter().zip(made_up).map(|(whole, made_up)| whole - made_up),
            );
        }
        let spread = |values: Vec<f64>, power: i32, absent: f64| {
            let mut all = vec![absent; width];
            free.iter()
                .zip(values)
                .for_each(|(&at, value)| all[at] = value / scales[at].powi(power));
            all
        };
        Ok(Row {
            target,
            decays: decays.to_vec(),
            value: solution.value,
            converged: solution.converged,
            variances: spread(factor.variances(), 2, f64::NAN),
            couplings: couplings.into_iter().map(|coupling| spread(coupling, 1, 0.0)).collect(),
            slope: groups.iter().map(|group| group.iter().map(slope).sum()).collect(),
            information,
            estimates,
        })
    }
}
