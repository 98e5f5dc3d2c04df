"""/stop, which ends the answer that is being worked on. Scheduled runs are not its concern."""

from bot.dialogue.scene import Scene
from bot.telegram.events import Event
from scheduler.phrases import Refusal
from storage import turns


def stop(scene: Scene) -> None:
    if not (turn := turns.first_spoken(scene.tx, scene.chat.id, scene.event.thread_id)):
        raise Refusal("I am not working on an answer. /jobs stops what is scheduled.")
    if Event.model_validate(turn.event).sender.id != scene.event.sender.id and not scene.is_admin:
        raise Refusal("Only whoever asked, or an admin, can stop that answer.")
    turns.withdraw(scene.tx, turn)
    scene.say(scene.locale.tr("Stopped. Whatever was done already stays done."))
