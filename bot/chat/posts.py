"""/poll and /post, which both take a schedule, a colon, and what to send."""

import re

from bot.dialogue import questions, reading, scheduling
from bot.dialogue.questions import Answer, Choice, Holding
from bot.dialogue.scene import Scene, row_id
from bot.services import groups
from bot.telegram.events import Event, EventKind
from bot.views import groups as views
from scheduler import jobs, kinds
from scheduler.jobs import Draft
from scheduler.phrases import Refusal
from storage.models import Enclosure, File, Kind

COLON = re.compile(r"(?<!\d)[:：]|[:：](?!\d)|\n")  # not that of "16:00". A line's end serves as one


class WhichChat(Holding):
    """Its choices' values are the ids of chats."""

    kind = "whither"
    event: Event


def command(scene: Scene) -> None:
    event, kind = scene.event, Kind(scene.event.command)
    when, message = _split(scene)
    lacks_colon = not when and reading.is_only_time(scene, " ".join(message.split()[:2]))
    if lacks_colon or not message.strip():
        example = f"/{kind} {scene.locale.tr(views.EXAMPLES[kind])}"
        raise Refusal("Tell me when and what, such as:\n{example}", example=example)
    kinds.KINDS[kind].check_message(jobs.check_message(message))  # before any question is asked
    if not scene.chat.is_group:
        if not ask_which_chat(scene, scene.locale.tr("Where shall it go?")):
            raise Refusal("Send that in a group. {hint}", hint=views.CHANNEL_HINT)
        return
    read = reading.read(scene, f"/remind {when}", event.answers)
    if reading.settle(scene, read):
        assert read.schedule
        file = event.attachment if kind == Kind.POST else None
        picture = Enclosure(files=(File(kind=file.kind, file_id=file.file_id),)) if file else None
        draft = Draft(read.schedule, message, kind, enclosure=picture)
        replacing = scheduling.earlier_version(scene, draft) if event.kind == EventKind.EDIT else None
        scheduling.add(scene, draft, replacing, [*map(scene.locale.tr, read.assumed)], read.others)


def edit(scene: Scene) -> None:
    """An edit that leaves the schedule's words alone must not move "in two hours" or "tomorrow"."""
    if not (made := scheduling.made_by_request(scene)):
        raise Refusal("That edit changed nothing. Send it as a new command.")
    when, message = _split(scene)
    if when == COLON.split(made[0].request_text or "")[0] or not when:
        scheduling.reword(scene, made[0], message)
    else:
        command(scene)


def ask_which_chat(scene: Scene, question: str, *, with_channels: bool = True) -> bool:
    """For a command sent in private. False if the person has no chat to choose."""
    theirs = groups.of_person(scene.tx, scene.settings, scene.chat.telegram_id)
    choices = [Choice(views.label(c), str(c.id)) for c in theirs if with_channels or not c.is_channel]
    if choices:
        questions.ask(scene, WhichChat(event=scene.event), question, choices)
    return bool(choices)


def answer_which_chat(scene: Scene, asked: WhichChat, answer: Answer) -> bool:
    if answer.choice:
        scene.replays.append(asked.event.but(managed_id=row_id(answer.choice)))
    return answer.choice is not None


def _split(scene: Scene) -> tuple[str, str]:
    """Time words anywhere but before the colon belong to the message."""
    when, *rest = COLON.split(scene.event.text, maxsplit=1)
    return (when, rest[0]) if rest and reading.is_only_time(scene, when) else ("", scene.event.text)
