"""What firing has to tell a chat. The caller words each notice and queues it in the same transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from scheduler.agenda import Day
from scheduler.checkins.notices import Notice as CheckInNotice
from storage.models import Chat, Run


@dataclass(frozen=True, slots=True)
class Notice:
    chat: Chat
    run: Run  # names the topic, and is told how the delivery ends


@dataclass(frozen=True, slots=True)
class Ring(Notice):
    """A reminder is due."""


@dataclass(frozen=True, slots=True)
class Publish(Notice):
    """A poll or a post is due."""


@dataclass(frozen=True, slots=True)
class Nudge(Notice):
    reminder: Run


@dataclass(frozen=True, slots=True)
class AgendaDue(Notice):
    day: Day


@dataclass(frozen=True, slots=True)
class CheckInFired(Notice):
    """What a check-in, or one of its steps, has to tell. Its run may be left for the caller to finish."""

    told: Sequence[CheckInNotice]
