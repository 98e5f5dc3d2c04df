"""The day, the week and the month, with what is left undone on top."""

from calendar import Calendar
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from operator import attrgetter

from aiohttp import web
from babel.dates import format_skeleton

from bot.dialogue import answers
from bot.web.rendering import address
from bot.web.routes import Routes
from bot.web.scope import Scope
from bot.web.visit import Visit
from scheduler import agenda, glimpses, reminders
from scheduler.agenda import Entry
from scheduler.phrases import LocalDay
from scheduler.schedules.clock import LAST_YEAR, midnight

routes = Routes()

SHOWN_A_DAY = {"day": 500, "week": 12, "month": 3}
MOST_UNDONE = 20
LATEST_SECOND = 2**33


@routes.page("/")
def show(visit: Visit) -> web.Response:
    scope, anchor = Scope.of(visit), _anchor(visit)
    view = visit.text("view") if visit.text("view") in SHOWN_A_DAY else "week"
    days, before, after = _period(view, anchor)
    undone = [
        Entry(run.due_at, run)
        for actor in scope.shown
        for run in agenda.undone(visit.tx, actor.chat)
        if scope.has(run)
    ]
    chats = [actor.chat for actor in scope.shown]
    return visit.page(
        "calendar.html",
        scope=scope,
        view=view,
        anchor=anchor,
        before=before,
        after=after,
        title=_title(visit, view, anchor, days),
        days=glimpses.by_day(visit.tx, chats, days, visit.zone, SHOWN_A_DAY[view], scope.has),
        undone=sorted(undone, key=attrgetter("at"), reverse=True)[:MOST_UNDONE],
        undone_count=len(undone),
    )


@routes.form("/done/{chat_id}", again=show)
def tick(visit: Visit) -> web.Response:
    actor, due_at = visit.actor(visit.number("chat_id")), min(visit.number("at"), LATEST_SECOND)
    done = reminders.tick(visit.tx, actor, visit.number("job"), datetime.fromtimestamp(due_at, UTC))
    answers.restate(visit.tx, actor.chat, done)
    return _back(visit, ticked=done[-1].id, ticked_in=actor.chat.id)


@routes.form("/undone/{chat_id}", again=show)
def untick(visit: Visit) -> web.Response:
    actor = visit.actor(visit.number("chat_id"))
    answers.restate(visit.tx, actor.chat, reminders.undo(visit.tx, actor, visit.number("run")))
    return _back(visit)


def _back(visit: Visit, **more: int) -> web.Response:
    kept = {name: visit.text(name) for name in ("view", "day", "chat")}
    return visit.redirect(address("/", **kept, **more))


def _anchor(visit: Visit) -> date:
    with suppress(ValueError):
        if 2000 <= (day := date.fromisoformat(visit.text("day"))).year < LAST_YEAR:
            return day
    return visit.today


def _period(view: str, anchor: date) -> tuple[list[date], date, date]:
    """Its days, and a day in each of the periods beside it. A week begins with the day asked for."""
    if view == "month":
        weeks = Calendar().monthdatescalendar(anchor.year, anchor.month)
        first = anchor.replace(day=1)
        return [day for week in weeks for day in week], first - timedelta(1), first + timedelta(31)
    length = 7 if view == "week" else 1
    days = [anchor + timedelta(later) for later in range(length)]
    return days, anchor - timedelta(length), anchor + timedelta(length)


def _title(visit: Visit, view: str, anchor: date, days: Sequence[date]) -> str:
    if view == "month":
        month = format_skeleton("yMMMM", midnight(anchor, visit.zone), locale=visit.locale.language)
        return month[:1].upper() + month[1:]
    ends = dict.fromkeys((days[0], days[-1]))
    return " – ".join(visit.locale.value(LocalDay(day, visit.today)) for day in ends)
