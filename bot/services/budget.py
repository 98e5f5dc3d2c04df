"""Counting tokens against the daily allowances. Days are UTC days."""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import bindparam, func, select

from bot.settings import Settings
from bot.views.status import BotUsage, ChatUsage
from scheduler import jobs, tasks
from scheduler.jobs import shares
from scheduler.problems import Problem
from storage import census, usage
from storage.database import Transaction
from storage.models import Chat, Job, Run, Share

COSTLIEST = 3
# Of a group's tokens: what one member may use, and the point from which only admins may.
MEMBERS_SHARE, OPEN_TO_MEMBERS = 0.25, 0.75
_USED_BY_ALL = select(func.sum(Chat.tokens_today)).filter_by(tokens_day=bindparam("today"))


def today(tx: Transaction) -> str:
    return tx.now.date().isoformat()


def renewal(tx: Transaction) -> datetime:
    return datetime.combine(tx.now.date() + timedelta(days=1), time(), UTC)


def used_by_chat(tx: Transaction, chat: Chat) -> int:
    return chat.tokens_today if chat.tokens_day == today(tx) else 0


def used_by_all(tx: Transaction) -> int:
    return int(tx.scalar(_USED_BY_ALL, {"today": today(tx)}) or 0)


def shortage(tx: Transaction, settings: Settings, chat: Chat, member_id: int | None) -> Problem | None:
    """`member_id` is that of the ordinary member of a group for whom tokens are wanted, if they are."""
    allowed, used = settings.daily_tokens_per_chat, used_by_chat(tx, chat)
    if used >= allowed:
        return Problem.CHAT_OVER_BUDGET
    if member_id is None:
        return None
    if _used_of(tx, tx.get(Share, (chat.id, member_id))) >= MEMBERS_SHARE * allowed:
        return Problem.SHARE_USED
    return Problem.KEPT_FOR_ADMINS if used >= OPEN_TO_MEMBERS * allowed else None


def _used_of(tx: Transaction, share: Share | None) -> int:
    return share.tokens_today if share and share.tokens_day == today(tx) else 0


def spend(tx: Transaction, chat: Chat, member_id: int | None, run: Run | None, tokens: int) -> None:
    if not tokens:
        return
    if member_id is not None:
        share = shares.of(tx, chat, member_id)
        share.tokens_today, share.tokens_day = _used_of(tx, share) + tokens, today(tx)
    chat.tokens_today, chat.tokens_day = used_by_chat(tx, chat) + tokens, today(tx)
    chat.tokens_total += tokens
    usage.add(tx, tokens)
    if run:
        tasks.spend(run, tokens)


def chat_usage(tx: Transaction, chat: Chat) -> ChatUsage:
    costly = select(Job).where(*jobs.visible(chat), Job.tokens > 0).order_by(Job.tokens.desc())
    costliest = tx.scalars(costly.limit(COSTLIEST)).all()
    return ChatUsage(jobs.count(tx, chat), used_by_chat(tx, chat), renewal(tx), chat.tokens_total, costliest)


def bot_usage(tx: Transaction) -> BotUsage:
    waiting = census.queue_depths(tx)
    return BotUsage(used_by_all(tx), census.active_jobs(tx), waiting["turns"], waiting["outbox"])
