"""`cronogram jobs` and `cronogram runs`. They work beside a running bot."""

import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.exits import opened

if TYPE_CHECKING:
    from storage.base import Json

TABLE_ROWS = 50
LARGEST = 2**63 - 1

JobStatus = Literal["active", "paused", "suspended", "unreadable", "removed"]
RunStatus = Literal[
    "queued",
    "ok",
    "silent",
    "unchanged",
    "failed",
    "skipped",
    "missed",
    "pending",
    "delivered",
    "undelivered",
]


def _number(text: str) -> int:
    try:
        number = int(text)
    except ValueError:
        raise typer.BadParameter(f"{text!a} is not a number.") from None
    if abs(number) > LARGEST:
        raise typer.BadParameter("That number is too large.")
    return number


Chat = Annotated[int | None, typer.Option(parser=_number, metavar="ID", help="The chat's id in Telegram.")]
JobId = Annotated[int | None, typer.Option(parser=_number, metavar="ID", help="The ID that `jobs` shows.")]
JobIds = Annotated[
    list[int], typer.Argument(parser=_number, metavar="ID...", help="The IDs that `jobs` shows.")
]
Limit = Annotated[
    int | None,
    typer.Option(
        min=1, max=10**9, metavar="N", help=f"At most this many. A table shows {TABLE_ROWS}; JSON, all."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print lines of JSON.")]

jobs_app = typer.Typer(help="List jobs, newest first, or pause, resume or remove them.")


@jobs_app.callback(invoke_without_command=True)
def list_jobs(
    context: typer.Context,
    chat: Chat = None,
    job: JobId = None,
    status: Annotated[JobStatus | None, typer.Option(case_sensitive=False)] = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        if (chat, job, status, limit, as_json) != (None, None, None, None, False):
            raise typer.BadParameter(
                f"These options are for listing. `{context.invoked_subcommand}` takes IDs."
            )
        return
    from storage import listings

    with opened() as database, database.snapshot() as tx:
        found = listings.jobs(tx, listings.Filter(chat, job, status, _fetched(limit, as_json)))
        _show("jobs", map(_described, found), _job_row, limit, as_json)


def runs(
    chat: Chat = None,
    job: JobId = None,
    status: Annotated[
        RunStatus | None, typer.Option(case_sensitive=False, help="Of the run, or of its delivery.")
    ] = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List runs, newest first."""
    from storage import listings

    with opened() as database, database.snapshot() as tx:
        found = listings.runs(tx, listings.Filter(chat, job, status, _fetched(limit, as_json)))
        _show("runs", map(_explained, found), _run_row, limit, as_json)


@jobs_app.command()
def pause(ids: JobIds, as_json: AsJson = False) -> None:
    """Stop jobs from firing until they are resumed."""
    _change("pause", ids, as_json)


@jobs_app.command()
def resume(ids: JobIds, as_json: AsJson = False) -> None:
    """Let paused jobs fire again."""
    _change("resume", ids, as_json)


@jobs_app.command()
def remove(ids: JobIds, as_json: AsJson = False) -> None:
    """Remove jobs. Their runs stay in the history."""
    _change("remove", ids, as_json)


def _change(verb: Literal["pause", "resume", "remove"], ids: list[int], as_json: bool) -> None:
    """Changes all the jobs or none."""
    from bot.i18n import ENGLISH
    from scheduler import jobs
    from scheduler.actor import Actor
    from scheduler.phrases import Refusal
    from storage import listings

    records: list[Json] = []
    with opened() as database, database.transaction() as tx:
        found = listings.lock_jobs(tx, ids)
        if missing := set(ids) - {job.id for job in found}:
            sys.exit(f"There is no job with ID {min(missing)}. Nothing was changed.")
        for job in found:
            if verb == "resume" and job.chat.suspended:
                sys.exit(f"The chat of job {job.id} is suspended: {job.chat.suspended}.")
            try:
                jobs.apply(tx, Actor.operator(job.chat), job, jobs.Verb(verb))
            except Refusal as refusal:
                sys.exit(f"Job {job.id}: {ENGLISH.tr(refusal.phrase)} Nothing was changed.")
            tx.flush()
            changed = listings.jobs(tx, listings.Filter(job=job.id, status=job.state))
            records += map(_described, changed)
    _show("jobs", records, _job_row, len(records), as_json)


def _fetched(limit: int | None, as_json: bool) -> int | None:
    """A table fetches one more than it shows, to know whether there are more."""
    return limit if as_json else (limit or TABLE_ROWS) + 1


def _show(
    noun: str, found: Iterable["Json"], as_row: Callable[["Json"], "Json"], limit: int | None, as_json: bool
) -> None:
    from bot.cli import output

    if as_json:
        output.json_lines(found)
        return
    records = iter(found)
    if rows := [as_row(record) for record in islice(records, limit or TABLE_ROWS)]:
        output.table(list(rows[0]), [list(row.values()) for row in rows])
    else:
        typer.echo(f"No {noun}.")
    if next(records, None):
        typer.echo(f"These are the newest {len(rows):,}. For more, use --limit or --json.", err=True)


def _described(job: "Json") -> "Json":
    from bot.i18n import ENGLISH
    from scheduler import schedules

    try:
        schedule = schedules.load(job["schedule"])
    except schedules.ScheduleError:
        return job | {"schedule": "unreadable", "zone": "UTC"}
    return job | {"schedule": ENGLISH.value(schedule), "zone": schedule.zone.key}


def _explained(run: "Json") -> "Json":
    from bot.i18n import ENGLISH
    from bot.views.runs import REASONS

    reason = REASONS.get(run["reason"])
    return run | {"result_preview": ENGLISH.tr(reason)} if reason else run


def _job_row(job: "Json") -> "Json":
    return {
        "ID": job["id"],
        "Chat": f"{job['chat_id']} #{job['number']}",
        "Status": job["status"],
        "Schedule": job["schedule"],
        "Next": _local(job["next_at"], job["zone"]) if job["status"] == "active" else None,
        "Message": job["message"],
    }


def _run_row(run: "Json") -> "Json":
    return {
        "Job": run["job_id"],
        "Chat": f"{run['chat_id']} #{run['number']}",
        "Due": _local(run["due_at"], run["zone"]),
        "Status": ", ".join(filter(None, (run["status"], run["delivery"]))),
        "Tokens": run["tokens"],
        "Result": run["result_preview"],
    }


def _local(moment: datetime, zone: str) -> str:
    from zoneinfo import ZoneInfo

    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M %Z}"
