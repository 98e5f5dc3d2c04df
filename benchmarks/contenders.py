"""The bots that are compared, behind one interface. Each is set up afresh for every measurement."""

import json
import os
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import platformdirs
import psutil

from tests.standins.chats import TOKEN
from tests.standins.model import API_KEY, Model, call
from tests.standins.postgres import Postgres
from tests.standins.server import free_port
from tests.standins.telegram import Telegram

ROOT = Path(__file__).parent.parent
ENVIRONMENTS = platformdirs.user_cache_path("cronogram-benchmarks")


class Job(NamedTuple):
    """A one-shot, due at an epoch time."""

    chat: int
    message: str
    due: float
    verbatim: bool = False


class Contender(ABC):
    """Use it in a `with` block, which gives it a folder, a `telegram` and a `model` of its own."""

    name: str
    python = Path(sys.executable)
    visits_per_fetch = 1
    cores = None  # How many the bot and its children may use, if not all.
    head_start = 10  # Seconds that suffice to store 10,000 jobs, start, and take one turn.

    def __enter__(self):
        self._stack = ExitStack()
        self.folder = Path(
            self._stack.enter_context(tempfile.TemporaryDirectory(prefix="cronogram-benchmark-"))
        )
        self.telegram = self._stack.enter_context(Telegram(rate_limits=True, every_chat_exists=True))
        self.model = self._stack.enter_context(Model())
        self.telegram.alarm = self.model.alarm = self._raise_if_exited
        self.process = None
        self._stack.callback(self.stop)
        return self

    def __exit__(self, *_):
        self._stack.close()

    @classmethod  # noqa: B027
    def install(cls):
        """Cronogram is measured where it is installed already."""

    @abstractmethod
    def seed(self, jobs):
        """Stores jobs before the start, as the bot itself would have stored them."""

    @abstractmethod
    def command(self):
        """Python's arguments for running the bot."""

    def settings(self):
        """The bot's environment. Nothing but PATH is inherited, so it knows no real key or proxy."""
        return {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": self.telegram.url,
            "OPENAI_API_KEY": API_KEY,
            "OPENAI_BASE_URL": self.model.base_url,
            "OPENAI_MODEL": "stand-in",
            "DATABASE_URL": f"sqlite:///{self.folder}/jobs.db",
        } | ({} if self.telegram.rate_limits else {"SEND_RATE": "100000"})

    def add_call(self, message, due):
        """The tool call with which a model adds an agent job."""
        return call("cron", action="add", message=message, at=datetime.fromtimestamp(due, UTC).isoformat())

    def add_call_in_words(self, message, seconds, verbatim):
        """The same where the time may be given as the person said it."""
        return self.add_call(message, time.time() + seconds)

    def fetch_call(self, url):
        return call("fetch", url=url)

    def silence(self):
        """The model's reply when a check has found no news."""
        return call("stay_silent")

    def start(self):
        """Returns the seconds from launch to the first poll."""
        polls = self.telegram.calls["getUpdates"]
        earlier, launched = len(polls), time.time()
        with (self.folder / "log").open("ab") as log, _held_to(self.cores):
            self.process = psutil.Popen(
                [self.python, *self.command()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._place(),
            )
        return (
            self.telegram.until(lambda: polls[earlier:], f"{self.name} to poll", timeout=120)[0].at - launched
        )

    def stop(self):
        if process := self.process:
            self.process = None
            process.kill()
            process.wait()

    def megabytes(self):
        return (
            sum(process.memory_info().rss for process in [self.process, *self.process.children(True)]) / 1e6
        )

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def run_program(self, program, *arguments, given=None):
        """Runs one of `programs/` to its end, with JSON in and out."""
        command = [self.python, "-m", f"benchmarks.programs.{program}", *map(str, arguments)]
        done = subprocess.run(
            command, input=json.dumps(given), capture_output=True, text=True, **self._place()
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stderr[-3000:]}")
        return json.loads(done.stdout)

    def _place(self):
        host = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "PYTHONPATH": str(ROOT)}
        return {"cwd": self.folder, "env": host | self.settings()}

    def _raise_if_exited(self):
        if self.process and self.process.poll() is not None:
            self.process = None
            raise RuntimeError(f"{self.name} exited:\n{(self.folder / 'log').read_text()[-3000:]}")


class Cronogram(Contender):
    name = "cronogram"

    def seed(self, jobs):
        self.store("seed", given=list(jobs))

    def store(self, *arguments, given=None):
        """Works on the job store alone, with no bot around it."""
        return self.run_program("cronogram_store", *arguments, given=given)

    def add_call_in_words(self, message, seconds, verbatim):
        return call("cron", action="add", message=message, when=f"in {seconds} seconds", verbatim=verbatim)

    def command(self):
        return ["-m", "bot", "run"]

    def settings(self):
        return super().settings() | {
            "ALLOWED_USERS": "1,*",
            "DEFAULT_TIMEZONE": "UTC",
            "FETCH_ALLOWED_HOSTS": "127.0.0.1",
            "MIN_INTERVAL_SECONDS": "1",
        }


