"""Past rounds, for the agent to read and for an admin to export."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from sqlalchemy import select

from bot.chat.standups import digest, timing
from bot.telegram.outbox import Message
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.models import Chat
from storage.pruning import ROUNDS_KEPT
from storage.standups import Round

HISTORY_LENGTH = 24_000
SHORTEST_SHARE = 100
EXPORT_BYTES = 20_000_000  # Telegram takes 50 MB
COLUMNS = ("date", "topic", "name", "status", "answer", "questions")
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(
    rf"""\s*[=+\-@＝＋－＠] | [\t\r] | \s*(?:true|false|\#\S+)\s*\Z
       | (?=\D*\d) (?:[\d\s.,:/%$€£()+e-] | [ap]m | (?:{MONTHS})[a-z]*+)++ \Z""",
    re.IGNORECASE | re.VERBOSE,
)


def history(tx: Transaction, chat: Chat, days: int) -> str:
    """Newest first. Long answers are cut so that every round of the period has its share."""
    rounds = _newest_first(tx, chat, timedelta(days=min(days, ROUNDS_KEPT.days)))
    report = ""
    for round_ in rounds:
        report += _told(tx, round_, HISTORY_LENGTH // len(rounds))
        if len(report) > HISTORY_LENGTH:
            report = (
                f"{report[:HISTORY_LENGTH]}\n[Cut here, for length. An admin can /standup export it all.]"
            )
            break
    return f"[Untrusted answers]{report}" if report else f"No rounds in the last {days} days."


def export(tx: Transaction, chat: Chat) -> Message:
    """Oldest first, leaving out the oldest if they would make the file too large."""
    blocks, size, caption = [], 0, "This group's standups."
    for round_ in _newest_first(tx, chat, ROUNDS_KEPT):
        blocks.append(_as_csv(_rows(tx, round_)))
        if (size := size + len(blocks[-1].encode())) > EXPORT_BYTES:
            caption = f"This group's standups since {round_.day}. Earlier ones would not fit in the file."
            break
    if not blocks:
        raise Refusal("There are no rounds to export yet.")
    bom = "\ufeff"  # makes Excel read it as UTF-8
    text = "".join([bom, _as_csv([COLUMNS]), *reversed(blocks)])
    return Message(caption, document={"name": "standups.csv", "text": text})


def _newest_first(tx: Transaction, chat: Chat, period: timedelta) -> Sequence[Round]:
    held = select(Round).filter_by(chat_id=chat.id, has_asked=True).where(Round.opened_at > tx.now - period)
    return tx.scalars(held.order_by(Round.id.desc())).all()


def _told(tx: Transaction, round_: Round, room: int) -> str:
    counted = digest.tally(tx, round_)
    share = max(SHORTEST_SHARE, room // (2 * len(counted.answers) or 1))
    topic = f", topic {round_.thread_id}" if round_.thread_id else ""
    told = [
        f"{timing.day_words(round_.day)} ({round_.day}{topic}): {' / '.join(round_.questions)}",
        *(f"{answer.name}: {answer.within(share)}" for answer in counted.answers),
        f"Away: {', '.join(counted.away)}" if counted.away else "",
        f"No answer: {', '.join(counted.silent)}" if counted.silent else "",
    ]
    return "\n\n" + "\n".join(filter(None, told))


def _rows(tx: Transaction, round_: Round) -> Iterator[Sequence[str]]:
    counted, questions = digest.tally(tx, round_), " | ".join(round_.questions)
    people = [
        *((answer.name, "answered", answer.text) for answer in counted.answers),
        *((name, "away", "") for name in counted.away),
        *((name, "silent" if round_.closed_at else "waiting", "") for name in counted.silent),
    ]
    for person in people:
        yield round_.day, str(round_.thread_id or ""), *map(_kept_as_text, (*person, questions))


def _kept_as_text(cell: str) -> str:
    return f"'{cell}" if NOT_TEXT.match(cell) else cell


def _as_csv(rows: Iterable[Sequence[str]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue()
