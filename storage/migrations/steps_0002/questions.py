"""A question's choices were labels. Each becomes a label and a value."""

from typing import Any

import sqlalchemy as sa
from alembic import op

questions = sa.table(
    "questions",
    sa.column("id"),
    sa.column("kind"),
    sa.column("payload", sa.JSON),
    sa.column("choices", sa.JSON),
)


def upgrade() -> None:
    connection = op.get_bind()
    for row in connection.execute(sa.select(questions)).all():
        pairs = zip(row.choices, _values(row), strict=False) if isinstance(row.choices, list) else ()
        choices = [{"label": label, "value": value} for label, value in pairs]
        connection.execute(questions.update().where(questions.c.id == row.id).values(choices=choices))


def _values(row: sa.Row[Any]) -> list[str]:
    if row.kind == "when":
        return list(row.choices)
    if row.kind == "zone" and isinstance(row.payload, dict):
        return list(row.payload.get("zones") or ())
    return ["yes", "no"]
