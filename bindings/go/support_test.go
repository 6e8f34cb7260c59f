package cadlag_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cadlag"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, facts ...bool) {
	t.Helper()
	if at := slices.Index(facts, false); at >= 0 {
		t.Errorf("fact %d does not hold", at)
	}
}

func near[T cadlag.Float](t *testing.T, tolerance float64, found []T, wanted ...T) {
	t.Helper()
	if !slices.EqualFunc(found, wanted, func(a, b T) bool { return math.Abs(float64(a-b)) <= tolerance }) {
		t.Errorf("found %v, wanted %v", found, wanted)
	}
}

func equal(t *testing.T, found, wanted float64) {
	t.Helper()
	near(t, 1e-9, []float64{found}, wanted)
}

func failed[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, code cadlag.ErrorCode, words string) {
	t.Helper()
	if own, is := errors.AsType[*cadlag.Error](err); !is || own.Code != code || !strings.Contains(own.Message, words) {
		t.Errorf("found %v, wanted %q", err, words)
	}
}

func fixture(t *testing.T, name string) string {
	folder := os.Getenv("CADLAG_FIXTURES")
	if folder == "" {
		t.Skip("CADLAG_FIXTURES is not set: `cargo xtask test` makes that folder")
	}
	return filepath.Join(folder, name)
}

func table(t *testing.T, name string) (all []float32) {
	for word := range strings.FieldsSeq(string(must(os.ReadFile(fixture(t, name))))) {
		all = append(all, float32(must(strconv.ParseFloat(word, 32))))
	}
	return all
}

func oneSequence(horizon float64, times []float64, marks ...int32) *cadlag.Events {
	return must(cadlag.NewEvents(cadlag.Rows{Times: times, Marks: marks, Horizons: []float64{horizon}}))
}
