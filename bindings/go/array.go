package cadlag

import (
	"math"
	"slices"
	"strings"
	"unsafe"
)

// Array is a row-major array of two or more axes: the last varies fastest.
type Array[T any] struct {
	Shape []int
	Data  []T
}

// Matrix wraps data, which has rows times columns entries, without a copy.
func Matrix[T any](rows, columns int, data []T) Array[T] {
	return Array[T]{Shape: []int{rows, columns}, Data: data}
}

// At returns the entry at one index for each axis. Like a slice, it panics outside the shape.
func (a Array[T]) At(index ...int) T {
	if len(index) != len(a.Shape) {
		panic(invalid("%d indices for shape %v", len(index), a.Shape))
	}
	at := 0
	for axis, own := range index {
		if own < 0 || own >= a.Shape[axis] {
			panic(invalid("index %d is outside shape %v", own, a.Shape))
		}
		at = at*a.Shape[axis] + own
	}
	return a.Data[at]
}

// Row returns the entries at one index of the first axis, without a copy.
func (a Array[T]) Row(index int) []T {
	width := len(a.Data) / a.Shape[0]
	return a.Data[index*width:][:width:width]
}

// Paths are paths, or the trials of a series. Points is [point, channel], and run i is the points
// Offsets[i] up to Offsets[i+1]. Without Offsets, all points are one run.
type Paths[T any] struct {
	Points  Array[T]
	Offsets []int
}

func (p Paths[T]) offsets() []int {
	if p.Offsets == nil {
		return []int{0, p.Points.extent(0)}
	}
	return p.Offsets
}

func vector[T any](data []T) Array[T] { return Array[T]{Shape: []int{len(data)}, Data: data} }

func (a Array[T]) extent(axis int) int {
	if axis >= len(a.Shape) {
		return 0
	}
	return a.Shape[axis]
}

// entries is a float, so that it cannot overflow; NaN if an extent is negative.
func entries(shape []int) float64 {
	product := 1.0
	for _, extent := range shape {
		if extent < 0 {
			return math.NaN()
		}
		product *= float64(extent)
	}
	return product
}

func (a Array[T]) ensureShape(name string, shape ...int) error {
	if !slices.Equal(a.Shape, shape) {
		return invalid("%s has shape %v, but needs %v", name, slices.Clone(a.Shape), slices.Clone(shape))
	}
	if entries(shape) != float64(len(a.Data)) {
		return invalid("%s has %d entries, which is not its shape %v", name, len(a.Data), slices.Clone(shape))
	}
	return nil
}

const worthNotClearing = 1 << 16

func sliceOf[T any](dst []T, shape ...int) ([]T, error) {
	length := entries(shape)
	if math.IsNaN(length) {
		return nil, invalid("the result cannot have shape %v", slices.Clone(shape))
	}
	if dst != nil {
		if length != float64(len(dst)) {
			return nil, invalid("dst has %d entries, but the result has shape %v", len(dst), slices.Clone(shape))
		}
		return dst, nil
	}
	bytes := length * float64(unsafe.Sizeof(*new(T)))
	if bytes < worthNotClearing {
		return make([]T, int(length)), nil
	}
	// Go cannot recover from a failed allocation.
	if err := cMemoryCheck(bytes); err != nil {
		return nil, err
	}
	// The library writes every entry, and a Builder is the one allocation that Go does not clear.
	var memory strings.Builder
	memory.Grow(int(bytes))
	memory.WriteByte(0)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(memory.String()))), int(length)), nil
}

func arrayOf[T any](dst []T, shape ...int) (Array[T], error) {
	data, err := sliceOf(dst, shape...)
	if err != nil {
		return Array[T]{}, err
	}
	return Array[T]{Shape: shape, Data: data}, nil
}
