//! The process that training starts from: independent gaps, and at each position a chance to end.

use std::ops::Range;

use anyhow::Result;
use cadlag::Context;
use cadlag::events::Sequence;
use cadlag::model::sigtpp::spec::BINS;

use super::data::Split;
use super::sequences::Example;
use super::survey::positive_gaps;

/// The log odds of the end, where the data show none.
const RARE_END: f64 = -13.0;

/// An end must add this much to the log-likelihood, or the table would learn chance by heart.
const EVIDENCE: f64 = 5.0;

/// Where the data were cut at their longest, each event past that adds this to the log odds of the
/// end: a draw that slips through is in a state that the network has never seen.
const OVERRUN: f64 = 3.0;

/// The hazards and the ends are fitted in turn, each given the other.
const ROUNDS: usize = 4;

pub struct Renewal {
    /// The hazard that each bin adds.
    pub hazards: [f64; BINS],
    /// The log odds of the end at each position.
    pub end_odds: Vec<f64>,
}

impl Renewal {
    pub fn fit(context: &Context, split: &Split, positions: usize) -> Result<Self> {
        const PRIOR: f64 = 0.3;
        let (knots, horizon) = (&split.survey.knots, split.horizon);
        let sums = split.train.sums(context, 2 * BINS, |example, sums| {
            let (arrivals, exposures) = sums.split_at_mut(BINS);
            for gap in positive_gaps(example, horizon) {
                let (bin, share) = place(knots, gap);
                arrivals[bin] += 1.0;
                expose(exposures, (bin, share), 1.0);
            }
        })?;
        let [arrivals, exposures]: [[f64; BINS]; 2] =
            [0, BINS].map(|start| std::array::from_fn(|bin| PRIOR + sums[start + bin]));
        let silence = |Example { times, .. }: &Example| {
            (times.len(), place(knots, Sequence::new(times, horizon).censored_gap() / horizon))
        };
        let silences = split
            .train
            .pass(context, |chunk| Ok(Vec::from_iter(chunk.iter().map(silence))))?
            .concat();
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
        Ok(fit)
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

fn expose(exposures: &mut [f64], (bin, share): (usize, f64), weight: f64) {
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
    use cadlag::Events;
    use cadlag::process::Process;

    use super::*;
    use crate::cluster::ALONE;

    #[test]
    fn the_end_is_found_where_sequences_were_cut_and_nowhere_else() {
        let poisson = Process::hawkes_exponential(&[1.0], &[0.0], &[1.0]).unwrap();
        let whole = poisson.simulate(&Context::default(), 14.0, 0, 0, 2000).unwrap();
        let cut = whole.iter().enumerate().map(|(index, sequence)| {
            let len = sequence.times.len().min([6, 9][index % 2]);
            Sequence::new(&sequence.times[..len], sequence.horizon)
        });
        let chances = |events: &Events| {
            let (context, valid) = (&Context::default(), Some(events.clone()));
            let split = Split::new(context, &ALONE, events.clone(), valid, 0).unwrap();
            let odds = Renewal::fit(context, &split, 40).unwrap().end_odds;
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
