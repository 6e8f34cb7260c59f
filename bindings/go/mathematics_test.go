package cadlag_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"cadlag"
)

func TestEventsAndDistances(t *testing.T) {
	ctx, names := t.Context(), cadlag.Names{Labels: []string{"buy", "sell"}, Unit: "s"}
	first := must(cadlag.NewEvents(cadlag.Rows{
		Times: []float64{2, 1, 1}, Marks: []int32{1, 0, 1}, Sequences: []int32{1, 1, 0},
		Horizons: []float64{3, 3, 3}, Names: names,
	}))
	path := filepath.Join(t.TempDir(), "events.jsonl")
	check(t, first.Save(path) == nil)
	first = must(cadlag.LoadEvents(path))
	near(t, 0, must(first.Times()), 1, 1, 2)
	near(t, 0, must(first.Horizons()), 3, 3, 3)
	near(t, 0, must(must(first.Select(1)).Times()), 1, 2)
	near(t, 0, must(must(cadlag.EventsFromEmbedding(must(first.Embed(cadlag.AnchorResidual)))).Times()), 1, 1, 2)
	check(t, slices.Equal(must(first.Marks()), []int32{1, 0, 1}), slices.Equal(must(first.Sequences()), []int32{0, 1, 1}),
		slices.Equal(must(first.Offsets()), []int{0, 1, 3, 3}), slices.Equal(first.Names().Labels, names.Labels),
		first.Names().Unit == "s", must(first.WithNames(cadlag.Names{})).Names().Labels == nil,
		must(first.Bin(2)).At(1, 1, 1) == 1, first.String() == "3 events in 3 sequences")
	const epoch = 1700000000000000000
	stamped := must(cadlag.EventsFromNanoseconds([]int64{epoch + 1}, nil, []int{0, 1}, []int64{epoch}, 1000))
	check(t, must(stamped.Times())[0] == 1e-9, must(stamped.Origin(0)) == epoch, must(stamped.Marks()) == nil)

	second := must(cadlag.NewEvents(cadlag.Rows{Times: []float64{2, 0.5}, Sequences: []int32{0, 1}, Horizons: []float64{3, 3}}))
	distances := must(cadlag.DistanceMatrix(ctx, nil, first, second))
	near(t, 0, distances.Data, 1, 0.5, 2, 1.5, 1, 2.5)
	near(t, 0, distances.Row(2), 1, 2.5)
	near(t, 0, must(cadlag.NearestDistances(ctx, first, second)), 0.5, 1.5, 1)
	equal(t, must(cadlag.EnergyDistance(ctx, first, second)), 2*8.5/6-2-1.5)
	equal(t, must(cadlag.MetricW1.Between(ctx, first, second)), must(cadlag.Wasserstein(ctx, first, second))/9)
	check(t, must(cadlag.SigW1(ctx, first, first)) == 0, must(cadlag.SigW1(ctx, first, second)) > 0)
	many := must(first.Select(slices.Repeat([]int{0, 1, 2}, 2000)...))
	near(t, 0, must(cadlag.DistanceMatrix(ctx, nil, many, second)).Data, slices.Repeat(distances.Data, 2000)...)
	refused(t, failed(cadlag.DistanceMatrix(ctx, make([]float64, 5), first, second)), cadlag.ErrorInvalid, "dst has 5")
	refused(t, failed(cadlag.LoadEvents("absent.jsonl")), cadlag.ErrorIO, "absent.jsonl")
	refused(t, failed(cadlag.LoadEvents("a\x00b")), cadlag.ErrorInvalid, "NUL")
}

