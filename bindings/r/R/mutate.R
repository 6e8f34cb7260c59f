#' MUTATE: hidden processes behind a recording
#'
#' Opens a model that `cadlag train mutate` wrote. `predict()` gives, for each frame, its latents,
#' their mean given the frames before (`"intensity"`), its log-likelihood, or the errors of forecast
#' in their own deviations (`"innovations"`). `decode_latents()` goes back to frames. `simulate()`
#' draws latents, with noise that does not depend on the `edits`.
#' @param path A model file.
#' @inheritParams cadlag_version
#' @inheritParams simulate.cadlag_process
#' @param object,x A model.
#' @param newdata,latents,inputs,history A matrix or data frame with a row for each frame, a list
#'   with one for each trial, or an array `[frame, channel, trial]`. The inputs of a simulation
#'   cover its history and its steps.
#' @param type What to give.
#' @param environment Whose dynamics hold; 1 is the reference.
#' @param nsim,steps The trials, and the steps in each.
#' @param edits A list of [clamp_process()] and the like.
#' @param ... For `plot()`, passed on.
#' @return A row for each frame, of all trials in turn. `simulate()` gives `[step, process, trial]`.
#'   `mutate_kernel()` gives `[target, source, lag]`, where the inputs are the last sources.
#'   `mutate_edges()` gives a row for each edge; one is declared at a p-value of 0.01 or less.
#' @examples
#' \dontrun{
#' model <- open_mutate("latents.onnx")
#' latents <- predict(model, recording)
#' subset(mutate_edges(model), p_value <= 0.01)
#' }
#' @export
open_mutate <- function(path, backend = "native", device = 0, memory_limit = 0) {
  .Call(C_mutate_open, path.expand(path), backend, memory_limit, device)
}

#' @rdname open_mutate
#' @export
predict.cadlag_mutate <- function(
  object,
  newdata,
  type = c("latents", "intensity", "log_likelihood", "innovations"),
  inputs = NULL,
  environment = 1,
  ...
) {
  ensure_unused(...)
  runs <- as_runs(newdata)
  inputs <- points_of(inputs)
  encode <- \() .Call(C_mutate_encode, object, runs$points)
  score <- \(all) .Call(C_mutate_score, object, runs$points, runs$offsets, inputs, environment, all)
  switch(
    if (missing(type)) "latents" else match.arg(type),
    latents = encode(),
    intensity = .Call(
      C_mutate_intensity,
      object,
      list(encode()),
      runs$offsets,
      inputs,
      environment
    ),
    log_likelihood = score(FALSE),
    innovations = score(TRUE)$innovations
  )
}

#' @rdname open_mutate
#' @export
decode_latents <- function(object, latents) .Call(C_mutate_decode, object, points_of(latents))

#' @rdname open_mutate
#' @export
simulate.cadlag_mutate <- function(
  object,
  nsim = 1,
  seed = NULL,
  steps,
  first = 1,
  history = NULL,
  inputs = NULL,
  environment = 1,
  edits = list(),
  ...
) {
  ensure_unused(...)
  .Call(
    C_mutate_intervene,
    object,
    points_of(history),
    points_of(inputs),
    environment,
    edits,
    steps,
    seed_or_draw(seed),
    first,
    nsim
  )
}

#' @rdname open_mutate
#' @export
mutate_kernel <- function(object, environment = 1) .Call(C_mutate_kernel, object, environment)

#' @rdname open_mutate
#' @export
mutate_edges <- function(object, environment = 1) {
  edges <- .Call(C_mutate_edges, object, environment)
  data.frame(
    target = c(row(edges$gain)),
    source = c(col(edges$gain)),
    gain = c(edges$gain),
    p_value = c(edges$p_values)
  )
}

#' @rdname open_mutate
#' @export
print.cadlag_mutate <- function(x, ...) {
  headline(
    x,
    "<MUTATE model: %d channels, %d latents, %d inputs, %d lags, %d environments>",
    .Call(C_mutate_channels, x),
    .Call(C_mutate_latents, x),
    .Call(C_mutate_inputs, x),
    .Call(C_mutate_lags, x),
    .Call(C_mutate_environments, x)
  )
}

#' @rdname open_mutate
#' @export
plot.cadlag_mutate <- function(x, environment = 1, ...) {
  plot_edges(.Call(C_mutate_edges, x, environment)$gain, ...)
  invisible(x)
}

#' Interventions on hidden processes
#'
#' Edits for [simulate.cadlag_mutate()]. Latents are in deviations from their mean.
#' @param process,target The process that it acts on.
#' @param value The level to hold it at.
#' @param by What is added at each step.
#' @param source A process or, counted on from the last, an input.
#' @param factor What the edge is multiplied by.
#' @return An object of class `cadlag_edit`.
#' @examples
#' list(clamp_process(1, 2), scale_edge(2, 1, 0))
#' @export
clamp_process <- function(process, value) .Call(C_edit_clamp, process, value)

#' @rdname clamp_process
#' @export
shift_process <- function(process, by) .Call(C_edit_shift, process, by)

#' @rdname clamp_process
#' @export
scale_edge <- function(target, source, factor) .Call(C_edit_scale, target, source, factor)

#' A recording that is encoded as it arrives
#'
#' A stream takes one frame at a time, and is changed in place.
#' @param model A model from [open_mutate()].
#' @param environment Whose dynamics hold; 1 is the reference.
#' @param stream A stream.
#' @param frame,inputs A number for each channel, and for each input.
#' @param score Whether to give the frame's log-likelihood too.
#' @return `mutate_push()` gives the frame's latents or, with `score`, a list of them and
#'   `log_likelihood`. `mutate_intensity()` gives the mean of the next frame's latents.
#' @examples
#' \dontrun{
#' stream <- mutate_stream(open_mutate("latents.onnx"))
#' mutate_push(stream, recording[1, ])
#' }
#' @export
mutate_stream <- function(model, environment = 1) .Call(C_mutate_stream_new, model, environment)

#' @rdname mutate_stream
#' @export
mutate_push <- function(stream, frame, inputs = NULL, score = FALSE) {
  if (!score) {
    return(.Call(C_mutate_stream_push, stream, frame, inputs, FALSE))
  }
  both <- .Call(C_mutate_stream_push, stream, frame, inputs, TRUE)
  list(latents = both$out, log_likelihood = both$log_likelihood)
}

#' @rdname mutate_stream
#' @export
mutate_intensity <- function(stream, inputs = NULL) .Call(C_mutate_stream_intensity, stream, inputs)

#' @rdname mutate_stream
#' @export
mutate_reset <- function(stream) invisible(.Call(C_mutate_stream_reset, stream))
