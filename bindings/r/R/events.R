#' Event sequences
#'
#' `events()` copies a data frame with a row for each event, in any order. `as.data.frame()` gives
#' one back, and every function that takes events takes that too. `x[i]` selects sequences, and
#' `length(x)` counts them.
#'
#' Marks are a factor or text, whose levels become their labels, or whole numbers from 1. Each level
#' of a factor of sequences is a sequence, also if it has no events.
#' @param data A data frame, a vector of times, or a list with the times of each sequence.
#' @param horizon The length of the window: one number, or one for each sequence.
#' @param time,mark,sequence The names of the columns. The last two may be missing from `data`.
#'   Times are numbers that count from the start of their sequence.
#' @param unit The name of the unit of time.
#' @param path An event file.
#' @param x Events.
#' @param i Positions of sequences.
#' @param row.names,optional Not used.
#' @param ... For `plot()`, passed on.
#' @return An object of class `cadlag_events`. The data frame has the columns `sequence`, `time`
#'   and `mark`, and the attributes `horizon` and `unit`.
#' @examples
#' trades <- events(data.frame(time = c(0.4, 2.5, 1), mark = c("buy", "sell", "buy")), horizon = 5)
#' as.data.frame(trades)
#' plot(trades)
#' @export
events <- function(
  data,
  horizon = attr(data, "horizon"),
  time = "time",
  mark = "mark",
  sequence = "sequence",
  unit = attr(data, "unit")
) {
  if (is.null(horizon)) {
    fail("give the `horizon`: the length of each sequence's window")
  }
  if (is.data.frame(data)) {
    named <- c(time, mark[!missing(mark)], sequence[!missing(sequence)])
    absent <- named[!named %in% names(data)]
    if (length(absent) > 0) {
      fail(paste("`data` has no column", toString(absent)))
    }
    table <- lapply(list(time, mark, sequence), \(name) if (!is.null(name)) .subset2(data, name))
  } else if (is.list(data)) {
    sequences <- as_factor(rep(seq_along(data), lengths(data)), as.character(seq_along(data)))
    table <- list(unlist(data, use.names = FALSE) %||% numeric(), NULL, sequences)
  } else {
    table <- list(data, NULL, NULL)
  }
  from_columns(table[[1]], table[[2]], table[[3]], horizon, unit)
}

from_columns <- function(times, marks, sequences, horizon, unit) {
  if (!is.numeric(times)) {
    fail("times must be numbers that count from the start of their sequence")
  }
  if (is.character(marks) || is.logical(marks)) {
    marks <- factor(marks)
  }
  ids <- if (is.factor(sequences)) {
    levels(sequences)
  } else if (!is.null(sequences)) {
    sort(unique(sequences))
  }
  count <- if (is.null(sequences)) 1 else length(ids)
  if (!is.null(sequences) && !is.factor(sequences)) {
    sequences <- match(sequences, ids)
  }
  if (length(horizon) == 1) {
    horizon <- rep(horizon, count)
  }
  if (length(horizon) != count) {
    fail(sprintf("there are %d horizons for %d sequences", length(horizon), count))
  }
  .Call(C_events_from_rows, times, marks, sequences, 1, horizon, levels(marks), unit)
}

as_events <- function(x) if (is.data.frame(x)) events(x) else x

#' @rdname events
#' @export
read_events <- function(path) .Call(C_events_load, path.expand(path))

#' @rdname events
#' @export
write_events <- function(x, path) invisible(.Call(C_events_save, as_events(x), path.expand(path)))

event_labels <- function(x) collect_labels(\(mark) .Call(C_events_label, x, mark))

#' @rdname events
#' @export
as.data.frame.cadlag_events <- function(x, row.names = NULL, optional = FALSE, ...) {
  columns <- list(
    sequence = as_factor(.Call(C_events_sequences, x, 1), as.character(seq_along(x))),
    time = .Call(C_events_times, x)
  )
  marks <- .Call(C_events_marks, x)
  if (!is.null(marks)) {
    columns$mark <- as_factor(marks, event_labels(x))
  }
  table <- list2DF(columns)
  attr(table, "horizon") <- .Call(C_events_horizons, x)
  attr(table, "unit") <- .Call(C_events_unit, x)
  table
}

