//! One step of training: the groups of both losses, on threads, summed in a fixed order.

use anyhow::Result;
use cadlag::context::ranges;
use cadlag::memory::{self, Aligned};
use cadlag::model::layers::ROWS;
use cadlag::model::sigtpp::Network;
use cadlag::signature::Moments;
use cadlag::{Context, dispatch, random};
use ndarray::ArrayView1;

use super::Recipe;
use super::data::{Sequences, Split};
use super::group::{Group, Model};
use super::signature_loss::SignatureLoss;
use crate::training::{Objective, backward};

/// The longest gradient of the one-step loss.
const CLIP: f64 = 1.0;

/// Before it is weighted, the signature loss's gradient is cut to this many times the length of the
/// other. It has a heavy tail: one odd sequence can stand far out in a term that hardly varies.
const SIGNATURE_REACH: f64 = 100.0;

/// Weight decay is this over the number of training events, within bounds: a prior counts for less
/// the more data there are. Chosen on the validation loss of sets with 6,000 to 55,000 events.
const DECAY_EVENTS: f32 = 15_000.0;
const DECAY: std::ops::RangeInclusive<f32> = 0.02..=3.0;

pub struct SigTppObjective<'a> {
    network: &'a Network,
    split: &'a Split,
    signature_loss: SignatureLoss,
    signature_weight: f64,
    batch: usize,
    seed: u64,
    /// Off only where the gradient is checked against the loss.
    pub clips: bool,
    drawn: Vec<Group>,
    real: Vec<Group>,
    transposed: Aligned<f32>,
    sum: Vec<f32>,
}

enum Task<'a> {
    Real(&'a mut Group, &'a [usize]),
    Drawn(&'a mut Group),
}

