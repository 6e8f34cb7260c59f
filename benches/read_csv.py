"""Reads a table of trades into windows of marked events, with cadlag and with pandas.

usage: cargo xtask bench read_csv [ROWS [KIND ...]]

Each side is a fresh process that reads the time and the side of each row, checks the order, and
finds each event's window and its time in it. pandas uses its default reader on those two columns;
its import is not timed. Memory is the peak resident size.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

CADLAG = Path(__file__).parent.parent / "target/release/cadlag"
KINDS = ["iso", "local", "quoted", "epoch", "seconds"]
BLOCK = 1_000_000

PANDAS = """
import sys, time
import numpy as np, pandas as pd
started, kind = time.perf_counter(), sys.argv[2]
dates = ["time"] if kind in ("iso", "local", "quoted") else None
table = pd.read_csv(sys.argv[1], usecols=["time", "side"], parse_dates=dates)
if not table["time"].is_monotonic_increasing:
    table = table.sort_values("time", kind="stable")
marks, labels = pd.factorize(table["side"], sort=True)
if dates:
    stamps, window = table["time"].dt.as_unit("ns").astype("int64").to_numpy(), 60 * 10**9
else:
    stamps, window = table["time"].to_numpy(), 60 if kind == "seconds" else 60 * 10**6
windows, within = np.divmod(stamps - stamps[0], window)
offsets = np.searchsorted(windows, np.arange(windows[-1] + 1))
times = within * (60 / window)
print("events    ", offsets[-1], time.perf_counter() - started)
"""


def write_table(path: Path, rows: int, kind: str) -> None:
    random, clock = np.random.default_rng(0), 1_700_000_000 * 10**6
    quoting = "needed" if kind == "quoted" else "none"
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
    with path.open("wb") as file:
        file.write(b"time,id,side,price,amount\n")
        for first in range(0, rows, BLOCK):
            count = min(BLOCK, rows - first)
            stamps = clock + random.geometric(1e-3, count).cumsum()
            clock = int(stamps[-1])
            times = pa.array(stamps)
            if kind == "seconds":
                times = pa.array((stamps - 1_700_000_000 * 10**6) / 1e6)
            elif kind != "epoch":
                times = times.cast(pa.timestamp("us")).cast(pa.string())
            if kind == "iso":
                times = pc.binary_join_element_wise(pc.replace_substring(times, " ", "T"), "Z", "")
            columns = {
                "time": times,
                "id": np.arange(first, first + count),
                "side": pa.array(["buy", "sell"]).take(random.integers(2, size=count)),
                "price": random.integers(900_000, 999_999, count) / 100,
                "amount": random.integers(1, 5000, count) / 1000,
            }
            pyarrow.csv.write_csv(pa.table(columns), file, options)


def run(command: list[str]) -> tuple[list[str], float, float]:
    """The words of the line that counts the events, the seconds, and the peak megabytes."""
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert child.stdout
    lines = child.stdout.read().splitlines()
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    words = next(line for line in lines if line.startswith("events")).split()
    return words, time.perf_counter() - started, usage.ru_maxrss / 1024


def compare(path: Path, kind: str) -> None:
    words, _, memory = run([sys.executable, "-c", PANDAS, str(path), kind])
    events, peer = words[1], float(words[2])
    print(f"{kind}, {path.stat().st_size / 1e6:.0f} MB: pandas {peer:.2f} s, {memory:.0f} MB")
    read = [str(CADLAG), "inspect", str(path), "--mark", "side", "--window", "60s"]
    for threads in ["1", "2"]:
        words, seconds, memory = run([*read, "--threads", threads])
        assert words[1] == events, (words, events)
        print(f"  {threads} threads: {seconds:.2f} s, {peer / seconds:.1f}x, {memory:.0f} MB")
    words, seconds, memory = run([*read, "--where", "amount<=0.05"])
    print(f"  keeping {words[1]} events: {seconds:.2f} s, {memory:.0f} MB")


def main() -> None:
    rows = int(float(sys.argv[1])) if len(sys.argv) > 1 else 5_000_000
    with tempfile.TemporaryDirectory() as folder:
        for kind in sys.argv[2:] or KINDS:
            path = Path(folder) / "trades.csv"
            # A child starts with the peak memory of its parent, so that must stay small.
            if (writer := os.fork()) == 0:
                write_table(path, rows, kind)
                os._exit(0)
            os.waitpid(writer, 0)
            compare(path, kind)


if __name__ == "__main__":
    main()
