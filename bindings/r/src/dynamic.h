/* Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT. */
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CADLAG_VERSION "0.1.0"
#define CADLAG_SONAME "libcadlag.so.0.1"
#define CADLAG_REMEDY "Install cadlag 0.1.0 from its release archive or with `cargo cinstall`. Then put the folder of libcadlag.so.0.1 on LD_LIBRARY_PATH, or set CADLAG_LIBRARY to that file."

typedef struct cadlag_context cadlag_context;
typedef struct cadlag_edit cadlag_edit;
typedef struct cadlag_error cadlag_error;
typedef struct cadlag_evaluation cadlag_evaluation;
typedef struct cadlag_events cadlag_events;
typedef struct cadlag_fit cadlag_fit;
typedef struct cadlag_forecast_scores cadlag_forecast_scores;
typedef struct cadlag_mutate cadlag_mutate;
typedef struct cadlag_mutate_stream cadlag_mutate_stream;
typedef struct cadlag_process cadlag_process;
typedef struct cadlag_process_stream cadlag_process_stream;
typedef struct cadlag_signature_plan cadlag_signature_plan;
typedef struct cadlag_signature_stream_f32 cadlag_signature_stream_f32;
typedef struct cadlag_signature_stream_f64 cadlag_signature_stream_f64;
typedef struct cadlag_sigtpp cadlag_sigtpp;
typedef struct cadlag_sigtpp_stream cadlag_sigtpp_stream;

typedef struct {
    size_t size;
    uint64_t seed;
    size_t block;
    size_t replicates;
    size_t permutations;
} cadlag_evaluate_options;

typedef struct {
    size_t size;
    size_t memory_limit;
    uint32_t device;
} cadlag_open_options;

typedef struct {
    size_t size;
    const float *inputs;
    size_t inputs_len;
    size_t environment;
} cadlag_given;

typedef struct {
    size_t size;
    size_t terms;
    double penalty;
    const double *decay;
    size_t decay_len;
    const uint8_t *edges;
    size_t edges_len;
    int32_t per_pair;
} cadlag_fit_options;

typedef struct {
    double re;
    double im;
} cadlag_complex;

