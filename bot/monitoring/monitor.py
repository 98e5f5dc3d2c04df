"""`/health` and `/metrics`, served when MONITOR_LISTEN is set. Neither shows anything of a chat."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from sqlalchemy.exc import SQLAlchemyError

from bot.monitoring.pulse import LATENESS_BUCKETS, Pulse
from bot.settings import Settings
from storage import census
from storage.database import Database

STALL_SECONDS = 60  # longer than a poll or a send can take to time out
DATABASE_SECONDS = 3
COUNTERS = {
    "fired": "Occurrences fired.",
    "sent": "Messages and edits that Telegram accepted.",
    "send_errors": "Attempts to send that failed.",
    "turns": "Attempts at an agent turn.",
    "turn_failures": "Attempts at an agent turn that failed.",
    "tokens": "Model tokens used.",
}


def site(database: Database, pulse: Pulse, settings: Settings) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        found = stalled(pulse, settings)
        if database.path and not database.path.exists():  # SQLite would go on writing to the deleted file
            found.append("database")
        return web.json_response({"ok": not found, "stalled": found}, status=503 if found else 200)

    async def metrics(_: web.Request) -> web.Response:
        registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(Metrics(pulse, await _queue_depths(database)))
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return application


def stalled(pulse: Pulse, settings: Settings) -> list[str]:
    """Every worker must tick. Only the gateway polls and sends, so only it has those beats."""
    allowed = {"ticks": STALL_SECONDS + 2 * settings.tick_seconds}
    silences = {"ticks": float("inf")} | _silences(pulse)
    found = [loop for loop, seconds in silences.items() if seconds > allowed.get(loop, STALL_SECONDS)]
    return sorted([*found, "webhook"] if pulse.is_webhook_broken else found)


@dataclass(eq=False)
class Metrics(Collector):
    pulse: Pulse
    depths: dict[str, int]  # empty while the database is down

    def collect(self) -> Iterator[Metric]:
        for name, meaning in COUNTERS.items():
            yield CounterMetricFamily(f"cronogram_{name}", meaning, self.pulse.counts[name])
        within = accumulate(self.pulse.lateness[bound] for bound in LATENESS_BUCKETS)
        yield HistogramMetricFamily(
            "cronogram_lateness_seconds",
            "From when a run was due until it was delivered.",
            buckets=list(zip(map(floatToGoString, LATENESS_BUCKETS), within, strict=True)),
            sum_value=self.pulse.lateness_sum,
        )
        yield GaugeMetricFamily("cronogram_database_up", "Whether the database answered.", bool(self.depths))
        yield _gauge("queue_depth", "Work that is waiting, over all workers.", "queue", self.depths)
        yield _gauge("silence_seconds", "Since a loop last made progress.", "loop", _silences(self.pulse))


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"cronogram_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _silences(pulse: Pulse) -> dict[str, float]:
    return {loop: time.monotonic() - beat for loop, beat in pulse.beats.items()}


async def _queue_depths(database: Database) -> dict[str, int]:
    """`Database.run` would wait out an outage, which is just when metrics are wanted."""

    def read() -> dict[str, int]:
        with database.snapshot() as tx:
            return census.queue_depths(tx)

    try:
        return await asyncio.wait_for(asyncio.to_thread(read), DATABASE_SECONDS)
    except (SQLAlchemyError, TimeoutError):
        return {}
