"""The buttons of check-ins."""

from typing import Literal

from bot.telegram.buttons import Press, RowId
from scheduler.reader.checkins import Action


class CardPress(Press):
    verb = "standup"
    action: Action
    job_id: RowId


class PromptPress(Press):
    verb = "round"
    action: Literal[Action.SKIP, Action.AWAY]
    round_id: RowId
