"""The box that takes a sentence: its reading while it is typed, and the jobs that it asks for."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from aiohttp import web

from bot.views import cards
from bot.web.routes import Routes
from bot.web.scope import Scope
from bot.web.visit import Visit
from scheduler import jobs, sentences
from scheduler.actor import Actor
from scheduler.phrases import Phrase, Refusal, plural
from scheduler.reader import Reading
from scheduler.sentences import MOST_ANSWERS, Circumstances
from storage.models import Kind

routes = Routes()

TIMES_SHOWN = 4
NO_ZONE = Phrase("Set your time zone in Settings first, so that I know when you mean.")
NOT_YET = Phrase("Nothing is saved yet, since I am not sure of the time.")


@routes.query("/jobs/reading")
def preview(visit: Visit) -> web.Response:
    actor = visit.actor(visit.number("where") or None)
    values = shown(visit, actor, _read(visit, actor) if visit.text("sentence") else None)
    if visit.text("live"):
        return visit.page("reading.html", **values)
    return visit.page("new_job.html", scope=Scope.of(visit), **values)


@routes.form("/jobs/new", again=preview)
def add(visit: Visit) -> web.Response:
    actor = visit.actor(visit.number("where") or None)
    reading = settled(visit, _read(visit, actor))
    kind = Kind.TASK if visit.text("kind") == Kind.TASK and visit.settings.has_model else Kind.REMINDER
    whom = sentences.addressee(actor, reading, visit.text("sentence"), {})
    unnamed = "" if kind == Kind.TASK else visit.locale.tr("Reminder")
    added = [
        jobs.add(visit.tx, actor, replace(draft, message=draft.message or unnamed))
        for draft in sentences.drafts(reading, kind, whom)
    ]
    told = plural("Added {count} job.", "Added {count} jobs.", len(added))
    guesses = () if visit.text("other") else reading.assumed  # it may have been sent with no preview
    notice = " ".join(map(visit.locale.tr, [told, *guesses]))
    return visit.redirect("/jobs" if reading.items else f"/jobs/{actor.chat.id}/{added[0].number}", notice)


def answers(visit: Visit) -> list[str]:
    """The choices made about the sentence. They lapse when it is changed."""
    is_same = visit.text("answered") == visit.text("sentence")
    return visit.fields.getall("answer", [])[:MOST_ANSWERS] if is_same else []


def settled(visit: Visit, reading: Reading) -> Reading:
    """The reading with the schedule that was chosen, unless something has to be asked first."""
    if reading.needs_zone:
        raise Refusal(NO_ZONE)
    if not reading.schedule or (visit.text("other") and visit.text("answered") != visit.text("sentence")):
        raise Refusal(NOT_YET)
    others = dict(enumerate(reading.others, 1))
    return replace(reading, schedule=others.get(visit.number("other"), reading.schedule))


def shown(
    visit: Visit, actor: Actor, reading: Reading | None, problem: Phrase | None = None
) -> dict[str, Any]:
    """The values of reading.html."""
    lines: list[tuple[Reading, str, list[datetime]]] = []
    if reading and reading.needs_zone:
        problem = NO_ZONE
    elif reading and reading.schedule:
        try:
            lines = [_line(visit, actor, each) for each in reading.items or [reading]]
        except Refusal as refusal:
            problem = refusal.phrase
    return {"reading": reading, "lines": lines, "problem": problem, "answers": answers(visit)}


def _line(visit: Visit, actor: Actor, reading: Reading) -> tuple[Reading, str, list[datetime]]:
    schedule = reading.schedule
    assert schedule
    times = [jobs.check(schedule, actor.limits, visit.tx.now)]
    while len(times) < TIMES_SHOWN and (following := schedule.next_after(times[-1])):
        times.append(following)
    return reading, cards.schedule_words(schedule, visit.locale), times


def _read(visit: Visit, actor: Actor) -> Reading:
    zone, text, language = visit.zone_in(actor), visit.text("sentence"), visit.locale.language
    said = Circumstances(actor.chat, visit.tx.now, zone, language, tuple(answers(visit)), asks_for_a_job=True)
    reading = said.read_rotation(text) or said.read(text)
    return replace(reading, needs_zone=reading.needs_zone and not zone)
