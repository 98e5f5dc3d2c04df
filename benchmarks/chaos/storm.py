"""One pass: a workload, a series of faults, and the audit."""

import contextlib
import statistics
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.chaos.audit import VIOLATIONS, Audit, Received, count_due
from benchmarks.chaos.faults import PATIENCE, Fleet, Weather
from benchmarks.chaos.workload import SCRIPTS, Workload
from storage.database import Database
from storage.postgres_lease import LEASE_SECONDS
from tests.rig import World
from tests.standins.postgres import Postgres
from tests.standins.server import free_port

SETTINGS = {
    "SEND_RATE": "300",
    "TURN_TIMEOUT_SECONDS": "6",
    "MAX_CONSECUTIVE_ERRORS": "100",  # a paused job's later occurrences would not be due
    "DAILY_TOKENS": "1000000000",
}
KILL_SECONDS = 1.5
SMALL_BACKLOG = 100
SOON = 60  # seconds: later than any series ends, and earlier than a snooze or the next standup
FREEZE_SECONDS = LEASE_SECONDS + 3
UNFINISHED = """
    SELECT (SELECT count(*) FROM updates WHERE event IS NOT NULL) + (SELECT count(*) FROM turns)
         + (SELECT count(*) FROM deliveries WHERE state = 'pending' OR ready_at <= :due_by)
         + (SELECT count(*) FROM jobs WHERE next_at <= :due_by)"""


@dataclass(frozen=True)
class Size:
    occurrences: int
    kills: int
    is_thorough: bool  # also sits through Telegram's time-out, and freezes that a gateway outlives


def run(folder, size, seed, *, on_postgres=False, by_webhook=False):
    """Returns the figures, and the violations by name."""
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Postgres()) if on_postgres else None
        world = stack.enter_context(quiet_world(folder, server and server.url))
        world.env |= SETTINGS
        world.telegram.sent = Received()
        if by_webhook:
            address = f"127.0.0.1:{free_port()}"
            world.env |= {"WEBHOOK_URL": f"http://{address}/hook", "WEBHOOK_LISTEN": address}
        database = stack.enter_context(contextlib.closing(Database(world.env["DATABASE_URL"])))
        workload = Workload(world.telegram, database, Random(seed))
        stack.callback(workload.people.close)
        weather = Weather(world, workload.answer, Random(seed + 1))
        random = Random(seed + 2)
        fleet = Fleet(world, 3 if on_postgres else 1, server, random)

        steps = _steps(fleet, weather, size, random)
        for step, seconds in steps:
            workload.add_wave(size.occurrences / len(steps), seconds)
            time.sleep(random.uniform(0.1, 0.6))
            step()
            time.sleep(max(0, workload.busy_until - time.time()))
            _let_catch_up(world)
        workload.finish()
        _drain(world, fleet, workload.people)

        runs = world.sql(
            "SELECT id, job_id, due_at, missed, status, coalesce(reason, result_preview) AS result_preview"
            " FROM runs"
        )
        audit = Audit(workload.items, world.telegram.sent, runs, fleet.blows, weather.unanswered())
        return _figures(world, workload, weather, fleet, audit), audit.violations


@contextlib.contextmanager
def quiet_world(folder, database_url=None):
    """A `World` that does not print its processes' logs as it closes."""
    world = World(folder, database_url)
    try:
        yield world
    finally:
        with contextlib.redirect_stdout(None):
            world.close()


def _steps(fleet, weather, size, random):
    """Each fault, with how many seconds of work to run it under."""
    steps = [(fleet.kill, KILL_SECONDS)] * size.kills + [(fleet.fill_disk, 4)]
    if fleet.server:
        steps += [
            (fleet.restart_database, 4),
            (partial(fleet.freeze_gateway, FREEZE_SECONDS), FREEZE_SECONDS),
        ]
    else:
        steps += [(partial(fleet.freeze_gateway, 2), 2)]
    random.shuffle(steps)
    if not size.is_thorough:
        return [(weather.hang_sends, 1), *steps]
    # No later fault cuts these hangs short, so the bot has to time them out.
    freeze = fleet.freeze_standby if fleet.server else fleet.freeze_gateway
    return [*steps, (weather.hang_sends, 1), (partial(freeze, FREEZE_SECONDS), FREEZE_SECONDS)]


def _unfinished(world, due_by):
    return len(world.telegram.updates.unconfirmed) + world.sql(UNFINISHED, due_by=due_by)[0][0]


def _let_catch_up(world):
    """On a slow machine the bot would otherwise be killed again and again before it got anything done."""
    deadline = time.monotonic() + PATIENCE
    while _unfinished(world, time.time()) > SMALL_BACKLOG and time.monotonic() < deadline:
        time.sleep(0.2)


def _drain(world, fleet, people):
    """Waits for as long as the bot makes progress. What it never finishes, the audit finds lost."""
    least, since = float("inf"), time.monotonic()
    while left := len(people.waiting) + _unfinished(world, time.time() + SOON):
        fleet.check_alive()
        if left < least:
            least, since = left, time.monotonic()
        elif time.monotonic() - since > PATIENCE:
            return
        time.sleep(0.5)


def _figures(world, workload, weather, fleet, audit):
    occurrences, incoming = count_due(workload.items)
    logs = "".join(process.log for process in world.processes).lower()
    sends = {name: len(fault.hits) for name, fault in weather.sends.items()}
    figures = {
        "occurrences due": occurrences,
        "incoming messages": incoming,
        "people's scripts": Counter(
            item.sort.name.lower() for item in workload.items if item.sort in SCRIPTS
        ),
        "messages received": len(world.telegram.sent),
        "faults": Counter(blow.name for blow in fleet.blows),
        "Telegram faults": sends | {"timed out": logs.count(": timed out")},
        "model faults": weather.model_faults,
        **{name: len(audit.violations.get(name, ())) for name in VIOLATIONS},
        "repeats, in flight at": audit.repeats,
        "repeating occurrences": audit.series,
    }
    if world.telegram.updates.webhook:
        figures["webhook calls failed"] = len(world.telegram.updates.webhook_failures)
    for name, times in fleet.takeovers.items():
        if times:
            spread = f"median {statistics.median(times):.1f} s, worst {max(times):.1f} s, of {len(times)}"
            figures[f"takeover after a {name}"] = spread
    return figures
