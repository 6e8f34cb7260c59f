# Times the case that each line of input names. `interfaces.py` runs it.
library(cadlag)
options(cadlag.threads = 1)

seconds <- function(job) {
  job <- compiler::cmpfun(job)
  job()
  gc(full = FALSE)
  calls <- 1
  repeat {
    start <- unclass(Sys.time())
    for (call in seq_len(calls)) {
      job()
    }
    taken <- unclass(Sys.time()) - start
    if (taken > 0.004) {
      return(taken / calls)
    }
    calls <- calls * 4
  }
}

waves <- function(...) array(sin(seq_len(prod(...)) - 1), c(...))
process <- hawkes_process(c(0.8, 0.6), rbind(c(0.5, 0.1), c(0.3, 0.2)), 3)
plan <- signature_plan(4, 5)
drawn <- function(count) simulate(process, count, seed = 0, horizon = 20)

# The cheapest routine of the package, in a function of one line.
cheapest <- utils::getFromNamespace("C_process_dimension", "cadlag")
bare <- compiler::cmpfun(function(handle) .Call(cheapest, handle))

job_of <- function(name, size) {
  x <- switch(
    name,
    events = data.frame(time = seq_len(size) + 0, mark = rep(2L, size)),
    signature = ,
    gradient = waves(4, 100, size),
    distances = ,
    likelihood = ,
    fit = drawn(size),
    spectra = t(waves(8, size)),
    encode = t(waves(20, size)),
    sample = open_sigtpp("sigtpp.onnx"),
    process_stream = process_stream(process),
    signature_stream = signature_stream(signature_plan(2, 3)),
    sigtpp_stream = sigtpp_stream(open_sigtpp("sigtpp.onnx"), seed = 0),
    mutate_stream = mutate_stream(open_mutate("mutate.onnx"))
  )
  y <- switch(
    name,
    gradient = waves(1364, size),
    encode = open_mutate("mutate.onnx"),
    signature_stream = c(waves(2)),
    mutate_stream = c(waves(20))
  )
  switch(
    name,
    bare = \() bare(process),
    events = \() close(events(x, 1e9)),
    signature = \() path_signature(x, plan, by_column = TRUE),
    gradient = \() signature_gradient(x, plan, y, by_column = TRUE),
    distances = \() distance_matrix(x, x),
    simulate = \() close(drawn(size)),
    likelihood = \() log_likelihood(process, x),
    fit = \() close(fit_hawkes(x)),
    spectra = \() welch(x, 64),
    sample = \() close(simulate(x, size, seed = 0)),
    encode = \() predict(y, x),
    process_stream = \() process_observe(x, 1, 1),
    signature_stream = \() signature_append(x, y),
    sigtpp_stream = \() sigtpp_draw(x),
    mutate_stream = \() mutate_push(x, y)
  )
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  case <- strsplit(line, " ")[[1]]
  cat(seconds(job_of(case[1], as.numeric(case[2]))), "\n")
  flush(stdout())
}
