"""Asking for a time zone. `bot.chat.timezones` takes the answer."""

from bot.dialogue import questions
from bot.dialogue.questions import Holding
from bot.dialogue.scene import Scene
from bot.telegram.text import Text
from bot.views.zones import location_keyboard


class Where(Holding):
    """Its choices' values are zones' keys."""

    kind = "zone"
    is_common = True
    for_group: bool = False


def ask(scene: Scene, where: Where, text: Text | str) -> None:
    keyboard = None if scene.chat.is_group else location_keyboard(scene.locale)
    questions.ask(scene, where, text, takes_text=True, keyboard=keyboard)


def ask_first(scene: Scene) -> None:
    """The event is handled again once the zone is known."""
    text = scene.locale.tr("Which city are you in? Telegram doesn't tell me your time zone.")
    ask(scene, Where(event=scene.event), text)
