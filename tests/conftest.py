import contextlib
import gc
import os
import sys
from collections import Counter
from unittest import mock

import hypothesis
import pytest

from storage.database import _configure_sqlite
from storage.schema import open_database
from tests.rig import World
from tests.standins.postgres import fresh_database

hypothesis.settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("repeatable")

gc.set_threshold(200_000)  # as the `cronogram` command does
sys.dont_write_bytecode = False  # Container images often set it, and each worker would compile everything.


def pytest_collection_finish():
    """Modules and tests stay to the end, so the collector need not look at them again and again."""
    gc.freeze()


def pytest_sessionfinish():
    """Or pytest's several last collections would take seconds."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_flushing():
    """No test cuts the power, so SQLite need not wait for the disk. Processes still do."""

    def configure(connection, record):
        _configure_sqlite(connection, record)
        connection.execute("PRAGMA synchronous=OFF")

    with mock.patch("storage.database._configure_sqlite", configure):
        yield


@pytest.fixture(scope="session")
def postgres_server():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip(
            "needs PostgreSQL: set TEST_POSTGRES_URL, or run `python -m tests.standins.postgres pytest`"
        )
    return server


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    """The bot's tables, made once. Tests that need a database without them override this with None."""
    with fresh_database(postgres_server) as url:
        with open_database(url, create=True):
            pass
        yield url


@pytest.fixture
def postgres_url(postgres_server, postgres_template):
    """An empty PostgreSQL database."""
    with fresh_database(postgres_server, copy_of=postgres_template) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/cronogram.db"


@pytest.fixture
def world(request, tmp_path):
    """See `tests/rig.py`. It is on SQLite, unless the test also uses `database_url` or `postgres_url`."""
    chosen = [name for name in ("database_url", "postgres_url") if name in request.fixturenames]
    with contextlib.closing(World(tmp_path, request.getfixturevalue(chosen[0]) if chosen else None)) as world:
        yield world


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip, in place of one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} tests {reason.replace('Skipped', 'skipped', 1)}")
