package cadlag

import "context"

// DistanceMatrix returns the area between the counting paths of each pair, as [first, second].
func DistanceMatrix(ctx context.Context, dst []float64, first, second *Events) (Array[float64], error) {
	return cDistanceMatrix(ctx, first, second, dst)
}

// NearestDistances returns, for each of queries, that distance to the nearest of train.
func NearestDistances(ctx context.Context, queries, train *Events) ([]float64, error) {
	return cNearestDistances(ctx, queries, train, nil)
}

// EnergyDistance is unbiased, may be negative, and is not divided by the squared horizon.
func EnergyDistance(ctx context.Context, first, second *Events) (float64, error) {
	return cEnergyDistance(ctx, first, second)
}

// Wasserstein is the exact W1, not divided by the squared horizon.
func Wasserstein(ctx context.Context, first, second *Events) (float64, error) {
	return cWasserstein(ctx, first, second)
}

// SigW1 is the distance between the expected signatures of the interarrival embeddings.
func SigW1(ctx context.Context, first, second *Events) (float64, error) {
	return cSigW1(ctx, first, second)
}

// Between returns the metric for two samples. [ErrorUndefined] says why the data give none.
func (m Metric) Between(ctx context.Context, observed, generated *Events) (float64, error) {
	return cMetric(ctx, m, observed, generated)
}

// ScoreForecasts scores any forecaster. gaps has a row of draws for each event, and markChances,
// which may be nil, the chance that it gave to each true mark.
func ScoreForecasts(ctx context.Context, observed *Events, gaps Array[float64], markChances []float64) (*ForecastScores, error) {
	return cForecastScoresNew(ctx, observed, gaps, markChances)
}

// ScoreForecasts scores the model's forecasts, from so many draws of each gap; 100 is usual.
func (own *SigTPP) ScoreForecasts(ctx context.Context, observed *Events, draws int, seed uint64) (*ForecastScores, error) {
	return cSigTPPForecastScores(ctx, own, observed, draws, seed)
}

// Value returns a metric from [MetricCRPS] on.
func (own *ForecastScores) Value(metric Metric) (float64, error) {
	return cForecastScoresValue(own, metric)
}

// Resampling is the settings of the test and the error bars. Zero means the default.
type Resampling struct {
	Seed uint64
	// Block is the neighbouring sequences that are resampled together.
	Block, Replicates, Permutations int
}

// TwoSampleTest returns the p-value of a permutation test of whether two samples have one law.
func TwoSampleTest(ctx context.Context, observed, generated *Events, r Resampling) (float64, error) {
	return cTwoSampleTest(ctx, observed, generated, r.Seed, r.Block, r.Replicates, r.Permutations)
}

// EvaluateOptions is what else an evaluation may use.
type EvaluateOptions struct {
	// Train gives the noise floor and the check for copies.
	Train     *Events
	Forecasts *ForecastScores
	Resampling
}

// Evaluate compares a generated sample with an observed one in every way.
func Evaluate(ctx context.Context, observed, generated *Events, o EvaluateOptions) (*Evaluation, error) {
	return cEvaluate(ctx, observed, generated, o.Train, o.Forecasts, o.Seed, o.Block, o.Replicates, o.Permutations)
}

// Score returns one figure of one metric. [ErrorUndefined] says why there is none.
func (own *Evaluation) Score(metric Metric, score Score) (float64, error) {
	return cEvaluationScore(own, metric, score)
}

// PValue returns that of the two-sample test.
func (own *Evaluation) PValue() (float64, error) { return cEvaluationPValue(own) }

// MarshalJSON returns everything, as `cadlag evaluate --json` prints it.
func (own *Evaluation) MarshalJSON() ([]byte, error) {
	json, err := text(cEvaluationJson(own))
	return []byte(json), err
}

// Compare ranks generators whose samples have one size.
func Compare(evaluations ...*Evaluation) (meanRanks, relativeScores []float64, err error) {
	return cEvaluationCompare(evaluations)
}
