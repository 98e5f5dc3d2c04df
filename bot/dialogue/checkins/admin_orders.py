"""Orders that set up a check-in or change its settings. The card shows the result."""

from dataclasses import replace
from datetime import date, time

from bot.dialogue import questions, reading, rescheduling
from bot.dialogue.checkins import announcing
from bot.dialogue.checkins.member_orders import NOT_A_DAY
from bot.dialogue.questions import Pending
from bot.dialogue.scene import Scene
from bot.views import cards
from bot.views.checkins.prompts import READY_MADE
from scheduler import jobs
from scheduler.checkins import settings, timing
from scheduler.checkins.notices import Notice
from scheduler.checkins.settings import Change
from scheduler.jobs import Verb
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import checkins as checkin_words
from scheduler.reader import parts
from scheduler.reader.checkins import Action, CheckInOrder
from storage.models import CheckIn

USAGE = Phrase(
    """Try one of these:
/standup weekdays at 9:30
/standup new Retro: Fridays at 16:00
/standup questions What is done? | What is stuck?
/standup window 90 min
/standup away until Monday
/standup no standup on 26 March
/standup private
/standup stats"""
)
UNREAD = Phrase("I couldn't read that, so nothing was changed. {usage}", usage=USAGE)
VERBS = {Action.PAUSE: Verb.PAUSE, Action.RESUME: Verb.RESUME, Action.DELETE: Verb.REMOVE}


class Setting(Pending):
    """An order that waits for its words, or that has them and waits for a question about them."""

    kind = "standup"
    action: Action
    job: int | None = None
    words: str = ""
    name: str = ""


def create(scene: Scene, order: CheckInOrder) -> None:
    if order.action == Action.NEW and not order.name:
        order = _named(scene, order)
    if not order.words:
        raise Refusal("Give it a name and a schedule: /standup new Retro: Fridays at 16:00")
    if wanted := _schedule(scene, order, None):
        name = order.name or scene.locale.tr("Standup")
        asked = [scene.locale.tr(question) for question in READY_MADE[checkin_words.sort_of(name)]]
        _show(scene, *settings.create(scene.tx, scene.actor, name, replace(wanted, questions=asked)))


def change(scene: Scene, order: CheckInOrder, checkin: CheckIn) -> None:
    tx, actor, action = scene.tx, scene.actor, order.action
    match action:
        case Action.PAUSE | Action.RESUME | Action.DELETE:
            notices = settings.change_state(tx, actor, checkin, VERBS[action])
        case Action.DAY_OFF:
            notices = settings.give_days_off(tx, actor, checkin, _days(scene, checkin, order.words))
        case Action.DAY_ON:
            notices = settings.cancel_days_off(tx, actor, checkin, _days(scene, checkin, order.words))
        case Action.HOLIDAYS | Action.NO_HOLIDAYS:
            notices = settings.keep_holidays(
                tx, actor, checkin, order.words if action == Action.HOLIDAYS else None
            )
        case Action.WEEKLY | Action.NO_WEEKLY:
            notices = settings.sum_up_weeks(tx, actor, checkin, is_on=action == Action.WEEKLY)
        case Action.PIN | Action.NO_PIN:
            notices = settings.pin_digests(tx, actor, checkin, is_on=action == Action.PIN)
        case Action.UNDO:
            notices = settings.undo(tx, actor, checkin)
        case _:
            if not (wanted := _replacement(scene, order, checkin)):
                return
            notices = settings.change(tx, actor, checkin, wanted)
    gists = {
        Action.SCHEDULE: cards.rule(checkin.job, scene.locale),
        Action.QUESTIONS: "\n".join(checkin.questions),
    }
    _show(scene, checkin, notices, gists.get(action))


def has_other_words(scene: Scene, words: str) -> bool:
    """Whether what was taken for a schedule says something else."""
    return not checkin_words.says_only_schedule(_beside_schedule(scene, words))


def _beside_schedule(scene: Scene, words: str) -> str:
    return reading.read(scene, f"/standup {checkin_words.split_schedule(words).time_words}").message


def _named(scene: Scene, order: CheckInOrder) -> CheckInOrder:
    """With no colon, the name is what the schedule leaves over."""
    name = _beside_schedule(scene, order.words).strip(" ,:-–—")
    words = order.words.replace(name, "", 1).strip(" ,:-–—") if name and name in order.words else ""
    return replace(order, words=words, name=name[:1].upper() + name[1:])


def _replacement(scene: Scene, order: CheckInOrder, checkin: CheckIn) -> Change | None:
    match order.action:
        case Action.OWN_TIME | Action.SAME_TIME:
            return Change(own_time=order.action == Action.OWN_TIME)
        case Action.QUESTIONS:
            return Change(questions=checkin_words.read_questions(order.words))
        case Action.DIGEST:
            return Change(digest_time=read_clock(order.words))
        case Action.WINDOW:
            if not (window := parts.duration(order.words)):
                raise Refusal(settings.WINDOW_RANGE)
            return Change(window=window)
    return _schedule(scene, order, checkin)


def _schedule(scene: Scene, order: CheckInOrder, checkin: CheckIn | None) -> Change | None:
    """None if it had to ask something first. The answer then brings the same order back."""
    said, answers = checkin_words.split_schedule(order.words), scene.event.answers
    if checkin and jobs.is_readable(checkin.job):
        read = rescheduling.read_change(
            scene, checkin.job, [said.time_words, *answers], timing.home_zone(checkin)
        )
    else:  # after its command, "Tue and Thu" is weekly
        read = reading.read(scene, f"/standup {said.time_words}", answers)
    if not read.has_time or not checkin_words.says_only_schedule(read.message):
        raise Refusal(UNREAD)
    waiting = Setting(
        action=order.action, job=checkin.job_id if checkin else None, words=order.words, name=order.name
    )
    if not reading.settle(questions.taken_as(scene, waiting), read):
        return None
    digest_time = read_clock(said.digest_time) if said.digest_time else None
    return Change(read.schedule, own_time=said.own_time or None, digest_time=digest_time)


def read_clock(words: str) -> time:
    if (clock := parts.clock(words)) is None:
        raise Refusal('I couldn\'t read that time. Say it like "18:00".')
    return clock


def _days(scene: Scene, checkin: CheckIn, words: str) -> list[date]:
    if not (days := parts.days(words, scene.asked_at, timing.home_zone(checkin))):
        raise Refusal(NOT_A_DAY)
    return days


def _show(scene: Scene, checkin: CheckIn, notices: list[Notice], gist: str | None = None) -> None:
    announcing.announce(scene.tx, scene.setup, scene.chat, notices)
    announcing.show_card(scene, checkin, has_changed=True, gist=gist)
