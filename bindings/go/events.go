package cadlag

import "fmt"

// Rows is a table with a row for each event, in any order.
type Rows struct {
	// Times count from the start of their sequence.
	Times []float64
	// Marks may be nil for none.
	Marks []int32
	// Sequences may be nil if there is one.
	Sequences []int32
	// Horizons has the length of each sequence's window.
	Horizons []float64
	Names
}

// Names are the label of each mark and the unit of time. Either may be left out.
type Names struct {
	Labels []string
	Unit   string
}

// NewEvents copies a table. Its rows are sorted by sequence and time, and ties keep their order.
func NewEvents(rows Rows) (*Events, error) {
	return cEventsFromRows(rows.Times, rows.Marks, rows.Sequences, 0, rows.Horizons, rows.Labels, rows.Unit)
}

// EventsFromNanoseconds copies epoch stamps without loss. Sequence i is the stamps offsets[i] up to
// offsets[i+1], and starts at origins[i]. marks may be nil. The times become seconds.
func EventsFromNanoseconds(stamps []int64, marks []int32, offsets []int, origins []int64, horizon int64) (*Events, error) {
	return cEventsFromNanoseconds(stamps, marks, offsets, origins, horizon)
}

// EventsFromEmbedding is the inverse of [Events.Embed] with [AnchorResidual].
func EventsFromEmbedding(paths Paths[float64]) (*Events, error) {
	return cEventsFromEmbedding(paths.Points, paths.offsets())
}

// LoadEvents reads an event file.
func LoadEvents(path string) (*Events, error) { return cEventsLoad(path) }

// Save writes an event file, whole or not at all.
func (own *Events) Save(path string) error { return cEventsSave(own, path) }

// Count returns the number of sequences.
func (own *Events) Count() int { return orZero(cEventsCount(own)) }

// Len returns the number of events in all sequences.
func (own *Events) Len() int { return orZero(cEventsLen(own)) }

// Offsets returns where each sequence starts in [Events.Times], and then the total.
func (own *Events) Offsets() ([]int, error) { return cEventsOffsets(own) }

// Times returns a copy of the times of all sequences, one after the other.
func (own *Events) Times() ([]float64, error) { return cEventsTimes(own) }

// Marks returns a copy of the marks, or nil if there are none.
func (own *Events) Marks() ([]int32, error) { return cEventsMarks(own) }

// Sequences returns the sequence of each event.
func (own *Events) Sequences() ([]int32, error) { return cEventsSequences(own, 0, nil) }

// Horizons returns the length of each sequence's window.
func (own *Events) Horizons() ([]float64, error) { return cEventsHorizons(own) }

// Origin returns where a sequence starts on the clock of its source, in nanoseconds.
func (own *Events) Origin(sequence int) (int64, error) { return cEventsOrigin(own, sequence) }

// Names returns the labels and the unit, where they are known.
func (own *Events) Names() Names {
	return Names{labelsOf(own, cEventsLabel), orZero(text(cEventsUnit(own)))}
}

// WithNames returns a copy with other names.
func (own *Events) WithNames(names Names) (*Events, error) {
	return cEventsWithNames(own, names.Labels, names.Unit)
}

// Select returns a copy of some sequences, in the order given.
func (own *Events) Select(sequences ...int) (*Events, error) { return cEventsSelect(own, sequences) }

// Embed returns, for each sequence, the path through (0, 0), each (time, gap) and the anchor.
func (own *Events) Embed(anchor Anchor) (paths Paths[float64], err error) {
	paths.Points, paths.Offsets, err = cEventsEmbed(own, anchor)
	return
}

// Bin returns the counts in bins of width, as [sequence, bin, mark].
func (own *Events) Bin(width float64) (Array[uint32], error) {
	bins, marks, err := cEventsBinShape(own, width)
	if err != nil {
		return Array[uint32]{}, err
	}
	return cEventsBin(own, width, bins, marks, nil)
}

func (own *Events) String() string {
	return fmt.Sprintf("%d events in %d sequences", own.Len(), own.Count())
}
