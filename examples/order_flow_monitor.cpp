// Replays trades through a SigTPP stream as a live system would, with a forecast after each.
//
//   order_flow_monitor MODEL EVENTS
//
// The sequences of EVENTS are taken as windows that follow each other in one recording.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include <cadlag.hpp>

namespace {

struct Trade {
    double time;
    int32_t mark;
};

// Marks are matched by label, as the file may number them in another order than the model.
std::vector<Trade> read_trades(const char *path, const cadlag::SigTPP &model) {
    const auto events = cadlag::Events::load(path);
    const auto labels = events.names().labels;
    const auto offsets = events.offsets();
    const auto marks = events.marks();
    std::vector<Trade> trades;
    double start = 0;
    for (size_t window = 0; window < events.count(); ++window) {
        for (size_t at = offsets[window]; at < offsets[window + 1]; ++at) {
            const int32_t mark = marks.size() > 0 ? marks[at] : 0;
            trades.push_back({start + events.times()[at],
                              labels.empty() ? mark : model.find_mark(labels[mark])});
        }
        start += events.horizons()[window];
    }
    if (trades.empty()) {
        throw std::runtime_error("the file holds no events");
    }
    return trades;
}

void monitor(const char *model_path, const char *events_path) {
    using Clock = std::chrono::steady_clock;
    const cadlag::SigTPP model(model_path);
    const auto trades = read_trades(events_path, model);
    cadlag::SigTPPStream stream(model, cadlag::Clock::rolling);
    const double soon = model.horizon() / 100;
    std::vector<double> microseconds;
    microseconds.reserve(trades.size());
    size_t lulls = 0;
    double deadline = trades[0].time;

    std::printf("%12s %5s %12s %12s   chance within %g\n", "time", "mark", "drawn wait",
                "99% within", soon);
    for (const Trade &trade : trades) {
        lulls += trade.time > deadline;
        const auto before = Clock::now();
        stream.observe(trade.time, trade.mark);
        const double wait = stream.draw().wait;
        const std::chrono::duration<double, std::micro> taken = Clock::now() - before;
        microseconds.push_back(taken.count());

        const double longest = stream.quantile(0.99), chance = stream.chance(soon);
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
