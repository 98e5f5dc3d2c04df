"""The `world` fixture: the whole bot, between a stand-in Telegram and a stand-in model, on a real database.

    def test_a_reminder_survives_the_night(world):
        world.start(at="2027-03-08T20:00+01:00")
        world.add(7, message="take the pill", when="tomorrow at 7", verbatim=True)
        world.jump("2027-03-09T07:00+01:00")
        world.telegram.wait(7, "take the pill", count=2)  # The card was the first.

`start()` runs the bot inside this process, which is quick; `spawn()` runs it as a process, for signals.
To show that something did not happen, `settle()` and then look. Never sleep.
"""

import asyncio
import contextlib
import functools
import itertools
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import sqlalchemy
import time_machine

from storage.schema import open_database
from tests.standins.chats import TOKEN, USERNAME
from tests.standins.model import API_KEY, Model, call
from tests.standins.server import PATIENCE
from tests.standins.telegram import Telegram

OWNER = 900_000_001
ROOT = Path(__file__).parent.parent

# On a test, or as a module's `pytestmark`: run `world` once on SQLite and once on PostgreSQL.
on_both_databases = pytest.mark.usefixtures("database_url")

WORK_READY_AT = """
    SELECT (SELECT min(0) FROM updates WHERE event IS NOT NULL) AS updates,
           (SELECT min(ready_at) FROM turns) AS turns,
           (SELECT min(ready_at) FROM deliveries) AS deliveries,
           (SELECT min(next_at) FROM jobs WHERE state = 'active') AS jobs
"""
RUN_WITH_CLOCK_AHEAD = """
import runpy, time, time_machine
time_machine.travel(time.time() + {seconds}).start()
runpy.run_module("bot", run_name="__main__", alter_sys=True)
"""


class CompiledStatements(dict):
    """One cache for all engines of a kind. With one each, compiling SQL is half the cost of a restart."""

    def get(self, key, default=None):
        dialect, *statement = key
        return super().get((dialect.name, *statement), default)

    def __setitem__(self, key, compiled):
        dialect, *statement = key
        super().__setitem__((dialect.name, *statement), compiled)


_compiled = CompiledStatements()


@sqlalchemy.event.listens_for(sqlalchemy.Engine, "engine_connect")
def _share_compiled_statements(connection):
    connection.execution_options(compiled_cache=_compiled)


class Process(subprocess.Popen):
    """A bot process. `log` is all that it has printed."""

    def __init__(self, command, log_path, **options):
        self._log_path = log_path
        with log_path.open("wb") as log:
            super().__init__(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)

    @property
    def log(self):
        return self._log_path.read_text()

    def end(self, how=signal.SIGTERM):
        """Sends a signal, waits for the exit, and returns its status."""
        self.send_signal(how)
        return self.wait(PATIENCE)

    def crash(self):
        self.end(signal.SIGKILL)

    def freeze(self):
        self.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.send_signal(signal.SIGCONT)


class BotThread(threading.Thread):
    """The bot on an event loop of its own."""

    def __init__(self, serve, settings):
        super().__init__(name="bot", daemon=True)
        self._serve, self._settings = serve, settings
        self._loop, self._stop_serving = asyncio.new_event_loop(), asyncio.Event()
        self._error = None
        self.start()

    def run(self):
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(self._settings, self._stop_serving))
        except BaseException as error:
            self._error = error

    def raise_if_failed(self):
        """Raises what ended the bot, once, so that a test may expect it."""
        if error := self._error:
            self._error = None
            raise error

    def stop(self):
        with contextlib.suppress(RuntimeError):  # The loop is closed if the bot has ended by itself.
            self._loop.call_soon_threadsafe(self._stop_serving.set)
        self.join(PATIENCE)
        assert not self.is_alive(), "The bot did not stop when told to"
        self.raise_if_failed()


@functools.cache
def _empty_database():
    """The bytes of a SQLite file as the bot makes it. To copy them is much quicker than to make another."""
    with tempfile.TemporaryDirectory() as folder:
        with open_database(f"sqlite:///{folder}/empty.db", create=True):
            pass
        return Path(folder, "empty.db").read_bytes()


