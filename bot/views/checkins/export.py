"""Rounds as a CSV file. Its columns and statuses are for programs, so they are not translated."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from bot.i18n import Locale
from bot.telegram.outbox import Message
from scheduler.checkins.history import Tally
from scheduler.phrases import Refusal
from storage.models import Round

MOST_BYTES = 20_000_000  # Telegram takes 50 MB
COLUMNS = ("date", "topic", "name", "status", "answer", "questions", "checkin")
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(
    rf"""\s*[=+\-@＝＋－＠] | [\t\r] | \s*(?:true|false|\#\S+)\s*\Z
       | (?=\D*\d) (?:[\d\s.,:/%$€£()+e-] | [ap]m | (?:{MONTHS})[a-z]*+)++ \Z""",
    re.IGNORECASE | re.VERBOSE,
)


def file(newest_first: Iterable[tuple[Round, Tally]], locale: Locale) -> Message:
    """Oldest first, leaving out the oldest if they would make the file too large."""
    blocks, size, caption = [], 0, locale.tr("This group's standups.")
    for round_, tally in newest_first:
        blocks.append(_as_csv(_rows(round_, tally)))
        if (size := size + len(blocks[-1].encode())) > MOST_BYTES:
            caption = locale.tr(
                "This group's standups since {day}. Earlier ones would not fit in the file.", day=round_.day
            )
            break
    if not blocks:
        raise Refusal("There are no rounds to export yet.")
    bom = "\ufeff"  # makes Excel read it as UTF-8
    text = "".join([bom, _as_csv([COLUMNS]), *reversed(blocks)])
    return Message(caption, document={"name": "standups.csv", "text": text})


def _rows(round_: Round, tally: Tally) -> Iterator[Sequence[str]]:
    place = str(round_.day), str(round_.thread_id or "")
    about = _kept_as_text(" | ".join(round_.questions)), _kept_as_text(round_.name)
    people = [
        *((answer.name, "answered", answer.text) for answer in tally.answers),
        *((name, "away", "") for name in tally.away),
        *((name, "silent" if round_.closed_at else "waiting", "") for name in tally.silent),
    ]
    for name, status, answer in people:
        yield *place, _kept_as_text(name), status, _kept_as_text(answer), *about


def _kept_as_text(cell: str) -> str:
    return f"'{cell}" if NOT_TEXT.match(cell) else cell


def _as_csv(rows: Iterable[Sequence[str]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue()
