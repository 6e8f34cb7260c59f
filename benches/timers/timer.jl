# Times calls through Julia. `benches/interfaces.py` has the protocol.
using Cadlag
using Cadlag: save, dimensions

const Case = @NamedTuple{call::String, channels::Int, order::Int, count::Int, span::Float64, seed::Int}

numbers(file::String, ::Type{T}=Float64) where {T} = T.(reinterpret(Float64, read(file)))

flat(events::Events) = Cadlag.times(events)
flat(paths::Paths) = paths.points
flat(spectra::AbstractArray{ComplexF64}) = reinterpret(Float64, spectra)
flat(result) = result

release(result) = result isa Events && close(result)

function closing(read, handle)
    value = read(handle)
    close(handle)
    return value
end

function seconds(job::Job) where {Job}
    GC.gc(false)
    calls = 1
    while (taken = @elapsed foreach(_ -> release(job()), 1:calls)) <= 0.002
        calls *= 4
    end
    return taken / calls
end

reply(value::Real) = (println(value); flush(stdout))

function serve(call::Call, arguments::Vararg{Any,N}) where {Call,N}
    job = () -> call(arguments...)
    reply(0)
    while (order = readline()) in ("run", "time")
        order == "run" && write("result", Float64.(flat(job())))
        reply(order == "run" ? 0 : seconds(job))
    end
end

function on_events((; call, count, span)::Case)
    a, b = load_events("a.jsonl"), load_events("b.jsonl")
    call == "table" && return serve(
        numbers("points"), numbers("extra", Int32) .+ Int32(1), fill(span, count)
    ) do times, sequences, horizon
        Events(times; sequences, horizon)
    end
    call == "load" && return serve(load_events, "a.jsonl")
    call == "save" && return serve(() -> (save("out.jsonl", a); 0))
    call == "bin" && return serve(bin_counts, a, span)
    call == "embed" && return serve(embed, a)
    calls = (;
        distances=distance_matrix, nearest=nearest_distances, energy=energy_distance,
        wasserstein, sig_w1, test=two_sample_test,
        evaluate=(a, b) -> closing(p_value, evaluate(a, b)),
    )
    return serve(calls[Symbol(call)], a, b)
end

function on_paths((; call, channels, order, count)::Case)
    points = reshape(numbers("points", call == "signature32" ? Float32 : Float64), channels, :)
    extra = reshape(numbers("extra"), :, count)
    call == "product" &&
        return serve(signature_product, reshape(points, :, count), extra, channels, order)
    paths = Paths(points, diff(numbers("offsets", Int)))
    plan = SignaturePlan(channels, order; basis=call == "logarithm" ? :lyndon_brackets : :words)
    call == "gradient" && return serve(signature_gradient, plan, paths, extra)
    call == "prefixes" && return serve(signature_prefixes, plan, paths)
    call == "expected" && return serve(first ∘ expected_signature, plan, paths)
    call == "stream" || return serve(signature, plan, paths)
    return serve(SignatureStream(plan), collect.(eachcol(points))) do stream, each
        signature(foldl(push!, each; init=reset!(stream)))
    end
end

function on_process((; call, count, span, seed)::Case)
    process, a = load_process("process.json"), load_events("a.jsonl")
    call == "simulate" && return serve(() -> simulate(process, span, count; seed))
    call == "likelihood" && return serve() do
        (; value, baseline, branching) = log_likelihood_gradient(process, a)
        vcat(value, baseline, vec(branching))
    end
    call == "fit" && return serve(span > 0 ? span : nothing) do decay
        closing(log_likelihood, fit_hawkes(a; decay))
    end
    call == "intensity" && return serve(intensity, process, a, numbers("extra"))
    call == "residuals" && return serve(rescaled_residuals, process, a)
    return serve(
        ProcessStream(process), numbers("points"), numbers("extra", Int) .+ 1
    ) do stream, times, kinds
        reset!(stream)
        foreach((time, kind) -> observe!(stream, time, kind), times, kinds)
        intensity(stream, span)
    end
end

function on_series((; call, channels, order, count, seed)::Case)
    series = reshape(numbers("points"), channels, :)
    call == "inar" && return serve(
        numbers("extra"), permutedims(reshape(series, channels, channels, :), (2, 1, 3))
    ) do baseline, kernel
        simulate_inar(baseline, kernel, order, count; seed)
    end
    call == "wilson" && return serve(last ∘ wilson, welch(series, order))
    calls = (; var=last ∘ fit_var, unmix=first ∘ unmix, cumulants, welch)
    return serve(calls[Symbol(call)], series, order)
end

function on_sigtpp((; call, count, span, seed)::Case)
    model = SigTPP("model.onnx")
    call == "sample" && return serve(() -> simulate(model, count; seed))
    call == "forecast" && return serve(load_events("a.jsonl"), [0.5]) do a, levels
        scenario_counts(model, a, span, count; levels, seed).means
    end
    return serve(SigTPPStream(model; seed)) do stream
        time, ended = 0.0, 0
        reset!(stream)
        for _ in 1:count
            (; wait, mark) = draw!(stream)
            if isinf(wait)
                reset!(stream)
                time, ended = 0.0, ended + 1
            else
                observe!(stream, (time += wait), mark)
            end
        end
        ended
    end
end

function on_mutate((; call, channels, order, count, seed)::Case)
    model, frames = Mutate("model.onnx"), reshape(numbers("points", Float32), channels, :)
    call == "simulate" && return serve(() -> simulate(model, order, count; seed))
    call == "stream" && return serve(
        MutateStream(model), collect.(eachcol(frames)), zeros(Float32, dimensions(model).latents)
    ) do stream, each, out
        foreach(frame -> encode!(out, stream, frame), each)
        out
    end
    return serve((; encode, decode, score=log_likelihood)[Symbol(call)], model, frames)
end

for line in eachline(stdin)
    family, call, settings... = split(line)
    prepare = getfield(Main, Symbol("on_", family))
    prepare(Case((call, parse.(Float64, settings)...)))
end
