//! Signatures that follow a path point by point: a stream, a sliding window, and every prefix.

use super::transform::Piece;
use super::{Plan, Real, Shape, algebra};
use crate::context::take;
use crate::error::ensure;
use crate::events::Paths;
use crate::simd::Level;
use crate::{Context, Result, dispatch, memory};

/// The terms that a task of prefixes writes.
const TASK_TERMS: usize = 1 << 19;

const WORKING: &str = "the running signature";

/// A signature that grows at its end.
///
/// It is held with each word reversed. Appending a segment is then the same work as putting one in
/// front, whose inner loops are long and contiguous.
struct Running<F> {
    plan: Plan,
    level: Level,
    reversed: Vec<F>,
    /// The position of each word's reverse.
    mirror: Vec<u32>,
    space: Vec<F>,
    /// The slots of the log-signature's program, if there is one.
    slots: Vec<F>,
}

fn mirror(shape: &Shape) -> Result<Vec<u32>> {
    let mut mirror: Vec<u32> = memory::zeros(&[shape.terms()], WORKING)?;
    shape.level(1).for_each(|letter| mirror[letter] = letter as u32);
    for level in 2..=shape.depth() {
        let shorter = shape.level(level - 1);
        let words = (0..shape.channels())
            .flat_map(|letter| shorter.clone().map(move |rest| (letter, rest)));
        for (at, (letter, rest)) in shape.level(level).zip(words) {
            mirror[at] = (mirror[rest] + 1) * shape.channels() as u32 + letter as u32;
        }
    }
    Ok(mirror)
}

impl<F: Real> Running<F> {
    fn new(plan: &Plan, level: Level) -> Result<Self> {
        let zeros = |len: usize| memory::zeros(&[len], WORKING);
        let (shape, terms) = (&plan.shape, plan.shape.terms());
        let slots =
            plan.logarithm.as_ref().map_or_else(|| zeros(0), |logarithm| logarithm.slots())?;
        Ok(Self {
            plan: plan.clone(),
            level,
            reversed: zeros(terms)?,
            mirror: mirror(shape)?,
            space: zeros(algebra::prepend_space(shape))?,
            slots,
        })
    }

    fn append(&mut self, increment: &[F]) {
        dispatch!(self.level, simd => algebra::prepend(simd, &self.plan.shape, increment, &mut self.reversed, &mut self.space));
    }

    /// Writes the signature, after that of an earlier part of the path if there is one.
    fn read(&mut self, earlier: Option<&[F]>, spare: &mut [F], out: &mut [F]) {
        let signature = if self.plan.logarithm.is_some() {
            &mut self.slots[..self.mirror.len()]
        } else {
            &mut *out
        };
        match earlier {
            None => reflect(&self.mirror, &self.reversed, signature),
            Some(earlier) => {
                reflect(&self.mirror, &self.reversed, spare);
                signature.copy_from_slice(earlier);
                dispatch!(self.level, simd => algebra::append(simd, &self.plan.shape, signature, spare));
            }
        }
        if let Some(logarithm) = &self.plan.logarithm {
            out.copy_from_slice(logarithm.forward_one(&mut self.slots));
        }
    }
}

fn reflect<F: Copy>(mirror: &[u32], from: &[F], to: &mut [F]) {
    to.iter_mut().zip(mirror).for_each(|(to, &at)| *to = from[at as usize]);
}

/// The signature of the points so far, or of the last few. Once made, it never allocates.
///
/// A window never divides an old segment out, so its error does not grow with the stream. It
/// keeps the signature of every ending of its older part, and works those out anew each time that
/// they are used up: one append in `window - 1` costs as much as that many others.
pub struct Stream<F> {
    newer: Running<F>,
    /// The last point and the one that is arriving.
    points: Vec<F>,
    has_point: bool,
    /// The moves in a window; 0 for no window.
    capacity: usize,
    /// The increments of the newer part; without a window, those of the last move.
    increments: Vec<F>,
    newer_moves: usize,
    /// Row `i` is the signature of the last `i + 1` moves of the older part.
    endings: Vec<F>,
    older_moves: usize,
    spare: Vec<F>,
}

impl<F: Real> Stream<F> {
    /// An empty stream. With a `window`, it holds that many of the latest points.
    pub fn new(plan: &Plan, window: Option<usize>) -> Result<Self> {
        ensure!(
            !plan.transforms.time,
            "a stream has no end to scale time by: give time as a channel of the points"
        );
        ensure!(window.is_none_or(|points| points >= 2), "a window must hold at least 2 points");
        ensure!(
            window.is_none() || !plan.transforms.base_point,
            "a sliding window cannot have a base point"
        );
        let (capacity, terms) = (window.map_or(0, |points| points - 1), plan.shape.terms());
        Ok(Self {
            endings: memory::zeros(&[capacity, terms], "the sliding window")?,
            increments: memory::zeros(
                &[capacity.max(1), plan.transforms.segments_per_move(), plan.shape.channels()],
                "the sliding window",
            )?,
            newer: Running::new(plan, Level::new())?,
            points: memory::zeros(&[2, plan.channels()], WORKING)?,
            spare: memory::zeros(&[terms * capacity.min(1)], WORKING)?,
            has_point: false,
            capacity,
            newer_moves: 0,
            older_moves: 0,
        })
    }

