"""Reminders asked for in plain words. The reader does the work, so none of this needs a model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from operator import attrgetter
from zoneinfo import ZoneInfo

from bot.chat import actions, timezones
from bot.chat.actions import Draft
from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.i18n import ENGLISH
from bot.telegram.events import Event, EventKind, Sender
from bot.telegram.text import shorten
from bot.views import cards
from scheduler import reader
from scheduler.phrases import Refusal
from scheduler.places import zones
from scheduler.reader import Reading
from scheduler.reader.grammar.requests import FILLERS
from scheduler.reader.questions import WHEN_CHOICES
from scheduler.schedules import At
from storage.models import Job, Kind, Question

EXAMPLE = "/remind tomorrow at 6pm call Mum"
QUOTED_LENGTH = 1000
MOST_ANSWERS = 8
# What may surround time words that are meant on their own: "snooze until monday please".
AROUND_A_TIME = FILLERS | {"later", "this", "me", "until", "till", "reschedule", "postpone", "push"}


_read = lru_cache(maxsize=128)(reader.read)  # several steps look at the same message


def read(scene: Scene, text: str, answers: Sequence[str] = (), zone: ZoneInfo | None = None) -> Reading:
    return _read(text, scene.event.sent_at, zone or scene.zone or zones.UNKNOWN, tuple(answers))


def read_message(scene: Scene) -> Reading:
    event, text = scene.event, scene.event.text
    if named := _named(event):
        text = text.replace(named.name, "@someone", 1)
    reading = read(scene, text, event.answers)
    if event.command == "remind" and not reading.is_request:
        return read(scene, f"/remind {text}", event.answers)
    return reading


def is_only_time(scene: Scene, text: str) -> bool:
    reading = read(scene, text)
    return reading.has_time and _says_nothing(reading.message)


def settle(scene: Scene, reading: Reading) -> Reading | None:
    """Returns a reading that has its schedule. Otherwise asks, and the answer brings the event back."""
    if reading.needs_zone and not scene.zone:
        timezones.ask_first(scene)
    elif question := reading.question:
        if len(scene.event.answers) >= MOST_ANSWERS:
            raise Refusal(f"I still can't work out the time, so nothing was scheduled. Try: {EXAMPLE}")
        text = scene.locale.tr(question.text)
        labels = [scene.locale.tr(label) for label, _ in question.choices]
        questions.ask(scene, "when", text, labels, takes_text=True, event=scene.event.stored())
    else:
        return reading
    return None


def answer_when(scene: Scene, question: Question, text: str) -> bool:
    if questions.dismissed(scene, text, "nothing was scheduled"):
        return True
    request, text = questions.waiting_event(question), _choice_meant(question, text)
    request = request.but(answers=(*request.answers, text))
    alone = read(scene, text)
    # "Dentist at 5" has a time in it, but is about something else.
    is_aside = alone.has_time and not _says_nothing(alone.message)
    fits = read(scene, request.text, request.answers).has_time and not is_aside
    if not (fits or text in question.choices):
        no_time_in(scene, text)
        if not alone.is_request:  # or it would wait unnoticed for ever
            scene.say("Your request is not scheduled yet. Reply to my question with a time, and it will be.")
        return False
    scene.replays.append(request.but(sent_at=_counted_from(scene, request)))
    return True


def no_time_in(scene: Scene, text: str) -> bool:
    """For text that came in place of a time: keeps the question open, unless the speaker has moved on."""
    if questions.has_moved_on(scene, is_request=read(scene, text).is_request):
        return False
    raise Refusal('I can\'t read that as a time. Send one such as "tomorrow at 9", or "cancel".')


def remind(scene: Scene, notes: Sequence[str] = ()) -> None:
    event = scene.event = scene.event.but(command="remind")
    if not event.text and not event.quote:
        raise Refusal(f"Tell me what and when, such as:\n{EXAMPLE}\nOr send /remind in reply to a message.")
    reading = read_message(scene)
    message, quote_id = _words(event, reading)
    earlier = actions.made_by_request(scene) if event.kind == EventKind.EDIT else []
    if len(earlier) == 1 and (not reading.has_time or only_words_edited(scene, earlier[0])):
        actions.reword(scene, earlier[0], message)
        return
    if not settle(scene, reading):
        return
    assert reading.schedule
    if reading.addressee and reading.addressee[0] == "@" and not scene.chat.is_group:
        notes = [*notes, "It comes to you. To remind someone else, ask in a group that you share."]
    draft = Draft(
        reading.schedule,
        message,
        Kind.REMINDER,
        nag_seconds=reading.nag_seconds,
        addressee=addressee(scene, reading),
        quote_id=quote_id,
        notes=[*map(scene.locale.tr, reading.assumed), *notes],
    )
    actions.add(scene, draft, actions.earlier_version(scene, draft) if earlier else None)


def only_words_edited(scene: Scene, job: Job) -> bool:
    """Whether the edited request asks for the same time, and the same people, as when it set the job's."""
    before = read_message(replace(scene, event=scene.event.but(text=job.request_text or "")))
    asked_for = attrgetter("schedule", "addressee", "nag_seconds")
    return before.schedule is not None and asked_for(before) == asked_for(read_message(scene))


