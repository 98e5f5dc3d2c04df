"""The `cronogram` command, called inside this process or run on a pseudo-terminal."""

import contextlib
import json
import os
import re
import select
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.settings import Settings
from tests.rig import ROOT


@contextlib.contextmanager
def environment(folder, settings):
    """Only these settings, and none of the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in list(os.environ):
            if name.lower() in Settings.model_fields or re.search("^OPENAI_|_PROXY$|_COLOR$", name.upper()):
                patch.delenv(name)
        for name, value in settings.items():
            patch.setenv(name, str(value))
        yield


def cronogram(world, *arguments, **settings):
    with environment(world.folder, world.env | settings):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def records(world, *arguments, **settings):
    done = cronogram(world, *arguments, "--json", **settings)
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(world, *arguments, **settings):
    """The one line with which a command fails."""
    done = cronogram(world, *arguments, **settings)
    assert done.exit_code == 1, done.output
    [line] = done.output.splitlines()
    return line


class OnTerminal(contextlib.AbstractContextManager):
    """`seen` is all that the command has shown."""

    def __init__(self, folder, *arguments, **settings):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        self._ours, theirs = os.openpty()
        host = {"HOME": str(folder), "PYTHONPATH": str(ROOT), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        command = [sys.executable, "-m", "bot", *arguments]
        self.process = subprocess.Popen(
            command, env=host | settings, cwd=folder, start_new_session=True, **streams
        )
        os.close(theirs)
        self.seen, self._read_to = "", 0

    def expect(self, pattern):
        while not (found := re.compile(pattern, re.DOTALL).search(self.seen, self._read_to)):
            assert select.select([self._ours], [], [], 60)[0], self.seen
            try:
                self.seen += os.read(self._ours, 65536).decode(errors="replace")
            except OSError:
                pytest.fail(f"It ended without showing {pattern!r}:\n{self.seen}")
        self._read_to = found.end()

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
