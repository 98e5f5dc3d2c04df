"""Who acts, and in which chat. Every operation takes one, and refuses what that actor may not do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

from scheduler.phrases import Phrase, Refusal
from storage.models import Chat, Run


@dataclass(frozen=True)
class Limits:
    """What the operator allows of a schedule."""

    min_interval: float = 0
    kinds: Collection[str] = ("at", "every", "cron")


NO_LIMITS = Limits()


@dataclass(frozen=True)
class Actor:
    """`chat` is the one acted on, and is locked. The person may be elsewhere, as on the web page."""

    chat: Chat
    limits: Limits
    id: int | None = None  # Telegram's; None for an anonymous admin or a channel
    name: str = ""
    username: str = ""
    # Only Telegram knows, so this is called only when nothing else decides, and may raise to have it asked.
    check_admin: Callable[[], bool] = lambda: False
    thread_id: int = 0
    message_id: int | None = None  # their message in `chat`, if they act by one
    asked_at: datetime | None = None  # if the request has had to wait
    own_job_id: int | None = None  # the job whose run is acting

    @classmethod
    def operator(cls, chat: Chat, limits: Limits = NO_LIMITS, *, thread_id: int = 0) -> "Actor":
        """Whoever runs the bot, who may do anything."""
        return cls(chat, limits, check_admin=lambda: True, thread_id=thread_id)

    @classmethod
    def of_run(cls, chat: Chat, run: Run, limits: Limits = NO_LIMITS) -> "Actor":
        """A job at work, which may change itself and nothing else."""
        return cls(chat, limits, thread_id=run.thread_id, own_job_id=run.job_id)

    @property
    def is_admin(self) -> bool:
        """Everyone is the admin of their private chat."""
        return self.id == self.chat.telegram_id or self.check_admin()

    def require_admin(self, refusal: Phrase) -> None:
        if not self.is_admin:
            raise Refusal(refusal)
