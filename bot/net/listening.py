"""Serving HTTP for as long as a block runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from bot.settings import SettingsError

if TYPE_CHECKING:
    from aiohttp.web import Application


@asynccontextmanager
async def listening(site: "Application", address: tuple[str, int], setting: str) -> AsyncIterator[None]:
    from aiohttp import web  # most bots serve no HTTP

    runner = web.AppRunner(site, access_log=None, shutdown_timeout=2, handler_cancellation=True)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except OSError as error:
            raise SettingsError(f"Cannot listen on {setting}: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
