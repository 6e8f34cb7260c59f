"""Times the three back ends on all cores, by the size of the call. `scripts/gpu.sh` runs it."""

from __future__ import annotations

import ctypes
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cadlag_c
import numpy as np
from common import cadlag, least_seconds, seconds_a_call, small_mutate, small_sigtpp

HAWKES = "--baseline=0.8,0.6", "--branching=0.5,0.1,0.3,0.2", "--decay=3", "--horizon=20"


def on_each_backend(kind: str, model: Path) -> list[cadlag_c.Handle]:
    return [cadlag_c.Handle(kind, f"{kind}_open", bytes(model), own, None) for own in range(3)]


def sample(model: Any, context: Any, count: int) -> float:
    drawn = cadlag_c.Handle("events", "sigtpp_sample", context, model, 0, 0, count)
    return float(cadlag_c.function("events_len")(drawn))


def row(name: str, items: float, jobs: list[Callable[[], Any]]) -> None:
    seconds = least_seconds([partial(seconds_a_call, job) for job in jobs])
    native, cpu, cuda = (items / own / 1e6 for own in seconds)
    ratios = f"{cuda / cpu:.1f}x | {cuda / native:.2f}x"
    print(f"| {name} | {native:.1f} | {cpu:.1f} | {cuda:.1f} | {ratios} |", flush=True)


def summarise(model: Any, context: Any, count: int) -> float:
    """The events in `count` scenarios that follow one event, counted without storing them."""
    history = cadlag_c.events(np.array([0.5]), np.array([0, 1]), 1.0, np.zeros(1, np.int32))
    means, capped = np.zeros(3), ctypes.byref(ctypes.c_uint64())
    arguments = history, 19.0, 0, 0, 0, count, None, 0, means.ctypes, 3, None, 0, capped
    cadlag_c.function("sigtpp_scenario_counts")(context, model, *arguments)
    return float(means[2] * count)


def main() -> None:
    context = cadlag_c.context(0)
    print("| millions a second | native | onnx-cpu | onnx-cuda | over onnx-cpu | over native |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        events = Path(folder, "events.jsonl")
        cadlag("simulate", *HAWKES, "--count=2000", "--out", events)
        opened = on_each_backend("sigtpp", small_sigtpp(Path(folder), events, 32))
        for name, job in (("sequences", sample), ("scenarios, summarised", summarise)):
            for count in (10_000, 100_000, 1_000_000, 4_000_000):
                jobs: list[Callable[[], Any]] = [partial(job, m, context, count) for m in opened]
                row(f"events of {count:,} {name}", jobs[0](), jobs)
        path, series = small_mutate(Path(folder), 20, 50)
        frames = np.tile(np.load(series).reshape(-1, 50), (1024, 1))
        out = np.zeros((len(frames), 20), np.float32)
        encode, arrays = (
            cadlag_c.function("mutate_encode"),
            (frames.ctypes, frames.size, out.ctypes, out.size),
        )
        jobs = [partial(encode, context, own, *arrays) for own in on_each_backend("mutate", path)]
        row(f"{len(frames):,} frames of 50 channels, encoded", len(frames), jobs)


if __name__ == "__main__":
    main()
