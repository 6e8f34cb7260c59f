// Point processes: simulation, likelihood and fitting. Matrices are `[target, source]`.
#pragma once

#include "events.hpp"

namespace cadlag {

/// The rates at each knot in turn, and the exponential kernels as `[term, target, source]`.
struct Parameters {
    Array<double> baseline;
    Array<double, 3> branching, decay;
};

/// The log-likelihood, and its slope in each parameter.
struct Gradient {
    Array<double> baseline;
    Array<double, 3> branching, decay;
    double log_likelihood;
};

/// The Kolmogorov-Smirnov distance of the residuals, its p-value, and the log-likelihood less that
/// of the best Poisson process.
struct Goodness {
    double ks, p_value, gain_over_poisson;
};

/// A point process, which never changes: each `with_` makes a new one.
class Process : public Handle<low::process_owner> {
  public:
    using Handle::Handle;
    using Matrix = Span<const double, 2>;

    /// The kernel is `branching * decay * exp(-decay * t)`. An explosive process is refused.
    static Process hawkes(Span<const double> baseline, Matrix branching, Matrix decay) {
        return Process(low::hawkes_exponential_new(baseline, branching, decay));
    }
    static Process poisson(Span<const double> rates) { return Process(low::poisson_new(rates)); }
    /// Gamma gaps of `shape`, and independent marks with these long-run rates.
    static Process gamma_renewal(Span<const double> rates, double shape) {
        return Process(low::gamma_renewal_new(rates, shape));
    }
    static Process load(const std::string &path) { return Process(low::process_load(path)); }
    static Process from_json(const std::string &text) {
        return Process(low::process_from_json(text));
    }
    void save(const std::string &path) const { low::process_save(get(), path); }
    std::string json() const { return low::process_json(get()); }

    /// `rates` is `[knot, mark]`. They step at the knots, or run straight between them.
    Process with_baseline(Span<const double> knots, Matrix rates, bool interpolate = false) const {
        return Process(low::process_with_baseline(get(), knots, rates, interpolate));
    }
    /// Set it before adding a kernel that inhibits. Only softplus reads `scale`.
    Process with_link(Link link, double scale = 1) const {
        return Process(low::process_with_link(get(), link, scale));
    }
    Process with_exponential(Matrix branching, Matrix decay) const {
        return Process(low::process_with_exponential(get(), branching, decay));
    }
    /// Adds `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
    Process with_power_law(Matrix branching, Matrix scale, Matrix exponent) const {
        return Process(low::process_with_power_law(get(), branching, scale, exponent));
    }
    /// Adds `branching / width`, from `delay` until `delay + width`.
    Process with_rectangular(Matrix branching, Matrix delay, Matrix width) const {
        return Process(low::process_with_rectangular(get(), branching, delay, width));
    }
    Process with_names(const Names &names) const {
        return Process(low::process_with_names(get(), names.labels, names.unit));
    }

    size_t dimension() const { return low::process_dimension(get()); }
    /// The mark that each dimension stands for.
    Span<const int32_t> marks() const { return low::process_marks(get()); }
    std::vector<std::string> labels() const { return low::labels(low::process_label, get()); }
    Parameters parameters() const {
        return low::gather<Parameters>(low::process_parameters(get()));
    }
    /// At 1 or more the process is explosive.
    double spectral_radius() const { return low::process_spectral_radius(get()); }

    Events simulate(double horizon, const Draws &draws = {}, const Context &context = {}) const {
        return Events(low::process_simulate(context.get(), get(), horizon, draws.seed, draws.first,
                                            draws.count));
    }
    /// Continuations of the one sequence of `history`. Their times count from its horizon.
    Events simulate_after(const Events &history, double horizon, const Draws &draws = {},
                          const Context &context = {}) const {
        return Events(low::process_simulate_after(context.get(), get(), history.get(), horizon,
                                                  draws.seed, draws.first, draws.count));
    }

