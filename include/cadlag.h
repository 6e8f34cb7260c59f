/*
 * cadlag: signatures, distances, point processes and learned generators for event sequences.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT.
 *
 * A call that can fail returns NULL, or an error that the caller frees. Each handle has a _free
 * that accepts NULL. Matrices are row-major. docs/c-api.md has the rules in full.
 */

#ifndef CADLAG_H
#define CADLAG_H

#include <stddef.h>
#include <stdint.h>

/**
 * The version of this header, for `cadlag_version_check`.
 */
#define CADLAG_VERSION "0.1.0"

/**
 * The embedded path stops at the last event.
 */
#define CADLAG_ANCHOR_FREE 0

/**
 * The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
 */
#define CADLAG_ANCHOR_RESIDUAL 1

/**
 * The path goes on to that vertex and then to `(horizon, 0)`.
 */
#define CADLAG_ANCHOR_CLOSED 2

/**
 * An argument is outside what the call accepts.
 */
#define CADLAG_ERROR_INVALID 1

/**
 * The request is past a stated limit, or would not fit in memory.
 */
#define CADLAG_ERROR_TOO_LARGE 2

/**
 * A file could not be read or written.
 */
#define CADLAG_ERROR_IO 3

/**
 * A file is damaged, or is not of the kind that was expected.
 */
#define CADLAG_ERROR_FORMAT 4

/**
 * A back end is missing, or failed.
 */
#define CADLAG_ERROR_BACKEND 5

/**
 * The data do not define the figure.
 */
#define CADLAG_ERROR_UNDEFINED 6

/**
 * The context was cancelled.
 */
#define CADLAG_ERROR_CANCELLED 7

/**
 * A fault in cadlag itself.
 */
#define CADLAG_ERROR_INTERNAL 8

/**
 * The energy distance over the squared horizon. docs/evaluation.md defines each metric.
 */
#define CADLAG_METRIC_ENERGY 0

/**
 * Exact W1 over the squared horizon.
 */
#define CADLAG_METRIC_W1 1

/**
 * The distance between expected signatures.
 */
#define CADLAG_METRIC_SIG_W1 2

/**
 * The distance between the histograms of the log gaps.
 */
#define CADLAG_METRIC_L_LOG_TAU 3

/**
 * The distance between the rates over time.
 */
#define CADLAG_METRIC_L_LAMBDA 4

/**
 * The difference in the correlation of gaps by position.
 */
#define CADLAG_METRIC_PCD 5

/**
 * The difference in the autocorrelation of gaps.
 */
#define CADLAG_METRIC_ACD 6

/**
 * The distance between the shares of the marks.
 */
#define CADLAG_METRIC_MARK_FREQUENCY 7

/**
 * The distance between the laws of a mark given the one before it.
 */
#define CADLAG_METRIC_MARK_TRANSITION 8

/**
 * The cross-entropy of the real marks under the generated transitions.
 */
#define CADLAG_METRIC_MARK_CROSS_ENTROPY 9

/**
 * The CRPS of the next gap. This and the metrics after it score forecasts.
 */
#define CADLAG_METRIC_CRPS 10

/**
 * The CRPS with draws cut at the horizon, and with the censored gaps.
 */
#define CADLAG_METRIC_CENSORED_CRPS 11

/**
 * The mean absolute error of the draws.
 */
#define CADLAG_METRIC_MAE 12

/**
 * The absolute error of their median.
 */
#define CADLAG_METRIC_MAE_MED 13

/**
 * The squared error of their mean.
 */
#define CADLAG_METRIC_MSE_MEAN 14

/**
 * The cross-entropy of the forecasts of the marks.
 */
#define CADLAG_METRIC_FORECAST_CROSS_ENTROPY 15

/**
 * A metric's value, which `cadlag_evaluate` worked out between the two whole samples.
 */
#define CADLAG_SCORE_VALUE 0

/**
 * Its bootstrap standard error.
 */
#define CADLAG_SCORE_STANDARD_ERROR 1

/**
 * Its value between two real samples.
 */
#define CADLAG_SCORE_FLOOR 2

/**
 * Its value between real and generated samples of the floor's sizes.
 */
#define CADLAG_SCORE_MATCHED 3

/**
 * Fused SIMD code inside the library. It needs nothing else.
 */
#define CADLAG_BACKEND_NATIVE 0

/**
 * ONNX Runtime on the CPU. The variable `CADLAG_ONNXRUNTIME` names its library.
 */
#define CADLAG_BACKEND_ONNX_CPU 1

/**
 * ONNX Runtime's CUDA provider.
 */
#define CADLAG_BACKEND_ONNX_CUDA 2

/**
 * The intensity is the baseline plus the kernels, none of which may be negative.
 */
#define CADLAG_LINK_LINEAR 0

/**
 * It is that sum `x`, or 0 where `x` is negative.
 */
#define CADLAG_LINK_RELU 1

/**
 * It is `scale * ln(1 + exp(x / scale))`.
 */
#define CADLAG_LINK_SOFTPLUS 2

/**
 * The signature: an entry for each word.
 */
#define CADLAG_BASIS_WORDS 0

/**
 * The log-signature's coefficients at the Lyndon words.
 */
#define CADLAG_BASIS_LYNDON_WORDS 1

/**
 * The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
 */
#define CADLAG_BASIS_LYNDON_BRACKETS 2

/**
 * Starts each path at the origin. It is applied first.
 */
#define CADLAG_TRANSFORM_BASE_POINT 1

/**
 * Doubles the channels: first the lagging copy, then the leading one.
 */
#define CADLAG_TRANSFORM_LEAD_LAG 2

/**
 * Appends a channel that rises evenly from 0 to 1. It is applied last.
 */
#define CADLAG_TRANSFORM_TIME 4

/**
 * Time counts from the start of one window, and ends at the model's horizon.
 */
#define CADLAG_CLOCK_WINDOW 0

/**
 * Time has no end: the model sees it through windows that start later and later.
 */
#define CADLAG_CLOCK_ROLLING 1

/**
 * A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
 * thread. No result depends on the number of threads. In a forked child it works on one thread.
 */
typedef struct cadlag_context cadlag_context;

/**
 * An intervention on the hidden processes, which are in deviations from their mean.
 */
typedef struct cadlag_edit cadlag_edit;

/**
 * Why a call failed. A call that succeeds returns NULL instead.
 */
typedef struct cadlag_error cadlag_error;

/**
 * Every metric with its error bar and noise floor, the test, and the check for copies.
 */
typedef struct cadlag_evaluation cadlag_evaluation;

/**
 * Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
 */
typedef struct cadlag_events cadlag_events;

/**
 * A fitted Hawkes process, with what the fit says about itself.
 */
typedef struct cadlag_fit cadlag_fit;

