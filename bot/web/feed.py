"""A person's schedule as an iCalendar feed, for Google, Apple or Outlook. Its address is its only key."""

from datetime import UTC, timedelta
from urllib.parse import urlsplit

from aiohttp import web

from bot.telegram.text import shorten
from bot.web.routes import Routes
from bot.web.visit import PublicVisit
from scheduler import agenda
from storage.models import Job
from storage.web_keys import Purpose

routes = Routes()

BEHIND, AHEAD = timedelta(days=1), timedelta(days=180)
MOST_EVENTS = 1000
LENGTH = timedelta(minutes=15)
REFRESH = timedelta(hours=1)


@routes.public("GET", "/feed/{secret}.ics")
def feed(visit: PublicVisit) -> web.Response:
    """It has the private chat's jobs only, so that no group's words reach a calendar service."""
    from icalendar import Calendar, Event

    if not (held := visit.holder(visit.text("secret"), Purpose.FEED)):
        raise web.HTTPNotFound
    now, host = visit.tx.now, urlsplit(visit.settings.web_address).hostname
    calendar = Calendar(version="2.0", prodid="-//Cronogram//EN")
    calendar.add("x-wr-calname", "Cronogram")
    calendar.add("refresh-interval", REFRESH, {"VALUE": "DURATION"})
    # Each occurrence is an event, since holidays, pauses and "after I do it" fit no RRULE.
    for entry in agenda.between(visit.tx, held[1], now - BEHIND, now + AHEAD, most=MOST_EVENTS):
        if entry.fate == agenda.Fate.SKIPPED:
            continue
        source, start = entry.source, entry.at.astimezone(UTC).replace(microsecond=0)
        event = Event(uid=f"{entry.job_id}-{start.timestamp():.0f}@{host}", transp="TRANSPARENT")
        event.add("summary", shorten((isinstance(source, Job) and source.name) or source.message, 200))
        for name, moment in (("dtstamp", now), ("dtstart", start), ("dtend", start + LENGTH)):
            event.add(name, moment)
        calendar.add_component(event)
    return web.Response(body=calendar.to_ical(), content_type="text/calendar", charset="utf-8")
