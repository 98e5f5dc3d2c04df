"""Counting tokens against the daily allowances. Days are UTC days."""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import func, select

from bot.views.status import BotUsage, ChatUsage
from scheduler import jobs, tasks
from storage import census
from storage.database import Transaction
from storage.models import Chat, Job, Run

COSTLIEST = 3


def today(tx: Transaction) -> str:
    return tx.now.date().isoformat()


def renewal(tx: Transaction) -> datetime:
    return datetime.combine(tx.now.date() + timedelta(days=1), time(), UTC)


def used_by_chat(tx: Transaction, chat: Chat) -> int:
    return chat.tokens_today if chat.tokens_day == today(tx) else 0


def used_by_all(tx: Transaction) -> int:
    return int(tx.scalar(select(func.sum(Chat.tokens_today)).filter_by(tokens_day=today(tx))) or 0)


def spend(tx: Transaction, chat: Chat, run: Run | None, tokens: int) -> None:
    if not tokens:
        return
    chat.tokens_today, chat.tokens_day = used_by_chat(tx, chat) + tokens, today(tx)
    chat.tokens_total += tokens
    if run:
        tasks.spend(run, tokens)


def chat_usage(tx: Transaction, chat: Chat) -> ChatUsage:
    costly = select(Job).where(*jobs.visible(chat), Job.tokens > 0).order_by(Job.tokens.desc())
    costliest = tx.scalars(costly.limit(COSTLIEST)).all()
    return ChatUsage(jobs.count(tx, chat), used_by_chat(tx, chat), renewal(tx), chat.tokens_total, costliest)


def bot_usage(tx: Transaction) -> BotUsage:
    waiting = census.queue_depths(tx)
    return BotUsage(used_by_all(tx), census.active_jobs(tx), waiting["turns"], waiting["outbox"])
