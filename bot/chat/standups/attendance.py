"""What members say about themselves: in, out, skipping a day, away for longer."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.chat.standups import phrases, roster, rounds, timing
from bot.dialogue.scene import Scene
from scheduler.phrases import Refusal
from storage.models import Job, Kind
from storage.standups import Standup


def join(scene: Scene, standup: Standup, _: str) -> None:
    """Also ends a skip or an absence, but not one that is still to come."""
    member, today = roster.join(scene.tx, standup, scene.event.sender), _today(scene, standup)
    member.back_on, member.days_away = "", [day for day in member.days_away if day > today]
    _noted(scene, standup, f"{member.name} is in.")


def back(scene: Scene, standup: Standup, words: str) -> None:
    roster.join(scene.tx, standup, scene.event.sender).days_away = []
    join(scene, standup, words)


def leave(scene: Scene, standup: Standup, _: str) -> None:
    roster.leave(standup, scene.event.sender)
    _noted(scene, standup, f"{roster.name_of(scene.event.sender)} is out.")


def skip_days(scene: Scene, standup: Standup, words: str) -> None:
    """Today, unless the words name other days."""
    if not words:
        skip(scene, standup, _today(scene, standup))
        return
    named = phrases.days(scene, words, _zone(scene, standup))
    member = roster.join(scene.tx, standup, scene.event.sender)
    member.days_away = timing.with_days(member.days_away, named, scene.tx.now)
    if len(member.days_away) > phrases.MOST_DAYS_OFF:
        raise Refusal(f"You can skip {phrases.MOST_DAYS_OFF} days at a time. For more: /standup away until…")
    _noted(scene, standup, f"{member.name} skips {timing.days_words(named, scene.tx.now)}.")


def skip(scene: Scene, standup: Standup, day: str) -> None:
    member = roster.join(scene.tx, standup, scene.event.sender)
    member.back_on = max(member.back_on, (date.fromisoformat(day) + timedelta(days=1)).isoformat())
    _noted(scene, standup, f"{member.name} skips {timing.day_words(day)}.")


def away(scene: Scene, standup: Standup, words: str) -> None:
    back_on = phrases.return_day(scene, words, _zone(scene, standup))
    member = roster.join(scene.tx, standup, scene.event.sender)
    member.back_on = back_on
    day = timing.day_words(back_on, scene.tx.now)
    _noted(scene, standup, f"{member.name} is away, and will be asked again from {day}.")


def left_group(scene: Scene) -> None:
    """Removed standups count too, since Undo may bring them back."""
    here = select(Standup).join(Job).where(Job.chat_id == scene.chat.id, Job.kind == Kind.STANDUP)
    for standup in scene.tx.scalars(here).all():
        roster.leave(standup, scene.event.sender)
        rounds.changed(scene.tx, scene.setup, scene.chat, standup)


def _noted(scene: Scene, standup: Standup, note: str) -> None:
    scene.tell(note)
    rounds.changed(scene.tx, scene.setup, standup.job.chat, standup)


def _today(scene: Scene, standup: Standup) -> str:
    return timing.day_at(scene.event.sent_at, _zone(scene, standup))


def _zone(scene: Scene, standup: Standup) -> ZoneInfo:
    """The zone in which the speaker's standup days are counted."""
    if timing.in_own_time(standup) and (person := scene.person) and person.zone:
        return ZoneInfo(person.zone)
    return timing.home_zone(standup)
