//! One loss for every model of a series: its passes, on ranks and threads, summed in a fixed order.

use std::ops::Range;

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::stack::Stack;
use cadlag::{Context, random};

use super::pass::{Lesson, Pass};
use crate::cluster::{ALONE, Deal, Ranks};
use crate::training::Objective;

/// The longest gradient.
const CLIP: f32 = 2.0;

/// The most batches of each environment in a validation.
const VALIDATION_BATCHES: usize = 12;

/// What changes in the course of a run of the loop.
#[derive(Clone, Default)]
pub struct Stage {
    pub steps: usize,
    /// The deviation of the noise on the frames falls from the first to the second.
    pub jitter: [f32; 2],
    /// The deviation of the noise on each latent, if there is any.
    pub blur: Vec<f32>,
    /// These parameters stay as they are until this step.
    pub frozen: Vec<Range<usize>>,
    pub thaw: usize,
}

impl Stage {
    fn jitter(&self, step: usize) -> f32 {
        let ([first, last], progress) = (self.jitter, step as f32 / (0.8 * self.steps as f32));
        if first > last && progress < 1.0 { first * (last / first).powf(progress) } else { last }
    }
}

pub struct SeriesObjective<'a> {
    pub stage: Stage,
    /// The passes in a step, and the ranks that share them.
    pub groups: usize,
    pub ranks: &'a Ranks,
    /// Off only where the gradient is checked against the loss.
    pub clips: bool,
    seed: u64,
    /// One for each thread that has had work.
    passes: Vec<Pass<'a>>,
    weights: Aligned<f32>,
    /// The gradient of each of this rank's passes.
    gradients: Vec<Aligned<f32>>,
}

impl<'a> SeriesObjective<'a> {
    pub fn new(registry: &Registry, pass: Pass<'a>, seed: u64) -> Result<Self> {
        Ok(Self {
            stage: Stage::default(),
            groups: 1,
            ranks: &ALONE,
            clips: true,
            seed,
            passes: vec![pass],
            weights: Aligned::zeros(registry.size())?,
            gradients: Vec::new(),
        })
    }

    pub fn encoder(&self) -> &Stack {
        &self.passes[0].coder.encoder.stack
    }

    /// The batches of each environment in a validation.
    pub fn validation_batches(&self) -> usize {
        let data = self.passes[0].data;
        (2 * data.environments[0].held_out.frames()).div_ceil(data.width()).min(VALIDATION_BATCHES)
    }

    /// The weights that `raw` stands for, with the dynamics of these environments.
    pub fn realise(&mut self, raw: &[f32], environments: Range<usize>) -> &Aligned<f32> {
        let Pass { coder, dynamics, .. } = &self.passes[0];
        self.weights.copy_from_slice(raw);
        coder.learners().for_each(|learner| learner.realise(raw, &mut self.weights));
        environments.for_each(|environment| dynamics.realise(raw, environment, &mut self.weights));
        &self.weights
    }

    /// The mean loss of a step's passes, with its gradient by the weights.
    fn mean_loss(
        &mut self,
        context: &Context,
        step: usize,
        environment: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        let deal = Deal::even(self.ranks, self.groups);
        let own = deal.own(0..self.groups as u64);
        while self.passes.len() < own.len().min(context.threads()) {
            self.passes.push(self.passes[0].twin()?);
        }
        self.gradients.resize_with(own.len(), || self.weights.clone());
        let (seed, each) = (self.seed, own.len().div_ceil(self.passes.len()).max(1));
        let lesson = Lesson {
            weights: &self.weights,
            environment,
            pool: &self.passes[0].data.environments[environment].training,
            deviation: self.stage.jitter(step),
            blur: &self.stage.blur,
            is_exact: !self.clips,
        };
        let tasks =
            self.passes.iter_mut().zip(own.chunks(each).zip(self.gradients.chunks_mut(each)));
        let losses = context.map(tasks, |(pass, (groups, gradients))| {
            Ok(Vec::from_iter(groups.iter().zip(gradients).map(|(group, gradient)| {
                gradient.fill(0.0);
                let stream = &mut random::stream(seed, group << 32 | step as u64);
                pass.loss(context.level(), lesson, stream, Some(gradient))
            })))
        })?;
        deal.sum(&Vec::from_iter(self.gradients.iter().map(|own| &own[..])), gradient);
        let share = (self.groups as f32).recip();
        gradient.iter_mut().for_each(|slope| *slope *= share);
        Ok(deal.gather(losses.concat()).iter().sum::<f64>() / self.groups as f64)
    }
}

impl Objective for SeriesObjective<'_> {
    fn gradient(
        &mut self,
        context: &Context,
        raw: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        let environment = step % self.passes[0].data.environments.len();
        self.realise(raw, environment..environment + 1);
        let loss = self.mean_loss(context, step, environment, gradient)?;
        let Pass { coder, dynamics, .. } = &self.passes[0];
        coder.learners().for_each(|learner| learner.pull_back(&self.weights, gradient));
        let penalty = dynamics.pull_back(raw, &self.weights, environment, gradient);
        if step < self.stage.thaw {
            self.stage.frozen.iter().for_each(|span| gradient[span.clone()].fill(0.0));
        }
        let length = ndarray::aview1(gradient).dot(&ndarray::aview1(gradient)).sqrt();
        if self.clips && length > CLIP {
            gradient.iter_mut().for_each(|slope| *slope *= CLIP / length);
        }
        Ok(if length.is_finite() { loss + penalty } else { f64::NAN })
    }

    fn validate(&mut self, context: &Context, raw: &[f32]) -> Result<f64> {
        let (data, batches) = (self.passes[0].data, self.validation_batches());
        self.realise(raw, 0..data.environments.len());
        let (weights, deviation, blur) =
            (&self.weights[..], self.stage.jitter[1], &self.stage.blur[..]);
        self.ranks.ask_leader(|| {
            // Every restart is scored on the same windows.
            let (stream, mut sum) = (&mut random::stream(0, 2), 0.0);
            for (environment, own) in data.environments.iter().enumerate() {
                let lesson = Lesson {
                    weights,
                    environment,
                    pool: &own.held_out,
                    deviation,
                    blur,
                    is_exact: true,
                };
                for _ in 0..batches {
                    sum += self.passes[0].loss(context.level(), lesson, stream, None);
                }
            }
            Ok(sum / (batches * data.environments.len()) as f64)
        })
    }

    fn decay(&self) -> Vec<f32> {
        vec![0.0; self.weights.len()]
    }

    fn ranks(&self) -> &Ranks {
        self.ranks
    }
}
