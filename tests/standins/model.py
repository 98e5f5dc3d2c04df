"""A scripted model provider on loopback, speaking Chat Completions, Responses and transcription.

    model.on("the fern", call("fetch", url=page), "It needs water.")

A turn whose last user message holds the cue gets the first reply, and after each round of tool results
the next. A request that is repeated gets the same reply again, unless that is an `Attempts`. A reply is:

    "text"                      call("cron", action="list"), or a list of calls
    503, or Failure(...)        Reply(...), for text with calls, reasoning or vendor fields
    Raw("<html>")               Slow(seconds, reply), Held(reply), Trickle(seconds, reply), DROP
    Paced(seconds, reply)       a streamed reply with a pause after each word
    Attempts(503, 503, "ok")    a function from the `Request` to any of these
"""

import asyncio
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.standins.dialects import ChatCompletions, Malformed, Responses, read
from tests.standins.server import PATIENCE, Raw, Server, hang_up

API_KEY = "not-a-real-key-it-opens-the-stand-in"
DIALECTS = {"/v1/chat/completions": ChatCompletions(), "/v1/responses": Responses()}
DROP = object()  # Closes the connection without an answer.


@dataclass
class ToolCall:
    """`arguments` given as text are sent as they are, valid JSON or not."""

    name: str
    arguments: dict | str
    vendor: dict = field(default_factory=dict)

    def wire(self):
        arguments = self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)
        return {"name": self.name, "arguments": arguments}


def call(tool, /, **arguments):
    return ToolCall(tool, arguments)


@dataclass
class Reply:
    text: str | None = None
    calls: list = field(default_factory=list)
    reasoning: str = ""  # Becomes `reasoning_content`, or a reasoning item.
    vendor: dict = field(default_factory=dict)  # Further fields of a Chat Completions message.
    tokens: tuple[int, int] | None = None
    cut_off: bool = False
    commentary: str = ""  # What a Responses model says before its answer.


@dataclass
class Failure:
    status: int
    code: str | None = None
    message: str = "The script asked for this failure."
    headers: dict = field(default_factory=dict)
    param: str | None = None

    def response(self):
        error = {
            "message": self.message,
            "type": self.code or "error",
            "code": self.code,
            "param": self.param,
        }
        return Raw(json.dumps({"error": error}), self.status, headers=self.headers).response()


@dataclass
class Slow:
    seconds: float
    reply: object


@dataclass
class Trickle:
    """Sends blank space for this long before the body, so that no read time-out is ever reached."""

    seconds: float
    reply: object


@dataclass
class Paced:
    """Streams word by word, waiting after each. `began_at` is when the first was sent."""

    seconds: float
    reply: object
    began_at: float | None = None


@dataclass
class Held:
    """Hangs until the test calls `release()`, which it need never do."""

    reply: object = "Released."
    released: bool = False

    def release(self):
        self.released = True


class Events(Raw):
    def __init__(self, events):
        super().__init__("".join(event for event, _ in events), content_type="text/event-stream")
        self.events = events


class Attempts:
    """Gives each of its replies once, and the last from then on."""

    def __init__(self, *replies):
        self._replies = list(replies)

    def __call__(self, request):
        return self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]


@dataclass(repr=False)
class Request:
    """What the bot sent, in the same terms for both APIs."""

    api: str  # "chat" or "responses"
    body: dict
    size: int  # In bytes.
    entries: list
    tools: dict  # Declarations by name.
    at: float = field(default_factory=lambda: time.time())
    cue: str | None = None

    def __post_init__(self):
        start = max((n for n, entry in enumerate(self.entries) if entry.role == "user"), default=0)
        turn = self.entries[start:]
        self.prompt = turn[0].text  # The last user message.
        self.step = sum(entry.role == "assistant" for entry in turn)  # 0 for a turn's first request.
        self.tool_results = [entry.text for entry in turn if entry.role == "tool"]  # Of this turn.

    @property
    def system(self):
        return "\n".join(entry.text for entry in self.entries if entry.role == "system")

    @property
    def text(self):
        """Everything that the model was given to read, apart from tool declarations and calls."""
        return "\n".join(entry.text for entry in self.entries)

    def __repr__(self):
        return f"<step {self.step} of {self.prompt[-300:]!r}, results {self.tool_results}>"


