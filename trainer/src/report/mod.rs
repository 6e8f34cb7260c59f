//! Results for people: tables in the terminal, and self-contained HTML pages.

mod chart;
mod evaluation;
mod page;
mod process;
mod sample_charts;
mod table;

pub use evaluation::{Entry, evaluation_page, evaluation_text};
pub use process::{ProcessReport, edges_picture};
