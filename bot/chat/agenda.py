"""/today, its ticks, and having it sent on a schedule."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from bot.dialogue import answers, reading, scheduling, zones
from bot.dialogue.scene import Scene
from bot.views import agenda as views
from bot.views import cards
from bot.views.agenda import EveryMorning, Page, Show, Tick, Untick
from scheduler import agenda, jobs, reminders
from scheduler.jobs import Draft
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.reader import parts
from scheduler.schedules import Calendar, Schedule
from scheduler.schedules.clock import midnight
from storage.models import Kind, Run

MORNING = time(8)
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)


def command(scene: Scene) -> None:
    event = scene.event
    if not event.text:
        show_today(scene)
    elif days := parts.days(event.text, scene.tx.now, scene.zone or UNKNOWN):
        show_days(scene, days)
    elif not (reading.is_only_time(scene, event.text) and reading.read(scene, event.text).schedule):
        raise Refusal('Send /today alone, with a day, or with a schedule such as "weekdays at 7:30".')
    elif read := reading.settle(scene, reading.read(scene, event.text, event.answers)):
        assert read.schedule
        _subscribe(scene, read.schedule, [*map(scene.locale.tr, read.assumed)])


def show(scene: Scene, press: Show) -> None:
    tx, zone = scene.tx, scene.zone or UNKNOWN
    today = tx.now.astimezone(zone).date()
    if press.page == Page.WEEK:
        _ahead(scene, today, WEEK)
    elif press.page == Page.PAST:
        end = today + DAY
        behind = agenda.recorded(tx, scene.chat, midnight(end - WEEK, zone), midnight(end, zone))
        scene.show(views.past(behind, zone, tx.now, scene.locale))
    else:
        show_today(scene)


def tick(scene: Scene, press: Tick) -> None:
    done = reminders.tick(scene.tx, scene.actor, press.job_id, datetime.fromtimestamp(press.occurrence, UTC))
    answers.restate(scene.tx, scene.chat, done)
    scene.tell(scene.locale.tr("✓ Done"))
    show_today(scene, done[-1])


def untick(scene: Scene, press: Untick) -> None:
    answers.restate(scene.tx, scene.chat, reminders.undo(scene.tx, scene.actor, press.run_id))
    show_today(scene)


def every_morning(scene: Scene, _: EveryMorning) -> None:
    if existing := jobs.listing(scene.tx, scene.chat, kind=Kind.AGENDA):
        scene.send(cards.card(existing[0], scene.tx.now, scene.locale))
    elif not scene.zone:
        zones.ask_first(scene)
    else:
        note = scene.locale.tr("Reply with another time to move it.")
        _subscribe(scene, Calendar((MORNING,), scene.zone), [note])


def show_today(scene: Scene, ticked: Run | None = None) -> None:
    day = agenda.day(scene.tx, scene.chat, scene.zone or UNKNOWN)
    scene.show(views.today(day, scene.tx.now, scene.locale, ticked))


def show_days(scene: Scene, days: Sequence[date]) -> None:
    _ahead(scene, days[0], min(days[-1] - days[0] + DAY, WEEK))


def _ahead(scene: Scene, first: date, length: timedelta) -> None:
    now, zone = scene.tx.now, scene.zone or UNKNOWN
    start, end = max(now, midnight(first, zone)), midnight(first + length, zone)
    scene.show(views.week(agenda.coming(scene.tx, scene.chat, start, end), zone, now, scene.locale))


def _subscribe(scene: Scene, schedule: Schedule, notes: list[str]) -> None:
    scheduling.add(scene, Draft(schedule, scene.locale.tr("The day's agenda"), Kind.AGENDA), notes=notes)
