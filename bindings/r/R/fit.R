#' Fit a Hawkes process
#'
#' Maximum likelihood for exponential kernels, decays included. It warns if the search did not come
#' to rest. `held_out_gain()` fits the first four fifths of the time, and gives the log-likelihood
#' of the rest less that of a Poisson fit.
#' @param data Events.
#' @param terms The exponentials in each kernel.
#' @param penalty This times the sum of the branching is taken off the log-likelihood.
#' @param per_pair Whether each pair has decays of its own.
#' @param decay Decays that are not fitted: one for each term, or `[target, source, term]`.
#' @param edges A logical matrix `[target, source]`. `FALSE` fixes that edge at 0.
#' @param object,x A fit.
#' @param ... Not used.
#' @return An object of class `cadlag_fit`, which has the methods of [simulate.cadlag_process()]
#'   too. Its standard errors are `NaN` for a parameter that is given, at a bound, or not
#'   identified.
#' @examples
#' drawn <- simulate(hawkes_process(0.5, 0.6, 2), seed = 1, horizon = 5000)
#' fit <- fit_hawkes(drawn)
#' fit
#' standard_errors(fit)
#' @export
fit_hawkes <- function(data, terms = 1, penalty = 0, per_pair = FALSE, decay = NULL, edges = NULL) {
  decay <- as_decays(decay)
  fit <- .Call(
    C_hawkes_fit,
    as_events(data),
    max(terms, dim(decay)[3]),
    penalty,
    decay,
    edges,
    per_pair
  )
  if (!.Call(C_fit_converged, fit)) {
    warning("the fit did not converge")
  }
  # Its free parameters, for AIC().
  marks <- .Call(C_fit_dimension, fit)
  pairs <- if (is.null(edges)) marks^2 else sum(edges != 0)
  decays <- if (!is.null(decay)) {
    0
  } else if (per_pair) {
    pairs
  } else {
    1
  }
  attr(fit, "df") <- marks + .Call(C_fit_terms, fit) * (pairs + decays)
  class(fit) <- c("cadlag_fit", "cadlag_process", "cadlag_handle")
  fit
}

as_decays <- function(decay) {
  if (!is.null(decay)) array(decay, c(dim(decay) %||% c(1, 1, length(decay)), 1)[1:3])
}

#' @rdname fit_hawkes
#' @export
held_out_gain <- function(
  data,
  terms = 1,
  penalty = 0,
  per_pair = FALSE,
  decay = NULL,
  edges = NULL
) {
  decay <- as_decays(decay)
  terms <- max(terms, dim(decay)[3])
  .Call(C_hawkes_held_out_gain, as_events(data), terms, penalty, decay, edges, per_pair)
}

#' @rdname fit_hawkes
#' @export
standard_errors <- function(object) {
  name_parameters(.Call(C_fit_standard_errors, object), as_process(object))
}

#' @rdname fit_hawkes
#' @export
logLik.cadlag_fit <- function(object, ...) {
  structure(.Call(C_fit_log_likelihood, object), df = attr(object, "df"), class = "logLik")
}

#' @rdname fit_hawkes
#' @export
print.cadlag_fit <- function(x, ...) {
  doubts <- c(", not converged", ", a decay is at its limit")
  doubts <- doubts[c(!.Call(C_fit_converged, x), .Call(C_fit_decay_at_limit, x))]
  headline(x, "<Hawkes fit: log-likelihood %.3f%s>", logLik(x), paste(doubts, collapse = ""))
  NextMethod()
}
