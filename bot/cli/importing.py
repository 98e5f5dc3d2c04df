"""`cronogram import`: a Cronogram export, or nanobot's `jobs.json`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from bot.cli.exits import explained, opened
from bot.cli.records import AsJson

if TYPE_CHECKING:
    from bot.cli.nanobot.jobs_file import Candidate
    from bot.cli.nanobot.storing import Planned
    from bot.settings import Settings
    from storage.base import Json
    from storage.database import Database

MOST_BYTES = 256 * 2**20  # of a jobs.json, or of one row of an export


def import_file(
    file: Annotated[Path, typer.Argument(help="A Cronogram export, or nanobot's jobs.json.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the plan and change nothing.")] = False,
    tz: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="For nanobot's jobs that name none. By default, DEFAULT_TIMEZONE."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring in an export, or nanobot's jobs. Importing twice adds nothing."""
    from bot.settings import load_settings
    from storage import restoring

    with explained():
        settings = load_settings()
        try:
            if file.exists() and not file.is_file():
                sys.exit(f"Cannot read {file}: it is not an ordinary file.")
            with file.open("rb") as raw:
                start = raw.read(4096)
        except OSError as error:
            sys.exit(f"Cannot read {file}: {error.strerror}")
        encoding = json.detect_encoding(start)
        if start.startswith(b"SQLite format 3"):
            sys.exit(f"{file} is a database or a backup. To use it, point DATABASE_URL at it.")
        elif restoring.OPENING.match(start.decode(encoding, "replace")):
            with file.open(encoding=encoding) as text:
                _import_export(text, settings, dry_run, as_json)
        else:
            _import_jobs(_read_jobs(file, settings, tz), settings, dry_run, as_json)


@contextmanager
def _destination(settings: "Settings", dry_run: bool) -> Iterator["Database"]:
    """A dry run must not create the database, so where there is none it is given an empty one."""
    from tempfile import TemporaryDirectory

    from storage import schema

    if dry_run and not schema.exists(settings.database_url):
        with TemporaryDirectory() as folder, opened(f"sqlite:///{folder}/empty.db", create=True) as database:
            yield database
    else:
        with opened(settings.database_url, create=not dry_run) as database:
            yield database


def _import_export(text: TextIO, settings: "Settings", dry_run: bool, as_json: bool) -> None:
    from bot.cli import output
    from storage import restoring

    lines = iter(lambda: text.readline(MOST_BYTES), "")
    try:
        header = restoring.read_header(next(filter(str.strip, lines)))
        with (
            _destination(settings, dry_run) as database,
            database.transaction() as tx,
            output.progress("Importing", header.total) as advance,
        ):
            is_new = restoring.load(tx, header, lines, advance, dry_run=dry_run)
    except UnicodeError:
        sys.exit("The export is broken: it is not text. Nothing was imported.")
    rows = {table: count for table, count in header.rows.items() if count and is_new}
    counted = ", ".join(f"{table} {count:,}" for table, count in rows.items()) or "no rows"
    words = f"{'Would import' if dry_run else 'Imported'}: {counted}."
    output.report(
        words if is_new else "That export was imported before. Nothing to add.", {"rows": rows}, as_json
    )


def _read_jobs(file: Path, settings: "Settings", tz: str | None) -> list["Candidate"]:
    from bot.cli import output
    from bot.cli.nanobot import jobs_file
    from bot.settings.files import read_text
    from scheduler.places.zones import parse_zone

    try:
        zone = parse_zone(tz) if tz else settings.default_timezone
    except ValueError as error:
        sys.exit(f"--tz: {error}")
    reader, candidates = jobs_file.Reader(settings.limits, zone, datetime.now(UTC)), []
    try:
        entries = jobs_file.entries(read_text(file, MOST_BYTES))
    except ValueError as error:
        sys.exit(str(error))
    with output.progress("Reading", len(entries)) as advance:
        for position, entry in enumerate(entries, 1):
            candidates.append(reader.read(position, entry))
            if position % 1000 == 0:
                advance(1000)
    return candidates


def _import_jobs(candidates: list["Candidate"], settings: "Settings", dry_run: bool, as_json: bool) -> None:
    from bot.cli import output
    from bot.cli.nanobot import storing
    from bot.cli.nanobot.storing import Treatment

    with (
        _destination(settings, dry_run) as database,
        database.snapshot() if dry_run else database.transaction() as tx,
    ):
        plan = list(storing.plan(tx, candidates))
        new = [planned.candidate for planned in plan if planned.treatment == Treatment.ADD]
        if not dry_run:
            with output.progress("Importing", len(new)) as advance:
                storing.store(tx, new, advance)
    if as_json:
        output.json_lines(map(_record, plan))
        return
    listed = (Treatment.SKIP, Treatment.ADD) if dry_run else (Treatment.SKIP,)
    sys.stdout.writelines(
        f"{output.one_line(_words(planned))}\n" for planned in plan if planned.treatment in listed
    )
    chats = {job.chat_id for job in new}
    counts = Counter(planned.treatment for planned in plan)
    verb = "Would add" if dry_run else "Added"
    typer.echo(
        f"{verb} {_count(len(new), 'job')} in {_count(len(chats), 'chat')};"
        f" {counts[Treatment.KNOWN]:,} imported before, {counts[Treatment.SKIP]:,} skipped."
    )
    if new and not settings.has_model:
        typer.echo("These jobs run the agent, so set OPENAI_API_KEY or OPENAI_BASE_URL.", err=True)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _record(planned: "Planned") -> "Json":
    from bot.i18n import ENGLISH

    candidate, job = planned.candidate, planned.candidate.job
    record: Json = {"id": candidate.label, "action": planned.treatment, "chat_id": candidate.chat_id or None}
    if planned.reason or not job:
        return record | {"reason": planned.reason or None}
    return record | {
        "status": job.state,
        "schedule": ENGLISH.value(job.schedule),
        "zone": job.schedule.zone.key,
        "thread_id": job.thread_id,
        "next_at": job.next_at,
        "message": job.message,
    }


def _words(planned: "Planned") -> str:
    if planned.reason:
        return f"skip {planned.candidate.label}: {planned.reason}"
    return "add {id} to chat {chat_id}, {status}: {schedule} ({zone}): {message:.60}".format_map(
        _record(planned)
    )
