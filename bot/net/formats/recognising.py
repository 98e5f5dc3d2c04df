"""Tells a document's format by its start, since servers often name the wrong one.

Each reader is imported when it is needed, which takes longer than most documents do.
"""

import re

from w3lib.encoding import html_to_unicode

from bot.net.formats import excerpts
from bot.net.formats.request import Excerpt, ParseRequest

_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)[\s>]")
_HTML = re.compile(r"<(?:!doctype html|html)", re.IGNORECASE)


def read(body: bytes, request: ParseRequest) -> Excerpt:
    """Its text is empty if there is nothing to read."""
    if request.wants_events:
        from bot.net.formats import invitations

        return Excerpt(invitations.text(body, request))
    if body[:1024].lstrip().startswith(b"%PDF-"):
        from bot.net.formats import pdfs

        return excerpts.of(pdfs.text(body, request), request, is_whole=False)
    _, text = html_to_unicode(request.content_type, body)
    start = text[:2000].lstrip()
    if "\0" in start:
        return Excerpt("")
    if start.upper().startswith("BEGIN:VCALENDAR"):
        from bot.net.formats import calendars

        return excerpts.of(calendars.text(text.lstrip(), request), request)._replace(is_timely=True)
    if start.startswith(("{", "[")):
        from bot.net.formats import data

        text = data.text(text, request)
    elif start.startswith("<") and _FEED.search(start) and not _HTML.match(start):
        from bot.net.formats import feeds

        text = feeds.text(body, request)
    elif "html" in request.content_type.lower() or _HTML.match(start):
        from bot.net.formats import pages

        text = pages.text(text, request)
    return excerpts.of(text, request)
