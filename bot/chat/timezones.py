"""/timezone, and asking for a zone when a request first needs one."""

import re
from collections.abc import Collection
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.dialogue import questions
from bot.dialogue.scene import Fact, Scene, Unknown
from bot.telegram.outbox import Message
from bot.telegram.text import join, shorten
from bot.views import cards
from scheduler import jobs, reader
from scheduler.phrases import Refusal
from scheduler.places import zones
from scheduler.wording import list_words, moment_words, zone_words
from storage import chats
from storage.base import Json
from storage.models import Job, Kind, Person, Question

HINT = "Send a city (Pune, São Paulo), a zone (Europe/Berlin) or an offset (UTC+3)."
SHARE_LOCATION = {
    "keyboard": [[{"text": "Share location", "request_location": True}]],
    "one_time_keyboard": True,
    "resize_keyboard": True,
}
FOLLOW, STAY = "Move them", "Leave them"
FOR_GROUP = re.compile(r"(?i)(group|chat)\b\s*")


def command(scene: Scene) -> None:
    text, for_group = scene.event.text, False
    if prefix := FOR_GROUP.match(text):
        scene.require_admin("set the group's time zone")
        text, for_group = text[prefix.end() :], scene.chat.is_group
    if not text:
        zone = _current(scene, for_group=for_group)
        state = _name(zone) if zone else "not set"
        _ask(scene, f"{_whose(for_group)} time zone is {state}.\n{HINT}", for_group=for_group)
    elif not _take(scene, text, {"for_group": for_group}):
        raise _nowhere(text)


def ask_first(scene: Scene) -> None:
    """The event is handled again once the zone is known."""
    _ask(scene, "Which city are you in? Telegram doesn't tell me your time zone.", event=scene.event.stored())


def answer_zone(scene: Scene, question: Question, text: str) -> bool:
    payload, holds_request = question.payload, "event" in question.payload
    if text in question.choices:
        _set(scene, ZoneInfo(payload["zones"][question.choices.index(text)]), payload)
        return True
    if questions.dismissed(scene, text, "nothing was scheduled" if holds_request else "nothing was changed"):
        return True
    if _take(scene, text, payload):
        return True
    is_request = reader.read(text, scene.tx.now, zones.UNKNOWN).is_request
    looks_like_a_place = holds_request and len(text.split()) <= 2 and not is_request
    if looks_like_a_place or not questions.has_moved_on(scene, is_request=is_request):
        raise _nowhere(text)
    if holds_request and not is_request:  # or it would wait unnoticed for ever
        scene.say("Your request is not scheduled yet. Send /timezone and your city, and it will be.")
    return False


def shared_location(scene: Scene) -> None:
    if not (key := scene.fact(Unknown(Fact.ZONE_OF_LOCATION))):
        raise Refusal(f"I couldn't find that location's time zone. {HINT}")
    zone = ZoneInfo(key)
    if (question := questions.awaited(scene)) and question.kind == "zone":
        _set(scene, zone, question.payload)
    else:  # it may be a place to meet, not where they are
        questions.ask(scene, "zone", "Is this where you are?", [f"Use {zone_words(zone)}"], zones=[zone.key])


def answer_follow(scene: Scene, question: Question, text: str) -> bool:
    if text not in question.choices:
        return False
    if text == FOLLOW:
        payload, new = question.payload, ZoneInfo(question.payload["new"])
        if new != _current(scene, for_group=payload["for_group"]):  # as by /timezone in another chat
            raise Refusal(f"Nothing was moved, since the zone is no longer {zone_words(new)}.")
        moving = _series_in(scene, payload["old"], for_group=payload["for_group"])
        for job in moving:
            jobs.move_to_zone(scene.tx, job, new)
        scene.say(
            join("\n\n", [cards.entry(job, scene.tx.now) for job in moving]) or "None are left to move."
        )
    return True


def _ask(scene: Scene, text: str, **payload: Any) -> None:
    keyboard = None if scene.chat.is_group else SHARE_LOCATION
    questions.ask(scene, "zone", text, takes_text=True, keyboard=keyboard, **payload)


def _take(scene: Scene, text: str, payload: Json) -> bool:
    """`payload` says whose zone it is and which request waits for it. A further question inherits both."""
    places = zones.find_places(text)
    if len(places) == 1:
        _set(scene, places[0].zone, payload)
    elif places:
        payload = payload | {"zones": [place.zone.key for place in places]}
        labels = [place.label for place in places]
        questions.ask(scene, "zone", "Which one?", labels, takes_text=True, **payload)
    return bool(places)


