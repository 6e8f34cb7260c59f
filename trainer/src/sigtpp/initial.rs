//! The scalers and the first weights. Training starts from a renewal process fitted to the data.

use anyhow::Result;
use cadlag::Events;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Dense, Matrix, Mlp, Waves};
use cadlag::model::sigtpp::decoder::{GapDecoder, Spline};
use cadlag::model::sigtpp::spec::{BINS, Decoder, GapScale, LONGEST_GAP};
use cadlag::model::sigtpp::{Network, Spec};
use cadlag::random::{self, Stream};
use rand::RngExt;

use super::data::Split;
use super::{DecoderKind, Recipe};

/// A shorter gap, in horizons, is lost in the rounding of a time.
const LEAST_GAP: f64 = 1e-15;

/// Log odds so low that no noise reaches them.
const NEVER: f32 = -30.0;

/// The first chance of the end, at a position where the data show none.
const RARE_END: f64 = 1e-4;

/// The highest first frequency of the features: turns in a deviation of the log gap, and in the horizon.
const GAP_TURNS: f32 = 0.4;
const CLOCK_TURNS: f32 = 2.5;

/// The positive gaps, in horizons.
fn gaps(events: &Events) -> impl Iterator<Item = f64> {
    let shares =
        events.iter().flat_map(|sequence| sequence.gaps().map(move |gap| gap / sequence.horizon));
    shares.filter(|&gap| gap > 0.0).map(|gap| gap.max(LEAST_GAP))
}

fn mean_and_deviation(values: &[f64]) -> (f32, f32) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance =
        values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64;
    (mean as f32, variance.sqrt().max(0.05) as f32)
}

pub fn spec(split: &Split, recipe: &Recipe) -> Spec {
    let events = &split.train.events;
    let logs: Vec<f64> = gaps(events).map(f64::ln).collect();
    let (mean, deviation) = mean_and_deviation(&logs);
    let knots = knots(&logs);
    let scale =
        GapScale { mean, deviation, shortest: knots[0], tie: knots[0] * (-0.5 * deviation).exp() };
    let decoder = match recipe.decoder {
        DecoderKind::Spline => Decoder::Spline { knots },
        DecoderKind::Paper => {
            let clocks: Vec<f64> = events.times().iter().map(|time| time / split.horizon).collect();
            let (clock_mean, clock_deviation) = mean_and_deviation(&clocks);
            let poisson = scale.z(events.count() as f64 / logs.len() as f64) as f32;
            Decoder::Paper { clock_mean, clock_deviation, poisson }
        }
    };
    let longest = events.lengths().chain(split.valid.events.lengths()).max().unwrap_or(0);
    Spec {
        horizon: split.horizon,
        unit: events.unit().map(String::from),
        marks: split.marks.clone(),
        labels: events.labels().map(<[String]>::to_vec),
        hidden: recipe.hidden,
        mean_events: events.times().len() as f64 / events.count() as f64,
        max_events: 2 * longest + 16,
        scale,
        decoder,
    }
}

