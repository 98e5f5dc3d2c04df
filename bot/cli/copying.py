"""`cronogram backup` and `cronogram export`. Both work beside a running bot, and never overwrite."""

import os
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.exits import explained, opened
from bot.cli.records import AsJson


def backup(
    file: Annotated[Path | None, typer.Argument(help="By default, a new file beside the database.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a consistent copy of the SQLite database."""
    import sqlite3

    from bot.cli import output
    from bot.settings import load_settings
    from storage import schema
    from storage.database import Database

    # The database is not opened as usual, since one of any version is worth copying.
    with explained(), closing(Database(load_settings().database_url)) as database:
        if not database.path:
            sys.exit("`backup` copies SQLite files. For PostgreSQL, use `cronogram export` or pg_dump.")
        with schema.explaining(database):
            schema.check_file(database.path)
    target = _target(file, schema.backup_name(database))
    try:
        with output.progress("Copying"):
            schema.back_up(database.path, target)
    except (OSError, sqlite3.Error) as error:
        sys.exit(_cannot_write(target, error))
    size = target.stat().st_size
    output.report(f"Copied {size:,} bytes to {target}", {"file": str(target), "bytes": size}, as_json)


def export(
    file: Annotated[
        Path | None,
        typer.Argument(help="By default, standard output if that is redirected, or else a new file here."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write everything to a file that `import` reads, on SQLite or PostgreSQL."""
    from bot.cli import output
    from storage import exports, schema
    from storage.base import Base

    piped = file == Path("-") or not (file or sys.stdout.isatty())
    target = _target(file, Path(f"cronogram-{datetime.now(UTC):%Y%m%dT%H%M%S}.jsonl"))
    with opened() as database, database.snapshot() as tx:
        tables = exports.carried(Base.metadata)
        header = exports.describe(tx.connection(), schema.revisions()[-1], tables)
        with output.progress("Exporting", header.total) as advance:
            lines = exports.dump(tx.connection(), header, tables, advance)
            if piped:
                sys.stdout.writelines(lines)
                sys.stdout.flush()
                return
            try:
                exports.save(target, lines)
            except OSError as error:
                sys.exit(_cannot_write(target, error))
    summary = {"file": str(target), "rows": header.rows}
    output.report(f"Exported {header.total:,} rows to {target}", summary, as_json)


def _target(given: Path | None, default: Path) -> Path:
    # `Path.is_dir` raises in a folder that may not be entered.
    return given / default.name if given and os.path.isdir(given) else given or default  # noqa: PTH112


def _cannot_write(path: Path, error: Exception) -> str:
    return f"Cannot write {path}: {getattr(error, 'strerror', error)}"
