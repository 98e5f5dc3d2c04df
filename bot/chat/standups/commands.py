"""/standup, its buttons and the agent's tool. All of them use `perform`."""

from collections.abc import Callable

from bot.chat import requests
from bot.chat.standups import arranging, attendance, card, phrases, records, rounds, timing
from bot.dialogue import questions, scheduling
from bot.dialogue.scene import Scene, row_id
from bot.views import cards
from scheduler import jobs
from scheduler.phrases import Refusal
from storage.models import Kind, Question
from storage.standups import Standup

Action = Callable[[Scene, Standup, str], None]

FOR_MEMBERS: dict[str, Action] = {
    "join": attendance.join,
    "back": attendance.back,
    "leave": attendance.leave,
    "skip": attendance.skip_days,
    "away": attendance.away,
}
SETTINGS: dict[str, Action] = {
    "questions": arranging.questions,
    "window": arranging.window,
    "digest": arranging.digest,
    "off": arranging.day_off,
    "on": arranging.day_on,
    "apart": arranging.apart,
    "together": arranging.together,
}
JOB_CHANGES = {"pause": "pause", "resume": "resume", "delete": "remove"}
FOR_ANYONE = {"help", "show", *FOR_MEMBERS}
# The actions that need words, and how to ask for them.
NEEDS = {
    "schedule": 'When should it run? Such as "weekdays at 9:30".',
    "questions": "What should I ask? One question on each line.",
    "window": 'How long should people have to answer? Such as "90 min".',
    "digest": 'At what time should the digest go out? Such as "18:00".',
    "away": 'When are you back? Such as "Monday" or "26 March".',
    "off": 'Which day has no standup? Such as "26 March".',
    "on": 'Which day has a standup after all? Such as "26 March".',
}


def command(scene: Scene) -> None:
    perform(scene, *phrases.action_in(scene.event.text))


def edit(scene: Scene) -> None:
    """Only what replaces a setting can be done again. A day off would be added to the first."""
    action, words = phrases.action_in(scene.event.text)
    if action not in ("schedule", "questions", "window", "digest", "away"):
        raise Refusal("That edit changed nothing. Send it as a new command; /standup shows what is set.")
    perform(scene, action, words)


def reply_to_card(scene: Scene, job_id: str) -> bool:
    """Time words in reply to the card change the schedule, as they do any job's."""
    if is_change := requests.is_only_time(scene, scene.event.text):
        perform(scene, "schedule", scene.event.text, by_job(scene, job_id))
    return is_change


def press(scene: Scene, action: str, job_id: str) -> None:
    perform(scene, action, "", by_job(scene, job_id))


def answer_setting(scene: Scene, question: Question, text: str) -> bool:
    if not text:
        return False
    if questions.dismissed(scene, text, "nothing was changed"):
        return True
    perform(scene, question.payload["action"], text, by_job(scene, str(question.payload["job"])))
    return True


def by_job(scene: Scene, job_id: str) -> Standup:
    if not (standup := scene.tx.get(Standup, jobs.by_id(scene.tx, scene.chat, row_id(job_id)).id)):
        raise Refusal("That standup is gone.")
    return standup


def _of_topic(scene: Scene) -> Standup | None:
    found = jobs.listing(scene.tx, scene.chat, kind=Kind.STANDUP, thread_id=scene.event.thread_id)
    return scene.tx.get_one(Standup, found[0].id) if found else None


def perform(scene: Scene, action: str, words: str, standup: Standup | None = None) -> None:
    if not scene.chat.is_group:
        raise Refusal("Standups are for groups. Add me to one, and there send /standup weekdays at 9:30")
    if action not in FOR_ANYONE:
        scene.require_admin("export standups" if action == "export" else "change the standup")
    standup = standup or _of_topic(scene)

    if action == "help":
        scene.say(phrases.USAGE)
    elif action == "export":
        scene.send(records.export(scene.tx, scene.chat))
    elif action == "schedule" and words:
        if scheduled := arranging.schedule(scene, standup, words):
            _show_changed(scene, scheduled)
    elif standup is None:
        raise Refusal("There is no standup here. An admin can set one up: /standup weekdays at 9:30")
    elif action in NEEDS and not words:
        questions.ask(scene, "standup", NEEDS[action], takes_text=True, action=action, job=standup.job_id)
    else:
        _act(scene, standup, action, words)


def _act(scene: Scene, standup: Standup, action: str, words: str) -> None:
    if action == "show":
        scene.show(card.new(scene.tx, scene.chat, standup))
    elif action == "start":
        _start(scene, standup)
    elif action in FOR_MEMBERS:
        FOR_MEMBERS[action](scene, standup, words)
    elif action in SETTINGS:
        SETTINGS[action](scene, standup, words)
        _show_changed(scene, standup)
    elif action in JOB_CHANGES:
        scheduling.act(scene, standup.job, cards.Action(JOB_CHANGES[action]))
        _show_changed(scene, standup)
    else:
        raise Refusal("That button no longer works.")


def _start(scene: Scene, standup: Standup) -> None:
    """Holds today's round now. The prompt is answer enough."""
    today = timing.day_at(scene.tx.now, timing.home_zone(standup))
    if obstacle := rounds.obstacle_on(scene.tx, standup, today):
        raise Refusal(rounds.NOT_STARTED[obstacle])
    jobs.run_now(scene.tx, scene.actor, standup.job)


def _show_changed(scene: Scene, standup: Standup) -> None:
    rounds.replan(scene.tx, scene.setup, scene.chat, standup)
    scene.show(card.new(scene.tx, scene.chat, standup))
