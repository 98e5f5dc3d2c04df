"""The pages of /today: the day, the week ahead and the week behind."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto
from itertools import groupby
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.i18n import Locale
from bot.telegram.buttons import Press, RowId, in_rows
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, bold, join, lines, shorten
from bot.views import cards
from scheduler import kinds
from scheduler.agenda import Day, Entry, Fate
from scheduler.phrases import LocalDay, LocalTime, plural
from scheduler.places import zones
from storage.base import Json
from storage.models import About, Job, Run, Subject, Taint

MOST_UNDONE, MOST_TODAY, MOST_ON_A_DAY = 8, 20, 8  # lines
MOST_TICKS = 12
MARKS = {Fate.DONE: "✓", Fate.LEFT: "✗", Fate.SNOOZED: "💤", Fate.SKIPPED: "–"}
PARTLY, NOTHING = "½", "·"


class Page(StrEnum):
    TODAY = auto()
    WEEK = auto()
    PAST = auto()


class Show(Press):
    verb = "agenda"
    page: Page


class Tick(Press):
    verb = "tick"
    job_id: RowId
    occurrence: Annotated[int, Field(ge=0, lt=2**33)]  # in epoch seconds


class Untick(Press):
    verb = "untick"
    run_id: RowId


class EveryMorning(Press):
    verb = "mornings"


def today(day: Day, now: datetime, locale: Locale, ticked: Run | None = None) -> Message:
    tr, zone = locale.tr, day.zone
    undone, coming = day.undone[-MOST_UNDONE:], day.coming[:MOST_TODAY]
    left = lines(
        bold(tr("Not done")),
        _more(len(day.undone) - len(undone), locale),
        *(f"{_words(each.source, locale)} ({_moment(each.at, zone, now, locale)})" for each in undone),
    )
    ahead = lines(
        bold(tr("Today")),
        *(_line(each, zone, now, locale) for each in coming),
        _more(len(day.coming) - len(coming), locale),
    )
    text = join("\n\n", [*([left] if undone else []), ahead if coming else tr("Nothing more today.")])
    ticks = [_tick(each, zone, locale) for each in (*undone, *coming) if each.can_be_done]
    ways_on = [
        *([Untick(run_id=ticked.id).button(tr("Undo"))] if ticked else []),
        Show(page=Page.WEEK).button(tr("Week")),
        *([] if day.is_sent_daily else [EveryMorning().button(tr("Send every morning"))]),
    ]
    return _page(text, [*in_rows(ticks[:MOST_TICKS], 2), ways_on])


def week(entries: Iterable[Entry], zone: ZoneInfo, now: datetime, locale: Locale) -> Message:
    text = join("\n\n", _days(entries, zone, now, locale))
    buttons = [
        Show(page=Page.PAST).button(locale.tr("Past week")),
        Show(page=Page.TODAY).button(locale.tr("Today")),
    ]
    return _page(text if text.plain else locale.tr("Nothing is planned."), [buttons])


def past(entries: Iterable[Entry], zone: ZoneInfo, now: datetime, locale: Locale) -> Message:
    text = join("\n\n", _days((each for each in entries if each.fate in MARKS), zone, now, locale))
    back = Show(page=Page.TODAY).button(locale.tr("Today"))
    return _page(text if text.plain else locale.tr("No reminders in the last 7 days."), [[back]])


def record(days: dict[date, list[Fate]], today: date, locale: Locale) -> list[str]:
    """A series at a glance: a line for each week, and a mark for each day from Monday."""
    fates = [fate for day in days.values() for fate in day if fate != Fate.SKIPPED]
    count = plural(
        "Done {done} of {count} time:",
        "Done {done} of {count} times:",
        len(fates),
        done=fates.count(Fate.DONE),
    )
    weeks = []
    for monday in sorted({day - timedelta(days=day.weekday()) for day in days}):
        marks = " ".join(mark(days.get(monday + timedelta(days=later), [])) for later in range(7))
        weeks.append(locale.tr("{marks}  from {day}", marks=marks, day=LocalDay(monday, today)))
    return ["\n" + locale.tr(count), *weeks] if fates else []


def _page(text: Text | str, buttons: Buttons) -> Message:
    """A reminder may hold someone else's words, so a reply brings this to the model as outside text."""
    return Message(text, buttons, Subject(About.JOBS), taint=Taint())


def mark(fates: Sequence[Fate]) -> str:
    counted: set[Fate] = {fate for fate in fates if fate != Fate.SKIPPED} or set(fates)
    if len(counted) > 1:
        return PARTLY if Fate.DONE in counted else MARKS[Fate.LEFT]
    return MARKS.get(counted.pop(), NOTHING) if counted else NOTHING


def _days(entries: Iterable[Entry], zone: ZoneInfo, now: datetime, locale: Locale) -> Iterator[Text]:
    for day, its_entries in groupby(entries, lambda each: each.at.astimezone(zone).date()):
        listed = list(its_entries)
        yield lines(
            bold(locale.value(LocalDay(day, now.astimezone(zone).date()))),
            *(_line(each, zone, now, locale) for each in listed[:MOST_ON_A_DAY]),
            _more(len(listed) - MOST_ON_A_DAY, locale),
        )


def _line(entry: Entry, zone: ZoneInfo, now: datetime, locale: Locale) -> str:
    when = _moment(entry.at, zone, now, locale) if zone == zones.UNKNOWN else _clock(entry, zone, locale)
    words = _words(entry.source, locale)
    if entry.is_frequent:
        return locale.tr("{time} {words}, and often after that", time=when, words=words)
    return f"{MARKS.get(entry.fate, '')} {when} {words}".lstrip()


def _words(source: Job | Run, locale: Locale) -> str:
    """Short enough for a full week to fit into one message."""
    traits, name = kinds.of(source), source.name if isinstance(source, Job) else ""
    whom = f"{shorten(cards.addressee(source, locale), 12)}: " if source.addressee else ""
    if isinstance(source, Job) and source.rotation:  # it names them all, and will call only one
        whom = "🔁 "
    return ("" if traits.takes_nudges else f"{traits.icon} ") + shorten(whom + (name or source.message), 40)


def _moment(at: datetime, zone: ZoneInfo, now: datetime, locale: Locale) -> str:
    if zone == zones.UNKNOWN:
        return cards.time_words(at, zone, now, locale)
    return locale.value(LocalTime(at.replace(second=0), zone, now))


def _clock(entry: Entry, zone: ZoneInfo, locale: Locale) -> str:
    local = entry.at.astimezone(zone)
    return locale.value(time(local.hour, local.minute))


def _more(count: int, locale: Locale) -> str | None:
    return locale.tr(plural("…and {count} more", "…and {count} more", count)) if count > 0 else None


def _tick(entry: Entry, zone: ZoneInfo, locale: Locale) -> Json:
    """One that is to come shows its time, since its job may also have one left undone."""
    shows_time = entry.fate == Fate.COMING and zone != zones.UNKNOWN
    label = f"✓ {_clock(entry, zone, locale)} " if shows_time else "✓ "
    press = Tick(job_id=entry.job_id, occurrence=int(entry.at.timestamp()))
    return press.button(label + shorten(entry.source.message, 24))
