package cadlag

import "context"

// OpenSigTPP opens a model that `cadlag train sigtpp` wrote.
func OpenSigTPP(path string, options OpenOptions) (*SigTPP, error) {
	return cSigTPPOpen(path, options.Backend, options.MemoryLimit, options.Device)
}

// Horizon returns the length of the window that the model fills.
func (own *SigTPP) Horizon() float64 { return orZero(cSigTPPHorizon(own)) }

// MaxEvents returns the cap: a sequence with this many events was ended before the horizon.
func (own *SigTPP) MaxEvents() int { return orZero(cSigTPPMaxEvents(own)) }

// Marks returns those that the model tells apart, or nil for a model without marks.
func (own *SigTPP) Marks() []int32 { return orZero(cSigTPPMarks(own)) }

// Labels returns the name of each mark, or nil.
func (own *SigTPP) Labels() []string { return labelsOf(own, cSigTPPLabel) }

// FindMark returns the mark that has a label.
func (own *SigTPP) FindMark(label string) (int32, error) { return cSigTPPFindMark(own, label) }

// Sample draws sequences.
func (own *SigTPP) Sample(ctx context.Context, draws Draws) (*Events, error) {
	return cSigTPPSample(ctx, own, draws.Seed, draws.First, draws.Count)
}

// Scenarios draws continuations of each history in turn, from its horizon and for span.
func (own *SigTPP) Scenarios(ctx context.Context, histories *Events, span float64, clock Clock, draws Draws) (*Events, error) {
	return cSigTPPScenarios(ctx, own, histories, span, clock, draws.Seed, draws.First, draws.Count)
}

// ScenarioCounts says how many events scenarios hold, for each mark and then for all together.
type ScenarioCounts struct {
	// Means is [history, mark], and Quantiles [history, mark, level].
	Means, Quantiles Array[float64]
	// Capped is the number of scenarios that were ended at the model's cap.
	Capped uint64
}

// ScenarioCounts summarises the scenarios without storing them.
func (own *SigTPP) ScenarioCounts(ctx context.Context, histories *Events, span float64, clock Clock, draws Draws, levels ...float64) (c ScenarioCounts, err error) {
	c.Means, c.Quantiles, c.Capped, err = cSigTPPScenarioCounts(ctx, own, histories, span, clock, draws.Seed, draws.First, draws.Count, levels)
	return
}

// NewStream makes a stream at time 0, with an empty past. seed names its draws.
func (own *SigTPP) NewStream(clock Clock, seed uint64) (*SigTPPStream, error) {
	return cSigTPPStreamNew(own, clock, seed)
}

// Observe takes an event. A model without marks ignores mark.
func (own *SigTPPStream) Observe(time float64, mark int32) error {
	return cSigTPPStreamObserve(own, time, mark)
}

// WaitUntil lets time pass with no event.
func (own *SigTPPStream) WaitUntil(time float64) error { return cSigTPPStreamWait(own, time) }

// Draw returns a wait until the next event and its mark: infinity and -1 if none comes.
func (own *SigTPPStream) Draw() (wait float64, mark int32, err error) { return cSigTPPStreamDraw(own) }

// Quantile returns the wait within which the next event comes with chance level.
func (own *SigTPPStream) Quantile(level float64) (float64, error) {
	return cSigTPPStreamQuantile(own, level)
}

// Chance returns that of an event within span from now.
func (own *SigTPPStream) Chance(span float64) (float64, error) { return cSigTPPStreamChance(own, span) }

// CopyFrom takes the past and the clock of another stream of the same model, but not its draws.
func (own *SigTPPStream) CopyFrom(other *SigTPPStream) error { return cSigTPPStreamCopy(own, other) }

// Reset goes back to time 0 and an empty past.
func (own *SigTPPStream) Reset() error { return cSigTPPStreamReset(own) }
