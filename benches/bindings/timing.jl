# Times the case that each line of input names. `interfaces.py` runs it.
using Cadlag

function seconds(job::Job) where {Job}
    job()
    GC.gc(false)
    calls = 1
    while (taken = @elapsed foreach(_ -> job(), 1:calls)) <= 0.004
        calls *= 4
    end
    return taken / calls
end

waves(::Type{T}, shape::Int...) where {T} = reshape(T.(sin.(0:prod(shape)-1)), shape)
const PROCESS = hawkes([0.8, 0.6], [0.5 0.1; 0.3 0.2], 3)
const PLAN = SignaturePlan(4, 5)
drawn(count::Int) = simulate(PROCESS, 20, count; seed=0)
timed(call::Call, arguments::Vararg{Any,N}) where {Call,N} = seconds(() -> call(arguments...))

const CASES = Dict(
    "bare" => _ -> timed(() -> @ccall Cadlag.Low.library.cadlag_version()::Cstring),
    "events" => size -> timed(collect(1.0:size), fill(Int32(2), size)) do times, marks
        close(Events(times; marks, horizon=1e9))
    end,
    "signature" => size -> timed(signature, PLAN, waves(Float64, 4, 100, size)),
    "gradient" =>
        size -> timed(
            signature_gradient, PLAN, waves(Float64, 4, 100, size), waves(Float64, 1364, size)
        ),
    "distances" => size -> timed(events -> distance_matrix(events, events), drawn(size)),
    "simulate" => size -> timed(close ∘ drawn, size),
    "likelihood" => size -> timed(log_likelihood, PROCESS, drawn(size)),
    "fit" => size -> timed(close ∘ fit_hawkes, drawn(size)),
    "spectra" => size -> timed(welch, waves(Float64, 8, size), 64),
    "sample" => size -> timed(model -> close(simulate(model, size; seed=0)), SigTPP("sigtpp.onnx")),
    "encode" => size -> timed(encode, Mutate("mutate.onnx"), waves(Float32, 20, size)),
    "process_stream" => _ -> timed(observe!, ProcessStream(PROCESS), 1.0, 1),
    "signature_stream" =>
        _ -> timed(push!, SignatureStream(SignaturePlan(2, 3)), waves(Float64, 2)),
    "sigtpp_stream" => _ -> timed(draw!, SigTPPStream(SigTPP("sigtpp.onnx"); seed=0)),
    "mutate_stream" =>
        _ -> timed(
            encode!, zeros(Float32, 10), MutateStream(Mutate("mutate.onnx")), waves(Float32, 20)
        ),
)

for line in eachline(stdin)
    name, size = split(line)
    println(CASES[name](parse(Int, size)))
    flush(stdout)
end
