//! Evaluation: metrics by name, forecast scores, the two-sample test and the whole report.

use std::ffi::{CString, c_char};

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at};
use super::pointers::{self, array, array_mut, free, give, give_handle, handle};
use super::sigtpp::cadlag_sigtpp;
use crate::events::Forecasts;
use crate::metrics::{self, Evaluation, ForecastScores, Metric, Options, Samples};
use crate::{Error, Result, memory};

/// The energy distance over the squared horizon. docs/evaluation.md defines each metric.
pub const CADLAG_METRIC_ENERGY: i32 = 0;
/// Exact W1 over the squared horizon.
pub const CADLAG_METRIC_W1: i32 = 1;
/// The distance between expected signatures.
pub const CADLAG_METRIC_SIG_W1: i32 = 2;
/// The distance between the histograms of the log gaps.
pub const CADLAG_METRIC_L_LOG_TAU: i32 = 3;
/// The distance between the rates over time.
pub const CADLAG_METRIC_L_LAMBDA: i32 = 4;
/// The difference in the correlation of gaps by position.
pub const CADLAG_METRIC_PCD: i32 = 5;
/// The difference in the autocorrelation of gaps.
pub const CADLAG_METRIC_ACD: i32 = 6;
/// The distance between the shares of the marks.
pub const CADLAG_METRIC_MARK_FREQUENCY: i32 = 7;
/// The distance between the laws of a mark given the one before it.
pub const CADLAG_METRIC_MARK_TRANSITION: i32 = 8;
/// The cross-entropy of the real marks under the generated transitions.
pub const CADLAG_METRIC_MARK_CROSS_ENTROPY: i32 = 9;
/// The CRPS of the next gap. This and the metrics after it score forecasts.
pub const CADLAG_METRIC_CRPS: i32 = 10;
/// The CRPS with draws cut at the horizon, and with the censored gaps.
pub const CADLAG_METRIC_CENSORED_CRPS: i32 = 11;
/// The mean absolute error of the draws.
pub const CADLAG_METRIC_MAE: i32 = 12;
/// The absolute error of their median.
pub const CADLAG_METRIC_MAE_MED: i32 = 13;
/// The squared error of their mean.
pub const CADLAG_METRIC_MSE_MEAN: i32 = 14;
/// The cross-entropy of the forecasts of the marks.
pub const CADLAG_METRIC_FORECAST_CROSS_ENTROPY: i32 = 15;

/// A metric's value, which `cadlag_evaluate` worked out between the two whole samples.
pub const CADLAG_SCORE_VALUE: i32 = 0;
/// Its bootstrap standard error.
pub const CADLAG_SCORE_STANDARD_ERROR: i32 = 1;
/// Its value between two real samples.
pub const CADLAG_SCORE_FLOOR: i32 = 2;
/// Its value between real and generated samples of the floor's sizes.
pub const CADLAG_SCORE_MATCHED: i32 = 3;

/// Settings of an evaluation. Set `size`, and leave 0 what you do not need.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_evaluate_options {
    /// `sizeof(cadlag_evaluate_options)`.
    pub size: usize,
    /// Names every random choice.
    pub seed: u64,
    /// The neighbouring sequences that are resampled together; 0 to tell from the data.
    pub block: usize,
    /// The most bootstrap replicates; 0 for 100.
    pub replicates: usize,
    /// The permutations of the test; 0 for 999.
    pub permutations: usize,
}

/// The one-step scores of a forecaster on real sequences.
pub struct cadlag_forecast_scores(ForecastScores);

/// Every metric with its error bar and noise floor, the test, and the check for copies.
pub struct cadlag_evaluation {
    evaluation: Evaluation,
    json: CString,
}

