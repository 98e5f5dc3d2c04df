"""Voice notes, which are handled as the text that the model provider hears in them."""

from datetime import timedelta
from enum import StrEnum, auto

from pydantic import BaseModel

from bot.dialogue.scene import Fact, Scene, Unknown
from bot.services import budget
from scheduler.phrases import Phrase, Refusal

LONGEST = timedelta(minutes=5)
TOKENS_PER_SECOND = 10  # what a note counts for in the daily allowances


class Obstacle(StrEnum):
    DOWNLOAD = auto()
    OWN_SERVER = auto()  # a self-hosted Bot API server, which serves no files
    PROVIDER = auto()


class Speech(BaseModel, frozen=True):
    text: str = ""
    obstacle: Obstacle | None = None


WHY_NOT = {
    Obstacle.DOWNLOAD: Phrase("I could not get that voice note from Telegram. Please type it."),
    Obstacle.OWN_SERVER: Phrase(
        "I cannot get voice notes from this bot's own Telegram server until its operator shares that server's"
        " files with me. Please type it."
    ),
    Obstacle.PROVIDER: Phrase("The model provider could not transcribe that voice note. Please type it."),
    None: Phrase("I heard no words in that voice note. Please type it."),
}


def transcript(scene: Scene) -> str:
    tx, settings, event = scene.tx, scene.settings, scene.event
    if not settings.has_model:
        raise Refusal("I can't transcribe voice notes without a model provider. Please type it.")
    if event.voice_seconds > LONGEST.total_seconds():
        raise Refusal("I can transcribe up to {length}. Please send a shorter note.", length=LONGEST)
    member_id = None if scene.is_admin else event.sender.id or 0
    if (
        budget.shortage(tx, settings, scene.chat, member_id)
        or budget.used_by_all(tx) >= settings.daily_tokens
    ):
        raise Refusal("Today's tokens are used up, so I can't transcribe that. Please type it.")
    heard = Speech.model_validate_json(scene.fact(Unknown(Fact.SPEECH)))
    if not heard.text:
        raise Refusal(WHY_NOT[heard.obstacle])
    budget.spend(tx, scene.chat, member_id, None, round(max(event.voice_seconds, 1) * TOKENS_PER_SECOND))
    return f"{event.text} {heard.text}".strip()  # its caption comes first
