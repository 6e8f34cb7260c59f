//! The words, tables and charts of a MUTATE model.

use anyhow::Result;
use cadlag::Context;
use cadlag::events::Paths;
use cadlag::model::mutate::{EDGE_LEVEL, Given, Mutate};
use maud::html;
use ndarray::{Array2, Axis};

use super::chart::{self, Chart, Stroke};
use super::page;
use super::table::{MOST_ROWS, Table, number};
use super::verdict::{self, Verdict};
use crate::series::Recording;

/// Restarts whose latents correlate this well have found the same processes.
const AGREED: f32 = 0.95;

const MOST_DRAWN: usize = 6;
const TRACE_STEPS: usize = 200;
const WHITE_LAGS: usize = 16;

/// The page looks at no more frames, and no more values, than these.
const FRAMES: usize = 1 << 16;
const VALUES: usize = 1 << 25;

pub fn latent_names(count: usize) -> Vec<String> {
    (0..count).map(|at| format!("z{at}")).collect()
}

pub struct MutateReport<'a> {
    pub model: &'a Mutate,
    pub environment: usize,
}

impl MutateReport<'_> {
    /// The latents, and then the inputs.
    pub fn names(&self) -> Vec<String> {
        let spec = self.model.spec();
        let inputs = spec
            .input_names
            .clone()
            .unwrap_or_else(|| (0..spec.inputs).map(|at| format!("input{at}")).collect());
        [latent_names(spec.latents), inputs].concat()
    }

    /// `[target, source]` with a row of `filler` for each input, so that it is square.
    pub fn square(&self, values: impl IntoIterator<Item = f32>, filler: f64) -> Vec<f64> {
        let values = values.into_iter().map(f64::from).chain(std::iter::repeat(filler));
        values.take(self.model.spec().sources().pow(2)).collect()
    }

    /// The gain of each edge that is declared, and 0 for the rest.
    pub fn declared(&self) -> Result<Vec<f64>> {
        let findings = self.model.findings(self.environment)?;
        let gains = findings.gain.iter().zip(&findings.p_values);
        Ok(self.square(
            gains
                .map(|(&gain, &p)| if p <= EDGE_LEVEL { gain.max(f32::MIN_POSITIVE) } else { 0.0 }),
            0.0,
        ))
    }

    /// The declared edges as target and source, the strongest first.
    fn edges(&self) -> Result<Vec<[usize; 2]>> {
        let (size, declared) = (self.model.spec().sources(), self.declared()?);
        Ok(super::strongest(&declared).into_iter().map(|at| [at / size, at % size]).collect())
    }

    fn verdict(&self) -> Result<Verdict> {
        let spec = self.model.spec();
        let between = self
            .edges()?
            .iter()
            .filter(|[target, source]| target != source && *source < spec.latents)
            .count();
        let headline = format!("Hidden processes: {}. Edges between them: {between}", spec.latents);
        let agreeing = spec.agreement.iter().filter(|&&own| own >= AGREED).count();
        let is_agreed = (!spec.agreement.is_empty()).then_some(2 * agreeing > spec.agreement.len());
        let each = Vec::from_iter(spec.agreement.iter().map(|own| format!("{own:.3}"))).join(", ");
        let mut lines = vec![match is_agreed {
            None => {
                "There was one restart, so nothing shows whether the data identify the processes."
                    .into()
            }
            Some(true) => format!(
                "Other restarts find the same processes: their mean correlations with these are {each}."
            ),
            Some(false) => format!(
                "The other restarts do not agree: their mean correlations with these are {each}. The data may not identify the model, so do not trust the graph. Try fewer latents, more data, or interventions."
            ),
        }];
        if self.model.findings(self.environment)?.p_values.iter().all(|&p| p > EDGE_LEVEL) {
            lines.push(
                "No edge passes its test. In a recording of under a thousand frames, even a true one may not."
                    .into(),
            );
        }
        for (at, findings) in spec.environments.iter().enumerate().skip(1) {
            let targets = findings.targets.iter().map(|own| {
                format!("z{} ({})", own.process, if own.hard { "hard" } else { "soft" })
            });
            let targets = Some(Vec::from_iter(targets).join(", ")).filter(|list| !list.is_empty());
            lines.push(format!(
                "Environment {at} changes {}.",
                targets.as_deref().unwrap_or("no process")
            ));
        }
        Ok(Verdict { is_good: is_agreed, headline, reasons: lines })
    }

    fn table(&self) -> Result<(Table, Vec<String>)> {
        let (findings, names, edges) =
            (self.model.findings(self.environment)?, self.names(), self.edges()?);
        let (mut table, weights) = (
            Table::new(2, ["source", "target", "gain", "weight", "p"]),
            self.model.kernel(self.environment)?.sum_axis(Axis(0)),
        );
        for &[target, source] in edges.iter().take(MOST_ROWS) {
            let at = target * names.len() + source;
            let figures = [findings.gain[at], weights[[target, source]], findings.p_values[at]]
                .map(|own| number(own.into()));
            table.rows.push(
                [names[source].clone(), names[target].clone()].into_iter().chain(figures).collect(),
            );
        }
        let mut notes = vec![format!(
            "The gain is in nats a step, and the weight is the kernel's sum. An edge is declared at p ≤ {EDGE_LEVEL}, against shifts in time on held-out data."
        )];
        notes.extend((edges.len() > MOST_ROWS).then(|| {
            format!("{MOST_ROWS} of {} edges are shown; `cadlag graph` writes all.", edges.len())
        }));
        Ok((table, notes))
    }

    pub fn text(&self) -> Result<String> {
        let (table, notes) = self.table()?;
        Ok(verdict::text(&[self.verdict()?], &[table], &notes))
    }

    pub fn picture(&self) -> Result<String> {
        let (names, mut declared) = (self.names(), self.declared()?);
        // A process's edge to itself is often so strong that it would hide the rest.
        declared.iter_mut().step_by(names.len() + 1).for_each(|own| *own = 0.0);
        chart::heat_map("gain of edges between processes", &names, &declared)
    }

    pub fn page(
        &self,
        context: &Context,
        recording: &Recording,
        inputs: Option<&Recording>,
    ) -> Result<String> {
        let ((table, notes), spec) = (self.table()?, self.model.spec());
        let len = recording.frames().min(FRAMES).min(VALUES / spec.channels);
        let offsets = Vec::from_iter(
            recording.offsets.iter().copied().filter(|&start| start < len).chain([len]),
        );
        let (frames, inputs) = (
            recording.read(0..len)?,
            inputs.map(|own| own.read(0..len)).transpose()?.unwrap_or_default(),
        );
        let (mut latents, mut innovations) =
            (vec![0.0; len * spec.latents], vec![0.0; len * spec.latents]);
        self.model.encode(context, &frames, &mut latents)?;
        let given = Given { inputs: &inputs, environment: self.environment };
        self.model.score(
            context,
            Paths::new(&frames, spec.channels, &offsets)?,
            given,
            &mut vec![0.0; len],
            &mut innovations,
        )?;

        let (names, edges, kernel) =
            (self.names(), self.edges()?, self.model.kernel(self.environment)?);
        let traces = Vec::from_iter((0..spec.latents.min(2 * MOST_DRAWN)).map(|process| {
            let mut trace = Chart::new(&names[process], "step", "deviations");
            trace.add(
                2,
                Stroke::Line,
                (0..offsets[1].min(TRACE_STEPS))
                    .map(|step| (step as f64, latents[step * spec.latents + process].into())),
            );
            trace
        }));
        let (mut kernels, mut arrows) =
            (Chart::new("The strongest kernels", "lag, in steps", "weight"), Vec::new());
        let (others, own): (Vec<_>, Vec<_>) =
            edges.into_iter().partition(|[target, source]| target != source);
        for (series, [target, source]) in others.into_iter().chain(own).take(MOST_DRAWN).enumerate()
        {
            let first = usize::from(source < spec.latents);
            kernels.add(
                series,
                Stroke::Line,
                (0..spec.lags)
                    .map(|lag| ((lag + first) as f64, kernel[[lag, target, source]].into())),
            );
            arrows.push(format!("{} → {}", names[source], names[target]));
        }
        let body = html! {
            (self.verdict()?.markup())
            @if !table.rows.is_empty() {
                h2 { "The graph" }
                (chart::legend(arrows.iter().map(String::as_str)))
                div.charts { (kernels.markup()?) (chart::figure(self.picture()?)) }
                (table.markup())
                (page::notes(&notes))
            }
            h2 { "Whiteness of the innovations" }
            p { "If the model holds, about 19 points in 20 lie in the band." }
            (chart::grid(&whiteness(Array2::from_shape_vec((len, spec.latents), innovations)?, &offsets))?)
            h2 { "The first steps of " (recording.name) }
            (chart::grid(&traces)?)
        };
        Ok(page::page(&format!("Hidden processes of {}", recording.name), body))
    }
}

