# On shapes that are not square. The tests of models need the folder that `cargo xtask test` makes
# and names in CADLAG_FIXTURES.
using Cadlag, Test

const FIXTURES = get(ENV, "CADLAG_FIXTURES", "")
fixture(name) = joinpath(FIXTURES, name)
table(name) = stack(parse.(Float32, split(line)) for line in eachline(fixture(name)))

const RATIOS = [0.3 0.15; 0.4 0.2]
const CORNER = [0.0 1 1; 0 0 1]

@testset "the code" begin
    @test isempty(detect_ambiguities(Cadlag; recursive=true))
    @test isempty(detect_unbound_args(Cadlag; recursive=true))
    @test isempty(Docs.undocumented_names(Cadlag))
    @test all(name -> isdefined(Cadlag, name), names(Cadlag))
    @test Cadlag.version() == pkgversion(Cadlag)
end

@testset "events and distances" begin
    first =
        Events(
            [2, 1, 1]; marks=[2, 1, 2], sequences=[2, 2, 1], horizon=[3, 3, 3],
            labels=["buy", "sell"], unit="s",
        )
    @test (times(first), marks(first), sequences(first)) == ([1, 1, 2], [2, 1, 2], [1, 2, 2])
    @test (lengths(first), horizons(first), labels(first), Cadlag.unit(first)) ==
        ([1, 2, 0], [3, 3, 3], ["buy", "sell"], "s")
    @test first[2] == (times=[1, 2], marks=[1, 2], horizon=3)
    @test length(collect(first)) == 3 && times(first[[false, true, false]]) == [1, 2]
    @test_throws BoundsError first[4]
    @test isempty(labels(with_names(first)))
    @test size(bin_counts(first, 2)) == (2, 2, 3) && bin_counts(first, 2)[2, 2, 2] == 1
    @test embed(first)[1] ==
        [0 1 3; 0 1 2] && times(events_from_embedding(embed(first))) == [1, 1, 2]
    @test repr(first) == "Events(sequences=3, events=3, labels=[\"buy\", \"sell\"])"
    epoch = 1700000000000000000
    stamped = events_from_nanoseconds([epoch + 1]; origins=[epoch], horizon=1000, marks=[1])
    @test (times(stamped), marks(stamped), Cadlag.origin(stamped, 1)) == ([1e-9], [1], epoch)
    mktemp() do path, _
        Cadlag.save(path, first)
        @test collect(load_events(path)) == collect(first)
    end

    second = Events([[2], [0.5]]; horizon=3)
    @test distance_matrix(first, second) ==
        distance_matrix!(zeros(3, 2), first, second) == [1 0.5; 2 1.5; 1 2.5]
    @test_throws DimensionMismatch distance_matrix!(zeros(2, 3), first, second)
    @test nearest_distances(first, second) == [0.5, 1.5, 1]
    @test energy_distance(first, second) ≈ 2 * 8.5 / 6 - 2 - 1.5
    @test metric(:w1, first, second) ≈ wasserstein(first, second) / 9
    @test sig_w1(first, first) == 0 < sig_w1(first, second)
    @test_throws "row 2: marks count from 1" Events([1, 2]; marks=[1, 0], horizon=3)
    @test_throws "must be one of" metric(:w2, first, second)
    @test_throws "absent.jsonl" load_events("absent.jsonl")
end

