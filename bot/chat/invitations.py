"""An `.ics` file, offered as reminders."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.dialogue import enclosures, orders, questions, reading, scheduling, zones
from bot.dialogue.questions import YES, Answer, Choice, Holding
from bot.dialogue.scene import UTC_ZONE, Fact, Scene, Unknown
from bot.net.invitations import MOST_BYTES, Appointment, CalendarFile
from bot.telegram.events import Event
from bot.telegram.text import Text, bold, join, lines
from bot.views import cards
from scheduler import habits
from scheduler.jobs import Draft
from scheduler.phrases import Refusal, plural
from scheduler.schedules import At, Schedule, together
from scheduler.schedules.fitting import fit
from scheduler.schedules.several import MOST_PARTS, Single
from storage.models import Enclosure, Kind, Taint

FEWEST_FOR_A_RULE = 3
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Invited(Holding):
    """A choice's value is YES, or a further alert in seconds before each start."""

    kind = "invited"
    event: Event
    invitation: CalendarFile
    zone: ZoneInfo


def take(scene: Scene) -> bool:
    """False unless it is a calendar file with no words of the sender's own but "remind me"."""
    event, file = scene.event, scene.event.attachment
    is_calendar = file and (file.media_type == "text/calendar" or file.name.lower().endswith(".ics"))
    if not (file and is_calendar) or scene.origin or event.subject:
        return False
    said = reading.read_message(scene) if event.text and not event.forwarded_at else None
    if said and (said.schedule or not (said.is_request and enclosures.only_points(said.message))):
        return False
    if file.size > MOST_BYTES:
        raise Refusal("I read calendar files of up to 1 MB. Export only the events that you need.")
    if not scene.zone:
        zones.ask_first(scene)
    elif read := scene.fact(Unknown(Fact.INVITATION, zone=scene.zone)):
        _offer(
            scene,
            Invited(
                event=event.but(facts={}), invitation=CalendarFile.model_validate_json(read), zone=scene.zone
            ),
        )
    else:
        raise Refusal("I can't read that calendar file. Reply to it with /remind and a time.")
    return True


def answer(scene: Scene, asked: Invited, given: Answer) -> bool:
    if given.choice is None:
        return False
    lead = timedelta(seconds=0 if given.choice == YES else int(given.choice))
    planned = [(each, _schedule(scene, each, asked.zone, lead)[0]) for each in asked.invitation.events]
    drafts = [
        Draft(schedule, _words(scene, each, asked.zone), Kind.REMINDER, enclosure=Enclosure())
        for each, schedule in planned
        if schedule
    ]
    if not drafts:
        raise Refusal("Nothing in that calendar is still to come.")
    if len(drafts) == 1:
        scheduling.add(scene, drafts[0])
    else:
        orders.add_all(scene, drafts)
    return True


def _offer(scene: Scene, asked: Invited) -> None:
    tr, events = scene.locale.tr, asked.invitation.events
    entries = [entry for each in events if (entry := _entry(scene, each, asked.zone))]
    notes = lines(*_left_out(scene, asked.invitation))
    if not entries:
        scene.say(notes or tr("Nothing in that calendar is still to come."))
        return
    leads = [DAY] if all(each.is_all_day for each in events) else [HOUR, DAY]
    choices = [
        Choice(tr("Also {span} before", span=lead), str(lead // timedelta(seconds=1))) for lead in leads
    ]
    text = join("\n\n", filter(None, [tr("Shall I remind you?"), *entries, notes]))
    questions.ask(scene, asked, text, [Choice(tr("Remind me"), YES), *choices], taint=Taint())


def _entry(scene: Scene, event: Appointment, zone: ZoneInfo) -> Text | None:
    locale, (schedule, is_whole) = scene.locale, _schedule(scene, event, zone, timedelta())
    if not schedule:
        return None
    return lines(
        "📅 " + bold(_words(scene, event, zone)),
        "⏰ " + cards.schedule_words(schedule, locale),
        None if is_whole else locale.tr("It goes on after that, in a way that I can't follow."),
        locale.tr("I don't know its time zone, so I took yours.") if event.has_unknown_zone else None,
    )


def _left_out(scene: Scene, invitation: CalendarFile) -> Iterator[str]:
    tr = scene.locale.tr
    if count := invitation.cancelled:
        yield tr(
            plural(
                "{count} event is cancelled. If it has a reminder, delete that in /jobs.",
                "{count} events are cancelled. If they have reminders, delete those in /jobs.",
                count,
            )
        )
    if count := invitation.unreadable:
        yield tr(plural("I could not read {count} event.", "I could not read {count} events.", count))
    if count := invitation.later:
        yield tr(plural("{count} later event is left out.", "{count} later events are left out.", count))


def _words(scene: Scene, event: Appointment, zone: ZoneInfo) -> str:
    """An early alert must say when the event itself is."""
    start = event.starts[0].astimezone(zone)
    is_once = len(event.starts) == 1 and not event.goes_on
    when = scene.locale.value(start.date() if event.is_all_day else start) if is_once else ""
    return " · ".join(filter(None, [event.title or scene.locale.tr("Reminder"), when, event.place]))


def _schedule(
    scene: Scene, event: Appointment, zone: ZoneInfo, further: timedelta
) -> tuple[Schedule | None, bool]:
    """At each start and each alarm, and whether that covers all of the event."""
    now, clock = scene.tx.now, event.zone or zone
    morning = habits.default_time(scene.chat)
    rings = event.starts
    if event.is_all_day:
        rings = [datetime.combine(start.astimezone(zone).date(), morning, zone) for start in rings]
    alerts = [[_before(start, lead, clock) for start in event.starts] for lead in event.leads]
    alerts += [[_before(ring, lead, clock) for ring in rings] for lead in {timedelta(), further}]
    alerts = [coming for each in alerts if (coming := [moment for moment in each if moment > now])]
    fixed = [moment for moment in event.alerts if moment > now]

    rules: list[Single] = []
    loose = set(fixed)
    for moments in alerts:
        if found := _rule_of(event, moments, [clock, zone, UTC_ZONE]):
            rules += found
        else:
            loose.update(moments)
    is_whole = not event.goes_on or (event.is_endless and loose == set(fixed))
    parts = [*dict.fromkeys(rules), *(At(moment, zone) for moment in sorted(loose))]
    return together(*parts[:MOST_PARTS]) if parts else None, is_whole and len(parts) <= MOST_PARTS


def _rule_of(event: Appointment, moments: list[datetime], clocks: list[ZoneInfo]) -> list[Single] | None:
    if not event.unit or len(moments) < FEWEST_FOR_A_RULE:
        return None
    return fit(moments, clocks, event.unit, event.interval, is_endless=event.is_endless)


def _before(start: datetime, lead: timedelta, zone: ZoneInfo) -> datetime:
    """Days count on the wall clock and hours in real time, as calendars count them."""
    days = int(lead / DAY) * DAY
    return (start.astimezone(zone) - days).astimezone(UTC) - (lead - days)
