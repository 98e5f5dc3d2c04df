"""A person's row, which is looked for many times in handling one message. Most people have none."""

from sqlalchemy import bindparam, select

from storage.database import Transaction
from storage.models import Person

_FIND = select(Person).filter_by(id=bindparam("person"))


def find(tx: Transaction, person_id: int) -> Person | None:
    # The session itself remembers neither a miss nor a row that nobody holds.
    seen: dict[int, Person | None] = tx.info.setdefault(Person, {})
    if person_id not in seen:
        seen[person_id] = tx.scalar(_FIND, {"person": person_id})
    return seen[person_id] and tx.get(Person, person_id)  # a rollback may have taken it away


def find_or_add(tx: Transaction, person_id: int) -> Person:
    tx.insert_new(Person, [{"id": person_id}])
    tx.info.pop(Person, None)
    return tx.get_one(Person, person_id)
