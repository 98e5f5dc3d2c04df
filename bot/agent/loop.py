"""One turn: the model and its tools, within a step limit and one deadline."""

import asyncio

from bot.agent import consent, trust
from bot.agent.briefing import Briefing, scene_of
from bot.agent.model import Fault, Model, ModelError, Reply
from bot.agent.tools import fetch
from bot.agent.tools.tool import Arguments, Call, NeedsTap, Tool
from bot.agent.transcript import Transcript
from bot.chat.scene import Setup
from scheduler.jobs import Refusal
from scheduler.schedules import ScheduleError
from storage import turns
from storage.base import Json
from storage.database import Database, Transaction
from storage.models import Turn

SECOND_TRY_SECONDS = 0.5


class Abandoned(Exception):
    """The turn is no longer this worker's, or its chat has been erased."""


class Loop:
    def __init__(
        self, database: Database, model: Model, setup: Setup, turn: Turn, briefing: Briefing
    ) -> None:
        self.database, self.model, self.setup, self.turn, self.briefing = (
            database,
            model,
            setup,
            turn,
            briefing,
        )
        self.transcript = briefing.transcript

    async def run(self) -> None:
        """Leaves its outcome in `transcript`, or raises `ModelError`."""
        settings = self.setup.settings
        try:
            async with asyncio.timeout(settings.turn_timeout_seconds):
                while True:
                    for call in self.transcript.unanswered_calls():
                        await self._use_tool(call)
                    if self.transcript.is_over or self.transcript.answer is not None:
                        return
                    if self.transcript.steps >= settings.max_steps:
                        raise ModelError(
                            f"the model did not finish in {settings.max_steps} steps", Fault.PERMANENT
                        )
                    reply = await self._ask_model()
                    self.transcript.messages = [*self.transcript.messages, reply.message]
                    self.transcript.tokens += reply.tokens
        except TimeoutError:
            raise ModelError("the model took too long", Fault.TRANSIENT) from None

    async def _ask_model(self) -> Reply:
        messages = [*self.briefing.context, *self.transcript.messages]
        declarations = [tool.declaration for tool in self.briefing.tools.values()]
        try:
            return await self.model.complete(messages, declarations)
        except ModelError as error:
            # A person is waiting, and their later messages must not overtake this one.
            if error.fault != Fault.TRANSIENT or self.turn.run:
                raise
        await asyncio.sleep(SECOND_TRY_SECONDS)
        return await self.model.complete(messages, declarations)

    async def _use_tool(self, call: Json) -> None:
        try:
            if self.transcript.is_over and self.transcript.has_asked:
                raise Refusal("The user must answer first.")
            if not (tool := self.briefing.tools.get(call["function"]["name"])):
                raise Refusal(f"No such tool here. You have: {', '.join(self.briefing.tools) or 'none'}.")
            arguments = tool.parse(call["function"]["arguments"])
            if tool is fetch.FETCH and trust.may_fetch(
                self.transcript, arguments.url, self.briefing.own_words
            ):
                page = await fetch.read(
                    self.transcript, arguments.url, self.setup.settings.fetch_allowed_hosts
                )
                self.transcript.record(call, page)
            else:
                self.transcript = await self.database.run(self._commit_tool, call, tool, arguments)
        except (Refusal, ScheduleError) as refusal:  # rolled back, so there is nothing to store
            self.transcript.record(call, f"Error: {refusal}")

    def _commit_tool(self, tx: Transaction, call: Json, tool: Tool, arguments: Arguments) -> Transcript:
        held = turns.hold(tx, [self.turn])
        if not held:
            raise Abandoned
        [turn] = held
        if (stored := self.transcript.or_stored(turn)) is not self.transcript:
            return stored
        use = Call(scene_of(tx, self.setup, turn), self.transcript.model_copy(), turn.run)
        try:
            result = tool.use(use, arguments)
        except NeedsTap as needed:
            result = consent.ask(use, str(needed), tool.name, call["function"]["arguments"])
        use.transcript.record(call, result)
        turn.transcript = use.transcript.model_dump(exclude_defaults=True)
        return use.transcript
