//! The state of one run of the loop, and how a step and a validation change it.

use std::time::Instant;

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::events::first_not_finite;
use cadlag::memory::Aligned;
use prost::Message;
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::{Objective, Regimen, Schedule};
use crate::cluster::{Ranks, Traffic};

/// A cut, or a recovery, lowers the rate by this factor.
const RATE_CUT: f32 = 0.3;

/// A run that diverges goes back to its best weights at most this often.
const RECOVERIES: u64 = 3;

/// A validation loss has diverged if it is above the first by this many times its size.
const BLOW_UP: f64 = 10.0;

/// Training went on diverging, or never had a finite loss.
#[derive(Debug, Serialize, Deserialize)]
pub struct Diverged(u64);

impl std::fmt::Display for Diverged {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "training diverged by step {}, and nothing was saved: try a lower --learning-rate",
            self.0
        )
    }
}

impl std::error::Error for Diverged {}

#[derive(Clone, Copy, PartialEq, Message)]
pub struct Progress {
    #[prost(uint64, tag = "1")]
    pub steps: u64,
    #[prost(uint64, tag = "2")]
    pub best_step: u64,
    #[prost(double, tag = "3")]
    pub best_loss: f64,
    #[prost(double, tag = "4")]
    first_loss: f64,
    /// The loss at the last gain, and the validations since then or since the last cut.
    #[prost(double, tag = "5")]
    level: f64,
    #[prost(uint64, tag = "6")]
    pub waited: u64,
    #[prost(uint64, tag = "7")]
    pub cuts: u64,
    #[prost(uint64, tag = "8")]
    pub recoveries: u64,
    /// The step at which Adam started afresh.
    #[prost(uint64, tag = "9")]
    recovered_at: u64,
}

/// A run as a checkpoint holds it.
#[derive(Clone, PartialEq, Message)]
pub struct Snapshot {
    #[prost(message, required, tag = "1")]
    pub progress: Progress,
    /// The current, the averaged and the best weights, and Adam's two moments.
    #[prost(float, repeated, tag = "2")]
    values: Vec<f32>,
}

pub struct Run<'a, O> {
    context: &'a Context,
    objective: &'a mut O,
    schedule: &'a Schedule,
    pub regimen: Regimen,
    pub progress: Progress,
    current: Aligned<f32>,
    average: Aligned<f32>,
    best: &'a mut Aligned<f32>,
    gradient: Aligned<f32>,
    adam: Adam,
    /// The steps that this process took, and their seconds without validation.
    pub timed: (usize, f64),
    pub traffic: Traffic,
}

impl<'a, O: Objective> Run<'a, O> {
    pub fn new(
        context: &'a Context,
        objective: &'a mut O,
        weights: &'a mut Aligned<f32>,
        schedule: &'a Schedule,
        snapshot: Option<Snapshot>,
    ) -> Result<Self> {
        let (regimen, size) = (objective.regimen(), weights.len());
        let mut run = Self {
            context,
            schedule,
            regimen,
            progress: Progress::default(),
            current: weights.clone(),
            average: weights.clone(),
            gradient: weights.clone(),
            best: weights,
            adam: Adam::new(objective.decay(), regimen.memory),
            objective,
            timed: (0, 0.0),
            traffic: Traffic::default(),
        };
        if let Some(Snapshot { progress, values }) = snapshot {
            let homes = run.vectors();
            ensure!(
                values.len() == homes.len() * size,
                "the checkpoint is of a model of another size: delete it to start anew"
            );
            homes
                .into_iter()
                .zip(values.chunks_exact(size))
                .for_each(|(home, own)| home.copy_from_slice(own));
            run.progress = progress;
        } else {
            let loss = Some(run.objective.validate(context, run.best)?)
                .filter(|loss| loss.is_finite())
                .unwrap_or(f64::INFINITY);
            run.progress =
                Progress { best_loss: loss, first_loss: loss, level: loss, ..run.progress };
        }
        Ok(run)
    }

    pub fn ranks(&self) -> &Ranks {
        self.objective.ranks()
    }

