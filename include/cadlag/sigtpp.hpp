// SigTPP: a learned generator and forecaster of sequences.
#pragma once

#include "events.hpp"

namespace cadlag {

/// How many events scenarios hold, for each of the model's marks and then for all together.
struct ScenarioCounts {
    /// `[history, mark]`.
    Array<double, 2> means;
    /// `[history, mark, level]`.
    Array<double, 3> quantiles;
    /// The scenarios that were ended at the model's cap.
    uint64_t capped;
};

/// A trained model, which threads may share.
class SigTPP : public Handle<low::sigtpp_owner> {
  public:
    explicit SigTPP(const std::string &path, const OpenOptions &options = {})
        : Handle(low::sigtpp_open(path, options.backend, options.memory_limit, options.device)) {}

    double horizon() const { return low::sigtpp_horizon(get()); }
    /// A sequence with this many events was ended there, before the horizon.
    size_t max_events() const { return low::sigtpp_max_events(get()); }
    /// Empty for a model without marks.
    Span<const int32_t> marks() const { return low::sigtpp_marks(get()); }
    std::vector<std::string> labels() const { return low::labels(low::sigtpp_label, get()); }
    int32_t find_mark(const std::string &label) const {
        return low::sigtpp_find_mark(get(), label);
    }

    Events sample(const Draws &draws = {}, const Context &context = {}) const {
        return Events(
            low::sigtpp_sample(context.get(), get(), draws.seed, draws.first, draws.count));
    }

    /// Continuations of each history in turn, from its horizon and for `span`.
    Events scenarios(const Events &histories, double span, const Draws &draws = {},
                     Clock clock = Clock::window, const Context &context = {}) const {
        return Events(low::sigtpp_scenarios(context.get(), get(), histories.get(), span, clock,
                                            draws.seed, draws.first, draws.count));
    }

    /// Summarises those scenarios without storing them.
    ScenarioCounts scenario_counts(const Events &histories, double span, Span<const double> levels,
                                   const Draws &draws, Clock clock = Clock::window,
                                   const Context &context = {}) const {
        return low::gather<ScenarioCounts>(
            low::sigtpp_scenario_counts(context.get(), get(), histories.get(), span, clock,
                                        draws.seed, draws.first, draws.count, levels));
    }
};

/// Follows one sequence. It belongs to one thread at a time, and neither locks nor allocates.
class SigTPPStream : public Handle<low::sigtpp_stream_owner> {
  public:
    /// The wait until the next event and its mark: infinity and -1 if none comes.
    struct Next {
        double wait;
        int32_t mark;
    };

    explicit SigTPPStream(const SigTPP &model, Clock clock = Clock::window, uint64_t seed = 0)
        : Handle(low::sigtpp_stream_new(model.get(), clock, seed)) {}

    void observe(double time, int32_t mark = 0) { low::sigtpp_stream_observe(get(), time, mark); }
    /// Lets time pass with no event.
    void wait_until(double time) { low::sigtpp_stream_wait(get(), time); }
    Next draw() { return low::gather<Next>(low::sigtpp_stream_draw(get())); }
    /// The wait within which the next event comes with chance `level`.
    double quantile(double level) const { return low::sigtpp_stream_quantile(get(), level); }
    /// The chance of an event within `span` from now.
    double chance(double span) const { return low::sigtpp_stream_chance(get(), span); }
    /// Takes the past and the clock of another stream of the same model, but not its draws.
    void copy_from(const SigTPPStream &other) { low::sigtpp_stream_copy(get(), other.get()); }
    void reset() { low::sigtpp_stream_reset(get()); }
};

} // namespace cadlag