static struct {
    cadlag_error *(*context_new)(size_t threads, cadlag_context **out);
    cadlag_error *(*context_share)(const cadlag_context *parent, const int32_t *interrupt, cadlag_context **out);
    void (*context_set_cancelled)(const cadlag_context *context, int32_t cancelled);
    void (*context_free)(cadlag_context *context);
    cadlag_error *(*events_embed)(const cadlag_events *events, int32_t anchor, double *points, size_t points_len, size_t *offsets, size_t offsets_len);
    cadlag_error *(*events_from_embedding)(const double *points, size_t len, const size_t *offsets, size_t count, cadlag_events **out);
    cadlag_error *(*events_bin_shape)(const cadlag_events *events, double width, size_t *bins, size_t *marks);
    cadlag_error *(*events_bin)(const cadlag_events *events, double width, uint32_t *out, size_t out_len);
    const char *(*error_message)(const cadlag_error *error);
    int32_t (*error_code)(const cadlag_error *error);
    void (*error_free)(cadlag_error *error);
    cadlag_error *(*metric)(const cadlag_context *context, int32_t metric, const cadlag_events *real, const cadlag_events *generated, double *out);
    cadlag_error *(*two_sample_test)(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, const cadlag_evaluate_options *options, double *out);
    cadlag_error *(*nearest_distances)(const cadlag_context *context, const cadlag_events *queries, const cadlag_events *train, double *out, size_t out_len);
    cadlag_error *(*forecast_scores_new)(const cadlag_context *context, const cadlag_events *real, const double *gaps, size_t rows, size_t draws, const double *mark_chances, size_t mark_chances_len, cadlag_forecast_scores **out);
    cadlag_error *(*sigtpp_forecast_scores)(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *real, size_t draws, uint64_t seed, cadlag_forecast_scores **out);
    cadlag_error *(*forecast_scores_value)(const cadlag_forecast_scores *scores, int32_t metric, double *out);
    void (*forecast_scores_free)(cadlag_forecast_scores *scores);
    cadlag_error *(*evaluate)(const cadlag_context *context, const cadlag_events *real, const cadlag_events *generated, const cadlag_events *train, const cadlag_forecast_scores *forecasts, const cadlag_evaluate_options *options, cadlag_evaluation **out);
    cadlag_error *(*evaluation_score)(const cadlag_evaluation *evaluation, int32_t metric, int32_t score, double *out);
    cadlag_error *(*evaluation_p_value)(const cadlag_evaluation *evaluation, double *out);
    const char *(*evaluation_json)(const cadlag_evaluation *evaluation);
    cadlag_error *(*evaluation_compare)(const cadlag_evaluation *const *evaluations, size_t count, double *mean_ranks, double *relative_scores);
    void (*evaluation_free)(cadlag_evaluation *evaluation);
    cadlag_error *(*events_new)(const double *times, const int32_t *marks, size_t len, const size_t *offsets, size_t count, double horizon, cadlag_events **out);
    cadlag_error *(*events_from_rows)(const double *times, const int32_t *marks, const int32_t *sequences, size_t len, int32_t base, const double *horizons, size_t count, const char *const *labels, size_t label_count, const char *unit, cadlag_events **out);
    cadlag_error *(*events_from_nanoseconds)(const int64_t *stamps, const int32_t *marks, size_t len, const size_t *offsets, const int64_t *origins, size_t count, int64_t horizon, cadlag_events **out);
    cadlag_error *(*events_with_names)(const cadlag_events *events, const char *const *labels, size_t label_count, const char *unit, cadlag_events **out);
    cadlag_error *(*events_select)(const cadlag_events *events, const size_t *chosen, size_t count, cadlag_events **out);
    cadlag_error *(*events_load)(const char *path, cadlag_events **out);
    cadlag_error *(*events_save)(const cadlag_events *events, const char *path);
    size_t (*events_count)(const cadlag_events *events);
    size_t (*events_len)(const cadlag_events *events);
    size_t (*events_bytes)(const cadlag_events *events);
    const size_t *(*events_offsets)(const cadlag_events *events);
    const double *(*events_times)(const cadlag_events *events);
    const int32_t *(*events_marks)(const cadlag_events *events);
    cadlag_error *(*events_sequences)(const cadlag_events *events, int32_t base, int32_t *out, size_t out_len);
    cadlag_error *(*events_origin)(const cadlag_events *events, size_t sequence, int64_t *out);
    const double *(*events_horizons)(const cadlag_events *events);
    const char *(*events_label)(const cadlag_events *events, int32_t mark);
    const char *(*events_unit)(const cadlag_events *events);
    void (*events_free)(cadlag_events *events);
    const char *(*version)(void);
    cadlag_error *(*version_check)(const char *wanted);
    cadlag_error *(*memory_check)(double bytes);
    cadlag_error *(*distance_matrix)(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out, size_t out_len);
    cadlag_error *(*energy_distance)(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out);
    cadlag_error *(*wasserstein)(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out);
    cadlag_error *(*sig_w1)(const cadlag_context *context, const cadlag_events *first, const cadlag_events *second, double *out);
    cadlag_error *(*mutate_open)(const char *path, int32_t backend, const cadlag_open_options *options, cadlag_mutate **out);
    size_t (*mutate_channels)(const cadlag_mutate *model);
    size_t (*mutate_latents)(const cadlag_mutate *model);
    size_t (*mutate_inputs)(const cadlag_mutate *model);
    size_t (*mutate_lags)(const cadlag_mutate *model);
    size_t (*mutate_environments)(const cadlag_mutate *model);
    const char *(*mutate_json)(const cadlag_mutate *model);
    cadlag_error *(*mutate_encode)(const cadlag_context *context, const cadlag_mutate *model, const float *frames, size_t frames_len, float *out, size_t out_len);
    cadlag_error *(*mutate_decode)(const cadlag_context *context, const cadlag_mutate *model, const float *latents, size_t latents_len, float *out, size_t out_len);
    cadlag_error *(*mutate_intensity)(const cadlag_context *context, const cadlag_mutate *model, const float *latents, size_t latents_len, const size_t *offsets, size_t count, const cadlag_given *given, float *out, size_t out_len);
    cadlag_error *(*mutate_score)(const cadlag_context *context, const cadlag_mutate *model, const float *frames, size_t frames_len, const size_t *offsets, size_t count, const cadlag_given *given, float *innovations, size_t innovations_len, float *out, size_t out_len);
    cadlag_error *(*mutate_simulate)(const cadlag_context *context, const cadlag_mutate *model, const float *history, size_t history_len, const cadlag_given *given, size_t steps, uint64_t seed, uint64_t first, float *out, size_t out_len);
    cadlag_error *(*mutate_intervene)(const cadlag_context *context, const cadlag_mutate *model, const float *history, size_t history_len, const cadlag_given *given, const cadlag_edit *const *edits, size_t edits_len, size_t steps, uint64_t seed, uint64_t first, float *out, size_t out_len);
    cadlag_error *(*mutate_kernel)(const cadlag_mutate *model, size_t environment, float *out, size_t out_len);
    cadlag_error *(*mutate_edges)(const cadlag_mutate *model, size_t environment, float *gain, float *p_values, size_t len);
    void (*mutate_free)(cadlag_mutate *model);
    cadlag_error *(*edit_clamp)(size_t process, float value, cadlag_edit **out);
    cadlag_error *(*edit_shift)(size_t process, float by, cadlag_edit **out);
    cadlag_error *(*edit_scale)(size_t target, size_t source, float factor, cadlag_edit **out);
    void (*edit_free)(cadlag_edit *edit);
    cadlag_error *(*mutate_stream_new)(const cadlag_mutate *model, size_t environment, cadlag_mutate_stream **out);
    size_t (*mutate_stream_latents)(const cadlag_mutate_stream *stream);
    cadlag_error *(*mutate_stream_push)(cadlag_mutate_stream *stream, const float *frame, size_t frame_len, const float *inputs, size_t inputs_len, float *out, size_t out_len, float *log_likelihood);
    cadlag_error *(*mutate_stream_intensity)(cadlag_mutate_stream *stream, const float *inputs, size_t inputs_len, float *out, size_t out_len);
    cadlag_error *(*mutate_stream_reset)(cadlag_mutate_stream *stream);
    void (*mutate_stream_free)(cadlag_mutate_stream *stream);
    cadlag_error *(*backend_check)(int32_t backend, const cadlag_open_options *options);
    cadlag_error *(*hawkes_exponential_new)(size_t dimension, const double *baseline, const double *branching, const double *decay, cadlag_process **out);
    cadlag_error *(*poisson_new)(size_t dimension, const double *rates, cadlag_process **out);
    cadlag_error *(*gamma_renewal_new)(size_t dimension, const double *rates, double shape, cadlag_process **out);
    cadlag_error *(*process_with_baseline)(const cadlag_process *process, const double *knots, const double *rates, size_t count, int32_t interpolate, cadlag_process **out);
    cadlag_error *(*process_with_link)(const cadlag_process *process, int32_t link, double scale, cadlag_process **out);
    cadlag_error *(*process_with_exponential)(const cadlag_process *process, const double *branching, const double *decay, cadlag_process **out);
    cadlag_error *(*process_with_power_law)(const cadlag_process *process, const double *branching, const double *scale, const double *exponent, cadlag_process **out);
    cadlag_error *(*process_with_rectangular)(const cadlag_process *process, const double *branching, const double *delay, const double *width, cadlag_process **out);
    cadlag_error *(*process_with_names)(const cadlag_process *process, const char *const *labels, size_t label_count, const char *unit, cadlag_process **out);
    cadlag_error *(*process_load)(const char *path, cadlag_process **out);
    cadlag_error *(*process_from_json)(const char *text, cadlag_process **out);
    cadlag_error *(*process_save)(const cadlag_process *process, const char *path);
    cadlag_error *(*process_json)(const cadlag_process *process, const char **out);
    size_t (*process_dimension)(const cadlag_process *process);
    const int32_t *(*process_marks)(const cadlag_process *process);
    const char *(*process_label)(const cadlag_process *process, int32_t mark);
    size_t (*process_knots)(const cadlag_process *process);
    size_t (*process_terms)(const cadlag_process *process);
    cadlag_error *(*process_parameters)(const cadlag_process *process, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len);
    cadlag_error *(*process_spectral_radius)(const cadlag_process *process, double *out);
    cadlag_error *(*process_simulate_after)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *history, double horizon, uint64_t seed, uint64_t first, size_t count, cadlag_events **out);
    cadlag_error *(*inar_simulate)(const cadlag_context *context, size_t dimension, const double *baseline, const double *kernel, size_t lags, size_t steps, uint64_t seed, uint64_t first, uint32_t *out, size_t out_len);
    cadlag_error *(*process_simulate)(const cadlag_context *context, const cadlag_process *process, double horizon, uint64_t seed, uint64_t first, size_t count, cadlag_events **out);
    void (*process_free)(cadlag_process *process);
    cadlag_error *(*hawkes_fit)(const cadlag_context *context, const cadlag_events *events, const cadlag_fit_options *options, cadlag_fit **out);
    cadlag_error *(*hawkes_held_out_gain)(const cadlag_context *context, const cadlag_events *events, const cadlag_fit_options *options, double *out);
    cadlag_error *(*fit_process)(const cadlag_fit *fit, cadlag_process **out);
    double (*fit_log_likelihood)(const cadlag_fit *fit);
    int32_t (*fit_converged)(const cadlag_fit *fit);
    int32_t (*fit_decay_at_limit)(const cadlag_fit *fit);
    size_t (*fit_dimension)(const cadlag_fit *fit);
    size_t (*fit_terms)(const cadlag_fit *fit);
    cadlag_error *(*fit_standard_errors)(const cadlag_fit *fit, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len);
    cadlag_error *(*fit_save)(const cadlag_fit *fit, const char *path);
    void (*fit_free)(cadlag_fit *fit);
    cadlag_error *(*process_log_likelihood)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *out);
    cadlag_error *(*process_log_likelihood_gradient)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *baseline, size_t baseline_len, double *branching, double *decay, size_t kernel_len, double *out);
    cadlag_error *(*process_intensity)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, const double *times, size_t len, double *out, size_t out_len);
    cadlag_error *(*process_compensator)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, const double *times, size_t len, double *out, size_t out_len);
    cadlag_error *(*process_residuals)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *out, size_t out_len);
    cadlag_error *(*process_goodness)(const cadlag_context *context, const cadlag_process *process, const cadlag_events *events, double *ks, double *p_value, double *gain_over_poisson);
    cadlag_error *(*process_stream_new)(const cadlag_process *process, cadlag_process_stream **out);
    size_t (*process_stream_dimension)(const cadlag_process_stream *stream);
    cadlag_error *(*process_stream_observe)(cadlag_process_stream *stream, double time, size_t mark, double *out, size_t out_len);
    cadlag_error *(*process_stream_intensities)(const cadlag_process_stream *stream, double time, double *out, size_t out_len);
    cadlag_error *(*process_stream_reset)(cadlag_process_stream *stream);
    void (*process_stream_free)(cadlag_process_stream *stream);
    cadlag_error *(*signature_size)(size_t channels, size_t depth, size_t *out);
    cadlag_error *(*signature_f64)(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, double *out, size_t out_len);
    cadlag_error *(*signature_backward_f64)(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, const double *grad_signature, size_t grad_signature_len, double *grad_points);
    cadlag_error *(*signature_f32)(const cadlag_context *context, const float *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, float *out, size_t out_len);
    cadlag_error *(*signature_backward_f32)(const cadlag_context *context, const float *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t depth, const float *grad_signature, size_t grad_signature_len, float *grad_points);
    cadlag_error *(*log_signature_size)(size_t channels, size_t depth, size_t *out);
    cadlag_error *(*signature_product_f64)(const cadlag_context *context, size_t channels, size_t depth, const double *left, const double *right, size_t count, size_t size, double *out);
    cadlag_error *(*signature_inverse_f64)(const cadlag_context *context, size_t channels, size_t depth, const double *signatures, size_t count, size_t size, double *out);
    cadlag_error *(*signature_product_f32)(const cadlag_context *context, size_t channels, size_t depth, const float *left, const float *right, size_t count, size_t size, float *out);
    cadlag_error *(*signature_inverse_f32)(const cadlag_context *context, size_t channels, size_t depth, const float *signatures, size_t count, size_t size, float *out);
    cadlag_error *(*signature_plan_new)(size_t channels, size_t depth, int32_t basis, uint32_t transforms, cadlag_signature_plan **out);
    size_t (*signature_plan_channels)(const cadlag_signature_plan *plan);
    size_t (*signature_plan_depth)(const cadlag_signature_plan *plan);
    size_t (*signature_plan_size)(const cadlag_signature_plan *plan);
    cadlag_error *(*signature_plan_word)(const cadlag_signature_plan *plan, size_t entry, size_t *letters, size_t letters_len, size_t *out);
    cadlag_error *(*signature_plan_compute_f64)(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *out, size_t out_len);
    cadlag_error *(*signature_plan_compute_f32)(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, float *out, size_t out_len);
    cadlag_error *(*signature_plan_backward_f64)(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, const double *grad_signature, size_t grad_signature_len, double *grad_points);
    cadlag_error *(*signature_plan_backward_f32)(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, const float *grad_signature, size_t grad_signature_len, float *grad_points);
    cadlag_error *(*signature_plan_prefixes_f64)(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *out, size_t out_len);
    cadlag_error *(*signature_plan_prefixes_f32)(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, float *out, size_t out_len);
    cadlag_error *(*signature_plan_expected_f64)(const cadlag_context *context, const cadlag_signature_plan *plan, const double *points, size_t len, const size_t *offsets, size_t count, double *mean, double *variance, size_t out_len);
    cadlag_error *(*signature_plan_expected_f32)(const cadlag_context *context, const cadlag_signature_plan *plan, const float *points, size_t len, const size_t *offsets, size_t count, double *mean, double *variance, size_t out_len);
    cadlag_error *(*signature_plan_expected_events)(const cadlag_context *context, const cadlag_signature_plan *plan, const cadlag_events *events, int32_t anchor, double *mean, double *variance, size_t out_len);
    void (*signature_plan_free)(cadlag_signature_plan *plan);
    cadlag_error *(*signature_stream_f64_new)(const cadlag_signature_plan *plan, size_t window, cadlag_signature_stream_f64 **out);
    cadlag_error *(*signature_stream_f64_append)(cadlag_signature_stream_f64 *stream, const double *point, size_t channels);
    size_t (*signature_stream_f64_size)(const cadlag_signature_stream_f64 *stream);
    cadlag_error *(*signature_stream_f64_read)(cadlag_signature_stream_f64 *stream, double *out, size_t out_len);
    cadlag_error *(*signature_stream_f64_reset)(cadlag_signature_stream_f64 *stream);
    void (*signature_stream_f64_free)(cadlag_signature_stream_f64 *stream);
    cadlag_error *(*signature_stream_f32_new)(const cadlag_signature_plan *plan, size_t window, cadlag_signature_stream_f32 **out);
    cadlag_error *(*signature_stream_f32_append)(cadlag_signature_stream_f32 *stream, const float *point, size_t channels);
    size_t (*signature_stream_f32_size)(const cadlag_signature_stream_f32 *stream);
    cadlag_error *(*signature_stream_f32_read)(cadlag_signature_stream_f32 *stream, float *out, size_t out_len);
    cadlag_error *(*signature_stream_f32_reset)(cadlag_signature_stream_f32 *stream);
    void (*signature_stream_f32_free)(cadlag_signature_stream_f32 *stream);
    cadlag_error *(*sigtpp_open)(const char *path, int32_t backend, const cadlag_open_options *options, cadlag_sigtpp **out);
    cadlag_error *(*sigtpp_sample)(const cadlag_context *context, const cadlag_sigtpp *model, uint64_t seed, uint64_t first, size_t count, cadlag_events **out);
    double (*sigtpp_horizon)(const cadlag_sigtpp *model);
    size_t (*sigtpp_max_events)(const cadlag_sigtpp *model);
    size_t (*sigtpp_mark_count)(const cadlag_sigtpp *model);
    const int32_t *(*sigtpp_marks)(const cadlag_sigtpp *model);
    const char *(*sigtpp_label)(const cadlag_sigtpp *model, int32_t mark);
    cadlag_error *(*sigtpp_find_mark)(const cadlag_sigtpp *model, const char *label, int32_t *out);
    void (*sigtpp_free)(cadlag_sigtpp *model);
    cadlag_error *(*sigtpp_stream_new)(const cadlag_sigtpp *model, int32_t clock, uint64_t seed, cadlag_sigtpp_stream **out);
    cadlag_error *(*sigtpp_stream_observe)(cadlag_sigtpp_stream *stream, double time, int32_t mark);
    cadlag_error *(*sigtpp_stream_wait)(cadlag_sigtpp_stream *stream, double time);
    cadlag_error *(*sigtpp_stream_draw)(cadlag_sigtpp_stream *stream, double *wait, int32_t *mark);
    cadlag_error *(*sigtpp_stream_quantile)(const cadlag_sigtpp_stream *stream, double level, double *out);
    cadlag_error *(*sigtpp_stream_chance)(const cadlag_sigtpp_stream *stream, double span, double *out);
    cadlag_error *(*sigtpp_stream_copy)(cadlag_sigtpp_stream *stream, const cadlag_sigtpp_stream *from);
    cadlag_error *(*sigtpp_stream_reset)(cadlag_sigtpp_stream *stream);
    void (*sigtpp_stream_free)(cadlag_sigtpp_stream *stream);
    cadlag_error *(*sigtpp_scenarios)(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, int32_t clock, uint64_t seed, uint64_t first, size_t count, cadlag_events **out);
    cadlag_error *(*sigtpp_scenario_counts)(const cadlag_context *context, const cadlag_sigtpp *model, const cadlag_events *histories, double span, int32_t clock, uint64_t seed, uint64_t first, size_t count, const double *levels, size_t levels_len, double *means, size_t means_len, double *quantiles, size_t quantiles_len, uint64_t *capped);
    cadlag_error *(*var_fit)(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t lags, double *intercept, size_t intercept_len, double *covariance, size_t covariance_len, double *kernel, size_t kernel_len);
    cadlag_error *(*cumulants)(const cadlag_context *context, const double *samples, size_t len, size_t channels, size_t order, double *out, size_t out_len);
    cadlag_error *(*joint_diagonalise)(const cadlag_context *context, const double *slices, size_t count, size_t size, double *out, size_t out_len);
    cadlag_error *(*unmix)(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t lags, double *matrix, size_t matrix_len, double *kernel, size_t kernel_len);
    cadlag_error *(*welch)(const cadlag_context *context, const double *points, size_t len, size_t channels, const size_t *offsets, size_t count, size_t segment, cadlag_complex *out, size_t out_len);
    cadlag_error *(*wilson)(const cadlag_context *context, const cadlag_complex *spectra, size_t spectra_len, size_t channels, double *covariance, size_t covariance_len, double *kernel, size_t kernel_len);
} cadlag;

