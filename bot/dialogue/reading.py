"""Reading the time in a person's words, and asking about whatever the reader leaves open."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.dialogue import questions, zones
from bot.dialogue.questions import Answer, Choice, Holding, Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Event, Sender
from scheduler import reader
from scheduler.phrases import Phrase, Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.reader import Reading, cues, says_nothing
from scheduler.reader.cues import Cue
from scheduler.reader.detecting import parse
from scheduler.schedules import At
from storage.models import Seat

EXAMPLE = Phrase("/remind tomorrow at 6pm call Mum")
MOST_ANSWERS = 8
HANDLE = re.compile(r"(?<!\w)@\w+", re.ASCII)
PEOPLE = re.compile(r"@\w++(?:[ ,]++(?:\S{1,3} )?@\w++)++[ :,]*+")  # "@ann, @bob and @cy", in any language

_read = lru_cache(maxsize=128)(reader.read)  # several steps look at the same message


class When(Holding):
    kind = "when"
    event: Event
    is_open: bool = True  # a plain "When?", whose choices are only examples


class Remind(Pending):
    """The message is taken as a request for a reminder, however it is worded."""

    kind = "remind"


def read(
    scene: Scene,
    text: str,
    answers: Sequence[str] = (),
    zone: ZoneInfo | None = None,
    *,
    at: datetime | None = None,
) -> Reading:
    """As said `at` that moment, or else when the scene's message was."""
    now = at or scene.event.counted_from or scene.event.sent_at
    return _read(
        text,
        now,
        zone or scene.zone or UNKNOWN,
        tuple(answers),
        language=scene.locale.language,
        country=scene.chat.country,
        default_time=scene.chat.default_time,
    )


def read_message(scene: Scene, text: str | None = None, *, at: datetime | None = None) -> Reading:
    """The message with the answers given about it. `text` is a part or an earlier version of its words."""
    event, text = scene.event, scene.event.text if text is None else text
    if cues.has(text, Cue.IN_TURN) and (rotation := _read_rotation(scene, text, at)):
        return rotation
    if person := named(event):
        text = text.replace(person.name, "@someone", 1)
    return _read_request(scene, text, at)


def _read_rotation(scene: Scene, text: str, at: datetime | None) -> Reading | None:
    """None unless it is for several people. Otherwise "in turn" is a part of what it says."""
    for handle, person in stand_ins(scene.event).items():
        text = text.replace(person.name, handle, 1)
    reading = _read_request(scene, cues.without(text, Cue.IN_TURN), at)
    message, addressee = reading.message, reading.addressee
    if not addressee and (people := PEOPLE.match(message)):
        message, addressee = message[people.end() :], " ".join(HANDLE.findall(people[0]))  # after the time
    for handle, person in stand_ins(scene.event).items():
        message = message.replace(handle, person.name)
    return replace(reading, message=message, addressee=addressee) if " " in (addressee or "") else None


def stand_ins(event: Event) -> dict[str, Sender]:
    """A handle for each person who was picked from the list, since the reader knows people by no other."""
    return {f"@someone{place:03}": person for place, person in enumerate(event.mentions)}


def speakers_seat(event: Event) -> Seat:
    who = event.sender
    return Seat(f"@{who.username}") if who.username else Seat(who.name, who.id)


def _read_request(scene: Scene, text: str, at: datetime | None) -> Reading:
    event = scene.event
    reading = read(scene, text, event.answers, at=at)
    is_for_a_reminder = event.command == "remind" or (event.answering and event.answering[0] == Remind.kind)
    if is_for_a_reminder and not reading.is_request:
        return read(scene, f"/remind {text}", event.answers, at=at)
    return reading


def named(event: Event) -> Sender | None:
    """Whom "remind Ann to…" means, when Ann has no username and was picked from the list."""
    for person in event.mentions:
        text = event.text.replace(person.name, "@someone", 1)
        if text.startswith("@someone") or (parse(text).request.addressee or "").startswith("@someone"):
            return person
    return None


def is_only_time(scene: Scene, text: str) -> bool:
    reading = read(scene, text)
    return reading.has_time and says_nothing(reading.message)


def settle(scene: Scene, reading: Reading) -> Reading | None:
    """Returns a reading that has its schedule. Otherwise asks, and the answer brings the event back."""
    if reading.needs_zone and not scene.zone:
        zones.ask_first(scene)
    elif question := reading.question:
        if len(scene.event.answers) >= MOST_ANSWERS:
            raise Refusal(
                "I still can't work out the time, so nothing was scheduled. Try: {example}", example=EXAMPLE
            )
        choices = [Choice(scene.locale.tr(label), value) for label, value in question.choices]
        asked = When(event=scene.event, is_open=question.is_open)
        questions.ask(scene, asked, scene.locale.tr(question.text), choices, takes_text=True)
    else:
        return reading
    return None


def answer_when(scene: Scene, asked: When, answer: Answer) -> bool:
    if questions.dismissed(scene, answer.text, Phrase("OK, nothing was scheduled.")):
        return True
    choice = answer.choice or (None if asked.is_open else questions.hinted_at(scene, answer.text))
    words = choice or answer.text
    request = asked.event.but(answers=(*asked.event.answers, words))
    alone = read(scene, answer.text)
    # "Dentist at 5" has a time in it, but is about something else.
    is_aside = alone.has_time and not says_nothing(alone.message)
    if not choice and (is_aside or not read(scene, request.text, request.answers).has_time):
        no_time_in(scene, words)
        if not alone.is_request:  # tell them that the request still waits
            scene.say(
                scene.locale.tr(
                    "Your request is not scheduled yet. Reply to my question with a time, and it will be."
                )
            )
        return False
    scene.replays.append(request.but(counted_from=_counted_from(scene, request)))
    return True


def no_time_in(scene: Scene, text: str) -> bool:
    """For text that came in place of a time: keeps the question open, unless the speaker has moved on."""
    if questions.has_moved_on(scene, is_request=read(scene, text).is_request):
        return False
    raise Refusal('I can\'t read that as a time. Send one such as "tomorrow at 9", or "cancel".')


def _counted_from(scene: Scene, request: Event) -> datetime:
    """An answer's "in ten minutes" counts from the answer, but the request's "tomorrow" from the request."""
    answered_at, asked_at = scene.event.sent_at, request.counted_from or request.sent_at

    def day(text: str, answers: Sequence[str]) -> date | None:
        schedule = read(scene, text, answers).schedule
        first = schedule and schedule.next_after(answered_at)
        return first.astimezone(schedule.zone).date() if schedule and first else None

    *earlier, answer = request.answers
    answer_names_the_day = day(answer, ()) and day(answer, ()) == day(request.text, request.answers)
    if answer_names_the_day or not (earlier or read(scene, request.text).has_time):
        return answered_at
    meant = read(scene, request.text, request.answers, at=asked_at).schedule
    if isinstance(meant, At) and meant.moment <= answered_at:
        raise Refusal("That would be {time}, which has passed. Send a day and a time.", time=meant)
    return asked_at
