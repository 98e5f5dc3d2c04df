"""Runs the bot under faults and audits what a stand-in Telegram received. Exits with 1 on a violation.

Needs Linux, PostgreSQL's server programs and the `test` extra.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.chaos import clock, flood, refusals, storm, year
from benchmarks.chaos.report import report

FULL = storm.Size(occurrences=11_600, kills=50, is_thorough=True)
SHORT = storm.Size(occurrences=1000, kills=5, is_thorough=False)
BY_WEBHOOK = storm.Size(occurrences=2000, kills=10, is_thorough=False)
SHORT_BY_WEBHOOK = storm.Size(occurrences=300, kills=2, is_thorough=False)
PARTS = ("postgresql", "sqlite", "webhook", "year", "refusals", "clock")
FLOODS = ("flood", "strangers", "member")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a small run, for CI")
    parser.add_argument("--seed", type=int, default=1, help="fixes the workload and the order of faults")
    parser.add_argument("--only", nargs="+", choices=(*PARTS, *FLOODS), help="just these parts")
    options = parser.parse_args()
    under_faults = partial(storm.run, size=SHORT if options.short else FULL, seed=options.seed)
    flooded = partial(
        flood.run, messages=1000 if options.short else 10_000, holds_to_target=not options.short
    )
    parts = {
        "postgresql": partial(under_faults, on_postgres=True),
        "sqlite": under_faults,
        "webhook": partial(
            under_faults, size=SHORT_BY_WEBHOOK if options.short else BY_WEBHOOK, by_webhook=True
        ),
        "year": partial(year.run, days_per_step=14 if options.short else 1),
        "refusals": partial(refusals.run, seed=options.seed),
        "clock": partial(clock.run, seed=options.seed),
        "flood": flooded,
        "strangers": partial(flooded, send=flood.strangers),
        "member": partial(flooded, messages=1000, send=flood.one_member),
    }
    parts = {name: part for name, part in parts.items() if name in (options.only or parts)}
    # A flood that is held to its target has the machine to itself. The other parts mostly wait.
    timed = {name: parts.pop(name) for name in FLOODS if name in parts and not options.short}
    with ProcessPoolExecutor(4 if options.short else 3, max_tasks_per_child=1) as pool:
        passed = list(pool.map(report, parts, parts.values()))
    return 0 if all([*passed, *map(report, timed, timed.values())]) else 1


if __name__ == "__main__":
    sys.exit(main())
