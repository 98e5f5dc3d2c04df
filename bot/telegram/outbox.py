"""Putting messages into the outbox, and changing them afterwards. `sender` takes them out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, zip_longest

from bot.telegram.files import albums, takes_caption
from bot.telegram.text import Text, bold, lines, shorten, split
from storage import deliveries
from storage.base import Json
from storage.database import Queue, Transaction
from storage.models import Chat, Delivery, File, Lane, Pin, Progress, Run, Subject, Taint

# Changes to a message that many people touch are gathered for this long, to spare the group's limit.
SHARED_EDIT_GAP = timedelta(seconds=6)

Buttons = Sequence[Sequence[Json]]


@dataclass(frozen=True)
class Message:
    text: Text | str
    buttons: Buttons = ()
    subject: Subject | None = None  # lets a reply, or a later change, find it
    reply_to: int | None = None
    taint: Taint | None = None
    keyboard: Json | None = None  # a reply keyboard, in place of buttons
    document: Json | None = None  # {"name", "text"} or a poll's {"options"}, under `text`
    files: Sequence[File] = ()  # with `text` as the caption where Telegram allows, or else ahead of it
    pin: Pin | None = None
    managed_id: int | None = None  # the other chat that a tap or a reply acts on

    def about(self, other: Chat) -> "Message":
        """For a private chat, from which the other is managed."""
        heading = bold(f"{'📣' if other.is_channel else '👥'} {shorten(other.title, 60)}")
        return replace(self, text=lines(heading, self.text), reply_to=None, managed_id=other.id)

    def parts(self) -> list[Text]:
        return split(self.text) or [Text("…")]

    def markup(self) -> Json | None:
        rows = [list(row) for row in self.buttons if row]
        return {"inline_keyboard": rows} if rows else self.keyboard


def put(
    tx: Transaction,
    chat: Chat,
    thread_id: int,
    message: Message,
    *,
    lane: Lane | None = None,
    asker_id: int | None = None,
    run_id: int | None = None,
) -> None:
    """A run's message is due, and the run is told how it ends. An answer names the person who asked."""
    lane = lane or (Lane.DUE if run_id else Lane.OTHER)
    deliveries.add_all(tx, _rows(chat.id, thread_id, message, message.parts(), lane, asker_id or 0, run_id))


def put_due(tx: Transaction, due: Iterable[tuple[Run, Message]]) -> None:
    """As `put` for each run's message, in one statement."""
    rows = (_rows(run.chat_id, run.thread_id, each, each.parts(), Lane.DUE, 0, run.id) for run, each in due)
    deliveries.add_all(tx, chain.from_iterable(rows))


def rewrite(
    tx: Transaction, chat: Chat, rows: Sequence[Delivery], message: Message, *, shared: bool = False
) -> None:
    """Makes the rows of an earlier message show `message`, whether or not they have been sent yet."""
    parts, lane = message.parts(), Lane.OTHER if shared else Lane.ANSWER
    for index, (row, part) in enumerate(zip_longest(rows, parts[: len(rows)])):
        part = part or Text("…")
        content = (part.plain, list(part.entities), message.markup() if index == len(parts) - 1 else None)
        row.subject, row.managed_id = message.subject or row.subject, message.managed_id
        if content == (row.text, row.entities, row.markup):
            continue
        row.text, row.entities, row.markup = content
        row.revision += 1
        row.late_note = None
        if row.state != Progress.PENDING and row.ready_at is None:
            gathered = row.sent_at + SHARED_EDIT_GAP if shared and row.sent_at else tx.now
            row.ready_at, row.lane = max(tx.now, gathered), lane
            tx.wake(Queue.OUTBOX)
    if len(parts) > len(rows):
        first, further = rows[0], parts[len(rows) :]
        deliveries.add_all(
            tx,
            _rows(chat.id, first.thread_id, replace(message, files=()), further, lane, first.asker_id, None),
        )


def _rows(
    chat_id: int,
    thread_id: int,
    message: Message,
    parts: list[Text],
    lane: Lane,
    asker_id: int,
    run_id: int | None,
) -> Iterator[Json]:
    contents: list[tuple[Text, list[File] | None]] = [(part, None) for part in parts]
    if message.files and len(parts) == 1 and takes_caption(message.files, parts[0]):
        contents = [(parts[0], list(message.files))]
    elif message.files:
        contents = [*((Text(), album) for album in albums(message.files)), *contents]
    for index, (part, files) in enumerate(contents):
        is_last = index == len(contents) - 1
        yield {
            "chat_id": chat_id,
            "thread_id": thread_id,
            "text": part.plain,
            "entities": list(part.entities),
            "markup": message.markup() if is_last else None,
            "document": message.document,
            "files": files,
            "pin": message.pin if index == 0 else None,
            "reply_to": message.reply_to if index == 0 else None,
            "subject": message.subject,
            "taint": message.taint,
            "managed_id": message.managed_id,
            "run_id": run_id,
            "is_last_part": is_last,
            "lane": lane,
            "asker_id": asker_id,
        }
