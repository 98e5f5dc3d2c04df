"""A follow-up's step, a run's reason and a reminder's outcome were English words. They become columns."""

import re

import sqlalchemy as sa
from alembic import op

MOST_NUDGES = 12
STEPS = {"run": "run_now", "changed": "changed", "nag": "nudge", "round": "round", "summary": "summary"}
REASONS = {
    "Skipped on request": "on_request",
    "The job was stopped": "job_stopped",
    "An earlier run was still in hand": "still_busy",
    "No longer needed": "not_needed",
    "Something went wrong on my side": "own_fault",
    "A day off": "day_off",
    "That day has had its round": "held_already",
    "Called off": "called_off",
    "Everybody was away": "all_away",
    "Its window had passed": "window_passed",
}


def upgrade() -> None:
    for table in ("jobs", "runs"):
        op.alter_column(table, "nag_seconds", new_column_name="nudge_seconds")
        op.add_column(table, sa.Column("step", sa.Text))
        op.add_column(table, sa.Column("target_id", sa.BigInteger))
    op.alter_column("runs", "answered", new_column_name="outcome")
    op.add_column("runs", sa.Column("reason", sa.Text))
    op.add_column("runs", sa.Column("nudges_sent", sa.BigInteger))
    op.add_column("runs", sa.Column("answered_at", sa.Double))
    op.add_column("runs", sa.Column("answered_by", sa.BigInteger))
    op.add_column("runs", sa.Column("back_at", sa.Double))
    for table in ("jobs", "runs"):
        _convert_steps(table)
    for words, reason in REASONS.items():
        _execute(
            "UPDATE runs SET reason = :reason, result_preview = ''"
            " WHERE result_preview = :words AND status IN ('skipped', 'missed', 'failed')",
            reason=reason,
            words=words,
        )
    _execute(
        "UPDATE runs SET outcome = CASE outcome WHEN :done THEN 'done' WHEN :retried THEN 'retried'"
        " ELSE 'snoozed' END WHERE outcome IS NOT NULL",
        done="✓ Done",
        retried="Trying again.",
    )


def _convert_steps(table: str) -> None:
    """From "run", "changed", "round:ROUND:", "summary:ROUND:" and "nag RUN LEFT"."""
    found = op.get_bind().execute(sa.text(f"SELECT id, message FROM {table} WHERE kind = 'follow_up'"))
    for row_id, message in found.all():
        if not (parts := re.fullmatch(r"([a-z]+)(?:[ :](\d+)[ :](\d*))?", message)):
            continue
        name, target, left = parts.groups()
        _execute(
            f"UPDATE {table} SET step = :step, target_id = :target, message = '' WHERE id = :id",
            step=STEPS.get(name),
            target=int(target) if target else None,
            id=row_id,
        )
        if left and table == "jobs":
            sent = MOST_NUDGES - int(left)
            _execute("UPDATE runs SET nudges_sent = :sent WHERE id = :id", sent=sent, id=int(target))


def _execute(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)
