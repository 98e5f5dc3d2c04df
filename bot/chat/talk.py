"""/ask, /remind and plain words: which go to the agent, and which to the reader."""

from bot.chat import manager, orders, shortcuts
from bot.chat.standups import answers as standup_answers
from bot.dialogue import enclosures, questions, requests, scheduling
from bot.dialogue.reading import EXAMPLE, read_message
from bot.dialogue.scene import Scene
from bot.telegram.events import Event
from scheduler import jobs, runs
from scheduler.jobs import shares
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage import turns
from storage.models import Job, Run

NO_MODEL = Phrase(
    "I have no model to talk with, but I keep reminders. Try:\n{example}\n"
    "To move one, reply to its card with the new time. /jobs lists and deletes them.",
    example=EXAMPLE,
)


def ask(scene: Scene) -> None:
    if scene.origin and scene.event.quote:  # the model would answer in the managed chat
        raise Refusal("Reply with a command, such as /jobs or /remind, and it acts on that chat.")
    scene = scene.here  # a question about another chat may be open, but this does not answer it
    _require_words(scene)
    if not scene.settings.has_model:
        _answer_without_model(scene)
        return
    if requests.is_plain(scene) and _is_about_a_file(scene):  # the provider need not be shown it
        requests.remind(scene)
        return
    standup_answers.offer_if_meant(scene)
    if not scene.is_admin:  # Telegram is asked now, since a turn cannot wait for its answer
        shares.of(scene.tx, scene.chat, scene.event.sender.id).name = scene.event.sender.name
    turns.enqueue(scene.tx, scene.chat.id, scene.event.thread_id, event=scene.event.stored())


def remind(scene: Scene) -> None:
    """/remind costs no model call, unless the reader cannot read it."""
    reading = read_message(scene)
    if scene.settings.has_model and not scene.origin and (reading.is_foreign or reading.unused):
        ask(scene)
    else:
        requests.remind(scene)


def edit(scene: Scene) -> None:
    """Only an edited request is acted on again: not, say, a typo mended in an old message."""
    has_job = bool(scheduling.made_by_request(scene))
    if not has_job and runs.came_of(scene.tx, scene.chat, scene.event.message_id):
        _edited_too_late(scene)
    elif has_job or _awaits_its_turn(scene) or _is_recent_request(scene):
        if scene.event.command == "remind":
            remind(scene)
        else:
            ask(scene)


def _require_words(scene: Scene) -> None:
    """With no words of its own, such as a sticker, a message may still point the bot at another."""
    event = scene.event
    if event.text or (event.quote and (event.command or not event.quote.from_bot)):
        return
    if event.attachment and event.attachment.is_legible and scene.settings.has_model:
        return
    if event.command:
        raise Refusal("Put your question after /ask.")
    raise Refusal("I can read text and voice notes.")


def _is_about_a_file(scene: Scene) -> bool:
    return any(each.attachment for each in enclosures.meant(scene, read_message(scene).message))


def _answer_without_model(scene: Scene) -> None:
    event, reading, about = scene.event, read_message(scene), scheduling.replied_about(scene)
    is_aside = scene.chat.is_group and event.quote and not (event.command or reading.has_time)
    # Such as "cancel my reminder at 5", but not "job interview at 5" or "set the alarm at 5".
    is_about_reminders = cues.has(reading.message, Cue.JOB) and cues.has(reading.message, Cue.REMIND)
    if reading.is_request or scheduling.made_by_request(scene):
        requests.remind(scene)
    elif (cues.is_only(event.text, Cue.THANKS) or cues.is_only(event.text, Cue.ASIDE)) and not event.command:
        scene.acknowledgement.reaction = "👌"
    elif (
        orders.about_any(scene)
        or shortcuts.take(scene)
        or orders.about_latest(scene)
        or standup_answers.offer_if_meant(scene)
        or orders.offer_time_off(scene)
    ):
        return
    elif isinstance(about, Job) and orders.may_be_new_words(scene, about):
        orders.offer_new_words(scene, about)
    elif isinstance(about, Run) and about.one_shot:
        scene.say(scene.locale.tr('Reply to the reminder with "done", or with a time to get it again.'))
    elif about:  # such as "stop this"
        scene.send(manager.details(scene, jobs.numbered(scene.tx, scene.chat, about.number or 0)))
    elif reading.schedule and not (event.quote or is_about_reminders):  # "call Mum at 5"
        requests.offer(scene, scene.locale.tr("Shall I remind you?"))
    elif event.attachment and not event.quote:  # its caption says what, but not when
        requests.remind(scene)
    elif not is_aside:
        scene.say(scene.locale.tr(NO_MODEL))


def _edited_too_late(scene: Scene) -> None:
    """A mended typo needs no answer, but a new time must not be taken for granted."""
    schedule, tr = read_message(scene).schedule, scene.locale.tr
    if schedule and schedule.next_after(scene.tx.now):
        scene.say(
            tr("That reminder has been sent, so the edit changed nothing. Reply to it with a new time.")
        )


def _awaits_its_turn(scene: Scene) -> bool:
    waiting = map(Event.model_validate, turns.events_waiting(scene.tx, scene.chat.id))
    return any(event.message_id == scene.event.message_id for event in waiting)


def _is_recent_request(scene: Scene) -> bool:
    is_recent = scene.tx.now - scene.event.sent_at < questions.AWAITED_FOR
    return is_recent and (scene.event.command == "remind" or read_message(scene).is_request)
