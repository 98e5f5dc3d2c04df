"""/settings and its buttons."""

from bot.chat import timezones
from bot.dialogue.scene import Scene
from bot.i18n.wording import LANGUAGES
from bot.services import preferences, zones
from bot.views import preferences as views
from bot.views.preferences import Open, Preference, SetClock, SetLanguage
from scheduler.phrases import Refusal


def show(scene: Scene) -> None:
    holder = zones.Holder(scene.actor, scene.chat.is_group, scene.settings.default_timezone)
    scene.show(views.overview(scene.chat, zones.current(scene.tx, holder), scene.locale))


def open_(scene: Scene, press: Open) -> None:
    preferences.require_control(scene.actor)
    match press.preference:
        case Preference.ALL:
            show(scene)
        case Preference.LANGUAGE:
            scene.show(views.languages(scene.locale))
        case Preference.ZONE:
            timezones.ask_for_zone(scene, for_group=scene.chat.is_group)


def set_language(scene: Scene, press: SetLanguage) -> None:
    if press.language not in LANGUAGES:
        raise Refusal("That button no longer works.")
    preferences.choose_language(scene.actor, press.language)
    show(scene)


def set_clock(scene: Scene, press: SetClock) -> None:
    preferences.choose_clock(scene.actor, twelve_hour=press.hours == 12)
    show(scene)
