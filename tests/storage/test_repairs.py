"""One damaged cell never stops the rest."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

import pytest
from sqlalchemy import Column, MetaData, Table, create_engine, insert, select, text
from sqlalchemy.exc import StatementError

from storage import chats, repairs
from storage.models import Chat
from storage.schema import open_database
from storage.typed_json import DamagedCell, TypedJson
from tests.rig import on_both_databases


@dataclass(frozen=True)
class Ring:
    at: datetime
    kind: Literal["ring"] = "ring"


@dataclass(frozen=True)
class Wait:
    span: timedelta
    kind: Literal["wait"] = "wait"


def test_a_value_comes_back_as_its_type_and_no_other_type_goes_in(database_url):
    steps = Table("steps", MetaData(), Column("step", TypedJson(Ring | Wait)))
    values = [Ring(datetime(2027, 3, 8, tzinfo=UTC)), Wait(timedelta(hours=1)), None]
    engine = create_engine(database_url)
    with engine.connect() as connection:
        steps.create(connection)
        connection.execute(insert(steps), [{"step": value} for value in values])
        assert connection.scalars(select(steps)).all() == values
        with pytest.raises(StatementError):
            connection.execute(insert(steps).values(step="ring"))
        connection.execute(text("""UPDATE steps SET step = '{"kind": "ring"}'"""))
        with pytest.raises(DamagedCell):
            connection.scalars(select(steps)).all()
    engine.dispose()


@pytest.mark.parametrize("cell", ["'[\"cut'", "''", "5", "'{}'", "'[1]'", "x'ff00'", "CAST(x'5bff' AS TEXT)"])
def test_work_that_meets_a_damaged_cell_goes_on_and_a_copy_is_kept(tmp_path, caplog, cell):
    with open_database(f"sqlite:///{tmp_path}/db", create=True) as database:
        with database.transaction() as tx:
            chats.lock(tx, 7).title = "Ann"
            chats.lock(tx, 8).title = "Bob"
            tx.flush()
            tx.execute(text(f"UPDATE chats SET memory = {cell} WHERE telegram_id = 7"))
        found = asyncio.run(database.run(lambda tx: tx.scalars(select(Chat).order_by(Chat.id)).all()))
        assert [(chat.title, chat.memory) for chat in found] == [("Ann", []), ("Bob", [])]
        with database.snapshot() as tx:
            [copy] = tx.scalars(select(repairs.DamagedRow))
    assert (copy.chat_id, copy.place) == (1, "chats.memory")
    assert '"title": "Ann"' in copy.content
    assert "chats.memory of {'id': 1} was damaged" in caplog.text


@on_both_databases
def test_a_damaged_time_stops_nothing_and_its_job_does_not_fire_on_a_guess(world):
    telegram = world.without_model().start(at="2027-03-08T08:00+01:00").telegram
    for chat, words in ((7, "at 9am take the pill"), (8, "tomorrow at 9am ring the vet")):
        telegram.ask(chat, f"/remind {words}")
    world.settle()
    world.stop()
    world.sql("UPDATE chats SET quiet_from = 'late', quiet_until = 'early'")
    world.sql("UPDATE jobs SET created_at = created_at * 1000")  # as if in milliseconds
    world.sql("UPDATE jobs SET next_at = next_at * 1000 WHERE message = 'ring the vet'")
    world.start(at="2027-03-08T09:00+01:00").settle()
    assert telegram.texts(7)[1:] == ["⏰ take the pill"]
    assert "can't read" in telegram.wait(8, "ring the vet", count=2).text
    assert world.sql("SELECT state FROM jobs") == [("unreadable",)]
