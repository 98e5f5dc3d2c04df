"""/start and /help."""

from bot.dialogue.scene import Scene
from bot.telegram.text import Text, join
from bot.views import guide


def greet(scene: Scene) -> None:
    """A person who unblocks the bot is about to send /start, so only a group is greeted."""
    if scene.chat.is_group:
        start(scene)


def start(scene: Scene) -> None:
    more = scene.locale.tr("/jobs shows what is scheduled. /help has more.")
    scene.say(join("\n\n", [*_examples(scene), more]))


def help_(scene: Scene) -> None:
    manual = guide.manual(scene.locale, has_model=scene.settings.has_model)
    scene.say(join("\n\n", [*_examples(scene), *manual]))


def _examples(scene: Scene) -> list[Text]:
    setup, has_model = scene.setup, scene.settings.has_model
    if not scene.chat.is_group:
        return guide.private_examples(scene.locale, has_model=has_model)
    return guide.group_examples(
        setup.username, scene.locale, has_model=has_model, hears_everything=setup.hears_everything
    )
