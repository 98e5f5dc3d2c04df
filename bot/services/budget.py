"""Counting tokens against the daily allowances, and /status. Days are UTC days."""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import func, select

from bot.dialogue.scene import UTC_ZONE, Scene
from bot.settings import Settings
from bot.telegram.text import Text, bold, lines
from bot.views import cards
from scheduler import jobs, tasks
from scheduler.wording import moment_words, zone_words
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


def status(scene: Scene) -> None:
    tx, chat, settings, zone = scene.tx, scene.chat, scene.settings, scene.zone or UTC_ZONE
    costly = (
        select(Job).where(*jobs.visible(chat), Job.tokens > 0).order_by(Job.tokens.desc()).limit(COSTLIEST)
    )
    scene.say(
        lines(
            f"Jobs: {jobs.count(tx, chat)} of {jobs.MAX_JOBS_PER_CHAT}",
            f"Time zone: {scene.zone.key if scene.zone else 'not set'}",
            f"Model: {settings.openai_model if settings.has_model else 'none'}",
            f"Tokens today: {used_by_chat(tx, chat):,} of {settings.daily_tokens_per_chat:,},"
            f" renewed {moment_words(renewal(tx), zone, tx.now)} ({zone_words(zone)})",
            f"Tokens in all: {chat.tokens_total:,}",
            *(f"  {cards.title(job, 40)}: {job.tokens:,}" for job in tx.scalars(costly)),
            _whole_bot(tx, settings) if scene.is_owner and not chat.is_group else None,
        )
    )


def _whole_bot(tx: Transaction, settings: Settings) -> Text:
    waiting = census.queue_depths(tx)
    return lines(
        "\n" + bold("The whole bot"),
        f"Tokens today: {used_by_all(tx):,} of {settings.daily_tokens:,}",
        f"Active jobs: {census.active_jobs(tx):,}",
        f"Waiting: {waiting['turns']:,} turns, {waiting['outbox']:,} chats with messages to send",
    )