class Model(Server):
    """Settings:

    default        the reply when no cue matches or a script has run out
    tokens         the (input, output) tokens reported for a request
    transcription  the reply to audio; by default its bytes, read as text
    api_key        None takes any key, as a local server does
    streaming      "streams", "ignores", or the `Failure` with which it refuses to
    rejects_reasoning, demands_reasoning   refuse earlier replies with, or without, `reasoning_content`

    Records: `requests`, `recordings` (file name and bytes) and `malformed` (why requests got a 400).
    """

    def __init__(self):
        self.default = "Noted."
        self.tokens = (100, 10)
        self.transcription = lambda audio: audio.decode(errors="replace")
        self.api_key = API_KEY
        self.rejects_reasoning = self.demands_reasoning = False
        self.streaming = "streams"
        self.requests, self.recordings, self.malformed = [], [], []
        self._scripts = {}
        self._by_cue = defaultdict(list)
        super().__init__()
        self.base_url = f"{self.url}/v1"

    def on(self, cue, *replies):
        """Scripts a cue, or scripts it anew. Where several match, the longest wins.

        Every cue is tried on every request, so under load make `default` a function instead.
        """
        with self.changed:
            self._scripts[cue] = replies

    def asked(self, cue):
        """The requests so far that were answered from this cue's script."""
        return list(self._by_cue[cue])

    def wait(self, cue, *, count=1, timeout=PATIENCE):
        """Waits for a cue's `count`th request and returns it."""
        __tracebackhide__ = True
        wanted = self._explain(f"request {count} of {cue!r}")
        return self.until(lambda: self._by_cue[cue][count - 1 :], wanted, timeout)[0]

    def tool_result(self, cue, *, step=1):
        """Waits until a cue's `step`th reply has had its tool call answered, and returns the answer."""
        __tracebackhide__ = True
        wanted = self._explain(f"a tool result for {cue!r}")
        return self.until(lambda: [r for r in self._by_cue[cue] if r.step == step], wanted)[-1].tool_results[
            -1
        ]

    def _explain(self, what):
        return lambda: "\n  ".join(
            [f"{what}. The model got:", *map(repr, self.requests[-10:] + self.malformed)]
        )

    async def handle(self, http):
        if self.api_key and http.headers.get("Authorization") != f"Bearer {self.api_key}":
            return Failure(401, "invalid_api_key", "Incorrect API key provided.").response()
        if http.path == "/v1/audio/transcriptions":
            return await self._transcribe(http)
        if not (dialect := DIALECTS.get(http.path)):
            return Failure(404, message="No such endpoint.").response()
        raw = await http.read()
        body = json.loads(raw)
        try:
            request = Request(dialect.name, body, len(raw), *read(dialect, body))
        except Malformed as complaint:
            self.malformed.append(str(complaint))
            return Failure(400, "invalid_request_error", str(complaint)).response()
        return await self._play(
            http,
            self._objection(body) or self._record(request),
            request,
            lambda reply: self._word(dialect, body, reply),
        )

    def _objection(self, body):
        if body.get("stream") and isinstance(self.streaming, Failure):
            return self.streaming
        has_reasoning = [
            "reasoning_content" in m for m in body.get("messages", ()) if m["role"] == "assistant"
        ]
        if self.rejects_reasoning and any(has_reasoning):
            return Failure(400, "invalid_request_error", "property 'reasoning_content' is unsupported")
        if self.demands_reasoning and not all(has_reasoning):
            return Failure(400, "invalid_request_error", "`reasoning_content` must be passed back")
        return None

    def _record(self, request):
        with self.changed:
            request.cue = max((cue for cue in self._scripts if cue in request.prompt), key=len, default=None)
            self.requests.append(request)
            self._by_cue[request.cue].append(request)
            self.changed.notify_all()
            script = self._scripts.get(request.cue, ())
        return script[request.step] if request.step < len(script) else self.default

    def _word(self, dialect, body, reply):
        match reply:
            case str():
                reply = Reply(reply)
            case ToolCall():
                reply = Reply(calls=[reply])
            case list():
                reply = Reply(calls=reply)
        whole = dialect.reply(body, reply, reply.tokens or self.tokens)
        if body.get("stream") and self.streaming == "streams":
            return Events(list(dialect.stream(whole)))
        return Raw(json.dumps(whole))

    async def _transcribe(self, http):
        upload = (await http.post())["file"]
        with upload.file:
            audio = upload.file.read()
        if not upload.filename.endswith((".ogg", ".mp3", ".m4a", ".wav", ".webm", ".flac")):
            self.malformed.append(f"unsupported audio format: {upload.filename}")
            return Failure(400, "invalid_request_error", self.malformed[-1]).response()
        self.recordings.append((upload.filename, audio))
        return await self._play(http, self.transcription, audio, lambda text: Raw(json.dumps({"text": text})))

    async def _play(self, http, reply, request, word):
        while True:
            match reply:
                case int():
                    return Failure(reply).response()
                case Failure() | Raw():
                    return reply.response()
                case Slow():
                    await asyncio.sleep(reply.seconds)
                    reply = reply.reply
                case Held(released=True):
                    reply = reply.reply
                case Held():
                    await asyncio.sleep(0.01)
                case Trickle():
                    return await self._trickle(http, reply.seconds, word(reply.reply))
                case Paced():
                    return await self._pace(http, reply, word(reply.reply))
                case _ if reply is DROP:
                    return hang_up(http)
                case _ if callable(reply):
                    reply = reply(request)
                case _:
                    return word(reply).response()

    async def _trickle(self, http, seconds, whole):
        response = web.StreamResponse(headers={"Content-Type": whole.content_type})
        await response.prepare(http)
        for _ in range(round(seconds / 0.05)):
            await response.write(b"\n")
            await asyncio.sleep(0.05)
        await response.write_eof(whole.body.encode())
        return response

    async def _pace(self, http, paced, whole):
        if not isinstance(whole, Events):
            paced.began_at = time.time()
            await asyncio.sleep(paced.seconds * len(paced.reply.split()))
            return whole.response()
        response = web.StreamResponse(headers={"Content-Type": whole.content_type})
        await response.prepare(http)
        for event, words in whole.events:
            await response.write(event.encode())
            if words:
                paced.began_at = paced.began_at or time.time()
                await asyncio.sleep(paced.seconds)
        return response