/**
 * The one-step scores of a forecaster on real sequences.
 */
typedef struct cadlag_forecast_scores cadlag_forecast_scores;

/**
 * A trained MUTATE model.
 */
typedef struct cadlag_mutate cadlag_mutate;

/**
 * Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
 * made allocates nothing, except for an error, after which it is as it was.
 */
typedef struct cadlag_mutate_stream cadlag_mutate_stream;

/**
 * A point process. A `_with_` call makes a new one with one more part, and leaves the old as it is.
 */
typedef struct cadlag_process cadlag_process;

/**
 * A process that takes events as they come. It belongs to one thread at a time, and once made
 * allocates nothing, except for an error.
 */
typedef struct cadlag_process_stream cadlag_process_stream;

/**
 * A kind of signature, prepared once for any number of batches. Its calls take paths as
 * `cadlag_signature_f64` does, with the plan's channels.
 */
typedef struct cadlag_signature_plan cadlag_signature_plan;

/**
 * `cadlag_signature_stream_f64` in single precision.
 */
typedef struct cadlag_signature_stream_f32 cadlag_signature_stream_f32;

/**
 * The signature of the points so far, or of the last few. It belongs to one thread at a time,
 * and once made it never allocates.
 */
typedef struct cadlag_signature_stream_f64 cadlag_signature_stream_f64;

/**
 * A trained SigTPP model.
 */
typedef struct cadlag_sigtpp cadlag_sigtpp;

/**
 * Follows one sequence, on the native back end. It belongs to one thread at a time. Once made it
 * neither locks nor allocates, except for an error, after which it is as it was. Every forecast is
 * given that no event has come since the last one, until now.
 */
typedef struct cadlag_sigtpp_stream cadlag_sigtpp_stream;

/**
 * Settings of an evaluation. Set `size`, and leave 0 what you do not need.
 */
typedef struct cadlag_evaluate_options {
  /**
   * `sizeof(cadlag_evaluate_options)`.
   */
  size_t size;
  /**
   * Names every random choice.
   */
  uint64_t seed;
  /**
   * The neighbouring sequences that are resampled together; 0 to tell from the data.
   */
  size_t block;
  /**
   * The most bootstrap replicates; 0 for 100.
   */
  size_t replicates;
  /**
   * The permutations of the test; 0 for 999.
   */
  size_t permutations;
} cadlag_evaluate_options;

/**
 * Settings of `CADLAG_BACKEND_ONNX_CUDA`. Set `size`, and leave 0 what you do not need.
 */
typedef struct cadlag_open_options {
  /**
   * `sizeof(cadlag_open_options)`, by which later versions can add fields.
   */
  size_t size;
  /**
   * The most bytes of device memory; 0 for no limit.
   */
  size_t memory_limit;
  /**
   * The number of the CUDA device.
   */
  uint32_t device;
} cadlag_open_options;

/**
 * What is known beside the frames. Where one is asked for, NULL means no inputs and environment 0.
 */
typedef struct cadlag_given {
  /**
   * `sizeof(cadlag_given)`, by which later versions can add fields.
   */
  size_t size;
  /**
   * `[frame, input]`.
   */
  const float *inputs;
  /**
   * The numbers in `inputs`.
   */
  size_t inputs_len;
  /**
   * Whose dynamics hold; 0 is the reference.
   */
  size_t environment;
} cadlag_given;

/**
 * Settings of a fit. Set `size`, and leave 0 what you do not need.
 */
typedef struct cadlag_fit_options {
  /**
   * `sizeof(cadlag_fit_options)`.
   */
  size_t size;
  /**
   * The exponentials in each kernel; 0 for one.
   */
  size_t terms;
  /**
   * This times the sum of the branching is taken off the log-likelihood.
   */
  double penalty;
  /**
   * Decays that are not fitted: one for each term, or `[term, target, source]`.
   */
  const double *decay;
  /**
   * The length of `decay`; 0 to fit the decays.
   */
  size_t decay_len;
  /**
   * `[target, source]`: an entry of 0 fixes that edge at 0.
   */
  const uint8_t *edges;
  /**
   * The length of `edges`; 0 to allow all.
   */
  size_t edges_len;
  /**
   * If not 0, each pair has decays of its own. Else all pairs share them.
   */
  int32_t per_pair;
} cadlag_fit_options;

/**
 * A complex number, laid out as C's `double complex` is.
 */
typedef struct cadlag_complex {
  /**
   * The real part.
   */
  double re;
  /**
   * The imaginary part.
   */
  double im;
} cadlag_complex;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes a context with `threads` threads; 0 means one for each core.
 */
struct cadlag_error *cadlag_context_new(size_t threads, struct cadlag_context **out);

/**
 * A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
 * Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
 * the context, and a signal handler may set it.
 */
struct cadlag_error *cadlag_context_share(const struct cadlag_context *parent,
                                          const int32_t *interrupt,
                                          struct cadlag_context **out);

/**
 * While `cancelled` is not 0, running and later calls on the context end with
 * `CADLAG_ERROR_CANCELLED`. Any thread may call this.
 */
void cadlag_context_set_cancelled(const struct cadlag_context *context, int32_t cancelled);

/**
 * Frees a context that no call is using.
 */
void cadlag_context_free(struct cadlag_context *context);

/**
 * The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
 * `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
 */
struct cadlag_error *cadlag_events_embed(const struct cadlag_events *events,
                                         int32_t anchor,
                                         double *points,
                                         size_t points_len,
                                         size_t *offsets,
                                         size_t offsets_len);

/**
 * The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
 */
struct cadlag_error *cadlag_events_from_embedding(const double *points,
                                                  size_t len,
                                                  const size_t *offsets,
                                                  size_t count,
                                                  struct cadlag_events **out);

/**
 * The bins and the marks of `cadlag_events_bin`.
 */
struct cadlag_error *cadlag_events_bin_shape(const struct cadlag_events *events,
                                             double width,
                                             size_t *bins,
                                             size_t *marks);

/**
 * Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
 * too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
 */
struct cadlag_error *cadlag_events_bin(const struct cadlag_events *events,
                                       double width,
                                       uint32_t *out,
                                       size_t out_len);

/**
 * The cause, in UTF-8. It lives as long as the error, and is empty for NULL.
 */
const char *cadlag_error_message(const struct cadlag_error *error);

/**
 * One of the `CADLAG_ERROR_` constants, or 0 for NULL.
 */
int32_t cadlag_error_code(const struct cadlag_error *error);

/**
 * Frees an error.
 */
void cadlag_error_free(struct cadlag_error *error);

/**
 * One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
 */
struct cadlag_error *cadlag_metric(const struct cadlag_context *context,
                                   int32_t metric,
                                   const struct cadlag_events *real,
                                   const struct cadlag_events *generated,
                                   double *out);

