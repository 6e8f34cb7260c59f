"""
Event sequences, such as trades, spikes and quakes: path signatures, distances, Hawkes processes,
and the learned models SigTPP and MUTATE.

Positions count from 1. A point or a frame is a column, and the matrices of a process are
`[target, source]`. Objects are freed by the garbage collector, or at once by `close`. Tasks may
share all but streams: a call on a stream that another is using throws.

The package loads the cadlag C library from the file that `CADLAG_LIBRARY` names, or else from the
system's library path.
"""
module Cadlag

export CadlagError, Context, with_context, cancel!, check_backend
export Events, load_events, events_from_nanoseconds, events_from_embedding
export times, marks, sequences, horizons, lengths, labels, embed, bin_counts, Paths
export SignaturePlan, SignatureStream, signature, signature!, signature_size, log_signature_size
export signature_prefixes, signature_prefixes!, signature_gradient, signature_gradient!
export expected_signature, signature_product, signature_inverse, words
export Process, ProcessStream, hawkes, poisson, gamma_renewal, load_process, simulate, simulate_inar
export with_baseline, with_link, with_exponential, with_power_law, with_rectangular, with_names
export parameters, spectral_radius, log_likelihood, log_likelihood_gradient, goodness
export intensity, intensity!, compensator, rescaled_residuals, observe!, reset!
export Fit, fit_hawkes, held_out_gain, standard_errors, converged, decay_at_limit
export SigTPP, SigTPPStream, scenarios, scenario_counts, find_mark
export wait_until!, draw!, wait_quantile, event_chance
export Mutate, MutateStream, encode, encode!, decode, decode!, innovations, score!, kernel, edges
export clamp_process, shift_process, scale_edge
export distance_matrix, distance_matrix!, nearest_distances, energy_distance, wasserstein, sig_w1
export metric, two_sample_test, ForecastScores, Evaluation, evaluate, p_value, compare
export fit_var, unmix, cumulants, joint_diagonalise, welch, wilson
public version, save, json, unit, origin, dimensions

# A function for each export of the C library.
module Low
include("support.jl")
include("arrays.jl")
include("low.jl")
end

using .Low: CadlagError, Handle

include("context.jl")
include("paths.jl")
include("events.jl")
include("signature.jl")
include("process.jl")
include("fit.jl")
include("sigtpp.jl")
include("mutate.jl")
include("evaluation.jl")
include("spectral.jl")

end
