"""A forward, a file or a link with no request: gathering it, and asking when it should come back."""

from datetime import timedelta

from bot.chat import talk
from bot.dialogue import enclosures, questions, requests
from bot.dialogue.enclosures import LINK, Bundle, only_points
from bot.dialogue.questions import Answer, Choice
from bot.dialogue.reading import Remind, is_only_time, no_time_in, read, read_message
from bot.dialogue.scene import Scene
from bot.telegram.events import Event
from scheduler import jobs
from scheduler.jobs import Draft
from scheduler.phrases import LocalTime, Phrase
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from scheduler.reader.questions import WHEN_CHOICES, moment_choice
from storage import turns
from storage.models import FileKind, Job, Kind, OpenQuestion

MOST_MESSAGES = 30
BURST = timedelta(seconds=3)  # between messages that were sent with one tap
JUST_SENT = timedelta(minutes=2)


def take(scene: Scene) -> bool:
    """False for a message with the sender's own words, which is handled as usual."""
    event = scene.event
    if scene.chat.is_group or scene.origin or event.subject or not event.message_id:
        return False
    if event.command == "remind" and _answers_by_command(scene):
        return True
    if not _is_wordless(event):
        return bool(event.album_id) and _take_caption(scene)
    if event.command or (event.quote and not event.album_id):
        return False
    if _gather(scene):  # never as the answer to a question, since its words are not the sender's
        talk.ask(scene)
    return True


def _answers_by_command(scene: Scene) -> bool:
    question = None if scene.event.attachment else questions.awaited(scene)
    if not (question and (bundle := Bundle.of(question)) and answer(scene, bundle, Answer(scene.event.text))):
        return False
    questions.close(scene, question)
    return True


def _gather(scene: Scene) -> bool:
    """Whether the model is to see it too."""
    event, file = scene.event, scene.event.attachment
    is_for_model = scene.settings.has_model and bool(event.text or (file and file.is_legible))
    if earlier := _continued(scene):
        return not _join(scene, *earlier) and is_for_model and bool(event.text)
    bundle = Bundle(messages=[event.as_quote()], last_at=event.sent_at, request_id=_comment_id(scene))
    if bundle.request_id:
        questions.store(scene, bundle)
        return not (_add_to_job(scene, bundle) or _accept_offer(scene, bundle)) and is_for_model
    questions.stop_waiting(scene)
    choices = [Choice(scene.locale.tr(label), value) for label, value in WHEN_CHOICES]
    if named := _time_in_forward(scene):
        bundle, choices = bundle.model_copy(update={"its_time": named.value}), [named, *choices]
    if is_for_model:  # its answer gets the buttons
        questions.store(scene, bundle, choices, takes_text=True)
    else:
        questions.ask(scene, bundle, _question(scene), choices, takes_text=True)
    return is_for_model


def answer(scene: Scene, bundle: Bundle, given: Answer) -> bool:
    event = scene.event
    if not (given.choice or given.text):
        return False
    if questions.dismissed(scene, given.text, Phrase("OK, nothing was scheduled.")):
        return True
    if given.choice:
        request = Event(
            chat_id=event.chat_id, thread_id=event.thread_id, sender=event.sender, sent_at=event.sent_at
        )
        request = request.but(message_id=bundle.messages[0].message_id, answers=(given.choice,))
    elif _is_about_it(scene, bundle):
        request = _counted_from_its_time(scene, bundle)
    else:
        is_a_nod = cues.is_only(given.text, Cue.YES) and not scene.settings.has_model  # which may have asked
        return is_a_nod and no_time_in(scene, given.text)
    questions.store(scene, bundle.model_copy(update={"request_id": request.message_id}))
    questions.resume(scene, request, Remind())
    return True


def is_kept_as_audio(scene: Scene) -> bool:
    """Whether a voice note is to come back as it is: its caption says so, or nothing could transcribe it."""
    event = scene.event
    is_alone = not (scene.chat.is_group or event.quote or event.subject or event.command)
    return (is_alone and not scene.settings.has_model) or (not event.subject and read_message(scene).has_time)


def _is_wordless(event: Event) -> bool:
    """Whether it has no words of the sender's own. A location of their own tells their zone."""
    return bool(event.forwarded_at or LINK.fullmatch(event.text) or not (event.text or event.location))


def _take_caption(scene: Scene) -> bool:
    """An album's caption is on any one of its parts, and is the request for all of them."""
    event, earlier = scene.event, _continued(scene)
    if earlier:
        questions.close(scene, earlier[0])
    messages = [*(earlier[1].messages if earlier else ()), event.as_quote().model_copy(update={"text": ""})]
    questions.store(scene, Bundle(messages=messages, last_at=event.sent_at, request_id=event.message_id))
    return False


def _continued(scene: Scene) -> tuple[OpenQuestion, Bundle] | None:
    event = scene.event
    for question, bundle in questions.of_kind(scene, Bundle)[-1:]:
        last = bundle.messages[-1]
        is_same_album = event.album_id and event.album_id == last.album_id
        is_open = question.takes_text or (bundle.request_id or 0) < last.message_id
        is_burst = event.forwarded_at and last.is_forwarded and event.sent_at - bundle.last_at <= BURST
        if (is_same_album or (is_burst and is_open)) and len(bundle.messages) < MOST_MESSAGES:
            return question, bundle
    return None


