// Package cadlag works with event sequences, such as trades, spikes and quakes: path signatures,
// distances, Hawkes processes, and the learned models SigTPP and MUTATE.
//
// It loads the cadlag C library on first use, from the file that CADLAG_LIBRARY names or else from
// the system's library path. A library that is missing or does not match is an error of that call.
//
// Positions count from 0, arrays are row-major, and the matrices of a process are
// [target, source]. A call that takes dst writes its result there if dst is not nil, and dst must
// then have exactly the result's length.
//
// Objects of the library are freed by Close, or else by the garbage collector. After Close, calls
// fail with [ErrClosed], and methods that return no error return zero. Goroutines may share all
// objects but streams: a call on a stream that another is using fails with [ErrInUse].
//
// Long calls take a context, and end soon after it does. They run on a shared [Pool] of GOMAXPROCS
// threads, or on the one given to [WithPool].
package cadlag