impl<'a> SigTppObjective<'a> {
    pub fn new(
        context: &Context,
        network: &'a Network,
        split: &'a Split,
        recipe: &Recipe,
    ) -> Result<Self> {
        let (spec, size) = (&network.spec, network.registry.size());
        let batch = recipe.batch_size(spec.mean_events);
        let tapes = 16.0 * batch as f64 * spec.mean_events * spec.hidden as f64;
        memory::ensure_fits(tapes + (8 * size * batch / ROWS) as f64, "a batch of this size")?;
        let groups = |sequences: usize| {
            (0..sequences.div_ceil(ROWS))
                .map(|_| Group::new(network))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(Self {
            network,
            split,
            signature_loss: SignatureLoss::new(
                context,
                &split.train.events,
                spec.scale,
                recipe.depth.into(),
            )?,
            signature_weight: recipe.signature_weight,
            batch,
            seed: recipe.seed,
            clips: true,
            drawn: groups(if recipe.signature_weight > 0.0 { batch } else { 0 })?,
            real: groups(batch.min(split.train.events.count()))?,
            transposed: Aligned::zeros(size)?,
            sum: vec![0.0; size],
        })
    }
}

/// Sorts sequences longest first, so that a group's are of like length. Returns their rounds.
fn sort_by_length(data: &Sequences, chosen: &mut [usize]) -> f64 {
    chosen.sort_by_key(|&index| std::cmp::Reverse(data.get(index).0.len()));
    chosen.iter().map(|&index| data.get(index).0.len() + 1).sum::<usize>() as f64
}

/// Adds `scale` times the groups' gradient, shortened to `clip`. Returns the length that it added.
fn add_clipped(
    groups: &[Group],
    scale: f64,
    clip: Option<f64>,
    sum: &mut [f32],
    gradient: &mut [f32],
) -> f64 {
    sum.fill(0.0);
    for group in groups {
        sum.iter_mut().zip(group.gradient.iter()).for_each(|(sum, part)| *sum += part);
    }
    let length = f64::from(ArrayView1::from(&*sum).dot(&ArrayView1::from(&*sum)).sqrt());
    // The gradient through a long roll-out can overflow. That batch then teaches nothing.
    if !length.is_finite() {
        return 0.0;
    }
    let scale = clip.map_or(scale, |clip| scale.min(clip / length));
    gradient.iter_mut().zip(sum).for_each(|(gradient, sum)| *gradient += scale as f32 * *sum);
    scale * length
}

impl Objective for SigTppObjective<'_> {
    fn gradient(
        &mut self,
        context: &Context,
        weights: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        backward::transpose(&self.network.registry, weights, &mut self.transposed);
        let model = Model { network: self.network, weights, transposed: &self.transposed };
        let (data, signature_loss) = (&self.split.train, &self.signature_loss);
        let [choice, draws, noise] =
            [0, 1, 2].map(|part| random::subseed(self.seed, 3 * step as u64 + part));
        // A task is already on a thread of the pool, and is too small to share.
        let alone = &context.alone();

        let moments = context.map(
            self.drawn.iter_mut().zip(ranges(self.batch, ROWS)),
            |(group, sequences)| {
                group.draw(context, model, draws, sequences)?;
                signature_loss.signatures(alone, &group.paths, &mut group.signatures)
            },
        )?;
        let batch = (!moments.is_empty()).then(|| Moments::merged(moments));

        let count = data.events.count();
        let mut chosen =
            rand::seq::index::sample(&mut random::stream(choice, 0), count, self.batch.min(count))
                .into_vec();
        let rounds = sort_by_length(data, &mut chosen);
        let mut real = self
            .real
            .iter_mut()
            .zip(chosen.chunks(ROWS))
            .map(|(group, chosen)| Task::Real(group, chosen));
        let mut tasks: Vec<Task> =
            real.next().into_iter().chain(self.drawn.iter_mut().map(Task::Drawn)).collect();
        tasks.extend(real);
        let losses = context.map(tasks, |task| match task {
            Task::Real(group, chosen) => dispatch!(context.level(), simd => group.one_step::<_, true>(simd, model, data, chosen, noise)),
            Task::Drawn(group) => {
                let batch = batch.as_ref().expect("the group was drawn");
                signature_loss.backward(alone, batch, &mut group.paths, &mut group.signatures)?;
                dispatch!(context.level(), simd => group.pull_paths(simd, model));
                Ok(0.0)
            }
        })?;

        gradient.fill(0.0);
        let length = add_clipped(
            &self.real,
            1.0 / rounds,
            self.clips.then_some(CLIP),
            &mut self.sum,
            gradient,
        );
        let reach = self.clips.then_some(self.signature_weight * SIGNATURE_REACH * length);
        add_clipped(&self.drawn, self.signature_weight, reach, &mut self.sum, gradient);
        let path_loss = batch.map_or(0.0, |batch| signature_loss.value(&batch));
        Ok(losses.iter().sum::<f64>() / rounds + self.signature_weight * path_loss)
    }

    fn validate(&mut self, context: &Context, weights: &[f32]) -> Result<f64> {
        let (model, data) =
            (Model { network: self.network, weights, transposed: &[] }, &self.split.valid);
        let mut chosen: Vec<usize> = (0..data.events.count()).collect();
        let rounds = sort_by_length(data, &mut chosen);
        let mut total = 0.0;
        for chosen in chosen.chunks(ROWS * self.real.len()) {
            let losses = context.map(self.real.iter_mut().zip(chosen.chunks(ROWS)), |(group, chosen)| {
                dispatch!(context.level(), simd => group.one_step::<_, false>(simd, model, data, chosen, self.seed))
            })?;
            total += losses.iter().sum::<f64>();
        }
        Ok(total / rounds)
    }

    fn decay(&self) -> Vec<f32> {
        let strength = (DECAY_EVENTS / self.split.train.events.times().len() as f32)
            .clamp(*DECAY.start(), *DECAY.end());
        let mut decay = vec![0.0; self.network.registry.size()];
        // The paper decoder's switches are one linear layer, which needs large weights to be sure.
        let matrices = self.network.registry.matrices().iter();
        for (_, matrix) in
            matrices.filter(|(name, matrix)| matrix.inputs > 2 && !name.starts_with("switches"))
        {
            decay[matrix.span()].fill(strength);
        }
        decay
    }
}
