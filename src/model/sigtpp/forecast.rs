//! One-step forecasts along real sequences.

use std::borrow::Cow;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::SigTpp;
use super::rows::Rows;
use super::spec::END_GAP;
use crate::context::ranges;
use crate::error::ensure;
use crate::events::Forecasts;
use crate::model::layers::{Pass, ROWS};
use crate::simd::math::LANES;
use crate::{Context, Events, Result, dispatch, memory, random};

/// Where a forecast reads and writes.
struct Job<'a> {
    real: &'a Events,
    classes: Vec<u32>,
    seed: u64,
    first: u64,
    draws: usize,
    gaps: Vec<f64>,
    chances: Vec<f64>,
}

impl SigTpp {
    /// Draws each gap of `real`, the censored ones too, `draws` times given the true past. The
    /// sequences take the streams from `first` on. This always runs on the native back end.
    pub fn forecast(
        &self,
        context: &Context,
        real: &Events,
        draws: usize,
        seed: u64,
        first: u64,
    ) -> Result<Forecasts<'static>> {
        let (spec, horizon) = (self.spec(), real.common_horizon()?);
        ensure!(
            horizon == spec.horizon,
            "the model's horizon is {}, and that of the sequences is {horizon}",
            spec.horizon
        );
        random::ensure_addressable(first, real.count())?;
        let events = real.times().len();
        let mut job = Job {
            real,
            classes: self.classes_of(real)?,
            seed,
            first,
            draws,
            gaps: memory::zeros(&[events + real.count(), draws], "the forecasts")?,
            chances: memory::zeros(&[events], "the forecasts")?,
        };
        let mut order: Vec<usize> = (0..real.count()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(real.sequence(index).times.len()));
        for group in ranges(order.len(), ROWS) {
            dispatch!(context.level(), simd => self.follow(simd, context, &order[group], &mut job))?;
        }
        let mark_chances = self.fitted.network.marks.map(|_| job.chances.into());
        Ok(Forecasts { draws, gaps: job.gaps.into(), mark_chances })
    }

    /// The network's class for each event, whose times must be in the model's unit.
    pub(super) fn classes_of(&self, real: &Events) -> Result<Vec<u32>> {
        let spec = self.spec();
        if let (Some(own), Some(other)) = (&spec.unit, real.unit()) {
            ensure!(
                own == other,
                "the model's unit is {own}, and that of the sequences is {other}"
            );
        }
        match spec.marks.as_ref().filter(|known| known.len() > 1) {
            Some(known) => match real.classes(known, spec.labels.as_deref())? {
                Cow::Owned(classes) => Ok(bytemuck::cast_vec(classes)),
                Cow::Borrowed(classes) => {
                    memory::copied(bytemuck::cast_slice(classes), "the marks")
                }
            },
            None => memory::zeros(&[real.times().len()], "the marks"),
        }
    }

    /// Forecasts a group of sequences, which are sorted longest first.
    #[simd]
    fn follow<S: Simd>(
        &self,
        simd: S,
        context: &Context,
        group: &[usize],
        job: &mut Job,
    ) -> Result<()> {
        let (network, weights, horizon) =
            (&self.fitted.network, &self.fitted.weights[..], self.spec().horizon);
        let (rows, space) =
            (&mut Rows::new(ROWS, self.spec().hidden)?, &mut network.activations()?);
        let offsets = job.real.offsets();
        let sequences: Vec<_> = group
            .iter()
            .map(|&index| {
                let span = offsets[index]..offsets[index + 1];
                (&job.real.times()[span.clone()], &job.classes[span])
            })
            .collect();
        let mut streams: Vec<_> =
            group.iter().map(|&index| random::stream(job.seed, job.first + index as u64)).collect();
        (0..group.len())
            .for_each(|row| rows.start(row, row as u32, &weights[network.start.span()]));
        for position in 0..=sequences[0].0.len() {
            context.check()?;
            rows.observe(&sequences, position, horizon);
            let pass = Pass { simd, weights, rows: rows.len };
            network.decode(pass, rows, &mut space.decoding);
            for draw in 0..job.draws {
                for (row, stream) in streams[..rows.len].iter_mut().enumerate() {
                    rows.draw_noise(row, stream);
                }
                network.draw_gaps(pass, rows, &mut space.decoding);
                for (&index, &gap) in group.iter().zip(&rows.gap[..rows.len]) {
                    job.gaps[(offsets[index] + index + position) * job.draws + draw] =
                        if gap == END_GAP { f64::INFINITY } else { f64::from(gap) * horizon };
                }
            }
            rows.observe(&sequences, position, horizon);
            network.embed(pass, rows, space);
            network.weigh_marks(pass, rows, space);
            if let Some(marks) = &space.marks {
                let weights =
                    marks.head.out.chunks_exact(self.spec().classes().next_multiple_of(LANES));
                for (row, weights) in weights
                    .take(rows.len)
                    .enumerate()
                    .filter(|(row, _)| position < sequences[*row].0.len())
                {
                    job.chances[offsets[group[row]] + position] =
                        (weights[rows.mark[row] as usize] / marks.totals[row]).min(1.0).into();
                }
            }
            network.advance(pass, rows, space);
        }
        Ok(())
    }
}