@testset "signatures in $T" for T in (Float64, Float32)
    corner, plan, logarithm =
        T.(CORNER), SignaturePlan(2, 2), SignaturePlan(2, 2; basis=:lyndon_words)
    whole = signature(corner, 2)
    @test whole isa Vector{T} && whole == [1, 1, 0.5, 1, 0, 0.5]
    @test signature(logarithm, corner) == [1, 1, 0.5] && words(logarithm) == [[1], [2], [1, 2]]
    @test signature(plan, permutedims(corner)') ==
        signature(plan, view([corner; corner], 1:2, :)) == whole
    @test signature(plan, cat(corner, corner; dims=3)) ==
        signature([corner, corner], 2) == [whole whole]
    @test signature!(view(zeros(T, 6, 2), :, 2), plan, corner) == whole
    @test_throws "contiguous" signature!(view(zeros(T, 2, 6), 1, :), plan, corner)
    @test_throws "(3, 2), but needs (2, 2)" signature(plan, permutedims(corner))
    area = T[0, 0, 0, 1, -1, 0]
    @test signature_gradient(plan, corner, area) ==
        signature_gradient!(similar(corner), plan, corner, area) == [-1 1 0; 0 -1 1]
    @test_throws "overlaps" signature_gradient!(corner, plan, corner, area)
    @test signature_prefixes(plan, [corner])[1][:, 3] ==
        signature_prefixes!(zeros(T, 6, 3), plan, corner)[:, 3] == whole
    @test expected_signature(plan, Paths(corner, [2, 1])).mean == [0.5, 0, 0.25, 0, 0, 0]
    @test expected_signature(plan, Events([[1], [1]]; horizon=3)).mean[1] == 3
    @test iszero(signature_product(whole, signature_inverse(whole, 2, 2), 2, 2))
    @test Cadlag.dimensions(SignaturePlan(2, 2; lead_lag=true, time=true)).size ==
        signature_size(5, 2)
    @test log_signature_size(2, 2) == 3

    stream = SignatureStream(T, plan; window=2)
    foreach(point -> push!(stream, point), eachcol(corner))
    @test signature(stream) == [0, 1, 0, 0, 0, 0.5]
    @test iszero(signature!(whole, reset!(stream)))
    allocated(stream, point, out) = @allocated signature!(out, push!(stream, point))
    allocated(stream, corner[:, 1], whole)
    @test allocated(stream, corner[:, 1], whole) == 0
end

@testset "processes" begin
    process, flat, fade = hawkes([0.4, 0.2], RATIOS, 3), poisson([0.4, 0.2]), exp(-3)
    two, one = Events([1, 2]; marks=[1, 2], horizon=2), Events([1]; marks=[1], horizon=9)
    @test intensity(process, two, 0:2)[2, 3, 1] ≈
        intensity!(zeros(2, 1, 1), process, two, [2])[2] ≈ 0.2 + 1.2fade
    @test compensator(process, two, [2])[1] ≈ 0.8 + 0.3(1 - fade)
    @test log_likelihood(process, two) ≈ log(0.4(0.2 + 1.2fade)) - 1.2 - 0.7(1 - fade)
    @test log_likelihood_gradient(process, two).branching[2, 1, 1] ≈
        3fade / (0.2 + 1.2fade) + fade - 1
    @test rescaled_residuals(process, two)[2] ≈ 0.4 + 0.4(1 - fade)
    @test spectral_radius(process) ≈ 0.5 && marks(process) == [1, 2]
    @test Cadlag.json(with_exponential(flat, RATIOS, 3)) ==
        Cadlag.json(parse(Process, Cadlag.json(process)))
    @test intensity(with_power_law(flat, RATIOS, 3, 3), one, [4])[2] ≈ 0.2 + 0.4 / 12
    @test intensity(with_rectangular(flat, RATIOS, 3, 3), one, [5])[2] ≈ 0.2 + 0.4 / 3
    @test intensity(with_baseline(flat, 0:2, [1 3 5; 2 4 6]; interpolate=true), one, [1.5])[2] ≈ 5
    @test intensity(with_link(flat, :softplus), one, [0])[2] ≈ log1p(exp(0.2))
    @test labels(with_names(flat; labels=["a", "b"])) == ["a", "b"]
    @test only(lengths(simulate(gamma_renewal(1, 1e6), 9.5; seed=0))) >= 9
    @test length(simulate(process, 5, 3; after=two)) == 3
    @test simulate(process, 9, 3; seed=1)[3] == simulate(process, 9; seed=1, first=3)[1]
    @test_throws "(2, 3), but needs (2, 2)" hawkes([1, 1], zeros(2, 3), 1)
    @test_throws "count is -1" simulate(process, 1, -1)

    stream = ProcessStream(process)
    @test intensity(observe!(stream, 1, 1), 2)[2] ≈ 0.2 + 1.2fade
    @test intensity!(zeros(2), reset!(stream), 0) == [0.4, 0.2]

    drawn = simulate(process, 20000; seed=5)
    fit = fit_hawkes(drawn)
    @test parameters(fit).branching[:, :, 1] ≈ RATIOS atol = 0.04
    @test converged(fit) && !decay_at_limit(fit) && standard_errors(fit).branching[2, 1, 1] < 0.02
    @test log_likelihood(fit) > log_likelihood(process, drawn) && goodness(process, drawn).ks < 0.02
    @test held_out_gain(drawn) > 0
    mktemp() do path, _
        Cadlag.save(path, fit_hawkes(drawn; decay=[3 4; 5 6], edges=[true false; true true]))
        (; branching, decay) = parameters(load_process(path))
        @test branching[1, 2, 1] == 0 < branching[2, 1, 1] && decay[2, 1, 1] == 5
    end
    @test size(parameters(fit_hawkes(drawn; decay=[1, 3, 9])).decay) == (2, 2, 3)
    counts = simulate_inar([0, 1], reshape([0 0; 0.9 0], 2, 2, 1), 50, 3; seed=0)
    @test size(counts) == (2, 50, 3) && iszero(counts[1, :, :])
end

@testset "linear tools" begin
    noise = reshape(diff([0; times(simulate(poisson(1), 9000; seed=0))])[1:8000], 2, :)
    series = noise + [0, 0.5] * [0; noise[1, 1:end-1]]'
    @test fit_var(series, 1).kernel[:, :, 1] ≈ [0 0; 0.5 0] atol = 0.08
    spectra = welch(series, 16)
    @test imag(spectra[2, 1, 5]) ≈ -0.5 atol = 0.15
    @test wilson(spectra).kernel[2, 1, 1] ≈ 0.5 atol = 0.06
    mixing = [1 0.8; 0 1]
    unmixed = abs.(unmix(mixing * series, 1).matrix * mixing)
    @test all(minimum(unmixed; dims=2) .< 0.1)
    @test cumulants(series, 3)[1, 1, 1] ≈ 2 atol = 0.6
    slice = [2 1 0; 1 3 1; 0 1 5]
    basis = joint_diagonalise(reshape(slice, 3, 3, 1))
    @test abs((basis'*slice*basis)[1, 2]) < 1e-6
end

@testset "tasks and closing" begin
    process = poisson(1)
    wanted = times(simulate(process, 100, 50; seed=1))
    @test all(
        ==(wanted),
        fetch.([Threads.@spawn times(simulate(process, 100, 50; seed=1)) for _ in 1:16]),
    )
    outcome(work) =
        try
            work() == wanted
        catch error
            error isa CadlagError && occursin("closed", error.message)
        end
    draw() = times(simulate(process, 100, 50; seed=1))
    racing = [Threads.@spawn all(_ -> outcome(draw), 1:200) for _ in 1:4]
    close(process)
    @test all(fetch, racing) && !isopen(process) && repr(process) == "Process(closed)"
    @test_throws "is closed" spectral_radius(process)
    @test isnothing(close(process))

    stream = ProcessStream(poisson(1))
    Cadlag.Low.holding(stream) do
        @test_throws "in use" observe!(stream, 1)
        @test_throws "in use" close(stream)
    end
    @test_throws ArgumentError deepcopy(stream)

    pool = Context(2)
    own = Context(pool)
    cancel!(own)
    @test_throws "cancelled" with_context(() -> simulate(poisson(1), 10, 100), own)
    @test length(with_context(() -> simulate(poisson(1), 10, 100), pool)) == 100
    @test isnothing(check_backend(:native))
end

isempty(FIXTURES) ? @test_skip("CADLAG_FIXTURES is not set") : include("models.jl")
