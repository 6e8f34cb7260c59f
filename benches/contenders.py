"""cadlag's entries in the race of peers.py, all through the C API."""

from __future__ import annotations

from typing import Any

import cadlag_c
import numpy as np
from peers import Inputs, Job, contender

BASES = {"logwords": 1, "logsig": 2}


@contender("cadlag", "sig", "sigback", "logsig", "logwords")
def _signature(op: str, x: Inputs, threads: int) -> Job:
    """The result is allocated inside the timed call, as the peers' is."""
    points, offsets, depth = x["points"], x["offsets"], x["depth"]
    (size, channels), count = points.shape, len(offsets) - 1
    context, kind = cadlag_c.context(threads), f"f{8 * points.itemsize}"
    plan = cadlag_c.Handle(
        "signature_plan", "signature_plan_new", channels, depth, BASES.get(op, 0), 0
    )
    shape = count, cadlag_c.function("signature_plan_size")(plan)
    paths = context, plan, points.ctypes.data, size, offsets.ctypes.data, count
    compute = cadlag_c.function(f"signature_plan_compute_{kind}")
    backward = cadlag_c.function(f"signature_plan_backward_{kind}")
    pull = x["cotangent"].ctypes.data, x["cotangent"].size

    def run() -> Any:
        out = np.empty(shape, points.dtype)
        compute(*paths, out.ctypes.data, out.size)
        return out

    def run_backward() -> Any:
        out = np.empty_like(points)
        backward(*paths, *pull, out.ctypes.data)
        return out

    return Job(run_backward if op == "sigback" else run)


@contender("cadlag", "dn", "energy", "w1")
def _distance(op: str, x: Inputs, threads: int) -> Job:
    """The peers' padded matrices are made off the clock, and so are these handles."""
    both = [cadlag_c.events(x[key], x[f"{key}_offsets"], x["end"]) for key in "ab"]
    context, shape = cadlag_c.context(threads), [len(x[f"{key}_offsets"]) - 1 for key in "ab"]

    def matrix() -> Any:
        out = np.empty(shape)
        cadlag_c.function("distance_matrix")(context, *both, out.ctypes.data, out.size)
        return out

    name = {"energy": "energy_distance", "w1": "wasserstein"}.get(op)
    return Job(matrix if name is None else lambda: cadlag_c.number(name, context, *both))
