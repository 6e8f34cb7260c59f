package cadlag

import (
	"context"
	"io"
)

// Float is the precision of a signature.
type Float interface{ float32 | float64 }

// precision returns the one of two calls that has the type F.
func precision[F any](wide, narrow any) F {
	if own, is := wide.(F); is {
		return own
	}
	return narrow.(F)
}

// SignatureSize returns the terms in levels 1 to depth of a signature.
func SignatureSize(channels, depth int) (int, error) { return cSignatureSize(channels, depth) }

// LogSignatureSize returns the terms of a log-signature.
func LogSignatureSize(channels, depth int) (int, error) { return cLogSignatureSize(channels, depth) }

// SignatureOptions is the kind of a signature. The zero value is the plain one.
type SignatureOptions struct {
	Basis      Basis
	Transforms Transform
}

// SignaturePlan is a kind of signature, prepared once for any number of batches.
type SignaturePlan[T Float] struct{ plan *signaturePlan }

// NewSignaturePlan prepares a plan for paths that have channels before the transforms.
func NewSignaturePlan[T Float](channels, depth int, options SignatureOptions) (SignaturePlan[T], error) {
	plan, err := cSignaturePlanNew(channels, depth, options.Basis, options.Transforms)
	return SignaturePlan[T]{plan}, err
}

// Close frees the plan. Its streams live on.
func (p SignaturePlan[T]) Close() error { return p.plan.Close() }

// Channels returns those of the paths, before the transforms.
func (p SignaturePlan[T]) Channels() int { return orZero(cSignaturePlanChannels(p.plan)) }

// Depth returns the highest level.
func (p SignaturePlan[T]) Depth() int { return orZero(cSignaturePlanDepth(p.plan)) }

// Size returns the entries that each path gives.
func (p SignaturePlan[T]) Size() int { return orZero(cSignaturePlanSize(p.plan)) }

// Word returns the letters that an entry stands for: channels after the transforms.
func (p SignaturePlan[T]) Word(entry int) ([]int, error) {
	letters, length, err := cSignaturePlanWord(p.plan, entry, nil)
	return letters[:length], err
}

type forward[T any] = func(context.Context, *signaturePlan, Array[T], []int, []T) (Array[T], error)

// Compute returns a row for each path.
func (p SignaturePlan[T]) Compute(ctx context.Context, dst []T, paths Paths[T]) (Array[T], error) {
	compute := precision[forward[T]](cSignaturePlanComputeF64, cSignaturePlanComputeF32)
	return compute(ctx, p.plan, paths.Points, paths.offsets(), dst)
}

// Prefixes returns a row for each point: the result for its path up to there.
func (p SignaturePlan[T]) Prefixes(ctx context.Context, dst []T, paths Paths[T]) (Array[T], error) {
	prefixes := precision[forward[T]](cSignaturePlanPrefixesF64, cSignaturePlanPrefixesF32)
	return prefixes(ctx, p.plan, paths.Points, paths.offsets(), dst)
}

// Backward returns the gradient of a loss by the points, from that by the result of Compute.
func (p SignaturePlan[T]) Backward(ctx context.Context, dst []T, paths Paths[T], gradient Array[T]) (Array[T], error) {
	backward := precision[func(context.Context, *signaturePlan, Array[T], []int, Array[T], []T) (Array[T], error)](
		cSignaturePlanBackwardF64, cSignaturePlanBackwardF32)
	return backward(ctx, p.plan, paths.Points, paths.offsets(), gradient, dst)
}

// Expected returns the mean and the variance of each term over the paths.
func (p SignaturePlan[T]) Expected(ctx context.Context, paths Paths[T]) (mean, variance []float64, err error) {
	expected := precision[func(context.Context, *signaturePlan, Array[T], []int) ([]float64, []float64, error)](
		cSignaturePlanExpectedF64, cSignaturePlanExpectedF32)
	return expected(ctx, p.plan, paths.Points, paths.offsets())
}

// ExpectedOfEvents is Expected for the interarrival embedding. The plan must have 2 channels.
func (p SignaturePlan[T]) ExpectedOfEvents(ctx context.Context, events *Events, anchor Anchor) (mean, variance []float64, err error) {
	return cSignaturePlanExpectedEvents(ctx, p.plan, events, anchor)
}

// SignatureProduct is Chen's product, row by row: each left path followed by its right one.
func SignatureProduct[T Float](ctx context.Context, dst []T, channels, depth int, left, right Array[T]) (Array[T], error) {
	product := precision[func(context.Context, int, int, Array[T], Array[T], []T) (Array[T], error)](
		cSignatureProductF64, cSignatureProductF32)
	return product(ctx, channels, depth, left, right, dst)
}

// SignatureInverse returns the signature of each path run backward.
func SignatureInverse[T Float](ctx context.Context, dst []T, channels, depth int, signatures Array[T]) (Array[T], error) {
	inverse := precision[func(context.Context, int, int, Array[T], []T) (Array[T], error)](
		cSignatureInverseF64, cSignatureInverseF32)
	return inverse(ctx, channels, depth, signatures, dst)
}

// SignatureStream is the signature of the points so far, or of the last few.
type SignatureStream[T Float] interface {
	// Append extends the path. A point that is refused changes nothing.
	Append(point []T) error
	// Read returns the signature as the plan gives it.
	Read(dst []T) ([]T, error)
	// Reset forgets all points.
	Reset() error
	io.Closer
}

// NewStream makes an empty stream that holds the latest window points, or all for 0.
func (p SignaturePlan[T]) NewStream(window int) (SignatureStream[T], error) {
	var stream any
	var err error
	if _, isWide := any(T(0)).(float64); isWide {
		stream, err = cSignatureStreamF64New(p.plan, window)
	} else {
		stream, err = cSignatureStreamF32New(p.plan, window)
	}
	if err != nil {
		return nil, err
	}
	return stream.(SignatureStream[T]), nil
}

func (own *signatureStreamF64) Append(point []float64) error {
	return cSignatureStreamF64Append(own, point)
}
func (own *signatureStreamF32) Append(point []float32) error {
	return cSignatureStreamF32Append(own, point)
}

func (own *signatureStreamF64) Read(dst []float64) ([]float64, error) {
	return cSignatureStreamF64Read(own, dst)
}
func (own *signatureStreamF32) Read(dst []float32) ([]float32, error) {
	return cSignatureStreamF32Read(own, dst)
}

func (own *signatureStreamF64) Reset() error { return cSignatureStreamF64Reset(own) }
func (own *signatureStreamF32) Reset() error { return cSignatureStreamF32Reset(own) }
