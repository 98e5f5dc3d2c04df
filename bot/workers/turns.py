"""Taking turns from the queue and running them side by side."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from telegram import Bot

from bot.agent import briefing, endings, reports
from bot.agent.briefing import Briefing
from bot.agent.endings import Ending
from bot.agent.loop import Abandoned, Loop
from bot.agent.mcp.servers import Servers
from bot.agent.model import Model, ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Transcript
from bot.dialogue.scene import Setup
from bot.monitoring.pulse import Pulse
from bot.services import budget
from bot.workers.drafts import Drafts
from bot.workers.stalls import Stalls
from scheduler.problems import Fault, Problem
from storage import turns
from storage.database import Database, LeaseLost, Queue, Transaction, is_transient
from storage.models import Turn

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100
WARM_UP_SECONDS = 0.2

OUTAGE = timedelta(minutes=10)  # of nothing but passing troubles
OUR_FAULT = ModelError(Problem.BUG)


class Runner:
    def __init__(self, database: Database, bot: Bot, model: Model | None, setup: Setup, pulse: Pulse) -> None:
        self.database, self.bot, self.model, self.setup, self.pulse = database, bot, model, setup, pulse
        self.in_hand: set[int] = set()
        self.thinking: dict[int, asyncio.Task[None]] = {}
        self.servers = Servers(setup.settings)
        self.drafts = Drafts(bot)
        self.ended: list[Ending] = []
        self.stalls = Stalls(setup.settings.turn_timeout_seconds)
        self.failing_since: datetime | None = None

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._warm_up())
            tasks.create_task(self.servers.run())
            while True:
                ended, self.ended = self.ended, []
                self.in_hand -= {ending.turn.id for ending in ended}
                claimed, gone, next_retry = await self.database.run(self._exchange, ended, set(self.in_hand))
                for turn_id in gone & self.thinking.keys():
                    self.thinking[turn_id].cancel()
                for turn, prepared in claimed:
                    self.in_hand.add(turn.id)
                    tasks.create_task(self._take(turn, prepared))
                await self.database.wait(Queue.TURNS, next_retry)

    async def _warm_up(self) -> None:
        """Loads the SDK after the first poll, and usually before the first turn."""
        if self.model:
            await asyncio.sleep(WARM_UP_SECONDS)
            await self.model.ready()

    def _exchange(
        self, tx: Transaction, ended: Sequence[Ending], in_hand: Collection[int]
    ) -> tuple[list[tuple[Turn, Briefing | ModelError]], set[int], datetime | None]:
        """In one transaction, ends the turns that are over, claims the next, and finds the stopped ones."""
        if ended:
            endings.end(tx, self.setup, ended)
        claimed = turns.claim(tx, MOST_AT_ONCE, in_hand)
        used = budget.used_by_all(tx) if claimed else 0
        return (
            [(turn, self._prepare(tx, turn, used)) for turn in claimed],
            turns.gone(tx, in_hand),
            turns.next_retry(tx),
        )

    def _prepare(self, tx: Transaction, turn: Turn, used_by_all: int) -> Briefing | ModelError:
        settings = self.setup.settings
        if self.model is None:
            return ModelError(Problem.NO_MODEL)
        if used_by_all >= settings.daily_tokens:
            return ModelError(Problem.BOT_OVER_BUDGET)
        if self.stalls.patience(turn) == 0:
            return ModelError(Problem.TOO_SLOW)
        try:
            if problem := budget.shortage(tx, settings, turn.chat, briefing.member_behind(turn)):
                return ModelError(problem)
            return briefing.prepare(tx, self.setup, turn)
        except Exception as error:
            if is_transient(error):
                raise
            log.exception("cannot prepare turn id=%s", turn.id)
            return OUR_FAULT

    async def _take(self, turn: Turn, prepared: Briefing | ModelError) -> None:
        if isinstance(prepared, ModelError):
            ending = Ending(turn, Transcript(messages=[]), prepared)
        else:
            ending = await self._think(turn, prepared)
        self.pulse.counts["turns"] += 1
        self.pulse.counts["tokens"] += ending.transcript.tokens
        if ending.error:
            self.pulse.counts["turn_failures"] += 1
            log.warning("turn failed id=%s chat=%s: %s", turn.id, turn.chat_id, ending.error)
        self.ended.append(ending)
        self.database.wake(Queue.TURNS)

    async def _think(self, turn: Turn, prepared: Briefing) -> Ending:
        assert self.model
        model = self.model.for_tasks if turn.run else self.model
        loop = Loop(self.database, self.bot, self.servers, model, self.setup, turn, prepared)
        error, report = None, Report()
        self.thinking[turn.id] = asyncio.create_task(loop.run(first_reply_within=self.stalls.patience(turn)))
        try:
            async with self.drafts.shown(loop):
                await self.thinking[turn.id]
            report = await asyncio.to_thread(reports.of, loop.transcript, is_scheduled=bool(turn.run))
        except ModelError as failure:
            error = failure
        except Abandoned:
            pass  # its ending will find it gone too
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            loop.transcript.tokens += loop.tokens_in_flight  # only the turn was stopped, and not this worker
        except LeaseLost:
            raise
        except Exception:
            log.exception("turn crashed id=%s", turn.id)
            error = OUR_FAULT
        finally:
            del self.thinking[turn.id]
        is_late = bool(error and error.problem == Problem.TOO_SLOW)
        self.stalls.record(turn, has_hung=is_late and not loop.transcript.unanswered_calls())
        return Ending(turn, loop.transcript, error, report, self._note_outage(error))

    def _note_outage(self, error: ModelError | None) -> bool:
        now = datetime.now(UTC)
        self.failing_since = (self.failing_since or now) if error and error.fault == Fault.TRANSIENT else None
        return now - (self.failing_since or now) >= OUTAGE
