"""cadlag's entries in the race of peers.py, all through the C API."""

from __future__ import annotations

import ctypes
import json
from typing import Any

import cadlag_c
import numpy as np
from cadlag_c import Handle, function
from peers import Inputs, Job, contender

BASES = {"logwords": 1, "logsig": 2}


@contender("cadlag", "sig", "sigback", "logsig", "logwords")
def _signature(op: str, x: Inputs, threads: int) -> Job:
    """The result is allocated inside the timed call, as the peers' is."""
    points, offsets, depth = x["points"], x["offsets"], x["depth"]
    (size, channels), count = points.shape, len(offsets) - 1
    context, kind = cadlag_c.context(threads), f"f{8 * points.itemsize}"
    plan = Handle("signature_plan", "signature_plan_new", channels, depth, BASES.get(op, 0), 0)
    shape = count, function("signature_plan_size")(plan)
    paths = context, plan, points.ctypes.data, size, offsets.ctypes.data, count
    compute = function(f"signature_plan_compute_{kind}")
    backward = function(f"signature_plan_backward_{kind}")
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
        function("distance_matrix")(context, *both, out.ctypes.data, out.size)
        return out

    name = {"energy": "energy_distance", "w1": "wasserstein"}.get(op)
    return Job(matrix if name is None else lambda: cadlag_c.number(name, context, *both))


def _process(op: str, x: Inputs) -> Handle:
    if op == "poisson":
        file = dict(knots=x["knots"].tolist(), baseline=x["rates"][:, None].tolist())
        file["interpolate"] = True
    elif op == "powerlaw":
        kernel = dict(shape="power_law", branching=0.5, scale=1, exponent=2)
        file = dict(baseline=x["mu"].tolist(), kernels=[kernel])
    else:
        file = dict(baseline=x["mu"].tolist(), branching=x["alpha"].tolist(), decay=x["beta"])
    return Handle("process", "process_from_json", json.dumps(file).encode())


@contender("cadlag", "hawkes", "powerlaw", "poisson")
def _simulation(op: str, x: Inputs, threads: int) -> Job:
    job = cadlag_c.context(threads), _process(op, x), x["end"], 1, 0, x["count"]
    return Job(lambda: Handle("events", "process_simulate", *job), function("events_len"))


class FitOptions(ctypes.Structure):
    _fields_ = cadlag_c.fields("fit_options")


@contender("cadlag", "loglik", "fit")
def _likelihood(op: str, x: Inputs, threads: int) -> Job:
    """Each library is given the events in its own layout: for cadlag, in order of time."""
    order, dims = np.argsort(x["times"], kind="stable"), len(x["mu"])
    marks = np.repeat(np.arange(dims, dtype=np.int32), np.diff(x["offsets"]))[order]
    events = cadlag_c.events(x["times"][order], np.array([0, len(order)]), x["end"], marks)
    context, process = cadlag_c.context(threads), _process(op, x)
    area, decay = dims * dims, np.array([x["beta"]])
    options = FitOptions(ctypes.sizeof(FitOptions), decay=decay.ctypes.data, decay_len=dims > 1)

    def gradient() -> Any:
        out = np.empty(dims + 2 * area)
        kernels = out[dims:].ctypes.data, out[dims + area :].ctypes.data, area
        pointers = context, process, events, out.ctypes.data, dims, *kernels
        return cadlag_c.number("process_log_likelihood_gradient", *pointers), out

    def fit(_alive: Any = decay) -> Handle:
        return Handle("fit", "hawkes_fit", context, events, ctypes.byref(options))

    if op == "fit":
        return Job(fit, lambda fit: -function("fit_log_likelihood")(fit))
    return Job(gradient, lambda result: -np.hstack(result)[: 1 + dims + dims * dims])
