// Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT.
#pragma once

#include <tuple>

#include "support.hpp"

namespace cadlag {

/// The `CADLAG_ANCHOR_` constants.
enum class Anchor : int32_t {
    /// The embedded path stops at the last event.
    free = CADLAG_ANCHOR_FREE,
    /// The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
    residual = CADLAG_ANCHOR_RESIDUAL,
    /// The path goes on to that vertex and then to `(horizon, 0)`.
    closed = CADLAG_ANCHOR_CLOSED,
};

/// The `CADLAG_ERROR_` constants.
enum class ErrorCode : int32_t {
    /// An argument is outside what the call accepts.
    invalid = CADLAG_ERROR_INVALID,
    /// The request is past a stated limit, or would not fit in memory.
    too_large = CADLAG_ERROR_TOO_LARGE,
    /// A file could not be read or written.
    io = CADLAG_ERROR_IO,
    /// A file is damaged, or is not of the kind that was expected.
    format = CADLAG_ERROR_FORMAT,
    /// A back end is missing, or failed.
    backend = CADLAG_ERROR_BACKEND,
    /// The data do not define the figure.
    undefined = CADLAG_ERROR_UNDEFINED,
    /// The context was cancelled.
    cancelled = CADLAG_ERROR_CANCELLED,
    /// A fault in cadlag itself.
    internal = CADLAG_ERROR_INTERNAL,
};

/// The `CADLAG_METRIC_` constants.
enum class Metric : int32_t {
    /// The energy distance over the squared horizon. docs/evaluation.md defines each metric.
    energy = CADLAG_METRIC_ENERGY,
    /// Exact W1 over the squared horizon.
    w1 = CADLAG_METRIC_W1,
    /// The distance between expected signatures.
    sig_w1 = CADLAG_METRIC_SIG_W1,
    /// The distance between the histograms of the log gaps.
    l_log_tau = CADLAG_METRIC_L_LOG_TAU,
    /// The distance between the rates over time.
    l_lambda = CADLAG_METRIC_L_LAMBDA,
    /// The difference in the correlation of gaps by position.
    pcd = CADLAG_METRIC_PCD,
    /// The difference in the autocorrelation of gaps.
    acd = CADLAG_METRIC_ACD,
    /// The distance between the shares of the marks.
    mark_frequency = CADLAG_METRIC_MARK_FREQUENCY,
    /// The distance between the laws of a mark given the one before it.
    mark_transition = CADLAG_METRIC_MARK_TRANSITION,
    /// The cross-entropy of the real marks under the generated transitions.
    mark_cross_entropy = CADLAG_METRIC_MARK_CROSS_ENTROPY,
    /// The CRPS of the next gap. This and the metrics after it score forecasts.
    crps = CADLAG_METRIC_CRPS,
    /// The CRPS with draws cut at the horizon, and with the censored gaps.
    censored_crps = CADLAG_METRIC_CENSORED_CRPS,
    /// The mean absolute error of the draws.
    mae = CADLAG_METRIC_MAE,
    /// The absolute error of their median.
    mae_med = CADLAG_METRIC_MAE_MED,
    /// The squared error of their mean.
    mse_mean = CADLAG_METRIC_MSE_MEAN,
    /// The cross-entropy of the forecasts of the marks.
    forecast_cross_entropy = CADLAG_METRIC_FORECAST_CROSS_ENTROPY,
};

/// The `CADLAG_SCORE_` constants.
enum class Score : int32_t {
    /// A metric's value, which `cadlag_evaluate` worked out between the two whole samples.
    value = CADLAG_SCORE_VALUE,
    /// Its bootstrap standard error.
    standard_error = CADLAG_SCORE_STANDARD_ERROR,
    /// Its value between two real samples.
    floor = CADLAG_SCORE_FLOOR,
    /// Its value between real and generated samples of the floor's sizes.
    matched = CADLAG_SCORE_MATCHED,
};

/// The `CADLAG_BACKEND_` constants.
enum class Backend : int32_t {
    /// Fused SIMD code inside the library. It needs nothing else.
    native = CADLAG_BACKEND_NATIVE,
    /// ONNX Runtime on the CPU. The variable `CADLAG_ONNXRUNTIME` names its library.
    onnx_cpu = CADLAG_BACKEND_ONNX_CPU,
    /// ONNX Runtime's CUDA provider.
    onnx_cuda = CADLAG_BACKEND_ONNX_CUDA,
};

/// The `CADLAG_LINK_` constants.
enum class Link : int32_t {
    /// The intensity is the baseline plus the kernels, none of which may be negative.
    linear = CADLAG_LINK_LINEAR,
    /// It is that sum `x`, or 0 where `x` is negative.
    relu = CADLAG_LINK_RELU,
    /// It is `scale * ln(1 + exp(x / scale))`.
    softplus = CADLAG_LINK_SOFTPLUS,
};

/// The `CADLAG_BASIS_` constants.
enum class Basis : int32_t {
    /// The signature: an entry for each word.
    words = CADLAG_BASIS_WORDS,
    /// The log-signature's coefficients at the Lyndon words.
    lyndon_words = CADLAG_BASIS_LYNDON_WORDS,
    /// The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
    lyndon_brackets = CADLAG_BASIS_LYNDON_BRACKETS,
};

/// The `CADLAG_CLOCK_` constants.
enum class Clock : int32_t {
    /// Time counts from the start of one window, and ends at the model's horizon.
    window = CADLAG_CLOCK_WINDOW,
    /// Time has no end: the model sees it through windows that start later and later.
    rolling = CADLAG_CLOCK_ROLLING,
};

namespace low {

using context_owner = Owner<cadlag_context, cadlag_context_free>;
using edit_owner = Owner<cadlag_edit, cadlag_edit_free>;
using evaluation_owner = Owner<cadlag_evaluation, cadlag_evaluation_free>;
using events_owner = Owner<cadlag_events, cadlag_events_free>;
using fit_owner = Owner<cadlag_fit, cadlag_fit_free>;
using forecast_scores_owner = Owner<cadlag_forecast_scores, cadlag_forecast_scores_free>;
using mutate_owner = Owner<cadlag_mutate, cadlag_mutate_free>;
using mutate_stream_owner = Owner<cadlag_mutate_stream, cadlag_mutate_stream_free>;
using process_owner = Owner<cadlag_process, cadlag_process_free>;
using process_stream_owner = Owner<cadlag_process_stream, cadlag_process_stream_free>;
using signature_plan_owner = Owner<cadlag_signature_plan, cadlag_signature_plan_free>;
using signature_stream_f32_owner = Owner<cadlag_signature_stream_f32, cadlag_signature_stream_f32_free>;
using signature_stream_f64_owner = Owner<cadlag_signature_stream_f64, cadlag_signature_stream_f64_free>;
using sigtpp_owner = Owner<cadlag_sigtpp, cadlag_sigtpp_free>;
using sigtpp_stream_owner = Owner<cadlag_sigtpp_stream, cadlag_sigtpp_stream_free>;

/// Makes a context with `threads` threads; 0 means one for each core.
inline auto context_new(size_t threads) {
    ensure_compatible();
    cadlag_context *out = nullptr;
    check(cadlag_context_new(threads, &out));
    return context_owner(out);
}

/// A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
/// Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
/// the context, and a signal handler may set it.
inline auto context_share(const cadlag_context *parent, const int32_t *interrupt) {
    ensure_compatible();
    cadlag_context *out = nullptr;
    check(cadlag_context_share(parent, interrupt, &out));
    return context_owner(out);
}

/// While `cancelled` is not 0, running and later calls on the context end with
/// `CADLAG_ERROR_CANCELLED`. Any thread may call this.
inline auto context_set_cancelled(const cadlag_context *context, bool cancelled) {
    ensure_open(context, "context");
    cadlag_context_set_cancelled(context, static_cast<int32_t>(cancelled));
}

/// The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
/// `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
inline auto events_embed(const cadlag_events *events, Anchor anchor) {
    ensure_open(events, "events");
    Array<double, 2> points_made;
    points_made.allocate({cadlag_events_len(events) + cadlag_events_count(events) + static_cast<size_t>(anchor) * cadlag_events_count(events), 2});
    const Span<double, 2> points = points_made.span();
    Array<size_t, 1> offsets_made;
    offsets_made.allocate({cadlag_events_count(events) + 1});
    const Span<size_t, 1> offsets = offsets_made.span();
    const size_t points_len = points.size();
    const size_t offsets_len = offsets.size();
    check(cadlag_events_embed(events, static_cast<int32_t>(anchor), points.data(), points_len, offsets.data(), offsets_len));
    return std::make_tuple(std::move(points_made), std::move(offsets_made));
}

/// The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
inline auto events_from_embedding(Span<const double, 2> points, Span<const size_t, 1> offsets) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), 2}, "points");
    cadlag_events *out = nullptr;
    check(cadlag_events_from_embedding(points.data(), len, offsets.data(), count, &out));
    return events_owner(out);
}

/// The bins and the marks of `cadlag_events_bin`.
inline auto events_bin_shape(const cadlag_events *events, double width) {
    ensure_open(events, "events");
    size_t bins = 0;
    size_t marks = 0;
    check(cadlag_events_bin_shape(events, width, &bins, &marks));
    return std::make_tuple(bins, marks);
}

/// Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
/// too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
inline auto events_bin(const cadlag_events *events, double width, size_t bins, size_t marks, std::optional<Span<uint32_t, 3>> into = {}) {
    ensure_open(events, "events");
    Array<uint32_t, 3> out_made;
    if (!into) out_made.allocate({cadlag_events_count(events), static_cast<size_t>(bins), static_cast<size_t>(marks)});
    const Span<uint32_t, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {cadlag_events_count(events), static_cast<size_t>(bins), static_cast<size_t>(marks)}, "out");
    const size_t out_len = out.size();
    check(cadlag_events_bin(events, width, out.data(), out_len));
    return out_made;
}

/// One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
inline auto metric(const cadlag_context *context, Metric metric, const cadlag_events *real, const cadlag_events *generated) {
    ensure_open(real, "real");
    ensure_open(generated, "generated");
    double out = 0;
    check(cadlag_metric(context, static_cast<int32_t>(metric), real, generated, &out));
    return out;
}

