# Loads events, fits a Hawkes process, draws from it and from SigTPP, and evaluates both.
library(cadlag)

report <- function(name, real, drawn) {
  evaluation <- evaluate_samples(real, drawn)
  w1 <- as.data.frame(evaluation)["w1", "value"]
  total <- sum(event_counts(drawn))
  cat(sprintf("%s: %d events, W1 %.9f, p %.3f\n", name, total, w1, p_value(evaluation)))
}

real <- as.data.frame(read_events("events.jsonl"))

fit <- fit_hawkes(real)
cat(sprintf("the first mark excites the second by %.9f\n", coef(fit)$branching[2, 1, 1]))

report("Hawkes", real, simulate(fit, nsim = 300, seed = 1, horizon = 20))
report("SigTPP", real, simulate(open_sigtpp("model.onnx"), nsim = 300, seed = 1))
