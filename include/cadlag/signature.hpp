// Signatures, log-signatures and their gradients, in `double` or `float`.
#pragma once

#include "events.hpp"

namespace cadlag {

namespace low {
/// The one of two calls that is for `T`.
template <class T, class F64, class F32> constexpr auto precision(F64 wide, F32 narrow) {
    static_assert(std::is_same_v<T, double> || std::is_same_v<T, float>, "use double or float");
    return std::get<std::is_same_v<T, float>>(std::make_pair(wide, narrow));
}
} // namespace low

/// The terms in levels 1 to `depth` of a signature, and of a log-signature.
inline size_t signature_size(size_t channels, size_t depth) {
    return low::signature_size(channels, depth);
}
inline size_t log_signature_size(size_t channels, size_t depth) {
    return low::log_signature_size(channels, depth);
}

/// The kind of a signature. The transforms are applied in this order.
struct SignatureOptions {
    Basis basis = Basis::words;
    bool base_point = false;
    bool lead_lag = false;
    bool time = false;
};

/// The mean and the variance of each term over paths.
struct Moments {
    Array<double> mean, variance;
};

/// A kind of signature, prepared once for any number of batches.
template <class T = double> class SignaturePlan : public Handle<low::signature_plan_owner> {
  public:
    /// The caller's memory for a result. With it, the call returns an empty array.
    using Into = std::optional<Span<T, 2>>;

    SignaturePlan(size_t channels, size_t depth, const SignatureOptions &options = {})
        : Handle(low::signature_plan_new(channels, depth, options.basis,
                                         (options.base_point ? CADLAG_TRANSFORM_BASE_POINT : 0U) |
                                             (options.lead_lag ? CADLAG_TRANSFORM_LEAD_LAG : 0U) |
                                             (options.time ? CADLAG_TRANSFORM_TIME : 0U))) {}

    size_t channels() const { return low::signature_plan_channels(get()); }
    size_t depth() const { return low::signature_plan_depth(get()); }
    /// The entries that each path gives.
    size_t size() const { return low::signature_plan_size(get()); }

    /// The letters that an entry stands for: channels after the transforms.
    std::vector<size_t> word(size_t entry) const {
        const auto [letters, length] = low::signature_plan_word(get(), entry);
        return {letters.begin(), letters.begin() + length};
    }

    /// A row for each path.
    Array<T, 2> compute(const Paths<T> &paths, const Context &context = {}, Into into = {}) const {
        const auto call =
            low::precision<T>(low::signature_plan_compute_f64, low::signature_plan_compute_f32);
        return call(context.get(), get(), paths.points(), paths.offsets(), into);
    }

    /// A row for each point: the result for its path up to there.
    Array<T, 2> prefixes(const Paths<T> &paths, const Context &context = {}, Into into = {}) const {
        const auto call =
            low::precision<T>(low::signature_plan_prefixes_f64, low::signature_plan_prefixes_f32);
        return call(context.get(), get(), paths.points(), paths.offsets(), into);
    }

    /// The gradient of a loss by the points, from its gradient by the result of `compute`.
    Array<T, 2> backward(const Paths<T> &paths, Span<const T, 2> gradient,
                         const Context &context = {}, Into into = {}) const {
        const auto call =
            low::precision<T>(low::signature_plan_backward_f64, low::signature_plan_backward_f32);
        return call(context.get(), get(), paths.points(), paths.offsets(), gradient, into);
    }

    Moments expected(const Paths<T> &paths, const Context &context = {}) const {
        const auto call =
            low::precision<T>(low::signature_plan_expected_f64, low::signature_plan_expected_f32);
        return low::gather<Moments>(call(context.get(), get(), paths.points(), paths.offsets()));
    }

    /// The same for the interarrival embedding. The plan must have 2 channels.
    Moments expected(const Events &events, Anchor anchor = Anchor::residual,
                     const Context &context = {}) const {
        return low::gather<Moments>(
            low::signature_plan_expected_events(context.get(), get(), events.get(), anchor));
    }
};

/// Chen's product, row by row: the signature of each left path followed by its right one.
template <class T = double>
Array<T, 2>
signature_product(size_t channels, size_t depth, Span<const std::common_type_t<T>, 2> left,
                  Span<const std::common_type_t<T>, 2> right, const Context &context = {}) {
    const auto call = low::precision<T>(low::signature_product_f64, low::signature_product_f32);
    return call(context.get(), channels, depth, left, right, {});
}

/// The signature of each path run backward.
template <class T = double>
Array<T, 2> signature_inverse(size_t channels, size_t depth,
                              Span<const std::common_type_t<T>, 2> signatures,
                              const Context &context = {}) {
    const auto call = low::precision<T>(low::signature_inverse_f64, low::signature_inverse_f32);
    return call(context.get(), channels, depth, signatures, {});
}

/// The signature of the points so far. It belongs to one thread at a time, and never allocates.
template <class T = double>
class SignatureStream
    : public Handle<std::conditional_t<std::is_same_v<T, float>, low::signature_stream_f32_owner,
                                       low::signature_stream_f64_owner>> {
  public:
    /// `window` is the number of latest points that it holds, or 0 for all.
    explicit SignatureStream(const SignaturePlan<T> &plan, size_t window = 0)
        : SignatureStream::Handle(low::precision<T>(
              low::signature_stream_f64_new, low::signature_stream_f32_new)(plan.get(), window)) {}

    size_t size() const {
        return low::precision<T>(low::signature_stream_f64_size,
                                 low::signature_stream_f32_size)(this->get());
    }
    void append(Span<const T> point) {
        low::precision<T>(low::signature_stream_f64_append,
                          low::signature_stream_f32_append)(this->get(), point);
    }
    void read(Span<T> into) {
        low::precision<T>(low::signature_stream_f64_read,
                          low::signature_stream_f32_read)(this->get(), into);
    }
    void reset() {
        low::precision<T>(low::signature_stream_f64_reset,
                          low::signature_stream_f32_reset)(this->get());
    }
};

} // namespace cadlag
