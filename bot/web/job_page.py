"""One job: what it says and when, its controls, its runs and its record."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from aiohttp import web

from bot.dialogue import rescheduling
from bot.views import cards
from bot.web import job_list, sentences
from bot.web.routes import Routes
from bot.web.visit import Visit
from scheduler import agenda, jobs, kinds, runs
from scheduler.actor import Actor
from scheduler.jobs import Change, Verb, breaks
from scheduler.phrases import Refusal
from scheduler.reader import Reading
from scheduler.schedules.units import DAY, MINUTE
from storage.models import Job, JobState

routes = Routes()

RUNS_SHOWN = 30

PATH = "/jobs/{chat_id}/{number}"


@routes.page(PATH)
def show(visit: Visit) -> web.Response:
    tx, actor, number = visit.tx, visit.actor(visit.number("chat_id")), visit.number("number")
    recent = runs.history(tx, actor.chat, RUNS_SHOWN, number)
    try:
        job = jobs.numbered(tx, actor.chat, number)
    except Refusal:
        if not recent:
            raise
        return visit.page("job.html", actor=actor, job=None, recent=recent)  # it has finished
    if kinds.of(job).has_rounds:
        return visit.redirect(f"/team/{job.id}")
    record = agenda.record(tx, job)
    mondays = sorted({day - timedelta(day.weekday()) for day in record})
    return visit.page(
        "job.html",
        actor=actor,
        job=job,
        recent=recent,
        record=record,
        weeks=[[monday + timedelta(later) for later in range(7)] for monday in mondays],
        may_change=jobs.may_control(actor, job),
        is_stopped=job.state != JobState.ACTIVE or bool(breaks.current(job, tx.now)),
        is_series=jobs.is_series(job),
        **_reading(visit, actor, job),
    )


@routes.query(f"{PATH}/reading")
def preview(visit: Visit) -> web.Response:
    return visit.page("reading.html", **_reading(visit, *_find(visit)))


@routes.form(PATH, again=show)
def edit(visit: Visit) -> web.Response:
    actor, job = _find(visit)
    if kinds.of(job).has_rounds:  # it has rules and a page of its own
        raise web.HTTPNotFound
    wanted, nudge = Change(message=visit.text("message"), name=visit.text("name")), visit.text("nudge")
    if nudge != str(round((job.nudge_seconds or 0) / MINUTE) or ""):
        if nudge not in ("", "0") and not 0 < visit.number("nudge") * MINUTE <= DAY:
            raise Refusal(
                "Give the minutes between nudges as a whole number, up to {most:,}.", most=DAY // MINUTE
            )
        wanted = replace(wanted, nudge_seconds=visit.number("nudge") * MINUTE)
    if visit.text("sentence"):
        read = sentences.settled(visit, _read(visit, actor, job))
        nudge_seconds = read.nudge_seconds or wanted.nudge_seconds
        wanted = replace(wanted, schedule=read.schedule, recurring=True, nudge_seconds=nudge_seconds)
    jobs.change(visit.tx, actor, job, wanted)
    return visit.redirect(_address(job), visit.locale.tr("Saved."))


@routes.form(f"{PATH}/act", again=show)
def act(visit: Visit) -> web.Response:
    actor, job = _find(visit)
    if visit.text("action") not in set(Verb):
        raise web.HTTPBadRequest
    action = Verb(visit.text("action"))
    jobs.apply(visit.tx, actor, job, action, visit.number("at"))
    if action == Verb.REMOVE:
        return job_list.removed(visit, [job])
    return visit.redirect(_address(job), cards.note_on(job, action, visit.locale))


def _find(visit: Visit) -> tuple[Actor, Job]:
    actor = visit.actor(visit.number("chat_id"))
    return actor, jobs.numbered(visit.tx, actor.chat, visit.number("number"))


def _address(job: Job) -> str:
    return PATH.format(chat_id=job.chat_id, number=job.number)


def _reading(visit: Visit, actor: Actor, job: Job) -> dict[str, Any]:
    try:
        return sentences.shown(visit, actor, _read(visit, actor, job) if visit.text("sentence") else None)
    except Refusal as refusal:
        return sentences.shown(visit, actor, None, refusal.phrase)


def _read(visit: Visit, actor: Actor, job: Job) -> Reading:
    words, language = [visit.text("sentence"), *sentences.answers(visit)], visit.locale.language
    read = rescheduling.amended(job, words, visit.tx.now, visit.zone_in(actor), language, strict=True)
    return replace(read, message="")