/// The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
inline auto two_sample_test(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, uint64_t seed, size_t block, size_t replicates, size_t permutations) {
    ensure_open(real, "real");
    ensure_open(generated, "generated");
    double out = 0;
    const cadlag_evaluate_options options{sizeof(cadlag_evaluate_options), seed, block, replicates, permutations};
    check(cadlag_two_sample_test(context, real, generated, &options, &out));
    return out;
}

/// For each sequence of `queries`, `d_N` to the nearest one of `train`.
inline auto nearest_distances(const cadlag_context *context, const cadlag_events *queries, const cadlag_events *train, std::optional<Span<double, 1>> into = {}) {
    ensure_open(queries, "queries");
    ensure_open(train, "train");
    Array<double, 1> out_made;
    if (!into) out_made.allocate({cadlag_events_count(queries)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_nearest_distances(context, queries, train, out.data(), out_len));
    return out_made;
}

/// Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
/// Each sequence may end with one more row, for its censored gap. An infinite draw says that no
/// event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
inline auto forecast_scores_new(const cadlag_context *context, const cadlag_events *real, Span<const double, 2> gaps, Span<const double, 1> mark_chances) {
    ensure_open(real, "real");
    [[maybe_unused]] const size_t rows = gaps.extent(0);
    [[maybe_unused]] const size_t draws = gaps.extent(1);
    [[maybe_unused]] const size_t mark_chances_len = mark_chances.extent(0);
    ensure_shape(gaps, {static_cast<size_t>(rows), static_cast<size_t>(draws)}, "gaps");
    cadlag_forecast_scores *out = nullptr;
    check(cadlag_forecast_scores_new(context, real, gaps.data(), rows, draws, mark_chances.data(), mark_chances_len, &out));
    return forecast_scores_owner(out);
}

/// Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
inline auto sigtpp_forecast_scores(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *real, size_t draws, uint64_t seed) {
    ensure_open(model, "model");
    ensure_open(real, "real");
    cadlag_forecast_scores *out = nullptr;
    check(cadlag_sigtpp_forecast_scores(context, model, real, draws, seed, &out));
    return forecast_scores_owner(out);
}

/// One of the metrics from `CADLAG_METRIC_CRPS` on.
inline auto forecast_scores_value(const cadlag_forecast_scores *scores, Metric metric) {
    ensure_open(scores, "scores");
    double out = 0;
    check(cadlag_forecast_scores_value(scores, static_cast<int32_t>(metric), &out));
    return out;
}

/// Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
/// may be NULL.
inline auto evaluate(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, const cadlag_events *train, const cadlag_forecast_scores *forecasts, uint64_t seed, size_t block, size_t replicates, size_t permutations) {
    ensure_open(real, "real");
    ensure_open(generated, "generated");
    cadlag_evaluation *out = nullptr;
    const cadlag_evaluate_options options{sizeof(cadlag_evaluate_options), seed, block, replicates, permutations};
    check(cadlag_evaluate(context, real, generated, train, forecasts, &options, &out));
    return evaluation_owner(out);
}

/// One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
inline auto evaluation_score(const cadlag_evaluation *evaluation, Metric metric, Score score) {
    ensure_open(evaluation, "evaluation");
    double out = 0;
    check(cadlag_evaluation_score(evaluation, static_cast<int32_t>(metric), static_cast<int32_t>(score), &out));
    return out;
}

/// The p-value of the two-sample test.
inline auto evaluation_p_value(const cadlag_evaluation *evaluation) {
    ensure_open(evaluation, "evaluation");
    double out = 0;
    check(cadlag_evaluation_p_value(evaluation, &out));
    return out;
}

/// Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
inline auto evaluation_json(const cadlag_evaluation *evaluation) {
    ensure_open(evaluation, "evaluation");
    return lent_text(cadlag_evaluation_json(evaluation));
}

/// Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
inline auto evaluation_compare(Span<const cadlag_evaluation *const> evaluations) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = evaluations.extent(0);
    Array<double, 1> mean_ranks_made;
    mean_ranks_made.allocate({static_cast<size_t>(count)});
    const Span<double, 1> mean_ranks = mean_ranks_made.span();
    Array<double, 1> relative_scores_made;
    relative_scores_made.allocate({static_cast<size_t>(count)});
    const Span<double, 1> relative_scores = relative_scores_made.span();
    check(cadlag_evaluation_compare(evaluations.data(), count, mean_ranks.data(), relative_scores.data()));
    return std::make_tuple(std::move(mean_ranks_made), std::move(relative_scores_made));
}

/// Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
/// `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
inline auto events_new(Span<const double, 1> times, Span<const int32_t, 1> marks, Span<const size_t, 1> offsets, double horizon) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = times.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    if (marks.data()) ensure_shape(marks, {static_cast<size_t>(len)}, "marks");
    cadlag_events *out = nullptr;
    check(cadlag_events_new(times.data(), marks.data(), len, offsets.data(), count, horizon, &out));
    return events_owner(out);
}

/// Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
/// sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
/// or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
inline auto events_from_rows(Span<const double, 1> times, Span<const int32_t, 1> marks, Span<const int32_t, 1> sequences, int32_t base, Span<const double, 1> horizons, const std::vector<std::string> &labels, const std::optional<std::string> &unit) {
    ensure_compatible();
    const auto labels_texts = texts(labels, "labels");
    [[maybe_unused]] const size_t label_count = labels.size();
    [[maybe_unused]] const size_t len = times.extent(0);
    [[maybe_unused]] const size_t count = horizons.extent(0);
    if (marks.data()) ensure_shape(marks, {static_cast<size_t>(len)}, "marks");
    if (sequences.data()) ensure_shape(sequences, {static_cast<size_t>(len)}, "sequences");
    cadlag_events *out = nullptr;
    check(cadlag_events_from_rows(times.data(), marks.data(), sequences.data(), len, base, horizons.data(), count, labels_texts.data(), label_count, unit ? c_text(*unit, "unit") : nullptr, &out));
    return events_owner(out);
}

/// Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
/// subtracted before the times become seconds, so epoch stamps lose nothing.
inline auto events_from_nanoseconds(Span<const int64_t, 1> stamps, Span<const int32_t, 1> marks, Span<const size_t, 1> offsets, Span<const int64_t, 1> origins, int64_t horizon) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = stamps.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    if (marks.data()) ensure_shape(marks, {static_cast<size_t>(len)}, "marks");
    ensure_shape(origins, {static_cast<size_t>(count)}, "origins");
    cadlag_events *out = nullptr;
    check(cadlag_events_from_nanoseconds(stamps.data(), marks.data(), len, offsets.data(), origins.data(), count, horizon, &out));
    return events_owner(out);
}

/// A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
/// NULL for none.
inline auto events_with_names(const cadlag_events *events, const std::vector<std::string> &labels, const std::optional<std::string> &unit) {
    ensure_open(events, "events");
    const auto labels_texts = texts(labels, "labels");
    [[maybe_unused]] const size_t label_count = labels.size();
    cadlag_events *out = nullptr;
    check(cadlag_events_with_names(events, labels_texts.data(), label_count, unit ? c_text(*unit, "unit") : nullptr, &out));
    return events_owner(out);
}

/// A copy of the `chosen` sequences, in that order.
inline auto events_select(const cadlag_events *events, Span<const size_t, 1> chosen) {
    ensure_open(events, "events");
    [[maybe_unused]] const size_t count = chosen.extent(0);
    cadlag_events *out = nullptr;
    check(cadlag_events_select(events, chosen.data(), count, &out));
    return events_owner(out);
}

/// Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
inline auto events_load(const std::string &path) {
    ensure_compatible();
    cadlag_events *out = nullptr;
    check(cadlag_events_load(c_text(path, "path"), &out));
    return events_owner(out);
}

/// Writes an event file, whole or not at all. `path` is UTF-8.
inline auto events_save(const cadlag_events *events, const std::string &path) {
    ensure_open(events, "events");
    check(cadlag_events_save(events, c_text(path, "path")));
}

/// The number of sequences; 0 for NULL.
inline auto events_count(const cadlag_events *events) {
    ensure_open(events, "events");
    return static_cast<size_t>(cadlag_events_count(events));
}

/// The number of events in all sequences together; 0 for NULL.
inline auto events_len(const cadlag_events *events) {
    ensure_open(events, "events");
    return static_cast<size_t>(cadlag_events_len(events));
}

/// The memory that the events take, for a host's garbage collector; 0 for NULL.
inline auto events_bytes(const cadlag_events *events) {
    ensure_open(events, "events");
    return static_cast<size_t>(cadlag_events_bytes(events));
}

/// Where each sequence starts, and then the total: `count + 1` entries.
inline auto events_offsets(const cadlag_events *events) {
    ensure_open(events, "events");
    return lent(cadlag_events_offsets(events), {cadlag_events_count(events) + 1});
}

/// The times of all sequences, one after the other: `len` entries.
inline auto events_times(const cadlag_events *events) {
    ensure_open(events, "events");
    return lent(cadlag_events_times(events), {cadlag_events_len(events)});
}

/// The mark of each time, or NULL if the events have none.
inline auto events_marks(const cadlag_events *events) {
    ensure_open(events, "events");
    return lent(cadlag_events_marks(events), {cadlag_events_len(events)});
}

/// Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
inline auto events_sequences(const cadlag_events *events, int32_t base, std::optional<Span<int32_t, 1>> into = {}) {
    ensure_open(events, "events");
    Array<int32_t, 1> out_made;
    if (!into) out_made.allocate({cadlag_events_len(events)});
    const Span<int32_t, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_events_sequences(events, base, out.data(), out_len));
    return out_made;
}

/// Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
/// says that this is not known.
inline auto events_origin(const cadlag_events *events, size_t sequence) {
    ensure_open(events, "events");
    int64_t out = 0;
    check(cadlag_events_origin(events, sequence, &out));
    return out;
}

/// The horizon of each sequence: `count` entries.
inline auto events_horizons(const cadlag_events *events) {
    ensure_open(events, "events");
    return lent(cadlag_events_horizons(events), {cadlag_events_count(events)});
}

/// The name of `mark`, or NULL if it has none.
inline auto events_label(const cadlag_events *events, int32_t mark) {
    ensure_open(events, "events");
    return lent_text(cadlag_events_label(events, mark));
}

