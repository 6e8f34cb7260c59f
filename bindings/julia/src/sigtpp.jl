"""
    SigTPP(path; backend=:native, device=0, memory_limit=0)

A model that `cadlag train sigtpp` wrote. Draw from it with [`simulate`](@ref).
"""
const SigTPP = Handle{:sigtpp}

SigTPP(path::AbstractString; backend::Symbol=:native, device::Integer=0, memory_limit::Integer=0) =
    Low.sigtpp_open(path, backend, memory_limit, device)

dimensions(model::SigTPP) = (;
    horizon=Low.sigtpp_horizon(model),
    marks=Low.sigtpp_mark_count(model),
    max_events=Low.sigtpp_max_events(model),
)
facts(model::SigTPP) = dimensions(model)
marks(model::SigTPP) = Low.sigtpp_marks(model)
labels(model::SigTPP) = collect_labels(Low.sigtpp_label, model)

"The model's mark that has this label."
find_mark(model::SigTPP, label::AbstractString) = Low.sigtpp_find_mark(model, label)

simulate(model::SigTPP, count::Integer=1; seed::Integer=rand(UInt64), first::Integer=1) =
    Low.sigtpp_sample(model, seed, first, count)

"""
    scenarios(model, histories, span, count=1; clock=:window, seed, first=1)

Continuations of each history in turn, from its horizon and for `span`. With `clock=:rolling`, time
goes on past the model's horizon.
"""
scenarios(
    model::SigTPP, histories::Events, span::Real, count::Integer=1;
    clock::Symbol=:window, seed::Integer=rand(UInt64), first::Integer=1,
) = Low.sigtpp_scenarios(model, histories, span, clock, seed, first, count)

"""
    scenario_counts(model, histories, span, count; levels=[0.05, 0.5, 0.95], clock, seed, first)

The events in those [`scenarios`](@ref), without storing them: `means[mark, history]`,
`quantiles[level, mark, history]`, and how many were `capped`. The last mark is all together.
"""
scenario_counts(
    model::SigTPP, histories::Events, span::Real, count::Integer;
    levels::AbstractVector{<:Real}=[0.05, 0.5, 0.95], clock::Symbol=:window,
    seed::Integer=rand(UInt64), first::Integer=1,
) = NamedTuple{(:means, :quantiles, :capped)}(
    Low.sigtpp_scenario_counts(model, histories, span, clock, seed, first, count, levels))

"""
    SigTPPStream(model; clock=:window, seed)

Follows one sequence, with [`observe!`](@ref). `copy!(stream, other)` takes the past of another.
"""
const SigTPPStream = Handle{:sigtpp_stream}

SigTPPStream(model::SigTPP; clock::Symbol=:window, seed::Integer=rand(UInt64)) =
    Low.sigtpp_stream_new(model, clock, seed)

observe!(stream::SigTPPStream, time::Real, mark::Integer=1) =
    (Low.sigtpp_stream_observe(stream, time, mark); stream)
reset!(stream::SigTPPStream) = (Low.sigtpp_stream_reset(stream); stream)
Base.copy!(stream::SigTPPStream, other::SigTPPStream) =
    (stream === other || Low.sigtpp_stream_copy(stream, other); stream)

"Lets time pass with no event."
wait_until!(stream::SigTPPStream, time::Real) = (Low.sigtpp_stream_wait(stream, time); stream)

"Draws `(; wait, mark)` of the next event: `Inf` and 0 if none comes before the horizon."
draw!(stream::SigTPPStream) = NamedTuple{(:wait, :mark)}(Low.sigtpp_stream_draw(stream))

"The wait within which the next event comes with chance `level`."
wait_quantile(stream::SigTPPStream, level::Real) = Low.sigtpp_stream_quantile(stream, level)

"The chance of an event within `span` from now."
event_chance(stream::SigTPPStream, span::Real) = Low.sigtpp_stream_chance(stream, span)
