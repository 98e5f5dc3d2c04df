"""Setting up and changing a standup. /standup, its buttons and the agent's tool all use `perform`."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from bot.chat import actions, cards, questions, requests
from bot.chat.scene import Scene
from bot.gateway.outbox import Message
from bot.standups import phrases, records, roster, rounds
from scheduler import jobs
from scheduler.jobs import Refusal
from scheduler.schedules import Schedule
from scheduler.wording import date_words
from storage.models import Kind, Question
from storage.standups import Round, Standup

DEFAULT_QUESTIONS = ["What did you finish?", "What is next?", "What is in your way?"]
DEFAULT_WINDOW = 2 * 3600
DEFAULT_DIGEST_TIME = "18:00"
SET_UP = "An admin can set one up: /standup weekdays at 9:30"

FOR_ANYONE = {"show", "join", "leave", "skip", "away", "back"}
# The actions that need words, and how to ask for them.
NEEDS = {
    "schedule": 'When should it run? Such as "weekdays at 9:30".',
    "questions": "What should I ask? One question on each line.",
    "window": 'How long should people have to answer? Such as "90 min".',
    "digest": 'At what time should the digest go out? Such as "18:00".',
    "away": 'When are you back? Such as "Monday" or "26 March".',
    "off": 'Which day has no standup? Such as "26 March".',
}
JOB_CHANGES = {"pause": "pause", "resume": "resume", "start": "run", "delete": "remove"}


def command(scene: Scene) -> None:
    perform(scene, *phrases.action_in(scene.event.text))


def press(scene: Scene, action: str, job_id: str) -> None:
    perform(scene, action, "", by_job(scene, job_id))


def answer_setting(scene: Scene, question: Question, text: str) -> bool:
    if not text:
        return False
    perform(scene, question.payload["action"], text, by_job(scene, str(question.payload["job"])))
    return True


def excuse(scene: Scene, round_: Round) -> bool:
    """Takes "skip" or "off until Monday" in reply to a prompt. False if the reply is an answer."""
    action, words = phrases.action_in(scene.event.text)
    if action == "skip":
        skip(scene, by_job(scene, str(round_.job_id)), "", round_)
    elif phrases.is_excuse(scene.event.text) and requests.is_only_time(scene, words):
        perform(scene, action, words, by_job(scene, str(round_.job_id)))
    else:
        return False
    return True


def by_job(scene: Scene, job_id: str) -> Standup:
    if not (standup := scene.tx.get(Standup, actions.by_id(scene, job_id).id)):
        raise Refusal("That standup is gone.")
    return standup


def perform(scene: Scene, action: str, words: str, standup: Standup | None = None) -> None:
    if not scene.chat.is_group:
        raise Refusal("Standups are for groups. Add me to one, and there send /standup weekdays at 9:30")
    if action not in FOR_ANYONE:
        scene.require_admin("change the standup" if action != "export" else "export standups")
    if standup is None and (
        found := jobs.listing(scene.tx, scene.chat, kind=Kind.STANDUP, thread_id=scene.event.thread_id)
    ):
        standup = scene.tx.get_one(Standup, found[0].id)

    if action == "export":
        document = {"name": "standups.csv", "text": records.export(scene.tx, scene.chat)}
        scene.send(Message("This group's standups.", document=document))
    elif action == "schedule" and words:
        _schedule(scene, standup, words)
    elif standup is None:
        raise Refusal(f"There is no standup here. {SET_UP}")
    elif action in NEEDS and not words:
        questions.ask(scene, "standup", NEEDS[action], takes_text=True, action=action, job=standup.job_id)
    elif action in JOB_CHANGES:
        _change_job(scene, standup, action)
    elif action in SETTINGS:
        SETTINGS[action](scene, standup, words)
        _changed(scene, standup)
    elif action in ATTENDANCE:
        ATTENDANCE[action](scene, standup, words)
    else:
        raise Refusal("That button no longer works.")


def skip(scene: Scene, standup: Standup, _: str, round_: Round | None = None) -> None:
    day = (
        date.fromisoformat(round_.day)
        if round_
        else scene.event.sent_at.astimezone(_zone(scene, standup)).date()
    )
    member = roster.join(scene.tx, standup, scene.event.sender)
    member.back_on = max(member.back_on, (day + timedelta(days=1)).isoformat())
    _noted(scene, standup, f"{member.name} skips {date_words(day, year=False)}.")


def _away(scene: Scene, standup: Standup, words: str) -> None:
    member = roster.join(scene.tx, standup, scene.event.sender)
    back_on = phrases.return_day(scene, words, _zone(scene, standup))
    member.back_on = back_on.isoformat()
    _noted(
        scene,
        standup,
        f"{member.name} is away, and will be asked again from {date_words(back_on, year=False)}.",
    )


def _join(scene: Scene, standup: Standup, _: str) -> None:
    member = roster.join(scene.tx, standup, scene.event.sender)
    member.back_on = ""
    _noted(scene, standup, f"{member.name} is in.")


def _leave(scene: Scene, standup: Standup, _: str) -> None:
    roster.leave(standup, scene.event.sender.id)
    _noted(scene, standup, f"{roster.name_of(scene.event.sender)} is out.")


def _noted(scene: Scene, standup: Standup, note: str) -> None:
    scene.tell(note)
    rounds.changed(scene.tx, scene.setup, scene.chat, standup)


def _changed(scene: Scene, standup: Standup) -> None:
    scene.show(roster.new_card(scene.tx, scene.chat, standup))
    rounds.changed(scene.tx, scene.setup, scene.chat, standup)


def _change_job(scene: Scene, standup: Standup, action: str) -> None:
    if action == "start" and any(not round_.own_time for round_ in rounds.open_rounds(scene.tx, standup)):
        raise Refusal("A round is open already.")
    card = actions.change(scene, standup.job, JOB_CHANGES[action])
    if action == "delete":
        scene.show(card)
        rounds.changed(scene.tx, scene.setup, scene.chat, standup)
    elif action != "start":  # the prompt is answer enough
        _changed(scene, standup)


def _schedule(scene: Scene, standup: Standup | None, words: str) -> None:
    # A question about the time brings this event back, and it must then come here again.
    scene.event = scene.event.but(command="standup", text=f"schedule {words}", subject="")
    words, own_time, digest_time = phrases.split_schedule(words)
    if standup:
        own_time |= roster.in_own_time(standup)
        reading = requests.read_change(
            scene, standup.job, [words, *scene.event.answers], ZoneInfo(standup.zone)
        )
        reading = replace(reading, needs_zone=False)
    else:
        reading = requests.read(scene, words, scene.event.answers)
    if not reading.has_time:
        raise Refusal(phrases.USAGE)
    if not requests.settle(scene, reading) or not (schedule := reading.schedule):
        return
    if schedule.kind == "at":
        raise Refusal('A standup repeats. Try something like "weekdays at 9:30".')
    standup = standup or _create(scene, schedule)
    if schedule.zone != cards.EARLIEST_ZONE:
        standup.zone = schedule.zone.key
    _place(scene, standup, schedule, own_time=own_time)
    if digest_time:
        _digest(scene, standup, digest_time)
    _changed(scene, standup)


def _create(scene: Scene, schedule: Schedule) -> Standup:
    first = jobs.check(schedule, scene.settings.limits, scene.tx.now)
    details = {"kind": Kind.STANDUP, "thread_id": scene.event.thread_id, "creator_id": scene.event.sender.id}
    standup = Standup(
        job_id=jobs.add(scene.tx, scene.chat, schedule, first, message="Standup", **details).id,
        zone=schedule.zone.key,
        questions=DEFAULT_QUESTIONS,
        window_seconds=DEFAULT_WINDOW,
        digest_time=DEFAULT_DIGEST_TIME,
    )
    scene.tx.add(standup)
    scene.tx.flush()
    return standup


def _place(scene: Scene, standup: Standup, schedule: Schedule, *, own_time: bool) -> None:
    if own_time and not schedule.wall_clock:
        raise Refusal('For members\' own time the schedule needs a time of day, such as "weekdays at 9:30".')
    actions.reschedule(
        scene, standup.job, schedule.in_zone(cards.EARLIEST_ZONE if own_time else ZoneInfo(standup.zone))
    )


def _questions(scene: Scene, standup: Standup, words: str) -> None:
    standup.questions = phrases.questions(words)


def _window(scene: Scene, standup: Standup, words: str) -> None:
    standup.window_seconds = phrases.window_seconds(scene, words)


def _digest(scene: Scene, standup: Standup, words: str) -> None:
    clock = phrases.clock(scene, words)
    if roster.in_own_time(standup):
        standup.digest_time = f"{clock:%H:%M}"
    else:
        start = standup.job.next_at.astimezone(ZoneInfo(standup.zone))
        minutes = ((clock.hour - start.hour) * 60 + clock.minute - start.minute) % (24 * 60)
        _window(scene, standup, f"{minutes or 24 * 60} min")


def _day_off(scene: Scene, standup: Standup, words: str) -> None:
    standup.days_off = phrases.days_off(scene, words, ZoneInfo(standup.zone), standup.days_off)


def _day_on(scene: Scene, standup: Standup, words: str) -> None:
    cancelled = phrases.days_off(scene, words, ZoneInfo(standup.zone), [])
    standup.days_off = [day for day in standup.days_off if day not in cancelled]


def _zone(scene: Scene, standup: Standup) -> ZoneInfo:
    """The zone in which the speaker's standup days are counted."""
    person = scene.person
    return ZoneInfo(person.zone if person and person.zone and roster.in_own_time(standup) else standup.zone)


Action = Callable[[Scene, Standup, str], None]
SETTINGS: dict[str, Action] = {
    "show": lambda *_: None,
    "questions": _questions,
    "window": _window,
    "digest": _digest,
    "off": _day_off,
    "on": _day_on,
    "apart": lambda scene, standup, _: _place(scene, standup, jobs.schedule_of(standup.job), own_time=True),
    "together": lambda scene, standup, _: _place(
        scene, standup, jobs.schedule_of(standup.job), own_time=False
    ),
}
ATTENDANCE: dict[str, Action] = {"join": _join, "back": _join, "leave": _leave, "skip": skip, "away": _away}