/// The unit of time, or NULL if it is not known.
inline auto events_unit(const cadlag_events *events) {
    ensure_open(events, "events");
    return lent_text(cadlag_events_unit(events));
}

/// The library's version, as `major.minor.patch`.
inline auto version() {
    return lent_text(cadlag_version());
}

/// Fails unless this library can serve a program that was written for version `wanted`. Pass
/// `CADLAG_VERSION`.
inline auto version_check(const std::string &wanted) {
    check(cadlag_version_check(c_text(wanted, "wanted")));
}

/// Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
/// from a failed allocation of their own.
inline auto memory_check(double bytes) {
    ensure_compatible();
    check(cadlag_memory_check(bytes));
}

/// `d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
/// in every distance, both samples must share one horizon.
inline auto distance_matrix(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, std::optional<Span<double, 2>> into = {}) {
    ensure_open(first, "first");
    ensure_open(second, "second");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({cadlag_events_count(first), cadlag_events_count(second)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {cadlag_events_count(first), cadlag_events_count(second)}, "out");
    const size_t out_len = out.size();
    check(cadlag_distance_matrix(context, first, second, out.data(), out_len));
    return out_made;
}

/// The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
/// squared horizon.
inline auto energy_distance(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second) {
    ensure_open(first, "first");
    ensure_open(second, "second");
    double out = 0;
    check(cadlag_energy_distance(context, first, second, &out));
    return out;
}

/// The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
inline auto wasserstein(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second) {
    ensure_open(first, "first");
    ensure_open(second, "second");
    double out = 0;
    check(cadlag_wasserstein(context, first, second, &out));
    return out;
}

/// Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
inline auto sig_w1(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second) {
    ensure_open(first, "first");
    ensure_open(second, "second");
    double out = 0;
    check(cadlag_sig_w1(context, first, second, &out));
    return out;
}

/// Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
inline auto mutate_open(const std::string &path, Backend backend, size_t memory_limit, uint32_t device) {
    ensure_compatible();
    cadlag_mutate *out = nullptr;
    const cadlag_open_options options{sizeof(cadlag_open_options), memory_limit, device};
    check(cadlag_mutate_open(c_text(path, "path"), static_cast<int32_t>(backend), &options, &out));
    return mutate_owner(out);
}

/// The numbers in a frame; 0 for NULL.
inline auto mutate_channels(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_mutate_channels(model));
}

/// The hidden processes; 0 for NULL.
inline auto mutate_latents(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_mutate_latents(model));
}

/// The known inputs; 0 for NULL.
inline auto mutate_inputs(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_mutate_inputs(model));
}

/// The steps of the past that drive a process; 0 for NULL.
inline auto mutate_lags(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_mutate_lags(model));
}

/// The environments, the reference included; 0 for NULL.
inline auto mutate_environments(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_mutate_environments(model));
}

/// The settings, the names and all findings as JSON. It lives as long as the model, and is empty
/// for NULL.
inline auto mutate_json(const cadlag_mutate *model) {
    ensure_open(model, "model");
    return lent_text(cadlag_mutate_json(model));
}

/// The latents of each frame. Both lengths count numbers.
inline auto mutate_encode(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> frames, std::optional<Span<float, 2>> into = {}) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t len = frames.extent(0);
    ensure_shape(frames, {static_cast<size_t>(len), cadlag_mutate_channels(model)}, "frames");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(len), cadlag_mutate_latents(model)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(len), cadlag_mutate_latents(model)}, "out");
    const size_t frames_len = frames.size();
    const size_t out_len = out.size();
    check(cadlag_mutate_encode(context, model, frames.data(), frames_len, out.data(), out_len));
    return out_made;
}

/// The frame of each row of latents.
inline auto mutate_decode(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> latents, std::optional<Span<float, 2>> into = {}) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t len = latents.extent(0);
    ensure_shape(latents, {static_cast<size_t>(len), cadlag_mutate_latents(model)}, "latents");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(len), cadlag_mutate_channels(model)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(len), cadlag_mutate_channels(model)}, "out");
    const size_t latents_len = latents.size();
    const size_t out_len = out.size();
    check(cadlag_mutate_decode(context, model, latents.data(), latents_len, out.data(), out_len));
    return out_made;
}

/// The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
/// entries, and counts frames. Before a trial, latents and inputs count as 0.
inline auto mutate_intensity(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> latents, Span<const size_t, 1> offsets, Span<const float, 2> inputs, size_t environment, std::optional<Span<float, 2>> into = {}) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t len = latents.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    [[maybe_unused]] const size_t input_frames = inputs.extent(0);
    ensure_shape(latents, {static_cast<size_t>(len), cadlag_mutate_latents(model)}, "latents");
    if (inputs.data()) ensure_shape(inputs, {static_cast<size_t>(input_frames), cadlag_mutate_inputs(model)}, "inputs");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(len), cadlag_mutate_latents(model)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(len), cadlag_mutate_latents(model)}, "out");
    const size_t latents_len = latents.size();
    const size_t inputs_len = inputs.size();
    const size_t out_len = out.size();
    const cadlag_given given{sizeof(cadlag_given), inputs.data(), inputs_len, environment};
    check(cadlag_mutate_intensity(context, model, latents.data(), latents_len, offsets.data(), count, &given, out.data(), out_len));
    return out_made;
}

/// Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
/// it also writes each process's error of forecast, in its own deviations.
inline auto mutate_score(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> frames, Span<const size_t, 1> offsets, Span<const float, 2> inputs, size_t environment, bool want_innovations) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t len = frames.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    [[maybe_unused]] const size_t input_frames = inputs.extent(0);
    ensure_shape(frames, {static_cast<size_t>(len), cadlag_mutate_channels(model)}, "frames");
    if (inputs.data()) ensure_shape(inputs, {static_cast<size_t>(input_frames), cadlag_mutate_inputs(model)}, "inputs");
    Array<float, 2> innovations_made;
    if (want_innovations) innovations_made.allocate({static_cast<size_t>(len), cadlag_mutate_latents(model)});
    const Span<float, 2> innovations = innovations_made.span();
    Array<float, 1> out_made;
    out_made.allocate({static_cast<size_t>(len)});
    const Span<float, 1> out = out_made.span();
    const size_t frames_len = frames.size();
    const size_t inputs_len = inputs.size();
    const size_t innovations_len = innovations.size();
    const size_t out_len = out.size();
    const cadlag_given given{sizeof(cadlag_given), inputs.data(), inputs_len, environment};
    check(cadlag_mutate_score(context, model, frames.data(), frames_len, offsets.data(), count, &given, innovations.data(), innovations_len, out.data(), out_len));
    return std::make_tuple(std::move(innovations_made), std::move(out_made));
}

/// Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
/// are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
inline auto mutate_simulate(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> history, Span<const float, 2> inputs, size_t environment, size_t steps, uint64_t seed, uint64_t first, size_t trials, std::optional<Span<float, 3>> into = {}) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t known = history.extent(0);
    [[maybe_unused]] const size_t input_frames = inputs.extent(0);
    if (history.data()) ensure_shape(history, {static_cast<size_t>(known), cadlag_mutate_latents(model)}, "history");
    if (inputs.data()) ensure_shape(inputs, {static_cast<size_t>(input_frames), cadlag_mutate_inputs(model)}, "inputs");
    Array<float, 3> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(trials), static_cast<size_t>(steps), cadlag_mutate_latents(model)});
    const Span<float, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(trials), static_cast<size_t>(steps), cadlag_mutate_latents(model)}, "out");
    const size_t history_len = history.size();
    const size_t inputs_len = inputs.size();
    const size_t out_len = out.size();
    const cadlag_given given{sizeof(cadlag_given), inputs.data(), inputs_len, environment};
    check(cadlag_mutate_simulate(context, model, history.data(), history_len, &given, steps, seed, first, out.data(), out_len));
    return out_made;
}

/// Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
inline auto mutate_intervene(const cadlag_context *context, const cadlag_mutate *model, Span<const float, 2> history, Span<const float, 2> inputs, size_t environment, Span<const cadlag_edit *const> edits, size_t steps, uint64_t seed, uint64_t first, size_t trials, std::optional<Span<float, 3>> into = {}) {
    ensure_open(model, "model");
    [[maybe_unused]] const size_t edits_len = edits.extent(0);
    [[maybe_unused]] const size_t known = history.extent(0);
    [[maybe_unused]] const size_t input_frames = inputs.extent(0);
    if (history.data()) ensure_shape(history, {static_cast<size_t>(known), cadlag_mutate_latents(model)}, "history");
    if (inputs.data()) ensure_shape(inputs, {static_cast<size_t>(input_frames), cadlag_mutate_inputs(model)}, "inputs");
    Array<float, 3> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(trials), static_cast<size_t>(steps), cadlag_mutate_latents(model)});
    const Span<float, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(trials), static_cast<size_t>(steps), cadlag_mutate_latents(model)}, "out");
    const size_t history_len = history.size();
    const size_t inputs_len = inputs.size();
    const size_t out_len = out.size();
    const cadlag_given given{sizeof(cadlag_given), inputs.data(), inputs_len, environment};
    check(cadlag_mutate_intervene(context, model, history.data(), history_len, &given, edits.data(), edits_len, steps, seed, first, out.data(), out_len));
    return out_made;
}

/// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
/// are the last sources, and their first lag is the target's own step.
inline auto mutate_kernel(const cadlag_mutate *model, size_t environment, std::optional<Span<float, 3>> into = {}) {
    ensure_open(model, "model");
    Array<float, 3> out_made;
    if (!into) out_made.allocate({cadlag_mutate_lags(model), cadlag_mutate_latents(model), cadlag_mutate_latents(model) + cadlag_mutate_inputs(model)});
    const Span<float, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {cadlag_mutate_lags(model), cadlag_mutate_latents(model), cadlag_mutate_latents(model) + cadlag_mutate_inputs(model)}, "out");
    const size_t out_len = out.size();
    check(cadlag_mutate_kernel(model, environment, out.data(), out_len));
    return out_made;
}

/// Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
/// An edge is declared at a p-value of 0.01 or less.
inline auto mutate_edges(const cadlag_mutate *model, size_t environment) {
    ensure_open(model, "model");
    Array<float, 2> gain_made;
    gain_made.allocate({cadlag_mutate_latents(model), cadlag_mutate_latents(model) + cadlag_mutate_inputs(model)});
    const Span<float, 2> gain = gain_made.span();
    Array<float, 2> p_values_made;
    p_values_made.allocate({cadlag_mutate_latents(model), cadlag_mutate_latents(model) + cadlag_mutate_inputs(model)});
    const Span<float, 2> p_values = p_values_made.span();
    const size_t len = gain.size();
    check(cadlag_mutate_edges(model, environment, gain.data(), p_values.data(), len));
    return std::make_tuple(std::move(gain_made), std::move(p_values_made));
}

/// Holds `process` at `value`.
inline auto edit_clamp(size_t process, float value) {
    ensure_compatible();
    cadlag_edit *out = nullptr;
    check(cadlag_edit_clamp(process, value, &out));
    return edit_owner(out);
}

/// Adds `by` to `process` at each step.
inline auto edit_shift(size_t process, float by) {
    ensure_compatible();
    cadlag_edit *out = nullptr;
    check(cadlag_edit_shift(process, by, &out));
    return edit_owner(out);
}

/// Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
inline auto edit_scale(size_t target, size_t source, float factor) {
    ensure_compatible();
    cadlag_edit *out = nullptr;
    check(cadlag_edit_scale(target, source, factor, &out));
    return edit_owner(out);
}

/// A stream with an empty past, under the dynamics of `environment`.
inline auto mutate_stream_new(const cadlag_mutate *model, size_t environment) {
    ensure_open(model, "model");
    cadlag_mutate_stream *out = nullptr;
    check(cadlag_mutate_stream_new(model, environment, &out));
    return mutate_stream_owner(out);
}

/// The hidden processes; 0 for NULL.
inline auto mutate_stream_latents(const cadlag_mutate_stream *stream) {
    ensure_open(stream, "stream");
    return static_cast<size_t>(cadlag_mutate_stream_latents(stream));
}

/// Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
/// scores the frame.
inline auto mutate_stream_push(cadlag_mutate_stream *stream, Span<const float, 1> frame, Span<const float, 1> inputs, bool want_log_likelihood, std::optional<Span<float, 1>> into = {}) {
    ensure_open(stream, "stream");
    [[maybe_unused]] const size_t frame_len = frame.extent(0);
    [[maybe_unused]] const size_t inputs_len = inputs.extent(0);
    Array<float, 1> out_made;
    if (!into) out_made.allocate({cadlag_mutate_stream_latents(stream)});
    const Span<float, 1> out = into ? *into : out_made.span();
    float log_likelihood = 0;
    const size_t out_len = out.size();
    check(cadlag_mutate_stream_push(stream, frame.data(), frame_len, inputs.data(), inputs_len, out.data(), out_len, want_log_likelihood ? &log_likelihood : nullptr));
    return std::make_tuple(std::move(out_made), log_likelihood);
}

/// The mean of the next frame's latents, given that frame's inputs.
inline auto mutate_stream_intensity(cadlag_mutate_stream *stream, Span<const float, 1> inputs, std::optional<Span<float, 1>> into = {}) {
    ensure_open(stream, "stream");
    [[maybe_unused]] const size_t inputs_len = inputs.extent(0);
    Array<float, 1> out_made;
    if (!into) out_made.allocate({cadlag_mutate_stream_latents(stream)});
    const Span<float, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_mutate_stream_intensity(stream, inputs.data(), inputs_len, out.data(), out_len));
    return out_made;
}

/// Forgets the past.
inline auto mutate_stream_reset(cadlag_mutate_stream *stream) {
    ensure_open(stream, "stream");
    check(cadlag_mutate_stream_reset(stream));
}

/// Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
inline auto backend_check(Backend backend, size_t memory_limit, uint32_t device) {
    ensure_compatible();
    const cadlag_open_options options{sizeof(cadlag_open_options), memory_limit, device};
    check(cadlag_backend_check(static_cast<int32_t>(backend), &options));
}

/// A Hawkes process in which an event of mark `j` adds
/// `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
/// An explosive process is refused.
inline auto hawkes_exponential_new(Span<const double, 1> baseline, Span<const double, 2> branching, Span<const double, 2> decay) {
    ensure_compatible();
    [[maybe_unused]] const size_t dimension = baseline.extent(0);
    ensure_shape(branching, {static_cast<size_t>(dimension), static_cast<size_t>(dimension)}, "branching");
    ensure_shape(decay, {static_cast<size_t>(dimension), static_cast<size_t>(dimension)}, "decay");
    cadlag_process *out = nullptr;
    check(cadlag_hawkes_exponential_new(dimension, baseline.data(), branching.data(), decay.data(), &out));
    return process_owner(out);
}

/// A Poisson process with one constant rate for each mark.
inline auto poisson_new(Span<const double, 1> rates) {
    ensure_compatible();
    [[maybe_unused]] const size_t dimension = rates.extent(0);
    cadlag_process *out = nullptr;
    check(cadlag_poisson_new(dimension, rates.data(), &out));
    return process_owner(out);
}

/// A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
inline auto gamma_renewal_new(Span<const double, 1> rates, double shape) {
    ensure_compatible();
    [[maybe_unused]] const size_t dimension = rates.extent(0);
    cadlag_process *out = nullptr;
    check(cadlag_gamma_renewal_new(dimension, rates.data(), shape, &out));
    return process_owner(out);
}

/// Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
/// straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
inline auto process_with_baseline(const cadlag_process *process, Span<const double, 1> knots, Span<const double, 2> rates, bool interpolate) {
    ensure_open(process, "process");
    [[maybe_unused]] const size_t count = knots.extent(0);
    ensure_shape(rates, {static_cast<size_t>(count), cadlag_process_dimension(process)}, "rates");
    cadlag_process *out = nullptr;
    check(cadlag_process_with_baseline(process, knots.data(), rates.data(), count, static_cast<int32_t>(interpolate), &out));
    return process_owner(out);
}

/// Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
inline auto process_with_link(const cadlag_process *process, Link link, double scale) {
    ensure_open(process, "process");
    cadlag_process *out = nullptr;
    check(cadlag_process_with_link(process, static_cast<int32_t>(link), scale, &out));
    return process_owner(out);
}

/// Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
/// `[dimension, dimension]`.
inline auto process_with_exponential(const cadlag_process *process, Span<const double, 2> branching, Span<const double, 2> decay) {
    ensure_open(process, "process");
    ensure_shape(branching, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "branching");
    ensure_shape(decay, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "decay");
    cadlag_process *out = nullptr;
    check(cadlag_process_with_exponential(process, branching.data(), decay.data(), &out));
    return process_owner(out);
}

/// Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
inline auto process_with_power_law(const cadlag_process *process, Span<const double, 2> branching, Span<const double, 2> scale, Span<const double, 2> exponent) {
    ensure_open(process, "process");
    ensure_shape(branching, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "branching");
    ensure_shape(scale, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "scale");
    ensure_shape(exponent, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "exponent");
    cadlag_process *out = nullptr;
    check(cadlag_process_with_power_law(process, branching.data(), scale.data(), exponent.data(), &out));
    return process_owner(out);
}

/// Adds the kernel that is `branching / width` from `delay` until `delay + width`.
inline auto process_with_rectangular(const cadlag_process *process, Span<const double, 2> branching, Span<const double, 2> delay, Span<const double, 2> width) {
    ensure_open(process, "process");
    ensure_shape(branching, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "branching");
    ensure_shape(delay, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "delay");
    ensure_shape(width, {cadlag_process_dimension(process), cadlag_process_dimension(process)}, "width");
    cadlag_process *out = nullptr;
    check(cadlag_process_with_rectangular(process, branching.data(), delay.data(), width.data(), &out));
    return process_owner(out);
}

/// Names each dimension, and the unit of time. Either may be NULL for none.
inline auto process_with_names(const cadlag_process *process, const std::vector<std::string> &labels, const std::optional<std::string> &unit) {
    ensure_open(process, "process");
    const auto labels_texts = texts(labels, "labels");
    [[maybe_unused]] const size_t label_count = labels.size();
    cadlag_process *out = nullptr;
    check(cadlag_process_with_names(process, labels_texts.data(), label_count, unit ? c_text(*unit, "unit") : nullptr, &out));
    return process_owner(out);
}

/// Reads a process file, such as a saved fit. `path` is UTF-8.
inline auto process_load(const std::string &path) {
    ensure_compatible();
    cadlag_process *out = nullptr;
    check(cadlag_process_load(c_text(path, "path"), &out));
    return process_owner(out);
}

/// Reads the text of a process file.
inline auto process_from_json(const std::string &text) {
    ensure_compatible();
    cadlag_process *out = nullptr;
    check(cadlag_process_from_json(c_text(text, "text"), &out));
    return process_owner(out);
}

/// Writes a process file, whole or not at all.
inline auto process_save(const cadlag_process *process, const std::string &path) {
    ensure_open(process, "process");
    check(cadlag_process_save(process, c_text(path, "path")));
}

/// The text of its process file, with labels and unit. It lives as long as the handle.
inline auto process_json(const cadlag_process *process) {
    ensure_open(process, "process");
    const char *out = nullptr;
    check(cadlag_process_json(process, &out));
    return std::string(out);
}

/// The number of marks; 0 for NULL.
inline auto process_dimension(const cadlag_process *process) {
    ensure_open(process, "process");
    return static_cast<size_t>(cadlag_process_dimension(process));
}

/// The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
inline auto process_marks(const cadlag_process *process) {
    ensure_open(process, "process");
    return lent(cadlag_process_marks(process), {cadlag_process_dimension(process)});
}

/// The name of `mark`, or NULL if it has none.
inline auto process_label(const cadlag_process *process, int32_t mark) {
    ensure_open(process, "process");
    return lent_text(cadlag_process_label(process, mark));
}

/// The knots of the baseline: 1 if it is constant, and 0 for NULL.
inline auto process_knots(const cadlag_process *process) {
    ensure_open(process, "process");
    return static_cast<size_t>(cadlag_process_knots(process));
}

