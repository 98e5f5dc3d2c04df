"""Several workers on PostgreSQL, and what each does when another one, or the database, fails."""

import asyncio
import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy.exc import DBAPIError

from bot.app import serve
from bot.monitoring.pulse import Pulse
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.pacing import Pacer
from bot.workers.sender import OutboxSender
from scheduler import jobs
from scheduler.actor import Actor, Limits
from scheduler.jobs import Draft
from scheduler.schedules import At
from storage import chats, schema
from storage.database import Database, LeaseLost
from storage.leases import new_lease
from storage.models import Kind
from tests.rig import BotThread, on_both_databases
from tests.standins.model import Attempts, Held, call
from tests.standins.postgres import Postgres, find_binaries
from tests.standins.server import PATIENCE, free_port

OUTLIVE_LEASE = "UPDATE leases SET renewed_at = renewed_at - 60 WHERE id = :lease"


@pytest.fixture
def postgres_template():
    """None, so that the workers have to make the tables."""
    return


@pytest.fixture
def join(world, postgres_url):
    """Starts one more worker, in this process, and waits until it has a lease."""

    def join(**env):
        before = leases(world)
        settings = {name.lower(): value for name, value in (world.env | env).items()}
        stack.callback(BotThread(serve, Settings(_env_file=None, **settings)).stop)
        world.until(lambda: leases(world) - before, "the new worker's lease")

    with contextlib.ExitStack() as stack:
        yield join


def leases(world):
    return {lease for (lease,) in world.sql("SELECT id FROM leases")}


def add_due_jobs(world, kind, chat_ids):
    with contextlib.closing(Database(world.env["DATABASE_URL"])) as database, database.transaction() as tx:
        now = datetime.now(UTC)
        for chat in chat_ids:
            world.telegram.chat(chat)
            actor = Actor(chats.lock(tx, chat), Limits(), asked_at=now - timedelta(seconds=1))
            jobs.add(tx, actor, Draft(At(now, ZoneInfo("UTC")), f"job {chat}", kind))


def test_workers_share_turns_and_fire_nothing_twice(world, join, monkeypatch):
    monkeypatch.setattr("bot.workers.turns.MOST_AT_ONCE", 4)
    monkeypatch.setattr("bot.workers.ticker.BATCH", 5)
    world.model.default = thinking = Held("Thought.")
    world.start()
    join()
    join()

    add_due_jobs(world, Kind.TASK, range(1, 13))
    add_due_jobs(world, Kind.REMINDER, range(101, 161))
    world.model.until(lambda: len(world.model.requests) == 12, "twelve turns at once")
    assert world.sql("SELECT count(*) FROM turns GROUP BY lease_id") == [(4,), (4,), (4,)]
    thinking.release()
    world.settle()

    assert sorted(message.chat for message in world.telegram.sent) == [*range(1, 13), *range(101, 161)]
    assert len(world.model.requests) == 12
    assert world.telegram.refused == []  # a second poller would have been refused


def test_another_worker_finishes_the_turn_of_a_killed_gateway(world, join):
    add = call("cron", action="add", message="water", when="in 1 hour", verbatim=True)
    world.model.on("the fern", add, Attempts(Held(), "All set for the fern."))
    gateway = world.spawn()
    world.telegram.say(7, "the fern")
    world.model.wait("the fern", count=2)
    world.until(lambda: world.sql("SELECT 1 FROM deliveries WHERE state = 'delivered'"), "the card")
    join()

    gateway.crash()

    world.telegram.wait(7, "All set for the fern.")
    world.telegram.ask(7, "/help")
    assert world.sql("SELECT message FROM jobs") == [("water",)]
    assert len(world.telegram.to(7, "#1 water")) == 1


def test_a_thawed_gateway_drops_its_stale_turn_and_works_again(world, join):
    stale = Held(call("cron", action="add", message="stale", when="in 1 hour"))
    world.model.on("the fern", Attempts(stale, "It is fine."))
    gateway = world.spawn()
    world.telegram.say(7, "the fern")
    world.model.wait("the fern")
    [lease] = leases(world)
    join()

    gateway.freeze()
    stale.release()
    world.until(lambda: world.sql(OUTLIVE_LEASE, lease=lease) or world.telegram.to(7), "the takeover")
    gateway.thaw()

    world.until(lambda: len(leases(world)) == 2, "the thawed worker's new lease")
    world.settle()
    assert world.telegram.texts(7) == ["It is fine."]
    assert world.sql("SELECT message FROM jobs") == []