func signatures[T cadlag.Float](t *testing.T) {
	ctx, points := t.Context(), []T{0, 0, 1, 0, 1, 1}
	corner := cadlag.Paths[T]{Points: cadlag.Matrix(3, 2, points)}
	plan := must(cadlag.NewSignaturePlan[T](2, 2, cadlag.SignatureOptions{}))
	logarithm := must(cadlag.NewSignaturePlan[T](2, 2, cadlag.SignatureOptions{Basis: cadlag.BasisLyndonWords}))
	whole := must(plan.Compute(ctx, nil, corner))
	near(t, 0, whole.Data, 1, 1, 0.5, 1, 0, 0.5)
	near(t, 0, must(logarithm.Compute(ctx, make([]T, 3), corner)).Data, 1, 1, 0.5)
	near(t, 0, must(plan.Backward(ctx, nil, corner, cadlag.Matrix(1, 6, []T{0, 0, 0, 1, -1, 0}))).Data, -1, 0, 1, -1, 0, 1)
	near(t, 0, must(plan.Prefixes(ctx, nil, corner)).Row(2), whole.Data...)
	near(t, 0, must(cadlag.SignatureProduct(ctx, nil, 2, 2, whole, must(cadlag.SignatureInverse(ctx, nil, 2, 2, whole)))).Data, make([]T, 6)...)
	mean, _, _ := plan.Expected(ctx, cadlag.Paths[T]{Points: corner.Points, Offsets: []int{0, 2, 3}})
	near(t, 0, mean, 0.5, 0, 0.25, 0, 0, 0)
	mean, _, _ = plan.ExpectedOfEvents(ctx, must(oneSequence(3, []float64{1}).Select(0, 0)), cadlag.AnchorResidual)
	wide := must(cadlag.NewSignaturePlan[T](2, 2, cadlag.SignatureOptions{Transforms: cadlag.TransformLeadLag | cadlag.TransformTime}))
	check(t, mean[0] == 3, slices.Equal(must(logarithm.Word(2)), []int{0, 1}), wide.Size() == must(cadlag.SignatureSize(5, 2)),
		must(cadlag.LogSignatureSize(2, 2)) == 3, plan.Channels() == 2, plan.Depth() == 2)
	refused(t, failed(plan.Compute(ctx, nil, cadlag.Paths[T]{Points: cadlag.Matrix(2, 3, points)})), cadlag.ErrorInvalid, "[2 3], but needs [2 2]")
	refused(t, failed(plan.Compute(ctx, nil, cadlag.Paths[T]{Points: cadlag.Matrix(9, 2, points)})), cadlag.ErrorInvalid, "6 entries")
	refused(t, failed(plan.Compute(ctx, points, corner)), cadlag.ErrorInvalid, "overlaps")

	stream := must(plan.NewStream(2))
	for at := range 3 {
		check(t, stream.Append(corner.Points.Row(at)) == nil)
	}
	near(t, 0, must(stream.Read(nil)), 0, 1, 0, 0, 0, 0.5)
	check(t, stream.Reset() == nil, testing.AllocsPerRun(10, func() {
		check(t, stream.Append(points[:2]) == nil, failed(stream.Read(whole.Data)) == nil)
	}) == 0)
	near(t, 0, whole.Data, make([]T, 6)...)
}

func TestSignatures(t *testing.T) {
	t.Run("float64", signatures[float64])
	t.Run("float32", signatures[float32])
}

var (
	ratios = cadlag.Matrix(2, 2, []float64{0.3, 0.15, 0.4, 0.2})
	threes = cadlag.Matrix(2, 2, []float64{3, 3, 3, 3})
)

func TestProcesses(t *testing.T) {
	ctx, fade := t.Context(), math.Exp(-3)
	hawkes, flat := must(cadlag.NewHawkes([]float64{0.4, 0.2}, ratios, threes)), must(cadlag.NewPoisson(0.4, 0.2))
	two := oneSequence(2, []float64{1, 2}, 0, 1)
	second := func(process *cadlag.Process, time float64) float64 {
		return must(process.Intensity(ctx, nil, oneSequence(9, []float64{1}, 0), []float64{0, 0, time})).At(0, 2, 1)
	}
	equal(t, second(hawkes, 2), 0.2+1.2*fade)
	equal(t, second(must(flat.WithExponential(ratios, threes)), 2), 0.2+1.2*fade)
	equal(t, second(must(cadlag.ParseProcess(string(must(json.Marshal(hawkes))))), 2), 0.2+1.2*fade)
	equal(t, second(must(flat.WithPowerLaw(ratios, threes, threes)), 4), 0.2+0.4/12)
	equal(t, second(must(flat.WithRectangular(ratios, threes, threes)), 5), 0.2+0.4/3)
	equal(t, second(must(flat.WithBaseline([]float64{0, 1, 2}, cadlag.Matrix(3, 2, []float64{1, 2, 3, 4, 5, 6}), true)), 1.5), 5)
	equal(t, second(must(flat.WithLink(cadlag.LinkSoftplus, 1)), 0), math.Log1p(math.Exp(0.2)))
	equal(t, must(hawkes.Compensator(ctx, nil, two, []float64{2})).Data[0], 0.8+0.3*(1-fade))
	equal(t, must(hawkes.LogLikelihood(ctx, two)), math.Log(0.4*(0.2+1.2*fade))-1.2-0.7*(1-fade))
	_, slope, _ := hawkes.Gradient(ctx, two)
	equal(t, slope.Branching.At(0, 1, 0), 3*fade/(0.2+1.2*fade)+fade-1)
	equal(t, must(hawkes.Residuals(ctx, two))[1], 0.4+0.4*(1-fade))
	equal(t, must(hawkes.SpectralRadius()), 0.5)
	check(t, must(flat.WithNames(cadlag.Names{Labels: []string{"a", "b"}})).Labels()[1] == "b", flat.Marks()[1] == 1,
		must(must(cadlag.NewGammaRenewal(1e6, 1)).Simulate(ctx, 9.5, cadlag.Draws{Count: 1})).Len() >= 9,
		must(hawkes.SimulateAfter(ctx, two, 5, cadlag.Draws{Count: 3})).Count() == 3)
	refused(t, failed(hawkes.Simulate(ctx, 1, cadlag.Draws{Count: -1})), cadlag.ErrorInvalid, "count is -1")

	stream := must(hawkes.NewStream())
	check(t, stream.Observe(1, 0) == nil)
	equal(t, must(stream.Intensities(nil, 2))[1], 0.2+1.2*fade)
	check(t, stream.Reset() == nil)
	near(t, 0, must(stream.Intensities(nil, 0)), 0.4, 0.2)

	kernel := cadlag.Array[float64]{Shape: []int{1, 2, 2}, Data: []float64{0, 0, 0.9, 0}}
	counts := must(cadlag.SimulateINAR(ctx, []float64{0, 1}, kernel, 50, cadlag.Draws{Count: 3}))
	check(t, slices.Equal(counts.Shape, []int{3, 50, 2}), counts.At(2, 49, 0) == 0)
	refused(t, failed(cadlag.SimulateINAR(ctx, []float64{0, 1}, kernel, 1<<40, cadlag.Draws{Count: 1 << 40})), cadlag.ErrorTooLarge, "bytes")
}

