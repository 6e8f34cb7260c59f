"""Small trained models, and timing, for the benchmarks of inference."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cadlag_c
import numpy as np
from numpy.typing import NDArray

NATIVE, ONNX_CPU, ONNX_CUDA = range(3)
HAWKES = "--baseline=0.8,0.6", "--branching=0.5,0.1,0.3,0.2", "--decay=3", "--horizon=20"


def cadlag(*arguments: Any) -> str:
    command = [str(part) for part in (cadlag_c.PROGRAM, *arguments)]
    done = subprocess.run(command, capture_output=True, check=False, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def cadlag_json(*arguments: Any) -> Any:
    return json.loads(cadlag(*arguments, "--json"))


def sigtpp(folder: Path) -> tuple[Path, Path]:
    """A model of hidden size 32 with two marks and about 65 events a sequence, and its data."""
    events, model = folder / "events.jsonl", folder / "sigtpp.onnx"
    cadlag("simulate", *HAWKES, "--count=2000", "--out", events)
    cadlag("train", "sigtpp", events, "--steps=150", "--out", model)
    return model, events


def mutate(folder: Path, latents: int, channels: int) -> tuple[Path, NDArray[np.float32]]:
    """A model, and its frames."""
    model, series, size = (
        folder / "mutate.onnx",
        folder / "observations.npy",
        f"--latents={latents}",
    )
    cadlag("simulate", "series", size, f"--channels={channels}", "--trials=64", "--out", folder)
    cadlag("train", "mutate", series, size, "--steps=50", "--restarts=1", "--out", model)
    return model, np.load(series).reshape(-1, channels)


def open_model(kind: str, model: Path, backend: int) -> cadlag_c.Handle:
    return cadlag_c.Handle(kind, f"{kind}_open", bytes(model), backend, None)


def least_seconds(jobs: list[Callable[[], Any]], turns: int = 5) -> list[float]:
    """The least time of each job, over turns of at least 20 ms that they take in a circle."""
    best = [np.inf] * len(jobs)
    for _ in range(turns):
        for at, job in enumerate(jobs):
            calls, start = 0, time.perf_counter()
            while calls == 0 or time.perf_counter() - start < 0.02:
                job()
                calls += 1
            best[at] = min(best[at], (time.perf_counter() - start) / calls)
    return best


def sample(model: cadlag_c.Handle, context: cadlag_c.Handle | None, count: int) -> int:
    """Draws `count` sequences, and returns how many events they hold."""
    drawn = cadlag_c.Handle("events", "sigtpp_sample", context, model, 0, 0, count)
    return int(cadlag_c.function("events_len")(drawn))


def encode(model: Any, context: Any, frames: NDArray[np.float32], out: NDArray[np.float32]) -> None:
    arrays = frames.ctypes, frames.size, out.ctypes, out.size
    cadlag_c.function("mutate_encode")(context, model, *arrays)