def _join(scene: Scene, question: OpenQuestion, bundle: Bundle) -> bool:
    """True if its reminder is set already."""
    grown = {"messages": [*bundle.messages, scene.event.as_quote()], "last_at": scene.event.sent_at}
    bundle = bundle.model_copy(update=grown)
    question.payload = bundle.stored()
    return _add_to_job(scene, bundle)


def _comment_id(scene: Scene) -> int | None:
    """The request that this message belongs to. Telegram sends a comment just before what is forwarded."""
    event, before = scene.event, (scene.event.message_id or 0) - 1
    waiting = [
        *questions.held(scene),
        *map(Event.model_validate, turns.events_waiting(scene.tx, scene.chat.id)),
    ]
    for request in waiting:
        is_comment = request.message_id == before and event.sent_at - request.sent_at <= BURST
        if is_comment and not _is_wordless(request) and _may_be_request(scene, request):
            return before
    # "Remind me about this at 5" has had its card, and here is what it meant.
    for request_id, within in ((before, BURST), (before - 1, JUST_SENT)):
        for job in _reminders_of(scene, request_id):
            is_wanted = request_id == before or only_points(_own_words(scene, job))
            if is_wanted and not job.enclosure and abs(event.sent_at - job.created_at) <= within:
                return request_id
    return None


def _may_be_request(scene: Scene, event: Event) -> bool:
    reading = read(scene, event.text)
    return reading.has_time or reading.is_request or event.command == "remind"


def _reminders_of(scene: Scene, request_id: int | None) -> list[Job]:
    made = jobs.listing(scene.tx, scene.chat, request_id=request_id) if request_id else []
    return [job for job in made if job.kind == Kind.REMINDER]


def _own_words(scene: Scene, job: Job) -> str:
    return read_message(questions.taken_as(scene, Remind()), job.request_text or "").message


def _add_to_job(scene: Scene, bundle: Bundle) -> bool:
    made = _reminders_of(scene, bundle.request_id)
    for job in made:
        own = _own_words(scene, job) if len(made) == 1 else job.message.partition("\n“")[0]
        draft = enclosures.enclose(scene, Draft(jobs.schedule_of(job), own, Kind.REMINDER), bundle.messages)
        jobs.enclose(scene.actor, job, draft)
        scene.acknowledgement.reaction = "👌"
    return bool(made)


def _accept_offer(scene: Scene, bundle: Bundle) -> bool:
    """A time alone might have meant anything. With a forward after it, it is a request."""
    for question, offer in questions.of_kind(scene, requests.Offer):
        if offer.event.message_id == bundle.request_id:
            questions.close(scene, question)
            questions.resume(scene, offer.event, Remind())
            return True
    return False


def _is_about_it(scene: Scene, bundle: Bundle) -> bool:
    event, reading = scene.event, read_message(scene)
    if is_only_time(scene, event.text) or (reading.is_request and only_points(reading.message)):
        return True
    last = bundle.messages[-1]
    if last.attachment and last.attachment.kind == FileKind.VOICE and not last.is_forwarded:
        return False  # they have typed what it said
    is_next = event.subject or event.sent_at - bundle.last_at <= JUST_SENT
    if scene.settings.has_model:  # the words may be for the model, such as "sum this up at 5"
        return bool(is_next) and requests.is_plain(scene)
    is_order = cues.opens(event.text, Cue.INQUIRY, Cue.MOVE, Cue.PAUSE, Cue.REMOVE, Cue.SKIP, Cue.RESUME)
    return bool(is_next) and (reading.has_time or reading.is_request) and not is_order


def _question(scene: Scene) -> str:
    if scene.event.voice_id and not scene.settings.has_model:
        return scene.locale.tr(
            "I can't transcribe voice notes without a model provider."
            " Please type it, or tell me when to bring it back."
        )
    return scene.locale.tr("When shall I remind you of this?")


def _time_in_forward(scene: Scene) -> Choice | None:
    """A forward's "tomorrow" is the day after it was written."""
    if not (scene.zone and scene.event.forwarded_at):
        return None
    schedule = read(scene, scene.event.as_quote().words, at=scene.event.forwarded_at).schedule
    if not (first := schedule and schedule.next_after(scene.tx.now)):
        return None
    label = scene.locale.value(LocalTime(first, scene.zone, scene.tx.now))
    return Choice(label, moment_choice(first.astimezone(scene.zone)).value)


def _counted_from_its_time(scene: Scene, bundle: Bundle) -> Event:
    """For "an hour before", when the forward says before what."""
    event, its_time = scene.event, bundle.its_time
    if not its_time or read(scene, event.text).schedule:
        return event
    meant, named = read(scene, event.text, [its_time]).schedule, read(scene, its_time).schedule
    return event.but(answers=(its_time,)) if meant and meant != named else event
