// Times the case that each line of input names. `interfaces.py` runs it.
package main

// static void nothing(void) {}
import "C"

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"cadlag"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func seconds(job func()) float64 {
	job()
	runtime.GC()
	for calls := 1; ; calls *= 4 {
		start := time.Now()
		for range calls {
			job()
		}
		if taken := time.Since(start).Seconds(); taken > 0.004 {
			return taken / float64(calls)
		}
	}
}

func waves[T cadlag.Float](rows, columns int) cadlag.Array[T] {
	all := make([]T, rows*columns)
	for at := range all {
		all[at] = T(math.Sin(float64(at)))
	}
	return cadlag.Matrix(rows, columns, all)
}

var (
	ctx     = cadlag.WithPool(context.Background(), must(cadlag.NewPool(1)))
	process = must(cadlag.NewHawkes([]float64{0.8, 0.6}, cadlag.Matrix(2, 2, []float64{0.5, 0.1, 0.3, 0.2}), cadlag.Matrix(2, 2, []float64{3, 3, 3, 3})))
	plan    = must(cadlag.NewSignaturePlan[float64](4, 5, cadlag.SignatureOptions{}))
	sigtpp  = must(cadlag.OpenSigTPP("sigtpp.onnx", cadlag.OpenOptions{}))
	mutate  = must(cadlag.OpenMutate("mutate.onnx", cadlag.OpenOptions{}))
)

func drawn(count int) *cadlag.Events {
	return must(process.Simulate(ctx, 20, cadlag.Draws{Count: count}))
}

func paths(count int) cadlag.Paths[float64] {
	offsets := make([]int, count+1)
	for at := range offsets {
		offsets[at] = 100 * at
	}
	return cadlag.Paths[float64]{Points: waves[float64](100*count, 4), Offsets: offsets}
}

func job(name string, size int) func() {
	switch name {
	case "events":
		rows := cadlag.Rows{Times: make([]float64, size), Marks: slices.Repeat([]int32{1}, size), Horizons: []float64{1e9}}
		for at := range size {
			rows.Times[at] = float64(at + 1)
		}
		return func() { check(must(cadlag.NewEvents(rows)).Close()) }
	case "signature":
		paths := paths(size)
		return func() { must(plan.Compute(ctx, nil, paths)) }
	case "gradient":
		paths, slopes := paths(size), waves[float64](size, plan.Size())
		return func() { must(plan.Backward(ctx, nil, paths, slopes)) }
	case "distances":
		events := drawn(size)
		return func() { must(cadlag.DistanceMatrix(ctx, nil, events, events)) }
	case "simulate":
		return func() { check(drawn(size).Close()) }
	case "likelihood":
		events := drawn(size)
		return func() { must(process.LogLikelihood(ctx, events)) }
	case "fit":
		events := drawn(size)
		return func() { check(must(cadlag.FitHawkes(ctx, events, cadlag.FitOptions{})).Close()) }
	case "spectra":
		series := cadlag.Paths[float64]{Points: waves[float64](size, 8)}
		return func() { must(cadlag.Welch(ctx, series, 64)) }
	case "sample":
		return func() { check(must(sigtpp.Sample(ctx, cadlag.Draws{Count: size})).Close()) }
	case "encode":
		frames := waves[float32](size, 20)
		return func() { must(mutate.Encode(ctx, nil, frames)) }
	case "process_stream":
		stream := must(process.NewStream())
		return func() { check(stream.Observe(1, 0)) }
	case "signature_stream":
		stream, point := must(must(cadlag.NewSignaturePlan[float64](2, 3, cadlag.SignatureOptions{})).NewStream(0)), waves[float64](1, 2)
		return func() { check(stream.Append(point.Data)) }
	case "sigtpp_stream":
		stream := must(sigtpp.NewStream(cadlag.ClockWindow, 0))
		return func() {
			_, _, err := stream.Draw()
			check(err)
		}
	case "mutate_stream":
		stream, frame, latents := must(mutate.NewStream(0)), waves[float32](1, 20), make([]float32, 10)
		return func() { must(stream.Push(latents, frame.Data, nil)) }
	}
	return func() { C.nothing() }
}

func main() {
	var name string
	var size int
	for {
		if _, err := fmt.Scan(&name, &size); err != nil {
			return
		}
		fmt.Println(seconds(job(name, size)))
	}
}
