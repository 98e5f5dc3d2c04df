"""An owner's pages: the bot's health, and who may use it. They show no chat's words."""

from aiohttp import web

from bot.i18n.wording import wording
from bot.services import access, budget, health
from bot.services.access import Owner
from bot.telegram.outbox import Message
from bot.views import access as views
from bot.web import charts
from bot.web.paging import Paging
from bot.web.routes import Routes
from bot.web.visit import Visit
from scheduler.phrases import Refusal
from storage.models import Chat, Roll

TROUBLES_SHOWN, CHATS_SHOWN = 20, 40

routes = Routes()


@routes.page("/owner")
def show_health(visit: Visit) -> web.Response:
    tx, owner, paging = visit.tx, _owner(visit), Paging.of(visit, TROUBLES_SHOWN)
    days = health.days(tx, owner)
    return visit.page(
        "owner/health.html",
        asking=access.count(tx, owner, Roll.ASKED),
        usage=budget.bot_usage(tx),
        days=days,
        tokens=charts.of_counts([day.tokens for day in days], visit.locale),
        lateness=charts.of_seconds([day.longest_delay for day in days], visit.locale),
        queues=health.queues(tx, owner),
        troubles=health.troubles(tx, owner, paging.size, paging.skip),
        trouble_count=health.count_troubles(tx, owner),
        number=wording(visit.locale.language).number,
        name_of=views.name,
        paging=paging,
    )


@routes.page("/owner/access")
def show_access(visit: Visit) -> web.Response:
    tx, owner, paging = visit.tx, _owner(visit), Paging.of(visit, CHATS_SHOWN)
    counts = {roll: access.count(tx, owner, roll) for roll in Roll}
    first = Roll.ASKED if counts[Roll.ASKED] else Roll.ALLOWED
    roll, words = next((roll for roll in Roll if roll == visit.text("roll")), first), visit.text("q")
    if words:
        found = access.search(tx, owner, words, paging.size)
    else:
        found = access.listed(tx, owner, roll, paging.size, paging.skip)
    return visit.page(
        "owner/access.html",
        asking=counts[Roll.ASKED],
        counts=counts,
        roll=roll,
        words=words,
        chats=found,
        owners=access.owners(tx, visit.settings),
        name_of=views.name,
        paging=paging,
    )


@routes.form("/owner/allow", again=show_access)
def allow(visit: Visit) -> web.Response:
    owner = _owner(visit)
    chat = _named(visit, owner)
    groups = access.allow(visit.tx, owner, chat)
    return _decided(visit, views.allowed(chat, groups, visit.locale))


@routes.form("/owner/revoke", again=show_access)
def revoke(visit: Visit) -> web.Response:
    owner = _owner(visit)
    chat = _named(visit, owner)
    groups = access.revoke(visit.tx, owner, chat)
    return _decided(visit, views.revoked(chat, groups, visit.locale, names_groups=False))


def _owner(visit: Visit) -> Owner:
    return access.as_owner(visit.tx, visit.settings, visit.person_id)


def _named(visit: Visit, owner: Owner) -> Chat:
    if not (chat := access.named(visit.tx, owner, visit.text("who"))):
        raise Refusal("I can't tell who that is. Search for them, or give their numeric id.")
    return chat


def _decided(visit: Visit, outcome: Message) -> web.Response:
    roll = next((roll for roll in Roll if roll == visit.text("roll")), "")
    return visit.redirect(f"/owner/access?roll={roll}", outcome.parts()[0].plain)
