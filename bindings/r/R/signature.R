#' Path signatures
#'
#' `path_signature()` is the signature or the log-signature of each path. `signature_plan()`
#' prepares one kind for any number of calls. `signature_prefixes()` gives the result up to each
#' point, `signature_gradient()` the gradient of a loss by the points, and `expected_signature()`
#' the mean and the variance over paths or over the embeddings of events.
#' @param paths A matrix or data frame with a row for each point, a list of them, or an array
#'   `[point, channel, path]`.
#' @param plan A plan, or a depth for the plain signature.
#' @param by_column Whether `paths` is `[channel, point]` or `[channel, point, path]` instead. That
#'   form is not copied.
#' @param channels,depth The channels of the paths before the transforms, and the highest level.
#' @param basis `"words"`, or for a log-signature `"lyndon_words"` or `"lyndon_brackets"`.
#' @param transforms Any of `"base_point"`, `"lead_lag"` and `"time"`.
#' @param gradient The gradient of the loss by the result of `path_signature()`.
#' @param anchor For events, as in [embed_events()].
#' @param x A plan.
#' @param ... Not used.
#' @return Signatures are columns, as from [sapply()], and that of one path is a vector. A gradient
#'   has the points of all paths in turn, laid out as they came. `signature_words()` lists the word
#'   of each entry.
#' @examples
#' corner <- rbind(c(0, 0), c(1, 0), c(1, 1))
#' path_signature(corner, 2)
#' path_signature(list(corner, corner[3:1, ]), signature_plan(2, 2, "lyndon_words"))
#' @export
path_signature <- function(paths, plan, by_column = FALSE) {
  runs <- as_runs(paths, by_column)
  columns <- .Call(C_signature_plan_compute_f64, as_plan(plan, runs), runs$points, runs$offsets)
  is_one <- if (is.list(paths)) is.data.frame(paths) else length(dim(paths)) < 3
  if (is_one) {
    dim(columns) <- NULL
  }
  columns
}

as_plan <- function(plan, runs) if (is.numeric(plan)) signature_plan(runs$channels, plan) else plan

#' @rdname path_signature
#' @export
signature_plan <- function(channels, depth, basis = "words", transforms = character()) {
  .Call(C_signature_plan_new, channels, depth, basis, transforms)
}

#' @rdname path_signature
#' @export
print.cadlag_signature_plan <- function(x, ...) {
  headline(
    x,
    "<signature plan: %d channels, depth %d, %.0f entries>",
    .Call(C_signature_plan_channels, x),
    .Call(C_signature_plan_depth, x),
    .Call(C_signature_plan_size, x)
  )
}

#' @rdname path_signature
#' @export
signature_words <- function(x) {
  lapply(seq_len(.Call(C_signature_plan_size, x)), function(entry) {
    word <- .Call(C_signature_plan_word, x, entry)
    as.integer(word$letters[seq_len(word$out)])
  })
}

#' @rdname path_signature
#' @export
signature_prefixes <- function(paths, plan, by_column = FALSE) {
  runs <- as_runs(paths, by_column)
  .Call(C_signature_plan_prefixes_f64, as_plan(plan, runs), runs$points, runs$offsets)
}

#' @rdname path_signature
#' @export
signature_gradient <- function(paths, plan, gradient, by_column = FALSE) {
  runs <- as_runs(paths, by_column)
  plan <- as_plan(plan, runs)
  slopes <- .Call(
    C_signature_plan_backward_f64,
    plan,
    runs$points,
    runs$offsets,
    as.matrix(gradient)
  )
  if (by_column) slopes else t(slopes)
}

#' @rdname path_signature
#' @export
expected_signature <- function(paths, plan, anchor = "residual", by_column = FALSE) {
  if (inherits(paths, "cadlag_events") || !is.null(attr(paths, "horizon"))) {
    plan <- as_plan(plan, list(channels = 2))
    return(list2DF(.Call(C_signature_plan_expected_events, plan, as_events(paths), anchor)))
  }
  runs <- as_runs(paths, by_column)
  list2DF(.Call(C_signature_plan_expected_f64, as_plan(plan, runs), runs$points, runs$offsets))
}

#' The algebra of signatures
#'
#' `signature_product()` is Chen's product: the signature of each left path followed by its right
#' one. `signature_inverse()` is that of each path run backward.
#' @param left,right,x Signatures: a vector, or the columns of a matrix.
#' @param channels,depth Those of the signatures.
#' @param log Whether to count the terms of a log-signature.
#' @return Signatures in the form that they came in, or a number of terms.
#' @examples
#' step <- path_signature(rbind(c(0, 0), c(1, 2)), 2)
#' signature_product(step, signature_inverse(step, 2, 2), 2, 2)
#' @export
signature_product <- function(left, right, channels, depth) {
  product <- .Call(C_signature_product_f64, channels, depth, as.matrix(left), as.matrix(right))
  dim(product) <- dim(left)
  product
}

#' @rdname signature_product
#' @export
signature_inverse <- function(x, channels, depth) {
  inverse <- .Call(C_signature_inverse_f64, channels, depth, as.matrix(x))
  dim(inverse) <- dim(x)
  inverse
}

#' @rdname signature_product
#' @export
signature_size <- function(channels, depth, log = FALSE) {
  if (log) {
    .Call(C_log_signature_size, channels, depth)
  } else {
    .Call(C_signature_size, channels, depth)
  }
}

#' A signature that follows a path
#'
#' A stream holds the signature of the points so far, or of the last few. It is changed in place.
#' @param plan A [signature_plan()].
#' @param window The number of latest points that it holds; 0 for all.
#' @param stream A stream.
#' @param point A number for each channel.
#' @return A stream, its signature, or `NULL`.
#' @examples
#' stream <- signature_stream(signature_plan(2, 2))
#' for (point in list(c(0, 0), c(1, 0), c(1, 1))) signature_append(stream, point)
#' signature_read(stream)
#' @export
signature_stream <- function(plan, window = 0) .Call(C_signature_stream_f64_new, plan, window)

#' @rdname signature_stream
#' @export
signature_append <- function(stream, point) {
  invisible(.Call(C_signature_stream_f64_append, stream, point))
}

#' @rdname signature_stream
#' @export
signature_read <- function(stream) .Call(C_signature_stream_f64_read, stream)

#' @rdname signature_stream
#' @export
signature_reset <- function(stream) invisible(.Call(C_signature_stream_f64_reset, stream))
