"""/timezone, a shared location, and the answers to questions about a zone."""

from zoneinfo import ZoneInfo

from bot.dialogue import questions, reading
from bot.dialogue.questions import YES, Answer, Choice
from bot.dialogue.scene import Fact, Scene, Unknown
from bot.dialogue.zones import Follow, Where, ask, change, holder_of
from bot.services import zones
from bot.telegram.text import join, lines
from bot.views import cards
from bot.views import zones as views
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues, parts
from scheduler.reader.cues import Cue


def command(scene: Scene) -> None:
    text, for_group = scene.event.text, False
    if (found := cues.find(text, Cue.THE_GROUP)) and found[0].start() == 0:
        text, for_group = text[found[0].end() :].strip(), scene.chat.is_group
    zones.require_control(holder_of(scene, for_group=for_group))  # before anything is asked
    if not text:
        ask_for_zone(scene, for_group=for_group)
    elif not _take(scene, text, Where(for_group=for_group)):
        raise Refusal(views.nowhere(text))


def ask_for_zone(scene: Scene, *, for_group: bool) -> None:
    zone = zones.current(scene.tx, holder_of(scene, for_group=for_group))
    state = views.state(zone, scene.locale, for_group=for_group)
    ask(scene, Where(for_group=for_group), lines(state, scene.locale.tr(views.HINT)))


def answer_where(scene: Scene, where: Where, answer: Answer) -> bool:
    if answer.choice:
        change(scene, ZoneInfo(answer.choice), for_group=where.for_group)
        return True
    text = answer.text
    outcome = Phrase("OK, nothing was scheduled.") if where.event else Phrase("OK, nothing was changed.")
    if questions.dismissed(scene, text, outcome) or _take(scene, text, where):
        return True
    is_request = reading.read(scene, text).is_request
    looks_like_a_place = where.event and len(text.split()) <= 2 and not is_request
    if looks_like_a_place or not questions.has_moved_on(scene, is_request=is_request):
        raise Refusal(views.nowhere(text))
    if where.event and not is_request:  # tell them that the request still waits
        tr = scene.locale.tr
        scene.say(tr("Your request is not scheduled yet. Send /timezone and your city, and it will be."))
    return False


def shared_location(scene: Scene) -> None:
    if not (key := scene.fact(Unknown(Fact.ZONE_OF_LOCATION))):
        raise Refusal("I couldn't find that location's time zone. {hint}", hint=views.HINT)
    if where := Where.of(questions.awaited(scene)):
        change(scene, ZoneInfo(key), for_group=where.for_group)
    else:  # it may be a place to meet, not where they are
        use = Choice(scene.locale.tr("Use {zone}", zone=ZoneInfo(key)), key)
        questions.ask(scene, Where(), scene.locale.tr("Is this where you are?"), [use])


def answer_follow(scene: Scene, follow: Follow, answer: Answer) -> bool:
    if answer.choice == YES:
        holder = holder_of(scene, for_group=follow.for_group)
        moved = zones.move_series(scene.tx, holder, follow.old, ZoneInfo(follow.new))
        entries = [cards.entry(job, scene.tx.now, scene.locale) for job in moved]
        scene.say(join("\n\n", entries) or scene.locale.tr("None are left to move."))
    elif answer.choice and answer.text:
        scene.acknowledgement.reaction = "👌"
    return answer.choice is not None


def _take(scene: Scene, text: str, where: Where) -> bool:
    places = parts.places(text)
    if len(places) == 1:
        change(scene, places[0].zone, for_group=where.for_group)
    elif places:
        choices = [Choice(place.label, place.zone.key) for place in places]
        questions.ask(scene, where, scene.locale.tr("Which one?"), choices, takes_text=True)
    return bool(places)
