# From Julia's arrays and numbers to C's, with errors that name the argument. C's row-major shape
# is Julia's size reversed, so an array crosses without a copy.

@noinline invalid(message::String) = throw(CadlagError(:invalid, message))

@inline function natural(::Type{T}, value::Integer, name::String) where {T}
    0 <= value <= typemax(T) || out_of_range(name, value, 0, typemax(T))
    return value % T
end

@inline function from_one(::Type{T}, value::Integer, name::String) where {T}
    1 <= value <= typemax(T) || out_of_range(name, value, 1, typemax(T))
    return (value - one(value)) % T
end

@noinline out_of_range(name::String, value::Integer, least::Int, most::Integer) =
    invalid("$name is $value, but must be from $least to $most")

choice(group::NamedTuple, value::Symbol, name::String) =
    get(() -> invalid("$name is $(repr(value)), but must be one of $(keys(group))"), group, value)

is_dense(::Array) = true
is_dense(array::StridedArray) = strides(array) == cumprod((1, Base.front(size(array))...))
is_dense(::AbstractArray) = false

@inline function input(::Type{T}, ::Val{N}, array::AbstractArray, name::String) where {T,N}
    ndims(array) == N || invalid("$name has $(ndims(array)) dimensions, but needs $N")
    array isa StridedArray{T} && is_dense(array) && return array
    return copyto!(Array{T}(undef, size(array)), array)
end

@inline function output(::Type{T}, ::Val{N}, array::AbstractArray) where {T,N}
    array isa StridedArray{T,N} && is_dense(array) ||
        invalid("the output must be a contiguous array of $T with $N dimensions")
    return array
end

function output(::Type{T}, array::AbstractArray, shape::Vararg{Int,N}) where {T,N}
    ensure_size(array, "the output", false, shape...)
    return output(T, Val(N), array)
end

# Swaps the first two axes: between `[row, column]` and the way that C stores it.
transposed(array::AbstractVector) = array
transposed(array::AbstractArray{<:Any,N}) where {N} =
    permutedims(array, ntuple(axis -> axis > 2 ? axis : 3 - axis, Val(N)))

ensure_size(::Nothing, ::String, ::Bool, ::Int...) = nothing

function ensure_size(array::AbstractArray, name::String, is_transposed::Bool, shape::Int...)
    size(array) == shape && return nothing
    shown(own) = is_transposed ? (own[2], own[1], own[3:end]...) : own
    throw(DimensionMismatch("$name has size $(shown(size(array))), but needs $(shown(shape))"))
end

c_extent(::Nothing, ::Int) = 0
c_extent(array::AbstractArray, axis::Int) = size(array, ndims(array) - axis)

entries(array::Union{AbstractArray,Nothing}) = isnothing(array) ? 0 : length(array)
address(array::Union{AbstractArray,Nothing}) = isnothing(array) ? C_NULL : pointer(array)

# What a handle lends out is copied, since `close` would take it away.
function copy_lent(data::Ptr{T}, count::Int, base::Int) where {T}
    data == C_NULL && return nothing
    lent = unsafe_wrap(Array, data, count)
    return base == 0 ? copy(lent) : lent .+ T(base)
end
