"""Taking members' answers, in the group or in private. No model is involved."""

from sqlalchemy import func, select

from bot.chat import questions
from bot.chat.scene import Scene, Standing, row_id
from bot.gateway.events import Happening
from bot.gateway.text import bold, lines
from bot.standups import commands, digest, prompts, roster, rounds
from scheduler import jobs
from scheduler.jobs import Refusal
from storage import chats
from storage.models import Chat, Kind, Question
from storage.standups import Answer, Round, Standup

MOST_CHARACTERS = 12_000  # for one person in one round
NOTED = "👍"
PRIVATE = "round"  # the kind of question that a deep link asks
OVER = "That round is over."


def reply(scene: Scene, round_id: str) -> bool:
    """A reply to a prompt or a nudge."""
    round_ = scene.tx.get(Round, row_id(round_id))
    if round_ is None:
        raise Refusal(OVER)
    if not (scene.chat.is_group and commands.excuse(scene, round_)):
        _store(scene, round_)
    return True


def edit(scene: Scene) -> bool:
    """False if the edited message is not an answer."""
    if not (answer := _edited(scene)):
        return False
    round_ = scene.tx.get_one(Round, answer.round_id)
    group = _group_of(scene, round_)
    answer.text = scene.event.text or answer.text
    digest.update(scene.tx, group, round_)
    return True


def press(scene: Scene, action: str, round_id: str) -> None:
    round_ = scene.tx.get(Round, row_id(round_id))
    if round_ is None or round_.chat_id != scene.chat.id or (action == "skip" and round_.closed_at):
        raise Refusal(OVER)
    standup = commands.by_job(scene, str(round_.job_id))
    if action == "skip":
        commands.skip(scene, standup, "", round_)
    else:
        commands.perform(scene, "away", "", standup)


def member_left(scene: Scene) -> None:
    for job in jobs.listing(scene.tx, scene.chat, kind=Kind.STANDUP):
        standup = scene.tx.get_one(Standup, job.id)
        roster.leave(standup, scene.event.sender.id)
        rounds.changed(scene.tx, scene.setup, scene.chat, standup)


def is_private_answer(scene: Scene) -> bool:
    """Whether this private message can only reach the functions here."""
    event = scene.event
    if scene.chat.is_group or event.location or event.kind not in (Happening.MESSAGE, Happening.EDIT):
        return False
    if event.kind == Happening.EDIT:
        return _edited(scene) is not None
    if event.command:
        return event.command == "start" and event.text.startswith(prompts.LINK_PREFIX)
    return event.subject.startswith("round:") or bool(
        (asked := questions.awaited(scene)) and asked.kind == PRIVATE
    )


def open_link(scene: Scene) -> bool:
    """Anyone can type such a link, so it shows nothing until Telegram has said that they are a member."""
    if scene.chat.is_group or not scene.event.text.startswith(prompts.LINK_PREFIX):
        return False
    job_id = row_id(scene.event.text.removeprefix(prompts.LINK_PREFIX))
    round_ = scene.tx.scalar(select(Round).filter_by(job_id=job_id).order_by(Round.id.desc()).limit(1))
    if round_ is None:
        raise Refusal("That link is for members of a group with a standup.")
    # In members' own time, tomorrow's round opens while today's may still be waiting for them.
    waiting = scene.tx.scalars(
        select(Round).filter_by(job_id=job_id, closed_at=None).order_by(Round.id.desc())
    )
    round_ = next(
        (r for r in waiting if r.attendance.get(str(scene.event.sender.id), {}).get("asked")), round_
    )
    group = _group_of(scene, round_)
    text = lines(
        bold(f"{digest.title(round_)} in {group.title}"),
        prompts.questions(round_),
        "Your next message is your answer, and appears in the digest. To add more later, reply to this one.",
    )
    questions.ask(scene, PRIVATE, text, takes_text=True, subject=f"round:{round_.id}", round=round_.id)
    return True


def answer_privately(scene: Scene, question: Question, _: str) -> bool:
    if round_ := scene.tx.get(Round, question.payload["round"]):
        _store(scene, round_)
    else:
        scene.say(OVER)
    return True


def _store(scene: Scene, round_: Round) -> None:
    tx, event = scene.tx, scene.event
    group = _group_of(scene, round_)
    if not event.text:
        raise Refusal("I can take text or a voice note as an answer.")
    standup = tx.get(Standup, round_.job_id)
    if standup is None:
        raise Refusal(OVER)
    member = roster.join(tx, standup, event.sender)
    so_far = select(func.sum(func.length(Answer.text))).filter_by(
        round_id=round_.id, person_id=member.person_id
    )
    if (tx.scalar(so_far) or 0) + len(event.text) > MOST_CHARACTERS:
        raise Refusal(
            f"One answer may have {MOST_CHARACTERS:,} characters in all. Edit your earlier messages instead."
        )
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
    questions.stop_waiting(scene)
    digest.update(tx, group, round_)
    rounds.changed(tx, scene.setup, group, standup)
    scene.acknowledgement.reaction = NOTED


def _edited(scene: Scene) -> Answer | None:
    event = scene.event
    return scene.tx.scalar(
        select(Answer).filter_by(
            person_id=event.sender.id, message_id=event.message_id, telegram_chat_id=event.chat_id
        )
    )


def _group_of(scene: Scene, round_: Round) -> Chat:
    if round_.chat_id == scene.chat.id:
        return scene.chat
    group = scene.tx.get_one(Chat, round_.chat_id)
    if scene.standing(group) == Standing.OUTSIDER or group.suspended:
        raise Refusal("That link is for members of a group with a standup.")
    chats.lock_all(scene.tx, [group.id])
    scene.tx.refresh(round_)
    return group
