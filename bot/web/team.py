"""Looking at check-ins: rounds by day and by person, who takes part, and search."""

import re
from datetime import date
from typing import NamedTuple

from aiohttp import web

from bot.services import groups
from bot.views import cards
from bot.views.checkins import card
from bot.web.paging import Paging
from bot.web.routes import Routes
from bot.web.visit import Visit
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.checkins import archive, finding, history, overview
from scheduler.checkins.roster import Who
from scheduler.phrases import Refusal
from storage.models import CheckIn, Job, Member, Presence, Round

ANSWERS_SHOWN = 25
ROUNDS_LISTED = 7
GRID_ROUNDS, GRID_PEOPLE = 20, 30

routes = Routes()


class Summary(NamedTuple):
    checkin: CheckIn
    rule: str
    latest: list[archive.Headcount]
    members: int
    blocked: int


@routes.page("/team")
def index(visit: Visit) -> web.Response:
    tx = visit.tx

    def summary(checkin: CheckIn) -> Summary:
        latest = archive.headcounts(tx, archive.rounds(tx, checkin, ROUNDS_LISTED))
        members, blocked = finding.roster_size(tx, checkin), len(history.blocked(tx, checkin.job_id))
        return Summary(checkin, cards.rule(checkin.job, visit.locale), latest, members, blocked)

    checkins = [checkin for actor in visit.actors() for checkin in finding.in_topic(tx, actor.chat, None)]
    return visit.page("team/index.html", summaries=[*map(summary, checkins)], states=cards.STATES)


@routes.page("/team/{job_id}")
def by_day(visit: Visit) -> web.Response:
    tx, (actor, checkin), paging = visit.tx, opened(visit), Paging.of(visit, ANSWERS_SHOWN)
    held = archive.headcounts(tx, archive.rounds(tx, checkin, ROUNDS_LISTED, _last_day(visit, checkin)))

    if not held:
        return page(visit, "team/no_rounds.html", actor, checkin)
    round_ = held[0].round
    return page(
        visit,
        "team/round.html",
        actor,
        checkin,
        shown=held[0],
        earlier=held[1:],
        later=archive.day_after(tx, checkin, round_.day),
        entries=archive.of_round(tx, actor, round_, paging.size, paging.skip),
        silent=archive.absent(tx, round_, Presence.AWAITED),
        away=archive.absent(tx, round_, Presence.AWAY),
        blocked=history.blocked(tx, checkin.job_id),
        paging=paging,
    )


@routes.page("/team/{job_id}/people")
def grid(visit: Visit) -> web.Response:
    tx, (actor, checkin), paging = visit.tx, opened(visit), Paging.of(visit, GRID_PEOPLE)
    found = archive.rounds(tx, checkin, GRID_ROUNDS + 1, _last_day(visit, checkin))
    held: list[Round] = [*reversed(found[:GRID_ROUNDS])]
    return page(
        visit,
        "team/grid.html",
        actor,
        checkin,
        rounds=held,
        earlier=found[-1].day if found[GRID_ROUNDS:] else None,
        later=archive.day_after(tx, checkin, held[-1].day, GRID_ROUNDS) if held else None,
        rows=archive.participation(tx, held, archive.members(tx, checkin, paging.size, paging.skip)),
        size=finding.roster_size(tx, checkin),
        is_in=bool(tx.get(Member, (checkin.job_id, visit.person_id))),
        paging=paging,
    )


@routes.page("/team/{job_id}/people/{person_id}")
def by_person(visit: Visit) -> web.Response:
    tx, (actor, checkin), paging = visit.tx, opened(visit), Paging.of(visit, ANSWERS_SHOWN)
    who = person_in(visit, actor, checkin)
    entries = archive.of_person(tx, actor, checkin, who.id, paging.size + 1, paging.skip)
    return page(
        visit,
        "team/person.html",
        actor,
        checkin,
        who=who,
        member=tx.get(Member, (checkin.job_id, who.id)),
        entries=entries[: paging.size],
        has_more=len(entries) > paging.size,
        paging=paging,
    )


@routes.page("/team/{job_id}/search")
def search(visit: Visit) -> web.Response:
    tx, (actor, checkin), words = visit.tx, opened(visit), visit.text("q")
    found = archive.search(tx, actor, checkin, words, ANSWERS_SHOWN, visit.number("after")) if words else None
    hits = re.compile(f"({'|'.join(map(re.escape, words.split()))})", re.IGNORECASE)
    return page(visit, "team/search.html", actor, checkin, words=words, found=found, hits=hits)


def opened(visit: Visit) -> tuple[Actor, CheckIn]:
    """The check-in in the address, and the visitor in its group."""
    if not (job := visit.tx.get(Job, visit.number("job_id"))):
        raise Refusal(groups.NOT_INSIDE)  # as for another group's, so that ids tell nothing
    actor = visit.actor(job.chat_id)
    visit.tx.expire(job)  # it was read before its chat was locked
    return actor, finding.by_id(visit.tx, actor.chat, visit.number("job_id"))


def person_in(visit: Visit, actor: Actor, checkin: CheckIn) -> Who:
    """The person in the address: the visitor, a member, or someone who has answered."""
    tx, person_id = visit.tx, visit.number("person_id")
    if member := tx.get(Member, (checkin.job_id, person_id)):
        return Who(person_id, member.name, member.username)
    if person_id == actor.id:
        return Who.acting(actor)
    if latest := archive.of_person(tx, actor, checkin, person_id, 1, 0):
        return Who(person_id, latest[0].name)
    raise Refusal("That person has no part in this check-in.")


def day_in(visit: Visit, field: str) -> date | None:
    try:
        return date.fromisoformat(visit.text(field)) if visit.text(field) else None
    except ValueError:
        raise Refusal("That is not a date.") from None


def page(visit: Visit, template: str, actor: Actor, checkin: CheckIn, **values: object) -> web.Response:
    """With what every page of a check-in has in its heading."""
    state = overview.of(visit.tx, checkin) if jobs.is_readable(checkin.job) else None
    return visit.page(
        template,
        200,
        checkin=checkin,
        home=address(checkin),
        is_admin=actor.is_admin,
        rule=cards.rule(checkin.job, visit.locale),
        state=state,
        today=state.today if state else visit.today,
        card=card,
        **values,
    )


def _last_day(visit: Visit, checkin: CheckIn) -> date:
    """The day that was asked for, but none before the first round."""
    return max(day_in(visit, "day") or date.max, archive.day_after(visit.tx, checkin, date.min) or date.min)


def address(checkin: CheckIn) -> str:
    return f"/team/{checkin.job_id}"
