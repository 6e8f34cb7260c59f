// Distances between samples, scores of forecasts, and the whole evaluation.
#pragma once

#include "sigtpp.hpp"

namespace cadlag {

/// The area between the counting paths of each pair, as `[first, second]`.
inline Array<double, 2> distance_matrix(const Events &first, const Events &second,
                                        const Context &context = {},
                                        std::optional<Span<double, 2>> into = {}) {
    return low::distance_matrix(context.get(), first.get(), second.get(), into);
}
/// For each of `queries`, that distance to the nearest of `train`.
inline Array<double> nearest_distances(const Events &queries, const Events &train,
                                       const Context &context = {}) {
    return low::nearest_distances(context.get(), queries.get(), train.get());
}
/// This and `wasserstein` are not divided by the squared horizon.
inline double energy_distance(const Events &first, const Events &second,
                              const Context &context = {}) {
    return low::energy_distance(context.get(), first.get(), second.get());
}
inline double wasserstein(const Events &first, const Events &second, const Context &context = {}) {
    return low::wasserstein(context.get(), first.get(), second.get());
}
inline double sig_w1(const Events &first, const Events &second, const Context &context = {}) {
    return low::sig_w1(context.get(), first.get(), second.get());
}
/// One metric of the report. It throws with `ErrorCode::undefined` where the data give none.
inline double metric(Metric which, const Events &real, const Events &generated,
                     const Context &context = {}) {
    return low::metric(context.get(), which, real.get(), generated.get());
}

/// The one-step scores of a forecaster on real sequences.
class ForecastScores : public Handle<low::forecast_scores_owner> {
  public:
    using Handle::Handle;

    /// Any forecaster: `gaps` has a row of draws for each event, and `mark_chances` the chance that
    /// it gave to each true mark.
    ForecastScores(const Events &real, Span<const double, 2> gaps,
                   Span<const double> mark_chances = {}, const Context &context = {})
        : Handle(low::forecast_scores_new(context.get(), real.get(), gaps, mark_chances)) {}
    ForecastScores(const Events &real, const SigTPP &model, size_t draws = 100, uint64_t seed = 0,
                   const Context &context = {})
        : Handle(low::sigtpp_forecast_scores(context.get(), model.get(), real.get(), draws, seed)) {
    }

    /// A metric from `Metric::crps` on.
    double value(Metric which) const { return low::forecast_scores_value(get(), which); }
};

struct EvaluateOptions {
    uint64_t seed = 0;
    /// The neighbouring sequences that are resampled together, the most bootstrap replicates, and
    /// the permutations of the test; 0 for the default.
    size_t block = 0, replicates = 0, permutations = 0;
};

/// The p-value of a permutation test of whether two samples have one law.
inline double two_sample_test(const Events &real, const Events &generated,
                              const EvaluateOptions &options = {}, const Context &context = {}) {
    return low::two_sample_test(context.get(), real.get(), generated.get(), options.seed,
                                options.block, options.replicates, options.permutations);
}

/// Every metric with its error bar and noise floor, the test, and the check for copies.
class Evaluation : public Handle<low::evaluation_owner> {
  public:
    using Handle::Handle;
    double score(Metric which, Score part = Score::value) const {
        return low::evaluation_score(get(), which, part);
    }
    double p_value() const { return low::evaluation_p_value(get()); }
    /// Everything, as `cadlag evaluate --json` prints it.
    std::string json() const { return low::evaluation_json(get()).value_or(""); }
};

/// Compares two samples in every way. `train` and `forecasts` may be null.
inline Evaluation evaluate(const Events &real, const Events &generated,
                           const Events *train = nullptr, const ForecastScores *forecasts = nullptr,
                           const EvaluateOptions &options = {}, const Context &context = {}) {
    low::ensure_open(train ? static_cast<const void *>(train->get()) : &real, "train");
    low::ensure_open(forecasts ? static_cast<const void *>(forecasts->get()) : &real, "forecasts");
    return Evaluation(low::evaluate(context.get(), real.get(), generated.get(),
                                    train ? train->get() : nullptr,
                                    forecasts ? forecasts->get() : nullptr, options.seed,
                                    options.block, options.replicates, options.permutations));
}

struct Standings {
    Array<double> mean_ranks, relative_scores;
};

/// Ranks generators whose samples have one size.
inline Standings compare(Span<const Evaluation> evaluations) {
    return low::gather<Standings>(
        low::evaluation_compare(low::pointers<cadlag_evaluation>(evaluations)));
}

} // namespace cadlag
