"""Orders about one member: joining, leaving, absences, working days and where they are asked."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from itertools import islice

from bot.dialogue import reading
from bot.dialogue.checkins import announcing
from bot.dialogue.scene import UTC_ZONE, Scene
from bot.views.checkins import lists
from scheduler.actor import Actor
from scheduler.checkins import finding, roster, timing
from scheduler.checkins.notices import Notice
from scheduler.checkins.roster import Who
from scheduler.phrases import LocalDay, Phrase, Refusal, Weekday
from scheduler.reader import parts
from scheduler.reader.checkins import Action, CheckInOrder
from scheduler.schedules import Calendar
from storage.models import CheckIn

NOT_A_DAY = Phrase('I couldn\'t read that as a day to come. Say it like "Monday" or "26 March".')
# Unless one is named, these hold for each of the topic's check-ins that the person is in.
FOR_ALL_CHECKINS = {
    *(Action.SKIP, Action.AWAY, Action.BACK, Action.WORKDAYS),
    *(Action.UNBLOCK, Action.IN_PRIVATE, Action.IN_GROUP),
}
ACTIONS = {Action.JOIN, Action.LEAVE, *FOR_ALL_CHECKINS}
MOST_PEOPLE = 5  # in one order; each gets a line in the group


def people_meant(scene: Scene, order: CheckInOrder) -> list[Who]:
    """Telegram tells a bot no ids for @usernames, so those are looked for on the group's rosters."""
    event = scene.event
    if order.who is None:
        return [Who.acting(scene.actor)]
    scene.actor.require_admin(roster.FOR_ADMINS)
    people = [Who(person.id, person.name) for person in event.mentions if person.id]
    names = re.findall(r"@\w+", order.who) or ([order.who] if order.who and not people else [])
    for name in names[: MOST_PEOPLE + 1]:
        if len(found := finding.members_called(scene.tx, scene.chat, name)) != 1:
            raise Refusal("I can't tell who {name} is. Send that in reply to a message of theirs.", name=name)
        people.append(Who(found[0].person_id, found[0].name))
    if not people and event.quote and (author := event.quote.sender).id:
        people = [Who(author.id, author.name, author.username)]
    if not 0 < len(people) <= MOST_PEOPLE:
        raise Refusal(
            "Name 1 to {most} people, or send that in reply to a message of theirs.", most=MOST_PEOPLE
        )
    return people


def perform(
    scene: Scene,
    actor: Actor,
    checkins: Sequence[CheckIn],
    who: Who,
    order: CheckInOrder,
    day: date | None = None,
) -> None:
    """`day` is the one that a bare "skip" means, if that is not today."""
    operation, outcome = _read(scene, actor, checkins[0], who, order, day)
    notices = [notice for checkin in checkins for notice in operation(scene.tx, actor, checkin, who)]
    scene.tell(scene.locale.tr(outcome))
    announcing.announce(scene.tx, scene.setup, actor.chat, notices)


def _read(
    scene: Scene, actor: Actor, checkin: CheckIn, who: Who, order: CheckInOrder, day: date | None
) -> tuple[Callable[..., list[Notice]], Phrase]:
    """The operation with its values, and what to say once it is done."""
    name, today = who.name, roster.today(scene.tx, actor, checkin, who)
    now, zone = scene.asked_at, timing.zone_of(scene.tx, checkin, who.id)
    match order.action:
        case Action.JOIN:
            return roster.join, Phrase("{name} is in.", name=name)
        case Action.BACK:
            return roster.come_back, Phrase("{name} is in.", name=name)
        case Action.LEAVE:
            return roster.leave, Phrase("{name} is out.", name=name)
        case Action.UNBLOCK:
            return roster.clear_blocker, Phrase("{name} has no open blocker.", name=name)
        case Action.IN_PRIVATE:
            return roster.ask_in_private, Phrase("{name} will be asked in private.", name=name)
        case Action.IN_GROUP:
            return roster.ask_in_group, Phrase("{name} will be asked in the group.", name=name)
        case Action.WORKDAYS:
            weekdays = _weekdays(scene, order.words)
            outcome = Phrase("{name} will be asked on {days}.", name=name, days=[*map(Weekday, weekdays)])
            return partial(roster.work_on, weekdays=weekdays), outcome
        case Action.SKIP if not order.words:
            outcome = Phrase("{name} skips {days}.", name=name, days=LocalDay(day or today, today))
            return partial(roster.skip_through, day=day or today), outcome
        case Action.SKIP if days := parts.days(order.words, now, zone):
            outcome = Phrase("{name} skips {days}.", name=name, days=lists.days(days, today, scene.locale))
            return partial(roster.skip_days, days=days), outcome
        case Action.AWAY if back_on := parts.day(order.words, now, zone):
            return partial(roster.go_away, back_on=back_on), Phrase(
                "{name} is away, and will be asked again from {day}.", name=name, day=LocalDay(back_on, today)
            )
    raise Refusal(NOT_A_DAY)


def _weekdays(scene: Scene, words: str) -> list[int]:
    days = parts.days(words, scene.asked_at, UTC_ZONE) or []
    if not days and isinstance(weekly := reading.read(scene, words, zone=UTC_ZONE).schedule, Calendar):
        days = [*islice(weekly.days_from(scene.asked_at.date()), 7)] if weekly.unit in ("day", "week") else []
    if not days:
        raise Refusal('Name days of the week, such as "Monday to Wednesday" or "every day".')
    return sorted({day.weekday() for day in days})
