package cadlag_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"cadlag"
)

func TestSigTPP(t *testing.T) {
	ctx, model := t.Context(), must(cadlag.OpenSigTPP(fixture(t, "sigtpp.onnx"), cadlag.OpenOptions{}))
	drawn := must(model.Sample(ctx, cadlag.Draws{Count: 300, Seed: 7}))
	near(t, 0, must(drawn.Times()), must(must(cadlag.LoadEvents(fixture(t, "sample.jsonl"))).Times())...)
	check(t, model.Horizon() == 20, model.MaxEvents() > 20, model.Marks()[1] == 1, model.Labels()[1] == "sell", must(model.FindMark("sell")) == 1)
	history, draws := must(oneSequence(2, []float64{1}, 1).WithNames(drawn.Names())), cadlag.Draws{Count: 400}
	counts := must(model.ScenarioCounts(ctx, history, 5, cadlag.ClockWindow, draws, 0.1, 0.5))
	equal(t, counts.Means.At(0, 2), float64(must(model.Scenarios(ctx, history, 5, cadlag.ClockWindow, draws)).Len())/400)
	check(t, slices.Equal(counts.Quantiles.Shape, []int{1, 3, 2}))

	stream, other := must(model.NewStream(cadlag.ClockWindow, 0)), must(model.NewStream(cadlag.ClockWindow, 1))
	check(t, stream.Observe(1, 1) == nil, stream.WaitUntil(2) == nil, other.CopyFrom(stream) == nil)
	check(t, math.Abs(must(other.Chance(must(stream.Quantile(0.3))))-0.3) < 1e-4)
	wait, mark, err := stream.Draw()
	check(t, wait >= 0, mark <= 1, err == nil, stream.Reset() == nil, must(stream.Chance(1)) != must(other.Chance(1)))
}

func TestEvaluation(t *testing.T) {
	ctx, observed := t.Context(), must(cadlag.LoadEvents(fixture(t, "events.jsonl")))
	model := must(cadlag.OpenSigTPP(fixture(t, "sigtpp.onnx"), cadlag.OpenOptions{}))
	options := cadlag.EvaluateOptions{Train: observed, Forecasts: must(model.ScoreForecasts(ctx, observed, 100, 0))}
	dense := must(must(must(cadlag.NewPoisson(3, 3)).WithNames(observed.Names())).Simulate(ctx, 20, cadlag.Draws{Count: 300}))
	good, bad := must(cadlag.Evaluate(ctx, observed, observed, options)), must(cadlag.Evaluate(ctx, observed, dense, options))
	equal(t, must(good.Score(cadlag.MetricCRPS, cadlag.ScoreValue)), must(options.Forecasts.Value(cadlag.MetricCRPS)))
	ranks, _, _ := cadlag.Compare(good, bad)
	check(t, ranks[0] < ranks[1], must(bad.PValue()) < 0.01, must(json.Marshal(good))[0] == '{',
		must(cadlag.TwoSampleTest(ctx, observed, observed, cadlag.Resampling{})) > 0.5)
	scores := must(cadlag.ScoreForecasts(ctx, oneSequence(4, []float64{1, 3}), cadlag.Matrix(2, 3, []float64{0, 1, 2, 2, 2, 5}), nil))
	equal(t, must(scores.Value(cadlag.MetricMAE)), 5.0/6)
}

func TestMutate(t *testing.T) {
	ctx, model := t.Context(), must(cadlag.OpenMutate(fixture(t, "driven.onnx"), cadlag.OpenOptions{}))
	frames, zero := cadlag.Matrix(50, 4, table(t, "frames.txt")), []float32{0}
	given := cadlag.Given{Inputs: cadlag.Matrix(50, 1, make([]float32, 50))}
	check(t, model.Channels() == 4, model.Latents() == 3, model.Inputs() == 1, model.Lags() == 8, model.Environments() == 1,
		must(json.Marshal(model))[0] == '{', slices.Equal(must(model.Kernel(0)).Shape, []int{8, 3, 4}))
	latents := must(model.Encode(ctx, nil, frames))
	near(t, 1e-5, latents.Data, table(t, "latents.txt")...)
	near(t, 1e-3, must(model.Encode(ctx, nil, must(model.Decode(ctx, nil, latents)))).Data, latents.Data...)
	gain, _, _ := model.Edges(0)
	near(t, 1e-6, gain.Data, table(t, "gain.txt")...)

	stream := must(model.NewStream(0))
	check(t, failed(stream.Push(nil, frames.Row(9), zero)) == nil, stream.Reset() == nil)
	near(t, 1e-5, must(stream.Push(nil, frames.Row(0), zero)), latents.Row(0)...)
	near(t, 1e-4, must(stream.Intensity(nil, zero)), must(model.Intensity(ctx, nil, cadlag.Paths[float32]{Points: latents}, given)).Row(1)...)
	_, log, _ := stream.Score(nil, frames.Row(1), zero)
	own := make([]float32, 3)
	check(t, testing.AllocsPerRun(10, func() { must(stream.Push(own, frames.Data[:4], zero)) }) == 0)
	innovations, logs, _ := model.Innovations(ctx, cadlag.Paths[float32]{Points: frames}, given)
	near(t, 1e-3, []float32{logs[1], must(model.LogLikelihood(ctx, cadlag.Paths[float32]{Points: frames}, given))[1]}, log, log)

	edits := []*cadlag.Edit{must(cadlag.Clamp(2, 1.5)), must(cadlag.Shift(0, 1)), must(cadlag.Scale(1, 3, 0))}
	drawn := must(model.Simulate(ctx, 50, cadlag.Draws{Count: 2}, cadlag.Setting{Given: given, Edits: edits}))
	check(t, drawn.At(1, 49, 2) == 1.5, slices.Equal(innovations.Shape, []int{50, 3}))
}
