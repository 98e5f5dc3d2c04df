"""Voice notes, which are handled as the text that the model provider hears in them."""

from bot.dialogue.scene import Fact, Scene, Unknown
from bot.services import budget
from scheduler.phrases import Refusal

MOST_MINUTES = 5
TOKENS_PER_SECOND = 10  # what a note counts for in the daily allowances


def transcript(scene: Scene) -> str:
    tx, settings, event = scene.tx, scene.settings, scene.event
    if not settings.has_model:
        raise Refusal("I can't transcribe voice notes without a model provider. Please type it.")
    if event.voice_seconds > MOST_MINUTES * 60:
        raise Refusal(f"I can transcribe up to {MOST_MINUTES} minutes. Please send a shorter note.")
    if (
        budget.used_by_chat(tx, scene.chat) >= settings.daily_tokens_per_chat
        or budget.used_by_all(tx) >= settings.daily_tokens
    ):
        raise Refusal("Today's tokens are used up, so I can't transcribe that. Please type it.")
    if not (heard := scene.fact(Unknown(Fact.SPEECH))):
        raise Refusal("The model provider could not transcribe that voice note. Please type it.")
    budget.spend(tx, scene.chat, None, round(max(event.voice_seconds, 1) * TOKENS_PER_SECOND))
    return f"{event.text} {heard}".strip()  # its caption comes first
