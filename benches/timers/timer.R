# Times calls through R. `benches/interfaces.py` has the protocol.
library(cadlag)
options(cadlag.threads = as.integer(commandArgs(TRUE)))

numbers <- function(file) readBin(file, "double", file.size(file) / 8)
columns <- function(x) lapply(seq_len(ncol(x)), \(at) x[, at])

flat <- function(result) {
  if (inherits(result, "cadlag_events")) {
    as.data.frame(result)$time
  } else if (is.complex(result)) {
    c(Re(result), Im(result))
  } else {
    as.double(unlist(result))
  }
}

closing <- function(read, handle) {
  value <- read(handle)
  close(handle)
  value
}

seconds <- function(job) {
  calls <- 1
  repeat {
    start <- unclass(Sys.time())
    for (call in seq_len(calls)) {
      job()
    }
    taken <- unclass(Sys.time()) - start
    if (taken > 0.002) {
      return(taken / calls)
    }
    calls <- calls * 4
  }
}

on_events <- function(x) {
  a <- read_events("a.jsonl")
  b <- read_events("b.jsonl")
  ids <- factor(numbers("extra"), seq_len(x$count) - 1)
  table <- if (x$call == "table") data.frame(time = numbers("points"), sequence = ids)
  switch(
    x$call,
    table = \() events(table, x$span),
    load = \() read_events("a.jsonl"),
    save = \() length(write_events(a, "out.jsonl")),
    bin = \() bin_events(a, x$span),
    embed = \() embed_events(a),
    distances = \() distance_matrix(a, b),
    nearest = \() nearest_distances(a, b),
    energy = \() energy_distance(a, b),
    wasserstein = \() wasserstein(a, b),
    sig_w1 = \() sig_w1(a, b),
    test = \() two_sample_test(a, b),
    evaluate = \() closing(p_value, evaluate_samples(a, b))
  )
}

on_paths <- function(x) {
  points <- matrix(numbers("points"), x$channels)
  extra <- matrix(numbers("extra"), ncol = x$count)
  plan <- signature_plan(
    x$channels,
    x$order,
    if (x$call == "logarithm") "lyndon_brackets" else "words"
  )
  ends <- numbers("offsets")
  by_column <- length(unique(diff(ends))) == 1
  paths <- if (x$call == "product") {
    matrix(points, ncol = x$count)
  } else if (by_column) {
    array(points, c(x$channels, ends[2], x$count))
  } else {
    Map(\(from, to) t(points[, from:to]), ends[-length(ends)] + 1, ends[-1])
  }
  each <- if (x$call == "stream") columns(points)
  stream <- signature_stream(plan)
  switch(
    x$call,
    signature = ,
    logarithm = \() path_signature(paths, plan, by_column),
    gradient = \() signature_gradient(paths, plan, extra, by_column),
    prefixes = \() signature_prefixes(paths, plan, by_column),
    expected = \() expected_signature(paths, plan, by_column = by_column)$mean,
    product = \() signature_product(paths, extra, x$channels, x$order),
    stream = function() {
      signature_reset(stream)
      for (point in each) {
        signature_append(stream, point)
      }
      signature_read(stream)
    }
  )
}

on_process <- function(x) {
  process <- read_process("process.json")
  a <- read_events("a.jsonl")
  times <- numbers("points")
  extra <- numbers("extra")
  stream <- if (x$call == "stream") process_stream(process)
  switch(
    x$call,
    simulate = \() simulate(process, x$count, x$seed, x$span),
    likelihood = \() log_likelihood_gradient(process, a)[-3],
    fit = \() closing(logLik, fit_hawkes(a, decay = if (x$span > 0) x$span)),
    intensity = \() predict(process, a, extra, as_array = TRUE),
    residuals = \() residuals(process, a),
    stream = function() {
      process_reset(stream)
      for (at in seq_along(times)) {
        process_observe(stream, times[at], extra[at] + 1)
      }
      process_intensities(stream, x$span)
    }
  )
}

on_series <- function(x) {
  series <- t(matrix(numbers("points"), x$channels))
  baseline <- numbers("extra")
  shape <- c(x$channels, x$channels, nrow(series) / x$channels)
  kernel <- if (x$call == "inar") aperm(array(t(series), shape), c(2, 1, 3))
  spectra <- if (x$call == "wilson") welch(series, x$order)
  switch(
    x$call,
    inar = \() simulate_inar(baseline, kernel, x$order, x$count, x$seed),
    var = \() fit_var(series, x$order)$kernel,
    unmix = \() unmix(series, x$order)$matrix,
    cumulants = \() cumulants(series, x$order),
    welch = \() welch(series, x$order),
    wilson = \() wilson(spectra)$kernel
  )
}

on_sigtpp <- function(x) {
  model <- open_sigtpp("model.onnx")
  a <- read_events("a.jsonl")
  stream <- sigtpp_stream(model, seed = x$seed)
  switch(
    x$call,
    sample = \() simulate(model, x$count, x$seed),
    forecast = \() predict(model, a, x$span, x$count, 0.5, x$seed)$mean,
    stream = function() {
      time <- ended <- 0
      sigtpp_reset(stream)
      for (step in seq_len(x$count)) {
        drawn <- sigtpp_draw(stream)
        time <- time + drawn$wait
        if (time < Inf) {
          sigtpp_observe(stream, time, drawn$mark)
        } else {
          sigtpp_reset(stream)
          time <- 0
          ended <- ended + 1
        }
      }
      ended
    }
  )
}

on_mutate <- function(x) {
  model <- open_mutate("model.onnx")
  frames <- t(matrix(numbers("points"), x$channels))
  each <- if (x$call == "stream") columns(t(frames))
  stream <- mutate_stream(model)
  switch(
    x$call,
    encode = \() predict(model, frames),
    decode = \() decode_latents(model, frames),
    score = \() predict(model, frames, "log_likelihood"),
    simulate = \() simulate(model, x$count, x$seed, x$order),
    stream = function() {
      for (frame in each) {
        latents <- mutate_push(stream, frame)
      }
      latents
    }
  )
}

reply <- function(value) {
  cat(value, "\n")
  flush(stdout())
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  x <- type.convert(as.list(strsplit(line, " ")[[1]]), as.is = TRUE)
  names(x) <- c("family", "call", "channels", "order", "count", "span", "seed")
  job <- compiler::cmpfun(get(paste0("on_", x$family))(x))
  reply(0)
  while (isTRUE((order <- readLines(input, 1)) != "end")) {
    if (order == "run") {
      result <- job()
      writeBin(flat(result), "result")
      timed <- if (inherits(result, "cadlag_events")) compiler::cmpfun(\() close(job())) else job
    }
    gc(full = FALSE)
    reply(if (order == "run") 0 else seconds(timed))
  }
}
