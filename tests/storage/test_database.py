"""Connections as operators set them up, and what stays in SQLite's files."""

import logging
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import text

from storage import chats
from storage.schema import open_database
from tests.standins.postgres import find_pgbouncer, pooled


@pytest.mark.skipif(not find_pgbouncer(), reason="needs PgBouncer")
def test_the_bot_works_behind_pgbouncer_in_session_mode(world, postgres_url):
    with pooled(postgres_url) as world.env["DATABASE_URL"]:
        world.without_model().start(at="2027-03-08T08:00+01:00")
        card = world.telegram.ask(7, "/remind at 9am to stretch")
        world.jump("2027-03-08T09:00+01:00").telegram.wait(7, "stretch", after=card)
        world.stop()


def test_options_in_the_url_are_kept_beside_the_workers_own(world, postgres_url):
    world.sql("CREATE SCHEMA bot")
    world.env["DATABASE_URL"] = url = f"{postgres_url}?options=-csearch_path%3Dbot"
    world.without_model().start().telegram.ask(7, "/remind in 2 hours to stretch")
    assert world.sql("SELECT schemaname FROM pg_tables WHERE tablename = 'jobs'") == [("bot",)]
    with open_database(url, worker=True) as database, database.transaction() as tx:
        assert tx.scalar(text("SHOW idle_in_transaction_session_timeout")) == "10s"


def test_the_log_says_which_file_was_created_or_opened(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "storage")
    for _ in range(2):
        with open_database("sqlite:///bot.db", worker=True):
            pass
    assert caplog.messages == [f"{verb} the database {tmp_path}/bot.db" for verb in ("created", "opened")]


def is_on_disk(folder, word):
    """Looks from another process, since closing a file in this one would drop SQLite's locks on it."""
    return bool(
        subprocess.run(["grep", "-l", word, *folder.glob("cronogram.db*")], capture_output=True).stdout
    )


def test_what_forget_erases_is_in_neither_file(world):
    world.without_model().start().telegram.ask(7, "/remind in 2 hours to hide the diamonds")
    assert is_on_disk(world.folder, "diamonds")
    world.telegram.press(world.telegram.ask(7, "/forget"), "Erase")
    world.settle()
    world.until(lambda: not is_on_disk(world.folder, "diamonds"), "the text to go")


def test_a_reader_only_puts_off_the_erasing(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/cronogram.db", worker=True) as database:
        with database.transaction() as tx:
            chats.lock(tx, 7).title = "diamonds"
        with closing(sqlite3.connect(database.path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM chats")
            with database.transaction() as tx:
                chats.erase(tx, chats.lock(tx, 7))
            assert is_on_disk(tmp_path, "diamonds")
        with database.transaction() as tx:
            chats.lock(tx, 8)
        assert not is_on_disk(tmp_path, "diamonds")
