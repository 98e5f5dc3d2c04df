"""Only the first five mentions in a message notify, so the others are called in further messages.

Telegram does not document this. The figure is from the community's list, tginfo/Telegram-Limits.
"""

import re

from bot.telegram.text import Entity, Text, join, mention, units

MOST_NOTIFIED = 5
USERNAME = re.compile(r"(?<![\w@/])@[A-Za-z]\w{2,31}\b", re.ASCII)


def limited(text: Text) -> Text:
    """The whole text, with the mentions that would notify nobody left as plain names."""
    if not text.entities:
        return text
    surplus = _in_order(text)[MOST_NOTIFIED:]
    return Text(text.plain, tuple(entity for entity in text.entities if entity not in surplus))


def calls(text: Text, *, usernames: bool) -> list[Text]:
    """The messages that notify those whom `text` does not. With `usernames`, those named as @name too."""
    found = _in_order(text)
    people = {_whom(entity): entity for entity in found if usernames or "user" in entity}
    for notified in found[:MOST_NOTIFIED]:
        people.pop(_whom(notified), None)
    names = [
        mention(e["user"]["first_name"], e["user"]["id"]) if "user" in e else e["name"]
        for e in people.values()
    ]
    return [join(", ", names[at : at + MOST_NOTIFIED]) for at in range(0, len(names), MOST_NOTIFIED)]


def _in_order(text: Text) -> list[Entity]:
    """Telegram finds each @name by itself, and counts it among the five."""
    by_id = [entity for entity in text.entities if entity["type"] == "text_mention"]
    by_name = [
        {"offset": units(text.plain[: m.start()]), "name": m[0]} for m in USERNAME.finditer(text.plain)
    ]
    return sorted(by_id + by_name, key=lambda entity: entity["offset"])


def _whom(entity: Entity) -> object:
    return entity["user"]["id"] if "user" in entity else entity["name"].lower()
