//! The networks between the frames and the latents, as training sees them.

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::stack::Stack;
use cadlag::random::Stream;
use nalgebra::DMatrix;

use super::data::Data;
use super::layers::Learner;

/// The log of the posterior's deviation at the start.
const FIRST_LOG_SPREAD: f32 = -3.0;

/// What keeps the latents faithful to the frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    /// The encoder is invertible, and its Jacobian counts.
    Flow,
    /// A free decoder must find the frames again, to within this deviation.
    Decoder(f32),
    /// Nothing but the dynamics.
    Loose,
}

/// The other half of a variational autoencoder.
#[derive(Clone)]
pub struct Variational {
    pub decoder: Learner,
    /// The log deviation of each latent, given its frame.
    pub spread: Learner,
    pub noise: f32,
    /// What was added to each latent.
    pub jitter: Aligned<f32>,
}

#[derive(Clone)]
pub struct Coder {
    pub encoder: Learner,
    pub variational: Option<Variational>,
    pub is_flow: bool,
}

impl Coder {
    pub fn new(registry: &mut Registry, data: &Data, hidden: &[usize], tie: Tie) -> Result<Self> {
        let (size, width) = (data.latents, data.width());
        let mut learner = |name: &str, hidden: &[usize]| {
            Learner::new(Stack::new(registry, name, &[&[size], hidden, &[size]].concat()), width)
        };
        let encoder = learner("encoder", hidden)?;
        let variational = match tie {
            Tie::Decoder(noise) => Some(Variational {
                decoder: learner("decoder", hidden)?,
                spread: learner("spread", &hidden[..1])?,
                noise,
                jitter: Aligned::zeros(size * width)?,
            }),
            _ => None,
        };
        Ok(Self { encoder, variational, is_flow: tie == Tie::Flow })
    }

    /// The encoder starts as `map`, `[component, latent]`, and the decoder as its inverse.
    pub fn start(&self, map: &DMatrix<f64>, stream: &mut Stream, raw: &mut [f32]) {
        self.encoder.start(map, 0.0, stream, raw);
        if let Some(Variational { decoder, spread, .. }) = &self.variational {
            decoder.start(
                &map.clone().try_inverse().expect("an unmixing has full rank"),
                0.0,
                stream,
                raw,
            );
            spread.start(&(map * 0.0), 0.5, stream, raw);
            spread.stack.layers[1].dense.bias.entries().for_each(|at| raw[at] = FIRST_LOG_SPREAD);
        }
    }

    pub fn learners(&self) -> impl Iterator<Item = &Learner> {
        self.variational.iter().flat_map(|own| [&own.decoder, &own.spread]).chain([&self.encoder])
    }
}