@contextlib.asynccontextmanager
async def gateway_lease(url):
    """A lease that holds the gateway's role, and that nothing renews."""
    with schema.open_database(url, worker=True) as database:
        lease = new_lease(database)
        await lease.take()
        keeping = asyncio.create_task(lease.keep())
        try:
            await asyncio.wait_for(lease.is_gateway.wait(), PATIENCE)
            keeping.cancel()
            await asyncio.wait([keeping])
            yield lease
        finally:
            await lease.release()


def test_a_worker_frozen_inside_a_transaction_is_evicted_and_can_write_no_more(world, postgres_url):
    async def scenario():
        async with gateway_lease(postgres_url) as frozen:
            database = frozen.database
            with pytest.raises(DBAPIError), database.transaction(database.lease_id) as tx:
                # As in mid-statement, where no time-out would end it.
                tx.connection().exec_driver_sql("SET idle_in_transaction_session_timeout = 0")
                chats.lock(tx, 7)
                world.sql(OUTLIVE_LEASE, lease=database.lease_id)
                async with gateway_lease(postgres_url):
                    pass
            with pytest.raises(LeaseLost):
                await database.run(chats.lock, 8)

    asyncio.run(scenario())
    assert world.sql("SELECT id FROM chats") == []


def test_a_delivery_picked_before_a_freeze_is_not_sent_after_it(postgres_url):
    class FreezingPacer(Pacer):
        async def slot(self):
            self.lease.valid_until = time.monotonic() - 1

    async def scenario():
        async with gateway_lease(postgres_url) as lease, asyncio.timeout(PATIENCE):
            await lease.database.run(lambda tx: outbox.put(tx, chats.lock(tx, 7), 0, outbox.Message("Stale")))
            pacer, pulse = FreezingPacer(30), Pulse()
            pacer.lease = lease
            with pytest.RaisesGroup(LeaseLost):
                await OutboxSender(lease.database, None, lease, pacer, pulse).run()
            assert pulse.counts == {}

    asyncio.run(scenario())


def test_workers_starting_together_build_the_database_once(world, postgres_url):
    together = threading.Barrier(4)

    def start(_):
        together.wait()
        with schema.open_database(postgres_url, worker=True):
            pass

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(start, range(4)))

    assert world.sql("SELECT count(*) FROM alembic_version") == [(1,)]


@pytest.mark.skipif(not find_binaries(), reason="needs PostgreSQL's server programs")
def test_a_database_crash_is_ridden_out(world):
    with Postgres(durable=False) as server, contextlib.ExitStack() as stack:
        world.env["DATABASE_URL"] = server.url
        stack.callback(world.start().stop)
        world.model.on("the fern", Attempts(Held(), "It is fine."))
        world.telegram.say(7, "the fern")
        world.model.wait("the fern")

        server.stop(crash=True)
        world.telegram.say(8, "/remind in 1 second to stretch")
        server.start()

        world.telegram.wait(8, "stretch", count=2)
        world.telegram.wait(7, "It is fine.")
        world.settle()
        assert len(world.telegram.sent) == 3


@on_both_databases
def test_a_commit_that_is_repeated_for_want_of_an_answer_has_no_second_effect(world, monkeypatch):
    run = Database.run

    async def run_twice(*arguments):
        await run(*arguments)
        return await run(*arguments)

    monkeypatch.setattr(Database, "run", run_twice)
    world.start()
    world.model.on(
        "the fern", call("cron", action="add", message="water", when="in 1 hour"), "Anything else?"
    )
    world.telegram.say(7, "the fern")
    world.telegram.say(8, "/help")
    add_due_jobs(world, Kind.REMINDER, [9])
    add_due_jobs(world, Kind.TASK, [10])
    world.settle()

    assert sorted(message.chat for message in world.telegram.sent) == [7, 7, 8, 9, 10]
    assert world.sql("SELECT message FROM jobs") == [("water",)]
    assert len(world.model.requests) == 3


def test_any_worker_receives_a_webhook(world, join):
    first, second = free_port(), free_port()
    world.env |= {"WEBHOOK_URL": "https://bot.example/hook", "WEBHOOK_LISTEN": f"127.0.0.1:{first}"}
    world.start()
    join(WEBHOOK_LISTEN=f"127.0.0.1:{second}")

    for port in (first, second):
        world.telegram.updates.proxy_to = f"http://127.0.0.1:{port}"
        assert world.telegram.ask(7, "hello").text == "Noted."
