"""Replies to a rotation's card or reminder: swaps, absences, and who is in it."""

from datetime import date, timedelta

from bot.dialogue import scheduling
from bot.dialogue.checkins.member_orders import NOT_A_DAY
from bot.dialogue.scene import Scene
from bot.i18n import locale_of
from bot.views import cards
from scheduler import jobs, rotations
from scheduler.phrases import Refusal
from scheduler.reader import cues, parts
from scheduler.reader.checkins import Action, CheckInOrder, read_order
from scheduler.reader.cues import Cue
from scheduler.sentences import HANDLE
from storage.models import Job, Run, Seat


def reply(scene: Scene) -> bool:
    """False unless it is one of those. Apart from swaps, they are worded as for a check-in."""
    about = scheduling.replied_about(scene)
    job = about.job if isinstance(about, Run) else about
    if not (job and job.rotation and job.chat_id == scene.chat.id):
        return False
    tx, actor, event = scene.tx, scene.actor, scene.event
    named = [*map(Seat, HANDLE.findall(event.text)), *(Seat(who.name, who.id) for who in event.mentions)]
    speaker = rotations.seat_of(job, actor) or rotations.new_seat(actor)
    order = _order(event.text, named)
    if cues.opens(HANDLE.sub("", event.text), Cue.SWAP):
        if not 0 < len(named) <= 2:
            raise Refusal("Name who changes places, as in: swap @ann @bob")
        rotations.swap(tx, actor, job, named[0], [*named, speaker][1])
    elif order.who is not None and not named:
        return False  # such as "remove it"
    elif order.action == Action.JOIN:
        for who in named or [speaker]:
            rotations.add(actor, job, who)
    elif order.action == Action.LEAVE:
        for who in named or [speaker]:
            rotations.remove(tx, actor, job, who)
    elif order.action in (Action.AWAY, Action.BACK) or (
        order.action == Action.SKIP and (order.words or named)
    ):
        for who in named or [speaker]:
            rotations.excuse(tx, actor, job, who, _absence(scene, job, order))
    else:
        return False
    if not scene.revise(cards.card(job, tx.now, locale_of(scene.chat))):
        scene.send(cards.card(job, tx.now, scene.locale))
    return True


def _order(text: str, named: list[Seat]) -> CheckInOrder:
    """The name may come first: "@bob is away until Monday"."""
    if opener := next((who.name for who in named if text.startswith(who.name)), None):
        text = f"@someone {text.removeprefix(opener).strip()}"
    return read_order(text)


def _absence(scene: Scene, job: Job, order: CheckInOrder) -> tuple[date, date] | None:
    now, zone = scene.asked_at, jobs.schedule_of(job).zone
    today = now.astimezone(zone).date()
    if order.action == Action.BACK:
        return None
    if order.action == Action.SKIP and not order.words:
        return today, job.next_at.astimezone(zone).date()
    if order.action == Action.SKIP and (days := parts.days(order.words, now, zone)):
        return days[0], days[-1]
    if order.action == Action.AWAY and (back_on := parts.day(order.words, now, zone)) and back_on > today:
        return today, back_on - timedelta(days=1)
    raise Refusal(NOT_A_DAY)
