#' Point processes
#'
#' In a Hawkes process, an event of mark `j` adds
#' `branching[i, j] * decay[i, j] * exp(-decay[i, j] * t)` to the intensity of mark `i`. A process
#' never changes: each `with_` function makes a new one. The power law is
#' `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`, and the rectangle is
#' `branching / width` from `delay` on.
#' @param baseline,rates The rate of each mark; names become labels. For `with_baseline()`, a matrix
#'   with a row for each knot.
#' @param branching,decay,scale,exponent,delay,width Matrices `[target, source]`, or one number for
#'   all pairs. For `with_link()`, `scale` is the width of the softplus's corner.
#' @param shape That of the Gamma gaps.
#' @param process A process or a fit.
#' @param knots Rising times from 0.
#' @param interpolate Whether the rates run straight between the knots, or else step.
#' @param link `"linear"`, `"relu"` or `"softplus"`. Set it before adding a kernel that inhibits.
#' @param path,text A process file, or its text.
#' @return An object of class `cadlag_process`. See [simulate.cadlag_process()] for its methods.
#' @examples
#' hawkes_process(c(buy = 0.4, sell = 0.2), rbind(c(0.3, 0.1), c(0.4, 0.2)), decay = 3)
#' poisson_process(1) |> with_link("relu") |> with_rectangular(-0.5, delay = 0, width = 1)
#' @export
hawkes_process <- function(baseline, branching, decay) {
  marks <- length(baseline)
  process <- .Call(
    C_hawkes_exponential_new,
    baseline,
    square(branching, marks),
    square(decay, marks)
  )
  labelled(process, baseline)
}

square <- function(entries, marks) {
  if (length(entries) == 1) matrix(entries, marks, marks) else entries
}
for_all_pairs <- function(entries, process) square(entries, .Call(C_process_dimension, process))
labelled <- function(process, rates) {
  if (is.null(names(rates))) process else with_names(process, names(rates))
}
as_process <- function(x) if (inherits(x, "cadlag_fit")) .Call(C_fit_process, x) else x

#' @rdname hawkes_process
#' @export
poisson_process <- function(rates) labelled(.Call(C_poisson_new, rates), rates)

#' @rdname hawkes_process
#' @export
gamma_renewal_process <- function(rates, shape) {
  labelled(.Call(C_gamma_renewal_new, rates, shape), rates)
}

#' @rdname hawkes_process
#' @export
with_baseline <- function(process, knots, rates, interpolate = FALSE) {
  .Call(C_process_with_baseline, as_process(process), knots, points_of(rates), interpolate)
}

#' @rdname hawkes_process
#' @export
with_link <- function(process, link, scale = 1) {
  .Call(C_process_with_link, as_process(process), link, scale)
}

#' @rdname hawkes_process
#' @export
with_exponential <- function(process, branching, decay) {
  process <- as_process(process)
  each <- lapply(list(branching, decay), for_all_pairs, process)
  .Call(C_process_with_exponential, process, each[[1]], each[[2]])
}

#' @rdname hawkes_process
#' @export
with_power_law <- function(process, branching, scale, exponent) {
  process <- as_process(process)
  each <- lapply(list(branching, scale, exponent), for_all_pairs, process)
  .Call(C_process_with_power_law, process, each[[1]], each[[2]], each[[3]])
}

#' @rdname hawkes_process
#' @export
with_rectangular <- function(process, branching, delay, width) {
  process <- as_process(process)
  each <- lapply(list(branching, delay, width), for_all_pairs, process)
  .Call(C_process_with_rectangular, process, each[[1]], each[[2]], each[[3]])
}

#' @rdname hawkes_process
#' @export
read_process <- function(path, text = NULL) {
  if (is.null(text)) .Call(C_process_load, path.expand(path)) else .Call(C_process_from_json, text)
}

#' @rdname hawkes_process
#' @export
write_process <- function(process, path) {
  path <- path.expand(path)
  is_fit <- inherits(process, "cadlag_fit")
  invisible(if (is_fit) .Call(C_fit_save, process, path) else .Call(C_process_save, process, path))
}

#' Counts with excitation
#'
#' Draws counts that are Poisson with mean
#' `baseline[i] + sum(kernel[i, j, lag] * count[j, step - lag])`.
#' @param baseline The mean of each mark without excitation.
#' @param kernel An array `[target, source, lag]`.
#' @param steps,nsim The steps in a trial, and the trials.
#' @inheritParams simulate.cadlag_process
#' @return An array `[mark, step, trial]`.
#' @examples
#' simulate_inar(0.5, array(0.3, c(1, 1, 2)), steps = 10)
#' @export
simulate_inar <- function(baseline, kernel, steps, nsim = 1, seed = NULL, first = 1) {
  .Call(C_inar_simulate, baseline, kernel, steps, seed_or_draw(seed), first, nsim)
}

#' A process that takes events as they come
#'
#' A stream starts at time 0 with an empty past, and is changed in place.
#' @param process A process or a fit.
#' @param stream A stream.
#' @param time A time that is not before the last event.
#' @param mark The position of a mark among those of the process.
#' @return A stream, `NULL`, or each mark's intensity at `time` if no event comes until then.
#' @examples
#' stream <- process_stream(hawkes_process(0.5, 0.6, 2))
#' process_observe(stream, 1)
#' process_intensities(stream, 1.5)
#' @export
process_stream <- function(process) .Call(C_process_stream_new, as_process(process))

#' @rdname process_stream
#' @export
process_observe <- function(stream, time, mark = 1) {
  invisible(.Call(C_process_stream_observe, stream, time, mark, FALSE))
}

#' @rdname process_stream
#' @export
process_intensities <- function(stream, time) .Call(C_process_stream_intensities, stream, time)

#' @rdname process_stream
#' @export
process_reset <- function(stream) invisible(.Call(C_process_stream_reset, stream))
