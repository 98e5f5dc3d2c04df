import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import NullPool, create_engine, inspect, select, text

from storage import chats, schema
from storage.base import Base
from storage.database import StorageError
from storage.models import Chat, NoticeMark
from storage.schema import open_database
from tests.standins.postgres import fresh_database

REBUILD = """
with op.batch_alter_table("chats", recreate=RECREATE, table_kwargs={"sqlite_autoincrement": True}) as chats:
        chats.add_column(sa.Column("colour", sa.Text()))
"""


@pytest.fixture
def file(tmp_path):
    fill(f"sqlite:///{tmp_path}/cronogram.db")
    return tmp_path / "cronogram.db"


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def add(body):
        head = schema.revisions()[-1]
        monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
        (schema.MIGRATIONS / "versions/9000_next.py").write_text(
            f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '9000', '{head}'\n"
            "def upgrade():\n"
            "    RECREATE = 'always' if op.get_bind().dialect.name == 'sqlite' else 'auto'\n"
            f"    {body.strip()}\n"
        )

    return add


def fill(url):
    """Leaves chat 1 with a row that depends on it, and chat 2 deleted."""
    with open_database(url, create=True) as database, database.transaction() as tx:
        tx.add(NoticeMark(chat_id=chats.lock(tx, 7).id, name="hello", until=datetime.now(UTC)))
        tx.delete(chats.lock(tx, 8))


def refused(url, **how):
    with pytest.raises(StorageError) as raised, open_database(url, **how):
        pass
    return str(raised.value)


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def replace_with_foreign(file):
    file.unlink()
    run_sql(file, "CREATE TABLE recipes (name)")


SPOILT = {
    "cut at a page": (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "malformed"),
    "cut within a page": (lambda file: file.write_bytes(file.read_bytes()[:-100]), "cut short|malformed"),
    "one byte": (lambda file: file.write_bytes(b"S"), "cut short"),
    "text": (lambda file: file.write_text("shopping list\n" * 999), "not a database"),
    "another program's": (replace_with_foreign, "another program's"),
    "another program's, with Alembic": (
        lambda file: (
            file.unlink() or run_sql(file, "CREATE TABLE alembic_version AS SELECT 'a1' version_num")
        ),
        "another program's",
    ),
    "newer": (
        lambda file: run_sql(file, "UPDATE alembic_version SET version_num = '9999'"),
        "newer Cronogram",
    ),
}


@pytest.mark.parametrize(("spoil", "why"), SPOILT.values(), ids=SPOILT)
def test_a_file_that_cannot_be_used_is_refused_untouched(file, spoil, why):
    spoil(file)
    before = file.read_bytes()
    assert re.search(why, refused(f"sqlite:///{file}", worker=True))
    assert file.read_bytes() == before


def test_a_newer_postgresql_database_is_refused(postgres_url):
    with open_database(postgres_url, create=True) as database, database.transaction() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "newer Cronogram (format 9999)" in refused(postgres_url, worker=True)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_database_that_is_not_in_utf8_is_refused(postgres_url, encoding):
    with fresh_database(postgres_url, encoding=encoding) as url:
        assert f"is in {encoding}" in refused(url, worker=True)


def test_a_command_that_only_looks_creates_nothing(database_url):
    assert "There is no database" in refused(database_url)
    assert not schema.exists(database_url)


def test_a_migration_keeps_dependent_rows_and_never_reuses_an_id(database_url, add_migration):
    fill(database_url)
    add_migration(REBUILD)
    assert "older Cronogram" in refused(database_url)
    with open_database(database_url, worker=True) as database, database.transaction() as tx:
        assert tx.execute(text("SELECT telegram_id, colour FROM chats")).all() == [(7, None)]
        assert tx.scalars(select(NoticeMark.name)).all() == ["hello"]
        assert chats.lock(tx, 9).id == 3
        tx.delete(tx.get(Chat, 1))
        assert tx.scalars(select(NoticeMark.name)).all() == []  # foreign keys are on again


def test_a_backup_is_made_before_a_migration(file, add_migration):
    head = schema.revisions()[-1]
    add_migration(REBUILD)
    for _ in range(2):
        with open_database(f"sqlite:///{file}", worker=True):
            pass
    [backup] = file.parent.glob("*.backup")
    assert run_sql(backup, "SELECT version_num, telegram_id FROM alembic_version, chats") == [(head, 7)]
    assert backup.stat().st_mode & 0o777 == file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("statement", ["DELETE FROM chats", "DELETE FROM notices'); op.execute('nonsense"])
def test_a_migration_that_fails_or_orphans_rows_is_undone(file, add_migration, statement):
    add_migration(f"op.execute('{statement}')")
    assert "Cannot use the database" in refused(f"sqlite:///{file}", worker=True)
    assert run_sql(file, "SELECT telegram_id, name FROM chats, notices") == [(7, "hello")]


def test_a_file_is_not_migrated_under_a_running_bot(file, add_migration):
    with open_database(f"sqlite:///{file}", worker=True):
        add_migration(REBUILD)
        assert "already running" in refused(f"sqlite:///{file}", create=True)


def shape(engine, build):
    with engine.connect() as connection:
        build(connection)
        look = inspect(connection)
        tables = {
            name: (
                {c["name"]: (str(c["type"]), c["nullable"], c["default"]) for c in look.get_columns(name)},
                look.get_pk_constraint(name),
                sorted(map(str, look.get_foreign_keys(name) + look.get_unique_constraints(name))),
            )
            for name in set(look.get_table_names()) - {"alembic_version"}
        }
        # Reflection leaves out AUTOINCREMENT, and cannot compare an index's WHERE.
        definitions = {
            "sqlite": "SELECT name, iif(type = 'index', sql, sql LIKE '%AUTOINCREMENT%') FROM sqlite_master",
            "postgresql": "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'",
        }
        rows = connection.execute(text(definitions[engine.name]))
        return tables, {name: definition for name, definition in rows if "alembic" not in name}


def test_the_migrations_build_exactly_the_models_schema(database_url):
    def empty():  # on PostgreSQL, `shape` leaves its transaction uncommitted
        return create_engine(
            database_url if "postgresql:" in database_url else "sqlite://", poolclass=NullPool
        )

    migrated = shape(empty(), schema.migrate)
    assert migrated == shape(empty(), Base.metadata.create_all)
    assert "WHERE" in migrated[1]["ix_deliveries_ready"]
