"""Taking members' answers, in the group or in private. No model is involved."""

from sqlalchemy import func, select

from bot.chat import requests
from bot.chat.standups import attendance, commands, digest, phrases, private, prompts, roster, rounds
from bot.dialogue import questions
from bot.dialogue.scene import Scene, row_id
from bot.telegram.events import EventKind
from bot.telegram.text import bold, lines
from scheduler.phrases import Refusal
from storage import chats
from storage.models import Chat, JobState, Question
from storage.standups import Answer, Round, Standup

MOST_CHARACTERS = 12_000  # for one person in one round
NOTED = "👍"
OVER = "That round is over."
NOT_AN_ANSWER = "I only take your standup answers here. If that was one, send it as a reply to the questions."
MEMBERS_ONLY = "That is for members of a group with a standup."


def implied_subject(scene: Scene) -> str:
    """For an answer that is no reply to the bot: one to an earlier answer, or one that follows the link."""
    event, round_ = scene.event, None
    if event.command:
        return ""
    if event.quote:
        earlier = private.answer_in(scene, event.quote.message_id)
        round_ = scene.tx.get(Round, earlier.round_id) if earlier else None
    elif event.kind == EventKind.MESSAGE and not scene.chat.is_group:
        round_ = private.awaited_round(scene)
    return str(prompts.subject(round_)) if round_ else ""


def reply(scene: Scene, round_id: str) -> bool:
    """A reply to a prompt or a nudge, or a message with an `implied_subject`."""
    event = scene.event
    if not scene.chat.is_group and not (event.quote and event.quote.from_bot):
        # What was said in private and may be about something else must not reach the group.
        if questions.dismissed(scene, event.text, "that was not added to the digest"):
            questions.stop_waiting(scene)
            return True
        if requests.read_message(scene).is_request:
            if private.is_guest(scene):
                raise Refusal(NOT_AN_ANSWER)
            questions.stop_waiting(scene)
            _offer(
                scene,
                "That reads as a request to me, so it is not in the standup's digest.",
                row_id(round_id),
            )
            scene.event = event.but(subject="")
            return False
    _take(scene, _entered(scene, scene.tx.get(Round, row_id(round_id))))
    return True


def reply_to_digest(scene: Scene, round_id: str) -> bool:
    """From someone who has not answered, it may be a late answer or only a remark, so they are asked."""
    event, round_ = scene.event, scene.tx.get(Round, row_id(round_id))
    if not round_ or str(event.sender.id) not in round_.attendance or not event.text or "?" in event.text:
        return False
    if scene.tx.scalar(select(Answer.id).filter_by(round_id=round_.id, person_id=event.sender.id)):
        return False
    _offer(scene, "Is that your answer?", round_.id)
    return True


def _offer(scene: Scene, text: str, round_id: int) -> None:
    questions.ask(
        scene, private.QUESTION, text, ["Add it to the digest"], event=scene.event.stored(), round=round_id
    )


def edit(scene: Scene) -> bool:
    """False if the edited message is not an answer."""
    if not (answer := private.answer_in(scene, scene.event.message_id)):
        topic, _, round_id = scene.event.subject.partition(":")  # it was an excuse, such as "skip"
        return topic == "round" and not scene.event.command and reply(scene, round_id)
    round_ = _entered(scene, scene.tx.get(Round, answer.round_id))
    _check_length(scene, round_, len(scene.event.text) - len(answer.text))
    answer.text = scene.event.text
    digest.update(scene.tx, scene.tx.get_one(Chat, round_.chat_id), round_)
    return True


def press(scene: Scene, action: str, round_id: str) -> None:
    """Skip today, or Away."""
    round_ = scene.tx.get(Round, row_id(round_id))
    if round_ is None or round_.chat_id != scene.chat.id or (action == "skip" and round_.closed_at):
        raise Refusal(OVER)
    standup = commands.by_job(scene, str(round_.job_id))
    if action == "skip":
        attendance.skip(scene, standup, round_.day)
    else:
        commands.perform(scene, "away", "", standup)


