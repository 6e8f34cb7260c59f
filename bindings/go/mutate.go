package cadlag

import "context"

// OpenMutate opens a model that `cadlag train mutate` wrote.
func OpenMutate(path string, options OpenOptions) (*Mutate, error) {
	return cMutateOpen(path, options.Backend, options.MemoryLimit, options.Device)
}

// Channels returns the numbers in a frame.
func (own *Mutate) Channels() int { return orZero(cMutateChannels(own)) }

// Latents returns the number of hidden processes.
func (own *Mutate) Latents() int { return orZero(cMutateLatents(own)) }

// Inputs returns the number of known inputs.
func (own *Mutate) Inputs() int { return orZero(cMutateInputs(own)) }

// Lags returns the steps of the past that drive a process.
func (own *Mutate) Lags() int { return orZero(cMutateLags(own)) }

// Environments returns their number, the reference included.
func (own *Mutate) Environments() int { return orZero(cMutateEnvironments(own)) }

// MarshalJSON returns the settings, the names and all findings.
func (own *Mutate) MarshalJSON() ([]byte, error) {
	json, err := text(cMutateJson(own))
	return []byte(json), err
}

// Encode returns the latents, [frame, process], of frames, [frame, channel].
func (own *Mutate) Encode(ctx context.Context, dst []float32, frames Array[float32]) (Array[float32], error) {
	return cMutateEncode(ctx, own, frames, dst)
}

// Decode returns the frame of each row of latents.
func (own *Mutate) Decode(ctx context.Context, dst []float32, latents Array[float32]) (Array[float32], error) {
	return cMutateDecode(ctx, own, latents, dst)
}

// Given is what is known beside the frames. The zero value is no inputs, in the reference environment.
type Given struct {
	// Inputs is [frame, input].
	Inputs      Array[float32]
	Environment int
}

// Intensity returns the mean of each frame's latents, given those before it in its trial.
func (own *Mutate) Intensity(ctx context.Context, dst []float32, latents Paths[float32], given Given) (Array[float32], error) {
	return cMutateIntensity(ctx, own, latents.Points, latents.offsets(), given.Inputs, given.Environment, dst)
}

// LogLikelihood returns that of each frame, given those before it in its trial.
func (own *Mutate) LogLikelihood(ctx context.Context, frames Paths[float32], given Given) ([]float32, error) {
	_, logs, err := cMutateScore(ctx, own, frames.Points, frames.offsets(), given.Inputs, given.Environment, false)
	return logs, err
}

// Innovations returns each process's error of forecast, in its own deviations, and the log-likelihoods.
func (own *Mutate) Innovations(ctx context.Context, frames Paths[float32], given Given) (Array[float32], []float32, error) {
	return cMutateScore(ctx, own, frames.Points, frames.offsets(), given.Inputs, given.Environment, true)
}

// Setting is what a simulation starts from. The inputs cover the history and the steps.
type Setting struct {
	// History is [step, process], or nothing.
	History Array[float32]
	Given
	Edits []*Edit
}

// Simulate draws latents, [trial, step, process]. The noise does not depend on the edits.
func (own *Mutate) Simulate(ctx context.Context, steps int, trials Draws, s Setting) (Array[float32], error) {
	return cMutateIntervene(ctx, own, s.History, s.Inputs, s.Environment, s.Edits, steps, trials.Seed, trials.First, trials.Count, nil)
}

// Clamp holds a process at a value.
func Clamp(process int, value float32) (*Edit, error) { return cEditClamp(process, value) }

// Shift adds to a process at each step.
func Shift(process int, by float32) (*Edit, error) { return cEditShift(process, by) }

// Scale multiplies an edge. source is a process or, counted on from the last, an input.
func Scale(target, source int, factor float32) (*Edit, error) {
	return cEditScale(target, source, factor)
}

// Kernel returns [lag, target, source] from lag 1. The inputs are the last sources.
func (own *Mutate) Kernel(environment int) (Array[float32], error) {
	return cMutateKernel(own, environment, nil)
}

// Edges returns each edge's gain in nats a step and its p-value. One is declared at 0.01 or less.
func (own *Mutate) Edges(environment int) (gain, pValues Array[float32], err error) {
	return cMutateEdges(own, environment)
}

// NewStream makes a stream with an empty past, under the dynamics of an environment.
func (own *Mutate) NewStream(environment int) (*MutateStream, error) {
	return cMutateStreamNew(own, environment)
}

// Push takes a frame and its inputs, if any, and returns its latents.
func (own *MutateStream) Push(dst, frame, inputs []float32) ([]float32, error) {
	latents, _, err := cMutateStreamPush(own, frame, inputs, false, dst)
	return latents, err
}

// Score is Push, and also returns the frame's log-likelihood.
func (own *MutateStream) Score(dst, frame, inputs []float32) ([]float32, float32, error) {
	return cMutateStreamPush(own, frame, inputs, true, dst)
}

// Intensity returns the mean of the next frame's latents, given that frame's inputs.
func (own *MutateStream) Intensity(dst, inputs []float32) ([]float32, error) {
	return cMutateStreamIntensity(own, inputs, dst)
}

// Reset forgets the past.
func (own *MutateStream) Reset() error { return cMutateStreamReset(own) }