/// The number of exponential kernels; 0 for NULL.
inline auto process_terms(const cadlag_process *process) {
    ensure_open(process, "process");
    return static_cast<size_t>(cadlag_process_terms(process));
}

/// `baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
/// exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
inline auto process_parameters(const cadlag_process *process) {
    ensure_open(process, "process");
    Array<double, 1> baseline_made;
    baseline_made.allocate({cadlag_process_knots(process) * cadlag_process_dimension(process)});
    const Span<double, 1> baseline = baseline_made.span();
    Array<double, 3> branching_made;
    branching_made.allocate({cadlag_process_terms(process), cadlag_process_dimension(process), cadlag_process_dimension(process)});
    const Span<double, 3> branching = branching_made.span();
    Array<double, 3> decay_made;
    decay_made.allocate({cadlag_process_terms(process), cadlag_process_dimension(process), cadlag_process_dimension(process)});
    const Span<double, 3> decay = decay_made.span();
    const size_t baseline_len = baseline.size();
    const size_t kernel_len = branching.size();
    check(cadlag_process_parameters(process, baseline.data(), baseline_len, branching.data(), decay.data(), kernel_len));
    return std::make_tuple(std::move(baseline_made), std::move(branching_made), std::move(decay_made));
}

/// The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
inline auto process_spectral_radius(const cadlag_process *process) {
    ensure_open(process, "process");
    double out = 0;
    check(cadlag_process_spectral_radius(process, &out));
    return out;
}

/// Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
/// count from its horizon.
inline auto process_simulate_after(const cadlag_context *context, const cadlag_process *process, const cadlag_events *history, double horizon, uint64_t seed, uint64_t first, size_t count) {
    ensure_open(process, "process");
    ensure_open(history, "history");
    cadlag_events *out = nullptr;
    check(cadlag_process_simulate_after(context, process, history, horizon, seed, first, count, &out));
    return events_owner(out);
}

/// Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
/// `kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
/// trials from `first` on as it holds.
inline auto inar_simulate(const cadlag_context *context, Span<const double, 1> baseline, Span<const double, 3> kernel, size_t steps, uint64_t seed, uint64_t first, size_t trials, std::optional<Span<uint32_t, 3>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t dimension = baseline.extent(0);
    [[maybe_unused]] const size_t lags = kernel.extent(0);
    ensure_shape(kernel, {static_cast<size_t>(lags), static_cast<size_t>(dimension), static_cast<size_t>(dimension)}, "kernel");
    Array<uint32_t, 3> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(trials), static_cast<size_t>(steps), static_cast<size_t>(dimension)});
    const Span<uint32_t, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(trials), static_cast<size_t>(steps), static_cast<size_t>(dimension)}, "out");
    const size_t out_len = out.size();
    check(cadlag_inar_simulate(context, dimension, baseline.data(), kernel.data(), lags, steps, seed, first, out.data(), out_len));
    return out_made;
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
inline auto process_simulate(const cadlag_context *context, const cadlag_process *process, double horizon, uint64_t seed, uint64_t first, size_t count) {
    ensure_open(process, "process");
    cadlag_events *out = nullptr;
    check(cadlag_process_simulate(context, process, horizon, seed, first, count, &out));
    return events_owner(out);
}

/// Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
/// or, without labels, each mark that occurs. `options` may be NULL.
inline auto hawkes_fit(const cadlag_context *context, const cadlag_events *events, size_t terms, double penalty, Span<const double, 3> decay, Span<const uint8_t, 2> edges, bool per_pair) {
    ensure_open(events, "events");
    [[maybe_unused]] const size_t decay_terms = decay.extent(0);
    [[maybe_unused]] const size_t decay_marks = decay.extent(1);
    [[maybe_unused]] const size_t edge_marks = edges.extent(0);
    if (decay.data()) ensure_shape(decay, {static_cast<size_t>(decay_terms), static_cast<size_t>(decay_marks), static_cast<size_t>(decay_marks)}, "decay");
    if (edges.data()) ensure_shape(edges, {static_cast<size_t>(edge_marks), static_cast<size_t>(edge_marks)}, "edges");
    cadlag_fit *out = nullptr;
    const size_t decay_len = decay.size();
    const size_t edges_len = edges.size();
    const cadlag_fit_options options{sizeof(cadlag_fit_options), terms, penalty, decay.data(), decay_len, edges.data(), edges_len, static_cast<int32_t>(per_pair)};
    check(cadlag_hawkes_fit(context, events, &options, &out));
    return fit_owner(out);
}

/// Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
/// Poisson fit.
inline auto hawkes_held_out_gain(const cadlag_context *context, const cadlag_events *events, size_t terms, double penalty, Span<const double, 3> decay, Span<const uint8_t, 2> edges, bool per_pair) {
    ensure_open(events, "events");
    [[maybe_unused]] const size_t decay_terms = decay.extent(0);
    [[maybe_unused]] const size_t decay_marks = decay.extent(1);
    [[maybe_unused]] const size_t edge_marks = edges.extent(0);
    if (decay.data()) ensure_shape(decay, {static_cast<size_t>(decay_terms), static_cast<size_t>(decay_marks), static_cast<size_t>(decay_marks)}, "decay");
    if (edges.data()) ensure_shape(edges, {static_cast<size_t>(edge_marks), static_cast<size_t>(edge_marks)}, "edges");
    double out = 0;
    const size_t decay_len = decay.size();
    const size_t edges_len = edges.size();
    const cadlag_fit_options options{sizeof(cadlag_fit_options), terms, penalty, decay.data(), decay_len, edges.data(), edges_len, static_cast<int32_t>(per_pair)};
    check(cadlag_hawkes_held_out_gain(context, events, &options, &out));
    return out;
}

/// A copy of the fitted process, which the caller frees.
inline auto fit_process(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    cadlag_process *out = nullptr;
    check(cadlag_fit_process(fit, &out));
    return process_owner(out);
}

/// The log-likelihood, without the penalty; NaN for NULL.
inline auto fit_log_likelihood(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    return static_cast<double>(cadlag_fit_log_likelihood(fit));
}

/// 1 if the search came to rest, and else 0.
inline auto fit_converged(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    return static_cast<bool>(cadlag_fit_converged(fit));
}

/// 1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
inline auto fit_decay_at_limit(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    return static_cast<bool>(cadlag_fit_decay_at_limit(fit));
}

/// The number of marks; 0 for NULL.
inline auto fit_dimension(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    return static_cast<size_t>(cadlag_fit_dimension(fit));
}

/// The exponentials in each kernel; 0 for NULL.
inline auto fit_terms(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    return static_cast<size_t>(cadlag_fit_terms(fit));
}

/// Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
/// not identified.
inline auto fit_standard_errors(const cadlag_fit *fit) {
    ensure_open(fit, "fit");
    Array<double, 1> baseline_made;
    baseline_made.allocate({cadlag_fit_dimension(fit)});
    const Span<double, 1> baseline = baseline_made.span();
    Array<double, 3> branching_made;
    branching_made.allocate({cadlag_fit_terms(fit), cadlag_fit_dimension(fit), cadlag_fit_dimension(fit)});
    const Span<double, 3> branching = branching_made.span();
    Array<double, 3> decay_made;
    decay_made.allocate({cadlag_fit_terms(fit), cadlag_fit_dimension(fit), cadlag_fit_dimension(fit)});
    const Span<double, 3> decay = decay_made.span();
    const size_t baseline_len = baseline.size();
    const size_t kernel_len = branching.size();
    check(cadlag_fit_standard_errors(fit, baseline.data(), baseline_len, branching.data(), decay.data(), kernel_len));
    return std::make_tuple(std::move(baseline_made), std::move(branching_made), std::move(decay_made));
}

/// Writes a process file that holds the fit's own figures too, whole or not at all.
inline auto fit_save(const cadlag_fit *fit, const std::string &path) {
    ensure_open(fit, "fit");
    check(cadlag_fit_save(fit, c_text(path, "path")));
}

/// The log-likelihood of all sequences together; minus infinity if the process rules one out.
/// Events at one time do not excite each other.
inline auto process_log_likelihood(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    double out = 0;
    check(cadlag_process_log_likelihood(context, process, events, &out));
    return out;
}

/// The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
/// must be linear, with a constant baseline and exponential kernels.
inline auto process_log_likelihood_gradient(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    Array<double, 1> baseline_made;
    baseline_made.allocate({cadlag_process_dimension(process)});
    const Span<double, 1> baseline = baseline_made.span();
    Array<double, 3> branching_made;
    branching_made.allocate({cadlag_process_terms(process), cadlag_process_dimension(process), cadlag_process_dimension(process)});
    const Span<double, 3> branching = branching_made.span();
    Array<double, 3> decay_made;
    decay_made.allocate({cadlag_process_terms(process), cadlag_process_dimension(process), cadlag_process_dimension(process)});
    const Span<double, 3> decay = decay_made.span();
    double out = 0;
    const size_t baseline_len = baseline.size();
    const size_t kernel_len = branching.size();
    check(cadlag_process_log_likelihood_gradient(context, process, events, baseline.data(), baseline_len, branching.data(), decay.data(), kernel_len, &out));
    return std::make_tuple(std::move(baseline_made), std::move(branching_made), std::move(decay_made), out);
}

/// Each mark's intensity, given the events strictly before each of `times`, which are sorted.
/// `out` is `[sequence, time, mark]`.
inline auto process_intensity(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, Span<const double, 1> times, std::optional<Span<double, 3>> into = {}) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    [[maybe_unused]] const size_t len = times.extent(0);
    Array<double, 3> out_made;
    if (!into) out_made.allocate({cadlag_events_count(events), static_cast<size_t>(len), cadlag_process_dimension(process)});
    const Span<double, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {cadlag_events_count(events), static_cast<size_t>(len), cadlag_process_dimension(process)}, "out");
    const size_t out_len = out.size();
    check(cadlag_process_intensity(context, process, events, times.data(), len, out.data(), out_len));
    return out_made;
}

