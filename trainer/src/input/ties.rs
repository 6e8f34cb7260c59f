//! What becomes of events that share a time.

use anyhow::{Context as _, Result};
use cadlag::events::{EventsBuilder, Sequence};
use cadlag::{Events, random};
use clap::{Args, ValueEnum};
use rand::RngExt;

use super::unit::{self, Unit};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Policy {
    /// They stay, in the file's order
    Keep,
    /// Those that also share a mark become one
    Merge,
    /// They are spread at random over their tick, in the file's order
    Jitter,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct TieOptions {
    /// What becomes of events that share a time [default: keep]
    #[arg(long, value_enum, value_name = "POLICY")]
    ties: Option<Policy>,
    /// For jitter: the clock's resolution [default: told from the gaps]
    #[arg(long, value_name = "LENGTH", requires = "ties", value_parser = unit::duration)]
    tick: Option<i128>,
    /// For jitter: its seed [default: 0]
    #[arg(long, value_name = "SEED", requires = "ties")]
    tie_seed: Option<u64>,
}

pub fn count(events: &Events) -> usize {
    events.iter().map(|own| own.times.array_windows().filter(|[a, b]| a == b).count()).sum()
}

/// The step of the grid of nanoseconds that all gaps lie on, or else the shortest gap.
fn resolution(events: &Events) -> Option<f64> {
    let gaps = || events.iter().flat_map(|own| own.gaps().skip(1)).filter(|&gap| gap > 0.0);
    let common = gaps().try_fold(0, |step, gap| {
        let whole = (gap * 1e9).round();
        (whole > 0.0 && (gap * 1e9 - whole).abs() < 0.1)
            .then(|| num_integer::gcd(step, whole as u64))
    });
    let shortest = gaps().reduce(f64::min)?;
    Some(common.map_or(shortest, |step| step as f64 / 1e9))
}

/// Returns the events that stay.
fn merge(sequence: Sequence) -> (Vec<f64>, Vec<i32>) {
    let mut seen = foldhash::HashSet::default();
    let is_new = |&at: &usize| {
        if at > 0 && sequence.times[at] != sequence.times[at - 1] {
            seen.clear();
        }
        seen.insert(sequence.mark(at))
    };
    (0..sequence.times.len())
        .filter(is_new)
        .map(|at| (sequence.times[at], sequence.mark(at)))
        .unzip()
}

/// The first of a tie stays, and the others follow within its tick. At the horizon it is the last.
fn jitter(sequence: Sequence, tick: f64, stream: &mut random::Stream) -> Vec<f64> {
    let mut times = Vec::with_capacity(sequence.times.len());
    for tie in sequence.times.chunk_by(|a, b| a == b) {
        let (time, first) = (tie[0], times.len());
        let next = sequence.times.get(first + tie.len()).unwrap_or(&sequence.horizon);
        let limit = match time < sequence.horizon {
            true => next.min(time + tick),
            false => times.last().copied().unwrap_or(0f64).max(time - tick),
        };
        let (low, high) = (time.min(limit), time.max(limit));
        times.push(time);
        times.extend(
            tie[1..]
                .iter()
                .map(|_| (time + (limit - time) * stream.random::<f64>()).clamp(low, high)),
        );
        times[first..].sort_by(f64::total_cmp);
    }
    times
}

impl TieOptions {
    pub fn apply(&self, events: Events, notes: &mut Vec<String>) -> Result<Events> {
        let policy = self.ties.unwrap_or(Policy::Keep);
        anyhow::ensure!(
            policy == Policy::Jitter || (self.tick.is_none() && self.tie_seed.is_none()),
            "--tick and --tie-seed are for --ties jitter"
        );
        let ties = if policy == Policy::Keep { 0 } else { count(&events) };
        if ties == 0 {
            return Ok(events);
        }
        let unit = Unit::of_events(&events).unwrap_or(Unit::S);
        let tick = match policy {
            Policy::Jitter => self
                .tick
                .map(|tick| unit.express(tick))
                .or_else(|| resolution(&events))
                .context("no gap shows the clock's resolution: give --tick")?,
            _ => 0.0,
        };
        let mut builder = EventsBuilder::default();
        for (sequence, index) in events.iter().zip(0..) {
            if policy == Policy::Merge {
                let (times, marks) = &merge(sequence);
                builder.push(Sequence {
                    times,
                    marks: sequence.marks.map(|_| &**marks),
                    ..sequence
                })?;
            } else {
                let times =
                    &jitter(sequence, tick, &mut random::stream(self.tie_seed.unwrap_or(0), index));
                builder.push(Sequence { times, ..sequence })?;
            }
        }
        let changed = builder.finish().named_like(&events)?;
        notes.push(match policy {
            Policy::Merge => format!(
                "merged {} events into one of the same time and mark",
                events.times().len() - changed.times().len()
            ),
            _ => format!(
                "moved {ties} tied events, each by less than a tick of {tick} (change with --tick)"
            ),
        });
        Ok(changed)
    }
}
