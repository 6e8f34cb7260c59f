//! One step of training: the groups of both losses, on ranks and threads, summed in a fixed order.

use anyhow::Result;
use cadlag::context::ranges;
use cadlag::memory::{self, Aligned};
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
use super::sequences::Example;
use super::signature_loss::SignatureLoss;
use super::validation;
use crate::cluster::{Deal, Ranks};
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

/// The backward pass of a drawn event takes this many times as long as all the work on a real one.
const DRAWN_COST: f64 = 0.9;

pub struct SigTppObjective<'a> {
    network: &'a Network,
    split: &'a Split<'a>,
    recipe: &'a Recipe,
    signature_loss: SignatureLoss,
    batch: usize,
    /// Off only where the gradient is checked against the loss.
    pub clips: bool,
    /// Off only where it is checked against the loss of one batch, which does not see this part.
    pub blames_switches: bool,
    /// Room for the groups that fall to this rank.
    drawn: Vec<Group>,
    real: Vec<Group>,
    transposed: Aligned<f32>,
    sum: Vec<f32>,
}

enum Task<'a> {
    Real(&'a mut Group, &'a [Example], Terms<'a>),
    Drawn(&'a mut Group),
}

impl<'a> SigTppObjective<'a> {
    pub fn new(
        context: &Context,
        network: &'a Network,
        split: &'a Split<'a>,
        recipe: &'a Recipe,
    ) -> Result<Self> {
        let (spec, size) = (&network.spec, network.registry.size());
        let (batch, ranks) =
            (recipe.batch_size(split.train.count(), spec.mean_events), split.train.ranks);
        let own = batch.div_ceil(ranks.size());
        let tapes = 16.0 * own as f64 * spec.mean_events * spec.hidden as f64;
        memory::ensure_fits(tapes + (8 * size * own / ROWS) as f64, "a batch of this size")?;
        if batch.div_ceil(ROWS) < ranks.size() {
            crate::note!(
                "a batch of {batch} has too little work for {} ranks: give a --batch of {ROWS} times all their threads",
                ranks.size()
            );
        }
        Ok(Self {
            network,
            split,
            recipe,
            signature_loss: SignatureLoss::new(context, split, recipe)?,
            batch,
            clips: true,
            blames_switches: recipe.method == Method::Cadlag,
            drawn: Vec::new(),
            real: Vec::new(),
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
    (deal, groups): (&Deal, &[Group]),
    scale: f64,
    clip: Option<f64>,
    sum: &mut [f32],
    gradient: &mut [f32],
) -> f64 {
    deal.sum(&Vec::from_iter(groups.iter().map(|group| &group.gradient[..])), sum);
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

        let paths = match (recipe.signature_weight > 0.0, is_forced) {
            (false, _) => ranges(0, ROWS),
            (true, false) => ranges(self.batch, ROWS),
            (true, true) => ranges(chosen.len(), ROWS),
        };
        let cost = DRAWN_COST * (self.network.spec.mean_events + 1.0);
        let drawers = Deal::new(
            data.ranks,
            paths.clone().map(|own| (cost * own.len() as f64).ceil() as usize),
        );
        let read = if terms.is_some() { &chosen[..] } else { &[] };
        let readers = drawers.then(data.costs(read));
        let examples = data.fetch(&readers.own(read.chunks(ROWS)).concat());
        let forced = is_forced.then(|| data.fetch(&drawers.own(chosen.chunks(ROWS)).concat()));

        let paths = drawers.own(paths);
        let drawn = Group::room(&mut self.drawn, paths.len(), self.network)?;
        let moments =
            context.map(drawn.iter_mut().zip(paths).enumerate(), |(at, (group, own))| {
                let anchor = recipe.anchor.into();
                match &forced {
                    Some(all) => {
                        group.draw_forced(model, anchor, &all[at * ROWS..][..own.len()], draws)?
                    }
                    None => group.draw(context, model, anchor, draws, own)?,
                }
                signature_loss.features(alone, &group.paths, &mut group.features)
            })?;
        // The loss is a function of the whole batch's mean, which each backward pass needs.
        let moments = drawers.gather(moments);
        let batch = (!moments.is_empty()).then(|| Moments::merged(moments));

        let real = Group::room(&mut self.real, examples.len().div_ceil(ROWS), self.network)?;
        let reading = real.iter_mut().zip(examples.chunks(ROWS));
        let mut reading = reading.filter_map(|(group, own)| Some(Task::Real(group, own, terms?)));
        let mut tasks: Vec<Task> =
            reading.next().into_iter().chain(drawn.iter_mut().map(Task::Drawn)).collect();
        tasks.extend(reading);
        let losses = context.map(tasks, |task| match task {
            Task::Real(group, own, terms) => {
                group.follow(model, own, noise)?;
                Ok(Some(group.one_step(model, terms, true)))
            }
            Task::Drawn(group) => {
                let batch = batch.as_ref().expect("the group was drawn");
                signature_loss.backward(alone, batch, &mut group.paths, &mut group.features)?;
                dispatch!(level, simd => group.pull_paths(simd, model, route));
                Ok(None)
            }
        })?;
        let losses = readers.gather(losses.into_iter().flatten().collect());

        let is_own = recipe.method == Method::Cadlag;
        // The weight is beside the loss of a whole sequence, and the one-step loss is that of one gap.
        let weight = recipe.signature_weight
            / if is_own { self.network.spec.mean_events + 1.0 } else { 1.0 };
        let scored = (data.events_in(&chosen) + usize::from(is_own) * chosen.len()).max(1) as f64;
        let clip = (self.clips && is_own).then_some(CLIP);
        gradient.fill(0.0);
        let length = add_clipped((&readers, real), 1.0 / scored, clip, &mut self.sum, gradient);
        let reach = clip.map(|_| (weight * SIGNATURE_REACH).min(1.0) * length);
        add_clipped((&drawers, drawn), weight, reach, &mut self.sum, gradient);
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
                let noise = self.noise(self.recipe.seed);
                let groups = Group::room(&mut self.real, 4 * context.threads(), self.network)?;
                validation::loss(context, &self.split.valid, groups, (model, terms, noise))
            }
            _ => validation::energy(context, self.split, model, self.recipe.seed),
        }
    }

    fn ranks(&self) -> &Ranks {
        self.split.train.ranks
    }

    fn regimen(&self) -> Regimen {
        self.recipe.regimen()
    }

    fn decay(&self) -> Vec<f32> {
        let strength =
            (DECAY_EVENTS / self.split.train.events() as f32).clamp(*DECAY.start(), *DECAY.end());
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
