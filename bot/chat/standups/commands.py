"""/standup, its card's buttons, and replies to the card."""

import re

from bot.chat import posts
from bot.dialogue import questions, reading
from bot.dialogue.checkins import announcing, orders
from bot.dialogue.checkins.admin_orders import Setting
from bot.dialogue.questions import Answer
from bot.dialogue.scene import Scene
from bot.views.checkins.presses import CardPress
from scheduler.checkins import finding, roster
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues
from scheduler.reader.checkins import Action, CheckInOrder, read_excuse, read_order
from scheduler.reader.parsing.tokens import HAN
from storage.models import About, CheckIn

LETTER = rf"[^\W{HAN}]"  # Chinese has no spaces around a name
# What replaces a setting can be done again when its command is edited. A day off would be added to the first.
REPEATABLE = {Action.SCHEDULE, Action.QUESTIONS, Action.WINDOW, Action.DIGEST, Action.AWAY, Action.WORKDAYS}


def command(scene: Scene) -> None:
    which = scene.locale.tr("Which chat do you want to manage?")
    if scene.chat.is_group or not posts.ask_which_chat(scene, which, with_channels=False):
        orders.perform(scene, *_read(scene))


def edit(scene: Scene) -> None:
    if scene.tx.now - scene.event.sent_at >= questions.AWAITED_FOR:
        return
    order, named = _read(scene)
    if order.action not in REPEATABLE:
        raise Refusal("That edit changed nothing. Send it as a new command; /standup shows what is set.")
    orders.perform(scene, order, named)


def reply_to_card(scene: Scene, job_id: int) -> bool:
    """Time words change the schedule, as they do any job's. An absence or a bare order needs no command."""
    text = scene.event.text
    if reading.is_only_time(scene, text):
        order = CheckInOrder(Action.SCHEDULE, text)
    else:
        order = read_order(text)
        is_bare = order == CheckInOrder(order.action) and order.action != Action.SHOW
        if cues.has_question_mark(text) or not (is_bare or read_excuse(text)):
            return False
    orders.perform(scene, order, finding.by_id(scene.tx, scene.chat, job_id))
    return True


def press(scene: Scene, pressed: CardPress) -> None:
    orders.perform(scene, CheckInOrder(pressed.action), finding.by_id(scene.tx, scene.chat, pressed.job_id))


def answer_setting(scene: Scene, asked: Setting, answer: Answer) -> bool:
    if not (words := asked.words or answer.text):
        return False
    if not questions.dismissed(scene, words, Phrase("OK, nothing was changed.")):
        checkin = finding.by_id(scene.tx, scene.chat, asked.job) if asked.job else None
        orders.perform(scene, CheckInOrder(asked.action, words, name=asked.name), checkin)
    return True


def left_group(scene: Scene) -> None:
    announcing.announce(scene.tx, scene.setup, scene.chat, roster.left_group(scene.tx, scene.actor))


def _read(scene: Scene) -> tuple[CheckInOrder, CheckIn | None]:
    """The order, and the check-in that it names first or last, or whose card it replies to."""
    text = scene.event.text
    if (order := read_order(text)).action == Action.SCHEDULE:
        here = orders.in_view(scene)
        for checkin in sorted(here, key=lambda each: -len(each.job.message)):
            name = re.escape(checkin.job.message)
            rest, count = re.subn(rf"(?i)^{name}(?!{LETTER})[:,：]?|(?<!{LETTER}){name}$", "", text, count=1)
            if count:
                return read_order(rest.strip()), checkin
    job_id = scene.replied_to(About.STANDUP)
    return order, finding.by_id(scene.tx, scene.chat, job_id) if job_id else None
