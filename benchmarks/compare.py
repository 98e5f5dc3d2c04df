"""Runs Cronogram and its peers side by side, as whole processes against the loopback stand-ins.

python -m benchmarks.compare [ROW...] [--only CONTENDER] [--quick] [--json FILE]
"""

import json
import os
import platform
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from benchmarks import workloads
from benchmarks.contenders import (
    Cronogram,
    DoItYourself,
    DoItYourselfOnAiohttp,
    Nanobot,
    OnPostgres,
    OnThreeWorkers,
    WithoutExtras,
)


@dataclass
class Row:
    """Targets go by figure: `times_better` than the first peer, or `at_most` a value."""

    title: str
    workload: Callable
    peers: tuple = ()
    times_better: dict = field(default_factory=dict)
    at_most: dict = field(default_factory=dict)
    ours: type = Cronogram


BOTH = (Nanobot, DoItYourself)
GROWTH = {f"{cost}, x its cost at 1,000": 1.5 for cost in ("tick", "list", "add", "start", "memory")}
READING = {
    f"{language}{figure}, ms": most
    for language in workloads.SENTENCES
    for figure, most in (("", 1), (" first", 100))
}
ROWS = {
    "confirm": Row(
        "Message to confirmation, 10,000 jobs stored", workloads.confirm, BOTH, {"median, ms": 20}
    ),
    "words": Row(
        "The model's first words to their draft", workloads.first_words, at_most={"slowest, ms": 150}
    ),
    "agent": Row(
        "Due moment to agent's reply, 10,000 stored", workloads.fire_agent, BOTH, {"median, ms": 20}
    ),
    "verbatim": Row(
        "Due moment to verbatim reminder, 10,000 stored",
        workloads.fire_verbatim,
        (DoItYourself,),
        at_most={"p99, ms": 20},
    ),
    "together": Row("60 chats due together, 1 s model", workloads.together, BOTH, {"last reply, s": 20}),
    "prompt": Row(
        "Sent to the model to set and fire a plain request",
        workloads.prompt_size,
        (Nanobot,),
        {"a reminder, kB": 20, "a task, kB": 20},
        {"calls to set one": 1},
    ),
    "watch": Row(
        "Sent to the model for 288 checks, three changes", workloads.watching, (Nanobot,), {"kB": 100}
    ),
    "footprint": Row(
        "Start to first poll; memory after ten turns",
        workloads.footprint,
        BOTH,
        {"start, s": 2},
        {"memory, MB": 100},
        WithoutExtras,
    ),
    "install": Row(
        "A fresh install, without extras", workloads.install_size, at_most={"MB": 260}, ours=WithoutExtras
    ),
    "reading": Row("Reading a sentence", workloads.reading, at_most=READING),
    "fetch": Row("100 tasks fetch at once, on one core", workloads.fetching, at_most={"failed": 0}),
    "list": Row(
        "List one chat's jobs, 100,000 stored", workloads.listing, (DoItYourself,), {"median, ms": 1000}
    ),
    "fire": Row(
        "Fire 1,000 due jobs, scheduler only",
        workloads.firing,
        (DoItYourself,),
        {"tasks, s": 2, "reminders, s": 2},
    ),
    "throughput": Row(
        "1,000 agent jobs, rate limit lifted",
        workloads.throughput,
        (DoItYourself, DoItYourselfOnAiohttp),
        {"last reply, s": 2},
    ),
    "workers": Row(
        "The same, on SQLite and on PostgreSQL", workloads.throughput, (OnPostgres, OnThreeWorkers)
    ),
    "burst": Row(
        "3,000 reminders due at once",
        workloads.burst,
        at_most={"last reminder, s": 110, "429s": 0, "slowest answer, s": 1},
    ),
    "scale": Row(
        "1,000,000 jobs in 100,000 chats", workloads.scale, at_most=GROWTH | {"idle, % of a core": 1}
    ),
}


def measure(row, only, share):
    """Each contender's figures, and the errors of those that did not finish."""
    figures, errors = {}, {}
    for contender in (row.ours, *row.peers):
        if only and contender.name not in only:
            continue
        try:
            contender.install()
            print(f"{row.title}: {contender.name}", file=sys.stderr)
            with contender() as bot:
                figures[contender.name] = row.workload(bot, share)
        except Exception as error:
            traceback.print_exc()
            errors[contender.name] = str(error)
    return figures, errors


def judge(row, figures, *, full_size):
    """One line for each figure. A ratio above 1 means that Cronogram did better."""
    lines = []
    for name in next(iter(figures.values()), {}):
        values = {contender: found[name] for contender, found in figures.items()}
        ours = values.pop(Cronogram.name, None)
        ratios = {peer: value / ours for peer, value in values.items() if ours}
        target, met = "", None
        if times := row.times_better.get(name):
            rival = row.peers[0].name
            target, met = f"{times:,}x {rival}", ratios[rival] >= times if rival in ratios else None
        elif (most := row.at_most.get(name)) is not None:
            target, met = f"at most {most}", None if ours is None else ours <= most
        line = {"figure": name, "cronogram": ours, "peers": values, "ratios": ratios, "target": target}
        lines.append(line | {"met": met if full_size else None})
    return lines


def rounded(value):
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def show(results, caption):
    table = Table("Work", "Figure", "Cronogram", "Peer", "Ratio", "Target", "", caption=caption)
    for result in results.values():
        for number, line in enumerate(result["lines"]):
            table.add_row(
                "" if number else result["title"],
                line["figure"],
                rounded(line["cronogram"]),
                "\n".join(f"{peer} {rounded(value)}" for peer, value in line["peers"].items()),
                "\n".join(f"{rounded(ratio)}x" for ratio in line["ratios"].values()),
                line["target"],
                {True: "met", False: "MISSED", None: ""}[line["met"]],
            )
        for contender in result["errors"]:
            table.add_row(result["title"], f"{contender} FAILED")
        table.add_section()
    Console(width=None if sys.stdout.isatty() else 150).print(table)


def main(
    rows: Annotated[list[str] | None, typer.Argument(help=f"Any of {', '.join(ROWS)}. Default: all.")] = None,
    only: Annotated[list[str] | None, typer.Option(help="Run just this contender. May be repeated.")] = None,
    quick: Annotated[bool, typer.Option(help="A tenth of each size, to see that it all runs.")] = False,
    json_file: Annotated[Path | None, typer.Option("--json", help="Also write the results here.")] = None,
):
    """Measure Cronogram beside nanobot and a do-it-yourself bot, which are installed on first use."""
    contenders = {contender.name for row in ROWS.values() for contender in (Cronogram, *row.peers)}
    for given, known in ((rows, ROWS), (only, contenders)):
        if unknown := set(given or ()).difference(known):
            raise typer.BadParameter(f"{', '.join(unknown)} is not among {', '.join(sorted(known))}")
    machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
    results = {}
    report = {
        "measured_at": datetime.now(UTC).isoformat(),
        "machine": machine,
        "quick": quick,
        "rows": results,
    }
    for name in rows or ROWS:
        row = ROWS[name]
        figures, errors = measure(row, only, 0.1 if quick else 1)
        results[name] = {
            "title": row.title,
            "lines": judge(row, figures, full_size=not quick),
            "errors": errors,
        }
        if json_file:
            json_file.write_text(json.dumps(report, indent=2) + "\n")
    show(results, machine + (". A tenth of the stated sizes, so no target is judged." if quick else ""))
    raise typer.Exit(any(result["errors"] for result in results.values()))


if __name__ == "__main__":
    typer.run(main)