/// The correlation of each process's innovations with its own past, and with the next process's.
fn whiteness(innovations: Array2<f32>, offsets: &[usize]) -> [Chart; 2] {
    let (len, size) = innovations.dim();
    let standard = (&innovations - innovations.sum_axis(Axis(0)) / len as f32)
        / innovations.std_axis(Axis(0), 0.0);
    [("With their own past", 0), ("With another process", 1)].map(|(title, apart)| {
        let (mut chart, band) =
            (Chart::new(title, "lag, in steps", "correlation"), 1.96 / (len as f64).sqrt());
        chart.add(
            0,
            Stroke::Band,
            [(0.0, -band), (0.0, band), (WHITE_LAGS as f64, band), (WHITE_LAGS as f64, -band)],
        );
        for process in (0..size).filter(|_| apart < size) {
            let correlation = |lag: usize| {
                let frames = offsets.windows(2).flat_map(|ends| ends[0] + lag..ends[1]);
                let product = |at: usize| {
                    f64::from(
                        standard[[at, process]] * standard[[at - lag, (process + apart) % size]],
                    )
                };
                (lag as f64, frames.map(product).sum::<f64>() / len as f64)
            };
            chart.add(2, Stroke::Dots, (1 - apart..=WHITE_LAGS).map(correlation));
        }
        chart
    })
}