/**
 * The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
 */
struct cadlag_error *cadlag_two_sample_test(const struct cadlag_context *context,
                                            const struct cadlag_events *real,
                                            const struct cadlag_events *generated,
                                            const struct cadlag_evaluate_options *options,
                                            double *out);

/**
 * For each sequence of `queries`, `d_N` to the nearest one of `train`.
 */
struct cadlag_error *cadlag_nearest_distances(const struct cadlag_context *context,
                                              const struct cadlag_events *queries,
                                              const struct cadlag_events *train,
                                              double *out,
                                              size_t out_len);

/**
 * Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
 * Each sequence may end with one more row, for its censored gap. An infinite draw says that no
 * event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
 */
struct cadlag_error *cadlag_forecast_scores_new(const struct cadlag_context *context,
                                                const struct cadlag_events *real,
                                                const double *gaps,
                                                size_t rows,
                                                size_t draws,
                                                const double *mark_chances,
                                                size_t mark_chances_len,
                                                struct cadlag_forecast_scores **out);

/**
 * Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
 */
struct cadlag_error *cadlag_sigtpp_forecast_scores(const struct cadlag_context *context,
                                                   const struct cadlag_sigtpp *model,
                                                   const struct cadlag_events *real,
                                                   size_t draws,
                                                   uint64_t seed,
                                                   struct cadlag_forecast_scores **out);

/**
 * One of the metrics from `CADLAG_METRIC_CRPS` on.
 */
struct cadlag_error *cadlag_forecast_scores_value(const struct cadlag_forecast_scores *scores,
                                                  int32_t metric,
                                                  double *out);

/**
 * Frees forecast scores.
 */
void cadlag_forecast_scores_free(struct cadlag_forecast_scores *scores);

/**
 * Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
 * may be NULL.
 */
struct cadlag_error *cadlag_evaluate(const struct cadlag_context *context,
                                     const struct cadlag_events *real,
                                     const struct cadlag_events *generated,
                                     const struct cadlag_events *train,
                                     const struct cadlag_forecast_scores *forecasts,
                                     const struct cadlag_evaluate_options *options,
                                     struct cadlag_evaluation **out);

/**
 * One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
 */
struct cadlag_error *cadlag_evaluation_score(const struct cadlag_evaluation *evaluation,
                                             int32_t metric,
                                             int32_t score,
                                             double *out);

/**
 * The p-value of the two-sample test.
 */
struct cadlag_error *cadlag_evaluation_p_value(const struct cadlag_evaluation *evaluation,
                                               double *out);

/**
 * Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
 */
const char *cadlag_evaluation_json(const struct cadlag_evaluation *evaluation);

/**
 * Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
 */
struct cadlag_error *cadlag_evaluation_compare(const struct cadlag_evaluation *const *evaluations,
                                               size_t count,
                                               double *mean_ranks,
                                               double *relative_scores);

/**
 * Frees an evaluation.
 */
void cadlag_evaluation_free(struct cadlag_evaluation *evaluation);

/**
 * Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
 * `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
 */
struct cadlag_error *cadlag_events_new(const double *times,
                                       const int32_t *marks,
                                       size_t len,
                                       const size_t *offsets,
                                       size_t count,
                                       double horizon,
                                       struct cadlag_events **out);

/**
 * Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
 * sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
 * or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
 */
struct cadlag_error *cadlag_events_from_rows(const double *times,
                                             const int32_t *marks,
                                             const int32_t *sequences,
                                             size_t len,
                                             int32_t base,
                                             const double *horizons,
                                             size_t count,
                                             const char *const *labels,
                                             size_t label_count,
                                             const char *unit,
                                             struct cadlag_events **out);

/**
 * Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
 * subtracted before the times become seconds, so epoch stamps lose nothing.
 */
struct cadlag_error *cadlag_events_from_nanoseconds(const int64_t *stamps,
                                                    const int32_t *marks,
                                                    size_t len,
                                                    const size_t *offsets,
                                                    const int64_t *origins,
                                                    size_t count,
                                                    int64_t horizon,
                                                    struct cadlag_events **out);

/**
 * A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
 * NULL for none.
 */
struct cadlag_error *cadlag_events_with_names(const struct cadlag_events *events,
                                              const char *const *labels,
                                              size_t label_count,
                                              const char *unit,
                                              struct cadlag_events **out);

/**
 * A copy of the `chosen` sequences, in that order.
 */
struct cadlag_error *cadlag_events_select(const struct cadlag_events *events,
                                          const size_t *chosen,
                                          size_t count,
                                          struct cadlag_events **out);

/**
 * Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
 */
struct cadlag_error *cadlag_events_load(const char *path, struct cadlag_events **out);

/**
 * Writes an event file, whole or not at all. `path` is UTF-8.
 */
struct cadlag_error *cadlag_events_save(const struct cadlag_events *events, const char *path);

/**
 * The number of sequences; 0 for NULL.
 */
size_t cadlag_events_count(const struct cadlag_events *events);

/**
 * The number of events in all sequences together; 0 for NULL.
 */
size_t cadlag_events_len(const struct cadlag_events *events);

/**
 * The memory that the events take, for a host's garbage collector; 0 for NULL.
 */
size_t cadlag_events_bytes(const struct cadlag_events *events);

/**
 * Where each sequence starts, and then the total: `count + 1` entries.
 */
const size_t *cadlag_events_offsets(const struct cadlag_events *events);

/**
 * The times of all sequences, one after the other: `len` entries.
 */
const double *cadlag_events_times(const struct cadlag_events *events);

/**
 * The mark of each time, or NULL if the events have none.
 */
const int32_t *cadlag_events_marks(const struct cadlag_events *events);

/**
 * Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
 */
struct cadlag_error *cadlag_events_sequences(const struct cadlag_events *events,
                                             int32_t base,
                                             int32_t *out,
                                             size_t out_len);

/**
 * Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
 * says that this is not known.
 */
struct cadlag_error *cadlag_events_origin(const struct cadlag_events *events,
                                          size_t sequence,
                                          int64_t *out);

/**
 * The horizon of each sequence: `count` entries.
 */
const double *cadlag_events_horizons(const struct cadlag_events *events);

/**
 * The name of `mark`, or NULL if it has none.
 */
const char *cadlag_events_label(const struct cadlag_events *events, int32_t mark);

/**
 * The unit of time, or NULL if it is not known.
 */
const char *cadlag_events_unit(const struct cadlag_events *events);

/**
 * Frees events, and with them all that their accessors returned.
 */
void cadlag_events_free(struct cadlag_events *events);

/**
 * The library's version, as `major.minor.patch`.
 */
const char *cadlag_version(void);

/**
 * Fails unless this library can serve a program that was written for version `wanted`. Pass
 * `CADLAG_VERSION`.
 */
