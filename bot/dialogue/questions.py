"""Asking a person something, and matching their tap or next message to it. It survives restarts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from bot.dialogue.scene import Scene
from bot.telegram.buttons import Press, RowId, in_rows
from bot.telegram.events import Event
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, lines
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage import open_questions
from storage.base import Json
from storage.models import About, Chat, OpenQuestion, Subject, Taint

# After this long only a reply or a tap answers a question, not whatever is said next.
AWAITED_FOR = timedelta(days=1)
SHORT_LABEL = 24  # two such fit side by side
YES, NO = "yes", "no"
PLACES = (Cue.FIRST, Cue.SECOND, Cue.THIRD)


class Pending(BaseModel):
    """What a kind of question keeps in order to carry on. `router.ANSWERS` has each kind's handler."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    kind: ClassVar[str]

    @classmethod
    def of(cls, question: OpenQuestion | None) -> Self | None:
        return cls.load(question.kind, question.payload) if question else None

    @classmethod
    def load(cls, kind: str, values: Json) -> Self | None:
        """None for another kind, and for damaged values, which must not stop their chat."""
        try:
            return cls.model_validate(values) if kind == cls.kind else None
        except ValueError:
            return None

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


class Holding(Pending):
    """A question that holds a request back until it is answered."""

    is_common: ClassVar[bool] = False  # all are asked alike, so a reply to another's answers one's own
    event: Event | None = None


class Choice(NamedTuple):
    label: str
    value: str


class Answer(NamedTuple):
    text: str = ""  # what was typed
    choice: str | None = None  # the value of the choice that was tapped, or typed in full


class Pick(Press):
    verb = "answer"
    question_id: RowId
    index: RowId


Asked = TypeVar("Asked", bound=Pending)


def ask(
    scene: Scene,
    pending: Pending,
    text: Text | str,
    choices: Sequence[Choice] = (),
    *,
    takes_text: bool = False,
    keyboard: Json | None = None,
    taint: Taint | None = None,
    subject: Subject | None = None,
) -> None:
    if isinstance(pending, Holding):
        withdraw(scene)
    question = store(scene, pending, choices, takes_text=takes_text)
    if takes_text and scene.here.chat.is_group:
        text = lines(text, scene.locale.tr("Reply to this message to answer."))
    subject = subject or Subject(About.QUESTION, question.id)
    scene.send(Message(text, keyboard_of(question), subject, taint=taint, keyboard=keyboard))


def store(
    scene: Scene, pending: Pending, choices: Sequence[Choice] = (), *, takes_text: bool = False
) -> OpenQuestion:
    """Opens a question without sending it."""
    question = OpenQuestion(
        chat_id=scene.here.chat.id,
        thread_id=scene.here.event.thread_id,
        person_id=scene.event.sender.id,
        kind=pending.kind,
        payload=pending.stored(),
        choices=[choice._asdict() for choice in choices],
        takes_text=takes_text,
        created_at=scene.tx.now,
    )
    scene.tx.add(question)
    scene.tx.flush()
    return question


def buttons(question: OpenQuestion) -> list[Json]:
    return [
        Pick(question_id=question.id, index=index).button(choice["label"])
        for index, choice in enumerate(question.choices)
    ]


def keyboard_of(question: OpenQuestion) -> Buttons:
    across = 2 if all(len(choice["label"]) <= SHORT_LABEL for choice in question.choices) else 1
    return in_rows(buttons(question), across)


def taken_as(scene: Scene, pending: Pending) -> Scene:
    """Notes what the message answers. If a further question holds it, it comes back to the same handler."""
    return replace(scene, event=_answering(scene.event, pending))


def resume(scene: Scene, held: Event, pending: Pending) -> None:
    """Gives an earlier message to the handler of `pending`, once the present handler has succeeded."""
    scene.replays.append(_answering(held, pending))


def _answering(event: Event, pending: Pending) -> Event:
    return event.but(answering=(pending.kind, pending.stored()))


def _speaker(scene: Scene) -> tuple[Chat, int, int | None]:
    return scene.here.chat, scene.here.event.thread_id, scene.event.sender.id


def of_kind(scene: Scene, *kinds: type[Asked]) -> list[tuple[OpenQuestion, Asked]]:
    """The speaker's open questions of those kinds, oldest first."""
    found = open_questions.put_to(scene.tx, *_speaker(scene), [kind.kind for kind in kinds])
    return [(question, pending) for question in found for kind in kinds if (pending := kind.of(question))]


