@testset "SigTPP and evaluation" begin
    model, real = SigTPP(fixture("sigtpp.onnx")), load_events(fixture("events.jsonl"))
    @test collect(simulate(model, 300; seed=7)) == collect(load_events(fixture("sample.jsonl")))
    @test (marks(model), labels(model), find_mark(model, "sell")) == ([1, 2], ["buy", "sell"], 2)
    @test Cadlag.dimensions(model).horizon == 20
    history = Events([1]; marks=[2], horizon=2, labels=labels(model))
    counts = scenario_counts(model, history, 5, 400; levels=[0.1, 0.5], seed=0)
    @test counts.means[3, 1] ≈ sum(lengths(scenarios(model, history, 5, 400; seed=0))) / 400
    @test size(counts.quantiles) == (2, 3, 1)

    stream = wait_until!(observe!(SigTPPStream(model; seed=0), 1, 2), 2)
    other = copy!(SigTPPStream(model), stream)
    @test event_chance(other, wait_quantile(stream, 0.3)) ≈ 0.3 atol = 1e-4
    @test Set(draw!(stream).mark for _ in 1:100) == Set([1, 2])
    @test event_chance(reset!(stream), 1) != event_chance(other, 1)
    @test_throws "count from 0" observe!(stream, 1, 3)

    forecasts = ForecastScores(real, model)
    dense = simulate(with_names(poisson([3, 3]); labels=labels(real)), 20, 300; seed=0)
    good, bad = (evaluate(real, drawn; train=real, forecasts) for drawn in (real, dense))
    @test good[:crps].value == forecasts[:crps] && ismissing(evaluate(real, real)[:crps].value)
    @test p_value(bad) < 0.01 &&
        two_sample_test(real, real) > 0.5 && startswith(Cadlag.json(good), "{")
    @test issorted(compare([good, bad]).mean_rank; lt=<=)
    @test occursin("l_log_tau", sprint(show, MIME("text/plain"), bad))
    @test ForecastScores(Events([1, 3]; horizon=4), [0 2; 1 2; 2 5])[:mae] ≈ 5 / 6
end

@testset "MUTATE" begin
    model, frames, inputs = Mutate(fixture("driven.onnx")), table("frames.txt"), zeros(1, 50)
    @test Cadlag.dimensions(model) == (channels=4, latents=3, inputs=1, lags=8, environments=1)
    latents = encode(model, frames)
    @test latents ≈ table("latents.txt") ≈ encode!(similar(latents), model, Float64.(frames))
    @test encode(model, reshape(frames, 4, 10, 5)) == reshape(latents, 3, 10, 5)
    @test encode(model, decode(model, latents)) ≈ latents rtol = 1e-3
    @test decode!(similar(frames), model, latents) == decode(model, latents)
    @test edges(model).gain ≈ table("gain.txt")' && size(kernel(model)) == (3, 4, 8)
    @test size(innovations(model, frames; inputs)) == (3, 50) && startswith(Cadlag.json(model), "{")

    stream, own = MutateStream(model), zeros(Float32, 3)
    encode!(own, stream, frames[:, 9]; inputs=[0])
    @test encode!(own, reset!(stream), frames[:, 1]; inputs=[0]) ≈ latents[:, 1]
    @test intensity(stream; inputs=[0]) ==
        intensity!(own, stream; inputs=[0]) ≈ intensity(model, latents; inputs)[:, 2]
    @test score!(own, stream, frames[:, 2]; inputs=[0]) ≈ log_likelihood(model, frames; inputs)[2]

    edits = [clamp_process(3, 1.5), shift_process(1, 1), scale_edge(2, 4, 0)]
    drawn = simulate(model, 45, 2; history=latents[:, 1:5], inputs, edits)
    @test size(drawn) == (3, 45, 2) && all(==(1.5), drawn[3, :, :])
end