struct cadlag_error *cadlag_version_check(const char *wanted);

/**
 * Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
 * from a failed allocation of their own.
 */
struct cadlag_error *cadlag_memory_check(double bytes);

/**
 * `d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
 * in every distance, both samples must share one horizon.
 */
struct cadlag_error *cadlag_distance_matrix(const struct cadlag_context *context,
                                            const struct cadlag_events *first,
                                            const struct cadlag_events *second,
                                            double *out,
                                            size_t out_len);

/**
 * The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
 * squared horizon.
 */
struct cadlag_error *cadlag_energy_distance(const struct cadlag_context *context,
                                            const struct cadlag_events *first,
                                            const struct cadlag_events *second,
                                            double *out);

/**
 * The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
 */
struct cadlag_error *cadlag_wasserstein(const struct cadlag_context *context,
                                        const struct cadlag_events *first,
                                        const struct cadlag_events *second,
                                        double *out);

/**
 * Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
 */
struct cadlag_error *cadlag_sig_w1(const struct cadlag_context *context,
                                   const struct cadlag_events *first,
                                   const struct cadlag_events *second,
                                   double *out);

/**
 * Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
 */
struct cadlag_error *cadlag_mutate_open(const char *path,
                                        int32_t backend,
                                        const struct cadlag_open_options *options,
                                        struct cadlag_mutate **out);

/**
 * The numbers in a frame; 0 for NULL.
 */
size_t cadlag_mutate_channels(const struct cadlag_mutate *model);

/**
 * The hidden processes; 0 for NULL.
 */
size_t cadlag_mutate_latents(const struct cadlag_mutate *model);

/**
 * The known inputs; 0 for NULL.
 */
size_t cadlag_mutate_inputs(const struct cadlag_mutate *model);

/**
 * The steps of the past that drive a process; 0 for NULL.
 */
size_t cadlag_mutate_lags(const struct cadlag_mutate *model);

/**
 * The environments, the reference included; 0 for NULL.
 */
size_t cadlag_mutate_environments(const struct cadlag_mutate *model);

/**
 * The settings, the names and all findings as JSON. It lives as long as the model, and is empty
 * for NULL.
 */
const char *cadlag_mutate_json(const struct cadlag_mutate *model);

/**
 * The latents of each frame. Both lengths count numbers.
 */
struct cadlag_error *cadlag_mutate_encode(const struct cadlag_context *context,
                                          const struct cadlag_mutate *model,
                                          const float *frames,
                                          size_t frames_len,
                                          float *out,
                                          size_t out_len);

/**
 * The frame of each row of latents.
 */
struct cadlag_error *cadlag_mutate_decode(const struct cadlag_context *context,
                                          const struct cadlag_mutate *model,
                                          const float *latents,
                                          size_t latents_len,
                                          float *out,
                                          size_t out_len);

/**
 * The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
 * entries, and counts frames. Before a trial, latents and inputs count as 0.
 */
struct cadlag_error *cadlag_mutate_intensity(const struct cadlag_context *context,
                                             const struct cadlag_mutate *model,
                                             const float *latents,
                                             size_t latents_len,
                                             const size_t *offsets,
                                             size_t count,
                                             const struct cadlag_given *given,
                                             float *out,
                                             size_t out_len);

/**
 * Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
 * it also writes each process's error of forecast, in its own deviations.
 */
struct cadlag_error *cadlag_mutate_score(const struct cadlag_context *context,
                                         const struct cadlag_mutate *model,
                                         const float *frames,
                                         size_t frames_len,
                                         const size_t *offsets,
                                         size_t count,
                                         const struct cadlag_given *given,
                                         float *innovations,
                                         size_t innovations_len,
                                         float *out,
                                         size_t out_len);

/**
 * Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
 * are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
 */
struct cadlag_error *cadlag_mutate_simulate(const struct cadlag_context *context,
                                            const struct cadlag_mutate *model,
                                            const float *history,
                                            size_t history_len,
                                            const struct cadlag_given *given,
                                            size_t steps,
                                            uint64_t seed,
                                            uint64_t first,
                                            float *out,
                                            size_t out_len);

/**
 * Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
 */
struct cadlag_error *cadlag_mutate_intervene(const struct cadlag_context *context,
                                             const struct cadlag_mutate *model,
                                             const float *history,
                                             size_t history_len,
                                             const struct cadlag_given *given,
                                             const struct cadlag_edit *const *edits,
                                             size_t edits_len,
                                             size_t steps,
                                             uint64_t seed,
                                             uint64_t first,
                                             float *out,
                                             size_t out_len);

/**
 * How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
 * are the last sources, and their first lag is the target's own step.
 */
struct cadlag_error *cadlag_mutate_kernel(const struct cadlag_mutate *model,
                                          size_t environment,
                                          float *out,
                                          size_t out_len);

/**
 * Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
 * An edge is declared at a p-value of 0.01 or less.
 */
struct cadlag_error *cadlag_mutate_edges(const struct cadlag_mutate *model,
                                         size_t environment,
                                         float *gain,
                                         float *p_values,
                                         size_t len);

/**
 * Frees a model. Its streams live on.
 */
void cadlag_mutate_free(struct cadlag_mutate *model);

/**
 * Holds `process` at `value`.
 */
struct cadlag_error *cadlag_edit_clamp(size_t process, float value, struct cadlag_edit **out);

/**
 * Adds `by` to `process` at each step.
 */
struct cadlag_error *cadlag_edit_shift(size_t process, float by, struct cadlag_edit **out);

/**
 * Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
 */
struct cadlag_error *cadlag_edit_scale(size_t target,
                                       size_t source,
                                       float factor,
                                       struct cadlag_edit **out);

/**
 * Frees an edit.
 */
void cadlag_edit_free(struct cadlag_edit *edit);

/**
 * A stream with an empty past, under the dynamics of `environment`.
 */
struct cadlag_error *cadlag_mutate_stream_new(const struct cadlag_mutate *model,
                                              size_t environment,
                                              struct cadlag_mutate_stream **out);

/**
 * The hidden processes; 0 for NULL.
 */
size_t cadlag_mutate_stream_latents(const struct cadlag_mutate_stream *stream);

/**
 * Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
 * scores the frame.
 */
struct cadlag_error *cadlag_mutate_stream_push(struct cadlag_mutate_stream *stream,
                                               const float *frame,
                                               size_t frame_len,
                                               const float *inputs,
                                               size_t inputs_len,
                                               float *out,
                                               size_t out_len,
                                               float *log_likelihood);

/**
 * The mean of the next frame's latents, given that frame's inputs.
 */
struct cadlag_error *cadlag_mutate_stream_intensity(struct cadlag_mutate_stream *stream,
                                                    const float *inputs,
                                                    size_t inputs_len,
                                                    float *out,
                                                    size_t out_len);

