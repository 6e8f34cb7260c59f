"""MUTATE's quality, with default settings.

Usage:  cargo xtask bench mutate PART [DATA]

  kernels    five kernels, two noise regimes and five seeds
  hard       smooth mixing, noisy channels, counts and 20 latents, on three seeds
  table      the paper's table: both encoders and its four baselines, on one seed of each regime
  real DATA  the recordings in the folder DATA, beside Granger causality
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from common import cadlag, cadlag_json
from numpy.typing import NDArray

KERNELS = "exponential", "powerlaw", "rectangular", "nonlinear", "nonparametric"
NOISES = "mixture", "heterogeneous"
FIRST_SEED = 101  # The defaults were chosen on seeds below 100.


def simulate(folder: Path, *flags: str) -> Path:
    cadlag("simulate", "series", *flags, "--out", folder)
    return folder / "observations.npy"


def fit(folder: Path, series: Path, *flags: str) -> Any:
    """Trains, and leaves found.npy and strengths.npy in the folder."""
    model = folder / "model.onnx"
    summary = cadlag_json("train", "mutate", series, *flags, "--out", model)
    layout = [flag for flag in flags if flag.endswith("-first")]
    cadlag("encode", model, series, *layout, "--out", folder / "found.npy")
    cadlag("graph", model, "--out", folder / "strengths.npy")
    return summary


def score(folder: Path, has_graph: bool = True) -> tuple[float, float]:
    graphs = "--true-edges", folder / "edges.npy", "--edges", folder / "strengths.npy"
    latents = folder / "latents.npy", folder / "found.npy"
    scores = cadlag_json("evaluate", *latents, *(graphs if has_graph else ()))
    return scores["mcc"]["value"], scores["edge_auroc"]["value"]


def line(*cells: Any) -> None:
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")
    sys.stdout.flush()


def head(*cells: str) -> None:
    line(*cells)
    print("|---" * len(cells) + "|")


def quality(folder: Path, cases: Iterable[str], seeds: int) -> None:
    head("data", "MCC", "its least", "edge AUROC")
    for case in cases:
        scores = []
        for seed in range(FIRST_SEED, FIRST_SEED + seeds):
            for noise in [[]] if "--noise" in case else [[f"--noise={own}"] for own in NOISES]:
                series = simulate(folder, *case.split(), *noise, f"--seed={seed}")
                fit(folder, series, case if "--latents" in case else "--latents=5")
                scores.append(score(folder))
        mccs, aurocs = np.transpose(scores)
        line(f"`{case}`", mccs.mean(), mccs.min(), aurocs.mean())


def table(folder: Path) -> None:
    methods = "flow", "vae", "tdrl", "pcl", "beta-vae", "slow-vae"
    mccs = np.zeros((len(methods), len(KERNELS)))
    for column, noise in ((column, noise) for column in range(len(KERNELS)) for noise in NOISES):
        flags = f"--kernel={KERNELS[column]}", f"--noise={noise}", f"--seed={FIRST_SEED}"
        series = simulate(folder, *flags)
        for row, method in enumerate(methods):
            if row < 2:
                fit(folder, series, "--latents=5", f"--encoder={method}", "--restarts=1")
            else:
                out = "--out", folder / "found.npy"
                cadlag("train", "baseline", method, series, "--latents=5", *out)
            mccs[row, column] += score(folder, has_graph=False)[0] / len(NOISES)
    head("MCC", "mean", *KERNELS)
    for method, own in zip(methods, mccs, strict=True):
        line(method, own.mean(), *own)


def granger(trials: NDArray[Any], lags: int) -> NDArray[Any]:
    """[target, source]: the Wald statistic of the source's lags in a least-squares VAR."""
    steps, size = trials.shape[1:]
    past = np.concatenate([trials[:, lags - k : steps - k] for k in range(1, lags + 1)], -1)
    past, now = past.reshape(-1, lags * size), trials[:, lags:].reshape(-1, size)
    past, now = past - past.mean(0), now - now.mean(0)
    inverse = np.linalg.pinv(past.T @ past)
    taps = inverse @ past.T @ now
    blocks = ((taps[j::size], np.linalg.pinv(inverse[j::size, j::size])) for j in range(size))
    wald = np.stack([np.einsum("li,lm,mi->i", own, weight, own) for own, weight in blocks], 1)
    return np.asarray(wald / (now - past @ taps).var(0)[:, None])


