# Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT.

const VERSION_WANTED = "0.1.0"
const SONAME = "libcadlag.so.0.1"
const REMEDY = "Install cadlag 0.1.0 from its release archive or with `cargo cinstall`. Then put the folder of libcadlag.so.0.1 on LD_LIBRARY_PATH, or set CADLAG_LIBRARY to that file."

const ANCHOR = (
    # The embedded path stops at the last event.
    free = Int32(0),
    # The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
    residual = Int32(1),
    # The path goes on to that vertex and then to `(horizon, 0)`.
    closed = Int32(2),
)

const ERROR = (
    # An argument is outside what the call accepts.
    invalid = Int32(1),
    # The request is past a stated limit, or would not fit in memory.
    too_large = Int32(2),
    # A file could not be read or written.
    io = Int32(3),
    # A file is damaged, or is not of the kind that was expected.
    format = Int32(4),
    # A back end is missing, or failed.
    backend = Int32(5),
    # The data do not define the figure.
    undefined = Int32(6),
    # The context was cancelled.
    cancelled = Int32(7),
    # A fault in cadlag itself.
    internal = Int32(8),
)

const METRIC = (
    # The energy distance over the squared horizon. docs/evaluation.md defines each metric.
    energy = Int32(0),
    # Exact W1 over the squared horizon.
    w1 = Int32(1),
    # The distance between expected signatures.
    sig_w1 = Int32(2),
    # The distance between the histograms of the log gaps.
    l_log_tau = Int32(3),
    # The distance between the rates over time.
    l_lambda = Int32(4),
    # The difference in the correlation of gaps by position.
    pcd = Int32(5),
    # The difference in the autocorrelation of gaps.
    acd = Int32(6),
    # The distance between the shares of the marks.
    mark_frequency = Int32(7),
    # The distance between the laws of a mark given the one before it.
    mark_transition = Int32(8),
    # The cross-entropy of the real marks under the generated transitions.
    mark_cross_entropy = Int32(9),
    # The CRPS of the next gap. This and the metrics after it score forecasts.
    crps = Int32(10),
    # The CRPS with draws cut at the horizon, and with the censored gaps.
    censored_crps = Int32(11),
    # The mean absolute error of the draws.
    mae = Int32(12),
    # The absolute error of their median.
    mae_med = Int32(13),
    # The squared error of their mean.
    mse_mean = Int32(14),
    # The cross-entropy of the forecasts of the marks.
    forecast_cross_entropy = Int32(15),
)

const SCORE = (
    # A metric's value, which `cadlag_evaluate` worked out between the two whole samples.
    value = Int32(0),
    # Its bootstrap standard error.
    standard_error = Int32(1),
    # Its value between two real samples.
    floor = Int32(2),
    # Its value between real and generated samples of the floor's sizes.
    matched = Int32(3),
)

const BACKEND = (
    # Fused SIMD code inside the library. It needs nothing else.
    native = Int32(0),
    # ONNX Runtime on the CPU. The variable `CADLAG_ONNXRUNTIME` names its library.
    onnx_cpu = Int32(1),
    # ONNX Runtime's CUDA provider.
    onnx_cuda = Int32(2),
)

const LINK = (
    # The intensity is the baseline plus the kernels, none of which may be negative.
    linear = Int32(0),
    # It is that sum `x`, or 0 where `x` is negative.
    relu = Int32(1),
    # It is `scale * ln(1 + exp(x / scale))`.
    softplus = Int32(2),
)

const BASIS = (
    # The signature: an entry for each word.
    words = Int32(0),
    # The log-signature's coefficients at the Lyndon words.
    lyndon_words = Int32(1),
    # The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
    lyndon_brackets = Int32(2),
)

const TRANSFORM = (
    # Starts each path at the origin. It is applied first.
    base_point = UInt32(1),
    # Doubles the channels: first the lagging copy, then the leading one.
    lead_lag = UInt32(2),
    # Appends a channel that rises evenly from 0 to 1. It is applied last.
    time = UInt32(4),
)

const CLOCK = (
    # Time counts from the start of one window, and ends at the model's horizon.
    window = Int32(0),
    # Time has no end: the model sees it through windows that start later and later.
    rolling = Int32(1),
)

# A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
# thread. No result depends on the number of threads. In a forked child it works on one thread.
is_exclusive(::Handle{:context}) = false
destroy(own::Handle{:context}) = @ccall library.cadlag_context_free(own::Ptr{Cvoid})::Cvoid

# An intervention on the hidden processes, which are in deviations from their mean.
is_exclusive(::Handle{:edit}) = false
destroy(own::Handle{:edit}) = @ccall library.cadlag_edit_free(own::Ptr{Cvoid})::Cvoid

# Every metric with its error bar and noise floor, the test, and the check for copies.
is_exclusive(::Handle{:evaluation}) = false
destroy(own::Handle{:evaluation}) = @ccall library.cadlag_evaluation_free(own::Ptr{Cvoid})::Cvoid

# Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
is_exclusive(::Handle{:events}) = false
destroy(own::Handle{:events}) = @ccall library.cadlag_events_free(own::Ptr{Cvoid})::Cvoid

# A fitted Hawkes process, with what the fit says about itself.
is_exclusive(::Handle{:fit}) = false
destroy(own::Handle{:fit}) = @ccall library.cadlag_fit_free(own::Ptr{Cvoid})::Cvoid

# The one-step scores of a forecaster on real sequences.
is_exclusive(::Handle{:forecast_scores}) = false
destroy(own::Handle{:forecast_scores}) = @ccall library.cadlag_forecast_scores_free(own::Ptr{Cvoid})::Cvoid

# A trained MUTATE model.
is_exclusive(::Handle{:mutate}) = false
destroy(own::Handle{:mutate}) = @ccall library.cadlag_mutate_free(own::Ptr{Cvoid})::Cvoid

# Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
# made allocates nothing, except for an error, after which it is as it was.
is_exclusive(::Handle{:mutate_stream}) = true
destroy(own::Handle{:mutate_stream}) = @ccall library.cadlag_mutate_stream_free(own::Ptr{Cvoid})::Cvoid

# A point process. A `_with_` call makes a new one with one more part, and leaves the old as it is.
is_exclusive(::Handle{:process}) = false
destroy(own::Handle{:process}) = @ccall library.cadlag_process_free(own::Ptr{Cvoid})::Cvoid

# A process that takes events as they come. It belongs to one thread at a time, and once made
# allocates nothing, except for an error.
is_exclusive(::Handle{:process_stream}) = true
destroy(own::Handle{:process_stream}) = @ccall library.cadlag_process_stream_free(own::Ptr{Cvoid})::Cvoid

# A kind of signature, prepared once for any number of batches. Its calls take paths as
# `cadlag_signature_f64` does, with the plan's channels.
is_exclusive(::Handle{:signature_plan}) = false
destroy(own::Handle{:signature_plan}) = @ccall library.cadlag_signature_plan_free(own::Ptr{Cvoid})::Cvoid

# `cadlag_signature_stream_f64` in single precision.
is_exclusive(::Handle{:signature_stream_f32}) = true
destroy(own::Handle{:signature_stream_f32}) = @ccall library.cadlag_signature_stream_f32_free(own::Ptr{Cvoid})::Cvoid

# The signature of the points so far, or of the last few. It belongs to one thread at a time,
# and once made it never allocates.
is_exclusive(::Handle{:signature_stream_f64}) = true
destroy(own::Handle{:signature_stream_f64}) = @ccall library.cadlag_signature_stream_f64_free(own::Ptr{Cvoid})::Cvoid

# A trained SigTPP model.
is_exclusive(::Handle{:sigtpp}) = false
destroy(own::Handle{:sigtpp}) = @ccall library.cadlag_sigtpp_free(own::Ptr{Cvoid})::Cvoid

# Follows one sequence, on the native back end. It belongs to one thread at a time. Once made it
# neither locks nor allocates, except for an error, after which it is as it was. Every forecast is
# given that no event has come since the last one, until now.
is_exclusive(::Handle{:sigtpp_stream}) = true
destroy(own::Handle{:sigtpp_stream}) = @ccall library.cadlag_sigtpp_stream_free(own::Ptr{Cvoid})::Cvoid

# Settings of an evaluation. Set `size`, and leave 0 what you do not need.
struct EvaluateOptions
    size::Csize_t
    seed::UInt64
    block::Int
    replicates::Int
    permutations::Int
end

# Settings of `CADLAG_BACKEND_ONNX_CUDA`. Set `size`, and leave 0 what you do not need.
struct OpenOptions
    size::Csize_t
    memory_limit::Int
    device::UInt32
end

# What is known beside the frames. Where one is asked for, NULL means no inputs and environment 0.
struct Given
    size::Csize_t
    inputs::Ptr{Float32}
    inputs_len::Int
    environment::Int
end

# Settings of a fit. Set `size`, and leave 0 what you do not need.
struct FitOptions
    size::Csize_t
    terms::Int
    penalty::Float64
    decay::Ptr{Float64}
    decay_len::Int
    edges::Ptr{UInt8}
    edges_len::Int
    per_pair::Int32
end

@doc raw"""
Makes a context with `threads` threads; 0 means one for each core.
"""
function context_new(threads)
    threads_ = natural(Int, threads, "threads")
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_context_new(threads_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:context}, out_[])
end

@doc raw"""
A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
the context, and a signal handler may set it.
"""
function context_share(parent::Union{Handle{:context},Nothing}, interrupt)
    parent_ = parent
    interrupt_ = interrupt
    out_ = Ref(C_NULL)
    holding(parent_) do
        status = @ccall gc_safe=true library.cadlag_context_share(something(parent_, C_NULL)::Ptr{Cvoid}, interrupt_::Ptr{Cvoid}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:context}, out_[])
    end
end

@doc raw"""
While `cancelled` is not 0, running and later calls on the context end with
`CADLAG_ERROR_CANCELLED`. Any thread may call this.
"""
@inline function context_set_cancelled(context::Handle{:context}, cancelled)
    context_ = context
    cancelled_ = convert(Int32, cancelled)
    acquire(context_)
    status = @ccall library.cadlag_context_set_cancelled(context_::Ptr{Cvoid}, cancelled_::Int32)::Cvoid
    release(context_)
    nothing
end

@doc raw"""
The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
`points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
"""
@inline function events_embed(events::Handle{:events}, anchor)
    events_ = events
    anchor_ = choice(ANCHOR, anchor, "anchor")
    points_ = Array{Float64}(undef, 2, events_len(events) + events_count(events) + Int(anchor_) * events_count(events))
    offsets_ = Array{Int}(undef, events_count(events) + 1)
    points_len_ = entries(points_)
    offsets_len_ = entries(offsets_)
    acquire(events_)
    status = @ccall library.cadlag_events_embed(events_::Ptr{Cvoid}, anchor_::Int32, points_::Ptr{Float64}, points_len_::Int, offsets_::Ptr{Int}, offsets_len_::Int)::Ptr{Cvoid}
    release(events_)
    check(status)
    points_, offsets_
end

@doc raw"""
The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
"""
function events_from_embedding(points, offsets)
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, 2, Int(len_))
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_events_from_embedding(points_::Ptr{Float64}, len_::Int, offsets_::Ptr{Int}, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:events}, out_[])
end

@doc raw"""
The bins and the marks of `cadlag_events_bin`.
"""
@inline function events_bin_shape(events::Handle{:events}, width)
    events_ = events
    width_ = convert(Float64, width)
    bins_ = Ref(zero(Int))
    marks_ = Ref(zero(Int))
    acquire(events_)
    status = @ccall library.cadlag_events_bin_shape(events_::Ptr{Cvoid}, width_::Float64, bins_::Ptr{Int}, marks_::Ptr{Int})::Ptr{Cvoid}
    release(events_)
    check(status)
    bins_[], marks_[]
end

