package cadlag_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"cadlag"
)

func TestClosedObjectsGiveErrors(t *testing.T) {
	process := must(cadlag.NewPoisson(1))
	check(t, process.Close() == nil, process.Close() == nil, process.Dimension() == 0)
	for _, own := range []*cadlag.Process{process, nil, {}} {
		check(t, errors.Is(failed(own.SpectralRadius()), cadlag.ErrClosed), own.Close() == nil)
	}
	check(t, cadlag.CheckBackend(cadlag.OpenOptions{}) == nil, must(cadlag.Version()) != "")
}

func TestCloseDuringCalls(t *testing.T) {
	process, draws := must(cadlag.NewPoisson(1)), cadlag.Draws{Count: 50, Seed: 1}
	wanted := must(process.Simulate(t.Context(), 100, draws)).Len()
	var started, group sync.WaitGroup
	for range 8 {
		started.Add(1)
		group.Go(func() {
			start := sync.OnceFunc(started.Done)
			for {
				drawn, err := process.Simulate(t.Context(), 100, draws)
				if start(); err != nil {
					check(t, errors.Is(err, cadlag.ErrClosed))
					return
				}
				check(t, drawn.Len() == wanted)
			}
		})
	}
	started.Wait()
	check(t, process.Close() == nil)
	group.Wait()
}

func TestEachGoroutineGetsItsOwnError(t *testing.T) {
	stream := must(must(cadlag.NewPoisson(1)).NewStream())
	var group sync.WaitGroup
	for own := range 16 {
		group.Go(func() {
			for range 500 {
				refused(t, failed(cadlag.NewPoisson(float64(-1-own))), cadlag.ErrorInvalid, fmt.Sprintf("is %d,", -1-own))
				err := stream.Observe(1, 0)
				check(t, err == nil || errors.Is(err, cadlag.ErrInUse))
			}
		})
	}
	group.Wait()
}

func TestContextsCancel(t *testing.T) {
	pool := must(cadlag.NewPool(2))
	onPool := cadlag.WithPool(t.Context(), pool)
	many := must(must(cadlag.NewPoisson(1)).Simulate(onPool, 100, cadlag.Draws{Count: 100_000}))
	ctx, stop := context.WithTimeout(onPool, 20*time.Millisecond)
	defer stop()
	// It would run for minutes.
	_, err := cadlag.NearestDistances(ctx, many, many)
	check(t, errors.Is(err, context.DeadlineExceeded), failed(cadlag.SigW1(onPool, many, many)) == nil)
	refused(t, err, cadlag.ErrorCancelled, "cancelled")
	check(t, pool.Close() == nil, errors.Is(failed(cadlag.SigW1(onPool, many, many)), cadlag.ErrClosed))
}
