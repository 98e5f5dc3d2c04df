"""The highest id that each table has given out. Old buttons carry ids, so none may be given again."""

from sqlalchemy import Connection, column, delete, func, insert, inspect, select, table, text

from storage.base import Base

_SQLITE = table("sqlite_sequence", column("name"), column("seq"))


def last_ids(connection: Connection) -> dict[str, int]:
    """On SQLite, only the tables that promise never to reuse an id keep count."""
    if connection.dialect.name == "sqlite":
        return dict(connection.execute(select(_SQLITE)).all())
    last = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')::regclass)")
    return {name: connection.scalar(last, {"table": name}) or 0 for name in _numbered(connection)}


def continue_after(connection: Connection, given: dict[str, int]) -> None:
    """Makes each table's next id higher than `given`, than its rows' and than any it has given itself."""
    own = last_ids(connection)
    for name in _numbered(connection):
        highest = connection.scalar(select(func.max(column("id"))).select_from(table(name))) or 0
        last = max(highest, given.get(name, 0), own.get(name, 0))
        if last == own.get(name, 0):
            continue
        if connection.dialect.name == "sqlite":
            connection.execute(delete(_SQLITE).filter_by(name=name))
            connection.execute(insert(_SQLITE).values(name=name, seq=last))
        else:
            connection.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last)))


def _numbered(connection: Connection) -> list[str]:
    present = inspect(connection).get_table_names()  # an older database lacks some
    tables = Base.metadata.sorted_tables
    return [each.name for each in tables if each.autoincrement_column is not None and each.name in present]
