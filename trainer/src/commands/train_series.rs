//! `cadlag train mutate` and `cadlag train baseline`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::model::mutate::Mutate;
use cadlag::model::onnx;
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;

use super::encode::{ensure_latents_file, open_inputs, write_latents};
use super::resume::{Given, Resume, hash_of_series};
use crate::cluster::{ALONE, Ranks};
use crate::mutate::baselines::Baseline;
use crate::report::MutateReport;
use crate::series::{Recording, SeriesOptions};
use crate::training::Summary;
use crate::training::checkpoint::Job;
use crate::{export, files, guard, mutate};

/// The hidden processes of a multichannel recording, and the graph between them
#[derive(Args)]
pub struct TrainMutate {
    /// .npy, table, Suite2p folder or events. Each further one is another environment, with the same channels
    #[arg(required = true)]
    series: Vec<PathBuf>,
    /// Known inputs, such as a stimulus, with a row for each frame; once for each series
    #[arg(long)]
    inputs: Vec<PathBuf>,
    /// Model file to write
    #[arg(long, short)]
    out: PathBuf,
    /// HTML page to write
    #[arg(long)]
    report: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recipe: Given<mutate::Recipe>,
    #[command(flatten)]
    resume: Resume,
    #[command(flatten)]
    options: SeriesOptions,
}

/// One of the MUTATE paper's baselines, for comparison: it writes latents, not a model
#[derive(Args)]
pub struct TrainBaseline {
    #[arg(value_enum)]
    name: Baseline,
    /// .npy, table, Suite2p folder or events
    series: PathBuf,
    /// Number of hidden processes
    #[arg(long, value_parser = value_parser!(u8).range(1..=64))]
    latents: u8,
    /// Steps of training
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// Seed of the start, the batches and the noise
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// File to write: .npy or .csv
    #[arg(long, short)]
    out: PathBuf,
    #[command(flatten)]
    resume: Resume,
    #[command(flatten)]
    options: SeriesOptions,
}

fn open(context: &Context, path: &std::path::Path, options: &SeriesOptions) -> Result<Recording> {
    let recording = Recording::open(context, path, options)?;
    if !options.channels_first && !options.time_first && options.bin.is_none() && !path.is_dir() {
        recording.ensure_upright()?;
    }
    Ok(recording)
}

fn conform_to_first(recordings: &mut [Recording]) -> Result<()> {
    let Some((first, rest)) = recordings.split_first_mut() else { return Ok(()) };
    rest.iter_mut().try_for_each(|own| own.conform(first.channels(), first.names.as_deref()))
}

impl TrainMutate {
    pub fn run(mut self, context: &Context, ranks: &Ranks) -> Result<()> {
        for out in [Some(&*self.out), self.report.as_deref()] {
            guard::ensure_usable(
                out,
                self.series
                    .iter()
                    .chain(&self.inputs)
                    .map(PathBuf::as_path)
                    .chain(self.options.events.files()),
            )?;
        }
        ensure!(
            [0, self.series.len()].contains(&self.inputs.len()),
            "give --inputs once for each of the {} series, in their order",
            self.series.len()
        );
        self.options.maps = ranks.size() > 1;
        let mut recordings = self
            .series
            .iter()
            .map(|path| open(context, path, &self.options))
            .collect::<Result<Vec<_>>>()?;
        let inputs = self
            .inputs
            .iter()
            .zip(&recordings)
            .map(|(path, own)| open_inputs(context, path, own, &self.options));
        let mut inputs = inputs.collect::<Result<Vec<_>>>()?;
        recordings.iter().try_for_each(|own| own.ensure_step(recordings[0].step))?;
        conform_to_first(&mut recordings)?;
        conform_to_first(&mut inputs)?;
        let command = format!("train mutate{} with {} series", self.recipe.words, recordings.len());
        let job = Job {
            command,
            data: hash_of_series(context, ranks, recordings.iter().chain(&inputs))?,
        };
        let train = || mutate::train(context, ranks, &recordings, &inputs, &self.recipe.options);
        self.resume.run(ranks, job, &self.out, train, |file, summary| {
            self.save(context, file, summary, (&recordings[0], inputs.first()))
        })
    }

    fn save(
        &self,
        context: &Context,
        mut file: onnx::Model,
        summary: &Summary,
        (recording, inputs): (&Recording, Option<&Recording>),
    ) -> Result<()> {
        export::remember_unit(
            &mut file,
            export::STEP_UNIT_KEY,
            recording.step.and_then(|step| step.unit),
        );
        let model = &Mutate::from_file(&file, Default::default(), Default::default())?;
        file.save(&self.out)?;
        note!(
            "trained in {:.1} s, to a held-out loss of {:.4}; saved to {}",
            summary.seconds,
            summary.validation_loss,
            self.out.display()
        );
        let report = MutateReport { model, environment: 0 };
        if let Some(path) = &self.report {
            files::write_text(Some(path), &report.page(context, recording, inputs)?)?;
        }
        files::print(if self.json {
            json!({ "training": summary, "model": model.spec() }).to_string()
        } else {
            report.text()?
        })
    }
}

impl TrainBaseline {
    pub fn run(&self, context: &Context) -> Result<()> {
        guard::ensure_usable(Some(&self.out), self.options.events.files().chain([&*self.series]))?;
        ensure_latents_file(Some(&self.out))?;
        let recording = open(context, &self.series, &self.options)?;
        let (Self { latents, steps, seed, .. }, name) =
            (self, self.name.to_possible_value().expect("none is skipped"));
        let command = format!(
            "train baseline {} --latents {latents} --seed {seed} --steps {steps}",
            name.get_name()
        );
        let job = Job { command, data: hash_of_series(context, &ALONE, [&recording])? };
        let train =
            || self.name.latents(context, &recording, (*latents).into(), *steps as usize, *seed);
        self.resume.run(&ALONE, job, &self.out, train, |latents, _| {
            write_latents(Some(&self.out), latents, &recording.leading, &recording.offsets)
        })
    }
}
