"""Which messages a reminder brings back: its request's own file, the one replied to, or those sent with it.

Telegram hands over an album, or a comment and its forwards, one message at a time. A `Bundle` gathers them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.dialogue import questions
from bot.dialogue.questions import Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Quote
from bot.telegram.outbox import Message
from scheduler.jobs import Draft
from scheduler.jobs.checks import MAX_MESSAGE_LENGTH
from scheduler.phrases import Phrase
from scheduler.reader import cues, says_nothing
from scheduler.reader.cues import Cue
from storage.models import About, Enclosure, File, FileKind, Subject

LINK = re.compile(r"https?://\S+", re.IGNORECASE)
NAMES = {
    FileKind.PHOTO: Phrase("Photo"),
    FileKind.VIDEO: Phrase("Video"),
    FileKind.ANIMATION: Phrase("Video"),
    FileKind.VIDEO_NOTE: Phrase("Video"),
    FileKind.DOCUMENT: Phrase("File"),
    FileKind.AUDIO: Phrase("File"),
    FileKind.VOICE: Phrase("Voice note"),
    FileKind.STICKER: Phrase("Sticker"),
}


class Bundle(Pending):
    """Messages that came together. Until it has a request, it is the question when they should come back."""

    kind = "bundle"
    messages: list[Quote]
    last_at: datetime
    request_id: int | None = None
    its_time: str | None = None  # the one that a forward names, as an answer to "When?"


def meant(scene: Scene, words: str) -> list[Quote]:
    """The messages that a request with these words, besides its time, is to bring back."""
    event, quote = scene.event, scene.event.quote
    bundles = [bundle for _, bundle in questions.of_kind(scene, Bundle)]
    own = (bundle for bundle in bundles if event.message_id and bundle.request_id == event.message_id)
    found = [each for bundle in own for each in bundle.messages]
    if event.attachment:
        found.insert(0, event.as_quote().model_copy(update={"text": ""}))
    # Replying is also how one addresses the bot, so its own message is meant only if nothing else is named.
    if quote and not (quote.from_bot and (found or scene.origin or not only_points(words))):
        album = (each for bundle in bundles for each in bundle.messages if each.album_id == quote.album_id)
        found += [*album, quote] if quote.album_id else [quote]
    once = {each.message_id: each for each in reversed(found)}
    return [once[message_id] for message_id in sorted(once)]


def enclose(scene: Scene, draft: Draft, messages: Sequence[Quote]) -> Draft:
    files = (File(kind=file.kind, file_id=file.file_id) for each in messages if (file := each.attachment))
    return replace(
        draft,
        message=worded(scene, draft.message, messages),
        quote_id=messages[0].message_id if messages and not scene.origin else None,
        enclosure=Enclosure(files=tuple(files)) if messages else None,
    )


def worded(scene: Scene, words: str, messages: Sequence[Quote]) -> str:
    """The reminder's own words, and then those of the messages, which may be deleted by the time it comes."""
    if (links := LINK.findall(words)) and only_points(LINK.sub("", words)):  # "about this https://…"
        words = " ".join(links)
    if not messages:
        return words or scene.locale.tr("Reminder")
    said = [] if only_points(words) else [words]
    said += (f"“{each.words}”" for each in messages if each.words)
    text = "\n".join(said) or _name(scene, messages[0])
    return text if len(text) <= MAX_MESSAGE_LENGTH else f"{text[: MAX_MESSAGE_LENGTH - 1]}…"


def only_points(words: str) -> bool:
    """Whether the words say no more than "this"."""
    return says_nothing(words) or says_nothing(cues.without(words, Cue.THAT_ONE))


def with_quick_times(scene: Scene, answer: Message) -> Message:
    """Puts the times that wait for the scene's message under the model's answer to it."""
    for question, bundle in questions.of_kind(scene, Bundle):
        if question.choices and bundle.messages[0].message_id == scene.event.message_id:
            rows = questions.keyboard_of(question)
            return replace(answer, buttons=rows, subject=Subject(About.QUESTION, question.id))
    return answer


def _name(scene: Scene, message: Quote) -> str:
    file, tr = message.attachment, scene.locale.tr
    return (file.name or tr(NAMES[file.kind])) if file else tr("This message")
