//! `cadlag forecast`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::model::sigtpp::{Clock, Counts, Scenarios, SigTpp};
use clap::Args;
use serde_json::json;

use super::backend::BackendOptions;
use super::draws::{Capped, Draws};
use crate::cluster::ALONE;
use crate::input::{EventOptions, Length};
use crate::{export, files};

use crate::report::{Table, number};

/// Continue observed histories with a SigTPP model, and say how many events to expect
#[derive(Args)]
#[command(mut_arg("count", |count| count.help("Number of scenarios for each history")))]
#[command(mut_arg("out", |out| out.help("File for the scenarios themselves, instead of their summary")))]
pub struct Forecast {
    /// Model file
    model: PathBuf,
    /// Event file or table of histories; each is observed until its horizon
    histories: PathBuf,
    /// How far to look ahead, such as 2s, or a number in the model's unit of time
    #[arg(long)]
    span: Length,
    /// Allow histories that reach the model's horizon, by forgetting their oldest part
    #[arg(long)]
    rolling: bool,
    /// Levels of the quantiles of the counts
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "0.05,0.5,0.95",
        conflicts_with = "Destination"
    )]
    levels: Vec<f64>,
    /// Print the summary as JSON
    #[arg(long, conflicts_with = "Destination")]
    json: bool,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    input: EventOptions,
}

impl Forecast {
    pub fn run(self, context: &Context) -> Result<()> {
        let Draws { count, first, seed, ref destination } = self.draws;
        destination
            .ensure_usable(&ALONE, self.input.files().chain([&*self.model, &self.histories]))?;
        let model = SigTpp::open(&self.model, self.backend.backend(), self.backend.options())?;
        let (histories, clock) = (
            &self.input.read(context, &self.histories)?,
            if self.rolling { Clock::Rolling } else { Clock::Window },
        );
        let span = self.span.within(model.spec().unit.as_deref().or(histories.unit()))?;
        let scenarios = Scenarios { histories, span, clock, seed, first, count };
        let mut capped = Capped { cap: model.spec().max_events, count: 0 };
        if destination.is_given() {
            ensure!(count > 0, "--count must be at least 1");
            let unit = export::unit_of_model(&self.model, export::MODEL_UNIT_KEY);
            let mut draw =
                |scenarios| model.scenarios(context, scenarios).inspect(|own| capped.add(own));
            if histories.count() == 1 {
                self.draws.write(context, &ALONE, unit, |first, count| {
                    draw(Scenarios { first, count, ..scenarios })
                })?;
            } else {
                destination.write(context, &ALONE, 0, unit, |sink| sink(&draw(scenarios)?))?;
            }
        } else {
            let counts = model.scenario_counts(context, scenarios, &self.levels)?;
            capped.count = counts.capped;
            files::print(self.summary(&model, span, &counts))?;
        }
        capped.report(&ALONE);
        Ok(())
    }

    fn summary(
        &self,
        model: &SigTpp,
        span: f64,
        Counts { means, quantiles, capped }: &Counts,
    ) -> String {
        let names = model.spec().names();
        let rows = ndarray::indices(means.dim())
            .into_iter()
            .filter(|&(_, mark)| names.len() > 1 || mark == 1);
        let rows = rows.map(|(history, mark)| {
            (
                history,
                names.get(mark),
                means[[history, mark]],
                quantiles.slice(ndarray::s![history, mark, ..]).to_vec(),
            )
        });
        if self.json {
            let rows = rows.map(|(history, mark, mean, quantiles)| json!({ "history": history, "mark": mark, "mean": mean, "quantiles": quantiles }));
            return json!({ "span": span, "levels": self.levels, "capped": capped, "counts": Vec::from_iter(rows) }).to_string();
        }
        let mut table = Table::new(
            2,
            ["history", "mark", "mean"]
                .map(String::from)
                .into_iter()
                .chain(self.levels.iter().map(|level| format!("q {level}"))),
        );
        for (history, mark, mean, quantiles) in rows {
            let words =
                [history.to_string(), mark.map_or("(all)", String::as_str).into(), number(mean)];
            table
                .rows
                .push(words.into_iter().chain(quantiles.iter().map(f64::to_string)).collect());
        }
        table.text()
    }
}
