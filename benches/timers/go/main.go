// Times calls through Go. `benches/interfaces.py` has the protocol.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"cadlag"
)

type number interface {
	float64 | float32 | int | int32 | uint32
}

type setting struct {
	family, call           string
	channels, order, count int
	span                   float64
	seed                   uint64
}

func (x setting) draws() cadlag.Draws { return cadlag.Draws{Count: x.count, Seed: x.seed} }

// A job makes one call. If it is asked to keep the result, it returns the numbers to compare.
type job func(keep bool) []float64

var ctx = cadlag.WithPool(context.Background(), must(cadlag.NewPool(must(strconv.Atoi(os.Args[1])))))

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func recast[To, From any](all []From) []To {
	size := uintptr(len(all)) * unsafe.Sizeof(*new(From)) / unsafe.Sizeof(*new(To))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(all))), size)
}

func converted[To, From number](all []From) []To {
	out := make([]To, len(all))
	for at, own := range all {
		out[at] = To(own)
	}
	return out
}

func numbers[T number](file string) []T {
	return converted[T](recast[float64](must(os.ReadFile(file))))
}

func matrix[T number](file string, columns int) cadlag.Array[T] {
	all := numbers[T](file)
	return cadlag.Matrix(len(all)/columns, columns, all)
}

func vector[T number](call func() []T) job {
	return func(keep bool) []float64 {
		if all := call(); keep {
			return converted[float64](all)
		}
		return nil
	}
}

func scalar(call func() float64) job {
	return vector(func() []float64 { return []float64{call()} })
}

func events(call func() (*cadlag.Events, error)) job {
	return func(keep bool) (times []float64) {
		own := must(call())
		if keep {
			times = must(own.Times())
		}
		check(own.Close())
		return times
	}
}

func closing[T io.Closer](read func(T) (float64, error), own T) float64 {
	value := must(read(own))
	check(own.Close())
	return value
}

func onEvents(x setting) job {
	a, b := must(cadlag.LoadEvents("a.jsonl")), must(cadlag.LoadEvents("b.jsonl"))
	rows := cadlag.Rows{Times: numbers[float64]("points"), Sequences: numbers[int32]("extra"), Horizons: slices.Repeat([]float64{x.span}, x.count)}
	return map[string]job{
		"table":       events(func() (*cadlag.Events, error) { return cadlag.NewEvents(rows) }),
		"load":        events(func() (*cadlag.Events, error) { return cadlag.LoadEvents("a.jsonl") }),
		"save":        scalar(func() float64 { return must(0.0, a.Save("out.jsonl")) }),
		"bin":         vector(func() []uint32 { return must(a.Bin(x.span)).Data }),
		"embed":       vector(func() []float64 { return must(a.Embed(cadlag.AnchorResidual)).Points.Data }),
		"distances":   vector(func() []float64 { return must(cadlag.DistanceMatrix(ctx, nil, a, b)).Data }),
		"nearest":     vector(func() []float64 { return must(cadlag.NearestDistances(ctx, a, b)) }),
		"energy":      scalar(func() float64 { return must(cadlag.EnergyDistance(ctx, a, b)) }),
		"wasserstein": scalar(func() float64 { return must(cadlag.Wasserstein(ctx, a, b)) }),
		"sig_w1":      scalar(func() float64 { return must(cadlag.SigW1(ctx, a, b)) }),
		"test":        scalar(func() float64 { return must(cadlag.TwoSampleTest(ctx, a, b, cadlag.Resampling{})) }),
		"evaluate": scalar(func() float64 {
			return closing((*cadlag.Evaluation).PValue, must(cadlag.Evaluate(ctx, a, b, cadlag.EvaluateOptions{})))
		}),
	}[x.call]
}

func onPaths[T cadlag.Float](x setting) job {
	var options cadlag.SignatureOptions
	if x.call == "logarithm" {
		options.Basis = cadlag.BasisLyndonBrackets
	}
	plan := must(cadlag.NewSignaturePlan[T](x.channels, x.order, options))
	paths := cadlag.Paths[T]{Points: matrix[T]("points", x.channels), Offsets: numbers[int]("offsets")}
	extra := matrix[T]("extra", plan.Size())
	switch x.call {
	case "gradient":
		return vector(func() []T { return must(plan.Backward(ctx, nil, paths, extra)).Data })
	case "prefixes":
		return vector(func() []T { return must(plan.Prefixes(ctx, nil, paths)).Data })
	case "expected":
		return vector(func() []float64 {
			mean, _, err := plan.Expected(ctx, paths)
			return must(mean, err)
		})
	case "product":
		left := matrix[T]("points", plan.Size())
		return vector(func() []T { return must(cadlag.SignatureProduct(ctx, nil, x.channels, x.order, left, extra)).Data })
	case "stream":
		stream := must(plan.NewStream(0))
		return vector(func() []T {
			check(stream.Reset())
			for point := range slices.Chunk(paths.Points.Data, x.channels) {
				check(stream.Append(point))
			}
			return must(stream.Read(nil))
		})
	}
	return vector(func() []T { return must(plan.Compute(ctx, nil, paths)).Data })
}

