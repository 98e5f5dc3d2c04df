"""The piece of a long text that was asked for: one of its parts, or the passages with some words."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from bot.net.formats.request import Excerpt, ParseRequest

BEFORE, AFTER = 200, 400  # characters shown around a match
MOST_MATCHES = 5000
MOST_WORDS = 8
REST_LENGTH = 60_000


def of(text: str, request: ParseRequest, *, is_whole: bool = True) -> Excerpt:
    if not (text := text.strip()):
        return Excerpt("")
    if request.find.strip():
        text = _passages(text, request)
    starts = _starts(text, request.room)
    if request.part > len(starts):
        return Excerpt(f"[The last part is {len(starts)}.]")
    if request.part == len(starts):
        return Excerpt(text[starts[-1] :])
    start, end = starts[request.part - 1 : request.part + 1]
    count = f" of {len(starts)}" if is_whole else ""
    mark = f"[Cut: part {request.part + 1}{count} goes on from here.]"
    return Excerpt(f"{text[start:end].rstrip()}\n{mark}", text[end : end + REST_LENGTH])


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _starts(text: str, room: int) -> list[int]:
    """Where each part begins: on a new line if one is near, or else at a new word."""
    starts = [0]
    while (end := starts[-1] + room) < len(text):
        breaks = (text.rfind(gap, end - room // 20, end) + 1 for gap in "\n ,")
        starts.append(next(filter(None, breaks), end))
    return starts


def _passages(text: str, request: ParseRequest) -> str:
    words = [re.escape(word) for word in request.find.strip("\"'“”«»").split()[:MOST_WORDS]]
    spans = list(_around(text, r"\s+".join(words))) if words else []
    if not spans and words:
        # Without the whole phrase, the passages that have most of its words come first.
        def lacking(span: tuple[int, int]) -> int:
            return sum(not re.search(word, text[span[0] : span[1]], re.IGNORECASE) for word in words)

        spans = sorted(_around(text, "|".join(words)), key=lacking)
    starts = _starts(text, request.room)
    found = (f"[In part {bisect_right(starts, at)}] …{text[at:end].strip()}…" for at, end in spans)
    return "\n\n".join(found) or "[Those words are not in it.]"


def _around(text: str, pattern: str) -> Iterator[tuple[int, int]]:
    finder, end = re.compile(pattern, re.IGNORECASE), 0
    for _ in range(MOST_MATCHES):
        if not (match := finder.search(text, max(end - AFTER // 2, 0))):
            return
        start, end = max(match.start() - BEFORE, end), match.end() + AFTER
        yield start, end
