"""The `cron` tool's arguments. The model reads these descriptions in every request, so they are short."""

from typing import Literal

from pydantic import Field

from bot.agent.calls import ToolError
from bot.agent.tools.tool import Arguments
from bot.dialogue.scene import row_id
from scheduler.jobs.checks import MAX_NAME_LENGTH


class CronArguments(Arguments):
    action: Literal[
        "add",
        "list",
        "remove",
        "update",
        "pause",
        "resume",
        "skip",
        "run",
        "history",
        "done",
        "snooze",
        "zone",
    ] = Field(
        description="add for any new reminder or task. list filters by message, when. zone sets the user's tz"
    )
    message: str = Field("", description="What to say or do then, in the user's words, without the time")
    when: str = Field(
        "",
        description="The user's time words, in English: 'in 2 minutes', 'every other Friday at 5pm'",
    )
    verbatim: bool = Field(
        False, description="true for a plain reminder: message is sent as is. false: you do it as a task"
    )
    job_id: str = Field("", description="Not for add. From list or a card. Several: '2,5' or 'all'")
    name: str = Field("", max_length=MAX_NAME_LENGTH)
    at: str = Field("", description="ISO 8601, in place of when")
    every_seconds: int = Field(0, description="In place of when")
    cron_expr: str = Field("", description="5 fields, in place of when")
    tz: str = Field("", description="IANA zone, only if the user names one")
    recurring: bool = Field(True, description="Default true. false fires once")
    durable: bool = Field(True, description="Default true. false ends it with the conversation")
    nudges: bool = Field(True, description="Only for update. false ends its repeating until done")


class FiredArguments(Arguments):
    action: Literal["list", "history", "remove"]
    job_id: str = ""


def job_number(job_id: str) -> int:
    if number := row_id(job_id.lstrip("#")):
        return number
    raise ToolError("job_id must be a job's number, from list. For a new job, use action add.")
