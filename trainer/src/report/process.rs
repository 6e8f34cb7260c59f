//! The words, tables and charts of `cadlag fit` and `cadlag check`.

use anyhow::Result;
use cadlag::process::{Fit, Goodness, HeldOut, Process, Shape};
use cadlag::{Context, Events};
use maud::html;

use super::chart::{self, Chart, Stroke};
use super::table::{MOST_ROWS, Table, number};
use super::verdict::{self, LEVEL, Verdict};
use super::{page, strongest};

const KERNELS_DRAWN: usize = 6;
const POINTS: usize = 200;

pub struct ProcessReport<'a> {
    /// Of the event file.
    pub name: String,
    pub process: &'a Process,
    pub fit: Option<&'a Fit>,
    pub goodness: &'a Goodness,
    pub held_out: Option<&'a HeldOut>,
}

pub fn edges_picture(process: &Process) -> Result<String> {
    chart::heat_map("branching", &process.names(), &process.branching())
}

fn with_error(value: f64, errors: Option<&Vec<f64>>, at: usize) -> String {
    match errors.map(|errors| errors[at]) {
        Some(error) if error.is_finite() => format!("{} ± {}", number(value), number(error)),
        _ => number(value),
    }
}

impl ProcessReport<'_> {
    /// What a user must not miss.
    pub fn warnings(&self) -> Vec<String> {
        let radius =
            self.fit.map_or_else(|| self.process.spectral_radius(), |fit| fit.spectral_radius);
        let all = [
            (
                self.fit.is_some_and(|fit| !fit.converged),
                "The fit did not converge: these are the best parameters that it reached.".into(),
            ),
            (
                radius >= 1.0,
                format!(
                    "The process is explosive, with spectral radius {radius:.3}, and cannot be simulated. A rate that drifts often causes this."
                ),
            ),
            (
                self.fit.is_some_and(|fit| fit.decay_at_limit),
                "A decay is at the fastest or the slowest that these data can show.".into(),
            ),
            (
                !self.goodness.log_likelihood.is_finite(),
                "The likelihood is 0: an event came where the intensity is 0.".into(),
            ),
        ];
        all.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect()
    }

    fn verdict(&self) -> Verdict {
        let Goodness { events, ties, ks, p_value, log_likelihood, poisson_log_likelihood, .. } =
            *self.goodness;
        let passes = p_value > LEVEL && log_likelihood.is_finite();
        let p = if p_value < 1e-3 { "p < 0.001".into() } else { format!("p = {p_value:.3}") };
        let judgement =
            if passes { "are as the process predicts" } else { "depart from the process" };
        let gain = |own: f64, poisson: f64, events: usize| {
            format!("{:+.4} an event over Poisson", (own - poisson) / events.max(1) as f64)
        };
        let mut lines = self.warnings();
        lines.push(format!(
            "Log-likelihood {log_likelihood:.3} on {events} events: {}.",
            gain(log_likelihood, poisson_log_likelihood, events)
        ));
        lines.extend(self.held_out.map(|own| {
            format!(
                "Held out: {:.3} on {} events: {}.",
                own.log_likelihood,
                own.events,
                gain(own.log_likelihood, own.poisson_log_likelihood, own.events)
            )
        }));
        lines.extend(self.fit.map(|fit| {
            format!(
                "Spectral radius {:.4}.{}",
                fit.spectral_radius,
                if fit.converged { " The fit converged." } else { "" }
            )
        }));
        if ties > 0 {
            lines.push(format!(
                "{ties} events are tied with one of their mark, which alone gives a KS of {:.4}.",
                ties as f64 / events as f64
            ));
        }
        let headline = format!("The residuals of {} {judgement} (KS {ks:.4}, {p})", self.name);
        Verdict { is_good: Some(passes), headline, reasons: lines }
    }

    /// The marks and the exponential kernels, and notes on what is left out.
    fn tables(&self) -> (Vec<Table>, Vec<String>) {
        let (names, parameters) = (self.process.names(), self.process.parameters());
        let (errors, dimension) = (self.fit.map(|fit| &fit.standard_errors), names.len());
        let mut marks = Table::new(1, ["mark", "baseline", "KS"]);
        for (mark, name) in names.iter().enumerate().take(MOST_ROWS) {
            let baseline =
                with_error(parameters.baseline[mark], errors.map(|errors| &errors.baseline), mark);
            let baseline =
                if parameters.baseline.len() > dimension { "varies".into() } else { baseline };
            marks.rows.push(vec![
                name.clone(),
                baseline,
                self.goodness.ks_by_mark[mark].map_or("-".into(), number),
            ]);
        }
        let (mut edges, places) = (
            Table::new(2, ["source", "target", "branching", "decay"]),
            strongest(&parameters.branching),
        );
        for &at in places.iter().take(MOST_ROWS) {
            edges.rows.push(vec![
                names[at % dimension].clone(),
                names[at / dimension % dimension].clone(),
                with_error(parameters.branching[at], errors.map(|errors| &errors.branching), at),
                with_error(parameters.decay[at], errors.map(|errors| &errors.decay), at),
            ]);
        }
        let unit = self.process.spec().unit.as_deref().unwrap_or("unit of time");
        let mut notes = vec![format!(
            "Branching is the mean number of children of one event. Baselines and decays are per {unit}."
        )];
        for (count, what) in [(dimension, "marks"), (places.len(), "edges")] {
            notes.extend((count > MOST_ROWS).then(|| {
                format!("{MOST_ROWS} of {count} {what} are shown; the process file has all.")
            }));
        }
        ([marks, edges].into_iter().filter(|table| !table.rows.is_empty()).collect(), notes)
    }

    pub fn text(&self) -> String {
        let (tables, notes) = self.tables();
        verdict::text(&[self.verdict()], &tables, &notes)
    }

    pub fn page(&self, context: &Context, events: &Events) -> Result<String> {
        let (tables, notes) = self.tables();
        let (names, branching) = (self.process.names(), self.process.branching());
        let pairs = Vec::from_iter(strongest(&branching).into_iter().take(KERNELS_DRAWN));
        let arrows =
            Vec::from_iter(pairs.iter().map(|pair| {
                format!("{} → {}", names[pair % names.len()], names[pair / names.len()])
            }));
        let body = html! {
            (self.verdict().markup())
            (chart::grid(&residual_charts(self.process.residuals(context, events)?.values))?)
            @if !pairs.is_empty() {
                h2 { "The strongest kernels" }
                (chart::legend(arrows.iter().map(String::as_str)))
                div.charts { (self.kernels(&pairs).markup()?) (chart::figure(edges_picture(self.process)?)) }
            }
            h2 { "Parameters" }
            @for table in &tables { (table.markup()) br; }
            (page::notes(&notes))
        };
        Ok(page::page(&format!("A process for {}", self.name), body))
    }

    /// Children for each tenfold step in the lag, so that every time scale shows.
    fn kernels(&self, pairs: &[usize]) -> Chart {
        let spec = self.process.spec();
        let unit = spec.unit.as_ref().map_or(String::new(), |unit| format!(" ({unit})"));
        let mut chart = Chart::new(
            "When the children come",
            format!("log₁₀ lag{unit}"),
            "children per decade of lag",
        );
        let scale = |shape: &Shape, pair: usize| match shape {
            Shape::Exponential { decay } => -decay[pair].log10(),
            Shape::PowerLaw { scale, .. } => scale[pair].log10() + 0.5,
            Shape::Rectangular { delay, width } => (delay[pair] + width[pair]).log10(),
        };
        let scales = spec.kernels.iter().flat_map(|kernel| {
            pairs
                .iter()
                .filter(|&&pair| kernel.branching[pair] != 0.0)
                .map(|&pair| scale(&kernel.shape, pair))
        });
        let (low, high) = scales.fold((f64::MAX, f64::MIN), |(low, high), scale| {
            (low.min(scale - 2.0), high.max(scale + 1.2))
        });
        for (series, &pair) in pairs.iter().enumerate() {
            let points = (0..=POINTS)
                .map(|step| low + (high - low) * step as f64 / POINTS as f64)
                .map(|log| {
                    let lag = 10f64.powf(log);
                    let height: f64 = spec
                        .kernels
                        .iter()
                        .map(|kernel| kernel.branching[pair] * kernel.shape.density(pair, lag))
                        .sum();
                    (log, height * lag * std::f64::consts::LN_10)
                });
            chart.add(series, Stroke::Line, points);
        }
        chart
    }
}

