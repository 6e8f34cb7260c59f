headline <- function(x, ...) {
  cat(sprintf(...), "\n", sep = "")
  invisible(x)
}

fail <- function(message, code = "invalid") {
  stop(errorCondition(message, class = paste0("cadlag_", c(code, "error"))))
}

# A misspelt argument of a method would otherwise be dropped in silence.
ensure_unused <- function(...) {
  if (...length() > 0) fail(paste("unused arguments:", toString(...names())))
}

# Without a seed one is drawn, so that set.seed() decides the result.
seed_or_draw <- function(seed) seed %||% sum(sample.int(2^26, 2) * c(2^26, 1))

# The labels of the marks from 1, until one has none.
collect_labels <- function(label) {
  labels <- character()
  while (!is.null(own <- label(length(labels) + 1))) {
    labels[length(labels) + 1] <- own
  }
  labels
}

as_factor <- function(codes, labels) {
  if (length(labels) == 0) codes else structure(codes, levels = labels, class = "factor")
}

# Names an array's first two dimensions, which are the targets and the sources.
name_edges <- function(edges, targets, sources = targets) {
  dimnames(edges) <- list(target = targets, source = sources)
  edges
}

# Paths or trials for the library. A list tells it that the points are in rows.
as_runs <- function(x, by_column = FALSE) {
  if (is.array(x) && (by_column || is.atomic(x))) {
    shape <- c(dim(x), 1L, 1L)
    offsets <- 0:prod(shape[-1:-2]) * as.double(shape[1L + by_column])
    return(list(
      points = if (by_column) x else list(x),
      offsets = offsets,
      channels = shape[2L - by_column]
    ))
  }
  if (by_column) {
    fail("with `by_column`, the paths must be a matrix or an array")
  }
  parts <- if (is.list(x) && !is.data.frame(x)) x else list(x)
  if (length(parts) == 0) {
    fail("there are no paths")
  }
  are_frames <- vapply(parts, is.list, NA)
  parts[are_frames] <- lapply(parts[are_frames], as.matrix)
  points <- vapply(parts, NROW, 0)
  if (length(parts) == 1) {
    points <- rep(points, prod(dim(parts[[1]])[-1:-2]))
  }
  list(points = parts, offsets = c(0, cumsum(points)), channels = NCOL(parts[[1]]))
}

points_of <- function(x) if (!is.null(x)) as_runs(x)$points
