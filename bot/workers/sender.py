"""Sending what the outbox holds. Only the gateway does, so one pacer sees every message."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from telegram import Bot, InputFile
from telegram.error import BadRequest, RetryAfter, TelegramError

from bot.monitoring.pulse import Pulse
from bot.telegram import files, mentions
from bot.telegram.client import retry_after
from bot.telegram.pacing import Pacer
from bot.telegram.refusals import Cause, cause_of
from bot.telegram.text import Text, italic, lines
from bot.workers.picking import pick
from bot.workers.settling import Attempt, NotYet, settle
from scheduler import habits, kinds
from storage import deliveries
from storage.database import Database, Queue, Transaction
from storage.leases import LeaseHolder
from storage.models import Delivery, Lane, Pin

MOST_IN_FLIGHT = 100
# A 429 does not say whose limit it was. Its chat waits in full; the others only this long.
FLOOD_PAUSE = 1
PICK_AHEAD = 0.015  # seconds: time enough for the query, so that no slot goes unused


class OutboxSender:
    def __init__(self, database: Database, bot: Bot, lease: LeaseHolder, pacer: Pacer, pulse: Pulse) -> None:
        self.database, self.bot, self.lease, self.pacer, self.pulse = database, bot, lease, pacer, pulse
        self.in_flight: set[int] = set()  # chats, since each has one request at a time
        self.sent_so_far = 0
        self.attempts: list[Attempt] = []
        self.stopping = self.failing = False

    async def run(self) -> None:
        """Returns after `stop`, once what was in flight is recorded, so that a clean stop repeats nothing."""
        self.pulse.beat("sending")
        async with asyncio.TaskGroup() as sends:
            while not self.stopping or self.in_flight:
                # Picking only as a slot comes up leaves the loop free to record sends the moment they end.
                pause = self.pacer.wait() - PICK_AHEAD
                unfinished = len(self.in_flight) - len(self.attempts)
                can_pick = pause <= 0 and not self.stopping
                room = min(self.pacer.slice, MOST_IN_FLIGHT - unfinished) if can_pick else 0
                ready, next_ready = await self._record_and_pick(room) if room or self.attempts else ([], None)
                for delivery in ready:
                    self.in_flight.add(delivery.chat_id)
                    if wait := self.pacer.reserve(
                        delivery.chat.telegram_id, delivery.lane, delivery.asker_id
                    ):
                        self.attempts.append(Attempt(delivery, NotYet(wait)))
                    else:
                        await self.pacer.slot()
                        self.sent_so_far += 1
                        sends.create_task(self._attempt(delivery))
                if self.attempts or (self.stopping and not self.in_flight):
                    continue
                if pause <= 0 and next_ready and next_ready <= datetime.now(UTC):
                    continue
                if pause > 0:
                    next_ready = datetime.now(UTC) + timedelta(seconds=self.pacer.wait() - PICK_AHEAD)
                await self.database.wait(Queue.OUTBOX, next_ready)

    async def _record_and_pick(self, room: int) -> tuple[list[Delivery], datetime | None]:
        done, self.attempts = self.attempts, []
        self.in_flight -= {attempt.delivery.chat_id for attempt in done}
        ready, next_ready, lateness = await self.database.run(
            _exchange, done, room, set(self.in_flight), self.sent_so_far
        )
        for seconds in lateness:
            self.pulse.delivered(seconds)
        if not (self.failing and (next_ready or ready or self.in_flight or not room)):  # an outage is a stall
            self.pulse.beat("sending")
        return ready, next_ready

    def stop(self) -> None:
        self.stopping = True
        self.database.wake(Queue.OUTBOX)

    async def _attempt(self, delivery: Delivery) -> None:
        self.lease.check()
        result: int | Exception
        try:
            result = await self._send(delivery)
        except Exception as error:
            result = error
            if isinstance(error, RetryAfter):
                seconds = retry_after(error)
                self.pacer.hold(delivery.chat.telegram_id, seconds, min(seconds, FLOOD_PAUSE))
        self.failing = isinstance(result, Exception) and cause_of(result) == Cause.OUTAGE
        self.pulse.counts["send_errors" if isinstance(result, Exception) else "sent"] += 1
        self.attempts.append(Attempt(delivery, result))
        self.database.wake(Queue.OUTBOX)

    async def _send(self, delivery: Delivery) -> int:
        """Returns the message's id. Rows are in the API's own form already, so PTB need not build objects."""
        if not (delivery.text or delivery.document or delivery.files):  # a probe
            await self.bot.send_chat_action(delivery.chat.telegram_id, "typing")
            return 0
        if delivery.retracted_at:
            return await self._delete(delivery.chat.telegram_id, delivery.message_id or 0)
        request: dict[str, Any] = {"chat_id": delivery.chat.telegram_id, "reply_markup": delivery.markup}
        if delivery.files:
            method, sent_files = (
                ("editMessageCaption", {}) if delivery.message_id else files.request(delivery.files)
            )
            caption = _shown(delivery)
            request |= sent_files | {
                "caption": caption.plain or None,
                "caption_entities": list(caption.entities) or None,
            }
        elif (document := delivery.document) and "options" in document:
            # A team wants to see who chose what. In a channel Telegram does not allow that.
            method, request = "sendPoll", request | {"question": delivery.text}
            request["options"] = [{"text": option} for option in document["options"]]
            request["is_anonymous"] = delivery.chat.is_channel
        elif document:
            file = InputFile(document["text"].encode(), document["name"])
            method, request = "sendDocument", request | {"document": file, "caption": delivery.text}
        else:
            # A preview would make Telegram fetch any address that outside text had slipped into a reply.
            method = "editMessageText" if delivery.message_id else "sendMessage"
            text = _shown(delivery)
            request |= {"text": text.plain, "entities": list(text.entities) or None}
            request["link_preview_options"] = {"is_disabled": True}
        if delivery.message_id:
            await self.bot.do_api_request(method, request | {"message_id": delivery.message_id})
            return delivery.message_id
        request["message_thread_id"] = delivery.thread_id or None
        request["disable_notification"] = _is_hushed(delivery) or None
        if delivery.reply_to:
            request["reply_parameters"] = {
                "message_id": delivery.reply_to,
                "allow_sending_without_reply": True,
            }
        sent = await self.bot.do_api_request(method, request)
        sent = sent[0] if isinstance(sent, list) else sent  # an album is known by its first message
        if delivery.pin:
            await self._pin(delivery.chat.telegram_id, sent["message_id"], delivery.pin)
        return int(sent["message_id"])

    async def _delete(self, chat_id: int, message_id: int) -> int:
        """Telegram refuses once a message is two days old. It then stays, and its buttons still work."""
        with suppress(BadRequest):
            await self.bot.delete_message(chat_id, message_id)
        return message_id

    async def _pin(self, chat_id: int, message_id: int, pin: Pin) -> None:
        """The message has arrived, and must not be sent again because the bot may not pin it."""
        with suppress(TelegramError):
            await self.bot.pin_chat_message(chat_id, message_id, disable_notification=True)
            if pin.replaces:
                await self.bot.unpin_chat_message(chat_id, pin.replaces)


def _is_hushed(delivery: Delivery) -> bool:
    """In quiet hours, a task's result or a notice makes no sound. What was set for that time does."""
    can_wait = kinds.of(delivery.run).uses_model if delivery.run else delivery.lane == Lane.OTHER
    return can_wait and habits.end_of_quiet(delivery.chat, datetime.now(UTC)) is not None


def _shown(delivery: Delivery) -> Text:
    text = mentions.limited(Text(delivery.text, tuple(delivery.entities)))
    return lines(text, italic(delivery.late_note)) if delivery.late_note else text


def _exchange(
    tx: Transaction, done: Sequence[Attempt], room: int, busy_chats: Collection[int], sent_so_far: int
) -> tuple[list[Delivery], datetime | None, list[float]]:
    """Records the attempts that have ended and picks the next deliveries, in one transaction."""
    lateness = settle(tx, done) if done else []
    deliveries.advance_now(tx)
    tx.woken.discard(Queue.OUTBOX)
    return *pick(tx, room, busy_chats, sent_so_far), lateness
