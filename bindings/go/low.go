// Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT.

package cadlag

/*
#cgo LDFLAGS: -ldl
#include "dynamic.h"

// With a body, cgo sees that a handle holds no Go pointer, and does not search it at each call.
struct cadlag_context { char opaque; };
struct cadlag_edit { char opaque; };
struct cadlag_error { char opaque; };
struct cadlag_evaluation { char opaque; };
struct cadlag_events { char opaque; };
struct cadlag_fit { char opaque; };
struct cadlag_forecast_scores { char opaque; };
struct cadlag_mutate { char opaque; };
struct cadlag_mutate_stream { char opaque; };
struct cadlag_process { char opaque; };
struct cadlag_process_stream { char opaque; };
struct cadlag_signature_plan { char opaque; };
struct cadlag_signature_stream_f32 { char opaque; };
struct cadlag_signature_stream_f64 { char opaque; };
struct cadlag_sigtpp { char opaque; };
struct cadlag_sigtpp_stream { char opaque; };

#cgo noescape cadlag_context_new
#cgo nocallback cadlag_context_new
static cadlag_error *cadlag_context_new(size_t threads, cadlag_context **out) { return cadlag.context_new(threads, out); }

#cgo noescape cadlag_context_share
#cgo nocallback cadlag_context_share
static cadlag_error *cadlag_context_share(const cadlag_context *parent, const int32_t *interrupt, cadlag_context **out) { return cadlag.context_share(parent, interrupt, out); }

#cgo noescape cadlag_context_set_cancelled
#cgo nocallback cadlag_context_set_cancelled
static void cadlag_context_set_cancelled(const cadlag_context *context, int32_t cancelled) { cadlag.context_set_cancelled(context, cancelled); }

#cgo noescape cadlag_context_free
#cgo nocallback cadlag_context_free
static void cadlag_context_free(cadlag_context *context) { cadlag.context_free(context); }

#cgo noescape cadlag_events_embed
#cgo nocallback cadlag_events_embed
static cadlag_error *cadlag_events_embed(const cadlag_events *events, int32_t anchor, double *points, size_t points_len, size_t *offsets, size_t offsets_len) { return cadlag.events_embed(events, anchor, points, points_len, offsets, offsets_len); }

#cgo noescape cadlag_events_from_embedding
#cgo nocallback cadlag_events_from_embedding
static cadlag_error *cadlag_events_from_embedding(const double *points, size_t len, const size_t *offsets, size_t count, cadlag_events **out) { return cadlag.events_from_embedding(points, len, offsets, count, out); }

#cgo noescape cadlag_events_bin_shape
#cgo nocallback cadlag_events_bin_shape
static cadlag_error *cadlag_events_bin_shape(const cadlag_events *events, double width, size_t *bins, size_t *marks) { return cadlag.events_bin_shape(events, width, bins, marks); }

#cgo noescape cadlag_events_bin
#cgo nocallback cadlag_events_bin
static cadlag_error *cadlag_events_bin(const cadlag_events *events, double width, uint32_t *out, size_t out_len) { return cadlag.events_bin(events, width, out, out_len); }

#cgo noescape cadlag_error_message
#cgo nocallback cadlag_error_message
static const char *cadlag_error_message(const cadlag_error *error) { return cadlag.error_message(error); }

#cgo noescape cadlag_error_code
#cgo nocallback cadlag_error_code
static int32_t cadlag_error_code(const cadlag_error *error) { return cadlag.error_code(error); }

#cgo noescape cadlag_error_free
#cgo nocallback cadlag_error_free
static void cadlag_error_free(cadlag_error *error) { cadlag.error_free(error); }

#cgo noescape cadlag_metric
#cgo nocallback cadlag_metric
static cadlag_error *cadlag_metric(const cadlag_context *context, int32_t metric, const cadlag_events *real, const cadlag_events *generated, double *out) { return cadlag.metric(context, metric, real, generated, out); }

#cgo noescape cadlag_two_sample_test
#cgo nocallback cadlag_two_sample_test
static cadlag_error *cadlag_two_sample_test(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, const cadlag_evaluate_options *options, double *out) { return cadlag.two_sample_test(context, real, generated, options, out); }

#cgo noescape cadlag_nearest_distances
#cgo nocallback cadlag_nearest_distances
static cadlag_error *cadlag_nearest_distances(const cadlag_context *context, const cadlag_events *queries, const cadlag_events *train, double *out, size_t out_len) { return cadlag.nearest_distances(context, queries, train, out, out_len); }

#cgo noescape cadlag_forecast_scores_new
#cgo nocallback cadlag_forecast_scores_new
static cadlag_error *cadlag_forecast_scores_new(const cadlag_context *context, const cadlag_events *real, const double *gaps, size_t rows, size_t draws, const double *mark_chances, size_t mark_chances_len, cadlag_forecast_scores **out) { return cadlag.forecast_scores_new(context, real, gaps, rows, draws, mark_chances, mark_chances_len, out); }

#cgo noescape cadlag_sigtpp_forecast_scores
#cgo nocallback cadlag_sigtpp_forecast_scores
static cadlag_error *cadlag_sigtpp_forecast_scores(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *real, size_t draws, uint64_t seed, cadlag_forecast_scores **out) { return cadlag.sigtpp_forecast_scores(context, model, real, draws, seed, out); }

#cgo noescape cadlag_forecast_scores_value
#cgo nocallback cadlag_forecast_scores_value
static cadlag_error *cadlag_forecast_scores_value(const cadlag_forecast_scores *scores, int32_t metric, double *out) { return cadlag.forecast_scores_value(scores, metric, out); }

#cgo noescape cadlag_forecast_scores_free
#cgo nocallback cadlag_forecast_scores_free
static void cadlag_forecast_scores_free(cadlag_forecast_scores *scores) { cadlag.forecast_scores_free(scores); }

#cgo noescape cadlag_evaluate
#cgo nocallback cadlag_evaluate
static cadlag_error *cadlag_evaluate(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, const cadlag_events *train, const cadlag_forecast_scores *forecasts, const cadlag_evaluate_options *options, cadlag_evaluation **out) { return cadlag.evaluate(context, real, generated, train, forecasts, options, out); }

#cgo noescape cadlag_evaluation_score
#cgo nocallback cadlag_evaluation_score
static cadlag_error *cadlag_evaluation_score(const cadlag_evaluation *evaluation, int32_t metric, int32_t score, double *out) { return cadlag.evaluation_score(evaluation, metric, score, out); }

#cgo noescape cadlag_evaluation_p_value
#cgo nocallback cadlag_evaluation_p_value
static cadlag_error *cadlag_evaluation_p_value(const cadlag_evaluation *evaluation, double *out) { return cadlag.evaluation_p_value(evaluation, out); }

#cgo noescape cadlag_evaluation_json
#cgo nocallback cadlag_evaluation_json
static const char *cadlag_evaluation_json(const cadlag_evaluation *evaluation) { return cadlag.evaluation_json(evaluation); }

#cgo noescape cadlag_evaluation_compare
#cgo nocallback cadlag_evaluation_compare
static cadlag_error *cadlag_evaluation_compare(const cadlag_evaluation *const *evaluations, size_t count, double *mean_ranks, double *relative_scores) { return cadlag.evaluation_compare(evaluations, count, mean_ranks, relative_scores); }

#cgo noescape cadlag_evaluation_free
#cgo nocallback cadlag_evaluation_free
static void cadlag_evaluation_free(cadlag_evaluation *evaluation) { cadlag.evaluation_free(evaluation); }

#cgo noescape cadlag_events_new
#cgo nocallback cadlag_events_new
static cadlag_error *cadlag_events_new(const double *times, const int32_t *marks, size_t len, const size_t *offsets, size_t count, double horizon, cadlag_events **out) { return cadlag.events_new(times, marks, len, offsets, count, horizon, out); }

#cgo noescape cadlag_events_from_rows
#cgo nocallback cadlag_events_from_rows
static cadlag_error *cadlag_events_from_rows(const double *times, const int32_t *marks, const int32_t *sequences, size_t len, int32_t base, const double *horizons, size_t count, const char *const *labels, size_t label_count, const char *unit, cadlag_events **out) { return cadlag.events_from_rows(times, marks, sequences, len, base, horizons, count, labels, label_count, unit, out); }

#cgo noescape cadlag_events_from_nanoseconds
#cgo nocallback cadlag_events_from_nanoseconds
static cadlag_error *cadlag_events_from_nanoseconds(const int64_t *stamps, const int32_t *marks, size_t len, const size_t *offsets, const int64_t *origins, size_t count, int64_t horizon, cadlag_events **out) { return cadlag.events_from_nanoseconds(stamps, marks, len, offsets, origins, count, horizon, out); }

#cgo noescape cadlag_events_with_names
#cgo nocallback cadlag_events_with_names
static cadlag_error *cadlag_events_with_names(const cadlag_events *events, const char *const *labels, size_t label_count, const char *unit, cadlag_events **out) { return cadlag.events_with_names(events, labels, label_count, unit, out); }

#cgo noescape cadlag_events_select
#cgo nocallback cadlag_events_select
static cadlag_error *cadlag_events_select(const cadlag_events *events, const size_t *chosen, size_t count, cadlag_events **out) { return cadlag.events_select(events, chosen, count, out); }

#cgo noescape cadlag_events_load
#cgo nocallback cadlag_events_load
static cadlag_error *cadlag_events_load(const char *path, cadlag_events **out) { return cadlag.events_load(path, out); }

#cgo noescape cadlag_events_save
#cgo nocallback cadlag_events_save
static cadlag_error *cadlag_events_save(const cadlag_events *events, const char *path) { return cadlag.events_save(events, path); }

#cgo noescape cadlag_events_count
#cgo nocallback cadlag_events_count
static size_t cadlag_events_count(const cadlag_events *events) { return cadlag.events_count(events); }

#cgo noescape cadlag_events_len
#cgo nocallback cadlag_events_len
static size_t cadlag_events_len(const cadlag_events *events) { return cadlag.events_len(events); }

#cgo noescape cadlag_events_bytes
#cgo nocallback cadlag_events_bytes
static size_t cadlag_events_bytes(const cadlag_events *events) { return cadlag.events_bytes(events); }

#cgo noescape cadlag_events_offsets
#cgo nocallback cadlag_events_offsets
static const size_t *cadlag_events_offsets(const cadlag_events *events) { return cadlag.events_offsets(events); }

#cgo noescape cadlag_events_times
#cgo nocallback cadlag_events_times
static const double *cadlag_events_times(const cadlag_events *events) { return cadlag.events_times(events); }

#cgo noescape cadlag_events_marks
#cgo nocallback cadlag_events_marks
static const int32_t *cadlag_events_marks(const cadlag_events *events) { return cadlag.events_marks(events); }

#cgo noescape cadlag_events_sequences
#cgo nocallback cadlag_events_sequences
static cadlag_error *cadlag_events_sequences(const cadlag_events *events, int32_t base, int32_t *out, size_t out_len) { return cadlag.events_sequences(events, base, out, out_len); }

#cgo noescape cadlag_events_origin
#cgo nocallback cadlag_events_origin
static cadlag_error *cadlag_events_origin(const cadlag_events *events, size_t sequence, int64_t *out) { return cadlag.events_origin(events, sequence, out); }

#cgo noescape cadlag_events_horizons
#cgo nocallback cadlag_events_horizons
static const double *cadlag_events_horizons(const cadlag_events *events) { return cadlag.events_horizons(events); }

#cgo noescape cadlag_events_label
#cgo nocallback cadlag_events_label
static const char *cadlag_events_label(const cadlag_events *events, int32_t mark) { return cadlag.events_label(events, mark); }

#cgo noescape cadlag_events_unit
#cgo nocallback cadlag_events_unit
static const char *cadlag_events_unit(const cadlag_events *events) { return cadlag.events_unit(events); }

#cgo noescape cadlag_events_free
#cgo nocallback cadlag_events_free
static void cadlag_events_free(cadlag_events *events) { cadlag.events_free(events); }

#cgo noescape cadlag_version
#cgo nocallback cadlag_version
static const char *cadlag_version(void) { return cadlag.version(); }

#cgo noescape cadlag_version_check
#cgo nocallback cadlag_version_check
static cadlag_error *cadlag_version_check(const char *wanted) { return cadlag.version_check(wanted); }

#cgo noescape cadlag_memory_check
#cgo nocallback cadlag_memory_check
static cadlag_error *cadlag_memory_check(double bytes) { return cadlag.memory_check(bytes); }

#cgo noescape cadlag_distance_matrix
#cgo nocallback cadlag_distance_matrix
static cadlag_error *cadlag_distance_matrix(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out, size_t out_len) { return cadlag.distance_matrix(context, first, second, out, out_len); }

#cgo noescape cadlag_energy_distance
#cgo nocallback cadlag_energy_distance
static cadlag_error *cadlag_energy_distance(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out) { return cadlag.energy_distance(context, first, second, out); }

#cgo noescape cadlag_wasserstein
#cgo nocallback cadlag_wasserstein
static cadlag_error *cadlag_wasserstein(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out) { return cadlag.wasserstein(context, first, second, out); }

#cgo noescape cadlag_sig_w1
#cgo nocallback cadlag_sig_w1
static cadlag_error *cadlag_sig_w1(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out) { return cadlag.sig_w1(context, first, second, out); }

#cgo noescape cadlag_mutate_open
#cgo nocallback cadlag_mutate_open
static cadlag_error *cadlag_mutate_open(const char *path, int32_t backend, const cadlag_open_options *options, cadlag_mutate **out) { return cadlag.mutate_open(path, backend, options, out); }

#cgo noescape cadlag_mutate_channels
#cgo nocallback cadlag_mutate_channels
static size_t cadlag_mutate_channels(const cadlag_mutate *model) { return cadlag.mutate_channels(model); }

#cgo noescape cadlag_mutate_latents
#cgo nocallback cadlag_mutate_latents
static size_t cadlag_mutate_latents(const cadlag_mutate *model) { return cadlag.mutate_latents(model); }

#cgo noescape cadlag_mutate_inputs
#cgo nocallback cadlag_mutate_inputs
static size_t cadlag_mutate_inputs(const cadlag_mutate *model) { return cadlag.mutate_inputs(model); }

#cgo noescape cadlag_mutate_lags
#cgo nocallback cadlag_mutate_lags
static size_t cadlag_mutate_lags(const cadlag_mutate *model) { return cadlag.mutate_lags(model); }

#cgo noescape cadlag_mutate_environments
#cgo nocallback cadlag_mutate_environments
static size_t cadlag_mutate_environments(const cadlag_mutate *model) { return cadlag.mutate_environments(model); }

#cgo noescape cadlag_mutate_json
#cgo nocallback cadlag_mutate_json
static const char *cadlag_mutate_json(const cadlag_mutate *model) { return cadlag.mutate_json(model); }

#cgo noescape cadlag_mutate_encode
#cgo nocallback cadlag_mutate_encode
static cadlag_error *cadlag_mutate_encode(const cadlag_context *context, const cadlag_mutate *model, const float *frames, size_t frames_len, float *out, size_t out_len) { return cadlag.mutate_encode(context, model, frames, frames_len, out, out_len); }

#cgo noescape cadlag_mutate_decode
#cgo nocallback cadlag_mutate_decode
static cadlag_error *cadlag_mutate_decode(const cadlag_context *context, const cadlag_mutate *model, const float *latents, size_t latents_len, float *out, size_t out_len) { return cadlag.mutate_decode(context, model, latents, latents_len, out, out_len); }

#cgo noescape cadlag_mutate_intensity
#cgo nocallback cadlag_mutate_intensity
static cadlag_error *cadlag_mutate_intensity(const cadlag_context *context, const cadlag_mutate *model, const float *latents, size_t latents_len, const size_t *offsets, size_t count, const cadlag_given *given, float *out, size_t out_len) { return cadlag.mutate_intensity(context, model, latents, latents_len, offsets, count, given, out, out_len); }

#cgo noescape cadlag_mutate_score
#cgo nocallback cadlag_mutate_score
static cadlag_error *cadlag_mutate_score(const cadlag_context *context, const cadlag_mutate *model, const float *frames, size_t frames_len, const size_t *offsets, size_t count, const cadlag_given *given, float *innovations, size_t innovations_len, float *out, size_t out_len) { return cadlag.mutate_score(context, model, frames, frames_len, offsets, count, given, innovations, innovations_len, out, out_len); }

#cgo noescape cadlag_mutate_simulate
#cgo nocallback cadlag_mutate_simulate
static cadlag_error *cadlag_mutate_simulate(const cadlag_context *context, const cadlag_mutate *model, const float *history, size_t history_len, const cadlag_given *given, size_t steps, uint64_t seed, uint64_t first, float *out, size_t out_len) { return cadlag.mutate_simulate(context, model, history, history_len, given, steps, seed, first, out, out_len); }

#cgo noescape cadlag_mutate_intervene
#cgo nocallback cadlag_mutate_intervene
static cadlag_error *cadlag_mutate_intervene(const cadlag_context *context, const cadlag_mutate *model, const float *history, size_t history_len, const cadlag_given *given, const cadlag_edit *const *edits, size_t edits_len, size_t steps, uint64_t seed, uint64_t first, float *out, size_t out_len) { return cadlag.mutate_intervene(context, model, history, history_len, given, edits, edits_len, steps, seed, first, out, out_len); }

#cgo noescape cadlag_mutate_kernel
#cgo nocallback cadlag_mutate_kernel
static cadlag_error *cadlag_mutate_kernel(const cadlag_mutate *model, size_t environment, float *out, size_t out_len) { return cadlag.mutate_kernel(model, environment, out, out_len); }

#cgo noescape cadlag_mutate_edges
#cgo nocallback cadlag_mutate_edges
static cadlag_error *cadlag_mutate_edges(const cadlag_mutate *model, size_t environment, float *gain, float *p_values, size_t len) { return cadlag.mutate_edges(model, environment, gain, p_values, len); }

#cgo noescape cadlag_mutate_free
#cgo nocallback cadlag_mutate_free
static void cadlag_mutate_free(cadlag_mutate *model) { cadlag.mutate_free(model); }

#cgo noescape cadlag_edit_clamp
#cgo nocallback cadlag_edit_clamp
static cadlag_error *cadlag_edit_clamp(size_t process, float value, cadlag_edit **out) { return cadlag.edit_clamp(process, value, out); }

#cgo noescape cadlag_edit_shift
#cgo nocallback cadlag_edit_shift
static cadlag_error *cadlag_edit_shift(size_t process, float by, cadlag_edit **out) { return cadlag.edit_shift(process, by, out); }

#cgo noescape cadlag_edit_scale
#cgo nocallback cadlag_edit_scale
static cadlag_error *cadlag_edit_scale(size_t target, size_t source, float factor, cadlag_edit **out) { return cadlag.edit_scale(target, source, factor, out); }

#cgo noescape cadlag_edit_free
#cgo nocallback cadlag_edit_free
static void cadlag_edit_free(cadlag_edit *edit) { cadlag.edit_free(edit); }

#cgo noescape cadlag_mutate_stream_new
#cgo nocallback cadlag_mutate_stream_new
static cadlag_error *cadlag_mutate_stream_new(const cadlag_mutate *model, size_t environment, cadlag_mutate_stream **out) { return cadlag.mutate_stream_new(model, environment, out); }

#cgo noescape cadlag_mutate_stream_latents
#cgo nocallback cadlag_mutate_stream_latents
static size_t cadlag_mutate_stream_latents(const cadlag_mutate_stream *stream) { return cadlag.mutate_stream_latents(stream); }

#cgo noescape cadlag_mutate_stream_push
#cgo nocallback cadlag_mutate_stream_push
static cadlag_error *cadlag_mutate_stream_push(cadlag_mutate_stream *stream, const float *frame, size_t frame_len, const float *inputs, size_t inputs_len, float *out, size_t out_len, float *log_likelihood) { return cadlag.mutate_stream_push(stream, frame, frame_len, inputs, inputs_len, out, out_len, log_likelihood); }

#cgo noescape cadlag_mutate_stream_intensity
#cgo nocallback cadlag_mutate_stream_intensity
static cadlag_error *cadlag_mutate_stream_intensity(cadlag_mutate_stream *stream, const float *inputs, size_t inputs_len, float *out, size_t out_len) { return cadlag.mutate_stream_intensity(stream, inputs, inputs_len, out, out_len); }

#cgo noescape cadlag_mutate_stream_reset
#cgo nocallback cadlag_mutate_stream_reset
static cadlag_error *cadlag_mutate_stream_reset(cadlag_mutate_stream *stream) { return cadlag.mutate_stream_reset(stream); }

#cgo noescape cadlag_mutate_stream_free
#cgo nocallback cadlag_mutate_stream_free
static void cadlag_mutate_stream_free(cadlag_mutate_stream *stream) { cadlag.mutate_stream_free(stream); }

#cgo noescape cadlag_backend_check
#cgo nocallback cadlag_backend_check
static cadlag_error *cadlag_backend_check(int32_t backend, const cadlag_open_options *options) { return cadlag.backend_check(backend, options); }

#cgo noescape cadlag_hawkes_exponential_new
#cgo nocallback cadlag_hawkes_exponential_new
static cadlag_error *cadlag_hawkes_exponential_new(size_t dimension, const double *baseline, const double *branching, const double *decay, cadlag_process **out) { return cadlag.hawkes_exponential_new(dimension, baseline, branching, decay, out); }

#cgo noescape cadlag_poisson_new
#cgo nocallback cadlag_poisson_new
static cadlag_error *cadlag_poisson_new(size_t dimension, const double *rates, cadlag_process **out) { return cadlag.poisson_new(dimension, rates, out); }

#cgo noescape cadlag_gamma_renewal_new
#cgo nocallback cadlag_gamma_renewal_new
static cadlag_error *cadlag_gamma_renewal_new(size_t dimension, const double *rates, double shape, cadlag_process **out) { return cadlag.gamma_renewal_new(dimension, rates, shape, out); }

#cgo noescape cadlag_process_with_baseline
#cgo nocallback cadlag_process_with_baseline
static cadlag_error *cadlag_process_with_baseline(const cadlag_process *process, const double *knots, const double *rates, size_t count, int32_t interpolate, cadlag_process **out) { return cadlag.process_with_baseline(process, knots, rates, count, interpolate, out); }

#cgo noescape cadlag_process_with_link
#cgo nocallback cadlag_process_with_link
static cadlag_error *cadlag_process_with_link(const cadlag_process *process, int32_t link, double scale, cadlag_process **out) { return cadlag.process_with_link(process, link, scale, out); }

#cgo noescape cadlag_process_with_exponential
#cgo nocallback cadlag_process_with_exponential
static cadlag_error *cadlag_process_with_exponential(const cadlag_process *process, const double *branching, const double *decay, cadlag_process **out) { return cadlag.process_with_exponential(process, branching, decay, out); }

#cgo noescape cadlag_process_with_power_law
#cgo nocallback cadlag_process_with_power_law
static cadlag_error *cadlag_process_with_power_law(const cadlag_process *process, const double *branching, const double *scale, const double *exponent, cadlag_process **out) { return cadlag.process_with_power_law(process, branching, scale, exponent, out); }

#cgo noescape cadlag_process_with_rectangular
#cgo nocallback cadlag_process_with_rectangular
static cadlag_error *cadlag_process_with_rectangular(const cadlag_process *process, const double *branching, const double *delay, const double *width, cadlag_process **out) { return cadlag.process_with_rectangular(process, branching, delay, width, out); }

#cgo noescape cadlag_process_with_names
#cgo nocallback cadlag_process_with_names
static cadlag_error *cadlag_process_with_names(const cadlag_process *process, const char *const *labels, size_t label_count, const char *unit, cadlag_process **out) { return cadlag.process_with_names(process, labels, label_count, unit, out); }

#cgo noescape cadlag_process_load
#cgo nocallback cadlag_process_load
static cadlag_error *cadlag_process_load(const char *path, cadlag_process **out) { return cadlag.process_load(path, out); }

#cgo noescape cadlag_process_from_json
#cgo nocallback cadlag_process_from_json
static cadlag_error *cadlag_process_from_json(const char *text, cadlag_process **out) { return cadlag.process_from_json(text, out); }

#cgo noescape cadlag_process_save
#cgo nocallback cadlag_process_save
static cadlag_error *cadlag_process_save(const cadlag_process *process, const char *path) { return cadlag.process_save(process, path); }

#cgo noescape cadlag_process_json
#cgo nocallback cadlag_process_json
static cadlag_error *cadlag_process_json(const cadlag_process *process, const char **out) { return cadlag.process_json(process, out); }

#cgo noescape cadlag_process_dimension
#cgo nocallback cadlag_process_dimension
static size_t cadlag_process_dimension(const cadlag_process *process) { return cadlag.process_dimension(process); }

#cgo noescape cadlag_process_marks
#cgo nocallback cadlag_process_marks
static const int32_t *cadlag_process_marks(const cadlag_process *process) { return cadlag.process_marks(process); }

#cgo noescape cadlag_process_label
#cgo nocallback cadlag_process_label
static const char *cadlag_process_label(const cadlag_process *process, int32_t mark) { return cadlag.process_label(process, mark); }

#cgo noescape cadlag_process_knots
#cgo nocallback cadlag_process_knots
static size_t cadlag_process_knots(const cadlag_process *process) { return cadlag.process_knots(process); }

#cgo noescape cadlag_process_terms
#cgo nocallback cadlag_process_terms
static size_t cadlag_process_terms(const cadlag_process *process) { return cadlag.process_terms(process); }

#cgo noescape cadlag_process_parameters
#cgo nocallback cadlag_process_parameters
static cadlag_error *cadlag_process_parameters(const cadlag_process *process, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len) { return cadlag.process_parameters(process, baseline, baseline_len, branching, decay, kernel_len); }

#cgo noescape cadlag_process_spectral_radius
#cgo nocallback cadlag_process_spectral_radius
static cadlag_error *cadlag_process_spectral_radius(const cadlag_process *process, double *out) { return cadlag.process_spectral_radius(process, out); }

#cgo noescape cadlag_process_simulate_after
#cgo nocallback cadlag_process_simulate_after
static cadlag_error *cadlag_process_simulate_after(const cadlag_context *context, const cadlag_process *process, const cadlag_events *history, double horizon, uint64_t seed, uint64_t first, size_t count, cadlag_events **out) { return cadlag.process_simulate_after(context, process, history, horizon, seed, first, count, out); }

#cgo noescape cadlag_inar_simulate
#cgo nocallback cadlag_inar_simulate
static cadlag_error *cadlag_inar_simulate(const cadlag_context *context, size_t dimension, const double *baseline, const double *kernel, size_t lags, size_t steps, uint64_t seed, uint64_t first, uint32_t *out, size_t out_len) { return cadlag.inar_simulate(context, dimension, baseline, kernel, lags, steps, seed, first, out, out_len); }

#cgo noescape cadlag_process_simulate
#cgo nocallback cadlag_process_simulate
static cadlag_error *cadlag_process_simulate(const cadlag_context *context, const cadlag_process *process, double horizon, uint64_t seed, uint64_t first, size_t count, cadlag_events **out) { return cadlag.process_simulate(context, process, horizon, seed, first, count, out); }

#cgo noescape cadlag_process_free
#cgo nocallback cadlag_process_free
static void cadlag_process_free(cadlag_process *process) { cadlag.process_free(process); }

#cgo noescape cadlag_hawkes_fit
#cgo nocallback cadlag_hawkes_fit
static cadlag_error *cadlag_hawkes_fit(const cadlag_context *context, const cadlag_events *events, const cadlag_fit_options *options, cadlag_fit **out) { return cadlag.hawkes_fit(context, events, options, out); }

#cgo noescape cadlag_hawkes_held_out_gain
#cgo nocallback cadlag_hawkes_held_out_gain
static cadlag_error *cadlag_hawkes_held_out_gain(const cadlag_context *context, const cadlag_events *events, const cadlag_fit_options *options, double *out) { return cadlag.hawkes_held_out_gain(context, events, options, out); }

#cgo noescape cadlag_fit_process
#cgo nocallback cadlag_fit_process
static cadlag_error *cadlag_fit_process(const cadlag_fit *fit, cadlag_process **out) { return cadlag.fit_process(fit, out); }

#cgo noescape cadlag_fit_log_likelihood
#cgo nocallback cadlag_fit_log_likelihood
static double cadlag_fit_log_likelihood(const cadlag_fit *fit) { return cadlag.fit_log_likelihood(fit); }

#cgo noescape cadlag_fit_converged
#cgo nocallback cadlag_fit_converged
static int32_t cadlag_fit_converged(const cadlag_fit *fit) { return cadlag.fit_converged(fit); }

#cgo noescape cadlag_fit_decay_at_limit
#cgo nocallback cadlag_fit_decay_at_limit
static int32_t cadlag_fit_decay_at_limit(const cadlag_fit *fit) { return cadlag.fit_decay_at_limit(fit); }

#cgo noescape cadlag_fit_dimension
#cgo nocallback cadlag_fit_dimension
static size_t cadlag_fit_dimension(const cadlag_fit *fit) { return cadlag.fit_dimension(fit); }

#cgo noescape cadlag_fit_terms
#cgo nocallback cadlag_fit_terms
static size_t cadlag_fit_terms(const cadlag_fit *fit) { return cadlag.fit_terms(fit); }

#cgo noescape cadlag_fit_standard_errors
#cgo nocallback cadlag_fit_standard_errors
static cadlag_error *cadlag_fit_standard_errors(const cadlag_fit *fit, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len) { return cadlag.fit_standard_errors(fit, baseline, baseline_len, branching, decay, kernel_len); }

#cgo noescape cadlag_fit_save
#cgo nocallback cadlag_fit_save
static cadlag_error *cadlag_fit_save(const cadlag_fit *fit, const char *path) { return cadlag.fit_save(fit, path); }

#cgo noescape cadlag_fit_free
#cgo nocallback cadlag_fit_free
static void cadlag_fit_free(cadlag_fit *fit) { cadlag.fit_free(fit); }

#cgo noescape cadlag_process_log_likelihood
#cgo nocallback cadlag_process_log_likelihood
static cadlag_error *cadlag_process_log_likelihood(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *out) { return cadlag.process_log_likelihood(context, process, events, out); }

#cgo noescape cadlag_process_log_likelihood_gradient
#cgo nocallback cadlag_process_log_likelihood_gradient
static cadlag_error *cadlag_process_log_likelihood_gradient(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len, double *out) { return cadlag.process_log_likelihood_gradient(context, process, events, baseline, baseline_len, branching, decay, kernel_len, out); }

#cgo noescape cadlag_process_intensity
#cgo nocallback cadlag_process_intensity
static cadlag_error *cadlag_process_intensity(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, const double *times, size_t len, double *out, size_t out_len) { return cadlag.process_intensity(context, process, events, times, len, out, out_len); }

#cgo noescape cadlag_process_compensator
#cgo nocallback cadlag_process_compensator
static cadlag_error *cadlag_process_compensator(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, const double *times, size_t len, double *out, size_t out_len) { return cadlag.process_compensator(context, process, events, times, len, out, out_len); }

#cgo noescape cadlag_process_residuals
#cgo nocallback cadlag_process_residuals
static cadlag_error *cadlag_process_residuals(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *out, size_t out_len) { return cadlag.process_residuals(context, process, events, out, out_len); }

#cgo noescape cadlag_process_goodness
#cgo nocallback cadlag_process_goodness
static cadlag_error *cadlag_process_goodness(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *ks, double *p_value, double *gain_over_poisson) { return cadlag.process_goodness(context, process, events, ks, p_value, gain_over_poisson); }

#cgo noescape cadlag_process_stream_new
#cgo nocallback cadlag_process_stream_new
static cadlag_error *cadlag_process_stream_new(const cadlag_process *process, cadlag_process_stream **out) { return cadlag.process_stream_new(process, out); }

#cgo noescape cadlag_process_stream_dimension
#cgo nocallback cadlag_process_stream_dimension
static size_t cadlag_process_stream_dimension(const cadlag_process_stream *stream) { return cadlag.process_stream_dimension(stream); }

#cgo noescape cadlag_process_stream_observe
#cgo nocallback cadlag_process_stream_observe
static cadlag_error *cadlag_process_stream_observe(cadlag_process_stream *stream, double time, size_t mark, double *out, size_t out_len) { return cadlag.process_stream_observe(stream, time, mark, out, out_len); }

#cgo noescape cadlag_process_stream_intensities
#cgo nocallback cadlag_process_stream_intensities
static cadlag_error *cadlag_process_stream_intensities(const cadlag_process_stream *stream, double time, double *out, size_t out_len) { return cadlag.process_stream_intensities(stream, time, out, out_len); }

#cgo noescape cadlag_process_stream_reset
#cgo nocallback cadlag_process_stream_reset
static cadlag_error *cadlag_process_stream_reset(cadlag_process_stream *stream) { return cadlag.process_stream_reset(stream); }

#cgo noescape cadlag_process_stream_free
#cgo nocallback cadlag_process_stream_free
static void cadlag_process_stream_free(cadlag_process_stream *stream) { cadlag.process_stream_free(stream); }

#cgo noescape cadlag_signature_size
#cgo nocallback cadlag_signature_size
static cadlag_error *cadlag_signature_size(size_t channels, size_t depth, size_t *out) { return cadlag.signature_size(channels, depth, out); }

#cgo noescape cadlag_signature_f64
#cgo nocallback cadlag_signature_f64
static cadlag_error *cadlag_signature_f64(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, double *out, size_t out_len) { return cadlag.signature_f64(context, points, len, channels, offsets, count, depth, out, out_len); }

#cgo noescape cadlag_signature_backward_f64
#cgo nocallback cadlag_signature_backward_f64
static cadlag_error *cadlag_signature_backward_f64(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, const double *grad_signature, size_t grad_signature_len, double *grad_points) { return cadlag.signature_backward_f64(context, points, len, channels, offsets, count, depth, grad_signature, grad_signature_len, grad_points); }

#cgo noescape cadlag_signature_f32
#cgo nocallback cadlag_signature_f32
static cadlag_error *cadlag_signature_f32(const cadlag_context *context, const float *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, float *out, size_t out_len) { return cadlag.signature_f32(context, points, len, channels, offsets, count, depth, out, out_len); }

#cgo noescape cadlag_signature_backward_f32
#cgo nocallback cadlag_signature_backward_f32
static cadlag_error *cadlag_signature_backward_f32(const cadlag_context *context, const float *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, const float *grad_signature, size_t grad_signature_len, float *grad_points) { return cadlag.signature_backward_f32(context, points, len, channels, offsets, count, depth, grad_signature, grad_signature_len, grad_points); }

#cgo noescape cadlag_log_signature_size
#cgo nocallback cadlag_log_signature_size
static cadlag_error *cadlag_log_signature_size(size_t channels, size_t depth, size_t *out) { return cadlag.log_signature_size(channels, depth, out); }

#cgo noescape cadlag_signature_product_f64
#cgo nocallback cadlag_signature_product_f64
static cadlag_error *cadlag_signature_product_f64(const cadlag_context *context, size_t channels, size_t depth, const double *left, const double *right, size_t count, size_t size, double *out) { return cadlag.signature_product_f64(context, channels, depth, left, right, count, size, out); }

#cgo noescape cadlag_signature_inverse_f64
#cgo nocallback cadlag_signature_inverse_f64
static cadlag_error *cadlag_signature_inverse_f64(const cadlag_context *context, size_t channels, size_t depth, const double *signatures, size_t count, size_t size, double *out) { return cadlag.signature_inverse_f64(context, channels, depth, signatures, count, size, out); }

#cgo noescape cadlag_signature_product_f32
#cgo nocallback cadlag_signature_product_f32
static cadlag_error *cadlag_signature_product_f32(const cadlag_context *context, size_t channels, size_t depth, const float *left, const float *right, size_t count, size_t size, float *out) { return cadlag.signature_product_f32(context, channels, depth, left, right, count, size, out); }

#cgo noescape cadlag_signature_inverse_f32
#cgo nocallback cadlag_signature_inverse_f32
static cadlag_error *cadlag_signature_inverse_f32(const cadlag_context *context, size_t channels, size_t depth, const float *signatures, size_t count, size_t size, float *out) { return cadlag.signature_inverse_f32(context, channels, depth, signatures, count, size, out); }

#cgo noescape cadlag_signature_plan_new
#cgo nocallback cadlag_signature_plan_new
static cadlag_error *cadlag_signature_plan_new(size_t channels, size_t depth, int32_t basis, uint32_t transforms, cadlag_signature_plan **out) { return cadlag.signature_plan_new(channels, depth, basis, transforms, out); }

#cgo noescape cadlag_signature_plan_channels
#cgo nocallback cadlag_signature_plan_channels
static size_t cadlag_signature_plan_channels(const cadlag_signature_plan *plan) { return cadlag.signature_plan_channels(plan); }

#cgo noescape cadlag_signature_plan_depth
#cgo nocallback cadlag_signature_plan_depth
static size_t cadlag_signature_plan_depth(const cadlag_signature_plan *plan) { return cadlag.signature_plan_depth(plan); }

#cgo noescape cadlag_signature_plan_size
#cgo nocallback cadlag_signature_plan_size
static size_t cadlag_signature_plan_size(const cadlag_signature_plan *plan) { return cadlag.signature_plan_size(plan); }

#cgo noescape cadlag_signature_plan_word
#cgo nocallback cadlag_signature_plan_word
static cadlag_error *cadlag_signature_plan_word(const cadlag_signature_plan *plan, size_t entry, size_t *letters, size_t letters_len, size_t *out) { return cadlag.signature_plan_word(plan, entry, letters, letters_len, out); }

#cgo noescape cadlag_signature_plan_compute_f64
#cgo nocallback cadlag_signature_plan_compute_f64
static cadlag_error *cadlag_signature_plan_compute_f64(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *out, size_t out_len) { return cadlag.signature_plan_compute_f64(context, plan, points, len, offsets, count, out, out_len); }

#cgo noescape cadlag_signature_plan_compute_f32
#cgo nocallback cadlag_signature_plan_compute_f32
static cadlag_error *cadlag_signature_plan_compute_f32(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, float *out, size_t out_len) { return cadlag.signature_plan_compute_f32(context, plan, points, len, offsets, count, out, out_len); }

#cgo noescape cadlag_signature_plan_backward_f64
#cgo nocallback cadlag_signature_plan_backward_f64
static cadlag_error *cadlag_signature_plan_backward_f64(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, const double *grad_signature, size_t grad_signature_len, double *grad_points) { return cadlag.signature_plan_backward_f64(context, plan, points, len, offsets, count, grad_signature, grad_signature_len, grad_points); }

#cgo noescape cadlag_signature_plan_backward_f32
#cgo nocallback cadlag_signature_plan_backward_f32
static cadlag_error *cadlag_signature_plan_backward_f32(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, const float *grad_signature, size_t grad_signature_len, float *grad_points) { return cadlag.signature_plan_backward_f32(context, plan, points, len, offsets, count, grad_signature, grad_signature_len, grad_points); }

#cgo noescape cadlag_signature_plan_prefixes_f64
#cgo nocallback cadlag_signature_plan_prefixes_f64
static cadlag_error *cadlag_signature_plan_prefixes_f64(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *out, size_t out_len) { return cadlag.signature_plan_prefixes_f64(context, plan, points, len, offsets, count, out, out_len); }

#cgo noescape cadlag_signature_plan_prefixes_f32
#cgo nocallback cadlag_signature_plan_prefixes_f32
static cadlag_error *cadlag_signature_plan_prefixes_f32(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, float *out, size_t out_len) { return cadlag.signature_plan_prefixes_f32(context, plan, points, len, offsets, count, out, out_len); }

#cgo noescape cadlag_signature_plan_expected_f64
#cgo nocallback cadlag_signature_plan_expected_f64
static cadlag_error *cadlag_signature_plan_expected_f64(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *mean, double *variance, size_t out_len) { return cadlag.signature_plan_expected_f64(context, plan, points, len, offsets, count, mean, variance, out_len); }

#cgo noescape cadlag_signature_plan_expected_f32
#cgo nocallback cadlag_signature_plan_expected_f32
static cadlag_error *cadlag_signature_plan_expected_f32(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, double *mean, double *variance, size_t out_len) { return cadlag.signature_plan_expected_f32(context, plan, points, len, offsets, count, mean, variance, out_len); }

#cgo noescape cadlag_signature_plan_expected_events
#cgo nocallback cadlag_signature_plan_expected_events
static cadlag_error *cadlag_signature_plan_expected_events(const cadlag_context *context, const cadlag_signature_plan *plan, const cadlag_events *events, int32_t anchor, double *mean, double *variance, size_t out_len) { return cadlag.signature_plan_expected_events(context, plan, events, anchor, mean, variance, out_len); }

#cgo noescape cadlag_signature_plan_free
#cgo nocallback cadlag_signature_plan_free
static void cadlag_signature_plan_free(cadlag_signature_plan *plan) { cadlag.signature_plan_free(plan); }

#cgo noescape cadlag_signature_stream_f64_new
#cgo nocallback cadlag_signature_stream_f64_new
static cadlag_error *cadlag_signature_stream_f64_new(const cadlag_signature_plan *plan, size_t window, cadlag_signature_stream_f64 **out) { return cadlag.signature_stream_f64_new(plan, window, out); }

#cgo noescape cadlag_signature_stream_f64_append
#cgo nocallback cadlag_signature_stream_f64_append
static cadlag_error *cadlag_signature_stream_f64_append(cadlag_signature_stream_f64 *stream, const double *point, size_t channels) { return cadlag.signature_stream_f64_append(stream, point, channels); }

#cgo noescape cadlag_signature_stream_f64_size
#cgo nocallback cadlag_signature_stream_f64_size
static size_t cadlag_signature_stream_f64_size(const cadlag_signature_stream_f64 *stream) { return cadlag.signature_stream_f64_size(stream); }

#cgo noescape cadlag_signature_stream_f64_read
#cgo nocallback cadlag_signature_stream_f64_read
static cadlag_error *cadlag_signature_stream_f64_read(cadlag_signature_stream_f64 *stream, double *out, size_t out_len) { return cadlag.signature_stream_f64_read(stream, out, out_len); }

#cgo noescape cadlag_signature_stream_f64_reset
#cgo nocallback cadlag_signature_stream_f64_reset
static cadlag_error *cadlag_signature_stream_f64_reset(cadlag_signature_stream_f64 *stream) { return cadlag.signature_stream_f64_reset(stream); }

#cgo noescape cadlag_signature_stream_f64_free
#cgo nocallback cadlag_signature_stream_f64_free
static void cadlag_signature_stream_f64_free(cadlag_signature_stream_f64 *stream) { cadlag.signature_stream_f64_free(stream); }

#cgo noescape cadlag_signature_stream_f32_new
#cgo nocallback cadlag_signature_stream_f32_new
static cadlag_error *cadlag_signature_stream_f32_new(const cadlag_signature_plan *plan, size_t window, cadlag_signature_stream_f32 **out) { return cadlag.signature_stream_f32_new(plan, window, out); }

#cgo noescape cadlag_signature_stream_f32_append
#cgo nocallback cadlag_signature_stream_f32_append
static cadlag_error *cadlag_signature_stream_f32_append(cadlag_signature_stream_f32 *stream, const float *point, size_t channels) { return cadlag.signature_stream_f32_append(stream, point, channels); }

#cgo noescape cadlag_signature_stream_f32_size
#cgo nocallback cadlag_signature_stream_f32_size
static size_t cadlag_signature_stream_f32_size(const cadlag_signature_stream_f32 *stream) { return cadlag.signature_stream_f32_size(stream); }

#cgo noescape cadlag_signature_stream_f32_read
#cgo nocallback cadlag_signature_stream_f32_read
static cadlag_error *cadlag_signature_stream_f32_read(cadlag_signature_stream_f32 *stream, float *out, size_t out_len) { return cadlag.signature_stream_f32_read(stream, out, out_len); }

#cgo noescape cadlag_signature_stream_f32_reset
#cgo nocallback cadlag_signature_stream_f32_reset
static cadlag_error *cadlag_signature_stream_f32_reset(cadlag_signature_stream_f32 *stream) { return cadlag.signature_stream_f32_reset(stream); }

#cgo noescape cadlag_signature_stream_f32_free
#cgo nocallback cadlag_signature_stream_f32_free
static void cadlag_signature_stream_f32_free(cadlag_signature_stream_f32 *stream) { cadlag.signature_stream_f32_free(stream); }

#cgo noescape cadlag_sigtpp_open
#cgo nocallback cadlag_sigtpp_open
static cadlag_error *cadlag_sigtpp_open(const char *path, int32_t backend, const cadlag_open_options *options, cadlag_sigtpp **out) { return cadlag.sigtpp_open(path, backend, options, out); }

#cgo noescape cadlag_sigtpp_sample
#cgo nocallback cadlag_sigtpp_sample
static cadlag_error *cadlag_sigtpp_sample(const cadlag_context *context, const cadlag_sigtpp *model, uint64_t seed, uint64_t first, size_t count, cadlag_events **out) { return cadlag.sigtpp_sample(context, model, seed, first, count, out); }

#cgo noescape cadlag_sigtpp_horizon
#cgo nocallback cadlag_sigtpp_horizon
static double cadlag_sigtpp_horizon(const cadlag_sigtpp *model) { return cadlag.sigtpp_horizon(model); }

#cgo noescape cadlag_sigtpp_max_events
#cgo nocallback cadlag_sigtpp_max_events
static size_t cadlag_sigtpp_max_events(const cadlag_sigtpp *model) { return cadlag.sigtpp_max_events(model); }

#cgo noescape cadlag_sigtpp_mark_count
#cgo nocallback cadlag_sigtpp_mark_count
static size_t cadlag_sigtpp_mark_count(const cadlag_sigtpp *model) { return cadlag.sigtpp_mark_count(model); }

#cgo noescape cadlag_sigtpp_marks
#cgo nocallback cadlag_sigtpp_marks
static const int32_t *cadlag_sigtpp_marks(const cadlag_sigtpp *model) { return cadlag.sigtpp_marks(model); }

#cgo noescape cadlag_sigtpp_label
#cgo nocallback cadlag_sigtpp_label
static const char *cadlag_sigtpp_label(const cadlag_sigtpp *model, int32_t mark) { return cadlag.sigtpp_label(model, mark); }

#cgo noescape cadlag_sigtpp_find_mark
#cgo nocallback cadlag_sigtpp_find_mark
static cadlag_error *cadlag_sigtpp_find_mark(const cadlag_sigtpp *model, const char *label, int32_t *out) { return cadlag.sigtpp_find_mark(model, label, out); }

#cgo noescape cadlag_sigtpp_free
#cgo nocallback cadlag_sigtpp_free
static void cadlag_sigtpp_free(cadlag_sigtpp *model) { cadlag.sigtpp_free(model); }

#cgo noescape cadlag_sigtpp_stream_new
#cgo nocallback cadlag_sigtpp_stream_new
static cadlag_error *cadlag_sigtpp_stream_new(const cadlag_sigtpp *model, int32_t clock, uint64_t seed, cadlag_sigtpp_stream **out) { return cadlag.sigtpp_stream_new(model, clock, seed, out); }

#cgo noescape cadlag_sigtpp_stream_observe
#cgo nocallback cadlag_sigtpp_stream_observe
static cadlag_error *cadlag_sigtpp_stream_observe(cadlag_sigtpp_stream *stream, double time, int32_t mark) { return cadlag.sigtpp_stream_observe(stream, time, mark); }

#cgo noescape cadlag_sigtpp_stream_wait
#cgo nocallback cadlag_sigtpp_stream_wait
static cadlag_error *cadlag_sigtpp_stream_wait(cadlag_sigtpp_stream *stream, double time) { return cadlag.sigtpp_stream_wait(stream, time); }

#cgo noescape cadlag_sigtpp_stream_draw
#cgo nocallback cadlag_sigtpp_stream_draw
static cadlag_error *cadlag_sigtpp_stream_draw(cadlag_sigtpp_stream *stream, double *wait, int32_t *mark) { return cadlag.sigtpp_stream_draw(stream, wait, mark); }

#cgo noescape cadlag_sigtpp_stream_quantile
#cgo nocallback cadlag_sigtpp_stream_quantile
static cadlag_error *cadlag_sigtpp_stream_quantile(const cadlag_sigtpp_stream *stream, double level, double *out) { return cadlag.sigtpp_stream_quantile(stream, level, out); }

#cgo noescape cadlag_sigtpp_stream_chance
#cgo nocallback cadlag_sigtpp_stream_chance
static cadlag_error *cadlag_sigtpp_stream_chance(const cadlag_sigtpp_stream *stream, double span, double *out) { return cadlag.sigtpp_stream_chance(stream, span, out); }

#cgo noescape cadlag_sigtpp_stream_copy
#cgo nocallback cadlag_sigtpp_stream_copy
static cadlag_error *cadlag_sigtpp_stream_copy(cadlag_sigtpp_stream *stream, const cadlag_sigtpp_stream *from) { return cadlag.sigtpp_stream_copy(stream, from); }

#cgo noescape cadlag_sigtpp_stream_reset
#cgo nocallback cadlag_sigtpp_stream_reset
static cadlag_error *cadlag_sigtpp_stream_reset(cadlag_sigtpp_stream *stream) { return cadlag.sigtpp_stream_reset(stream); }

#cgo noescape cadlag_sigtpp_stream_free
#cgo nocallback cadlag_sigtpp_stream_free
static void cadlag_sigtpp_stream_free(cadlag_sigtpp_stream *stream) { cadlag.sigtpp_stream_free(stream); }

#cgo noescape cadlag_sigtpp_scenarios
#cgo nocallback cadlag_sigtpp_scenarios
static cadlag_error *cadlag_sigtpp_scenarios(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, int32_t clock, uint64_t seed, uint64_t first, size_t count, cadlag_events **out) { return cadlag.sigtpp_scenarios(context, model, histories, span, clock, seed, first, count, out); }

#cgo noescape cadlag_sigtpp_scenario_counts
#cgo nocallback cadlag_sigtpp_scenario_counts
static cadlag_error *cadlag_sigtpp_scenario_counts(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, int32_t clock, uint64_t seed, uint64_t first, size_t count, const double *levels, size_t levels_len, double *means, size_t means_len, double *quantiles, size_t quantiles_len, uint64_t *capped) { return cadlag.sigtpp_scenario_counts(context, model, histories, span, clock, seed, first, count, levels, levels_len, means, means_len, quantiles, quantiles_len, capped); }

#cgo noescape cadlag_var_fit
#cgo nocallback cadlag_var_fit
static cadlag_error *cadlag_var_fit(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t lags, double *intercept, size_t intercept_len, double *covariance, size_t covariance_len, double *kernel, size_t kernel_len) { return cadlag.var_fit(context, points, len, channels, offsets, count, lags, intercept, intercept_len, covariance, covariance_len, kernel, kernel_len); }

#cgo noescape cadlag_cumulants
#cgo nocallback cadlag_cumulants
static cadlag_error *cadlag_cumulants(const cadlag_context *context, const double *samples, size_t len, size_t channels, size_t order, double *out, size_t out_len) { return cadlag.cumulants(context, samples, len, channels, order, out, out_len); }

#cgo noescape cadlag_joint_diagonalise
#cgo nocallback cadlag_joint_diagonalise
static cadlag_error *cadlag_joint_diagonalise(const cadlag_context *context, const double *slices, size_t count, size_t size, double *out, size_t out_len) { return cadlag.joint_diagonalise(context, slices, count, size, out, out_len); }

#cgo noescape cadlag_unmix
#cgo nocallback cadlag_unmix
static cadlag_error *cadlag_unmix(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t lags, double *matrix, size_t matrix_len, double *kernel, size_t kernel_len) { return cadlag.unmix(context, points, len, channels, offsets, count, lags, matrix, matrix_len, kernel, kernel_len); }

#cgo noescape cadlag_welch
#cgo nocallback cadlag_welch
static cadlag_error *cadlag_welch(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t segment, cadlag_complex *out, size_t out_len) { return cadlag.welch(context, points, len, channels, offsets, count, segment, out, out_len); }

#cgo noescape cadlag_wilson
#cgo nocallback cadlag_wilson
static cadlag_error *cadlag_wilson(const cadlag_context *context, const cadlag_complex *spectra, size_t spectra_len, size_t channels, double *covariance, size_t covariance_len, double *kernel, size_t kernel_len) { return cadlag.wilson(context, spectra, spectra_len, channels, covariance, covariance_len, kernel, kernel_len); }
*/
import "C"

