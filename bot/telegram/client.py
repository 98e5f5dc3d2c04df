"""The Telegram client: python-telegram-bot over aiohttp, which takes less CPU than its default, httpx."""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp
from telegram.error import (
    BadRequest,
    Conflict,
    EndPointNotFound,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from telegram.ext import Application, ApplicationBuilder
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from bot.settings import Settings, SettingsError

T = TypeVar("T")
log = logging.getLogger(__name__)

TelegramApplication = Application[Any, Any, Any, Any, Any, Any]

CONNECT_SECONDS = 5
# A send that times out may have arrived, and is repeated, so a slow answer is worth waiting for.
READ_SECONDS = 20
LONGEST_PAUSE = 5
# Refusals of the request itself, which the library would report as outages.
VERDICTS = set(range(405, 500)) - {407, 408, 409, 429}


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy_url: str | None) -> None:
        self._proxy_url = proxy_url
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        if self._session:
            return
        if self._proxy_url:
            from aiohttp_socks import ProxyConnector

            self._session = aiohttp.ClientSession(connector=ProxyConnector.from_url(self._proxy_url, limit=0))
        else:
            self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        *_: Any,
        **__: Any,
    ) -> tuple[int, bytes]:
        assert self._session
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        for field, (name, content, kind) in (request_data.multipart_data if request_data else {}).items():
            form.add_field(field, content, filename=name, content_type=kind)
        seconds = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(total=CONNECT_SECONDS + seconds, connect=CONNECT_SECONDS)
        # The causes are dropped because their text holds the URL, and so the token.
        try:
            async with self._session.request(
                method, url, data=form if request_data else None, timeout=timeout
            ) as response:
                body = await response.read()
        except TimeoutError:
            raise TimedOut from None
        except Exception as error:
            raise NetworkError(type(error).__name__) from None
        if method == "POST" and _is_foreign(response, body):
            raise NetworkError(f"HTTP {response.status} from something other than Telegram")
        is_verdict = response.status in VERDICTS and response.content_type == "application/json"
        if is_verdict or response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest(f"HTTP {response.status}")
        return response.status, body


def _is_foreign(response: aiohttp.ClientResponse, body: bytes) -> bool:
    """A proxy's own answer is an outage. It must neither cost a message nor pass for a refused token."""
    if response.status == HTTPStatus.OK:
        return b'"result"' not in body
    # At the start, the last two more likely mean a wrong TELEGRAM_API_URL, which waiting would not mend.
    refusals = (400, 403) if response.url.name == "getMe" else (400, 403, 401, 404)
    return response.status in refusals and response.content_type != "application/json"


def build(settings: Settings, request: BaseRequest | None = None) -> TelegramApplication:
    if not settings.telegram_bot_token:
        raise SettingsError("TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and put it in .env.")
    # Polling and sending use `do_api_request`, each for a reason given there.
    warnings.filterwarnings("ignore", "Please use 'Bot[.]", PTBUserWarning)
    proxy = settings.telegram_proxy_url
    request = request or AiohttpRequest(proxy.get_secret_value() if proxy else None)
    return (
        ApplicationBuilder()
        .token(settings.telegram_bot_token.get_secret_value())
        .base_url(f"{settings.telegram_api_url}/bot")
        .base_file_url(f"{settings.telegram_api_url}/file/bot")
        .request(request)
        .get_updates_request(request)
        .updater(None)  # it confirms updates before they are stored; see `receiving`
        .build()
    )


async def patiently(call: Callable[[], Awaitable[T]], final: tuple[type[Exception], ...] = ()) -> T:
    """Makes a call to Telegram, waiting out floods and outages."""
    pause = 0.25
    while True:
        try:
            return await call()
        except (InvalidToken, EndPointNotFound):  # `do_api_request` turns the first into the second
            raise SettingsError(
                "Telegram refused TELEGRAM_BOT_TOKEN. Check it, and TELEGRAM_API_URL if that is set."
            ) from None
        except final:
            raise
        except RetryAfter as flood:
            await asyncio.sleep(retry_after(flood))
        except TelegramError as error:
            if isinstance(error, Conflict):
                log.warning("another program is using this bot's token: %s", error.message)
            else:
                log.warning("Telegram is unreachable: %s", error.message)
            await asyncio.sleep(pause := min(pause * 2, LONGEST_PAUSE))


def retry_after(flood: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore"):  # it warns that it will become a timedelta
        wait = flood.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
