"""
A point process, which never changes: each `with_` function makes a new one. Its matrices are
`[target, source]`, and a number stands for a matrix full of it.
"""
const Process = Handle{:process}

const Square = Union{Real,AbstractMatrix{<:Real}}

square(dimension::Integer, entries::Square) =
    entries isa Real ? fill(entries, dimension, dimension) : entries
squares(process::Process, each::Square...) = square.(Low.process_dimension(process), each)
as_vector(rates::Union{Real,AbstractVector{<:Real}}) = rates isa Real ? [rates] : rates

"""
    hawkes(baseline, branching, decay)

The Hawkes process in which an event of mark `j` adds
`branching[i, j] * decay[i, j] * exp(-decay[i, j] * t)` to the intensity of mark `i`.
"""
hawkes(baseline::Union{Real,AbstractVector{<:Real}}, branching::Square, decay::Square) =
    Low.hawkes_exponential_new(
        as_vector(baseline), square.(length(baseline), (branching, decay))...
    )

"The Poisson process with one rate for each mark."
poisson(rates::Union{Real,AbstractVector{<:Real}}) = Low.poisson_new(as_vector(rates))

"The process with Gamma gaps of `shape`, and independent marks with these long-run rates."
gamma_renewal(rates::Union{Real,AbstractVector{<:Real}}, shape::Real) =
    Low.gamma_renewal_new(as_vector(rates), shape)

"Reads a process file, such as a saved fit. `parse(Process, text)` reads its text."
load_process(path::AbstractString) = Low.process_load(path)
Base.parse(::Type{Process}, text::AbstractString) = Low.process_from_json(text)
save(path::AbstractString, process::Process) = Low.process_save(process, path)
json(process::Process) = Low.process_json(process)

"""
Replaces the baseline by `rates[mark, knot]`, which step at the knots or run straight between them.
"""
with_baseline(
    process::Process, knots::AbstractVector, rates::AbstractMatrix; interpolate::Bool=false
) =
    Low.process_with_baseline(process, knots, rates, interpolate)

"Sets the link `:linear`, `:relu` or `:softplus`. Do so before adding a kernel that inhibits."
with_link(process::Process, link::Symbol; scale::Real=1) =
    Low.process_with_link(process, link, scale)

"Adds the kernel `branching * decay * exp(-decay * t)`."
with_exponential(process::Process, branching::Square, decay::Square) =
    Low.process_with_exponential(process, squares(process, branching, decay)...)

"Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`."
with_power_law(process::Process, branching::Square, scale::Square, exponent::Square) =
    Low.process_with_power_law(process, squares(process, branching, scale, exponent)...)

"Adds the kernel that is `branching / width` from `delay` until `delay + width`."
with_rectangular(process::Process, branching::Square, delay::Square, width::Square) =
    Low.process_with_rectangular(process, squares(process, branching, delay, width)...)

with_names(
    process::Process; labels::AbstractVector=String[], unit::Union{AbstractString,Nothing}=nothing
) =
    Low.process_with_names(process, labels, unit)

marks(process::Process) = Low.process_marks(process)::Vector{Int32}
labels(process::Process) = collect_labels(Low.process_label, process)
facts(process::Process) = (;
    marks=Low.process_dimension(process),
    spectral_radius=round(spectral_radius(process); sigdigits=4),
)

const Parameters = NamedTuple{(:baseline, :branching, :decay)}

"""
`(; baseline, branching, decay)` of a process or a fit. The baseline has the rates at each knot in
turn, and the others are `[target, source, term]` for the exponential kernels.
"""
parameters(process::Process) = Parameters(Low.process_parameters(process))

"The spectral radius of the branching that excites. At 1 or more the process is explosive."
spectral_radius(process::Process) = Low.process_spectral_radius(process)

"""
    simulate(process, horizon, count=1; seed, first=1, after=nothing)
    simulate(sigtpp, count=1; seed, first=1)

`Events` with the sequences from `first` on of the endless sample that `seed` names. Without a seed,
one is drawn from Julia's generator. `after` is one sequence to go on from.
"""
function simulate(
    process::Process, horizon::Real, count::Integer=1;
    seed::Integer=rand(UInt64), first::Integer=1, after::Union{Events,Nothing}=nothing,
)
    isnothing(after) && return Low.process_simulate(process, horizon, seed, first, count)
    return Low.process_simulate_after(process, after, horizon, seed, first, count)
end

"Poisson counts, `[mark, step, trial]`, that `kernel[target, source, lag]` drives."
simulate_inar(
    baseline::AbstractVector, kernel::AbstractArray, steps::Integer, trials::Integer=1;
    seed::Integer=rand(UInt64), first::Integer=1,
) = Low.inar_simulate(baseline, kernel, steps, seed, first, trials)

"""
    log_likelihood(process, events)
    log_likelihood(fit)
    log_likelihood(mutate, frames; inputs, environment=1)

That of all sequences together or, for a `Mutate` model, of each frame given those before it.
"""
log_likelihood(process::Process, events::Events) = Low.process_log_likelihood(process, events)

"""
`(; baseline, branching, decay, value)`: the slopes, laid out as [`parameters`](@ref), and the
value.
"""
log_likelihood_gradient(process::Process, events::Events) =
    NamedTuple{(:baseline, :branching, :decay, :value)}(
        Low.process_log_likelihood_gradient(process, events)
    )

"""
    intensity(process, events, times)
    intensity(process_stream, time)
    intensity(mutate, latents; inputs, environment=1)
    intensity(mutate_stream; inputs)

For a process, `[mark, time, sequence]`, given the events strictly before each of the sorted times.
For a `Mutate` model, the mean of each frame's latents given those before it.
"""
intensity(process::Process, events::Events, times::AbstractVector) =
    Low.process_intensity(process, events, times)

"[`intensity`](@ref), written to `out`."
intensity!(out::AbstractArray, process::Process, events::Events, times::AbstractVector) =
    Low.process_intensity(process, events, times, out)

"The integral of [`intensity`](@ref) from 0."
compensator(process::Process, events::Events, times::AbstractVector) =
    Low.process_compensator(process, events, times)

"A residual for each event. Under the true process they are standard exponentials."
rescaled_residuals(process::Process, events::Events) = Low.process_residuals(process, events)

"`(; ks, p_value, gain_over_poisson)`: a test of the residuals, and the gain in log-likelihood."
goodness(process::Process, events::Events) =
    NamedTuple{(:ks, :p_value, :gain_over_poisson)}(Low.process_goodness(process, events))

"""
    ProcessStream(process)

A process that takes events as they come, with [`observe!`](@ref).
"""
const ProcessStream = Handle{:process_stream}

ProcessStream(process::Process) = Low.process_stream_new(process)

"""
    observe!(stream, time, mark=1)

Gives an event to a `ProcessStream`, where `mark` is a dimension, or to a `SigTPPStream`.
"""
observe!(stream::ProcessStream, time::Real, mark::Integer=1) =
    (Low.process_stream_observe(stream, time, mark, false); stream)
intensity(stream::ProcessStream, time::Real) = Low.process_stream_intensities(stream, time)
intensity!(out::AbstractVector, stream::ProcessStream, time::Real) =
    Low.process_stream_intensities(stream, time, out)
reset!(stream::ProcessStream) = (Low.process_stream_reset(stream); stream)
