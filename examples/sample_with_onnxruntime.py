"""Draws sequences from a SigTPP model file with stock ONNX Runtime, and no cadlag.

Usage:  python sample_with_onnxruntime.py MODEL COUNT > events.jsonl
"""

import json
import sys

import numpy as np
import onnxruntime


def main() -> None:
    session, count = onnxruntime.InferenceSession(sys.argv[1]), int(sys.argv[2])
    spec = json.loads(session.get_modelmeta().custom_metadata_map["cadlag.spec"])
    random = np.random.default_rng(0)
    times: list[list[float]] = [[] for _ in range(count)]
    classes: list[list[int]] = [[] for _ in range(count)]

    rows, clock = np.arange(count), np.zeros((count, 1))
    hidden = cell = np.zeros((count, spec["hidden"]), np.float32)
    for position in range(spec["max_events"]):
        inputs = {
            "hidden": hidden,
            "cell": cell,
            "clock": clock.astype(np.float32),
            "position": np.full((len(rows), 1), position, np.int64),
            "noise": random.uniform(1e-7, 1 - 1e-7, (len(rows), 4)).astype(np.float32),
        }
        gap, mark, hidden, cell = session.run(["gap", "mark", "next_hidden", "next_cell"], inputs)
        clock = clock + gap
        goes_on = clock[:, 0] < 1
        rows, clock, mark, hidden, cell = (x[goes_on] for x in (rows, clock, mark, hidden, cell))
        if len(rows) == 0:
            break
        for row, time, drawn in zip(rows, clock[:, 0], mark[:, 0], strict=True):
            times[row].append(time * spec["horizon"])
            classes[row].append(drawn)

    for own_times, own_classes in zip(times, classes, strict=True):
        line = {"times": own_times, "horizon": spec["horizon"]}
        if spec["marks"]:
            line["marks"] = [spec["marks"][drawn] for drawn in own_classes]
        print(json.dumps(line | {key: spec[key] for key in ("labels", "unit") if spec[key]}))


if __name__ == "__main__":
    onnxruntime.disable_telemetry_events()
    main()