/**
 * Forgets the past.
 */
struct cadlag_error *cadlag_mutate_stream_reset(struct cadlag_mutate_stream *stream);

/**
 * Frees a stream.
 */
void cadlag_mutate_stream_free(struct cadlag_mutate_stream *stream);

/**
 * Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
 */
struct cadlag_error *cadlag_backend_check(int32_t backend,
                                          const struct cadlag_open_options *options);

/**
 * A Hawkes process in which an event of mark `j` adds
 * `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
 * An explosive process is refused.
 */
struct cadlag_error *cadlag_hawkes_exponential_new(size_t dimension,
                                                   const double *baseline,
                                                   const double *branching,
                                                   const double *decay,
                                                   struct cadlag_process **out);

/**
 * A Poisson process with one constant rate for each mark.
 */
struct cadlag_error *cadlag_poisson_new(size_t dimension,
                                        const double *rates,
                                        struct cadlag_process **out);

/**
 * A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
 */
struct cadlag_error *cadlag_gamma_renewal_new(size_t dimension,
                                              const double *rates,
                                              double shape,
                                              struct cadlag_process **out);

/**
 * Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
 * straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
 */
struct cadlag_error *cadlag_process_with_baseline(const struct cadlag_process *process,
                                                  const double *knots,
                                                  const double *rates,
                                                  size_t count,
                                                  int32_t interpolate,
                                                  struct cadlag_process **out);

/**
 * Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
 */
struct cadlag_error *cadlag_process_with_link(const struct cadlag_process *process,
                                              int32_t link,
                                              double scale,
                                              struct cadlag_process **out);

/**
 * Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
 * `[dimension, dimension]`.
 */
struct cadlag_error *cadlag_process_with_exponential(const struct cadlag_process *process,
                                                     const double *branching,
                                                     const double *decay,
                                                     struct cadlag_process **out);

/**
 * Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
 */
struct cadlag_error *cadlag_process_with_power_law(const struct cadlag_process *process,
                                                   const double *branching,
                                                   const double *scale,
                                                   const double *exponent,
                                                   struct cadlag_process **out);

/**
 * Adds the kernel that is `branching / width` from `delay` until `delay + width`.
 */
struct cadlag_error *cadlag_process_with_rectangular(const struct cadlag_process *process,
                                                     const double *branching,
                                                     const double *delay,
                                                     const double *width,
                                                     struct cadlag_process **out);

/**
 * Names each dimension, and the unit of time. Either may be NULL for none.
 */
struct cadlag_error *cadlag_process_with_names(const struct cadlag_process *process,
                                               const char *const *labels,
                                               size_t label_count,
                                               const char *unit,
                                               struct cadlag_process **out);

/**
 * Reads a process file, such as a saved fit. `path` is UTF-8.
 */
struct cadlag_error *cadlag_process_load(const char *path, struct cadlag_process **out);

/**
 * Reads the text of a process file.
 */
struct cadlag_error *cadlag_process_from_json(const char *text, struct cadlag_process **out);

/**
 * Writes a process file, whole or not at all.
 */
struct cadlag_error *cadlag_process_save(const struct cadlag_process *process, const char *path);

/**
 * The text of its process file, with labels and unit. It lives as long as the handle.
 */
struct cadlag_error *cadlag_process_json(const struct cadlag_process *process, const char **out);

/**
 * The number of marks; 0 for NULL.
 */
size_t cadlag_process_dimension(const struct cadlag_process *process);

/**
 * The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
 */
const int32_t *cadlag_process_marks(const struct cadlag_process *process);

/**
 * The name of `mark`, or NULL if it has none.
 */
const char *cadlag_process_label(const struct cadlag_process *process, int32_t mark);

/**
 * The knots of the baseline: 1 if it is constant, and 0 for NULL.
 */
size_t cadlag_process_knots(const struct cadlag_process *process);

/**
 * The number of exponential kernels; 0 for NULL.
 */
size_t cadlag_process_terms(const struct cadlag_process *process);

/**
 * `baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
 * exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
 */
struct cadlag_error *cadlag_process_parameters(const struct cadlag_process *process,
                                               double *baseline,
                                               size_t baseline_len,
                                               double *branching,
                                               double *decay,
                                               size_t kernel_len);

/**
 * The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
 */
struct cadlag_error *cadlag_process_spectral_radius(const struct cadlag_process *process,
                                                    double *out);

/**
 * Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
 * count from its horizon.
 */
struct cadlag_error *cadlag_process_simulate_after(const struct cadlag_context *context,
                                                   const struct cadlag_process *process,
                                                   const struct cadlag_events *history,
                                                   double horizon,
                                                   uint64_t seed,
                                                   uint64_t first,
                                                   size_t count,
                                                   struct cadlag_events **out);

/**
 * Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
 * `kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
 * trials from `first` on as it holds.
 */
struct cadlag_error *cadlag_inar_simulate(const struct cadlag_context *context,
                                          size_t dimension,
                                          const double *baseline,
                                          const double *kernel,
                                          size_t lags,
                                          size_t steps,
                                          uint64_t seed,
                                          uint64_t first,
                                          uint32_t *out,
                                          size_t out_len);

/**
 * Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
 */
struct cadlag_error *cadlag_process_simulate(const struct cadlag_context *context,
                                             const struct cadlag_process *process,
                                             double horizon,
                                             uint64_t seed,
                                             uint64_t first,
                                             size_t count,
                                             struct cadlag_events **out);

/**
 * Frees a process.
 */
void cadlag_process_free(struct cadlag_process *process);

/**
 * Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
 * or, without labels, each mark that occurs. `options` may be NULL.
 */
struct cadlag_error *cadlag_hawkes_fit(const struct cadlag_context *context,
                                       const struct cadlag_events *events,
                                       const struct cadlag_fit_options *options,
                                       struct cadlag_fit **out);

/**
 * Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
 * Poisson fit.
 */
struct cadlag_error *cadlag_hawkes_held_out_gain(const struct cadlag_context *context,
                                                 const struct cadlag_events *events,
                                                 const struct cadlag_fit_options *options,
                                                 double *out);

/**
 * A copy of the fitted process, which the caller frees.
 */
struct cadlag_error *cadlag_fit_process(const struct cadlag_fit *fit, struct cadlag_process **out);

/**
 * The log-likelihood, without the penalty; NaN for NULL.
 */
double cadlag_fit_log_likelihood(const struct cadlag_fit *fit);

/**
 * 1 if the search came to rest, and else 0.
 */
int32_t cadlag_fit_converged(const struct cadlag_fit *fit);

/**
 * 1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
 */
int32_t cadlag_fit_decay_at_limit(const struct cadlag_fit *fit);

