"""Looks for cliffs between the timed shapes: cadlag's speed over pySigLib on a grid of shapes.

Usage:  cargo xtask bench signature_sweep [WORST]

Channels run from 1 to 20 and depths from 1 to 12, up to 300,000 terms. It prints the quantiles of
the ratio for each operation, and the WORST cases (15 by default).
"""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import partial
from itertools import product

import contenders  # noqa: F401 (it registers them)
import numpy as np
import peers

SIZES = (1, 1), (1, 2), (1, 300), (3, 37), (50, 3), (70, 61)  # Batch and points.
MOST_TERMS, MOST_WORK = 300_000, 3e7
SETTINGS = Namespace(seed=1, save=None, only=["pysiglib", "cadlag"], threads=1, budget=0.004)


def ratio(name: str, shape: tuple[int, ...]) -> float:
    case = partial(peers.paths, shape, "float64"), 1e-6
    results = peers.run_case(name, case, SETTINGS)["results"]
    if results["cadlag"]["error"] > case[1]:
        raise SystemExit(f"{name}: off by {results['cadlag']['error']}")
    return float(results["pysiglib"]["cpu_s"] / results["cadlag"]["cpu_s"])


def main() -> None:
    np.seterr(invalid="ignore")  # A path of one point has only zeros to compare.
    ratios: dict[str, float] = {}
    for op in ("sig", "sigback"):
        own = {}
        for channels, depth, (batch, points) in product(range(1, 21), range(1, 13), SIZES):
            if channels**depth <= min(MOST_TERMS, MOST_WORK / batch / points):
                name = f"{op}/c{channels}d{depth}-b{batch}-n{points}"
                own[name] = ratio(name, (channels, depth, batch, points, points))
        quantiles = np.quantile(list(own.values()), [0, 0.05, 0.5, 0.95]).round(1)
        print(f"{op}: {len(own)} shapes; least, 5%, median and 95%: {quantiles}", flush=True)
        ratios |= own
    for name in sorted(ratios, key=ratios.__getitem__)[: int([*sys.argv, "15"][1])]:
        print(f"{name}: {ratios[name]:.1f}x")


if __name__ == "__main__":
    main()
