//! `cadlag encode`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cadlag::context::ranges;
use cadlag::model::mutate::Mutate;
use cadlag::{Context, memory};
use clap::Args;
use ndarray::{Array2, ArrayD};

use super::backend::BackendOptions;
use crate::input::{EventOptions, Length, TableOptions, source::holds_events};
use crate::report::{self, MutateReport};
use crate::series::{Recording, SeriesOptions};
use crate::{export, files, guard, npy};

/// The values that are read at a time.
const CHUNK: usize = 1 << 22;

/// Recover the hidden processes of a series with a MUTATE model
#[derive(Args)]
pub struct Encode {
    /// Model file
    model: PathBuf,
    /// .npy, table, Suite2p folder or events, with the model's channels
    series: PathBuf,
    /// File to write: .npy, with the series' leading axes, or .csv [default: CSV on standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
    /// HTML page to write
    #[arg(long)]
    report: Option<PathBuf>,
    /// For the report: the series' known inputs, if the model has any
    #[arg(long, requires = "report")]
    inputs: Option<PathBuf>,
    /// For the report: whose dynamics hold, counted from 0
    #[arg(long, default_value_t = 0, requires = "report")]
    environment: usize,
    #[command(flatten)]
    options: SeriesOptions,
    #[command(flatten)]
    backend: BackendOptions,
}

/// Reads the inputs of a recording, which have a row for each of its frames.
pub fn open_inputs(
    context: &Context,
    path: &Path,
    recording: &Recording,
    options: &SeriesOptions,
) -> Result<Recording> {
    let own = match holds_events(path) {
        true => SeriesOptions {
            bin: recording.step.or(options.bin),
            events: EventOptions { table: TableOptions::default(), ..options.events.clone() },
            ..SeriesOptions::default()
        },
        false => SeriesOptions {
            channels_first: options.channels_first,
            trial: options.trial.clone().filter(|_| !files::ends_with(path, &["npy"])),
            ..SeriesOptions::default()
        },
    };
    let inputs = Recording::open(context, path, &own)?;
    ensure!(
        inputs.frames() == recording.frames(),
        "{}: inputs of shape {:?} by {} do not fit the {:?} frames of {}",
        inputs.name,
        inputs.leading,
        inputs.channels(),
        recording.leading,
        recording.name
    );
    Ok(inputs)
}

pub fn ensure_latents_file(out: Option<&Path>) -> Result<()> {
    ensure!(
        out.is_none_or(|out| files::ends_with(out, &["npy", "csv"])),
        "--out must end in .npy or .csv"
    );
    Ok(())
}

/// Writes `[frame, process]` in the trials of a recording.
pub fn write_latents(
    out: Option<&Path>,
    latents: Array2<f32>,
    leading: &[usize],
    offsets: &[usize],
) -> Result<()> {
    let size = latents.ncols();
    if out.is_some_and(|out| files::ends_with(out, &["npy"])) {
        let array: ArrayD<f32> = latents.into_shape_with_order([leading, &[size]].concat())?;
        return npy::write(out, &array);
    }
    files::write(out, |out| {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        table.serialize(("trial", "step", report::latent_names(size))).map_err(files::csv_cause)?;
        for (trial, ends) in offsets.windows(2).enumerate() {
            for frame in ends[0]..ends[1] {
                table
                    .serialize((trial, frame - ends[0], latents.row(frame).as_slice()))
                    .map_err(files::csv_cause)?;
            }
        }
        Ok(table.flush()?)
    })
}

impl Encode {
    pub fn run(mut self, context: &Context) -> Result<()> {
        for out in [&self.out, &self.report] {
            guard::ensure_usable(
                out.as_deref(),
                [&*self.model, &self.series]
                    .into_iter()
                    .chain(self.inputs.as_deref())
                    .chain(self.options.events.files()),
            )?;
        }
        ensure_latents_file(self.out.as_deref())?;
        let model = &Mutate::open(&self.model, self.backend.backend(), self.backend.options())?;
        let spec = model.spec();
        let step = spec.bin.map(|number| Length {
            number,
            unit: export::unit_of_model(&self.model, export::STEP_UNIT_KEY),
        });
        self.options.bin =
            self.options.bin.or(step.filter(|_| self.options.means_events(&self.series)));
        let mut recording = Recording::open(context, &self.series, &self.options)?;
        recording.ensure_step(step)?;
        recording.conform(spec.channels, spec.channel_names.as_deref())?;
        if let Some(path) = &self.report {
            let mut inputs = self
                .inputs
                .as_deref()
                .map(|path| open_inputs(context, path, &recording, &self.options))
                .transpose()?;
            ensure!(
                inputs.is_some() || spec.inputs == 0,
                "the model has {} inputs, which the report needs: give --inputs",
                spec.inputs
            );
            inputs
                .iter_mut()
                .try_for_each(|own| own.conform(spec.inputs, spec.input_names.as_deref()))?;
            let page = MutateReport { model, environment: self.environment }.page(
                context,
                &recording,
                inputs.as_ref(),
            )?;
            files::write_text(Some(path), &page)?;
        }
        let mut latents: Vec<f32> =
            memory::zeros(&[recording.frames(), spec.latents], "the latents")?;
        let rows = CHUNK.div_ceil(spec.channels);
        for (frames, out) in
            ranges(recording.frames(), rows).zip(latents.chunks_mut(rows * spec.latents))
        {
            let place = format!("{}, from frame {}", recording.name, frames.start);
            model
                .encode(context, &recording.read(frames)?, out)
                .map_err(|error| error.within(place))?;
        }
        let latents = Array2::from_shape_vec((recording.frames(), spec.latents), latents)?;
        write_latents(self.out.as_deref(), latents, &recording.leading, &recording.offsets)
    }
}
