"""One turn: the model and its tools, within a step limit and a deadline that progress puts off."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from telegram import Bot

from bot.agent import attachments, browsing, consent, reports
from bot.agent.briefing import Briefing, scene_of
from bot.agent.browsing import ModelInput
from bot.agent.calls import Call, FiredCall, NeedsConsent, RemoteCall, SourceError, SpokenCall, ToolError
from bot.agent.lookout import Lookout
from bot.agent.mcp.connection import CutOff
from bot.agent.mcp.servers import Servers, ServerTool
from bot.agent.messages import Step, ToolCall
from bot.agent.model import Model, ModelError, Reply
from bot.agent.tools.tool import Arguments, LocalTool, RemoteTool
from bot.agent.transcript import ERROR, Browsing, Effect, Transcript
from bot.dialogue.scene import Setup
from bot.i18n import ENGLISH
from bot.telegram.text import Text
from scheduler.phrases import Refusal
from scheduler.problems import Fault, Problem
from storage import turns
from storage.base import Json
from storage.database import Database, Transaction
from storage.models import Turn

MOST_FETCHES = 6
MOST_SERVER_CALLS = 20
MOST_TIMEOUTS = 5  # how much longer than TURN_TIMEOUT_SECONDS a turn that makes progress may take
SECOND_TRY_SECONDS = 0.5


class Abandoned(Exception):
    """The turn is no longer this worker's, or its chat has been erased."""


