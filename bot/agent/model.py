"""The model behind one small interface, over the Responses API or Chat Completions."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from bot.agent import dialects
from bot.agent.messages import ModelMessage, Step
from bot.settings import Settings
from bot.telegram.text import clean
from storage.base import Json

if TYPE_CHECKING:
    from openai import AsyncOpenAI

TRANSCRIPTION_SECONDS = 30
MAX_REPLY_LENGTH = 40_000
MOST_CALLS = 64
_OPTIONS: Any = {"headers": {"Content-Type": "application/json"}, "security": {"bearer_auth": True}}
# Out of money is a 429 too, and only its code says so.
NEEDS_OPERATOR = re.compile(r"quota|credit|billing|usage_limit|spend_limit|model_not_found")
# Open models may leave out the opening tag, or be cut off before the closing one.
THINKING = re.compile(r"(?is)\A.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*\Z")

# A tool call that the server failed to parse, or a result or a note of `history` that the model has parroted.
STRAY_CALL = re.compile(
    r"(?s)\A\s*(?:<tool_call>|<tool_response>|\[TOOL_CALLS\]|\(The cards\b"
    r'|\[?\s*\{\s*"name":\s*"\w+",\s*"(?:arguments|parameters)":).*'
)


class Fault(Enum):
    TRANSIENT = auto()
    PERMANENT = auto()
    OPERATOR = auto()  # the key or the account: no job is to blame


class ModelError(Exception):
    """The text is fit for a chat. It never quotes the provider, whose errors can echo a key."""

    def __init__(self, reason: str, fault: Fault, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.fault, self.retry_after = fault, retry_after


EMPTY = ModelError("the model's reply was empty", Fault.PERMANENT)


@dataclass(frozen=True)
class Reply:
    step: Step
    tokens: int


class Model:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.dialect = dialects.Responses() if settings.uses_responses else dialects.ChatCompletions()
        self.extra: Json = {}
        self.thinks_aloud = False  # its reasoning comes in the text, with no tag before it
        self._client: AsyncOpenAI | None = None
        self._building = asyncio.Lock()

    async def ready(self) -> "AsyncOpenAI":
        """The client is built on first need, and off the event loop: its import takes half a second."""
        async with self._building:
            self._client = self._client or await asyncio.to_thread(_new_client, self.settings)
        return self._client

    async def complete(self, messages: Sequence[ModelMessage], tools: Sequence[Json]) -> Reply:
        client = await self.ready()
        import openai

        extra = self.extra
        body = {"model": self.settings.openai_model, **self.dialect.request(messages, tools), **extra}
        try:
            # The typed methods spend more CPU on their parameters than the rest of a turn takes.
            raw = await client.post(
                self.dialect.path, cast_to=bytes, content=json.dumps(body).encode(), options=_OPTIONS
            )
            answer = cleaned(json.loads(raw))
            step, tokens = self.dialect.reply(answer), dialects.tokens(answer)
        except openai.APIStatusError as error:
            if error.param == "reasoning_effort" and not extra and not self.settings.uses_responses:
                self.extra = {"reasoning_effort": "none"}  # what OpenAI's own models need to call tools here
                return await self.complete(messages, tools)
            raise _refusal(error.status_code, f"{error.code} {error.type}", error.response.headers) from None
        except openai.APIError:
            raise ModelError("the model provider could not be reached", Fault.TRANSIENT) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError("the model provider sent an unreadable reply", Fault.TRANSIENT) from None
        if len(step.tool_calls) > MOST_CALLS:
            raise ModelError("the model made too many tool calls", Fault.PERMANENT)
        step = step.model_copy(
            update={"content": self._fit_for_chat(step.content, self.dialect.is_cut_off(answer))}
        )
        # A server that reports no usage must still meet the budget.
        return Reply(step, tokens or (len(json.dumps(body)) + len(raw)) // 4)

    def _fit_for_chat(self, text: str, is_cut_off: bool) -> str:
        self.thinks_aloud |= "</think>" in text and "<think>" not in text
        if is_cut_off and self.thinks_aloud and "</think>" not in text:
            return ""
        text = STRAY_CALL.sub("", THINKING.sub("", text)).strip()
        is_cut = is_cut_off or len(text) > MAX_REPLY_LENGTH
        return f"{text[:MAX_REPLY_LENGTH]}\n[cut]" if text and is_cut else text

    async def transcribe(self, audio: bytes) -> str:
        client = await self.ready()
        import openai

        try:
            async with asyncio.timeout(TRANSCRIPTION_SECONDS):
                heard = await client.audio.transcriptions.create(
                    model=self.settings.transcription_model, file=("voice.ogg", audio), response_format="json"
                )
            return clean(heard.text).strip()
        except (openai.APIError, TimeoutError, ValueError, TypeError, AttributeError):
            raise ModelError("the provider could not transcribe", Fault.PERMANENT) from None

    async def close(self) -> None:
        if self._client:
            await self._client.close()


def _new_client(settings: Settings) -> "AsyncOpenAI":
    import openai

    return openai.AsyncOpenAI(
        api_key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none",
        base_url=settings.openai_base_url or "https://api.openai.com/v1",
        http_client=openai.DefaultAioHttpClient(),
        max_retries=0,  # turns are retried from the queue, where a wait holds up nobody
        timeout=max(settings.turn_timeout_seconds, TRANSCRIPTION_SECONDS),
    )


def _refusal(status: int, code: str, headers: Any) -> ModelError:
    if status == 402 or NEEDS_OPERATOR.search(code):
        reason = "does not know OPENAI_MODEL" if "model_not_found" in code else "account is out of credit"
        return ModelError(f"the model provider {reason}", Fault.OPERATOR)
    if status == 401:
        return ModelError("the model provider refused OPENAI_API_KEY", Fault.OPERATOR)
    fault = Fault.TRANSIENT if status in (408, 409, 429) or status >= 500 else Fault.PERMANENT
    wait = headers.get("retry-after", "")
    return ModelError(
        f"the model provider answered with error {status}", fault, int(wait[:6]) if wait.isdecimal() else 0
    )


def cleaned(value: Any) -> Any:
    """JSON can carry NULs and lone surrogates, which neither the databases nor Telegram take."""
    if isinstance(value, dict):
        return {key: cleaned(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value
