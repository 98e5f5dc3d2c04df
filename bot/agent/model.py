"""The model behind one small interface, over the Responses API or Chat Completions."""

import asyncio
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from bot.agent import diagnosis, dialects, fallbacks
from bot.agent.control_text import Cleaner
from bot.agent.messages import ModelMessage, Request, Step
from bot.settings import Settings
from bot.telegram.text import clean, clean_json
from scheduler.problems import Fault, Problem
from storage.base import Json

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI

TRANSCRIPTION_SECONDS = 30
MAX_REPLY_LENGTH = 40_000
MOST_CALLS = 64
MOST_PIECES = 100_000  # of a streamed reply
TOKENS_PER_IMAGE = 1000
_OPTIONS: Any = {"headers": {"Content-Type": "application/json"}, "security": {"bearer_auth": True}}
# What the stored history may be to blame for.
_ABOUT_THE_REQUEST = (Problem.REJECTED, Problem.UNSUPPORTED, Problem.TOO_LONG, Problem.FLAGGED)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_NO_REASON_GIVEN = (Problem.REJECTED, Problem.UNSUPPORTED)
_ABOUT_STREAMING = re.compile(r"(?i)\bstream")
_ABOUT_IMAGES = re.compile(r"(?i)image|\bvision|multimodal")

Listener = Callable[[str], None]  # is told whenever the model gets further, with its raw text so far


class ModelError(Exception):
    """A chat is told the problem. The explanation is for the operator, and holds no secret."""

    def __init__(self, problem: Problem, explanation: str = "", retry_after: float = 0) -> None:
        super().__init__(f"{problem}: {explanation}" if explanation else problem)
        self.problem, self.explanation, self.retry_after = problem, explanation, retry_after

    @property
    def fault(self) -> Fault:
        return self.problem.fault


@dataclass(frozen=True)
class Reply:
    step: Step
    tokens: int


