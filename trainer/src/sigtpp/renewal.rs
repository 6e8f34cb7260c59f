//! The process that training starts from: independent gaps, and at each position a chance to end.

use std::ops::Range;

use cadlag::Events;
use cadlag::model::sigtpp::spec::{BINS, LONGEST_GAP};

/// A shorter gap, in horizons, is lost in the rounding of a time.
const LEAST_GAP: f64 = 1e-15;

/// The log odds of the end, where the data show none.
const RARE_END: f64 = -13.0;

/// An end must add this much to the log-likelihood, or the table would learn chance by heart.
const EVIDENCE: f64 = 5.0;

/// Where the data were cut at their longest, each event past that adds this to the log odds of the
/// end: a draw that slips through is in a state that the network has never seen.
const OVERRUN: f64 = 3.0;

/// The hazards and the ends are fitted in turn, each given the other.
const ROUNDS: usize = 4;

/// The positive gaps, in horizons.
pub fn gaps(events: &Events) -> impl Iterator<Item = f64> {
    let shares =
        events.iter().flat_map(|sequence| sequence.gaps().map(move |gap| gap / sequence.horizon));
    shares.filter(|&gap| gap > 0.0).map(|gap| gap.max(LEAST_GAP))
}

/// Knots from the shortest gap to the longest. Most follow the data; the rest are spread over the
/// log gap and over the gap itself, where few events still hold much of the time.
pub fn knots(logs: &[f64]) -> Vec<f32> {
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

pub struct Renewal {
    /// The hazard that each bin adds.
    pub hazards: [f64; BINS],
    /// The log odds of the end at each position.
    pub end_odds: Vec<f64>,
}

impl Renewal {
    pub fn fit(events: &Events, knots: &[f32], positions: usize) -> Self {
        const PRIOR: f64 = 0.3;
        let (mut arrivals, mut exposures) = ([PRIOR; BINS], [PRIOR; BINS]);
        for gap in gaps(events) {
            let (bin, share) = place(knots, gap);
            arrivals[bin] += 1.0;
            expose(&mut exposures, (bin, share), 1.0);
        }
        let silences = Vec::from_iter(events.iter().map(|sequence| {
            (sequence.times.len(), place(knots, sequence.censored_gap() / sequence.horizon))
        }));
        let mut fit = Self { hazards: [0.0; BINS], end_odds: vec![RARE_END; positions] };
        for _ in 0..ROUNDS {
            let mut exposures = exposures;
            for &(position, silence) in &silences {
                let survival = fit.survival(silence);
                let was_waiting = survival / (survival + fit.end_odds[position].exp());
                expose(&mut exposures, silence, was_waiting);
            }
            fit.hazards = std::array::from_fn(|bin| arrivals[bin] / exposures[bin]);
            // Past the longest gap the rate goes on as it was. Left to the data, which have no event
            // there, it would be near 0, and each draw that got that far would end its sequence.
            let width = |bin: usize| f64::from(knots[bin + 1] - knots[bin]);
            fit.hazards[BINS - 1] = fit.hazards[BINS - 2] / width(BINS - 2) * width(BINS - 1);
            let stops =
                silences.iter().map(|&(position, silence)| (position, fit.survival(silence)));
            fit.end_odds = end_odds(stops.collect(), positions);
        }
        fit
    }

    fn survival(&self, (bin, share): (usize, f64)) -> f64 {
        (-self.hazards[..bin].iter().sum::<f64>() - share * self.hazards[bin]).exp()
    }
}

/// The bin in which a gap ends, and the share of it that the gap covers.
fn place(knots: &[f32], gap: f64) -> (usize, f64) {
    let bin = knots[1..BINS].partition_point(|&start| f64::from(start) <= gap);
    (bin, ((gap - f64::from(knots[bin])) / f64::from(knots[bin + 1] - knots[bin])).max(0.0))
}

fn expose(exposures: &mut [f64; BINS], (bin, share): (usize, f64), weight: f64) {
    exposures[..bin].iter_mut().for_each(|exposure| *exposure += weight);
    exposures[bin] += weight * share;
}

/// What the sequences did at some positions.
#[derive(Default)]
struct Stops {
    /// For each that stopped there, the chance of so long a silence without an end.
    survivals: Vec<f64>,
    went_on: usize,
}

impl Stops {
    /// The likeliest log odds of the end, if the data call for one.
    fn end_odds(&self) -> Option<f64> {
        const GRID: Range<i32> = 0..100;
        // Half a sequence more goes on, so that no end is certain.
        let trials = (self.survivals.len() + self.went_on) as f64 + 0.5;
        let likelihood = |odds: f64| {
            let ratio = odds.exp();
            let stopped = self.survivals.iter().map(|survival| (survival + ratio).ln());
            stopped.sum::<f64>() - trials * ratio.ln_1p()
        };
        let candidates = GRID.map(|step| RARE_END + 0.25 * f64::from(step));
        let (odds, best) =
            candidates.map(|odds| (odds, likelihood(odds))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (best > likelihood(RARE_END) + EVIDENCE).then_some(odds)
    }
}

/// From the length of each sequence and the chance of its last silence. Positions with too little
/// evidence of their own share one chance. Those past the longest sequence follow the last.
fn end_odds(mut stops: Vec<(usize, f64)>, positions: usize) -> Vec<f64> {
    stops.sort_by_key(|stop| stop.0);
    let (shortest, longest) = (stops[0].0, stops[stops.len() - 1].0);
    let (mut left, mut pooled, mut own) = (&stops[..], Stops::default(), Vec::new());
    for position in shortest..=longest {
        let (here, later) = left.split_at(left.partition_point(|stop| stop.0 == position));
        let here =
            Stops { survivals: here.iter().map(|stop| stop.1).collect(), went_on: later.len() };
        let odds = here.end_odds();
        if odds.is_none() {
            pooled.survivals.extend(here.survivals);
            pooled.went_on += here.went_on;
        }
        own.push(odds);
        left = later;
    }
    let shared = pooled.end_odds().unwrap_or(RARE_END);
    let odds = |position: usize| match position.min(longest).checked_sub(shortest) {
        Some(at) => {
            let overrun = position.saturating_sub(longest) as f64;
            own[at].map_or(shared, |odds| (odds + OVERRUN * overrun).min(-RARE_END))
        }
        None => RARE_END,
    };
    (0..positions).map(odds).collect()
}

#[cfg(test)]
mod tests {
    use cadlag::Context;
    use cadlag::events::Sequence;
    use cadlag::process::Process;

    use super::*;

    #[test]
    fn the_end_is_found_where_sequences_were_cut_and_nowhere_else() {
        let poisson = Process::hawkes_exponential(&[1.0], &[0.0], &[1.0]).unwrap();
        let whole = poisson.simulate(&Context::default(), 14.0, 0, 0, 2000).unwrap();
        let cut = whole.iter().enumerate().map(|(index, sequence)| {
            let len = sequence.times.len().min([6, 9][index % 2]);
            Sequence::new(&sequence.times[..len], sequence.horizon)
        });
        let chances = |events: &Events| {
            let knots = knots(&Vec::from_iter(gaps(events).map(f64::ln)));
            let odds = Renewal::fit(events, &knots, 40).end_odds;
            Vec::from_iter(odds.iter().map(|odds| 1.0 / (1.0 + (-odds).exp())))
        };
        assert!(chances(&whole).iter().all(|&chance| chance < 1e-5));
        for (position, chance) in chances(&Events::from_sequences(cut).unwrap()).iter().enumerate()
        {
            let expected = match position {
                6 => 0.45..0.55,
                9.. => 0.99..1.0,
                _ => 0.0..1e-5,
            };
            assert!(expected.contains(chance), "{chance} at {position}");
        }
    }
}