def _set(scene: Scene, zone: ZoneInfo, payload: Json) -> None:
    chat, person_id = scene.chat, scene.event.sender.id
    for_group = chat.is_group and bool(payload.get("for_group") or person_id is None)
    # A private chat remembers the zone that its jobs were made in, should it have been changed in a group.
    old = _current(scene, for_group=for_group or (not chat.is_group and bool(chat.zone)))
    if for_group:
        scene.require_admin("set the group's time zone")
    elif person_id:
        scene.tx.insert_new(Person, [{"id": person_id}])
        scene.tx.get_one(Person, person_id).zone = zone.key
    if for_group or not chat.is_group:
        chat.zone = zone.key
    for job in _jobs_in(scene, [(old or zones.UNKNOWN).key], for_group=for_group):
        if not jobs.schedule_of(job).wall_clock:
            jobs.move_to_zone(scene.tx, job, zone)
    _confirm(scene, old, zone, for_group=for_group)
    _release_requests(scene, for_group=for_group)


def _confirm(scene: Scene, old: ZoneInfo | None, zone: ZoneInfo, *, for_group: bool) -> None:
    now = moment_words(scene.tx.now.replace(second=0), zone, scene.tx.now)
    text = f"🌍 {_whose(for_group)} time zone is {_name(zone)}, where it is {now}."
    left = ({old.key} if old else set()) | _withdraw_follow(scene, for_group=for_group)
    if not (series := _series_in(scene, left - {zone.key}, for_group=for_group)):
        scene.send(Message(text, keyboard=None if scene.chat.is_group else {"remove_keyboard": True}))
        return
    keys = sorted({jobs.schedule_of(job).zone.key for job in series})
    named = list_words(zone_words(ZoneInfo(key)) for key in keys)
    text += (
        f"\nMove repeating jobs ({len(series)} here) from {named} to the same clock times"
        f" in {zone_words(zone)}? One-off reminders keep their moment."
    )
    questions.ask(scene, "follow", text, [FOLLOW, STAY], old=keys, new=zone.key, for_group=for_group)


def _withdraw_follow(scene: Scene, *, for_group: bool) -> set[str]:
    """A second change replaces the unanswered question about the first. Returns the zones that it named."""
    left: set[str] = set()
    for question in questions.open_to_speaker(scene):
        if question.kind == "follow" and question.payload["for_group"] == for_group:
            left.update(question.payload["old"])
            questions.close(scene, question)
    return left


def _release_requests(scene: Scene, *, for_group: bool) -> None:
    """Handles the requests that waited for this zone, in any chat. One that was sent again counts once."""
    theirs = Question.chat_id == scene.chat.id if for_group else Question.person_id == scene.event.sender.id
    asked = select(Question).where(Question.kind == "zone", theirs).order_by(Question.id)
    waiting = {}
    for question in scene.tx.scalars(asked).all():
        if "event" in question.payload:
            event = questions.waiting_event(question)
            waiting[question.chat_id, event.sender, event.text, event.answers, event.quote] = question
        if "event" in question.payload or question.person_id == scene.event.sender.id:
            chats.lock_all(scene.tx, [question.chat_id])
            questions.close(scene, question)
    for question in waiting.values():
        questions.replay(scene, question)


def _current(scene: Scene, *, for_group: bool) -> ZoneInfo | None:
    if not for_group:
        return scene.zone
    return ZoneInfo(scene.chat.zone) if scene.chat.zone else scene.settings.default_timezone


def _jobs_in(scene: Scene, keys: Collection[str], *, for_group: bool) -> list[Job]:
    """The jobs in those zones, of those that this change concerns."""
    is_personal = scene.chat.is_group and not for_group
    return [
        job
        for job in jobs.listing(scene.tx, scene.chat)
        if not is_personal or (job.creator_id == scene.event.sender.id and job.kind != Kind.STANDUP)
        if jobs.is_readable(job) and jobs.schedule_of(job).zone.key in keys
    ]


def _series_in(scene: Scene, keys: Collection[str], *, for_group: bool) -> list[Job]:
    found = _jobs_in(scene, keys, for_group=for_group)
    return [job for job in found if job.recurring and jobs.schedule_of(job).wall_clock]


def _whose(for_group: bool) -> str:
    return "This group's" if for_group else "Your"


def _name(zone: ZoneInfo) -> str:
    """UTC+3 is "Etc/GMT-3" to IANA, which would only confuse."""
    return zone_words(zone) if zone.key.startswith("Etc/") else zone.key


def _nowhere(text: str) -> Refusal:
    return Refusal(f"I don't know where “{shorten(text, 60)}” is. {HINT}")
