"""Printing a chat's messages and reading its lines, on a terminal or through pipes."""

import asyncio
import sys
import threading
from collections.abc import AsyncGenerator
from concurrent.futures import Future
from io import FileIO

from rich.console import Console
from rich.text import Text

from bot.cli.output import printable
from bot.telegram.text import Entity

_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "strikethrough": "strike",
    "code": "cyan",
    "pre": "cyan",
    "blockquote": "dim",
    "text_link": "underline",
    "text_mention": "blue",
}


class Screen:
    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)

    def message(self, text: str, entities: list[Entity], buttons: dict[str, str]) -> None:
        shown = Text(printable(text))
        encoded = shown.plain.encode("utf-16-le")
        for entity in entities:
            edges = entity["offset"], entity["offset"] + entity["length"]
            start, end = (len(encoded[: 2 * edge].decode("utf-16-le", "ignore")) for edge in edges)
            shown.stylize(_STYLES.get(entity["type"], ""), start, end)
            if (url := entity.get("url", "")) not in text:
                shown.append(printable(f"\n{text[start:end]}: {url}"), "dim")
        if buttons:
            row = "  ".join(f"[{number}] {label}" for number, label in buttons.items())
            shown.append(f"\n{printable(row)}", "green")
        self._console.print(shown, end="\n\n")

    def note(self, text: str) -> None:
        if text:
            self._console.print(Text(printable(text), "dim"), end="\n\n")


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


async def typed_lines() -> AsyncGenerator[str, None]:
    """Lines up to Ctrl-D or Ctrl-C. Whatever is printed meanwhile appears above the prompt."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    session: PromptSession[str] = PromptSession("› ")
    with patch_stdout(raw=True):
        while True:
            try:
                # Signals and the loop's errors stay with the application.
                yield await session.prompt_async(handle_sigint=False, set_exception_handler=False)
            except (EOFError, KeyboardInterrupt):
                return


async def piped_lines() -> AsyncGenerator[str, None]:
    # Unbuffered and on a daemon thread, so that a pipe that stays silent cannot hold up the exit.
    source = FileIO(sys.stdin.fileno(), closefd=False)

    def read_into(result: Future[bytes]) -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(source.readline())
            except OSError as error:
                result.set_exception(error)

    while True:
        pending: Future[bytes] = Future()
        threading.Thread(target=read_into, args=[pending], daemon=True).start()
        if not (line := await asyncio.wrap_future(pending)):
            return
        yield line.decode("utf-8-sig", "replace")
