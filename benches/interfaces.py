"""Runs a case of the sweep through each of cadlag's interfaces.

A language is one process, built from benches/timers, that reads lines. It is sent
`FAMILY CALL CHANNELS ORDER COUNT SPAN SEED`, finds its inputs in the working folder, and answers 0.
Until `end`, it then answers `run` by writing the call's result to the file `result`, and `time`
with the seconds of a call, over at least 2 ms. Arrays in files are bare doubles.
"""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from cases import Array, Case, sequences
from common import BUILT, C_FLAGS, PROGRAM, ROOT, run

LANGUAGES = "Rust", "C", "C++", "Julia", "R", "Go"
SOURCES = ROOT / "benches/timers"
# Otherwise each process's past decides whether a result's pages must be faulted in anew.
KEEPS_PAGES = f"glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold={2**30}"
RETURNS_PAGES = "glibc.malloc.mmap_threshold=4096"


def megabytes(process: int, job: Callable[[], Any]) -> float:
    """How far the resident memory of a process rises during the job."""

    def status(key: str) -> float:
        return int(Path(f"/proc/{process}/status").read_text().split(key)[1].split()[0]) / 1000

    Path(f"/proc/{process}/clear_refs").write_text("5")
    before = status("VmRSS:")
    job()
    return max(status("VmHWM:") - before, 0)


def command(language: str, threads: int) -> list[Any]:
    if language in ("C", "C++"):
        if not Path("timer").exists():
            run("c++", "-std=c++17", "-O2", SOURCES / "timer.cpp", *C_FLAGS, "-o", "timer")
        return ["./timer", language.lower(), threads]
    if language == "Go":
        run("go", "build", "-C", SOURCES / "go", "-o", Path("timer_go").resolve())
        return ["./timer_go", threads]
    if language == "Julia":
        return ["julia", f"-t{threads}", f"--project={ROOT}/bindings/julia", SOURCES / "timer.jl"]
    return (
        ["Rscript", SOURCES / "timer.R", threads] if language == "R" else [BUILT / "timer", threads]
    )


class Timer:
    def __init__(self, language: str, threads: int, allocator: str = KEEPS_PAGES) -> None:
        self.language = language
        self.process = subprocess.Popen(
            list(map(str, command(language, threads))),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"GLIBC_TUNABLES": allocator},
        )

    def has(self, x: Case) -> bool:
        is_in_library = x.call.split()[0] not in ("train", "csv")
        return is_in_library and (self.language, x.call) != ("R", "paths signature32")

    def tell(self, *words: Any) -> None:
        print(*words, file=self.process.stdin, flush=True)

    def ask(self, *words: Any) -> float:
        self.tell(*words)
        assert self.process.stdout
        if not (answer := self.process.stdout.readline()):
            raise RuntimeError(f"{self.language} failed on {words}")
        return float(answer)

    def prepare(self, x: Case) -> None:
        self.ask(x.call, x.channels, x.order, x.count, x.span, x.seed)

    def result(self, x: Case) -> Array:
        forget_results()
        self.ask("run")
        return written_times() if x.call == "events save" else np.fromfile("result")

    def seconds(self) -> float:
        return self.ask("time")

    def close(self) -> None:
        self.process.communicate()


def library_megabytes(x: Case, threads: int) -> float:
    """The peak of one call from Rust, beyond its inputs, in a process that keeps no free pages."""
    timer = Timer("Rust", threads, RETURNS_PAGES)
    timer.prepare(x)
    peak = megabytes(timer.process.pid, lambda: timer.ask("run"))
    timer.close()
    return peak


def forget_results() -> None:
    for name in ("result", "out.jsonl", "out.npy"):
        Path(name).unlink(missing_ok=True)


def written_times() -> Array:
    return np.concatenate(sequences("out"))


class Program:
    """A case through the program: a whole process, which reads its inputs and writes its result."""

    def __init__(self, x: Case, threads: int) -> None:
        self.case, self.command = x, (PROGRAM, *x.command.split(), f"--threads={threads}")
        forget_results()
        # A child of this process would start with its peak memory.
        self.printed = run("time", "--format=%M", "--output=peak", *self.command)
        self.megabytes = int(Path("peak").read_text()) / 1000

    def result(self) -> Array | None:
        x = self.case
        if x.reported:
            return np.ravel(x.reported(self.printed))
        if "out.npy" in x.command:
            return np.ravel(np.load("out.npy")[0 if "--expected" in x.command else ...])
        return written_times() if "out.jsonl" in x.command else None

    def seconds(self) -> float:
        start = time.perf_counter()
        self.printed = run(*self.command)
        taken = time.perf_counter() - start
        return float(np.sum(self.result() or 0)) if self.case.call.startswith("train") else taken
