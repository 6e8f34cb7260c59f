package cadlag

import "context"

// FitOptions are the settings of a Hawkes fit. The zero value fits one exponential with one decay.
type FitOptions struct {
	// Terms is the number of exponentials in each kernel.
	Terms int
	// Penalty times the sum of the branching is taken off the log-likelihood.
	Penalty float64
	// PerPair gives each pair decays of its own.
	PerPair bool
	// Decay, if given, is not fitted. It is [term, 1, 1] or [term, target, source].
	Decay Array[float64]
	// Edges, if given, fixes at 0 those that are false.
	Edges Array[bool]
}

// FitHawkes finds the most likely exponential kernels, decays included.
func FitHawkes(ctx context.Context, events *Events, o FitOptions) (*Fit, error) {
	return cHawkesFit(ctx, events, o.Terms, o.Penalty, o.Decay, o.Edges, o.PerPair)
}

// HeldOutGain fits the first four fifths of the time, and returns the log-likelihood of the rest
// less that of a Poisson fit.
func HeldOutGain(ctx context.Context, events *Events, o FitOptions) (float64, error) {
	return cHawkesHeldOutGain(ctx, events, o.Terms, o.Penalty, o.Decay, o.Edges, o.PerPair)
}

// Process returns a copy of the fitted process.
func (own *Fit) Process() (*Process, error) { return cFitProcess(own) }

// LogLikelihood returns that of the data, without the penalty.
func (own *Fit) LogLikelihood() (float64, error) { return cFitLogLikelihood(own) }

// Converged reports whether the search came to rest.
func (own *Fit) Converged() bool { return orZero(cFitConverged(own)) }

// DecayAtLimit reports whether a decay ended at the fastest or the slowest that the data can show.
func (own *Fit) DecayAtLimit() bool { return orZero(cFitDecayAtLimit(own)) }

// StandardErrors are NaN for a parameter that is given, at a bound, or not identified.
func (own *Fit) StandardErrors() (p Parameters, err error) {
	p.Baseline, p.Branching, p.Decay, err = cFitStandardErrors(own)
	return
}

// Save writes a process file that holds the fit's own figures too.
func (own *Fit) Save(path string) error { return cFitSave(own, path) }
