"""Times the three back ends on all cores, by the size of the call. `scripts/gpu.sh` runs it."""

from __future__ import annotations

import ctypes
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cadlag_c
import models
import numpy as np

BACKENDS = models.NATIVE, models.ONNX_CPU, models.ONNX_CUDA


def row(name: str, items: float, jobs: list[Callable[[], Any]]) -> None:
    native, cpu, cuda = (items / own / 1e6 for own in models.least_seconds(jobs, turns=2))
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
        path = models.sigtpp(Path(folder))[0]
        opened = [models.open_model("sigtpp", path, backend) for backend in BACKENDS]
        for name, job in (("sequences", models.sample), ("scenarios, summarised", summarise)):
            for count in (10_000, 100_000, 1_000_000, 4_000_000):
                jobs: list[Callable[[], Any]] = [partial(job, m, context, count) for m in opened]
                row(f"events of {count:,} {name}", jobs[0](), jobs)
        path, frames = models.mutate(Path(folder), 20, 50)
        opened = [models.open_model("mutate", path, backend) for backend in BACKENDS]
        frames = np.tile(frames, (256, 1))
        out = np.zeros((len(frames), 20), np.float32)
        jobs = [partial(models.encode, model, context, frames, out) for model in opened]
        row(f"{len(frames):,} frames of 50 channels, encoded", len(frames), jobs)


if __name__ == "__main__":
    main()
