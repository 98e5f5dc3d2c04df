"""Webhook mode. Any worker can receive; the 200 is sent once the update is stored."""

import hmac
import json
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Bot, Update
from telegram.error import BadRequest

from bot.gateway import events
from bot.gateway.client import patiently
from bot.gateway.receiving import store
from bot.settings import SettingsError
from storage.database import Database, LeaseLost

MAX_BYTES = 1024 * 1024
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def _secret(bot: Bot) -> str:
    """Derived from the token, so that it is always set and all workers agree on it."""
    return hmac.new(bot.token.encode(), b"webhook", "sha256").hexdigest()


async def register(bot: Bot, url: str) -> None:
    try:
        # With one connection, a chat's updates arrive in order.
        await patiently(
            lambda: bot.set_webhook(
                url, max_connections=1, allowed_updates=events.UPDATE_TYPES, secret_token=_secret(bot)
            ),
            final=(BadRequest,),
        )
    except BadRequest as error:
        raise SettingsError(f"Telegram refused WEBHOOK_URL: {error.message}") from None


def site(database: Database, bot: Bot, url: str) -> web.Application:
    secret = _secret(bot).encode()

    async def receive(request: web.Request) -> web.Response:
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(errors="replace"), secret):
            raise web.HTTPForbidden
        body = await request.read()
        try:
            update = Update.de_json(json.loads(body), bot)
        except Exception:
            raise web.HTTPBadRequest from None
        try:
            await store(database, bot, [update])
        except LeaseLost:
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    application = web.Application(client_max_size=MAX_BYTES)
    application.router.add_post(urlsplit(url).path or "/", receive)
    return application
