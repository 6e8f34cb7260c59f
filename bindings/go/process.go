package cadlag

import (
	"context"
	"fmt"
)

// Parameters are those of a process, or a figure for each of them.
type Parameters struct {
	// Baseline has the rates at each knot in turn.
	Baseline []float64
	// Branching and Decay are those of the exponential kernels, as [term, target, source].
	Branching, Decay Array[float64]
}

// NewHawkes makes a Hawkes process with the kernel branching * decay * exp(-decay * t). An
// explosive one is refused.
func NewHawkes(baseline []float64, branching, decay Array[float64]) (*Process, error) {
	return cHawkesExponentialNew(baseline, branching, decay)
}

// NewPoisson makes a Poisson process with one rate for each mark.
func NewPoisson(rates ...float64) (*Process, error) { return cPoissonNew(rates) }

// NewGammaRenewal makes a process with Gamma gaps, and independent marks with these long-run rates.
func NewGammaRenewal(shape float64, rates ...float64) (*Process, error) {
	return cGammaRenewalNew(rates, shape)
}

// LoadProcess reads a process file, such as a saved fit.
func LoadProcess(path string) (*Process, error) { return cProcessLoad(path) }

// ParseProcess reads the text of a process file.
func ParseProcess(json string) (*Process, error) { return cProcessFromJson(json) }

// Save writes a process file, whole or not at all.
func (own *Process) Save(path string) error { return cProcessSave(own, path) }

// MarshalJSON returns the text of its process file.
func (own *Process) MarshalJSON() ([]byte, error) {
	json, err := cProcessJson(own)
	return []byte(json), err
}

// WithBaseline returns a copy whose rates, [knot, mark], step at the knots or run straight between them.
func (own *Process) WithBaseline(knots []float64, rates Array[float64], interpolate bool) (*Process, error) {
	return cProcessWithBaseline(own, knots, rates, interpolate)
}

// WithLink returns a copy with a link, which a kernel that inhibits needs. Only softplus reads scale.
func (own *Process) WithLink(link Link, scale float64) (*Process, error) {
	return cProcessWithLink(own, link, scale)
}

// WithExponential returns a copy with one more exponential kernel.
func (own *Process) WithExponential(branching, decay Array[float64]) (*Process, error) {
	return cProcessWithExponential(own, branching, decay)
}

// WithPowerLaw returns a copy with the kernel branching * (exponent-1) / scale * (1 + t/scale)^-exponent.
func (own *Process) WithPowerLaw(branching, scale, exponent Array[float64]) (*Process, error) {
	return cProcessWithPowerLaw(own, branching, scale, exponent)
}

// WithRectangular returns a copy with the kernel branching / width, from delay until delay + width.
func (own *Process) WithRectangular(branching, delay, width Array[float64]) (*Process, error) {
	return cProcessWithRectangular(own, branching, delay, width)
}

// WithNames returns a copy with a label for each dimension, and a unit of time.
func (own *Process) WithNames(names Names) (*Process, error) {
	return cProcessWithNames(own, names.Labels, names.Unit)
}

// Dimension returns the number of marks.
func (own *Process) Dimension() int { return orZero(cProcessDimension(own)) }

// Marks returns the mark that each dimension stands for.
func (own *Process) Marks() []int32 { return orZero(cProcessMarks(own)) }

// Labels returns the name of each mark, or nil.
func (own *Process) Labels() []string { return labelsOf(own, cProcessLabel) }

// Parameters returns the baseline and the exponential kernels.
func (own *Process) Parameters() (p Parameters, err error) {
	p.Baseline, p.Branching, p.Decay, err = cProcessParameters(own)
	return
}

// SpectralRadius returns that of the branching that excites. At 1 or more the process is explosive.
func (own *Process) SpectralRadius() (float64, error) { return cProcessSpectralRadius(own) }

// Simulate draws sequences.
func (own *Process) Simulate(ctx context.Context, horizon float64, draws Draws) (*Events, error) {
	return cProcessSimulate(ctx, own, horizon, draws.Seed, draws.First, draws.Count)
}

// SimulateAfter draws continuations of the one sequence of history. Their times count from its horizon.
func (own *Process) SimulateAfter(ctx context.Context, history *Events, horizon float64, draws Draws) (*Events, error) {
	return cProcessSimulateAfter(ctx, own, history, horizon, draws.Seed, draws.First, draws.Count)
}

// LogLikelihood returns that of all sequences together.
func (own *Process) LogLikelihood(ctx context.Context, events *Events) (float64, error) {
	return cProcessLogLikelihood(ctx, own, events)
}

// Gradient returns the log-likelihood and its slope in each parameter.
func (own *Process) Gradient(ctx context.Context, events *Events) (value float64, slope Parameters, err error) {
	slope.Baseline, slope.Branching, slope.Decay, value, err = cProcessLogLikelihoodGradient(ctx, own, events)
	return
}

// Intensity returns [sequence, time, mark], given the events strictly before each of the sorted times.
func (own *Process) Intensity(ctx context.Context, dst []float64, events *Events, times []float64) (Array[float64], error) {
	return cProcessIntensity(ctx, own, events, times, dst)
}

// Compensator returns the integral of the intensity from 0.
func (own *Process) Compensator(ctx context.Context, dst []float64, events *Events, times []float64) (Array[float64], error) {
	return cProcessCompensator(ctx, own, events, times, dst)
}

// Residuals returns one for each event. Under the true process they are standard exponentials.
func (own *Process) Residuals(ctx context.Context, events *Events) ([]float64, error) {
	return cProcessResiduals(ctx, own, events, nil)
}

// Goodness is the Kolmogorov-Smirnov distance of the residuals, its p-value, and the log-likelihood
// less that of the best Poisson process.
type Goodness struct{ KS, PValue, GainOverPoisson float64 }

// Goodness says how well the process fits events.
func (own *Process) Goodness(ctx context.Context, events *Events) (g Goodness, err error) {
	g.KS, g.PValue, g.GainOverPoisson, err = cProcessGoodness(ctx, own, events)
	return
}

func (own *Process) String() string {
	return fmt.Sprintf("a point process with %d marks", own.Dimension())
}

// NewStream makes a stream at time 0, with an empty past.
func (own *Process) NewStream() (*ProcessStream, error) { return cProcessStreamNew(own) }

// Observe takes an event in a dimension.
func (own *ProcessStream) Observe(time float64, dimension int) error {
	_, err := cProcessStreamObserve(own, time, dimension, false, nil)
	return err
}

// Intensities returns each mark's intensity at time, if no event comes until then.
func (own *ProcessStream) Intensities(dst []float64, time float64) ([]float64, error) {
	return cProcessStreamIntensities(own, time, dst)
}

// Reset goes back to time 0 and an empty past.
func (own *ProcessStream) Reset() error { return cProcessStreamReset(own) }

// SimulateINAR draws Poisson counts, [trial, step, mark], that kernel, [lag, target, source], drives.
func SimulateINAR(ctx context.Context, baseline []float64, kernel Array[float64], steps int, trials Draws) (Array[uint32], error) {
	return cInarSimulate(ctx, baseline, kernel, steps, trials.Seed, trials.First, trials.Count, nil)
}
