#' Methods of processes and fits
#'
#' `simulate()` draws sequences. `predict()` gives each mark's intensity, given the events strictly
#' before each time, or its integral. `residuals()` are standard exponentials under the true
#' process, and `goodness_of_fit()` tests that. `plot()` shows the branching, or with `newdata` the
#' intensities of its first sequence. All of them take a [fit_hawkes()] too.
#' @param object,x A process or a fit.
#' @param nsim The number of sequences.
#' @param seed A whole number that names an endless sample. Without it, one is drawn from R's
#'   generator.
#' @param first The position in that sample of the first draw.
#' @param horizon The length of each sequence.
#' @param after One sequence to go on from. The new times count from its horizon.
#' @param newdata Events.
#' @param times Sorted times.
#' @param type `"intensity"` or `"compensator"`.
#' @param as_array Whether to return `[mark, time, sequence]` instead of a data frame.
#' @param ... For `plot()`, passed on.
#' @return `simulate()` gives [events()]. `coef()` gives `baseline`, with the rates at each knot in
#'   turn, and `branching` and `decay` as `[target, source, term]`. `log_likelihood_gradient()`
#'   gives the slopes in that form, and the `value`.
#' @examples
#' process <- hawkes_process(c(buy = 0.4, sell = 0.2), rbind(c(0.3, 0.1), c(0.4, 0.2)), decay = 3)
#' drawn <- simulate(process, nsim = 100, seed = 1, horizon = 20)
#' predict(process, drawn[1], times = c(5, 10))
#' goodness_of_fit(process, drawn)
#' @export
simulate.cadlag_process <- function(
  object,
  nsim = 1,
  seed = NULL,
  horizon,
  first = 1,
  after = NULL,
  ...
) {
  ensure_unused(...)
  process <- as_process(object)
  seed <- seed_or_draw(seed)
  if (is.null(after)) {
    .Call(C_process_simulate, process, horizon, seed, first, nsim)
  } else {
    .Call(C_process_simulate_after, process, as_events(after), horizon, seed, first, nsim)
  }
}

process_marks <- function(process) {
  as_factor(
    .Call(C_process_marks, process),
    collect_labels(\(mark) .Call(C_process_label, process, mark))
  )
}

name_parameters <- function(parameters, process) {
  marks <- as.character(process_marks(process))
  names(parameters$baseline) <- rep_len(marks, length(parameters$baseline))
  parameters[2:3] <- lapply(parameters[2:3], name_edges, marks)
  parameters
}

#' @rdname simulate.cadlag_process
#' @export
predict.cadlag_process <- function(
  object,
  newdata,
  times,
  type = c("intensity", "compensator"),
  as_array = FALSE,
  ...
) {
  ensure_unused(...)
  type <- match.arg(type)
  process <- as_process(object)
  values <- switch(
    type,
    intensity = .Call(C_process_intensity, process, as_events(newdata), times),
    compensator = .Call(C_process_compensator, process, as_events(newdata), times)
  )
  if (as_array) {
    return(values)
  }
  axes <- list(mark = process_marks(process), time = times, sequence = seq_len(dim(values)[3]))
  table <- rev(expand.grid(axes, KEEP.OUT.ATTRS = FALSE))
  table[[type]] <- as.vector(values)
  table
}

#' @rdname simulate.cadlag_process
#' @export
coef.cadlag_process <- function(object, ...) {
  process <- as_process(object)
  name_parameters(.Call(C_process_parameters, process), process)
}

#' @rdname simulate.cadlag_process
#' @export
residuals.cadlag_process <- function(object, newdata, ...) {
  .Call(C_process_residuals, as_process(object), as_events(newdata))
}

#' @rdname simulate.cadlag_process
#' @export
log_likelihood <- function(object, newdata) {
  .Call(C_process_log_likelihood, as_process(object), as_events(newdata))
}

#' @rdname simulate.cadlag_process
#' @export
log_likelihood_gradient <- function(object, newdata) {
  process <- as_process(object)
  slopes <- .Call(C_process_log_likelihood_gradient, process, as_events(newdata))
  names(slopes)[4] <- "value"
  name_parameters(slopes, process)
}

#' @rdname simulate.cadlag_process
#' @export
goodness_of_fit <- function(object, newdata) {
  list2DF(.Call(C_process_goodness, as_process(object), as_events(newdata)))
}

#' @rdname simulate.cadlag_process
#' @export
spectral_radius <- function(object) .Call(C_process_spectral_radius, as_process(object))

#' @rdname simulate.cadlag_process
#' @export
print.cadlag_process <- function(x, ...) {
  marks <- .Call(C_process_dimension, as_process(x))
  headline(x, "<point process: %d marks, spectral radius %.3g>", marks, spectral_radius(x))
  if (marks <= 8) {
    print(Filter(length, lapply(coef(x), drop)), digits = 4)
  }
  invisible(x)
}

#' @rdname simulate.cadlag_process
#' @export
plot.cadlag_process <- function(x, newdata = NULL, ...) {
  if (is.null(newdata)) {
    plot_edges(rowSums(coef(x)$branching, dims = 2), ...)
  } else {
    first <- as_events(newdata)[1]
    times <- seq(0, .Call(C_events_horizons, first), length.out = 1000)
    values <- matrix(predict(x, first, times, as_array = TRUE), ncol = length(times))
    graphics::matplot(times, t(values), type = "l", lty = 1, xlab = "time", ylab = "intensity", ...)
    graphics::rug(.Call(C_events_times, first))
  }
  invisible(x)
}

plot_edges <- function(edges, ...) {
  sources <- seq_len(ncol(edges))
  targets <- seq_len(nrow(edges))
  graphics::image(
    c(0, sources) + 0.5,
    c(0, targets) + 0.5,
    t(edges),
    ylim = c(nrow(edges), 0) + 0.5,
    xlab = "source",
    ylab = "target",
    axes = FALSE,
    ...
  )
  graphics::axis(1, sources, colnames(edges) %||% sources)
  graphics::axis(2, targets, rownames(edges) %||% targets)
}
