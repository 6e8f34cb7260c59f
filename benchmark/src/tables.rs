//! The scores, as Markdown.

use cadlag::metrics::Metric;

use crate::contenders::{DEFAULT, DETER, Role};
use crate::results::{Entry, Results, mean};
use crate::scoring::{EIGHT, Figure};
use crate::sets::Set;

const MISSING: &str = "n/a";

/// A heading and its table; nothing if it has no rows.
pub fn table(title: &str, header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = String::from_iter(rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))));
    let rule = "|---".repeat(header.split('|').count());
    if rows.is_empty() { rows } else { format!("### {title}\n\n| {header} |\n{rule}|\n{rows}\n") }
}

pub fn fixed(value: Option<f64>, decimals: usize) -> String {
    value.map_or(MISSING.into(), |value| format!("{value:.decimals$}"))
}

/// The decimals that show `digits` digits of a number.
fn decimals(value: f64, digits: i32) -> usize {
    (digits - 1 - value.abs().max(1e-9).log10().floor() as i32).max(0) as usize
}

/// The value to the second digit of its error, and the error in units of that digit.
fn with_error(figure: Option<Figure>) -> String {
    match figure {
        Some(Figure { value, error: Some(error) }) if error > 0.0 => {
            let decimals = decimals(error, 2);
            format!("{value:.decimals$} ({:.0})", error * 10f64.powi(decimals as i32))
        }
        Some(Figure { value, .. }) => fixed(Some(value), decimals(value, 3)),
        None => MISSING.into(),
    }
}

fn header(metrics: &[Metric]) -> String {
    Vec::from_iter(metrics.iter().map(|metric| format!("`{}`", metric.name()))).join(" | ")
}

fn figures(entry: &Entry, metrics: &[Metric]) -> Vec<String> {
    metrics.iter().map(|&metric| with_error(entry.figure(metric))).collect()
}

pub fn all(results: &Results) -> String {
    let mut tables =
        vec![summary(results), budgets(results), ablations(results), recordings(results)];
    tables.extend(results.paper_sets().map(|set| of_set(results, set)));
    tables.concat()
}

fn summary(results: &Results) -> String {
    let rows = results.names(Role::Model).map(|name| {
        let mut row = vec![name.into()];
        row.extend([true, false].map(|is_synthetic| {
            let sets = results.paper_sets().filter(|set| set.is_synthetic() == is_synthetic);
            fixed(results.mean_rank(name, sets), 2)
        }));
        row.push(fixed(results.excess(name), 1));
        let columns = [&EIGHT[..]].into_iter().chain(EIGHT.chunks(1));
        row.extend(columns.map(|metrics| fixed(results.relative(name, DETER, metrics), 3)));
        row
    });
    let header =
        format!("model | rank, synthetic | rank, real | excess | all | {}", header(&EIGHT));
    table("Mean ranks, and scores relative to Deter's", &header, rows)
}

fn budgets(results: &Results) -> String {
    let rows = results.names(Role::Model).filter_map(|name| {
        let entries = Vec::from_iter(results.paper_sets().filter_map(|set| results.get(set, name)));
        let of_sets =
            |part: fn(&Entry) -> Option<f64>| mean(entries.iter().filter_map(|&own| part(own)));
        Some(vec![
            name.into(),
            entries.first()?.contender.grid.len().to_string(),
            fixed(of_sets(|own| mean(own.search.iter().map(|record| record.steps as f64))), 0),
            fixed(
                of_sets(|own| {
                    Some(own.search.iter().fold(0.0, |sum, record| sum + record.seconds))
                }),
                1,
            ),
            fixed(of_sets(|own| own.mean(|record| Some(record.steps as f64))), 0),
            fixed(of_sets(|own| own.mean(|record| Some(record.seconds))), 1),
            entries[0].finals.len().to_string(),
        ])
    });
    let header = "model | settings | steps of each | search, s | steps of the fit | fit, s | seeds";
    table("Budgets for a set, in processor time", header, rows)
}

fn ablations(results: &Results) -> String {
    let metrics = [&EIGHT[..], &[Metric::CensoredCrps]].concat();
    let rows = results.names(Role::Ablation).map(|name| {
        let entries = results.paper_sets().filter_map(|set| results.get(set, name));
        let seconds = mean(entries.filter_map(|own| own.mean(|record| Some(record.seconds))));
        let mut row =
            vec![format!("`--{name}`"), fixed(seconds, 1), fixed(results.excess(name), 1)];
        let columns = [&EIGHT[..]].into_iter().chain(metrics.chunks(1));
        row.extend(columns.map(|metrics| fixed(results.relative(name, DEFAULT, metrics), 3)));
        row
    });
    let header = format!("change | fit, s | excess | all eight | {}", header(&metrics));
    table("Ablations, relative to the default", &header, rows)
}

fn recordings(results: &Results) -> String {
    let metrics = [Metric::Energy, Metric::LogGaps, Metric::MarkTransition, Metric::CensoredCrps];
    let rows = results.sets.iter().filter(|set| set.is_recording()).flat_map(|set| {
        [Role::Model, Role::Reference].into_iter().flat_map(|role| results.on(set, role)).map(
            |entry| {
                let last = entry.mean(|record| {
                    Some(record.scores.last_part.get(Metric::CensoredCrps.name())?.value)
                });
                let names = vec![set.name.clone(), entry.contender.name.clone()];
                let rest = vec![
                    with_error(last.map(|value| Figure { value, error: None })),
                    fixed(entry.mean(|record| Some(record.seconds)), 0),
                ];
                [names, figures(entry, &metrics), rest].concat()
            },
        )
    });
    let header = format!("recording | model | {} | the same, last part | fit, s", header(&metrics));
    table("Recordings", &header, rows)
}

fn of_set(results: &Results, set: &Set) -> String {
    let metrics = [&EIGHT[..], &[Metric::CensoredCrps]].concat();
    let entries = [Role::Model, Role::Reference].into_iter().flat_map(|role| results.on(set, role));
    let rows = entries.map(|entry| {
        let name = &entry.contender.name;
        let rank = fixed(results.mean_rank(name, [set].into_iter()), 2);
        [vec![name.clone(), rank], figures(entry, &metrics)].concat()
    });
    table(&set.name, &format!("model | rank | {}", header(&metrics)), rows)
}

#[test]
fn an_error_counts_in_the_last_digits_of_its_value() {
    let text = |value: f64, error: Option<f64>| with_error(Some(Figure { value, error }));
    assert_eq!(text(0.027_74, Some(0.001_13)), "0.0277 (11)");
    assert_eq!(text(3791.2, Some(780.4)), "3791 (780)");
    assert_eq!(text(0.012_345, None), "0.0123");
}
