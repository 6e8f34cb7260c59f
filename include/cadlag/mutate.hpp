// MUTATE: hidden processes behind a recording. Frames are `[frame, channel]`, and latents
// `[frame, process]`.
#pragma once

#include "context.hpp"

namespace cadlag {

/// What is known beside the frames.
struct Given {
    /// `[frame, input]`.
    Span<const float, 2> inputs = {};
    /// Whose dynamics hold; 0 is the reference.
    size_t environment = 0;
};

/// An intervention on the hidden processes.
class Edit : public Handle<low::edit_owner> {
  public:
    using Handle::Handle;
    static Edit clamp(size_t process, float value) { return Edit(low::edit_clamp(process, value)); }
    static Edit shift(size_t process, float by) { return Edit(low::edit_shift(process, by)); }
    /// Multiplies an edge.
    static Edit scale(size_t target, size_t source, float factor) {
        return Edit(low::edit_scale(target, source, factor));
    }
};

/// What a simulation starts from. The inputs cover the history and the steps.
struct Setting {
    Span<const float, 2> history = {};
    Given given = {};
    Span<const Edit> edits = {};
};

struct Scores {
    /// Each process's error of forecast, in its own deviations; empty unless asked for.
    Array<float, 2> innovations;
    Array<float> log_likelihood;
};

/// `[target, source]`. An edge is declared at a p-value of 0.01 or less.
struct Edges {
    Array<float, 2> gain, p_values;
};

/// A trained model, which threads may share.
class Mutate : public Handle<low::mutate_owner> {
  public:
    /// The caller's memory for a result. With it, the call returns an empty array.
    using Into = std::optional<Span<float, 2>>;

    explicit Mutate(const std::string &path, const OpenOptions &options = {})
        : Handle(low::mutate_open(path, options.backend, options.memory_limit, options.device)) {}

    size_t channels() const { return low::mutate_channels(get()); }
    size_t latents() const { return low::mutate_latents(get()); }
    size_t inputs() const { return low::mutate_inputs(get()); }
    size_t lags() const { return low::mutate_lags(get()); }
    size_t environments() const { return low::mutate_environments(get()); }
    /// The settings, the names and all findings.
    std::string json() const { return low::mutate_json(get()).value_or(""); }

    Array<float, 2> encode(Span<const float, 2> frames, const Context &context = {},
                           Into into = {}) const {
        return low::mutate_encode(context.get(), get(), frames, into);
    }
    Array<float, 2> decode(Span<const float, 2> latents, const Context &context = {},
                           Into into = {}) const {
        return low::mutate_decode(context.get(), get(), latents, into);
    }
    /// The mean of each frame's latents, given those before it in its trial.
    Array<float, 2> intensity(const Paths<float> &latents, const Given &given = {},
                              const Context &context = {}) const {
        return low::mutate_intensity(context.get(), get(), latents.points(), latents.offsets(),
                                     given.inputs, given.environment);
    }
    /// Scores each frame, given those before it in its trial.
    Scores score(const Paths<float> &frames, const Given &given = {}, bool innovations = false,
                 const Context &context = {}) const {
        return low::gather<Scores>(low::mutate_score(context.get(), get(), frames.points(),
                                                     frames.offsets(), given.inputs,
                                                     given.environment, innovations));
    }
    /// Latents, `[trial, step, process]`. The noise does not depend on the edits.
    Array<float, 3> simulate(size_t steps, const Draws &trials = {}, const Setting &setting = {},
                             const Context &context = {}) const {
        return low::mutate_intervene(context.get(), get(), setting.history, setting.given.inputs,
                                     setting.given.environment,
                                     low::pointers<cadlag_edit>(setting.edits), steps, trials.seed,
                                     trials.first, trials.count);
    }
    /// `[lag, target, source]` from lag 1. The inputs are the last sources.
    Array<float, 3> kernel(size_t environment = 0) const {
        return low::mutate_kernel(get(), environment);
    }
    Edges edges(size_t environment = 0) const {
        return low::gather<Edges>(low::mutate_edges(get(), environment));
    }
};

/// Takes one frame at a time. It belongs to one thread at a time, and never allocates.
class MutateStream : public Handle<low::mutate_stream_owner> {
  public:
    explicit MutateStream(const Mutate &model, size_t environment = 0)
        : Handle(low::mutate_stream_new(model.get(), environment)) {}

    void push(Span<const float> frame, Span<float> latents, Span<const float> inputs = {}) {
        low::mutate_stream_push(get(), frame, inputs, false, latents);
    }
    /// Like `push`, and returns the frame's log-likelihood.
    float score(Span<const float> frame, Span<float> latents, Span<const float> inputs = {}) {
        return std::get<1>(low::mutate_stream_push(get(), frame, inputs, true, latents));
    }
    /// The mean of the next frame's latents.
    void intensity(Span<float> into, Span<const float> inputs = {}) {
        low::mutate_stream_intensity(get(), inputs, into);
    }
    void reset() { low::mutate_stream_reset(get()); }
};

} // namespace cadlag
