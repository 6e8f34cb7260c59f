"""The features of the sweep. Each draws its shape and its inputs, and writes them where it runs."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from itertools import product
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np
import polars
from common import cadlag, column, small_mutate, small_sigtpp
from numpy.typing import NDArray

Array = NDArray[Any]
SIZES = "tiny", "usual", "10x"


def nothing() -> Array:
    return np.empty(0)


@dataclass
class Case:
    call: str  # A family and a call, as the timers and the peers know them.
    shape: str
    channels: int = 0
    order: int = 0  # A depth, lags, a segment or steps.
    count: int = 0
    span: float = 0.0  # A horizon, a bin's width or a decay.
    seed: int = 0
    points: Array = field(default_factory=nothing)
    offsets: Array = field(default_factory=nothing)
    extra: Array = field(default_factory=nothing)
    process: dict[str, Any] = field(default_factory=dict)
    command: str = ""  # The same job through the program, which leaves out.npy or out.jsonl.
    reported: Callable[[str], Any] | None = None  # Or its result, from what it prints.
    items: int = 1  # The time is shown for one of so many.
    tolerance: float = 1e-8  # The largest difference, over the largest magnitude.
    is_random: bool = False  # Then a peer must agree on the number of events.


def entry(*keys: str) -> Callable[[str], Any]:
    return lambda text: reduce(getitem, keys, json.loads(text))


class Draw:
    """The random choices of one row. Those of the shape are the same at each size."""

    def __init__(self, seed: int, feature: str, size: int) -> None:
        self.random, self.size = np.random.default_rng([seed, *feature.encode()]), size
        self.seed = self.whole(1, 2**30)

    def whole(self, least: int, most: int) -> int:
        return int(self.random.integers(least, most + 1))

    def by_size(self, *ranges: tuple[int, int]) -> int:
        return [self.whole(*own) for own in ranges][self.size]

    def amount(self, tiny: int, usual: float) -> int:
        """Within 30% of `usual`, or ten times that, or `tiny`."""
        own = round(usual * self.random.uniform(0.7, 1.3))
        return (tiny, own, 10 * own)[self.size]


def terms(channels: int, depth: int) -> int:
    return sum(channels**level for level in range(1, depth + 1))


def signature_shape(draw: Draw, least: int = 300, most: int = 4000) -> tuple[int, int]:
    shapes = [own for own in product(range(2, 13), range(3, 11)) if least <= terms(*own) <= most]
    return shapes[draw.whole(0, len(shapes) - 1)]


def paths(call: str, kind: str, draw: Draw) -> Case:
    if call == "stream":
        ranges = (10, 60), (200, 600), (2000, 6000)
        channels, depth = [signature_shape(draw, *own) for own in ranges][draw.size]
    else:
        channels, depth = signature_shape(draw)
    size, points = terms(channels, depth), draw.whole(30, 150)
    work = {"gradient": 5e6, "prefixes": 1e6}.get(call, 2e7) / size
    if kind == "long":
        count, points = 1, draw.amount(10, work)
    elif kind == "short":
        count, points = draw.amount(1, 1e6 / size), draw.whole(2, 3)
    else:
        count = 1 if call == "stream" else draw.amount(1, work / points + 1)
    lengths = np.full(count, points)
    if kind == "ragged":
        lengths = draw.random.integers(points // 4, 7 * points // 4, count)
    walks = [draw.random.normal(0, own**-0.5, (own, channels)).cumsum(0) for own in lengths]
    x = Case(f"paths {call}", f"c{channels} d{depth}, {count} × {points}", channels, depth, count)
    x.points, x.offsets = np.concatenate(walks), np.cumsum([0, *lengths])
    if call in ("gradient", "product"):
        x.extra = draw.random.normal(size=(count, size))
    if call == "product":
        x.points, x.shape = draw.random.normal(size=(count, size)), x.shape.split(" ×")[0]
    if call == "stream":
        x.items, x.shape = points, x.shape.split(",")[0]
    if call == "signature32":
        x.points, x.tolerance = x.points.astype(np.float32), 1e-3
    flags = {"signature": "", "logarithm": "--log=brackets", "prefixes": "--prefixes"}
    flags |= {"expected": "--expected"}
    if call in flags and kind != "ragged":
        np.save("in.npy", np.array(walks))
        x.command = f"signature in.npy --depth={depth} {flags[call]} --out=out.npy"
    return x


def hawkes(draw: Draw, marks: int) -> dict[str, Any]:
    """A dense process with one event in a unit of time, of which half are children."""
    decay = round(draw.random.uniform(0.5, 3), 2)
    branching = draw.random.uniform(0.5, 1.5, (marks, marks))
    branching *= 0.5 / branching.sum(axis=1, keepdims=True)
    return {"baseline": [0.5 / marks] * marks, "branching": branching.tolist(), "decay": decay}


def simulate(name: str, process: dict[str, Any], horizon: float, count: int, seed: int) -> None:
    Path("process.json").write_text(json.dumps(process))
    flags = f"--horizon={horizon}", f"--count={count}", f"--seed={seed}"
    cadlag("simulate", "process.json", *flags, f"--out={name}.jsonl")


def sequences(name: str, key: str = "times") -> list[Array]:
    return [np.array(own) for own in column(Path(f"{name}.jsonl").read_text(), key)]


def one_sample(call: str, draw: Draw) -> Case:
    horizon, marks = draw.whole(20, 120), draw.whole(2, 6)
    count = draw.amount(1, 1e5 / horizon)
    simulate("a", hawkes(draw, marks), horizon, count, draw.seed)
    x = Case(f"events {call}", f"{count} × {horizon}", marks, count=count, span=horizon)
    if call == "table":
        rows = sequences("a")
        order = draw.random.permutation(sum(map(len, rows)))
        x.points = np.concatenate(rows)[order]
        x.extra = np.repeat(np.arange(count), list(map(len, rows)))[order]
    elif call == "bin":
        x.span, x.order, x.command = 1.0, horizon, "bin a.jsonl --width=1 --out=out.npy"
    elif call == "save":
        x.command = "convert a.jsonl --out=out.jsonl"
    return x


def two_samples(call: str, usual: int, draw: Draw) -> Case:
    horizon, first, second = draw.whole(20, 120), draw.amount(20, usual), draw.amount(20, usual)
    if call == "wasserstein" and draw.whole(0, 1):
        second = first
    simulate("a", hawkes(draw, 1), horizon, first, draw.seed)
    simulate("b", hawkes(draw, 1), horizon, second, draw.seed + 1)
    x = Case(f"events {call}", f"{first} and {second} × {horizon}", span=horizon)
    if call == "evaluate":
        x.command, x.reported = "evaluate a.jsonl b.jsonl --json", entry("test", "p_value")
    return x


def simulation(kind: str, draw: Draw) -> Case:
    marks = draw.whole(3, 30) if kind == "marked" else 1
    process, horizon = hawkes(draw, marks), draw.whole(20, 120)
    count = draw.amount(5, (2e4 if kind == "power_law" else 1e5) / horizon)
    if kind in ("long", "marked"):
        count, horizon = 1, count * horizon
    elif kind == "power_law":
        kernel = {"shape": "power_law", "branching": 0.5, "scale": 1, "exponent": 2}
        process = {"baseline": [0.5], "kernels": [kernel]}
    elif kind == "poisson":
        rates = draw.random.uniform(0.2, 1.8, (draw.whole(5, 50), 1))
        knots = np.linspace(0, horizon, len(rates)).tolist()
        process = {"knots": knots, "baseline": rates.tolist(), "interpolate": True}
    Path("process.json").write_text(json.dumps(process))
    x = Case("process simulate", f"m{marks}, {count} × {horizon}", marks, 0, count, horizon)
    flags = f"--horizon={horizon} --count={count} --seed={draw.seed}"
    x.process, x.is_random, x.command = process, True, f"simulate process.json {flags} -o out.jsonl"
    return x


def observed(call: str, is_marked: bool, draw: Draw) -> Case:
    marks = draw.whole(3, 30) if is_marked else 1
    horizon = draw.amount(40 * marks + 200, 5e4 if call in ("likelihood", "residuals") else 2e4)
    if call == "stream":
        marks, horizon = draw.by_size((2, 3), (8, 15), (80, 150)), 500
    x = Case(f"process {call}", f"m{marks}, {horizon}", marks, process=hawkes(draw, marks))
    simulate("a", x.process, horizon, 1, draw.seed)
    x.points, x.order = sequences("a")[0], horizon
    x.extra = sequences("a", "marks")[0] if marks > 1 else np.zeros(len(x.points), int)
    if call == "fit":
        x.span, x.tolerance = x.process["decay"] * is_marked, 1e-5
        x.command = f"fit hawkes a.jsonl --json {f'--decay={x.span}' * is_marked}"
        x.reported = entry("log_likelihood")
    elif call == "intensity":
        x.extra = np.arange(horizon + 1.0)
        x.command = "intensity process.json a.jsonl --step=1 --out=out.npy"
    elif call == "residuals":
        x.command = "check process.json a.jsonl --residuals=out.npy"
    elif call == "stream":
        x.span, x.items, x.shape = horizon, len(x.points), f"m{marks}"
    return x


def inar(draw: Draw) -> Case:
    marks, lags, steps = draw.whole(2, 12), draw.whole(2, 12), draw.whole(100, 300)
    count = draw.amount(1, 1e5 / steps / marks)
    x = Case("series inar", f"m{marks} l{lags}, {count} × {steps}", marks, steps, count)
    x.points = draw.random.uniform(0, 1 / marks / lags, (lags, marks, marks))
    x.extra, x.is_random = np.full(marks, 0.5), True
    return x


def series(call: str, draw: Draw) -> Case:
    channels, lags, segment = draw.whole(3, 12), draw.whole(2, 10), 2 * draw.whole(16, 128)
    order = {"cumulants": draw.whole(3, 4), "welch": segment, "wilson": segment}.get(call, lags)
    frames = draw.amount(600, 2e4)
    if call == "wilson":
        order = 2 * draw.amount(4, 24)
        frames = 40 * order * channels
    noise = draw.random.exponential(size=(frames + 2, channels))
    x = Case(f"series {call}", f"c{channels} o{order}, {frames}", channels, order, tolerance=1e-6)
    mixing = np.eye(channels) + draw.random.normal(0, 0.3 / channels**0.5, (channels, channels))
    x.points = (noise[2:] + 0.5 * noise[1:-1] + 0.2 * np.roll(noise[:-2], 1, 1)) @ mixing
    return x


@cache
def trained_sigtpp(process: str, horizon: int, hidden: int, seed: int) -> bytes:
    simulate("b", json.loads(process), horizon, 300, seed)
    return small_sigtpp(Path(), Path("b.jsonl"), hidden).read_bytes()


def sigtpp(call: str, draw: Draw) -> Case:
    marks, horizon, hidden = draw.whole(2, 5), draw.whole(20, 80), 16 * draw.whole(1, 3)
    process = hawkes(draw, marks)
    if call == "stream":
        hidden = 16 * draw.by_size((1, 1), (2, 2), (5, 7))
    model = trained_sigtpp(json.dumps(process), horizon, hidden, draw.seed)
    Path("model.onnx").write_bytes(model)
    count = draw.amount(5, 1.5e4 / horizon)
    x = Case(f"sigtpp {call}", f"h{hidden} m{marks}, {count} × {horizon}", count=count)
    flags = f"--count={count} --seed={draw.seed}"
    if call == "sample":
        x.command, x.is_random = f"sample model.onnx {flags} --out=out.jsonl", True
    elif call == "forecast":
        simulate("a", process, horizon / 2, 2, draw.seed)
        x.span, x.command = horizon / 2, f"forecast model.onnx a.jsonl --span={horizon / 2} {flags}"
    else:
        x.count = x.items = 2000
        x.shape, x.tolerance = x.shape.split(",")[0], 0.3
    return x


def mutate(call: str, draw: Draw) -> Case:
    latents, channels = draw.whole(3, 20), draw.whole(20, 400)
    if call == "stream":
        latents, channels = draw.by_size((3, 4), (6, 10), (15, 20)), draw.amount(5, 80)
    frames = np.load(small_mutate(Path(), latents, channels, draw.seed)[1]).reshape(-1, channels)
    count = 200 if call == "stream" else draw.amount(40, 1e4)
    x = Case(f"mutate {call}", f"c{channels} p{latents}, {count}", channels, tolerance=1e-3)
    x.points = np.resize(frames, (count, channels))
    if call == "encode":
        np.save("in.npy", x.points)
        x.command = "encode model.onnx in.npy --time-first --out=out.npy"
    elif call == "decode":
        x.channels, x.points = latents, draw.random.normal(size=(count, latents)).astype(np.float32)
    elif call == "simulate":
        x.order, x.count, x.points = 40, count // 40, x.points[:1]
    elif call == "stream":
        x.items, x.shape = count, x.shape.split(",")[0]
    return x


def train_sigtpp(draw: Draw) -> Case:
    marks, horizon, hidden = draw.whole(2, 5), draw.whole(15, 50), 16 * draw.whole(1, 2)
    batch = draw.amount(8, 60)
    simulate("a", hawkes(draw, marks), horizon, max(batch, 100), draw.seed)
    x = Case("train sigtpp", f"h{hidden} m{marks}, {batch} × {horizon}", order=hidden, count=batch)
    flags = f"--hidden={hidden} --batch={batch} --depth=4 --steps=8"
    x.command = f"train sigtpp a.jsonl --valid=a.jsonl {flags} --out=model.onnx --json"
    x.reported = entry("seconds_per_step")
    return x


def train_mutate(draw: Draw) -> Case:
    latents = draw.by_size((2, 2), (4, 6), (15, 25))
    cadlag(
        "simulate", "series", f"--latents={latents}", "--trials=16", f"--seed={draw.seed}", "-o."
    )
    x = Case("train mutate", f"p{latents}", latents)
    flags = f"--latents={latents} --depth=8 --lags=32 --restarts=1 --steps=50"
    x.command = f"train mutate observations.npy {flags} --out=model.onnx --json"
    x.reported = entry("training", "seconds_per_step")
    return x


def table(kind: str, draw: Draw) -> Case:
    """Trades, whose times and sides are read into windows of a minute."""
    rows, random = draw.amount(2000, 3e5), draw.random
    stamps = polars.Series(1_700_000_000 * 10**6 + random.geometric(1e-5, rows).cumsum())
    columns = {
        "time": stamps.cast(polars.Datetime("us", "UTC")) if kind == "dates" else stamps,
        "id": np.arange(rows),
        "side": polars.Series(["buy", "sell"]).gather(random.integers(2, size=rows)),
        "price": random.integers(900_000, 999_999, rows) / 100,
        "amount": random.integers(1, 5000, rows) / 1000,
    }
    polars.DataFrame(columns).write_csv("in.csv", datetime_format="%Y-%m-%dT%H:%M:%S%.6fZ")
    x = Case(f"csv {kind}", f"{rows} rows", command="inspect in.csv --mark=side --window=60s")
    x.reported = lambda text: int(re.findall(r"^events +(\d+)", text, re.MULTILINE)[0])
    return x


FEATURES: dict[str, Callable[[Draw], Case]] = {
    **{f"events/{own}": partial(one_sample, own) for own in "table load save bin embed".split()},
    **{f"csv/{own}": partial(table, own) for own in ("dates", "epochs")},
    **{f"sig/{own}": partial(paths, "signature", own) for own in "batch ragged short long".split()},
    "sig/f32": partial(paths, "signature32", "batch"),
    "sig/product": partial(paths, "product", "short"),
    **{
        f"sig/{own}": partial(paths, own, "batch")
        for own in ("logarithm", "gradient", "prefixes", "expected", "stream")
    },
    **{
        f"metric/{own}": partial(two_samples, own, usual)
        for own, usual in dict(distances=200, nearest=200, energy=1000, wasserstein=120).items()
    },
    **{
        f"metric/{own}": partial(two_samples, own, usual)
        for own, usual in dict(sig_w1=1000, test=50, evaluate=50).items()
    },
    **{
        f"simulate/{own}": partial(simulation, own)
        for own in ("batch", "long", "marked", "power_law", "poisson")
    },
    "simulate/inar": inar,
    **{
        f"hawkes/{own}": partial(observed, own, False) for own in ("likelihood", "fit", "residuals")
    },
    **{
        f"marked/{own}": partial(observed, own, True)
        for own in ("likelihood", "fit", "intensity", "stream")
    },
    **{f"linear/{own}": partial(series, own) for own in "var cumulants unmix welch wilson".split()},
    "sigtpp/train": train_sigtpp,
    **{f"sigtpp/{own}": partial(sigtpp, own) for own in ("sample", "forecast", "stream")},
    "mutate/train": train_mutate,
    **{
        f"mutate/{own}": partial(mutate, own)
        for own in "encode decode score simulate stream".split()
    },
}


def prepare(feature: str, size: int, seed: int) -> Case:
    for name in "ab":
        Path(f"{name}.jsonl").write_text('{"times": [], "horizon": 1}\n')
    draw = Draw(seed, feature, size)
    x = FEATURES[feature](draw)
    x.seed = draw.seed
    for name in ("points", "offsets", "extra"):
        getattr(x, name).astype(np.float64).tofile(name)
    return x
