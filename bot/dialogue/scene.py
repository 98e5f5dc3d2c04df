"""Who is speaking, where, inside which transaction. Every command, button and tool is given one."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from bot.i18n import Locale, locale_of
from bot.services import zones
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.events import Event, EventKind
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, lines, shorten
from scheduler.actor import Actor
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Chat, Delivery, Lane, Progress, Subject

UTC_ZONE = ZoneInfo("UTC")
TOAST_LENGTH = 190


@dataclass(frozen=True)
class Setup:
    settings: Settings
    username: str
    hears_everything: bool  # privacy mode is off


class Fact(StrEnum):
    STANDING = auto()
    SPEECH = auto()
    ZONE_OF_LOCATION = auto()
    INVITATION = auto()


class Standing(StrEnum):
    ADMIN = auto()
    MEMBER = auto()
    MUTED = auto()
    OUTSIDER = auto()

    @property
    def may_write(self) -> bool:
        return self in (Standing.ADMIN, Standing.MEMBER)


class Unknown(Exception):
    """A handler needs something from the network or another process, which no transaction may wait for.

    The inbox rolls back, finds it out, adds it to the event's facts and handles the event again.
    """

    def __init__(self, fact: Fact, chat_id: int = 0, person_id: int = 0, zone: ZoneInfo = UTC_ZONE) -> None:
        self.fact, self.chat_id, self.person_id, self.zone = fact, chat_id, person_id, zone
        self.key = f"{fact}:{chat_id}:{person_id}"


@dataclass
class Acknowledgement:
    toast: str = ""
    reaction: str = ""


@dataclass
class Scene:
    tx: Transaction
    setup: Setup
    chat: Chat
    event: Event
    acknowledgement: Acknowledgement = field(default_factory=Acknowledgement)
    replays: list[Event] = field(default_factory=list)  # earlier events that can now be handled
    origin: "Scene | None" = None  # the private chat's, when `chat` is managed from there

    @property
    def here(self) -> "Scene":
        """Where the person is, and so where answers and questions go."""
        return self.origin or self

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def locale(self) -> Locale:
        return locale_of(self.here.chat)

    @property
    def zone(self) -> ZoneInfo | None:
        return zones.in_force(self.tx, self.chat, self.event.sender.id, self.settings.default_timezone)

    @property
    def asked_at(self) -> datetime:
        """An edit carries the first message's date, but can only act from now on."""
        return self.tx.now if self.event.kind == EventKind.EDIT else self.event.said_at

    @property
    def is_admin(self) -> bool:
        if not self.chat.is_group or self.event.sender.is_anonymous_admin:
            return True
        return self.standing(self.chat) == Standing.ADMIN

    def replied_to(self, about: About) -> int:
        """The id of what was replied to, or 0 unless it is of that kind."""
        subject = self.event.subject
        return subject.id if subject and subject.about == about else 0

    def just_said(self, about: About | None = None) -> Delivery | None:
        """The bot's last message, if it is of that kind and this one follows it with no reply."""
        for row in [] if self.event.quote else deliveries.latest(self.tx, self.chat, 1):
            if (
                not about or (row.subject and row.subject.about == about)
            ) and row.thread_id == self.event.thread_id:
                return row
        return None

    @property
    def actor(self) -> Actor:
        """The speaker, here."""
        return replace(
            self.actor_in(self.chat), thread_id=self.event.thread_id, message_id=self.event.message_id
        )

    def actor_in(self, chat: Chat) -> Actor:
        """The speaker, acting on a chat that may be another, such as a group of theirs. Lock it first."""

        def check_admin() -> bool:
            if chat.id == self.chat.id:
                return self.is_admin
            return chat.is_group and self.standing(chat) == Standing.ADMIN

        who, limits = self.event.sender, self.settings.limits
        return Actor(chat, limits, who.id, who.name, who.username, check_admin, asked_at=self.asked_at)

    def standing(self, group: Chat) -> Standing:
        if self.event.sender.id is None:
            return Standing.OUTSIDER
        # What is known must still be found if the group has become a supergroup while a turn waited.
        asked_as = self.event.chat_id if group.id == self.here.chat.id else group.telegram_id
        return Standing(self.fact(Unknown(Fact.STANDING, asked_as, self.event.sender.id)))

    def fact(self, wanted: Unknown) -> str:
        if wanted.key not in self.event.facts:
            raise wanted
        return self.event.facts[wanted.key]

    def say(self, text: Text | str, buttons: Buttons = (), *, subject: Subject | None = None) -> None:
        self.send(Message(text, buttons, subject))

    def send(self, message: Message) -> None:
        if self.origin:
            self.origin.send(message.about(self.chat))
            return
        if self.chat.is_group and not message.reply_to:
            message = replace(message, reply_to=self.event.message_id)
        outbox.put(
            self.tx, self.chat, self.event.thread_id, message, lane=Lane.ANSWER, asker_id=self.event.sender.id
        )

    def tell(self, text: str) -> None:
        """A short remark: a toast for a press, otherwise a message."""
        if self.event.kind == EventKind.PRESS:
            self.acknowledgement.toast = shorten(text, TOAST_LENGTH)
        else:
            self.say(text)

    def show(self, message: Message) -> None:
        """Replaces the message whose button was pressed, or sends a new one if none was."""
        if self.origin:
            self.origin.show(message.about(self.chat))
        elif self.event.kind == EventKind.PRESS and (row := self._quoted_row()):
            outbox.rewrite(self.tx, self.chat, [row], message)
        else:
            self.send(message)

    def revise(self, card: Message, gist: str | None = None) -> bool:
        """Edits the group's latest card in place, and points to it. False if one is still to be shown."""
        shown = deliveries.about(self.tx, self.chat, card.subject) if card.subject else []
        rows = [row for row in shown if row.markup][-1:]
        if not (self.chat.is_group and rows and rows[0].message_id and len(card.parts()) == 1):
            return False
        outbox.rewrite(self.tx, self.chat, rows, card)
        if self.origin or self.event.kind == EventKind.PRESS:
            return False
        note = lines(self.locale.tr("✏️ Changed, as the card now shows."), gist)
        is_a_jobs = card.subject and card.subject.about == About.JOB  # a check-in's would be rewritten
        self.send(Message(note, subject=card.subject if is_a_jobs else None, reply_to=rows[0].message_id))
        return True

    def close(self, note: str, buttons: Buttons = ()) -> None:
        """Puts a note in place of the quoted message's buttons."""
        if row := self.here._quoted_row():
            text = lines(Text(row.text, tuple(row.entities)), note)
            outbox.rewrite(self.tx, self.here.chat, [row], Message(text, buttons, managed_id=row.managed_id))
        else:
            self.say(note, buttons)

    def _quoted_row(self) -> Delivery | None:
        if not (quote := self.event.quote):
            return None
        row = deliveries.shown_as(self.tx, self.chat, quote.message_id, quote.text)
        if row and row.message_id in (None, quote.message_id):
            return row
        if not quote.text:
            return None
        row = Delivery(  # its own row has been pruned
            chat_id=self.chat.id,
            thread_id=self.event.thread_id,
            text=quote.text,
            state=Progress.DELIVERED,
            message_id=quote.message_id,
            created_at=self.tx.now,
        )
        self.tx.add(row)
        return row


def row_id(text: str) -> int:
    """An id from a button or a link, which anyone can forge. 0, which no row has, if it is not one."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0