@doc raw"""
Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
"""
@inline function events_bin(events::Handle{:events}, width, bins, marks, into=nothing)
    events_ = events
    width_ = convert(Float64, width)
    bins_ = natural(Int, bins, "bins")
    marks_ = natural(Int, marks, "marks")
    out_ = isnothing(into) ? Array{UInt32}(undef, Int(marks_), Int(bins_), events_count(events)) : output(UInt32, into, Int(marks_), Int(bins_), events_count(events))
    out_len_ = entries(out_)
    acquire(events_)
    status = @ccall library.cadlag_events_bin(events_::Ptr{Cvoid}, width_::Float64, out_::Ptr{UInt32}, out_len_::Int)::Ptr{Cvoid}
    release(events_)
    check(status)
    out_
end

@doc raw"""
One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
"""
function metric(metric, real::Handle{:events}, generated::Handle{:events})
    context_ = current_context()
    metric_ = choice(METRIC, metric, "metric")
    real_ = real
    generated_ = generated
    out_ = Ref(zero(Float64))
    holding(context_, real_, generated_) do
        status = @ccall gc_safe=true library.cadlag_metric(context_::Ptr{Cvoid}, metric_::Int32, real_::Ptr{Cvoid}, generated_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
"""
function two_sample_test(real::Handle{:events}, generated::Handle{:events}, seed, block, replicates, permutations)
    context_ = current_context()
    real_ = real
    generated_ = generated
    seed_ = natural(UInt64, seed, "seed")
    block_ = natural(Int, block, "block")
    replicates_ = natural(Int, replicates, "replicates")
    permutations_ = natural(Int, permutations, "permutations")
    out_ = Ref(zero(Float64))
    holding(context_, real_, generated_) do
        status = @ccall gc_safe=true library.cadlag_two_sample_test(context_::Ptr{Cvoid}, real_::Ptr{Cvoid}, generated_::Ptr{Cvoid}, EvaluateOptions(sizeof(EvaluateOptions), seed_, block_, replicates_, permutations_)::Ref{EvaluateOptions}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
For each sequence of `queries`, `d_N` to the nearest one of `train`.
"""
function nearest_distances(queries::Handle{:events}, train::Handle{:events}, into=nothing)
    context_ = current_context()
    queries_ = queries
    train_ = train
    out_ = isnothing(into) ? Array{Float64}(undef, events_count(queries)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    holding(context_, queries_, train_) do
        status = @ccall gc_safe=true library.cadlag_nearest_distances(context_::Ptr{Cvoid}, queries_::Ptr{Cvoid}, train_::Ptr{Cvoid}, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
Each sequence may end with one more row, for its censored gap. An infinite draw says that no
event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
"""
function forecast_scores_new(real::Handle{:events}, gaps, mark_chances)
    context_ = current_context()
    real_ = real
    gaps_ = input(Float64, Val(2), gaps, "gaps")
    mark_chances_ = isnothing(mark_chances) ? nothing : input(Float64, Val(1), mark_chances, "mark_chances")
    rows_ = c_extent(gaps_, 0)
    draws_ = c_extent(gaps_, 1)
    mark_chances_len_ = c_extent(mark_chances_, 0)
    ensure_size(gaps_, "gaps", false, Int(draws_), Int(rows_))
    out_ = Ref(C_NULL)
    holding(context_, real_) do
        status = @ccall gc_safe=true library.cadlag_forecast_scores_new(context_::Ptr{Cvoid}, real_::Ptr{Cvoid}, gaps_::Ptr{Float64}, rows_::Int, draws_::Int, something(mark_chances_, C_NULL)::Ptr{Float64}, mark_chances_len_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:forecast_scores}, out_[])
    end
end

@doc raw"""
Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
"""
function sigtpp_forecast_scores(model::Handle{:sigtpp}, real::Handle{:events}, draws, seed)
    context_ = current_context()
    model_ = model
    real_ = real
    draws_ = natural(Int, draws, "draws")
    seed_ = natural(UInt64, seed, "seed")
    out_ = Ref(C_NULL)
    holding(context_, model_, real_) do
        status = @ccall gc_safe=true library.cadlag_sigtpp_forecast_scores(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, real_::Ptr{Cvoid}, draws_::Int, seed_::UInt64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:forecast_scores}, out_[])
    end
end

@doc raw"""
One of the metrics from `CADLAG_METRIC_CRPS` on.
"""
@inline function forecast_scores_value(scores::Handle{:forecast_scores}, metric)
    scores_ = scores
    metric_ = choice(METRIC, metric, "metric")
    out_ = Ref(zero(Float64))
    acquire(scores_)
    status = @ccall library.cadlag_forecast_scores_value(scores_::Ptr{Cvoid}, metric_::Int32, out_::Ptr{Float64})::Ptr{Cvoid}
    release(scores_)
    check(status)
    out_[]
end

@doc raw"""
Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
may be NULL.
"""
function evaluate(real::Handle{:events}, generated::Handle{:events}, train::Union{Handle{:events},Nothing}, forecasts::Union{Handle{:forecast_scores},Nothing}, seed, block, replicates, permutations)
    context_ = current_context()
    real_ = real
    generated_ = generated
    train_ = train
    forecasts_ = forecasts
    seed_ = natural(UInt64, seed, "seed")
    block_ = natural(Int, block, "block")
    replicates_ = natural(Int, replicates, "replicates")
    permutations_ = natural(Int, permutations, "permutations")
    out_ = Ref(C_NULL)
    holding(context_, real_, generated_, train_, forecasts_) do
        status = @ccall gc_safe=true library.cadlag_evaluate(context_::Ptr{Cvoid}, real_::Ptr{Cvoid}, generated_::Ptr{Cvoid}, something(train_, C_NULL)::Ptr{Cvoid}, something(forecasts_, C_NULL)::Ptr{Cvoid}, EvaluateOptions(sizeof(EvaluateOptions), seed_, block_, replicates_, permutations_)::Ref{EvaluateOptions}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:evaluation}, out_[])
    end
end

@doc raw"""
One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
"""
@inline function evaluation_score(evaluation::Handle{:evaluation}, metric, score)
    evaluation_ = evaluation
    metric_ = choice(METRIC, metric, "metric")
    score_ = choice(SCORE, score, "score")
    out_ = Ref(zero(Float64))
    acquire(evaluation_)
    status = @ccall library.cadlag_evaluation_score(evaluation_::Ptr{Cvoid}, metric_::Int32, score_::Int32, out_::Ptr{Float64})::Ptr{Cvoid}
    release(evaluation_)
    check(status)
    out_[]
end

@doc raw"""
The p-value of the two-sample test.
"""
@inline function evaluation_p_value(evaluation::Handle{:evaluation})
    evaluation_ = evaluation
    out_ = Ref(zero(Float64))
    acquire(evaluation_)
    status = @ccall library.cadlag_evaluation_p_value(evaluation_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
    release(evaluation_)
    check(status)
    out_[]
end

@doc raw"""
Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
"""
function evaluation_json(evaluation::Handle{:evaluation})
    evaluation_ = evaluation
    holding(evaluation_) do
        status = @ccall library.cadlag_evaluation_json(evaluation_::Ptr{Cvoid})::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
"""
function evaluation_compare(evaluations)
    evaluations_ = collect(Handle{:evaluation}, evaluations)
    count_ = c_extent(evaluations_, 0)
    mean_ranks_ = Array{Float64}(undef, Int(count_))
    relative_scores_ = Array{Float64}(undef, Int(count_))
    holding(evaluations_...) do
        status = @ccall library.cadlag_evaluation_compare([own.pointer for own in evaluations_]::Ptr{Ptr{Cvoid}}, count_::Int, mean_ranks_::Ptr{Float64}, relative_scores_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        mean_ranks_, relative_scores_
    end
end

@doc raw"""
Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
`offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
"""
function events_new(times, marks, offsets, horizon)
    times_ = input(Float64, Val(1), times, "times")
    marks_ = isnothing(marks) ? nothing : input(Int32, Val(1), from_one.(Int32, marks, "marks"), "marks")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    horizon_ = convert(Float64, horizon)
    len_ = c_extent(times_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(marks_, "marks", false, Int(len_))
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_events_new(times_::Ptr{Float64}, something(marks_, C_NULL)::Ptr{Int32}, len_::Int, offsets_::Ptr{Int}, count_::Int, horizon_::Float64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status, true)
    adopt(Handle{:events}, out_[])
end

@doc raw"""
Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
"""
function events_from_rows(times, marks, sequences, base, horizons, labels, unit)
    times_ = input(Float64, Val(1), times, "times")
    marks_ = isnothing(marks) ? nothing : input(Int32, Val(1), marks, "marks")
    sequences_ = isnothing(sequences) ? nothing : input(Int32, Val(1), sequences, "sequences")
    base_ = convert(Int32, base)
    horizons_ = input(Float64, Val(1), horizons, "horizons")
    labels_ = String[String(own) for own in labels]
    unit_ = isnothing(unit) ? nothing : String(unit)
    label_count_ = c_extent(labels_, 0)
    len_ = c_extent(times_, 0)
    count_ = c_extent(horizons_, 0)
    ensure_size(marks_, "marks", false, Int(len_))
    ensure_size(sequences_, "sequences", false, Int(len_))
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_events_from_rows(times_::Ptr{Float64}, something(marks_, C_NULL)::Ptr{Int32}, something(sequences_, C_NULL)::Ptr{Int32}, len_::Int, base_::Int32, horizons_::Ptr{Float64}, count_::Int, labels_::Ptr{Cstring}, label_count_::Int, something(unit_, C_NULL)::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:events}, out_[])
end

@doc raw"""
Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
subtracted before the times become seconds, so epoch stamps lose nothing.
"""
function events_from_nanoseconds(stamps, marks, offsets, origins, horizon)
    stamps_ = input(Int64, Val(1), stamps, "stamps")
    marks_ = isnothing(marks) ? nothing : input(Int32, Val(1), from_one.(Int32, marks, "marks"), "marks")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    origins_ = input(Int64, Val(1), origins, "origins")
    horizon_ = convert(Int64, horizon)
    len_ = c_extent(stamps_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(marks_, "marks", false, Int(len_))
    ensure_size(origins_, "origins", false, Int(count_))
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_events_from_nanoseconds(stamps_::Ptr{Int64}, something(marks_, C_NULL)::Ptr{Int32}, len_::Int, offsets_::Ptr{Int}, origins_::Ptr{Int64}, count_::Int, horizon_::Int64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status, true)
    adopt(Handle{:events}, out_[])
end

@doc raw"""
A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
NULL for none.
"""
function events_with_names(events::Handle{:events}, labels, unit)
    events_ = events
    labels_ = String[String(own) for own in labels]
    unit_ = isnothing(unit) ? nothing : String(unit)
    label_count_ = c_extent(labels_, 0)
    out_ = Ref(C_NULL)
    holding(events_) do
        status = @ccall gc_safe=true library.cadlag_events_with_names(events_::Ptr{Cvoid}, labels_::Ptr{Cstring}, label_count_::Int, something(unit_, C_NULL)::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
A copy of the `chosen` sequences, in that order.
"""
function events_select(events::Handle{:events}, chosen)
    events_ = events
    chosen_ = input(Int, Val(1), from_one.(Int, chosen, "chosen"), "chosen")
    count_ = c_extent(chosen_, 0)
    out_ = Ref(C_NULL)
    holding(events_) do
        status = @ccall gc_safe=true library.cadlag_events_select(events_::Ptr{Cvoid}, chosen_::Ptr{Int}, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status, true)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
"""
function events_load(path)
    path_ = String(path)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_events_load(path_::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:events}, out_[])
end

@doc raw"""
Writes an event file, whole or not at all. `path` is UTF-8.
"""
function events_save(events::Handle{:events}, path)
    events_ = events
    path_ = String(path)
    holding(events_) do
        status = @ccall library.cadlag_events_save(events_::Ptr{Cvoid}, path_::Cstring)::Ptr{Cvoid}
        check(status)
    end
end

@doc raw"""
The number of sequences; 0 for NULL.
"""
@inline function events_count(events::Handle{:events})
    events_ = events
    acquire(events_)
    status = @ccall library.cadlag_events_count(events_::Ptr{Cvoid})::Int
    release(events_)
    status
end

@doc raw"""
The number of events in all sequences together; 0 for NULL.
"""
@inline function events_len(events::Handle{:events})
    events_ = events
    acquire(events_)
    status = @ccall library.cadlag_events_len(events_::Ptr{Cvoid})::Int
    release(events_)
    status
end

@doc raw"""
The memory that the events take, for a host's garbage collector; 0 for NULL.
"""
@inline function events_bytes(events::Handle{:events})
    events_ = events
    acquire(events_)
    status = @ccall library.cadlag_events_bytes(events_::Ptr{Cvoid})::Int
    release(events_)
    status
end

@doc raw"""
Where each sequence starts, and then the total: `count + 1` entries.
"""
function events_offsets(events::Handle{:events})
    events_ = events
    holding(events_) do
        status = @ccall library.cadlag_events_offsets(events_::Ptr{Cvoid})::Ptr{Int}
        copy_lent(status, events_count(events) + 1, 0)
    end
end

@doc raw"""
The times of all sequences, one after the other: `len` entries.
"""
function events_times(events::Handle{:events})
    events_ = events
    holding(events_) do
        status = @ccall library.cadlag_events_times(events_::Ptr{Cvoid})::Ptr{Float64}
        copy_lent(status, events_len(events), 0)
    end
end

@doc raw"""
The mark of each time, or NULL if the events have none.
"""
function events_marks(events::Handle{:events})
    events_ = events
    holding(events_) do
        status = @ccall library.cadlag_events_marks(events_::Ptr{Cvoid})::Ptr{Int32}
        copy_lent(status, events_len(events), 1)
    end
end

@doc raw"""
Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
"""
@inline function events_sequences(events::Handle{:events}, base, into=nothing)
    events_ = events
    base_ = convert(Int32, base)
    out_ = isnothing(into) ? Array{Int32}(undef, events_len(events)) : output(Int32, Val(1), into)
    out_len_ = entries(out_)
    acquire(events_)
    status = @ccall library.cadlag_events_sequences(events_::Ptr{Cvoid}, base_::Int32, out_::Ptr{Int32}, out_len_::Int)::Ptr{Cvoid}
    release(events_)
    check(status)
    out_
end

@doc raw"""
Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
says that this is not known.
"""
@inline function events_origin(events::Handle{:events}, sequence)
    events_ = events
    sequence_ = from_one(Int, sequence, "sequence")
    out_ = Ref(zero(Int64))
    acquire(events_)
    status = @ccall library.cadlag_events_origin(events_::Ptr{Cvoid}, sequence_::Int, out_::Ptr{Int64})::Ptr{Cvoid}
    release(events_)
    check(status, true)
    out_[]
end

@doc raw"""
The horizon of each sequence: `count` entries.
"""
function events_horizons(events::Handle{:events})
    events_ = events
    holding(events_) do
        status = @ccall library.cadlag_events_horizons(events_::Ptr{Cvoid})::Ptr{Float64}
        copy_lent(status, events_count(events), 0)
    end
end

@doc raw"""
The name of `mark`, or NULL if it has none.
"""
function events_label(events::Handle{:events}, mark)
    events_ = events
    mark_ = from_one(Int32, mark, "mark")
    holding(events_) do
        status = @ccall library.cadlag_events_label(events_::Ptr{Cvoid}, mark_::Int32)::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
The unit of time, or NULL if it is not known.
"""
function events_unit(events::Handle{:events})
    events_ = events
    holding(events_) do
        status = @ccall library.cadlag_events_unit(events_::Ptr{Cvoid})::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
The library's version, as `major.minor.patch`.
"""
function version()
    status = @ccall library.cadlag_version()::Cstring
    status == C_NULL ? nothing : unsafe_string(status)
end

@doc raw"""
Fails unless this library can serve a program that was written for version `wanted`. Pass
`CADLAG_VERSION`.
"""
function version_check(wanted)
    wanted_ = String(wanted)
    status = @ccall library.cadlag_version_check(wanted_::Cstring)::Ptr{Cvoid}
    check(status)
end

@doc raw"""
Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
from a failed allocation of their own.
"""
function memory_check(bytes)
    bytes_ = convert(Float64, bytes)
    status = @ccall library.cadlag_memory_check(bytes_::Float64)::Ptr{Cvoid}
    check(status)
end

@doc raw"""
`d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
in every distance, both samples must share one horizon.
"""
function distance_matrix(first::Handle{:events}, second::Handle{:events}, into=nothing)
    context_ = current_context()
    first_ = first
    second_ = second
    out_ = isnothing(into) ? Array{Float64}(undef, events_count(second), events_count(first)) : output(Float64, into, events_count(second), events_count(first))
    out_len_ = entries(out_)
    holding(context_, first_, second_) do
        status = @ccall gc_safe=true library.cadlag_distance_matrix(context_::Ptr{Cvoid}, first_::Ptr{Cvoid}, second_::Ptr{Cvoid}, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
squared horizon.
"""
function energy_distance(first::Handle{:events}, second::Handle{:events})
    context_ = current_context()
    first_ = first
    second_ = second
    out_ = Ref(zero(Float64))
    holding(context_, first_, second_) do
        status = @ccall gc_safe=true library.cadlag_energy_distance(context_::Ptr{Cvoid}, first_::Ptr{Cvoid}, second_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
"""
function wasserstein(first::Handle{:events}, second::Handle{:events})
    context_ = current_context()
    first_ = first
    second_ = second
    out_ = Ref(zero(Float64))
    holding(context_, first_, second_) do
        status = @ccall gc_safe=true library.cadlag_wasserstein(context_::Ptr{Cvoid}, first_::Ptr{Cvoid}, second_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
"""
function sig_w1(first::Handle{:events}, second::Handle{:events})
    context_ = current_context()
    first_ = first
    second_ = second
    out_ = Ref(zero(Float64))
    holding(context_, first_, second_) do
        status = @ccall gc_safe=true library.cadlag_sig_w1(context_::Ptr{Cvoid}, first_::Ptr{Cvoid}, second_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
"""
function mutate_open(path, backend, memory_limit, device)
    path_ = String(path)
    backend_ = choice(BACKEND, backend, "backend")
    memory_limit_ = natural(Int, memory_limit, "memory_limit")
    device_ = natural(UInt32, device, "device")
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_mutate_open(path_::Cstring, backend_::Int32, OpenOptions(sizeof(OpenOptions), memory_limit_, device_)::Ref{OpenOptions}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:mutate}, out_[])
end

@doc raw"""
The numbers in a frame; 0 for NULL.
"""
@inline function mutate_channels(model::Handle{:mutate})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_mutate_channels(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The hidden processes; 0 for NULL.
"""
@inline function mutate_latents(model::Handle{:mutate})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_mutate_latents(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The known inputs; 0 for NULL.
"""
@inline function mutate_inputs(model::Handle{:mutate})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_mutate_inputs(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The steps of the past that drive a process; 0 for NULL.
"""
@inline function mutate_lags(model::Handle{:mutate})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_mutate_lags(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The environments, the reference included; 0 for NULL.
"""
@inline function mutate_environments(model::Handle{:mutate})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_mutate_environments(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The settings, the names and all findings as JSON. It lives as long as the model, and is empty
for NULL.
"""
function mutate_json(model::Handle{:mutate})
    model_ = model
    holding(model_) do
        status = @ccall library.cadlag_mutate_json(model_::Ptr{Cvoid})::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
The latents of each frame. Both lengths count numbers.
"""
function mutate_encode(model::Handle{:mutate}, frames, into=nothing)
    context_ = current_context()
    model_ = model
    frames_ = input(Float32, Val(2), frames, "frames")
    len_ = c_extent(frames_, 0)
    ensure_size(frames_, "frames", false, mutate_channels(model), Int(len_))
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_latents(model), Int(len_)) : output(Float32, into, mutate_latents(model), Int(len_))
    frames_len_ = entries(frames_)
    out_len_ = entries(out_)
    holding(context_, model_) do
        status = @ccall gc_safe=true library.cadlag_mutate_encode(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, frames_::Ptr{Float32}, frames_len_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The frame of each row of latents.
"""
function mutate_decode(model::Handle{:mutate}, latents, into=nothing)
    context_ = current_context()
    model_ = model
    latents_ = input(Float32, Val(2), latents, "latents")
    len_ = c_extent(latents_, 0)
    ensure_size(latents_, "latents", false, mutate_latents(model), Int(len_))
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_channels(model), Int(len_)) : output(Float32, into, mutate_channels(model), Int(len_))
    latents_len_ = entries(latents_)
    out_len_ = entries(out_)
    holding(context_, model_) do
        status = @ccall gc_safe=true library.cadlag_mutate_decode(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, latents_::Ptr{Float32}, latents_len_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
entries, and counts frames. Before a trial, latents and inputs count as 0.
"""
function mutate_intensity(model::Handle{:mutate}, latents, offsets, inputs, environment, into=nothing)
    context_ = current_context()
    model_ = model
    latents_ = input(Float32, Val(2), latents, "latents")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(2), inputs, "inputs")
    environment_ = from_one(Int, environment, "environment")
    len_ = c_extent(latents_, 0)
    count_ = c_extent(offsets_, 0) - 1
    input_frames_ = c_extent(inputs_, 0)
    ensure_size(latents_, "latents", false, mutate_latents(model), Int(len_))
    ensure_size(inputs_, "inputs", false, mutate_inputs(model), Int(input_frames_))
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_latents(model), Int(len_)) : output(Float32, into, mutate_latents(model), Int(len_))
    latents_len_ = entries(latents_)
    inputs_len_ = entries(inputs_)
    out_len_ = entries(out_)
    holding(context_, model_) do
        status = GC.@preserve inputs_ @ccall gc_safe=true library.cadlag_mutate_intensity(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, latents_::Ptr{Float32}, latents_len_::Int, offsets_::Ptr{Int}, count_::Int, Given(sizeof(Given), address(inputs_), inputs_len_, environment_)::Ref{Given}, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status, true)
        out_
    end
end

@doc raw"""
Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
it also writes each process's error of forecast, in its own deviations.
"""
function mutate_score(model::Handle{:mutate}, frames, offsets, inputs, environment, want_innovations::Bool)
    context_ = current_context()
    model_ = model
    frames_ = input(Float32, Val(2), frames, "frames")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(2), inputs, "inputs")
    environment_ = from_one(Int, environment, "environment")
    len_ = c_extent(frames_, 0)
    count_ = c_extent(offsets_, 0) - 1
    input_frames_ = c_extent(inputs_, 0)
    ensure_size(frames_, "frames", false, mutate_channels(model), Int(len_))
    ensure_size(inputs_, "inputs", false, mutate_inputs(model), Int(input_frames_))
    innovations_ = !want_innovations ? nothing : Array{Float32}(undef, mutate_latents(model), Int(len_))
    out_ = Array{Float32}(undef, Int(len_))
    frames_len_ = entries(frames_)
    inputs_len_ = entries(inputs_)
    innovations_len_ = entries(innovations_)
    out_len_ = entries(out_)
    holding(context_, model_) do
        status = GC.@preserve inputs_ @ccall gc_safe=true library.cadlag_mutate_score(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, frames_::Ptr{Float32}, frames_len_::Int, offsets_::Ptr{Int}, count_::Int, Given(sizeof(Given), address(inputs_), inputs_len_, environment_)::Ref{Given}, something(innovations_, C_NULL)::Ptr{Float32}, innovations_len_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status, true)
        (want_innovations ? innovations_ : nothing), out_
    end
end

@doc raw"""
Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
"""
function mutate_simulate(model::Handle{:mutate}, history, inputs, environment, steps, seed, first, trials, into=nothing)
    context_ = current_context()
    model_ = model
    history_ = isnothing(history) ? nothing : input(Float32, Val(2), history, "history")
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(2), inputs, "inputs")
    environment_ = from_one(Int, environment, "environment")
    steps_ = natural(Int, steps, "steps")
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    trials_ = natural(Int, trials, "trials")
    known_ = c_extent(history_, 0)
    input_frames_ = c_extent(inputs_, 0)
    ensure_size(history_, "history", false, mutate_latents(model), Int(known_))
    ensure_size(inputs_, "inputs", false, mutate_inputs(model), Int(input_frames_))
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_latents(model), Int(steps_), Int(trials_)) : output(Float32, into, mutate_latents(model), Int(steps_), Int(trials_))
    history_len_ = entries(history_)
    inputs_len_ = entries(inputs_)
    out_len_ = entries(out_)
    holding(context_, model_) do
        status = GC.@preserve inputs_ @ccall gc_safe=true library.cadlag_mutate_simulate(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, something(history_, C_NULL)::Ptr{Float32}, history_len_::Int, Given(sizeof(Given), address(inputs_), inputs_len_, environment_)::Ref{Given}, steps_::Int, seed_::UInt64, first_::UInt64, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status, true)
        out_
    end
end

@doc raw"""
Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
"""
function mutate_intervene(model::Handle{:mutate}, history, inputs, environment, edits, steps, seed, first, trials, into=nothing)
    context_ = current_context()
    model_ = model
    history_ = isnothing(history) ? nothing : input(Float32, Val(2), history, "history")
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(2), inputs, "inputs")
    environment_ = from_one(Int, environment, "environment")
    edits_ = collect(Handle{:edit}, edits)
    steps_ = natural(Int, steps, "steps")
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    trials_ = natural(Int, trials, "trials")
    edits_len_ = c_extent(edits_, 0)
    known_ = c_extent(history_, 0)
    input_frames_ = c_extent(inputs_, 0)
    ensure_size(history_, "history", false, mutate_latents(model), Int(known_))
    ensure_size(inputs_, "inputs", false, mutate_inputs(model), Int(input_frames_))
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_latents(model), Int(steps_), Int(trials_)) : output(Float32, into, mutate_latents(model), Int(steps_), Int(trials_))
    history_len_ = entries(history_)
    inputs_len_ = entries(inputs_)
    out_len_ = entries(out_)
    holding(context_, model_, edits_...) do
        status = GC.@preserve inputs_ @ccall gc_safe=true library.cadlag_mutate_intervene(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, something(history_, C_NULL)::Ptr{Float32}, history_len_::Int, Given(sizeof(Given), address(inputs_), inputs_len_, environment_)::Ref{Given}, [own.pointer for own in edits_]::Ptr{Ptr{Cvoid}}, edits_len_::Int, steps_::Int, seed_::UInt64, first_::UInt64, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status, true)
        out_
    end
end

@doc raw"""
How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
are the last sources, and their first lag is the target's own step.
"""
@inline function mutate_kernel(model::Handle{:mutate}, environment, into=nothing)
    model_ = model
    environment_ = from_one(Int, environment, "environment")
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_latents(model) + mutate_inputs(model), mutate_latents(model), mutate_lags(model)) : output(Float32, into, mutate_latents(model) + mutate_inputs(model), mutate_latents(model), mutate_lags(model))
    out_len_ = entries(out_)
    acquire(model_)
    status = @ccall library.cadlag_mutate_kernel(model_::Ptr{Cvoid}, environment_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
    release(model_)
    check(status, true)
    transposed(out_)
end

@doc raw"""
Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
An edge is declared at a p-value of 0.01 or less.
"""
@inline function mutate_edges(model::Handle{:mutate}, environment)
    model_ = model
    environment_ = from_one(Int, environment, "environment")
    gain_ = Array{Float32}(undef, mutate_latents(model) + mutate_inputs(model), mutate_latents(model))
    p_values_ = Array{Float32}(undef, mutate_latents(model) + mutate_inputs(model), mutate_latents(model))
    len_ = entries(gain_)
    acquire(model_)
    status = @ccall library.cadlag_mutate_edges(model_::Ptr{Cvoid}, environment_::Int, gain_::Ptr{Float32}, p_values_::Ptr{Float32}, len_::Int)::Ptr{Cvoid}
    release(model_)
    check(status, true)
    transposed(gain_), transposed(p_values_)
end

@doc raw"""
Holds `process` at `value`.
"""
function edit_clamp(process, value)
    process_ = from_one(Int, process, "process")
    value_ = convert(Float32, value)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_edit_clamp(process_::Int, value_::Float32, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status, true)
    adopt(Handle{:edit}, out_[])
end

@doc raw"""
Adds `by` to `process` at each step.
"""
function edit_shift(process, by)
    process_ = from_one(Int, process, "process")
    by_ = convert(Float32, by)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_edit_shift(process_::Int, by_::Float32, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status, true)
    adopt(Handle{:edit}, out_[])
end

@doc raw"""
Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
"""
function edit_scale(target, source, factor)
    target_ = from_one(Int, target, "target")
    source_ = from_one(Int, source, "source")
    factor_ = convert(Float32, factor)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_edit_scale(target_::Int, source_::Int, factor_::Float32, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status, true)
    adopt(Handle{:edit}, out_[])
end

@doc raw"""
A stream with an empty past, under the dynamics of `environment`.
"""
function mutate_stream_new(model::Handle{:mutate}, environment)
    model_ = model
    environment_ = from_one(Int, environment, "environment")
    out_ = Ref(C_NULL)
    holding(model_) do
        status = @ccall gc_safe=true library.cadlag_mutate_stream_new(model_::Ptr{Cvoid}, environment_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status, true)
        adopt(Handle{:mutate_stream}, out_[])
    end
end

@doc raw"""
The hidden processes; 0 for NULL.
"""
@inline function mutate_stream_latents(stream::Handle{:mutate_stream})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_mutate_stream_latents(stream_::Ptr{Cvoid})::Int
    release(stream_)
    status
end

@doc raw"""
Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
scores the frame.
"""
@inline function mutate_stream_push(stream::Handle{:mutate_stream}, frame, inputs, want_log_likelihood::Bool, into=nothing)
    stream_ = stream
    frame_ = input(Float32, Val(1), frame, "frame")
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(1), inputs, "inputs")
    frame_len_ = c_extent(frame_, 0)
    inputs_len_ = c_extent(inputs_, 0)
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_stream_latents(stream)) : output(Float32, Val(1), into)
    log_likelihood_ = !want_log_likelihood ? nothing : Ref(zero(Float32))
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_mutate_stream_push(stream_::Ptr{Cvoid}, frame_::Ptr{Float32}, frame_len_::Int, something(inputs_, C_NULL)::Ptr{Float32}, inputs_len_::Int, out_::Ptr{Float32}, out_len_::Int, something(log_likelihood_, C_NULL)::Ptr{Float32})::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_, (want_log_likelihood ? log_likelihood_[] : nothing)
end

