"""`cronogram run` and `cronogram chat`: the same application on two transports."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import typer

from bot.cli.exits import explained, first_cause

if TYPE_CHECKING:
    from bot.settings import Settings

log = logging.getLogger(__name__)


def run() -> None:
    """Run the bot. It creates and migrates its database by itself."""
    from bot import logs
    from bot.app import serve
    from bot.settings import load_settings

    with explained():
        settings = load_settings()
        if not settings.telegram_bot_token and sys.stdin.isatty():
            settings = _ask_for_token()
    logs.configure(settings.secrets)
    stop = asyncio.Event()
    _until_signalled(serve(settings, stop), stop)


def chat() -> None:
    """Talk to the bot in this terminal, with no Telegram account, on a database of its own."""
    from bot import logs
    from bot.app import serve
    from bot.cli.terminal import USER_ID, Terminal
    from bot.settings import data_file, load_settings

    local = {"telegram_bot_token": "0:terminal", "webhook_url": None, "monitor_listen": None}
    with explained():
        settings = load_settings(**local, database_url=data_file("chat.db"), allowed_users=str(USER_ID))
    logs.configure(settings.secrets, logging.WARNING)
    stop = asyncio.Event()

    async def both() -> None:
        terminal = Terminal()
        async with asyncio.TaskGroup() as tasks:
            conversation = tasks.create_task(terminal.converse())
            conversation.add_done_callback(lambda _: stop.set())
            await serve(settings, stop, terminal)
            conversation.cancel()

    _until_signalled(both(), stop)


def _until_signalled(work: Coroutine[Any, Any, None], stop: asyncio.Event) -> None:
    gc.freeze()  # modules live for ever, so no collection need stall the bot to scan them
    try:
        with explained(), asyncio.Runner() as runner:
            loop = runner.get_loop()
            for number in (signal.SIGTERM, signal.SIGINT):
                with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
                    loop.add_signal_handler(number, stop.set)
            runner.run(work)
    except Exception as error:
        log.critical("a loop died, so the bot is stopping", exc_info=first_cause(error))
        sys.exit(1)


def _ask_for_token() -> "Settings":
    from dotenv import set_key
    from telegram.error import InvalidToken, TelegramError

    from bot.gateway import client
    from bot.settings import ENV_FILE, Settings, SettingsError, load_settings, read_text

    async def username(settings: Settings) -> str:
        bot = client.build(settings).bot
        try:
            await bot.initialize()
            return str(bot.username)
        finally:
            await bot.shutdown()

    typer.echo("In Telegram, send /newbot to @BotFather, and paste the token that it gives you.")
    while True:
        token = typer.prompt("Token", hide_input=True).strip()
        settings = load_settings(telegram_bot_token=token)
        try:
            name = asyncio.run(username(settings))
            break
        except InvalidToken:
            typer.echo("Telegram refused that token.")
        except TelegramError as error:
            raise SettingsError(
                f"Cannot reach Telegram to check TELEGRAM_BOT_TOKEN: {error.message}"
            ) from None
    ENV_FILE.touch()
    ENV_FILE.chmod(0o600)
    ENV_FILE.write_text(read_text(ENV_FILE), encoding="utf-8", newline="")
    set_key(ENV_FILE, "TELEGRAM_BOT_TOKEN", token, quote_mode="never")
    typer.echo(f"That is @{name}. The token is saved in {ENV_FILE}.")
    return settings
