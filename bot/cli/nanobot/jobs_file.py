"""From nanobot's `jobs.json` to jobs that could be stored, or to the reason why not."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel, to_snake

from bot.i18n import ENGLISH
from bot.telegram.text import clean
from scheduler import jobs
from scheduler.actor import Limits
from scheduler.importing import Imported
from scheduler.jobs.checks import MAX_NAME_LENGTH
from scheduler.phrases import Refusal
from scheduler.places.zones import parse_zone
from scheduler.schedules import At, Cron, Every, Schedule
from storage.models import JobState, Kind

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A one-shot that fell due during the move arrives late; an older one does not.
STILL_WANTED = timedelta(days=1)


Milliseconds = Annotated[float, Field(ge=0, lt=7e12)]
TelegramId = Annotated[int, Field(gt=0, lt=2**63)]

# Most jobs share these with others.
_cron, _zone = lru_cache(2**14)(Cron), lru_cache(parse_zone)


class _Part(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, coerce_numbers_to_str=True, str_strip_whitespace=True
    )


class _Schedule(_Part):
    kind: Annotated[Literal["at", "every", "cron"], BeforeValidator(lambda kind: str(kind).strip().lower())]
    at_ms: Milliseconds | None = None
    every_ms: Milliseconds | None = None
    expr: str | None = None
    tz: str | None = None


class _Metadata(_Part):
    message_thread_id: TelegramId | None = None
    user_id: TelegramId | None = None
    is_forum: bool | None = None


class _Payload(_Part):
    message: str
    origin_chat_id: str | None = None
    origin_metadata: _Metadata | None = None
    to: str | None = None
    channel_meta: _Metadata | None = None


class _State(_Part):
    next_run_at_ms: Milliseconds | None = None
    last_run_at_ms: Milliseconds | None = None


class _Entry(_Part):
    id: Annotated[str, Field(min_length=1, max_length=200)]
    name: str | None = None
    enabled: bool = True
    schedule: _Schedule
    payload: _Payload
    state: _State | None = None
    created_at_ms: Milliseconds | None = None


class Candidate(NamedTuple):
    """One entry of the file. It has either a job or a reason to be skipped."""

    label: str
    chat_id: int = 0  # Telegram's
    origin: str = ""
    job: Imported | None = None
    reason: str = ""


def entries(text: str) -> list[Any]:
    try:
        file = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"That file is not valid JSON ({error}). Nothing was imported.") from None
    if not isinstance(file, dict) or not isinstance(file.get("jobs"), list):
        raise ValueError("That file is neither a Cronogram export nor nanobot's jobs.json.")
    if file.get("version", 1) not in (1, "1"):
        raise ValueError("Only version 1 of nanobot's jobs.json can be imported.")
    return list(file["jobs"])


@dataclass(frozen=True)
class Reader:
    limits: Limits
    zone: ZoneInfo | None  # for jobs that name none
    now: datetime

    def read(self, position: int, given: Any) -> Candidate:
        label = str((isinstance(given, dict) and given.get("id")) or f"entry {position}")
        try:
            _check_destination(given)
            entry = _Entry.model_validate(given)
            chat_id = _chat_id(entry.payload)
        except ValidationError as error:
            problem = error.errors()[0]
            return Candidate(
                label, reason=f"{'.'.join(map(str, problem['loc'])) or 'job'}: {problem['msg']}."
            )
        except ValueError as error:
            return Candidate(label, reason=str(error))
        origin = f"nanobot:{chat_id}:{clean(entry.id)}"
        try:
            return Candidate(label, chat_id, origin, self._job(entry, chat_id, origin))
        except Refusal as error:
            return Candidate(label, chat_id, origin, reason=ENGLISH.tr(error.phrase))
        except ValueError as error:
            return Candidate(label, chat_id, origin, reason=str(error))

    def _job(self, entry: _Entry, chat_id: int, origin: str) -> Imported:
        payload, schedule = entry.payload, self._schedule(entry)
        about = (
            (payload.origin_metadata if payload.origin_chat_id else None)
            or payload.channel_meta
            or _Metadata()
        )
        # Outside a forum, a group's thread id names a chain of replies, not a topic.
        in_topic = chat_id > 0 or about.is_forum is not False
        return Imported(
            origin=origin,
            kind=Kind.TASK,
            name=clean(entry.name or "")[:MAX_NAME_LENGTH],
            message=jobs.check_message(clean(payload.message)),
            thread_id=(about.message_thread_id or 0) if in_topic else 0,
            creator_id=about.user_id or (chat_id if chat_id > 0 else None),
            schedule=schedule,
            next_at=self._first(entry, schedule),
            state=JobState.ACTIVE if entry.enabled else JobState.PAUSED,
            created_at=_moment(entry.created_at_ms) if entry.created_at_ms else self.now,
        )

    def _schedule(self, entry: _Entry) -> Schedule:
        given = entry.schedule
        zone = _zone(given.tz) if given.tz else self.zone
        if given.kind == "cron":
            if not zone:
                raise ValueError(
                    "It has no time zone. Import again with --tz, naming the zone nanobot ran in."
                )
            return _cron(given.expr or "", zone)
        zone = zone or ZoneInfo("UTC")  # here it only serves to show times
        if given.kind == "at":
            if not given.at_ms:
                raise ValueError("It has no time.")
            return At(_moment(given.at_ms), zone)
        interval = given.every_ms or 0
        if coming := entry.state and entry.state.next_run_at_ms:
            anchor = _moment(coming - interval)
        else:
            anchor = _moment(entry.created_at_ms) if entry.created_at_ms else self.now
        return Every(round(interval / 1000), anchor, zone)

    def _first(self, entry: _Entry, schedule: Schedule) -> datetime:
        if isinstance(schedule, At) and schedule.moment <= self.now:
            if not entry.enabled or (entry.state and entry.state.last_run_at_ms):
                raise ValueError("It has finished.")
            if schedule.moment <= self.now - STILL_WANTED:
                raise ValueError(f"Its time passed over a day ago, on {schedule.moment:%Y-%m-%d}.")
            return jobs.check(schedule, self.limits, self.now - STILL_WANTED)
        # Finding a cron expression's shortest gap is slow, and none is under a minute.
        may_be_too_often = isinstance(schedule, Every) or self.limits.min_interval > 60
        return jobs.check(schedule, self.limits, self.now, recurring=may_be_too_often)


def _check_destination(given: Any) -> None:
    """Comes before validation, since other channels' jobs have other shapes."""
    payload = given.get("payload") if isinstance(given, dict) else None
    if not isinstance(payload, dict):
        raise ValueError("It has no payload.")
    kind = to_snake(str(payload.get("kind") or "agent_turn").strip())
    if kind == "system_event":
        raise ValueError("It is one of nanobot's own system events.")
    if payload.get("command"):  # picoclaw's files have the same form
        raise ValueError("It runs a shell command, which Cronogram never does.")
    if kind != "agent_turn":
        raise ValueError(f"It is of the kind {kind}, and only an agent_turn can become a task.")
    channel = payload.get("originChannel") or payload.get("origin_channel") or payload.get("channel")
    if str(channel).strip().lower() != "telegram":
        raise ValueError(f"It is for {channel}, not Telegram." if channel else "It names no channel.")


def _chat_id(payload: _Payload) -> int:
    chat_id = payload.origin_chat_id or payload.to or ""
    if not re.fullmatch(r"-?[1-9][0-9]{0,17}", chat_id):
        raise ValueError("It has no numeric chat id.")
    return int(chat_id)


def _moment(milliseconds: float) -> datetime:
    return EPOCH + timedelta(milliseconds=milliseconds)
