// Loads events, fits a Hawkes process, draws from it and from SigTPP, and evaluates both.
package main

import (
	"context"
	"fmt"
	"log"

	"cadlag"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func report(ctx context.Context, name string, observed, drawn *cadlag.Events) {
	evaluation := must(cadlag.Evaluate(ctx, observed, drawn, cadlag.EvaluateOptions{}))
	w1 := must(evaluation.Score(cadlag.MetricW1, cadlag.ScoreValue))
	fmt.Printf("%s: %d events, W1 %.9f, p %.3f\n", name, drawn.Len(), w1, must(evaluation.PValue()))
}

func main() {
	ctx := context.Background()
	observed := must(cadlag.LoadEvents("events.jsonl"))

	process := must(must(cadlag.FitHawkes(ctx, observed, cadlag.FitOptions{})).Process())
	branching := must(process.Parameters()).Branching
	fmt.Printf("the first mark excites the second by %.9f\n", branching.At(0, 1, 0))

	draws := cadlag.Draws{Count: 300, Seed: 1}
	report(ctx, "Hawkes", observed, must(process.Simulate(ctx, 20, draws)))
	model := must(cadlag.OpenSigTPP("model.onnx", cadlag.OpenOptions{}))
	report(ctx, "SigTPP", observed, must(model.Sample(ctx, draws)))
}
