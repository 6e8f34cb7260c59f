"""Times a whole evaluation beside one POT solve, and the energy of a million sequences a side.

Usage:  cargo xtask bench evaluate
"""

from __future__ import annotations

import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cadlag_c
import numpy as np
import peers


def seconds(job: Callable[[], Any], rounds: int = 2) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return min(once() for _ in range(rounds))


def whole(alike: bool, folder: Path) -> None:
    x = peers.samples(2000, 2000, alike, np.random.default_rng(0))
    pot = next(setup for name, _, setup in peers.CONTENDERS if name == "POT")("w1", x, 1)
    assert pot is not None
    solve = seconds(pot.run)
    both = [cadlag_c.events(x[key], x[f"{key}_offsets"], x["end"]) for key in "ab"]
    for key, handle in zip("ab", both):
        cadlag_c.function("events_save")(handle, bytes(folder / key))
    for threads in (1, 2):
        arguments = cadlag_c.context(threads), *both, None, None, None
        in_c = seconds(partial(cadlag_c.Handle, "evaluation", "evaluate", *arguments))
        command = cadlag_c.PROGRAM, "evaluate", "a", "b", f"--threads={threads}", "--report=page"
        program = seconds(partial(subprocess.check_output, command, cwd=folder))
        print(
            f"{'alike' if alike else 'different'}, {threads} threads: C {in_c:.2f} s, program "
            f"with report {program:.2f} s, which is {program / solve:.1f} POT solves",
            flush=True,
        )


def million() -> None:
    half, one = np.array([0.5]), np.array([1.0])
    parameters = 1, half.ctypes, half.ctypes, one.ctypes
    process = cadlag_c.Handle("process", "hawkes_exponential_new", *parameters)
    draw = partial(cadlag_c.Handle, "events", "process_simulate", None, process, 75.0)
    both = draw(1, 0, 10**6), draw(2, 0, 10**6)
    for threads in (1, 2):
        energy = partial(cadlag_c.number, "energy_distance", cadlag_c.context(threads), *both)
        print(f"energy of 1,000,000 a side, {threads} threads: {seconds(energy, 1):.1f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        whole(False, Path(name))
        whole(True, Path(name))
    million()
