"""One turn: the model and its tools, within a step limit and one deadline."""

import asyncio
from dataclasses import dataclass, field

from bot.agent import consent, trust
from bot.agent.briefing import Briefing, scene_of
from bot.agent.messages import ToolCall
from bot.agent.model import Fault, Model, ModelError, Reply
from bot.agent.tools import fetch
from bot.agent.tools.fetch import FetchArguments
from bot.agent.tools.tool import Arguments, Call, NeedsTap, Tool
from bot.agent.transcript import ERROR, Deed, Outside, Transcript
from bot.dialogue.scene import Setup
from bot.i18n import ENGLISH
from scheduler.phrases import Refusal
from scheduler.schedules import ScheduleError
from storage import turns
from storage.database import Database, Transaction
from storage.models import Turn

SECOND_TRY_SECONDS = 0.5


class Abandoned(Exception):
    """The turn is no longer this worker's, or its chat has been erased."""


@dataclass
class Loop:
    database: Database
    model: Model
    setup: Setup
    turn: Turn
    briefing: Briefing
    transcript: Transcript = field(init=False)

    def __post_init__(self) -> None:
        self.transcript = self.briefing.transcript

    async def run(self) -> None:
        """Leaves its outcome in `transcript`, or raises `ModelError`."""
        try:
            async with asyncio.timeout(self.setup.settings.turn_timeout_seconds):
                await self._take_steps(self.setup.settings.max_steps)
        except TimeoutError:
            raise ModelError("the model took too long", Fault.TRANSIENT) from None

    async def _take_steps(self, most: int) -> None:
        while True:
            # Calls made together were all written before any of their results was read.
            seen = self.transcript.outside
            while calls := self.transcript.unanswered_calls():
                await self._use_tool(calls[0], seen)
            if self.transcript.is_over:
                return
            if len(self.transcript.steps) >= most:
                raise ModelError(f"the model did not finish in {most} steps", Fault.PERMANENT)
            reply = await self._ask_model()
            self.transcript.messages.append(reply.step)
            self.transcript.tokens += reply.tokens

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

    async def _use_tool(self, call: ToolCall, seen: Outside) -> None:
        try:
            if self.transcript.did(Deed.ASKED_FOR_ZONE):
                raise Refusal("The user must answer first.")
            if not (tool := self.briefing.tools.get(call.name)):
                raise Refusal(f"No such tool here. You have: {', '.join(self.briefing.tools) or 'none'}.")
            arguments = tool.arguments.parse(call.arguments)
            if isinstance(arguments, FetchArguments) and trust.may_fetch(
                seen, arguments.url, self.briefing.own_words
            ):
                allowed_hosts = self.setup.settings.fetch_allowed_hosts
                page = await fetch.read(self.transcript, arguments.url, allowed_hosts, self.turn.chat_id)
                self.transcript.record(call, page)
            else:
                self.transcript = await self.database.run(self._commit_tool, call, tool, arguments)
        except (Refusal, ScheduleError) as refusal:  # rolled back, so there is nothing to store
            self.transcript.record(call, f"{ERROR}{ENGLISH.tr(refusal.phrase)}")

    def _commit_tool(self, tx: Transaction, call: ToolCall, tool: Tool, arguments: Arguments) -> Transcript:
        """Works on a copy of the transcript, since the transaction may be rolled back or run again."""
        held = turns.hold(tx, [self.turn])
        if not held:
            raise Abandoned
        [turn] = held
        if (stored := self.transcript.or_stored(turn)) is not self.transcript:
            return stored
        transcript = self.transcript.model_copy(deep=True)
        is_alone = len(transcript.steps[-1].tool_calls) == 1 and not transcript.has_shown
        is_whole_answer = is_alone and not transcript.outside.is_fresh
        use = Call(scene_of(tx, self.setup, turn), transcript, turn.run, is_whole_answer)
        try:
            result = tool.use(use, arguments)
        except NeedsTap as needed:
            result = consent.ask(use, str(needed), tool.name, call.arguments)
        transcript.record(call, result)
        turn.transcript = transcript.stored()
        return transcript
