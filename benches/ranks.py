"""Times two one-thread ranks beside one, and estimates a step on 64 nodes.

Usage:  cargo xtask bench ranks [measured] [estimate]
"""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
import time
from contextlib import chdir
from typing import Any

from common import PROGRAM, cadlag, run

HAWKES = "--baseline=0.8,0.6 --branching=0.5,0.1,0.3,0.2 --decay=3 --horizon=20"
SIGTPP = "train sigtpp events.jsonl --json --out m.onnx"
MUTATE = "train mutate observations.npy --latents 5 --json --out m.onnx"
JOBS = {
    "`sample`, 300,000 sequences": "sample sigtpp.onnx --count 300000 --out shards/",
    "`simulate`, 1.5 million sequences": f"simulate {HAWKES} --count 1500000 --out shards/",
    "`train sigtpp`": f"{SIGTPP} --steps 600",
    "`train mutate`": MUTATE,
    "`train mutate --restarts 1 --batch 128`": f"{MUTATE} --restarts 1 --batch 128",
}
TURNS = 2

# What the estimate assumes of a network: 10 Gbit/s, and this long for a collective of 64 nodes.
NODES, BYTES_A_SECOND, SECONDS_A_COLLECTIVE = 64, 1.25e9, 2e-4


def launch(ranks: int, job: str) -> tuple[float, Any]:
    """The time from the launch to the exit, and the summary of a training."""
    shutil.rmtree("shards", ignore_errors=True)
    start = time.perf_counter()
    printed = run("mpirun", "-n", ranks, PROGRAM, *job.split(), "--threads=1")
    summary = json.loads(printed or "{}")
    return time.perf_counter() - start, summary.get("training", summary)


def measured() -> None:
    print("| Job | One rank, s | Two, s | Ratio |\n|---|---|---|---|")
    for name, job in JOBS.items():
        turns = [[launch(ranks, job)[0] for ranks in (1, 2)] for _ in range(TURNS)]
        one, two = map(min, zip(*turns, strict=True))
        print(f"| {name} | {one:.1f} | {two:.1f} | {one / two:.2f}x |", flush=True)


def estimate() -> None:
    print("| Job | Threads a node | Share, ms | kB | Collectives | Step, ms | Over one node |")
    print("|---" * 7 + "|")
    for job, share, threads in (SIGTPP, 512, 16), (f"{MUTATE} --restarts 1", 256, 16):
        alone = launch(1, f"{job} --batch {share} --steps 50")[1]["seconds_per_step"]
        traffic = launch(NODES, f"{job} --batch {share * NODES} --steps 2")[1]["traffic_per_step"]
        size, count = traffic["bytes"], traffic["collectives"]
        for own in 1, threads:
            step = alone / own + size / BYTES_A_SECOND + count * SECONDS_A_COLLECTIVE
            print(
                f"| `{' '.join(job.split()[:2])} --batch {share * NODES}` | {own} "
                f"| {1e3 * alone:.1f} | {size / 1e3:,.0f} | {count:.0f} | {1e3 * step:.1f} "
                f"| {NODES * alone / own / step:.0f}x |",
                flush=True,
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        cadlag("simulate", *HAWKES.split(), "--count=40000", "--out", "events.jsonl")
        cadlag("simulate", "series", "--latents=5", "--channels=20", "--out", ".")
        cadlag("train", "sigtpp", "events.jsonl", "--steps=60", "--out", "sigtpp.onnx")
        for part in measured, estimate:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()


if __name__ == "__main__":
    main()
