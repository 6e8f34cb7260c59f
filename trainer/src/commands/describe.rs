//! Summaries of cadlag's own files: events, models and processes.

use std::path::Path;

use anyhow::Result;
use cadlag::Events;
use cadlag::model::mutate::{self, Mutate};
use cadlag::model::sigtpp::SigTpp;
use cadlag::model::sigtpp::spec::Decoder;
use cadlag::model::{Backend, OpenOptions, onnx};

use crate::files;
use crate::input::ties;
use crate::report::MutateReport;

/// The most marks that are listed.
const LISTED: usize = 12;

/// Control characters are escaped.
fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    items
        .take(LISTED)
        .map(|item| item.escape_debug().to_string())
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn events(events: &Events) -> String {
    let (count, total) = (events.count(), events.times().len());
    let mean = total as f64 / count as f64;
    let deviation = (events.lengths().map(|len| (len as f64 - mean).powi(2)).sum::<f64>()
        / (count.max(2) - 1) as f64)
        .sqrt();
    let (fewest, most) = (events.lengths().min().unwrap_or(0), events.lengths().max().unwrap_or(0));
    let (shortest, longest) = events
        .horizons()
        .iter()
        .fold((f64::MAX, 0f64), |(low, high), &horizon| (low.min(horizon), high.max(horizon)));
    let horizon =
        if shortest == longest { longest.to_string() } else { format!("{shortest} to {longest}") };
    let ties = ties::count(events);
    let mut lines = vec![
        format!("sequences  {count} ({} empty)", events.lengths().filter(|&len| len == 0).count()),
        format!("events     {total} ({ties} tied with the one before)"),
        format!("lengths    {fewest} to {most}, mean {mean:.1}, deviation {deviation:.1}"),
        format!("horizon    {horizon} {}", events.unit().unwrap_or("")).trim_end().into(),
    ];
    if let Some(marks) = events.marks() {
        let known = events.distinct_marks();
        let mut counts = vec![0usize; known.len()];
        marks.iter().for_each(|mark| counts[known.partition_point(|own| own < mark)] += 1);
        let names = events
            .mark_names()
            .into_iter()
            .zip(counts)
            .map(|(name, count)| format!("{name} ({count})"));
        lines.push(format!("marks      {}: {}", known.len(), listed(names)));
    }
    lines.join("\n")
}

fn mutate_model(path: &Path) -> Result<String> {
    let model = &Mutate::open(path, Backend::Native, OpenOptions::default())?;
    let spec = model.spec();
    Ok(format!(
        "model      MUTATE with a {}: {} channels, {} inputs, {} lags\n{}",
        if spec.log_volume.is_some() { "flow" } else { "VAE" },
        spec.channels,
        spec.inputs,
        spec.lags,
        MutateReport { model, environment: 0 }.text()?
    ))
}

pub fn model(path: &Path) -> Result<String> {
    if onnx::Model::load(path)?.kind().is_ok_and(|kind| kind == mutate::KIND) {
        return mutate_model(path);
    }
    let model = SigTpp::open(path, Backend::Native, OpenOptions::default())?;
    let spec = model.spec();
    let decoder = if matches!(spec.decoder, Decoder::Spline { .. }) { "spline" } else { "paper" };
    let mut lines = vec![
        format!("model      SigTPP, hidden size {}, {decoder} decoder", spec.hidden),
        format!("horizon    {} {}", spec.horizon, spec.unit.as_deref().unwrap_or(""))
            .trim_end()
            .into(),
        format!(
            "lengths    mean {:.1} in training, at most {} in samples",
            spec.mean_events, spec.max_events
        ),
    ];
    if let Some(marks) = &spec.marks {
        lines.push(format!("marks      {}: {}", marks.len(), listed(spec.names().into_iter())));
    }
    Ok(lines.join("\n"))
}

pub fn process(path: &Path) -> Result<String> {
    let process = files::read_process(path)?;
    let (spec, names) = (process.spec(), process.names());
    let kind = match spec.gamma_shape {
        Some(shape) => format!("Gamma renewal, shape {shape}"),
        None if spec.kernels.is_empty() => "Poisson".into(),
        None => format!("Hawkes, spectral radius {:.4}", process.spectral_radius()),
    };
    Ok(format!(
        "process    {kind}\nunit       {}\nmarks      {}: {}",
        spec.unit.as_deref().unwrap_or("not given"),
        names.len(),
        listed(names.iter().cloned())
    ))
}
