//! The two ways from a state and a uniform variate to the next gap.

use fearless_simd::prelude::*;

use super::rows::Rows;
use super::spec::{BINS, Decoder, GapScale, LONGEST_GAP, Spec};
use crate::Result;
use crate::memory::Aligned;
use crate::model::layers::{Activated, Dense, Mlp, MlpSpace, Pass, Registry, Waves, block};
use crate::simd::math::{self, LANES, load, store};

/// The log of a bin's hazard is cut to ± this, so that sums and ratios of hazards stay in range.
pub const LOG_HAZARD_LIMIT: f32 = 20.0;

/// The paper cuts the scaled clock here.
pub const CLOCK_LIMIT: f32 = 5.0;

/// The layers of a [`Decoder`].
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a model has one")]
pub enum GapDecoder {
    /// See [`Decoder::Spline`].
    Spline(Spline),
    /// See [`Decoder::Paper`].
    Paper(Paper),
}

/// The layers of the spline decoder.
#[derive(Clone, Debug)]
pub struct Spline {
    /// Features of the clock.
    pub clock_waves: Waves,
    /// From the state and those features: the log of the hazard that each bin adds, and then the
    /// log odds of a tie and of the end.
    pub head: Mlp,
    /// Where each bin starts, and then two unreachable gaps.
    pub starts: [f32; 2 * LANES],
    /// The width of each bin, and then two zeros.
    pub widths: [f32; 2 * LANES],
}

/// The layers of the paper's decoder.
#[derive(Clone, Debug)]
pub struct Paper {
    /// From the log of an exponential variate.
    pub noise: Mlp,
    /// From the scaled clock.
    pub clock: Mlp,
    /// From the state.
    pub state: Mlp,
    /// From the GELU of half their sum, to the change in the scaled gap.
    pub out: Mlp,
    /// From the state, the log odds of a tie and of the end.
    pub switches: Dense,
    /// The mean and the deviation of the clock.
    pub clock_scale: (f32, f32),
    /// The scaled mean gap of the Poisson process.
    pub poisson: f32,
    /// The scale of the gaps.
    pub scale: GapScale,
}

/// A decoder's activations, and its results for each row.
pub struct Decoding {
    /// The log odds that the gap is 0, given that an event comes.
    pub tie_odds: Aligned<f32>,
    /// The log odds that no further event comes.
    pub end_odds: Aligned<f32>,
    /// The gap that was drawn, given neither.
    pub gap: Aligned<f32>,
    /// The exponential variate behind it.
    pub variate: Aligned<f32>,
    /// The rest.
    pub inner: Inner,
}

/// The activations that depend on the kind of decoder.
#[allow(clippy::large_enum_variant, reason = "a thread has one")]
pub enum Inner {
    /// The spline decoder's.
    Spline(SplineSpace),
    /// The paper decoder's.
    Paper(PaperSpace),
}

/// The activations of [`Spline`].
pub struct SplineSpace {
    /// The features of the clock.
    pub clock_waves: Aligned<f32>,
    /// The head's.
    pub head: MlpSpace,
    /// The hazard that each bin adds.
    pub hazards: Aligned<f32>,
    /// Their running sums.
    pub sums: Aligned<f32>,
    /// How many bins the drawn gap covers, the last one in part.
    pub reach: Aligned<f32>,
}

/// The activations of [`Paper`].
#[allow(missing_docs, reason = "each belongs to the layer of its name")]
pub struct PaperSpace {
    pub log_variate: Aligned<f32>,
    pub scaled_clock: Aligned<f32>,
    pub noise: MlpSpace,
    pub clock: MlpSpace,
    pub state: MlpSpace,
    pub mixed: Activated,
    pub out: MlpSpace,
    pub switches: Aligned<f32>,
}

