//! The scalers and the first weights. Training starts from a renewal process fitted to the data.

use anyhow::Result;
use cadlag::Context;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Dense, Matrix, Mlp, Waves};
use cadlag::model::sigtpp::decoder::{GapDecoder, LOG_HAZARD_LIMIT};
use cadlag::model::sigtpp::spec::Decoder;
use cadlag::model::sigtpp::{Network, Spec};
use cadlag::random::{self, Stream};
use rand::RngExt;

use super::data::Split;
use super::recipe::{DecoderKind, Method, Recipe};
use super::renewal::Renewal;
use super::survey::Survey;

/// Log odds so low that no noise reaches them.
const NEVER: f32 = -30.0;

/// The highest first frequency of the features: turns in a deviation of the log gap, and in the horizon.
const GAP_TURNS: f32 = 0.4;
const CLOCK_TURNS: f32 = 2.5;

pub fn spec(split: &Split, recipe: &Recipe) -> Spec {
    let Survey { untied, scale, ref knots, clock: (clock_mean, clock_deviation) } = split.survey;
    let sequences = split.train.count() as f64;
    let decoder = match recipe.decoder {
        DecoderKind::Spline => Decoder::Spline { knots: knots.clone() },
        DecoderKind::Paper => {
            let poisson = scale.z(sequences / untied as f64) as f32;
            Decoder::Paper { clock_mean, clock_deviation, poisson }
        }
    };
    let max_events = match recipe.method {
        Method::Cadlag => 2 * split.train.longest().max(split.valid.longest()) + 16,
        Method::Paper => split.train.longest(),
    };
    Spec {
        horizon: split.horizon,
        unit: split.unit.clone(),
        marks: split.marks.clone(),
        labels: split.labels.clone(),
        hidden: recipe.hidden,
        mean_events: split.train.events() as f64 / sequences,
        max_events,
        scale,
        decoder,
    }
}

struct Filler {
    weights: Aligned<f32>,
    stream: Stream,
}

impl Filler {
    fn set(&mut self, matrix: Matrix, values: impl IntoIterator<Item = f32>) {
        matrix.entries().zip(values).for_each(|(at, value)| self.weights[at] = value);
    }

    fn uniform(&mut self, matrix: Matrix, bound: f32) {
        matrix.entries().for_each(|at| self.weights[at] = self.stream.random_range(-bound..bound));
    }

    /// Xavier's rule, with `outputs` for the width of one gate.
    fn dense(&mut self, layer: &Dense, outputs: usize, gain: f32) {
        let inputs = layer.weight.inputs + layer.side.map_or(0, |side| side.inputs);
        for matrix in [layer.weight].into_iter().chain(layer.side) {
            self.uniform(matrix, gain * (6.0 / (inputs + outputs) as f32).sqrt());
        }
    }

    /// The second layer stays at 0, so its bias alone sets the first output.
    fn silent_mlp(&mut self, layers: &Mlp) {
        self.dense(&layers.first, layers.first.bias.outputs, 1.0);
    }

    /// Pairs of a sine and a cosine, with frequencies evenly up to `highest` turns.
    fn waves(&mut self, waves: &Waves, highest: f32) {
        let pairs = Waves::WIDTH / 2;
        self.set(
            waves.0.weight,
            (0..Waves::WIDTH).map(|at| highest * ((at / 2) as f32 + 0.5) / pairs as f32),
        );
        self.set(waves.0.bias, [0.0, 0.25].into_iter().cycle());
    }
}

pub fn weights(
    context: &Context,
    network: &Network,
    split: &Split,
    recipe: &Recipe,
) -> Result<Aligned<f32>> {
    let (spec, data, untied) = (&network.spec, &split.train, split.survey.untied);
    let mut filler = Filler {
        weights: Aligned::zeros(network.registry.size())?,
        stream: random::stream(recipe.seed, u64::MAX - 1),
    };
    filler.uniform(network.start, 0.5);
    filler.waves(&network.gap_waves, GAP_TURNS);
    filler.dense(&network.gates, spec.hidden, 0.7);
    // Units forget over spans from one event to the length of a sequence.
    let spans = (0..spec.hidden).map(|unit| {
        (spec.mean_events.max(2.0) as f32).ln() * unit as f32 / (spec.hidden - 1) as f32
    });
    filler.set(network.gates.bias, spans.clone().map(|span| -span).chain(spans));
    if let Some(marks) = &network.marks {
        let counts = data.sums(context, spec.classes(), |example, counts| {
            example.classes.iter().for_each(|&class| counts[class as usize] += 1.0);
        })?;
        filler.uniform(marks.gates, 0.5);
        filler.silent_mlp(&marks.head);
        filler.set(marks.head.second.bias, counts.iter().map(|&count| (count as f32 + 0.5).ln()));
    }
    let renewal = Renewal::fit(context, split, spec.max_events + 1)?;
    let ties = data.events() - untied;
    let tie_odds = match recipe.method {
        Method::Cadlag => {
            filler.set(network.end_table, renewal.end_odds.iter().map(|&odds| odds as f32));
            (ties as f32 / (untied + data.count()) as f32).ln().max(NEVER)
        }
        Method::Paper => {
            filler.set(network.end_table, std::iter::repeat(NEVER));
            NEVER
        }
    };
    match &network.decoder {
        GapDecoder::Spline(spline) => {
            filler.waves(&spline.clock_waves, CLOCK_TURNS);
            filler.silent_mlp(&spline.head);
            filler.set(
                spline.head.second.bias,
                renewal
                    .hazards
                    .iter()
                    .map(|hazard| (hazard.ln() as f32).min(LOG_HAZARD_LIMIT))
                    .chain([tie_odds]),
            );
        }
        GapDecoder::Paper(paper) => {
            for layer in [&paper.noise, &paper.clock, &paper.state]
                .into_iter()
                .flat_map(|mlp| [&mlp.first, &mlp.second])
            {
                filler.dense(layer, layer.bias.outputs, std::f32::consts::SQRT_2);
            }
            filler.silent_mlp(&paper.out);
            filler.set(paper.switches.bias, [tie_odds]);
        }
    }
    Ok(filler.weights)
}
