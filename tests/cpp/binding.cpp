// The C++ layer, on shapes that are not square. It runs in the folder of the fixtures.
#include <algorithm>
#include <fstream>
#include <random>
#include <thread>

#include "../c/check.h"
#include "cadlag.hpp"

using namespace cadlag;
using Matrix = Span<const double, 2>;
using Doubles = std::vector<double>;

#define THROWS(call, wanted, words)                                                                \
    try {                                                                                          \
        (void)(call);                                                                              \
        record(0, __LINE__, "nothing was thrown");                                                 \
    } catch (const Error &error) {                                                                 \
        record(error.code() == ErrorCode::wanted && strstr(error.what(), words), __LINE__,         \
               error.what());                                                                      \
    }

namespace {

template <class Found, class Wanted = Doubles>
bool same(const Found &found, const Wanted &wanted, double tolerance = 1e-9) {
    return std::equal(
        found.begin(), found.end(), wanted.begin(), wanted.end(), [&](auto a, auto b) {
            return std::fabs(static_cast<double>(a) - static_cast<double>(b)) <= tolerance;
        });
}

std::vector<float> table(const char *path) {
    std::ifstream file(path);
    return {std::istream_iterator<float>(file), {}};
}

void events_and_distances() {
    const Events first({{2, 1, 1}, {1, 0, 1}, {1, 1, 0}}, {3, 3, 3}, {{"buy", "sell"}, "s"});
    CHECK(same(first.times(), {1, 1, 2}) && same(first.marks(), {1, 0, 1}));
    CHECK(same(first.offsets(), {0, 1, 3, 3}) && same(first.sequences(), {0, 1, 1}));
    CHECK(first.names().labels[1] == "sell" && first.names().unit == "s" && first.count() == 3);
    CHECK(same(first.select({1}).times(), {1, 2}) && first.with_names({}).names().labels.empty());
    CHECK(first.bin(2).shape() == (Shape<3>{3, 2, 2}) && first.bin(2)(1, 1, 1) == 1);
    CHECK(first.embed().points(4, 1) == 1 &&
          same(Events::from_embedding(first.embed()).times(), {1, 1, 2}));
    const int64_t epoch = 1700000000000000000;
    const auto stamped = Events::from_nanoseconds({epoch + 1}, {}, {0, 1}, {epoch}, 1000);
    CHECK(stamped.times()[0] == 1e-9 && stamped.origin(0) == epoch);

    const Events second({{2, 0.5}, {}, {0, 1}}, {3, 3});
    CHECK(same(distance_matrix(first, second), {1, 0.5, 2, 1.5, 1, 2.5}));
    CHECK(same(nearest_distances(first, second), {0.5, 1.5, 1}));
    NEAR(energy_distance(first, second), 2 * 8.5 / 6 - 2 - 1.5);
    NEAR(metric(Metric::w1, first, second), wasserstein(first, second) / 9);
    CHECK(sig_w1(first, first) == 0 && sig_w1(first, second) > 0);
    THROWS(Events({{4}}, {3}), invalid, "row 0");
    THROWS(Events::load("absent.jsonl"), io, "absent.jsonl");
}

template <class T> void signatures() {
    const std::vector<T> points{0, 0, 1, 0, 1, 1}, area{0, 0, 0, 1, -1, 0};
    const Span<const T, 2> corner(points, {3, 2});
    const SignaturePlan<T> plan(2, 2), logarithm(2, 2, {Basis::lyndon_words});
    const auto whole = plan.compute(corner);
    CHECK(same(whole, {1, 1, 0.5, 1, 0, 0.5}) && same(logarithm.compute(corner), {1, 1, 0.5}));
    CHECK(same(plan.backward(corner, {area, {1, 6}}), {-1, 0, 1, -1, 0, 1}));
    CHECK(plan.prefixes(corner)(1, 2) == 0.5 && same(logarithm.word(2), {0, 1}));
    CHECK(same(plan.expected({corner, {0, 2, 3}}).mean, {0.5, 0, 0.25, 0, 0, 0}));
    CHECK(plan.expected(Events({{1, 1}, {}, {0, 1}}, {3, 3})).mean[0] == 3);
    CHECK(same(signature_product<T>(2, 2, whole, signature_inverse<T>(2, 2, whole)), Doubles(6)));
    CHECK(SignaturePlan<T>(2, 2, {Basis::words, false, true, true}).size() == signature_size(5, 2));
    CHECK(log_signature_size(2, 2) == 3 && plan.channels() == 2 && plan.depth() == 2);
    THROWS(plan.compute(Span<const T, 2>(points, {2, 3})), invalid, "[2, 3], but needs [2, 2]");

    std::vector<T> into(6);
    plan.compute(corner, {}, Span<T, 2>(into, {1, 6}));
    CHECK(same(into, whole));
    THROWS(plan.compute(corner, {}, Span<T, 2>(into, {6, 1})), invalid, "needs [1, 6]");
    SignatureStream<T> stream(plan, 2);
    for (size_t at = 0; at < 3; at++) {
        stream.append({&corner(at, 0), 2});
    }
    stream.read(into);
    CHECK(same(into, {0, 1, 0, 0, 0, 0.5}) && stream.size() == 6);
    stream.reset();
    stream.read(into);
    CHECK(same(into, Doubles(6)));
}

void processes() {
    const Doubles ratios{0.3, 0.15, 0.4, 0.2}, threes(4, 3), rates{1, 2, 3, 4, 5, 6};
    const Matrix branching(ratios, {2, 2}), three(threes, {2, 2});
    const auto hawkes = Process::hawkes({0.4, 0.2}, branching, three),
               flat = Process::poisson({0.4, 0.2});
    const Events two({{1, 2}, {0, 1}}, {2}), one({{1}, {0}}, {9});
    const double fade = std::exp(-3.0);
    NEAR(hawkes.intensity(two, {0, 1, 2})(0, 2, 1), 0.2 + 1.2 * fade);
    NEAR(hawkes.compensator(two, {2})(0, 0, 0), 0.8 + 0.3 * (1 - fade));
    NEAR(hawkes.log_likelihood(two), std::log(0.4 * (0.2 + 1.2 * fade)) - 1.2 - 0.7 * (1 - fade));
    NEAR(hawkes.gradient(two).branching(0, 0, 0), fade - 1);
    NEAR(hawkes.residuals(two)[1], 0.4 + 0.4 * (1 - fade));
    NEAR(hawkes.spectral_radius(), 0.5);
    CHECK(flat.with_exponential(branching, three).json() ==
          Process::from_json(hawkes.json()).json());
    NEAR(flat.with_power_law(branching, three, three).intensity(one, {4})[1], 0.2 + 0.4 / 12);
    NEAR(flat.with_rectangular(branching, three, three).intensity(one, {5})[1], 0.2 + 0.4 / 3);
    NEAR(flat.with_baseline({0, 1, 2}, {rates, {3, 2}}, true).intensity(one, {1.5})[1], 5);
    NEAR(flat.with_link(Link::softplus).intensity(one, {0})[1], std::log1p(std::exp(0.2)));
    CHECK(flat.with_names({{"a", "b"}}).labels()[1] == "b" && same(flat.marks(), {0, 1}));
    CHECK(Process::gamma_renewal({1}, 1e6).simulate(9.5).total() >= 9);
    CHECK(hawkes.simulate_after(two, 5, {3}).count() == 3);

    ProcessStream stream(hawkes);
    Doubles now(2);
    stream.observe(1, 0);
    stream.intensities(2, now);
    NEAR(now[1], 0.2 + 1.2 * fade);
    stream.reset();
    stream.intensities(0, now);
    CHECK(same(now, {0.4, 0.2}));

    const Context threads(2);
    const auto drawn = hawkes.simulate(20000, {1, 5}, threads);
    const auto fit = fit_hawkes(drawn, {}, threads);
    CHECK(same(fit.process().parameters().branching, ratios, 0.03) && fit.converged() &&
          !fit.decay_at_limit());
    CHECK(fit.standard_errors().branching(0, 1, 0) < 0.02 && held_out_gain(drawn) > 0);
    CHECK(fit.log_likelihood() > hawkes.log_likelihood(drawn) && hawkes.goodness(drawn).ks < 0.02);
    const std::vector<uint8_t> edges{1, 0, 1, 1};
    const auto fixed =
        fit_hawkes(drawn, {1, 0, false, {threes.data(), {1, 1, 1}}, {edges, {2, 2}}});
    fixed.save("fit.json");
    const auto read = Process::load("fit.json").parameters();
    CHECK(read.branching(0, 0, 1) == 0 && read.branching(0, 1, 0) > 0.3 &&
          same(read.decay, threes));

    const Doubles kernel{0, 0, 0.9, 0};
    const auto counts = simulate_inar({0, 1}, {kernel, {1, 2, 2}}, 50, {3});
    CHECK(counts.shape() == (Shape<3>{3, 50, 2}) && counts(2, 49, 0) == 0);

    const Context own = threads.share();
    std::thread canceller([&] { own.set_cancelled(); });
    canceller.join();
    THROWS(hawkes.simulate(10, {100}, own), cancelled, "cancelled");
    CHECK(hawkes.simulate(10, {100}, threads).count() == 100);
}

void sigtpp_and_evaluation() {
    SigTPP model("sigtpp.onnx");
    const auto real = Events::load("events.jsonl"), drawn = model.sample({300, 7});
    CHECK(same(drawn.times(), Events::load("sample.jsonl").times(), 0));
    CHECK(model.horizon() == 20 && model.max_events() > 20 && same(model.marks(), {0, 1}));
    CHECK(model.labels()[1] == "sell" && model.find_mark("sell") == 1);
    const Events history({{1}, {1}}, {2}, {model.labels()});
    const auto counts = model.scenario_counts(history, 5, {0.1, 0.5}, {400});
    NEAR(counts.means(0, 2), static_cast<double>(model.scenarios(history, 5, {400}).total()) / 400);
    CHECK(counts.quantiles.shape() == (Shape<3>{1, 3, 2}));

    SigTPPStream stream(model), other(model);
    stream.observe(1, 1);
    stream.wait_until(2);
    other.copy_from(stream);
    CHECK(std::fabs(other.chance(stream.quantile(0.3)) - 0.3) < 1e-4 && stream.draw().wait >= 0);
    stream.reset();
    CHECK(stream.chance(1) != other.chance(1));

    const ForecastScores forecasts(real, model);
    std::vector<Evaluation> both;
    both.push_back(evaluate(real, real, &real, &forecasts));
    both.push_back(evaluate(real,
                            Process::poisson({3, 3}).with_names(real.names()).simulate(20, {300}),
                            &real, &forecasts));
    NEAR(both[0].score(Metric::crps), forecasts.value(Metric::crps));
    CHECK(both[1].p_value() < 0.01 && two_sample_test(real, real) > 0.5 &&
          both[0].json()[0] == '{');
    CHECK(compare(both).mean_ranks[0] < compare(both).mean_ranks[1]);
    const Doubles gaps{0, 1, 2, 2, 2, 5};
    NEAR(ForecastScores(Events({{1, 3}}, {4}), {gaps, {2, 3}}).value(Metric::mae), 5.0 / 6);

    model.close();
    THROWS(model.sample(), invalid, "model was closed");
    THROWS(model.horizon(), invalid, "model was closed");
    check_backend({});
    CHECK(version() == CADLAG_VERSION);
}

void mutate() {
    const Mutate model("driven.onnx");
    const auto values = table("frames.txt");
    const std::vector<float> zeros(50);
    const Span<const float, 2> frames(values, {50, 4});
    const Given given{{zeros, {50, 1}}};
    CHECK(model.channels() == 4 && model.latents() == 3 && model.inputs() == 1 &&
          model.lags() == 8);
    CHECK(model.environments() == 1 && model.json()[0] == '{' &&
          model.kernel().shape() == (Shape<3>{8, 3, 4}));
    const auto latents = model.encode(frames);
    CHECK(same(latents, table("latents.txt"), 1e-5) &&
          same(model.edges().gain, table("gain.txt"), 1e-6));
    CHECK(same(model.encode(model.decode(latents)), latents, 1e-3));

    MutateStream stream(model);
    std::vector<float> own(3);
    stream.push({&frames(9, 0), 4}, own, {0});
    stream.reset();
    stream.push({&frames(0, 0), 4}, own, {0});
    stream.intensity(own, {0});
    CHECK(std::fabs(own[2] - model.intensity(latents, given)(1, 2)) < 1e-4);
    const auto scores = model.score(frames, given, true);
    CHECK(std::fabs(stream.score({&frames(1, 0), 4}, own, {0}) - scores.log_likelihood[1]) < 1e-3);
    CHECK(scores.innovations.shape() == (Shape<2>{50, 3}));

    const Edit edits[] = {Edit::clamp(2, 1.5), Edit::shift(0, 1), Edit::scale(1, 3, 0)};
    CHECK(model.simulate(50, {2}, {{}, given, edits})(1, 49, 2) == 1.5);
}

// Channel 1 follows channel 0 by a step.
void linear_tools() {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed)
    Doubles points(8000);
    for (size_t at = 0; at < points.size(); at++) {
        points[at] =
            std::exponential_distribution<>()(random) + (at % 2 && at > 1 ? points[at - 3] / 2 : 0);
    }
    const Matrix series(points, {4000, 2});
    CHECK(same(fit_var(series, 1).kernel, {0, 0, 0.5, 0}, 0.06));
    const auto spectra = welch(series, 16);
    CHECK(std::fabs(spectra(4, 1, 0).imag() + 0.5) < 0.15 &&
          std::fabs(wilson(spectra).kernel(0, 1, 0) - 0.5) < 0.06);
    const auto matrix = unmix(series, 1).matrix;
    CHECK(std::fabs(matrix(0, 0) * matrix(0, 1)) < 0.1);
    CHECK(std::fabs(cumulants(series, 3)[0] - 2) < 0.6);
    const Doubles slice{2, 1, 1, 2};
    NEAR(std::fabs(joint_diagonalise({slice, {1, 2, 2}})(0, 0)), std::sqrt(0.5));
}

} // namespace

int main() try {
    events_and_distances();
    signatures<double>();
    signatures<float>();
    processes();
    sigtpp_and_evaluation();
    mutate();
    linear_tools();
    return finish();
} catch (const std::exception &error) {
    std::puts(error.what());
    return EXIT_FAILURE;
}
