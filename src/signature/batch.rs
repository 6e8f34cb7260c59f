//! Shares a batch of paths among threads. The cuts depend on the input alone.

use super::engine::{self, Job, Pass};
use super::lanes::MAX_LANES;
use super::transform::{Piece, Transforms, moves_to_points};
use super::{Real, Shape, algebra};
use crate::context::{ranges, take};
use crate::events::Paths;
use crate::{Context, Result, dispatch, memory};

/// The multiply-adds in a task: enough to repay a hand-over, and few enough to cancel soon.
const TASK_WORK: std::ops::RangeInclusive<usize> = 1 << 21..=1 << 27;

/// A batch of middling size is cut into this many tasks.
const TASKS: usize = 16;

/// A long path is cut into pieces of at least this many moves, whose signatures are multiplied.
const SHORTEST_PIECE: usize = 1024;

/// Limits on the pieces of a path and on their terms, so that memory does not follow its length.
const MAX_PIECES: usize = 512;
const MAX_PIECE_TERMS: usize = 1 << 23;

/// The signatures of a batch of paths.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, F> {
    pub context: &'a Context,
    pub shape: &'a Shape,
    pub transforms: Transforms,
    pub paths: Paths<'a, F>,
    pub is_for_logarithm: bool,
}

impl<'a, F: Real> Batch<'a, F> {
    pub fn whole(&self, index: usize) -> Piece<'a, F> {
        Piece::new(self.paths.path(index), self.paths.channels(), self.transforms)
    }

    fn job<'b>(&self, piece: Piece<'b, F>, pull: &'b [F], out: &'b mut [F]) -> Job<'b, F> {
        Job { piece, pull, out, is_for_logarithm: self.is_for_logarithm }
    }

    fn work(&self, piece: &Piece<F>) -> usize {
        (piece.segments() + 4).saturating_mul(self.shape.terms() + 16)
    }

    fn is_long(&self, path: &Piece<F>) -> bool {
        path.moves.len() >= 2 * SHORTEST_PIECE && self.shape.terms() <= MAX_PIECE_TERMS / 2
    }

    fn pieces(&self, path: &Piece<'a, F>) -> Vec<Piece<'a, F>> {
        let count = MAX_PIECES.min(MAX_PIECE_TERMS / self.shape.terms());
        let size = path.moves.len().div_ceil(count).max(SHORTEST_PIECE);
        let start = path.moves.start;
        ranges(path.moves.len(), size)
            .map(|moves| path.cut(start + moves.start..start + moves.end))
            .collect()
    }

    fn run(&self, pass: Pass, mut jobs: Vec<Job<F>>) -> Result<()> {
        let total = jobs.iter().fold(0usize, |sum, job| sum.saturating_add(self.work(&job.piece)));
        let wanted = (total / TASKS).clamp(*TASK_WORK.start(), *TASK_WORK.end());
        let group = if engine::fills_lanes_with_paths(self.shape) { MAX_LANES } else { 1 };
        let (mut tasks, mut rest) = (Vec::new(), &mut jobs[..]);
        while !rest.is_empty() {
            let mut work = 0usize;
            let enough = rest.iter().position(|job| {
                work = work.saturating_add(self.work(&job.piece));
                work >= wanted
            });
            let len = enough
                .map_or(rest.len(), |last| (last + 1).next_multiple_of(group).min(rest.len()));
            tasks.push(take(&mut rest, len));
        }
        let (level, shape) = (self.context.level(), self.shape);
        self.context.map(tasks, |jobs| F::run_jobs(level, shape, pass, jobs))?;
        Ok(())
    }

    /// The signature of each piece, as rows.
    fn signatures(&self, pieces: &[Piece<'a, F>]) -> Result<Vec<F>> {
        let mut rows = memory::zeros(&[pieces.len(), self.shape.terms()], "the pieces of a path")?;
        let jobs = pieces.iter().zip(rows.chunks_exact_mut(self.shape.terms()));
        self.run(
            Pass::Forward,
            jobs.map(|(piece, out)| self.job(piece.clone(), &[], out)).collect(),
        )?;
        Ok(rows)
    }

    fn append(&self, left: &mut [F], right: &[F]) {
        dispatch!(self.context.level(), simd => algebra::append(simd, self.shape, left, right));
    }

    /// Cuts a path into pieces that can be worked on at once, each with the signature of the path
    /// before it. The first has an empty one.
    pub fn pieces_with_pasts(&self, path: Piece<'a, F>) -> Result<Vec<(Piece<'a, F>, Vec<F>)>> {
        if !self.is_long(&path) {
            return Ok(vec![(path, Vec::new())]);
        }
        let pieces = self.pieces(&path);
        let pasts = self.pasts(&self.signatures(&pieces)?)?;
        let pasts = [Vec::new()]
            .into_iter()
            .chain(pasts.chunks_exact(self.shape.terms()).map(<[F]>::to_vec));
        Ok(pieces.into_iter().zip(pasts).collect())
    }

    /// Row `i` is the product of the rows `0..=i` of `signatures`.
    fn pasts(&self, signatures: &[F]) -> Result<Vec<F>> {
        let terms = self.shape.terms();
        let mut rows = memory::copied(signatures, "the pieces of a path")?;
        for at in (terms..rows.len()).step_by(terms) {
            rows.copy_within(at - terms..at, at);
            self.append(&mut rows[at..at + terms], &signatures[at..at + terms]);
        }
        Ok(rows)
    }

    /// Writes the signatures of the paths from `first` on, as many as `out` has rows.
    pub fn forward(&self, first: usize, out: &mut [F]) -> Result<()> {
        let terms = self.shape.terms();
        let mut jobs = Vec::new();
        memory::reserve(&mut jobs, out.len() / terms, "the list of paths")?;
        for (index, out) in (first..).zip(out.chunks_exact_mut(terms)) {
            let piece = self.whole(index);
            if self.is_long(&piece) {
                let rows = self.signatures(&self.pieces(&piece))?;
                out.copy_from_slice(&rows[..terms]);
                rows[terms..].chunks_exact(terms).for_each(|row| self.append(out, row));
            } else {
                jobs.push(self.job(piece, &[], out));
            }
        }
        self.run(Pass::Forward, jobs)
    }

    /// Writes the gradient of the points of the paths from `first` on, one for each row of `pulls`.
    pub fn backward(&self, first: usize, pulls: &[F], gradient: &mut [F]) -> Result<()> {
        let (terms, channels) = (self.shape.terms(), self.paths.channels());
        gradient.fill(F::zero());
        let (mut jobs, mut rest) = (Vec::new(), &mut *gradient);
        memory::reserve(&mut jobs, pulls.len() / terms, "the list of paths")?;
        for (index, pull) in (first..).zip(pulls.chunks_exact(terms)) {
            let piece = self.whole(index);
            let own = take(&mut rest, piece.moves.end * channels);
            let out = &mut own[piece.moves.start * channels..];
            if self.is_long(&piece) {
                self.long_backward(&piece, pull, out)?;
            } else {
                jobs.push(self.job(piece, pull, out));
            }
        }
        self.run(Pass::Backward, jobs)?;
        let mut rest = gradient;
        for index in first..first + pulls.len() / terms {
            let own = take(&mut rest, self.paths.path(index).len());
            moves_to_points(own, channels);
        }
        Ok(())
    }

    fn long_backward(&self, path: &Piece<'a, F>, pull: &[F], mut moves: &mut [F]) -> Result<()> {
        let (terms, pieces) = (self.shape.terms(), self.pieces(path));
        let signatures = self.signatures(&pieces)?;
        // From the last piece back, each one's gradient replaces its row.
        let mut rows = self.pasts(&signatures)?;
        let mut pull = pull.to_vec();
        for index in (1..pieces.len()).rev() {
            let (left, own) = rows[(index - 1) * terms..][..2 * terms].split_at_mut(terms);
            let factors = (&*left, &signatures[index * terms..][..terms]);
            dispatch!(self.context.level(), simd => algebra::append_backward(simd, self.shape, factors, &mut pull, own));
        }
        rows[..terms].copy_from_slice(&pull);
        let jobs = pieces.into_iter().zip(rows.chunks_exact(terms)).map(|(piece, pull)| {
            let out = take(&mut moves, piece.moves.len() * self.paths.channels());
            self.job(piece, pull, out)
        });
        self.run(Pass::Backward, jobs.collect())
    }
}
