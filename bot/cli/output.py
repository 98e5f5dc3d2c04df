"""Tables, JSON lines and progress. Progress goes to standard error, so that output can be piped."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime

from rich.console import Console
from rich.text import Text

PIPED_WIDTH = 240
LONGEST_CELL = 120

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text must not drive the terminal. Each character stays one character, so offsets still hold."""
    return _CONTROL.sub("\ufffd", text)


def one_line(value: object) -> str:
    return printable(" ".join(str(value).split()))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """On a narrow terminal, cells wrap rather than lose their ends."""
    from rich.table import Table

    shown = Table(box=None, pad_edge=False)
    for heading in headings:
        shown.add_column(heading, overflow="fold")
    for row in rows:
        shown.add_row(*map(_cell, row))
    Console(width=None if sys.stdout.isatty() else PIPED_WIDTH).print(shown)


def json_lines(records: Iterable[Mapping[str, object]]) -> None:
    encode = json.JSONEncoder(default=datetime.isoformat).encode
    sys.stdout.writelines(encode(record) + "\n" for record in records)
    sys.stdout.flush()


def report(words: str, record: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        json_lines([record])
    else:
        print(one_line(words))


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Shows a bar on a terminal, and yields the function that advances it."""
    from rich.progress import Progress

    hidden = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, disable=hidden) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)


def _cell(value: object) -> Text:
    cell = Text("" if value is None else one_line(value))  # as Text, it is never read as markup
    cell.truncate(LONGEST_CELL, overflow="ellipsis")
    return cell