static const struct {
    const char *name;
    void *home;
} cadlag_symbols[] = {
    {"cadlag_context_new", &cadlag.context_new},
    {"cadlag_context_share", &cadlag.context_share},
    {"cadlag_context_set_cancelled", &cadlag.context_set_cancelled},
    {"cadlag_context_free", &cadlag.context_free},
    {"cadlag_events_embed", &cadlag.events_embed},
    {"cadlag_events_from_embedding", &cadlag.events_from_embedding},
    {"cadlag_events_bin_shape", &cadlag.events_bin_shape},
    {"cadlag_events_bin", &cadlag.events_bin},
    {"cadlag_error_message", &cadlag.error_message},
    {"cadlag_error_code", &cadlag.error_code},
    {"cadlag_error_free", &cadlag.error_free},
    {"cadlag_metric", &cadlag.metric},
    {"cadlag_two_sample_test", &cadlag.two_sample_test},
    {"cadlag_nearest_distances", &cadlag.nearest_distances},
    {"cadlag_forecast_scores_new", &cadlag.forecast_scores_new},
    {"cadlag_sigtpp_forecast_scores", &cadlag.sigtpp_forecast_scores},
    {"cadlag_forecast_scores_value", &cadlag.forecast_scores_value},
    {"cadlag_forecast_scores_free", &cadlag.forecast_scores_free},
    {"cadlag_evaluate", &cadlag.evaluate},
    {"cadlag_evaluation_score", &cadlag.evaluation_score},
    {"cadlag_evaluation_p_value", &cadlag.evaluation_p_value},
    {"cadlag_evaluation_json", &cadlag.evaluation_json},
    {"cadlag_evaluation_compare", &cadlag.evaluation_compare},
    {"cadlag_evaluation_free", &cadlag.evaluation_free},
    {"cadlag_events_new", &cadlag.events_new},
    {"cadlag_events_from_rows", &cadlag.events_from_rows},
    {"cadlag_events_from_nanoseconds", &cadlag.events_from_nanoseconds},
    {"cadlag_events_with_names", &cadlag.events_with_names},
    {"cadlag_events_select", &cadlag.events_select},
    {"cadlag_events_load", &cadlag.events_load},
    {"cadlag_events_save", &cadlag.events_save},
    {"cadlag_events_count", &cadlag.events_count},
    {"cadlag_events_len", &cadlag.events_len},
    {"cadlag_events_bytes", &cadlag.events_bytes},
    {"cadlag_events_offsets", &cadlag.events_offsets},
    {"cadlag_events_times", &cadlag.events_times},
    {"cadlag_events_marks", &cadlag.events_marks},
    {"cadlag_events_sequences", &cadlag.events_sequences},
    {"cadlag_events_origin", &cadlag.events_origin},
    {"cadlag_events_horizons", &cadlag.events_horizons},
    {"cadlag_events_label", &cadlag.events_label},
    {"cadlag_events_unit", &cadlag.events_unit},
    {"cadlag_events_free", &cadlag.events_free},
    {"cadlag_version", &cadlag.version},
    {"cadlag_version_check", &cadlag.version_check},
    {"cadlag_memory_check", &cadlag.memory_check},
    {"cadlag_distance_matrix", &cadlag.distance_matrix},
    {"cadlag_energy_distance", &cadlag.energy_distance},
    {"cadlag_wasserstein", &cadlag.wasserstein},
    {"cadlag_sig_w1", &cadlag.sig_w1},
    {"cadlag_mutate_open", &cadlag.mutate_open},
    {"cadlag_mutate_channels", &cadlag.mutate_channels},
    {"cadlag_mutate_latents", &cadlag.mutate_latents},
    {"cadlag_mutate_inputs", &cadlag.mutate_inputs},
    {"cadlag_mutate_lags", &cadlag.mutate_lags},
    {"cadlag_mutate_environments", &cadlag.mutate_environments},
    {"cadlag_mutate_json", &cadlag.mutate_json},
    {"cadlag_mutate_encode", &cadlag.mutate_encode},
    {"cadlag_mutate_decode", &cadlag.mutate_decode},
    {"cadlag_mutate_intensity", &cadlag.mutate_intensity},
    {"cadlag_mutate_score", &cadlag.mutate_score},
    {"cadlag_mutate_simulate", &cadlag.mutate_simulate},
    {"cadlag_mutate_intervene", &cadlag.mutate_intervene},
    {"cadlag_mutate_kernel", &cadlag.mutate_kernel},
    {"cadlag_mutate_edges", &cadlag.mutate_edges},
    {"cadlag_mutate_free", &cadlag.mutate_free},
    {"cadlag_edit_clamp", &cadlag.edit_clamp},
    {"cadlag_edit_shift", &cadlag.edit_shift},
    {"cadlag_edit_scale", &cadlag.edit_scale},
    {"cadlag_edit_free", &cadlag.edit_free},
    {"cadlag_mutate_stream_new", &cadlag.mutate_stream_new},
    {"cadlag_mutate_stream_latents", &cadlag.mutate_stream_latents},
    {"cadlag_mutate_stream_push", &cadlag.mutate_stream_push},
    {"cadlag_mutate_stream_intensity", &cadlag.mutate_stream_intensity},
    {"cadlag_mutate_stream_reset", &cadlag.mutate_stream_reset},
    {"cadlag_mutate_stream_free", &cadlag.mutate_stream_free},
    {"cadlag_backend_check", &cadlag.backend_check},
    {"cadlag_hawkes_exponential_new", &cadlag.hawkes_exponential_new},
    {"cadlag_poisson_new", &cadlag.poisson_new},
    {"cadlag_gamma_renewal_new", &cadlag.gamma_renewal_new},
    {"cadlag_process_with_baseline", &cadlag.process_with_baseline},
    {"cadlag_process_with_link", &cadlag.process_with_link},
    {"cadlag_process_with_exponential", &cadlag.process_with_exponential},
    {"cadlag_process_with_power_law", &cadlag.process_with_power_law},
    {"cadlag_process_with_rectangular", &cadlag.process_with_rectangular},
    {"cadlag_process_with_names", &cadlag.process_with_names},
    {"cadlag_process_load", &cadlag.process_load},
    {"cadlag_process_from_json", &cadlag.process_from_json},
    {"cadlag_process_save", &cadlag.process_save},
    {"cadlag_process_json", &cadlag.process_json},
    {"cadlag_process_dimension", &cadlag.process_dimension},
    {"cadlag_process_marks", &cadlag.process_marks},
    {"cadlag_process_label", &cadlag.process_label},
    {"cadlag_process_knots", &cadlag.process_knots},
    {"cadlag_process_terms", &cadlag.process_terms},
    {"cadlag_process_parameters", &cadlag.process_parameters},
    {"cadlag_process_spectral_radius", &cadlag.process_spectral_radius},
    {"cadlag_process_simulate_after", &cadlag.process_simulate_after},
    {"cadlag_inar_simulate", &cadlag.inar_simulate},
    {"cadlag_process_simulate", &cadlag.process_simulate},
    {"cadlag_process_free", &cadlag.process_free},
    {"cadlag_hawkes_fit", &cadlag.hawkes_fit},
    {"cadlag_hawkes_held_out_gain", &cadlag.hawkes_held_out_gain},
    {"cadlag_fit_process", &cadlag.fit_process},
    {"cadlag_fit_log_likelihood", &cadlag.fit_log_likelihood},
    {"cadlag_fit_converged", &cadlag.fit_converged},
    {"cadlag_fit_decay_at_limit", &cadlag.fit_decay_at_limit},
    {"cadlag_fit_dimension", &cadlag.fit_dimension},
    {"cadlag_fit_terms", &cadlag.fit_terms},
    {"cadlag_fit_standard_errors", &cadlag.fit_standard_errors},
    {"cadlag_fit_save", &cadlag.fit_save},
    {"cadlag_fit_free", &cadlag.fit_free},
    {"cadlag_process_log_likelihood", &cadlag.process_log_likelihood},
    {"cadlag_process_log_likelihood_gradient", &cadlag.process_log_likelihood_gradient},
    {"cadlag_process_intensity", &cadlag.process_intensity},
    {"cadlag_process_compensator", &cadlag.process_compensator},
    {"cadlag_process_residuals", &cadlag.process_residuals},
    {"cadlag_process_goodness", &cadlag.process_goodness},
    {"cadlag_process_stream_new", &cadlag.process_stream_new},
    {"cadlag_process_stream_dimension", &cadlag.process_stream_dimension},
    {"cadlag_process_stream_observe", &cadlag.process_stream_observe},
    {"cadlag_process_stream_intensities", &cadlag.process_stream_intensities},
    {"cadlag_process_stream_reset", &cadlag.process_stream_reset},
    {"cadlag_process_stream_free", &cadlag.process_stream_free},
    {"cadlag_signature_size", &cadlag.signature_size},
    {"cadlag_signature_f64", &cadlag.signature_f64},
    {"cadlag_signature_backward_f64", &cadlag.signature_backward_f64},
    {"cadlag_signature_f32", &cadlag.signature_f32},
    {"cadlag_signature_backward_f32", &cadlag.signature_backward_f32},
    {"cadlag_log_signature_size", &cadlag.log_signature_size},
    {"cadlag_signature_product_f64", &cadlag.signature_product_f64},
    {"cadlag_signature_inverse_f64", &cadlag.signature_inverse_f64},
    {"cadlag_signature_product_f32", &cadlag.signature_product_f32},
    {"cadlag_signature_inverse_f32", &cadlag.signature_inverse_f32},
    {"cadlag_signature_plan_new", &cadlag.signature_plan_new},
    {"cadlag_signature_plan_channels", &cadlag.signature_plan_channels},
    {"cadlag_signature_plan_depth", &cadlag.signature_plan_depth},
    {"cadlag_signature_plan_size", &cadlag.signature_plan_size},
    {"cadlag_signature_plan_word", &cadlag.signature_plan_word},
    {"cadlag_signature_plan_compute_f64", &cadlag.signature_plan_compute_f64},
    {"cadlag_signature_plan_compute_f32", &cadlag.signature_plan_compute_f32},
    {"cadlag_signature_plan_backward_f64", &cadlag.signature_plan_backward_f64},
    {"cadlag_signature_plan_backward_f32", &cadlag.signature_plan_backward_f32},
    {"cadlag_signature_plan_prefixes_f64", &cadlag.signature_plan_prefixes_f64},
    {"cadlag_signature_plan_prefixes_f32", &cadlag.signature_plan_prefixes_f32},
    {"cadlag_signature_plan_expected_f64", &cadlag.signature_plan_expected_f64},
    {"cadlag_signature_plan_expected_f32", &cadlag.signature_plan_expected_f32},
    {"cadlag_signature_plan_expected_events", &cadlag.signature_plan_expected_events},
    {"cadlag_signature_plan_free", &cadlag.signature_plan_free},
    {"cadlag_signature_stream_f64_new", &cadlag.signature_stream_f64_new},
    {"cadlag_signature_stream_f64_append", &cadlag.signature_stream_f64_append},
    {"cadlag_signature_stream_f64_size", &cadlag.signature_stream_f64_size},
    {"cadlag_signature_stream_f64_read", &cadlag.signature_stream_f64_read},
    {"cadlag_signature_stream_f64_reset", &cadlag.signature_stream_f64_reset},
    {"cadlag_signature_stream_f64_free", &cadlag.signature_stream_f64_free},
    {"cadlag_signature_stream_f32_new", &cadlag.signature_stream_f32_new},
    {"cadlag_signature_stream_f32_append", &cadlag.signature_stream_f32_append},
    {"cadlag_signature_stream_f32_size", &cadlag.signature_stream_f32_size},
    {"cadlag_signature_stream_f32_read", &cadlag.signature_stream_f32_read},
    {"cadlag_signature_stream_f32_reset", &cadlag.signature_stream_f32_reset},
    {"cadlag_signature_stream_f32_free", &cadlag.signature_stream_f32_free},
    {"cadlag_sigtpp_open", &cadlag.sigtpp_open},
    {"cadlag_sigtpp_sample", &cadlag.sigtpp_sample},
    {"cadlag_sigtpp_horizon", &cadlag.sigtpp_horizon},
    {"cadlag_sigtpp_max_events", &cadlag.sigtpp_max_events},
    {"cadlag_sigtpp_mark_count", &cadlag.sigtpp_mark_count},
    {"cadlag_sigtpp_marks", &cadlag.sigtpp_marks},
    {"cadlag_sigtpp_label", &cadlag.sigtpp_label},
    {"cadlag_sigtpp_find_mark", &cadlag.sigtpp_find_mark},
    {"cadlag_sigtpp_free", &cadlag.sigtpp_free},
    {"cadlag_sigtpp_stream_new", &cadlag.sigtpp_stream_new},
    {"cadlag_sigtpp_stream_observe", &cadlag.sigtpp_stream_observe},
    {"cadlag_sigtpp_stream_wait", &cadlag.sigtpp_stream_wait},
    {"cadlag_sigtpp_stream_draw", &cadlag.sigtpp_stream_draw},
    {"cadlag_sigtpp_stream_quantile", &cadlag.sigtpp_stream_quantile},
    {"cadlag_sigtpp_stream_chance", &cadlag.sigtpp_stream_chance},
    {"cadlag_sigtpp_stream_copy", &cadlag.sigtpp_stream_copy},
    {"cadlag_sigtpp_stream_reset", &cadlag.sigtpp_stream_reset},
    {"cadlag_sigtpp_stream_free", &cadlag.sigtpp_stream_free},
    {"cadlag_sigtpp_scenarios", &cadlag.sigtpp_scenarios},
    {"cadlag_sigtpp_scenario_counts", &cadlag.sigtpp_scenario_counts},
    {"cadlag_var_fit", &cadlag.var_fit},
    {"cadlag_cumulants", &cadlag.cumulants},
    {"cadlag_joint_diagonalise", &cadlag.joint_diagonalise},
    {"cadlag_unmix", &cadlag.unmix},
    {"cadlag_welch", &cadlag.welch},
    {"cadlag_wilson", &cadlag.wilson},
};

