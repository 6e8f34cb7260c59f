#' Linear tools for series
#'
#' `fit_var()` fits a vector autoregression by least squares. `unmix()` is the linear route to
#' hidden processes. `welch()` gives cross-spectra, and `wilson()` the causal autoregression that
#' has them. `cumulants()` gives a cumulant tensor, and `joint_diagonalise()` the orthogonal matrix
#' whose columns make all slices as diagonal as they can be.
#' @param series A matrix or data frame with a row for each step, or a list with one for each trial.
#' @param lags The steps of the past.
#' @param segment The steps in a segment, an even number.
#' @param spectra A complex array `[channel, channel, frequency]`.
#' @param order 2, 3 or 4.
#' @param slices An array of square matrices.
#' @return Arrays, or lists of them. A kernel is `[target, source, lag]`, and the `matrix` of
#'   `unmix()` is `[process, channel]`.
#' @examples
#' noise <- rnorm(1001)
#' fit_var(cbind(noise[-1], noise[-1001] + rnorm(1000)), lags = 1)$kernel
#' @export
fit_var <- function(series, lags) {
  runs <- as_runs(series)
  .Call(C_var_fit, runs$points, runs$offsets, lags)
}

#' @rdname fit_var
#' @export
unmix <- function(series, lags) {
  runs <- as_runs(series)
  .Call(C_unmix, runs$points, runs$offsets, lags)
}

#' @rdname fit_var
#' @export
welch <- function(series, segment) {
  runs <- as_runs(series)
  .Call(C_welch, runs$points, runs$offsets, segment)
}

#' @rdname fit_var
#' @export
wilson <- function(spectra) .Call(C_wilson, spectra)

#' @rdname fit_var
#' @export
cumulants <- function(series, order) {
  runs <- as_runs(series)
  shape <- rep(runs$channels, min(max(order, 1), 4))
  array(.Call(C_cumulants, runs$points, order, prod(shape)), shape)
}

#' @rdname fit_var
#' @export
joint_diagonalise <- function(slices) .Call(C_joint_diagonalise, slices)
