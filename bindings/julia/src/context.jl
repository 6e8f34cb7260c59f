"The version of the C library."
version() = VersionNumber(Low.version())

"""
    Context(threads)
    Context(parent::Context)

Threads for long calls, 0 for one on each core, and a flag that cancels them. One that is made from
another shares its threads. Outside [`with_context`](@ref), calls use `Threads.nthreads()` threads.
"""
const Context = Handle{:context}

Context(threads::Integer) = Low.context_new(threads)
Context(parent::Context) = Low.context_share(parent, C_NULL)

"""
    with_context(work, context)

Runs `work()`, and the tasks that it starts, on the threads of `context`.
"""
with_context(work, context::Context) = Base.ScopedValues.with(work, Low.scoped_context => context)

"""
    cancel!(context, cancelled=true)

While set, running and later calls on `context` throw a `CadlagError` with code `:cancelled`.
"""
cancel!(context::Context, cancelled::Bool=true) = Low.context_set_cancelled(context, cancelled)

"""
    check_backend(backend; device=0, memory_limit=0)

Throws, naming what is missing, unless `:native`, `:onnx_cpu` or `:onnx_cuda` runs. `device` is
CUDA's own number.
"""
check_backend(backend::Symbol; device::Integer=0, memory_limit::Integer=0) =
    Low.backend_check(backend, memory_limit, device)

"""
    save(path, object)

Writes `Events`, a `Process` or a `Fit`, whole or not at all.
"""
function save end

"The JSON text of a `Process`, a `Mutate` model or an `Evaluation`."
function json end

"The sizes of a plan or a model, by name."
function dimensions end

"Takes a stream back to its start, with an empty past."
function reset! end

"The name of each mark of `Events`, a `Process` or a `SigTPP` model; empty if they have none."
function labels end

function collect_labels(label, own::Handle)
    each = (label(own, mark) for mark in Iterators.countfrom(1))
    return collect(String, Iterators.takewhile(!isnothing, each))
end

facts(::Handle) = ()

function Base.show(io::IO, own::Handle{Kind}) where {Kind}
    name = replace(titlecase(String(Kind)), "_" => "", "Sigtpp" => "SigTPP")
    shown =
        isopen(own) ? ("$key=$(repr(value))" for (key, value) in pairs(facts(own))) : ("closed",)
    return print(io, name, "(", join(shown, ", "), ")")
end