@doc raw"""
The mean of the next frame's latents, given that frame's inputs.
"""
@inline function mutate_stream_intensity(stream::Handle{:mutate_stream}, inputs, into=nothing)
    stream_ = stream
    inputs_ = isnothing(inputs) ? nothing : input(Float32, Val(1), inputs, "inputs")
    inputs_len_ = c_extent(inputs_, 0)
    out_ = isnothing(into) ? Array{Float32}(undef, mutate_stream_latents(stream)) : output(Float32, Val(1), into)
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_mutate_stream_intensity(stream_::Ptr{Cvoid}, something(inputs_, C_NULL)::Ptr{Float32}, inputs_len_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_
end

@doc raw"""
Forgets the past.
"""
@inline function mutate_stream_reset(stream::Handle{:mutate_stream})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_mutate_stream_reset(stream_::Ptr{Cvoid})::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
"""
function backend_check(backend, memory_limit, device)
    backend_ = choice(BACKEND, backend, "backend")
    memory_limit_ = natural(Int, memory_limit, "memory_limit")
    device_ = natural(UInt32, device, "device")
    status = @ccall library.cadlag_backend_check(backend_::Int32, OpenOptions(sizeof(OpenOptions), memory_limit_, device_)::Ref{OpenOptions})::Ptr{Cvoid}
    check(status)
end

@doc raw"""
A Hawkes process in which an event of mark `j` adds
`branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
An explosive process is refused.
"""
function hawkes_exponential_new(baseline, branching, decay)
    baseline_ = input(Float64, Val(1), baseline, "baseline")
    branching_ = input(Float64, Val(2), transposed(branching), "branching")
    decay_ = input(Float64, Val(2), transposed(decay), "decay")
    dimension_ = c_extent(baseline_, 0)
    ensure_size(branching_, "branching", true, Int(dimension_), Int(dimension_))
    ensure_size(decay_, "decay", true, Int(dimension_), Int(dimension_))
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_hawkes_exponential_new(dimension_::Int, baseline_::Ptr{Float64}, branching_::Ptr{Float64}, decay_::Ptr{Float64}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:process}, out_[])
end

@doc raw"""
A Poisson process with one constant rate for each mark.
"""
function poisson_new(rates)
    rates_ = input(Float64, Val(1), rates, "rates")
    dimension_ = c_extent(rates_, 0)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_poisson_new(dimension_::Int, rates_::Ptr{Float64}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:process}, out_[])
end

@doc raw"""
A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
"""
function gamma_renewal_new(rates, shape)
    rates_ = input(Float64, Val(1), rates, "rates")
    shape_ = convert(Float64, shape)
    dimension_ = c_extent(rates_, 0)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_gamma_renewal_new(dimension_::Int, rates_::Ptr{Float64}, shape_::Float64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:process}, out_[])
end

@doc raw"""
Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
"""
function process_with_baseline(process::Handle{:process}, knots, rates, interpolate)
    process_ = process
    knots_ = input(Float64, Val(1), knots, "knots")
    rates_ = input(Float64, Val(2), rates, "rates")
    interpolate_ = convert(Int32, interpolate)
    count_ = c_extent(knots_, 0)
    ensure_size(rates_, "rates", false, process_dimension(process), Int(count_))
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_baseline(process_::Ptr{Cvoid}, knots_::Ptr{Float64}, rates_::Ptr{Float64}, count_::Int, interpolate_::Int32, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
"""
function process_with_link(process::Handle{:process}, link, scale)
    process_ = process
    link_ = choice(LINK, link, "link")
    scale_ = convert(Float64, scale)
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_link(process_::Ptr{Cvoid}, link_::Int32, scale_::Float64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
`[dimension, dimension]`.
"""
function process_with_exponential(process::Handle{:process}, branching, decay)
    process_ = process
    branching_ = input(Float64, Val(2), transposed(branching), "branching")
    decay_ = input(Float64, Val(2), transposed(decay), "decay")
    ensure_size(branching_, "branching", true, process_dimension(process), process_dimension(process))
    ensure_size(decay_, "decay", true, process_dimension(process), process_dimension(process))
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_exponential(process_::Ptr{Cvoid}, branching_::Ptr{Float64}, decay_::Ptr{Float64}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
"""
function process_with_power_law(process::Handle{:process}, branching, scale, exponent)
    process_ = process
    branching_ = input(Float64, Val(2), transposed(branching), "branching")
    scale_ = input(Float64, Val(2), transposed(scale), "scale")
    exponent_ = input(Float64, Val(2), transposed(exponent), "exponent")
    ensure_size(branching_, "branching", true, process_dimension(process), process_dimension(process))
    ensure_size(scale_, "scale", true, process_dimension(process), process_dimension(process))
    ensure_size(exponent_, "exponent", true, process_dimension(process), process_dimension(process))
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_power_law(process_::Ptr{Cvoid}, branching_::Ptr{Float64}, scale_::Ptr{Float64}, exponent_::Ptr{Float64}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Adds the kernel that is `branching / width` from `delay` until `delay + width`.
"""
function process_with_rectangular(process::Handle{:process}, branching, delay, width)
    process_ = process
    branching_ = input(Float64, Val(2), transposed(branching), "branching")
    delay_ = input(Float64, Val(2), transposed(delay), "delay")
    width_ = input(Float64, Val(2), transposed(width), "width")
    ensure_size(branching_, "branching", true, process_dimension(process), process_dimension(process))
    ensure_size(delay_, "delay", true, process_dimension(process), process_dimension(process))
    ensure_size(width_, "width", true, process_dimension(process), process_dimension(process))
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_rectangular(process_::Ptr{Cvoid}, branching_::Ptr{Float64}, delay_::Ptr{Float64}, width_::Ptr{Float64}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Names each dimension, and the unit of time. Either may be NULL for none.
"""
function process_with_names(process::Handle{:process}, labels, unit)
    process_ = process
    labels_ = String[String(own) for own in labels]
    unit_ = isnothing(unit) ? nothing : String(unit)
    label_count_ = c_extent(labels_, 0)
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_with_names(process_::Ptr{Cvoid}, labels_::Ptr{Cstring}, label_count_::Int, something(unit_, C_NULL)::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
Reads a process file, such as a saved fit. `path` is UTF-8.
"""
function process_load(path)
    path_ = String(path)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_process_load(path_::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:process}, out_[])
end

@doc raw"""
Reads the text of a process file.
"""
function process_from_json(text)
    text_ = String(text)
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_process_from_json(text_::Cstring, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:process}, out_[])
end

@doc raw"""
Writes a process file, whole or not at all.
"""
function process_save(process::Handle{:process}, path)
    process_ = process
    path_ = String(path)
    holding(process_) do
        status = @ccall library.cadlag_process_save(process_::Ptr{Cvoid}, path_::Cstring)::Ptr{Cvoid}
        check(status)
    end
end

@doc raw"""
The text of its process file, with labels and unit. It lives as long as the handle.
"""
function process_json(process::Handle{:process})
    process_ = process
    out_ = Ref(Cstring(C_NULL))
    holding(process_) do
        status = @ccall library.cadlag_process_json(process_::Ptr{Cvoid}, out_::Ptr{Cstring})::Ptr{Cvoid}
        check(status)
        unsafe_string(out_[])
    end
end

@doc raw"""
The number of marks; 0 for NULL.
"""
@inline function process_dimension(process::Handle{:process})
    process_ = process
    acquire(process_)
    status = @ccall library.cadlag_process_dimension(process_::Ptr{Cvoid})::Int
    release(process_)
    status
end

@doc raw"""
The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
"""
function process_marks(process::Handle{:process})
    process_ = process
    holding(process_) do
        status = @ccall library.cadlag_process_marks(process_::Ptr{Cvoid})::Ptr{Int32}
        copy_lent(status, process_dimension(process), 1)
    end
end

@doc raw"""
The name of `mark`, or NULL if it has none.
"""
function process_label(process::Handle{:process}, mark)
    process_ = process
    mark_ = from_one(Int32, mark, "mark")
    holding(process_) do
        status = @ccall library.cadlag_process_label(process_::Ptr{Cvoid}, mark_::Int32)::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
The knots of the baseline: 1 if it is constant, and 0 for NULL.
"""
@inline function process_knots(process::Handle{:process})
    process_ = process
    acquire(process_)
    status = @ccall library.cadlag_process_knots(process_::Ptr{Cvoid})::Int
    release(process_)
    status
end

@doc raw"""
The number of exponential kernels; 0 for NULL.
"""
@inline function process_terms(process::Handle{:process})
    process_ = process
    acquire(process_)
    status = @ccall library.cadlag_process_terms(process_::Ptr{Cvoid})::Int
    release(process_)
    status
end

@doc raw"""
`baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
"""
@inline function process_parameters(process::Handle{:process})
    process_ = process
    baseline_ = Array{Float64}(undef, process_knots(process) * process_dimension(process))
    branching_ = Array{Float64}(undef, process_dimension(process), process_dimension(process), process_terms(process))
    decay_ = Array{Float64}(undef, process_dimension(process), process_dimension(process), process_terms(process))
    baseline_len_ = entries(baseline_)
    kernel_len_ = entries(branching_)
    acquire(process_)
    status = @ccall library.cadlag_process_parameters(process_::Ptr{Cvoid}, baseline_::Ptr{Float64}, baseline_len_::Int, branching_::Ptr{Float64}, decay_::Ptr{Float64}, kernel_len_::Int)::Ptr{Cvoid}
    release(process_)
    check(status)
    baseline_, transposed(branching_), transposed(decay_)
end

@doc raw"""
The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
"""
@inline function process_spectral_radius(process::Handle{:process})
    process_ = process
    out_ = Ref(zero(Float64))
    acquire(process_)
    status = @ccall library.cadlag_process_spectral_radius(process_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
    release(process_)
    check(status)
    out_[]
end

@doc raw"""
Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
count from its horizon.
"""
function process_simulate_after(process::Handle{:process}, history::Handle{:events}, horizon, seed, first, count)
    context_ = current_context()
    process_ = process
    history_ = history
    horizon_ = convert(Float64, horizon)
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    count_ = natural(Int, count, "count")
    out_ = Ref(C_NULL)
    holding(context_, process_, history_) do
        status = @ccall gc_safe=true library.cadlag_process_simulate_after(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, history_::Ptr{Cvoid}, horizon_::Float64, seed_::UInt64, first_::UInt64, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
`kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
trials from `first` on as it holds.
"""
function inar_simulate(baseline, kernel, steps, seed, first, trials, into=nothing)
    context_ = current_context()
    baseline_ = input(Float64, Val(1), baseline, "baseline")
    kernel_ = input(Float64, Val(3), transposed(kernel), "kernel")
    steps_ = natural(Int, steps, "steps")
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    trials_ = natural(Int, trials, "trials")
    dimension_ = c_extent(baseline_, 0)
    lags_ = c_extent(kernel_, 0)
    ensure_size(kernel_, "kernel", true, Int(dimension_), Int(dimension_), Int(lags_))
    out_ = isnothing(into) ? Array{UInt32}(undef, Int(dimension_), Int(steps_), Int(trials_)) : output(UInt32, into, Int(dimension_), Int(steps_), Int(trials_))
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_inar_simulate(context_::Ptr{Cvoid}, dimension_::Int, baseline_::Ptr{Float64}, kernel_::Ptr{Float64}, lags_::Int, steps_::Int, seed_::UInt64, first_::UInt64, out_::Ptr{UInt32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
"""
function process_simulate(process::Handle{:process}, horizon, seed, first, count)
    context_ = current_context()
    process_ = process
    horizon_ = convert(Float64, horizon)
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    count_ = natural(Int, count, "count")
    out_ = Ref(C_NULL)
    holding(context_, process_) do
        status = @ccall gc_safe=true library.cadlag_process_simulate(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, horizon_::Float64, seed_::UInt64, first_::UInt64, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
or, without labels, each mark that occurs. `options` may be NULL.
"""
function hawkes_fit(events::Handle{:events}, terms, penalty, decay, edges, per_pair)
    context_ = current_context()
    events_ = events
    terms_ = natural(Int, terms, "terms")
    penalty_ = convert(Float64, penalty)
    decay_ = isnothing(decay) ? nothing : input(Float64, Val(3), transposed(decay), "decay")
    edges_ = isnothing(edges) ? nothing : input(UInt8, Val(2), transposed(edges), "edges")
    per_pair_ = convert(Int32, per_pair)
    decay_terms_ = c_extent(decay_, 0)
    decay_marks_ = c_extent(decay_, 1)
    edge_marks_ = c_extent(edges_, 0)
    ensure_size(decay_, "decay", true, Int(decay_marks_), Int(decay_marks_), Int(decay_terms_))
    ensure_size(edges_, "edges", true, Int(edge_marks_), Int(edge_marks_))
    out_ = Ref(C_NULL)
    decay_len_ = entries(decay_)
    edges_len_ = entries(edges_)
    holding(context_, events_) do
        status = GC.@preserve decay_ edges_ @ccall gc_safe=true library.cadlag_hawkes_fit(context_::Ptr{Cvoid}, events_::Ptr{Cvoid}, FitOptions(sizeof(FitOptions), terms_, penalty_, address(decay_), decay_len_, address(edges_), edges_len_, per_pair_)::Ref{FitOptions}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:fit}, out_[])
    end
end

@doc raw"""
Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
Poisson fit.
"""
function hawkes_held_out_gain(events::Handle{:events}, terms, penalty, decay, edges, per_pair)
    context_ = current_context()
    events_ = events
    terms_ = natural(Int, terms, "terms")
    penalty_ = convert(Float64, penalty)
    decay_ = isnothing(decay) ? nothing : input(Float64, Val(3), transposed(decay), "decay")
    edges_ = isnothing(edges) ? nothing : input(UInt8, Val(2), transposed(edges), "edges")
    per_pair_ = convert(Int32, per_pair)
    decay_terms_ = c_extent(decay_, 0)
    decay_marks_ = c_extent(decay_, 1)
    edge_marks_ = c_extent(edges_, 0)
    ensure_size(decay_, "decay", true, Int(decay_marks_), Int(decay_marks_), Int(decay_terms_))
    ensure_size(edges_, "edges", true, Int(edge_marks_), Int(edge_marks_))
    out_ = Ref(zero(Float64))
    decay_len_ = entries(decay_)
    edges_len_ = entries(edges_)
    holding(context_, events_) do
        status = GC.@preserve decay_ edges_ @ccall gc_safe=true library.cadlag_hawkes_held_out_gain(context_::Ptr{Cvoid}, events_::Ptr{Cvoid}, FitOptions(sizeof(FitOptions), terms_, penalty_, address(decay_), decay_len_, address(edges_), edges_len_, per_pair_)::Ref{FitOptions}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
A copy of the fitted process, which the caller frees.
"""
function fit_process(fit::Handle{:fit})
    fit_ = fit
    out_ = Ref(C_NULL)
    holding(fit_) do
        status = @ccall gc_safe=true library.cadlag_fit_process(fit_::Ptr{Cvoid}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process}, out_[])
    end
end

@doc raw"""
The log-likelihood, without the penalty; NaN for NULL.
"""
@inline function fit_log_likelihood(fit::Handle{:fit})
    fit_ = fit
    acquire(fit_)
    status = @ccall library.cadlag_fit_log_likelihood(fit_::Ptr{Cvoid})::Float64
    release(fit_)
    status
end

@doc raw"""
1 if the search came to rest, and else 0.
"""
@inline function fit_converged(fit::Handle{:fit})
    fit_ = fit
    acquire(fit_)
    status = @ccall library.cadlag_fit_converged(fit_::Ptr{Cvoid})::Int32
    release(fit_)
    status != 0
end

@doc raw"""
1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
"""
@inline function fit_decay_at_limit(fit::Handle{:fit})
    fit_ = fit
    acquire(fit_)
    status = @ccall library.cadlag_fit_decay_at_limit(fit_::Ptr{Cvoid})::Int32
    release(fit_)
    status != 0
end

@doc raw"""
The number of marks; 0 for NULL.
"""
@inline function fit_dimension(fit::Handle{:fit})
    fit_ = fit
    acquire(fit_)
    status = @ccall library.cadlag_fit_dimension(fit_::Ptr{Cvoid})::Int
    release(fit_)
    status
end

@doc raw"""
The exponentials in each kernel; 0 for NULL.
"""
@inline function fit_terms(fit::Handle{:fit})
    fit_ = fit
    acquire(fit_)
    status = @ccall library.cadlag_fit_terms(fit_::Ptr{Cvoid})::Int
    release(fit_)
    status
end

@doc raw"""
Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
not identified.
"""
@inline function fit_standard_errors(fit::Handle{:fit})
    fit_ = fit
    baseline_ = Array{Float64}(undef, fit_dimension(fit))
    branching_ = Array{Float64}(undef, fit_dimension(fit), fit_dimension(fit), fit_terms(fit))
    decay_ = Array{Float64}(undef, fit_dimension(fit), fit_dimension(fit), fit_terms(fit))
    baseline_len_ = entries(baseline_)
    kernel_len_ = entries(branching_)
    acquire(fit_)
    status = @ccall library.cadlag_fit_standard_errors(fit_::Ptr{Cvoid}, baseline_::Ptr{Float64}, baseline_len_::Int, branching_::Ptr{Float64}, decay_::Ptr{Float64}, kernel_len_::Int)::Ptr{Cvoid}
    release(fit_)
    check(status)
    baseline_, transposed(branching_), transposed(decay_)
end

@doc raw"""
Writes a process file that holds the fit's own figures too, whole or not at all.
"""
function fit_save(fit::Handle{:fit}, path)
    fit_ = fit
    path_ = String(path)
    holding(fit_) do
        status = @ccall library.cadlag_fit_save(fit_::Ptr{Cvoid}, path_::Cstring)::Ptr{Cvoid}
        check(status)
    end
end

@doc raw"""
The log-likelihood of all sequences together; minus infinity if the process rules one out.
Events at one time do not excite each other.
"""
function process_log_likelihood(process::Handle{:process}, events::Handle{:events})
    context_ = current_context()
    process_ = process
    events_ = events
    out_ = Ref(zero(Float64))
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_log_likelihood(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_[]
    end
end

@doc raw"""
The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
must be linear, with a constant baseline and exponential kernels.
"""
function process_log_likelihood_gradient(process::Handle{:process}, events::Handle{:events})
    context_ = current_context()
    process_ = process
    events_ = events
    baseline_ = Array{Float64}(undef, process_dimension(process))
    branching_ = Array{Float64}(undef, process_dimension(process), process_dimension(process), process_terms(process))
    decay_ = Array{Float64}(undef, process_dimension(process), process_dimension(process), process_terms(process))
    out_ = Ref(zero(Float64))
    baseline_len_ = entries(baseline_)
    kernel_len_ = entries(branching_)
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_log_likelihood_gradient(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, baseline_::Ptr{Float64}, baseline_len_::Int, branching_::Ptr{Float64}, decay_::Ptr{Float64}, kernel_len_::Int, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        baseline_, transposed(branching_), transposed(decay_), out_[]
    end
end

@doc raw"""
Each mark's intensity, given the events strictly before each of `times`, which are sorted.
`out` is `[sequence, time, mark]`.
"""
function process_intensity(process::Handle{:process}, events::Handle{:events}, times, into=nothing)
    context_ = current_context()
    process_ = process
    events_ = events
    times_ = input(Float64, Val(1), times, "times")
    len_ = c_extent(times_, 0)
    out_ = isnothing(into) ? Array{Float64}(undef, process_dimension(process), Int(len_), events_count(events)) : output(Float64, into, process_dimension(process), Int(len_), events_count(events))
    out_len_ = entries(out_)
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_intensity(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, times_::Ptr{Float64}, len_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
Like `cadlag_process_intensity`, for its integral from 0.
"""
function process_compensator(process::Handle{:process}, events::Handle{:events}, times, into=nothing)
    context_ = current_context()
    process_ = process
    events_ = events
    times_ = input(Float64, Val(1), times, "times")
    len_ = c_extent(times_, 0)
    out_ = isnothing(into) ? Array{Float64}(undef, process_dimension(process), Int(len_), events_count(events)) : output(Float64, into, process_dimension(process), Int(len_), events_count(events))
    out_len_ = entries(out_)
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_compensator(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, times_::Ptr{Float64}, len_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The time-rescaled residual of each event: standard exponentials under the true process.
"""
function process_residuals(process::Handle{:process}, events::Handle{:events}, into=nothing)
    context_ = current_context()
    process_ = process
    events_ = events
    out_ = isnothing(into) ? Array{Float64}(undef, events_len(events)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_residuals(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
log-likelihood less that of the best Poisson process.
"""
function process_goodness(process::Handle{:process}, events::Handle{:events})
    context_ = current_context()
    process_ = process
    events_ = events
    ks_ = Ref(zero(Float64))
    p_value_ = Ref(zero(Float64))
    gain_over_poisson_ = Ref(zero(Float64))
    holding(context_, process_, events_) do
        status = @ccall gc_safe=true library.cadlag_process_goodness(context_::Ptr{Cvoid}, process_::Ptr{Cvoid}, events_::Ptr{Cvoid}, ks_::Ptr{Float64}, p_value_::Ptr{Float64}, gain_over_poisson_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        ks_[], p_value_[], gain_over_poisson_[]
    end
end

@doc raw"""
A stream at time 0, with an empty past. It does not need `process` afterwards.
"""
function process_stream_new(process::Handle{:process})
    process_ = process
    out_ = Ref(C_NULL)
    holding(process_) do
        status = @ccall gc_safe=true library.cadlag_process_stream_new(process_::Ptr{Cvoid}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:process_stream}, out_[])
    end
end

@doc raw"""
The number of marks; 0 for NULL.
"""
@inline function process_stream_dimension(stream::Handle{:process_stream})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_process_stream_dimension(stream_::Ptr{Cvoid})::Int
    release(stream_)
    status
end

@doc raw"""
Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
after it. After an error the stream is as it was.
"""
@inline function process_stream_observe(stream::Handle{:process_stream}, time, mark, want_out::Bool, into=nothing)
    stream_ = stream
    time_ = convert(Float64, time)
    mark_ = from_one(Int, mark, "mark")
    out_ = !want_out ? nothing : isnothing(into) ? Array{Float64}(undef, process_stream_dimension(stream)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_process_stream_observe(stream_::Ptr{Cvoid}, time_::Float64, mark_::Int, something(out_, C_NULL)::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status, true)
    (want_out ? out_ : nothing)
end

@doc raw"""
Each mark's intensity at `time`, if no event comes until then.
"""
@inline function process_stream_intensities(stream::Handle{:process_stream}, time, into=nothing)
    stream_ = stream
    time_ = convert(Float64, time)
    out_ = isnothing(into) ? Array{Float64}(undef, process_stream_dimension(stream)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_process_stream_intensities(stream_::Ptr{Cvoid}, time_::Float64, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_
end

@doc raw"""
Goes back to time 0 and an empty past.
"""
@inline function process_stream_reset(stream::Handle{:process_stream})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_process_stream_reset(stream_::Ptr{Cvoid})::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
The number of terms in levels 1 to `depth` of a signature.
"""
function signature_size(channels, depth)
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    out_ = Ref(zero(Int))
    status = @ccall library.cadlag_signature_size(channels_::Int, depth_::Int, out_::Ptr{Int})::Ptr{Cvoid}
    check(status)
    out_[]
end

@doc raw"""
The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
`out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
"""
function signature_f64(points, offsets, depth, size, into=nothing)
    context_ = current_context()
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    depth_ = natural(Int, depth, "depth")
    size_ = natural(Int, size, "size")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    out_ = isnothing(into) ? Array{Float64}(undef, Int(size_), Int(count_)) : output(Float64, into, Int(size_), Int(count_))
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_f64(context_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, depth_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
points, `[len, channels]`.
"""
function signature_backward_f64(points, offsets, depth, grad_signature, into=nothing)
    context_ = current_context()
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    depth_ = natural(Int, depth, "depth")
    grad_signature_ = input(Float64, Val(2), grad_signature, "grad_signature")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    size_ = c_extent(grad_signature_, 1)
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    ensure_size(grad_signature_, "grad_signature", false, Int(size_), Int(count_))
    grad_points_ = isnothing(into) ? Array{Float64}(undef, Int(channels_), Int(len_)) : output(Float64, into, Int(channels_), Int(len_))
    grad_signature_len_ = entries(grad_signature_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_backward_f64(context_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, depth_::Int, grad_signature_::Ptr{Float64}, grad_signature_len_::Int, grad_points_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        grad_points_
    end
end

@doc raw"""
`cadlag_signature_f64` in single precision.
"""
function signature_f32(points, offsets, depth, size, into=nothing)
    context_ = current_context()
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    depth_ = natural(Int, depth, "depth")
    size_ = natural(Int, size, "size")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    out_ = isnothing(into) ? Array{Float32}(undef, Int(size_), Int(count_)) : output(Float32, into, Int(size_), Int(count_))
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_f32(context_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, depth_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
`cadlag_signature_backward_f64` in single precision.
"""
function signature_backward_f32(points, offsets, depth, grad_signature, into=nothing)
    context_ = current_context()
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    depth_ = natural(Int, depth, "depth")
    grad_signature_ = input(Float32, Val(2), grad_signature, "grad_signature")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    size_ = c_extent(grad_signature_, 1)
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    ensure_size(grad_signature_, "grad_signature", false, Int(size_), Int(count_))
    grad_points_ = isnothing(into) ? Array{Float32}(undef, Int(channels_), Int(len_)) : output(Float32, into, Int(channels_), Int(len_))
    grad_signature_len_ = entries(grad_signature_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_backward_f32(context_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, depth_::Int, grad_signature_::Ptr{Float32}, grad_signature_len_::Int, grad_points_::Ptr{Float32})::Ptr{Cvoid}
        check(status)
        grad_points_
    end
end

@doc raw"""
The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
"""
function log_signature_size(channels, depth)
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    out_ = Ref(zero(Int))
    status = @ccall library.cadlag_log_signature_size(channels_::Int, depth_::Int, out_::Ptr{Int})::Ptr{Cvoid}
    check(status)
    out_[]
end

@doc raw"""
Chen's product, row by row: the signature of each left path followed by its right one.
`left`, `right` and `out` are each `[count, size]`.
"""
function signature_product_f64(channels, depth, left, right, into=nothing)
    context_ = current_context()
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    left_ = input(Float64, Val(2), left, "left")
    right_ = input(Float64, Val(2), right, "right")
    count_ = c_extent(left_, 0)
    size_ = c_extent(left_, 1)
    ensure_size(left_, "left", false, Int(size_), Int(count_))
    ensure_size(right_, "right", false, Int(size_), Int(count_))
    out_ = isnothing(into) ? Array{Float64}(undef, Int(size_), Int(count_)) : output(Float64, into, Int(size_), Int(count_))
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_product_f64(context_::Ptr{Cvoid}, channels_::Int, depth_::Int, left_::Ptr{Float64}, right_::Ptr{Float64}, count_::Int, size_::Int, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The inverse of each signature: that of its path run backward. `signatures` and `out` are each
`[count, size]`.
"""
function signature_inverse_f64(channels, depth, signatures, into=nothing)
    context_ = current_context()
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    signatures_ = input(Float64, Val(2), signatures, "signatures")
    count_ = c_extent(signatures_, 0)
    size_ = c_extent(signatures_, 1)
    ensure_size(signatures_, "signatures", false, Int(size_), Int(count_))
    out_ = isnothing(into) ? Array{Float64}(undef, Int(size_), Int(count_)) : output(Float64, into, Int(size_), Int(count_))
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_inverse_f64(context_::Ptr{Cvoid}, channels_::Int, depth_::Int, signatures_::Ptr{Float64}, count_::Int, size_::Int, out_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
`cadlag_signature_product_f64` in single precision.
"""
function signature_product_f32(channels, depth, left, right, into=nothing)
    context_ = current_context()
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    left_ = input(Float32, Val(2), left, "left")
    right_ = input(Float32, Val(2), right, "right")
    count_ = c_extent(left_, 0)
    size_ = c_extent(left_, 1)
    ensure_size(left_, "left", false, Int(size_), Int(count_))
    ensure_size(right_, "right", false, Int(size_), Int(count_))
    out_ = isnothing(into) ? Array{Float32}(undef, Int(size_), Int(count_)) : output(Float32, into, Int(size_), Int(count_))
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_product_f32(context_::Ptr{Cvoid}, channels_::Int, depth_::Int, left_::Ptr{Float32}, right_::Ptr{Float32}, count_::Int, size_::Int, out_::Ptr{Float32})::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
`cadlag_signature_inverse_f64` in single precision.
"""
function signature_inverse_f32(channels, depth, signatures, into=nothing)
    context_ = current_context()
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    signatures_ = input(Float32, Val(2), signatures, "signatures")
    count_ = c_extent(signatures_, 0)
    size_ = c_extent(signatures_, 1)
    ensure_size(signatures_, "signatures", false, Int(size_), Int(count_))
    out_ = isnothing(into) ? Array{Float32}(undef, Int(size_), Int(count_)) : output(Float32, into, Int(size_), Int(count_))
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_signature_inverse_f32(context_::Ptr{Cvoid}, channels_::Int, depth_::Int, signatures_::Ptr{Float32}, count_::Int, size_::Int, out_::Ptr{Float32})::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
`|`, and `channels` are those of the paths before the transforms.
"""
function signature_plan_new(channels, depth, basis, transforms)
    channels_ = natural(Int, channels, "channels")
    depth_ = natural(Int, depth, "depth")
    basis_ = choice(BASIS, basis, "basis")
    transforms_ = natural(UInt32, transforms, "transforms")
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_signature_plan_new(channels_::Int, depth_::Int, basis_::Int32, transforms_::UInt32, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:signature_plan}, out_[])
end

@doc raw"""
The channels of its paths, before the transforms; 0 for NULL.
"""
@inline function signature_plan_channels(plan::Handle{:signature_plan})
    plan_ = plan
    acquire(plan_)
    status = @ccall library.cadlag_signature_plan_channels(plan_::Ptr{Cvoid})::Int
    release(plan_)
    status
end

@doc raw"""
Its highest level; 0 for NULL.
"""
@inline function signature_plan_depth(plan::Handle{:signature_plan})
    plan_ = plan
    acquire(plan_)
    status = @ccall library.cadlag_signature_plan_depth(plan_::Ptr{Cvoid})::Int
    release(plan_)
    status
end

@doc raw"""
The entries that each path gives; 0 for NULL.
"""
@inline function signature_plan_size(plan::Handle{:signature_plan})
    plan_ = plan
    acquire(plan_)
    status = @ccall library.cadlag_signature_plan_size(plan_::Ptr{Cvoid})::Int
    release(plan_)
    status
end

@doc raw"""
Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
channels after the transforms, from 0. Room for `depth` letters is always enough.
"""
@inline function signature_plan_word(plan::Handle{:signature_plan}, entry, into=nothing)
    plan_ = plan
    entry_ = from_one(Int, entry, "entry")
    letters_ = isnothing(into) ? Array{Int}(undef, signature_plan_depth(plan)) : output(Int, Val(1), into)
    out_ = Ref(zero(Int))
    letters_len_ = entries(letters_)
    acquire(plan_)
    status = @ccall library.cadlag_signature_plan_word(plan_::Ptr{Cvoid}, entry_::Int, letters_::Ptr{Int}, letters_len_::Int, out_::Ptr{Int})::Ptr{Cvoid}
    release(plan_)
    check(status, true)
    letters_ .+ 1, out_[]
end

@doc raw"""
Writes a row for each path: `out` is `[count, size]`.
"""
function signature_plan_compute_f64(plan::Handle{:signature_plan}, points, offsets, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    out_ = isnothing(into) ? Array{Float64}(undef, signature_plan_size(plan), Int(count_)) : output(Float64, into, signature_plan_size(plan), Int(count_))
    out_len_ = entries(out_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_compute_f64(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, offsets_::Ptr{Int}, count_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
`cadlag_signature_plan_compute_f64` for points in single precision.
"""
function signature_plan_compute_f32(plan::Handle{:signature_plan}, points, offsets, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    out_ = isnothing(into) ? Array{Float32}(undef, signature_plan_size(plan), Int(count_)) : output(Float32, into, signature_plan_size(plan), Int(count_))
    out_len_ = entries(out_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_compute_f32(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, offsets_::Ptr{Int}, count_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
"""
function signature_plan_backward_f64(plan::Handle{:signature_plan}, points, offsets, grad_signature, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    grad_signature_ = input(Float64, Val(2), grad_signature, "grad_signature")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    ensure_size(grad_signature_, "grad_signature", false, signature_plan_size(plan), Int(count_))
    grad_points_ = isnothing(into) ? Array{Float64}(undef, signature_plan_channels(plan), Int(len_)) : output(Float64, into, signature_plan_channels(plan), Int(len_))
    grad_signature_len_ = entries(grad_signature_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_backward_f64(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, offsets_::Ptr{Int}, count_::Int, grad_signature_::Ptr{Float64}, grad_signature_len_::Int, grad_points_::Ptr{Float64})::Ptr{Cvoid}
        check(status)
        grad_points_
    end
end

@doc raw"""
`cadlag_signature_plan_backward_f64` for points in single precision.
"""
function signature_plan_backward_f32(plan::Handle{:signature_plan}, points, offsets, grad_signature, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    grad_signature_ = input(Float32, Val(2), grad_signature, "grad_signature")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    ensure_size(grad_signature_, "grad_signature", false, signature_plan_size(plan), Int(count_))
    grad_points_ = isnothing(into) ? Array{Float32}(undef, signature_plan_channels(plan), Int(len_)) : output(Float32, into, signature_plan_channels(plan), Int(len_))
    grad_signature_len_ = entries(grad_signature_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_backward_f32(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, offsets_::Ptr{Int}, count_::Int, grad_signature_::Ptr{Float32}, grad_signature_len_::Int, grad_points_::Ptr{Float32})::Ptr{Cvoid}
        check(status)
        grad_points_
    end
end

@doc raw"""
Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
"""
function signature_plan_prefixes_f64(plan::Handle{:signature_plan}, points, offsets, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    out_ = isnothing(into) ? Array{Float64}(undef, signature_plan_size(plan), Int(len_)) : output(Float64, into, signature_plan_size(plan), Int(len_))
    out_len_ = entries(out_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_prefixes_f64(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, offsets_::Ptr{Int}, count_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
`cadlag_signature_plan_prefixes_f64` for points in single precision.
"""
function signature_plan_prefixes_f32(plan::Handle{:signature_plan}, points, offsets, into=nothing)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    out_ = isnothing(into) ? Array{Float32}(undef, signature_plan_size(plan), Int(len_)) : output(Float32, into, signature_plan_size(plan), Int(len_))
    out_len_ = entries(out_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_prefixes_f32(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, offsets_::Ptr{Int}, count_::Int, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
Each has `out_len` entries, the size of the plan.
"""
function signature_plan_expected_f64(plan::Handle{:signature_plan}, points, offsets)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    mean_ = Array{Float64}(undef, signature_plan_size(plan))
    variance_ = Array{Float64}(undef, signature_plan_size(plan))
    out_len_ = entries(mean_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_expected_f64(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, offsets_::Ptr{Int}, count_::Int, mean_::Ptr{Float64}, variance_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        mean_, variance_
    end
end

@doc raw"""
`cadlag_signature_plan_expected_f64` for points in single precision.
"""
function signature_plan_expected_f32(plan::Handle{:signature_plan}, points, offsets)
    context_ = current_context()
    plan_ = plan
    points_ = input(Float32, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    len_ = c_extent(points_, 0)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, signature_plan_channels(plan), Int(len_))
    mean_ = Array{Float64}(undef, signature_plan_size(plan))
    variance_ = Array{Float64}(undef, signature_plan_size(plan))
    out_len_ = entries(mean_)
    holding(context_, plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_expected_f32(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, points_::Ptr{Float32}, len_::Int, offsets_::Ptr{Int}, count_::Int, mean_::Ptr{Float64}, variance_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        mean_, variance_
    end
end

@doc raw"""
`cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
"""
function signature_plan_expected_events(plan::Handle{:signature_plan}, events::Handle{:events}, anchor)
    context_ = current_context()
    plan_ = plan
    events_ = events
    anchor_ = choice(ANCHOR, anchor, "anchor")
    mean_ = Array{Float64}(undef, signature_plan_size(plan))
    variance_ = Array{Float64}(undef, signature_plan_size(plan))
    out_len_ = entries(mean_)
    holding(context_, plan_, events_) do
        status = @ccall gc_safe=true library.cadlag_signature_plan_expected_events(context_::Ptr{Cvoid}, plan_::Ptr{Cvoid}, events_::Ptr{Cvoid}, anchor_::Int32, mean_::Ptr{Float64}, variance_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        mean_, variance_
    end
end

@doc raw"""
Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
"""
function signature_stream_f64_new(plan::Handle{:signature_plan}, window)
    plan_ = plan
    window_ = natural(Int, window, "window")
    out_ = Ref(C_NULL)
    holding(plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_stream_f64_new(plan_::Ptr{Cvoid}, window_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:signature_stream_f64}, out_[])
    end
end

@doc raw"""
Extends the path by a point of `channels` numbers. One that is refused changes nothing.
"""
@inline function signature_stream_f64_append(stream::Handle{:signature_stream_f64}, point)
    stream_ = stream
    point_ = input(Float64, Val(1), point, "point")
    channels_ = c_extent(point_, 0)
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f64_append(stream_::Ptr{Cvoid}, point_::Ptr{Float64}, channels_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
The entries of its signature; 0 for NULL.
"""
@inline function signature_stream_f64_size(stream::Handle{:signature_stream_f64})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f64_size(stream_::Ptr{Cvoid})::Int
    release(stream_)
    status
end

@doc raw"""
Writes the signature as the plan gives it.
"""
@inline function signature_stream_f64_read(stream::Handle{:signature_stream_f64}, into=nothing)
    stream_ = stream
    out_ = isnothing(into) ? Array{Float64}(undef, signature_stream_f64_size(stream)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f64_read(stream_::Ptr{Cvoid}, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_
end

@doc raw"""
Forgets all points.
"""
@inline function signature_stream_f64_reset(stream::Handle{:signature_stream_f64})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f64_reset(stream_::Ptr{Cvoid})::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
`cadlag_signature_stream_f64_new` in single precision.
"""
function signature_stream_f32_new(plan::Handle{:signature_plan}, window)
    plan_ = plan
    window_ = natural(Int, window, "window")
    out_ = Ref(C_NULL)
    holding(plan_) do
        status = @ccall gc_safe=true library.cadlag_signature_stream_f32_new(plan_::Ptr{Cvoid}, window_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:signature_stream_f32}, out_[])
    end
end

@doc raw"""
`cadlag_signature_stream_f64_append` in single precision.
"""
@inline function signature_stream_f32_append(stream::Handle{:signature_stream_f32}, point)
    stream_ = stream
    point_ = input(Float32, Val(1), point, "point")
    channels_ = c_extent(point_, 0)
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f32_append(stream_::Ptr{Cvoid}, point_::Ptr{Float32}, channels_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
The entries of its signature; 0 for NULL.
"""
@inline function signature_stream_f32_size(stream::Handle{:signature_stream_f32})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f32_size(stream_::Ptr{Cvoid})::Int
    release(stream_)
    status
end

@doc raw"""
`cadlag_signature_stream_f64_read` in single precision.
"""
@inline function signature_stream_f32_read(stream::Handle{:signature_stream_f32}, into=nothing)
    stream_ = stream
    out_ = isnothing(into) ? Array{Float32}(undef, signature_stream_f32_size(stream)) : output(Float32, Val(1), into)
    out_len_ = entries(out_)
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f32_read(stream_::Ptr{Cvoid}, out_::Ptr{Float32}, out_len_::Int)::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_
end

@doc raw"""
Forgets all points.
"""
@inline function signature_stream_f32_reset(stream::Handle{:signature_stream_f32})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_signature_stream_f32_reset(stream_::Ptr{Cvoid})::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
`path` is UTF-8, and `options` may be NULL.
"""
function sigtpp_open(path, backend, memory_limit, device)
    path_ = String(path)
    backend_ = choice(BACKEND, backend, "backend")
    memory_limit_ = natural(Int, memory_limit, "memory_limit")
    device_ = natural(UInt32, device, "device")
    out_ = Ref(C_NULL)
    status = @ccall gc_safe=true library.cadlag_sigtpp_open(path_::Cstring, backend_::Int32, OpenOptions(sizeof(OpenOptions), memory_limit_, device_)::Ref{OpenOptions}, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
    check(status)
    adopt(Handle{:sigtpp}, out_[])
end

@doc raw"""
Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
"""
function sigtpp_sample(model::Handle{:sigtpp}, seed, first, count)
    context_ = current_context()
    model_ = model
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    count_ = natural(Int, count, "count")
    out_ = Ref(C_NULL)
    holding(context_, model_) do
        status = @ccall gc_safe=true library.cadlag_sigtpp_sample(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, seed_::UInt64, first_::UInt64, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
The length of the window that the model fills; 0 for NULL.
"""
@inline function sigtpp_horizon(model::Handle{:sigtpp})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_sigtpp_horizon(model_::Ptr{Cvoid})::Float64
    release(model_)
    status
end

@doc raw"""
The model's cap: a sampled sequence with this many events was ended there, before the horizon.
"""
@inline function sigtpp_max_events(model::Handle{:sigtpp})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_sigtpp_max_events(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
"""
@inline function sigtpp_mark_count(model::Handle{:sigtpp})
    model_ = model
    acquire(model_)
    status = @ccall library.cadlag_sigtpp_mark_count(model_::Ptr{Cvoid})::Int
    release(model_)
    status
end

@doc raw"""
Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
"""
function sigtpp_marks(model::Handle{:sigtpp})
    model_ = model
    holding(model_) do
        status = @ccall library.cadlag_sigtpp_marks(model_::Ptr{Cvoid})::Ptr{Int32}
        copy_lent(status, sigtpp_mark_count(model), 1)
    end
end

@doc raw"""
The name of `mark`, or NULL if it has none.
"""
function sigtpp_label(model::Handle{:sigtpp}, mark)
    model_ = model
    mark_ = from_one(Int32, mark, "mark")
    holding(model_) do
        status = @ccall library.cadlag_sigtpp_label(model_::Ptr{Cvoid}, mark_::Int32)::Cstring
        status == C_NULL ? nothing : unsafe_string(status)
    end
end

@doc raw"""
The model's mark that has this label, in UTF-8.
"""
function sigtpp_find_mark(model::Handle{:sigtpp}, label)
    model_ = model
    label_ = String(label)
    out_ = Ref(zero(Int32))
    holding(model_) do
        status = @ccall library.cadlag_sigtpp_find_mark(model_::Ptr{Cvoid}, label_::Cstring, out_::Ptr{Int32})::Ptr{Cvoid}
        check(status)
        Int(out_[]) + 1
    end
end

@doc raw"""
A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
"""
function sigtpp_stream_new(model::Handle{:sigtpp}, clock, seed)
    model_ = model
    clock_ = choice(CLOCK, clock, "clock")
    seed_ = natural(UInt64, seed, "seed")
    out_ = Ref(C_NULL)
    holding(model_) do
        status = @ccall gc_safe=true library.cadlag_sigtpp_stream_new(model_::Ptr{Cvoid}, clock_::Int32, seed_::UInt64, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:sigtpp_stream}, out_[])
    end
end

@doc raw"""
Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
"""
@inline function sigtpp_stream_observe(stream::Handle{:sigtpp_stream}, time, mark)
    stream_ = stream
    time_ = convert(Float64, time)
    mark_ = from_one(Int32, mark, "mark")
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_observe(stream_::Ptr{Cvoid}, time_::Float64, mark_::Int32)::Ptr{Cvoid}
    release(stream_)
    check(status, true)
end

@doc raw"""
Lets time pass, with no event, until `time`.
"""
@inline function sigtpp_stream_wait(stream::Handle{:sigtpp_stream}, time)
    stream_ = stream
    time_ = convert(Float64, time)
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_wait(stream_::Ptr{Cvoid}, time_::Float64)::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
the horizon. The stream stays where it is.
"""
@inline function sigtpp_stream_draw(stream::Handle{:sigtpp_stream})
    stream_ = stream
    wait_ = Ref(zero(Float64))
    mark_ = Ref(zero(Int32))
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_draw(stream_::Ptr{Cvoid}, wait_::Ptr{Float64}, mark_::Ptr{Int32})::Ptr{Cvoid}
    release(stream_)
    check(status)
    wait_[], Int(mark_[]) + 1
end

@doc raw"""
The wait within which the next event comes with chance `level`; infinity if the chance that it
comes before the horizon is less.
"""
@inline function sigtpp_stream_quantile(stream::Handle{:sigtpp_stream}, level)
    stream_ = stream
    level_ = convert(Float64, level)
    out_ = Ref(zero(Float64))
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_quantile(stream_::Ptr{Cvoid}, level_::Float64, out_::Ptr{Float64})::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_[]
end

@doc raw"""
The chance of an event within `span` from now, and before the horizon.
"""
@inline function sigtpp_stream_chance(stream::Handle{:sigtpp_stream}, span)
    stream_ = stream
    span_ = convert(Float64, span)
    out_ = Ref(zero(Float64))
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_chance(stream_::Ptr{Cvoid}, span_::Float64, out_::Ptr{Float64})::Ptr{Cvoid}
    release(stream_)
    check(status)
    out_[]
end

@doc raw"""
Gives `stream` the past and the clock of another stream of the same model, but not its draws.
"""
function sigtpp_stream_copy(stream::Handle{:sigtpp_stream}, from::Handle{:sigtpp_stream})
    stream_ = stream
    from_ = from
    holding(stream_, from_) do
        status = @ccall library.cadlag_sigtpp_stream_copy(stream_::Ptr{Cvoid}, from_::Ptr{Cvoid})::Ptr{Cvoid}
        check(status)
    end
end

@doc raw"""
Goes back to time 0 and an empty past.
"""
@inline function sigtpp_stream_reset(stream::Handle{:sigtpp_stream})
    stream_ = stream
    acquire(stream_)
    status = @ccall library.cadlag_sigtpp_stream_reset(stream_::Ptr{Cvoid})::Ptr{Cvoid}
    release(stream_)
    check(status)
end

@doc raw"""
Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
horizon, and its scenarios count their times from there, up to `span`.
"""
function sigtpp_scenarios(model::Handle{:sigtpp}, histories::Handle{:events}, span, clock, seed, first, count)
    context_ = current_context()
    model_ = model
    histories_ = histories
    span_ = convert(Float64, span)
    clock_ = choice(CLOCK, clock, "clock")
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    count_ = natural(Int, count, "count")
    out_ = Ref(C_NULL)
    holding(context_, model_, histories_) do
        status = @ccall gc_safe=true library.cadlag_sigtpp_scenarios(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, histories_::Ptr{Cvoid}, span_::Float64, clock_::Int32, seed_::UInt64, first_::UInt64, count_::Int, out_::Ptr{Ptr{Cvoid}})::Ptr{Cvoid}
        check(status)
        adopt(Handle{:events}, out_[])
    end
end

@doc raw"""
How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
`quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
`capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
"""
function sigtpp_scenario_counts(model::Handle{:sigtpp}, histories::Handle{:events}, span, clock, seed, first, count, levels)
    context_ = current_context()
    model_ = model
    histories_ = histories
    span_ = convert(Float64, span)
    clock_ = choice(CLOCK, clock, "clock")
    seed_ = natural(UInt64, seed, "seed")
    first_ = from_one(UInt64, first, "first")
    count_ = natural(Int, count, "count")
    levels_ = input(Float64, Val(1), levels, "levels")
    level_count_ = c_extent(levels_, 0)
    means_ = Array{Float64}(undef, sigtpp_mark_count(model) + 1, events_count(histories))
    quantiles_ = Array{Float64}(undef, Int(level_count_), sigtpp_mark_count(model) + 1, events_count(histories))
    capped_ = Ref(zero(UInt64))
    levels_len_ = entries(levels_)
    means_len_ = entries(means_)
    quantiles_len_ = entries(quantiles_)
    holding(context_, model_, histories_) do
        status = @ccall gc_safe=true library.cadlag_sigtpp_scenario_counts(context_::Ptr{Cvoid}, model_::Ptr{Cvoid}, histories_::Ptr{Cvoid}, span_::Float64, clock_::Int32, seed_::UInt64, first_::UInt64, count_::Int, levels_::Ptr{Float64}, levels_len_::Int, means_::Ptr{Float64}, means_len_::Int, quantiles_::Ptr{Float64}, quantiles_len_::Int, capped_::Ptr{UInt64})::Ptr{Cvoid}
        check(status)
        means_, quantiles_, capped_[]
    end
end

@doc raw"""
A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
`count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
is `[lags, target, source]` from lag 1.
"""
function var_fit(points, offsets, lags)
    context_ = current_context()
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    lags_ = natural(Int, lags, "lags")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    intercept_ = Array{Float64}(undef, Int(channels_))
    covariance_ = Array{Float64}(undef, Int(channels_), Int(channels_))
    kernel_ = Array{Float64}(undef, Int(channels_), Int(channels_), Int(lags_))
    intercept_len_ = entries(intercept_)
    covariance_len_ = entries(covariance_)
    kernel_len_ = entries(kernel_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_var_fit(context_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, lags_::Int, intercept_::Ptr{Float64}, intercept_len_::Int, covariance_::Ptr{Float64}, covariance_len_::Int, kernel_::Ptr{Float64}, kernel_len_::Int)::Ptr{Cvoid}
        check(status)
        intercept_, covariance_, transposed(kernel_)
    end
end

@doc raw"""
The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
"""
function cumulants(samples, order, size, into=nothing)
    context_ = current_context()
    samples_ = input(Float64, Val(2), samples, "samples")
    order_ = natural(Int, order, "order")
    size_ = natural(Int, size, "size")
    len_ = c_extent(samples_, 0)
    channels_ = c_extent(samples_, 1)
    ensure_size(samples_, "samples", false, Int(channels_), Int(len_))
    out_ = isnothing(into) ? Array{Float64}(undef, Int(size_)) : output(Float64, Val(1), into)
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_cumulants(context_::Ptr{Cvoid}, samples_::Ptr{Float64}, len_::Int, channels_::Int, order_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        out_
    end
end

@doc raw"""
The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
be. For a cumulant tensor of white data, they are its CP factors.
"""
function joint_diagonalise(slices, into=nothing)
    context_ = current_context()
    slices_ = input(Float64, Val(3), transposed(slices), "slices")
    count_ = c_extent(slices_, 0)
    size_ = c_extent(slices_, 1)
    ensure_size(slices_, "slices", true, Int(size_), Int(size_), Int(count_))
    out_ = isnothing(into) ? Array{Float64}(undef, Int(size_), Int(size_)) : output(Float64, into, Int(size_), Int(size_))
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_joint_diagonalise(context_::Ptr{Cvoid}, slices_::Ptr{Float64}, count_::Int, size_::Int, out_::Ptr{Float64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        transposed(out_)
    end
end

@doc raw"""
The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
`[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
"""
function unmix(points, offsets, lags)
    context_ = current_context()
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    lags_ = natural(Int, lags, "lags")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    matrix_ = Array{Float64}(undef, Int(channels_), Int(channels_))
    kernel_ = Array{Float64}(undef, Int(channels_), Int(channels_), Int(lags_))
    matrix_len_ = entries(matrix_)
    kernel_len_ = entries(kernel_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_unmix(context_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, lags_::Int, matrix_::Ptr{Float64}, matrix_len_::Int, kernel_::Ptr{Float64}, kernel_len_::Int)::Ptr{Cvoid}
        check(status)
        transposed(matrix_), transposed(kernel_)
    end
end

@doc raw"""
Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
`[segment, channels, channels]`.
"""
function welch(points, offsets, segment, into=nothing)
    context_ = current_context()
    points_ = input(Float64, Val(2), points, "points")
    offsets_ = input(Int, Val(1), offsets, "offsets")
    segment_ = natural(Int, segment, "segment")
    len_ = c_extent(points_, 0)
    channels_ = c_extent(points_, 1)
    count_ = c_extent(offsets_, 0) - 1
    ensure_size(points_, "points", false, Int(channels_), Int(len_))
    out_ = isnothing(into) ? Array{ComplexF64}(undef, Int(channels_), Int(channels_), Int(segment_)) : output(ComplexF64, into, Int(channels_), Int(channels_), Int(segment_))
    out_len_ = entries(out_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_welch(context_::Ptr{Cvoid}, points_::Ptr{Float64}, len_::Int, channels_::Int, offsets_::Ptr{Int}, count_::Int, segment_::Int, out_::Ptr{ComplexF64}, out_len_::Int)::Ptr{Cvoid}
        check(status)
        transposed(out_)
    end
end

@doc raw"""
Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
"""
function wilson(spectra)
    context_ = current_context()
    spectra_ = input(ComplexF64, Val(3), transposed(spectra), "spectra")
    bins_ = c_extent(spectra_, 0)
    channels_ = c_extent(spectra_, 1)
    ensure_size(spectra_, "spectra", true, Int(channels_), Int(channels_), Int(bins_))
    covariance_ = Array{Float64}(undef, Int(channels_), Int(channels_))
    kernel_ = Array{Float64}(undef, Int(channels_), Int(channels_), Int(bins_) ÷ 2)
    spectra_len_ = entries(spectra_)
    covariance_len_ = entries(covariance_)
    kernel_len_ = entries(kernel_)
    holding(context_) do
        status = @ccall gc_safe=true library.cadlag_wilson(context_::Ptr{Cvoid}, spectra_::Ptr{ComplexF64}, spectra_len_::Int, channels_::Int, covariance_::Ptr{Float64}, covariance_len_::Int, kernel_::Ptr{Float64}, kernel_len_::Int)::Ptr{Cvoid}
        check(status)
        covariance_, transposed(kernel_)
    end
end