class World:
    """`env` holds the settings, by their environment names. Change it before starting the bot."""

    def __init__(self, folder, database_url=None):
        self.folder = folder
        self.telegram, self.model = Telegram(), Model()
        self.telegram.alarm = self.model.alarm = self._raise_if_bot_failed
        self.env = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": self.telegram.url,
            "OPENAI_API_KEY": API_KEY,
            "OPENAI_BASE_URL": self.model.base_url,
            "OPENAI_MODEL": "stand-in",
            "DATABASE_URL": database_url or f"sqlite:///{folder}/cronogram.db",
            "ALLOWED_USERS": f"{OWNER},*",
            "DEFAULT_TIMEZONE": "Europe/Berlin",
            "MIN_INTERVAL_SECONDS": "1",
            "SEND_RATE": "10000",
        }
        self.processes = []
        self._bot = None
        self._patches = pytest.MonkeyPatch()
        self._clock = contextlib.ExitStack()
        self._seconds_ahead = 0
        self._cues = itertools.count(1)
        self._engines, self._connections = {}, contextlib.ExitStack()

    # Before the start

    def without_model(self):
        self.env = {name: value for name, value in self.env.items() if not name.startswith("OPENAI_")}
        return self

    def with_real_pacing(self):
        """The bot paces itself as it does in production, and Telegram enforces its limits."""
        del self.env["SEND_RATE"]
        self.telegram.rate_limits = True
        return self

    # The bot in this process

    def start(self, at=None):
        """Runs the bot until it is listening, with the clock set to the ISO time `at` if one is given."""
        from bot.app import serve
        from bot.settings import Settings

        assert not self._bot, "The bot is running already"
        self._hide_own_settings(Settings.model_fields)
        self._patches.delenv("SSL_CERT_FILE", raising=False)
        self._patches.setenv("SSL_CERT_DIR", str(self.folder))  # No TLS here, and certificates load slowly.
        if not self.telegram.rate_limits:
            self._patches.setattr("bot.telegram.pacing.PRIVATE_LIMIT", (10_000, 1))
            self._patches.setattr("bot.telegram.pacing.GROUP_LIMIT", (10_000, 1))
            self._patches.setattr("bot.telegram.outbox.SHARED_EDIT_GAP", timedelta(0))
        file = self.folder / "cronogram.db"
        if self.env["DATABASE_URL"] == f"sqlite:///{file}" and not file.exists():
            file.write_bytes(_empty_database())
        settings = Settings(_env_file=None, **{name.lower(): value for name, value in self.env.items()})
        if at:
            self.travel(at)
        before = self._signs_of_listening()
        self._bot = BotThread(serve, settings)
        self.telegram.until(lambda: self._signs_of_listening() > before, "the bot to listen")
        return self

    def stop(self):
        bot, self._bot = self._bot, None
        try:
            if bot:
                bot.stop()
        finally:
            self._patches.undo()
            for engine in self._engines.values():
                if engine.name == "sqlite":  # The last connection to close folds the log into the file.
                    engine.dispose()

    def restart(self, at=None):
        """Stops the bot, whatever it has in hand, and starts it again."""
        self.stop()
        return self.start(at)

    def jump(self, to):
        """Lets the bot finish its work, and restarts it at another time: ISO, or a timedelta from now."""
        self.settle()
        return self.restart(to)

    # The bot as a process

    def spawn(self, *, wait=True, **env):
        """Starts `cronogram run`, with `env` over the settings, and returns the `Process`.

        It waits until a bot is listening, so pass `wait=False` for a standby worker or a start that should
        fail. A process keeps to the real pace for each chat: only SEND_RATE is lifted.
        """
        before = self._signs_of_listening()
        log_path = self.folder / f"bot-{len(self.processes) + 1}.log"
        process = Process(self._command("run"), log_path, env=self._environment(env), cwd=self.folder)
        self.processes.append(process)

        def listening():
            assert process.poll() is None, f"The bot exited with {process.returncode}:\n{process.log}"
            return self._signs_of_listening() > before

        if wait:
            self.telegram.until(listening, "the bot to listen", timeout=4 * PATIENCE)
        return process

    def cli(self, *arguments, stdin="", **env):
        """Runs any other command to its end. Returns the `CompletedProcess`, with its output as text."""
        options = {"env": self._environment(env), "cwd": self.folder, "timeout": 4 * PATIENCE}
        return subprocess.run(
            self._command(*arguments), input=stdin, capture_output=True, text=True, **options
        )

    # Time

    def travel(self, to):
        """Sets the clock, which then runs on, for this process and those started later. See `jump`."""
        if isinstance(to, timedelta):
            moment = time.time() + to.total_seconds()
        else:
            assert datetime.fromisoformat(to).tzinfo, "Give the time an offset"
            moment = datetime.fromisoformat(to).timestamp()
        self._clock.close()
        self._seconds_ahead = moment - time.time()
        self._clock.enter_context(time_machine.travel(moment, tick=True))
        time.time()  # The moved clock only runs from its first reading.

    def in_seconds(self, seconds):
        """That moment as ISO text, for a job's `at`."""
        return datetime.fromtimestamp(time.time() + seconds, UTC).isoformat()

    def until(self, probe, what="a condition", timeout=PATIENCE):
        """Returns the first true value of `probe()`. For state that is not the stand-ins', such as rows."""
        __tracebackhide__ = True
        deadline = time.monotonic() + timeout
        while not (found := probe()):
            self._raise_if_bot_failed()
            assert time.monotonic() < deadline, f"Waited {timeout} s for {what() if callable(what) else what}"
            time.sleep(0.01)
        return found

    def settle(self, timeout=PATIENCE):
        """Waits until the bot has nothing in hand. A retry that is put off does not count."""
        __tracebackhide__ = True

        def in_hand():
            # In this order, because an update is stored before it is confirmed.
            unconfirmed = ["unconfirmed updates"] if self.telegram.updates.unconfirmed else []
            with connection.begin():
                ready_at = connection.exec_driver_sql(WORK_READY_AT).one()._mapping
            now = time.time()  # Read last, or work that became ready meanwhile would seem to be put off.
            return unconfirmed + [queue for queue, at in ready_at.items() if at is not None and at <= now]

        with self._engine().connect() as connection:
            self.until(lambda: not in_hand(), lambda: f"the bot to finish {in_hand()}", timeout)

    # Short cuts

    def tool(self, chat, tool="cron", /, *, user=None, topic=None, **arguments):
        """Has the model call a tool for someone, then say "Noted." Settles, and returns the tool's result."""
        __tracebackhide__ = True
        _, result = self._errand(chat, call(tool, **arguments), "Noted.", user=user, topic=topic)
        self.settle()
        return result

    def add(self, chat, /, *, user=None, topic=None, **arguments):
        """Adds a job through the model and returns its card, without waiting for the turn to end."""
        __tracebackhide__ = True
        request, result = self._errand(
            chat, call("cron", action="add", **arguments), "", user=user, topic=topic
        )

        def cards():
            return [m for m in self.telegram.to(chat, after=request) if any("Undo" in b for b in m.buttons)]

        return self.telegram.until(
            cards, lambda: f"a card after {result!r}. {self.telegram.transcript(chat)}"
        )[0]

    def sql(self, statement, **parameters):
        """Runs one statement on the bot's database and returns its rows, if it has any."""
        with self._engine().begin() as connection:
            result = connection.execute(sqlalchemy.text(statement), parameters)
            return result.all() if result.returns_rows else None

    def close(self):
        with self.telegram, self.model, self._clock, self._connections:
            for process in self.processes:
                process.crash()
                print(f"Process {process.pid} printed:\n{process.log}")  # pytest shows this on a failure.
            self.stop()
        assert not self.model.malformed, "A real provider would have refused the bot's request"

    def _errand(self, chat, tool_call, last_words, **how):
        __tracebackhide__ = True
        cue = f"errand{next(self._cues):05}"
        self.model.on(cue, tool_call, last_words)
        request = self.telegram.say(chat, cue if chat > 0 else f"/ask@{USERNAME} {cue}", **how)
        return request, self.model.tool_result(cue)

    def _engine(self):
        """Keeps a connection only beside a bot in this process: a killed one must find the file unheld."""
        url = self.env["DATABASE_URL"]
        if not self._bot:
            return sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
        if url not in self._engines:
            self._engines[url] = sqlalchemy.create_engine(url, pool_pre_ping=True)
            self._connections.callback(self._engines[url].dispose)
        return self._engines[url]

    def _signs_of_listening(self):
        return len(self.telegram.calls["getUpdates"]) + len(self.telegram.calls["setWebhook"])

    def _raise_if_bot_failed(self):
        if self._bot:
            self._bot.raise_if_failed()

    def _hide_own_settings(self, names):
        """A developer's real key or proxy must never reach the bot under test."""
        for name in list(os.environ):
            if name.lower() in names or name.upper().startswith("OPENAI_") or name.upper().endswith("_PROXY"):
                self._patches.delenv(name)

    def _command(self, *arguments):
        ahead = self._seconds_ahead
        launch = ["-c", RUN_WITH_CLOCK_AHEAD.format(seconds=ahead)] if ahead else ["-m", "bot"]
        return [sys.executable, *launch, *map(str, arguments)]

    def _environment(self, overrides):
        # The host's zone is a far-off one, so that any use of it shows.
        host = {"PATH": os.environ["PATH"], "HOME": self.folder, "PYTHONPATH": ROOT, "TZ": "Pacific/Chatham"}
        return {
            name: str(value) for name, value in (host | self.env | overrides).items() if value is not None
        }
