"""How updates travel from the Telegram stand-in to the bot: by long poll or by webhook."""

import asyncio
import contextlib
import itertools
import re
import time
from collections import deque

import aiohttp
from yarl import URL

from tests.standins.limits import decoded
from tests.standins.refusals import bad_request, conflict

ONLY_ON_REQUEST = {"chat_member", "message_reaction", "message_reaction_count"}


class Updates:
    """`unconfirmed` holds the updates that the bot has not yet acknowledged, oldest first.

    A webhook is only ever called on loopback. For a public URL, set `proxy_to` to the bot's own
    "http://127.0.0.1:PORT", as an operator's reverse proxy would.
    """

    def __init__(self, server):
        self.unconfirmed = deque()
        self.webhook = ""
        self.secret = None
        self.proxy_to = None
        self.webhook_failures = []  # The HTTP status, or the exception, of each attempt that failed.
        self.last_error = {}  # As `getWebhookInfo` shows it.
        self.allowed = []
        self._server = server
        self._ids = itertools.count(500_001)
        self._waiter = None
        self._courier = None

    def push(self, kind, content):
        """Queues an update and returns it, unless the bot has asked not to get its kind."""
        if kind not in self.allowed if self.allowed else kind in ONLY_ON_REQUEST:
            return None
        with self._server.changed:
            return self.repeat({"update_id": next(self._ids), kind: content})

    def number_from(self, first):
        """As when the bot has moved to another Bot API server."""
        self._ids = itertools.count(first)

    def repeat(self, update):
        """Queues a whole update, as when Telegram has missed its confirmation."""
        with self._server.changed:
            self.unconfirmed.append(update)
        self._server.loop.call_soon_threadsafe(self._wake)
        return update

    async def poll(self, parameters):
        if self.webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._wake(
            conflict(
                "terminated by other getUpdates request; make sure that only one bot instance is running"
            )
        )
        self.allowed = decoded(parameters.get("allowed_updates"), self.allowed)
        self._confirm_below(int(parameters.get("offset", 0)))
        if not self.unconfirmed:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(float(parameters.get("timeout", 0)), 50)):
                    await self._arrival()
        with self._server.changed:
            return list(itertools.islice(self.unconfirmed, min(int(parameters.get("limit", 100)), 100)))

    def set_webhook(self, parameters):
        url, secret = parameters.get("url", ""), parameters.get("secret_token")
        if url and URL(url).scheme != "https" and URL(url).host != "127.0.0.1":
            raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
        if secret is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        if decoded(parameters.get("drop_pending_updates")):
            self.unconfirmed.clear()
        self.allowed = decoded(parameters.get("allowed_updates"), self.allowed)
        self.webhook, self.secret = url, secret
        if self._courier:
            self._courier.cancel()
        if url:
            self._wake(conflict("terminated by setWebhook request"))
            self._courier = asyncio.create_task(self._deliver())
        return True

    def _confirm_below(self, offset):
        with self._server.changed:
            while offset < 0 and len(self.unconfirmed) > -offset:
                self.unconfirmed.popleft()
            while self.unconfirmed and self.unconfirmed[0]["update_id"] < offset:
                self.unconfirmed.popleft()
            self._server.changed.notify_all()

    async def _arrival(self):
        while not self.unconfirmed:
            self._waiter = self._server.loop.create_future()
            if refusal := await self._waiter:
                raise refusal

    def _wake(self, refusal=None):
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(refusal)

    async def _deliver(self):
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(5)) as session:
            while True:
                await self._arrival()
                failure = await self._post(session, self.unconfirmed[0])
                with self._server.changed:
                    if failure:
                        self.webhook_failures.append(failure)
                        why = f"Wrong response from the webhook: {failure}"
                        self.last_error = {"last_error_date": int(time.time()), "last_error_message": why}
                    else:
                        self.unconfirmed.popleft()
                    self._server.changed.notify_all()
                if failure:
                    await asyncio.sleep(0.1)

    async def _post(self, session, update):
        url = URL(self.proxy_to).join(URL(self.webhook).relative()) if self.proxy_to else URL(self.webhook)
        if url.host != "127.0.0.1":
            return ConnectionError("The stand-in calls loopback only: set updates.proxy_to")
        try:
            async with session.post(url, json=update, allow_redirects=False) as response:
                return None if response.status // 100 == 2 else response.status
        except (aiohttp.ClientError, TimeoutError) as error:
            return error
