"""Times every feature through every interface, at three sizes, beside the fastest peer that agrees.

Shapes and inputs are drawn from the seed. docs/performance.md explains the table.
"""

from __future__ import annotations

import argparse
import contextlib
import ctypes
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from fnmatch import fnmatch

import cases
import interfaces
import numpy as np
import peers
import threadpoolctl
from cases import Array, Case
from common import least_seconds
from interfaces import LANGUAGES, Program, Timer

COLUMNS = "Feature", "Shape", *LANGUAGES, "CLI", "MB", "Peer", "Its time", "Its MB", "Ratio"
# A peer that is this many times behind the best one is left out of the next size.
HOPELESS = 4
LIBC = ctypes.CDLL(None)


def agrees(x: Case, own: Array, other: Array) -> bool:
    if x.is_random:
        events = own.sum() if x.call == "series inar" else len(own)
        # Five deviations of a difference, where the variance is up to eight times the mean.
        return bool(abs(other[0] - events) <= 20 * events**0.5)
    return own.shape == other.shape and np.abs(own - other).max() <= x.tolerance * np.abs(own).max()


def ensure_same(name: str, own: Array, other: Array) -> None:
    """Layouts differ between the languages, so this compares sizes and norms."""
    norms = np.linalg.norm(own), np.linalg.norm(other.astype(float))
    if len(own) != len(other) or not np.isclose(*norms, rtol=1e-9, atol=0):
        raise SystemExit(f"{name} gave {len(other)} numbers, and Rust {len(own)}; norms {norms}")


def shown(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    unit, name = next(
        own
        for own in ((1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1, "s"))
        if seconds < 999.5 * own[0]
    )
    return f"{seconds / unit:.3g} {name}"


def shown_ratio(ratios: list[float]) -> str:
    """The first, and the least where that tells another story. Those under 2 are bold."""
    first, least = (round(own, 1) for own in (ratios[0], min(ratios)))
    cells = [f"**{own}**" if own < 2 else str(own) for own in (first, least)]
    return "{} ({})".format(*cells) if least < 0.8 * first or least < 2 <= first else cells[0]


class Sweep:
    def __init__(self, interfaces: list[str], threads: int) -> None:
        chosen = [own for own in LANGUAGES if own == "Rust" or own in interfaces]
        self.timers = [Timer(language, threads) for language in chosen]
        self.threads, self.has_program = threads, "CLI" in interfaces

    def rivals(self, x: Case, truth: Array, dropped: set[str]) -> dict[str, peers.Job]:
        """The two fastest peers that agree."""
        jobs, seconds = {}, {}
        for name, job in peers.jobs(x, self.threads, dropped):
            start, result = time.perf_counter(), job.run()
            first = time.perf_counter() - start
            if x.call.startswith("train") or agrees(x, truth, np.ravel(job.read(result))):
                # The first call may have compiled something.
                jobs[name], seconds[name] = job, min(first, job.seconds())
            else:
                print(f"{name} disagrees on {x.call} {x.shape}", file=sys.stderr)
                dropped.add(name)
        best = min(seconds.values(), default=0)
        dropped |= {name for name, own in seconds.items() if own > max(HOPELESS * best, 0.02)}
        leaders = sorted(jobs, key=seconds.__getitem__)[:2]
        return {name: jobs[name] for name in leaders if seconds[name] < 1.5 * best}

    def row(self, x: Case, dropped: set[str]) -> list[str]:
        timers = {timer.language: timer for timer in self.timers if timer.has(x)}
        clocks: dict[str, Callable[[], float]] = {name: own.seconds for name, own in timers.items()}
        results = {}
        for name, timer in timers.items():
            timer.prepare(x)
            results[name] = timer.result(x)
        if x.command and (self.has_program or not timers):
            program = Program(x, self.threads)
            clocks["CLI"] = program.seconds
            if (result := program.result()) is not None:
                results["CLI"] = result
        truth = next(iter(results.values()))
        for name, result in results.items():
            ensure_same(f"{x.call} through {name}", truth, result)
        rivals = self.rivals(x, truth, dropped)
        everyone = clocks | {name: job.seconds for name, job in rivals.items()}
        seconds = least_seconds(list(everyone.values()))
        for timer in timers.values():
            timer.tell("end")

        best = {name: own / x.items for name, own in zip(everyone, seconds, strict=True)}
        peak = interfaces.library_megabytes(x, self.threads) if timers else program.megabytes
        cells = [x.shape, *(shown(best.get(name)) for name in (*LANGUAGES, "CLI")), f"{peak:.0f}"]
        if not rivals:
            return [*cells, "none", "", "", ""]
        peer = min(rivals, key=best.__getitem__)
        LIBC.malloc_trim(0)
        theirs = interfaces.megabytes(os.getpid(), rivals[peer].run)
        ratio = shown_ratio([best[peer] / best[name] for name in timers or clocks])
        return [*cells, peer, shown(best[peer]), f"{theirs:.0f}", ratio]


def hold_to(threads: int) -> None:
    """Gives this process and its children that many cores, and the allocator of the timers."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-threads:])
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"):
        os.environ[f"{library}_NUM_THREADS"] = str(threads)
    threadpoolctl.threadpool_limits(threads)
    trim_threshold, mmap_max = -1, -4
    LIBC.mallopt(trim_threshold, 2**30)
    LIBC.mallopt(mmap_max, 0)


def main() -> None:
    features, all_interfaces = ", ".join(cases.FEATURES), [*LANGUAGES, "CLI"]
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Features: {features}")
    parser.add_argument("patterns", nargs="*", default=["*"], help="such as 'sig/*' or '*/tiny'")
    parser.add_argument("--seed", type=int, nargs="+", default=[secrets.randbelow(10**6)])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=all_interfaces, default=all_interfaces)
    options = parser.parse_args()
    rows = [
        (feature, size)
        for feature in cases.FEATURES
        for size, name in enumerate(cases.SIZES)
        if any(
            fnmatch(feature, own) or fnmatch(f"{feature}/{name}", own) for own in options.patterns
        )
    ]
    if not rows or options.threads < 1:
        parser.error("give a pattern that matches a feature, and at least one thread")
    print(f"Seed {' '.join(map(str, options.seed))}, on {options.threads} thread(s).\n")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|", flush=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        hold_to(options.threads)
        sweep = Sweep(options.only, options.threads)
        for seed in options.seed:
            dropped: dict[str, set[str]] = {}
            for feature, size in rows:
                name = f"`{feature}` " * (feature not in dropped) + cases.SIZES[size]
                x = cases.prepare(feature, size, seed)
                cells = sweep.row(x, dropped.setdefault(feature, set()))
                print("|", " | ".join([name, *cells]), "|", flush=True)
        for timer in sweep.timers:
            timer.close()


if __name__ == "__main__":
    main()
