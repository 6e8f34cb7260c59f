function on_series(call, series::AnyPaths, setting::Integer)
    (; points, offsets) = as_paths(series)
    return call(points, offsets, setting)
end

"""
A vector autoregression by least squares: `(; intercept, covariance, kernel[target, source, lag])`.
"""
fit_var(series::AnyPaths, lags::Integer) =
    NamedTuple{(:intercept, :covariance, :kernel)}(on_series(Low.var_fit, series, lags))

"The linear route to hidden processes: `(; matrix[process, channel], kernel[target, source, lag])`."
unmix(series::AnyPaths, lags::Integer) =
    NamedTuple{(:matrix, :kernel)}(on_series(Low.unmix, series, lags))

"The cumulant tensor of order 2, 3 or 4 of samples, which are columns."
function cumulants(samples::AbstractMatrix, order::Integer)
    shape = ntuple(_ -> size(samples, 1), clamp(order, 0, 4))
    return reshape(Low.cumulants(samples, order, prod(shape)), shape)
end

"The orthogonal matrix whose columns make all `slices[:, :, k]` as diagonal as they can be."
joint_diagonalise(slices::AbstractArray) = Low.joint_diagonalise(slices)

"Welch's cross-spectra, as `[channel, channel, frequency]`."
welch(series::AnyPaths, segment::Integer) = on_series(Low.welch, series, segment)

"The causal autoregression that has these spectra: `(; covariance, kernel[target, source, lag])`."
wilson(spectra::AbstractArray) = NamedTuple{(:covariance, :kernel)}(Low.wilson(spectra))