impl GapDecoder {
    pub(super) fn new(spec: &Spec, registry: &mut Registry) -> Self {
        let size = spec.hidden;
        match spec.decoder {
            Decoder::Spline { ref knots } => Self::Spline(Spline {
                clock_waves: registry.waves("clock_waves"),
                head: registry.mlp("hazard", size, Some(Waves::WIDTH), 2 * size, BINS + 2),
                starts: std::array::from_fn(|bin| if bin < BINS { knots[bin] } else { f32::MAX }),
                widths: std::array::from_fn(|bin| {
                    if bin < BINS { knots[bin + 1] - knots[bin] } else { 0.0 }
                }),
            }),
            Decoder::Paper { clock_mean, clock_deviation, poisson } => Self::Paper(Paper {
                noise: registry.mlp("noise_net", 1, None, size, size),
                clock: registry.mlp("clock_net", 1, None, size, size),
                state: registry.mlp("state_net", size, None, 4 * size, size),
                out: registry.mlp("out_net", size, None, 2 * size, 1),
                switches: registry.dense("switches", size, None, 2),
                clock_scale: (clock_mean, clock_deviation),
                poisson,
                scale: spec.scale,
            }),
        }
    }

    /// Room for its activations.
    pub fn space(&self) -> Result<Decoding> {
        let inner = match self {
            Self::Spline(spline) => Inner::Spline(SplineSpace {
                clock_waves: block(Waves::WIDTH)?,
                head: spline.head.space()?,
                hazards: block(BINS)?,
                sums: block(BINS)?,
                reach: block(1)?,
            }),
            Self::Paper(paper) => Inner::Paper(PaperSpace {
                log_variate: block(1)?,
                scaled_clock: block(1)?,
                noise: paper.noise.space()?,
                clock: paper.clock.space()?,
                state: paper.state.space()?,
                mixed: Activated::new(paper.out.first.weight.inputs)?,
                out: paper.out.space()?,
                switches: block(2)?,
            }),
        };
        Ok(Decoding {
            tie_odds: block(1)?,
            end_odds: block(1)?,
            gap: block(1)?,
            variate: block(1)?,
            inner,
        })
    }

    /// The part of the pass that needs no noise.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, pass: Pass<S>, rows: &Rows, decoding: &mut Decoding) {
        let (odds, width) = match (self, &mut decoding.inner) {
            (Self::Spline(spline), Inner::Spline(space)) => {
                spline.forward(pass, rows, space);
                (&space.head.out[BINS..], BINS + 2)
            }
            (Self::Paper(paper), Inner::Paper(space)) => {
                paper.forward(pass, rows, space);
                (&space.switches[..], LANES)
            }
            _ => unreachable!("the space is the decoder's own"),
        };
        let results = decoding.tie_odds[..pass.rows].iter_mut().zip(decoding.end_odds.iter_mut());
        for (odds, (tie, end)) in odds.chunks(width).zip(results) {
            (*tie, *end) = (odds[0], odds[1]);
        }
    }

    /// Draws a gap for each row from its uniform variate. Any number of draws may follow one
    /// [`Network::decode`](super::Network::decode).
    #[inline(always)]
    pub fn draw<S: Simd>(&self, pass: Pass<S>, noise: &[f32], decoding: &mut Decoding) {
        for at in (0..pass.rows).step_by(LANES) {
            store(-math::ln(-load(pass.simd, &noise[at..]) + 1.0), &mut decoding.variate[at..]);
        }
        match (self, &mut decoding.inner) {
            (Self::Spline(spline), Inner::Spline(space)) => {
                spline.draw(pass, &decoding.variate, space, &mut decoding.gap)
            }
            (Self::Paper(paper), Inner::Paper(space)) => {
                paper.draw(pass, &decoding.variate, space, &mut decoding.gap)
            }
            _ => unreachable!("the space is the decoder's own"),
        }
    }
}

