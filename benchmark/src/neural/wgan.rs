//! The paper's decoder, trained against a critic of each gap. Both take their step at once.

use std::ops::Range;

use cadlag::model::layers::{Dense, ROWS};
use cadlag::model::sigtpp::Network;
use cadlag::random::Stream;
use rand::RngExt;
use rand_distr::Exp1;

use super::head::{Decoder, Head, Joint, Lesson, Losses, Past, deep_layers, repeat};
use super::tape::{Tape, Value};

/// Two sums of gaps count as at least this far apart.
const LEAST_DISTANCE: f32 = 1e-2;

pub struct Wgan {
    decoder: Decoder,
    /// The weight of the critic's departure from slope 1.
    penalty: f32,
    joint: Joint,
    out: [Dense; 4],
    critic: Range<usize>,
}

fn noise(stream: &mut Stream) -> f32 {
    (stream.sample::<f32, _>(Exp1) + 1e-12).ln()
}

impl Wgan {
    pub fn new(network: &mut Network, penalty: f32) -> Self {
        let (decoder, size, registry) =
            (Decoder::of(network), network.spec.hidden, &mut network.registry);
        let start = registry.size();
        let (joint, out) =
            (Joint::new(registry, "critic", 1, size), deep_layers(registry, "critic", size));
        Self { decoder, penalty, joint, out, critic: start..registry.size() }
    }

    fn verdict(&self, tape: &mut Tape, z: Value, history: Value) -> Value {
        let joined = self.joint.join(tape, z, history);
        tape.stack(&self.out, joined)
    }
}

impl Head for Wgan {
    fn learn(&self, tape: &mut Tape, lesson: Lesson) -> Losses {
        let Lesson { past, z, events, stream, drift, .. } = lesson;
        let context = self.decoder.context(tape, past);
        let drawn = self.decoder.decode(tape, context, || noise(stream));
        let (state, fixed) = (tape.detach(past.state), tape.detach(drawn));
        let history = self.joint.history(tape, state);
        let [of_fixed, of_real] = [fixed, z].map(|z| self.verdict(tape, z, history));
        let history = tape.detach(history);
        tape.learns = false;
        let of_drawn = self.verdict(tape, drawn, history);
        tape.learns = true;

        tape.clear_pulls();
        let mut losses = Losses::default();
        for (row, drift) in drift[..events].iter_mut().enumerate() {
            *drift += tape.get(drawn)[row] - tape.get(z)[row];
            let lead = tape.get(of_fixed)[row] - tape.get(of_real)[row];
            let distance = drift.abs().max(LEAST_DISTANCE);
            let departure = lead.abs() / distance - 1.0;
            losses.own += f64::from(lead);
            losses.critic += f64::from(self.penalty * departure.abs() - lead);
            let pull = self.penalty * departure.signum() * lead.signum() / distance - 1.0;
            for (verdict, pull) in [(of_drawn, 1.0), (of_fixed, pull), (of_real, -pull)] {
                tape.pulls(verdict)[row] = pull;
            }
        }
        losses
    }

    /// The critic keeps changing, so a checkpoint is judged by the CRPS of two draws.
    fn judge(&self, tape: &mut Tape, lesson: Lesson) -> f64 {
        let (rows, mut draws) = (tape.rows(), [0.0; 2 * ROWS]);
        self.draw(tape, lesson.past, lesson.stream, &mut draws[..2 * rows]);
        let scores = tape.get(lesson.z)[..lesson.events].iter().enumerate().map(|(row, z)| {
            let (first, second) = (draws[row], draws[rows + row]);
            f64::from((first - z).abs() + (second - z).abs() - (first - second).abs()) / 2.0
        });
        scores.sum()
    }

    fn draw(&self, tape: &mut Tape, past: Past, stream: &mut Stream, draws: &mut [f32]) {
        let context = self.decoder.context(tape, past);
        repeat(tape, context, draws, |tape| self.decoder.decode(tape, context, || noise(stream)));
    }

    fn critic(&self) -> Range<usize> {
        self.critic.clone()
    }
}
