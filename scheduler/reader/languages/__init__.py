"""The languages that can be read: each folder here that has a `grammar.py`. See docs/languages.md."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scheduler.reader.language import Language

DEFAULT = "en"
CODES = tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/grammar.py")))


@cache
def load(code: str) -> "Language":
    """A language's tables, which are built when they are first needed."""
    language: Language = import_module(f"{__name__}.{code}.grammar").LANGUAGE
    return language


@cache
def markers(code: str) -> frozenset[str]:
    """Common words that are a sign of the language. Reading them does not load its tables."""
    return frozenset(import_module(f"{__name__}.{code}").MARKERS.split())


@cache
def script(code: str) -> re.Pattern[str] | None:
    """What finds a word in its script, where that is not Latin."""
    pattern = getattr(import_module(f"{__name__}.{code}"), "SCRIPT", None)
    return re.compile(pattern) if pattern else None
