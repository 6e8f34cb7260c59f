//! The paper's four neural baselines: heads on SigTPP's own LSTM, trained in its loop.

mod ddpm;
mod deter;
mod head;
mod objective;
mod sampling;
mod tape;
#[cfg(test)]
mod tests;
mod vae;
mod wgan;

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::sigtpp::Network;
use cadlag::{Context, random};
use cadlag_trainer::cluster::ALONE;
use cadlag_trainer::sigtpp::data::Split;
use cadlag_trainer::sigtpp::{Recipe, initial};
use cadlag_trainer::training::{self, Schedule};
use indicatif::MultiProgress;
use rand::RngExt;

use self::head::{Decoder, Head};
use self::objective::{CRITIC_PACE, HeadObjective};
use crate::sets::Set;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Deter,
    Vae { fidelity: f32 },
    Ddpm { levels: usize },
    Wgan { penalty: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub kind: Kind,
    pub hidden: usize,
    pub rate: f32,
}

pub struct Neural {
    /// Its registry also holds the head's layers.
    network: Network,
    head: Box<dyn Head>,
    weights: Aligned<f32>,
}

impl Neural {
    fn untrained(
        context: &Context,
        split: &Split,
        Setting { kind, hidden, .. }: Setting,
        seed: u64,
    ) -> Result<Self> {
        let recipe = Recipe { hidden, seed, ..Recipe::from_flags("--recipe paper")? };
        let mut network = Network::new(initial::spec(split, &recipe))?;
        let shared = network.registry.matrices().len();
        let head: Box<dyn Head> = match kind {
            Kind::Deter => Box::new(deter::Deter(Decoder::of(&network))),
            Kind::Vae { fidelity } => {
                Box::new(vae::Vae::new(&mut network.registry, hidden, fidelity))
            }
            Kind::Ddpm { levels } => {
                Box::new(ddpm::Ddpm::new(&mut network.registry, hidden, levels))
            }
            Kind::Wgan { penalty } => Box::new(wgan::Wgan::new(&mut network, penalty)),
        };
        let (mut weights, mut stream) =
            (initial::weights(context, &network, split, &recipe)?, random::stream(seed, 0));
        let own = network.registry.matrices()[shared..].iter();
        for (_, matrix) in own.filter(|(name, _)| name.ends_with(".weight")) {
            let bound = (6.0 / (matrix.inputs + matrix.outputs) as f32).sqrt();
            matrix.entries().for_each(|at| weights[at] = stream.random_range(-bound..bound));
        }
        weights[head.critic()].iter_mut().for_each(|weight| *weight /= CRITIC_PACE);
        Ok(Self { network, head, weights })
    }

    /// The trained model, and the steps that it took.
    pub fn train(
        context: &Context,
        set: &Set,
        setting: Setting,
        steps: Option<usize>,
        seed: u64,
    ) -> Result<(Self, usize)> {
        let split = Split::new(context, &ALONE, set.train.clone(), Some(set.valid.clone()), seed)?;
        let mut model = Self::untrained(context, &split, setting, seed)?;
        let objective = &mut HeadObjective::new(&model.network, &*model.head, &split, seed)?;
        let schedule = Schedule { learning_rate: setting.rate, steps, validate_every: 50 };
        let summary = training::train(
            context,
            objective,
            &mut model.weights,
            &schedule,
            &MultiProgress::new(),
        )?;
        Ok((model, summary.steps))
    }
}