import (
	"context"
	"runtime"
	"sync"
	"unsafe"
)

var load = sync.OnceValue(func() error {
	if problem := C.cadlag_load(); problem != nil {
		return &Error{Code: ErrorBackend, Message: C.GoString(problem)}
	}
	return nil
})

func copyText(own *C.char) *string {
	if own == nil {
		return nil
	}
	return new(C.GoString(own))
}

func failure(own *C.cadlag_error) error {
	defer C.cadlag_error_free(own)
	return &Error{Code: ErrorCode(C.cadlag_error_code(own)), Message: C.GoString(C.cadlag_error_message(own))}
}

// Anchor is one of the constants below.
type Anchor int32

const (
	// The embedded path stops at the last event.
	AnchorFree Anchor = 0

	// The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
	AnchorResidual Anchor = 1

	// The path goes on to that vertex and then to `(horizon, 0)`.
	AnchorClosed Anchor = 2
)

// ErrorCode is one of the constants below.
type ErrorCode int32

const (
	// An argument is outside what the call accepts.
	ErrorInvalid ErrorCode = 1

	// The request is past a stated limit, or would not fit in memory.
	ErrorTooLarge ErrorCode = 2

	// A file could not be read or written.
	ErrorIO ErrorCode = 3

	// A file is damaged, or is not of the kind that was expected.
	ErrorFormat ErrorCode = 4

	// A back end is missing, or failed.
	ErrorBackend ErrorCode = 5

	// The data do not define the figure.
	ErrorUndefined ErrorCode = 6

	// The context was cancelled.
	ErrorCancelled ErrorCode = 7

	// A fault in cadlag itself.
	ErrorInternal ErrorCode = 8
)