impl Spline {
    #[inline(always)]
    fn forward<S: Simd>(&self, pass: Pass<S>, rows: &Rows, space: &mut SplineSpace) {
        self.clock_waves.forward(pass, &rows.clock, &mut space.clock_waves);
        self.head.forward(pass, [&rows.hidden, &space.clock_waves], &mut space.head);
        let logs = space.head.out[..pass.rows * 2 * LANES].as_chunks::<LANES>().0.iter();
        for (logs, hazards) in logs.zip(space.hazards.as_chunks_mut::<LANES>().0) {
            store(
                math::exp(load(pass.simd, logs).max(-LOG_HAZARD_LIMIT).min(LOG_HAZARD_LIMIT)),
                hazards,
            );
        }
        let rows = space.hazards[..pass.rows * 2 * LANES].as_chunks::<{ 2 * LANES }>().0.iter();
        for (hazards, sums) in rows.zip(space.sums.as_chunks_mut::<{ 2 * LANES }>().0) {
            let low = math::running_sum(load(pass.simd, hazards));
            store(low, sums);
            store(
                math::running_sum(load(pass.simd, &hazards[LANES..])) + low[LANES - 1],
                &mut sums[LANES..],
            );
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        pass: Pass<S>,
        variates: &[f32],
        space: &mut SplineSpace,
        gaps: &mut [f32],
    ) {
        let (hazards, sums) = (
            space.hazards.as_chunks::<{ 2 * LANES }>().0,
            space.sums.as_chunks::<{ 2 * LANES }>().0,
        );
        let (gaps, reach) = (&mut gaps[..pass.rows], &mut space.reach[..pass.rows]);
        for (row, &variate) in variates[..pass.rows].iter().enumerate() {
            let low = load(pass.simd, &sums[row]).simd_lt(variate).to_bitmask();
            let high = load(pass.simd, &sums[row][LANES..]).simd_lt(variate).to_bitmask();
            let bin = ((low | high << LANES).trailing_ones() as usize).min(BINS - 1);
            let before = sums[row][bin.saturating_sub(1)] * f32::from(bin > 0);
            let share = ((variate - before) / hazards[row][bin]).clamp(0.0, 1.0);
            (gaps[row], reach[row]) =
                (self.starts[bin] + share * self.widths[bin], bin as f32 + share);
        }
    }
}

impl Paper {
    #[inline(always)]
    fn forward<S: Simd>(&self, pass: Pass<S>, rows: &Rows, space: &mut PaperSpace) {
        for (scaled, clock) in space.scaled_clock[..pass.rows].iter_mut().zip(rows.clock.iter()) {
            *scaled = ((clock - self.clock_scale.0) / self.clock_scale.1).min(CLOCK_LIMIT);
        }
        self.clock.forward(pass, [&space.scaled_clock, &[]], &mut space.clock);
        self.state.forward(pass, [&rows.hidden, &[]], &mut space.state);
        self.switches.forward(pass, [&rows.hidden, &[]], &mut space.switches);
    }

    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        pass: Pass<S>,
        variates: &[f32],
        space: &mut PaperSpace,
        gaps: &mut [f32],
    ) {
        let (simd, len) = (pass.simd, pass.rows * self.out.first.weight.inputs);
        for at in (0..pass.rows).step_by(LANES) {
            store(math::ln(load(simd, &variates[at..])), &mut space.log_variate[at..]);
        }
        self.noise.forward(pass, [&space.log_variate, &[]], &mut space.noise);
        let parts = space.noise.out.iter().zip(space.clock.out.iter()).zip(space.state.out.iter());
        for (mixed, ((noise, clock), state)) in space.mixed.values[..len].iter_mut().zip(parts) {
            *mixed = 0.5 * (noise + (clock + state));
        }
        space.mixed.activate(simd, len);
        self.out.forward(pass, [&space.mixed.values, &[]], &mut space.out);
        for (gap, out) in gaps[..pass.rows].iter_mut().zip(space.out.out.as_chunks::<LANES>().0) {
            *gap = (out[0] + self.poisson) * self.scale.deviation + self.scale.mean;
        }
        for at in (0..pass.rows).step_by(LANES) {
            let gap = math::exp(load(simd, &gaps[at..]) + load(simd, &space.log_variate[at..]));
            store(gap.max(self.scale.shortest).min(LONGEST_GAP), &mut gaps[at..]);
        }
    }
}
