// Event sequences.
#pragma once

#include "context.hpp"

namespace cadlag {

/// A table with a row for each event, in any order. `marks` and `sequences` count from 0, and may
/// be left empty for no marks and for one sequence.
struct Rows {
    Span<const double> times;
    Span<const int32_t> marks = {};
    Span<const int32_t> sequences = {};
};

/// The name of each mark, and the unit of time.
struct Names {
    std::vector<std::string> labels = {};
    std::optional<std::string> unit = {};
};

/// The interarrival embedding of each sequence.
struct Embedding {
    Array<double, 2> points;
    Array<size_t> offsets;
    operator Paths<double>() const { return {points, offsets}; }
};

/// Sequences of events, which never change. The spans that it gives live as long as it does.
class Events : public Handle<low::events_owner> {
  public:
    using Handle::Handle;

    /// Copies a table, with a sequence for each of `horizons`.
    Events(const Rows &rows, Span<const double> horizons, const Names &names = {})
        : Handle(low::events_from_rows(rows.times, rows.marks, rows.sequences, 0, horizons,
                                       names.labels, names.unit)) {}

    /// Sequence `i` is the stamps `offsets[i]` up to `offsets[i + 1]`, and starts at `origins[i]`.
    static Events from_nanoseconds(Span<const int64_t> stamps, Span<const int32_t> marks,
                                   Span<const size_t> offsets, Span<const int64_t> origins,
                                   int64_t horizon) {
        return Events(low::events_from_nanoseconds(stamps, marks, offsets, origins, horizon));
    }

    /// The inverse of `embed(Anchor::residual)`.
    static Events from_embedding(const Paths<double> &paths) {
        return Events(low::events_from_embedding(paths.points(), paths.offsets()));
    }

    /// Reads an event file. `path` is UTF-8.
    static Events load(const std::string &path) { return Events(low::events_load(path)); }
    /// Writes an event file, whole or not at all.
    void save(const std::string &path) const { low::events_save(get(), path); }

    /// The number of sequences.
    size_t count() const { return low::events_count(get()); }
    /// The number of events in all of them.
    size_t total() const { return low::events_len(get()); }
    /// Where each sequence starts in `times`, and then the total.
    Span<const size_t> offsets() const { return low::events_offsets(get()); }
    Span<const double> times() const { return low::events_times(get()); }
    /// Empty if the events have none.
    Span<const int32_t> marks() const { return low::events_marks(get()); }
    /// The sequence of each event.
    Array<int32_t> sequences() const { return low::events_sequences(get(), 0); }
    Span<const double> horizons() const { return low::events_horizons(get()); }
    /// Where a sequence starts on the clock of its source, in nanoseconds.
    int64_t origin(size_t sequence) const { return low::events_origin(get(), sequence); }
    Names names() const { return {low::labels(low::events_label, get()), low::events_unit(get())}; }

    /// A copy with other names.
    Events with_names(const Names &names) const {
        return Events(low::events_with_names(get(), names.labels, names.unit));
    }
    /// A copy of some sequences, in the order given.
    Events select(Span<const size_t> sequences) const {
        return Events(low::events_select(get(), sequences));
    }

    /// For each sequence, the path through `(0, 0)`, each `(time, gap)` and the anchor.
    Embedding embed(Anchor anchor = Anchor::residual) const {
        return low::gather<Embedding>(low::events_embed(get(), anchor));
    }

    /// Counts in bins of `width`, as `[sequence, bin, mark]`.
    Array<uint32_t, 3> bin(double width) const {
        const auto [bins, columns] = low::events_bin_shape(get(), width);
        return low::events_bin(get(), width, bins, columns);
    }
};

} // namespace cadlag