@dataclass
class Loop:
    database: Database
    bot: Bot
    servers: Servers
    model: Model
    setup: Setup
    turn: Turn
    briefing: Briefing
    transcript: Transcript = field(init=False)
    lookout: Lookout = field(init=False)
    has_new_words: asyncio.Event = field(default_factory=asyncio.Event)
    tokens_in_flight: int = 0  # a guess at what the call in hand has cost, should it be stopped
    _words: str = ""  # of the answer that is being written
    _deadline: asyncio.Timeout = field(init=False)

    def __post_init__(self) -> None:
        self.transcript = self.briefing.transcript
        call = RemoteCall(self.setup.settings, self.turn.chat_id, self.briefing.zone)
        self.lookout = Lookout(call, self.briefing.watch, is_scheduled=bool(self.turn.run))

    async def run(self, first_reply_within: float | None = None) -> None:
        """Leaves its outcome in `transcript`, or raises `ModelError`."""
        seconds = self.setup.settings.turn_timeout_seconds
        if self.briefing.servers:
            theirs = await self.servers.tools(self.briefing.servers, self.briefing.only_tools)
            self.briefing = replace(self.briefing, tools={**self.briefing.tools, **theirs})
        try:
            async with asyncio.timeout(seconds * MOST_TIMEOUTS), asyncio.timeout(seconds) as self._deadline:
                self.briefing = await attachments.included(self.briefing, self.bot, self.turn.chat_id)
                if not await self.lookout.finds_nothing_new(self.briefing.tools, self.transcript):
                    self._extend_deadline(first_reply_within)
                    await self._take_steps(self.setup.settings.max_steps)
        except TimeoutError:
            raise ModelError(Problem.TOO_SLOW) from None

    def draft(self) -> Text:
        """Slow for a long answer, so call it off the event loop."""
        return reports.draft(self.transcript, self.model.cleaner.settled(self._words, self.briefing.tools))

    def _extend_deadline(self, seconds: float | None = None) -> None:
        """Gives the turn this long, or else its whole time-out, to get any further."""
        seconds = seconds or self.setup.settings.turn_timeout_seconds
        self._deadline.reschedule(asyncio.get_running_loop().time() + seconds)

    def _note_progress(self, seen: ModelInput, words: str) -> None:
        self._extend_deadline()
        if self.briefing.may_draft and not seen.is_for_reading and words != self._words:
            self._words = words
            self.has_new_words.set()

    async def _take_steps(self, most: int) -> None:
        while True:
            while calls := self.transcript.unanswered_calls():
                await self._use_tool(calls[0])
                self._extend_deadline()
            transcript = self.transcript
            if transcript.is_over:
                return
            if len(transcript.steps) >= most:
                raise ModelError(Problem.ENDLESS)
            if transcript.is_mixed and (
                transcript.fetches >= MOST_FETCHES or len(transcript.steps) + 1 == most
            ):
                transcript.browsing = Browsing.OVER  # the last step is kept for the answer
            seen = browsing.next_input(self.briefing, transcript)
            self.tokens_in_flight = sum(len(message.content) for message in seen.messages) // 4
            reply = await self._ask_model(seen)
            self.tokens_in_flight, self._words = 0, ""
            self._extend_deadline()
            transcript.tokens += reply.tokens
            if self._only_repeats(reply.step):
                if seen.is_for_reading:
                    transcript.browsing = Browsing.OVER
                    continue
                transcript.effects.append(Effect.REPEATED)
            if step := browsing.take(reply.step, seen, self.briefing, transcript):
                transcript.messages.append(step)

    async def _ask_model(self, seen: ModelInput) -> Reply:
        listener = partial(self._note_progress, seen) if self.turn.event else None
        ask = partial(
            self.model.complete, seen.messages, seen.tools, listener, is_rewritten=seen.is_for_reading
        )
        try:
            return await ask()
        except ModelError as error:
            # A person is waiting, and their later messages must not overtake this one.
            if error.fault != Fault.TRANSIENT or self.turn.run:
                raise
        await asyncio.sleep(SECOND_TRY_SECONDS)
        return await ask()

    def _only_repeats(self, step: Step) -> bool:
        """Looking again after a change is no repetition, nor is trying the network again after a failure."""
        transcript, tools = self.transcript, self.briefing.tools
        just_made = [
            call.function
            for last in transcript.steps[-1:]
            for call in last.tool_calls
            if not (isinstance(tools.get(call.name), RemoteTool) and transcript.was_refused(call))
        ]
        made = [*just_made, *transcript.changes]
        return bool(step.tool_calls) and all(call.function in made for call in step.tool_calls)

    async def _use_tool(self, call: ToolCall) -> None:
        try:
            if self.transcript.did(Effect.REPEATED):
                raise ToolError("You have made this call already.")
            if self.transcript.awaits_an_answer:
                raise ToolError("The user must answer first.")
            if not (tool := self.briefing.tools.get(call.name)):
                raise ToolError(f"No such tool here. You have: {', '.join(self.briefing.tools) or 'none'}.")
            arguments = tool.arguments.parse(browsing.arguments_of(call, self.transcript))
            if isinstance(tool, LocalTool):
                self.transcript.is_private |= tool.is_private
                await self._commit(call, lambda use: tool.use(use, arguments))
            elif isinstance(tool, ServerTool):
                await self._use_server(call, tool, arguments)
            else:
                self.transcript.record(call, await self._read(tool, arguments))
        # In each case the transaction was rolled back, so there is nothing to store.
        except ToolError as error:
            self.transcript.record(call, f"{ERROR}{error}")
        except Refusal as refusal:
            self.transcript.record(call, f"{ERROR}{ENGLISH.tr(refusal.phrase)}")

    async def _read(self, tool: RemoteTool, arguments: Arguments) -> str:
        transcript = self.transcript
        if transcript.fetches >= MOST_FETCHES:
            raise ToolError(f"One turn may fetch {MOST_FETCHES} addresses. Answer with what you have.")
        if transcript.browsing != Browsing.ON:
            raise ToolError("The web is closed for this turn. Answer with what you have.")
        transcript.fetches += 1
        found = await self.lookout.read(tool, arguments, transcript)
        transcript.outside = transcript.outside.with_reading([tool.address(arguments)], found.links)
        return found.text

    async def _use_server(self, call: ToolCall, tool: ServerTool, arguments: Arguments) -> None:
        """The call is stored as in doubt before it is sent, so that no crash can have it sent twice."""
        transcript = self.transcript
        is_confirmed, transcript.confirmed = transcript.confirmed == call.function, None
        if transcript.effects.count(Effect.CALLED) >= MOST_SERVER_CALLS:
            raise ToolError("That is too many calls for one turn. Answer with what you have.")
        try:
            if tool.label in transcript.in_doubt:
                raise CutOff
            if not (tool.is_free or is_confirmed):
                await self._commit(
                    call, lambda use: consent.pause(use, call, tool.label, arguments.model_dump())
                )
                return
            self._extend_deadline(3 * tool.connection.config.timeout)  # its own time-outs come first
            await tool.connection.check()
        except SourceError as error:
            transcript.failed_sources[tool.label] = error.problem
            raise
        transcript.is_private, transcript.outside = True, transcript.outside.with_reading()
        transcript.effects.append(Effect.CALLED)
        transcript.in_doubt.append(tool.label)
        await self.database.run(self._store, transcript.stored())
        try:
            result = (await self.lookout.read(tool, arguments, transcript)).text
        except CutOff:
            raise
        except SourceError as error:
            result = f"{ERROR}{error}"
        transcript.in_doubt.remove(tool.label)
        await self._commit(call, lambda _: result)

    def _store(self, tx: Transaction, transcript: Json) -> None:
        self._held(tx).transcript = transcript

    def _held(self, tx: Transaction) -> Turn:
        if not (held := turns.hold(tx, [self.turn])):
            raise Abandoned
        return held[0]

    async def _commit(self, call: ToolCall, work: Callable[[Call], str]) -> None:
        self.transcript = await self.database.run(self._in_transaction, call, work)

    def _in_transaction(self, tx: Transaction, call: ToolCall, work: Callable[[Call], str]) -> Transcript:
        """Works on a copy of the transcript, since the transaction may be rolled back or run again."""
        turn = self._held(tx)
        if (stored := self.transcript.or_stored(turn)) is not self.transcript:
            return stored
        transcript = self.transcript.model_copy(deep=True)
        if turn.run:
            result = work(FiredCall(tx, turn.chat, turn.run, transcript))
        else:
            spoken = SpokenCall(scene_of(tx, self.setup, turn), transcript, self.briefing.history)
            try:
                result = work(spoken)
            except NeedsConsent as needed:
                result = consent.ask(spoken, call, str(needed))
        if set(transcript.effects[len(self.transcript.effects) :]) - {Effect.LOOKED}:
            transcript.changes.append(call.function)
        transcript.record(call, result)
        turn.transcript = transcript.stored()
        return transcript
