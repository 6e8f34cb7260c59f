// Loads events, fits a Hawkes process, draws from it and from SigTPP, and evaluates both.
#include <cstdio>

#include <cadlag.hpp>

static void report(const char *name, const cadlag::Events &real, const cadlag::Events &drawn) {
    const auto evaluation = cadlag::evaluate(real, drawn);
    std::printf("%s: %zu events, W1 %.9f, p %.3f\n", name, drawn.total(),
                evaluation.score(cadlag::Metric::w1), evaluation.p_value());
}

int main() try {
    const auto real = cadlag::Events::load("events.jsonl");

    const auto process = cadlag::fit_hawkes(real).process();
    std::printf("the first mark excites the second by %.9f\n",
                process.parameters().branching(0, 1, 0));

    const cadlag::Draws draws{/*count=*/300, /*seed=*/1};
    report("Hawkes", real, process.simulate(20, draws));
    report("SigTPP", real, cadlag::SigTPP("model.onnx").sample(draws));
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
