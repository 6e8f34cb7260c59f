//! Keeps users' labels text in a spreadsheet.

/// Whether a spreadsheet would run the cell, once any apostrophes before it are taken off.
fn is_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_number = bare.parse().is_ok_and(f64::is_finite);
    bare.starts_with(['\t', '\r'])
        || (bare.trim_start().starts_with(['=', '+', '-', '@']) && !is_number)
}

/// A cell that a spreadsheet will not run as a formula.
pub fn csv_text(text: &str) -> String {
    format!("{}{text}", if is_formula(text) { "'" } else { "" })
}

/// Undoes [`csv_text`].
pub fn text_of_csv(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}
