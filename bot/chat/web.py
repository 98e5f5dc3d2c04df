"""/web."""

from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.telegram.text import lines
from scheduler.phrases import Refusal
from storage import web_keys
from storage.web_keys import LIFETIMES, Purpose


def command(scene: Scene) -> None:
    settings, tr = scene.settings, scene.locale.tr
    if not settings.web_listen:
        raise Refusal(
            "The web page is off. Whoever runs this bot can switch it on: set {setting} and restart it.",
            setting="WEB_LISTEN=8090",
        )
    if scene.chat.is_group:
        raise Refusal("Send me /web in a private chat, since the link signs you in.")
    text = lines(
        tr(
            "This link signs you in. It works once, within {span}, so keep it to yourself.",
            span=LIFETIMES[Purpose.LINK],
        ),
        f"{settings.web_address}/enter/{web_keys.issue(scene.tx, scene.chat, Purpose.LINK)}",
    )
    inside = [
        {"text": tr("Open in Telegram"), "web_app": {"url": url}} for url in [settings.mini_app_url] if url
    ]
    scene.send(Message(text, [inside]))
