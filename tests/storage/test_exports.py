"""`cronogram backup`, `export`, and `import` of an export."""

import json
import re
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from storage import exports, schema
from storage.base import Base
from tests.command import cronogram, records, refusal
from tests.rig import World
from tests.standins.chats import ADMIN


def contents(url):
    with schema.open_database(url) as database, database.snapshot() as tx:
        tables = (
            table
            for table in Base.metadata.sorted_tables
            if table.name not in (*exports.LEFT_BEHIND, "imports")
        )
        return {t.name: tx.execute(select(t).order_by(*t.primary_key)).all() for t in tables}


def live_a_little(world):
    """Returns the card of job 1. The newest job has fired and gone."""
    world.start(at="2027-03-08T08:00+01:00")
    card = world.add(7, message="Blumen gießen 🌱", cron_expr="0 9 * * *", verbatim=True)
    world.telegram.say(-100, "/standup weekdays at 9:30", user=ADMIN)
    world.settle()
    world.tool(7, action="skip", job_id="1")  # leaves a run whose delivery is NULL, not its default
    world.add(7, message="once", at="2027-03-08T08:30", verbatim=True)
    world.jump("2027-03-08T09:01+01:00").settle()
    world.stop()
    return card


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    with closing(World(tmp_path_factory.mktemp("source"))) as source:
        live_a_little(source)
        return cronogram(source, "export").stdout, contents(source.env["DATABASE_URL"])


@pytest.mark.parametrize("route", ["sqlite sqlite", "sqlite postgresql", "postgresql sqlite"])
def test_a_bot_carries_on_from_its_export(world, route, request):
    source, target = (
        request.getfixturevalue("postgres_url")
        if kind == "postgresql"
        else f"sqlite:///{world.folder}/{n}.db"
        for n, kind in enumerate(route.split())
    )
    world.env["DATABASE_URL"] = source
    card = live_a_little(world)
    [(last_job,)] = world.sql("SELECT max(job_id) FROM runs")
    assert records(world, "export", "all.jsonl")[0]["rows"]["standups"] == 1
    assert (world.folder / "all.jsonl").stat().st_mode & 0o777 == 0o600

    world.env["DATABASE_URL"] = target
    assert "jobs 2, " in cronogram(world, "import", "all.jsonl").output
    assert contents(target) == contents(source)

    world.start(timedelta(minutes=1))
    world.add(7, message="new", cron_expr="0 7 * * *")
    assert records(world, "jobs")[0]["id"] == last_job + 1
    world.telegram.press(card, "Undo")
    world.settle()
    assert "imported before" in cronogram(world, "import", "all.jsonl").output
    assert [job["message"] for job in records(world, "jobs", "--chat", 7)] == ["new"]


SAVED = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "keys sorted": lambda text: "\n".join(
        json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()
    ).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "without a later column": lambda text: text.replace('"failures":0,', "").encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_an_export_reads_the_same_however_it_was_saved(world, export, save):
    (world.folder / "file").write_bytes(save(export[0]))
    records(world, "import", "file")
    assert contents(world.env["DATABASE_URL"]) == export[1]


BROKEN = {
    "cut within a line": (lambda text: text[:-9], "cut short"),
    "cut at a line": (lambda text: "".join(text.splitlines(True)[:-1]), "cut short"),
    "cut in the header": (lambda text: text[:50], "first line"),
    "row twice": (lambda text: text + text.splitlines(True)[1], "do not fit"),
    "orphan": (lambda text: text.replace('"chat_id":1,', '"chat_id":99,'), "do not fit"),
    "wrong type": (lambda text: text.replace('"failures":0', '"failures":"no"'), "'failures'"),
    "unknown state": (lambda text: text.replace('"active"', '"ACTIVE"'), "'state'"),
    "huge number": (lambda text: text.replace('"failures":0', '"failures":' + "9" * 20), "'failures'"),
    "time without offset": (lambda text: text.replace("+00:00", ""), "timezone"),
    "NUL": (lambda text: text.replace("Blumen", r"\u0000"), "is broken"),
    "lone surrogate": (lambda text: text.replace("Blumen", r"\ud800"), "is broken"),
    "unknown column": (lambda text: text.replace('"failures"', '"colour"'), "'colour'"),
    "unknown table": (lambda text: text + '{"pets":{}}\n', "not a row"),
    "newer format": (lambda text: text.replace('"version":1', '"version":2'), "newer Cronogram"),
    "newer tables": (lambda text: re.sub(r'"revision":"\d+"', '"revision":"9999"', text), "newer Cronogram"),
}


def test_a_broken_export_changes_nothing(world, database_url, export):
    with schema.open_database(database_url, create=True):
        empty = contents(database_url)
    for name, (spoil, why) in BROKEN.items():
        (world.folder / "file").write_text(spoil(export[0]))
        assert why in refusal(world, "import", "file"), name
    assert contents(database_url) == empty


def test_a_dry_run_changes_nothing(world, database_url, export):
    (world.folder / "file").write_text(export[0])
    assert records(world, "import", "file", "--dry-run")[0]["rows"]["jobs"] == 2
    assert not schema.exists(database_url)
    with schema.open_database(database_url, create=True):
        assert "Would import" in cronogram(world, "import", "file", "--dry-run").output
    assert not any(contents(database_url).values())


def test_an_export_never_goes_over_other_data(world, export):
    world.start().add(8, message="mine", every_seconds=3600)
    (world.folder / "file").write_text(export[0])
    assert "already holds data" in refusal(world, "import", "file")
    assert [job["message"] for job in records(world, "jobs")] == ["mine"]


def test_a_backup_of_a_live_database_is_whole_and_private(world):
    world.start().add(7, message="mine", every_seconds=3600)
    [made] = records(world, "backup")
    assert (world.folder / made["file"]).stat().st_mode & 0o777 == 0o600
    [job] = records(world, "jobs", DATABASE_URL=f"sqlite:///{made['file']}")
    assert job["message"] == "mine"
    assert "point DATABASE_URL at it" in refusal(world, "import", made["file"])


@pytest.mark.parametrize("command", ["backup", "export"])
def test_no_file_is_overwritten_and_none_is_made_from_nothing(world, command):
    assert "There is no database" in refusal(world, command, "copy")
    assert list(world.folder.iterdir()) == []
    (world.folder / "copy").write_text("precious")
    with schema.open_database(world.env["DATABASE_URL"], create=True):
        assert refusal(world, command, "copy") == "Cannot write copy: File exists"
        assert "No such file" in refusal(world, command, "nowhere/copy")
    assert (world.folder / "copy").read_text() == "precious"


def test_a_damaged_cell_stops_neither_an_export_nor_its_import(world, export):
    (world.folder / "file").write_text(export[0])
    records(world, "import", "file")
    world.sql("UPDATE chats SET memory = '[\"cut' WHERE telegram_id = 7")
    records(world, "export", "damaged")
    world.env["DATABASE_URL"] += ".new"
    records(world, "import", "damaged")
    world.telegram.updates.number_from(600_001)
    assert "Blumen" in world.start().telegram.ask(7, "/jobs").text
    [(copy,)] = world.sql("SELECT content FROM damaged_rows")
    assert "cut" in copy
