// Replays trades through a SigTPP stream as a live system would, with a forecast after each.
//
//   order_flow_monitor MODEL EVENTS
//
// The sequences of EVENTS are taken as windows that follow each other in one recording.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "cadlag.h"

namespace {

void check(cadlag_error *error) {
    if (error != nullptr) {
        const std::string message = cadlag_error_message(error);
        cadlag_error_free(error);
        throw std::runtime_error(message);
    }
}

// Calls a constructor of the C API, and owns the handle that it writes.
template <class Handle, class Make, class... Arguments>
auto own(void (*release)(Handle *), Make make, Arguments... arguments) {
    Handle *handle = nullptr;
    check(make(arguments..., &handle));
    return std::unique_ptr<Handle, decltype(release)>(handle, release);
}

struct Trade {
    double time;
    int32_t mark;
};

// Marks are matched by label, as the file may number them in another order than the model.
std::vector<Trade> read_trades(const char *path, const cadlag_sigtpp *model) {
    const auto events = own(cadlag_events_free, cadlag_events_load, path);
    const size_t *offsets = cadlag_events_offsets(events.get());
    const int32_t *marks = cadlag_events_marks(events.get());
    std::vector<Trade> trades;
    double start = 0;
    for (size_t window = 0; window < cadlag_events_count(events.get()); ++window) {
        for (size_t at = offsets[window]; at < offsets[window + 1]; ++at) {
            Trade trade{start + cadlag_events_times(events.get())[at], marks ? marks[at] : 0};
            if (const char *label = cadlag_events_label(events.get(), trade.mark)) {
                check(cadlag_sigtpp_find_mark(model, label, &trade.mark));
            }
            trades.push_back(trade);
        }
        start += cadlag_events_horizons(events.get())[window];
    }
    if (trades.empty()) {
        throw std::runtime_error("the file holds no events");
    }
    return trades;
}

void monitor(const char *model_path, const char *events_path) {
    using Clock = std::chrono::steady_clock;
    const auto model =
        own(cadlag_sigtpp_free, cadlag_sigtpp_open, model_path, CADLAG_BACKEND_NATIVE, nullptr);
    const auto trades = read_trades(events_path, model.get());
    const auto stream = own(cadlag_sigtpp_stream_free, cadlag_sigtpp_stream_new, model.get(),
                            CADLAG_CLOCK_ROLLING, 0u);
    const double soon = cadlag_sigtpp_horizon(model.get()) / 100;
    std::vector<double> microseconds;
    microseconds.reserve(trades.size());
    size_t lulls = 0;
    double deadline = trades[0].time;

    std::printf("%12s %5s %12s %12s   chance within %g\n", "time", "mark", "drawn wait",
                "99% within", soon);
    for (const Trade &trade : trades) {
        lulls += trade.time > deadline;
        double wait = 0, longest = 0, chance = 0;
        int32_t mark = 0;
        const auto before = Clock::now();
        check(cadlag_sigtpp_stream_observe(stream.get(), trade.time, trade.mark));
        check(cadlag_sigtpp_stream_draw(stream.get(), &wait, &mark));
        const std::chrono::duration<double, std::micro> taken = Clock::now() - before;
        microseconds.push_back(taken.count());

        check(cadlag_sigtpp_stream_quantile(stream.get(), 0.99, &longest));
        check(cadlag_sigtpp_stream_chance(stream.get(), soon, &chance));
        deadline = trade.time + longest;
        if (microseconds.size() <= 10) {
            std::printf("%12.4f %5d %12.4f %12.4f   %.3f\n", trade.time, trade.mark, wait, longest,
                        chance);
        }
    }
    std::sort(microseconds.begin(), microseconds.end());
    const auto percentile = [&](double share) {
        return microseconds[static_cast<size_t>(share * static_cast<double>(trades.size()))];
    };
    std::printf("%zu of %zu gaps were longer than the 99%% forecast\n", lulls, trades.size());
    std::printf("observe and draw: median %.2f us, 99%% %.2f us, 99.9%% %.2f us\n", percentile(0.5),
                percentile(0.99), percentile(0.999));
}

} // namespace

int main(int count, char **arguments) {
    try {
        if (count != 3) {
            throw std::runtime_error("usage: order_flow_monitor MODEL EVENTS");
        }
        monitor(arguments[1], arguments[2]);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
