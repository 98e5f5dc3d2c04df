"""Taking members' answers, in the group or in private. No model is involved."""

from sqlalchemy import func, select

from bot.chat import questions
from bot.chat.scene import Scene, row_id
from bot.gateway.text import bold, lines
from bot.standups import attendance, commands, digest, phrases, private, prompts, roster, rounds
from scheduler.jobs import Refusal
from storage import chats
from storage.models import Chat, JobState, Question
from storage.standups import Answer, Round, Standup

MOST_CHARACTERS = 12_000  # for one person in one round
NOTED = "👍"
OVER = "That round is over."
MEMBERS_ONLY = "That is for members of a group with a standup."


def reply(scene: Scene, round_id: str) -> bool:
    """A reply to a prompt or a nudge."""
    _take(scene, _entered(scene, scene.tx.get(Round, row_id(round_id))))
    return True


def edit(scene: Scene) -> bool:
    """False if the edited message is not an answer."""
    if not (answer := private.edited_answer(scene)):
        return False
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
        "Your next message goes into the group's digest as your answer. To add more, reply to this one.",
    )
    questions.ask(
        scene, private.QUESTION, text, takes_text=True, subject=prompts.subject(round_), round=round_.id
    )
    return True


def answer_privately(scene: Scene, question: Question, _: str) -> bool:
    return private.awaits_answer(scene, question) and reply(scene, str(question.payload["round"]))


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
