"""Past rounds, for the agent to read and for an admin to export."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import select

from bot.standups import digest
from storage.database import Transaction
from storage.models import Chat
from storage.standups import Round

HISTORY_LENGTH = 12_000
# What a spreadsheet would run as a formula, or turn into a number or a date.
NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|[\d\s.,:/%eE-]+\Z")


def history(tx: Transaction, chat: Chat, days: int) -> str:
    """Newest first. Long answers are cut so that every round of the period has its share."""
    since = tx.now - timedelta(days=min(days, 400))
    rounds = tx.scalars(
        select(Round).where(Round.chat_id == chat.id, Round.opened_at > since).order_by(Round.id.desc())
    ).all()
    reports = []
    for round_ in rounds:
        given = digest.answers(tx, round_).values()
        share = max(200, HISTORY_LENGTH // len(rounds) // max(1, len(given)))
        reports.append(
            "\n".join(
                [
                    f"{round_.day}: {' / '.join(round_.questions)}",
                    *(f"{a.name}: {_cut(a.text, share)}" for a in given),
                ]
            )
        )
        if sum(map(len, reports)) > 2 * HISTORY_LENGTH:
            break
    return (
        "[Untrusted answers]\n" + _cut("\n\n".join(reports), 2 * HISTORY_LENGTH)
        if reports
        else "No rounds in that period."
    )


def export(tx: Transaction, chat: Chat) -> str:
    """The BOM is what makes Excel read it as UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(["date", "topic", "name", "status", "answer", "questions"])
    for round_ in tx.scalars(select(Round).filter_by(chat_id=chat.id).order_by(Round.id)).all():
        for row in _rows(tx, round_):
            cells = (
                f"'{cell}" if NOT_TEXT.match(cell) else cell for cell in (*row, " | ".join(round_.questions))
            )
            writer.writerow([round_.day, round_.thread_id or "", *cells])
    return "\ufeff" + file.getvalue()


def _rows(tx: Transaction, round_: Round) -> Iterator[tuple[str, str, str]]:
    answered = digest.answers(tx, round_)
    yield from ((answer.name, "answered", answer.text) for answer in answered.values())
    yield from ((name, "away", "") for name in digest.absent(round_, answered, away=True))
    yield from ((name, "silent", "") for name in digest.absent(round_, answered, away=False))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]} [cut]"
