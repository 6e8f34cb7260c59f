//! The one training loop: optimiser, validation, the choice of when to stop, and progress.

mod adam;
pub mod backward;

use std::time::Instant;

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::memory::Aligned;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde::Serialize;

use self::adam::Adam;

/// The rate falls by this factor after this many validations without a gain.
const RATE_CUT: f32 = 0.3;
const PATIENCE: usize = 4;

/// Training ends at this many cuts, or at the latest after this many steps.
const CUTS: usize = 3;
const MAX_STEPS: usize = 6000;

/// A smaller fall in the validation loss is not a reason to go on.
const LEAST_GAIN: f64 = 2e-4;

/// What is validated and saved is a running average of the weights, in which each step has this share.
const AVERAGE_SHARE: f32 = 0.04;

/// The rate rises over the first steps, while Adam's moments are still rough.
const WARM_UP: usize = 20;

/// What a model gives the loop.
pub trait Objective: Send {
    /// Writes the gradient of the loss on batch number `step`, and returns that loss.
    fn gradient(
        &mut self,
        context: &Context,
        weights: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64>;

    /// The loss on held-out data; the same for the same weights.
    fn validate(&mut self, context: &Context, weights: &[f32]) -> Result<f64>;

    /// For each weight, how strongly it is drawn to 0.
    fn decay(&self) -> Vec<f32>;
}

pub struct Schedule {
    pub learning_rate: f32,
    /// A fixed number of steps, with a rate that falls along a cosine. Without it the loop stops
    /// when validation does not improve.
    pub steps: Option<usize>,
    /// Steps between validations.
    pub validate_every: usize,
}

#[derive(Serialize)]
pub struct Summary {
    pub steps: usize,
    pub best_step: usize,
    pub validation_loss: f64,
    /// Gradient and update, without validation.
    pub seconds_per_step: f64,
    pub seconds: f64,
}

/// Trains, and leaves in `weights` the running average of the weights that validated best.
pub fn train(
    context: &Context,
    objective: &mut impl Objective,
    weights: &mut Aligned<f32>,
    schedule: &Schedule,
    bars: &MultiProgress,
) -> Result<Summary> {
    let started = Instant::now();
    let bar = bars.add(progress_bar(schedule));
    let (mut current, mut average, mut gradient) =
        (weights.clone(), weights.clone(), weights.clone());
    let mut adam = Adam::new(objective.decay());
    let (mut best, mut best_step) = (objective.validate(context, weights)?, 0);
    let (mut plateau, mut steps, mut stepping) =
        (Plateau { level: best, waited: 0, cuts: 0 }, 0, 0.0);
    let last = schedule.steps.unwrap_or(MAX_STEPS);

    context.run(|| {
        while steps < last && (schedule.steps.is_some() || plateau.cuts < CUTS) {
            let step_started = Instant::now();
            let loss = objective.gradient(context, &current, steps, &mut gradient)?;
            ensure!(
                loss.is_finite(),
                "training diverged at step {steps}, and nothing was saved: try a lower --learning-rate"
            );
            adam.step(&mut current, &gradient, schedule.rate(steps, plateau.cuts));
            steps += 1;
            let share = AVERAGE_SHARE.max(4.0 / (steps + 3) as f32);
            average.iter_mut().zip(current.iter()).for_each(|(mean, weight)| *mean += share * (weight - *mean));
            stepping += step_started.elapsed().as_secs_f64();
            if steps % schedule.validate_every == 0 || steps == last {
                let loss = objective.validate(context, &average)?;

                if loss < best {
                    (best, best_step) = (loss, steps);
                    weights.copy_from_slice(&average);
                }
                plateau.observe(loss);
                bar.set_position(schedule.steps.map_or(plateau.progress().max(bar.position() as usize), |_| steps) as u64);
                bar.set_message(format!("step {steps}, validation loss {best:.4}"));
            }
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    let seconds = started.elapsed().as_secs_f64();
    Ok(Summary {
        steps,
        best_step,
        validation_loss: best,
        seconds_per_step: stepping / steps as f64,
        seconds,
    })
}

impl Schedule {
    fn rate(&self, step: usize, cuts: usize) -> f32 {
        let fall = match self.steps {
            Some(steps) => 0.51 + 0.49 * (std::f32::consts::PI * step as f32 / steps as f32).cos(),
            None => RATE_CUT.powi(cuts as i32),
        };
        self.learning_rate * fall * ((step + 1) as f32 / WARM_UP as f32).min(1.0)
    }
}

/// Counts the validations that bring no gain.
struct Plateau {
    level: f64,
    waited: usize,
    cuts: usize,
}

impl Plateau {
    fn observe(&mut self, loss: f64) {
        if loss < self.level - LEAST_GAIN {
            (self.level, self.waited) = (loss, 0);
        } else if self.waited + 1 == PATIENCE {
            (self.cuts, self.waited) = (self.cuts + 1, 0);
        } else {
            self.waited += 1;
        }
    }

    fn progress(&self) -> usize {
        self.cuts * PATIENCE + self.waited
    }
}

fn progress_bar(schedule: &Schedule) -> ProgressBar {
    let style = ProgressStyle::with_template("training {bar:30} {elapsed} {msg}")
        .expect("a valid template");
    ProgressBar::new(schedule.steps.unwrap_or(CUTS * PATIENCE) as u64).with_style(style)
}
