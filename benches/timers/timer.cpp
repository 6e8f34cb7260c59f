// Times calls through C, or through C++. `benches/interfaces.py` has the protocol.
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>

#include "cadlag.hpp"

using namespace cadlag;
using low::check;

namespace {

using Numbers = std::vector<double>;

struct Case {
    bool is_c = false;
    Context context;
    std::string family, call;
    size_t channels = 0, order = 0, count = 0;
    double span = 0;
    uint64_t seed = 0;

    template <class InC, class InCpp> void serve(InC in_c, InCpp in_cpp) const;
};

Numbers values(double value) { return {value}; }
Numbers values(const Events &events) { return {events.times().begin(), events.times().end()}; }
Numbers values(const Array<std::complex<double>, 3> &spectra) {
    const auto *parts = reinterpret_cast<const double *>(spectra.data());
    return {parts, parts + 2 * spectra.size()};
}
template <class Container> Numbers values(const Container &all) { return {all.begin(), all.end()}; }

template <class Job> double seconds(Job &job) {
    using Steady = std::chrono::steady_clock;
    for (size_t calls = 1;; calls *= 4) {
        const auto start = Steady::now();
        for (size_t call = 0; call < calls; call++) {
            job();
        }
        const std::chrono::duration<double> taken = Steady::now() - start;
        if (taken.count() > 0.002) {
            return taken.count() / static_cast<double>(calls);
        }
    }
}

template <class Job> void answer(Job &job) {
    std::cout << "0\n" << std::flush;
    for (std::string order; std::cin >> order && order != "end";) {
        if (order == "run") {
            const auto all = values(job());
            std::ofstream("result").write(reinterpret_cast<const char *>(all.data()),
                                          static_cast<std::streamsize>(8 * all.size()));
        }
        std::cout << (order == "run" ? 0 : seconds(job)) << '\n' << std::flush;
    }
}

template <class InC, class InCpp> void Case::serve(InC in_c, InCpp in_cpp) const {
    is_c ? answer(in_c) : answer(in_cpp);
}

template <class T = double> std::vector<T> numbers(const char *name) {
    std::ifstream file(name, std::ios::ate);
    Numbers all(static_cast<size_t>(file.tellg()) / 8);
    file.seekg(0).read(reinterpret_cast<char *>(all.data()),
                       static_cast<std::streamsize>(8 * all.size()));
    return {all.begin(), all.end()};
}

// Like the bindings, C gets fresh memory for each result.
template <class T = double> Array<T> fresh(size_t len) {
    Array<T> out;
    out.allocate({len});
    return out;
}

// These three make a job of a C function, whose last arguments are the result.
template <class T = double, class Call, class... Arguments>
auto array(size_t len, Call call, Arguments... arguments) {
    return [=] {
        auto out = fresh<T>(len);
        check(call(arguments..., out.data(), len));
        return out;
    };
}

template <class Call, class... Arguments> auto number(Call call, Arguments... arguments) {
    return [=] {
        double out = 0;
        check(call(arguments..., &out));
        return out;
    };
}

template <class Call, class... Arguments> auto events(Call call, Arguments... arguments) {
    return [=] {
        cadlag_events *out = nullptr;
        check(call(arguments..., &out));
        return Events(low::events_owner(out));
    };
}

void on_events(const Case &x) {
    const auto a = Events::load("a.jsonl"), b = Events::load("b.jsonl");
    const auto *context = x.context.get();
    if (x.call == "table") {
        const Numbers times = numbers("points"), horizons(x.count, x.span);
        const auto ids = numbers<int32_t>("extra");
        x.serve(events(cadlag_events_from_rows, times.data(), nullptr, ids.data(), times.size(), 0,
                       horizons.data(), x.count, nullptr, 0, nullptr),
                [&] { return Events({times, {}, ids}, horizons); });
    } else if (x.call == "load") {
        x.serve(events(cadlag_events_load, "a.jsonl"), [] { return Events::load("a.jsonl"); });
    } else if (x.call == "save") {
        x.serve([&] { return check(cadlag_events_save(a.get(), "out.jsonl")), 0.0; },
                [&] { return a.save("out.jsonl"), 0.0; });
    } else if (x.call == "bin") {
        x.serve(array<uint32_t>(a.bin(x.span).size(), cadlag_events_bin, a.get(), x.span),
                [&] { return a.bin(x.span); });
    } else if (x.call == "embed") {
        const auto embed = [&](double *out, size_t len) {
            return cadlag_events_embed(a.get(), CADLAG_ANCHOR_RESIDUAL, out, len,
                                       fresh<size_t>(a.count() + 1).data(), a.count() + 1);
        };
        x.serve(array(2 * (a.total() + 2 * a.count()), embed), [&] { return a.embed().points; });
    } else if (x.call == "distances") {
        x.serve(array(a.count() * b.count(), cadlag_distance_matrix, context, a.get(), b.get()),
                [&] { return distance_matrix(a, b, x.context); });
    } else if (x.call == "nearest") {
        x.serve(array(a.count(), cadlag_nearest_distances, context, a.get(), b.get()),
                [&] { return nearest_distances(a, b, x.context); });
    } else if (x.call == "energy") {
        x.serve(number(cadlag_energy_distance, context, a.get(), b.get()),
                [&] { return energy_distance(a, b, x.context); });
    } else if (x.call == "wasserstein") {
        x.serve(number(cadlag_wasserstein, context, a.get(), b.get()),
                [&] { return wasserstein(a, b, x.context); });
    } else if (x.call == "sig_w1") {
        x.serve(number(cadlag_sig_w1, context, a.get(), b.get()),
                [&] { return sig_w1(a, b, x.context); });
    } else if (x.call == "test") {
        x.serve(number(cadlag_two_sample_test, context, a.get(), b.get(), nullptr),
                [&] { return two_sample_test(a, b, {}, x.context); });
    } else {
        x.serve(
            [&] {
                cadlag_evaluation *out = nullptr;
                check(cadlag_evaluate(context, a.get(), b.get(), nullptr, nullptr, nullptr, &out));
                return Evaluation(low::evaluation_owner(out)).p_value();
            },
            [&] { return evaluate(a, b, nullptr, nullptr, {}, x.context).p_value(); });
    }
}

void on_paths(const Case &x) {
    const auto points = numbers("points"), extra = numbers("extra");
    const auto offsets = numbers<size_t>("offsets");
    const SignaturePlan plan(x.channels, x.order,
                             {x.call == "logarithm" ? Basis::lyndon_brackets : Basis::words});
    const size_t len = points.size() / x.channels, size = plan.size();
    const Paths<double> paths({points.data(), {len, x.channels}}, offsets);
    const auto *context = x.context.get();
    const auto batch = [&](auto call, const auto *data) {
        return [=, &plan, &offsets, &x](auto... rest) {
            return call(context, plan.get(), data, len, offsets.data(), x.count, rest...);
        };
    };
    if (x.call == "signature" || x.call == "logarithm") {
        x.serve(array(x.count * size, batch(cadlag_signature_plan_compute_f64, points.data())),
                [&] { return plan.compute(paths, x.context); });
    } else if (x.call == "signature32") {
        const auto narrow = numbers<float>("points");
        const SignaturePlan<float> own(x.channels, x.order);
        x.serve(
            array<float>(x.count * size, batch(cadlag_signature_plan_compute_f32, narrow.data())),
            [&] { return own.compute({{narrow, {len, x.channels}}, offsets}, x.context); });
    } else if (x.call == "gradient") {
        const auto call = batch(cadlag_signature_plan_backward_f64, points.data());
        x.serve(array(points.size(),
                      [&](double *out, size_t) { return call(extra.data(), extra.size(), out); }),
                [&] { return plan.backward(paths, {extra, {x.count, size}}, x.context); });
    } else if (x.call == "prefixes") {
        x.serve(array(len * size, batch(cadlag_signature_plan_prefixes_f64, points.data())),
                [&] { return plan.prefixes(paths, x.context); });
    } else if (x.call == "expected") {
        const auto call = batch(cadlag_signature_plan_expected_f64, points.data());
        x.serve(
            array(size, [&](double *out, size_t) { return call(out, fresh(size).data(), size); }),
            [&] { return plan.expected(paths, x.context).mean; });
    } else if (x.call == "product") {
        const Span<const double, 2> left(points, {x.count, size}), right(extra, {x.count, size});
        const auto product = [&](double *out, size_t) {
            return cadlag_signature_product_f64(context, x.channels, x.order, left.data(),
                                                right.data(), x.count, size, out);
        };
        x.serve(array(left.size(), product),
                [&] { return signature_product(x.channels, x.order, left, right, x.context); });
    } else {
        SignatureStream stream(plan);
        x.serve(
            [&] {
                check(cadlag_signature_stream_f64_reset(stream.get()));
                for (size_t at = 0; at < points.size(); at += x.channels) {
                    check(
                        cadlag_signature_stream_f64_append(stream.get(), &points[at], x.channels));
                }
                return array(size, cadlag_signature_stream_f64_read, stream.get())();
            },
            [&] {
                stream.reset();
                for (size_t at = 0; at < points.size(); at += x.channels) {
                    stream.append({&points[at], x.channels});
                }
                auto out = fresh(size);
                stream.read(out);
                return out;
            });
    }
}

void on_process(const Case &x) {
    const auto process = Process::load("process.json");
    const auto a = Events::load("a.jsonl");
    const auto extra = numbers("extra");
    const size_t marks = process.dimension(), area = marks * marks;
    const auto *context = x.context.get();
    if (x.call == "simulate") {
        x.serve(events(cadlag_process_simulate, context, process.get(), x.span, x.seed, 0, x.count),
                [&] { return process.simulate(x.span, {x.count, x.seed}, x.context); });
    } else if (x.call == "likelihood") {
        const auto slopes = [&](double *out, size_t) {
            return cadlag_process_log_likelihood_gradient(context, process.get(), a.get(), out + 1,
                                                          marks, out + 1 + marks,
                                                          fresh(area).data(), area, out);
        };
        x.serve(array(1 + marks + area, slopes), [&] {
            const auto slope = process.gradient(a, x.context);
            Numbers all{slope.log_likelihood};
            all.insert(all.end(), slope.baseline.begin(), slope.baseline.end());
            all.insert(all.end(), slope.branching.begin(), slope.branching.end());
            return all;
        });
    } else if (x.call == "fit") {
        cadlag_fit_options in_c{};
        FitOptions in_cpp;
        in_c.size = sizeof in_c;
        if (x.span > 0) {
            in_c.decay = &x.span, in_c.decay_len = 1, in_cpp.decay = {&x.span, {1, 1, 1}};
        }
        x.serve(
            [&] {
                cadlag_fit *out = nullptr;
                check(cadlag_hawkes_fit(context, a.get(), &in_c, &out));
                return Fit(low::fit_owner(out)).log_likelihood();
            },
            [&] { return fit_hawkes(a, in_cpp, x.context).log_likelihood(); });
    } else if (x.call == "intensity") {
        x.serve(array(a.count() * extra.size() * marks, cadlag_process_intensity, context,
                      process.get(), a.get(), extra.data(), extra.size()),
                [&] { return process.intensity(a, extra, x.context); });
    } else if (x.call == "residuals") {
        x.serve(array(a.total(), cadlag_process_residuals, context, process.get(), a.get()),
                [&] { return process.residuals(a, x.context); });
    } else {
        ProcessStream stream(process);
        const auto times = numbers("points");
        const auto kinds = numbers<size_t>("extra");
        x.serve(
            [&] {
                check(cadlag_process_stream_reset(stream.get()));
                for (size_t at = 0; at < times.size(); at++) {
                    check(cadlag_process_stream_observe(stream.get(), times[at], kinds[at], nullptr,
                                                        0));
                }
                return array(marks, cadlag_process_stream_intensities, stream.get(), x.span)();
            },
            [&] {
                stream.reset();
                for (size_t at = 0; at < times.size(); at++) {
                    stream.observe(times[at], kinds[at]);
                }
                auto out = fresh(marks);
                stream.intensities(x.span, out);
                return out;
            });
    }
}

void on_series(const Case &x) {
    const auto points = numbers("points");
    const size_t size = x.channels, area = size * size, len = points.size() / size;
    const std::array<size_t, 2> ends{0, len};
    const Span<const double, 2> series(points, {len, size});
    const auto *context = x.context.get();
    const auto on = [&](auto call, auto... rest) {
        return call(context, points.data(), len, size, ends.data(), 1, x.order, rest...);
    };
    if (x.call == "inar") {
        const auto baseline = numbers("extra");
        const Span<const double, 3> kernel(points, {len / size, size, size});
        x.serve(
            array<uint32_t>(x.count * x.order * size, cadlag_inar_simulate, context, size,
                            baseline.data(), points.data(), len / size, x.order, x.seed, 0),
            [&] { return simulate_inar(baseline, kernel, x.order, {x.count, x.seed}, x.context); });
    } else if (x.call == "var") {
        const auto fit = [&](double *out, size_t entries) {
            return on(cadlag_var_fit, fresh(size).data(), size, fresh(area).data(), area, out,
                      entries);
        };
        x.serve(array(x.order * area, fit),
                [&] { return fit_var(series, x.order, x.context).kernel; });
    } else if (x.call == "unmix") {
        const auto fit = [&](double *out, size_t) {
            return on(cadlag_unmix, out, area, fresh(x.order * area).data(), x.order * area);
        };
        x.serve(array(area, fit), [&] { return unmix(series, x.order, x.context).matrix; });
    } else if (x.call == "cumulants") {
        const auto whole = [&] { return cumulants(series, x.order, x.context); };
        x.serve(array(whole().size(), cadlag_cumulants, context, points.data(), len, size, x.order),
                whole);
    } else if (x.call == "welch") {
        const auto spectra = [&](double *out, size_t parts) {
            return on(cadlag_welch, reinterpret_cast<cadlag_complex *>(out), parts / 2);
        };
        x.serve(array(2 * x.order * area, spectra),
                [&] { return welch(series, x.order, x.context); });
    } else {
        const auto spectra = welch(series, x.order);
        const auto factorise = [&](double *out, size_t entries) {
            return cadlag_wilson(context, reinterpret_cast<const cadlag_complex *>(spectra.data()),
                                 spectra.size(), size, fresh(area).data(), area, out, entries);
        };
        x.serve(array(x.order / 2 * area, factorise),
                [&] { return wilson(spectra, x.context).kernel; });
    }
}

// Draws and observes `count` times, and returns how many sequences ended.
template <class Draw, class Observe, class Reset>
auto following(size_t count, Draw draw, Observe observe, Reset reset) {
    return [=] {
        double time = 0, ended = 0;
        reset();
        for (size_t step = 0; step < count; step++) {
            if (const SigTPPStream::Next next = draw(); std::isinf(next.wait)) {
                reset(), time = 0, ended++;
            } else {
                observe(time += next.wait, next.mark);
            }
        }
        return ended;
    };
}

void on_sigtpp(const Case &x) {
    const SigTPP model("model.onnx");
    const auto *context = x.context.get();
    if (x.call == "sample") {
        x.serve(events(cadlag_sigtpp_sample, context, model.get(), x.seed, 0, x.count),
                [&] { return model.sample({x.count, x.seed}, x.context); });
    } else if (x.call == "forecast") {
        const auto a = Events::load("a.jsonl");
        const Numbers levels{0.5};
        const auto counts = [&](double *out, size_t len) {
            uint64_t capped = 0;
            return cadlag_sigtpp_scenario_counts(
                context, model.get(), a.get(), x.span, CADLAG_CLOCK_WINDOW, x.seed, 0, x.count,
                levels.data(), 1, out, len, fresh(len).data(), len, &capped);
        };
        x.serve(array(a.count() * (model.marks().size() + 1), counts), [&] {
            return model
                .scenario_counts(a, x.span, levels, {x.count, x.seed}, Clock::window, x.context)
                .means;
        });
    } else {
        SigTPPStream stream(model, Clock::window, x.seed);
        auto *own = stream.get();
        const auto draw = [=] {
            SigTPPStream::Next next{};
            check(cadlag_sigtpp_stream_draw(own, &next.wait, &next.mark));
            return next;
        };
        x.serve(following(
                    x.count, draw,
                    [=](double time, int32_t mark) {
                        check(cadlag_sigtpp_stream_observe(own, time, mark));
                    },
                    [=] { check(cadlag_sigtpp_stream_reset(own)); }),
                following(
                    x.count, [&] { return stream.draw(); },
                    [&](double time, int32_t mark) { stream.observe(time, mark); },
                    [&] { stream.reset(); }));
    }
}

void on_mutate(const Case &x) {
    const Mutate model("model.onnx");
    const auto all = numbers<float>("points");
    const size_t len = all.size() / x.channels, latents = model.latents();
    const std::array<size_t, 2> ends{0, len};
    const Span<const float, 2> frames(all, {len, x.channels});
    const auto *context = x.context.get();
    if (x.call == "encode") {
        x.serve(array<float>(len * latents, cadlag_mutate_encode, context, model.get(), all.data(),
                             all.size()),
                [&] { return model.encode(frames, x.context); });
    } else if (x.call == "decode") {
        x.serve(array<float>(len * model.channels(), cadlag_mutate_decode, context, model.get(),
                             all.data(), all.size()),
                [&] { return model.decode(frames, x.context); });
    } else if (x.call == "score") {
        x.serve(array<float>(len, cadlag_mutate_score, context, model.get(), all.data(), all.size(),
                             ends.data(), 1, nullptr, nullptr, 0),
                [&] { return model.score(frames, {}, false, x.context).log_likelihood; });
    } else if (x.call == "simulate") {
        x.serve(array<float>(x.count * x.order * latents, cadlag_mutate_simulate, context,
                             model.get(), nullptr, 0, nullptr, x.order, x.seed, 0),
                [&] { return model.simulate(x.order, {x.count, x.seed}, {}, x.context); });
    } else {
        MutateStream stream(model);
        std::vector<float> out(latents);
        x.serve(
            [&] {
                for (size_t at = 0; at < all.size(); at += x.channels) {
                    check(cadlag_mutate_stream_push(stream.get(), &all[at], x.channels, nullptr, 0,
                                                    out.data(), latents, nullptr));
                }
                return out;
            },
            [&] {
                for (size_t at = 0; at < all.size(); at += x.channels) {
                    stream.push({&all[at], x.channels}, out);
                }
                return out;
            });
    }
}

} // namespace

int main(int count, char **arguments) try {
    if (count != 3) {
        throw std::invalid_argument("usage: timer c|c++ THREADS");
    }
    Case x;
    x.is_c = std::string(arguments[1]) == "c";
    x.context = Context(std::stoul(arguments[2]));
    const std::map<std::string, void (*)(const Case &)> families{
        {"events", on_events}, {"paths", on_paths},   {"process", on_process},
        {"series", on_series}, {"sigtpp", on_sigtpp}, {"mutate", on_mutate}};
    while (std::cin >> x.family >> x.call >> x.channels >> x.order >> x.count >> x.span >> x.seed) {
        families.at(x.family)(x);
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
