//! A conditional variational autoencoder of the scaled gap.

use cadlag::model::layers::{Dense, Registry};
use cadlag::random::Stream;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::head::{Head, Joint, Lesson, Losses, Past, deep_layers, repeat, squared_error};
use super::tape::{Tape, Value};

const LATENTS: usize = 16;

/// A latent's divergence is free up to this.
const FREE_NATS: f32 = 0.1;

/// The weight of the divergence rises to 1 over so many passes through the data. The paper's 50
/// would outlast a short run.
const RAMP_EPOCHS: f32 = 2.0;

pub struct Vae {
    /// The weight of the squared error.
    fidelity: f32,
    encoder: Joint,
    mean: Dense,
    log_variance: Dense,
    decoder: Joint,
    out: [Dense; 4],
}

impl Vae {
    pub fn new(registry: &mut Registry, size: usize, fidelity: f32) -> Self {
        Self {
            fidelity,
            encoder: Joint::new(registry, "encoder", 1, size),
            mean: registry.dense("mean", size, None, LATENTS),
            log_variance: registry.dense("log_variance", size, None, LATENTS),
            decoder: Joint::new(registry, "decoder", LATENTS, size),
            out: deep_layers(registry, "out", size),
        }
    }

    fn decode(&self, tape: &mut Tape, latent: Value, history: Value) -> Value {
        let joined = self.decoder.join(tape, latent, history);
        tape.stack(&self.out, joined)
    }
}

impl Head for Vae {
    fn learn(&self, tape: &mut Tape, lesson: Lesson) -> Losses {
        let Lesson { past, z, events, epoch, stream, .. } = lesson;
        let history = self.encoder.history(tape, past.state);
        let code = self.encoder.join(tape, z, history);
        let (mean, log_variance) =
            (tape.dense(&self.mean, code), tape.dense(&self.log_variance, code));
        let noise = tape.map(log_variance, |_, log| {
            let noise = (0.5 * log).exp() * stream.sample::<f32, _>(StandardNormal);
            (noise, 0.5 * noise)
        });
        let latent = tape.sum(mean, noise, 1.0);
        // Dropout of half the state, in training only.
        let kept = tape.map(past.state, |_, state| {
            let scale = epoch.map_or(1.0, |_| 2.0 * f32::from(stream.random::<bool>()));
            (scale * state, scale)
        });
        let history = self.decoder.history(tape, kept);
        let guess = self.decode(tape, latent, history);

        tape.clear_pulls();
        let mut own = squared_error(tape, [guess, z], events, |_| self.fidelity);
        let weight = epoch.map_or(1.0, |epoch| (epoch / RAMP_EPOCHS).min(1.0));
        for at in 0..events * LATENTS {
            let (centre, log) = (tape.get(mean)[at], tape.get(log_variance)[at]);
            let variance = log.exp();
            let divergence = 0.5 * (centre * centre + variance - 1.0 - log);
            own += f64::from(weight * divergence.max(FREE_NATS));
            if divergence > FREE_NATS {
                tape.pulls(mean)[at] += weight * centre;
                tape.pulls(log_variance)[at] += weight * 0.5 * (variance - 1.0);
            }
        }
        Losses { own, critic: 0.0 }
    }

    fn draw(&self, tape: &mut Tape, past: Past, stream: &mut Stream, draws: &mut [f32]) {
        let history = self.decoder.history(tape, past.state);
        repeat(tape, history, draws, |tape| {
            let latent = tape.constant(LATENTS, |_| stream.sample(StandardNormal));
            self.decode(tape, latent, history)
        });
    }
}
