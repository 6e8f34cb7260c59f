"""Times the native back end beside stock ONNX Runtime on the same files, on one thread.

Usage:  cargo xtask bench inference

ONNX Runtime runs on bound buffers, and only the part of the graph that is needed, so that Python
adds next to nothing. Its time for SigTPP leaves out drawing the noise and collecting the events.
"""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cadlag_c
import models
import numpy as np
import onnx.utils
import onnxruntime

BATCHES = 1, 32, 128, 512, 2048, 8192
SEQUENCES = 4096


def bound(model: Path, inputs: dict[str, Any]) -> Callable[[], Any]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    binding = session.io_binding()
    for name, array in inputs.items():
        binding.bind_cpu_input(name, array)
    for output in session.get_outputs():
        binding.bind_output(output.name)
    return partial(session.run_with_iobinding, binding)


def step(model: Path, rows: int) -> Callable[[], Any]:
    uniform = partial(np.random.default_rng(0).random, dtype=np.float32)
    widths = {"hidden": 32, "cell": 32, "clock": 1, "noise": 4}
    inputs: dict[str, Any] = {name: uniform((rows, width)) for name, width in widths.items()}
    return bound(model, inputs | {"position": np.ones((rows, 1), np.int64)})


def latencies(folder: Path, sigtpp: Path, mutate: Path) -> Any:
    built, program = cadlag_c.PROGRAM.parent, folder / "latency"
    source = cadlag_c.ROOT / "benches/latency.c"
    link = f"-I{cadlag_c.ROOT}/include", f"-L{built}", f"-Wl,-rpath,{built}", "-lcadlag", "-lm"
    subprocess.run(["cc", "-O2", source, *link, "-o", program], check=True)
    runs = [json.loads(subprocess.check_output([program, sigtpp, mutate])) for _ in range(3)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def row(name: str, own: str, theirs: float, ratio: float) -> None:
    print(f"| {name} | {own} | {theirs:.3g} | {ratio:.1f}x |", flush=True)


def single(name: str, own: list[float], seconds: float) -> None:
    row(name, f"{own[0]:.2f} (99.9%: {own[1]:.1f})", 1e6 * seconds, 1e6 * seconds / own[0])


def batch(name: str, own: float, theirs: list[float]) -> None:
    best = min(seconds / rows for seconds, rows in zip(theirs, BATCHES, strict=True))
    row(name, f"{1e6 * own:.3g}", 1e6 * best, best / own)


def time_sigtpp(path: Path, calls: Any) -> None:
    model = models.open_model("sigtpp", path, models.NATIVE)
    draws = [partial(models.sample, model, own, SEQUENCES) for own in (None, cadlag_c.context(2))]
    one, two, *theirs = models.least_seconds([*draws, *(step(path, rows) for rows in BATCHES)], 9)
    single("SigTPP: observe and draw", calls["window"], theirs[0])
    single("the same, with the rolling clock", calls["rolling"], theirs[0])
    batch(f"an event in a batch (two threads: {one / two:.2f}x)", one / draws[0](), theirs)


def time_mutate(path: Path, frames: Any, latents: int, calls: Any) -> None:
    model, part = models.open_model("mutate", path, models.NATIVE), path.with_name("encode.onnx")
    whole = onnx.load(path)
    weights = whole.graph.initializer
    weights.remove(next(weight for weight in weights if weight.name == "frames"))
    onnx.save(onnx.utils.Extractor(whole).extract_model(["frames"], ["latents"]), part)
    own = partial(models.encode, model, None, frames, np.zeros((len(frames), latents), np.float32))
    runs = (bound(part, {"frames": frames[:rows]}) for rows in BATCHES)
    seconds, *theirs = models.least_seconds([own, *runs])
    single(f"MUTATE, {frames.shape[1]} channels to {latents}: one frame", calls["frame"], theirs[0])
    batch("a frame in a batch", seconds / len(frames), theirs)


def main() -> None:
    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(3)
    print("| µs | cadlag | ONNX Runtime | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sigtpp = models.sigtpp(folder)[0]
        for latents, channels in ((5, 5), (8, 100), (20, 1000)):
            mutate, frames = models.mutate(folder, latents, channels)
            calls = latencies(folder, sigtpp, mutate)
            if channels == 5:
                time_sigtpp(sigtpp, calls)
            time_mutate(mutate, frames, latents, calls)


if __name__ == "__main__":
    main()