func TestFits(t *testing.T) {
	ctx, hawkes := t.Context(), must(cadlag.NewHawkes([]float64{0.4, 0.2}, ratios, threes))
	drawn := must(hawkes.Simulate(ctx, 20000, cadlag.Draws{Count: 1, Seed: 5}))
	fit := must(cadlag.FitHawkes(ctx, drawn, cadlag.FitOptions{}))
	near(t, 0.03, must(must(fit.Process()).Parameters()).Branching.Data, ratios.Data...)
	check(t, fit.Converged(), !fit.DecayAtLimit(), must(fit.StandardErrors()).Branching.At(0, 1, 0) < 0.02,
		must(fit.LogLikelihood()) > must(hawkes.LogLikelihood(ctx, drawn)), must(hawkes.Goodness(ctx, drawn)).KS < 0.02,
		must(cadlag.HeldOutGain(ctx, drawn, cadlag.FitOptions{})) > 0)
	path := filepath.Join(t.TempDir(), "fit.json")
	check(t, must(cadlag.FitHawkes(ctx, drawn, cadlag.FitOptions{
		Decay: cadlag.Array[float64]{Shape: []int{1, 1, 1}, Data: []float64{3}},
		Edges: cadlag.Matrix(2, 2, []bool{true, false, true, true}),
	})).Save(path) == nil)
	read := must(must(cadlag.LoadProcess(path)).Parameters())
	check(t, read.Branching.At(0, 0, 1) == 0, read.Branching.At(0, 1, 0) > 0.3, read.Decay.At(0, 1, 1) == 3)
}

// Channel 1 follows channel 0 by a step.
func TestLinearTools(t *testing.T) {
	ctx, random, points := t.Context(), rand.New(rand.NewPCG(1, 2)), make([]float64, 8000)
	for at := range points {
		if points[at] = random.ExpFloat64(); at%2 == 1 && at > 1 {
			points[at] += points[at-3] / 2
		}
	}
	series := cadlag.Paths[float64]{Points: cadlag.Matrix(4000, 2, points)}
	near(t, 0.06, must(cadlag.FitVAR(ctx, series, 1)).Kernel.Data, 0, 0, 0.5, 0)
	spectra := must(cadlag.Welch(ctx, series, 16))
	near(t, 0.15, []float64{imag(spectra.At(4, 1, 0)), must(cadlag.Wilson(ctx, spectra)).Kernel.At(0, 1, 0)}, -0.5, 0.5)
	matrix, _, _ := cadlag.Unmix(ctx, series, 1)
	check(t, math.Abs(matrix.At(0, 0)*matrix.At(0, 1)) < 0.1, math.Abs(must(cadlag.Cumulants(ctx, series.Points, 3)).At(0, 0, 0)-2) < 0.6)
	basis := must(cadlag.JointDiagonalise(ctx, cadlag.Array[float64]{Shape: []int{1, 2, 2}, Data: []float64{2, 1, 1, 2}}))
	equal(t, math.Abs(basis.At(0, 0)), math.Sqrt(0.5))
}
