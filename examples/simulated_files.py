"""Writes simulated recordings into the current folder, under the names that the docs use.

The output that the docs show comes from these files. It needs NumPy and PyNWB.
"""

from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from numpy.random import Generator, default_rng
from pynwb import NWBHDF5IO, NWBFile

Recording = tuple[np.ndarray, np.ndarray]


def hawkes(
    random: Generator, baseline: list[float], branching: np.ndarray, decay: float, seconds: float
) -> Recording:
    """Sorted times and their marks, drawn generation by generation."""
    marks = np.repeat(np.arange(len(baseline)), random.poisson(np.array(baseline) * seconds))
    generations = [(random.uniform(0, seconds, len(marks)), marks)]
    while len(generations[-1][0]) > 0:
        times, marks = generations[-1]
        children = random.poisson(branching.T[marks])
        parents, marks = np.divmod(
            np.repeat(np.arange(children.size), children.flat), len(baseline)
        )
        generations.append((times[parents] + random.exponential(1 / decay, len(marks)), marks))
    times, marks = (np.concatenate(own) for own in zip(*generations, strict=True))
    order = np.argsort(times)[: np.count_nonzero(times < seconds)]
    return times[order], marks[order]


def write_trades(name: str, day: int) -> None:
    """An hour of an exchange's trades, on a clock of milliseconds. Some orders fill in parts."""
    random = default_rng(day)
    times, sides = hawkes(random, [0.4, 0.3], np.array([[0.4, 0.1], [0.1, 0.4]]), 8, 3600)
    fills = random.geometric(0.8, len(times))
    times, sides = np.repeat(times, fills), np.repeat(sides, fills)
    start = int(datetime(2026, 3, day, 14, 30, tzinfo=UTC).timestamp())
    stamps = (1000 * (start + times)).astype(np.int64) * 1000
    prices = 100 + np.cumsum(0.01 - 0.02 * sides)
    rows = zip(stamps, np.array(["buy", "sell"])[sides], prices, strict=True)
    lines = (f"{stamp},{side},{price:.2f}\n" for stamp, side, price in rows)
    Path(name).write_text("timestamp,side,price\n" + "".join(lines))


def write_messages(random: Generator) -> None:
    """Ten minutes in LOBSTER's layout: time, type, order, size, price and direction."""
    times, kinds = hawkes(random, [3, 0.1, 3, 0.5, 0.2], 0.5 * np.eye(5), 20, 600)
    rows = enumerate(zip(34200 + times, kinds + 1, random.choice([-1, 1], len(times)), strict=True))
    lines = (f"{time:.5f},{kind},{at},100,1000000,{side}\n" for at, (time, kind, side) in rows)
    Path("messages.csv").write_text("".join(lines))


def write_spikes(random: Generator) -> None:
    """Ten minutes of six units, as NWB and as Phy's folder. 0 drives 1, and 1 drives 2."""
    branching = np.zeros((6, 6))
    branching[1, 0], branching[2, 1] = 0.5, 0.3
    times, units = hawkes(random, [4, 2, 3, 5, 3, 8], branching, 100, 600)
    groups = ["good"] * 4 + ["mua", "noise"]

    session = NWBFile("simulated spikes", "simulated", datetime(2026, 3, 2, tzinfo=UTC))
    session.add_unit_column("quality", "the sorter's grade")
    for unit, group in enumerate(groups):
        session.add_unit(spike_times=times[units == unit], quality=group)
    for start in np.arange(1.0, 598, 2):
        session.add_trial(start_time=start, stop_time=start + 1.5)
    with NWBHDF5IO("session.nwb", "w") as file:
        file.write(session)

    folder = Path("phy_folder")
    folder.mkdir(exist_ok=True)
    np.save(folder / "spike_times.npy", (times * 30_000).astype(np.uint64))
    np.save(folder / "spike_clusters.npy", units.astype(np.int32))
    lines = (f"{unit}\t{group}\n" for unit, group in enumerate(groups))
    (folder / "cluster_group.tsv").write_text("cluster_id\tgroup\n" + "".join(lines))


def write_calcium(random: Generator) -> None:
    """Thirty cells that mix three processes, of which each drives the next."""
    coupling = np.array([[0.7, 0, 0], [0.3, 0.6, 0], [0, 0.3, 0.5]])
    hidden = random.gamma(0.5, size=(10_000, 3))
    for frame in range(1, len(hidden)):
        hidden[frame] += coupling @ hidden[frame - 1]
    traces = hidden @ random.exponential(size=(3, 30)) + random.normal(0, 0.2, (len(hidden), 30))
    np.save("calcium.npy", traces.astype(np.float32))

    folder = Path("suite2p/plane0")
    folder.mkdir(parents=True, exist_ok=True)
    neuropil = random.normal(50, 1, traces.T.shape)
    np.save(folder / "F.npy", (traces.T + 0.7 * neuropil).astype(np.float32))
    np.save(folder / "Fneu.npy", neuropil.astype(np.float32))
    np.save(folder / "iscell.npy", np.repeat([[1.0, 0.9], [0.0, 0.1]], [28, 2], axis=0))


if __name__ == "__main__":
    write_trades("trades.csv", 2)
    write_trades("next_day.csv", 3)
    write_messages(default_rng(0))
    write_spikes(default_rng(0))
    write_calcium(default_rng(0))
    np.save("paths.npy", default_rng(0).normal(size=(100, 50, 3)).cumsum(axis=1))
