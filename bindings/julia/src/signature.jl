"""
    SignaturePlan(channels, depth; basis=:words, base_point=false, lead_lag=false, time=false)

A kind of signature, prepared once for any number of batches. The bases `:lyndon_words` and
`:lyndon_brackets` give log-signatures. Points in `Float32` give results in `Float32`.
"""
const SignaturePlan = Handle{:signature_plan}

function SignaturePlan(
    channels::Integer, depth::Integer;
    basis::Symbol=:words, base_point::Bool=false, lead_lag::Bool=false, time::Bool=false,
)
    flags = Low.TRANSFORM
    transforms = base_point * flags.base_point | lead_lag * flags.lead_lag | time * flags.time
    return Low.signature_plan_new(channels, depth, basis, transforms)
end

dimensions(plan::SignaturePlan) = (;
    channels=Low.signature_plan_channels(plan),
    depth=Low.signature_plan_depth(plan),
    size=Low.signature_plan_size(plan),
)
facts(plan::SignaturePlan) = dimensions(plan)

"The word that each entry of a plan stands for. Its letters are channels after the transforms."
words(plan::SignaturePlan) =
    [resize!(Low.signature_plan_word(plan, entry)...) for entry in 1:dimensions(plan).size]

"The terms in levels 1 to `depth` of a signature."
signature_size(channels::Integer, depth::Integer) = Low.signature_size(channels, depth)

"The terms of a log-signature."
log_signature_size(channels::Integer, depth::Integer) = Low.log_signature_size(channels, depth)

precision(::Type{T}, wide, narrow) where {T} = T === Float32 ? narrow : wide

function on_paths(wide, narrow, plan::SignaturePlan, paths::AnyPaths, rest...)
    (; points, offsets) = as_paths(paths)
    return precision(eltype(points), wide, narrow)(plan, points, offsets, rest...)
end

"""
    signature(paths, depth; options...)
    signature(plan, paths)

The signature of a `channels × points` matrix as a vector, or of [`Paths`](@ref) as a column each.
The options are those of [`SignaturePlan`](@ref).
"""
function signature(plan::SignaturePlan, paths::AnyPaths)
    columns = on_paths(Low.signature_plan_compute_f64, Low.signature_plan_compute_f32, plan, paths)
    return paths isa AbstractMatrix{<:Real} ? vec(columns) : columns
end

function signature(given::AnyPaths, depth::Integer; options...)
    paths = given isa AbstractMatrix{<:Real} ? given : as_paths(given)
    return signature(SignaturePlan(size(as_paths(paths).points, 1), depth; options...), paths)
end

"[`signature`](@ref), written to `out`."
function signature!(out::AbstractVecOrMat, plan::SignaturePlan, paths::AnyPaths)
    on_paths(
        Low.signature_plan_compute_f64, Low.signature_plan_compute_f32, plan, paths, by_column(out)
    )
    return out
end

"For each point, the result for its path up to there, in the form that the paths came in."
signature_prefixes(plan::SignaturePlan, paths::AnyPaths) =
    like(
        paths,
        on_paths(Low.signature_plan_prefixes_f64, Low.signature_plan_prefixes_f32, plan, paths),
    )

"[`signature_prefixes`](@ref), written to `out`, which has a column for each point."
function signature_prefixes!(out::AbstractArray, plan::SignaturePlan, paths::AnyPaths)
    on_paths(
        Low.signature_plan_prefixes_f64, Low.signature_plan_prefixes_f32, plan, paths,
        by_column(out),
    )
    return out
end

backward(plan::SignaturePlan, paths::AnyPaths, gradient::AbstractVecOrMat, into...) =
    on_paths(
        Low.signature_plan_backward_f64, Low.signature_plan_backward_f32, plan, paths,
        by_column(gradient), into...,
    )

"The gradient of a loss by the points, from its `gradient` by the result of [`signature`](@ref)."
signature_gradient(plan::SignaturePlan, paths::AnyPaths, gradient::AbstractVecOrMat) =
    like(paths, backward(plan, paths, gradient))

"[`signature_gradient`](@ref), written to `out`, which has a column for each point."
function signature_gradient!(
    out::AbstractArray, plan::SignaturePlan, paths::AnyPaths, gradient::AbstractVecOrMat,
)
    backward(plan, paths, gradient, by_column(out))
    return out
end

"""
    expected_signature(plan, paths)
    expected_signature(plan, events; anchor=:residual)

`(; mean, variance)` of each term, over paths or over the interarrival embeddings of events.
"""
expected_signature(plan::SignaturePlan, paths::AnyPaths) = NamedTuple{(:mean, :variance)}(
    on_paths(Low.signature_plan_expected_f64, Low.signature_plan_expected_f32, plan, paths))

expected_signature(plan::SignaturePlan, events::Events; anchor::Symbol=:residual) =
    NamedTuple{(:mean, :variance)}(Low.signature_plan_expected_events(plan, events, anchor))

"Chen's product, column by column: the signature of each left path followed by its right one."
function signature_product(
    left::AbstractVecOrMat, right::AbstractVecOrMat, channels::Integer, depth::Integer,
)
    product = precision(eltype(left), Low.signature_product_f64, Low.signature_product_f32)
    return reshape(product(channels, depth, by_column(left), by_column(right)), size(left))
end

"The signature of each path run backward."
function signature_inverse(signatures::AbstractVecOrMat, channels::Integer, depth::Integer)
    inverse = precision(eltype(signatures), Low.signature_inverse_f64, Low.signature_inverse_f32)
    return reshape(inverse(channels, depth, by_column(signatures)), size(signatures))
end

"""
    SignatureStream([T=Float64,] plan; window=0)

The signature of the points so far, or of the last `window` of them. `push!` a point, and read with
`signature(stream)` or `signature!(out, stream)`.
"""
struct SignatureStream{T,Kind}
    handle::Handle{Kind}

    function SignatureStream(
        ::Type{T}, plan::SignaturePlan; window::Integer=0,
    ) where {T<:Union{Float32,Float64}}
        handle =
            precision(T, Low.signature_stream_f64_new, Low.signature_stream_f32_new)(plan, window)
        return new{T,only(typeof(handle).parameters)}(handle)
    end
end

SignatureStream(plan::SignaturePlan; window::Integer=0) = SignatureStream(Float64, plan; window)

function Base.push!(stream::SignatureStream{T}, point::AbstractVector{<:Real}) where {T}
    append = precision(T, Low.signature_stream_f64_append, Low.signature_stream_f32_append)
    append(stream.handle, point)
    return stream
end

signature!(out::Union{AbstractVector,Nothing}, stream::SignatureStream{T}) where {T} =
    precision(T, Low.signature_stream_f64_read, Low.signature_stream_f32_read)(stream.handle, out)
signature(stream::SignatureStream) = signature!(nothing, stream)

function reset!(stream::SignatureStream{T}) where {T}
    precision(T, Low.signature_stream_f64_reset, Low.signature_stream_f32_reset)(stream.handle)
    return stream
end

Base.close(stream::SignatureStream) = close(stream.handle)
Base.isopen(stream::SignatureStream) = isopen(stream.handle)
Base.show(io::IO, stream::SignatureStream{T}) where {T} =
    print(io, "SignatureStream($T", isopen(stream) ? ")" : ", closed)")
