//! Paths as increments, with base point, lead-lag and time applied on the fly.

use std::ops::Range;

use super::Real;

/// Changes made to each path before its signature is taken, in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transforms {
    /// Starts the path at the origin, so that the signature sees where it lies.
    pub base_point: bool,
    /// Doubles the channels: first the lagging copy, then the leading one, which moves first.
    pub lead_lag: bool,
    /// Appends a channel that rises evenly from 0 at the first point to 1 at the last.
    pub time: bool,
}

impl Transforms {
    /// The channels of a path that had `channels` before.
    pub fn channels(&self, channels: usize) -> usize {
        channels.saturating_mul(self.segments_per_move()).saturating_add(usize::from(self.time))
    }

    /// A move leads from one point of the user's path to the next.
    pub(super) fn segments_per_move(&self) -> usize {
        1 + usize::from(self.lead_lag)
    }
}

/// Some consecutive moves of a path. Move `i` arrives at point `i`.
#[derive(Clone, Debug)]
pub struct Piece<'a, F> {
    points: &'a [F],
    channels: usize,
    transforms: Transforms,
    pub moves: Range<usize>,
}

impl<'a, F: Real> Piece<'a, F> {
    /// The whole path. Without a base point there is no move 0.
    pub fn new(points: &'a [F], channels: usize, transforms: Transforms) -> Self {
        let len = points.len() / channels;
        let moves = usize::from(!transforms.base_point).min(len)..len;
        Self { points, channels, transforms, moves }
    }

    /// The moves `moves` of the same path.
    pub fn cut(&self, moves: Range<usize>) -> Self {
        Self { moves, ..*self }
    }

    pub fn segments(&self) -> usize {
        self.moves.len() * self.transforms.segments_per_move()
    }

    /// Writes the increments of `segments`, counted within the piece, as rows.
    #[inline(always)]
    pub fn increments(&self, segments: Range<usize>, rows: &mut [F]) {
        let Self { points, channels, transforms, .. } = *self;
        let width = transforms.channels(channels);
        let rows = &mut rows[..segments.len() * width];
        if transforms == Transforms::default() {
            let from = &points[(self.moves.start + segments.start - 1) * channels..];
            for ((step, &from), &to) in rows.iter_mut().zip(from).zip(&from[channels..]) {
                *step = to - from;
            }
            return;
        }
        rows.fill(F::zero());
        let time_step = F::of(1.0 / Self::new(points, channels, transforms).segments() as f64);
        for (segment, row) in segments.zip(rows.chunks_exact_mut(width)) {
            let (arrival, columns) = self.locate(segment);
            let at = (self.moves.start + arrival) * channels;
            for (at, step) in (at..).zip(&mut row[columns]) {
                *step = points[at] - at.checked_sub(channels).map_or(F::zero(), |at| points[at]);
            }
            if transforms.time {
                row[width - 1] = time_step;
            }
        }
    }

    /// Writes the sum of all increments of a piece that has some.
    #[inline(always)]
    pub fn total(&self, row: &mut [F]) {
        let Self { points, channels, transforms, ref moves } = *self;
        let (before, last) = (moves.start.checked_sub(1), &points[(moves.end - 1) * channels..]);
        for copy in 0..transforms.segments_per_move() {
            let own = &mut row[copy * channels..][..channels];
            own.copy_from_slice(&last[..channels]);
            for (step, &from) in
                own.iter_mut().zip(before.map_or(&[][..], |before| &points[before * channels..]))
            {
                *step -= from;
            }
        }
        if transforms.time {
            row[row.len() - 1] = F::of(
                moves.len() as f64 / Self::new(points, channels, transforms).moves.len() as f64,
            );
        }
    }

    /// Adds the gradient of the increments of `segments` to that of the piece's moves.
    #[inline(always)]
    pub fn pull_back(&self, segments: Range<usize>, rows: &[F], moves: &mut [F]) {
        let width = self.transforms.channels(self.channels);
        if width == self.channels {
            let span = segments.start * width..segments.end * width;
            return moves[span].copy_from_slice(&rows[..segments.len() * width]);
        }
        for (segment, row) in segments.zip(rows.chunks_exact(width)) {
            let (arrival, columns) = self.locate(segment);
            for (sum, &part) in moves[arrival * self.channels..].iter_mut().zip(&row[columns]) {
                *sum += part;
            }
        }
    }

    /// The move of the piece that makes a segment, and the channels that it changes.
    #[inline(always)]
    fn locate(&self, segment: usize) -> (usize, Range<usize>) {
        let leads = self.transforms.lead_lag && segment.is_multiple_of(2);
        let first = usize::from(leads) * self.channels;
        (segment >> usize::from(self.transforms.lead_lag), first..first + self.channels)
    }
}

/// Turns the gradient of each move into that of each point, in place.
pub(super) fn moves_to_points<F: Real>(gradient: &mut [F], channels: usize) {
    for at in channels..gradient.len() {
        gradient[at - channels] -= gradient[at];
    }
}
