"""A person's settings, what is remembered of them, and the address of their calendar feed."""

from datetime import time
from zoneinfo import ZoneInfo

from aiohttp import web

from bot.i18n import locale_of
from bot.i18n.wording import LANGUAGES
from bot.services import memory, preferences, zones
from bot.telegram.text import shorten
from bot.views import zones as zone_views
from bot.web.routes import Routes
from bot.web.visit import Visit
from scheduler import days_off, habits
from scheduler.actor import Actor
from scheduler.phrases import Refusal
from scheduler.places.zones import find_places
from storage import web_keys
from storage.web_keys import Purpose

routes = Routes()

LONGEST_PLACE = 100


@routes.page("/settings")
def show(visit: Visit) -> web.Response:
    return _page(visit)


@routes.form("/settings", again=show)
def save(visit: Visit) -> web.Response:
    actor = visit.actor()
    if (language := visit.text("language")) in LANGUAGES and language != visit.locale.language:
        preferences.choose_language(actor, language)
    preferences.choose_clock(actor, twelve_hour=visit.text("clock") == "12")
    if (place := visit.text("zone")) not in ("", _zone_name(visit)):
        _change_zone(visit, actor, _zone_of(place))
    if (clock := _clock(visit, "default_time")) and clock != habits.default_time(visit.chat):
        preferences.choose_default_time(actor, clock)
    preferences.choose_country(actor, _country(visit.text("country")))
    start, end = _clock(visit, "quiet_from"), _clock(visit, "quiet_until")
    if bool(start) != bool(end):
        raise Refusal("Quiet hours need both a beginning and an end.")
    if (start, end) != (actor.chat.quiet_from, actor.chat.quiet_until):
        preferences.choose_quiet_hours(actor, (start, end) if start and end else None, visit.zone_in(actor))
    return visit.redirect("/settings", locale_of(actor.chat).tr("Saved."))


@routes.form("/settings/memory", again=show)
def change_memory(visit: Visit) -> web.Response:
    if visit.text("forget"):
        memory.drop(visit.actor(), visit.fields["forget"])
    elif visit.text("fact"):
        memory.remember(visit.actor(), visit.text("fact"))
    return visit.redirect("/settings#memory")


@routes.form("/settings/feed")
def change_feed(visit: Visit) -> web.Response:
    chat = visit.actor().chat
    web_keys.revoke(visit.tx, chat, Purpose.FEED)
    if visit.text("off"):
        return visit.redirect("/settings", visit.locale.tr("The feed's address no longer works."))
    secret = web_keys.issue(visit.tx, chat, Purpose.FEED)
    return _page(visit, feed_url=f"{visit.settings.web_address}/feed/{secret}.ics")


def _page(visit: Visit, feed_url: str = "") -> web.Response:
    return visit.page(
        "settings.html",
        languages=LANGUAGES.items(),
        zone=_zone_name(visit),
        default_time=habits.default_time(visit.chat),
        country=habits.country(visit.chat, visit.zone_in(visit.actor())),
        feed_url=feed_url,
        has_feed=bool(web_keys.held(visit.tx, visit.chat, Purpose.FEED)),
    )


def _zone_name(visit: Visit) -> str:
    zone = visit.zone_in(visit.actor())
    return zone_views.name(zone, visit.locale) if zone else ""


def _zone_of(place: str) -> ZoneInfo:
    found = find_places(place) if len(place) <= LONGEST_PLACE else []
    if len(found) > 1:
        names = "\n".join(f"{each.label}: {each.zone.key}" for each in found)
        raise Refusal("Several places have that name. Type the zone of yours:\n{places}", places=names)
    if not found:
        raise Refusal(zone_views.nowhere(place))
    return found[0].zone


def _change_zone(visit: Visit, actor: Actor, zone: ZoneInfo) -> None:
    holder = zones.Holder(actor, False, visit.settings.default_timezone)
    old = zones.change(visit.tx, holder, zone)
    if old and old != zone and visit.text("move"):
        zones.move_series(visit.tx, holder, [old.key], zone)


def _clock(visit: Visit, name: str) -> time | None:
    try:
        return time.fromisoformat(text).replace(tzinfo=None) if (text := visit.text(name)) else None
    except ValueError:
        raise Refusal("That request could not be read.") from None


def _country(words: str) -> str | None:
    code = days_off.region(words) if 0 < len(words) <= LONGEST_PLACE else None
    if words and not code:
        raise Refusal(
            "I don't know the holidays of “{place}”. Try a country, or a region such as DE-BY.",
            place=shorten(words, 60),
        )
    return code
