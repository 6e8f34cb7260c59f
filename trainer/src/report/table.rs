//! A table of text, for the terminal or for a page.

use comfy_table::{CellAlignment, presets};
use maud::{Html, html};

/// Longer tables of parameters are cut.
pub const MOST_ROWS: usize = 25;

/// Four significant digits, with an exponent where that is shorter to read.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size if (1e-3..1e5).contains(&size) => {
            format!("{value:.*}", (3.0 - size.log10().floor()).max(0.0) as usize)
        }
        _ => format!("{value:.3e}"),
    }
}

pub fn number_or_dash(value: Option<f64>) -> String {
    value.map_or("-".into(), number)
}

/// The first `words` columns are text, and the rest are figures.
pub struct Table {
    pub words: usize,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(words: usize, head: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { words, head: head.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        let cells = |row: &Vec<String>| Vec::from_iter(row.iter().map(|cell| plain(cell)));
        table
            .load_style(presets::NOTHING)
            .set_header(cells(&self.head))
            .add_rows(self.rows.iter().map(cells));
        table
            .column_iter_mut()
            .skip(self.words)
            .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table.trim_fmt()
    }

    pub fn markup(&self) -> Html {
        html! {
            div.scroll { table {
                thead { tr { @for (at, cell) in self.head.iter().enumerate() { th.figure[at >= self.words] { (cell) } } } }
                tbody { @for row in &self.rows {
                    tr { @for (at, cell) in row.iter().enumerate() { td.figure[at >= self.words] { (cell) } } }
                } }
            } }
        }
    }
}

/// Users' text without the characters that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
