package cadlag

import (
	"errors"
	"fmt"
	"strings"
)

// Error says why a call failed.
type Error struct {
	Code    ErrorCode
	Message string
}

func (e *Error) Error() string { return "cadlag: " + e.Message }

var (
	// ErrClosed is the cause when an object is nil or has been closed.
	ErrClosed = errors.New("is closed")
	// ErrInUse is the cause when another call is using a stream.
	ErrInUse = errors.New("is in use by another call")
)

func invalid(format string, arguments ...any) error {
	return &Error{Code: ErrorInvalid, Message: fmt.Sprintf(format, arguments...)}
}

func ensureNatural(name string, value int) error {
	if value < 0 {
		return invalid("%s is %d, but cannot be negative", name, value)
	}
	return nil
}

func ensureText(name string, texts ...string) error {
	for _, text := range texts {
		if strings.ContainsRune(text, 0) {
			return invalid("%s holds a NUL", name)
		}
	}
	return nil
}

// orZero is for properties, which fail only when their object is closed.
func orZero[T any](value T, _ error) T { return value }
