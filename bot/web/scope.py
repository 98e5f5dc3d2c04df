"""Which of a person's chats a page is about."""

from dataclasses import dataclass

from bot.web.visit import Visit
from scheduler import reminders
from scheduler.actor import Actor
from storage.models import Job, Run


@dataclass(frozen=True)
class Scope:
    actors: dict[int, Actor]  # by chat, the private one first
    chosen: Actor | None

    @classmethod
    def of(cls, visit: Visit) -> "Scope":
        actors = {actor.chat.id: actor for actor in visit.actors()}
        return cls(actors, actors.get(visit.number("chat")))

    @property
    def shown(self) -> list[Actor]:
        return [self.chosen] if self.chosen else list(self.actors.values())

    def has(self, source: Job | Run) -> bool:
        """What is for other members is left out until their group is chosen."""
        actor = self.actors[source.chat_id]
        return bool(self.chosen) or not actor.chat.is_group or reminders.concerns(actor, source)

    def group_of(self, source: Job | Run) -> str:
        chat = self.actors[source.chat_id].chat
        return chat.title if chat.is_group else ""
