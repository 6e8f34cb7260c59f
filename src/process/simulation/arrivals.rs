//! The events of the baseline, by inverting its integral.

use rand::RngExt;
use rand_distr::Exp1;

use super::families::Choice;
use crate::Result;
use crate::process::Baseline;
use crate::random::Stream;

pub(super) struct Arrivals {
    pieces: Vec<Piece>,
    /// The mark at each knot.
    marks: Vec<Choice>,
    /// Whether there is only one mark.
    is_plain: bool,
}

/// A stretch on which the total rate is a straight line. Times count from the start of the sequence.
struct Piece {
    start: f64,
    end: f64,
    rate: f64,
    slope: f64,
    mass: f64,
    /// The two knots whose rates it mixes, and the first one's part of the total rate at the start.
    knots: [usize; 2],
    first_part: f64,
}

/// How far a sequence has come: its piece, and the integral of the rate within it.
#[derive(Default)]
pub(super) struct Progress(usize, f64);

impl Arrivals {
    /// For sequences that start at `origin` on the baseline's clock.
    pub fn new(baseline: &Baseline, origin: f64) -> Result<Self> {
        let total = |knot: usize| baseline.row(knot).iter().sum::<f64>();
        let piece = |index: usize| {
            let (knots, knot, end) =
                ([index, baseline.closing_knot(index)], baseline.knots[index], baseline.end(index));
            let (start, slope) =
                (knot.max(origin), (total(knots[1]) - total(index)) / (end - knot));
            let rate = (total(index) + slope * (start - knot)).max(0.0);
            let mass = if end.is_finite() {
                rate.midpoint(total(knots[1])) * (end - start)
            } else {
                f64::INFINITY
            };
            let first_part = total(index) * (1.0 - (start - knot) / (end - knot));
            Piece { start: start - origin, end: end - origin, rate, slope, mass, knots, first_part }
        };
        let knots = 0..baseline.knots.len();
        Ok(Self {
            pieces: knots.clone().skip(baseline.piece(origin)).map(piece).collect(),
            is_plain: baseline.row(0).len() == 1,
            marks: knots.map(|knot| Choice::new(baseline.row(knot))).collect::<Result<_>>()?,
        })
    }

    /// The next time and mark. The time is infinite if none comes.
    #[inline(always)]
    pub fn next(&self, Progress(index, mass): &mut Progress, stream: &mut Stream) -> (f64, usize) {
        *mass += stream.sample::<f64, _>(Exp1).max(f64::MIN_POSITIVE);
        while *mass > self.pieces[*index].mass {
            *mass -= self.pieces[*index].mass;
            *index += 1;
        }
        let piece = &self.pieces[*index];
        if piece.slope == 0.0 && piece.knots[0] == piece.knots[1] {
            return (
                (piece.start + *mass / piece.rate).min(piece.end),
                self.marks[piece.knots[0]].draw(stream),
            );
        }
        let rate = (piece.rate * piece.rate + 2.0 * piece.slope * *mass).max(0.0).sqrt();
        let time = (piece.start + 2.0 * *mass / (piece.rate + rate)).min(piece.end);
        if self.is_plain {
            return (time, 0);
        }
        let is_second = stream.random::<f64>() * rate * (piece.end - piece.start)
            >= piece.first_part * (piece.end - time);
        (time, self.marks[piece.knots[usize::from(is_second)]].draw(stream))
    }
}
