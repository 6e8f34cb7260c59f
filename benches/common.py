"""What the benchmarks share: the release build, small models that it trains, and timing."""

from __future__ import annotations

import json
import math
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from timeit import timeit
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
PROGRAM = BUILT / "cadlag"
C_FLAGS = f"-I{ROOT}/include", f"-L{BUILT}", f"-Wl,-rpath,{BUILT}", "-lcadlag"


def run(*command: Any) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, check=False, text=True)
    if done.returncode:
        raise RuntimeError(f"{done.args}: {done.stderr}")
    return done.stdout


def cadlag(*arguments: Any) -> str:
    return run(PROGRAM, *arguments)


def cadlag_json(*arguments: Any) -> Any:
    return json.loads(cadlag(*arguments, "--json"))


def column(events: str, key: str = "times") -> list[Any]:
    """One key of each sequence, from the text of an event file."""
    return [json.loads(line)[key] for line in events.splitlines()]


def seconds_a_call(job: Callable[[], Any]) -> float:
    """Over at least 2 ms."""
    calls = 1
    while (taken := timeit(job, number=calls)) <= 0.002:
        calls *= 4
    return taken / calls


def least_seconds(clocks: list[Callable[[], float]]) -> list[float]:
    """They take 3 to 15 turns, so that a slow moment of the machine is not one side's."""
    best, start = [math.inf] * len(clocks), time.perf_counter()
    for turn in range(15):
        if turn < 3 or time.perf_counter() - start < 1:
            best = [min(own, clock()) for own, clock in zip(best, clocks, strict=True)]
    return best


def small_sigtpp(folder: Path, events: Path, hidden: int) -> Path:
    model = folder / "model.onnx"
    cadlag("train", "sigtpp", events, f"--hidden={hidden}", "--steps=60", "--batch=32", "-o", model)
    return model


def small_mutate(folder: Path, latents: int, channels: int, seed: int = 0) -> tuple[Path, Path]:
    """A model, and its series."""
    model, series, size = folder / "model.onnx", folder / "observations.npy", f"--latents={latents}"
    shape = size, f"--channels={channels}", "--trials=16", f"--seed={seed}"
    cadlag("simulate", "series", *shape, "--out", folder)
    cadlag("train", "mutate", series, size, "--steps=30", "--restarts=1", "--out", model)
    return model, series
