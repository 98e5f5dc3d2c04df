"""`cronogram when`: shows how a sentence is read, with no model, token or database."""

import io
import json
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from scheduler.reader import Reading

SHOWN = 3


def when(
    sentence: Annotated[
        list[str] | None, typer.Argument(help="Without one, reads a sentence per line from standard input.")
    ] = None,
    now: Annotated[
        str | None, typer.Option(metavar="ISO", help="When it is said; in --tz unless it has an offset.")
    ] = None,
    tz: Annotated[
        str, typer.Option(metavar="ZONE", envvar="DEFAULT_TIMEZONE", help="The speaker's zone.")
    ] = "UTC",
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON per sentence.")] = False,
) -> None:
    """Show how a sentence is read."""
    from scheduler.places.zones import parse_zone
    from scheduler.reader import read
    from scheduler.schedules import parse_moment

    try:
        zone = parse_zone(tz)
    except ValueError as error:
        _refuse("--tz (or DEFAULT_TIMEZONE)", error)
    try:
        fixed = parse_moment(now, zone) if now is not None else None
    except ValueError as error:
        _refuse("--now", error)
    for text in [" ".join(sentence)] if sentence else _input_lines():
        said = fixed or datetime.now(UTC).replace(microsecond=0)
        reading = read(text, said, zone)
        typer.echo(_as_json(reading, said) if as_json else _as_text(reading, said))


def _refuse(option: str, error: ValueError) -> NoReturn:
    typer.echo(f"{option}: {error}", err=True)
    raise typer.Exit(2)


def _input_lines() -> Iterator[str]:
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        yield line.removesuffix("\n")


def _next_times(reading: "Reading", now: datetime) -> list[datetime]:
    from scheduler.schedules import upcoming

    schedule = reading.schedule
    return [moment.astimezone(schedule.zone) for moment in upcoming(schedule, now, SHOWN)] if schedule else []


def _as_json(reading: "Reading", now: datetime) -> str:
    from bot.i18n import ENGLISH

    times = [moment.isoformat() for moment in _next_times(reading, now)]
    return json.dumps(
        {
            "message": reading.message,
            "next": times,
            "question": reading.question and ENGLISH.tr(reading.question.text),
        }
    )


def _as_text(reading: "Reading", now: datetime) -> str:
    from bot.i18n import ENGLISH
    from scheduler.phrases import LocalTime

    parts = [f'"{reading.message}":'] if reading.message else []
    if question := reading.question:
        parts += [
            ENGLISH.tr(question.text),
            *(f"[{ENGLISH.tr(choice.label)}]" for choice in question.choices),
        ]
    if schedule := reading.schedule:
        parts += [
            f"{ENGLISH.value(schedule)}, {ENGLISH.value(schedule.zone)}.",
            *map(ENGLISH.tr, reading.assumed),
        ]
        if reading.nudge_seconds:
            parts.append(f"Again every {ENGLISH.value(timedelta(seconds=reading.nudge_seconds))} until done.")
        if schedule.kind != "at":
            times = (
                ENGLISH.value(LocalTime(moment, schedule.zone, now)) for moment in _next_times(reading, now)
            )
            parts.append(f"Next: {', '.join(times)}")
    return " ".join(parts)