    double log_likelihood(const Events &events, const Context &context = {}) const {
        return low::process_log_likelihood(context.get(), get(), events.get());
    }
    Gradient gradient(const Events &events, const Context &context = {}) const {
        return low::gather<Gradient>(
            low::process_log_likelihood_gradient(context.get(), get(), events.get()));
    }
    /// `[sequence, time, mark]`, given the events strictly before each of the sorted `times`.
    Array<double, 3> intensity(const Events &events, Span<const double> times,
                               const Context &context = {}) const {
        return low::process_intensity(context.get(), get(), events.get(), times);
    }
    /// The integral of `intensity` from 0.
    Array<double, 3> compensator(const Events &events, Span<const double> times,
                                 const Context &context = {}) const {
        return low::process_compensator(context.get(), get(), events.get(), times);
    }
    /// Standard exponentials under the true process, one for each event.
    Array<double> residuals(const Events &events, const Context &context = {}) const {
        return low::process_residuals(context.get(), get(), events.get());
    }
    Goodness goodness(const Events &events, const Context &context = {}) const {
        return low::gather<Goodness>(low::process_goodness(context.get(), get(), events.get()));
    }
};

/// A process that takes events as they come. It belongs to one thread at a time.
class ProcessStream : public Handle<low::process_stream_owner> {
  public:
    explicit ProcessStream(const Process &process)
        : Handle(low::process_stream_new(process.get())) {}
    void observe(double time, size_t dimension = 0) {
        low::process_stream_observe(get(), time, dimension, false);
    }
    /// Each mark's intensity at `time`, if no event comes until then.
    void intensities(double time, Span<double> into) const {
        low::process_stream_intensities(get(), time, into);
    }
    void reset() { low::process_stream_reset(get()); }
};

struct FitOptions {
    /// The exponentials in each kernel.
    size_t terms = 1;
    /// This times the sum of the branching is taken off the log-likelihood.
    double penalty = 0;
    /// Whether each pair has decays of its own.
    bool per_pair = false;
    /// Decays that are not fitted: `[term, 1, 1]` or `[term, target, source]`.
    Span<const double, 3> decay = {};
    /// An entry of 0 fixes that edge at 0.
    Span<const uint8_t, 2> edges = {};
};

/// A fitted Hawkes process, with what the fit says about itself.
class Fit : public Handle<low::fit_owner> {
  public:
    using Handle::Handle;
    Process process() const { return Process(low::fit_process(get())); }
    double log_likelihood() const { return low::fit_log_likelihood(get()); }
    bool converged() const { return low::fit_converged(get()); }
    /// Whether a decay ended at the fastest or the slowest that the data can show.
    bool decay_at_limit() const { return low::fit_decay_at_limit(get()); }
    /// NaN for a parameter that is given, at a bound, or not identified.
    Parameters standard_errors() const {
        return low::gather<Parameters>(low::fit_standard_errors(get()));
    }
    void save(const std::string &path) const { low::fit_save(get(), path); }
};

/// Maximum likelihood for exponential kernels, decays included.
inline Fit fit_hawkes(const Events &events, const FitOptions &options = {},
                      const Context &context = {}) {
    return Fit(low::hawkes_fit(context.get(), events.get(), options.terms, options.penalty,
                               options.decay, options.edges, options.per_pair));
}

/// Fits the first four fifths of the time, and scores the rest against a Poisson fit.
inline double held_out_gain(const Events &events, const FitOptions &options = {},
                            const Context &context = {}) {
    return low::hawkes_held_out_gain(context.get(), events.get(), options.terms, options.penalty,
                                     options.decay, options.edges, options.per_pair);
}

/// Poisson counts, `[trial, step, mark]`, that `kernel`, `[lag, target, source]`, drives.
inline Array<uint32_t, 3> simulate_inar(Span<const double> baseline, Span<const double, 3> kernel,
                                        size_t steps, const Draws &trials = {},
                                        const Context &context = {}) {
    return low::inar_simulate(context.get(), baseline, kernel, steps, trials.seed, trials.first,
                              trials.count);
}

} // namespace cadlag
