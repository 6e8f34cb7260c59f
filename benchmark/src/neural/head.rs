//! What tells the neural baselines apart: the way from the LSTM's state to the next scaled gap.

use std::ops::Range;

use cadlag::model::layers::{Dense, Mlp, ROWS, Registry};
use cadlag::model::sigtpp::Network;
use cadlag::model::sigtpp::decoder::{CLOCK_LIMIT, GapDecoder, Paper};
use cadlag::model::sigtpp::rows::Rows;
use cadlag::random::Stream;

use super::tape::{Tape, Value};

/// What a head is given for each row.
#[derive(Clone, Copy)]
pub struct Past {
    pub state: Value,
    /// The scaled time of the last event.
    pub clock: Value,
}

impl Past {
    /// Begins a round on the tape.
    pub fn new(tape: &mut Tape, network: &Network, rows: &Rows) -> Self {
        let (mean, deviation) = paper_decoder(network).clock_scale;
        tape.begin(rows.len);
        let clock = tape.constant(1, |row| ((rows.clock[row] - mean) / deviation).min(CLOCK_LIMIT));
        Self { state: tape.input(network.spec.hidden, &rows.hidden), clock }
    }
}

/// One round of real sequences. A row is the same sequence in every round.
pub struct Lesson<'a> {
    pub past: Past,
    /// The scaled gap, which is 0 where no event came.
    pub z: Value,
    /// The rows in which one came are the first so many.
    pub events: usize,
    /// The passes over the training set so far; `None` on held-out sequences.
    pub epoch: Option<f32>,
    pub stream: &'a mut Stream,
    /// For each row, a sum that a head may carry from round to round.
    pub drift: &'a mut [f32; ROWS],
}

/// Sums over the events of a round.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub own: f64,
    /// What the weights in [`Head::critic`] descend instead.
    pub critic: f64,
}

pub trait Head: Send + Sync {
    /// Scores a round, and leaves the pulls of the losses on the tape.
    fn learn(&self, tape: &mut Tape, lesson: Lesson) -> Losses;

    /// The loss that picks the best checkpoint.
    fn judge(&self, tape: &mut Tape, lesson: Lesson) -> f64 {
        self.learn(tape, lesson).own
    }

    /// Fills `draws`, which is `[draw, row]`, with scaled gaps.
    fn draw(&self, tape: &mut Tape, past: Past, stream: &mut Stream, draws: &mut [f32]);

    /// Where the weights of an adversary stand.
    fn critic(&self) -> Range<usize> {
        0..0
    }
}

/// Fills `draws` with one run of `decode` after another, each from the tape as it is at `last`.
pub fn repeat(
    tape: &mut Tape,
    last: Value,
    draws: &mut [f32],
    mut decode: impl FnMut(&mut Tape) -> Value,
) {
    for draw in draws.chunks_exact_mut(tape.rows()) {
        tape.rewind(last);
        let z = decode(tape);
        draw.copy_from_slice(tape.get(z));
    }
}

/// The squared errors of the first `events` rows, each times its weight. It adds their pulls.
pub fn squared_error(
    tape: &mut Tape,
    [guess, target]: [Value; 2],
    events: usize,
    weight: impl Fn(usize) -> f32,
) -> f64 {
    let errors = (0..events).map(|row| {
        let error = tape.get(guess)[row] - tape.get(target)[row];
        tape.pulls(guess)[row] += 2.0 * weight(row) * error;
        f64::from(weight(row) * error * error)
    });
    errors.sum()
}

fn paper_decoder(network: &Network) -> &Paper {
    let GapDecoder::Paper(paper) = &network.decoder else {
        unreachable!("the baselines ask for it")
    };
    paper
}

/// The paper's decoder on the tape. Like SigTPP's, it starts as a Poisson process.
pub struct Decoder(Paper);

impl Decoder {
    pub fn of(network: &Network) -> Self {
        Self(paper_decoder(network).clone())
    }

    /// The part that needs no noise.
    pub fn context(&self, tape: &mut Tape, past: Past) -> Value {
        let (clock, state) =
            (tape.mlp(&self.0.clock, past.clock), tape.mlp(&self.0.state, past.state));
        tape.sum(clock, state, 1.0)
    }

    pub fn decode(&self, tape: &mut Tape, context: Value, mut noise: impl FnMut() -> f32) -> Value {
        let Paper { poisson, scale, .. } = self.0;
        let variate = tape.constant(1, |_| noise());
        let start =
            tape.map(variate, |_, log| (poisson + log / scale.deviation, scale.deviation.recip()));
        let noise = tape.mlp(&self.0.noise, variate);
        let mixed = tape.sum(noise, context, 0.5);
        let mixed = tape.gelu(mixed);
        let change = tape.mlp(&self.0.out, mixed);
        tape.sum(start, change, 1.0)
    }
}

/// `GELU((Linear(x) + MLP(state)) / 1.44)`: how the VAE and the critic join a value to the past.
pub struct Joint {
    value: Dense,
    history: Mlp,
}

impl Joint {
    pub fn new(registry: &mut Registry, name: &str, width: usize, size: usize) -> Self {
        Self {
            value: registry.dense(&format!("{name}.value"), width, None, size),
            history: history_layers(registry, name, size),
        }
    }

    pub fn history(&self, tape: &mut Tape, state: Value) -> Value {
        tape.mlp(&self.history, state)
    }

    pub fn join(&self, tape: &mut Tape, value: Value, history: Value) -> Value {
        let value = tape.dense(&self.value, value);
        let sum = tape.sum(value, history, 1.0 / 1.44);
        tape.gelu(sum)
    }
}

pub fn history_layers(registry: &mut Registry, name: &str, size: usize) -> Mlp {
    registry.mlp(&format!("{name}.history"), size, None, 2 * size, size)
}

/// Three square layers, and one to a single number.
pub fn deep_layers(registry: &mut Registry, name: &str, size: usize) -> [Dense; 4] {
    std::array::from_fn(|at| {
        registry.dense(&format!("{name}.{at}"), size, None, if at < 3 { size } else { 1 })
    })
}
