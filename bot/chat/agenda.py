"""/today, its ticks, and having it sent on a schedule."""

from datetime import UTC, datetime, time, timedelta

from bot.dialogue import answers, reading, scheduling, zones
from bot.dialogue.scene import Scene
from bot.views import agenda as views
from bot.views import cards
from bot.views.agenda import EveryMorning, Page, Show, Tick, Untick
from scheduler import agenda, jobs, reminders
from scheduler.jobs import Draft
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.schedules import Calendar, Schedule
from storage.models import Kind, Run

MORNING = time(8)


def command(scene: Scene) -> None:
    event = scene.event
    if not event.text:
        _today(scene)
    elif not reading.is_only_time(scene, event.text):
        raise Refusal('Send /today alone, or with a schedule such as "weekdays at 7:30" to get it then.')
    elif read := reading.settle(scene, reading.read(scene, event.text, event.answers)):
        assert read.schedule
        _subscribe(scene, read.schedule, [*map(scene.locale.tr, read.assumed)])


def show(scene: Scene, press: Show) -> None:
    tx, zone = scene.tx, scene.zone or UNKNOWN
    today, week = tx.now.astimezone(zone).date(), timedelta(days=7)
    if press.page == Page.WEEK:
        ahead = agenda.coming(tx, scene.chat, tx.now, agenda.midnight(today + week, zone))
        scene.show(views.week(ahead, zone, tx.now, scene.locale))
    elif press.page == Page.PAST:
        end = today + timedelta(days=1)
        behind = agenda.recorded(
            tx, scene.chat, agenda.midnight(end - week, zone), agenda.midnight(end, zone)
        )
        scene.show(views.past(behind, zone, tx.now, scene.locale))
    else:
        _today(scene)


def tick(scene: Scene, press: Tick) -> None:
    done = reminders.tick(scene.tx, scene.actor, press.job_id, datetime.fromtimestamp(press.occurrence, UTC))
    answers.restate(scene.tx, scene.chat, done)
    scene.tell(scene.locale.tr("✓ Done"))
    _today(scene, done[-1])


def untick(scene: Scene, press: Untick) -> None:
    answers.restate(scene.tx, scene.chat, reminders.undo(scene.tx, scene.actor, press.run_id))
    _today(scene)


def every_morning(scene: Scene, _: EveryMorning) -> None:
    if existing := jobs.listing(scene.tx, scene.chat, kind=Kind.AGENDA):
        scene.send(cards.card(existing[0], scene.tx.now, scene.locale))
    elif not scene.zone:
        zones.ask_first(scene)
    else:
        note = scene.locale.tr("Reply with another time to move it.")
        _subscribe(scene, Calendar((MORNING,), scene.zone), [note])


def _today(scene: Scene, ticked: Run | None = None) -> None:
    day = agenda.day(scene.tx, scene.chat, scene.zone or UNKNOWN)
    scene.show(views.today(day, scene.tx.now, scene.locale, ticked))


def _subscribe(scene: Scene, schedule: Schedule, notes: list[str]) -> None:
    scheduling.add(scene, Draft(schedule, scene.locale.tr("The day's agenda"), Kind.AGENDA), notes=notes)
