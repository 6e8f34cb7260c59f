"""Prints cadlag's speed over the fastest peer, for each case of peers.py that matches a pattern.

Usage:  cargo xtask bench ratios 'sig/*' 'w1/*' [--threads N] [--budget SECONDS] [--only NAME]

One thread is timed in CPU time, more in wall time. Only a peer that agrees on the result counts.
"""

from __future__ import annotations

import contenders  # noqa: F401 (it registers them)
import peers


def main() -> int:
    arguments, chosen = peers.parse()
    arguments.only = arguments.only and [*arguments.only, "cadlag"]
    clock, agree = "cpu_s" if arguments.threads == 1 else "wall_s", True
    print("| case | cadlag, ms | fastest peer | its ms | ratio |\n|---|---|---|---|---|")
    for name, case in chosen.items():
        results = peers.run_case(name, case, arguments)["results"]
        own = results.pop("cadlag")
        right = {peer: result[clock] for peer, result in results.items() if result["agrees"]}
        best = min(right, key=right.__getitem__)
        ratio = (
            f"{right[best] / own[clock]:.1f}x" if own["agrees"] else f"off by {own['error']:.1e}"
        )
        times = f"{1e3 * own[clock]:.3g} | {best} | {1e3 * right[best]:.3g}"
        print(f"| `{name}` | {times} | {ratio} |", flush=True)
        agree &= own["agrees"]
    return 0 if agree else 1


if __name__ == "__main__":
    raise SystemExit(main())
