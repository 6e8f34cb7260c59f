# Loads events, fits a Hawkes process, draws from it and from SigTPP, and evaluates both.
using Cadlag, Printf

function report(name::String, real::Events, drawn::Events)
    evaluation = evaluate(real, drawn)
    @printf("%s: %d events, W1 %.9f, p %.3f\n",
        name, sum(lengths(drawn)), evaluation[:w1].value, p_value(evaluation))
end

observed = load_events("events.jsonl")

process = Process(fit_hawkes(observed))
@printf("the first mark excites the second by %.9f\n", parameters(process).branching[2, 1, 1])

report("Hawkes", observed, simulate(process, 20, 300; seed=1))
report("SigTPP", observed, simulate(SigTPP("model.onnx"), 300; seed=1))