def is_private_answer(scene: Scene) -> bool:
    """Whether this is a member's private message that can only reach the functions here."""
    round_ = None if scene.chat.is_group else private.round_meant(scene)
    return round_ is not None and private.may_answer(scene, round_)


def open_link(scene: Scene) -> bool:
    """False if this /start is not a standup's link."""
    if scene.chat.is_group or not scene.event.text.startswith(prompts.LINK_PREFIX):
        return False
    round_ = private.linked_round(scene)
    if round_ is None or not private.may_answer(scene, round_):
        raise Refusal(MEMBERS_ONLY)
    text = lines(
        bold(f"{prompts.title(round_)} in {_standup_of(scene, round_).job.chat.title}"),
        prompts.numbered(round_.questions),
        "What you write here now goes into the group's digest as your answer. /cancel stops that."
        if private.is_guest(scene)
        else "Your next message goes into the group's digest as your answer. To add more, reply to this one.",
    )
    questions.ask(
        scene, private.QUESTION, text, takes_text=True, subject=prompts.subject(round_), round=round_.id
    )
    return True


def answer_late(scene: Scene, question: Question, text: str) -> bool:
    """Takes only a tap. Words that a link waits for come to `reply`."""
    if is_tap := scene.event.kind == EventKind.PRESS:
        as_reply = {"subject": f"round:{question.payload['round']}", "quote": scene.event.quote}
        scene.replays.append(questions.waiting_event(question).but(**as_reply))
    return is_tap


def _entered(scene: Scene, round_: Round | None) -> Round:
    """The round, once the speaker is known to belong to its group and that group is locked."""
    if round_ and round_.chat_id != scene.chat.id:
        if not private.may_answer(scene, round_):
            raise Refusal(MEMBERS_ONLY)
        chats.lock_all(scene.tx, [round_.chat_id])
        round_ = scene.tx.get(Round, round_.id, populate_existing=True)
    if round_ is None:
        raise Refusal(OVER)
    return round_


def _standup_of(scene: Scene, round_: Round) -> Standup:
    standup = scene.tx.get(Standup, round_.job_id)
    if standup is None or standup.job.state == JobState.REMOVED:
        raise Refusal("That standup has been deleted.")
    return standup


def _take(scene: Scene, round_: Round) -> None:
    standup = _standup_of(scene, round_)
    if not scene.event.text:
        raise Refusal("I can take text or a voice note as an answer.")
    if not _taken_as_excuse(scene, standup, round_):
        _store(scene, standup, round_)
    if not private.is_guest(scene):  # a guest's further messages can only be more of the answer
        questions.stop_waiting(scene)


def _taken_as_excuse(scene: Scene, standup: Standup, round_: Round) -> bool:
    """Words such as "off until Monday". If they cannot be acted on, they were an answer after all."""
    if not (excuse := phrases.excuse_in(scene.event.text)):
        return False
    action, words = excuse
    try:
        with scene.tx.begin_nested():
            if action == "skip":
                attendance.skip(scene, standup, round_.day)
            elif action == "away":
                attendance.away(scene, standup, words)
            else:
                commands.perform(scene, action, words, standup)
    except Refusal:
        return False
    return True


def _store(scene: Scene, standup: Standup, round_: Round) -> None:
    tx, event, group = scene.tx, scene.event, standup.job.chat
    member = roster.join(tx, standup, event.sender)
    _check_length(scene, round_, len(event.text))
    tx.add(
        Answer(
            round_id=round_.id,
            person_id=member.person_id,
            name=member.name,
            text=event.text,
            telegram_chat_id=event.chat_id,
            message_id=event.message_id or 0,
            sent_at=event.sent_at,
        )
    )
    digest.update(tx, group, round_)
    rounds.changed(tx, scene.setup, group, standup)
    scene.acknowledgement.reaction = NOTED


def _check_length(scene: Scene, round_: Round, added: int) -> None:
    total = select(func.sum(func.length(Answer.text)))
    so_far = scene.tx.scalar(total.filter_by(round_id=round_.id, person_id=scene.event.sender.id)) or 0
    if so_far + added > MOST_CHARACTERS:
        raise Refusal(f"That was not kept: one answer may have {MOST_CHARACTERS:,} characters in all.")
