"""From a person's sentence to the jobs that it asks for, the same in a chat and on the web page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from scheduler import reader, rotations
from scheduler.actor import Actor
from scheduler.jobs import Addressee, Draft
from scheduler.places.zones import UNKNOWN
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from scheduler.reader.meanings.requests import ME
from storage.models import Chat, Kind, Seat

MOST_ANSWERS = 8
HANDLE = re.compile(r"(?<!\w)@\w+", re.ASCII)
# "@ann, @bob and @cy", in any language, at the start or after a colon or a comma.
PEOPLE = re.compile(r"(?:^|[:,] ?)@\w++(?:[ ,]++(?:\S{1,3} )?@\w++)++[ :,]*+")

_read = lru_cache(maxsize=128)(reader.read)  # several steps look at the same message


@dataclass(frozen=True)
class Circumstances:
    """All but the words themselves that decides how they are read."""

    chat: Chat
    now: datetime
    zone: ZoneInfo | None
    language: str
    answers: tuple[str, ...] = ()  # to the reader's questions about them
    asks_for_a_job: bool = False  # however it is worded, as after /remind

    def read(self, text: str) -> Reading:
        reading = self._as_written(text)
        return (
            self._as_written(f"/remind {text}") if self.asks_for_a_job and not reading.is_request else reading
        )

    def read_rotation(self, text: str) -> Reading | None:
        """None unless it is for several people in turn. Otherwise "in turn" is a part of what it says."""
        if not cues.has(text, Cue.IN_TURN):
            return None
        reading = self.read(cues.without(text, Cue.IN_TURN))
        if not reading.addressee and (people := PEOPLE.search(reading.message)):  # named after the time
            handles = " ".join(HANDLE.findall(people[0]))
            reading = replace(
                reading, message=reading.message.replace(people[0], "").strip(), addressee=handles
            )
        return reading if " " in (reading.addressee or "") else None

    def _as_written(self, text: str) -> Reading:
        return _read(
            text,
            self.now,
            self.zone or UNKNOWN,
            self.answers,
            language=self.language,
            country=self.chat.country,
            default_time=self.chat.default_time,
        )


def kind_asked_for(reading: Reading, text: str) -> Kind | None:
    """None where the words leave it open, as "remind me of the forecast" and "check the oven" do."""
    if not reading.is_request:
        return None
    if not cues.has(text, Cue.REMIND):
        return Kind.TASK if cues.opens(reading.message, Cue.WORK) else None
    may_need_work = cues.has(text, Cue.COMPOSED) or cues.has(reading.message, Cue.CONDITION)
    return None if may_need_work or cues.opens(reading.message, Cue.INQUIRY) else Kind.REMINDER


def addressee(actor: Actor, reading: Reading, text: str, picked: Mapping[str, Seat]) -> Addressee | None:
    """None for the actor alone. `picked` has those with no username, by the handles that stand for them."""
    if not actor.chat.is_group:
        return None
    known = {ME: rotations.new_seat(actor), **picked}
    if not reading.addressee:
        return Addressee("") if cues.opens(reading.message, Cue.FOR_ANOTHER) else None
    if reading.addressee[0] != "@":
        return Addressee("everyone")
    people = [known.get(handle, Seat(handle)) for handle in reading.addressee.split()]
    if len(people) > 1 and cues.has(text, Cue.IN_TURN):
        return Addressee("", in_turn=people)
    first, *others = sorted(people, key=lambda who: not who.id)
    return Addressee(" ".join(who.name for who in (first, *others)), first.id)


def drafts(reading: Reading, kind: Kind, whom: Addressee | None) -> list[Draft]:
    """One, or one for each item of a list. The reading must have no question left."""
    found = []
    for each in reading.items or [reading]:
        assert each.schedule
        found.append(
            Draft(each.schedule, each.message, kind, nudge_seconds=each.nudge_seconds, addressee=whom)
        )
    return found
