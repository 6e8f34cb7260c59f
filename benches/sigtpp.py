"""Times a SigTPP training step and batch sampling beside the PyTorch baseline.

Usage:  cargo xtask bench sigtpp EVENTS.jsonl [EVENTS.jsonl ...]

Both sides draw 256 sequences and read 256 real ones a step, at signature depth 4. The baseline
has the paper's decoder, so cadlag is timed with that one and with its own default.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import cadlag_c

SAMPLES, ROUNDS = 10_000, 3
COMMON = ["--batch=256", "--depth=4"]


def last_json(*command: Any) -> Any:
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True, text=True)
    return json.loads(done.stdout.splitlines()[-1])


def step_seconds(events: str, model: Path, *flags: str) -> float:
    # The file validates itself, so that both sides train on all of it.
    command = cadlag_c.PROGRAM, "train", "sigtpp", events, "--valid", events, "--out", model
    runs = (last_json(*command, "--json", "--steps=100", *COMMON, *flags) for _ in range(ROUNDS))
    return float(min(run["seconds_per_step"] for run in runs))


def events_per_second(model: Path) -> float:
    handle = cadlag_c.Handle("sigtpp", "sigtpp_open", bytes(model), 0, None)

    def rate(seed: int) -> float:
        start = time.perf_counter()
        drawn = cadlag_c.Handle("events", "sigtpp_sample", None, handle, seed, 0, SAMPLES)
        return float(cadlag_c.function("events_len")(drawn) / (time.perf_counter() - start))

    return max(map(rate, range(ROUNDS)))


def main() -> None:
    baseline = Path(__file__).with_name("sigtpp_torch.py")
    print("| set | hidden | decoder | step, ms | over PyTorch | two threads ", end="")
    print("| sampling, events/µs | over PyTorch |\n" + "|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.onnx")
        for events, hidden in ((file, size) for file in sys.argv[1:] for size in (16, 32)):
            flags = f"--hidden={hidden}", "--steps=30", f"--samples={SAMPLES}"
            torch = last_json(sys.executable, baseline, events, *COMMON, *flags)
            for decoder in ("spline", "paper"):
                own = f"--hidden={hidden}", f"--decoder={decoder}"
                one, two = (step_seconds(events, model, *own, f"--threads={n}") for n in (1, 2))
                rate = events_per_second(model)
                print(
                    f"| {Path(events).parent.name} | {hidden} | {decoder} | {1e3 * one:.1f} "
                    f"| {torch['cpu_seconds_per_step'] / one:.1f}x | {one / two:.2f}x "
                    f"| {rate / 1e6:.1f} | {rate / torch['events_per_cpu_second']:.1f}x |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
