"""Who takes part. A bot cannot list a group's members, so they join."""

from bot.telegram.events import Sender
from bot.telegram.text import shorten
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.standups import Member, Standup

MOST_MEMBERS = 2000
NAME_LENGTH = 40


def name_of(sender: Sender) -> str:
    # With its "@", a name could ping someone from a list that must ping nobody.
    return shorten(sender.name.replace("@", ""), NAME_LENGTH) or "Someone"


def join(tx: Transaction, standup: Standup, sender: Sender) -> Member:
    """Returns the sender's place on the roster, making it if they have none."""
    if not (member := _find(standup, sender)):
        if len(standup.members) >= MOST_MEMBERS:
            raise Refusal(f"This standup is full, at {MOST_MEMBERS:,} members.")
        member = Member(job_id=standup.job_id, person_id=_id_of(sender), name="", joined_at=tx.now)
        standup.members.append(member)
    member.name = name_of(sender)
    return member


def leave(standup: Standup, sender: Sender) -> None:
    if member := _find(standup, sender):
        standup.members.remove(member)


def _find(standup: Standup, sender: Sender) -> Member | None:
    person_id = _id_of(sender)
    return next((member for member in standup.members if member.person_id == person_id), None)


def _id_of(sender: Sender) -> int:
    if sender.id is None:
        raise Refusal(
            "You are posting anonymously, so I can't tell who you are. Use the buttons, or post as yourself."
        )
    return sender.id
