use cadlag::events::Sequence;
use cadlag::{Context, Events};
use serde_json::Value;

pub fn golden(name: &str) -> Value {
    let path = format!("{}/tests/golden/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// All numbers in a value, however they are nested.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

pub fn events(rows: &[impl AsRef<[f64]>], horizon: f64) -> Events {
    Events::from_sequences(rows.iter().map(|times| Sequence::new(times.as_ref(), horizon))).unwrap()
}

/// A context for each SIMD level of this machine.
pub fn contexts() -> impl Iterator<Item = Context> {
    cadlag::simd::levels().into_iter().map(|level| Context::default().with_level(level))
}

/// The tolerance is a share of the largest expected magnitude, or of 1 if that is larger.
#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    let scale = expected.iter().fold(1f64, |scale, value| scale.max(value.abs()));
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance * scale,
            "{what}[{at}]: {found}, not {expected}"
        );
    }
}

#[track_caller]
pub fn assert_fails<T>(result: cadlag::Result<T>, words: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(words), "{message}");
}

pub fn mean_and_variance(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (
        mean,
        values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64,
    )
}
