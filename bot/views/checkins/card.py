"""A check-in's card: its settings, its roster and the buttons that change them."""

from datetime import date, timedelta

from bot.i18n import Locale
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import bold, lines, shorten
from bot.views import cards
from bot.views.checkins import lists
from bot.views.checkins.presses import CardPress
from scheduler.checkins import timing
from scheduler.checkins.overview import Overview
from scheduler.phrases import LocalDay, LocalTime, Phrase, Weekday, plural
from scheduler.reader.checkins import Action
from storage.models import About, CheckIn, JobState, Member, Subject

# The lists are cut so that the card stays one message.
DAYS_OFF_SHOWN = 10
ABSENCE_LENGTH = 26


def subject(checkin: CheckIn) -> Subject:
    return Subject(About.STANDUP, checkin.job_id)


def card(state: Overview, locale: Locale) -> Message:
    checkin, job = state.checkin, state.checkin.job
    kept_end = state.kept_end and state.kept_end.astimezone(timing.home_zone(checkin)).time()
    text = lines(
        "👥 " + bold(f"#{job.number} {job.message}"),
        locale.tr("{schedule}. {digest}", schedule=cards.rule(job, locale), digest=digest_rule(state)),
        locale.tr("This round's digest stays at {time}.", time=kept_end.replace(second=0, microsecond=0))
        if kept_end
        else None,
        next_rounds(state, locale),
        _days_off(state, locale),
        locale.tr("Public holidays in {place} are days off.", place=checkin.holidays)
        if checkin.holidays
        else None,
        locale.tr("Each week ends with a summary.") if checkin.sums_up_weeks else None,
        locale.tr("Each digest is pinned, if I have the right to pin.") if checkin.pins_digests else None,
        lists.numbered(checkin.questions),
        _roster(state, locale),
    )
    return Message(text, _buttons(checkin, locale), subject(checkin))


def digest_rule(state: Overview) -> Phrase:
    round_, zone = state.next_round, timing.home_zone(state.checkin)
    due = round_.closes_at.astimezone(zone)
    clock, days_later = due.time().replace(second=0, microsecond=0), (due.date() - round_.day).days
    if round_.own_time is None:
        window = timedelta(seconds=state.checkin.window_seconds)
        return Phrase("Digest {window} later, at {time}.", window=window, time=clock)
    if days_later <= 0:
        return Phrase(
            "Digest at {time}, {zone}. Members set their zone with /timezone.", time=clock, zone=zone
        )
    if days_later == 1:
        return Phrase(
            "Digest at {time} the next day, {zone}. Members set their zone with /timezone.",
            time=clock,
            zone=zone,
        )
    return plural(
        "Digest at {time} {count} day later, {zone}. Members set their zone with /timezone.",
        "Digest at {time} {count} days later, {zone}. Members set their zone with /timezone.",
        days_later,
        time=clock,
        zone=zone,
    )


def next_rounds(state: Overview, locale: Locale) -> str:
    if not state.coming:
        return locale.tr(cards.STATES.get(state.checkin.job.state, cards.NO_ROUNDS))
    zone = timing.home_zone(state.checkin)
    times = ", ".join(locale.value(LocalTime(start, zone, state.now)) for start in state.coming)
    return locale.tr("Next: {times}", times=times)


def _days_off(state: Overview, locale: Locale) -> str | None:
    coming = [
        locale.value(LocalDay(day, state.today)) for day in state.checkin.days_off if day >= state.today
    ]
    days = lists.first_of(coming[:DAYS_OFF_SHOWN], len(coming), locale)
    return locale.tr("No standup on {days}.", days=days) if coming else None


def _roster(state: Overview, locale: Locale) -> str:
    if not state.roster_size:
        return locale.tr("Nobody is in yet. Tap Join.")
    names = [member_name(member, state.today, locale) for member in state.first_members]
    shown = lists.first_of(names, state.roster_size, locale)
    return locale.tr("In ({size}): {names}", size=state.roster_size, names=shown)


def member_name(member: Member, today: date, locale: Locale) -> str:
    if member.back_on and member.back_on > today:
        return locale.tr("{name} (back {day})", name=member.name, day=LocalDay(member.back_on, today))
    if member.is_dormant:
        return locale.tr("{name} (not asked)", name=member.name)
    if coming := [day for day in member.days_away if day >= today]:
        days = shorten(lists.days(coming, today, locale), ABSENCE_LENGTH)
        return locale.tr("{name} (skips {days})", name=member.name, days=days)
    if member.weekdays:
        days = locale.listed(map(Weekday, member.weekdays))
        return locale.tr("{name} (only {days})", name=member.name, days=days)
    return member.name


def _buttons(checkin: CheckIn, locale: Locale) -> Buttons:
    if checkin.own_time:
        deadline, mode = (
            (Phrase("Digest time"), Action.DIGEST),
            (Phrase("Same time for all"), Action.SAME_TIME),
        )
    else:
        deadline, mode = (
            (Phrase("Window"), Action.WINDOW),
            (Phrase("Each in their own time"), Action.OWN_TIME),
        )
    is_active = checkin.job.state == JobState.ACTIVE
    rows = [
        [(Phrase("Join"), Action.JOIN), (Phrase("Leave"), Action.LEAVE)],
        [(Phrase("Questions"), Action.QUESTIONS), (Phrase("Schedule"), Action.SCHEDULE), deadline],
        [mode, (Phrase("Undo last change"), Action.UNDO)] if checkin.replaced else [mode],
        [
            (Phrase("Pause"), Action.PAUSE) if is_active else (Phrase("Resume"), Action.RESUME),
            (Phrase("Start now"), Action.START),
            (Phrase("Export"), Action.EXPORT),
            (Phrase("Delete"), Action.DELETE),
        ],
    ]
    return [
        [CardPress(action=action, job_id=checkin.job_id).button(locale.tr(label)) for label, action in row]
        for row in rows
    ]
