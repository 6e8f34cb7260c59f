//! Checks that each language's own layer reaches every export.

use anyhow::{Result, ensure};
use xshell::Shell;

use super::api::Api;
use super::text::camel;

/// Exports that another call does the work of, by the start of their names.
const COVERED: [&str; 7] = [
    // By a plan.
    "signature_f",
    "signature_backward_f",
    // By `mutate_intervene` without edits.
    "mutate_simulate",
    // By `events_from_rows`.
    "events_new",
    // For the support code of the bindings.
    "version_check",
    "memory_check",
    "events_bytes",
];

struct Language {
    folder: &'static str,
    /// How its own layer spells a call of the low one.
    spelling: fn(&str) -> String,
    /// Parts of the names of exports that have no place in it.
    foreign: &'static [&'static str],
}

const LANGUAGES: [Language; 4] = [
    Language { folder: "include/cadlag", spelling: |name| format!("low::{name}"), foreign: &[] },
    Language { folder: "bindings/julia/src", spelling: |name| format!("Low.{name}"), foreign: &[] },
    Language { folder: "bindings/go", spelling: |name| format!("c{}", camel(name)), foreign: &[] },
    // R has no single precision, and an option and Ctrl-C do the work of contexts.
    Language {
        folder: "bindings/r/R",
        spelling: |name| format!("C_{name}"),
        foreign: &["_f32", "context_"],
    },
];

pub fn check(shell: &Shell, api: &Api) -> Result<()> {
    for Language { folder, spelling, foreign } in LANGUAGES {
        let mut text = String::new();
        for file in shell.read_dir(folder)?.iter().filter(|file| file.is_file()) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            if stem != "low" && !stem.ends_with("_test") {
                text += &shell.read_file(file)?;
            }
        }
        let is_used = |name: &str| {
            let call = spelling(name);
            let mut ends = text.match_indices(&call).map(|(at, _)| &text[at + call.len()..]);
            ends.any(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
        };
        // The low layers read these themselves, to size their results.
        let is_size = |name: &str| api.calls().any(|function| function.reads_size(name));
        let missing = Vec::from_iter(api.calls().map(|own| &*own.name).filter(|name| {
            !COVERED.iter().any(|start| name.starts_with(start))
                && !foreign.iter().any(|part| name.contains(part))
                && !is_size(name)
                && !is_used(name)
        }));
        ensure!(missing.is_empty(), "nothing in {folder} calls {}", missing.join(", "));
    }
    Ok(())
}
