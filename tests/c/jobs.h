/* One large call of each family, on inputs that grow with `scale`. It runs among the fixtures. */

static struct {
    size_t count, len;
    cadlag_process *process;
    cadlag_sigtpp *sigtpp;
    cadlag_mutate *mutate;
    cadlag_signature_plan *plan, *logarithm;
    /* Many short sequences, twice; a thousand of them; and one long one. */
    cadlag_events *many, *others, *some, *whole;
    double *points, *times, *out;
    float *frames;
    size_t *offsets, ends[2];
} data;

static void make_data(size_t scale) {
    data.count = 2000 * scale;
    data.ends[1] = data.len = 100 * data.count;
    OK(cadlag_process_load("process.json", &data.process));
    OK(cadlag_sigtpp_open("sigtpp.onnx", 0, NULL, &data.sigtpp));
    OK(cadlag_mutate_open("mutate.onnx", 0, NULL, &data.mutate));
    OK(cadlag_signature_plan_new(4, 5, CADLAG_BASIS_WORDS, 0, &data.plan));
    OK(cadlag_signature_plan_new(4, 2, CADLAG_BASIS_LYNDON_WORDS, 0, &data.logarithm));
    OK(cadlag_process_simulate(NULL, data.process, 20, 0, 0, data.count, &data.many));
    OK(cadlag_process_simulate(NULL, data.process, 20, 1, 0, data.count, &data.others));
    OK(cadlag_process_simulate(NULL, data.process, 20, 2, 0, 1000, &data.some));
    OK(cadlag_process_simulate(NULL, data.process, (double)data.len / 2, 0, 0, 1, &data.whole));
    OK(cadlag_events_save(data.many, "many.jsonl"));
    data.points = malloc(4 * data.len * sizeof(double));
    data.frames = malloc(4 * data.len * sizeof(float));
    data.times = malloc(data.len * sizeof(double));
    data.offsets = malloc((data.count + 1) * sizeof(size_t));
    data.out = memset(malloc(20 * data.len * sizeof(double)), 1, 20 * data.len * sizeof(double));
    for (size_t at = 0; at < 4 * data.len; at++) {
        data.frames[at] = (float)(data.points[at] = pow(rand() / (double)RAND_MAX, 3));
        data.times[at / 4] = (double)(at / 4) / 2;
    }
    for (size_t at = 0; at <= data.count; at++) {
        data.offsets[at] = 100 * at;
    }
}

/* Frees what a call made. */
static cadlag_events *events;
static cadlag_fit *fit;
static cadlag_evaluation *evaluation;
static cadlag_forecast_scores *scores;

static cadlag_error *tidy(cadlag_error *error) {
    cadlag_events_free(events), cadlag_fit_free(fit), cadlag_evaluation_free(evaluation),
        cadlag_forecast_scores_free(scores);
    events = NULL, fit = NULL, evaluation = NULL, scores = NULL;
    return error;
}

