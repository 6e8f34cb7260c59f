# The library, its errors and its handles: what the generated layer stands on.

using Base.ScopedValues: ScopedValue
using Libdl: dlopen, dlsym

"""
Why a call failed. `code` is one of `:invalid`, `:too_large`, `:io`, `:format`, `:backend`,
`:undefined`, `:cancelled` and `:internal`.
"""
struct CadlagError <: Exception
    code::Symbol
    message::String
end

Base.showerror(io::IO, error::CadlagError) = print(io, "CadlagError: ", error.message)

library::String = ""

function __init__()
    named = get(ENV, "CADLAG_LIBRARY", "")
    global library = isempty(named) ? SONAME : named
    problem = try
        dlsym(dlopen(library), :cadlag_version_check)
        version_check(VERSION_WANTED)
    catch error
        error isa CadlagError ? "$library: $(error.message)" :
        "the cadlag library cannot be loaded ($(sprint(showerror, error)))"
    end
    isnothing(problem) || throw(CadlagError(:backend, "$problem. $REMEDY"))
    return nothing
end

@inline check(status::Ptr{Cvoid}, has_positions::Bool=false) =
    status == C_NULL ? nothing : fail(status, has_positions)

@noinline function fail(status::Ptr{Cvoid}, has_positions::Bool)
    number = @ccall library.cadlag_error_code(status::Ptr{Cvoid})::Int32
    message = unsafe_string(@ccall library.cadlag_error_message(status::Ptr{Cvoid})::Cstring)
    @ccall library.cadlag_error_free(status::Ptr{Cvoid})::Cvoid
    code = something(findfirst(==(number), ERROR), :internal)
    note = has_positions && code == :invalid ? " (positions here count from 0)" : ""
    throw(CadlagError(code, message * note))
end

# The state of a handle is its calls in progress times ONE_CALL, plus CLOSED. Nobody waits for a
# lock, so no order of calls can deadlock: whoever leaves last frees the object.
const CLOSED = 1
const ONE_CALL = 2

mutable struct Handle{Kind}
    const pointer::Ptr{Cvoid}
    @atomic state::Int
end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, own::Handle) = own.pointer
Base.broadcastable(own::Handle) = Ref(own)
Base.isopen(own::Handle) = own.pointer != C_NULL && iszero((@atomic own.state) & CLOSED)
Base.close(own::Handle) = try_close(own) ? nothing : refuse(own)

# A second owner of one pointer would use it after the first had freed it.
Base.deepcopy_internal(own::Handle, ::IdDict) =
    is_exclusive(own) ? throw(ArgumentError("a stream cannot be copied")) : own

function try_close(own::Handle)
    if is_exclusive(own)
        before, _ = @atomicreplace own.state 0 => CLOSED
        before == ONE_CALL && return false
    else
        before, _ = @atomic own.state | CLOSED
    end
    before == 0 && destroy(own)
    return true
end

# The collector does not see the library's memory, so it is run after each so many bytes of events.
const BYTES_PER_COLLECTION = 2^30
const bytes_since_collection = Threads.Atomic{Int}(0)

function adopt(::Type{Own}, pointer::Ptr{Cvoid}) where {Own<:Handle}
    own = finalizer(try_close, Own(pointer, 0))
    if own isa Handle{:events}
        bytes = events_bytes(own)
        if Threads.atomic_add!(bytes_since_collection, bytes) + bytes > BYTES_PER_COLLECTION
            bytes_since_collection[] = 0
            GC.gc()
        end
    end
    return own
end

@noinline function refuse(own::Handle{Kind}) where {Kind}
    cause = isopen(own) ? "is in use by another task" : "is closed"
    throw(CadlagError(:invalid, "the $(replace(String(Kind), '_' => ' ')) object $cause"))
end

@inline function acquire(own::Handle)
    # Serialization clears the pointer.
    own.pointer == C_NULL && refuse(own)
    state = 0
    while true
        state, is_taken = @atomicreplace :acquire :monotonic own.state state => state + ONE_CALL
        is_taken && return nothing
        (is_exclusive(own) || !iszero(state & CLOSED)) && refuse(own)
    end
end

@inline function release(own::Handle)
    if is_exclusive(own)
        @atomic :release own.state = 0
    elseif (@atomic own.state -= ONE_CALL) == CLOSED
        destroy(own)
    end
    return nothing
end

holding(work::F) where {F} = work()
holding(work::F, ::Nothing, rest::Vararg{Any,N}) where {F,N} = holding(work, rest...)

function holding(work::F, own::Handle, rest::Vararg{Any,N}) where {F,N}
    acquire(own)
    try
        return holding(work, rest...)
    finally
        release(own)
    end
end

const scoped_context = ScopedValue{Union{Handle{:context},Nothing}}(nothing)
const default_context = OncePerProcess{Handle{:context}}(() -> context_new(Threads.nthreads()))

current_context() = @something scoped_context[] default_context()