/// Like `cadlag_process_intensity`, for its integral from 0.
inline auto process_compensator(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, Span<const double, 1> times, std::optional<Span<double, 3>> into = {}) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    [[maybe_unused]] const size_t len = times.extent(0);
    Array<double, 3> out_made;
    if (!into) out_made.allocate({cadlag_events_count(events), static_cast<size_t>(len), cadlag_process_dimension(process)});
    const Span<double, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {cadlag_events_count(events), static_cast<size_t>(len), cadlag_process_dimension(process)}, "out");
    const size_t out_len = out.size();
    check(cadlag_process_compensator(context, process, events, times.data(), len, out.data(), out_len));
    return out_made;
}

/// The time-rescaled residual of each event: standard exponentials under the true process.
inline auto process_residuals(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, std::optional<Span<double, 1>> into = {}) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    Array<double, 1> out_made;
    if (!into) out_made.allocate({cadlag_events_len(events)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_process_residuals(context, process, events, out.data(), out_len));
    return out_made;
}

/// Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
/// log-likelihood less that of the best Poisson process.
inline auto process_goodness(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events) {
    ensure_open(process, "process");
    ensure_open(events, "events");
    double ks = 0;
    double p_value = 0;
    double gain_over_poisson = 0;
    check(cadlag_process_goodness(context, process, events, &ks, &p_value, &gain_over_poisson));
    return std::make_tuple(ks, p_value, gain_over_poisson);
}

/// A stream at time 0, with an empty past. It does not need `process` afterwards.
inline auto process_stream_new(const cadlag_process *process) {
    ensure_open(process, "process");
    cadlag_process_stream *out = nullptr;
    check(cadlag_process_stream_new(process, &out));
    return process_stream_owner(out);
}

/// The number of marks; 0 for NULL.
inline auto process_stream_dimension(const cadlag_process_stream *stream) {
    ensure_open(stream, "stream");
    return static_cast<size_t>(cadlag_process_stream_dimension(stream));
}

/// Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
/// after it. After an error the stream is as it was.
inline auto process_stream_observe(cadlag_process_stream *stream, double time, size_t mark, bool want_out, std::optional<Span<double, 1>> into = {}) {
    ensure_open(stream, "stream");
    Array<double, 1> out_made;
    if (want_out && !into) out_made.allocate({cadlag_process_stream_dimension(stream)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_process_stream_observe(stream, time, mark, out.data(), out_len));
    return out_made;
}

/// Each mark's intensity at `time`, if no event comes until then.
inline auto process_stream_intensities(const cadlag_process_stream *stream, double time, std::optional<Span<double, 1>> into = {}) {
    ensure_open(stream, "stream");
    Array<double, 1> out_made;
    if (!into) out_made.allocate({cadlag_process_stream_dimension(stream)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_process_stream_intensities(stream, time, out.data(), out_len));
    return out_made;
}

/// Goes back to time 0 and an empty past.
inline auto process_stream_reset(cadlag_process_stream *stream) {
    ensure_open(stream, "stream");
    check(cadlag_process_stream_reset(stream));
}

/// The number of terms in levels 1 to `depth` of a signature.
inline auto signature_size(size_t channels, size_t depth) {
    ensure_compatible();
    size_t out = 0;
    check(cadlag_signature_size(channels, depth, &out));
    return out;
}

/// The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
/// `out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
inline auto signature_f64(const cadlag_context *context, Span<const double, 2> points, Span<const size_t, 1> offsets, size_t depth, size_t size, std::optional<Span<double, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_f64(context, points.data(), len, channels, offsets.data(), count, depth, out.data(), out_len));
    return out_made;
}

/// From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
/// points, `[len, channels]`.
inline auto signature_backward_f64(const cadlag_context *context, Span<const double, 2> points, Span<const size_t, 1> offsets, size_t depth, Span<const double, 2> grad_signature, std::optional<Span<double, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    [[maybe_unused]] const size_t size = grad_signature.extent(1);
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    ensure_shape(grad_signature, {static_cast<size_t>(count), static_cast<size_t>(size)}, "grad_signature");
    Array<double, 2> grad_points_made;
    if (!into) grad_points_made.allocate({static_cast<size_t>(len), static_cast<size_t>(channels)});
    const Span<double, 2> grad_points = into ? *into : grad_points_made.span();
    ensure_shape(grad_points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "grad_points");
    const size_t grad_signature_len = grad_signature.size();
    check(cadlag_signature_backward_f64(context, points.data(), len, channels, offsets.data(), count, depth, grad_signature.data(), grad_signature_len, grad_points.data()));
    return grad_points_made;
}

/// `cadlag_signature_f64` in single precision.
inline auto signature_f32(const cadlag_context *context, Span<const float, 2> points, Span<const size_t, 1> offsets, size_t depth, size_t size, std::optional<Span<float, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_f32(context, points.data(), len, channels, offsets.data(), count, depth, out.data(), out_len));
    return out_made;
}

/// `cadlag_signature_backward_f64` in single precision.
inline auto signature_backward_f32(const cadlag_context *context, Span<const float, 2> points, Span<const size_t, 1> offsets, size_t depth, Span<const float, 2> grad_signature, std::optional<Span<float, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    [[maybe_unused]] const size_t size = grad_signature.extent(1);
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    ensure_shape(grad_signature, {static_cast<size_t>(count), static_cast<size_t>(size)}, "grad_signature");
    Array<float, 2> grad_points_made;
    if (!into) grad_points_made.allocate({static_cast<size_t>(len), static_cast<size_t>(channels)});
    const Span<float, 2> grad_points = into ? *into : grad_points_made.span();
    ensure_shape(grad_points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "grad_points");
    const size_t grad_signature_len = grad_signature.size();
    check(cadlag_signature_backward_f32(context, points.data(), len, channels, offsets.data(), count, depth, grad_signature.data(), grad_signature_len, grad_points.data()));
    return grad_points_made;
}

/// The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
inline auto log_signature_size(size_t channels, size_t depth) {
    ensure_compatible();
    size_t out = 0;
    check(cadlag_log_signature_size(channels, depth, &out));
    return out;
}

/// Chen's product, row by row: the signature of each left path followed by its right one.
/// `left`, `right` and `out` are each `[count, size]`.
inline auto signature_product_f64(const cadlag_context *context, size_t channels, size_t depth, Span<const double, 2> left, Span<const double, 2> right, std::optional<Span<double, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = left.extent(0);
    [[maybe_unused]] const size_t size = left.extent(1);
    ensure_shape(left, {static_cast<size_t>(count), static_cast<size_t>(size)}, "left");
    ensure_shape(right, {static_cast<size_t>(count), static_cast<size_t>(size)}, "right");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    check(cadlag_signature_product_f64(context, channels, depth, left.data(), right.data(), count, size, out.data()));
    return out_made;
}

/// The inverse of each signature: that of its path run backward. `signatures` and `out` are each
/// `[count, size]`.
inline auto signature_inverse_f64(const cadlag_context *context, size_t channels, size_t depth, Span<const double, 2> signatures, std::optional<Span<double, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = signatures.extent(0);
    [[maybe_unused]] const size_t size = signatures.extent(1);
    ensure_shape(signatures, {static_cast<size_t>(count), static_cast<size_t>(size)}, "signatures");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    check(cadlag_signature_inverse_f64(context, channels, depth, signatures.data(), count, size, out.data()));
    return out_made;
}

/// `cadlag_signature_product_f64` in single precision.
inline auto signature_product_f32(const cadlag_context *context, size_t channels, size_t depth, Span<const float, 2> left, Span<const float, 2> right, std::optional<Span<float, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = left.extent(0);
    [[maybe_unused]] const size_t size = left.extent(1);
    ensure_shape(left, {static_cast<size_t>(count), static_cast<size_t>(size)}, "left");
    ensure_shape(right, {static_cast<size_t>(count), static_cast<size_t>(size)}, "right");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    check(cadlag_signature_product_f32(context, channels, depth, left.data(), right.data(), count, size, out.data()));
    return out_made;
}

/// `cadlag_signature_inverse_f64` in single precision.
inline auto signature_inverse_f32(const cadlag_context *context, size_t channels, size_t depth, Span<const float, 2> signatures, std::optional<Span<float, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = signatures.extent(0);
    [[maybe_unused]] const size_t size = signatures.extent(1);
    ensure_shape(signatures, {static_cast<size_t>(count), static_cast<size_t>(size)}, "signatures");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), static_cast<size_t>(size)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), static_cast<size_t>(size)}, "out");
    check(cadlag_signature_inverse_f32(context, channels, depth, signatures.data(), count, size, out.data()));
    return out_made;
}

/// Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
/// `|`, and `channels` are those of the paths before the transforms.
inline auto signature_plan_new(size_t channels, size_t depth, Basis basis, uint32_t transforms) {
    ensure_compatible();
    cadlag_signature_plan *out = nullptr;
    check(cadlag_signature_plan_new(channels, depth, static_cast<int32_t>(basis), static_cast<uint32_t>(transforms), &out));
    return signature_plan_owner(out);
}

/// The channels of its paths, before the transforms; 0 for NULL.
inline auto signature_plan_channels(const cadlag_signature_plan *plan) {
    ensure_open(plan, "plan");
    return static_cast<size_t>(cadlag_signature_plan_channels(plan));
}

/// Its highest level; 0 for NULL.
inline auto signature_plan_depth(const cadlag_signature_plan *plan) {
    ensure_open(plan, "plan");
    return static_cast<size_t>(cadlag_signature_plan_depth(plan));
}

/// The entries that each path gives; 0 for NULL.
inline auto signature_plan_size(const cadlag_signature_plan *plan) {
    ensure_open(plan, "plan");
    return static_cast<size_t>(cadlag_signature_plan_size(plan));
}

/// Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
/// channels after the transforms, from 0. Room for `depth` letters is always enough.
inline auto signature_plan_word(const cadlag_signature_plan *plan, size_t entry, std::optional<Span<size_t, 1>> into = {}) {
    ensure_open(plan, "plan");
    Array<size_t, 1> letters_made;
    if (!into) letters_made.allocate({cadlag_signature_plan_depth(plan)});
    const Span<size_t, 1> letters = into ? *into : letters_made.span();
    size_t out = 0;
    const size_t letters_len = letters.size();
    check(cadlag_signature_plan_word(plan, entry, letters.data(), letters_len, &out));
    return std::make_tuple(std::move(letters_made), out);
}

