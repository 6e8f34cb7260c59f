//! The one training loop: optimiser, validation, the choice of when to stop, and progress.

mod adam;
pub mod backward;
mod regimen;

use std::time::Instant;

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::memory::Aligned;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde::Serialize;

use self::adam::Adam;
pub use self::regimen::Regimen;

/// A cut lowers the rate by this factor.
const RATE_CUT: f32 = 0.3;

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

    fn regimen(&self) -> Regimen {
        Regimen::USUAL
    }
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
    let regimen = &objective.regimen();
    let bar = bars.add(progress_bar(schedule, regimen));
    let (mut current, mut average, mut gradient) =
        (weights.clone(), weights.clone(), weights.clone());
    let mut adam = Adam::new(objective.decay(), regimen.memory);
    let (mut best, mut best_step) = (objective.validate(context, weights)?, 0);
    let (mut plateau, mut steps, mut stepping) =
        (Plateau { level: best, waited: 0, cuts: 0 }, 0, 0.0);
    let last = schedule.steps.unwrap_or(regimen.max_steps);

    context.run(|| {
        while steps < last && (schedule.steps.is_some() || plateau.cuts < regimen.cuts) {
            let step_started = Instant::now();
            let loss = objective.gradient(context, &current, steps, &mut gradient)?;
            ensure!(
                loss.is_finite(),
                "training diverged at step {steps}, and nothing was saved: try a lower --learning-rate"
            );
            adam.step(&mut current, &gradient, schedule.rate(regimen, steps, plateau.cuts));
            steps += 1;
            let share = regimen.average_share.max(4.0 / (steps + 3) as f32);
            average.iter_mut().zip(current.iter()).for_each(|(mean, weight)| *mean += share * (weight - *mean));
            stepping += step_started.elapsed().as_secs_f64();
            if steps % schedule.validate_every == 0 || steps == last {
                let loss = objective.validate(context, &average)?;

                if loss < best {
                    (best, best_step) = (loss, steps);
                    weights.copy_from_slice(&average);
                }
                plateau.observe(regimen, loss);
                bar.set_position(schedule.steps.map_or(plateau.progress(regimen).max(bar.position() as usize), |_| steps) as u64);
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
    fn rate(&self, regimen: &Regimen, step: usize, cuts: usize) -> f32 {
        let fall = match self.steps {
            Some(steps) => {
                let swing = (1.0 - regimen.last_rate) / 2.0;
                1.0 - swing + swing * (std::f32::consts::PI * step as f32 / steps as f32).cos()
            }
            None => RATE_CUT.powi(cuts as i32),
        };
        self.learning_rate * fall * ((step + 1) as f32 / regimen.warm_up as f32).min(1.0)
    }
}

/// Counts the validations that bring no gain.
struct Plateau {
    level: f64,
    waited: usize,
    cuts: usize,
}

impl Plateau {
    fn observe(&mut self, regimen: &Regimen, loss: f64) {
        if loss < self.level - regimen.least_gain {
            (self.level, self.waited) = (loss, 0);
        } else if self.waited + 1 == regimen.patience {
            (self.cuts, self.waited) = (self.cuts + 1, 0);
        } else {
            self.waited += 1;
        }
    }

    fn progress(&self, regimen: &Regimen) -> usize {
        self.cuts * regimen.patience + self.waited
    }
}

fn progress_bar(schedule: &Schedule, regimen: &Regimen) -> ProgressBar {
    let style = ProgressStyle::with_template("training {bar:30} {elapsed} {msg}")
        .expect("a valid template");
    ProgressBar::new(schedule.steps.unwrap_or(regimen.cuts * regimen.patience) as u64)
        .with_style(style)
}
