//! The finding that a report opens with, and the whole report as text.

use maud::{Html, html};

use super::table::{Table, plain};

/// A test rejects at this p-value.
pub const LEVEL: f64 = 0.05;

pub struct Verdict {
    /// `None` where nothing can be said.
    pub is_good: Option<bool>,
    pub headline: String,
    pub reasons: Vec<String>,
}

impl Verdict {
    pub fn markup(&self) -> Html {
        html! {
            section.verdict.good[self.is_good == Some(true)].bad[self.is_good == Some(false)] {
                h1 { (self.headline) }
                @for reason in &self.reasons { p { (reason) } }
            }
        }
    }
}

/// A report for the terminal. Tables without rows are left out.
pub fn text(verdicts: &[Verdict], tables: &[Table], notes: &[String]) -> String {
    let mut lines = Vec::new();
    for Verdict { headline, reasons, .. } in verdicts {
        lines.push(plain(headline));
        lines.extend(reasons.iter().map(|reason| format!("  {}", plain(reason))));
    }
    let tables = tables.iter().filter(|table| !table.rows.is_empty());
    lines.extend(tables.map(|table| format!("\n{}", table.text())));
    lines.push(String::new());
    lines.extend(notes.iter().map(|note| plain(note)));
    lines.join("\n")
}
