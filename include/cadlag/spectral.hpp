// Linear tools for series. Kernels are `[lag, target, source]` from lag 1.
#pragma once

#include "context.hpp"

namespace cadlag {

struct Autoregression {
    Array<double> intercept;
    Array<double, 2> covariance;
    Array<double, 3> kernel;
};

/// A vector autoregression by least squares.
inline Autoregression fit_var(const Paths<double> &series, size_t lags,
                              const Context &context = {}) {
    return low::gather<Autoregression>(
        low::var_fit(context.get(), series.points(), series.offsets(), lags));
}

struct Unmixing {
    /// `[process, channel]`.
    Array<double, 2> matrix;
    Array<double, 3> kernel;
};

/// The linear route to hidden processes.
inline Unmixing unmix(const Paths<double> &series, size_t lags, const Context &context = {}) {
    return low::gather<Unmixing>(
        low::unmix(context.get(), series.points(), series.offsets(), lags));
}

/// The cumulant tensor of order 2, 3 or 4 of `[sample, channel]`, flat.
inline Array<double> cumulants(Span<const double, 2> samples, size_t order,
                               const Context &context = {}) {
    Shape<4> shape{};
    for (size_t axis = 0; axis < shape.size(); axis++) {
        shape[axis] = axis < order ? samples.extent(1) : 1;
    }
    return low::cumulants(context.get(), samples, order, entries(shape));
}

/// The orthogonal matrix whose columns make all slices as diagonal as they can be.
inline Array<double, 2> joint_diagonalise(Span<const double, 3> slices,
                                          const Context &context = {}) {
    return low::joint_diagonalise(context.get(), slices);
}

/// Welch's cross-spectra, `[segment, channel, channel]`.
inline Array<std::complex<double>, 3> welch(const Paths<double> &series, size_t segment,
                                            const Context &context = {}) {
    return low::welch(context.get(), series.points(), series.offsets(), segment);
}

struct Factorisation {
    /// That of the innovations.
    Array<double, 2> covariance;
    Array<double, 3> kernel;
};

/// The causal autoregression that has these spectra.
inline Factorisation wilson(Span<const std::complex<double>, 3> spectra,
                            const Context &context = {}) {
    return low::gather<Factorisation>(low::wilson(context.get(), spectra));
}

} // namespace cadlag