fn residual_charts(mut residuals: Vec<f64>) -> [Chart; 2] {
    residuals.sort_unstable_by(f64::total_cmp);
    let count = residuals.len() as f64;
    let quantile = |below: f64| residuals[((below * count) as usize).min(residuals.len() - 1)];
    let mut quantiles = Chart::new("QQ plot of the residuals", "standard exponential", "residual");
    let top = (2.0 * count).ln();
    quantiles.add(0, Stroke::Line, [(0.0, 0.0), (top, top)]);
    let ranks =
        (0..POINTS).map(|step| (-(-top * step as f64 / POINTS as f64).exp_m1() * count).floor());
    quantiles.add(
        1,
        Stroke::Dots,
        ranks.map(|rank| (rank + 0.5) / count).map(|below| (-(-below).ln_1p(), quantile(below))),
    );
    let mut gaps =
        Chart::new("KS plot, with its 95% band", "expected share below", "seen less expected");
    let band = 1.358 / count.sqrt();
    gaps.add(0, Stroke::Band, [(0.0, -band), (0.0, band), (1.0, band), (1.0, -band)]);
    let seen = |share: f64| {
        residuals.partition_point(|&residual| residual <= -(-share).ln_1p()) as f64 / count
    };
    gaps.add(
        1,
        Stroke::Line,
        (0..=POINTS)
            .map(|step| step as f64 / POINTS as f64)
            .map(|share| (share, seen(share) - share)),
    );
    [quantiles, gaps]
}
