"""What firing has to tell a chat. The caller words each notice and queues it in the same transaction."""

from dataclasses import dataclass

from storage.models import Chat, Run


@dataclass(frozen=True, slots=True)
class Notice:
    chat: Chat
    run: Run  # names the topic, and is told how the delivery ends


@dataclass(frozen=True, slots=True)
class Ring(Notice):
    """A reminder is due."""


@dataclass(frozen=True, slots=True)
class Nudge(Notice):
    reminder: Run


@dataclass(frozen=True, slots=True)
class RoundDue(Notice):
    """A standup, or one of its steps, is due."""
