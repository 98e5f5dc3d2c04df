"""Serving HTTP for as long as a block runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.settings import SettingsError


@asynccontextmanager
async def listening(site: web.Application, address: tuple[str, int], setting: str) -> AsyncIterator[None]:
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
