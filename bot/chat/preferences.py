"""/settings and its buttons."""

from datetime import time
from zoneinfo import ZoneInfo

from bot.chat import groups, timezones
from bot.dialogue import questions, reading
from bot.dialogue.questions import NO, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.dialogue.zones import holder_of
from bot.i18n import locale_of
from bot.i18n.wording import LANGUAGES
from bot.services import preferences, zones
from bot.views import preferences as views
from bot.views.preferences import Open, Preference, SetClock, SetLanguage, SetSchedulers
from scheduler import days_off, members
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import parts

TIMES = time(7), time(8), time(9), time(10), time(12), time(18)
NIGHTS = (time(22), time(7)), (time(23), time(7)), (time(23), time(8))
QUESTIONS = {
    Preference.TIME: Phrase("Which time do you mean when you name only a day? Tap one, or send another."),
    Preference.COUNTRY: Phrase("Whose public holidays count? Send a country, or a region such as DE-BY."),
    Preference.QUIET: Phrase(
        "In quiet hours nudges wait, and results arrive without sound. Reminders still ring."
        " Tap below, or send hours such as 21:30-06:30."
    ),
}


class Prefer(Pending):
    kind = "prefer"
    preference: Preference


def show(scene: Scene) -> None:
    scene.show(views.overview(scene.chat, _zone(scene), locale_of(scene.chat)))


def open_(scene: Scene, press: Open) -> None:
    preferences.require_control(scene.actor)
    match press.preference:
        case Preference.ALL:
            show(scene)
        case Preference.LANGUAGE:
            scene.show(views.languages(scene.locale))
        case Preference.MEMBERS:
            groups.show_members(scene)
        case Preference.ZONE:
            timezones.ask_for_zone(scene, for_group=scene.chat.is_group)
        case wanted:
            text = scene.locale.tr(QUESTIONS[wanted])
            questions.ask(scene, Prefer(preference=wanted), text, _choices(scene, wanted), takes_text=True)


def answer(scene: Scene, asked: Prefer, given: Answer) -> bool:
    words, wanted = given.choice or given.text, asked.preference
    if not given.choice and questions.dismissed(scene, words, Phrase("OK, nothing was changed.")):
        return True
    if wanted == Preference.TIME and (clock := parts.clock(words) or parts.clock(f"{words}:00")):
        preferences.choose_default_time(scene.actor, clock)
    elif wanted == Preference.COUNTRY and given.choice:
        preferences.choose_country(scene.actor, None)
    elif wanted == Preference.COUNTRY and (code := days_off.region(words)):
        preferences.choose_country(scene.actor, code)
    elif wanted == Preference.QUIET and ((hours := parts.hours(words)) or given.choice):
        preferences.choose_quiet_hours(scene.actor, hours, _zone(scene))
    elif questions.has_moved_on(scene, is_request=reading.read(scene, words).is_request):
        return False
    else:
        raise Refusal("I couldn't read that. {question}", question=QUESTIONS.get(wanted, ""))
    show(scene)
    return True


def set_language(scene: Scene, press: SetLanguage) -> None:
    if press.language not in LANGUAGES:
        raise Refusal("That button no longer works.")
    preferences.choose_language(scene.actor, press.language)
    show(scene)


def set_clock(scene: Scene, press: SetClock) -> None:
    preferences.choose_clock(scene.actor, twelve_hour=press.hours == 12)
    show(scene)


def _zone(scene: Scene) -> ZoneInfo | None:
    return zones.current(scene.tx, holder_of(scene, for_group=scene.chat.is_group))


def _choices(scene: Scene, preference: Preference) -> list[Choice]:
    locale = scene.locale
    if preference == Preference.TIME:
        return [Choice(locale.value(clock), f"{clock:%H:%M}") for clock in TIMES]
    if preference == Preference.COUNTRY:
        return [Choice(locale.tr("Follow the time zone"), NO)]
    nights = (Choice(views.hours(start, end, locale), f"{start:%H:%M}-{end:%H:%M}") for start, end in NIGHTS)
    return [*nights, Choice(locale.tr("No quiet hours"), NO)]


def set_schedulers(scene: Scene, press: SetSchedulers) -> None:
    members.restrict_scheduling(scene.actor, to_admins=press.only_admins)
    show(scene)
