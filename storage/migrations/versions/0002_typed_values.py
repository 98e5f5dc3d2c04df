"""From the first release's format to the second's."""

from importlib import import_module

revision = "0002"
down_revision = "0001"

STEPS: list[str] = [
    "damaged_rows",  # first, so that the others meet only JSON that can be read
    "checkins",  # before any step that changes the jobs table, to which it adds rows
    "questions",
    "wordings",
    "jobs",
    "identity",
    "speakers",
    "lanes",
    "access",
    "clock",
    "taint",
    "preferences",
    "groups",
    "agenda",
    "watches",
    "tools",
    "breaks",
    "enclosures",
    "web",
    "usage",
]


def upgrade() -> None:
    for step in STEPS:
        import_module(f"storage.migrations.steps_0002.{step}").upgrade()
