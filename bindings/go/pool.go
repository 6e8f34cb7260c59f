package cadlag

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

// Version returns the version of the C library.
func Version() (string, error) { return text(cVersion()) }

// NewPool starts threads for long calls; 0 means one for each core. With 1, a call runs on the
// thread of its goroutine. No result depends on their number.
func NewPool(threads int) (*Pool, error) { return cContextNew(threads) }

type poolKey struct{}

// WithPool returns a context whose calls run on pool.
func WithPool(ctx context.Context, pool *Pool) context.Context {
	return context.WithValue(ctx, poolKey{}, pool)
}

var defaultPool = sync.OnceValues(func() (*Pool, error) { return NewPool(runtime.GOMAXPROCS(0)) })

// call holds the threads of one long call.
type call struct {
	ctx     context.Context
	pool    *Pool
	pointer unsafe.Pointer
	// stop is set if the pool is the call's own, which its context cancels.
	stop func() bool
}

func begin(ctx context.Context) (own call, err error) {
	if ctx.Err() != nil {
		return own, cancelled(ctx)
	}
	pool, isGiven := ctx.Value(poolKey{}).(*Pool)
	if !isGiven {
		if pool, err = defaultPool(); err != nil {
			return own, err
		}
	}
	if ctx.Done() != nil && pool != nil {
		shared, err := cContextShare(pool, nil)
		if err != nil {
			return own, err
		}
		// It fails only if the call has ended already.
		pool, own.stop = shared, context.AfterFunc(ctx, func() { _ = cContextSetCancelled(shared, true) })
	}
	own.ctx, own.pool, own.pointer = ctx, pool, (*handle)(pool).address()
	return own, (*handle)(pool).acquire("the pool", false)
}

func (c call) end(err *error) {
	(*handle)(c.pool).release()
	if c.stop != nil {
		c.stop()
		_ = c.pool.Close()
	}
	if own, is := errors.AsType[*Error](*err); is && own.Code == ErrorCancelled {
		*err = cancelled(c.ctx)
	}
}

func cancelled(ctx context.Context) error {
	return fmt.Errorf("%w: %w", &Error{Code: ErrorCancelled, Message: "the call was cancelled"}, ctx.Err())
}

// Draws names the items First to First+Count-1 of the endless sample of Seed.
type Draws struct {
	Count       int
	Seed, First uint64
}

// OpenOptions says what runs a model. The zero value is the native back end.
type OpenOptions struct {
	Backend Backend
	// Device is the number of the CUDA device.
	Device uint32
	// MemoryLimit is the most bytes of device memory; 0 for no limit.
	MemoryLimit int
}

// CheckBackend fails, naming what is missing, unless the back end runs.
func CheckBackend(options OpenOptions) error {
	return cBackendCheck(options.Backend, options.MemoryLimit, options.Device)
}
