#' Distances between samples
#'
#' The distance between two sequences is the area between their counting paths. `energy_distance()`
#' and `wasserstein()` compare whole samples under it, and are not divided by the squared horizon.
#' `sig_w1()` compares expected signatures. `sample_metric()` is one metric of [evaluate_samples()].
#' @param x,y Events, all with one horizon. For a metric, `x` is the real sample.
#' @param metric A name such as `"energy"`, `"w1"` or `"l_log_tau"`.
#' @return A number, a matrix `[x, y]`, or for each of `x` the distance to the nearest of `y`.
#' @examples
#' distance_matrix(events(list(1, c(1, 2)), horizon = 3), events(list(2), horizon = 3))
#' @export
distance_matrix <- function(x, y) {
  # The distance is symmetric, so C's [y, x] by rows is R's [x, y].
  .Call(C_distance_matrix, as_events(y), as_events(x))
}

#' @rdname distance_matrix
#' @export
nearest_distances <- function(x, y) .Call(C_nearest_distances, as_events(x), as_events(y))

#' @rdname distance_matrix
#' @export
energy_distance <- function(x, y) .Call(C_energy_distance, as_events(x), as_events(y))

#' @rdname distance_matrix
#' @export
wasserstein <- function(x, y) .Call(C_wasserstein, as_events(x), as_events(y))

#' @rdname distance_matrix
#' @export
sig_w1 <- function(x, y) .Call(C_sig_w1, as_events(x), as_events(y))

#' @rdname distance_matrix
#' @export
sample_metric <- function(metric, x, y) .Call(C_metric, metric, as_events(x), as_events(y))

#' Compare a generated sample with a real one
#'
#' `evaluate_samples()` gives every metric with its error bar and noise floor, and a permutation
#' test of whether the samples have one law. [as_json()] has the rest, such as the check for copies.
#' `compare_evaluations()` ranks generators whose samples have one size.
#' @param real,generated Events, all with one horizon.
#' @param train What the generator was trained on, for the noise floor and the check for copies.
#' @param forecasts Its [forecast_scores()] on `real`.
#' @param seed A whole number that names every random choice.
#' @param block,replicates,permutations The neighbouring sequences that are resampled together, the
#'   most bootstrap replicates, and the permutations of the test; 0 for the default.
#' @param x An evaluation.
#' @param row.names,optional Not used.
#' @param ... For `compare_evaluations()`, evaluations. For `plot()`, passed on.
#' @return An object of class `cadlag_evaluation`. Its data frame has a row for each metric that the
#'   data define, with its `value`, `standard_error`, the `floor` between two real samples, and the
#'   `matched` value at the floor's sizes. The test gives a p-value.
#' @examples
#' real <- simulate(hawkes_process(0.5, 0.5, 2), nsim = 100, seed = 1, horizon = 10)
#' evaluate_samples(real, simulate(poisson_process(1), nsim = 100, seed = 2, horizon = 10))
#' @export
evaluate_samples <- function(
  real,
  generated,
  train = NULL,
  forecasts = NULL,
  seed = 0,
  block = 0,
  replicates = 0,
  permutations = 0
) {
  .Call(
    C_evaluate,
    as_events(real),
    as_events(generated),
    as_events(train),
    forecasts,
    seed,
    block,
    replicates,
    permutations
  )
}

#' @rdname evaluate_samples
#' @export
two_sample_test <- function(real, generated, seed = 0, block = 0, permutations = 0) {
  .Call(C_two_sample_test, as_events(real), as_events(generated), seed, block, 0, permutations)
}

#' @rdname evaluate_samples
#' @export
p_value <- function(x) .Call(C_evaluation_p_value, x)

or_na <- function(figure) tryCatch(figure, cadlag_undefined = \(reason) NA_real_)

#' @rdname evaluate_samples
#' @export
as.data.frame.cadlag_evaluation <- function(x, row.names = NULL, optional = FALSE, ...) {
  metrics <- .Call(C_metric_names)
  table <- data.frame(row.names = metrics)
  for (part in c("value", "standard_error", "floor", "matched")) {
    table[[part]] <- vapply(metrics, \(own) or_na(.Call(C_evaluation_score, x, own, part)), 0)
  }
  table[!is.na(table$value), ]
}

#' @rdname evaluate_samples
#' @export
print.cadlag_evaluation <- function(x, ...) {
  headline(x, "<evaluation: p-value %.3g>", or_na(p_value(x)))
  print(as.data.frame(x), digits = 3)
  invisible(x)
}

#' @rdname evaluate_samples
#' @export
plot.cadlag_evaluation <- function(x, ...) {
  table <- as.data.frame(x)
  excess <- stats::setNames((table$matched - table$floor) / table$standard_error, rownames(table))
  graphics::dotchart(rev(excess[is.finite(excess)]), xlab = "standard errors over the floor", ...)
  graphics::abline(v = 0)
  invisible(x)
}

#' @rdname evaluate_samples
#' @export
compare_evaluations <- function(...) {
  standings <- .Call(C_evaluation_compare, list(...))
  data.frame(
    mean_rank = standings$mean_ranks,
    relative_score = standings$relative_scores,
    row.names = ...names()
  )
}

#' Scores of one-step forecasts
#'
#' Scores a SigTPP model, or any forecaster, on real sequences.
#' @param real Events.
#' @param forecaster A model from [open_sigtpp()], or a matrix with a row of drawn gaps for each
#'   event. Each sequence may end with one more row, for its censored gap.
#' @param mark_chances With a matrix: for each event, the chance given to its true mark.
#' @param draws,seed With a model: the draws of each gap, and the whole number that names them.
#' @param scores The result of `forecast_scores()`.
#' @param metric `"crps"`, `"censored_crps"`, `"mae"`, `"mae_med"`, `"mse_mean"` or
#'   `"forecast_cross_entropy"`.
#' @return An object of class `cadlag_forecast_scores`, or one of its figures.
#' @examples
#' scores <- forecast_scores(events(c(1, 3), horizon = 4), rbind(c(0.5, 1.5), c(2, 2)))
#' forecast_score(scores, "mae")
#' @export
forecast_scores <- function(real, forecaster, mark_chances = NULL, draws = 100, seed = 0) {
  if (inherits(forecaster, "cadlag_sigtpp")) {
    .Call(C_sigtpp_forecast_scores, forecaster, as_events(real), draws, seed)
  } else {
    .Call(C_forecast_scores_new, as_events(real), points_of(forecaster), mark_chances)
  }
}

#' @rdname forecast_scores
#' @export
forecast_score <- function(scores, metric) .Call(C_forecast_scores_value, scores, metric)
