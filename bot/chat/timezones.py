"""/timezone, a shared location, and the answers to questions about a zone."""

from zoneinfo import ZoneInfo

from bot.dialogue import questions, reading
from bot.dialogue.questions import NO, YES, Answer, Choice, Pending
from bot.dialogue.scene import Fact, Scene, Unknown
from bot.dialogue.zones import Where, ask
from bot.services import zones
from bot.telegram.outbox import Message
from bot.telegram.text import join, lines, shorten
from bot.views import cards
from bot.views import zones as views
from scheduler import jobs
from scheduler.phrases import Phrase, Refusal
from scheduler.places.zones import find_places
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage import chats, open_questions, updates


class Follow(Pending):
    """Whether repeating jobs should follow a change of zone."""

    kind = "follow"
    old: list[str]
    new: str
    for_group: bool = False


def command(scene: Scene) -> None:
    text, for_group = scene.event.text, False
    if (found := cues.find(text, Cue.THE_GROUP)) and found[0].start() == 0:
        text, for_group = text[found[0].end() :].strip(), scene.chat.is_group
    zones.require_control(_holder(scene, for_group=for_group))  # before anything is asked
    if not text:
        ask_for_zone(scene, for_group=for_group)
    elif not _take(scene, text, Where(for_group=for_group)):
        raise _nowhere(text)


def ask_for_zone(scene: Scene, *, for_group: bool) -> None:
    zone = zones.current(scene.tx, _holder(scene, for_group=for_group))
    state = views.state(zone, scene.locale, for_group=for_group)
    ask(scene, Where(for_group=for_group), lines(state, scene.locale.tr(views.HINT)))


def answer_where(scene: Scene, where: Where, answer: Answer) -> bool:
    if answer.choice:
        _set(scene, ZoneInfo(answer.choice), for_group=where.for_group)
        return True
    text = answer.text
    outcome = Phrase("OK, nothing was scheduled.") if where.event else Phrase("OK, nothing was changed.")
    if questions.dismissed(scene, text, outcome) or _take(scene, text, where):
        return True
    is_request = reading.read(scene, text).is_request
    looks_like_a_place = where.event and len(text.split()) <= 2 and not is_request
    if looks_like_a_place or not questions.has_moved_on(scene, is_request=is_request):
        raise _nowhere(text)
    if where.event and not is_request:  # or it would wait unnoticed for ever
        tr = scene.locale.tr
        scene.say(tr("Your request is not scheduled yet. Send /timezone and your city, and it will be."))
    return False


def shared_location(scene: Scene) -> None:
    if not (key := scene.fact(Unknown(Fact.ZONE_OF_LOCATION))):
        raise Refusal("I couldn't find that location's time zone. {hint}", hint=views.HINT)
    if where := Where.of(questions.awaited(scene)):
        _set(scene, ZoneInfo(key), for_group=where.for_group)
    else:  # it may be a place to meet, not where they are
        use = Choice(scene.locale.tr("Use {zone}", zone=ZoneInfo(key)), key)
        questions.ask(scene, Where(), scene.locale.tr("Is this where you are?"), [use])


def answer_follow(scene: Scene, follow: Follow, answer: Answer) -> bool:
    if answer.choice == YES:
        holder = _holder(scene, for_group=follow.for_group)
        moved = zones.move_series(scene.tx, holder, follow.old, ZoneInfo(follow.new))
        entries = [cards.entry(job, scene.tx.now, scene.locale) for job in moved]
        scene.say(join("\n\n", entries) or scene.locale.tr("None are left to move."))
    return answer.choice is not None


def _holder(scene: Scene, *, for_group: bool) -> zones.Holder:
    return zones.Holder(scene.actor, for_group, scene.settings.default_timezone)


def _take(scene: Scene, text: str, where: Where) -> bool:
    places = find_places(text)
    if len(places) == 1:
        _set(scene, places[0].zone, for_group=where.for_group)
    elif places:
        choices = [Choice(place.label, place.zone.key) for place in places]
        questions.ask(scene, where, scene.locale.tr("Which one?"), choices, takes_text=True)
    return bool(places)


def _set(scene: Scene, zone: ZoneInfo, *, for_group: bool) -> None:
    holder = _holder(scene, for_group=for_group)
    _confirm(scene, holder, zones.change(scene.tx, holder, zone), zone)
    _release_requests(scene, holder)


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


def _release_requests(scene: Scene, holder: zones.Holder) -> None:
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
        if question.chat_id == scene.chat.id:
            scene.replays.append(held)
        else:  # through the inbox, to be let in as any other. Telegram's own update ids are positive
            updates.store(scene.tx, [(-question.id, held.chat_id, held.but(was_held=True).stored())])


def _nowhere(text: str) -> Refusal:
    return Refusal("I don't know where “{place}” is. {hint}", place=shorten(text, 60), hint=views.HINT)