func onProcess(x setting) job {
	process, a := must(cadlag.LoadProcess("process.json")), must(cadlag.LoadEvents("a.jsonl"))
	extra := numbers[float64]("extra")
	switch x.call {
	case "simulate":
		return events(func() (*cadlag.Events, error) { return process.Simulate(ctx, x.span, x.draws()) })
	case "likelihood":
		return vector(func() []float64 {
			value, slope, err := process.Gradient(ctx, a)
			return slices.Concat([]float64{must(value, err)}, slope.Baseline, slope.Branching.Data)
		})
	case "fit":
		var options cadlag.FitOptions
		if x.span > 0 {
			options.Decay = cadlag.Array[float64]{Shape: []int{1, 1, 1}, Data: []float64{x.span}}
		}
		return scalar(func() float64 { return closing((*cadlag.Fit).LogLikelihood, must(cadlag.FitHawkes(ctx, a, options))) })
	case "intensity":
		return vector(func() []float64 { return must(process.Intensity(ctx, nil, a, extra)).Data })
	case "residuals":
		return vector(func() []float64 { return must(process.Residuals(ctx, a)) })
	}
	stream, times := must(process.NewStream()), numbers[float64]("points")
	return vector(func() []float64 {
		check(stream.Reset())
		for at, time := range times {
			check(stream.Observe(time, int(extra[at])))
		}
		return must(stream.Intensities(nil, x.span))
	})
}

func onSeries(x setting) job {
	series := cadlag.Paths[float64]{Points: matrix[float64]("points", x.channels)}
	switch x.call {
	case "inar":
		baseline, kernel := numbers[float64]("extra"), series.Points
		kernel.Shape = []int{kernel.Shape[0] / x.channels, x.channels, x.channels}
		return vector(func() []uint32 { return must(cadlag.SimulateINAR(ctx, baseline, kernel, x.order, x.draws())).Data })
	case "var":
		return vector(func() []float64 { return must(cadlag.FitVAR(ctx, series, x.order)).Kernel.Data })
	case "unmix":
		return vector(func() []float64 {
			unmixing, _, err := cadlag.Unmix(ctx, series, x.order)
			return must(unmixing.Data, err)
		})
	case "cumulants":
		return vector(func() []float64 { return must(cadlag.Cumulants(ctx, series.Points, x.order)).Data })
	case "welch":
		return vector(func() []float64 { return recast[float64](must(cadlag.Welch(ctx, series, x.order)).Data) })
	}
	spectra := must(cadlag.Welch(ctx, series, x.order))
	return vector(func() []float64 { return must(cadlag.Wilson(ctx, spectra)).Kernel.Data })
}

func onSigTPP(x setting) job {
	model := must(cadlag.OpenSigTPP("model.onnx", cadlag.OpenOptions{}))
	switch x.call {
	case "sample":
		return events(func() (*cadlag.Events, error) { return model.Sample(ctx, x.draws()) })
	case "forecast":
		a := must(cadlag.LoadEvents("a.jsonl"))
		return vector(func() []float64 {
			return must(model.ScenarioCounts(ctx, a, x.span, cadlag.ClockWindow, x.draws(), 0.5)).Means.Data
		})
	}
	stream := must(model.NewStream(cadlag.ClockWindow, x.seed))
	return scalar(func() (ended float64) {
		now := 0.0
		check(stream.Reset())
		for range x.count {
			wait, mark, err := stream.Draw()
			if now += must(wait, err); math.IsInf(now, 1) {
				check(stream.Reset())
				now, ended = 0, ended+1
			} else {
				check(stream.Observe(now, mark))
			}
		}
		return ended
	})
}

func onMutate(x setting) job {
	model, frames := must(cadlag.OpenMutate("model.onnx", cadlag.OpenOptions{})), matrix[float32]("points", x.channels)
	stream, latents := must(model.NewStream(0)), make([]float32, model.Latents())
	return vector(map[string]func() []float32{
		"encode": func() []float32 { return must(model.Encode(ctx, nil, frames)).Data },
		"decode": func() []float32 { return must(model.Decode(ctx, nil, frames)).Data },
		"score": func() []float32 {
			return must(model.LogLikelihood(ctx, cadlag.Paths[float32]{Points: frames}, cadlag.Given{}))
		},
		"simulate": func() []float32 { return must(model.Simulate(ctx, x.order, x.draws(), cadlag.Setting{})).Data },
		"stream": func() []float32 {
			for frame := range slices.Chunk(frames.Data, x.channels) {
				must(stream.Push(latents, frame, nil))
			}
			return latents
		},
	}[x.call])
}

func seconds(own job) float64 {
	runtime.GC()
	for calls := 1; ; calls *= 4 {
		start := time.Now()
		for range calls {
			own(false)
		}
		if taken := time.Since(start).Seconds(); taken > 0.002 {
			return taken / float64(calls)
		}
	}
}

func main() {
	families := map[string]func(setting) job{
		"events": onEvents, "paths": onPaths[float64], "process": onProcess,
		"series": onSeries, "sigtpp": onSigTPP, "mutate": onMutate,
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var x setting
		must(fmt.Sscan(lines.Text(), &x.family, &x.call, &x.channels, &x.order, &x.count, &x.span, &x.seed))
		prepare := families[x.family]
		if x.call == "signature32" {
			prepare = onPaths[float32]
		}
		own := prepare(x)
		fmt.Println(0)
		for lines.Scan() && lines.Text() != "end" {
			if lines.Text() == "run" {
				check(os.WriteFile("result", recast[byte](own(true)), 0o600))
				fmt.Println(0)
			} else {
				fmt.Println(seconds(own))
			}
		}
	}
}
