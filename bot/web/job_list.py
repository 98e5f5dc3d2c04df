"""A person's jobs across their chats: searching them, and changing several at once."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from aiohttp import web

from bot.dialogue.scene import row_id
from bot.web.rendering import address
from bot.web.routes import Routes
from bot.web.scope import Scope
from bot.web.visit import Visit
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.jobs import Verb, orders, searching
from scheduler.jobs.orders import Order
from scheduler.phrases import Refusal, plural
from scheduler.schedules.clock import check_year, midnight
from storage import chats
from storage.models import Break, Job

routes = Routes()

PAGE = 50


@routes.page("/jobs")
def show(visit: Visit) -> web.Response:
    scope = Scope.of(visit)
    found = [job for actor in scope.shown for job in jobs.search(visit.tx, actor.chat, visit.text("words"))]
    found = searching.soonest_first(filter(scope.has, found))
    last = max(0, len(found) - 1) // PAGE
    page = min(visit.number("page"), last)
    listed = found[page * PAGE : (page + 1) * PAGE]
    return visit.page("jobs.html", scope=scope, listed=listed, total=len(found), page=page, last=last)


@routes.form("/jobs", again=show)
def change(visit: Visit) -> web.Response:
    order, changed, asked = _order(visit), list[Job](), 0
    for actor, chosen in _chosen(visit):
        affected = orders.affected(visit.tx, actor, order, chosen)
        orders.carry_out(visit.tx, actor, order, affected)
        changed, asked = changed + affected, asked + len(chosen)
    if not changed:
        raise Refusal("Nothing was changed. Tick jobs that you may change, and to which that applies.")
    if order.verb == Verb.REMOVE:
        return removed(visit, changed)
    notice = plural(
        "Changed {changed} of {count} job.", "Changed {changed} of {count} jobs.", asked, changed=len(changed)
    )
    return visit.redirect(_back(visit), visit.locale.tr(notice))


@routes.form("/jobs/restore", again=show)
def restore(visit: Visit) -> web.Response:
    for actor, chosen in _chosen(visit, removed_too=True):
        orders.undo(visit.tx, actor, Order(Verb.REMOVE), chosen)
    return visit.redirect(_back(visit), visit.locale.tr("Restored."))


def removed(visit: Visit, gone: list[Job]) -> web.Response:
    """Back to the list, with the way to undo it."""
    return visit.redirect(_back(visit, removed=[f"{job.chat_id}-{job.id}" for job in gone]))


def _back(visit: Visit, **more: object) -> str:
    return address("/jobs", **{name: visit.text(name) for name in ("words", "chat", "page")}, **more)


def _order(visit: Visit) -> Order:
    try:
        [verb] = [each for each in orders.VERBS if each == visit.text("verb")]
        until = date.fromisoformat(visit.text("until")) if visit.text("until") else None
    except ValueError:
        raise Refusal("That request could not be read.") from None
    if verb != Verb.PAUSE or not until:
        return Order(verb)
    if until <= visit.today:
        raise Refusal("That time has passed.")
    check_year(until.year)
    return Order(verb, (Break(visit.tx.now, midnight(until, visit.zone)),))


def _chosen(visit: Visit, *, removed_too: bool = False) -> Iterator[tuple[Actor, list[Job]]]:
    """The ticked jobs of each chat. A tick's value is its chat's id and its job's."""
    ticks = set(visit.fields.getall("job", []))
    if len(ticks) > PAGE:
        raise web.HTTPBadRequest
    ids = defaultdict(list)
    for chat_id, _, job_id in (tick.partition("-") for tick in sorted(ticks)):
        ids[row_id(chat_id)].append(row_id(job_id))
    chats.lock_all(visit.tx, ids)
    for actor in [visit.actor(chat_id) for chat_id in ids]:
        yield (
            actor,
            [jobs.by_id(visit.tx, actor.chat, id_, removed_too=removed_too) for id_ in ids[actor.chat.id]],
        )
