"""Logs: one line for each event, with neither people's text nor secrets."""

import logging
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

LONGEST_LINE = 1000
OURS = ("bot", "scheduler", "storage")
SHORTEST_SECRET = 6  # hiding a placeholder key such as "x" would garble every line


class OneLine(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__()
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%dT%H:%M:%S%z')} {record.levelname} {record.name}: "
        # What follows a first line is usually data.
        first, *_ = record.getMessage().splitlines() or [""]
        line += "".join(character if character.isprintable() else "?" for character in first)
        if record.exc_info and (error := record.exc_info[1]):
            line += f" ({describe(error)})"
        # Cut last, since half a secret would not be recognised.
        return without_secrets(line, self.secrets)[:LONGEST_LINE]


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """Also finds them as they are written in an address."""
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[secret]").replace(quote(secret, safe=""), "[secret]")
    return text


def describe(error: BaseException) -> str:
    """The error's type and place. Its text is left out, since that often quotes the data."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if set(Path(frame.filename).parts[-3:-1]) & set(OURS)]
    places = dict.fromkeys(
        f"{Path(frame.filename).name}:{frame.lineno}" for frame in [*ours[-4:], *frames[-1:]]
    )
    return f"{type(error).__name__} at {' > '.join(places)}"


def configure(secrets: Sequence[str], level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in OURS:
        logging.getLogger(package).setLevel(level)
    # These log addresses and page text that come from people's messages.
    for library in ("trafilatura", "htmldate", "courlan", "readability", "aiohttp.server"):
        logging.getLogger(library).setLevel(logging.CRITICAL)


def first_cause(error: BaseException) -> BaseException:
    return first_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
