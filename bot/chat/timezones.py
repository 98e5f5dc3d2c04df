"""/timezone, and asking for a zone when a request first needs one."""

import re
from typing import Any
from zoneinfo import ZoneInfo

from bot.chat import cards, questions
from bot.chat.scene import Scene
from bot.gateway.outbox import Message
from bot.gateway.text import lines, shorten
from scheduler import jobs, zones
from scheduler.jobs import Refusal
from scheduler.wording import moment_words, zone_words
from storage.models import Job, JobState, Kind, Person, Question

HINT = "Send a city (Pune, São Paulo), a zone (Europe/Berlin) or an offset (UTC+3)."
SHARE_LOCATION = {
    "keyboard": [[{"text": "Share location", "request_location": True}]],
    "one_time_keyboard": True,
    "resize_keyboard": True,
}
FOLLOW, STAY = "Move them", "Leave them"
FOR_GROUP = re.compile(r"(?i)(group|chat)\b\s*")


def command(scene: Scene) -> None:
    text = scene.event.text
    if for_group := FOR_GROUP.match(text):
        scene.require_admin("set the group's time zone")
        text = text[for_group.end() :]
    if not text:
        current = f"Your time zone is {scene.zone.key}. To change it: " if scene.zone else ""
        _ask(scene, f"{current}{HINT}", for_group=bool(for_group))
    elif not _take(scene, text, for_group=bool(for_group)):
        raise Refusal(f"I don't know where “{shorten(text, 60)}” is. {HINT}")


def ask_first(scene: Scene) -> None:
    """The event is handled again once the zone is known."""
    _ask(scene, "Which city are you in? Telegram doesn't tell me your time zone.", event=scene.event.stored())


def answer_zone(scene: Scene, question: Question, text: str) -> bool:
    for_group = question.payload.get("for_group", False)
    if text in question.choices:
        _set(scene, ZoneInfo(question.payload["zones"][question.choices.index(text)]), for_group=for_group)
    elif not _take(scene, text, for_group=for_group):
        if len(text.split()) > 2 or not question.takes_text:
            return False
        raise Refusal(f"I don't know where “{shorten(text, 60)}” is. {HINT}")
    return True


def shared_location(scene: Scene) -> None:
    assert scene.event.location
    zone = zones.zone_at(*scene.event.location)
    if asked := [question for question in questions.open_to_speaker(scene) if question.kind == "zone"]:
        _set(scene, zone, for_group=asked[-1].payload.get("for_group", False))
    else:  # it may be a place to meet, not where they are
        questions.ask(scene, "zone", "Is this where you are?", [f"Use {zone_words(zone)}"], zones=[zone.key])


def answer_follow(scene: Scene, question: Question, text: str) -> bool:
    if text not in question.choices:
        return False
    if text == FOLLOW:
        old, new = (ZoneInfo(question.payload[name]) for name in ("old", "new"))
        moving = _tied_to(scene, old, for_group=question.payload["for_group"])
        for job in moving:
            jobs.move_to_zone(scene.tx, job, new)
        scene.say(
            lines(*(f"{cards.title(job)}: {cards.rule(job)}." for job in moving)) or "None are left to move."
        )
    return True


def _ask(scene: Scene, text: str, **payload: Any) -> None:
    keyboard = None if scene.chat.is_group else SHARE_LOCATION
    questions.ask(scene, "zone", text, takes_text=True, keyboard=keyboard, **payload)


def _take(scene: Scene, text: str, *, for_group: bool) -> bool:
    places = zones.find_places(text)
    if len(places) == 1:
        _set(scene, places[0].zone, for_group=for_group)
    elif places:
        labels, keys = [place.label for place in places], [place.zone.key for place in places]
        questions.ask(scene, "zone", "Which one?", labels, takes_text=True, zones=keys, for_group=for_group)
    return bool(places)


def _set(scene: Scene, zone: ZoneInfo, *, for_group: bool) -> None:
    chat, person_id = scene.chat, scene.event.sender.id
    for_group = chat.is_group and (for_group or person_id is None)
    old = (ZoneInfo(chat.zone) if chat.zone else scene.settings.default_timezone) if for_group else scene.zone
    if for_group:
        scene.require_admin("set the group's time zone")
        chat.zone = zone.key
    elif person_id:
        scene.tx.insert_new(Person, [{"id": person_id}])
        scene.tx.get_one(Person, person_id).zone = zone.key
        if not chat.is_group:
            chat.zone = zone.key

    whose = "This group's" if for_group else "Your"
    now = moment_words(scene.tx.now.replace(second=0), zone, scene.tx.now)
    text = f"🌍 {whose} time zone is {zone.key}, where it is {now}."
    tied = _tied_to(scene, old, for_group=for_group) if old and old != zone else []
    if old and tied:
        text += f"\nShould repeating jobs here ({len(tied)}) keep their clock times in the new zone?"
        text += " One-off reminders keep their moment."
        questions.ask(scene, "follow", text, [FOLLOW, STAY], old=old.key, new=zone.key, for_group=for_group)
    else:
        scene.send(Message(text, keyboard=None if chat.is_group else {"remove_keyboard": True}))

    for question in questions.open_to_speaker(scene):
        if question.kind == "zone":
            if "event" in question.payload:
                scene.replays.append(questions.waiting_event(question))
            questions.close(scene, question)


def _tied_to(scene: Scene, zone: ZoneInfo, *, for_group: bool) -> list[Job]:
    """The repeating jobs, of those that the speaker may move, that keep that zone's wall clock."""
    whose: dict[str, Any] = (
        {} if for_group or not scene.chat.is_group else {"creator_id": scene.event.sender.id}
    )
    return [
        job
        for job in jobs.listing(scene.tx, scene.chat, **whose)
        if job.state != JobState.UNREADABLE and job.recurring and (for_group or job.kind != Kind.STANDUP)
        if (schedule := jobs.schedule_of(job)).wall_clock and schedule.zone == zone
    ]
