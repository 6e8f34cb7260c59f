package cadlag

import (
	"runtime"
	"slices"
	"unsafe"
)

func address[T any](data []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

func pin[T any](pins *runtime.Pinner, data []T) {
	if data != nil {
		pins.Pin(unsafe.SliceData(data))
	}
}

func bit(isSet bool) int {
	if isSet {
		return 1
	}
	return 0
}

func wanted[T any](isWanted bool, home *T) *T {
	if isWanted {
		return home
	}
	return nil
}

// cText is NULL for an optional text that is empty.
func cText(text string, isOptional bool) unsafe.Pointer {
	if isOptional && text == "" {
		return nil
	}
	return address(append([]byte(text), 0))
}

func cTexts(pins *runtime.Pinner, texts []string) unsafe.Pointer {
	pointers := make([]unsafe.Pointer, len(texts))
	for at, text := range texts {
		pointers[at] = cText(text, false)
		pins.Pin(pointers[at])
	}
	return address(pointers)
}

// copyLent copies what a handle lends out, since Close would take it away.
func copyLent[T any](data unsafe.Pointer, length int) []T {
	if data == nil {
		return nil
	}
	if length == 0 {
		return []T{}
	}
	return slices.Clone(unsafe.Slice((*T)(data), length))
}

func text(own *string, err error) (string, error) {
	if own == nil {
		return "", err
	}
	return *own, err
}

// labelsOf gives the labels of the marks from 0, until one has none.
func labelsOf[H any](own H, label func(H, int32) (*string, error)) (labels []string) {
	for {
		next, _ := label(own, int32(len(labels)))
		if next == nil {
			return labels
		}
		labels = append(labels, *next)
	}
}
