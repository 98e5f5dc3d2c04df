"""How a source's text differs from what it was. Clocks and named counters make no difference."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from bot.telegram.text import shorten

# A clock may show only minutes, and its page may come from a short cache.
CLOCK_SLACK = 90
MOST_LINES = 8  # of each of the old and the new
LINE_LENGTH = 160
LABEL_LENGTH = 40
_CLOCK = re.compile(
    r"""((?<![\d:]) [0-2]?\d:[0-5]\d (?: :[0-5]\d (?:\.\d+)? )? (?!\d)
       | (?<![\d.]) [12]\d{9} (?: \d{3} | \.\d+ )? (?!\d) )  # since 1970, in seconds or milliseconds""",
    re.VERBOSE,
)
_NUMBER = r"(?<!\d)\d++(?:[.,:]\d++){0,4}+"
_PIECE_END = re.compile(r'\n|,(?=["{])')  # JSON has fields where other text has lines


def is_same(old: str, new: str, elapsed: timedelta, counters: Sequence[str] = ()) -> bool:
    """A clock is a time that has moved on by as much as has passed. Any other time may be the news."""
    before, after = (_CLOCK.split(_without(counters, text)) for text in (old, new))
    return before[::2] == after[::2] and all(
        was == now or _has_kept_time(was, now, elapsed.total_seconds())
        for was, now in zip(before[1::2], after[1::2], strict=True)
    )


def describe(old: str, new: str) -> str:
    before, after = _PIECE_END.split(old), _PIECE_END.split(new)
    gone, come = _only_in(before, after), _only_in(after, before)
    changes = [*_listed("-", gone, come), *_listed("+", come, gone)]
    return "\n".join(changes) or "The same lines, in another order."


def counters_in(given: str) -> list[str]:
    """Those that have words beside their number. A bare # would hide every number on the page."""
    texts = (text.strip() for text in re.split(r"[|\n]", given))
    return [text for text in texts if "#" in text and sum(map(str.isalpha, text)) >= 2]


def _without(counters: Iterable[str], text: str) -> str:
    for counter in counters:
        pattern = _NUMBER.join(re.escape(words) for words in re.split(r"#+", counter))
        text = re.sub(pattern, "#", text)
    return text


def _has_kept_time(was: str, now: str, elapsed: float) -> bool:
    moved = _seconds(now) - _seconds(was)
    return moved > 0 and abs(moved - elapsed) <= CLOCK_SLACK


def _seconds(clock: str) -> float:
    if ":" not in clock:
        return int(clock[:10])
    return sum(float(part) * unit for part, unit in zip(clock.split(":"), (3600, 60, 1), strict=False))


def _only_in(these: Sequence[str], those: Sequence[str]) -> list[str]:
    """A bare figure is given with the line before it, which usually says what it counts."""
    unmatched, extra = Counter(those), []
    for before, line in zip(["", *these], these, strict=False):
        unmatched[line] -= 1
        if unmatched[line] < 0 and line.strip():
            extra.append(line if any(map(str.isalpha, line)) else f"{before[-LABEL_LENGTH:]} {line}".strip())
    return extra


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (mine, its) in pairs if mine != its), min(len(one), len(other)))


def _listed(sign: str, lines: Sequence[str], others: Sequence[str]) -> Iterator[str]:
    for line in lines[:MOST_LINES]:
        # A long line is shown from where it parts from its other version.
        shared = max((_shared_start(line, other) for other in others[:MOST_LINES]), default=0)
        skipped = max(shared - LABEL_LENGTH, 0) if len(line) > LINE_LENGTH else 0
        yield f"{sign} {'…' * bool(skipped)}{shorten(line[skipped:], LINE_LENGTH)}"
    if len(lines) > MOST_LINES:
        yield f"{sign} and {len(lines) - MOST_LINES} more lines"
