"""RSS and Atom, newest first."""

import io

import feedparser  # type: ignore[import-untyped]
from w3lib.html import remove_tags, remove_tags_with_content, replace_entities

from bot.net.formats.excerpts import shorten
from bot.net.formats.request import ParseRequest

SUMMARY_LENGTH = 300


def text(body: bytes, request: ParseRequest) -> str:
    # Given bytes or a string, feedparser would first try it as a file name or an address.
    headers = {"content-type": request.content_type, "content-location": request.url}
    parsed = feedparser.parse(
        io.BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    blocks = [parsed.feed.get("title", "")]
    for entry in sorted(parsed.entries, key=_moment, reverse=True):
        summary = _line(entry.get("summary", ""))
        date = entry.get("published") or entry.get("updated")
        fields = entry.get("title"), date, entry.get("link")
        summary = summary if request.find else shorten(summary, SUMMARY_LENGTH)
        blocks.append("\n".join(filter(None, (*fields, summary))))
    return "\n\n".join(blocks)


def _moment(entry: feedparser.FeedParserDict) -> tuple[int, ...]:
    return tuple(entry.get("published_parsed") or entry.get("updated_parsed") or ())


def _line(html: str) -> str:
    shown = remove_tags_with_content(html, ("script", "style")).replace("><", "> <")
    return " ".join(replace_entities(remove_tags(shown)).split())