// Metric is one of the constants below.
type Metric int32

const (
	// The energy distance over the squared horizon. docs/evaluation.md defines each metric.
	MetricEnergy Metric = 0

	// Exact W1 over the squared horizon.
	MetricW1 Metric = 1

	// The distance between expected signatures.
	MetricSigW1 Metric = 2

	// The distance between the histograms of the log gaps.
	MetricLLogTau Metric = 3

	// The distance between the rates over time.
	MetricLLambda Metric = 4

	// The difference in the correlation of gaps by position.
	MetricPCD Metric = 5

	// The difference in the autocorrelation of gaps.
	MetricACD Metric = 6

	// The distance between the shares of the marks.
	MetricMarkFrequency Metric = 7

	// The distance between the laws of a mark given the one before it.
	MetricMarkTransition Metric = 8

	// The cross-entropy of the real marks under the generated transitions.
	MetricMarkCrossEntropy Metric = 9

	// The CRPS of the next gap. This and the metrics after it score forecasts.
	MetricCRPS Metric = 10

	// The CRPS with draws cut at the horizon, and with the censored gaps.
	MetricCensoredCRPS Metric = 11

	// The mean absolute error of the draws.
	MetricMAE Metric = 12

	// The absolute error of their median.
	MetricMAEMed Metric = 13

	// The squared error of their mean.
	MetricMSEMean Metric = 14

	// The cross-entropy of the forecasts of the marks.
	MetricForecastCrossEntropy Metric = 15
)

