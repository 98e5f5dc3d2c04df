"""Reading the files that an operator writes by hand, such as `.env`."""

import io
import math
import os
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

ENV_FILE = Path(".env")
MOST_BYTES = 2**20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class SettingsError(Exception):
    """The text names the setting and what is wrong with it, in one line."""


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    """The file's text, however its editor encoded it."""
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > most:
            raise SettingsError(f"Cannot read {path}: it is over {most // 2**20} MB")
        saved = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}") from None
    # The first that fits is taken: guessing by looks garbles short files, even valid UTF-8.
    fitting = from_bytes(saved, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = next((fit for name in ENCODINGS for fit in fitting if name in fit.could_be_from_charset), None)
    if match is None or "\0" in str(match):
        raise SettingsError(f"Cannot read {path} as text. Save it as UTF-8")
    return str(match)


def read_env_file() -> dict[str, Any]:
    """What `.env` sets. A line that cannot be read is an error, since skipping it would drop a setting."""
    if not os.access(ENV_FILE, os.F_OK) or ENV_FILE.is_dir():  # a virtual environment may be called .env
        return {}
    saved = {}
    for line in parse_stream(io.StringIO(read_text(ENV_FILE), newline=None)):
        if line.error or (line.key and (line.value is None or not line.key.isascii())):
            blank_lines = line.original.string.removesuffix(line.original.string.lstrip()).count("\n")
            number = line.original.line + blank_lines
            raise SettingsError(f"Cannot read line {number} of {ENV_FILE}: expected NAME=VALUE")
        if line.key and line.value:
            saved[line.key.lower()] = line.value
    return saved
