"""Times each family of calls through C, C++, Julia, R and Go, on a small and a large input.

Each language is a process that times the case whose name it is sent. They take turns, so that a
slow moment of the machine is not one language's, and the least time of each counts.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import cadlag_c
import models

FOLDER = cadlag_c.ROOT / "benches/bindings"
LANGUAGES = "C", "C++", "Julia", "R", "Go"

# The sizes count rows, paths, sequences or frames.
BATCHES = {
    "events": (10, 2_000_000),
    "signature": (1, 1000),
    "gradient": (1, 300),
    "distances": (5, 1000),
    "simulate": (1, 10_000),
    "likelihood": (1, 2000),
    "fit": (10, 2000),
    "spectra": (64, 200_000),
    "sample": (1, 1000),
    "encode": (1, 100_000),
}
STREAMS = "process_stream", "signature_stream", "sigtpp_stream", "mutate_stream"


def commands(folder: Path) -> list[list[str | Path]]:
    built, native, in_go = cadlag_c.PROGRAM.parent, folder / "timing", folder / "timing_go"
    link = f"-L{built}", f"-Wl,-rpath,{built}", "-lcadlag"
    compiler = "c++", "-std=c++17", "-O2", f"-I{cadlag_c.ROOT}/include"
    subprocess.run([*compiler, FOLDER / "timing.cpp", *link, "-o", native], check=True)
    subprocess.run(["go", "build", "-o", in_go, FOLDER / "go"], check=True)
    return [
        [native, "c"],
        [native, "c++"],
        ["julia", f"--project={cadlag_c.ROOT}/bindings/julia", FOLDER / "timing.jl"],
        ["Rscript", FOLDER / "timing.R"],
        [in_go],
    ]


def least_seconds(timers: list[subprocess.Popen[str]], case: str, turns: int) -> list[float]:
    best = [float("inf")] * len(timers)
    for _ in range(turns):
        for at, timer in enumerate(timers):
            assert timer.stdin and timer.stdout
            print(case, file=timer.stdin, flush=True)
            best[at] = min(best[at], float(timer.stdout.readline()))
    return best


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def report(timers: list[subprocess.Popen[str]], names: list[str], turns: int) -> None:
    row("Call", "Size", *LANGUAGES)
    print("|---" * (2 + len(LANGUAGES)) + "|")
    for name in (name for name in BATCHES if name in names):
        small, large = BATCHES[name]
        base, *others = least_seconds(timers, f"{name} {small}", turns)
        row(
            name,
            f"{small:,}",
            f"{base * 1e6:.2f} µs",
            *(f"{1e6 * (own - base):+.2f} µs" for own in others),
        )
        base, *others = least_seconds(timers, f"{name} {large}", turns)
        row(
            name,
            f"{large:,}",
            f"{base * 1e3:.1f} ms",
            *(f"{own / base - 1:+.0%}" for own in others),
        )
    row(
        "a bare foreign call",
        "",
        *(f"{own * 1e9:.1f} ns" for own in least_seconds(timers, "bare 1", turns)),
    )
    for name in (name for name in STREAMS if name in names):
        base, *others = least_seconds(timers, f"{name} 1", turns)
        row(name, "1", f"{base * 1e9:.0f} ns", *(f"{1e9 * (own - base):+.0f} ns" for own in others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*BATCHES, *STREAMS])
    parser.add_argument("--turns", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        models.sigtpp(folder)
        models.mutate(folder, 10, 20)
        # Otherwise each process's past decides whether the allocator hands its pages back.
        os.environ.update(MALLOC_TRIM_THRESHOLD_=str(2**30), MALLOC_MMAP_THRESHOLD_=str(2**25))
        timers = [
            subprocess.Popen(
                own, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
            for own in commands(folder)
        ]
        report(timers, options.names, options.turns)
        for timer in timers:
            timer.communicate()


if __name__ == "__main__":
    main()