#define OUT data.out
#define FLOATS ((float *)data.out)
#define BATCH data.points, data.len, data.offsets, data.count
#define SERIES data.points, data.len, 4, data.ends, 1
#define EACH_JOB(JOB)                                                                              \
    JOB(table, cadlag_events_from_rows(data.points, NULL, NULL, 4 * data.len, 0, (double[]){1}, 1, \
                                       NULL, 0, NULL, &events))                                    \
    JOB(load, cadlag_events_load("many.jsonl", &events))                                           \
    JOB(embed, cadlag_events_embed(data.whole, 0, OUT, 2 * cadlag_events_len(data.whole) + 2,      \
                                   (size_t[2]){0}, 2))                                             \
    JOB(bin, cadlag_events_bin(data.many, 0.1, (uint32_t *)OUT, 400 * data.count))                 \
    JOB(signature,                                                                                 \
        cadlag_signature_plan_compute_f64(context, data.plan, BATCH, OUT, 1364 * data.count))      \
    JOB(long_signature, cadlag_signature_f64(context, SERIES, 6, OUT, 5460))                       \
    JOB(gradient, cadlag_signature_plan_backward_f64(context, data.plan, data.points, data.len,    \
                                                     data.ends, 1, data.times, 1364, OUT))         \
    JOB(prefixes, cadlag_signature_plan_prefixes_f64(context, data.logarithm, data.points,         \
                                                     data.len, data.ends, 1, OUT, 10 * data.len))  \
    JOB(expected, cadlag_signature_plan_expected_f64(context, data.plan, BATCH, OUT, NULL, 1364))  \
    JOB(distances, cadlag_distance_matrix(context, data.many, data.some, OUT, 1000 * data.count))  \
    JOB(nearest, cadlag_nearest_distances(context, data.many, data.some, OUT, data.count))         \
    JOB(energy, cadlag_energy_distance(context, data.many, data.others, OUT))                      \
    JOB(wasserstein, cadlag_wasserstein(context, data.many, data.some, OUT))                       \
    JOB(sig_w1, cadlag_sig_w1(context, data.many, data.others, OUT))                               \
    JOB(test, cadlag_two_sample_test(context, data.many, data.others, NULL, OUT))                  \
    JOB(evaluate, cadlag_evaluate(context, data.many, data.some, NULL, NULL,                       \
                                  &(cadlag_evaluate_options){                                      \
                                      .size = sizeof(cadlag_evaluate_options), .replicates = 2},   \
                                  &evaluation))                                                    \
    JOB(simulate, cadlag_process_simulate(context, data.process, 200, 0, 0, data.count, &events))  \
    JOB(long_simulation,                                                                           \
        cadlag_process_simulate(context, data.process, (double)data.len * 2, 0, 0, 1, &events))    \
    JOB(likelihood, cadlag_process_log_likelihood(context, data.process, data.whole, OUT))         \
    JOB(intensity, cadlag_process_intensity(context, data.process, data.whole, data.times,         \
                                            data.len, OUT, 2 * data.len))                          \
    JOB(goodness,                                                                                  \
        cadlag_process_goodness(context, data.process, data.whole, OUT, OUT + 1, OUT + 2))         \
    JOB(fit, cadlag_hawkes_fit(context, data.whole, NULL, &fit))                                   \
    JOB(held_out, cadlag_hawkes_held_out_gain(context, data.whole, NULL, OUT))                     \
    JOB(inar, cadlag_inar_simulate(context, 1, (double[]){1}, (double[]){0.5}, 1, 4 * data.len, 0, \
                                   0, (uint32_t *)OUT, 4 * data.len))                              \
    JOB(sample, cadlag_sigtpp_sample(context, data.sigtpp, 0, 0, data.count, &events))             \
    JOB(scenarios, cadlag_sigtpp_scenarios(context, data.sigtpp, data.many, 5,                     \
                                           CADLAG_CLOCK_ROLLING, 0, 0, 4, &events))                \
    JOB(forecasts, cadlag_sigtpp_forecast_scores(context, data.sigtpp, data.many, 20, 0, &scores)) \
    JOB(encode, cadlag_mutate_encode(context, data.mutate, data.frames, 4 * data.len, FLOATS,      \
                                     3 * data.len))                                                \
    JOB(score, cadlag_mutate_score(context, data.mutate, data.frames, 4 * data.len, data.ends, 1,  \
                                   NULL, NULL, 0, FLOATS, data.len))                               \
    JOB(latents, cadlag_mutate_simulate(context, data.mutate, NULL, 0, NULL, data.len / 4, 0, 0,   \
                                        FLOATS, 3 * data.len / 4))                                 \
    JOB(var, cadlag_var_fit(context, SERIES, 8, OUT, 4, OUT + 4, 16, OUT + 20, 128))               \
    JOB(unmix, cadlag_unmix(context, SERIES, 2, OUT, 16, OUT + 16, 32))                            \
    JOB(cumulants, cadlag_cumulants(context, data.points, data.len, 4, 4, OUT, 256))               \
    JOB(welch, cadlag_welch(context, SERIES, 64, (cadlag_complex *)OUT, 1024))

#define DEFINE(name, call)                                                                         \
    static cadlag_error *job_##name(const cadlag_context *context) {                               \
        return (void)context, tidy(call);                                                          \
    }
EACH_JOB(DEFINE)

#define LIST(name, call) {#name, job_##name},
static const struct job {
    const char *name;
    cadlag_error *(*run)(const cadlag_context *);
} JOBS[] = {EACH_JOB(LIST){NULL, NULL}};
