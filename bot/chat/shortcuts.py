"""Sentences about existing reminders that need no model: "done with the milk", "what is on today?"."""

from bot.chat import agenda, manager, reminders
from bot.dialogue import rescheduling
from bot.dialogue.scene import Scene
from bot.views.manager import TurnTo
from scheduler import agenda as record
from scheduler import jobs
from scheduler.places.zones import UNKNOWN
from scheduler.reader import cues, says_nothing
from scheduler.reader.cues import Cue
from scheduler.reader.orders import names, take_period
from storage.models import Job, Run


def take(scene: Scene) -> bool:
    if len(scene.event.text) > cues.LONGEST_UTTERANCE or scene.event.quote or scene.event.attachment:
        return False
    return _finish(scene) or _move(scene) or _inquire(scene)


def _inquire(scene: Scene) -> bool:
    text, zone = scene.event.text, scene.zone or UNKNOWN
    is_question = cues.has(text, Cue.INQUIRY) and (
        cues.opens(text, Cue.INQUIRY) or text.endswith(cues.QUESTION_MARKS)
    )
    if not (is_question or cues.opens(text, Cue.SHOW)):
        return False
    period, rest = take_period(text, scene.tx.now, zone)
    rest = " ".join(names(cues.without(rest, Cue.SHOW, Cue.INQUIRY, Cue.REMARK)))
    if not says_nothing(rest):
        found = _called(scene, rest) if is_question else []
        if len(found) != 1:
            return False
        if isinstance(found[0], Job):
            scene.send(manager.details(scene, found[0]))
        else:
            agenda.show_today(scene)
    elif period and period.days and period.days != (scene.tx.now.astimezone(zone).date(),):
        agenda.show_days(scene, period.days)
    elif not period and cues.has(text, Cue.JOB):
        manager.turn_to(scene, TurnTo(page=0))
    elif period or cues.has(text, Cue.SHOW):
        agenda.show_today(scene)
    else:
        return False
    return True


def _move(scene: Scene) -> bool:
    """For "move the gym to 8am"."""
    text = scene.event.text
    for found in cues.find(text, Cue.NEW_TIME) if cues.has(text, Cue.MOVE) else ():
        name, words = " ".join(names(cues.without(text[: found.start()], Cue.MOVE))), text[found.end() :]
        called = [each for each in _called(scene, name) if isinstance(each, Job)]
        if len(called) == 1 and rescheduling.is_change(scene, words):
            return manager.move_to(scene, called[0], words)
    return False


def _finish(scene: Scene) -> bool:
    text = scene.event.text
    if text.endswith(cues.QUESTION_MARKS) or not cues.has(text, Cue.DONE) or cues.opens(text, Cue.INQUIRY):
        return False
    name = " ".join(names(cues.without(text, Cue.TICK, Cue.DONE)))
    found = _called(scene, name)
    if len(found) == 1:
        reminders.done_by_number(scene, found[0].number or 0)
    return len(found) == 1


def _called(scene: Scene, name: str) -> list[Job | Run]:
    """The jobs with that name, and the one-offs that have rung and are not done."""
    rung = (run for run in record.undone(scene.tx, scene.chat) if run.one_shot)
    known: list[Job | Run] = [*jobs.search(scene.tx, scene.chat), *rung]
    return [each for each in known if name and jobs.is_called(each, name)]