/// Writes a row for each path: `out` is `[count, size]`.
inline auto signature_plan_compute_f64(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const double, 2> points, Span<const size_t, 1> offsets, std::optional<Span<double, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), cadlag_signature_plan_size(plan)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), cadlag_signature_plan_size(plan)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_plan_compute_f64(context, plan, points.data(), len, offsets.data(), count, out.data(), out_len));
    return out_made;
}

/// `cadlag_signature_plan_compute_f64` for points in single precision.
inline auto signature_plan_compute_f32(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const float, 2> points, Span<const size_t, 1> offsets, std::optional<Span<float, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(count), cadlag_signature_plan_size(plan)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(count), cadlag_signature_plan_size(plan)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_plan_compute_f32(context, plan, points.data(), len, offsets.data(), count, out.data(), out_len));
    return out_made;
}

/// From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
inline auto signature_plan_backward_f64(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const double, 2> points, Span<const size_t, 1> offsets, Span<const double, 2> grad_signature, std::optional<Span<double, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    ensure_shape(grad_signature, {static_cast<size_t>(count), cadlag_signature_plan_size(plan)}, "grad_signature");
    Array<double, 2> grad_points_made;
    if (!into) grad_points_made.allocate({static_cast<size_t>(len), cadlag_signature_plan_channels(plan)});
    const Span<double, 2> grad_points = into ? *into : grad_points_made.span();
    ensure_shape(grad_points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "grad_points");
    const size_t grad_signature_len = grad_signature.size();
    check(cadlag_signature_plan_backward_f64(context, plan, points.data(), len, offsets.data(), count, grad_signature.data(), grad_signature_len, grad_points.data()));
    return grad_points_made;
}

/// `cadlag_signature_plan_backward_f64` for points in single precision.
inline auto signature_plan_backward_f32(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const float, 2> points, Span<const size_t, 1> offsets, Span<const float, 2> grad_signature, std::optional<Span<float, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    ensure_shape(grad_signature, {static_cast<size_t>(count), cadlag_signature_plan_size(plan)}, "grad_signature");
    Array<float, 2> grad_points_made;
    if (!into) grad_points_made.allocate({static_cast<size_t>(len), cadlag_signature_plan_channels(plan)});
    const Span<float, 2> grad_points = into ? *into : grad_points_made.span();
    ensure_shape(grad_points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "grad_points");
    const size_t grad_signature_len = grad_signature.size();
    check(cadlag_signature_plan_backward_f32(context, plan, points.data(), len, offsets.data(), count, grad_signature.data(), grad_signature_len, grad_points.data()));
    return grad_points_made;
}

/// Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
inline auto signature_plan_prefixes_f64(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const double, 2> points, Span<const size_t, 1> offsets, std::optional<Span<double, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(len), cadlag_signature_plan_size(plan)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(len), cadlag_signature_plan_size(plan)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_plan_prefixes_f64(context, plan, points.data(), len, offsets.data(), count, out.data(), out_len));
    return out_made;
}

/// `cadlag_signature_plan_prefixes_f64` for points in single precision.
inline auto signature_plan_prefixes_f32(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const float, 2> points, Span<const size_t, 1> offsets, std::optional<Span<float, 2>> into = {}) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<float, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(len), cadlag_signature_plan_size(plan)});
    const Span<float, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(len), cadlag_signature_plan_size(plan)}, "out");
    const size_t out_len = out.size();
    check(cadlag_signature_plan_prefixes_f32(context, plan, points.data(), len, offsets.data(), count, out.data(), out_len));
    return out_made;
}

/// The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
/// Each has `out_len` entries, the size of the plan.
inline auto signature_plan_expected_f64(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const double, 2> points, Span<const size_t, 1> offsets) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<double, 1> mean_made;
    mean_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> mean = mean_made.span();
    Array<double, 1> variance_made;
    variance_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> variance = variance_made.span();
    const size_t out_len = mean.size();
    check(cadlag_signature_plan_expected_f64(context, plan, points.data(), len, offsets.data(), count, mean.data(), variance.data(), out_len));
    return std::make_tuple(std::move(mean_made), std::move(variance_made));
}

/// `cadlag_signature_plan_expected_f64` for points in single precision.
inline auto signature_plan_expected_f32(const cadlag_context *context, const cadlag_signature_plan *plan, Span<const float, 2> points, Span<const size_t, 1> offsets) {
    ensure_open(plan, "plan");
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), cadlag_signature_plan_channels(plan)}, "points");
    Array<double, 1> mean_made;
    mean_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> mean = mean_made.span();
    Array<double, 1> variance_made;
    variance_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> variance = variance_made.span();
    const size_t out_len = mean.size();
    check(cadlag_signature_plan_expected_f32(context, plan, points.data(), len, offsets.data(), count, mean.data(), variance.data(), out_len));
    return std::make_tuple(std::move(mean_made), std::move(variance_made));
}

/// `cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
/// at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
inline auto signature_plan_expected_events(const cadlag_context *context, const cadlag_signature_plan *plan, const cadlag_events *events, Anchor anchor) {
    ensure_open(plan, "plan");
    ensure_open(events, "events");
    Array<double, 1> mean_made;
    mean_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> mean = mean_made.span();
    Array<double, 1> variance_made;
    variance_made.allocate({cadlag_signature_plan_size(plan)});
    const Span<double, 1> variance = variance_made.span();
    const size_t out_len = mean.size();
    check(cadlag_signature_plan_expected_events(context, plan, events, static_cast<int32_t>(anchor), mean.data(), variance.data(), out_len));
    return std::make_tuple(std::move(mean_made), std::move(variance_made));
}

/// Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
inline auto signature_stream_f64_new(const cadlag_signature_plan *plan, size_t window) {
    ensure_open(plan, "plan");
    cadlag_signature_stream_f64 *out = nullptr;
    check(cadlag_signature_stream_f64_new(plan, window, &out));
    return signature_stream_f64_owner(out);
}

/// Extends the path by a point of `channels` numbers. One that is refused changes nothing.
inline auto signature_stream_f64_append(cadlag_signature_stream_f64 *stream, Span<const double, 1> point) {
    ensure_open(stream, "stream");
    [[maybe_unused]] const size_t channels = point.extent(0);
    check(cadlag_signature_stream_f64_append(stream, point.data(), channels));
}

/// The entries of its signature; 0 for NULL.
inline auto signature_stream_f64_size(const cadlag_signature_stream_f64 *stream) {
    ensure_open(stream, "stream");
    return static_cast<size_t>(cadlag_signature_stream_f64_size(stream));
}

/// Writes the signature as the plan gives it.
inline auto signature_stream_f64_read(cadlag_signature_stream_f64 *stream, std::optional<Span<double, 1>> into = {}) {
    ensure_open(stream, "stream");
    Array<double, 1> out_made;
    if (!into) out_made.allocate({cadlag_signature_stream_f64_size(stream)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_signature_stream_f64_read(stream, out.data(), out_len));
    return out_made;
}

/// Forgets all points.
inline auto signature_stream_f64_reset(cadlag_signature_stream_f64 *stream) {
    ensure_open(stream, "stream");
    check(cadlag_signature_stream_f64_reset(stream));
}

/// `cadlag_signature_stream_f64_new` in single precision.
inline auto signature_stream_f32_new(const cadlag_signature_plan *plan, size_t window) {
    ensure_open(plan, "plan");
    cadlag_signature_stream_f32 *out = nullptr;
    check(cadlag_signature_stream_f32_new(plan, window, &out));
    return signature_stream_f32_owner(out);
}

/// `cadlag_signature_stream_f64_append` in single precision.
inline auto signature_stream_f32_append(cadlag_signature_stream_f32 *stream, Span<const float, 1> point) {
    ensure_open(stream, "stream");
    [[maybe_unused]] const size_t channels = point.extent(0);
    check(cadlag_signature_stream_f32_append(stream, point.data(), channels));
}

/// The entries of its signature; 0 for NULL.
inline auto signature_stream_f32_size(const cadlag_signature_stream_f32 *stream) {
    ensure_open(stream, "stream");
    return static_cast<size_t>(cadlag_signature_stream_f32_size(stream));
}

/// `cadlag_signature_stream_f64_read` in single precision.
inline auto signature_stream_f32_read(cadlag_signature_stream_f32 *stream, std::optional<Span<float, 1>> into = {}) {
    ensure_open(stream, "stream");
    Array<float, 1> out_made;
    if (!into) out_made.allocate({cadlag_signature_stream_f32_size(stream)});
    const Span<float, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_signature_stream_f32_read(stream, out.data(), out_len));
    return out_made;
}

/// Forgets all points.
inline auto signature_stream_f32_reset(cadlag_signature_stream_f32 *stream) {
    ensure_open(stream, "stream");
    check(cadlag_signature_stream_f32_reset(stream));
}

/// Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
/// `path` is UTF-8, and `options` may be NULL.
inline auto sigtpp_open(const std::string &path, Backend backend, size_t memory_limit, uint32_t device) {
    ensure_compatible();
    cadlag_sigtpp *out = nullptr;
    const cadlag_open_options options{sizeof(cadlag_open_options), memory_limit, device};
    check(cadlag_sigtpp_open(c_text(path, "path"), static_cast<int32_t>(backend), &options, &out));
    return sigtpp_owner(out);
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
inline auto sigtpp_sample(const cadlag_context *context, const cadlag_sigtpp *model, uint64_t seed, uint64_t first, size_t count) {
    ensure_open(model, "model");
    cadlag_events *out = nullptr;
    check(cadlag_sigtpp_sample(context, model, seed, first, count, &out));
    return events_owner(out);
}

/// The length of the window that the model fills; 0 for NULL.
inline auto sigtpp_horizon(const cadlag_sigtpp *model) {
    ensure_open(model, "model");
    return static_cast<double>(cadlag_sigtpp_horizon(model));
}

/// The model's cap: a sampled sequence with this many events was ended there, before the horizon.
inline auto sigtpp_max_events(const cadlag_sigtpp *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_sigtpp_max_events(model));
}

/// The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
inline auto sigtpp_mark_count(const cadlag_sigtpp *model) {
    ensure_open(model, "model");
    return static_cast<size_t>(cadlag_sigtpp_mark_count(model));
}

/// Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
inline auto sigtpp_marks(const cadlag_sigtpp *model) {
    ensure_open(model, "model");
    return lent(cadlag_sigtpp_marks(model), {cadlag_sigtpp_mark_count(model)});
}

/// The name of `mark`, or NULL if it has none.
inline auto sigtpp_label(const cadlag_sigtpp *model, int32_t mark) {
    ensure_open(model, "model");
    return lent_text(cadlag_sigtpp_label(model, mark));
}

/// The model's mark that has this label, in UTF-8.
inline auto sigtpp_find_mark(const cadlag_sigtpp *model, const std::string &label) {
    ensure_open(model, "model");
    int32_t out = 0;
    check(cadlag_sigtpp_find_mark(model, c_text(label, "label"), &out));
    return out;
}

/// A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
inline auto sigtpp_stream_new(const cadlag_sigtpp *model, Clock clock, uint64_t seed) {
    ensure_open(model, "model");
    cadlag_sigtpp_stream *out = nullptr;
    check(cadlag_sigtpp_stream_new(model, static_cast<int32_t>(clock), seed, &out));
    return sigtpp_stream_owner(out);
}

/// Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
inline auto sigtpp_stream_observe(cadlag_sigtpp_stream *stream, double time, int32_t mark) {
    ensure_open(stream, "stream");
    check(cadlag_sigtpp_stream_observe(stream, time, mark));
}

/// Lets time pass, with no event, until `time`.
inline auto sigtpp_stream_wait(cadlag_sigtpp_stream *stream, double time) {
    ensure_open(stream, "stream");
    check(cadlag_sigtpp_stream_wait(stream, time));
}

/// Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
/// the horizon. The stream stays where it is.
inline auto sigtpp_stream_draw(cadlag_sigtpp_stream *stream) {
    ensure_open(stream, "stream");
    double wait = 0;
    int32_t mark = 0;
    check(cadlag_sigtpp_stream_draw(stream, &wait, &mark));
    return std::make_tuple(wait, mark);
}

/// The wait within which the next event comes with chance `level`; infinity if the chance that it
/// comes before the horizon is less.
inline auto sigtpp_stream_quantile(const cadlag_sigtpp_stream *stream, double level) {
    ensure_open(stream, "stream");
    double out = 0;
    check(cadlag_sigtpp_stream_quantile(stream, level, &out));
    return out;
}

/// The chance of an event within `span` from now, and before the horizon.
inline auto sigtpp_stream_chance(const cadlag_sigtpp_stream *stream, double span) {
    ensure_open(stream, "stream");
    double out = 0;
    check(cadlag_sigtpp_stream_chance(stream, span, &out));
    return out;
}

/// Gives `stream` the past and the clock of another stream of the same model, but not its draws.
inline auto sigtpp_stream_copy(cadlag_sigtpp_stream *stream, const cadlag_sigtpp_stream *from) {
    ensure_open(stream, "stream");
    ensure_open(from, "from");
    check(cadlag_sigtpp_stream_copy(stream, from));
}

/// Goes back to time 0 and an empty past.
inline auto sigtpp_stream_reset(cadlag_sigtpp_stream *stream) {
    ensure_open(stream, "stream");
    check(cadlag_sigtpp_stream_reset(stream));
}

/// Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
/// horizon, and its scenarios count their times from there, up to `span`.
inline auto sigtpp_scenarios(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, Clock clock, uint64_t seed, uint64_t first, size_t count) {
    ensure_open(model, "model");
    ensure_open(histories, "histories");
    cadlag_events *out = nullptr;
    check(cadlag_sigtpp_scenarios(context, model, histories, span, static_cast<int32_t>(clock), seed, first, count, &out));
    return events_owner(out);
}

/// How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
/// `quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
/// `capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
inline auto sigtpp_scenario_counts(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, Clock clock, uint64_t seed, uint64_t first, size_t count, Span<const double, 1> levels) {
    ensure_open(model, "model");
    ensure_open(histories, "histories");
    [[maybe_unused]] const size_t level_count = levels.extent(0);
    Array<double, 2> means_made;
    means_made.allocate({cadlag_events_count(histories), cadlag_sigtpp_mark_count(model) + 1});
    const Span<double, 2> means = means_made.span();
    Array<double, 3> quantiles_made;
    quantiles_made.allocate({cadlag_events_count(histories), cadlag_sigtpp_mark_count(model) + 1, static_cast<size_t>(level_count)});
    const Span<double, 3> quantiles = quantiles_made.span();
    uint64_t capped = 0;
    const size_t levels_len = levels.size();
    const size_t means_len = means.size();
    const size_t quantiles_len = quantiles.size();
    check(cadlag_sigtpp_scenario_counts(context, model, histories, span, static_cast<int32_t>(clock), seed, first, count, levels.data(), levels_len, means.data(), means_len, quantiles.data(), quantiles_len, &capped));
    return std::make_tuple(std::move(means_made), std::move(quantiles_made), capped);
}

/// A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
/// `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
/// is `[lags, target, source]` from lag 1.
inline auto var_fit(const cadlag_context *context, Span<const double, 2> points, Span<const size_t, 1> offsets, size_t lags) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    Array<double, 1> intercept_made;
    intercept_made.allocate({static_cast<size_t>(channels)});
    const Span<double, 1> intercept = intercept_made.span();
    Array<double, 2> covariance_made;
    covariance_made.allocate({static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 2> covariance = covariance_made.span();
    Array<double, 3> kernel_made;
    kernel_made.allocate({static_cast<size_t>(lags), static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 3> kernel = kernel_made.span();
    const size_t intercept_len = intercept.size();
    const size_t covariance_len = covariance.size();
    const size_t kernel_len = kernel.size();
    check(cadlag_var_fit(context, points.data(), len, channels, offsets.data(), count, lags, intercept.data(), intercept_len, covariance.data(), covariance_len, kernel.data(), kernel_len));
    return std::make_tuple(std::move(intercept_made), std::move(covariance_made), std::move(kernel_made));
}

/// The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
inline auto cumulants(const cadlag_context *context, Span<const double, 2> samples, size_t order, size_t size, std::optional<Span<double, 1>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = samples.extent(0);
    [[maybe_unused]] const size_t channels = samples.extent(1);
    ensure_shape(samples, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "samples");
    Array<double, 1> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(size)});
    const Span<double, 1> out = into ? *into : out_made.span();
    const size_t out_len = out.size();
    check(cadlag_cumulants(context, samples.data(), len, channels, order, out.data(), out_len));
    return out_made;
}

/// The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
/// be. For a cumulant tensor of white data, they are its CP factors.
inline auto joint_diagonalise(const cadlag_context *context, Span<const double, 3> slices, std::optional<Span<double, 2>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t count = slices.extent(0);
    [[maybe_unused]] const size_t size = slices.extent(1);
    ensure_shape(slices, {static_cast<size_t>(count), static_cast<size_t>(size), static_cast<size_t>(size)}, "slices");
    Array<double, 2> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(size), static_cast<size_t>(size)});
    const Span<double, 2> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(size), static_cast<size_t>(size)}, "out");
    const size_t out_len = out.size();
    check(cadlag_joint_diagonalise(context, slices.data(), count, size, out.data(), out_len));
    return out_made;
}

/// The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
/// `[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
inline auto unmix(const cadlag_context *context, Span<const double, 2> points, Span<const size_t, 1> offsets, size_t lags) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    Array<double, 2> matrix_made;
    matrix_made.allocate({static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 2> matrix = matrix_made.span();
    Array<double, 3> kernel_made;
    kernel_made.allocate({static_cast<size_t>(lags), static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 3> kernel = kernel_made.span();
    const size_t matrix_len = matrix.size();
    const size_t kernel_len = kernel.size();
    check(cadlag_unmix(context, points.data(), len, channels, offsets.data(), count, lags, matrix.data(), matrix_len, kernel.data(), kernel_len));
    return std::make_tuple(std::move(matrix_made), std::move(kernel_made));
}

/// Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
/// `[segment, channels, channels]`.
inline auto welch(const cadlag_context *context, Span<const double, 2> points, Span<const size_t, 1> offsets, size_t segment, std::optional<Span<std::complex<double>, 3>> into = {}) {
    ensure_compatible();
    [[maybe_unused]] const size_t len = points.extent(0);
    [[maybe_unused]] const size_t channels = points.extent(1);
    [[maybe_unused]] const size_t count = offsets.extent(0) - 1;
    ensure_shape(points, {static_cast<size_t>(len), static_cast<size_t>(channels)}, "points");
    Array<std::complex<double>, 3> out_made;
    if (!into) out_made.allocate({static_cast<size_t>(segment), static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<std::complex<double>, 3> out = into ? *into : out_made.span();
    ensure_shape(out, {static_cast<size_t>(segment), static_cast<size_t>(channels), static_cast<size_t>(channels)}, "out");
    const size_t out_len = out.size();
    check(cadlag_welch(context, points.data(), len, channels, offsets.data(), count, segment, reinterpret_cast<cadlag_complex *>(out.data()), out_len));
    return out_made;
}

/// Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
/// innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
inline auto wilson(const cadlag_context *context, Span<const std::complex<double>, 3> spectra) {
    ensure_compatible();
    [[maybe_unused]] const size_t bins = spectra.extent(0);
    [[maybe_unused]] const size_t channels = spectra.extent(1);
    ensure_shape(spectra, {static_cast<size_t>(bins), static_cast<size_t>(channels), static_cast<size_t>(channels)}, "spectra");
    Array<double, 2> covariance_made;
    covariance_made.allocate({static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 2> covariance = covariance_made.span();
    Array<double, 3> kernel_made;
    kernel_made.allocate({static_cast<size_t>(bins) / 2, static_cast<size_t>(channels), static_cast<size_t>(channels)});
    const Span<double, 3> kernel = kernel_made.span();
    const size_t spectra_len = spectra.size();
    const size_t covariance_len = covariance.size();
    const size_t kernel_len = kernel.size();
    check(cadlag_wilson(context, reinterpret_cast<const cadlag_complex *>(spectra.data()), spectra_len, channels, covariance.data(), covariance_len, kernel.data(), kernel_len));
    return std::make_tuple(std::move(covariance_made), std::move(kernel_made));
}

} // namespace low
} // namespace cadlag
