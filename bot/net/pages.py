"""The readable text of a downloaded document.

This file runs as a program of its own, which imports nothing from the project: a parser that a hostile
document has stalled can then be killed, and the parsers' memory is not the bot's.
"""

import io
import json
import re
import signal
import sys
from collections import defaultdict
from typing import Any

_MAX_MEMORY = 512 * 2**20
_MAX_ENTRIES = 50
_SUMMARY_CHARS = 300

_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)[\s>]")
_HTML = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)


def read(body: bytes, content_type: str, url: str, room: int) -> str:
    """Empty when there is nothing to read. What matters most comes within the first `room` characters."""
    from w3lib.encoding import html_to_unicode

    _, text = html_to_unicode(content_type, body)
    start = text[:2000].lstrip()
    if "\0" in start or start.startswith("%PDF"):
        return ""
    if start.startswith(("{", "[")):
        return _json(text, room)
    if start.startswith("<") and _FEED.search(start) and not _HTML.match(start):
        return _feed(body, content_type, url)
    if "html" in content_type.lower() or _HTML.match(start):
        return _article(text, url)
    return text


def _json(text: str, room: int) -> str:
    def compact(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    try:
        whole = compact(json.loads(text))
        return whole if len(whole) <= room else compact(json.loads(text, object_hook=_short_values_first))
    except (ValueError, RecursionError):
        return text


def _short_values_first(fields: dict[str, Any]) -> dict[str, Any]:
    """Counts, dates and names then survive the cut, while long links and nested detail go."""

    def size(key: str) -> float:
        return float("inf") if isinstance(fields[key], dict | list) else len(str(fields[key]))

    return {key: fields[key] for key in sorted(fields, key=size)}


def _feed(body: bytes, content_type: str, url: str) -> str:
    import feedparser  # type: ignore[import-untyped]
    from w3lib.html import remove_tags, remove_tags_with_content, replace_entities

    def line(html: str) -> str:
        shown = remove_tags_with_content(html, ("script", "style")).replace("><", "> <")
        return " ".join(replace_entities(remove_tags(shown)).split())

    # Given bytes or a string, feedparser would first try it as a file name or an address.
    headers = {"content-type": content_type, "content-location": url}
    parsed = feedparser.parse(
        io.BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    blocks = [parsed.feed.get("title", "")]
    for entry in parsed.entries[:_MAX_ENTRIES]:
        summary = line(entry.get("summary", ""))
        if len(summary) > _SUMMARY_CHARS:
            summary = summary[:_SUMMARY_CHARS] + "…"
        date = entry.get("published") or entry.get("updated")
        blocks.append("\n".join(filter(None, (entry.get("title"), date, entry.get("link"), summary))))
    if len(parsed.entries) > _MAX_ENTRIES:
        blocks.append(f"[Cut: {len(parsed.entries) - _MAX_ENTRIES} more entries.]")
    return "\n\n".join(blocks)


def _article(html: str, url: str) -> str:
    import trafilatura

    # A parser's input must look like a whole document, and many small pages are only a fragment.
    tree = trafilatura.load_html(html if "<html" in html.lower() else f"<html><body>{html}</body></html>")
    if tree is None:
        return ""
    tree.make_links_absolute(url, handle_failures="discard")
    title = " ".join(tree.findtext(".//title", "").split())
    targets = defaultdict(set)
    for anchor in tree.iterfind(".//a[@href]"):
        targets[" ".join(anchor.text_content().split())].add(anchor.get("href"))
    main = trafilatura.extract(tree, include_links=True, include_comments=False, favor_recall=True) or ""
    # On a page that is mostly a list of links, the extractor keeps only their labels.
    links = {label: f"[{label}]({min(urls)})" for label, urls in targets.items() if label and len(urls) == 1}
    main = "\n".join(links.get(line, line) for line in main.split("\n"))
    return main if main.startswith(title) else f"{title}\n\n{main}"


def _main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    while header := sys.stdin.buffer.readline():
        content_type, url, room, size, cpu_seconds = json.loads(header)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process
        text = read(sys.stdin.buffer.read(size), content_type, url, room).strip()
        print(json.dumps(text[: room + 1].encode(errors="replace").decode()), flush=True)


if __name__ == "__main__":
    _main()
