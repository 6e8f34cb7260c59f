//! Samples and forecasts of a neural baseline.

use cadlag::events::Forecasts;
use cadlag::model::layers::{Pass, ROWS};
use cadlag::model::sigtpp::Stepper;
use cadlag::model::sigtpp::network::Activations;
use cadlag::model::sigtpp::rows::Rows;
use cadlag::model::sigtpp::spec::LONGEST_GAP;
use cadlag::random::{self, Stream};
use cadlag::{Context, Events, Result, dispatch};
use cadlag_trainer::sigtpp::group::{Group, Model};
use cadlag_trainer::sigtpp::sequences::Sequences;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Neural;
use super::head::Past;
use super::tape::Tape;
use crate::generator::{FORECAST_SEED, Forecaster, Generator};

struct Drawer<'a> {
    neural: &'a Neural,
    model: Model<'a>,
    tape: Tape<'a>,
    stream: Stream,
    space: Activations,
}

impl<'a> Drawer<'a> {
    fn new(neural: &'a Neural, context: &Context, stream: Stream) -> Result<Self> {
        let Neural { network, weights, .. } = neural;
        let model = Model { level: context.level(), network, weights, transposed: &[] };
        Ok(Self { neural, model, tape: Tape::new(model), stream, space: network.activations()? })
    }

    /// Fills `gaps`, which is `[draw, row]`, with gaps in horizons.
    fn draw(&mut self, rows: &Rows, gaps: &mut [f32]) {
        let (past, scale) =
            (Past::new(&mut self.tape, self.model.network, rows), self.model.network.spec.scale);
        self.neural.head.draw(&mut self.tape, past, &mut self.stream, gaps);
        for gap in gaps {
            // Unlike `clamp`, this also gives a gap for a diffusion that has blown up.
            *gap = (*gap * scale.deviation + scale.mean).exp().max(scale.shortest).min(LONGEST_GAP);
        }
    }

    #[simd]
    fn take_gaps<S: Simd>(&mut self, simd: S, rows: &mut Rows) {
        let pass = Pass { simd, weights: self.model.weights, rows: rows.len };
        self.model.network.take_gaps(pass, rows, &mut self.space);
    }
}

impl Stepper for Drawer<'_> {
    fn capacity(&self) -> usize {
        ROWS
    }

    fn step(&mut self, rows: &mut Rows) -> Result<()> {
        let gaps = &mut [0.0; ROWS][..rows.len];
        self.draw(rows, gaps);
        rows.gap[..gaps.len()].copy_from_slice(gaps);
        dispatch!(self.model.level, simd => self.take_gaps(simd, rows));
        Ok(())
    }
}

impl Generator for Neural {
    fn sample(&self, context: &Context, seed: u64, count: usize) -> Result<Events> {
        let (spec, drawer) =
            (&self.network.spec, &mut Drawer::new(self, context, random::stream(seed, u64::MAX))?);
        let drawn = drawer.model.roll_out(seed, 0..count).run(context, drawer)?.finish();
        drawn.with_unit(spec.unit.clone()).with_labels(spec.labels.clone())
    }

    fn forecaster(&self) -> Option<&dyn Forecaster> {
        Some(self)
    }
}

impl Forecaster for Neural {
    fn forecast(
        &self,
        context: &Context,
        real: &Events,
        draws: usize,
        first: u64,
    ) -> Result<Forecasts<'static>> {
        let (spec, data) = (
            &self.network.spec,
            Sequences::whole(real.clone(), self.network.spec.marks.as_deref())?,
        );
        let mut drawer = Drawer::new(self, context, random::stream(FORECAST_SEED, first))?;
        let (mut group, mut drawn) = (Group::new(&self.network)?, vec![0.0; draws * ROWS]);
        let mut gaps = vec![0.0; (real.times().len() + real.count()) * draws];
        for chosen in data.longest_first(0..real.count()).chunks(ROWS) {
            group.follow(drawer.model, &data.fetch(chosen), None)?;
            group.rounds(|rows| {
                drawer.draw(rows, &mut drawn[..draws * rows.len]);
                for (row, &index) in chosen[..rows.len].iter().enumerate() {
                    let own = real.offsets()[index] + index + rows.position[row] as usize;
                    for (draw, gap) in gaps[own * draws..][..draws].iter_mut().enumerate() {
                        *gap = f64::from(drawn[draw * rows.len + row]) * spec.horizon;
                    }
                }
            });
        }
        Ok(Forecasts { draws, gaps: gaps.into(), mark_chances: None })
    }
}
