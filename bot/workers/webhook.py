"""Webhook mode. Any worker can receive; the 200 is sent once the update is stored."""

import asyncio
import hmac
import json
import logging

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest

from bot.monitoring.pulse import Pulse
from bot.settings import SettingsError
from bot.telegram import parsing, webhook_status
from bot.telegram.client import patiently
from bot.workers.receiving import store
from storage.database import Database, LeaseLost

log = logging.getLogger(__name__)

MAX_BYTES = 1024 * 1024
CHECK_SECONDS = 10
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def _secret(bot: Bot) -> str:
    """Derived from the token, so that it is always set and all workers agree on it."""
    return hmac.new(bot.token.encode(), b"webhook", "sha256").hexdigest()


async def stay_registered(bot: Bot, url: str, pulse: Pulse) -> None:
    try:
        # With one connection, a chat's updates arrive in order.
        await patiently(
            lambda: bot.set_webhook(
                url, max_connections=1, allowed_updates=parsing.UPDATE_TYPES, secret_token=_secret(bot)
            ),
            final=(BadRequest,),
        )
    except BadRequest as error:
        raise SettingsError(f"Telegram refused WEBHOOK_URL: {error.message}") from None
    while True:  # with no polling, this is also what notices a revoked token
        await asyncio.sleep(CHECK_SECONDS)
        fault = webhook_status.fault_in(await patiently(bot.get_webhook_info), url)
        if fault and not pulse.is_webhook_broken:
            log.warning("the webhook is broken: %s", fault)
        pulse.is_webhook_broken = fault is not None


def site(database: Database, bot: Bot) -> web.Application:
    secret = _secret(bot).encode()

    async def receive(request: web.Request) -> web.Response:
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(errors="replace"), secret):
            raise web.HTTPForbidden
        try:
            fields = json.loads(await request.read())
            update_id = int(fields["update_id"])
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            raise web.HTTPBadRequest from None
        try:
            await store(database, bot, [fields | {"update_id": update_id}])
        except LeaseLost:
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    application = web.Application(client_max_size=MAX_BYTES)
    application.router.add_post("/{path:.*}", receive)  # a reverse proxy may rewrite the path
    return application
