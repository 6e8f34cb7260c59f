//! One step of training: the groups of both losses, on threads, summed in a fixed order.

use anyhow::Result;
use cadlag::context::ranges;
use cadlag::memory::{self, Aligned};
use cadlag::metrics::Metric;
use cadlag::model::layers::ROWS;
use cadlag::model::sigtpp::decoder::GapDecoder;
use cadlag::model::sigtpp::{Network, Spec};
use cadlag::signature::Moments;
use cadlag::{Context, dispatch, random};
use ndarray::ArrayView1;
use rand::RngExt;

use super::data::Split;
use super::group::{Gaps, Group, Model, Route, Terms};
use super::recipe::{Method, Recipe};
use super::signature_loss::SignatureLoss;
use crate::training::{Objective, Regimen, backward};

/// The longest gradient of the one-step loss.
const CLIP: f64 = 1.0;

/// Before it is weighted, the signature loss's gradient is cut to this many times the length of the
/// other. It has a heavy tail, from gaps that are drawn where the hazard is low. Once
/// weighted it is never the longer one, or its noise would keep sure events from being learned.
const SIGNATURE_REACH: f64 = 100.0;

/// Weight decay is this over the number of training events, within bounds: a prior counts for less
/// the more data there are. Chosen on the validation loss of sets with 6,000 to 55,000 events.
const DECAY_EVENTS: f32 = 15_000.0;
const DECAY: std::ops::RangeInclusive<f32> = 0.02..=3.0;

/// The paper cuts each entry of the gradient here, and gives the marks this weight.
const PAPER_CLIP: f32 = 0.1;
const PAPER_MARK_WEIGHT: f32 = 0.1;

/// The most sequences that are drawn for the paper's validation.
const MOST_VALIDATED: usize = 2000;

pub struct SigTppObjective<'a> {
    network: &'a Network,
    split: &'a Split,
    recipe: &'a Recipe,
    signature_loss: SignatureLoss,
    batch: usize,
    /// Off only where the gradient is checked against the loss.
    pub clips: bool,
    /// Off only where it is checked against the loss of one batch, which does not see this part.
    pub blames_switches: bool,
    drawn: Vec<Group>,
    real: Vec<Group>,
    transposed: Aligned<f32>,
    sum: Vec<f32>,
}

enum Task<'a> {
    Real(&'a mut Group, &'a [usize], Terms<'a>),
    Drawn(&'a mut Group),
}

impl<'a> SigTppObjective<'a> {
    pub fn new(
        context: &Context,
        network: &'a Network,
        split: &'a Split,
        recipe: &'a Recipe,
    ) -> Result<Self> {
        let (spec, size) = (&network.spec, network.registry.size());
        let batch = recipe.batch_size(split.train.events.count(), spec.mean_events);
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
            recipe,
            signature_loss: SignatureLoss::new(context, &split.train.events, spec.scale, recipe)?,
            batch,
            clips: true,
            blames_switches: recipe.method == Method::Cadlag,
            drawn: groups(if recipe.signature_weight > 0.0 { batch } else { 0 })?,
            real: groups(batch.min(split.train.events.count()))?,
            transposed: Aligned::zeros(size)?,
            sum: vec![0.0; size],
        })
    }

    /// The parts of the loss on real sequences, if it has any.
    fn terms(&self) -> Option<Terms<'static>> {
        let classes = self.network.spec.classes();
        match self.recipe.method {
            Method::Cadlag => Some(Terms { gaps: Gaps::Decoded, mark_weight: 1.0 }),
            Method::Paper => (classes > 1).then(|| Terms {
                gaps: Gaps::Unscored,
                mark_weight: paper_mark_weight(PAPER_MARK_WEIGHT, &self.network.spec),
            }),
        }
    }

    /// The CRPS needs noise, and the likelihood does not.
    fn noise(&self, seed: u64) -> Option<u64> {
        matches!(self.network.decoder, GapDecoder::Paper(_)).then_some(seed)
    }

    fn held_out_loss(&mut self, context: &Context, model: Model, terms: Terms) -> Result<f64> {
        let (data, noise) = (&self.split.valid, self.noise(self.recipe.seed));
        let all = data.longest_first(0..data.events.count());
        let mut total = 0.0;
        for chosen in all.chunks(ROWS * self.real.len()) {
            let losses =
                context.map(self.real.iter_mut().zip(chosen.chunks(ROWS)), |(group, chosen)| {
                    group.follow(model, data, chosen, noise)?;
                    Ok(group.one_step(model, terms, false))
                })?;
            total += losses.iter().sum::<f64>();
        }
        Ok(total / (data.events.times().len() + all.len()) as f64)
    }

    fn held_out_energy(&self, context: &Context, model: Model) -> Result<f64> {
        let valid = &self.split.valid.events;
        let count = self.split.train.events.count().min(MOST_VALIDATED);
        let space = &mut self.network.activations()?;
        let drawn =
            model.roll_out(self.recipe.seed, 0..count).run(context, &mut model.stepper(space))?;
        let drawn = drawn.finish().with_unit(valid.unit().map(String::from));
        Ok(Metric::Energy.between(context, valid, &drawn)?)
    }
}

