"""Changing a check-in and its roster. The operations check who may, and the chat's card follows."""

from datetime import timedelta
from typing import TypeVar

from aiohttp import web

from bot.dialogue import rescheduling
from bot.dialogue.checkins import admin_orders, announcing
from bot.dialogue.scene import Setup
from bot.web import team
from bot.web.routes import Routes
from bot.web.visit import Visit
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.checkins import roster, settings
from scheduler.checkins.notices import Notice
from scheduler.checkins.settings import Change
from scheduler.phrases import Refusal
from scheduler.reader import checkins as checkin_words
from scheduler.schedules import Schedule
from storage.identity import ONLY_ROW, Identity
from storage.models import CheckIn

T = TypeVar("T")

VERBS = {"pause": jobs.Verb.PAUSE, "resume": jobs.Verb.RESUME}
MEMBER_OPERATIONS = {"join": roster.join, "remove": roster.leave, "unblock": roster.clear_blocker}

routes = Routes()


@routes.page("/team/{job_id}/settings")
def show(visit: Visit) -> web.Response:
    actor, checkin = team.opened(visit)
    jobs.require_control(actor, checkin.job)
    return team.page(visit, "team/settings.html", actor, checkin)


@routes.form("/team/{job_id}/questions", again=show)
def change_questions(visit: Visit) -> web.Response:
    actor, checkin = team.opened(visit)
    wanted = Change(questions=checkin_words.read_questions(visit.text("questions")))
    return _saved(visit, actor, checkin, settings.change(visit.tx, actor, checkin, wanted))


@routes.form("/team/{job_id}/schedule", again=show)
def change_schedule(visit: Visit) -> web.Response:
    actor, checkin = team.opened(visit)
    jobs.require_control(actor, checkin.job)
    said = checkin_words.split_schedule(visit.text("when"))
    own_time = said.own_time or bool(visit.text("own_time"))
    digest = said.digest_time or (visit.text("digest") if own_time else "")
    minutes = min(visit.number("minutes"), 10**6)
    has_window = "minutes" in visit.fields and not own_time and minutes != checkin.window_seconds // 60
    wanted = Change(
        schedule=_schedule(visit, checkin, said.time_words) if said.time_words.strip() else None,
        own_time=own_time,
        window=timedelta(minutes=minutes) if has_window else None,
        digest_time=admin_orders.read_clock(digest) if digest else None,
    )
    return _saved(visit, actor, checkin, settings.change(visit.tx, actor, checkin, wanted))


@routes.form("/team/{job_id}/options", again=show)
def change_options(visit: Visit) -> web.Response:
    tx, (actor, checkin) = visit.tx, team.opened(visit)
    notices = [
        *settings.sum_up_weeks(tx, actor, checkin, is_on=bool(visit.text("weekly"))),
        *settings.pin_digests(tx, actor, checkin, is_on=bool(visit.text("pin"))),
        *settings.keep_holidays(tx, actor, checkin, visit.text("holidays")),
    ]
    return _saved(visit, actor, checkin, notices)


@routes.form("/team/{job_id}/state", again=show)
def pause_or_resume(visit: Visit) -> web.Response:
    actor, checkin = team.opened(visit)
    return _saved(
        visit, actor, checkin, settings.change_state(visit.tx, actor, checkin, _chosen(visit, VERBS))
    )


@routes.form("/team/{job_id}/people/{person_id}/place", again=team.by_person)
def change_place(visit: Visit) -> web.Response:
    actor, checkin = team.opened(visit)
    who, operation = team.person_in(visit, actor, checkin), _chosen(visit, MEMBER_OPERATIONS)
    notices = operation(visit.tx, actor, checkin, who)
    return _saved(
        visit, actor, checkin, notices, "people" if operation is roster.leave else f"people/{who.id}"
    )


@routes.form("/team/{job_id}/people/{person_id}/days", again=team.by_person)
def change_days(visit: Visit) -> web.Response:
    tx, (actor, checkin) = visit.tx, team.opened(visit)
    who = team.person_in(visit, actor, checkin)
    if not (weekdays := [day for day in range(7) if visit.text(f"day{day}")]):
        raise Refusal("Choose at least one day of the week.")
    notices = roster.work_on(tx, actor, checkin, who, weekdays)
    if back_on := team.day_in(visit, "back_on"):
        notices += roster.go_away(tx, actor, checkin, who, back_on)
    elif visit.text("was_away"):
        notices += roster.join(tx, actor, checkin, who)
    return _saved(visit, actor, checkin, notices, f"people/{who.id}")


def _chosen(visit: Visit, operations: dict[str, T]) -> T:
    if visit.text("verb") not in operations:
        raise web.HTTPBadRequest
    return operations[visit.text("verb")]


def _schedule(visit: Visit, checkin: CheckIn, words: str) -> Schedule:
    """A form cannot hold a conversation, so what the chat would ask comes back as a refusal."""
    read = rescheduling.amended(checkin.job, [words], visit.tx.now, visit.zone, visit.locale.language)
    if read.has_time and checkin_words.says_only_schedule(read.message):
        if read.question:
            raise Refusal("{question} Say it in full, and save again.", question=read.question.text)
        if read.schedule:
            return read.schedule
    raise Refusal('I couldn\'t read that as a schedule. Say it like "weekdays at 9:30".')


def _saved(
    visit: Visit, actor: Actor, checkin: CheckIn, notices: list[Notice], page: str = "settings"
) -> web.Response:
    setup = Setup(visit.settings, visit.tx.get_one(Identity, ONLY_ROW).username, hears_everything=False)
    announcing.announce(visit.tx, setup, actor.chat, notices)
    return visit.redirect(f"{team.address(checkin)}/{page}", visit.locale.tr("Saved."))
