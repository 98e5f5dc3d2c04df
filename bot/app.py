"""The whole bot, wired together."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress

from telegram import MenuButtonDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import TelegramError
from telegram.request import BaseRequest

from bot.agent.model import Model
from bot.dialogue.scene import Setup
from bot.i18n import ENGLISH
from bot.monitoring.logs import first_cause
from bot.monitoring.pulse import Pulse
from bot.net.listening import listening
from bot.services import access, reachability
from bot.settings import Settings
from bot.telegram import client
from bot.telegram.client import TelegramApplication
from bot.telegram.pacing import Pacer
from bot.views import guide
from bot.workers import receiving, ticker
from bot.workers.facts import FactFinder
from bot.workers.inbox import Inbox
from bot.workers.sender import OutboxSender
from bot.workers.turns import Runner
from storage import identity
from storage.database import Database, LeaseLost
from storage.leases import LeaseHolder, new_lease
from storage.schema import open_database

log = logging.getLogger(__name__)

GRACE_SECONDS = 5  # for sends that are in flight at a stop
REJOIN_SECONDS = 1
CATCH_UP_SECONDS = 1  # what waited for the start goes first, since reading every catalogue would slow it


async def serve(settings: Settings, stop: asyncio.Event, request: BaseRequest | None = None) -> None:
    """Runs until `stop` is set. If any loop dies, all stop and its error is raised."""
    application = client.build(settings, request)
    async with AsyncExitStack() as stack:
        database = stack.enter_context(open_database(settings.database_url, worker=True))
        stack.push_async_callback(application.bot.shutdown)
        model = Model(settings) if settings.has_model else None
        if model:
            stack.push_async_callback(model.close)
        # The terminal, which brings its own `request`, has no limit for each chat.
        worker = Worker(
            settings, database, application, model, Pacer(settings.send_rate, per_chat=not request)
        )
        working, stopped = asyncio.create_task(worker.run()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([working, stopped], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                await worker.finish_sending()
        finally:
            stopped.cancel()
            working.cancel()
            with suppress(asyncio.CancelledError):
                await working
        log.info("stopped")


class Worker:
    """One process. All workers fire jobs and take turns; one at a time is also the gateway."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        application: TelegramApplication,
        model: Model | None,
        pacer: Pacer,
    ) -> None:
        self.settings, self.database, self.application, self.model = settings, database, application, model
        assert application.job_queue
        self.bot, self.job_queue = application.bot, application.job_queue
        self.pulse, self.pacer = Pulse(), pacer
        self.sending: tuple[OutboxSender, asyncio.Task[None]] | None = None

    async def run(self) -> None:
        async with AsyncExitStack() as stack:
            await self._serve_monitor(stack)  # first, since it is most wanted while Telegram is out of reach
            await client.patiently(self.application.initialize)
            await stack.enter_async_context(self.application)
            await self.database.run(identity.claim, self.bot.id, self.bot.username)
            await self.job_queue.start()
            stack.push_async_callback(self.job_queue.stop, wait=False)
            await self._listen(stack)
            log.info("started as @%s, model=%s", self.bot.username, self.model and self.settings.openai_model)
            while True:
                try:
                    await self._work_under_one_lease()
                except* LeaseLost as lost:
                    log.warning("no lease on the database: %s", first_cause(lost))
                await asyncio.sleep(REJOIN_SECONDS)

    async def finish_sending(self) -> None:
        if self.sending:
            sender, task = self.sending
            sender.stop()
            await asyncio.wait([task], timeout=GRACE_SECONDS)

    async def _serve_monitor(self, stack: AsyncExitStack) -> None:
        if address := self.settings.monitor_listen:
            from bot.monitoring import monitor

            site = monitor.site(self.database, self.pulse, self.settings)
            await stack.enter_async_context(listening(site, address, "MONITOR_LISTEN"))

    async def _listen(self, stack: AsyncExitStack) -> None:
        if self.settings.webhook_url:
            from bot.workers import webhook

            site = webhook.site(self.database, self.bot)
            await stack.enter_async_context(listening(site, self.settings.webhook_listen, "WEBHOOK_LISTEN"))
        if address := self.settings.web_listen:
            from bot.web.site import Site

            page = Site(self.database, self.settings, FactFinder(self.database, self.bot, None).standing)
            await stack.enter_async_context(listening(page.application(), address, "WEB_LISTEN"))

    async def _work_under_one_lease(self) -> None:
        setup = Setup(self.settings, self.bot.username, bool(self.bot.can_read_all_group_messages))
        lease = new_lease(self.database)
        try:
            await lease.take()
            log.info("working under lease=%s", self.database.lease_id)
            async with asyncio.TaskGroup() as loops:
                loops.create_task(lease.keep())
                loops.create_task(self._be_gateway(lease, setup))
                loops.create_task(ticker.run(self.database, self.job_queue, setup, self.pulse))
                loops.create_task(Runner(self.database, self.bot, self.model, setup, self.pulse).run())
        finally:
            for duty in ("polling", "sending"):
                self.pulse.beats.pop(duty, None)
            self.pulse.is_webhook_broken = False
            await lease.release()

    async def _be_gateway(self, lease: LeaseHolder, setup: Setup) -> None:
        await lease.is_gateway.wait()
        log.info("this worker is the gateway")
        if code := await self.database.run(access.prepare, self.settings):
            link = f"https://t.me/{self.bot.username}?start={code}"
            print(f"Nobody may use this bot yet. Open this link to become its owner: {link}", flush=True)
        await self.database.run(reachability.probe_all)
        async with asyncio.TaskGroup() as loops:
            loops.create_task(self._receive())
            loops.create_task(Inbox(self.database, self.bot, self.model, setup).run())
            sender = OutboxSender(self.database, self.bot, lease, self.pacer, self.pulse)
            self.sending = sender, loops.create_task(sender.run())
            loops.create_task(ticker.prune(self.database, setup))
            with suppress(TelegramError):
                await self._set_menus()

    async def _set_menus(self) -> None:
        await self.bot.set_my_commands(guide.menu(ENGLISH))
        if self.settings.web_listen:
            url = self.settings.mini_app_url
            button = MenuButtonWebApp("Cronogram", WebAppInfo(url)) if url else MenuButtonDefault()
            await self.bot.set_chat_menu_button(menu_button=button)
        await asyncio.sleep(CATCH_UP_SECONDS)
        for language, commands in (await asyncio.to_thread(guide.translated_menus)).items():
            await self.bot.set_my_commands(commands, language_code=language)

    async def _receive(self) -> None:
        if url := self.settings.webhook_url:
            from bot.workers import webhook

            await webhook.stay_registered(self.bot, url, self.pulse)
        else:
            await receiving.poll(self.database, self.bot, self.pulse)
