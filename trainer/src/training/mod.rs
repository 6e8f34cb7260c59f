//! The one training loop: optimiser, validation, when to stop, checkpoints and progress.

mod adam;
pub mod backward;
pub mod checkpoint;
pub mod interrupt;
mod regimen;
mod run;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use cadlag::Context;
use cadlag::memory::Aligned;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};

pub use self::regimen::Regimen;
pub use self::run::Diverged;
use self::run::{Progress, Run};
use crate::cluster::{ALONE, Ranks, Traffic};

/// Where no bar can be drawn, as in a log, a line comes with a checkpoint, but no oftener than this.
const LINE_EVERY: Duration = Duration::from_secs(1);

/// What a model gives the loop.
pub trait Objective: Send {
    /// Writes the gradient of the loss on batch number `step`, and returns that loss. Both
    /// must follow from the weights and the step alone, or a resumed run would differ.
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

    /// The ranks that share each step. All of them get the same gradient and losses.
    fn ranks(&self) -> &Ranks {
        &ALONE
    }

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

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub steps: usize,
    pub best_step: usize,
    pub validation_loss: f64,
    /// How often the run diverged, and went back to its best weights.
    pub recoveries: usize,
    /// Gradient and update, without validation.
    pub seconds_per_step: f64,
    pub seconds: f64,
    /// The ranks that shared a step, and what the first of them received in one.
    pub ranks: usize,
    pub traffic_per_step: Traffic,
}

/// Trains, and leaves in `weights` the running average of the weights that validated best.
pub fn train(
    context: &Context,
    objective: &mut impl Objective,
    weights: &mut Aligned<f32>,
    schedule: &Schedule,
    bars: &MultiProgress,
) -> Result<Summary> {
    train_as("", context, objective, weights, schedule, bars)
}

/// [`train`], for a job of several runs: each has its own `name` in the checkpoint.
pub fn train_as(
    name: &str,
    context: &Context,
    objective: &mut impl Objective,
    weights: &mut Aligned<f32>,
    schedule: &Schedule,
    bars: &MultiProgress,
) -> Result<Summary> {
    let started = Instant::now();
    objective.ranks().agree(weights);
    let mut run = Run::new(context, objective, weights, schedule, checkpoint::recall(name))?;
    let keeps = run.ranks().is_leader();
    let bar =
        if keeps { bars.add(progress_bar(schedule, &run.regimen)) } else { ProgressBar::hidden() };
    let every = checkpoint::interval().filter(|_| keeps);
    let (mut kept, mut said) = (Instant::now(), Instant::now());
    let outcome = context.run(|| {
        while !run.is_over() && interrupt::signal(run.ranks()).is_none() {
            if run.step()? {
                let Progress { steps, best_loss, cuts, waited, .. } = run.progress;
                let settled = (cuts * run.regimen.patience as u64 + waited).max(bar.position());
                bar.set_position(schedule.steps.map_or(settled, |_| steps));
                bar.set_message(format!("step {steps}, validation loss {best_loss:.4}"));
            }
            if every.is_some_and(|every| kept.elapsed() >= every) {
                checkpoint::keep(name, || run.snapshot());
                kept = Instant::now();
                if bar.is_hidden() && said.elapsed() >= LINE_EVERY {
                    let Progress { steps, best_loss, .. } = run.progress;
                    // A log that has closed is no reason to lose the run.
                    let _ = writeln!(
                        std::io::stderr(),
                        "{name}{}step {steps}, validation loss {best_loss:.4}",
                        if name.is_empty() { "" } else { ": " }
                    );
                    said = kept;
                }
            }
        }
        if keeps {
            checkpoint::keep(name, || run.snapshot());
        }
        // After the snapshot, since an unbroken run would not validate here.
        if !run.is_over() && run.progress.steps > 0 {
            run.validate()?;
        }
        run.ensure_sound()
    });
    bar.finish_and_clear();
    outcome?;
    let (timed, Traffic { bytes, collectives, seconds }) = (run.timed.0.max(1) as f64, run.traffic);
    Ok(Summary {
        steps: run.progress.steps as usize,
        best_step: run.progress.best_step as usize,
        validation_loss: run.progress.best_loss,
        recoveries: run.progress.recoveries as usize,
        seconds_per_step: run.timed.1 / timed,
        seconds: started.elapsed().as_secs_f64(),
        ranks: run.ranks().size(),
        traffic_per_step: Traffic {
            bytes: bytes / timed,
            collectives: collectives / timed,
            seconds: seconds / timed,
        },
    })
}

fn progress_bar(schedule: &Schedule, regimen: &Regimen) -> ProgressBar {
    let style = ProgressStyle::with_template("training {bar:30} {elapsed} {msg}")
        .expect("a valid template");
    ProgressBar::new(schedule.steps.unwrap_or(regimen.cuts * regimen.patience) as u64)
        .with_style(style)
}
