"""The checks behind `cronogram doctor`. None changes anything, or disturbs a running bot."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Literal, NamedTuple

from sqlalchemy import func, select, text
from telegram import Bot, User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.agent.mcp import connection
from bot.agent.messages import Request
from bot.agent.model import Model, ModelError
from bot.i18n import ENGLISH
from bot.monitoring.logs import first_cause
from bot.net import search
from bot.settings import Settings, SettingsError, load_settings, near_misses
from bot.settings.mcp_config import McpServer
from bot.telegram import client, webhook_status
from bot.views.problems import REASONS
from scheduler import firing
from scheduler.problems import Fault
from storage import census, identity, schema
from storage.database import StorageError, Transaction
from storage.models import JobState
from storage.repairs import DamagedRow

SILENCE = timedelta(seconds=30)  # three times the longest gap between renewals of a lease
PROBE = [Request(content="This is a check-up. Call the ping tool now.")]
PING = {
    "name": "ping",
    "description": "Shows that tools work.",
    "parameters": {"type": "object", "properties": {"note": {"type": "string"}}},
}
MENDING = {
    Fault.OPERATOR: "Check OPENAI_API_KEY, OPENAI_MODEL, OPENAI_BASE_URL and the account's credit.",
    Fault.TRANSIENT: "Check OPENAI_BASE_URL and the network, or try again later.",
    Fault.JOB: "Check OPENAI_MODEL, OPENAI_API and OPENAI_BASE_URL, which usually ends in /v1.",
}


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "note", "fail"]
    detail: str
    advice: str = ""


def examine() -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding("settings", "fail", f"{error}.", "Correct it in the environment or in .env.")
        return
    misses = near_misses()
    yield (
        Finding("settings", "note", " ".join(misses))
        if misses
        else Finding("settings", "ok", "All are valid.")
    )
    me, of_telegram = asyncio.run(_telegram(settings))
    yield from _storage(settings, me)
    yield from of_telegram
    yield asyncio.run(_model(settings))
    yield from asyncio.run(_mcp_servers(settings))
    if settings.task_model and settings.has_model:
        found = asyncio.run(_model(Model(settings).for_tasks.settings))
        yield found._replace(check="task model", advice=found.advice.replace("OPENAI_MODEL", "TASK_MODEL"))
    if settings.search_provider:
        yield asyncio.run(_search(settings))


async def identify(settings: Settings) -> User:
    """Asks Telegram whose the token is."""
    async with _connected(settings) as bot:
        return bot.bot


@asynccontextmanager
async def _connected(settings: Settings) -> AsyncIterator[Bot]:
    bot = client.build(settings).bot
    try:
        await bot.initialize()
        yield bot
    finally:
        await bot.shutdown()


def _storage(settings: Settings, me: User | None) -> list[Finding]:
    try:
        with (
            schema.open_database(settings.database_url) as database,
            schema.explaining(database),
            database.snapshot() as tx,
        ):
            if database.path:
                schema.check_writable(database.path)
                if tx.scalar(text("PRAGMA quick_check(1)")) != "ok":
                    return [Finding("database", "fail", f"{database.path} is damaged.", "Restore a backup.")]
            if me:
                identity.require(tx, me.id, me.username or "")
            return [_database(tx, schema.place(database)), _scheduler(tx, settings)]
    except schema.Unusable as error:
        advice = "Check DATABASE_URL, and that the server is up or the file is whole and writable."
        return [Finding("database", "fail", f"{str(error).rstrip('.')}.", advice)]
    except StorageError as error:
        return [Finding("database", "fail", str(error))]


def _database(tx: Transaction, place: str) -> Finding:
    if unreadable := census.jobs_in(tx, JobState.UNREADABLE):
        advice = "See `cronogram jobs --status unreadable`, and reschedule or remove them."
        return Finding("database", "note", f"Jobs that cannot be read: {unreadable:,}.", advice)
    if damaged := tx.scalar(select(func.count()).select_from(DamagedRow)):
        advice = "The bot has gone on without them. Copies are in the table damaged_rows."
        return Finding("database", "note", f"Damaged values that were set aside: {damaged:,}.", advice)
    return Finding("database", "ok", f"{place}. Active jobs: {census.active_jobs(tx):,}.")


def _scheduler(tx: Transaction, settings: Settings) -> Finding:
    workers = census.workers_seen(tx, tx.now - SILENCE)
    if not workers:
        detail = "No bot is running on this database, so nothing fires."
        return Finding("scheduler", "fail", detail, "Start it with `cronogram run`.")
    late = tx.now - (firing.next_due(tx) or tx.now)
    if late > SILENCE + timedelta(seconds=2 * settings.tick_seconds):
        detail = f"The bot is running, but a job is {late.total_seconds():,.0f} s overdue."
        return Finding(
            "scheduler", "fail", detail, "Unless it has just started, read its log and restart it."
        )
    return Finding("scheduler", "ok", f"Ticking. Workers: {workers}.")


async def _telegram(settings: Settings) -> tuple[User | None, list[Finding]]:
    try:
        async with _connected(settings) as bot:
            me, info = bot.bot, await bot.get_webhook_info()
    except SettingsError as error:
        return None, [Finding("token", "fail", str(error))]
    except InvalidToken:
        advice = "Get it again with /token from @BotFather, and check TELEGRAM_API_URL if that is set."
        return None, [Finding("token", "fail", "Telegram refused TELEGRAM_BOT_TOKEN.", advice)]
    except TelegramError as error:
        advice = "Check the network and TELEGRAM_API_URL. Where Telegram is blocked, set TELEGRAM_PROXY_URL."
        return None, [
            Finding("token", "fail", f"Telegram cannot be reached ({type(error).__name__}).", advice)
        ]
    token = Finding("token", "ok", f"The bot is @{me.username}.")
    return me, [token, _privacy(bool(me.can_read_all_group_messages)), *_webhook(info, settings.webhook_url)]


def _webhook(info: WebhookInfo, url: str | None) -> Iterator[Finding]:
    if url and (fault := webhook_status.fault_in(info, url)):
        advice = "Check that the bot is running, and that your proxy passes WEBHOOK_URL on to WEBHOOK_LISTEN."
        yield Finding("webhook", "fail", f"{fault}.", advice)
    elif url:
        yield Finding("webhook", "ok", "Telegram reports no trouble.")
    elif info.url:
        advice = "Stop any other program that uses this token. The bot deletes the webhook when it starts."
        yield Finding("webhook", "fail", "Telegram has a webhook set, so polling gets nothing.", advice)


def _privacy(sees_all: bool) -> Finding:
    if sees_all:
        return Finding("privacy", "ok", "Privacy mode is off, so the bot hears mentions in groups.")
    detail = "Privacy mode is on: in groups, commands, replies and buttons work, but mentions may not."
    advice = "To change that, send /setprivacy to @BotFather and add the bot to each group again."
    return Finding("privacy", "note", detail, advice)


async def _search(settings: Settings) -> Finding:
    try:
        results = await search.search(settings, "weather")
    except search.SearchError as error:
        return Finding("search", "fail", str(error), "Check SEARCH_PROVIDER, SEARCH_URL and SEARCH_API_KEY.")
    if not results:
        return Finding("search", "note", f"{settings.search_provider} answered, but found nothing.")
    return Finding("search", "ok", f"{settings.search_provider} gave results.")


async def _mcp_servers(settings: Settings) -> list[Finding]:
    return await asyncio.gather(
        *(_mcp_server(f"mcp {name}", each) for name, each in settings.mcp_servers.items())
    )


async def _mcp_server(check: str, server: McpServer) -> Finding:
    try:
        async with connection.opened(server) as (_, tools):
            names = {tool.name for tool in tools}
    except Exception as error:
        advice = "Run its command by hand to see why." if server.command else "Check its url and headers."
        return Finding(check, "fail", f"It cannot be reached ({type(first_cause(error)).__name__}).", advice)
    if unknown := [name for name in server.free if name not in names]:
        detail = f"It has no tool called {', '.join(unknown)}."
        return Finding(check, "note", detail, f"Correct `free`. It has: {', '.join(sorted(names))}.")
    return Finding(check, "ok", f"Tools: {len(names)}, of which {len(server.free)} need no tap.")


async def _model(settings: Settings) -> Finding:
    if not settings.has_model:
        advice = "For agent tasks, set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own."
        return Finding("model", "note", "There is none. Reminders and standups work without one.", advice)
    model, name = Model(settings), settings.openai_model
    try:
        async with asyncio.timeout(settings.turn_timeout_seconds):
            reply = await model.complete(PROBE, [PING])
    except TimeoutError:
        detail = f"{name} did not answer in {settings.turn_timeout_seconds:g} s."
        return Finding("model", "fail", detail, "Raise TURN_TIMEOUT_SECONDS, or choose a faster model.")
    except ModelError as error:
        detail = f"{ENGLISH.tr(REASONS[error.problem])} {error.explanation}".strip()
        return Finding("model", "fail", detail, MENDING[error.fault])
    finally:
        await model.close()
    if not any(call.name == PING["name"] for call in reply.step.tool_calls):
        advice = "Choose an OPENAI_MODEL that can call tools, and switch them on in its server."
        return Finding("model", "fail", f"{name} answered, but did not call the tool.", advice)
    return Finding("model", "ok", f"{name} called a tool.")
