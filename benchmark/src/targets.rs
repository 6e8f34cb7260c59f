//! The default model beside what it should reach on each set.

use cadlag::metrics::Metric;

use crate::contenders::{DEFAULT, Role, TRAINING_SET, TRUTH};
use crate::results::{Entry, Results};
use crate::tables::{fixed, table};

pub fn all(results: &Results) -> String {
    let own = results.paper_sets().filter_map(|set| results.get(set, DEFAULT));
    let (synthetic, real): (Vec<_>, Vec<_>) = own.partition(|entry| entry.set.is_synthetic());
    table(
        "The default on synthetic sets",
        "set | p of the test, each seed | the true process's p | censored CRPS over the true process's",
        synthetic.into_iter().map(|entry| on_synthetic(results, entry)),
    ) + &table(
        "The default on real sets",
        "set | W1 over the training set's | censored CRPS over the best rival's | count spread over the training set's | seeds that copy",
        real.into_iter().map(|entry| on_real(results, entry)),
    )
}

fn ratio(own: &Entry, other: Option<&Entry>, metric: Metric) -> String {
    fixed(own.value(metric).zip(other.and_then(|other| other.value(metric))).map(|(a, b)| a / b), 3)
}

fn p_values(entry: &Entry) -> String {
    Vec::from_iter(entry.finals.iter().map(|record| fixed(record.scores.p_value, 3))).join(", ")
}

fn on_synthetic(results: &Results, own: &Entry) -> Vec<String> {
    let truth = results.get(own.set, TRUTH);
    vec![
        own.set.name.clone(),
        p_values(own),
        truth.map_or(fixed(None, 0), p_values),
        ratio(own, truth, Metric::CensoredCrps),
    ]
}

fn on_real(results: &Results, own: &Entry) -> Vec<String> {
    let rivals = results
        .on(own.set, Role::Model)
        .into_iter()
        .filter(|other| other.contender.name != DEFAULT);
    let crps = |entry: &Entry| entry.value(Metric::CensoredCrps).unwrap_or(f64::INFINITY);
    let best = rivals.min_by(|a, b| crps(a).total_cmp(&crps(b)));
    let name = best.map_or(String::new(), |best| format!(" ({})", best.contender.name));
    vec![
        own.set.name.clone(),
        ratio(own, results.get(own.set, TRAINING_SET), Metric::W1),
        ratio(own, best, Metric::CensoredCrps) + &name,
        fixed(own.mean(|record| record.scores.spread), 3),
        own.finals.iter().filter(|record| record.scores.is_copying).count().to_string(),
    ]
}