def awaited(scene: Scene) -> OpenQuestion | None:
    """The question that this message may be the answer to."""
    if question_id := scene.replied_to(About.QUESTION):
        question = scene.tx.get(OpenQuestion, question_id)
        if not question or question.person_id == scene.event.sender.id:
            return question
        common = [kind for kind in Holding.__subclasses__() if kind.is_common and kind.of(question)]
        return next((own for own, _ in of_kind(scene, *common)), None)
    if scene.event.quote:
        return None
    waiting = open_questions.taking_text(scene.tx, *_speaker(scene))
    recent = [question for question in waiting if question.created_at > scene.tx.now - AWAITED_FOR]
    return recent[-1] if recent else None


def typed(question: OpenQuestion, text: str) -> Answer:
    """Typing a choice's label is as good as tapping it."""
    meant = (choice["value"] for choice in question.choices if choice["label"] == text)
    return Answer(text, next(meant, None))


def yes_or_no(scene: Scene, kinds: Sequence[type[Pending]]) -> tuple[OpenQuestion, Answer] | None:
    """Either word in answer to one of these kinds. Straight after one in private, it needs no reply."""
    text, row = scene.event.text, None if scene.chat.is_group else scene.just_said(About.QUESTION)
    question_id = row.subject.id if row and row.subject else scene.replied_to(About.QUESTION)
    question = scene.tx.get(OpenQuestion, question_id) if question_id else None
    is_theirs = question and question.person_id == scene.event.sender.id
    if not (question and is_theirs and any(kind.of(question) for kind in kinds)):
        return None
    said = YES if cues.is_only(text, Cue.YES) else NO if cues.is_only(text, Cue.DISMISSAL) else None
    is_a_choice = any(choice["value"] == said for choice in question.choices)
    return (question, Answer(text, said if is_a_choice else None)) if said else None


def hinted_at(scene: Scene, text: str) -> str | None:
    """The value of the awaited question's choice that is named by its place, or by how it begins."""
    question = awaited(scene)
    choices = [Choice(**choice) for choice in question.choices] if question else []
    placed = [choice for choice, place in zip(choices, PLACES, strict=False) if cues.is_only(text, place)]
    meant = placed or [choice for choice in choices if _begins(choice.label, text)]
    return meant[0].value if len(meant) == 1 else None


def _begins(label: str, text: str) -> bool:
    """Either may shorten a word, as "20 minutes" begins "20 min later"."""
    ours, theirs = label.casefold().split(), text.casefold().rstrip(".!").split()
    return 0 < len(theirs) < len(ours) and all(
        a == b or (a.isalpha() and b.isalpha() and a[:3] == b[:3] and (a in b or b in a))
        for a, b in zip(ours, theirs, strict=False)
    )


def picked(scene: Scene, pick: Pick) -> tuple[OpenQuestion, Choice]:
    question = scene.tx.get(OpenQuestion, pick.question_id)
    if not question or question.chat_id != scene.here.chat.id or pick.index >= len(question.choices):
        raise Refusal("That has been answered already, or is too old.")
    # Anonymous admins press buttons as themselves.
    if question.person_id != scene.event.sender.id and (question.person_id or not scene.is_admin):
        raise Refusal("That question is for someone else.")
    return question, Choice(**question.choices[pick.index])


def close(scene: Scene, question: OpenQuestion) -> None:
    open_questions.close(scene.tx, question)


def withdraw(scene: Scene) -> None:
    """Drops the questions that hold an earlier version of this message, so that no answer revives it."""
    for question, holding in of_kind(scene, *Holding.__subclasses__()):
        if (held := holding.event) and held.message_id and held.message_id == scene.event.message_id:
            close(scene, question)


def held(scene: Scene) -> list[Event]:
    """The speaker's messages that wait for an answer."""
    return [holding.event for _, holding in of_kind(scene, *Holding.__subclasses__()) if holding.event]


def dismissed(scene: Scene, text: str, outcome: Phrase) -> bool:
    """Takes "never mind" for an answer, and says `outcome`."""
    if is_dismissal := cues.is_only(text, Cue.DISMISSAL):
        scene.say(scene.locale.tr(outcome))
    return is_dismissal


def cancel(scene: Scene) -> None:
    """/cancel, which is how other bots are told "never mind". In a group it may be meant for one of them."""
    if question := awaited(scene):
        close(scene, question)
        scene.say(scene.locale.tr("OK, never mind. Nothing was scheduled or changed."))
    elif not scene.chat.is_group:
        scene.say(scene.locale.tr("There is no open question to cancel. To delete a job, use /jobs."))


def has_moved_on(scene: Scene, *, is_request: bool) -> bool:
    """Whether a message that is no answer was meant as something else, rather than as an attempt at one."""
    return is_request or (scene.settings.has_model and not scene.replied_to(About.QUESTION))


def stop_waiting(scene: Scene) -> None:
    """The speaker has moved on. Buttons, and replies to the questions, still work."""
    for question in open_questions.taking_text(scene.tx, *_speaker(scene)):
        question.takes_text = False