    fn vectors(&mut self) -> [&mut [f32]; 5] {
        let [means, squares] = self.adam.moments();
        [&mut self.current, &mut self.average, self.best, means, squares]
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { progress: self.progress, values: self.vectors().concat() }
    }

    fn last_step(&self) -> u64 {
        self.schedule.steps.unwrap_or(self.regimen.max_steps) as u64
    }

    pub fn is_over(&self) -> bool {
        let has_settled =
            self.schedule.steps.is_none() && self.progress.cuts >= self.regimen.cuts as u64;
        has_settled || self.progress.steps >= self.last_step()
    }

    fn rate(&self) -> f32 {
        let Progress { steps, cuts, recoveries, recovered_at, .. } = self.progress;
        let fall = match self.schedule.steps {
            Some(all) => {
                let swing = (1.0 - self.regimen.last_rate) / 2.0;
                1.0 - swing + swing * (std::f32::consts::PI * steps as f32 / all as f32).cos()
            }
            None => RATE_CUT.powi(cuts as i32),
        };
        let rise = ((steps - recovered_at + 1) as f32 / self.regimen.warm_up as f32).min(1.0);
        self.schedule.learning_rate * fall * rise * RATE_CUT.powi(recoveries as i32)
    }

    /// Takes a step, and validates if that is due. Returns whether it did.
    pub fn step(&mut self) -> Result<bool> {
        let (started, step, rate) = (Instant::now(), self.progress.steps, self.rate());
        self.ranks().take_traffic();
        let loss = self.objective.gradient(
            self.context,
            &self.current,
            step as usize,
            &mut self.gradient,
        )?;
        self.adam.step(
            &mut self.current,
            &self.gradient,
            rate,
            step + 1 - self.progress.recovered_at,
        );
        self.progress.steps += 1;
        if !loss.is_finite() || first_not_finite(&self.current).is_some() {
            return self.recover().map(|()| false);
        }
        let share = self.regimen.average_share.max(4.0 / (step + 4) as f32);
        self.average
            .iter_mut()
            .zip(self.current.iter())
            .for_each(|(mean, weight)| *mean += share * (weight - *mean));
        self.timed = (self.timed.0 + 1, self.timed.1 + started.elapsed().as_secs_f64());
        self.traffic += self.ranks().take_traffic();
        if !(step + 1).is_multiple_of(self.schedule.validate_every as u64)
            && step + 1 != self.last_step()
        {
            return Ok(false);
        }
        let (loss, first) = (self.validate()?, self.progress.first_loss);
        if !loss.is_finite() || loss > first + BLOW_UP * first.abs().max(1.0) {
            return self.recover().map(|()| true);
        }
        let own = &mut self.progress;
        if loss < own.level - self.regimen.least_gain {
            (own.level, own.waited) = (loss, 0);
        } else if own.waited + 1 == self.regimen.patience as u64 {
            (own.cuts, own.waited) = (own.cuts + 1, 0);
        } else {
            own.waited += 1;
        }
        Ok(true)
    }

    /// Scores the average, and keeps it if it is the best so far.
    pub fn validate(&mut self) -> Result<f64> {
        let loss = self.objective.validate(self.context, &self.average)?;
        if loss.is_finite() && loss < self.progress.best_loss {
            (self.progress.best_loss, self.progress.best_step) = (loss, self.progress.steps);
            self.best.copy_from_slice(&self.average);
        }
        Ok(loss)
    }

    /// Goes back to the best weights, with a lower rate.
    fn recover(&mut self) -> Result<()> {
        let own = &mut self.progress;
        ensure!(own.recoveries < RECOVERIES, Diverged(own.steps));
        (own.recoveries, own.recovered_at, own.waited) = (own.recoveries + 1, own.steps, 0);
        self.current.copy_from_slice(self.best);
        self.average.copy_from_slice(self.best);
        self.adam.moments().into_iter().for_each(|moment| moment.fill(0.0));
        Ok(())
    }

    /// Fails if all that the run has to show is its start, because it diverged.
    pub fn ensure_sound(&self) -> Result<()> {
        let Progress { steps, best_step, best_loss, recoveries, .. } = self.progress;
        ensure!(best_loss.is_finite() && (recoveries == 0 || best_step > 0), Diverged(steps));
        Ok(())
    }
}
