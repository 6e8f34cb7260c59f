"""
    Events(times; horizon, marks, sequences, labels, unit)
    Events(sequences_of_times; horizon, marks, labels, unit)

Sequences of events, which never change. Times count from the start of their sequence, and may come
in any order. `horizon` is the length of the window: one number, or one for each sequence. `marks`
and `sequences` count from 1, and `labels` names the marks.

`events[i]` is one sequence as `(; times, marks, horizon)`, and `events[indices]` is a selection.
"""
const Events = Handle{:events}

function Events(
    times::AbstractVector{<:Real};
    horizon::Union{Real,AbstractVector{<:Real}},
    marks::Union{AbstractVector{<:Integer},Nothing}=nothing,
    sequences::Union{AbstractVector{<:Integer},Nothing}=nothing,
    labels::AbstractVector=String[],
    unit::Union{AbstractString,Nothing}=nothing,
)
    ends =
        horizon isa Real ? fill(
            horizon, isnothing(sequences) ? 1 : maximum(sequences; init=0)
        ) : horizon
    return Low.events_from_rows(times, marks, sequences, 1, ends, labels, unit)
end

function Events(
    times::AbstractVector{<:AbstractVector};
    horizon::Union{Real,AbstractVector{<:Real}},
    marks::Union{AbstractVector{<:AbstractVector},Nothing}=nothing,
    names...,
)
    isnothing(marks) || length.(marks) == length.(times) ||
        throw(DimensionMismatch("each sequence needs as many marks as times"))
    sequences = joined(Int32, fill(at, length(own)) for (at, own) in enumerate(times))
    horizon = horizon isa Real ? fill(horizon, length(times)) : horizon
    length(horizon) == length(times) || throw(DimensionMismatch("each sequence needs one horizon"))
    marks = isnothing(marks) ? nothing : joined(Int32, marks)
    return Events(joined(Float64, times); horizon, marks, sequences, names...)
end

joined(::Type{T}, parts) where {T} = foldl(append!, parts; init=T[])

"""
    events_from_nanoseconds(stamps; origins, horizon, lengths=[length(stamps)], marks)

Events from sorted epoch stamps, without loss. Each sequence has `lengths[i]` of them, and starts at
`origins[i]`. `horizon` is in nanoseconds, and the times become seconds.
"""
events_from_nanoseconds(
    stamps::AbstractVector{<:Integer};
    origins::AbstractVector{<:Integer},
    horizon::Integer,
    lengths::AbstractVector{<:Integer}=[length(stamps)],
    marks::Union{AbstractVector{<:Integer},Nothing}=nothing,
) = Low.events_from_nanoseconds(stamps, marks, offsets_of(lengths), origins, horizon)

"Reads an event file."
load_events(path::AbstractString) = Low.events_load(path)
save(path::AbstractString, events::Events) = Low.events_save(events, path)

"The times of all sequences, one after the other."
times(events::Events) = Low.events_times(events)::Vector{Float64}

"The mark of each event, or the marks that a process or a model tells apart; `nothing` for none."
marks(events::Events) = Low.events_marks(events)

"The sequence of each event."
sequences(events::Events) = Low.events_sequences(events, 1)

"The length of each sequence's window."
horizons(events::Events) = Low.events_horizons(events)::Vector{Float64}

"The number of events in each sequence, or of points in each path."
lengths(events::Events) = diff(Low.events_offsets(events)::Vector{Int})

labels(events::Events) = collect_labels(Low.events_label, events)

"The unit of time, or `nothing`."
unit(events::Events) = Low.events_unit(events)

"Where a sequence starts on the clock of its source, in nanoseconds."
origin(events::Events, sequence::Integer) = Low.events_origin(events, sequence)

"""
    with_names(events_or_process; labels, unit)

A copy with these names for its marks and its unit of time.
"""
with_names(
    events::Events; labels::AbstractVector=String[], unit::Union{AbstractString,Nothing}=nothing
) =
    Low.events_with_names(events, labels, unit)

Base.length(events::Events) = Low.events_count(events)
Base.keys(events::Events) = Base.OneTo(length(events))
Base.firstindex(::Events) = 1
Base.lastindex(events::Events) = length(events)
Base.iterate(events::Events, at::Int=1) = at > length(events) ? nothing : (events[at], at + 1)

function Base.getindex(events::Events, chosen::AbstractVector{<:Integer})
    checkbounds(Bool, keys(events), chosen) || throw(BoundsError(events, chosen))
    return Low.events_select(events, keys(events)[chosen])
end

function Base.getindex(events::Events, at::Integer)
    one = events[[at]]
    sequence = (; times=times(one), marks=marks(one), horizon=only(horizons(one)))
    close(one)
    return sequence
end

facts(events::Events) =
    (; sequences=length(events), events=Low.events_len(events), labels=labels(events))

"""
    embed(events; anchor=:residual)

`Paths` through `(0, 0)`, each `(time, gap)` and the anchor: `:free`, `:residual` or `:closed`.
"""
function embed(events::Events; anchor::Symbol=:residual)
    points, offsets = Low.events_embed(events, anchor)
    return Paths(points, diff(offsets))
end

"The inverse of [`embed`](@ref) with the anchor `:residual`."
function events_from_embedding(embedding::AnyPaths)
    (; points, offsets) = as_paths(embedding)
    return Low.events_from_embedding(points, offsets)
end

"Counts in bins of `width`, as `[mark, bin, sequence]`."
bin_counts(events::Events, width::Real) =
    Low.events_bin(events, width, Low.events_bin_shape(events, width)...)
