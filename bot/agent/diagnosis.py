"""What a provider's error means. One trouble comes under many statuses, so the words come first."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.monitoring.logs import without_secrets
from bot.telegram.text import clean, shorten
from scheduler.problems import Problem

EXPLANATION_LENGTH = 500
ECHO_WORDS = 4

# The first match wins. An underscore in a code is read as a space.
BY_WORDS = (
    (Problem.GARBLED, r"tool use failed|output parse failed|failed to (call a function|parse tool call)"),
    (
        Problem.TOO_LONG,
        r"(context|prompt|input) (length|size|window|token count)|model token limit"
        r"|(request|prompt|input) (is )?too (large|long)",
    ),
    (
        Problem.NO_CREDIT,
        r"insufficient (quota|balance|credit|fund)|credit balance|billing not active|余额不足|欠费",
    ),
    # Before the rest of what is said about money, since these often advise a better plan.
    (
        Problem.BUSY,
        r"rate.?limit|per.(second|minute|min\b|hour)|token quota|resource exhausted|overloaded"
        r"|capacity|is busy|try again later",
    ),
    (
        Problem.NO_CREDIT,
        r"credit|quota|billing|payment|balance\b|budget|arrear|(usage|spend|spending|key|monthly) limit",
    ),
    (Problem.BAD_KEY, r"api.?key|authentication|unauthenticated|unauthorized"),
    (
        Problem.UNKNOWN_MODEL,
        r"model\b.{0,80}(not found|not exist|decommissioned|deprecated|retired|no longer)"
        r"|(unknown|invalid|unsupported|no such|not a valid) model",
    ),
    (Problem.FLAGGED, r"content.(filter|policy|management|exists risk)|moderation|flagged|inappropriate"),
    (Problem.REJECTED, r"roles must alternate|reasoning content|thought signature"),
    (
        Problem.FORBIDDEN,
        r"(location|region|country|territory).{0,40}not supported"
        r"|(account|organization|project).{0,40}(suspended|deactivated|disabled)",
    ),
    (
        Problem.UNSUPPORTED,
        r"not support|unsupported|(unrecognized|unknown) (request )?(argument|parameter)|tool choice requires"
        r"|--jinja|--enable-auto-tool-choice|must be verified",
    ),
)
BY_STATUS = {
    400: Problem.REJECTED,
    401: Problem.BAD_KEY,
    402: Problem.NO_CREDIT,
    404: Problem.UNKNOWN_MODEL,
    408: Problem.BUSY,
    409: Problem.BUSY,
    413: Problem.TOO_LONG,
    422: Problem.REJECTED,
    425: Problem.BUSY,
    429: Problem.BUSY,
    498: Problem.BUSY,
    499: Problem.BUSY,
}

_FIELDS = ("error", "code", "type", "status", "message", "msg", "detail", "metadata", "raw")
# Providers echo keys whole, cut short or starred out.
_KEY = re.compile(
    r"\b(?:sk|gsk|csk|xai|hf)[-_][\w*.-]+|\bAIza\S+|\S*\*{3}\S*|(?<=Bearer )\S+|[A-Za-z0-9]{32,}"
)


def explanation(body: bytes, secrets: Iterable[str], request: str) -> str:
    """The provider's codes and words on one line, without secrets or anything that it quotes of `request`."""
    text = body[:100_000].decode(errors="replace")
    try:
        text = ": ".join(dict.fromkeys(_said(json.loads(text))))
    except (ValueError, RecursionError):
        text = "" if text.lstrip().startswith("<") else text  # a proxy's page says no more than its status
    text = without_secrets(text, secrets)
    text = _KEY.sub("[secret]", shorten(clean(text), 2 * EXPLANATION_LENGTH))
    return shorten(_without_echoes(text, request), EXPLANATION_LENGTH)


def problem(status: int, explained: str) -> Problem:
    words = explained.lower().replace("_", " ")
    named = next((problem for problem, pattern in BY_WORDS if re.search(pattern, words)), None)
    if status > 500 or (status == 500 and not named):
        return Problem.DOWN
    return named or BY_STATUS.get(status) or (Problem.GARBLED if status < 300 else Problem.FORBIDDEN)


def _said(error: Any) -> Iterator[str]:
    match error:
        case str() if error not in ("", "error"):
            yield error
        case list():
            yield from (text for item in error for text in _said(item))
        case dict():
            yield from (text for field in _FIELDS for text in _said(error.get(field)))


def _without_echoes(text: str, request: str) -> str:
    """People's words stay out of the log and the owner's notice, and have no say in the diagnosis."""
    sent = " ".join(re.findall(r"\w+", request))
    words = list(re.finditer(r"\w+", text))
    hidden = list(text)
    for first in range(len(words) - ECHO_WORDS + 1):
        run = words[first : first + ECHO_WORDS]
        if " ".join(word[0] for word in run) in sent:
            hidden[run[0].start() : run[-1].end()] = "…" * (run[-1].end() - run[0].start())
    return re.sub("…[… ]*…", "…", "".join(hidden))