#' @rdname events
#' @export
length.cadlag_events <- function(x) .Call(C_events_count, x)

#' @rdname events
#' @export
event_counts <- function(x) diff(.Call(C_events_offsets, as_events(x)))

#' @rdname events
#' @export
`[.cadlag_events` <- function(x, i) {
  chosen <- seq_along(x)[i]
  if (anyNA(chosen)) {
    fail(sprintf("there are only %d sequences", length(x)))
  }
  .Call(C_events_select, x, chosen)
}

#' @rdname events
#' @export
print.cadlag_events <- function(x, ...) {
  labels <- event_labels(x)
  marks <- if (length(labels) > 0) paste0(", marked ", toString(labels, width = 60)) else ""
  headline(x, "<%.0f events in %.0f sequences%s>", .Call(C_events_len, x), length(x), marks)
}

#' @rdname events
#' @export
plot.cadlag_events <- function(x, ...) {
  table <- as.data.frame(x)
  usual <- list(
    pch = "|",
    cex = 0.6,
    col = as.integer(table$mark %||% 1),
    xlab = "time",
    ylab = "sequence",
    xlim = c(0, max(0, attr(table, "horizon"))),
    ylim = c(length(x) + 0.5, 0.5)
  )
  given <- list(...)
  usual[names(given)] <- given
  do.call(plot, c(list(table$time, as.integer(table$sequence)), usual))
  invisible(x)
}

#' Other forms of events
#'
#' `events_from_nanoseconds()` reads sorted epoch stamps without loss, and `event_origin()` gives
#' the start of a sequence back. `with_names()` names the marks and the unit of events or of a
#' process. `bin_events()` counts in bins. `embed_events()` is the path through `(0, 0)`, each
#' `(time, gap)` and the anchor, and `events_from_embedding()` its inverse for the anchor
#' `"residual"`.
#' @param stamps,origins,horizon Nanoseconds, as text, as `integer64` or as whole numbers: those of
#'   each event, the start of each sequence, and the length of the window.
#' @param counts The events in each sequence.
#' @param marks Whole numbers from 1.
#' @param x Events; for `with_names()`, also a process.
#' @param sequence The position of a sequence.
#' @param labels,unit The name of each mark, and of the unit of time.
#' @param width The width of a bin.
#' @param anchor `"free"`, `"residual"` or `"closed"`.
#' @param paths A list of matrices.
#' @return Events; an origin as text; counts as `[mark, bin, sequence]`; or a list of matrices.
#' @examples
#' x <- events_from_nanoseconds(c("1700000000000000001", "1700000000000000100"),
#'   origins = "1700000000000000000", horizon = 1000
#' )
#' embed_events(x)
#' @export
events_from_nanoseconds <- function(
  stamps,
  origins,
  horizon,
  counts = length(stamps),
  marks = NULL
) {
  .Call(C_events_from_nanoseconds, stamps, marks, c(0, cumsum(counts)), origins, horizon)
}

#' @rdname events_from_nanoseconds
#' @export
event_origin <- function(x, sequence) .Call(C_events_origin, x, sequence)

#' @rdname events_from_nanoseconds
#' @export
with_names <- function(x, labels = NULL, unit = NULL) {
  if (inherits(x, "cadlag_process")) {
    .Call(C_process_with_names, x, labels, unit)
  } else {
    .Call(C_events_with_names, as_events(x), labels, unit)
  }
}

#' @rdname events_from_nanoseconds
#' @export
bin_events <- function(x, width) {
  x <- as_events(x)
  shape <- .Call(C_events_bin_shape, x, width)
  .Call(C_events_bin, x, width, shape$bins, shape$marks)
}

#' @rdname events_from_nanoseconds
#' @export
embed_events <- function(x, anchor = "residual") {
  paths <- .Call(C_events_embed, as_events(x), anchor)
  .Call(C_split_points, paths$points, paths$offsets)
}

#' @rdname events_from_nanoseconds
#' @export
events_from_embedding <- function(paths) {
  runs <- as_runs(paths)
  .Call(C_events_from_embedding, runs$points, runs$offsets)
}
