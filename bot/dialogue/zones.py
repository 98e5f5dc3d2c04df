"""Asking for a time zone, and changing it. `bot.chat.timezones` takes the answers."""

from zoneinfo import ZoneInfo

from bot.dialogue import questions
from bot.dialogue.questions import NO, YES, Choice, Holding, Pending
from bot.dialogue.scene import Scene
from bot.services import zones
from bot.telegram.outbox import Message
from bot.telegram.text import Text, lines
from bot.views import zones as views
from scheduler import jobs
from storage import chats, open_questions, updates


class Where(Holding):
    """Its choices' values are zones' keys."""

    kind = "zone"
    is_common = True
    for_group: bool = False


class Follow(Pending):
    """Whether repeating jobs should follow a change of zone."""

    kind = "follow"
    old: list[str]
    new: str
    for_group: bool = False


def ask(scene: Scene, where: Where, text: Text | str) -> None:
    keyboard = None if scene.chat.is_group else views.location_keyboard(scene.locale)
    questions.ask(scene, where, text, takes_text=True, keyboard=keyboard)


def ask_first(scene: Scene) -> None:
    """The event is handled again once the zone is known."""
    text = scene.locale.tr("Which city are you in? Telegram doesn't tell me your time zone.")
    ask(scene, Where(event=scene.event), text)


def holder_of(scene: Scene, *, for_group: bool) -> zones.Holder:
    return zones.Holder(scene.actor, for_group, scene.settings.default_timezone)


def change(scene: Scene, zone: ZoneInfo, *, for_group: bool, in_a_turn: bool = False) -> None:
    """A turn of the model's replays nothing, so what waited for the zone then goes through the inbox."""
    holder = holder_of(scene, for_group=for_group)
    _confirm(scene, holder, zones.change(scene.tx, holder, zone), zone)
    _release_requests(scene, holder, in_a_turn=in_a_turn)


def _confirm(scene: Scene, holder: zones.Holder, old: ZoneInfo | None, zone: ZoneInfo) -> None:
    locale, for_group = scene.locale, holder.person_id is None
    left = {old.key} if old else set()
    # A second change replaces the unanswered question about the first.
    for question, follow in questions.of_kind(scene, Follow):
        if follow.for_group == for_group:
            left.update(follow.old)
            questions.close(scene, question)
    text = views.changed(zone, scene.tx.now, locale, for_group=for_group)
    if series := zones.series_in(scene.tx, holder, left - {zone.key}):
        keys = sorted({jobs.schedule_of(job).zone.key for job in series})
        questions.ask(
            scene,
            Follow(old=keys, new=zone.key, for_group=for_group),
            lines(text, views.offer_to_move(len(series), keys, zone, locale)),
            [Choice(locale.tr("Move them"), YES), Choice(locale.tr("Leave them"), NO)],
        )
    else:
        scene.send(Message(text, keyboard=None if scene.chat.is_group else {"remove_keyboard": True}))


def _release_requests(scene: Scene, holder: zones.Holder, *, in_a_turn: bool) -> None:
    """Handles the requests that waited for this zone, in any chat. One that was sent again counts once."""
    theirs = {"person_id": holder.person_id} if holder.person_id else {"chat_id": scene.chat.id}
    waiting = {}
    for question in open_questions.matching(scene.tx, kind=Where.kind, **theirs):
        if held := (Where.of(question) or Where()).event:
            waiting[question.chat_id, held.sender, held.text, held.answers, held.quote] = question, held
        if held or question.person_id == scene.event.sender.id:
            chats.lock_all(scene.tx, [question.chat_id])
            questions.close(scene, question)
    for question, held in waiting.values():
        if question.chat_id == scene.chat.id and not in_a_turn:
            scene.replays.append(held)
        else:  # through the inbox, to be let in as any other. Telegram's own update ids are positive
            updates.store(scene.tx, [(-question.id, held.chat_id, held.but(was_held=True).stored())])