class Model:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.dialect = dialects.Responses() if settings.uses_responses else dialects.ChatCompletions()
        self.extra: Json = {}
        self.streams: bool | None = None  # None until the server has shown whether it can
        self.cleaner = Cleaner()
        self._client: AsyncOpenAI | None = None
        self._building = asyncio.Lock()

    @cached_property
    def for_tasks(self) -> "Model":
        if not (name := self.settings.task_model):
            return self
        return Model(self.settings.model_copy(update={"openai_model": name, "task_model": None}))

    async def ready(self) -> "AsyncOpenAI":
        """The client is built on first need, and off the event loop: its import takes half a second."""
        async with self._building:
            self._client = self._client or await asyncio.to_thread(_new_client, self.settings)
        return self._client

    async def complete(
        self,
        messages: Sequence[ModelMessage],
        tools: Sequence[Json],
        listener: Listener | None = None,
        *,
        is_rewritten: bool = False,
    ) -> Reply:
        refusals = []
        for form in chain([messages], fallbacks.plainer_forms(messages, is_rewritten=is_rewritten)):
            try:
                return await self._ask_either_way(form, tools, listener)
            except ModelError as error:
                if _images(messages) and _ABOUT_IMAGES.search(error.explanation):
                    raise ModelError(Problem.CANNOT_SEE, error.explanation) from None
                if error.problem not in _ABOUT_THE_REQUEST:
                    raise
                refusals.append(error)
        if _images(messages) and refusals[-1].problem in _NO_REASON_GIVEN:
            raise ModelError(Problem.CANNOT_SEE, refusals[-1].explanation)
        if refusals[-1].problem == Problem.REJECTED:
            await self._blame_provider(tools)
        raise refusals[0]

    async def _blame_provider(self, tools: Sequence[Json]) -> None:
        """A refusal in unknown words is the request's own only if the provider takes the simplest request."""
        try:
            await self._ask([Request(content="Say OK.")], tools, None)
        except ModelError as error:
            if error.problem == Problem.REJECTED:
                raise ModelError(Problem.FORBIDDEN, error.explanation) from None
            if error.fault != Fault.JOB:
                raise

    async def _ask_either_way(
        self, messages: Sequence[ModelMessage], tools: Sequence[Json], listener: Listener | None
    ) -> Reply:
        """A server that answers only when it is not asked to stream is not asked again."""
        if not listener or self.streams is False:
            return await self._ask(messages, tools, None)
        try:
            reply, self.streams = await self._ask(messages, tools, listener), True
        except ModelError as error:
            is_untried = self.streams is None and error.problem in _NO_REASON_GIVEN
            if not (is_untried or _ABOUT_STREAMING.search(error.explanation)):
                raise
            reply = await self._ask(messages, tools, None)
            self.streams = bool(self.streams)
        return reply

    async def _ask(
        self, messages: Sequence[ModelMessage], tools: Sequence[Json], listener: Listener | None
    ) -> Reply:
        client = await self.ready()
        import openai

        extra, streaming = self.extra, self.dialect.streaming if listener else {}
        request = {"model": self.settings.openai_model, **self.dialect.request(messages, tools)}
        body = json.dumps(request | extra | streaming).encode()
        try:
            # The typed methods spend more CPU on their parameters than the rest of a turn takes.
            raw = await (
                self._streamed(client, body, listener)
                if listener
                else client.post(self.dialect.path, cast_to=bytes, content=body, options=_OPTIONS)
            )
        except openai.APIStatusError as error:
            if error.param == "reasoning_effort" and not extra and not self.settings.uses_responses:
                self.extra = {"reasoning_effort": "none"}  # what OpenAI's own models need to call tools here
                return await self._ask(messages, tools, listener)
            raise self._refusal(error, messages) from None
        except openai.APIConnectionError as error:
            raise _unreachable(error) from None
        except openai.APIError as error:  # it came in the middle of a stream
            raw = json.dumps({"error": error.body or error.message}).encode()
        try:
            answer = clean_json(json.loads(raw))
            if answer.get("error"):  # a gateway that has sent 200 already gives the real status inside
                code = answer["error"].get("code") if isinstance(answer["error"], dict) else None
                raise self._diagnosed(code if isinstance(code, int) else 200, raw, messages)
            step, is_cut_off = self.dialect.reply(answer), self.dialect.is_cut_off(answer)
        except _MALFORMED:
            raise ModelError(Problem.GARBLED, "The answer is not in the form of OPENAI_API.") from None
        if len(step.tool_calls) > MOST_CALLS:
            raise ModelError(Problem.ENDLESS)
        text = self.cleaner.clean(step.content, [tool["name"] for tool in tools], is_cut_off=is_cut_off)
        if text and (is_cut_off or len(text) > MAX_REPLY_LENGTH):
            text = f"{text[:MAX_REPLY_LENGTH]}\n[cut]"
        # A server that reports no usage must still meet the budget.
        images = _images(messages)
        guess = (len(body) + len(raw) - sum(map(len, images))) // 4 + TOKENS_PER_IMAGE * len(images)
        return Reply(step.model_copy(update={"content": text}), dialects.tokens(answer) or guess)

    async def _streamed(self, client: "AsyncOpenAI", body: bytes, listener: Listener) -> bytes:
        import httpx2
        import openai

        pieces = await client.post(
            self.dialect.path,
            cast_to=object,
            content=body,
            options=_OPTIONS,
            stream=True,
            stream_cls=openai.AsyncStream[Any],
        )
        reply, count = self.dialect.stream(), 0
        try:
            async with pieces:
                if "event-stream" not in pieces.response.headers.get("content-type", ""):
                    return await pieces.response.aread()  # the server has ignored `stream`
                async for piece in pieces:
                    if (count := count + 1) > MOST_PIECES:
                        raise ModelError(Problem.GARBLED, "The answer has no end.")
                    if reply.add(piece):
                        listener(reply.text)
        except httpx2.HTTPError as error:
            raise _unreachable(error) from None
        except _MALFORMED:
            raise ModelError(Problem.GARBLED, "The stream is not in the form of OPENAI_API.") from None
        if reply.body is None:
            raise ModelError(Problem.GARBLED, "The stream ended before the answer did.")
        return json.dumps(reply.body).encode()

    def _refusal(self, error: "APIStatusError", messages: Sequence[ModelMessage]) -> ModelError:
        refusal = self._diagnosed(error.status_code, error.response.content, messages)
        wait = error.response.headers.get("retry-after", "")
        refusal.retry_after = int(wait[:6]) if wait.isdecimal() else 0
        return refusal

    def _diagnosed(self, status: int, body: bytes, messages: Sequence[ModelMessage]) -> ModelError:
        request = "\n".join(message.content for message in messages)
        said = diagnosis.explanation(body, self.settings.secrets, request)
        return ModelError(diagnosis.problem(status, said), f"HTTP {status} {said}".strip())

    async def transcribe(self, audio: bytes) -> str:
        client = await self.ready()
        import openai

        try:
            async with asyncio.timeout(TRANSCRIPTION_SECONDS):
                heard = await client.audio.transcriptions.create(
                    model=self.settings.transcription_model, file=("voice.ogg", audio), response_format="json"
                )
            return clean(heard.text).strip()
        except openai.APIStatusError as error:
            raise self._refusal(error, ()) from None
        except openai.APIError as error:
            raise _unreachable(error) from None
        except TimeoutError:
            raise ModelError(Problem.TOO_SLOW) from None
        except (ValueError, TypeError, AttributeError):
            raise ModelError(Problem.GARBLED) from None

    async def close(self) -> None:
        if self.for_tasks is not self:
            await self.for_tasks.close()
        if self._client:
            await self._client.close()


def _images(messages: Sequence[ModelMessage]) -> list[str]:
    return [image for message in messages if isinstance(message, Request) for image in message.images]


def _new_client(settings: Settings) -> "AsyncOpenAI":
    import openai

    return openai.AsyncOpenAI(
        api_key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none",
        base_url=settings.openai_base_url or "https://api.openai.com/v1",
        http_client=openai.DefaultAioHttpClient(),
        max_retries=0,  # turns are retried from the queue, where a wait holds up nobody
        timeout=max(settings.turn_timeout_seconds, TRANSCRIPTION_SECONDS),
    )


def _unreachable(error: Exception) -> ModelError:
    """Names only the kind of the cause, whose text can hold an address with a password."""
    return ModelError(Problem.UNREACHABLE, type(error.__cause__ or error).__name__)
