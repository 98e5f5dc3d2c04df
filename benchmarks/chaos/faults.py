"""What goes wrong: with the processes, the database, the disk, Telegram and the model."""

import resource
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from tests.standins.bot_api import Network
from tests.standins.model import DROP, Held, Raw, ToolCall
from tests.standins.refusals import too_many_requests

PATIENCE = 180
BAD_GATEWAY = Raw("<html>502 Bad Gateway</html>", 502, "text/html")
# (what happens, to which share of calls)
TELEGRAM_FAULTS = {
    "429": (too_many_requests(1), 0.001),
    "502": (BAD_GATEWAY, 0.01),
    "dropped": (Network.DROP, 0.003),
    "taken, then dropped": (Network.ACT_THEN_DROP, 0.002),
}
MODEL_FAULTS = {
    "error": [429, 500, 503, DROP],
    "hang": [Held()],
    "garbage": [Raw("{]"), Raw('{"choices": []}'), Raw(b"\xff\x00"), ToolCall("no_such_tool", "{")],
}
MODEL_FAULT_SHARE = 0.06


class Weather:
    """Makes Telegram and the model misbehave at random."""

    def __init__(self, world, answer, random):
        self.telegram, self.answer, self.random = world.telegram, answer, random
        self.sends = {name: self._spoil("sendMessage", *fault) for name, fault in TELEGRAM_FAULTS.items()}
        for effect in (BAD_GATEWAY, Network.ACT_THEN_DROP):
            self._spoil("editMessageText", effect, 0.05)
            self._spoil("getUpdates", effect, 0.01)
        self.model_faults = Counter()
        world.model.default = self._think

    def hang_sends(self):
        """The next few sends get no answer, ever. Half of them do arrive."""
        self.sends["hung"] = self.telegram.fail("sendMessage", Network.HANG, times=3)
        self.sends["taken, then hung"] = self.telegram.fail("sendMessage", Network.ACT_THEN_HANG, times=3)

    def unanswered(self):
        """The sends that arrived, though the bot could not know it."""
        return [call for name, fault in self.sends.items() if "taken" in name for call in fault.hits]

    def _spoil(self, method, effect, share):
        return self.telegram.fail(method, effect, times=None, when=lambda _: self.random.random() < share)

    def _think(self, request):
        if self.random.random() >= MODEL_FAULT_SHARE:
            return self.answer(request)
        name = self.random.choice(list(MODEL_FAULTS))
        self.model_faults[name] += 1
        return self.random.choice(MODEL_FAULTS[name])


@dataclass(frozen=True)
class Blow:
    name: str
    start: float
    end: float
    upset_sending: bool = True  # only then can it explain a repeat


class Fleet:
    """The workers. Each fault returns once it is over and all of them are at work again."""

    def __init__(self, world, size, server, random):
        self.world, self.server, self.random = world, server, random
        self.blows = []
        self.takeovers = {"kill": [], "freeze": []}
        self.workers = [world.spawn(wait=False) for _ in range(size)]
        self._gateway()

    def kill(self):
        gateway = self._gateway()
        victim = gateway if self.random.random() < 0.5 else self.random.choice(self.workers)
        start = time.time()
        victim.crash()
        self.blows.append(Blow("kill", start, time.time(), victim is gateway))
        self.workers[self.workers.index(victim)] = self.world.spawn(wait=False)
        if self.server and victim is gateway:
            self._time_takeover("kill", victim, start)
        self._gateway()

    def freeze_gateway(self, seconds):
        self._freeze(self._gateway(), seconds, is_gateway=True)

    def freeze_standby(self, seconds):
        gateway = self._gateway()
        self._freeze(next(worker for worker in self.workers if worker is not gateway), seconds)

    def restart_database(self):
        start = time.time()
        self.server.stop(crash=True)
        time.sleep(2)
        self.server.start()
        self._gateway()
        self.blows.append(Blow("database restart", start, time.time()))

    def fill_disk(self):
        """The kernel refuses the database's writes, as on a full disk, by a file size limit of zero."""
        start = time.time()
        self._fill_server_disk() if self.server else self._fill_worker_disk()
        self._gateway()
        self.blows.append(Blow("full disk", start, time.time()))

    def _fill_worker_disk(self):
        [worker] = self.workers
        before = resource.prlimit(worker.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        time.sleep(1)
        [(written,)] = self.world.sql("SELECT count(*) FROM deliveries")
        time.sleep(3)
        assert self.world.sql("SELECT count(*) FROM deliveries") == [(written,)], "The disk was not full"
        resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, before)

    def _fill_server_disk(self):
        """PostgreSQL panics when it cannot write its log, and recovers with new, unlimited processes."""
        lease = self._gateway_lease()
        for (pid,) in self.world.sql("SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()"):
            try:
                owner = Path(f"/proc/{pid}").stat().st_uid
            except FileNotFoundError:
                continue
            subprocess.run(["prlimit", f"--pid={pid}", "--fsize=0:"], user=owner, capture_output=True)
        self._until(lambda: self._gateway_lease() != lease, "PostgreSQL to run out of disk")

    def _freeze(self, victim, seconds, *, is_gateway=False):
        start = time.time()
        victim.freeze()
        if self.server and is_gateway:
            self._time_takeover("freeze", victim, start)
        time.sleep(max(0, start + seconds - time.time()))
        victim.thaw()
        self.blows.append(Blow("freeze", start, time.time(), is_gateway and bool(self.server)))
        self._gateway()

    def _time_takeover(self, name, victim, start):
        """From the signal until Telegram is polled under another worker's lease."""
        self._until(lambda: self._holder(self._gateway_lease()) not in (None, victim), "a takeover")
        seen = time.time()
        polls = self.world.telegram.calls["getUpdates"]
        self._until(lambda: polls[-1].at > start, "the new gateway to poll")
        self.takeovers[name].append(max(seen, polls[-1].at) - start)

    def _gateway(self):
        def at_work():
            if not self.server:
                return "is the gateway" in self.workers[0].log and self.workers[0]
            holders = {self._holder(lease) for (lease,) in self._ask("SELECT id FROM leases")}
            return holders == set(self.workers) and self._holder(self._gateway_lease())

        return self._until(at_work, "all the workers")

    def _gateway_lease(self):
        return next((lease for (lease,) in self._ask("SELECT lease_id FROM roles")), None)

    def _holder(self, lease):
        return next((worker for worker in self.workers if f"lease={lease}\n" in worker.log), None)

    def _ask(self, query):
        try:
            return self.world.sql(query)
        except DBAPIError:  # the server is down, or has no tables yet
            return []

    def _until(self, probe, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := probe()):
            self.check_alive()
            assert time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}"
            time.sleep(0.1)
        return found

    def check_alive(self):
        for worker in self.workers:
            assert worker.poll() is None, f"A worker exited with {worker.returncode}:\n{worker.log[-2000:]}"