// Score is one of the constants below.
type Score int32

const (
	// A metric's value, which `cadlag_evaluate` worked out between the two whole samples.
	ScoreValue Score = 0

	// Its bootstrap standard error.
	ScoreStandardError Score = 1

	// Its value between two real samples.
	ScoreFloor Score = 2

	// Its value between real and generated samples of the floor's sizes.
	ScoreMatched Score = 3
)

// Backend is one of the constants below.
type Backend int32

const (
	// Fused SIMD code inside the library. It needs nothing else.
	BackendNative Backend = 0

	// ONNX Runtime on the CPU. The variable `CADLAG_ONNXRUNTIME` names its library.
	BackendONNXCPU Backend = 1

	// ONNX Runtime's CUDA provider.
	BackendONNXCUDA Backend = 2
)

// Link is one of the constants below.
type Link int32

const (
	// The intensity is the baseline plus the kernels, none of which may be negative.
	LinkLinear Link = 0

	// It is that sum `x`, or 0 where `x` is negative.
	LinkRelu Link = 1

	// It is `scale * ln(1 + exp(x / scale))`.
	LinkSoftplus Link = 2
)

// Basis is one of the constants below.
type Basis int32

const (
	// The signature: an entry for each word.
	BasisWords Basis = 0

	// The log-signature's coefficients at the Lyndon words.
	BasisLyndonWords Basis = 1

	// The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
	BasisLyndonBrackets Basis = 2
)

// Transform is one of the constants below, or several joined with |.
type Transform uint32

const (
	// Starts each path at the origin. It is applied first.
	TransformBasePoint Transform = 1

	// Doubles the channels: first the lagging copy, then the leading one.
	TransformLeadLag Transform = 2

	// Appends a channel that rises evenly from 0 to 1. It is applied last.
	TransformTime Transform = 4
)

// Clock is one of the constants below.
type Clock int32

const (
	// Time counts from the start of one window, and ends at the model's horizon.
	ClockWindow Clock = 0

	// Time has no end: the model sees it through windows that start later and later.
	ClockRolling Clock = 1
)

// A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
// thread. No result depends on the number of threads. In a forked child it works on one thread.
type Pool handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Pool) Close() error { return (*handle)(own).close() }

func freeContext(own unsafe.Pointer) {
	C.cadlag_context_free((*C.cadlag_context)(own))
}

// An intervention on the hidden processes, which are in deviations from their mean.
type Edit handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Edit) Close() error { return (*handle)(own).close() }

func freeEdit(own unsafe.Pointer) {
	C.cadlag_edit_free((*C.cadlag_edit)(own))
}

// Every metric with its error bar and noise floor, the test, and the check for copies.
type Evaluation handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Evaluation) Close() error { return (*handle)(own).close() }

func freeEvaluation(own unsafe.Pointer) {
	C.cadlag_evaluation_free((*C.cadlag_evaluation)(own))
}

// Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
type Events handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Events) Close() error { return (*handle)(own).close() }

func freeEvents(own unsafe.Pointer) {
	C.cadlag_events_free((*C.cadlag_events)(own))
}

// A fitted Hawkes process, with what the fit says about itself.
type Fit handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Fit) Close() error { return (*handle)(own).close() }

func freeFit(own unsafe.Pointer) {
	C.cadlag_fit_free((*C.cadlag_fit)(own))
}

// The one-step scores of a forecaster on real sequences.
type ForecastScores handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *ForecastScores) Close() error { return (*handle)(own).close() }

func freeForecastScores(own unsafe.Pointer) {
	C.cadlag_forecast_scores_free((*C.cadlag_forecast_scores)(own))
}

// A trained MUTATE model.
type Mutate handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Mutate) Close() error { return (*handle)(own).close() }

func freeMutate(own unsafe.Pointer) {
	C.cadlag_mutate_free((*C.cadlag_mutate)(own))
}

// Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
// made allocates nothing, except for an error, after which it is as it was.
type MutateStream handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *MutateStream) Close() error { return (*handle)(own).close() }

func freeMutateStream(own unsafe.Pointer) {
	C.cadlag_mutate_stream_free((*C.cadlag_mutate_stream)(own))
}

// A point process. A `_with_` call makes a new one with one more part, and leaves the old as it is.
type Process handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *Process) Close() error { return (*handle)(own).close() }

func freeProcess(own unsafe.Pointer) {
	C.cadlag_process_free((*C.cadlag_process)(own))
}

// A process that takes events as they come. It belongs to one thread at a time, and once made
// allocates nothing, except for an error.
type ProcessStream handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *ProcessStream) Close() error { return (*handle)(own).close() }

func freeProcessStream(own unsafe.Pointer) {
	C.cadlag_process_stream_free((*C.cadlag_process_stream)(own))
}

// A kind of signature, prepared once for any number of batches. Its calls take paths as
// `cadlag_signature_f64` does, with the plan's channels.
type signaturePlan handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *signaturePlan) Close() error { return (*handle)(own).close() }

func freeSignaturePlan(own unsafe.Pointer) {
	C.cadlag_signature_plan_free((*C.cadlag_signature_plan)(own))
}

// `cadlag_signature_stream_f64` in single precision.
type signatureStreamF32 handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *signatureStreamF32) Close() error { return (*handle)(own).close() }

func freeSignatureStreamF32(own unsafe.Pointer) {
	C.cadlag_signature_stream_f32_free((*C.cadlag_signature_stream_f32)(own))
}

// The signature of the points so far, or of the last few. It belongs to one thread at a time,
// and once made it never allocates.
type signatureStreamF64 handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *signatureStreamF64) Close() error { return (*handle)(own).close() }

func freeSignatureStreamF64(own unsafe.Pointer) {
	C.cadlag_signature_stream_f64_free((*C.cadlag_signature_stream_f64)(own))
}

// A trained SigTPP model.
type SigTPP handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *SigTPP) Close() error { return (*handle)(own).close() }

func freeSigTPP(own unsafe.Pointer) {
	C.cadlag_sigtpp_free((*C.cadlag_sigtpp)(own))
}

// Follows one sequence, on the native back end. It belongs to one thread at a time. Once made it
// neither locks nor allocates, except for an error, after which it is as it was. Every forecast is
// given that no event has come since the last one, until now.
type SigTPPStream handle

// Close frees it once no call is using it. Later calls fail with [ErrClosed].
func (own *SigTPPStream) Close() error { return (*handle)(own).close() }

func freeSigTPPStream(own unsafe.Pointer) {
	C.cadlag_sigtpp_stream_free((*C.cadlag_sigtpp_stream)(own))
}

// Makes a context with `threads` threads; 0 means one for each core.
func cContextNew(threads int) (_ *Pool, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("threads", threads); err != nil {
		return
	}
	var out *C.cadlag_context
	if status := C.cadlag_context_new(C.size_t(threads), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Pool)(adopt(unsafe.Pointer(out), freeContext)), nil
}

// A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
// Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
// the context, and a signal handler may set it.
func cContextShare(parent *Pool, interrupt unsafe.Pointer) (_ *Pool, err error) {
	if err = load(); err != nil {
		return
	}
	if parent != nil {
		if err = (*handle)(parent).acquire("parent", false); err != nil {
			return
		}
		defer (*handle)(parent).release()
	}
	parentPointer := (*C.cadlag_context)((*handle)(parent).address())
	var out *C.cadlag_context
	if status := C.cadlag_context_share(parentPointer, (*C.int32_t)(interrupt), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Pool)(adopt(unsafe.Pointer(out), freeContext)), nil
}

// While `cancelled` is not 0, running and later calls on the context end with
// `CADLAG_ERROR_CANCELLED`. Any thread may call this.
func cContextSetCancelled(pool *Pool, cancelled bool) (err error) {
	if err = (*handle)(pool).acquire("context", false); err != nil {
		return
	}
	defer (*handle)(pool).release()
	poolPointer := (*C.cadlag_context)((*handle)(pool).address())
	C.cadlag_context_set_cancelled(poolPointer, C.int32_t(bit(cancelled)))
	return nil
}

// The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
// `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
func cEventsEmbed(events *Events, anchor Anchor) (_ Array[float64], _ []int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var points Array[float64]
	if points, err = arrayOf[float64](nil, int(C.cadlag_events_len(eventsPointer))+int(C.cadlag_events_count(eventsPointer))+int(anchor)*int(C.cadlag_events_count(eventsPointer)), 2); err != nil {
		return
	}
	var offsets []int
	if offsets, err = sliceOf[int](nil, int(C.cadlag_events_count(eventsPointer))+1); err != nil {
		return
	}
	pointsLen := len(points.Data)
	offsetsLen := len(offsets)
	if status := C.cadlag_events_embed(eventsPointer, C.int32_t(anchor), (*C.double)(address(points.Data)), C.size_t(pointsLen), (*C.size_t)(address(offsets)), C.size_t(offsetsLen)); status != nil {
		err = failure(status)
		return
	}
	return points, offsets, nil
}

