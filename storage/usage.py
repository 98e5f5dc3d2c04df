"""Adding up the whole bot's tokens. Each day's first call drops the days that are too old."""

from datetime import date, timedelta

from sqlalchemy import bindparam, delete, select, update

from storage.database import Transaction
from storage.models import Usage

KEPT = timedelta(days=30)  # what the owner's chart shows
_ADD = update(Usage).filter_by(day=bindparam("today")).values(tokens=Usage.tokens + bindparam("spent"))


def add(tx: Transaction, tokens: int) -> None:
    today = tx.now.date()
    spent = {"today": today, "spent": tokens}
    if not tx.connection().execute(_ADD, spent).rowcount:
        tx.insert_new(Usage, [{"day": today, "tokens": 0}])
        tx.execute(delete(Usage).where(Usage.day < today - KEPT))
        tx.connection().execute(_ADD, spent)


def by_day(tx: Transaction, since: date) -> dict[date, int]:
    return {row.day: row.tokens for row in tx.scalars(select(Usage).where(Usage.day >= since))}
