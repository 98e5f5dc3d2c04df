"""Reading the time in a person's words, and asking about whatever the reader leaves open."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.dialogue import questions, zones
from bot.dialogue.questions import Answer, Choice, Holding, Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Event, Sender
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import Reading, says_nothing
from scheduler.reader.detecting import parse
from scheduler.schedules import At
from scheduler.sentences import MOST_ANSWERS, Circumstances

EXAMPLE = Phrase("/remind tomorrow at 6pm call Mum")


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
    now, language = at or scene.event.said_at, scene.locale.language
    return Circumstances(scene.chat, now, zone or scene.zone, language, tuple(answers)).read(text)


def read_message(scene: Scene, text: str | None = None, *, at: datetime | None = None) -> Reading:
    """The message with the answers given about it. `text` is a part or an earlier version of its words."""
    event, text = scene.event, scene.event.text if text is None else text
    is_reminder = event.command == "remind" or bool(event.answering and event.answering[0] == Remind.kind)
    said = Circumstances(
        scene.chat, at or event.said_at, scene.zone, scene.locale.language, event.answers, is_reminder
    )
    if rotation := _read_rotation(said, text, stand_ins(event)):
        return rotation
    if person := named(event):
        text = text.replace(person.name, "@someone", 1)
    return said.read(text)


def _read_rotation(said: Circumstances, text: str, people: dict[str, Sender]) -> Reading | None:
    for handle, person in people.items():
        text = text.replace(person.name, handle, 1)
    if rotation := said.read_rotation(text):
        for handle, person in people.items():
            rotation = replace(rotation, message=rotation.message.replace(handle, person.name))
    return rotation


def stand_ins(event: Event) -> dict[str, Sender]:
    """A handle for each person who was picked from the list, since the reader knows people by no other."""
    return {f"@someone{place:03}": person for place, person in enumerate(event.mentions)}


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
    answered_at, asked_at = scene.event.sent_at, request.said_at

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