/// Knots from the shortest gap to the longest. Most follow the data; the rest are spread over the
/// log gap and over the gap itself, where few events still hold much of the time.
fn knots(logs: &[f64]) -> Vec<f32> {
    const CELLS: usize = 512;
    let shares: [f64; 3] = [0.5, 0.3, 0.2];
    let high = logs.iter().copied().fold(f64::MIN, f64::max) + 0.02;
    let low = logs.iter().copied().fold(high - 0.1, f64::min);
    let edge = |cell: f64| (low + (high - low) * cell / CELLS as f64).exp();
    let mut masses = [0.0; CELLS];
    for log in logs {
        masses[((log - low) / (high - low) * CELLS as f64) as usize] +=
            shares[0] / logs.len() as f64;
    }
    for (cell, mass) in masses.iter_mut().enumerate() {
        let width = (edge(cell as f64 + 1.0) - edge(cell as f64)) / (high.exp() - low.exp());
        // Gaps on a grid of ticks pile up in single cells, which one knot is enough for.
        *mass = mass.min(0.5 / BINS as f64) + shares[1] / CELLS as f64 + shares[2] * width;
    }
    let step = masses.iter().sum::<f64>() / (BINS - 1) as f64;
    let (mut knots, mut below) = (Vec::new(), 0.0);
    for (cell, mass) in masses.iter().enumerate() {
        while knots.len() < BINS - 1 && knots.len() as f64 * step < below + mass {
            knots.push(edge(cell as f64 + (knots.len() as f64 * step - below) / mass) as f32);
        }
        below += mass;
    }
    knots.extend([high.exp() as f32, LONGEST_GAP]);
    knots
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

pub fn weights(network: &Network, split: &Split, seed: u64) -> Result<Aligned<f32>> {
    let (spec, events) = (&network.spec, &split.train.events);
    let mut filler = Filler {
        weights: Aligned::zeros(network.registry.size())?,
        stream: random::stream(seed, u64::MAX - 1),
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
        let mut counts = vec![0.5f32; spec.classes()];
        split.train.classes().iter().for_each(|&class| counts[class as usize] += 1.0);
        filler.uniform(marks.gates, 0.5);
        filler.silent_mlp(&marks.head);
        filler.set(marks.head.second.bias, counts.iter().map(|count| count.ln()));
    }
    let (positive, silence) = {
        let mut gaps: Vec<f64> = gaps(events).collect();
        let rank = (gaps.len() - 1) * 999 / 1000;
        (gaps.len(), *gaps.select_nth_unstable_by(rank, f64::total_cmp).1)
    };
    let ties = events.times().len() - positive;
    let tie_odds = (ties as f32 / (positive + events.count()) as f32).ln().max(NEVER);
    filler.set(network.end_table, end_odds(events, silence, spec.max_events));
    match &network.decoder {
        GapDecoder::Spline(spline) => {
            filler.waves(&spline.clock_waves, CLOCK_TURNS);
            filler.silent_mlp(&spline.head);
            filler.set(
                spline.head.second.bias,
                log_hazards(spline, events, silence).chain([tie_odds]),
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

/// At each position, the log odds that a sequence falls silent there for longer than `silence`.
fn end_odds(events: &Events, silence: f64, positions: usize) -> Vec<f32> {
    let (mut stopped, mut ended) = (vec![0.0; positions], vec![0f64; positions]);
    for sequence in events.iter() {
        stopped[sequence.times.len()] += 1.0;
        ended[sequence.times.len()] +=
            f64::from(sequence.censored_gap() > silence * sequence.horizon);
    }
    let mut reached = events.count() as f64;
    let odds = stopped.iter().zip(ended).map(|(stopped, ended)| {
        // One sequence is no evidence, and the table must not learn it by heart.
        let chance = ((ended - 1.0) / reached.max(1.0)).max(RARE_END);
        reached -= stopped;
        (chance / (1.0 - chance)).ln() as f32
    });
    odds.collect()
}

/// The events in each bin over the time spent in it. A long final silence is left to the end.
fn log_hazards(spline: &Spline, events: &Events, silence: f64) -> impl Iterator<Item = f32> {
    const PRIOR: f64 = 0.3;
    let (mut arrivals, mut exposures) = ([PRIOR; BINS], [PRIOR; BINS]);
    let censored = events
        .iter()
        .map(|sequence| sequence.censored_gap() / sequence.horizon)
        .filter(|&gap| gap <= silence);
    for (gap, arrives) in gaps(events).map(|gap| (gap, 1.0)).chain(censored.map(|gap| (gap, 0.0))) {
        let bin = spline.starts.partition_point(|&start| f64::from(start) <= gap).max(1) - 1;
        arrivals[bin] += arrives;
        exposures[..bin].iter_mut().for_each(|exposure| *exposure += 1.0);
        exposures[bin] +=
            ((gap - f64::from(spline.starts[bin])) / f64::from(spline.widths[bin])).max(0.0);
    }
    arrivals
        .into_iter()
        .zip(exposures)
        .map(|(arrivals, exposure)| (arrivals / exposure).ln() as f32)
}
