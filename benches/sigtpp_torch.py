"""PyTorch baseline of the SigTPP generator and its signature loss.

Usage:  python sigtpp_torch.py TRAIN.jsonl [--recipe paper] [--out SAMPLES.jsonl]
Needs:  torch, pysiglib.

Each line is {"times": [...], "marks": [...], "horizon": T}; marks are optional, T is shared.
Timings go to stdout as JSON. --batch 0 is the whole file.
"""

from __future__ import annotations

import argparse
import json
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from pysiglib.torch_api import sig
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

SHIFT, MARK_WEIGHT, CLIP = 1e-8, 0.1, 0.1
FREQUENCIES, MARK_WIDTH = 32, 64
COMMON = {"steps": 300, "hidden": 16, "signature": 1.0, "seed": 0, "threads": 1, "samples": 2000}
RECIPES = {
    "cadlag": {"batch": 256, "depth": 4, "lr": 1e-2, "final_lr": 0.02, "crps": 100.0,
               "dead": 1e-12, "decoder": "skip", "anchor": "closed", "first": "learned",
               "detach": "none", "loss": "unbiased", "end": "learned"},
    "paper": {"batch": 0, "depth": 8, "lr": 1e-3, "final_lr": 1.0, "crps": 0.0,
              "dead": 1.2e-6, "decoder": "plain", "anchor": "residual", "first": "resampled",
              "detach": "both", "loss": "plain", "end": "horizon"},
}  # fmt: skip
CHOICES = {
    "decoder": ("plain", "skip"),
    "anchor": ("free", "residual", "closed"),
    "first": ("learned", "resampled"),
    "detach": ("none", "clock", "both"),
    "loss": ("plain", "unbiased"),
    "end": ("horizon", "learned"),
}


class Batch(NamedTuple):
    """Sequences padded with zeros; at least the last column is padding."""

    gaps: Tensor
    marks: Tensor
    lengths: Tensor

    def mask(self, extra: int = 0) -> Tensor:
        return torch.arange(self.gaps.shape[1]) < self.lengths[:, None] + extra

    def take(self, rows: Tensor) -> Batch:
        width = int(self.lengths[rows].max()) + 1
        return Batch(self.gaps[rows, :width], self.marks[rows, :width], self.lengths[rows])


def read(path: Path) -> tuple[Batch, float]:
    rows = [json.loads(line) for line in path.read_text().splitlines() if line.strip()]
    if len({row["horizon"] for row in rows}) != 1:
        raise SystemExit(f"{path}: expected sequences with one common horizon")
    gaps, marks = [], []
    for number, row in enumerate(rows, 1):
        steps = torch.tensor([0, *row["times"], row["horizon"]], dtype=torch.float64).diff()
        labels = [*(row.get("marks") or [0] * len(row["times"])), 0]
        if not (steps >= 0).all() or len(labels) != len(steps) or min(labels) < 0:
            raise SystemExit(f"{path}: sequence {number} has bad times or marks")
        gaps.append(F.pad(steps[:-1].float(), (0, 1)))
        marks.append(torch.tensor(labels))
    lengths = torch.tensor([len(g) - 1 for g in gaps])
    if lengths.sum() < 2 or len(rows) < 2:
        raise SystemExit(f"{path}: need at least two sequences and two events")
    return Batch(pad_sequence(gaps, True), pad_sequence(marks, True), lengths), rows[0]["horizon"]


def write(path: Path, batch: Batch, horizon: float) -> None:
    times = batch.gaps.double().cumsum(1).clamp(max=math.nextafter(horizon, 0))
    with path.open("w") as file:
        for t, k, n in zip(times.tolist(), batch.marks.tolist(), batch.lengths.tolist()):
            print(json.dumps({"times": t[:n], "marks": k[:n], "horizon": horizon}), file=file)


def mlp(inputs: int, width: int, outputs: int) -> nn.Module:
    first, second = nn.Linear(inputs, width), nn.Linear(width, outputs)
    for layer in (first, second):
        nn.init.xavier_uniform_(layer.weight, math.sqrt(2))
        nn.init.zeros_(layer.bias)
    return nn.Sequential(first, nn.GELU(), second)


