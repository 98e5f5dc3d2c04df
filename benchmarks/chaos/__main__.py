"""Runs the bot under faults and audits what a stand-in Telegram received. Exits with 1 on a violation.

Needs Linux, PostgreSQL's server programs and the `test` extra.
"""

import argparse
import logging
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.chaos import flood, refusals, storm, year

FULL = storm.Size(occurrences=11_600, kills=50, is_thorough=True)
SHORT = storm.Size(occurrences=1000, kills=5, is_thorough=False)
MOST_SHOWN = 5
FLOODS = ("flood", "strangers", "member")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a small run, for CI")
    parser.add_argument("--seed", type=int, default=1, help="fixes the workload and the order of faults")
    parser.add_argument("--only", choices=("postgresql", "sqlite", "year", "refusals", *FLOODS))
    options = parser.parse_args()
    under_faults = partial(storm.run, size=SHORT if options.short else FULL, seed=options.seed)
    parts = {
        "postgresql": partial(under_faults, on_postgres=True),
        "sqlite": partial(under_faults, on_postgres=False),
        "year": partial(year.run, days_per_step=14 if options.short else 1),
        "refusals": refusals.run,
        "flood": partial(flood.run, messages=1000 if options.short else 10_000),
        "strangers": partial(flood.run, messages=1000 if options.short else 10_000, send=flood.strangers),
        "member": partial(flood.run, messages=1000, send=flood.one_member),
    }
    if options.only:
        return 0 if report(options.only, parts[options.only]) else 1
    timed = {name: parts.pop(name) for name in FLOODS}  # each has the machine to itself
    with ProcessPoolExecutor(2) as pool:
        passed = list(pool.map(report, parts, parts.values()))
    return 0 if all([*passed, *map(report, timed, timed.values())]) else 1


def report(name, part):
    logging.getLogger("storage").setLevel(logging.ERROR)  # the workload's connection suffers the faults too
    folder, start = Path(tempfile.mkdtemp(prefix="cronogram-chaos-")), time.monotonic()
    figures, violations = part(folder)
    verdict = f"FAILED (its logs are in {folder})" if violations else "passed"
    lines = [f"{name}: {verdict} in {time.monotonic() - start:.0f} s"]
    for label, value in figures.items():
        if isinstance(value, dict):
            value = "; ".join(f"{key}: {count}" for key, count in sorted(value.items())) or 0
        lines.append(f"  {label:<25} {value}")
    lines += [
        f"  {kind.upper()}: {case}" for kind, cases in violations.items() for case in cases[:MOST_SHOWN]
    ]
    print("\n".join(lines), flush=True)
    if not violations:
        shutil.rmtree(folder)
    return not violations


if __name__ == "__main__":
    sys.exit(main())