    /// Forgets all points.
    pub fn reset(&mut self) {
        self.points.fill(F::zero());
        self.newer.reversed.fill(F::zero());
        (self.has_point, self.newer_moves, self.older_moves) = (false, 0, 0);
    }

    /// Extends the path. A point that is refused leaves the stream as it was.
    pub fn append(&mut self, point: &[F]) -> Result<()> {
        let (Plan { transforms, shape, .. }, channels) =
            (&self.newer.plan, self.newer.plan.channels());
        let (transforms, width) = (*transforms, shape.channels());
        memory::ensure_shape("point", point.len(), 1, channels)?;
        super::plan::ensure_finite(point, channels, "point")?;
        self.points.copy_within(channels.., 0);
        self.points[channels..].copy_from_slice(point);
        if !std::mem::replace(&mut self.has_point, true) && !transforms.base_point {
            return Ok(());
        }
        if self.capacity > 0 && self.older_moves + self.newer_moves == self.capacity {
            self.drop_oldest();
        }
        let segments = transforms.segments_per_move();
        let own = &mut self.increments[self.newer_moves * segments * width..][..segments * width];
        Piece::new(&self.points, channels, transforms).cut(1..2).increments(0..segments, own);
        own.chunks_exact(width).for_each(|increment| self.newer.append(increment));
        self.newer_moves += self.capacity.min(1);
        Ok(())
    }

    fn drop_oldest(&mut self) {
        if self.older_moves == 0 {
            let Running { plan, level, space, reversed, .. } = &mut self.newer;
            let (shape, terms) = (&plan.shape, plan.shape.terms());
            let moves = self.increments.chunks_exact(self.increments.len() / self.capacity).rev();
            self.endings[..terms].fill(F::zero());
            for (row, increments) in moves.enumerate() {
                self.endings
                    .copy_within(row.saturating_sub(1) * terms..row.max(1) * terms, row * terms);
                for increment in increments.chunks_exact(shape.channels()).rev() {
                    dispatch!(*level, simd => algebra::prepend(simd, shape, increment, &mut self.endings[row * terms..][..terms], space));
                }
            }
            reversed.fill(F::zero());
            (self.older_moves, self.newer_moves) = (self.capacity, 0);
        }
        self.older_moves -= 1;
    }

    /// The entries that [`Self::read`] writes.
    pub fn terms(&self) -> usize {
        self.newer.plan.terms()
    }

    /// Writes the signature as the plan gives it.
    pub fn read(&mut self, out: &mut [F]) -> Result<()> {
        memory::ensure_shape("out", out.len(), 1, self.terms())?;
        let terms = self.newer.plan.shape.terms();
        let older =
            self.older_moves.checked_sub(1).map(|row| &self.endings[row * terms..][..terms]);
        self.newer.read(older, &mut self.spare, out);
        Ok(())
    }
}

/// A piece, the signature of the path before it (empty for none), and a row for each of its moves.
type Stretch<'a, F> = (Piece<'a, F>, Vec<F>, &'a mut [F]);

impl Plan {
    /// Writes a row for each point: the result for its path up to that point.
    pub fn prefixes_into<F: Real>(
        &self,
        context: &Context,
        paths: Paths<F>,
        mut out: &mut [F],
    ) -> Result<()> {
        let (terms, batch) = (self.terms(), self.batch(context, paths)?);
        memory::ensure_shape("out", out.len(), paths.points().len() / paths.channels(), terms)?;
        let (mut tasks, mut room): (Vec<Vec<Stretch<F>>>, usize) = (Vec::new(), 0);
        for index in 0..paths.count() {
            let path = batch.whole(index);
            take(&mut out, path.moves.start * terms).fill(F::zero());
            for (piece, before) in batch.pieces_with_pasts(path)? {
                if room == 0 {
                    tasks.push(Vec::new());
                    room = TASK_TERMS;
                }
                room = room.saturating_sub(piece.segments() * self.shape.terms());
                let out = take(&mut out, piece.moves.len() * terms);
                tasks.last_mut().expect("just made").push((piece, before, out));
            }
        }
        context.map(tasks, |stretches| {
            let (mut running, segments) =
                (Running::new(self, context.level())?, self.transforms.segments_per_move());
            let mut increments = vec![F::zero(); segments * self.shape.channels()];
            for (piece, before, out) in stretches {
                running.reversed.fill(F::zero());
                reflect(&running.mirror[..before.len()], &before, &mut running.reversed);
                for (first, out) in (0..).step_by(segments).zip(out.chunks_exact_mut(terms)) {
                    piece.increments(first..first + segments, &mut increments);
                    increments
                        .chunks_exact(self.shape.channels())
                        .for_each(|increment| running.append(increment));
                    running.read(None, &mut [], out);
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