class Generator(nn.Module):
    def __init__(self, data: Batch, horizon: float, options: argparse.Namespace) -> None:
        super().__init__()
        self.horizon, self.options = horizon, options
        self.kinds, self.limit = int(data.marks.max()) + 1, 2 * data.gaps.shape[1]
        gaps, times = data.gaps[data.mask()], data.gaps.cumsum(1)[data.mask()]
        logs, tied = (gaps[gaps > 0] + SHIFT).log(), (gaps == 0).float().mean()
        self.has_ties = bool(tied > 0)
        self.log_mean, self.log_std = float(logs.mean()), max(float(logs.std()), 1e-6)
        self.time_mean, self.time_std = float(times.mean()), max(float(times.std()), 1e-6)
        self.low = 1.1 * (float(logs.min()) - self.log_mean) / self.log_std
        self.high = float(self.scale(torch.tensor(1.1 * horizon)))
        self.seeds = data.take(data.lengths > 0) if options.first == "resampled" else None

        size, width = options.hidden, MARK_WIDTH * (self.kinds > 1)
        self.frequency = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1, FREQUENCIES), 5 / 3))
        bound = math.sqrt(6 / (self.kinds + width))
        self.mark_table = nn.Parameter(torch.empty(self.kinds, width).uniform_(-bound, bound))
        self.cell = nn.LSTMCell(2 * FREQUENCIES + width, size)
        for gate in (*self.cell.weight_ih.data.chunk(4), *self.cell.weight_hh.data.chunk(4)):
            nn.init.xavier_uniform_(gate)
        for bias in (self.cell.bias_ih, self.cell.bias_hh):
            bias.data.zero_()[size : 2 * size] = 1
        self.start = nn.Parameter(torch.randn(2, 1, size))
        self.noise_net, self.clock_net = mlp(1, size, size), mlp(1, size, size)
        self.state_net, self.out_net = mlp(size, 4 * size, size), mlp(size, 2 * size, 1)
        self.mark_head = nn.Linear(size, self.kinds)
        self.tie_head = nn.Linear(size, 1)
        nn.init.constant_(self.tie_head.bias, float(tied.logit(1e-4)))
        self.end_head = nn.Linear(size, 1)
        nn.init.zeros_(self.end_head.weight)
        nn.init.zeros_(self.end_head.bias)
        self.end_table = nn.Parameter(self.silent_ends(data).logit(1e-4))
        self.poisson = float(self.scale(horizon / (data.lengths.float().mean() * (1 - tied))))
        if options.decoder == "skip":
            nn.init.zeros_(self.out_net.get_parameter("2.weight"))

    def silent_ends(self, data: Batch) -> Tensor:
        """Per position, the share of sequences that end there in an unusually long silence."""
        rest = self.horizon - data.gaps.sum(1)
        silent = rest > data.gaps[data.mask()].quantile(0.999)
        reached = data.lengths.bincount(minlength=self.limit).flip(0).cumsum(0).flip(0)
        ended = data.lengths[silent].bincount(minlength=self.limit)
        return ended / reached.clamp(min=1)

    def end_chance(self, state: Tensor, position: Tensor | int) -> Tensor:
        """The chance that no further event ever comes."""
        if self.options.end == "horizon":
            return torch.zeros(len(state))
        return (self.end_head(state)[:, 0] + self.end_table[position]).sigmoid()

    def scale(self, gaps: Tensor) -> Tensor:
        return (((gaps + SHIFT).log() - self.log_mean) / self.log_std).clamp(min=self.low)

    def unscale(self, z: Tensor) -> Tensor:
        return (z * self.log_std + self.log_mean).exp()

    def embed(self, z: Tensor, marks: Tensor) -> Tensor:
        phase = 2 * math.pi * z[..., None] * self.frequency[0]
        waves = torch.cat([phase.sin(), phase.cos()], -1) / math.sqrt(2 * FREQUENCIES)
        return torch.cat([waves, F.embedding(marks, self.mark_table)], -1)

    def draw(self, state: Tensor, now: Tensor, draws: int = 1) -> Tensor:
        """Scaled next gaps, of shape (draws, len(now))."""
        clock = ((now - self.time_mean) / self.time_std).clamp(max=5)[:, None]
        context = self.clock_net(clock if self.options.detach == "none" else clock.detach())
        noise = (1e-12 - (1 - torch.rand(draws, len(now), 1)).log()).log()
        mixed = (self.noise_net(noise) + (context + self.state_net(state))) / 2
        z = self.out_net(F.gelu(mixed))
        if self.options.decoder == "skip":
            z = z + (self.poisson + noise / self.log_std)
        return z[..., 0].clamp(self.low, self.high)

    def history(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """State and time before each gap of real sequences, the censored one included."""
        h, c = self.start.expand(2, len(batch.gaps), -1)
        states = [h]
        for inputs in self.embed(self.scale(batch.gaps), batch.marks).unbind(1)[:-1]:
            h, c = self.cell(inputs, (h, c))
            states.append(h)
        return torch.stack(states, 1), F.pad(batch.gaps.cumsum(1)[:, :-1], (1, 0))

    def sample(self, count: int) -> Batch:
        """Differentiable rollout; a row leaves the batch when it passes the horizon."""
        rows, now = torch.arange(count), torch.zeros(count)
        h, c = self.start.expand(2, count, -1)
        events = []
        for position in range(self.limit):
            if position == 0 and self.seeds is not None:
                pick = torch.randint(len(self.seeds.gaps), (count,))
                z, marks = self.scale(self.seeds.gaps[pick, 0]), self.seeds.marks[pick, 0]
            else:
                z, marks = self.draw(h, now)[0], torch.zeros_like(rows)
                if self.kinds > 1:
                    marks = self.mark_head(h.detach()).softmax(1).multinomial(1)[:, 0]
            gaps = self.unscale(z)
            if self.has_ties and position > 0:
                tied = torch.rand(len(rows)) < self.tie_head(h.detach())[:, 0].sigmoid()
                z, gaps = z.masked_fill(tied, self.low), gaps.masked_fill(tied, 0)
            now = now + gaps
            goes_on = torch.rand(len(rows)) >= self.end_chance(h.detach(), position)
            live = ((now < self.horizon) & goes_on).nonzero()[:, 0]
            if len(live) < len(rows):
                values = rows, now, gaps, z, marks, h, c
                rows, now, gaps, z, marks, h, c = (v.index_select(0, live) for v in values)
            events.append((rows, torch.full_like(rows, position), gaps, marks))
            if len(rows) == 0:
                break
            h, c = self.cell(self.embed(z, marks), (h, c))
        rows, columns, gaps, marks = (torch.cat(part) for part in zip(*events))
        shape = count, len(events) + 1
        gaps, marks = (v.new_zeros(shape).index_put((rows, columns), v) for v in (gaps, marks))
        return Batch(gaps, marks, rows.bincount(minlength=count))


def vertices(model: Generator, batch: Batch) -> Tensor:
    """Paths with channels (time, scaled log gap), padded with their last vertex."""
    options, (gaps, _, lengths) = model.options, batch
    if options.first == "resampled":
        gaps, lengths = gaps[lengths > 1, 1:], lengths[lengths > 1] - 1
    times = (gaps.detach() if options.detach == "both" else gaps).cumsum(1)
    path = torch.stack([times, model.scale(gaps)], 2)
    offset = (torch.arange(gaps.shape[1]) - lengths[:, None])[..., None]
    path = F.pad(path, (0, 0, 1, 0))
    if options.anchor == "free":
        last = path[torch.arange(len(path)), lengths]
    else:
        rest = (model.horizon - times[:, -1]).clamp(min=0)
        last = torch.stack([torch.full_like(rest, model.horizon), model.scale(rest)], 1)
    end = last * torch.tensor([1.0, 0.0]) if options.anchor == "closed" else last
    tail = torch.where(offset == 0, last[:, None], end[:, None])
    return torch.cat([path[:, :1], torch.where(offset < 0, path[:, 1:], tail), end[:, None]], 1)


class SignatureLoss:
    """Squared distance between expected signatures, standardised on the data."""

    def __init__(self, model: Generator, data: Batch) -> None:
        self.model = model
        path = vertices(model, data).double()
        spread = path[F.pad(path.diff(dim=1).any(2), (1, 0), value=True)].std(0)
        self.unit = spread * (path / spread).diff(dim=1).abs().sum((1, 2)).mean()
        terms = sig(path / self.unit, model.options.depth)
        self.mean, std = terms.mean(0), terms.std(0)
        self.weight = torch.where(std > model.options.dead, 1 / std, 0)

    def __call__(self, batch: Batch) -> Tensor:
        path = vertices(self.model, batch).double() / self.unit
        if len(path) < 2:
            return batch.gaps.sum() * 0
        terms = (sig(path, self.model.options.depth) - self.mean) * self.weight
        loss = terms.mean(0).square().sum()
        if self.model.options.loss == "unbiased":
            loss = loss - terms.var(0).sum() / len(terms)
        return loss.float()


def one_step_loss(model: Generator, batch: Batch) -> Tensor:
    """Mark cross-entropy plus the CRPS of the next scaled gap, cut at the horizon."""
    states, now = model.history(batch)
    seen, loss = batch.mask(), torch.zeros(())
    if model.kinds > 1 and seen.any():
        entropy = F.cross_entropy(model.mark_head(states[seen]), batch.marks[seen])
        loss = loss + MARK_WEIGHT * entropy / math.log(model.kinds)
    if model.options.crps > 0:
        used, tied = batch.mask(extra=1), seen & (batch.gaps == 0)
        if model.has_ties:
            later = used & (torch.arange(used.shape[1]) > 0)
            logits = model.tie_head(states[later])[:, 0]
            entropy = F.binary_cross_entropy_with_logits(logits, tied[later].float())
            loss, used = loss + model.options.crps * entropy, used & ~tied
        cut = model.scale((model.horizon - now[used]).clamp(min=0))
        target = torch.where(seen[used], model.scale(batch.gaps[used]), cut)
        z = torch.minimum(model.draw(states[used], now[used], 2), cut)
        end = model.end_chance(states[used], used.nonzero()[:, 1])
        error = end * (cut - target) + (1 - end) * (z - target).abs().mean(0)
        spread = end * (cut - z).mean(0) + (1 - end) * (z[0] - z[1]).abs() / 2
        loss = loss + model.options.crps * (error - (1 - end) * spread).mean()
    return loss


def train(model: Generator, data: Batch) -> Iterator[float]:
    """Yields the signature loss after each Adam step."""
    options, size = model.options, model.options.batch or len(data.gaps)
    signature_loss = SignatureLoss(model, data)
    adam = torch.optim.Adam(model.parameters(), options.lr, fused=True)
    floor = options.lr * options.final_lr
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(adam, options.steps, floor)
    for _ in range(options.steps):
        adam.zero_grad()
        path_loss = signature_loss(model.sample(size)) if options.signature else torch.zeros(())
        loss = options.signature * path_loss
        if model.kinds > 1 or options.crps > 0:
            loss = loss + one_step_loss(model, data.take(torch.randperm(len(data.gaps))[:size]))
        loss.backward()
        nn.utils.clip_grad_value_(model.parameters(), CLIP)
        adam.step()
        schedule.step()
        yield path_loss.item()


def parse(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train SigTPP and time it.")
    parser.add_argument("train", type=Path)
    parser.add_argument("--out", type=Path, help="file for the samples")
    parser.add_argument("--recipe", choices=RECIPES, default="cadlag", help="sets the defaults")
    recipe = RECIPES[parser.parse_known_args(arguments)[0].recipe]
    for name, value in {**COMMON, **recipe}.items():
        flag = "--" + name.replace("_", "-")
        parser.add_argument(flag, type=type(value), default=value, choices=CHOICES.get(name))
    return parser.parse_args(arguments)


def set_up(options: argparse.Namespace) -> None:
    torch.set_num_threads(options.threads)
    torch.backends.mkldnn.enabled = False  # It rebuilds its kernels for each new batch shape.
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)


def main() -> None:
    options = parse()
    if options.steps < 2 or not (options.signature > 0 or options.crps > 0):
        raise SystemExit("need --steps of 2 or more, and a positive --signature or --crps")
    set_up(options)
    data, horizon = read(options.train)
    model = Generator(data, horizon, options)
    log = [(loss, time.perf_counter(), time.process_time()) for loss in train(model, data)]
    start = time.process_time()
    with torch.no_grad():
        samples = model.sample(options.samples)
    report = {  # The first step carries the set-up, so it is left out.
        "seconds_per_step": (log[-1][1] - log[0][1]) / (len(log) - 1),
        "cpu_seconds_per_step": (log[-1][2] - log[0][2]) / (len(log) - 1),
        "events_per_cpu_second": int(samples.lengths.sum()) / (time.process_time() - start),
        "last_signature_loss": log[-1][0],
        "options": vars(options),
    }
    print(json.dumps(report, default=str))
    if options.out:
        write(options.out, samples, horizon)


if __name__ == "__main__":
    main()
