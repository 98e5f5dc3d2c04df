"""Taking members' answers, in the group or in private. No model is involved."""

from bot.chat.standups import private
from bot.dialogue import questions, reading
from bot.dialogue.checkins import announcing, member_orders, orders
from bot.dialogue.checkins.announcing import Answering
from bot.dialogue.questions import YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import EventKind
from bot.views.checkins import prompts
from bot.views.checkins.presses import PromptPress
from scheduler.actor import Actor
from scheduler.checkins import answers, finding
from scheduler.checkins.roster import Who
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues
from scheduler.reader.checkins import Action, CheckInOrder, means_nothing, read_excuse, read_order
from scheduler.reader.cues import Cue
from storage import chats
from storage.models import About, Chat, CheckIn, Round, Subject

NOTED = "👍"
OVER = Phrase("That round is over.")
NOT_AN_ANSWER = Phrase(
    "I only take your standup answers here. If that was one, send it as a reply to the questions."
)
MEMBERS_ONLY = Phrase("That is for members of a group with a standup.")


class Confirmed(Pending):
    """The message is an answer in this round, whatever it reads like."""

    kind = "round_answer"
    round: int


def implied_subject(scene: Scene) -> Subject | None:
    """For an answer that is no reply to the bot: one to an earlier answer, or one that follows a question."""
    event, round_ = scene.event, None
    if event.command:
        return None
    if event.quote:
        earlier = finding.answer_in(scene.tx, scene.chat, event.sender.id, event.quote.message_id)
        round_ = scene.tx.get(Round, earlier.round_id) if earlier else None
    elif event.kind == EventKind.MESSAGE and not scene.chat.is_group:
        round_ = private.awaited_round(scene)
    return prompts.subject(round_) if round_ else None


def reply(scene: Scene, round_id: int) -> bool:
    """A reply to a prompt or a nudge, or a message with an `implied_subject`."""
    event = scene.event
    if not scene.chat.is_group and not (event.quote and event.quote.from_bot):
        # What was said in private and may be about something else must not reach the group.
        is_answer = means_nothing(event.text) and answers.has_open_question(
            scene.tx, round_id, event.sender.id
        )
        not_added = Phrase("OK, that was not added to the digest.")
        if not is_answer and questions.dismissed(scene, event.text, not_added):
            questions.stop_waiting(scene)
            return True
        if reading.read_message(scene).is_request:
            if private.is_guest(scene):
                raise Refusal(NOT_AN_ANSWER)
            questions.stop_waiting(scene)
            _offer(
                scene,
                Phrase("That reads as a request to me, so it is not in the standup's digest."),
                round_id,
            )
            scene.event = event.but(subject=None)
            return False
    _take(scene, round_id)
    return True


def reply_to_digest(scene: Scene, round_id: int) -> bool:
    """A question or a request is for the agent. A remark is for the team, or may be a late answer."""
    event, round_ = scene.event, scene.tx.get(Round, round_id)
    if cues.has_question_mark(event.text):
        return False
    if round_ and event.text and answers.is_silent(scene.tx, round_, event.sender.id):
        _offer(scene, Phrase("Is that your answer?"), round_id)
        return True
    return not _is_for_the_bot(scene)


def offer_if_meant(scene: Scene) -> bool:
    """Words that come too long after a private question, or after something else, take a tap to be added."""
    event = scene.event
    if scene.chat.is_group or event.command or event.quote or event.forwarded_at or not event.text:
        return False
    round_ = private.unanswered_round(scene)
    if not round_ or cues.has_question_mark(event.text) or _is_for_the_bot(scene):
        return False
    _offer(scene, Phrase("Is that your answer?"), round_.id)
    return True


def edit(scene: Scene) -> bool:
    """False if the edited message is not an answer."""
    event = scene.event
    if not (answer := finding.answer_in(scene.tx, scene.chat, event.sender.id, event.message_id)):
        round_id = scene.replied_to(About.ROUND)  # it was an excuse, such as "skip"
        return bool(round_id) and not event.command and reply(scene, round_id)
    actor, _ = _enter(scene, answer.round_id)
    announcing.announce(scene.tx, scene.setup, actor.chat, answers.edit(scene.tx, actor, answer, event.text))
    return True


def press(scene: Scene, pressed: PromptPress) -> None:
    round_, is_skip = scene.tx.get(Round, pressed.round_id), pressed.action == Action.SKIP
    if round_ is None or round_.chat_id != scene.chat.id or (is_skip and round_.closed_at):
        raise Refusal(OVER)
    checkin = finding.by_id(scene.tx, scene.chat, round_.job_id)
    if is_skip:
        _excuse(scene, scene.actor, checkin, round_, CheckInOrder(Action.SKIP))
    else:
        orders.perform(scene, CheckInOrder(Action.AWAY), checkin)