/* Fills the table. Returns NULL, or what is wrong and what to do. One thread calls it at a time. */
static const char *cadlag_load(void) {
    static char problem[2048];
    const char *named = getenv("CADLAG_LIBRARY"), *missing = NULL;
    const char *path = named && *named ? named : CADLAG_SONAME;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        snprintf(problem, sizeof problem, "the cadlag library cannot be loaded (%.900s). %s",
                 dlerror(), CADLAG_REMEDY);
        return problem;
    }
    for (size_t at = 0; at < sizeof cadlag_symbols / sizeof *cadlag_symbols; at++) {
        void *symbol = dlsym(library, cadlag_symbols[at].name);
        memcpy(cadlag_symbols[at].home, &symbol, sizeof symbol);
        missing = symbol ? missing : cadlag_symbols[at].name;
    }
    cadlag_error *error = NULL;
    if (cadlag.version_check && cadlag.error_message && cadlag.error_free) {
        error = cadlag.version_check(CADLAG_VERSION);
    }
    if (error) {
        snprintf(problem, sizeof problem, "%.900s: %.500s. %s", path, cadlag.error_message(error),
                 CADLAG_REMEDY);
        cadlag.error_free(error);
        return problem;
    }
    if (missing) {
        snprintf(problem, sizeof problem, "%.900s has no %s. %s", path, missing, CADLAG_REMEDY);
        return problem;
    }
    return NULL;
}
