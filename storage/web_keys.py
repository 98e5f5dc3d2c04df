"""The secrets that open the web page. Only their digests are stored, so a copy of the table opens nothing."""

import hashlib
import secrets
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import Index, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, ChatId
from storage.database import Transaction
from storage.models import Chat


class Purpose(StrEnum):
    LINK = auto()  # is exchanged, once, for a session
    BROWSER = auto()
    MINI_APP = auto()
    FEED = auto()


SESSIONS = (Purpose.BROWSER, Purpose.MINI_APP)
LIFETIMES = {
    Purpose.LINK: timedelta(minutes=10),
    Purpose.BROWSER: timedelta(days=30),
    Purpose.MINI_APP: timedelta(days=1),  # Telegram signs the person in again at each opening
}
MOST_KEYS = 10  # of one person for one purpose; the oldest give way


class WebKey(Base, kw_only=True):
    __tablename__ = "web_keys"
    __table_args__ = (Index(None, "chat_id"),)

    digest: Mapped[str] = mapped_column(primary_key=True)
    chat_id: Mapped[ChatId]  # the person's private chat
    purpose: Mapped[str]
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]


def issue(tx: Transaction, chat: Chat, purpose: Purpose) -> str:
    """Returns the secret, which cannot be had again."""
    for old in held(tx, chat, purpose)[MOST_KEYS - 1 :]:
        tx.delete(old)
    secret, end = secrets.token_urlsafe(32), tx.now + LIFETIMES[purpose] if purpose in LIFETIMES else None
    tx.add(
        WebKey(digest=_digest(secret), chat_id=chat.id, purpose=purpose, created_at=tx.now, expires_at=end)
    )
    return secret


def find(tx: Transaction, secret: str, *purposes: Purpose) -> WebKey | None:
    key = tx.get(WebKey, _digest(secret))
    return key if key and key.purpose in purposes and _stands(tx, key) else None


def held(tx: Transaction, chat: Chat, *purposes: Purpose) -> list[WebKey]:
    """Newest first."""
    keys = select(WebKey).where(WebKey.chat_id == chat.id, WebKey.purpose.in_(purposes))
    return [key for key in tx.scalars(keys.order_by(WebKey.created_at.desc())) if _stands(tx, key)]


def spend(tx: Transaction, key: WebKey) -> bool:
    """False if another request was quicker."""
    return bool(tx.scalar(delete(WebKey).filter_by(digest=key.digest).returning(WebKey.digest)))


def revoke(tx: Transaction, chat: Chat, *purposes: Purpose) -> None:
    tx.execute(delete(WebKey).where(WebKey.chat_id == chat.id, WebKey.purpose.in_(purposes)))


def _stands(tx: Transaction, key: WebKey) -> bool:
    return key.expires_at is None or key.expires_at > tx.now


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
