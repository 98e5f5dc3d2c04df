"""How usage is shown."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.settings import Settings
from bot.telegram.text import Text, bold, lines
from bot.views import cards
from scheduler.jobs import MAX_JOBS_PER_CHAT
from scheduler.phrases import LocalTime
from storage.models import Job


class ChatUsage(NamedTuple):
    jobs: int
    tokens_today: int
    renewal: datetime
    tokens_total: int
    costliest: Sequence[Job]


class BotUsage(NamedTuple):
    tokens_today: int
    active_jobs: int
    waiting_turns: int
    waiting_chats: int


def of_chat(
    usage: ChatUsage, settings: Settings, zone: ZoneInfo | None, now: datetime, locale: Locale
) -> Text:
    tr, clock = locale.tr, zone or ZoneInfo("UTC")
    return lines(
        tr("Jobs: {count} of {most}", count=usage.jobs, most=MAX_JOBS_PER_CHAT),
        tr("Time zone: {zone}", zone=zone.key) if zone else tr("Time zone: not set"),
        tr("Model: {model}", model=settings.openai_model) if settings.has_model else tr("Model: none"),
        tr(
            "Tokens today: {used:,} of {most:,}, renewed {time} ({zone})",
            used=usage.tokens_today,
            most=settings.daily_tokens_per_chat,
            time=LocalTime(usage.renewal, clock, now),
            zone=clock,
        ),
        tr("Tokens in all: {used:,}", used=usage.tokens_total),
        *(
            "  " + tr("{title}: {used:,}", title=cards.title(job, 40), used=job.tokens)
            for job in usage.costliest
        ),
    )


def of_bot(usage: BotUsage, settings: Settings, locale: Locale) -> Text:
    tr = locale.tr
    return lines(
        bold(tr("The whole bot")),
        tr("Tokens today: {used:,} of {most:,}", used=usage.tokens_today, most=settings.daily_tokens),
        tr("Active jobs: {count:,}", count=usage.active_jobs),
        tr(
            "Waiting: {turns:,} turns, {chats:,} chats with messages to send",
            turns=usage.waiting_turns,
            chats=usage.waiting_chats,
        ),
    )
