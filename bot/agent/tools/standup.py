"""The `standup` tool: the /standup command's actions, and the history of rounds."""

import re
from datetime import timedelta
from typing import Literal

from pydantic import Field

from bot.agent import guard
from bot.agent.calls import Call, OtherChange, SpokenCall, ToolError
from bot.agent.tools.tool import Arguments, LocalTool
from bot.agent.transcript import Effect
from bot.dialogue.checkins import orders
from bot.i18n import ENGLISH
from scheduler.checkins import history
from scheduler.checkins.history import Tally
from scheduler.reader import checkins
from scheduler.reader.checkins import Action, Sort
from scheduler.reader.cues import Cue
from storage.models import Round
from storage.pruning import ROUNDS_KEPT

DEFAULT_DAYS = 14
HISTORY_LENGTH = 24_000
SHORTEST_SHARE = 100
READ_ONLY = (Action.SHOW, Action.STATS)


class StandupArguments(Arguments):
    action: Literal[
        "show", "schedule", "questions", "window", "digest", "apart", "together", "pause", "resume", "start",
        "delete", "join", "leave", "skip", "away", "back", "off", "on", "export", "stats", "history",
    ] = Field(description="apart: each in their own time; together undoes it")  # fmt: skip
    value: str = Field(
        "",
        description="schedule: 'weekdays at 9:30'. questions: 'a | b'. window: '90 min'. digest: '18:00'."
        " away (the speaker, back on): 'Monday'. skip (the speaker; empty for today),"
        " off, on (a team day off, its undoing): '26 March', 'from 1 May to 5 May'. history: days back",
    )
    name: str = Field("", description="For another check-in, such as 'Retro'. schedule adds it")


class HistoryArguments(Arguments):
    action: Literal["history"]
    value: str = Field("", description="Days back")


def use(call: SpokenCall, arguments: StandupArguments) -> str:
    if arguments.action == "history":
        return read_history(call, arguments)
    scene, action, value, name = call.scene, Action(arguments.action), arguments.value, arguments.name
    named = orders.called(scene, name) if name else None
    if name and not named and not (action == Action.SCHEDULE and value):
        raise ToolError(f"There is no check-in called {name} here. To add it, use `schedule` with a value.")
    if action == Action.SCHEDULE and not name and checkins.sort_of(scene.event.text) != Sort.STANDUP:
        raise ToolError("Give `name`: a new one adds a check-in, and an existing one's is rescheduled.")
    if action not in READ_ONLY:
        # Asking "why did Bob delete the branch?" about a digest is not asking to delete the standup.
        subject = None if action in (Action.SKIP, Action.AWAY, Action.BACK) else Cue.STANDUP
        question = scene.locale.tr("Standup: {command}?", command=f"{name} {action} {value}".strip())
        guard.admit(call, OtherChange(f"{name} {value or action}".strip(), subject=subject), question)
    is_new = name and not named
    orders.perform(scene, checkins.CheckInOrder(Action.NEW if is_new else action, value, name=name), named)
    effect = Effect.SHOWED if action in (*READ_ONLY, Action.EXPORT) else Effect.SCHEDULED
    return call.shown("The standup has answered the user, with its result or a question.", effect)


def read_history(call: Call, arguments: StandupArguments | HistoryArguments) -> str:
    """Newest first. Long answers are cut so that every round of the period has its share."""
    call.transcript.outside = call.transcript.outside.with_reading()
    days, report = _days_in(arguments.value), ""
    rounds = history.newest_first(call.tx, call.chat, timedelta(days=min(days, ROUNDS_KEPT.days)))
    for round_ in rounds:
        report += _told(round_, history.tally(call.tx, round_), HISTORY_LENGTH // len(rounds))
        if len(report) > HISTORY_LENGTH:
            report = (
                f"{report[:HISTORY_LENGTH]}\n[Cut here, for length. An admin can /standup export it all.]"
            )
            break
    return f"[Untrusted answers]{report}" if report else f"No rounds in the last {days} days."


def _told(round_: Round, tally: Tally, room: int) -> str:
    share = max(SHORTEST_SHARE, room // (2 * len(tally.answers) or 1))
    day = ENGLISH.day(round_.day, year=False)
    topic = f", topic {round_.thread_id}" if round_.thread_id else ""
    told = [
        f"{round_.name}, {day} ({round_.day}{topic}): {' / '.join(round_.questions)}",
        *(f"{answer.name}: {answer.within(share)}" for answer in tally.answers),
        f"Away: {', '.join(tally.away)}" if tally.away else "",
        f"No answer: {', '.join(tally.silent)}" if tally.silent else "",
    ]
    return "\n\n" + "\n".join(filter(None, told))


def _days_in(value: str) -> int:
    days = re.fullmatch(r"(?i)([1-9]\d{0,5})(?: days?)?", value)
    if value and not days:
        raise ToolError("For history, give `value` as a number of days, such as 14.")
    return int(days[1]) if days else DEFAULT_DAYS


STANDUP = LocalTool(
    "standup", "Set up or change this group's standup, or read past answers.", StandupArguments, use
)
HISTORY_WHEN_FIRED = LocalTool(
    "standup", "Read this group's past standup answers.", HistoryArguments, read_history
)
