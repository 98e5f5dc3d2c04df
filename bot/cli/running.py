"""`cronogram run` and `cronogram chat`: the same application on two transports."""

import gc
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from bot.cli.exits import explained
from bot.monitoring.logs import first_cause

if TYPE_CHECKING:
    from asyncio import Event

log = logging.getLogger(__name__)

COLLECT_EVERY = 10_000  # new objects: more than a page or a batch of jobs makes and drops again


def run() -> None:
    """Run the bot. It creates and migrates its database by itself."""
    from bot.app import serve
    from bot.monitoring import logs
    from bot.settings import load_settings, near_misses

    with explained():
        settings = load_settings()
        if not settings.telegram_bot_token and sys.stdin.isatty():
            from bot.cli.token_prompt import ask_for_token

            settings = ask_for_token()
    logs.configure(settings.secrets)
    for near_miss in near_misses():
        log.warning("%s", near_miss)
    _until_signalled(lambda stop: serve(settings, stop))


def chat() -> None:
    """Talk to the bot in this terminal, with no Telegram account, on a database of its own."""
    import asyncio
    import socket

    from bot.app import serve
    from bot.cli.terminal import USER_ID, Terminal
    from bot.monitoring import logs
    from bot.settings import data_file, load_settings
    from storage import census
    from storage.database import Database

    local = {"telegram_bot_token": "0:terminal", "webhook_url": None, "monitor_listen": None}
    with explained():
        with socket.create_server(("127.0.0.1", 0)) as free:  # WEB_LISTEN may be a running bot's
            page = {"web_listen": free.getsockname(), "web_url": None}
        settings = load_settings(
            **local, **page, database_url=data_file("chat.db"), allowed_users=str(USER_ID)
        )
    logs.configure(settings.secrets, logging.WARNING)

    def is_answering() -> bool:
        with database.snapshot() as tx:
            return census.owes_an_answer(tx)

    async def both(stop: "Event") -> None:
        terminal = Terminal()
        async with asyncio.TaskGroup() as tasks:
            conversation = tasks.create_task(terminal.converse(is_answering))
            conversation.add_done_callback(lambda _: stop.set())
            await serve(settings, stop, terminal)
            conversation.cancel()

    with closing(Database(settings.database_url)) as database:
        _until_signalled(both)


def _until_signalled(work: Callable[["Event"], Coroutine[Any, Any, None]]) -> None:
    import asyncio

    gc.freeze()  # modules live for ever, so no collection need scan them
    gc.set_threshold(COLLECT_EVERY)
    stop = asyncio.Event()
    try:
        with explained(), asyncio.Runner() as runner:
            loop = runner.get_loop()
            for number in (signal.SIGTERM, signal.SIGINT):
                with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
                    loop.add_signal_handler(number, stop.set)
            runner.run(work(stop))
    except Exception as error:
        log.critical("a loop died, so the bot is stopping", exc_info=first_cause(error))
        sys.exit(1)
