"""
    Paths(points, lengths)

Paths of different lengths, or the trials of a series, side by side in one `channels × points`
matrix. Wherever these are taken, so is a matrix for one, a `channels × points × paths` array, or a
vector of matrices; only the last is copied.
"""
struct Paths{T,Points<:AbstractMatrix{T}}
    points::Points
    offsets::Vector{Int}

    Paths(points::AbstractMatrix{T}, lengths) where {T} =
        new{T,typeof(points)}(points, offsets_of(lengths))
end

function offsets_of(lengths)
    offsets = zeros(Int, length(lengths) + 1)
    for (at, own) in enumerate(lengths)
        offsets[at+1] = offsets[at] + own
    end
    return offsets
end

const AnyPaths = Union{Paths,AbstractArray{<:Real},AbstractVector{<:AbstractMatrix}}

as_paths(paths::Paths) = paths
as_paths(path::AbstractMatrix{<:Real}) = Paths(path, (size(path, 2),))
as_paths(paths::AbstractArray{<:Real,3}) =
    Paths(by_column(paths), fill(size(paths, 2), size(paths, 3)))
as_paths(paths::AbstractVector{<:AbstractMatrix}) = Paths(reduce(hcat, paths), size.(paths, 2))
as_paths(paths::AbstractArray) =
    Low.invalid("paths have 2 or 3 dimensions, channels first, not $(ndims(paths))")

by_column(array::AbstractMatrix) = array
by_column(array::AbstractArray) = reshape(array, size(array, 1), prod(Base.tail(size(array))))

"Gives a result with a column for each point the form that `paths` came in."
like(paths::AbstractArray{<:Real}, columns::AbstractMatrix) =
    reshape(columns, size(columns, 1), Base.tail(size(paths))...)
like(paths::Paths, columns::AbstractMatrix) = Paths(columns, lengths(paths))
like(paths::AbstractVector{<:AbstractMatrix}, columns::AbstractMatrix) =
    collect(Paths(columns, size.(paths, 2)))

lengths(paths::Paths) = diff(paths.offsets)
Base.length(paths::Paths) = length(paths.offsets) - 1
Base.getindex(paths::Paths, at::Integer) =
    view(paths.points, :, paths.offsets[at]+1:paths.offsets[at+1])
Base.iterate(paths::Paths, at::Int=1) = at > length(paths) ? nothing : (paths[at], at + 1)
Base.show(io::IO, paths::Paths) =
    print(io, "Paths($(length(paths)) with $(size(paths.points, 1)) channels)")
