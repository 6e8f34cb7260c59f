# The distance is symmetric, so C's `[second, first]` by rows is Julia's `[first, second]`.
"The area between the counting paths of each pair, as `[first, second]`."
distance_matrix(first::Events, second::Events) = Low.distance_matrix(second, first)

"[`distance_matrix`](@ref), written to `out`."
distance_matrix!(out::AbstractMatrix, first::Events, second::Events) =
    Low.distance_matrix(second, first, out)

"For each of `queries`, that distance to the nearest of `train`."
nearest_distances(queries::Events, train::Events) = Low.nearest_distances(queries, train)

"The unbiased energy distance, not divided by the squared horizon."
energy_distance(first::Events, second::Events) = Low.energy_distance(first, second)

"The exact Wasserstein-1 distance, not divided by the squared horizon."
wasserstein(first::Events, second::Events) = Low.wasserstein(first, second)

"The distance between the expected signatures of the interarrival embeddings."
sig_w1(first::Events, second::Events) = Low.sig_w1(first, second)

"One metric of the report, such as `:energy`, `:w1` or `:l_log_tau`."
metric(name::Symbol, real::Events, generated::Events) = Low.metric(name, real, generated)

resampling(; seed::Integer=0, block::Integer=0, replicates::Integer=0, permutations::Integer=0) =
    (seed, block, replicates, permutations)

"""
The p-value of a permutation test of whether two samples have one law. The options are those of
[`evaluate`](@ref).
"""
two_sample_test(real::Events, generated::Events; options...) =
    Low.two_sample_test(real, generated, resampling(; options...)...)

"""
    ForecastScores(real, model::SigTPP; draws=100, seed=0)
    ForecastScores(real, gaps; mark_chances)

One-step scores, read as `scores[:crps]`. For any forecaster, `gaps` has a column of draws for each
event, and `mark_chances` the chance that it gave to each true mark.
"""
const ForecastScores = Handle{:forecast_scores}

ForecastScores(real::Events, model::SigTPP; draws::Integer=100, seed::Integer=0) =
    Low.sigtpp_forecast_scores(model, real, draws, seed)
ForecastScores(
    real::Events, gaps::AbstractMatrix; mark_chances::Union{AbstractVector,Nothing}=nothing
) =
    Low.forecast_scores_new(real, gaps, mark_chances)
Base.getindex(scores::ForecastScores, name::Symbol) = Low.forecast_scores_value(scores, name)

"""
The result of [`evaluate`](@ref). `evaluation[:w1]` is `(; value, standard_error, floor, matched)`,
with `missing` where the data give none; `evaluation[:w1, :floor]` throws with the reason.
"""
const Evaluation = Handle{:evaluation}

"""
    evaluate(real, generated; train, forecasts, seed=0, block, replicates, permutations)

Every metric with its error bar and noise floor, the two-sample test, and the check for copies.
"""
evaluate(
    real::Events, generated::Events;
    train::Union{Events,Nothing}=nothing, forecasts::Union{ForecastScores,Nothing}=nothing,
    options...,
) = Low.evaluate(real, generated, train, forecasts, resampling(; options...)...)

function or_missing(figure)
    try
        return figure()
    catch error
        error isa CadlagError && error.code == :undefined || rethrow()
        return missing
    end
end

Base.keys(::Evaluation) = keys(Low.METRIC)
Base.getindex(evaluation::Evaluation, name::Symbol, part::Symbol) =
    Low.evaluation_score(evaluation, name, part)
Base.getindex(evaluation::Evaluation, name::Symbol) =
    NamedTuple{keys(Low.SCORE)}(
        map(part -> or_missing(() -> evaluation[name, part]), keys(Low.SCORE))
    )
json(evaluation::Evaluation) = Low.evaluation_json(evaluation)::String

"The p-value of the two-sample test."
p_value(evaluation::Evaluation) = Low.evaluation_p_value(evaluation)

facts(evaluation::Evaluation) = (; p_value=or_missing(() -> p_value(evaluation)))

function Base.show(io::IO, ::MIME"text/plain", evaluation::Evaluation)
    show(io, evaluation)
    isopen(evaluation) || return nothing
    row(name, cells) = print(io, "\n ", rpad(name, 22), lpad.(cells, 16)...)
    row("", keys(Low.SCORE))
    for name in keys(evaluation)
        figures = values(evaluation[name])
        ismissing(first(figures)) ||
            row(name, (ismissing(own) ? "" : round(own; sigdigits=4) for own in figures))
    end
    return nothing
end

"`(; mean_rank, relative_score)` of generators whose samples have one size."
compare(evaluations::AbstractVector{Evaluation}) =
    NamedTuple{(:mean_rank, :relative_score)}(Low.evaluation_compare(evaluations))