fn metric_from(metric: i32) -> Result<Metric> {
    Ok(match metric {
        CADLAG_METRIC_ENERGY => Metric::Energy,
        CADLAG_METRIC_W1 => Metric::W1,
        CADLAG_METRIC_SIG_W1 => Metric::SigW1,
        CADLAG_METRIC_L_LOG_TAU => Metric::LogGaps,
        CADLAG_METRIC_L_LAMBDA => Metric::Rate,
        CADLAG_METRIC_PCD => Metric::Pcd,
        CADLAG_METRIC_ACD => Metric::Acd,
        CADLAG_METRIC_MARK_FREQUENCY => Metric::MarkFrequency,
        CADLAG_METRIC_MARK_TRANSITION => Metric::MarkTransition,
        CADLAG_METRIC_MARK_CROSS_ENTROPY => Metric::MarkCrossEntropy,
        CADLAG_METRIC_CRPS => Metric::Crps,
        CADLAG_METRIC_CENSORED_CRPS => Metric::CensoredCrps,
        CADLAG_METRIC_MAE => Metric::Mae,
        CADLAG_METRIC_MAE_MED => Metric::MaeOfMedian,
        CADLAG_METRIC_MSE_MEAN => Metric::MseOfMean,
        CADLAG_METRIC_FORECAST_CROSS_ENTROPY => Metric::ForecastCrossEntropy,
        _ => {
            return Err(Error::Invalid(format!(
                "metric {metric} is not a CADLAG_METRIC_ constant"
            )));
        }
    })
}

unsafe fn options_from(options: *const cadlag_evaluate_options) -> Result<Options> {
    let usual = Options::default();
    let given = |count: usize| Some(count).filter(|&count| count > 0);
    Ok(pointers::options(options)?.map_or(usual, |options| Options {
        seed: options.seed,
        block: given(options.block),
        replicates: given(options.replicates).unwrap_or(usual.replicates),
        permutations: given(options.permutations).unwrap_or(usual.permutations),
    }))
}

/// One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_metric(
    context: *const cadlag_context,
    metric: i32,
    real: *const cadlag_events,
    generated: *const cadlag_events,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            metric_from(metric)?.between(
                &borrow(context),
                events_at(real, "real")?,
                events_at(generated, "generated")?,
            )
        })
    })
}

/// The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_two_sample_test(
    context: *const cadlag_context,
    real: *const cadlag_events,
    generated: *const cadlag_events,
    options: *const cadlag_evaluate_options,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let (real, generated) = (events_at(real, "real")?, events_at(generated, "generated")?);
            Ok(metrics::two_sample_test(
                &borrow(context),
                real,
                generated,
                &options_from(options)?,
            )?
            .p_value)
        })
    })
}

/// For each sequence of `queries`, `d_N` to the nearest one of `train`.
/// cbindgen:out=[events_count(queries)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_nearest_distances(
    context: *const cadlag_context,
    queries: *const cadlag_events,
    train: *const cadlag_events,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (queries, out) = (events_at(queries, "queries")?, array_mut(out, out_len, "out")?);
        memory::ensure_shape("out", out_len, queries.count(), 1)?;
        let nearest =
            metrics::nearest_distances(&borrow(context), queries, events_at(train, "train")?)?;
        out.iter_mut().zip(nearest).for_each(|(out, [first, _])| *out = first);
        Ok(())
    })
}

/// Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
/// Each sequence may end with one more row, for its censored gap. An infinite draw says that no
/// event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
/// cbindgen:gaps=[rows, draws]
/// cbindgen:optional=[mark_chances]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_forecast_scores_new(
    context: *const cadlag_context,
    real: *const cadlag_events,
    gaps: *const f64,
    rows: usize,
    draws: usize,
    mark_chances: *const f64,
    mark_chances_len: usize,
    out: *mut *mut cadlag_forecast_scores,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let forecasts = Forecasts {
                draws,
                gaps: array(gaps, rows.saturating_mul(draws), "gaps")?.into(),
                mark_chances: pointers::optional(mark_chances, mark_chances_len, "mark_chances")?
                    .map(Into::into),
            };
            ForecastScores::new(&borrow(context), events_at(real, "real")?, &forecasts)
                .map(cadlag_forecast_scores)
        })
    })
}

/// Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_forecast_scores(
    context: *const cadlag_context,
    model: *const cadlag_sigtpp,
    real: *const cadlag_events,
    draws: usize,
    seed: u64,
    out: *mut *mut cadlag_forecast_scores,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let (model, real) = (&handle(model, "model")?.0, events_at(real, "real")?);
            ForecastScores::of(&borrow(context), real, |context, some, first| {
                model.forecast(context, some, draws, seed, first)
            })
            .map(cadlag_forecast_scores)
        })
    })
}

/// One of the metrics from `CADLAG_METRIC_CRPS` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_forecast_scores_value(
    scores: *const cadlag_forecast_scores,
    metric: i32,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| give(out, || handle(scores, "scores")?.0.value(metric_from(metric)?)))
}

/// Frees forecast scores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_forecast_scores_free(scores: *mut cadlag_forecast_scores) {
    free(scores);
}

/// Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
/// may be NULL.
/// cbindgen:optional=[train, forecasts]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluate(
    context: *const cadlag_context,
    real: *const cadlag_events,
    generated: *const cadlag_events,
    train: *const cadlag_events,
    forecasts: *const cadlag_forecast_scores,
    options: *const cadlag_evaluate_options,
    out: *mut *mut cadlag_evaluation,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let samples = Samples {
                real: events_at(real, "real")?,
                generated: events_at(generated, "generated")?,
                train: (!train.is_null()).then(|| events_at(train, "train")).transpose()?,
                forecasts: forecasts.as_ref().map(|scores| &scores.0),
            };
            let evaluation = metrics::evaluate(&borrow(context), samples, &options_from(options)?)?;
            Ok(cadlag_evaluation { json: pointers::json(&evaluation), evaluation })
        })
    })
}

/// One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluation_score(
    evaluation: *const cadlag_evaluation,
    metric: i32,
    score: i32,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let found =
                handle(evaluation, "evaluation")?.evaluation.scores.get(&metric_from(metric)?);
            let found = found.ok_or_else(|| Error::Undefined("no forecasts were given".into()))?;
            let figure = match score {
                CADLAG_SCORE_VALUE => found.value,
                CADLAG_SCORE_STANDARD_ERROR => found.standard_error,
                CADLAG_SCORE_FLOOR => found.floor,
                CADLAG_SCORE_MATCHED => found.matched,
                _ => {
                    return Err(Error::Invalid(format!(
                        "score {score} is not a CADLAG_SCORE_ constant"
                    )));
                }
            };
            figure.ok_or_else(|| {
                Error::Undefined(
                    found.reason.clone().unwrap_or("no resample defines this figure".into()),
                )
            })
        })
    })
}

/// The p-value of the two-sample test.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluation_p_value(
    evaluation: *const cadlag_evaluation,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            Ok(handle(evaluation, "evaluation")?
                .evaluation
                .test
                .clone()
                .map_err(Error::Undefined)?
                .p_value)
        })
    })
}

/// Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluation_json(
    evaluation: *const cadlag_evaluation,
) -> *const c_char {
    evaluation.as_ref().map_or(std::ptr::null(), |handle| handle.json.as_ptr())
}

/// Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
/// cbindgen:evaluations=[count]
/// cbindgen:mean_ranks=[count]
/// cbindgen:relative_scores=[count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluation_compare(
    evaluations: *const *const cadlag_evaluation,
    count: usize,
    mean_ranks: *mut f64,
    relative_scores: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let all = pointers::handles(evaluations, count, "evaluations")?;
        let standings =
            metrics::compare(&Vec::from_iter(all.iter().map(|handle| &handle.evaluation)))?;
        let (ranks, scores) = (
            array_mut(mean_ranks, count, "mean_ranks")?,
            array_mut(relative_scores, count, "relative_scores")?,
        );
        for (at, standing) in standings.iter().enumerate() {
            (ranks[at], scores[at]) = (standing.mean_rank, standing.relative_score);
        }
        Ok(())
    })
}

/// Frees an evaluation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_evaluation_free(evaluation: *mut cadlag_evaluation) {
    free(evaluation);
}
