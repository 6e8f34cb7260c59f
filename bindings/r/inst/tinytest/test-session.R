process <- poisson_process(1)
restored <- unserialize(serialize(process, NULL))
expect_error(spectral_radius(restored), "saved session")
expect_error(event_counts(process), "must be a cadlag_events")
expect_error(close(structure(1, class = "cadlag_handle")), "not an object of cadlag")

many <- simulate(process, 1e5, seed = 0, horizon = 100)
in_child <- parallel::mclapply(1:2, \(job) sig_w1(many[1:999], many[-1:-999]), mc.cores = 2)
expect_identical(in_child[[2]], sig_w1(many[1:999], many[-1:-999]))

# A call that would run for minutes is ended by Ctrl-C, and the next one works.
parent <- Sys.getpid()
presser <- parallel::mcparallel({
  Sys.sleep(0.5)
  tools::pskill(parent, tools::SIGINT)
})
started <- Sys.time()
expect_equal(tryCatch(nearest_distances(many, many), interrupt = \(own) "ended"), "ended")
expect_true(difftime(Sys.time(), started, units = "secs") < 30)
parallel::mccollect(presser)
expect_equal(nearest_distances(many[1:2], many[1:2]), c(0, 0))

close(process)
close(process)
expect_error(simulate(process, horizon = 1), "is closed")
expect_null(check_backend("native"))
expect_true(cadlag_version() == packageVersion("cadlag"))
