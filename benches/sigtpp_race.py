"""How long the PyTorch baseline needs to reach the validation energy of a default cadlag fit.

Usage:  cargo xtask bench sigtpp_race SET [SET ...] [--limit SECONDS]

A SET is a folder with train.jsonl and valid.jsonl. Times are processor seconds on one thread.
cadlag's is that of its whole fit; the baseline's leaves out its scoring, and it has arrived once it
is within a standard error of cadlag.
"""

from __future__ import annotations

import argparse
import resource
import tempfile
import time
from pathlib import Path

import cadlag_c
import numpy as np
import sigtpp_torch
import torch
from common import cadlag, cadlag_json

SAMPLES, STEPS_BETWEEN_SCORES = 2000, 10


def own_fit(folder: Path) -> tuple[float, dict[str, float]]:
    """The seconds of a default fit, and its validation energy."""
    train, valid = folder / "train.jsonl", folder / "valid.jsonl"
    with tempfile.TemporaryDirectory() as scratch:
        model, drawn = Path(scratch, "model.onnx"), Path(scratch, "drawn.jsonl")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        cadlag("train", "sigtpp", train, "--valid", valid, "--threads=1", "--out", model)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        cadlag("sample", model, f"--count={SAMPLES}", "--out", drawn)
        return seconds, cadlag_json("evaluate", valid, drawn)["energy"]


def events_of(batch: sigtpp_torch.Batch, horizon: float) -> cadlag_c.Handle:
    times = np.minimum(batch.gaps.double().cumsum(1).numpy(), horizon)
    return cadlag_c.pack([row[:length] for row, length in zip(times, batch.lengths)], horizon)


def race(folder: Path, recipe: str, goal: float, limit: float) -> str:
    options = sigtpp_torch.parse([str(folder / "train.jsonl"), f"--recipe={recipe}"])
    if recipe == "paper":
        options.steps = 40_001
    sigtpp_torch.set_up(options)
    data, horizon = sigtpp_torch.read(options.train)
    valid = events_of(*sigtpp_torch.read(folder / "valid.jsonl"))
    model = sigtpp_torch.Generator(data, horizon, options)
    spent, best, resumed = 0.0, np.inf, time.process_time()
    for step, _ in enumerate(sigtpp_torch.train(model, data), 1):
        spent += time.process_time() - resumed
        if step % STEPS_BETWEEN_SCORES == 0 or spent > limit:
            with torch.no_grad():
                drawn = events_of(model.sample(SAMPLES), horizon)
            best = min(best, cadlag_c.number("energy_distance", None, valid, drawn) / horizon**2)
            if best <= goal:
                return f"{spent:.0f} s, {step} steps"
        if spent > limit:
            break
        resumed = time.process_time()
    return f"not in {spent:.0f} s, {step} steps: {best:.2g} at best"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--limit", type=float, default=3600, help="for each baseline")
    parser.add_argument("--recipes", nargs="+", default=list(sigtpp_torch.RECIPES))
    options = parser.parse_args()
    print("| set | cadlag | its energy |", *(f"PyTorch, `{own}` |" for own in options.recipes))
    print("|---" * (3 + len(options.recipes)) + "|")
    for folder in options.sets:
        seconds, energy = own_fit(folder)
        value, error = energy["value"], energy["standard_error"]
        cells = (race(folder, own, value + error, options.limit) for own in options.recipes)
        own = f"| {folder.name} | {seconds:.0f} s | {value:.2g} ± {error:.2g} |"
        print(own, *(f"{cell} |" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
