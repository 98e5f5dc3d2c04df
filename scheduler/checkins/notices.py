"""What a check-in has to tell people. Whoever is given one delivers it in the same transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from scheduler.checkins.history import Stats, Tally
from scheduler.phrases import Phrase
from storage.models import Answer, Attendance, Chat, CheckIn, Member, Pin, Round, Run


@dataclass(frozen=True)
class Held:
    """The run that stands for this round is to be finished, with the round's title as its result."""

    round: Round
    run: Run


@dataclass(frozen=True)
class Prompt:
    round: Round
    members: Sequence[Member]  # those whom it mentions
    zone: ZoneInfo


@dataclass(frozen=True)
class Nudge:
    round: Round
    people: Sequence[Attendance]
    left: timedelta


@dataclass(frozen=True)
class PrivateQuestion:
    round: Round
    chat: Chat
    group: Chat
    member: Member
    question: int
    left: timedelta | None = None  # it is put again, as a nudge, this long before the digest


@dataclass(frozen=True)
class Closed:
    """It has answers. Pass it to `digests.post`, or to `digests.summarise_first` if there is a model."""

    round: Round


@dataclass(frozen=True)
class Digest:
    round: Round
    tally: Tally
    still_blocked: Sequence[Member]
    is_new: bool
    pin: Pin | None = None


@dataclass(frozen=True)
class Photo:
    round: Round
    answer: Answer


@dataclass(frozen=True)
class GoneDormant:
    round: Round
    members: Sequence[Member]


@dataclass(frozen=True)
class WeekEnded:
    round: Round
    stats: Stats


@dataclass(frozen=True)
class NotStarted:
    """A round that someone asked for."""

    checkin: CheckIn
    why: Phrase


@dataclass(frozen=True)
class CardChanged:
    checkin: CheckIn


Notice = (
    Held
    | Prompt
    | Nudge
    | PrivateQuestion
    | Closed
    | Digest
    | Photo
    | GoneDormant
    | WeekEnded
    | NotStarted
    | CardChanged
)
