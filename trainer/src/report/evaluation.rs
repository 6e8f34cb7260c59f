//! The words and tables of `cadlag evaluate`, for the terminal and the page alike.

use anyhow::Result;
use cadlag::Events;
use cadlag::metrics::{Evaluation, Metric, Score, Standing};
use maud::html;

use super::table::{Table, number, number_or_dash};
use super::verdict::{self, LEVEL, Verdict};
use super::{chart, page, sample_charts};

/// One generated file.
pub struct Entry {
    pub name: String,
    /// The sequences in the file, of which `events` may be a part.
    pub count: usize,
    pub events: Events,
    pub evaluation: Evaluation,
}

impl Entry {
    fn verdict(&self) -> Verdict {
        let name = &self.name;
        let (mut passes, mut headline, mut lines) = match &self.evaluation.test {
            Err(reason) => {
                (None, format!("No verdict on {name}"), vec![format!("Too little data: {reason}.")])
            }
            Ok(test) if test.p_value > LEVEL => (
                Some(true),
                format!("{name} cannot be told from the real data (p = {:.3})", test.p_value),
                vec![format!(
                    "The test saw {} real and {} generated sequences. More may show a difference.",
                    test.sequences[0], test.sequences[1]
                )],
            ),
            Ok(test) => {
                let mut aspects = Vec::from_iter(test.aspects.iter().filter(|(_, p)| **p <= LEVEL));
                aspects.sort_by(|a, b| a.1.total_cmp(b.1));
                let places = Vec::from_iter(
                    aspects.iter().map(|(aspect, p)| format!("{} (p = {p:.3})", aspect.subject())),
                );
                (
                    Some(false),
                    format!("{name} differs from the real data (p = {:.3})", test.p_value),
                    vec![format!("It differs in: {}.", places.join(", "))],
                )
            }
        };
        if let Ok(copying) = &self.evaluation.copying {
            let (own, real) = (&copying.generated, &copying.held_out);
            if copying.suspected {
                (passes, headline) = (
                    Some(false),
                    format!(
                        "{headline}, {} it copies training sequences",
                        if passes == Some(true) { "but" } else { "and" }
                    ),
                );
            }
            lines.push(format!(
                "Near copies of a training sequence: {:.1}% of generated and {:.1}% of real sequences. Median distance to the nearest: {} and {}.",
                100.0 * own.near, 100.0 * real.near, number(own.median), number(real.median)
            ));
        }
        Verdict { is_good: passes, headline, reasons: lines }
    }

    /// Metrics of marks are left out where they are undefined because there is one mark or none.
    fn shown(&self) -> impl Iterator<Item = (Metric, &Score)> {
        let has_marks = self.evaluation.scores[&Metric::MarkCrossEntropy].value.map_or(
            self.events.marks().is_some_and(|marks| marks.iter().any(|&mark| mark != marks[0])),
            |surprise| surprise > 0.0,
        );
        let scores = self.evaluation.scores.iter().map(|(&metric, score)| (metric, score));
        scores.filter(move |(metric, _)| has_marks || !metric.is_of_marks())
    }

    fn table(&self) -> Table {
        let mut table =
            Table::new(2, ["metric", "looks at", "value", "± error", "floor", "matched"]);
        for (metric, score) in self.shown() {
            let figures =
                [score.value, score.standard_error, score.floor, score.matched].map(number_or_dash);
            table.rows.push(
                [metric.name().into(), metric.subject().into()]
                    .into_iter()
                    .chain(figures)
                    .collect(),
            );
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let Evaluation { floor_sequences: [first, second], block, sequences, .. } = self.evaluation;
        let source = if self.evaluation.floor_from_train { "training" } else { "other real" };
        let mut notes = vec![format!(
            "Lower is closer. Floor: {first} real against {second} {source} sequences. Matched: against {second} generated ones."
        )];
        if sequences[1] < self.count {
            notes.push(format!(
                "{} was cut at random from {} sequences to {}, the size of the smallest file.",
                self.name, self.count, sequences[1]
            ));
        }
        if block > 1 {
            notes.push(format!(
                "Neighbouring real sequences were resampled together, in blocks of {block}."
            ));
        }
        for (metric, score) in self.shown() {
            notes.extend(score.reason.as_ref().map(|reason| {
                format!("{} is undefined for {}: {reason}.", metric.name(), self.name)
            }));
            notes.extend(score.subsampled.map(|[real, generated]| {
                format!(
                    "{} is of a random subsample: {real} real and {generated} generated sequences.",
                    metric.name()
                )
            }));
        }
        notes
    }
}

/// The one table and its notes: a file's own, or the ranks of several.
fn summary(entries: &[Entry], standings: &[Standing]) -> (Table, Vec<String>) {
    let mut notes = Vec::new();
    for note in entries.iter().flat_map(Entry::notes) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    if let [only] = entries {
        return (only.table(), notes);
    }
    let mut table =
        Table::new(1, ["metric"].into_iter().chain(entries.iter().map(|entry| &entry.name[..])));
    let mut add = |name: &str, cell: &dyn Fn(&Entry, &Standing) -> String| {
        let cells = entries.iter().zip(standings).map(|(entry, standing)| cell(entry, standing));
        table.rows.push([name.into()].into_iter().chain(cells).collect());
    };
    let is_shown =
        |metric: &Metric| entries.iter().flat_map(Entry::shown).any(|shown| shown.0 == *metric);
    for metric in Metric::ALL.into_iter().filter(is_shown) {
        add(metric.name(), &|entry, standing| {
            let score = &entry.evaluation.scores[&metric];
            let rank =
                standing.ranks.get(&metric).map_or(String::new(), |rank| format!(" ({rank})"));
            score.value.map_or("-".into(), |value| {
                format!("{} ± {}{rank}", number(value), number_or_dash(score.standard_error))
            })
        });
    }
    add("mean rank", &|_, standing| format!("{:.2}", standing.mean_rank));
    add("relative score", &|_, standing| format!("{:.2}", standing.relative_score));
    notes[0] = "Lower is closer. Each cell has the value, its standard error and its rank. The relative score is the geometric mean of value over best value.".into();
    (table, notes)
}

pub fn evaluation_text(entries: &[Entry], standings: &[Standing]) -> String {
    let (table, notes) = summary(entries, standings);
    verdict::text(&Vec::from_iter(entries.iter().map(Entry::verdict)), &[table], &notes)
}

pub fn evaluation_page(
    name: &str,
    real: &Events,
    entries: &[Entry],
    standings: &[Standing],
) -> Result<String> {
    let generated = entries.iter().map(|entry| (&entry.name[..], &entry.events));
    let samples = Vec::from_iter([(name, real)].into_iter().chain(generated));
    let (table, notes) = summary(entries, standings);
    let body = html! {
        @for entry in entries { (entry.verdict().markup()) }
        (chart::legend(samples.iter().map(|sample| sample.0)))
        (chart::grid(&sample_charts::charts(&samples)?)?)
        h2 { "Metrics" }
        (table.markup())
        (page::notes(&notes))
    };
    Ok(page::page(&format!("Evaluation against {name}"), body))
}