// The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
func cEventsFromEmbedding(points Array[float64], offsets []int) (_ *Events, err error) {
	if err = load(); err != nil {
		return
	}
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), 2); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_events_from_embedding((*C.double)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// The bins and the marks of `cadlag_events_bin`.
func cEventsBinShape(events *Events, width float64) (_ int, _ int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var bins C.size_t
	var marks C.size_t
	if status := C.cadlag_events_bin_shape(eventsPointer, C.double(width), &bins, &marks); status != nil {
		err = failure(status)
		return
	}
	return int(bins), int(marks), nil
}

// Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
// too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
func cEventsBin(events *Events, width float64, bins int, marks int, dst []uint32) (_ Array[uint32], err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var out Array[uint32]
	if out, err = arrayOf[uint32](dst, int(C.cadlag_events_count(eventsPointer)), int(bins), int(marks)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_events_bin(eventsPointer, C.double(width), (*C.uint32_t)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
func cMetric(ctx context.Context, metric Metric, real *Events, generated *Events) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(real).acquire("real", false); err != nil {
		return
	}
	defer (*handle)(real).release()
	realPointer := (*C.cadlag_events)((*handle)(real).address())
	if err = (*handle)(generated).acquire("generated", false); err != nil {
		return
	}
	defer (*handle)(generated).release()
	generatedPointer := (*C.cadlag_events)((*handle)(generated).address())
	var out C.double
	if status := C.cadlag_metric((*C.cadlag_context)(threads.pointer), C.int32_t(metric), realPointer, generatedPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
func cTwoSampleTest(ctx context.Context, real *Events, generated *Events, seed uint64, block int, replicates int, permutations int) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(real).acquire("real", false); err != nil {
		return
	}
	defer (*handle)(real).release()
	realPointer := (*C.cadlag_events)((*handle)(real).address())
	if err = (*handle)(generated).acquire("generated", false); err != nil {
		return
	}
	defer (*handle)(generated).release()
	generatedPointer := (*C.cadlag_events)((*handle)(generated).address())
	if err = ensureNatural("block", block); err != nil {
		return
	}
	if err = ensureNatural("replicates", replicates); err != nil {
		return
	}
	if err = ensureNatural("permutations", permutations); err != nil {
		return
	}
	var out C.double
	options := C.cadlag_evaluate_options{size: C.sizeof_cadlag_evaluate_options}
	options.seed = C.uint64_t(seed)
	options.block = C.size_t(block)
	options.replicates = C.size_t(replicates)
	options.permutations = C.size_t(permutations)
	if status := C.cadlag_two_sample_test((*C.cadlag_context)(threads.pointer), realPointer, generatedPointer, &options, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// For each sequence of `queries`, `d_N` to the nearest one of `train`.
func cNearestDistances(ctx context.Context, queries *Events, train *Events, dst []float64) (_ []float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(queries).acquire("queries", false); err != nil {
		return
	}
	defer (*handle)(queries).release()
	queriesPointer := (*C.cadlag_events)((*handle)(queries).address())
	if err = (*handle)(train).acquire("train", false); err != nil {
		return
	}
	defer (*handle)(train).release()
	trainPointer := (*C.cadlag_events)((*handle)(train).address())
	var out []float64
	if out = dst; dst == nil {
		if out, err = sliceOf[float64](dst, int(C.cadlag_events_count(queriesPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_nearest_distances((*C.cadlag_context)(threads.pointer), queriesPointer, trainPointer, (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
// Each sequence may end with one more row, for its censored gap. An infinite draw says that no
// event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
func cForecastScoresNew(ctx context.Context, real *Events, gaps Array[float64], markChances []float64) (_ *ForecastScores, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(real).acquire("real", false); err != nil {
		return
	}
	defer (*handle)(real).release()
	realPointer := (*C.cadlag_events)((*handle)(real).address())
	rows := gaps.extent(0)
	draws := gaps.extent(1)
	markChancesLen := len(markChances)
	if err = gaps.ensureShape("gaps", int(rows), int(draws)); err != nil {
		return
	}
	var out *C.cadlag_forecast_scores
	if status := C.cadlag_forecast_scores_new((*C.cadlag_context)(threads.pointer), realPointer, (*C.double)(address(gaps.Data)), C.size_t(rows), C.size_t(draws), (*C.double)(address(markChances)), C.size_t(markChancesLen), &out); status != nil {
		err = failure(status)
		return
	}
	return (*ForecastScores)(adopt(unsafe.Pointer(out), freeForecastScores)), nil
}

// Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
func cSigTPPForecastScores(ctx context.Context, model *SigTPP, real *Events, draws int, seed uint64) (_ *ForecastScores, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	if err = (*handle)(real).acquire("real", false); err != nil {
		return
	}
	defer (*handle)(real).release()
	realPointer := (*C.cadlag_events)((*handle)(real).address())
	if err = ensureNatural("draws", draws); err != nil {
		return
	}
	var out *C.cadlag_forecast_scores
	if status := C.cadlag_sigtpp_forecast_scores((*C.cadlag_context)(threads.pointer), modelPointer, realPointer, C.size_t(draws), C.uint64_t(seed), &out); status != nil {
		err = failure(status)
		return
	}
	return (*ForecastScores)(adopt(unsafe.Pointer(out), freeForecastScores)), nil
}

// One of the metrics from `CADLAG_METRIC_CRPS` on.
func cForecastScoresValue(scores *ForecastScores, metric Metric) (_ float64, err error) {
	if err = (*handle)(scores).acquire("scores", false); err != nil {
		return
	}
	defer (*handle)(scores).release()
	scoresPointer := (*C.cadlag_forecast_scores)((*handle)(scores).address())
	var out C.double
	if status := C.cadlag_forecast_scores_value(scoresPointer, C.int32_t(metric), &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
// may be NULL.
func cEvaluate(ctx context.Context, real *Events, generated *Events, train *Events, forecasts *ForecastScores, seed uint64, block int, replicates int, permutations int) (_ *Evaluation, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(real).acquire("real", false); err != nil {
		return
	}
	defer (*handle)(real).release()
	realPointer := (*C.cadlag_events)((*handle)(real).address())
	if err = (*handle)(generated).acquire("generated", false); err != nil {
		return
	}
	defer (*handle)(generated).release()
	generatedPointer := (*C.cadlag_events)((*handle)(generated).address())
	if train != nil {
		if err = (*handle)(train).acquire("train", false); err != nil {
			return
		}
		defer (*handle)(train).release()
	}
	trainPointer := (*C.cadlag_events)((*handle)(train).address())
	if forecasts != nil {
		if err = (*handle)(forecasts).acquire("forecasts", false); err != nil {
			return
		}
		defer (*handle)(forecasts).release()
	}
	forecastsPointer := (*C.cadlag_forecast_scores)((*handle)(forecasts).address())
	if err = ensureNatural("block", block); err != nil {
		return
	}
	if err = ensureNatural("replicates", replicates); err != nil {
		return
	}
	if err = ensureNatural("permutations", permutations); err != nil {
		return
	}
	var out *C.cadlag_evaluation
	options := C.cadlag_evaluate_options{size: C.sizeof_cadlag_evaluate_options}
	options.seed = C.uint64_t(seed)
	options.block = C.size_t(block)
	options.replicates = C.size_t(replicates)
	options.permutations = C.size_t(permutations)
	if status := C.cadlag_evaluate((*C.cadlag_context)(threads.pointer), realPointer, generatedPointer, trainPointer, forecastsPointer, &options, &out); status != nil {
		err = failure(status)
		return
	}
	return (*Evaluation)(adopt(unsafe.Pointer(out), freeEvaluation)), nil
}

// One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
func cEvaluationScore(evaluation *Evaluation, metric Metric, score Score) (_ float64, err error) {
	if err = (*handle)(evaluation).acquire("evaluation", false); err != nil {
		return
	}
	defer (*handle)(evaluation).release()
	evaluationPointer := (*C.cadlag_evaluation)((*handle)(evaluation).address())
	var out C.double
	if status := C.cadlag_evaluation_score(evaluationPointer, C.int32_t(metric), C.int32_t(score), &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// The p-value of the two-sample test.
func cEvaluationPValue(evaluation *Evaluation) (_ float64, err error) {
	if err = (*handle)(evaluation).acquire("evaluation", false); err != nil {
		return
	}
	defer (*handle)(evaluation).release()
	evaluationPointer := (*C.cadlag_evaluation)((*handle)(evaluation).address())
	var out C.double
	if status := C.cadlag_evaluation_p_value(evaluationPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
func cEvaluationJson(evaluation *Evaluation) (_ *string, err error) {
	if err = (*handle)(evaluation).acquire("evaluation", false); err != nil {
		return
	}
	defer (*handle)(evaluation).release()
	evaluationPointer := (*C.cadlag_evaluation)((*handle)(evaluation).address())
	return copyText(C.cadlag_evaluation_json(evaluationPointer)), nil
}

// Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
func cEvaluationCompare(evaluations []*Evaluation) (_ []float64, _ []float64, err error) {
	if err = load(); err != nil {
		return
	}
	evaluationsPointers := make([]*C.cadlag_evaluation, len(evaluations))
	for at, own := range evaluations {
		if err = (*handle)(own).acquire("evaluations", false); err != nil {
			return
		}
		defer (*handle)(own).release()
		evaluationsPointers[at] = (*C.cadlag_evaluation)(own.pointer)
	}
	count := len(evaluations)
	var meanRanks []float64
	if meanRanks, err = sliceOf[float64](nil, int(count)); err != nil {
		return
	}
	var relativeScores []float64
	if relativeScores, err = sliceOf[float64](nil, int(count)); err != nil {
		return
	}
	if status := C.cadlag_evaluation_compare(unsafe.SliceData(evaluationsPointers), C.size_t(count), (*C.double)(address(meanRanks)), (*C.double)(address(relativeScores))); status != nil {
		err = failure(status)
		return
	}
	return meanRanks, relativeScores, nil
}

// Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
// `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
func cEventsNew(times []float64, marks []int32, offsets []int, horizon float64) (_ *Events, err error) {
	if err = load(); err != nil {
		return
	}
	length := len(times)
	count := len(offsets) - 1
	if marks != nil {
		if err = vector(marks).ensureShape("marks", int(length)); err != nil {
			return
		}
	}
	var out *C.cadlag_events
	if status := C.cadlag_events_new((*C.double)(address(times)), (*C.int32_t)(address(marks)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), C.double(horizon), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
// sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
// or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
func cEventsFromRows(times []float64, marks []int32, sequences []int32, base int32, horizons []float64, labels []string, unit string) (_ *Events, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("labels", labels...); err != nil {
		return
	}
	if err = ensureText("unit", unit); err != nil {
		return
	}
	labelCount := len(labels)
	length := len(times)
	count := len(horizons)
	if marks != nil {
		if err = vector(marks).ensureShape("marks", int(length)); err != nil {
			return
		}
	}
	if sequences != nil {
		if err = vector(sequences).ensureShape("sequences", int(length)); err != nil {
			return
		}
	}
	var out *C.cadlag_events
	var pins runtime.Pinner
	defer pins.Unpin()
	if status := C.cadlag_events_from_rows((*C.double)(address(times)), (*C.int32_t)(address(marks)), (*C.int32_t)(address(sequences)), C.size_t(length), C.int32_t(base), (*C.double)(address(horizons)), C.size_t(count), (**C.char)(cTexts(&pins, labels)), C.size_t(labelCount), (*C.char)(cText(unit, true)), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
// subtracted before the times become seconds, so epoch stamps lose nothing.
func cEventsFromNanoseconds(stamps []int64, marks []int32, offsets []int, origins []int64, horizon int64) (_ *Events, err error) {
	if err = load(); err != nil {
		return
	}
	length := len(stamps)
	count := len(offsets) - 1
	if marks != nil {
		if err = vector(marks).ensureShape("marks", int(length)); err != nil {
			return
		}
	}
	if err = vector(origins).ensureShape("origins", int(count)); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_events_from_nanoseconds((*C.int64_t)(address(stamps)), (*C.int32_t)(address(marks)), C.size_t(length), (*C.size_t)(address(offsets)), (*C.int64_t)(address(origins)), C.size_t(count), C.int64_t(horizon), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
// NULL for none.
func cEventsWithNames(events *Events, labels []string, unit string) (_ *Events, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	if err = ensureText("labels", labels...); err != nil {
		return
	}
	if err = ensureText("unit", unit); err != nil {
		return
	}
	labelCount := len(labels)
	var out *C.cadlag_events
	var pins runtime.Pinner
	defer pins.Unpin()
	if status := C.cadlag_events_with_names(eventsPointer, (**C.char)(cTexts(&pins, labels)), C.size_t(labelCount), (*C.char)(cText(unit, true)), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// A copy of the `chosen` sequences, in that order.
func cEventsSelect(events *Events, chosen []int) (_ *Events, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	count := len(chosen)
	var out *C.cadlag_events
	if status := C.cadlag_events_select(eventsPointer, (*C.size_t)(address(chosen)), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
func cEventsLoad(path string) (_ *Events, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("path", path); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_events_load((*C.char)(cText(path, false)), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Writes an event file, whole or not at all. `path` is UTF-8.
func cEventsSave(events *Events, path string) (err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	if err = ensureText("path", path); err != nil {
		return
	}
	if status := C.cadlag_events_save(eventsPointer, (*C.char)(cText(path, false))); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The number of sequences; 0 for NULL.
func cEventsCount(events *Events) (_ int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	return int(C.cadlag_events_count(eventsPointer)), nil
}

// The number of events in all sequences together; 0 for NULL.
func cEventsLen(events *Events) (_ int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	return int(C.cadlag_events_len(eventsPointer)), nil
}

// The memory that the events take, for a host's garbage collector; 0 for NULL.
func cEventsBytes(events *Events) (_ int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	return int(C.cadlag_events_bytes(eventsPointer)), nil
}

// Where each sequence starts, and then the total: `count + 1` entries.
func cEventsOffsets(events *Events) (_ []int, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	lent := int(C.cadlag_events_count(eventsPointer)) + 1
	return copyLent[int](unsafe.Pointer(C.cadlag_events_offsets(eventsPointer)), lent), nil
}

// The times of all sequences, one after the other: `len` entries.
func cEventsTimes(events *Events) (_ []float64, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	lent := int(C.cadlag_events_len(eventsPointer))
	return copyLent[float64](unsafe.Pointer(C.cadlag_events_times(eventsPointer)), lent), nil
}

// The mark of each time, or NULL if the events have none.
func cEventsMarks(events *Events) (_ []int32, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	lent := int(C.cadlag_events_len(eventsPointer))
	return copyLent[int32](unsafe.Pointer(C.cadlag_events_marks(eventsPointer)), lent), nil
}

// Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
func cEventsSequences(events *Events, base int32, dst []int32) (_ []int32, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var out []int32
	if out = dst; dst == nil {
		if out, err = sliceOf[int32](dst, int(C.cadlag_events_len(eventsPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_events_sequences(eventsPointer, C.int32_t(base), (*C.int32_t)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
// says that this is not known.
func cEventsOrigin(events *Events, sequence int) (_ int64, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	if err = ensureNatural("sequence", sequence); err != nil {
		return
	}
	var out C.int64_t
	if status := C.cadlag_events_origin(eventsPointer, C.size_t(sequence), &out); status != nil {
		err = failure(status)
		return
	}
	return int64(out), nil
}

// The horizon of each sequence: `count` entries.
func cEventsHorizons(events *Events) (_ []float64, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	lent := int(C.cadlag_events_count(eventsPointer))
	return copyLent[float64](unsafe.Pointer(C.cadlag_events_horizons(eventsPointer)), lent), nil
}

// The name of `mark`, or NULL if it has none.
func cEventsLabel(events *Events, mark int32) (_ *string, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	return copyText(C.cadlag_events_label(eventsPointer, C.int32_t(mark))), nil
}

// The unit of time, or NULL if it is not known.
func cEventsUnit(events *Events) (_ *string, err error) {
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	return copyText(C.cadlag_events_unit(eventsPointer)), nil
}

// The library's version, as `major.minor.patch`.
func cVersion() (_ *string, err error) {
	if err = load(); err != nil {
		return
	}
	return copyText(C.cadlag_version()), nil
}

// Fails unless this library can serve a program that was written for version `wanted`. Pass
// `CADLAG_VERSION`.
func cVersionCheck(wanted string) (err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("wanted", wanted); err != nil {
		return
	}
	if status := C.cadlag_version_check((*C.char)(cText(wanted, false))); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
// from a failed allocation of their own.
func cMemoryCheck(bytes float64) (err error) {
	if err = load(); err != nil {
		return
	}
	if status := C.cadlag_memory_check(C.double(bytes)); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// `d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
// in every distance, both samples must share one horizon.
func cDistanceMatrix(ctx context.Context, first *Events, second *Events, dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(first).acquire("first", false); err != nil {
		return
	}
	defer (*handle)(first).release()
	firstPointer := (*C.cadlag_events)((*handle)(first).address())
	if err = (*handle)(second).acquire("second", false); err != nil {
		return
	}
	defer (*handle)(second).release()
	secondPointer := (*C.cadlag_events)((*handle)(second).address())
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(C.cadlag_events_count(firstPointer)), int(C.cadlag_events_count(secondPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_distance_matrix((*C.cadlag_context)(threads.pointer), firstPointer, secondPointer, (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
// squared horizon.
func cEnergyDistance(ctx context.Context, first *Events, second *Events) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(first).acquire("first", false); err != nil {
		return
	}
	defer (*handle)(first).release()
	firstPointer := (*C.cadlag_events)((*handle)(first).address())
	if err = (*handle)(second).acquire("second", false); err != nil {
		return
	}
	defer (*handle)(second).release()
	secondPointer := (*C.cadlag_events)((*handle)(second).address())
	var out C.double
	if status := C.cadlag_energy_distance((*C.cadlag_context)(threads.pointer), firstPointer, secondPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
func cWasserstein(ctx context.Context, first *Events, second *Events) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(first).acquire("first", false); err != nil {
		return
	}
	defer (*handle)(first).release()
	firstPointer := (*C.cadlag_events)((*handle)(first).address())
	if err = (*handle)(second).acquire("second", false); err != nil {
		return
	}
	defer (*handle)(second).release()
	secondPointer := (*C.cadlag_events)((*handle)(second).address())
	var out C.double
	if status := C.cadlag_wasserstein((*C.cadlag_context)(threads.pointer), firstPointer, secondPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
func cSigW1(ctx context.Context, first *Events, second *Events) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(first).acquire("first", false); err != nil {
		return
	}
	defer (*handle)(first).release()
	firstPointer := (*C.cadlag_events)((*handle)(first).address())
	if err = (*handle)(second).acquire("second", false); err != nil {
		return
	}
	defer (*handle)(second).release()
	secondPointer := (*C.cadlag_events)((*handle)(second).address())
	var out C.double
	if status := C.cadlag_sig_w1((*C.cadlag_context)(threads.pointer), firstPointer, secondPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
func cMutateOpen(path string, backend Backend, memoryLimit int, device uint32) (_ *Mutate, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("path", path); err != nil {
		return
	}
	if err = ensureNatural("memory_limit", memoryLimit); err != nil {
		return
	}
	var out *C.cadlag_mutate
	options := C.cadlag_open_options{size: C.sizeof_cadlag_open_options}
	options.memory_limit = C.size_t(memoryLimit)
	options.device = C.uint32_t(device)
	if status := C.cadlag_mutate_open((*C.char)(cText(path, false)), C.int32_t(backend), &options, &out); status != nil {
		err = failure(status)
		return
	}
	return (*Mutate)(adopt(unsafe.Pointer(out), freeMutate)), nil
}

// The numbers in a frame; 0 for NULL.
func cMutateChannels(model *Mutate) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return int(C.cadlag_mutate_channels(modelPointer)), nil
}

// The hidden processes; 0 for NULL.
func cMutateLatents(model *Mutate) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return int(C.cadlag_mutate_latents(modelPointer)), nil
}

// The known inputs; 0 for NULL.
func cMutateInputs(model *Mutate) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return int(C.cadlag_mutate_inputs(modelPointer)), nil
}

// The steps of the past that drive a process; 0 for NULL.
func cMutateLags(model *Mutate) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return int(C.cadlag_mutate_lags(modelPointer)), nil
}

// The environments, the reference included; 0 for NULL.
func cMutateEnvironments(model *Mutate) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return int(C.cadlag_mutate_environments(modelPointer)), nil
}

// The settings, the names and all findings as JSON. It lives as long as the model, and is empty
// for NULL.
func cMutateJson(model *Mutate) (_ *string, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	return copyText(C.cadlag_mutate_json(modelPointer)), nil
}

// The latents of each frame. Both lengths count numbers.
func cMutateEncode(ctx context.Context, model *Mutate, frames Array[float32], dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	length := frames.extent(0)
	if err = frames.ensureShape("frames", int(length), int(C.cadlag_mutate_channels(modelPointer))); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(length), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	framesLen := len(frames.Data)
	outLen := len(out.Data)
	if status := C.cadlag_mutate_encode((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(frames.Data)), C.size_t(framesLen), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The frame of each row of latents.
func cMutateDecode(ctx context.Context, model *Mutate, latents Array[float32], dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	length := latents.extent(0)
	if err = latents.ensureShape("latents", int(length), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(length), int(C.cadlag_mutate_channels(modelPointer))); err != nil {
		return
	}
	latentsLen := len(latents.Data)
	outLen := len(out.Data)
	if status := C.cadlag_mutate_decode((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(latents.Data)), C.size_t(latentsLen), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
// entries, and counts frames. Before a trial, latents and inputs count as 0.
func cMutateIntensity(ctx context.Context, model *Mutate, latents Array[float32], offsets []int, inputs Array[float32], environment int, dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	length := latents.extent(0)
	count := len(offsets) - 1
	inputFrames := inputs.extent(0)
	if err = latents.ensureShape("latents", int(length), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	if inputs.Data != nil {
		if err = inputs.ensureShape("inputs", int(inputFrames), int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
			return
		}
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(length), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	latentsLen := len(latents.Data)
	inputsLen := len(inputs.Data)
	outLen := len(out.Data)
	var pins runtime.Pinner
	defer pins.Unpin()
	given := C.cadlag_given{size: C.sizeof_cadlag_given}
	pin(&pins, inputs.Data)
	given.inputs = (*C.float)(address(inputs.Data))
	given.inputs_len = C.size_t(inputsLen)
	given.environment = C.size_t(environment)
	if status := C.cadlag_mutate_intensity((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(latents.Data)), C.size_t(latentsLen), (*C.size_t)(address(offsets)), C.size_t(count), &given, (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
// it also writes each process's error of forecast, in its own deviations.
func cMutateScore(ctx context.Context, model *Mutate, frames Array[float32], offsets []int, inputs Array[float32], environment int, wantInnovations bool) (_ Array[float32], _ []float32, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	length := frames.extent(0)
	count := len(offsets) - 1
	inputFrames := inputs.extent(0)
	if err = frames.ensureShape("frames", int(length), int(C.cadlag_mutate_channels(modelPointer))); err != nil {
		return
	}
	if inputs.Data != nil {
		if err = inputs.ensureShape("inputs", int(inputFrames), int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
			return
		}
	}
	var innovations Array[float32]
	if wantInnovations {
		if innovations, err = arrayOf[float32](nil, int(length), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
			return
		}
	}
	var out []float32
	if out, err = sliceOf[float32](nil, int(length)); err != nil {
		return
	}
	framesLen := len(frames.Data)
	inputsLen := len(inputs.Data)
	innovationsLen := len(innovations.Data)
	outLen := len(out)
	var pins runtime.Pinner
	defer pins.Unpin()
	given := C.cadlag_given{size: C.sizeof_cadlag_given}
	pin(&pins, inputs.Data)
	given.inputs = (*C.float)(address(inputs.Data))
	given.inputs_len = C.size_t(inputsLen)
	given.environment = C.size_t(environment)
	if status := C.cadlag_mutate_score((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(frames.Data)), C.size_t(framesLen), (*C.size_t)(address(offsets)), C.size_t(count), &given, (*C.float)(address(innovations.Data)), C.size_t(innovationsLen), (*C.float)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return innovations, out, nil
}

// Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
// are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
func cMutateSimulate(ctx context.Context, model *Mutate, history Array[float32], inputs Array[float32], environment int, steps int, seed uint64, first uint64, trials int, dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	if err = ensureNatural("steps", steps); err != nil {
		return
	}
	known := history.extent(0)
	inputFrames := inputs.extent(0)
	if history.Data != nil {
		if err = history.ensureShape("history", int(known), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
			return
		}
	}
	if inputs.Data != nil {
		if err = inputs.ensureShape("inputs", int(inputFrames), int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
			return
		}
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(trials), int(steps), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	historyLen := len(history.Data)
	inputsLen := len(inputs.Data)
	outLen := len(out.Data)
	var pins runtime.Pinner
	defer pins.Unpin()
	given := C.cadlag_given{size: C.sizeof_cadlag_given}
	pin(&pins, inputs.Data)
	given.inputs = (*C.float)(address(inputs.Data))
	given.inputs_len = C.size_t(inputsLen)
	given.environment = C.size_t(environment)
	if status := C.cadlag_mutate_simulate((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(history.Data)), C.size_t(historyLen), &given, C.size_t(steps), C.uint64_t(seed), C.uint64_t(first), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
func cMutateIntervene(ctx context.Context, model *Mutate, history Array[float32], inputs Array[float32], environment int, edits []*Edit, steps int, seed uint64, first uint64, trials int, dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	editsPointers := make([]*C.cadlag_edit, len(edits))
	for at, own := range edits {
		if err = (*handle)(own).acquire("edits", false); err != nil {
			return
		}
		defer (*handle)(own).release()
		editsPointers[at] = (*C.cadlag_edit)(own.pointer)
	}
	if err = ensureNatural("steps", steps); err != nil {
		return
	}
	editsLen := len(edits)
	known := history.extent(0)
	inputFrames := inputs.extent(0)
	if history.Data != nil {
		if err = history.ensureShape("history", int(known), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
			return
		}
	}
	if inputs.Data != nil {
		if err = inputs.ensureShape("inputs", int(inputFrames), int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
			return
		}
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(trials), int(steps), int(C.cadlag_mutate_latents(modelPointer))); err != nil {
		return
	}
	historyLen := len(history.Data)
	inputsLen := len(inputs.Data)
	outLen := len(out.Data)
	var pins runtime.Pinner
	defer pins.Unpin()
	given := C.cadlag_given{size: C.sizeof_cadlag_given}
	pin(&pins, inputs.Data)
	given.inputs = (*C.float)(address(inputs.Data))
	given.inputs_len = C.size_t(inputsLen)
	given.environment = C.size_t(environment)
	if status := C.cadlag_mutate_intervene((*C.cadlag_context)(threads.pointer), modelPointer, (*C.float)(address(history.Data)), C.size_t(historyLen), &given, unsafe.SliceData(editsPointers), C.size_t(editsLen), C.size_t(steps), C.uint64_t(seed), C.uint64_t(first), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
// are the last sources, and their first lag is the target's own step.
func cMutateKernel(model *Mutate, environment int, dst []float32) (_ Array[float32], err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(C.cadlag_mutate_lags(modelPointer)), int(C.cadlag_mutate_latents(modelPointer)), int(C.cadlag_mutate_latents(modelPointer))+int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_mutate_kernel(modelPointer, C.size_t(environment), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
// An edge is declared at a p-value of 0.01 or less.
func cMutateEdges(model *Mutate, environment int) (_ Array[float32], _ Array[float32], err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	var gain Array[float32]
	if gain, err = arrayOf[float32](nil, int(C.cadlag_mutate_latents(modelPointer)), int(C.cadlag_mutate_latents(modelPointer))+int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
		return
	}
	var pValues Array[float32]
	if pValues, err = arrayOf[float32](nil, int(C.cadlag_mutate_latents(modelPointer)), int(C.cadlag_mutate_latents(modelPointer))+int(C.cadlag_mutate_inputs(modelPointer))); err != nil {
		return
	}
	length := len(gain.Data)
	if status := C.cadlag_mutate_edges(modelPointer, C.size_t(environment), (*C.float)(address(gain.Data)), (*C.float)(address(pValues.Data)), C.size_t(length)); status != nil {
		err = failure(status)
		return
	}
	return gain, pValues, nil
}

// Holds `process` at `value`.
func cEditClamp(process int, value float32) (_ *Edit, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("process", process); err != nil {
		return
	}
	var out *C.cadlag_edit
	if status := C.cadlag_edit_clamp(C.size_t(process), C.float(value), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Edit)(adopt(unsafe.Pointer(out), freeEdit)), nil
}

// Adds `by` to `process` at each step.
func cEditShift(process int, by float32) (_ *Edit, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("process", process); err != nil {
		return
	}
	var out *C.cadlag_edit
	if status := C.cadlag_edit_shift(C.size_t(process), C.float(by), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Edit)(adopt(unsafe.Pointer(out), freeEdit)), nil
}

// Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
func cEditScale(target int, source int, factor float32) (_ *Edit, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("target", target); err != nil {
		return
	}
	if err = ensureNatural("source", source); err != nil {
		return
	}
	var out *C.cadlag_edit
	if status := C.cadlag_edit_scale(C.size_t(target), C.size_t(source), C.float(factor), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Edit)(adopt(unsafe.Pointer(out), freeEdit)), nil
}

// A stream with an empty past, under the dynamics of `environment`.
func cMutateStreamNew(model *Mutate, environment int) (_ *MutateStream, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_mutate)((*handle)(model).address())
	if err = ensureNatural("environment", environment); err != nil {
		return
	}
	var out *C.cadlag_mutate_stream
	if status := C.cadlag_mutate_stream_new(modelPointer, C.size_t(environment), &out); status != nil {
		err = failure(status)
		return
	}
	return (*MutateStream)(adopt(unsafe.Pointer(out), freeMutateStream)), nil
}

// The hidden processes; 0 for NULL.
func cMutateStreamLatents(stream *MutateStream) (_ int, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_mutate_stream)((*handle)(stream).address())
	return int(C.cadlag_mutate_stream_latents(streamPointer)), nil
}

// Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
// scores the frame.
func cMutateStreamPush(stream *MutateStream, frame []float32, inputs []float32, wantLogLikelihood bool, dst []float32) (_ []float32, _ float32, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_mutate_stream)((*handle)(stream).address())
	frameLen := len(frame)
	inputsLen := len(inputs)
	var out []float32
	if out = dst; dst == nil {
		if out, err = sliceOf[float32](dst, int(C.cadlag_mutate_stream_latents(streamPointer))); err != nil {
			return
		}
	}
	var logLikelihood C.float
	outLen := len(out)
	if status := C.cadlag_mutate_stream_push(streamPointer, (*C.float)(address(frame)), C.size_t(frameLen), (*C.float)(address(inputs)), C.size_t(inputsLen), (*C.float)(address(out)), C.size_t(outLen), wanted(wantLogLikelihood, &logLikelihood)); status != nil {
		err = failure(status)
		return
	}
	return out, float32(logLikelihood), nil
}

// The mean of the next frame's latents, given that frame's inputs.
func cMutateStreamIntensity(stream *MutateStream, inputs []float32, dst []float32) (_ []float32, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_mutate_stream)((*handle)(stream).address())
	inputsLen := len(inputs)
	var out []float32
	if out = dst; dst == nil {
		if out, err = sliceOf[float32](dst, int(C.cadlag_mutate_stream_latents(streamPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_mutate_stream_intensity(streamPointer, (*C.float)(address(inputs)), C.size_t(inputsLen), (*C.float)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Forgets the past.
func cMutateStreamReset(stream *MutateStream) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_mutate_stream)((*handle)(stream).address())
	if status := C.cadlag_mutate_stream_reset(streamPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
func cBackendCheck(backend Backend, memoryLimit int, device uint32) (err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("memory_limit", memoryLimit); err != nil {
		return
	}
	options := C.cadlag_open_options{size: C.sizeof_cadlag_open_options}
	options.memory_limit = C.size_t(memoryLimit)
	options.device = C.uint32_t(device)
	if status := C.cadlag_backend_check(C.int32_t(backend), &options); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// A Hawkes process in which an event of mark `j` adds
// `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
// An explosive process is refused.
func cHawkesExponentialNew(baseline []float64, branching Array[float64], decay Array[float64]) (_ *Process, err error) {
	if err = load(); err != nil {
		return
	}
	dimension := len(baseline)
	if err = branching.ensureShape("branching", int(dimension), int(dimension)); err != nil {
		return
	}
	if err = decay.ensureShape("decay", int(dimension), int(dimension)); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_hawkes_exponential_new(C.size_t(dimension), (*C.double)(address(baseline)), (*C.double)(address(branching.Data)), (*C.double)(address(decay.Data)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// A Poisson process with one constant rate for each mark.
func cPoissonNew(rates []float64) (_ *Process, err error) {
	if err = load(); err != nil {
		return
	}
	dimension := len(rates)
	var out *C.cadlag_process
	if status := C.cadlag_poisson_new(C.size_t(dimension), (*C.double)(address(rates)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
func cGammaRenewalNew(rates []float64, shape float64) (_ *Process, err error) {
	if err = load(); err != nil {
		return
	}
	dimension := len(rates)
	var out *C.cadlag_process
	if status := C.cadlag_gamma_renewal_new(C.size_t(dimension), (*C.double)(address(rates)), C.double(shape), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
// straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
func cProcessWithBaseline(process *Process, knots []float64, rates Array[float64], interpolate bool) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	count := len(knots)
	if err = rates.ensureShape("rates", int(count), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_with_baseline(processPointer, (*C.double)(address(knots)), (*C.double)(address(rates.Data)), C.size_t(count), C.int32_t(bit(interpolate)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
func cProcessWithLink(process *Process, link Link, scale float64) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	var out *C.cadlag_process
	if status := C.cadlag_process_with_link(processPointer, C.int32_t(link), C.double(scale), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
// `[dimension, dimension]`.
func cProcessWithExponential(process *Process, branching Array[float64], decay Array[float64]) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = branching.ensureShape("branching", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	if err = decay.ensureShape("decay", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_with_exponential(processPointer, (*C.double)(address(branching.Data)), (*C.double)(address(decay.Data)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
func cProcessWithPowerLaw(process *Process, branching Array[float64], scale Array[float64], exponent Array[float64]) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = branching.ensureShape("branching", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	if err = scale.ensureShape("scale", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	if err = exponent.ensureShape("exponent", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_with_power_law(processPointer, (*C.double)(address(branching.Data)), (*C.double)(address(scale.Data)), (*C.double)(address(exponent.Data)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Adds the kernel that is `branching / width` from `delay` until `delay + width`.
func cProcessWithRectangular(process *Process, branching Array[float64], delay Array[float64], width Array[float64]) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = branching.ensureShape("branching", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	if err = delay.ensureShape("delay", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	if err = width.ensureShape("width", int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_with_rectangular(processPointer, (*C.double)(address(branching.Data)), (*C.double)(address(delay.Data)), (*C.double)(address(width.Data)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Names each dimension, and the unit of time. Either may be NULL for none.
func cProcessWithNames(process *Process, labels []string, unit string) (_ *Process, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = ensureText("labels", labels...); err != nil {
		return
	}
	if err = ensureText("unit", unit); err != nil {
		return
	}
	labelCount := len(labels)
	var out *C.cadlag_process
	var pins runtime.Pinner
	defer pins.Unpin()
	if status := C.cadlag_process_with_names(processPointer, (**C.char)(cTexts(&pins, labels)), C.size_t(labelCount), (*C.char)(cText(unit, true)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Reads a process file, such as a saved fit. `path` is UTF-8.
func cProcessLoad(path string) (_ *Process, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("path", path); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_load((*C.char)(cText(path, false)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Reads the text of a process file.
func cProcessFromJson(text string) (_ *Process, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("text", text); err != nil {
		return
	}
	var out *C.cadlag_process
	if status := C.cadlag_process_from_json((*C.char)(cText(text, false)), &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// Writes a process file, whole or not at all.
func cProcessSave(process *Process, path string) (err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = ensureText("path", path); err != nil {
		return
	}
	if status := C.cadlag_process_save(processPointer, (*C.char)(cText(path, false))); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The text of its process file, with labels and unit. It lives as long as the handle.
func cProcessJson(process *Process) (_ string, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	var out *C.char
	if status := C.cadlag_process_json(processPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return C.GoString(out), nil
}

// The number of marks; 0 for NULL.
func cProcessDimension(process *Process) (_ int, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	return int(C.cadlag_process_dimension(processPointer)), nil
}

// The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
func cProcessMarks(process *Process) (_ []int32, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	lent := int(C.cadlag_process_dimension(processPointer))
	return copyLent[int32](unsafe.Pointer(C.cadlag_process_marks(processPointer)), lent), nil
}

// The name of `mark`, or NULL if it has none.
func cProcessLabel(process *Process, mark int32) (_ *string, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	return copyText(C.cadlag_process_label(processPointer, C.int32_t(mark))), nil
}

// The knots of the baseline: 1 if it is constant, and 0 for NULL.
func cProcessKnots(process *Process) (_ int, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	return int(C.cadlag_process_knots(processPointer)), nil
}

// The number of exponential kernels; 0 for NULL.
func cProcessTerms(process *Process) (_ int, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	return int(C.cadlag_process_terms(processPointer)), nil
}

// `baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
// exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
func cProcessParameters(process *Process) (_ []float64, _ Array[float64], _ Array[float64], err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	var baseline []float64
	if baseline, err = sliceOf[float64](nil, int(C.cadlag_process_knots(processPointer))*int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var branching Array[float64]
	if branching, err = arrayOf[float64](nil, int(C.cadlag_process_terms(processPointer)), int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var decay Array[float64]
	if decay, err = arrayOf[float64](nil, int(C.cadlag_process_terms(processPointer)), int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	baselineLen := len(baseline)
	kernelLen := len(branching.Data)
	if status := C.cadlag_process_parameters(processPointer, (*C.double)(address(baseline)), C.size_t(baselineLen), (*C.double)(address(branching.Data)), (*C.double)(address(decay.Data)), C.size_t(kernelLen)); status != nil {
		err = failure(status)
		return
	}
	return baseline, branching, decay, nil
}

// The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
func cProcessSpectralRadius(process *Process) (_ float64, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	var out C.double
	if status := C.cadlag_process_spectral_radius(processPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
// count from its horizon.
func cProcessSimulateAfter(ctx context.Context, process *Process, history *Events, horizon float64, seed uint64, first uint64, count int) (_ *Events, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(history).acquire("history", false); err != nil {
		return
	}
	defer (*handle)(history).release()
	historyPointer := (*C.cadlag_events)((*handle)(history).address())
	if err = ensureNatural("count", count); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_process_simulate_after((*C.cadlag_context)(threads.pointer), processPointer, historyPointer, C.double(horizon), C.uint64_t(seed), C.uint64_t(first), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
// `kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
// trials from `first` on as it holds.
func cInarSimulate(ctx context.Context, baseline []float64, kernel Array[float64], steps int, seed uint64, first uint64, trials int, dst []uint32) (_ Array[uint32], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("steps", steps); err != nil {
		return
	}
	dimension := len(baseline)
	lags := kernel.extent(0)
	if err = kernel.ensureShape("kernel", int(lags), int(dimension), int(dimension)); err != nil {
		return
	}
	var out Array[uint32]
	if out, err = arrayOf[uint32](dst, int(trials), int(steps), int(dimension)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_inar_simulate((*C.cadlag_context)(threads.pointer), C.size_t(dimension), (*C.double)(address(baseline)), (*C.double)(address(kernel.Data)), C.size_t(lags), C.size_t(steps), C.uint64_t(seed), C.uint64_t(first), (*C.uint32_t)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
func cProcessSimulate(ctx context.Context, process *Process, horizon float64, seed uint64, first uint64, count int) (_ *Events, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = ensureNatural("count", count); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_process_simulate((*C.cadlag_context)(threads.pointer), processPointer, C.double(horizon), C.uint64_t(seed), C.uint64_t(first), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
// or, without labels, each mark that occurs. `options` may be NULL.
func cHawkesFit(ctx context.Context, events *Events, terms int, penalty float64, decay Array[float64], edges Array[bool], perPair bool) (_ *Fit, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	if err = ensureNatural("terms", terms); err != nil {
		return
	}
	decayTerms := decay.extent(0)
	decayMarks := decay.extent(1)
	edgeMarks := edges.extent(0)
	if decay.Data != nil {
		if err = decay.ensureShape("decay", int(decayTerms), int(decayMarks), int(decayMarks)); err != nil {
			return
		}
	}
	if edges.Data != nil {
		if err = edges.ensureShape("edges", int(edgeMarks), int(edgeMarks)); err != nil {
			return
		}
	}
	var out *C.cadlag_fit
	decayLen := len(decay.Data)
	edgesLen := len(edges.Data)
	var pins runtime.Pinner
	defer pins.Unpin()
	options := C.cadlag_fit_options{size: C.sizeof_cadlag_fit_options}
	options.terms = C.size_t(terms)
	options.penalty = C.double(penalty)
	pin(&pins, decay.Data)
	options.decay = (*C.double)(address(decay.Data))
	options.decay_len = C.size_t(decayLen)
	pin(&pins, edges.Data)
	options.edges = (*C.uint8_t)(address(edges.Data))
	options.edges_len = C.size_t(edgesLen)
	options.per_pair = C.int32_t(bit(perPair))
	if status := C.cadlag_hawkes_fit((*C.cadlag_context)(threads.pointer), eventsPointer, &options, &out); status != nil {
		err = failure(status)
		return
	}
	return (*Fit)(adopt(unsafe.Pointer(out), freeFit)), nil
}

// Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
// Poisson fit.
func cHawkesHeldOutGain(ctx context.Context, events *Events, terms int, penalty float64, decay Array[float64], edges Array[bool], perPair bool) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	if err = ensureNatural("terms", terms); err != nil {
		return
	}
	decayTerms := decay.extent(0)
	decayMarks := decay.extent(1)
	edgeMarks := edges.extent(0)
	if decay.Data != nil {
		if err = decay.ensureShape("decay", int(decayTerms), int(decayMarks), int(decayMarks)); err != nil {
			return
		}
	}
	if edges.Data != nil {
		if err = edges.ensureShape("edges", int(edgeMarks), int(edgeMarks)); err != nil {
			return
		}
	}
	var out C.double
	decayLen := len(decay.Data)
	edgesLen := len(edges.Data)
	var pins runtime.Pinner
	defer pins.Unpin()
	options := C.cadlag_fit_options{size: C.sizeof_cadlag_fit_options}
	options.terms = C.size_t(terms)
	options.penalty = C.double(penalty)
	pin(&pins, decay.Data)
	options.decay = (*C.double)(address(decay.Data))
	options.decay_len = C.size_t(decayLen)
	pin(&pins, edges.Data)
	options.edges = (*C.uint8_t)(address(edges.Data))
	options.edges_len = C.size_t(edgesLen)
	options.per_pair = C.int32_t(bit(perPair))
	if status := C.cadlag_hawkes_held_out_gain((*C.cadlag_context)(threads.pointer), eventsPointer, &options, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// A copy of the fitted process, which the caller frees.
func cFitProcess(fit *Fit) (_ *Process, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	var out *C.cadlag_process
	if status := C.cadlag_fit_process(fitPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return (*Process)(adopt(unsafe.Pointer(out), freeProcess)), nil
}

// The log-likelihood, without the penalty; NaN for NULL.
func cFitLogLikelihood(fit *Fit) (_ float64, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	return float64(C.cadlag_fit_log_likelihood(fitPointer)), nil
}

// 1 if the search came to rest, and else 0.
func cFitConverged(fit *Fit) (_ bool, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	return C.cadlag_fit_converged(fitPointer) != 0, nil
}

// 1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
func cFitDecayAtLimit(fit *Fit) (_ bool, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	return C.cadlag_fit_decay_at_limit(fitPointer) != 0, nil
}

// The number of marks; 0 for NULL.
func cFitDimension(fit *Fit) (_ int, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	return int(C.cadlag_fit_dimension(fitPointer)), nil
}

// The exponentials in each kernel; 0 for NULL.
func cFitTerms(fit *Fit) (_ int, err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	return int(C.cadlag_fit_terms(fitPointer)), nil
}

// Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
// not identified.
func cFitStandardErrors(fit *Fit) (_ []float64, _ Array[float64], _ Array[float64], err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	var baseline []float64
	if baseline, err = sliceOf[float64](nil, int(C.cadlag_fit_dimension(fitPointer))); err != nil {
		return
	}
	var branching Array[float64]
	if branching, err = arrayOf[float64](nil, int(C.cadlag_fit_terms(fitPointer)), int(C.cadlag_fit_dimension(fitPointer)), int(C.cadlag_fit_dimension(fitPointer))); err != nil {
		return
	}
	var decay Array[float64]
	if decay, err = arrayOf[float64](nil, int(C.cadlag_fit_terms(fitPointer)), int(C.cadlag_fit_dimension(fitPointer)), int(C.cadlag_fit_dimension(fitPointer))); err != nil {
		return
	}
	baselineLen := len(baseline)
	kernelLen := len(branching.Data)
	if status := C.cadlag_fit_standard_errors(fitPointer, (*C.double)(address(baseline)), C.size_t(baselineLen), (*C.double)(address(branching.Data)), (*C.double)(address(decay.Data)), C.size_t(kernelLen)); status != nil {
		err = failure(status)
		return
	}
	return baseline, branching, decay, nil
}

// Writes a process file that holds the fit's own figures too, whole or not at all.
func cFitSave(fit *Fit, path string) (err error) {
	if err = (*handle)(fit).acquire("fit", false); err != nil {
		return
	}
	defer (*handle)(fit).release()
	fitPointer := (*C.cadlag_fit)((*handle)(fit).address())
	if err = ensureText("path", path); err != nil {
		return
	}
	if status := C.cadlag_fit_save(fitPointer, (*C.char)(cText(path, false))); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The log-likelihood of all sequences together; minus infinity if the process rules one out.
// Events at one time do not excite each other.
func cProcessLogLikelihood(ctx context.Context, process *Process, events *Events) (_ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var out C.double
	if status := C.cadlag_process_log_likelihood((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
// must be linear, with a constant baseline and exponential kernels.
func cProcessLogLikelihoodGradient(ctx context.Context, process *Process, events *Events) (_ []float64, _ Array[float64], _ Array[float64], _ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var baseline []float64
	if baseline, err = sliceOf[float64](nil, int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var branching Array[float64]
	if branching, err = arrayOf[float64](nil, int(C.cadlag_process_terms(processPointer)), int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var decay Array[float64]
	if decay, err = arrayOf[float64](nil, int(C.cadlag_process_terms(processPointer)), int(C.cadlag_process_dimension(processPointer)), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	var out C.double
	baselineLen := len(baseline)
	kernelLen := len(branching.Data)
	if status := C.cadlag_process_log_likelihood_gradient((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, (*C.double)(address(baseline)), C.size_t(baselineLen), (*C.double)(address(branching.Data)), (*C.double)(address(decay.Data)), C.size_t(kernelLen), &out); status != nil {
		err = failure(status)
		return
	}
	return baseline, branching, decay, float64(out), nil
}

// Each mark's intensity, given the events strictly before each of `times`, which are sorted.
// `out` is `[sequence, time, mark]`.
func cProcessIntensity(ctx context.Context, process *Process, events *Events, times []float64, dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	length := len(times)
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(C.cadlag_events_count(eventsPointer)), int(length), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_process_intensity((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, (*C.double)(address(times)), C.size_t(length), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Like `cadlag_process_intensity`, for its integral from 0.
func cProcessCompensator(ctx context.Context, process *Process, events *Events, times []float64, dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	length := len(times)
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(C.cadlag_events_count(eventsPointer)), int(length), int(C.cadlag_process_dimension(processPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_process_compensator((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, (*C.double)(address(times)), C.size_t(length), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The time-rescaled residual of each event: standard exponentials under the true process.
func cProcessResiduals(ctx context.Context, process *Process, events *Events, dst []float64) (_ []float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var out []float64
	if out = dst; dst == nil {
		if out, err = sliceOf[float64](dst, int(C.cadlag_events_len(eventsPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_process_residuals((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
// log-likelihood less that of the best Poisson process.
func cProcessGoodness(ctx context.Context, process *Process, events *Events) (_ float64, _ float64, _ float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var ks C.double
	var pValue C.double
	var gainOverPoisson C.double
	if status := C.cadlag_process_goodness((*C.cadlag_context)(threads.pointer), processPointer, eventsPointer, &ks, &pValue, &gainOverPoisson); status != nil {
		err = failure(status)
		return
	}
	return float64(ks), float64(pValue), float64(gainOverPoisson), nil
}

// A stream at time 0, with an empty past. It does not need `process` afterwards.
func cProcessStreamNew(process *Process) (_ *ProcessStream, err error) {
	if err = (*handle)(process).acquire("process", false); err != nil {
		return
	}
	defer (*handle)(process).release()
	processPointer := (*C.cadlag_process)((*handle)(process).address())
	var out *C.cadlag_process_stream
	if status := C.cadlag_process_stream_new(processPointer, &out); status != nil {
		err = failure(status)
		return
	}
	return (*ProcessStream)(adopt(unsafe.Pointer(out), freeProcessStream)), nil
}

// The number of marks; 0 for NULL.
func cProcessStreamDimension(stream *ProcessStream) (_ int, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_process_stream)((*handle)(stream).address())
	return int(C.cadlag_process_stream_dimension(streamPointer)), nil
}

// Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
// after it. After an error the stream is as it was.
func cProcessStreamObserve(stream *ProcessStream, time float64, mark int, wantOut bool, dst []float64) (_ []float64, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_process_stream)((*handle)(stream).address())
	if err = ensureNatural("mark", mark); err != nil {
		return
	}
	var out []float64
	if wantOut {
		if out = dst; dst == nil {
			if out, err = sliceOf[float64](dst, int(C.cadlag_process_stream_dimension(streamPointer))); err != nil {
				return
			}
		}
	}
	outLen := len(out)
	if status := C.cadlag_process_stream_observe(streamPointer, C.double(time), C.size_t(mark), (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Each mark's intensity at `time`, if no event comes until then.
func cProcessStreamIntensities(stream *ProcessStream, time float64, dst []float64) (_ []float64, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_process_stream)((*handle)(stream).address())
	var out []float64
	if out = dst; dst == nil {
		if out, err = sliceOf[float64](dst, int(C.cadlag_process_stream_dimension(streamPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_process_stream_intensities(streamPointer, C.double(time), (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Goes back to time 0 and an empty past.
func cProcessStreamReset(stream *ProcessStream) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_process_stream)((*handle)(stream).address())
	if status := C.cadlag_process_stream_reset(streamPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The number of terms in levels 1 to `depth` of a signature.
func cSignatureSize(channels int, depth int) (_ int, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	var out C.size_t
	if status := C.cadlag_signature_size(C.size_t(channels), C.size_t(depth), &out); status != nil {
		err = failure(status)
		return
	}
	return int(out), nil
}

// The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
// `out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
func cSignatureF64(ctx context.Context, points Array[float64], offsets []int, depth int, size int, dst []float64) (_ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(count), int(size)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_f64((*C.cadlag_context)(threads.pointer), (*C.double)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(depth), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
// points, `[len, channels]`.
func cSignatureBackwardF64(ctx context.Context, points Array[float64], offsets []int, depth int, gradSignature Array[float64], dst []float64) (_ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	size := gradSignature.extent(1)
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	if err = gradSignature.ensureShape("grad_signature", int(count), int(size)); err != nil {
		return
	}
	var gradPoints Array[float64]
	if gradPoints, err = arrayOf[float64](dst, int(length), int(channels)); err != nil {
		return
	}
	gradSignatureLen := len(gradSignature.Data)
	if status := C.cadlag_signature_backward_f64((*C.cadlag_context)(threads.pointer), (*C.double)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(depth), (*C.double)(address(gradSignature.Data)), C.size_t(gradSignatureLen), (*C.double)(address(gradPoints.Data))); status != nil {
		err = failure(status)
		return
	}
	return gradPoints, nil
}

// `cadlag_signature_f64` in single precision.
func cSignatureF32(ctx context.Context, points Array[float32], offsets []int, depth int, size int, dst []float32) (_ Array[float32], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(count), int(size)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_f32((*C.cadlag_context)(threads.pointer), (*C.float)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(depth), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// `cadlag_signature_backward_f64` in single precision.
func cSignatureBackwardF32(ctx context.Context, points Array[float32], offsets []int, depth int, gradSignature Array[float32], dst []float32) (_ Array[float32], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	size := gradSignature.extent(1)
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	if err = gradSignature.ensureShape("grad_signature", int(count), int(size)); err != nil {
		return
	}
	var gradPoints Array[float32]
	if gradPoints, err = arrayOf[float32](dst, int(length), int(channels)); err != nil {
		return
	}
	gradSignatureLen := len(gradSignature.Data)
	if status := C.cadlag_signature_backward_f32((*C.cadlag_context)(threads.pointer), (*C.float)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(depth), (*C.float)(address(gradSignature.Data)), C.size_t(gradSignatureLen), (*C.float)(address(gradPoints.Data))); status != nil {
		err = failure(status)
		return
	}
	return gradPoints, nil
}

// The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
func cLogSignatureSize(channels int, depth int) (_ int, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	var out C.size_t
	if status := C.cadlag_log_signature_size(C.size_t(channels), C.size_t(depth), &out); status != nil {
		err = failure(status)
		return
	}
	return int(out), nil
}

// Chen's product, row by row: the signature of each left path followed by its right one.
// `left`, `right` and `out` are each `[count, size]`.
func cSignatureProductF64(ctx context.Context, channels int, depth int, left Array[float64], right Array[float64], dst []float64) (_ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	count := left.extent(0)
	size := left.extent(1)
	if err = left.ensureShape("left", int(count), int(size)); err != nil {
		return
	}
	if err = right.ensureShape("right", int(count), int(size)); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(count), int(size)); err != nil {
		return
	}
	if status := C.cadlag_signature_product_f64((*C.cadlag_context)(threads.pointer), C.size_t(channels), C.size_t(depth), (*C.double)(address(left.Data)), (*C.double)(address(right.Data)), C.size_t(count), C.size_t(size), (*C.double)(address(out.Data))); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The inverse of each signature: that of its path run backward. `signatures` and `out` are each
// `[count, size]`.
func cSignatureInverseF64(ctx context.Context, channels int, depth int, signatures Array[float64], dst []float64) (_ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	count := signatures.extent(0)
	size := signatures.extent(1)
	if err = signatures.ensureShape("signatures", int(count), int(size)); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(count), int(size)); err != nil {
		return
	}
	if status := C.cadlag_signature_inverse_f64((*C.cadlag_context)(threads.pointer), C.size_t(channels), C.size_t(depth), (*C.double)(address(signatures.Data)), C.size_t(count), C.size_t(size), (*C.double)(address(out.Data))); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// `cadlag_signature_product_f64` in single precision.
func cSignatureProductF32(ctx context.Context, channels int, depth int, left Array[float32], right Array[float32], dst []float32) (_ Array[float32], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	count := left.extent(0)
	size := left.extent(1)
	if err = left.ensureShape("left", int(count), int(size)); err != nil {
		return
	}
	if err = right.ensureShape("right", int(count), int(size)); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(count), int(size)); err != nil {
		return
	}
	if status := C.cadlag_signature_product_f32((*C.cadlag_context)(threads.pointer), C.size_t(channels), C.size_t(depth), (*C.float)(address(left.Data)), (*C.float)(address(right.Data)), C.size_t(count), C.size_t(size), (*C.float)(address(out.Data))); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// `cadlag_signature_inverse_f64` in single precision.
func cSignatureInverseF32(ctx context.Context, channels int, depth int, signatures Array[float32], dst []float32) (_ Array[float32], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	count := signatures.extent(0)
	size := signatures.extent(1)
	if err = signatures.ensureShape("signatures", int(count), int(size)); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(count), int(size)); err != nil {
		return
	}
	if status := C.cadlag_signature_inverse_f32((*C.cadlag_context)(threads.pointer), C.size_t(channels), C.size_t(depth), (*C.float)(address(signatures.Data)), C.size_t(count), C.size_t(size), (*C.float)(address(out.Data))); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
// `|`, and `channels` are those of the paths before the transforms.
func cSignaturePlanNew(channels int, depth int, basis Basis, transforms Transform) (_ *signaturePlan, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureNatural("channels", channels); err != nil {
		return
	}
	if err = ensureNatural("depth", depth); err != nil {
		return
	}
	var out *C.cadlag_signature_plan
	if status := C.cadlag_signature_plan_new(C.size_t(channels), C.size_t(depth), C.int32_t(basis), C.uint32_t(transforms), &out); status != nil {
		err = failure(status)
		return
	}
	return (*signaturePlan)(adopt(unsafe.Pointer(out), freeSignaturePlan)), nil
}

// The channels of its paths, before the transforms; 0 for NULL.
func cSignaturePlanChannels(plan *signaturePlan) (_ int, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	return int(C.cadlag_signature_plan_channels(planPointer)), nil
}

// Its highest level; 0 for NULL.
func cSignaturePlanDepth(plan *signaturePlan) (_ int, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	return int(C.cadlag_signature_plan_depth(planPointer)), nil
}

// The entries that each path gives; 0 for NULL.
func cSignaturePlanSize(plan *signaturePlan) (_ int, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	return int(C.cadlag_signature_plan_size(planPointer)), nil
}

// Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
// channels after the transforms, from 0. Room for `depth` letters is always enough.
func cSignaturePlanWord(plan *signaturePlan, entry int, dst []int) (_ []int, _ int, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	if err = ensureNatural("entry", entry); err != nil {
		return
	}
	var letters []int
	if letters = dst; dst == nil {
		if letters, err = sliceOf[int](dst, int(C.cadlag_signature_plan_depth(planPointer))); err != nil {
			return
		}
	}
	var out C.size_t
	lettersLen := len(letters)
	if status := C.cadlag_signature_plan_word(planPointer, C.size_t(entry), (*C.size_t)(address(letters)), C.size_t(lettersLen), &out); status != nil {
		err = failure(status)
		return
	}
	return letters, int(out), nil
}

// Writes a row for each path: `out` is `[count, size]`.
func cSignaturePlanComputeF64(ctx context.Context, plan *signaturePlan, points Array[float64], offsets []int, dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(count), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_plan_compute_f64((*C.cadlag_context)(threads.pointer), planPointer, (*C.double)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// `cadlag_signature_plan_compute_f64` for points in single precision.
func cSignaturePlanComputeF32(ctx context.Context, plan *signaturePlan, points Array[float32], offsets []int, dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(count), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_plan_compute_f32((*C.cadlag_context)(threads.pointer), planPointer, (*C.float)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
func cSignaturePlanBackwardF64(ctx context.Context, plan *signaturePlan, points Array[float64], offsets []int, gradSignature Array[float64], dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	if err = gradSignature.ensureShape("grad_signature", int(count), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	var gradPoints Array[float64]
	if gradPoints, err = arrayOf[float64](dst, int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	gradSignatureLen := len(gradSignature.Data)
	if status := C.cadlag_signature_plan_backward_f64((*C.cadlag_context)(threads.pointer), planPointer, (*C.double)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.double)(address(gradSignature.Data)), C.size_t(gradSignatureLen), (*C.double)(address(gradPoints.Data))); status != nil {
		err = failure(status)
		return
	}
	return gradPoints, nil
}

// `cadlag_signature_plan_backward_f64` for points in single precision.
func cSignaturePlanBackwardF32(ctx context.Context, plan *signaturePlan, points Array[float32], offsets []int, gradSignature Array[float32], dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	if err = gradSignature.ensureShape("grad_signature", int(count), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	var gradPoints Array[float32]
	if gradPoints, err = arrayOf[float32](dst, int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	gradSignatureLen := len(gradSignature.Data)
	if status := C.cadlag_signature_plan_backward_f32((*C.cadlag_context)(threads.pointer), planPointer, (*C.float)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.float)(address(gradSignature.Data)), C.size_t(gradSignatureLen), (*C.float)(address(gradPoints.Data))); status != nil {
		err = failure(status)
		return
	}
	return gradPoints, nil
}

// Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
func cSignaturePlanPrefixesF64(ctx context.Context, plan *signaturePlan, points Array[float64], offsets []int, dst []float64) (_ Array[float64], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(length), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_plan_prefixes_f64((*C.cadlag_context)(threads.pointer), planPointer, (*C.double)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// `cadlag_signature_plan_prefixes_f64` for points in single precision.
func cSignaturePlanPrefixesF32(ctx context.Context, plan *signaturePlan, points Array[float32], offsets []int, dst []float32) (_ Array[float32], err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var out Array[float32]
	if out, err = arrayOf[float32](dst, int(length), int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_signature_plan_prefixes_f32((*C.cadlag_context)(threads.pointer), planPointer, (*C.float)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.float)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
// Each has `out_len` entries, the size of the plan.
func cSignaturePlanExpectedF64(ctx context.Context, plan *signaturePlan, points Array[float64], offsets []int) (_ []float64, _ []float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var mean []float64
	if mean, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	var variance []float64
	if variance, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(mean)
	if status := C.cadlag_signature_plan_expected_f64((*C.cadlag_context)(threads.pointer), planPointer, (*C.double)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.double)(address(mean)), (*C.double)(address(variance)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return mean, variance, nil
}

// `cadlag_signature_plan_expected_f64` for points in single precision.
func cSignaturePlanExpectedF32(ctx context.Context, plan *signaturePlan, points Array[float32], offsets []int) (_ []float64, _ []float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	length := points.extent(0)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(C.cadlag_signature_plan_channels(planPointer))); err != nil {
		return
	}
	var mean []float64
	if mean, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	var variance []float64
	if variance, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(mean)
	if status := C.cadlag_signature_plan_expected_f32((*C.cadlag_context)(threads.pointer), planPointer, (*C.float)(address(points.Data)), C.size_t(length), (*C.size_t)(address(offsets)), C.size_t(count), (*C.double)(address(mean)), (*C.double)(address(variance)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return mean, variance, nil
}

// `cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
// at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
func cSignaturePlanExpectedEvents(ctx context.Context, plan *signaturePlan, events *Events, anchor Anchor) (_ []float64, _ []float64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	if err = (*handle)(events).acquire("events", false); err != nil {
		return
	}
	defer (*handle)(events).release()
	eventsPointer := (*C.cadlag_events)((*handle)(events).address())
	var mean []float64
	if mean, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	var variance []float64
	if variance, err = sliceOf[float64](nil, int(C.cadlag_signature_plan_size(planPointer))); err != nil {
		return
	}
	outLen := len(mean)
	if status := C.cadlag_signature_plan_expected_events((*C.cadlag_context)(threads.pointer), planPointer, eventsPointer, C.int32_t(anchor), (*C.double)(address(mean)), (*C.double)(address(variance)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return mean, variance, nil
}

// Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
func cSignatureStreamF64New(plan *signaturePlan, window int) (_ *signatureStreamF64, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	if err = ensureNatural("window", window); err != nil {
		return
	}
	var out *C.cadlag_signature_stream_f64
	if status := C.cadlag_signature_stream_f64_new(planPointer, C.size_t(window), &out); status != nil {
		err = failure(status)
		return
	}
	return (*signatureStreamF64)(adopt(unsafe.Pointer(out), freeSignatureStreamF64)), nil
}

// Extends the path by a point of `channels` numbers. One that is refused changes nothing.
func cSignatureStreamF64Append(stream *signatureStreamF64, point []float64) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f64)((*handle)(stream).address())
	channels := len(point)
	if status := C.cadlag_signature_stream_f64_append(streamPointer, (*C.double)(address(point)), C.size_t(channels)); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The entries of its signature; 0 for NULL.
func cSignatureStreamF64Size(stream *signatureStreamF64) (_ int, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f64)((*handle)(stream).address())
	return int(C.cadlag_signature_stream_f64_size(streamPointer)), nil
}

// Writes the signature as the plan gives it.
func cSignatureStreamF64Read(stream *signatureStreamF64, dst []float64) (_ []float64, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f64)((*handle)(stream).address())
	var out []float64
	if out = dst; dst == nil {
		if out, err = sliceOf[float64](dst, int(C.cadlag_signature_stream_f64_size(streamPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_signature_stream_f64_read(streamPointer, (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Forgets all points.
func cSignatureStreamF64Reset(stream *signatureStreamF64) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f64)((*handle)(stream).address())
	if status := C.cadlag_signature_stream_f64_reset(streamPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// `cadlag_signature_stream_f64_new` in single precision.
func cSignatureStreamF32New(plan *signaturePlan, window int) (_ *signatureStreamF32, err error) {
	if err = (*handle)(plan).acquire("plan", false); err != nil {
		return
	}
	defer (*handle)(plan).release()
	planPointer := (*C.cadlag_signature_plan)((*handle)(plan).address())
	if err = ensureNatural("window", window); err != nil {
		return
	}
	var out *C.cadlag_signature_stream_f32
	if status := C.cadlag_signature_stream_f32_new(planPointer, C.size_t(window), &out); status != nil {
		err = failure(status)
		return
	}
	return (*signatureStreamF32)(adopt(unsafe.Pointer(out), freeSignatureStreamF32)), nil
}

// `cadlag_signature_stream_f64_append` in single precision.
func cSignatureStreamF32Append(stream *signatureStreamF32, point []float32) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f32)((*handle)(stream).address())
	channels := len(point)
	if status := C.cadlag_signature_stream_f32_append(streamPointer, (*C.float)(address(point)), C.size_t(channels)); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// The entries of its signature; 0 for NULL.
func cSignatureStreamF32Size(stream *signatureStreamF32) (_ int, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f32)((*handle)(stream).address())
	return int(C.cadlag_signature_stream_f32_size(streamPointer)), nil
}

// `cadlag_signature_stream_f64_read` in single precision.
func cSignatureStreamF32Read(stream *signatureStreamF32, dst []float32) (_ []float32, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f32)((*handle)(stream).address())
	var out []float32
	if out = dst; dst == nil {
		if out, err = sliceOf[float32](dst, int(C.cadlag_signature_stream_f32_size(streamPointer))); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_signature_stream_f32_read(streamPointer, (*C.float)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Forgets all points.
func cSignatureStreamF32Reset(stream *signatureStreamF32) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_signature_stream_f32)((*handle)(stream).address())
	if status := C.cadlag_signature_stream_f32_reset(streamPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
// `path` is UTF-8, and `options` may be NULL.
func cSigTPPOpen(path string, backend Backend, memoryLimit int, device uint32) (_ *SigTPP, err error) {
	if err = load(); err != nil {
		return
	}
	if err = ensureText("path", path); err != nil {
		return
	}
	if err = ensureNatural("memory_limit", memoryLimit); err != nil {
		return
	}
	var out *C.cadlag_sigtpp
	options := C.cadlag_open_options{size: C.sizeof_cadlag_open_options}
	options.memory_limit = C.size_t(memoryLimit)
	options.device = C.uint32_t(device)
	if status := C.cadlag_sigtpp_open((*C.char)(cText(path, false)), C.int32_t(backend), &options, &out); status != nil {
		err = failure(status)
		return
	}
	return (*SigTPP)(adopt(unsafe.Pointer(out), freeSigTPP)), nil
}

// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
func cSigTPPSample(ctx context.Context, model *SigTPP, seed uint64, first uint64, count int) (_ *Events, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	if err = ensureNatural("count", count); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_sigtpp_sample((*C.cadlag_context)(threads.pointer), modelPointer, C.uint64_t(seed), C.uint64_t(first), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// The length of the window that the model fills; 0 for NULL.
func cSigTPPHorizon(model *SigTPP) (_ float64, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	return float64(C.cadlag_sigtpp_horizon(modelPointer)), nil
}

// The model's cap: a sampled sequence with this many events was ended there, before the horizon.
func cSigTPPMaxEvents(model *SigTPP) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	return int(C.cadlag_sigtpp_max_events(modelPointer)), nil
}

// The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
func cSigTPPMarkCount(model *SigTPP) (_ int, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	return int(C.cadlag_sigtpp_mark_count(modelPointer)), nil
}

// Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
func cSigTPPMarks(model *SigTPP) (_ []int32, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	lent := int(C.cadlag_sigtpp_mark_count(modelPointer))
	return copyLent[int32](unsafe.Pointer(C.cadlag_sigtpp_marks(modelPointer)), lent), nil
}

// The name of `mark`, or NULL if it has none.
func cSigTPPLabel(model *SigTPP, mark int32) (_ *string, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	return copyText(C.cadlag_sigtpp_label(modelPointer, C.int32_t(mark))), nil
}

// The model's mark that has this label, in UTF-8.
func cSigTPPFindMark(model *SigTPP, label string) (_ int32, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	if err = ensureText("label", label); err != nil {
		return
	}
	var out C.int32_t
	if status := C.cadlag_sigtpp_find_mark(modelPointer, (*C.char)(cText(label, false)), &out); status != nil {
		err = failure(status)
		return
	}
	return int32(out), nil
}

// A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
func cSigTPPStreamNew(model *SigTPP, clock Clock, seed uint64) (_ *SigTPPStream, err error) {
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	var out *C.cadlag_sigtpp_stream
	if status := C.cadlag_sigtpp_stream_new(modelPointer, C.int32_t(clock), C.uint64_t(seed), &out); status != nil {
		err = failure(status)
		return
	}
	return (*SigTPPStream)(adopt(unsafe.Pointer(out), freeSigTPPStream)), nil
}

// Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
func cSigTPPStreamObserve(stream *SigTPPStream, time float64, mark int32) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	if status := C.cadlag_sigtpp_stream_observe(streamPointer, C.double(time), C.int32_t(mark)); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Lets time pass, with no event, until `time`.
func cSigTPPStreamWait(stream *SigTPPStream, time float64) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	if status := C.cadlag_sigtpp_stream_wait(streamPointer, C.double(time)); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
// the horizon. The stream stays where it is.
func cSigTPPStreamDraw(stream *SigTPPStream) (_ float64, _ int32, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	var wait C.double
	var mark C.int32_t
	if status := C.cadlag_sigtpp_stream_draw(streamPointer, &wait, &mark); status != nil {
		err = failure(status)
		return
	}
	return float64(wait), int32(mark), nil
}

// The wait within which the next event comes with chance `level`; infinity if the chance that it
// comes before the horizon is less.
func cSigTPPStreamQuantile(stream *SigTPPStream, level float64) (_ float64, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	var out C.double
	if status := C.cadlag_sigtpp_stream_quantile(streamPointer, C.double(level), &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// The chance of an event within `span` from now, and before the horizon.
func cSigTPPStreamChance(stream *SigTPPStream, span float64) (_ float64, err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	var out C.double
	if status := C.cadlag_sigtpp_stream_chance(streamPointer, C.double(span), &out); status != nil {
		err = failure(status)
		return
	}
	return float64(out), nil
}

// Gives `stream` the past and the clock of another stream of the same model, but not its draws.
func cSigTPPStreamCopy(stream *SigTPPStream, from *SigTPPStream) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	if err = (*handle)(from).acquire("from", true); err != nil {
		return
	}
	defer (*handle)(from).release()
	fromPointer := (*C.cadlag_sigtpp_stream)((*handle)(from).address())
	if status := C.cadlag_sigtpp_stream_copy(streamPointer, fromPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Goes back to time 0 and an empty past.
func cSigTPPStreamReset(stream *SigTPPStream) (err error) {
	if err = (*handle)(stream).acquire("stream", true); err != nil {
		return
	}
	defer (*handle)(stream).release()
	streamPointer := (*C.cadlag_sigtpp_stream)((*handle)(stream).address())
	if status := C.cadlag_sigtpp_stream_reset(streamPointer); status != nil {
		err = failure(status)
		return
	}
	return nil
}

// Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
// horizon, and its scenarios count their times from there, up to `span`.
func cSigTPPScenarios(ctx context.Context, model *SigTPP, histories *Events, span float64, clock Clock, seed uint64, first uint64, count int) (_ *Events, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	if err = (*handle)(histories).acquire("histories", false); err != nil {
		return
	}
	defer (*handle)(histories).release()
	historiesPointer := (*C.cadlag_events)((*handle)(histories).address())
	if err = ensureNatural("count", count); err != nil {
		return
	}
	var out *C.cadlag_events
	if status := C.cadlag_sigtpp_scenarios((*C.cadlag_context)(threads.pointer), modelPointer, historiesPointer, C.double(span), C.int32_t(clock), C.uint64_t(seed), C.uint64_t(first), C.size_t(count), &out); status != nil {
		err = failure(status)
		return
	}
	notePressure(int(C.cadlag_events_bytes(out)))
	return (*Events)(adopt(unsafe.Pointer(out), freeEvents)), nil
}

// How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
// `quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
// `capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
func cSigTPPScenarioCounts(ctx context.Context, model *SigTPP, histories *Events, span float64, clock Clock, seed uint64, first uint64, count int, levels []float64) (_ Array[float64], _ Array[float64], _ uint64, err error) {
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = (*handle)(model).acquire("model", false); err != nil {
		return
	}
	defer (*handle)(model).release()
	modelPointer := (*C.cadlag_sigtpp)((*handle)(model).address())
	if err = (*handle)(histories).acquire("histories", false); err != nil {
		return
	}
	defer (*handle)(histories).release()
	historiesPointer := (*C.cadlag_events)((*handle)(histories).address())
	if err = ensureNatural("count", count); err != nil {
		return
	}
	levelCount := len(levels)
	var means Array[float64]
	if means, err = arrayOf[float64](nil, int(C.cadlag_events_count(historiesPointer)), int(C.cadlag_sigtpp_mark_count(modelPointer))+1); err != nil {
		return
	}
	var quantiles Array[float64]
	if quantiles, err = arrayOf[float64](nil, int(C.cadlag_events_count(historiesPointer)), int(C.cadlag_sigtpp_mark_count(modelPointer))+1, int(levelCount)); err != nil {
		return
	}
	var capped C.uint64_t
	levelsLen := len(levels)
	meansLen := len(means.Data)
	quantilesLen := len(quantiles.Data)
	if status := C.cadlag_sigtpp_scenario_counts((*C.cadlag_context)(threads.pointer), modelPointer, historiesPointer, C.double(span), C.int32_t(clock), C.uint64_t(seed), C.uint64_t(first), C.size_t(count), (*C.double)(address(levels)), C.size_t(levelsLen), (*C.double)(address(means.Data)), C.size_t(meansLen), (*C.double)(address(quantiles.Data)), C.size_t(quantilesLen), &capped); status != nil {
		err = failure(status)
		return
	}
	return means, quantiles, uint64(capped), nil
}

// A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
// `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
// is `[lags, target, source]` from lag 1.
func cVarFit(ctx context.Context, points Array[float64], offsets []int, lags int) (_ []float64, _ Array[float64], _ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("lags", lags); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	var intercept []float64
	if intercept, err = sliceOf[float64](nil, int(channels)); err != nil {
		return
	}
	var covariance Array[float64]
	if covariance, err = arrayOf[float64](nil, int(channels), int(channels)); err != nil {
		return
	}
	var kernel Array[float64]
	if kernel, err = arrayOf[float64](nil, int(lags), int(channels), int(channels)); err != nil {
		return
	}
	interceptLen := len(intercept)
	covarianceLen := len(covariance.Data)
	kernelLen := len(kernel.Data)
	if status := C.cadlag_var_fit((*C.cadlag_context)(threads.pointer), (*C.double)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(lags), (*C.double)(address(intercept)), C.size_t(interceptLen), (*C.double)(address(covariance.Data)), C.size_t(covarianceLen), (*C.double)(address(kernel.Data)), C.size_t(kernelLen)); status != nil {
		err = failure(status)
		return
	}
	return intercept, covariance, kernel, nil
}

// The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
func cCumulants(ctx context.Context, samples Array[float64], order int, size int, dst []float64) (_ []float64, err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("order", order); err != nil {
		return
	}
	length := samples.extent(0)
	channels := samples.extent(1)
	if err = samples.ensureShape("samples", int(length), int(channels)); err != nil {
		return
	}
	var out []float64
	if out = dst; dst == nil {
		if out, err = sliceOf[float64](dst, int(size)); err != nil {
			return
		}
	}
	outLen := len(out)
	if status := C.cadlag_cumulants((*C.cadlag_context)(threads.pointer), (*C.double)(address(samples.Data)), C.size_t(length), C.size_t(channels), C.size_t(order), (*C.double)(address(out)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
// be. For a cumulant tensor of white data, they are its CP factors.
func cJointDiagonalise(ctx context.Context, slices Array[float64], dst []float64) (_ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	count := slices.extent(0)
	size := slices.extent(1)
	if err = slices.ensureShape("slices", int(count), int(size), int(size)); err != nil {
		return
	}
	var out Array[float64]
	if out, err = arrayOf[float64](dst, int(size), int(size)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_joint_diagonalise((*C.cadlag_context)(threads.pointer), (*C.double)(address(slices.Data)), C.size_t(count), C.size_t(size), (*C.double)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
// `[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
func cUnmix(ctx context.Context, points Array[float64], offsets []int, lags int) (_ Array[float64], _ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("lags", lags); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	var matrix Array[float64]
	if matrix, err = arrayOf[float64](nil, int(channels), int(channels)); err != nil {
		return
	}
	var kernel Array[float64]
	if kernel, err = arrayOf[float64](nil, int(lags), int(channels), int(channels)); err != nil {
		return
	}
	matrixLen := len(matrix.Data)
	kernelLen := len(kernel.Data)
	if status := C.cadlag_unmix((*C.cadlag_context)(threads.pointer), (*C.double)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(lags), (*C.double)(address(matrix.Data)), C.size_t(matrixLen), (*C.double)(address(kernel.Data)), C.size_t(kernelLen)); status != nil {
		err = failure(status)
		return
	}
	return matrix, kernel, nil
}

// Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
// `[segment, channels, channels]`.
func cWelch(ctx context.Context, points Array[float64], offsets []int, segment int, dst []complex128) (_ Array[complex128], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	if err = ensureNatural("segment", segment); err != nil {
		return
	}
	length := points.extent(0)
	channels := points.extent(1)
	count := len(offsets) - 1
	if err = points.ensureShape("points", int(length), int(channels)); err != nil {
		return
	}
	var out Array[complex128]
	if out, err = arrayOf[complex128](dst, int(segment), int(channels), int(channels)); err != nil {
		return
	}
	outLen := len(out.Data)
	if status := C.cadlag_welch((*C.cadlag_context)(threads.pointer), (*C.double)(address(points.Data)), C.size_t(length), C.size_t(channels), (*C.size_t)(address(offsets)), C.size_t(count), C.size_t(segment), (*C.cadlag_complex)(address(out.Data)), C.size_t(outLen)); status != nil {
		err = failure(status)
		return
	}
	return out, nil
}

// Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
// innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
func cWilson(ctx context.Context, spectra Array[complex128]) (_ Array[float64], _ Array[float64], err error) {
	if err = load(); err != nil {
		return
	}
	var threads call
	if threads, err = begin(ctx); err != nil {
		return
	}
	defer threads.end(&err)
	bins := spectra.extent(0)
	channels := spectra.extent(1)
	if err = spectra.ensureShape("spectra", int(bins), int(channels), int(channels)); err != nil {
		return
	}
	var covariance Array[float64]
	if covariance, err = arrayOf[float64](nil, int(channels), int(channels)); err != nil {
		return
	}
	var kernel Array[float64]
	if kernel, err = arrayOf[float64](nil, int(bins)/2, int(channels), int(channels)); err != nil {
		return
	}
	spectraLen := len(spectra.Data)
	covarianceLen := len(covariance.Data)
	kernelLen := len(kernel.Data)
	if status := C.cadlag_wilson((*C.cadlag_context)(threads.pointer), (*C.cadlag_complex)(address(spectra.Data)), C.size_t(spectraLen), C.size_t(channels), (*C.double)(address(covariance.Data)), C.size_t(covarianceLen), (*C.double)(address(kernel.Data)), C.size_t(kernelLen)); status != nil {
		err = failure(status)
		return
	}
	return covariance, kernel, nil
}