def open_link(scene: Scene) -> bool:
    """False if this /start is not a standup's link."""
    if scene.chat.is_group or not scene.event.text.startswith(prompts.LINK_PREFIX):
        return False
    round_ = private.linked_round(scene)
    if round_ is None or not private.may_answer(scene, round_):
        raise Refusal(MEMBERS_ONLY)
    group = finding.of_round(scene.tx, round_).job.chat
    text = prompts.all_questions(round_, group, scene.locale, is_guest=private.is_guest(scene))
    questions.ask(scene, Answering(round=round_.id), text, takes_text=True, subject=prompts.subject(round_))
    return True


def answer_offer(scene: Scene, asked: Answering, answer: Answer) -> bool:
    """Takes only a tap. Words that are awaited in private come to `reply`."""
    if asked.event and answer.choice:
        questions.resume(scene, asked.event, Confirmed(round=asked.round))
    return answer.choice is not None


def take_confirmed(scene: Scene, confirmed: Confirmed, _: Answer) -> bool:
    _take(scene, confirmed.round)
    return True


def _is_for_the_bot(scene: Scene) -> bool:
    return reading.read_message(scene).is_request or cues.opens(scene.event.text, Cue.WORK, Cue.INQUIRY)


def _offer(scene: Scene, text: Phrase, round_id: int) -> None:
    add = Choice(scene.locale.tr("Add it to the digest"), YES)
    questions.ask(scene, Answering(round=round_id, event=scene.event), scene.locale.tr(text), [add])


def _enter(scene: Scene, round_id: int) -> tuple[Actor, Round]:
    """Once the speaker is known to belong to the round's group, and that group is locked."""
    round_ = scene.tx.get(Round, round_id)
    if round_ and round_.chat_id != scene.chat.id:
        if not private.may_answer(scene, round_):
            raise Refusal(MEMBERS_ONLY)
        chats.lock_all(scene.tx, [round_.chat_id])
        round_ = scene.tx.get(Round, round_id, populate_existing=True)
    if round_ is None:
        raise Refusal(OVER)
    return scene.actor_in(scene.tx.get_one(Chat, round_.chat_id)), round_


def _take(scene: Scene, round_id: int) -> None:
    (actor, round_), event = _enter(scene, round_id), scene.event
    checkin = finding.of_round(scene.tx, round_)
    if not (event.text or event.photo_id):
        raise Refusal("I can take text, a photo or a voice note as an answer.")
    if not private.is_guest(scene):  # a guest's further messages can only be more of the answer
        questions.stop_waiting(scene)
    if not _taken_as_excuse(scene, actor, checkin, round_):
        said = answers.Said(event.text, scene.chat, event.message_id or 0, event.sent_at, event.photo_id)
        announcing.announce(scene.tx, scene.setup, actor.chat, answers.add(scene.tx, actor, round_, said))
        scene.acknowledgement.reaction = NOTED
    elif not scene.chat.is_group:
        announcing.announce(scene.tx, scene.setup, actor.chat, answers.next_question(scene.tx, scene.chat))


def _taken_as_excuse(scene: Scene, actor: Actor, checkin: CheckIn, round_: Round) -> bool:
    """Words such as "off until Monday". If they cannot be acted on, they were an answer after all."""
    order = read_excuse(text := scene.event.text)
    if read_order(text) == CheckInOrder(Action.AWAY) and answers.is_silent(scene.tx, round_, actor.id):
        order = CheckInOrder(Action.SKIP)  # a bare "sick". Further on, "vacation" may be a plan
    if not order:
        return False
    try:
        with scene.tx.begin_nested():
            if order.action in member_orders.ACTIONS:
                _excuse(scene, actor, checkin, round_, order)
            else:
                orders.perform(scene, order, checkin)
    except Refusal:
        return False
    return True


def _excuse(scene: Scene, actor: Actor, checkin: CheckIn, round_: Round, order: CheckInOrder) -> None:
    """A bare "skip" is about this round. An absence holds for the topic's other check-ins too."""
    who = Who.acting(actor)
    here = finding.in_topic(scene.tx, actor.chat, round_.thread_id) if order.words else []
    others = [
        each for each in finding.of_member(scene.tx, actor.chat, who.id) if each in here and each != checkin
    ]
    member_orders.perform(scene, actor, [checkin, *others], who, order, round_.day)
