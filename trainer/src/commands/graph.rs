//! `cadlag graph`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use ndarray::Array2;

use crate::{files, npy, report};

/// Write the strength of each edge of a process: the mean number of children, [target, source]
#[derive(Args)]
pub struct Graph {
    /// Process file, such as a fit
    process: PathBuf,
    /// File to write: .csv, .npy, .dot or .svg [default: CSV on standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
}

impl Graph {
    pub fn run(self) -> Result<()> {
        let out = self.out.as_deref();
        files::ensure_usable(out, [&*self.process])?;
        let process = files::read_process(&self.process)?;
        let (names, edges) = (process.names(), process.branching());
        let ending = out
            .map_or("csv".into(), |out| out.extension().unwrap_or_default().to_ascii_lowercase());
        match ending.to_str() {
            Some("npy") => npy::write(out, &Array2::from_shape_vec([names.len(); 2], edges)?),
            Some("svg") => files::write_text(out, &report::edges_picture(&process)?),
            Some("dot") => files::write_text(out, &dot(&names, &edges)),
            Some("csv") => files::write(out, |out| {
                let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
                let names = Vec::from_iter(names.iter().map(|name| files::csv_text(name)));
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
            format!("  {} -> {} [label=\"{strength:.3}\"];\n", at % names.len(), at / names.len())
        });
    format!("digraph {{\n{}}}\n", String::from_iter(nodes.chain(arrows)))
}
