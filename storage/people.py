"""A person's row, which is looked for many times in handling one message. Most people have none."""

from storage.database import Transaction
from storage.models import Person


def find(tx: Transaction, person_id: int) -> Person | None:
    # The session itself remembers neither a miss nor a row that nobody holds.
    seen: dict[int, Person | None] = tx.info.setdefault(Person, {})
    if seen.get(person_id, True):
        seen[person_id] = tx.get(Person, person_id)
    return seen[person_id]


def find_or_add(tx: Transaction, person_id: int) -> Person:
    tx.insert_new(Person, [{"id": person_id}])
    tx.info.pop(Person, None)
    return tx.get_one(Person, person_id)
