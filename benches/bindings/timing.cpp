// Times the case that each line of input names, through C or C++. `interfaces.py` runs it.
#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>

#include "cadlag.hpp"

using namespace cadlag;
using low::check;

namespace {

bool is_c;

template <class Job> double seconds(Job job) {
    using Steady = std::chrono::steady_clock;
    for (size_t calls = 1;; calls *= 4) {
        const auto start = Steady::now();
        for (size_t call = 0; call < calls; call++) {
            job();
        }
        const std::chrono::duration<double> taken = Steady::now() - start;
        if (taken.count() > 0.004) {
            return taken.count() / static_cast<double>(calls);
        }
    }
}

template <class InC, class InCpp> double either(InC in_c, InCpp in_cpp) {
    return is_c ? seconds(in_c) : seconds(in_cpp);
}

template <class T> std::vector<T> waves(size_t count) {
    std::vector<T> all(count);
    for (size_t at = 0; at < count; at++) {
        all[at] = static_cast<T>(std::sin(static_cast<double>(at)));
    }
    return all;
}

// Like the bindings, C gets fresh memory for each result.
template <class T> auto fresh(size_t count) { return std::unique_ptr<T[]>(new T[count]); }

const Process &process() {
    static const std::vector<double> branching{0.5, 0.1, 0.3, 0.2}, decay(4, 3);
    static const auto own = Process::hawkes({0.8, 0.6}, {branching, {2, 2}}, {decay, {2, 2}});
    return own;
}

double on_arrays(const std::string &name, size_t size) {
    if (name == "events") {
        std::vector<double> times(size);
        std::iota(times.begin(), times.end(), 1);
        const std::vector<int32_t> ones(size, 1);
        const double horizon = 1e9;
        return either(
            [&] {
                cadlag_events *own;
                check(cadlag_events_from_rows(times.data(), ones.data(), nullptr, size, 0, &horizon,
                                              1, nullptr, 0, nullptr, &own));
                cadlag_events_free(own);
            },
            [&] { Events({times, ones}, {horizon}).close(); });
    }
    if (name == "spectra") {
        const auto points = waves<double>(size * 8);
        const size_t offsets[] = {0, size}, entries = size_t{64} * 8 * 8;
        return either(
            [&] {
                check(cadlag_welch(nullptr, points.data(), size, 8, offsets, 1, 64,
                                   fresh<cadlag_complex>(entries).get(), entries));
            },
            [&] { welch(Span<const double, 2>(points, {size, 8}), 64); });
    }
    if (name == "encode") {
        const Mutate model("mutate.onnx");
        const auto frames = waves<float>(size * 20);
        return either(
            [&] {
                check(cadlag_mutate_encode(nullptr, model.get(), frames.data(), size * 20,
                                           fresh<float>(size * 10).get(), size * 10));
            },
            [&] { model.encode({frames, {size, 20}}); });
    }
    const SignaturePlan plan(4, 5);
    const auto points = waves<double>(size * 400), slopes = waves<double>(size * plan.size());
    std::vector<size_t> offsets(size + 1);
    for (size_t at = 0; at <= size; at++) {
        offsets[at] = 100 * at;
    }
    const Paths<double> paths({points, {100 * size, 4}}, offsets);
    if (name == "signature") {
        return either(
            [&] {
                check(cadlag_signature_plan_compute_f64(
                    nullptr, plan.get(), points.data(), 100 * size, offsets.data(), size,
                    fresh<double>(slopes.size()).get(), slopes.size()));
            },
            [&] { plan.compute(paths); });
    }
    return either(
        [&] {
            check(cadlag_signature_plan_backward_f64(
                nullptr, plan.get(), points.data(), 100 * size, offsets.data(), size, slopes.data(),
                slopes.size(), fresh<double>(points.size()).get()));
        },
        [&] { plan.backward(paths, {slopes, {size, plan.size()}}); });
}

double on_events(const std::string &name, size_t size) {
    const auto events = process().simulate(20, {size});
    cadlag_events *drawn;
    if (name == "distances") {
        return either(
            [&] {
                check(cadlag_distance_matrix(nullptr, events.get(), events.get(),
                                             fresh<double>(size * size).get(), size * size));
            },
            [&] { distance_matrix(events, events); });
    }
    if (name == "simulate") {
        return either(
            [&] {
                check(cadlag_process_simulate(nullptr, process().get(), 20, 0, 0, size, &drawn));
                cadlag_events_free(drawn);
            },
            [&] { process().simulate(20, {size}); });
    }
    if (name == "likelihood") {
        double value;
        return either(
            [&] {
                check(
                    cadlag_process_log_likelihood(nullptr, process().get(), events.get(), &value));
            },
            [&] { process().log_likelihood(events); });
    }
    if (name == "fit") {
        return either(
            [&] {
                cadlag_fit *fit;
                check(cadlag_hawkes_fit(nullptr, events.get(), nullptr, &fit));
                cadlag_fit_free(fit);
            },
            [&] { fit_hawkes(events); });
    }
    const SigTPP model("sigtpp.onnx");
    return either(
        [&] {
            check(cadlag_sigtpp_sample(nullptr, model.get(), 0, 0, size, &drawn));
            cadlag_events_free(drawn);
        },
        [&] { model.sample({size}); });
}

double on_streams(const std::string &name) {
    if (name == "process_stream") {
        ProcessStream stream(process());
        return either([&] { check(cadlag_process_stream_observe(stream.get(), 1, 0, nullptr, 0)); },
                      [&] { stream.observe(1, 0); });
    }
    if (name == "signature_stream") {
        SignatureStream stream(SignaturePlan(2, 3));
        const auto point = waves<double>(2);
        return either(
            [&] { check(cadlag_signature_stream_f64_append(stream.get(), point.data(), 2)); },
            [&] { stream.append(point); });
    }
    if (name == "sigtpp_stream") {
        SigTPPStream stream(SigTPP("sigtpp.onnx"));
        double wait;
        int32_t mark;
        return either([&] { check(cadlag_sigtpp_stream_draw(stream.get(), &wait, &mark)); },
                      [&] { stream.draw(); });
    }
    MutateStream stream(Mutate("mutate.onnx"));
    auto frame = waves<float>(20), latents = waves<float>(10);
    return either(
        [&] {
            check(cadlag_mutate_stream_push(stream.get(), frame.data(), 20, nullptr, 0,
                                            latents.data(), 10, nullptr));
        },
        [&] { stream.push(frame, latents); });
}

double time_case(const std::string &name, size_t size) {
    if (name == "bare") {
        return seconds([] { cadlag_version(); });
    }
    for (const char *own : {"events", "spectra", "encode", "signature", "gradient"}) {
        if (name == own) {
            return on_arrays(name, size);
        }
    }
    return name.find("_stream") == std::string::npos ? on_events(name, size) : on_streams(name);
}

} // namespace

int main(int count, char **arguments) try {
    is_c = count > 1 && std::string(arguments[1]) == "c";
    std::string name;
    for (size_t size = 0; std::cin >> name >> size;) {
        std::cout << time_case(name, size) << '\n' << std::flush;
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
