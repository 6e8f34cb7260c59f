// Where a call runs: its threads, and the back end of a model.
#pragma once

#include "low.hpp"

namespace cadlag {

/// The library's version, as `major.minor.patch`.
inline std::string version() { return low::version().value_or(""); }

/// Threads and a cancel flag. An empty one, the default of every call, means the calling thread.
class Context : public Handle<low::context_owner> {
  public:
    using Handle::Handle;

    /// 0 means a thread for each core.
    explicit Context(size_t threads) : Handle(low::context_new(threads)) {}

    /// A context on the same threads that is cancelled on its own.
    Context share() const { return Context(low::context_share(get(), nullptr)); }

    /// While set, running and later calls throw with `ErrorCode::cancelled`. Any thread may call
    /// it.
    void set_cancelled(bool cancelled = true) const {
        low::context_set_cancelled(get(), cancelled);
    }
};

/// What runs a model.
struct OpenOptions {
    Backend backend = Backend::native;
    /// The CUDA device, and the most bytes of its memory; 0 for no limit.
    uint32_t device = 0;
    size_t memory_limit = 0;
};

/// Throws, naming what is missing, unless the back end runs.
inline void check_backend(const OpenOptions &options) {
    low::backend_check(options.backend, options.memory_limit, options.device);
}

/// Items `first` to `first + count - 1` of the endless sample that `seed` names.
struct Draws {
    size_t count = 1;
    uint64_t seed = 0;
    uint64_t first = 0;
};

} // namespace cadlag
