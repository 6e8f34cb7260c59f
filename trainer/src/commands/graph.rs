//! `cadlag graph`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use cadlag::model::mutate::Mutate;
use clap::{Args, ValueEnum};
use ndarray::{Array2, Axis};

use crate::report::MutateReport;
use crate::{files, guard, npy, report, spreadsheet};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Figure {
    /// Nats a step that the target's forecast loses without the source
    Gain,
    /// The gain of the edges that are declared, and 0 for the rest
    Declared,
    /// The p-value of each edge
    P,
    /// The kernel's sum over the lags
    Weight,
    /// The kernel, as [lag, target, source] in .npy
    Kernel,
}

/// Write the strength of each edge, [target, source], of a MUTATE model or a Hawkes process
#[derive(Args)]
pub struct Graph {
    /// Model file, or a process file such as a fit, whose strengths are its branching
    file: PathBuf,
    /// File to write: .csv, .npy, .dot or .svg [default: CSV on standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
    /// Of a model: what to write [default: gain; for .dot and .svg, declared]
    #[arg(long, value_enum)]
    what: Option<Figure>,
    /// Of a model: whose graph to write, counted from 0
    #[arg(long, default_value_t = 0)]
    environment: usize,
}

impl Graph {
    pub fn run(self) -> Result<()> {
        let out = self.out.as_deref();
        guard::ensure_usable(out, [&*self.file])?;
        let text = files::Text::open(&self.file).map_err(cadlag::Error::io(&self.file))?;
        if !files::is_model(&self.file, &text) {
            ensure!(
                self.what.is_none() && self.environment == 0,
                "--what and --environment are for a MUTATE model"
            );
            let process = files::read_process(&self.file)?;
            return self.write(process.names(), process.branching(), |_, _| {
                report::edges_picture(&process)
            });
        }
        let model = &Mutate::open(&self.file, Default::default(), Default::default())?;
        let (report, findings) = (
            MutateReport { model, environment: self.environment },
            model.findings(self.environment)?,
        );
        let is_drawn = out.is_some_and(|out| files::ends_with(out, &["dot", "svg"]));
        let what = self.what.unwrap_or(if is_drawn { Figure::Declared } else { Figure::Gain });
        let edges = match what {
            Figure::Gain => report.square(findings.gain.clone(), 0.0),
            Figure::Declared => report.declared()?,
            Figure::P => report.square(findings.p_values.clone(), 1.0),
            Figure::Weight => report.square(model.kernel(self.environment)?.sum_axis(Axis(0)), 0.0),
            Figure::Kernel => {
                ensure!(
                    out.is_some_and(|out| files::ends_with(out, &["npy"])),
                    "--what kernel needs an --out that ends in .npy"
                );
                return npy::write(out, &model.kernel(self.environment)?);
            }
        };
        self.write(report.names(), edges, |names, edges| match what.to_possible_value() {
            Some(name) if what != Figure::Declared => {
                report::heat_map(name.get_name(), names, edges)
            }
            _ => report.picture(),
        })
    }

    fn write(
        &self,
        names: Vec<String>,
        edges: Vec<f64>,
        picture: impl FnOnce(&[String], &[f64]) -> Result<String>,
    ) -> Result<()> {
        let out = self.out.as_deref();
        let ending = out
            .map_or("csv".into(), |out| out.extension().unwrap_or_default().to_ascii_lowercase());
        match ending.to_str() {
            Some("npy") => npy::write(out, &Array2::from_shape_vec([names.len(); 2], edges)?),
            Some("svg") => files::write_text(out, &picture(&names, &edges)?),
            Some("dot") => files::write_text(out, &dot(&names, &edges)),
            Some("csv") => files::write(out, |out| {
                let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
                let names = Vec::from_iter(names.iter().map(|name| spreadsheet::csv_text(name)));
                table.serialize(("target\\source", &names)).map_err(files::csv_cause)?;
                for row in names.iter().zip(edges.chunks_exact(names.len())) {
                    table.serialize(row).map_err(files::csv_cause)?;
                }
                Ok(table.flush()?)
            }),
            _ => bail!("--out must end in .csv, .npy, .dot or .svg"),
        }
    }
}

fn dot(names: &[String], edges: &[f64]) -> String {
    // In a label, Graphviz reads backslash escapes and HTML entities.
    let quoted = |name: &str| name.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let nodes = names
        .iter()
        .enumerate()
        .map(|(at, name)| format!("  {at} [label=\"{}\"];\n", quoted(name)));
    let arrows =
        edges.iter().enumerate().filter(|(_, strength)| **strength != 0.0).map(|(at, strength)| {
            format!(
                "  {} -> {} [label=\"{}\"];\n",
                at % names.len(),
                at / names.len(),
                report::number(*strength)
            )
        });
    format!("digraph {{\n{}}}\n", String::from_iter(nodes.chain(arrows)))
}
