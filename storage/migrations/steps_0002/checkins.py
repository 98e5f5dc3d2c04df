"""Attendance was JSON inside a round, and own time was a job scheduled in a far zone. Both get columns."""

import json
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

FAR_ZONE = "Etc/GMT-14"
FLAGS = {"standups": ("own_time", "sums_up_weeks", "pins_digests"), "members": ("in_private", "is_dormant")}
ODD = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_columns()
    attendance = op.create_table(
        "attendance",
        sa.Column("round_id", Id, nullable=False),
        sa.Column("person_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("presence", sa.Text, nullable=False),
        sa.Column("asked_at", sa.Double),
        sa.Column("question", sa.BigInteger),
        sa.Column("is_nudged", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name=op.f("fk_attendance_round_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "person_id", name=op.f("pk_attendance")),
    )
    op.create_index("ix_attendance_round_id_presence", "attendance", ["round_id", "presence"])
    op.create_index("ix_answers_round_id_person_id", "answers", ["round_id", "person_id"])
    op.drop_index("ix_answers_round_id", "answers")

    for round_id in _execute("SELECT id FROM rounds").scalars().all():
        with suppress(*ODD):
            op.bulk_insert(attendance, _attendance_of(round_id))
    for job in _execute("SELECT jobs.*, zone FROM jobs JOIN standups ON standups.job_id = jobs.id").all():
        with suppress(*ODD):
            _bring_home(job)
    _execute("UPDATE members SET back_on = NULL WHERE back_on = ''")
    op.drop_column("standups", "zone")
    op.drop_column("rounds", "attendance")
    op.drop_column("rounds", "nudged")


def _add_columns() -> None:
    with op.batch_alter_table("members") as members:
        members.alter_column("back_on", existing_type=sa.Text, nullable=True)
    for table, names in FLAGS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    for name in ("username", "silent_since", "answered_on", "plan", "blocker", "blocked_since"):
        op.add_column("members", sa.Column(name, sa.Text))
    op.add_column("members", sa.Column("weekdays", sa.JSON))
    op.add_column("members", sa.Column("silent_rounds", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("standups", sa.Column("holidays", sa.Text))
    op.add_column("standups", sa.Column("replaced", sa.JSON))
    op.add_column("rounds", sa.Column("name", sa.Text, nullable=False, server_default="Standup"))
    op.add_column("deliveries", sa.Column("pin", sa.JSON))
    op.add_column("answers", sa.Column("photo_id", sa.Text))
    op.add_column("answers", sa.Column("question", sa.BigInteger))


def _attendance_of(round_id: int) -> list[dict[str, Any]]:
    stored = sa.text("SELECT attendance, nudged FROM rounds WHERE id = :id").columns(attendance=sa.JSON)
    entries, nudged = op.get_bind().execute(stored, {"id": round_id}).one()
    answered = set(_execute("SELECT person_id FROM answers WHERE round_id = :id", id=round_id).scalars())
    return [
        {
            "round_id": round_id,
            "person_id": int(person),
            "name": str(entry["name"]),
            "joined_at": place,  # it only orders them
            "presence": "answered" if int(person) in answered else "away" if entry["away"] else "awaited",
            "asked_at": float(entry["asked"]) if entry["asked"] else None,
            "is_nudged": bool(nudged),
        }
        for place, (person, entry) in enumerate(entries.items())
    ]


def _bring_home(job: sa.Row[Any]) -> None:
    """Moves an own-time job, with its runs and rounds, to the same clock times in its own zone."""
    schedule = json.loads(job.schedule)
    if schedule["zone"] != FAR_ZONE:
        return
    home, far = ZoneInfo(job.zone), ZoneInfo(FAR_ZONE)

    def at_home(moment: float) -> float:
        return datetime.fromtimestamp(moment, far).replace(tzinfo=home).timestamp()

    next_at, state, now = at_home(job.next_at), job.state, time.time()
    rounds = _execute(
        "SELECT id, opened_at FROM rounds WHERE job_id = :id AND own_time IS NOT NULL", id=job.id
    )
    starts = {row.id: at_home(row.opened_at) for row in rounds}
    for round_id, start in starts.items():
        _execute("UPDATE rounds SET opened_at = :start WHERE id = :id", start=start, id=round_id)
    runs = "SELECT id, due_at, status FROM runs WHERE job_id = :id AND zone = :far ORDER BY due_at DESC"
    for run in _execute(runs, id=job.id, far=FAR_ZONE).all():
        due_at = at_home(run.due_at)
        if due_at > now and run.status != "skipped":  # at home it has yet to fire
            _execute("DELETE FROM runs WHERE id = :id", id=run.id)
            next_at = min(next_at, due_at) if state == "active" else next_at
        elif not _execute(
            "SELECT 1 FROM runs WHERE job_id = :id AND due_at = :at", id=job.id, at=due_at
        ).all():
            moved = "UPDATE runs SET due_at = :at, zone = :zone WHERE id = :id"
            _execute(moved, at=due_at, zone=job.zone, id=run.id)
    _execute("UPDATE standups SET own_time = :yes WHERE job_id = :id", yes=True, id=job.id)
    _execute(
        "UPDATE jobs SET schedule = :schedule, next_at = :next_at WHERE id = :id",
        schedule=_stored(schedule | {"zone": job.zone}),
        next_at=next_at,
        id=job.id,
    )
    _replan(job, now)


def _replan(job: sa.Row[Any], now: float) -> None:
    """A follow-up in the release's form, which opens the next round in time."""
    _execute(
        "INSERT INTO jobs (chat_id, thread_id, parent_id, kind, message, schedule, next_at, created_at,"
        " state, addressee, name, recurring, durable, failures, tokens, note, last_result)"
        " VALUES (:chat, :thread, :id, 'follow_up', 'changed', :schedule, :now, :now, :state,"
        " '', '', :yes, :yes, 0, 0, '', '')",
        chat=job.chat_id,
        thread=job.thread_id,
        id=job.id,
        schedule=_stored(
            {"kind": "at", "moment": datetime.fromtimestamp(now, UTC).isoformat(), "zone": "UTC"}
        ),
        now=now,
        state="suspended" if job.state == "suspended" else "active",
        yes=True,
    )


def _stored(schedule: dict[str, Any]) -> str:
    return json.dumps(schedule, separators=(",", ":"))


def _execute(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)