def forecast_gain(trials: NDArray[Any]) -> float:
    """The share of the variance that a VAR with 2 lags forecasts, on the last fifth of the time."""
    values = (trials[0] - trials[0].mean(0)) / np.maximum(trials[0].std(0), 1e-12)
    past, now, cut = np.hstack([values[:-2], values[1:-1]]), values[2:], 4 * len(values) // 5
    taps = np.linalg.lstsq(past[:cut], now[:cut])[0]
    return float(1 - np.square(now[cut:] - past[cut:] @ taps).sum() / np.square(now[cut:]).sum())


def real(folder: Path, data: Path) -> None:
    head("graph over the channels", "latents", "MCC with channels", "edge AUROC", "Granger's")
    for name in ("netsim/sim3.npy", "netsim/sim6.csv", "dream3/ecoli1.npy"):
        path = data / name
        is_table = path.suffix == ".csv"
        trials = np.loadtxt(path, delimiter=",", skiprows=1)[None] if is_table else np.load(path)
        pairs = np.loadtxt(
            data / f"{name[:-4]}_graph.csv", int, delimiter=",", skiprows=1, usecols=(0, 1)
        )
        truth = np.zeros((trials.shape[-1],) * 2)
        truth[pairs[:, 1], pairs[:, 0]] = 1
        size = min(len(truth), trials[..., 0].size // 40)
        fit(folder, path, f"--latents={size}", "--time-first")
        # Each channel takes the edges of the latent that it follows most closely.
        found, flat = (
            np.load(folder / "found.npy").reshape(-1, size),
            trials.reshape(-1, len(truth)),
        )
        links = np.abs(np.corrcoef(flat.T, found.T)[: len(truth), len(truth) :])
        strengths = np.load(folder / "strengths.npy")[np.ix_(links.argmax(1), links.argmax(1))]
        np.save(folder / "edges.npy", truth)
        for latents in ("latents.npy", "found.npy"):
            np.save(folder / latents, flat)
        aurocs = []
        for own in (strengths, granger(trials.astype(np.float64), 1)):
            np.save(folder / "strengths.npy", own)
            aurocs.append(score(folder)[1])
        line(name, size, float(links.max(1).mean()), *aurocs)

    print()
    head("no known graph", "latents", "agreement", "edges", "Granger's, p < 0.01", "VAR's R²")
    for name in ("suite2p/F.npy", "bla_events.csv"):
        path = data / name
        trials = (np.loadtxt(path, delimiter=",")[1:] if ".csv" in name else np.load(path)).T[None]
        model = fit(folder, path, "--channels-first")["model"]
        size, off = model["latents"], ~np.eye(trials.shape[-1], dtype=bool)
        passes = np.reshape(model["environments"][0]["p_values"], (size, size)) <= 0.01
        edges = f"{passes.sum() - passes.trace()} of {size * (size - 1)}"
        theirs = f"{(granger(trials.astype(np.float64), 2)[off] > 9.21).sum()} of {off.sum()}"
        line(name, size, float(np.median(model["agreement"])), edges, theirs, forecast_gain(trials))


def main() -> None:
    hard = "--mixing=smooth", "--channels=50 --obs-noise=0.1", "--noise=poisson", "--latents=20"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        match sys.argv[1:]:
            case ["kernels"]:
                quality(folder, [f"--kernel={kernel}" for kernel in KERNELS], seeds=5)
            case ["hard"]:
                quality(folder, [*hard, "--noise=events"], seeds=3)
            case ["table"]:
                table(folder)
            case ["real", data]:
                real(folder, Path(data))
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    main()
