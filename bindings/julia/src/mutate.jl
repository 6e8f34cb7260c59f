"""
    Mutate(path; backend=:native, device=0, memory_limit=0)

A model that `cadlag train mutate` wrote. Frames, latents and inputs have a column for each step,
and are not copied if they are `Float32`. Environment 1 is the reference.
"""
const Mutate = Handle{:mutate}

Mutate(path::AbstractString; backend::Symbol=:native, device::Integer=0, memory_limit::Integer=0) =
    Low.mutate_open(path, backend, memory_limit, device)

dimensions(model::Mutate) = (;
    channels=Low.mutate_channels(model),
    latents=Low.mutate_latents(model),
    inputs=Low.mutate_inputs(model),
    lags=Low.mutate_lags(model),
    environments=Low.mutate_environments(model),
)
facts(model::Mutate) = dimensions(model)
json(model::Mutate) = Low.mutate_json(model)::String

columns_of(series::Union{AnyPaths,Nothing}) = isnothing(series) ? nothing : as_paths(series).points

"The latents of each frame, in the form that the frames came in."
encode(model::Mutate, frames::AnyPaths) = like(frames, Low.mutate_encode(model, columns_of(frames)))

"""
    encode!(out, model, frames)
    encode!(out, stream, frame; inputs)

[`encode`](@ref), written to `out`. A stream also takes the frame into its past.
"""
encode!(out::AbstractArray, model::Mutate, frames::AnyPaths) =
    (Low.mutate_encode(model, columns_of(frames), by_column(out)); out)

"The frame of each column of latents."
decode(model::Mutate, latents::AnyPaths) =
    like(latents, Low.mutate_decode(model, columns_of(latents)))

"[`decode`](@ref), written to `out`."
decode!(out::AbstractArray, model::Mutate, latents::AnyPaths) =
    (Low.mutate_decode(model, columns_of(latents), by_column(out)); out)

function on_trials(
    call, model::Mutate, series::AnyPaths, rest...; inputs::Union{AnyPaths,Nothing}=nothing,
    environment::Integer=1,
)
    (; points, offsets) = as_paths(series)
    return call(model, points, offsets, columns_of(inputs), environment, rest...)
end

intensity(model::Mutate, latents::AnyPaths; given...) =
    like(latents, on_trials(Low.mutate_intensity, model, latents; given...))
log_likelihood(model::Mutate, frames::AnyPaths; given...) =
    last(on_trials(Low.mutate_score, model, frames, false; given...))

"Each process's error of forecast at each frame, in its own deviations."
innovations(model::Mutate, frames::AnyPaths; given...) =
    like(frames, first(on_trials(Low.mutate_score, model, frames, true; given...)))

"""
    simulate(mutate, steps, trials=1; history, inputs, environment=1, edits=[], seed, first=1)

Latents, `[process, step, trial]`, after those of `history`. The inputs cover history and steps. The
noise does not depend on the `edits`: [`clamp_process`](@ref), [`shift_process`](@ref) and
[`scale_edge`](@ref).
"""
simulate(
    model::Mutate, steps::Integer, trials::Integer=1;
    history::Union{AbstractMatrix,Nothing}=nothing, inputs::Union{AbstractMatrix,Nothing}=nothing,
    environment::Integer=1, edits::AbstractVector=[], seed::Integer=rand(UInt64), first::Integer=1,
) = Low.mutate_intervene(model, history, inputs, environment, edits, steps, seed, first, trials)

"The edit that holds a process at `value`."
clamp_process(process::Integer, value::Real) = Low.edit_clamp(process, value)

"The edit that adds to a process at each step."
shift_process(process::Integer, by::Real) = Low.edit_shift(process, by)

"The edit that multiplies an edge. `source` is a process or, counted on from the last, an input."
scale_edge(target::Integer, source::Integer, factor::Real) = Low.edit_scale(target, source, factor)

"""
How far a source moves a target's intensity, as `[target, source, lag]`. Inputs are the last
sources.
"""
kernel(model::Mutate; environment::Integer=1) = Low.mutate_kernel(model, environment)

"`(; gain, p_value)` of each edge, as `[target, source]`. One is declared at 0.01 or less."
edges(model::Mutate; environment::Integer=1) =
    NamedTuple{(:gain, :p_value)}(Low.mutate_edges(model, environment))

"""
    MutateStream(model; environment=1)

Takes one frame at a time, with [`encode!`](@ref) or [`score!`](@ref).
"""
const MutateStream = Handle{:mutate_stream}

MutateStream(model::Mutate; environment::Integer=1) = Low.mutate_stream_new(model, environment)

encode!(
    out::AbstractVector, stream::MutateStream,
    frame::AbstractVector; inputs::Union{AbstractVector,Nothing}=nothing,
) =
    first(Low.mutate_stream_push(stream, frame, inputs, false, out))

"Like [`encode!`](@ref) on a stream, and returns the frame's log-likelihood."
score!(
    out::AbstractVector, stream::MutateStream,
    frame::AbstractVector; inputs::Union{AbstractVector,Nothing}=nothing,
) =
    last(Low.mutate_stream_push(stream, frame, inputs, true, out))::Float32

intensity(stream::MutateStream; inputs::Union{AbstractVector,Nothing}=nothing) =
    Low.mutate_stream_intensity(stream, inputs)
intensity!(
    out::AbstractVector, stream::MutateStream; inputs::Union{AbstractVector,Nothing}=nothing
) =
    Low.mutate_stream_intensity(stream, inputs, out)
reset!(stream::MutateStream) = (Low.mutate_stream_reset(stream); stream)