/**
 * The number of marks; 0 for NULL.
 */
size_t cadlag_fit_dimension(const struct cadlag_fit *fit);

/**
 * The exponentials in each kernel; 0 for NULL.
 */
size_t cadlag_fit_terms(const struct cadlag_fit *fit);

/**
 * Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
 * not identified.
 */
struct cadlag_error *cadlag_fit_standard_errors(const struct cadlag_fit *fit,
                                                double *baseline,
                                                size_t baseline_len,
                                                double *branching,
                                                double *decay,
                                                size_t kernel_len);

/**
 * Writes a process file that holds the fit's own figures too, whole or not at all.
 */
struct cadlag_error *cadlag_fit_save(const struct cadlag_fit *fit, const char *path);

/**
 * Frees a fit.
 */
void cadlag_fit_free(struct cadlag_fit *fit);

/**
 * The log-likelihood of all sequences together; minus infinity if the process rules one out.
 * Events at one time do not excite each other.
 */
struct cadlag_error *cadlag_process_log_likelihood(const struct cadlag_context *context,
                                                   const struct cadlag_process *process,
                                                   const struct cadlag_events *events,
                                                   double *out);

/**
 * The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
 * must be linear, with a constant baseline and exponential kernels.
 */
struct cadlag_error *cadlag_process_log_likelihood_gradient(const struct cadlag_context *context,
                                                            const struct cadlag_process *process,
                                                            const struct cadlag_events *events,
                                                            double *baseline,
                                                            size_t baseline_len,
                                                            double *branching,
                                                            double *decay,
                                                            size_t kernel_len,
                                                            double *out);

/**
 * Each mark's intensity, given the events strictly before each of `times`, which are sorted.
 * `out` is `[sequence, time, mark]`.
 */
struct cadlag_error *cadlag_process_intensity(const struct cadlag_context *context,
                                              const struct cadlag_process *process,
                                              const struct cadlag_events *events,
                                              const double *times,
                                              size_t len,
                                              double *out,
                                              size_t out_len);

/**
 * Like `cadlag_process_intensity`, for its integral from 0.
 */
struct cadlag_error *cadlag_process_compensator(const struct cadlag_context *context,
                                                const struct cadlag_process *process,
                                                const struct cadlag_events *events,
                                                const double *times,
                                                size_t len,
                                                double *out,
                                                size_t out_len);

/**
 * The time-rescaled residual of each event: standard exponentials under the true process.
 */
struct cadlag_error *cadlag_process_residuals(const struct cadlag_context *context,
                                              const struct cadlag_process *process,
                                              const struct cadlag_events *events,
                                              double *out,
                                              size_t out_len);

/**
 * Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
 * log-likelihood less that of the best Poisson process.
 */
struct cadlag_error *cadlag_process_goodness(const struct cadlag_context *context,
                                             const struct cadlag_process *process,
                                             const struct cadlag_events *events,
                                             double *ks,
                                             double *p_value,
                                             double *gain_over_poisson);

/**
 * A stream at time 0, with an empty past. It does not need `process` afterwards.
 */
struct cadlag_error *cadlag_process_stream_new(const struct cadlag_process *process,
                                               struct cadlag_process_stream **out);

/**
 * The number of marks; 0 for NULL.
 */
size_t cadlag_process_stream_dimension(const struct cadlag_process_stream *stream);

/**
 * Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
 * after it. After an error the stream is as it was.
 */
struct cadlag_error *cadlag_process_stream_observe(struct cadlag_process_stream *stream,
                                                   double time,
                                                   size_t mark,
                                                   double *out,
                                                   size_t out_len);

/**
 * Each mark's intensity at `time`, if no event comes until then.
 */
struct cadlag_error *cadlag_process_stream_intensities(const struct cadlag_process_stream *stream,
                                                       double time,
                                                       double *out,
                                                       size_t out_len);

/**
 * Goes back to time 0 and an empty past.
 */
struct cadlag_error *cadlag_process_stream_reset(struct cadlag_process_stream *stream);

/**
 * Frees a stream.
 */
void cadlag_process_stream_free(struct cadlag_process_stream *stream);

/**
 * The number of terms in levels 1 to `depth` of a signature.
 */
struct cadlag_error *cadlag_signature_size(size_t channels, size_t depth, size_t *out);

/**
 * The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
 * `out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
 */
struct cadlag_error *cadlag_signature_f64(const struct cadlag_context *context,
                                          const double *points,
                                          size_t len,
                                          size_t channels,
                                          const size_t *offsets,
                                          size_t count,
                                          size_t depth,
                                          double *out,
                                          size_t out_len);

/**
 * From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
 * points, `[len, channels]`.
 */
struct cadlag_error *cadlag_signature_backward_f64(const struct cadlag_context *context,
                                                   const double *points,
                                                   size_t len,
                                                   size_t channels,
                                                   const size_t *offsets,
                                                   size_t count,
                                                   size_t depth,
                                                   const double *grad_signature,
                                                   size_t grad_signature_len,
                                                   double *grad_points);

/**
 * `cadlag_signature_f64` in single precision.
 */
struct cadlag_error *cadlag_signature_f32(const struct cadlag_context *context,
                                          const float *points,
                                          size_t len,
                                          size_t channels,
                                          const size_t *offsets,
                                          size_t count,
                                          size_t depth,
                                          float *out,
                                          size_t out_len);

/**
 * `cadlag_signature_backward_f64` in single precision.
 */
struct cadlag_error *cadlag_signature_backward_f32(const struct cadlag_context *context,
                                                   const float *points,
                                                   size_t len,
                                                   size_t channels,
                                                   const size_t *offsets,
                                                   size_t count,
                                                   size_t depth,
                                                   const float *grad_signature,
                                                   size_t grad_signature_len,
                                                   float *grad_points);

/**
 * The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
 */
struct cadlag_error *cadlag_log_signature_size(size_t channels, size_t depth, size_t *out);

/**
 * Chen's product, row by row: the signature of each left path followed by its right one.
 * `left`, `right` and `out` are each `[count, size]`.
 */
struct cadlag_error *cadlag_signature_product_f64(const struct cadlag_context *context,
                                                  size_t channels,
                                                  size_t depth,
                                                  const double *left,
                                                  const double *right,
                                                  size_t count,
                                                  size_t size,
                                                  double *out);

/**
 * The inverse of each signature: that of its path run backward. `signatures` and `out` are each
 * `[count, size]`.
 */
struct cadlag_error *cadlag_signature_inverse_f64(const struct cadlag_context *context,
                                                  size_t channels,
                                                  size_t depth,
                                                  const double *signatures,
                                                  size_t count,
                                                  size_t size,
                                                  double *out);

/**
 * `cadlag_signature_product_f64` in single precision.
 */