class WithoutExtras(Cronogram):
    """As a user installs it. Libraries load more when they find more: Telegram's takes `cryptography`."""

    home = ENVIRONMENTS / "cronogram"
    python = home / "bin/python"

    @classmethod
    @cache
    def install(cls):
        _install(cls, [ROOT])


class OnPostgres(Cronogram):
    name, workers = "postgresql", 1

    def __enter__(self):
        super().__enter__()
        self._url = self._stack.enter_context(Postgres()).url
        self._stack.callback(self.stop)
        self._others = []
        return self

    def settings(self):
        return super().settings() | {"DATABASE_URL": self._url}

    def start(self):
        seconds = super().start()
        command = [self.python, *self.command()]
        for _ in range(self.workers - 1):
            self._others.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._place()))
        return seconds

    def stop(self):
        super().stop()
        while self._others:
            with self._others.pop() as worker:
                worker.kill()


class OnThreeWorkers(OnPostgres):
    name, workers = "postgresql-3-workers", 3


class Peer(Contender):
    """Lives in an environment of its own, in the user's cache folder."""

    requirements: tuple[str, ...]

    @classmethod
    def install(cls):
        home, wanted = cls.python.parent.parent, "\n".join(cls.requirements)
        receipt = home / "installed.txt"
        if not receipt.exists() or receipt.read_text() != wanted:
            _install(cls, cls.requirements)
            receipt.write_text(wanted)


class Nanobot(Peer):
    name = "nanobot"
    python = ENVIRONMENTS / "nanobot/bin/python"
    head_start = 25
    visits_per_fetch = 2  # It first looks whether the address is a picture.
    # All but the first are what its Telegram channel would otherwise install as it starts.
    requirements = (
        "nanobot-ai==0.3.5",
        "python-telegram-bot[socks,webhooks]>=22.6,<23",
        "socksio>=1,<2",
        "python-socks[asyncio]>=2.8,<3",
    )

    def seed(self, jobs):
        stored = [
            {
                "id": f"{number:08x}",
                "name": job.message[:30],
                "enabled": True,
                "deleteAfterRun": True,
                "schedule": {"kind": "at", "atMs": round(job.due * 1000)},
                "state": {"nextRunAtMs": round(job.due * 1000)},
                "payload": {
                    "kind": "agent_turn",
                    "message": job.message,
                    "sessionKey": f"telegram:{job.chat}",
                    "originChannel": "telegram",
                    "originChatId": str(job.chat),
                    "originMetadata": {"user_id": job.chat, "is_group": False},
                },
            }
            for number, job in enumerate(jobs)
        ]
        path = self.folder / "workspace/cron/jobs.json"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps({"version": 1, "jobs": stored}))

    def fetch_call(self, url):
        return call("web_fetch", url=url)

    def silence(self):
        return "No change."  # Its jobs are told to report, and this is about the cheapest report.

    def command(self):
        # Streaming, tool hints and the web interface are off: each would only add to its figures.
        telegram = {"enabled": True, "token": TOKEN, "allowFrom": ["*"], "streaming": False}
        agent = {"workspace": str(self.folder / "workspace"), "provider": "custom", "model": "stand-in"}
        config = {
            "agents": {"defaults": agent | {"timezone": "UTC"}},
            "providers": {"custom": {"apiKey": API_KEY, "apiBase": self.model.base_url}},
            "channels": {"telegram": telegram, "websocket": {"enabled": False}, "sendToolHints": False},
            # It reads the stand-in shop by itself, and not through an outside service.
            "tools": {"ssrfWhitelist": ["127.0.0.1/32"], "web": {"fetch": {"useJinaReader": False}}},
            "gateway": {"host": "127.0.0.1", "port": free_port()},
        }
        path = self.folder / "config.json"
        path.write_text(json.dumps(config))
        return ["-m", "benchmarks.programs.nanobot_launcher", "gateway", "--config", path]

    def settings(self):
        return {"TELEGRAM_API_URL": self.telegram.url, "PIP_NO_INDEX": "1", "UV_OFFLINE": "1"}


class DoItYourself(Peer):
    """The usual home-made bot, on the same versions of the libraries as Cronogram."""

    name = "diy"
    python = ENVIRONMENTS / "diy/bin/python"
    requirements = tuple(
        f"{requirement}=={version(requirement.partition('[')[0])}"
        for requirement in (
            "python-telegram-bot[rate-limiter]",
            "openai[aiohttp]",
            "apscheduler",
            "sqlalchemy",
        )
    )

    def seed(self, jobs):
        self.store("seed", given=list(jobs))

    def store(self, *arguments, given=None):
        return self.run_program("diy_store", *arguments, given=given)

    def command(self):
        return ["-m", "benchmarks.programs.diy_bot"]


class DoItYourselfOnAiohttp(DoItYourself):
    name = "diy-aiohttp"

    def command(self):
        return [*super().command(), "--aiohttp"]


def _install(contender, requirements):
    home = contender.python.parent.parent
    print(f"Installing {contender.name} into {home}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
    pip = [contender.python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *requirements], check=True)


@contextmanager
def _held_to(cores):
    """A process that is started meanwhile inherits the limit, and so do all its threads."""
    if not cores:
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
