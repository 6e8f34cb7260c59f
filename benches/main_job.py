"""Runs the main job on real files with default settings, and checks that the draws look real.

Usage:  cargo xtask bench main_job DATA

DATA holds raw/markets/ (Binance trades and the LOBSTER sample for AAPL) and paper/ (the SigTPP
paper's sets, each as train.jsonl, valid.jsonl and test.jsonl).
"""

from __future__ import annotations

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import cadlag_c
import numpy as np
from common import C_FLAGS, PROGRAM, ROOT, cadlag, column, run

MARKETS = {
    "Binance": ("binance_btcusdt_trades.csv", "--mark=side", "--window=5s"),
    "AAPL": ("AAPL_2012-06-21_34200000_37800000_message_50.csv", "--mark=2", "--window=1s"),
}
SEEDS, DRAWS = 5, 200


def times_of(text: str) -> list[Any]:
    return [np.array(row, float) for row in column(text)]


def market(name: str, data: Path, folder: Path) -> bool:
    """Every fourth window is held out, and the C example draws the samples."""
    file, *options = MARKETS[name]
    train, test, model, drawn, poisson, example = (folder / str(part) for part in range(6))
    lines = cadlag("convert", data / "raw/markets" / file, *options).splitlines(keepends=True)
    train.write_text("".join(line for index, line in enumerate(lines) if index % 4 != 3))
    test.write_text("".join(lines[3::4]))
    cadlag("train", "sigtpp", train, "--out", model)
    run("cc", ROOT / "examples/sample_and_score.c", *C_FLAGS, "-o", example)
    run(example, model, test, drawn)

    horizon = json.loads(lines[0])["horizon"]
    rate = np.mean([len(row) for row in times_of(train.read_text())]) / horizon
    size = f"--horizon={horizon}", f"--count={len(lines) // 4}"
    cadlag("simulate", f"--baseline={rate}", "--branching=0", *size, "--out", poisson)
    scores = [json.loads(cadlag("evaluate", test, f, "--json")) for f in (drawn, poisson, train)]
    wins = True
    for metric in ("energy", "l_log_tau"):
        own, rival, floor = (score[metric]["value"] for score in scores)
        print(f"{name} {metric}: SigTPP {own:.3g}, Poisson {rival:.3g}, training set {floor:.3g}")
        wins &= own < rival
    return wins


def yelp(data: Path, folder: Path) -> bool:
    files, model = data / "paper/yelp_mississauga", folder / "yelp"
    train, test = (times_of((files / f"{part}.jsonl").read_text()) for part in ("train", "test"))
    random, held_out, wins = np.random.default_rng(0), cadlag_c.pack(test, 24), True

    def mean_w1(rows: list[Any]) -> float:
        picks = (random.choice(len(rows), len(test), replace=False) for _ in range(DRAWS))
        samples = (cadlag_c.pack([rows[row] for row in pick], 24) for pick in picks)
        return float(np.mean([cadlag_c.number("wasserstein", None, held_out, s) for s in samples]))

    floor = mean_w1(train)
    for seed in range(SEEDS):
        for valid in ([], ["--valid", files / "valid.jsonl"]):
            start = time.perf_counter()
            cadlag("train", "sigtpp", files / "train.jsonl", *valid, f"--seed={seed}", "-o", model)
            seconds = time.perf_counter() - start
            drawn = times_of(cadlag("sample", model, "--count=10000"))
            ratio = mean_w1(drawn) / floor
            spread = np.std([len(row) for row in drawn]) / np.std([len(row) for row in train])
            print(
                f"yelp, seed {seed}, {'--valid' if valid else 'held out'}: {seconds:.1f} s, ",
                end="",
            )
            print(f"W1 {ratio:.3f} and count spread {spread:.3f} of the training set's")
            wins &= bool(seconds < 60 and ratio <= 1.1 and abs(spread - 1) <= 0.15)
    return wins


def memory(data: Path, folder: Path) -> bool:
    peaks = []
    for train in sorted(data.glob("paper/*/train.jsonl")):
        command = PROGRAM, "train", "sigtpp", train, "--out", folder / "model"
        run("time", "--format=%e %M", "--output", folder / "peak", *command)
        seconds, kilobytes = map(float, (folder / "peak").read_text().split())
        print(f"{train.parent.name}: {seconds:.1f} s, {kilobytes / 1000:.0f} MB")
        peaks.append(kilobytes / 1000)
    return max(peaks) < 300


def main() -> int:
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        results = [market(one, data, folder) for one in MARKETS]
        results += [yelp(data, folder), memory(data, folder)]
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
