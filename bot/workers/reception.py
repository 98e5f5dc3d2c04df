"""Every event's way in, within the transaction that marks it as handled.

This decides whether an event is acted on, and sees that a failure changes nothing. `router` says how.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.chat import access, groups, keeping, voice
from bot.chat.standups import answers, commands, private
from bot.dialogue.scene import Acknowledgement, Scene, Setup, Unknown
from bot.services import preferences, reachability
from bot.services.access import welcome_back
from bot.telegram import outbox
from bot.telegram.events import Event, EventKind
from bot.views import delivery as views
from bot.workers import router
from scheduler.jobs import shares
from scheduler.phrases import Refusal
from storage import chats, deliveries, speakers, wordings
from storage.database import Transaction, is_transient
from storage.models import About, Access, Subject, Suspension

log = logging.getLogger(__name__)

MOST_BACKLOG = 200  # answers that one chat may be waiting for
MOST_MEMBERS_BACKLOG = 50  # of those, one member of a group
FLOOD_NOTICE_GAP = timedelta(minutes=5)


def handle(tx: Transaction, setup: Setup, event: Event) -> Acknowledgement:
    scene = Scene(tx, setup, chats.lock(tx, event.chat_id), event)
    has_moved = scene.chat.telegram_id != event.chat_id
    match event.kind:
        case EventKind.MESSAGE | EventKind.PRESS if has_moved:
            _receive(replace(scene, event=event.carried_to(scene.chat.telegram_id)))
        case _ if has_moved:
            pass  # news of a group that no longer exists
        case EventKind.MOVED:
            _follow_group(scene)
        case EventKind.BOT_REMOVED:
            reachability.suspend(tx, scene.chat, Suspension.UNREACHABLE)
        case EventKind.MEMBER_LEFT:
            speakers.forget(tx, scene.chat, event.sender.id or 0)
            commands.left_group(scene)
            groups.member_left(scene)
        case EventKind.BOT_ADDED | EventKind.POSTER_ADDED if event.is_channel:
            groups.joined_channel(scene)
        case _:
            _receive(scene)
    return scene.acknowledgement


def _follow_group(scene: Scene) -> None:
    assert scene.event.new_chat_id
    chats.move(scene.tx, scene.chat, scene.event.new_chat_id)
    welcome_back(scene.tx, scene.settings, scene.chat)


def _receive(scene: Scene) -> None:
    scene.chat.title = scene.event.title
    preferences.follow_app(scene.chat, scene.event.sender.language_code)
    if not scene.chat.is_group:
        scene.chat.username = scene.event.sender.username
    if not _says_something_new(scene):
        return
    scene.event = scene.event.but(subject=scene.event.subject or _subject(scene))
    scene.event = scene.event.but(managed_id=scene.event.managed_id or groups.managed_id(scene))
    if (scene.event.is_overheard or _is_stopped(scene)) and not _answers_a_round(scene):
        return
    # A tap or a standup answer adds no message to the queue, so a flood does not shut those out.
    if scene.event.kind == EventKind.PRESS or _answers_a_round(scene) or not _is_flooded(scene):
        _guarded(scene, _admit)
    else:
        _say_flooded(scene)


def _says_something_new(scene: Scene) -> bool:
    """False for an edit that changes nothing, which is how Telegram reports a reaction to an old message."""
    event = scene.event
    if not event.message_id or event.was_held:
        return True
    wording = (scene.chat.id, event.message_id, event.command, event.text)
    if event.kind == EventKind.EDIT:
        return wordings.note_edit(scene.tx, *wording)
    wordings.note(scene.tx, *wording)
    return True


def _admit(scene: Scene) -> None:
    # A group's member may answer its standup in private without being allowed anything else.
    is_guest = scene.chat.access != Access.REVOKED and private.is_answer(scene)
    if is_guest or access.admit(scene):
        welcome_back(scene.tx, scene.settings, scene.chat)
        if scene.chat.is_group and scene.event.sender.id and scene.event.kind != EventKind.EDIT:
            speakers.hear(scene.tx, scene.chat, scene.event.sender.id)
        _guarded(replace(scene, replays=[]), _transcribe_and_route)


def _transcribe_and_route(scene: Scene) -> None:
    if scene.event.voice_id and not keeping.is_kept_as_audio(scene):
        # Someone else's note may be wanted back. One's own is only a way to type.
        note = scene.event.attachment if scene.event.forwarded_at else None
        scene.event = scene.event.but(text=voice.transcript(scene), voice_id=None, attachment=note)
        if not (scene.chat.is_group and _answers_a_round(scene)):
            scene.say(f"🎤 {scene.event.text}")
    _guarded(replace(scene, replays=[]), router.route)


def _guarded(scene: Scene, handler: Callable[[Scene], None]) -> None:
    """A handler that refuses or fails changes nothing, and the person is told."""
    try:
        with scene.tx.begin_nested():
            handler(scene)
    except Refusal as refusal:
        _decline(scene, scene.locale.tr(refusal.phrase))
    except Exception as error:
        if isinstance(error, Unknown) or is_transient(error):
            raise
        log.exception("handler failed chat=%s", scene.chat.id)
        _decline(scene, scene.locale.tr("Something went wrong on my side, and nothing was changed."))
    else:
        for waiting in scene.replays:
            event = waiting.but(chat_id=scene.event.chat_id, facts=waiting.facts | scene.event.facts)
            _guarded(replace(scene, event=event, replays=[]), router.route)


def _decline(scene: Scene, reason: str) -> None:
    if scene.event.kind != EventKind.PRESS and _is_flooded(scene):
        _say_flooded(scene)
    elif scene.replied_to(About.JOB) and not scene.event.managed_id:  # a second try may be a reply to this
        scene.say(reason, subject=scene.event.subject)
    else:
        scene.tell(reason)


def _subject(scene: Scene) -> Subject | None:
    """What the bot's message was about, if the event is a reply to one, or else the round that it answers."""
    quote = scene.event.quote
    if scene.event.kind == EventKind.PRESS:
        return None
    if not (quote and quote.from_bot):
        return answers.implied_subject(scene)
    row = deliveries.shown_as(scene.tx, scene.chat, quote.message_id, quote.text)
    return row.subject if row else None


def _answers_a_round(scene: Scene) -> bool:
    return bool(scene.replied_to(About.ROUND))


def _is_stopped(scene: Scene) -> bool:
    """A member whom an admin has stopped is ignored, since refusing each message would be noise too."""
    is_message = scene.chat.is_group and scene.event.kind in (EventKind.MESSAGE, EventKind.EDIT)
    return (
        is_message and shares.is_stopped(scene.tx, scene.chat, scene.event.sender.id) and not scene.is_admin
    )


def _is_flooded(scene: Scene) -> bool:
    waiting, own = chats.backlog(scene.tx, scene.chat, scene.event.sender.id or 0)
    return waiting >= MOST_BACKLOG or (scene.chat.is_group and own >= MOST_MEMBERS_BACKLOG)


def _say_flooded(scene: Scene) -> None:
    tx, chat, event = scene.tx, scene.chat, scene.event
    if chats.first_notice(tx, chat, "flood", tx.now + FLOOD_NOTICE_GAP):
        log.warning("flood chat=%s", chat.id)
        message = views.flooded(event.message_id, scene.locale)
        outbox.put(tx, chat, event.thread_id, message, asker_id=event.sender.id)
