"""Reminders asked for in plain words. The reader does the work, so none of this needs a model."""

from collections.abc import Sequence
from operator import attrgetter

from bot.dialogue import enclosures, orders, questions, scheduling
from bot.dialogue.questions import YES, Answer, Choice, Holding
from bot.dialogue.reading import EXAMPLE, Remind, named, read_message, settle, stand_ins
from bot.dialogue.scene import Scene
from bot.telegram.events import Event, EventKind
from bot.telegram.text import lines, shorten
from bot.views import cards
from scheduler import sentences
from scheduler.jobs import Addressee
from scheduler.phrases import Refusal
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from storage.models import Job, Kind, Seat


class Offer(Holding):
    kind = "offer"
    event: Event


def remind(scene: Scene, notes: Sequence[str] = ()) -> None:
    """Sets the reminder that the message asks for, or asks what is needed to."""
    scene = questions.taken_as(scene, Remind())
    event, tr = scene.event, scene.locale.tr
    if not (event.text or event.quote or event.attachment or event.answers):
        raise Refusal(
            "Tell me what and when, such as:\n{example}\nOr send /remind in reply to a message.",
            example=EXAMPLE,
        )
    reading = read_message(scene)
    brought_back = enclosures.meant(scene, reading.message)
    earlier = scheduling.made_by_request(scene) if event.kind == EventKind.EDIT else []
    if (
        len(earlier) == 1
        and not reading.items
        and (not reading.has_time or only_words_edited(scene, earlier[0]))
    ):
        scheduling.reword(scene, earlier[0], enclosures.worded(scene, reading.message, brought_back))
        return
    if not settle(scene, reading):
        return
    if reading.addressee and reading.addressee[0] == "@" and not scene.chat.is_group:
        notes = [*notes, tr("It comes to you. To remind someone else, ask in a group that you share.")]
    kind = Kind.TASK if is_task(scene) else Kind.REMINDER
    asked_for = sentences.drafts(reading, kind, addressee(scene, reading))
    drafts = [enclosures.enclose(scene, draft, brought_back) for draft in asked_for]
    if reading.items:
        orders.add_all(scene, drafts)
        return
    [draft] = drafts
    replacing = scheduling.earlier_version(scene, draft) if earlier else None
    scheduling.add(scene, draft, replacing, [*map(tr, reading.assumed), *notes], reading.others)


def resume(scene: Scene, _: Remind, __: Answer) -> bool:
    remind(scene)
    return True


def is_plain(scene: Scene) -> bool:
    """Whether it is a request to be reminded that the reader has wholly understood."""
    reading, text = read_message(scene), scene.event.text
    is_read = reading.is_request and reading.has_time and not (reading.unused or reading.is_foreign)
    is_work = any(cues.has(text, cue) for cue in (Cue.COMPOSED, Cue.CONDITION))
    return is_read and cues.has(text, Cue.REMIND) and not (is_work or scene.event.forwarded_at)


def kind_asked_for(scene: Scene, reading: Reading, text: str) -> Kind | None:
    """`text` is the message, or one request of several in it."""
    return Kind.REMINDER if scene.event.command == "remind" else sentences.kind_asked_for(reading, text)


def is_task(scene: Scene) -> bool:
    """Whether the speaker's own words ask for work that a model would do, so that a reminder is no use."""
    event, reading = scene.event, read_message(scene)
    if not scene.settings.has_model or kind_asked_for(scene, reading, event.text) != Kind.TASK:
        return False
    is_own = not (event.forwarded_at or event.quote or enclosures.meant(scene, reading.message))
    return is_own and not (reading.items or reading.nudge_seconds)


def only_words_edited(scene: Scene, job: Job) -> bool:
    """Whether the edited request asks for the same time, and the same people, as when it set the job's."""
    before = read_message(scene, job.request_text or "")
    asked_for = attrgetter("schedule", "addressee", "nudge_seconds")
    return before.schedule is not None and asked_for(before) == asked_for(read_message(scene))


def addressee(scene: Scene, reading: Reading) -> Addressee | None:
    """None for the speaker alone."""
    people = {"@someone": named(scene.event), **stand_ins(scene.event)}
    picked = {handle: Seat(who.name, who.id) for handle, who in people.items() if who}
    return sentences.addressee(scene.actor, reading, scene.event.text, picked)


def offer(scene: Scene, text: str) -> None:
    """Follows `text` with the reader's own reading of the message, to be taken up with a tap."""
    reading, locale = read_message(scene), scene.locale
    read_as, label = None, locale.tr("Set a reminder")
    if reading.schedule and (scene.zone or not reading.needs_zone):
        read_as = locale.tr(
            "I read it as: {words}. {schedule}.",
            words=shorten(reading.message, 200) or locale.tr("Reminder"),
            schedule=cards.schedule_words(reading.schedule, locale),
        )
        label = locale.tr("Schedule: {schedule}", schedule=shorten(locale.value(reading.schedule), 45))
    questions.ask(scene, Offer(event=scene.event), lines(text, read_as), [Choice(label, YES)])


def answer_offer(scene: Scene, offered: Offer, answer: Answer) -> bool:
    if answer.choice:
        questions.resume(scene, offered.event, Remind())
    return answer.choice is not None
