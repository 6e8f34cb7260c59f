//! Deter: the paper's decoder with its noise fixed at the mean, trained on the squared error.

use cadlag::random::Stream;

use super::head::{Decoder, Head, Lesson, Losses, Past, squared_error};
use super::tape::{Tape, Value};

pub struct Deter(pub Decoder);

impl Deter {
    fn guess(&self, tape: &mut Tape, past: Past) -> Value {
        let context = self.0.context(tape, past);
        self.0.decode(tape, context, || -std::f32::consts::EULER_GAMMA)
    }
}

impl Head for Deter {
    fn learn(&self, tape: &mut Tape, lesson: Lesson) -> Losses {
        let guess = self.guess(tape, lesson.past);
        tape.clear_pulls();
        Losses { own: squared_error(tape, [guess, lesson.z], lesson.events, |_| 1.0), critic: 0.0 }
    }

    fn draw(&self, tape: &mut Tape, past: Past, _: &mut Stream, draws: &mut [f32]) {
        let guess = self.guess(tape, past);
        draws.chunks_exact_mut(tape.rows()).for_each(|draw| draw.copy_from_slice(tape.get(guess)));
    }
}
