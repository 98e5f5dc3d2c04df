"""/status."""

from bot.dialogue.scene import Scene
from bot.services import access, budget
from bot.telegram.text import join
from bot.views import status


def command(scene: Scene) -> None:
    tx, settings, locale = scene.tx, scene.settings, scene.locale
    sections = [status.of_chat(budget.chat_usage(tx, scene.chat), settings, scene.zone, tx.now, locale)]
    if access.is_owner(tx, settings, scene.event.sender.id) and not scene.chat.is_group:
        sections.append(status.of_bot(budget.bot_usage(tx), settings, locale))
    scene.say(join("\n\n", sections))
