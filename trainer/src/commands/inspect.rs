//! `cadlag inspect`.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use cadlag::Events;
use cadlag::model::mutate::{self, Mutate};
use cadlag::model::sigtpp::SigTpp;
use cadlag::model::sigtpp::spec::Decoder;
use cadlag::model::{Backend, OpenOptions, onnx};
use clap::Args;

use crate::files;
use crate::report::MutateReport;
use crate::series::{Recording, SeriesOptions};
use crate::table::{Layout, TableOptions};

/// The most marks that are listed.
const LISTED: usize = 12;

/// Describe an event file, a model, a process file, a series or a table
#[derive(Args)]
pub struct Inspect {
    /// The file
    file: PathBuf,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let (path, mut head) = (&*self.file, Vec::new());
        files::open_text(path)
            .and_then(|text| text.take(4096).read_to_end(&mut head))
            .map_err(cadlag::Error::io(path))?;
        files::print(match head.trim_ascii_start().first() {
            _ if files::is_model(path)? => describe_model(path)?,
            _ if files::ends_with(path, &["npy"]) => describe_array(path)?,
            Some(b'{') if is_process(&head) => describe_process(path)?,
            Some(b'{') => describe(&files::read_events(path)?),
            _ if files::ends_with(path, &["jsonl", "json"]) => describe(&files::read_events(path)?),
            _ => describe_table(path).with_context(|| path.display().to_string())?,
        })
    }
}

/// Of cadlag's JSON files only a process file has this key, and an event file starts with others.
fn is_process(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.contains("\"baseline\"") && !head.contains("\"times\"")
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    items
        .take(LISTED)
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect::<Vec<_>>()
        .join(", ")
}

fn mark_name(labels: Option<&[String]>, mark: i32) -> String {
    labels
        .map_or_else(|| mark.to_string(), |labels| labels[mark as usize].escape_debug().to_string())
}

pub fn describe(events: &Events) -> String {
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
    let ties: usize = events
        .iter()
        .map(|sequence| sequence.gaps().skip(1).filter(|&gap| gap == 0.0).count())
        .sum();
    let mut lines = vec![
        format!("sequences  {count} ({} empty)", events.lengths().filter(|&len| len == 0).count()),
        format!("events     {total} ({ties} tied with the one before)"),
        format!("lengths    {fewest} to {most}, mean {mean:.1}, deviation {deviation:.1}"),
        format!("horizon    {horizon} {}", events.unit().unwrap_or("")).trim_end().into(),
    ];
    if let Some(marks) = events.marks() {
        let mut counts = BTreeMap::new();
        marks.iter().for_each(|&mark| *counts.entry(mark).or_insert(0usize) += 1);
        let names = counts
            .iter()
            .map(|(&mark, count)| format!("{} ({count})", mark_name(events.labels(), mark)));
        lines.push(format!("marks      {}: {}", counts.len(), listed(names)));
    }
    let silent = events
        .iter()
        .filter(|sequence| {
            sequence.times.len() >= 2 && sequence.censored_gap() > sequence.horizon / 2.0
        })
        .count();
    if 2 * silent > count {
        lines.push(format!("note       {silent} sequences are silent for the second half of the horizon: they may be cut by count"));
    }
    lines.join("\n")
}

fn describe_array(path: &Path) -> Result<String> {
    let recording = Recording::open(path, &SeriesOptions::default())?;
    let trials = recording.offsets.len() - 1;
    let shape = format!(
        "series     {trials} trials, {} steps, {} channels",
        recording.frames() / trials,
        recording.channels()
    );
    Ok(match recording.ensure_upright() {
        Ok(()) => shape,
        Err(cause) => format!("{shape}\nnote       {cause}"),
    })
}

fn describe_mutate(path: &Path) -> Result<String> {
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

fn describe_model(path: &Path) -> Result<String> {
    if onnx::Model::load(path)?.kind().is_ok_and(|kind| kind == mutate::KIND) {
        return describe_mutate(path);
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
        lines.push(format!(
            "marks      {}: {}",
            marks.len(),
            listed(marks.iter().map(|&mark| mark_name(spec.labels.as_deref(), mark)))
        ));
    }
    Ok(lines.join("\n"))
}

fn describe_process(path: &Path) -> Result<String> {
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
        listed(names.iter().map(|name| name.escape_debug().to_string()))
    ))
}

fn describe_table(path: &Path) -> Result<String> {
    let (layout, _) = Layout::open(path, &TableOptions::default())?;
    let mut lines = vec![format!("a table of {} columns", layout.width())];
    lines.extend(layout.notes());
    lines.extend((0..layout.width()).map(|column| {
        format!(
            "{}: {:?}",
            layout.describe(column),
            layout.samples(column).take(3).collect::<Vec<_>>()
        )
    }));
    let time = layout.time_column(None).map_or("COLUMN".into(), |column| (column + 1).to_string());
    lines.push(format!("read it with: cadlag convert FILE --time {time} [--mark COLUMN] [--window 60s] --out events.jsonl"));
    Ok(lines.join("\n"))
}
