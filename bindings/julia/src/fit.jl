"A fitted Hawkes process, with what the fit says about itself. `Process(fit)` is the process."
const Fit = Handle{:fit}

function fit_options(;
    decay::Union{Real,AbstractArray{<:Real},Nothing}=nothing,
    terms::Integer=1,
    penalty::Real=0,
    edges::Union{AbstractMatrix{Bool},Nothing}=nothing,
    per_pair::Bool=false,
)
    given = if decay isa Union{Real,AbstractVector}
        reshape(as_vector(decay), 1, 1, :)
    else
        isnothing(decay) ? nothing : reshape(decay, Val(3))
    end
    return isnothing(given) ? terms : max(terms, size(given, 3)), penalty, given, edges, per_pair
end

"""
    fit_hawkes(events; terms=1, penalty=0, per_pair=false, decay, edges)

Maximum likelihood for `terms` exponential kernels, decays included. `penalty` times the sum of the
branching is taken off the log-likelihood. `decay` fixes the decays: one for each term, or
`[target, source, term]`. A `false` in `edges[target, source]` fixes that edge at 0.
"""
fit_hawkes(events::Events; options...) = Low.hawkes_fit(events, fit_options(; options...)...)

"""
Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
Poisson fit.
"""
held_out_gain(events::Events; options...) =
    Low.hawkes_held_out_gain(events, fit_options(; options...)...)

Process(fit::Fit) = Low.fit_process(fit)
parameters(fit::Fit) = parameters(Process(fit))
log_likelihood(fit::Fit) = Low.fit_log_likelihood(fit)
save(path::AbstractString, fit::Fit) = Low.fit_save(fit, path)

"Laid out as [`parameters`](@ref). `NaN` for one that is given, at a bound, or not identified."
standard_errors(fit::Fit) = Parameters(Low.fit_standard_errors(fit))

"Whether the search came to rest."
converged(fit::Fit) = Low.fit_converged(fit)

"Whether a decay ended at the fastest or the slowest that the data can show."
decay_at_limit(fit::Fit) = Low.fit_decay_at_limit(fit)

facts(fit::Fit) = (;
    facts(Process(fit))..., log_likelihood=round(log_likelihood(fit); digits=3),
    converged=converged(fit),
)