/// The paper's way to keep a gradient in bounds.
pub fn clip_entries(gradient: &mut [f32]) {
    gradient.iter_mut().for_each(|entry| *entry = entry.clamp(-PAPER_CLIP, PAPER_CLIP));
}

/// The paper counts the marks' cross-entropy in units of that of a blind guess.
pub fn paper_mark_weight(weight: f32, spec: &Spec) -> f32 {
    weight / (spec.classes().max(2) as f32).ln()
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
        let (terms, recipe, data) = (self.terms(), self.recipe, &self.split.train);
        let (signature_loss, level) = (&self.signature_loss, context.level());
        let model = Model { level, network: self.network, weights, transposed: &self.transposed };
        let [choice, draws, noise] =
            [0, 1, 2].map(|part| random::subseed(recipe.seed, 3 * step as u64 + part));
        let (chosen, noise) = (data.choose(self.batch, choice), self.noise(noise));
        let is_forced = random::stream(choice, 1).random_bool(recipe.forcing_chance(step));
        let blames_switches = self.blames_switches && !is_forced;
        let route = Route { detach: recipe.detach, is_forced, blames_switches };
        // A task is already on a thread of the pool, and is too small to share.
        let alone = &context.alone();

        let paths = ranges(if is_forced { chosen.len() } else { self.batch }, ROWS);
        let moments = context.map(self.drawn.iter_mut().zip(paths), |(group, own)| {
            if is_forced {
                group.draw_forced(model, recipe.anchor.into(), data, &chosen[own], draws)?;
            } else {
                group.draw(context, model, recipe.anchor.into(), draws, own)?;
            }
            signature_loss.features(alone, &group.paths, &mut group.features)
        })?;
        let drawn = &mut self.drawn[..moments.len()];
        let batch = (!moments.is_empty()).then(|| Moments::merged(moments));

        let real = self.real.iter_mut().zip(chosen.chunks(ROWS));
        let mut real = real.filter_map(|(group, chosen)| Some(Task::Real(group, chosen, terms?)));
        let mut tasks: Vec<Task> =
            real.next().into_iter().chain(drawn.iter_mut().map(Task::Drawn)).collect();
        tasks.extend(real);
        let losses = context.map(tasks, |task| match task {
            Task::Real(group, chosen, terms) => {
                group.follow(model, data, chosen, noise)?;
                Ok(group.one_step(model, terms, true))
            }
            Task::Drawn(group) => {
                let batch = batch.as_ref().expect("the group was drawn");
                signature_loss.backward(alone, batch, &mut group.paths, &mut group.features)?;
                dispatch!(level, simd => group.pull_paths(simd, model, route));
                Ok(0.0)
            }
        })?;

        let is_own = recipe.method == Method::Cadlag;
        // The weight is beside the loss of a whole sequence, and the one-step loss is that of one gap.
        let weight = recipe.signature_weight
            / if is_own { self.network.spec.mean_events + 1.0 } else { 1.0 };
        let scored = (data.events_in(&chosen) + usize::from(is_own) * chosen.len()).max(1) as f64;
        let clip = (self.clips && is_own).then_some(CLIP);
        gradient.fill(0.0);
        let length = add_clipped(&self.real, 1.0 / scored, clip, &mut self.sum, gradient);
        let reach = clip.map(|_| (weight * SIGNATURE_REACH).min(1.0) * length);
        add_clipped(drawn, weight, reach, &mut self.sum, gradient);
        if self.clips && !is_own {
            clip_entries(gradient);
        }
        let path_loss = batch.map_or(0.0, |batch| signature_loss.value(&batch));
        Ok(losses.iter().sum::<f64>() / scored + weight * path_loss)
    }

    fn validate(&mut self, context: &Context, weights: &[f32]) -> Result<f64> {
        let model =
            Model { level: context.level(), network: self.network, weights, transposed: &[] };
        match self.terms() {
            Some(terms @ Terms { gaps: Gaps::Decoded, .. }) => {
                self.held_out_loss(context, model, terms)
            }
            _ => self.held_out_energy(context, model),
        }
    }

    fn regimen(&self) -> Regimen {
        self.recipe.regimen()
    }

    fn decay(&self) -> Vec<f32> {
        let strength = (DECAY_EVENTS / self.split.train.events.times().len() as f32)
            .clamp(*DECAY.start(), *DECAY.end());
        let mut decay = vec![0.0; self.network.registry.size()];
        if self.recipe.method == Method::Paper {
            return decay;
        }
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
