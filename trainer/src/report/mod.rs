//! Results for people: tables in the terminal, and self-contained HTML pages.

mod chart;
mod evaluation;
mod mutate;
mod page;
mod process;
mod sample_charts;
mod table;
mod verdict;

pub use chart::heat_map;
pub use evaluation::{Entry, evaluation_page, evaluation_text};
pub use mutate::{MutateReport, latent_names};
pub use process::{ProcessReport, edges_picture};
pub use table::{Table, number};

/// The places of the entries that are not 0, the largest first.
fn strongest(values: &[f64]) -> Vec<usize> {
    let mut places = Vec::from_iter((0..values.len()).filter(|&at| values[at] != 0.0));
    places.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
    places
}
