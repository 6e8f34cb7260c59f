package cadlag

import (
	"context"
	"slices"
)

// Autoregression is a linear model of a series.
type Autoregression struct {
	// Intercept is nil for one that comes from spectra.
	Intercept []float64
	// Covariance is that of the innovations, and Kernel is [lag, target, source] from lag 1.
	Covariance, Kernel Array[float64]
}

// FitVAR fits a vector autoregression by least squares.
func FitVAR(ctx context.Context, series Paths[float64], lags int) (a Autoregression, err error) {
	a.Intercept, a.Covariance, a.Kernel, err = cVarFit(ctx, series.Points, series.offsets(), lags)
	return
}

// Unmix is the linear route to hidden processes. matrix is [process, channel], and kernel is
// [lag, target, source] between the processes.
func Unmix(ctx context.Context, series Paths[float64], lags int) (matrix, kernel Array[float64], err error) {
	return cUnmix(ctx, series.Points, series.offsets(), lags)
}

// Cumulants returns the tensor of order 2, 3 or 4 of samples, which is [sample, channel].
func Cumulants(ctx context.Context, samples Array[float64], order int) (tensor Array[float64], err error) {
	tensor.Shape = slices.Repeat([]int{samples.extent(1)}, min(max(order, 0), 4))
	tensor.Data, err = cCumulants(ctx, samples, order, int(entries(tensor.Shape)), nil)
	return
}

// JointDiagonalise returns the orthogonal matrix whose columns make all matrices of stack as
// diagonal as they can be.
func JointDiagonalise(ctx context.Context, stack Array[float64]) (Array[float64], error) {
	return cJointDiagonalise(ctx, stack, nil)
}

// Welch returns the cross-spectra, [segment, channel, channel].
func Welch(ctx context.Context, series Paths[float64], segment int) (Array[complex128], error) {
	return cWelch(ctx, series.Points, series.offsets(), segment, nil)
}

// Wilson returns the causal autoregression that has these spectra.
func Wilson(ctx context.Context, spectra Array[complex128]) (a Autoregression, err error) {
	a.Covariance, a.Kernel, err = cWilson(ctx, spectra)
	return
}
