//! `cadlag evaluate`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::events::Forecasts;
use cadlag::metrics::{self, ForecastScores, Options, Samples};
use cadlag::model::sigtpp::SigTpp;
use cadlag::{Context, Events, random};
use clap::Args;
use serde_json::json;

use super::recovery::Recovery;
use crate::cluster::Ranks;
use crate::input::{EventOptions, Inputs};
use crate::report::{self, Entry};
use crate::{files, guard, npy};

/// The draws of each gap that a model is scored on.
const DRAWS: usize = 100;

/// Compare generated sequences with real ones: are they alike, and where do they differ?
///
/// With two .npy files, score estimated latents against the true ones instead.
#[derive(Args)]
pub struct Evaluate {
    /// Real events, which the generator has not seen
    real: PathBuf,
    /// Generated events; several are ranked
    #[arg(required = true)]
    generated: Vec<PathBuf>,
    /// Events that the generator was trained on, for the noise floor and a check for copies
    #[arg(long)]
    train: Option<PathBuf>,
    /// SigTPP model whose forecasts of the real gaps are scored; once for each generated file
    #[arg(long, conflicts_with = "forecasts")]
    model: Vec<PathBuf>,
    /// Any forecaster's draws of the real gaps, as [gap, draw] in .npy; once for each generated file
    #[arg(long)]
    forecasts: Vec<PathBuf>,
    /// Neighbouring sequences to resample together [default: told from the data]
    #[arg(long)]
    block: Option<usize>,
    /// Most bootstrap replicates
    #[arg(long, default_value_t = Options::default().replicates)]
    replicates: usize,
    /// Permutations of the test
    #[arg(long, default_value_t = Options::default().permutations)]
    permutations: usize,
    /// Seed of the resampling
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// HTML page to write
    #[arg(long)]
    report: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recovery: Recovery,
    #[command(flatten)]
    input: EventOptions,
}

impl Evaluate {
    pub fn scores_latents(&self) -> bool {
        self.recovery.is_asked()
            || (files::ends_with(&self.real, &["npy"]) && !self.input.is_given())
    }

    pub fn run(self, context: &Context, ranks: &Ranks) -> Result<()> {
        if self.scores_latents() {
            let is_plain = self.train.is_none()
                && self.report.is_none()
                && self.model.is_empty()
                && self.forecasts.is_empty();
            ensure!(
                is_plain && self.generated.len() == 1,
                "latents are scored from two .npy files, with --true-edges, --edges and --json only"
            );
            return self.recovery.run(&self.real, &self.generated[0], self.json);
        }
        let inputs = [&self.real].into_iter().chain(&self.generated).chain(&self.train);
        let forecasters = self.model.iter().chain(&self.forecasts);
        guard::ensure_usable(
            self.report.as_deref(),
            inputs.chain(forecasters.clone()).map(PathBuf::as_path).chain(self.input.files()),
        )?;
        ensure!(
            [0, self.generated.len()].contains(&forecasters.count()),
            "give --model or --forecasts once for each of the {} generated files, in their order",
            self.generated.len()
        );
        let others = self.generated.iter().chain(&self.train).map(PathBuf::as_path);
        let Inputs { main, others: mut generated, .. } =
            self.input.read_with(context, &self.real, others)?;
        let (real, train) = (&main, generated.pop_if(|_| self.train.is_some()));
        let Self { seed, block, replicates, permutations, .. } = self;
        let options = Options { seed, block, replicates, permutations };
        let mut entries = Vec::new();
        for (index, (path, (events, count))) in
            self.generated.iter().zip(self.at_one_size(generated)?).enumerate()
        {
            let forecasts = self.forecast_scores(context, real, index)?;
            let samples = Samples {
                real,
                generated: &events,
                train: train.as_ref(),
                forecasts: forecasts.as_ref(),
            };
            let evaluation = metrics::evaluate_in(Some(ranks), context, samples, &options)
                .with_context(|| {
                    format!("cannot compare {} with {}", path.display(), self.real.display())
                })?;
            entries.push(Entry { name: path.display().to_string(), count, events, evaluation });
        }
        if !ranks.is_leader() {
            return Ok(());
        }
        let standings =
            metrics::compare(&Vec::from_iter(entries.iter().map(|entry| &entry.evaluation)))?;
        let name = self.real.display().to_string();
        if let Some(path) = &self.report {
            let page = report::evaluation_page(&name, real, &entries, &standings)?;
            files::write_text(Some(path), &page)?;
        }
        files::print(match (self.json, &entries[..]) {
            (false, _) => report::evaluation_text(&entries, &standings),
            (true, [only]) => serde_json::to_string(&only.evaluation)?,
            (true, _) => {
                let files = entries.iter().zip(&standings).map(|(entry, standing)| {
                    json!({ "file": entry.name, "count": entry.count, "standing": standing, "evaluation": entry.evaluation })
                });
                json!({ "files": Vec::from_iter(files) }).to_string()
            }
        })
    }

    /// The generated samples, cut at random to the size of the smallest, each with its full count.
    fn at_one_size(&self, all: Vec<Events>) -> Result<Vec<(Events, usize)>> {
        let size = all.iter().map(Events::count).min().unwrap_or(0);
        let cut = |events: Events| {
            let count = events.count();
            if count == size {
                return Ok((events, count));
            }
            Ok((
                metrics::at_most(&mut random::stream(self.seed, 0), &events, size)?.into_owned(),
                count,
            ))
        };
        all.into_iter().map(cut).collect()
    }

    fn forecast_scores(
        &self,
        context: &Context,
        real: &Events,
        index: usize,
    ) -> Result<Option<ForecastScores>> {
        let (path, scores) = match (self.model.get(index), self.forecasts.get(index)) {
            (Some(path), _) => {
                let model = SigTpp::open(path, Default::default(), Default::default())?;
                let forecast = |context: &Context, some: &Events, first| {
                    model.forecast(context, some, DRAWS, self.seed, first)
                };
                (path, ForecastScores::of(context, real, forecast))
            }
            (_, Some(path)) => (path, ForecastScores::new(context, real, &read_forecasts(path)?)),
            _ => return Ok(None),
        };
        scores
            .map(Some)
            .with_context(|| format!("cannot score {} on {}", path.display(), self.real.display()))
    }
}

fn read_forecasts(path: &Path) -> Result<Forecasts<'static>> {
    let array = npy::read(path)?.into_double();
    let draws = match *array.shape() {
        [_] => 1,
        [_, draws] => draws,
        ref shape => bail!("{}: forecasts are [gap, draw], not of shape {shape:?}", path.display()),
    };
    Ok(Forecasts {
        draws,
        gaps: array.into_flat().into_raw_vec_and_offset().0.into(),
        mark_chances: None,
    })
}