def edited_too_late(scene: Scene) -> None:
    """A mended typo needs no answer, but a new time must not be taken for granted."""
    schedule = read_message(scene).schedule
    if schedule and schedule.next_after(scene.tx.now):
        scene.say("That reminder has been sent, so the edit changed nothing. Reply to it with a new time.")


def addressee(scene: Scene, reading: Reading) -> Sender | None:
    if not reading.addressee or not scene.chat.is_group:
        return None
    name = reading.addressee if reading.addressee[0] == "@" else "everyone"
    return _named(scene.event) or Sender(name=name)


def offer(scene: Scene, text: str) -> None:
    """Follows `text` with the reader's own reading of the message, to be taken up with a tap."""
    reading = read_message(scene)
    if reading.schedule and (scene.zone or not reading.needs_zone):
        words = shorten(reading.message or "Reminder", 200)
        text += f"\nI read it as: {words}. {cards.schedule_words(reading.schedule)}."
        label = f"Schedule: {shorten(reading.schedule.describe(), 45)}"
    else:
        label = "Set a reminder"
    questions.ask(scene, "offer", text, [label], event=scene.event.stored())


def answer_offer(scene: Scene, question: Question, text: str) -> bool:
    if text not in question.choices:
        return False
    scene.replays.append(questions.waiting_event(question).but(command="remind"))
    return True


def _choice_meant(question: Question, text: str) -> str:
    """For "the first", or the start of one choice. After a plain "When?", those are a day or a time."""
    said = re.sub(r"^the |\W+$| one\W*$", "", text.lower())
    if not said or any(ENGLISH.tr(label) in question.choices for label, _ in WHEN_CHOICES):
        return text
    by_place = dict(zip(("first", "second", "third"), question.choices, strict=False))
    begun = [choice for choice in question.choices if _short(choice).startswith(f"{_short(said)} ")]
    return by_place.get(said) or (begun[0] if len(begun) == 1 else text)


def _short(words: str) -> str:
    return re.sub(r"min(?:ute)?s?\b", "min", words.lower())


def _says_nothing(words: str) -> bool:
    return AROUND_A_TIME.issuperset(re.findall(r"\w+", re.sub("['’]", "", words.lower())))


def _words(event: Event, reading: Reading) -> tuple[str, int | None]:
    """What the reminder will say, and the message that it brings back."""
    quote, is_bare = event.quote, _says_nothing(reading.message)
    # Replying is also how one addresses the bot, so its own message is meant only if nothing else is named.
    if not quote or (quote.from_bot and not is_bare):
        return reading.message or "Reminder", None
    quoted = f"“{shorten(quote.text, QUOTED_LENGTH)}”" if quote.text else "This message"
    return quoted if is_bare else f"{reading.message}\n{quoted}", quote.message_id


def _counted_from(scene: Scene, request: Event) -> datetime:
    """An answer's "in ten minutes" counts from the answer, but the request's "tomorrow" from the request."""
    answered_at = scene.event.sent_at

    def day(text: str, answers: Sequence[str]) -> date | None:
        schedule = read(scene, text, answers).schedule
        first = schedule and schedule.next_after(answered_at)
        return first.astimezone(schedule.zone).date() if schedule and first else None

    *earlier, answer = request.answers
    answer_names_the_day = day(answer, ()) and day(answer, ()) == day(request.text, request.answers)
    if answer_names_the_day or not (earlier or read(scene, request.text).has_time):
        return answered_at
    meant = read(replace(scene, event=request), request.text, request.answers).schedule
    if isinstance(meant, At) and meant.moment <= answered_at:
        raise Refusal(f"That would be {meant.describe()}, which has passed. Send a day and a time.")
    return request.sent_at


def _named(event: Event) -> Sender | None:
    """Whom "remind Ann to…" means, when Ann has no username and was picked from the list."""
    for person in event.mentions:
        if re.search(rf"(?i)(^|remind\s+){re.escape(person.name)}", event.text):
            return person
    return None