struct cadlag_error *cadlag_signature_product_f32(const struct cadlag_context *context,
                                                  size_t channels,
                                                  size_t depth,
                                                  const float *left,
                                                  const float *right,
                                                  size_t count,
                                                  size_t size,
                                                  float *out);

/**
 * `cadlag_signature_inverse_f64` in single precision.
 */
struct cadlag_error *cadlag_signature_inverse_f32(const struct cadlag_context *context,
                                                  size_t channels,
                                                  size_t depth,
                                                  const float *signatures,
                                                  size_t count,
                                                  size_t size,
                                                  float *out);

/**
 * Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
 * `|`, and `channels` are those of the paths before the transforms.
 */
struct cadlag_error *cadlag_signature_plan_new(size_t channels,
                                               size_t depth,
                                               int32_t basis,
                                               uint32_t transforms,
                                               struct cadlag_signature_plan **out);

/**
 * The channels of its paths, before the transforms; 0 for NULL.
 */
size_t cadlag_signature_plan_channels(const struct cadlag_signature_plan *plan);

/**
 * Its highest level; 0 for NULL.
 */
size_t cadlag_signature_plan_depth(const struct cadlag_signature_plan *plan);

/**
 * The entries that each path gives; 0 for NULL.
 */
size_t cadlag_signature_plan_size(const struct cadlag_signature_plan *plan);

/**
 * Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
 * channels after the transforms, from 0. Room for `depth` letters is always enough.
 */
struct cadlag_error *cadlag_signature_plan_word(const struct cadlag_signature_plan *plan,
                                                size_t entry,
                                                size_t *letters,
                                                size_t letters_len,
                                                size_t *out);

/**
 * Writes a row for each path: `out` is `[count, size]`.
 */
struct cadlag_error *cadlag_signature_plan_compute_f64(const struct cadlag_context *context,
                                                       const struct cadlag_signature_plan *plan,
                                                       const double *points,
                                                       size_t len,
                                                       const size_t *offsets,
                                                       size_t count,
                                                       double *out,
                                                       size_t out_len);

/**
 * `cadlag_signature_plan_compute_f64` for points in single precision.
 */
struct cadlag_error *cadlag_signature_plan_compute_f32(const struct cadlag_context *context,
                                                       const struct cadlag_signature_plan *plan,
                                                       const float *points,
                                                       size_t len,
                                                       const size_t *offsets,
                                                       size_t count,
                                                       float *out,
                                                       size_t out_len);

/**
 * From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
 */
struct cadlag_error *cadlag_signature_plan_backward_f64(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const double *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        const double *grad_signature,
                                                        size_t grad_signature_len,
                                                        double *grad_points);

/**
 * `cadlag_signature_plan_backward_f64` for points in single precision.
 */
struct cadlag_error *cadlag_signature_plan_backward_f32(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const float *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        const float *grad_signature,
                                                        size_t grad_signature_len,
                                                        float *grad_points);

/**
 * Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
 */
struct cadlag_error *cadlag_signature_plan_prefixes_f64(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const double *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        double *out,
                                                        size_t out_len);

/**
 * `cadlag_signature_plan_prefixes_f64` for points in single precision.
 */
struct cadlag_error *cadlag_signature_plan_prefixes_f32(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const float *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        float *out,
                                                        size_t out_len);

/**
 * The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
 * Each has `out_len` entries, the size of the plan.
 */
struct cadlag_error *cadlag_signature_plan_expected_f64(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const double *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        double *mean,
                                                        double *variance,
                                                        size_t out_len);

/**
 * `cadlag_signature_plan_expected_f64` for points in single precision.
 */
struct cadlag_error *cadlag_signature_plan_expected_f32(const struct cadlag_context *context,
                                                        const struct cadlag_signature_plan *plan,
                                                        const float *points,
                                                        size_t len,
                                                        const size_t *offsets,
                                                        size_t count,
                                                        double *mean,
                                                        double *variance,
                                                        size_t out_len);

/**
 * `cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
 * at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
 */
struct cadlag_error *cadlag_signature_plan_expected_events(const struct cadlag_context *context,
                                                           const struct cadlag_signature_plan *plan,
                                                           const struct cadlag_events *events,
                                                           int32_t anchor,
                                                           double *mean,
                                                           double *variance,
                                                           size_t out_len);

/**
 * Frees a plan. Streams that were made from it live on.
 */
void cadlag_signature_plan_free(struct cadlag_signature_plan *plan);

/**
 * Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
 */
struct cadlag_error *cadlag_signature_stream_f64_new(const struct cadlag_signature_plan *plan,
                                                     size_t window,
                                                     struct cadlag_signature_stream_f64 **out);

/**
 * Extends the path by a point of `channels` numbers. One that is refused changes nothing.
 */
struct cadlag_error *cadlag_signature_stream_f64_append(struct cadlag_signature_stream_f64 *stream,
                                                        const double *point,
                                                        size_t channels);

/**
 * The entries of its signature; 0 for NULL.
 */
size_t cadlag_signature_stream_f64_size(const struct cadlag_signature_stream_f64 *stream);

/**
 * Writes the signature as the plan gives it.
 */
struct cadlag_error *cadlag_signature_stream_f64_read(struct cadlag_signature_stream_f64 *stream,
                                                      double *out,
                                                      size_t out_len);

/**
 * Forgets all points.
 */
struct cadlag_error *cadlag_signature_stream_f64_reset(struct cadlag_signature_stream_f64 *stream);

/**
 * Frees a stream.
 */
void cadlag_signature_stream_f64_free(struct cadlag_signature_stream_f64 *stream);

/**
 * `cadlag_signature_stream_f64_new` in single precision.
 */
struct cadlag_error *cadlag_signature_stream_f32_new(const struct cadlag_signature_plan *plan,
                                                     size_t window,
                                                     struct cadlag_signature_stream_f32 **out);

/**
 * `cadlag_signature_stream_f64_append` in single precision.
 */
struct cadlag_error *cadlag_signature_stream_f32_append(struct cadlag_signature_stream_f32 *stream,
                                                        const float *point,
                                                        size_t channels);

/**
 * The entries of its signature; 0 for NULL.
 */
size_t cadlag_signature_stream_f32_size(const struct cadlag_signature_stream_f32 *stream);

/**
 * `cadlag_signature_stream_f64_read` in single precision.
 */
struct cadlag_error *cadlag_signature_stream_f32_read(struct cadlag_signature_stream_f32 *stream,
                                                      float *out,
                                                      size_t out_len);

/**
 * Forgets all points.
 */
struct cadlag_error *cadlag_signature_stream_f32_reset(struct cadlag_signature_stream_f32 *stream);

/**
 * Frees a stream.
 */
void cadlag_signature_stream_f32_free(struct cadlag_signature_stream_f32 *stream);

