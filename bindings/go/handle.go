package cadlag

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// The state of a handle is its calls in progress times oneCall, plus closed. Nobody waits for a
// lock, so no order of calls can deadlock: whoever leaves last frees the object.
const (
	closed  = 1
	oneCall = 2
)

type handle struct {
	state   atomic.Int64
	pointer unsafe.Pointer
	free    func(unsafe.Pointer)
	cleanup runtime.Cleanup
}

func adopt(pointer unsafe.Pointer, free func(unsafe.Pointer)) *handle {
	own := &handle{pointer: pointer, free: free}
	own.cleanup = runtime.AddCleanup(own, free, pointer)
	return own
}

func (h *handle) address() unsafe.Pointer {
	if h == nil {
		return nil
	}
	return h.pointer
}

func (h *handle) acquire(name string, isExclusive bool) error {
	for h.address() != nil {
		state := h.state.Load()
		if state&closed != 0 {
			break
		}
		if isExclusive && state != 0 {
			return fmt.Errorf("cadlag: %s %w", name, ErrInUse)
		}
		if h.state.CompareAndSwap(state, state+oneCall) {
			return nil
		}
	}
	return fmt.Errorf("cadlag: %s %w", name, ErrClosed)
}

func (h *handle) release() {
	if h.state.Add(-oneCall) == closed {
		h.destroy()
	}
}

func (h *handle) close() error {
	if h.address() != nil && h.state.Or(closed) == 0 {
		h.destroy()
	}
	return nil
}

func (h *handle) destroy() {
	h.cleanup.Stop()
	h.free(h.pointer)
	runtime.KeepAlive(h)
}

// The collector does not see the library's memory, so it is run after each so many bytes of events.
const bytesPerCollection = 1 << 30

var bytesSinceCollection atomic.Int64

func notePressure(bytes int) {
	if bytesSinceCollection.Add(int64(bytes)) > bytesPerCollection {
		bytesSinceCollection.Store(0)
		runtime.GC()
	}
}
