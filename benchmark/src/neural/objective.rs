//! A head's loss and the marks' cross-entropy, on real histories.

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::ROWS;
use cadlag::model::sigtpp::Network;
use cadlag::model::sigtpp::spec::END_GAP;
use cadlag::{Context, random};
use cadlag_trainer::sigtpp::data::Split;
use cadlag_trainer::sigtpp::group::{Gaps, Group, Model, Terms};
use cadlag_trainer::sigtpp::sequences::Sequences;
use cadlag_trainer::sigtpp::{clip_entries, paper_mark_weight};
use cadlag_trainer::training::{Objective, backward};

use super::head::{Head, Lesson, Losses, Past};
use super::tape::Tape;

/// A batch holds about this many events, in whole groups.
const BATCH_EVENTS: f64 = 2000.0;

/// A checkpoint is judged on about this many.
const VALIDATION_EVENTS: f64 = 8000.0;

/// A critic learns this many times as fast as its generator. Adam moves every weight alike, so the
/// critic's are kept at that share of their size.
pub const CRITIC_PACE: f32 = 5.0;

pub struct HeadObjective<'a> {
    network: &'a Network,
    head: &'a dyn Head,
    split: &'a Split<'a>,
    seed: u64,
    batch: usize,
    groups: Vec<Group>,
    weights: Aligned<f32>,
    transposed: Aligned<f32>,
}

impl<'a> HeadObjective<'a> {
    pub fn new(
        network: &'a Network,
        head: &'a dyn Head,
        split: &'a Split<'a>,
        seed: u64,
    ) -> Result<Self> {
        let groups =
            |events: f64| (events / network.spec.mean_events / ROWS as f64).ceil() as usize;
        let weights = Aligned::zeros(network.registry.size())?;
        Ok(Self {
            network,
            head,
            split,
            seed,
            batch: groups(BATCH_EVENTS) * ROWS,
            groups: (0..groups(VALIDATION_EVENTS))
                .map(|_| Group::new(network))
                .collect::<Result<_, _>>()?,
            transposed: weights.clone(),
            weights,
        })
    }

    /// The mean losses of some sequences. With an epoch, each group is left with its gradient.
    fn losses(
        &mut self,
        context: &Context,
        weights: &[f32],
        data: &Sequences,
        chosen: &[usize],
        (seed, epoch): (u64, Option<f32>),
    ) -> Result<Losses> {
        let (network, head) = (self.network, self.head);
        self.weights.copy_from_slice(weights);
        self.weights[head.critic()].iter_mut().for_each(|weight| *weight *= CRITIC_PACE);
        backward::transpose(&network.registry, &self.weights, &mut self.transposed);
        let model = Model {
            level: context.level(),
            network,
            weights: &self.weights,
            transposed: &self.transposed,
        };
        let examples = data.fetch(chosen);
        let parts =
            context.map(self.groups.iter_mut().zip(examples.chunks(ROWS)), |(group, chosen)| {
                let (tape, stream) =
                    (&mut Tape::new(model), &mut random::stream(seed, chosen[0].index as u64));
                let (mut sums, mut drift) = (Losses::default(), [0.0; ROWS]);
                let (mut gradient, mut to_states) = (vec![0.0; weights.len()], Vec::new());
                group.follow(model, chosen, None)?;
                group.rounds(|rows| {
                    let past = Past::new(tape, network, rows);
                    let events = rows.gap[..rows.len].partition_point(|&gap| gap != END_GAP);
                    let z = tape.constant(1, |row| {
                        f32::from(row < events) * network.spec.scale.z(rows.gap[row].into()) as f32
                    });
                    let lesson = Lesson { past, z, events, epoch, stream, drift: &mut drift };
                    if epoch.is_none() {
                        sums.own += head.judge(tape, lesson);
                        return;
                    }
                    let Losses { own, critic } = head.learn(tape, lesson);
                    sums = Losses { own: sums.own + own, critic: sums.critic + critic };
                    tape.backward(&mut gradient);
                    to_states.extend_from_slice(tape.pulls(past.state));
                });
                if epoch.is_some() {
                    let terms = Terms {
                        gaps: Gaps::Pulled(&to_states),
                        mark_weight: paper_mark_weight(1.0, &network.spec),
                    };
                    sums.own += group.one_step(model, terms, true);
                    group.gradient.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part);
                }
                Ok(sums)
            })?;
        let mean = |part: fn(&Losses) -> f64| {
            parts.iter().map(part).sum::<f64>() / data.events_in(chosen).max(1) as f64
        };
        Ok(Losses { own: mean(|losses| losses.own), critic: mean(|losses| losses.critic) })
    }

    /// Writes the gradient on batch number `step`, before it is clipped.
    pub fn exact_gradient(
        &mut self,
        context: &Context,
        weights: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<Losses> {
        let data = &self.split.train;
        let [choice, noise] = [0, 1].map(|part| random::subseed(self.seed, 2 * step as u64 + part));
        let chosen = data.choose(self.batch, choice);
        let epoch = (step * chosen.len()) as f32 / data.count() as f32;
        let losses = self.losses(context, weights, data, &chosen, (noise, Some(epoch)))?;
        let scale = 1.0 / data.events_in(&chosen).max(1) as f32;
        gradient.fill(0.0);
        for group in &self.groups[..chosen.len().div_ceil(ROWS)] {
            gradient
                .iter_mut()
                .zip(group.gradient.iter())
                .for_each(|(sum, part)| *sum += scale * part);
        }
        Ok(losses)
    }
}

impl Objective for HeadObjective<'_> {
    fn gradient(
        &mut self,
        context: &Context,
        weights: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        let losses = self.exact_gradient(context, weights, step, gradient)?;
        clip_entries(gradient);
        Ok(losses.own + losses.critic)
    }

    fn validate(&mut self, context: &Context, weights: &[f32]) -> Result<f64> {
        let data = &self.split.valid;
        let chosen = data.choose(self.groups.len() * ROWS, self.seed);
        Ok(self.losses(context, weights, data, &chosen, (self.seed, None))?.own)
    }

    fn decay(&self) -> Vec<f32> {
        vec![0.0; self.weights.len()]
    }
}