/**
 * Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
 * `path` is UTF-8, and `options` may be NULL.
 */
struct cadlag_error *cadlag_sigtpp_open(const char *path,
                                        int32_t backend,
                                        const struct cadlag_open_options *options,
                                        struct cadlag_sigtpp **out);

/**
 * Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
 */
struct cadlag_error *cadlag_sigtpp_sample(const struct cadlag_context *context,
                                          const struct cadlag_sigtpp *model,
                                          uint64_t seed,
                                          uint64_t first,
                                          size_t count,
                                          struct cadlag_events **out);

/**
 * The length of the window that the model fills; 0 for NULL.
 */
double cadlag_sigtpp_horizon(const struct cadlag_sigtpp *model);

/**
 * The model's cap: a sampled sequence with this many events was ended there, before the horizon.
 */
size_t cadlag_sigtpp_max_events(const struct cadlag_sigtpp *model);

/**
 * The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
 */
size_t cadlag_sigtpp_mark_count(const struct cadlag_sigtpp *model);

/**
 * Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
 */
const int32_t *cadlag_sigtpp_marks(const struct cadlag_sigtpp *model);

/**
 * The name of `mark`, or NULL if it has none.
 */
const char *cadlag_sigtpp_label(const struct cadlag_sigtpp *model, int32_t mark);

/**
 * The model's mark that has this label, in UTF-8.
 */
struct cadlag_error *cadlag_sigtpp_find_mark(const struct cadlag_sigtpp *model,
                                             const char *label,
                                             int32_t *out);

/**
 * Frees a model. Its streams live on.
 */
void cadlag_sigtpp_free(struct cadlag_sigtpp *model);

/**
 * A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
 */
struct cadlag_error *cadlag_sigtpp_stream_new(const struct cadlag_sigtpp *model,
                                              int32_t clock,
                                              uint64_t seed,
                                              struct cadlag_sigtpp_stream **out);

/**
 * Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
 */
struct cadlag_error *cadlag_sigtpp_stream_observe(struct cadlag_sigtpp_stream *stream,
                                                  double time,
                                                  int32_t mark);

/**
 * Lets time pass, with no event, until `time`.
 */
struct cadlag_error *cadlag_sigtpp_stream_wait(struct cadlag_sigtpp_stream *stream, double time);

/**
 * Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
 * the horizon. The stream stays where it is.
 */
struct cadlag_error *cadlag_sigtpp_stream_draw(struct cadlag_sigtpp_stream *stream,
                                               double *wait,
                                               int32_t *mark);

/**
 * The wait within which the next event comes with chance `level`; infinity if the chance that it
 * comes before the horizon is less.
 */
struct cadlag_error *cadlag_sigtpp_stream_quantile(const struct cadlag_sigtpp_stream *stream,
                                                   double level,
                                                   double *out);

/**
 * The chance of an event within `span` from now, and before the horizon.
 */
struct cadlag_error *cadlag_sigtpp_stream_chance(const struct cadlag_sigtpp_stream *stream,
                                                 double span,
                                                 double *out);

/**
 * Gives `stream` the past and the clock of another stream of the same model, but not its draws.
 */
struct cadlag_error *cadlag_sigtpp_stream_copy(struct cadlag_sigtpp_stream *stream,
                                               const struct cadlag_sigtpp_stream *from);

/**
 * Goes back to time 0 and an empty past.
 */
struct cadlag_error *cadlag_sigtpp_stream_reset(struct cadlag_sigtpp_stream *stream);

/**
 * Frees a stream.
 */
void cadlag_sigtpp_stream_free(struct cadlag_sigtpp_stream *stream);

/**
 * Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
 * horizon, and its scenarios count their times from there, up to `span`.
 */
struct cadlag_error *cadlag_sigtpp_scenarios(const struct cadlag_context *context,
                                             const struct cadlag_sigtpp *model,
                                             const struct cadlag_events *histories,
                                             double span,
                                             int32_t clock,
                                             uint64_t seed,
                                             uint64_t first,
                                             size_t count,
                                             struct cadlag_events **out);

/**
 * How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
 * `quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
 * `capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
 */
struct cadlag_error *cadlag_sigtpp_scenario_counts(const struct cadlag_context *context,
                                                   const struct cadlag_sigtpp *model,
                                                   const struct cadlag_events *histories,
                                                   double span,
                                                   int32_t clock,
                                                   uint64_t seed,
                                                   uint64_t first,
                                                   size_t count,
                                                   const double *levels,
                                                   size_t levels_len,
                                                   double *means,
                                                   size_t means_len,
                                                   double *quantiles,
                                                   size_t quantiles_len,
                                                   uint64_t *capped);

/**
 * A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
 * `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
 * is `[lags, target, source]` from lag 1.
 */
struct cadlag_error *cadlag_var_fit(const struct cadlag_context *context,
                                    const double *points,
                                    size_t len,
                                    size_t channels,
                                    const size_t *offsets,
                                    size_t count,
                                    size_t lags,
                                    double *intercept,
                                    size_t intercept_len,
                                    double *covariance,
                                    size_t covariance_len,
                                    double *kernel,
                                    size_t kernel_len);

/**
 * The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
 */
struct cadlag_error *cadlag_cumulants(const struct cadlag_context *context,
                                      const double *samples,
                                      size_t len,
                                      size_t channels,
                                      size_t order,
                                      double *out,
                                      size_t out_len);

/**
 * The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
 * be. For a cumulant tensor of white data, they are its CP factors.
 */
struct cadlag_error *cadlag_joint_diagonalise(const struct cadlag_context *context,
                                              const double *slices,
                                              size_t count,
                                              size_t size,
                                              double *out,
                                              size_t out_len);

/**
 * The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
 * `[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
 */
struct cadlag_error *cadlag_unmix(const struct cadlag_context *context,
                                  const double *points,
                                  size_t len,
                                  size_t channels,
                                  const size_t *offsets,
                                  size_t count,
                                  size_t lags,
                                  double *matrix,
                                  size_t matrix_len,
                                  double *kernel,
                                  size_t kernel_len);

/**
 * Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
 * `[segment, channels, channels]`.
 */
struct cadlag_error *cadlag_welch(const struct cadlag_context *context,
                                  const double *points,
                                  size_t len,
                                  size_t channels,
                                  const size_t *offsets,
                                  size_t count,
                                  size_t segment,
                                  struct cadlag_complex *out,
                                  size_t out_len);

/**
 * Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
 * innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
 */
struct cadlag_error *cadlag_wilson(const struct cadlag_context *context,
                                   const struct cadlag_complex *spectra,
                                   size_t spectra_len,
                                   size_t channels,
                                   double *covariance,
                                   size_t covariance_len,
                                   double *kernel,
                                   size_t kernel_len);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CADLAG_H */
