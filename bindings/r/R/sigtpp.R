#' SigTPP: a learned generator of sequences
#'
#' Opens a model that `cadlag train sigtpp` wrote. `simulate()` draws whole sequences or, with
#' `after`, continuations of each history in turn. `predict()` says how many events such
#' continuations hold, without storing them.
#' @param path A model file.
#' @inheritParams cadlag_version
#' @inheritParams simulate.cadlag_process
#' @param object,x A model.
#' @param nsim The number of sequences, or of continuations of each history.
#' @param after,newdata Histories, each observed until its horizon.
#' @param span How far to go on.
#' @param clock `"window"`, in which time ends at the model's horizon, or `"rolling"`.
#' @param levels The levels of the quantiles.
#' @param label The label of a mark.
#' @param ... For `plot()`, passed on.
#' @return `simulate()` gives [events()]. `predict()` gives a row for each history and mark, and one
#'   with the mark `NA` for all together. Its attribute `capped` counts the continuations that were
#'   ended at the model's cap.
#' @examples
#' \dontrun{
#' model <- open_sigtpp("model.onnx")
#' drawn <- simulate(model, nsim = 1000, seed = 1)
#' predict(model, events(c(0.4, 2.5), horizon = 3), span = 5)
#' }
#' @export
open_sigtpp <- function(path, backend = "native", device = 0, memory_limit = 0) {
  .Call(C_sigtpp_open, path.expand(path), backend, memory_limit, device)
}

#' @rdname open_sigtpp
#' @export
simulate.cadlag_sigtpp <- function(
  object,
  nsim = 1,
  seed = NULL,
  first = 1,
  after = NULL,
  span,
  clock = "window",
  ...
) {
  ensure_unused(...)
  seed <- seed_or_draw(seed)
  if (is.null(after)) {
    .Call(C_sigtpp_sample, object, seed, first, nsim)
  } else {
    .Call(C_sigtpp_scenarios, object, as_events(after), span, clock, seed, first, nsim)
  }
}

#' @rdname open_sigtpp
#' @export
predict.cadlag_sigtpp <- function(
  object,
  newdata,
  span,
  nsim = 1000,
  levels = c(0.05, 0.5, 0.95),
  seed = NULL,
  first = 1,
  clock = "window",
  ...
) {
  ensure_unused(...)
  counts <- .Call(
    C_sigtpp_scenario_counts,
    object,
    as_events(newdata),
    span,
    clock,
    seed_or_draw(seed),
    first,
    nsim,
    levels
  )
  labels <- collect_labels(\(mark) .Call(C_sigtpp_label, object, mark))
  marks <- as_factor(c(.Call(C_sigtpp_marks, object) %||% 1L, NA), labels)
  axes <- list(mark = marks, history = seq_len(ncol(counts$means)))
  table <- rev(expand.grid(axes, KEEP.OUT.ATTRS = FALSE))
  table$mean <- as.vector(counts$means)
  for (at in seq_along(levels)) {
    table[[paste0("q", levels[at])]] <- c(counts$quantiles[at, , ])
  }
  structure(table, capped = counts$capped)
}

#' @rdname open_sigtpp
#' @export
find_mark <- function(object, label) .Call(C_sigtpp_find_mark, object, label)

#' @rdname open_sigtpp
#' @export
print.cadlag_sigtpp <- function(x, ...) {
  headline(
    x,
    "<SigTPP model: horizon %g, %d marks, at most %d events>",
    .Call(C_sigtpp_horizon, x),
    .Call(C_sigtpp_mark_count, x),
    .Call(C_sigtpp_max_events, x)
  )
}

#' @rdname open_sigtpp
#' @export
plot.cadlag_sigtpp <- function(x, nsim = 20, seed = 0, ...) {
  plot(simulate(x, nsim, seed), ...)
  invisible(x)
}

#' Live forecasts of a SigTPP model
#'
#' A stream follows one sequence, and is changed in place. Each forecast is given that no event has
#' come since the last one. `sigtpp_wait()` lets time pass, and `sigtpp_copy()` takes the past of
#' another stream of the same model.
#' @param model A model from [open_sigtpp()].
#' @inheritParams open_sigtpp
#' @param seed A whole number that names its draws.
#' @param stream,from Streams.
#' @param time The time since the stream's start.
#' @param mark A mark, such as [find_mark()] gives.
#' @param level A chance.
#' @param span A length of time from now.
#' @return `sigtpp_draw()` gives the `wait` until the next event and its `mark`, or `Inf` and `NA`
#'   if none comes. `sigtpp_quantile()` is the wait within which it comes with chance `level`, and
#'   `sigtpp_chance()` the chance that it comes within `span`.
#' @examples
#' \dontrun{
#' stream <- sigtpp_stream(open_sigtpp("model.onnx"))
#' sigtpp_observe(stream, 0.4)
#' sigtpp_chance(stream, 1)
#' }
#' @export
sigtpp_stream <- function(model, clock = "window", seed = NULL) {
  .Call(C_sigtpp_stream_new, model, clock, seed_or_draw(seed))
}

#' @rdname sigtpp_stream
#' @export
sigtpp_observe <- function(stream, time, mark = 1) {
  invisible(.Call(C_sigtpp_stream_observe, stream, time, mark))
}

#' @rdname sigtpp_stream
#' @export
sigtpp_wait <- function(stream, time) invisible(.Call(C_sigtpp_stream_wait, stream, time))

#' @rdname sigtpp_stream
#' @export
sigtpp_draw <- function(stream) .Call(C_sigtpp_stream_draw, stream)

#' @rdname sigtpp_stream
#' @export
sigtpp_quantile <- function(stream, level) .Call(C_sigtpp_stream_quantile, stream, level)

#' @rdname sigtpp_stream
#' @export
sigtpp_chance <- function(stream, span) .Call(C_sigtpp_stream_chance, stream, span)

#' @rdname sigtpp_stream
#' @export
sigtpp_copy <- function(stream, from) invisible(.Call(C_sigtpp_stream_copy, stream, from))

#' @rdname sigtpp_stream
#' @export
sigtpp_reset <- function(stream) invisible(.Call(C_sigtpp_stream_reset, stream))
