"""What a local tool is given, what it proposes to the guard, and how a call is turned down."""

from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.agent.history import Exchange
from bot.agent.transcript import Effect, Transcript
from bot.dialogue.scene import Scene
from bot.settings import Settings
from scheduler.jobs import Change
from scheduler.phrases import Phrase
from scheduler.problems import Problem
from scheduler.reader.cues import Cue
from scheduler.schedules import Schedule
from storage.database import Transaction
from storage.models import Chat, Job, Kind, Run

SEEN = "The user has been shown this; do not repeat it."


class ToolError(Exception):
    """Tells the model, in plain English, how to put its call right."""


class SourceError(ToolError):
    """A remote tool could not read its source. That fails a scheduled run, whatever the model then does."""

    def __init__(self, text: str, *, may_pass: bool) -> None:
        super().__init__(text)
        self.problem = Problem.SOURCE_DOWN if may_pass else Problem.SOURCE_GONE


class NeedsConsent(Exception):
    """The call may go ahead only if the person says yes to this question."""


class NeedsTime(Exception):
    """The person must say when they want to be reminded."""


class NeedsZone(Exception):
    """The person must say which time zone they are in."""


@dataclass
class SpokenCall:
    """One use of a tool in answer to a person, inside the transaction that will record its result."""

    scene: Scene
    transcript: Transcript
    history: Sequence[Exchange] = ()  # what the model was shown of the conversation
    is_confirmed: bool = False  # the person has tapped Confirm for this very call

    @property
    def tx(self) -> Transaction:
        return self.scene.tx

    @property
    def chat(self) -> Chat:
        return self.scene.chat

    def shown(self, result: str, effect: Effect = Effect.SHOWED) -> str:
        self.transcript.effects.append(effect)
        return f"{result}\n{SEEN}"


@dataclass
class FiredCall:
    """The same for a job that has fired, where nobody speaks and nobody can be asked."""

    tx: Transaction
    chat: Chat
    run: Run
    transcript: Transcript


Call = SpokenCall | FiredCall


@dataclass(frozen=True)
class RemoteCall:
    """What a remote tool is given. It has no transaction."""

    settings: Settings
    chat_id: int
    zone: ZoneInfo | None


@dataclass(frozen=True)
class Timing:
    schedule: Schedule
    recurring: bool = True
    nudge_seconds: int | None = None
    words: str = ""  # that it was read from, if it was
    notes: Sequence[Phrase] = ()  # for the card
    others: Sequence[Schedule] = ()  # what the card offers in its place


@dataclass(frozen=True)
class NewJob:
    message: str
    kind: Kind
    durable: bool
    timing: Timing | None  # None if the model gave no usable time
    siblings: Sequence[Timing | None]  # of the other jobs that the model adds in the same step


@dataclass(frozen=True)
class JobChange:
    job: Job
    verb: Cue  # by which a person would order it
    change: Change | None = None  # for a change to anything but its state


@dataclass(frozen=True)
class OtherChange:
    """To anything but a job: a zone, a fact, a standup, or one occurrence."""

    words: str  # what the model gives for it
    verb: Cue | None = None  # with which the message must open to ask for it
    subject: Cue | None = None  # which the message must name to ask for it


Proposal = NewJob | JobChange | OtherChange
