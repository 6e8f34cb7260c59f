//! A variance-preserving diffusion of the scaled gap.

use cadlag::model::layers::{Mlp, ROWS, Registry};
use cadlag::random::Stream;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::head::{Head, Lesson, Losses, Past, history_layers, squared_error};
use super::tape::{Tape, Value};

const FEATURES: usize = 32;

/// One of the steps from the data to noise.
struct Level {
    beta: f32,
    /// The factors of the gap and of the noise in the noisy value.
    signal: f32,
    noise: f32,
    features: [f32; FEATURES],
}

pub struct Ddpm {
    levels: Vec<Level>,
    level: Mlp,
    clock: Mlp,
    value: Mlp,
    history: Mlp,
    out: Mlp,
}

impl Level {
    fn new(number: usize, levels: usize) -> Self {
        let share = number as f32 / levels as f32;
        let signal = (-0.05 * share - 0.975 * share * share).exp();
        let features = std::array::from_fn(|at| {
            let frequency = 1e-2f32.powf((at / 2 * 2) as f32 / FEATURES as f32);
            (frequency * number as f32 / 10.0 + (at % 2) as f32 * std::f32::consts::FRAC_PI_2).sin()
        });
        Self { beta: 0.1 + 3.9 * share, signal, noise: (1.0 - signal * signal).sqrt(), features }
    }
}

impl Ddpm {
    pub fn new(registry: &mut Registry, size: usize, levels: usize) -> Self {
        Self {
            levels: (1..=levels).map(|number| Level::new(number, levels)).collect(),
            level: registry.mlp("level", FEATURES, None, size, size),
            clock: registry.mlp("clock", 1, None, size, size),
            value: registry.mlp("value", 1, None, size, size),
            history: history_layers(registry, "score", size),
            out: registry.mlp("out", size, None, 2 * size, 1),
        }
    }

    fn context(&self, tape: &mut Tape, past: Past) -> Value {
        let (clock, history) =
            (tape.mlp(&self.clock, past.clock), tape.mlp(&self.history, past.state));
        tape.sum(clock, history, 1.0)
    }

    fn at_levels(&self, tape: &mut Tape, context: Value, levels: &[&Level; ROWS]) -> Value {
        let features = tape.constant(FEATURES, |at| levels[at / FEATURES].features[at % FEATURES]);
        let level = tape.mlp(&self.level, features);
        tape.sum(context, level, 1.0)
    }

    fn score(&self, tape: &mut Tape, context: Value, noisy: Value) -> Value {
        let value = tape.mlp(&self.value, noisy);
        let mixed = tape.sum(context, value, 0.5);
        let mixed = tape.gelu(mixed);
        tape.mlp(&self.out, mixed)
    }
}

impl Head for Ddpm {
    /// Each event gets a level of its own, which gives the paper's loss with less noise.
    fn learn(&self, tape: &mut Tape, lesson: Lesson) -> Losses {
        let Lesson { past, z, events, stream, .. } = lesson;
        let levels =
            std::array::from_fn(|_| &self.levels[stream.random_range(..self.levels.len())]);
        let noise: [f32; ROWS] = std::array::from_fn(|_| stream.sample(StandardNormal));
        let context = self.context(tape, past);
        let context = self.at_levels(tape, context, &levels);
        let noisy = tape.map(z, |row, z| {
            (levels[row].signal * z + levels[row].noise * noise[row], levels[row].signal)
        });
        let score = self.score(tape, context, noisy);
        let target = tape.constant(1, |row| -noise[row] / levels[row].noise);
        tape.clear_pulls();
        Losses {
            own: squared_error(tape, [score, target], events, |row| levels[row].beta),
            critic: 0.0,
        }
    }

    fn draw(&self, tape: &mut Tape, past: Past, stream: &mut Stream, draws: &mut [f32]) {
        let mut normal = || stream.sample::<f32, _>(StandardNormal);
        draws.fill_with(&mut normal);
        let of_past = self.context(tape, past);
        for level in self.levels.iter().rev() {
            tape.rewind(of_past);
            let context = self.at_levels(tape, of_past, &[level; ROWS]);
            let step = level.beta / self.levels.len() as f32;
            for draw in draws.chunks_exact_mut(tape.rows()) {
                tape.rewind(context);
                let noisy = tape.constant(1, |row| draw[row]);
                let score = self.score(tape, context, noisy);
                for (value, score) in draw.iter_mut().zip(tape.get(score)) {
                    *value += step * (0.5 * *value + score) + step.sqrt() * normal();
                }
            }
        }
    }
}
