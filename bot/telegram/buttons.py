"""Buttons that carry values. Their data is a verb and the fields in order, such as "job:pause:12"."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from storage.base import Json

RowId = Annotated[int, Field(ge=0, lt=2**63)]


class Press(BaseModel):
    """What a tap asks for. Anyone can forge one, so its handler checks who may.

    Buttons stay in chats for good: never change a verb or reorder fields, and give a new field a default.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)
    verb: ClassVar[str]

    def button(self, label: str) -> Json:
        values = [str(value) for value in vars(self).values() if value is not None]
        return {"text": label, "callback_data": ":".join([self.verb, *values])}


def parse(data: str, kinds: Iterable[type[Press]]) -> Press | None:
    verb, *values = data.split(":")
    for kind in kinds:
        if kind.verb == verb and len(values) <= len(kind.model_fields):
            try:
                return kind.model_validate(dict(zip(kind.model_fields, values, strict=False)))
            except ValueError:
                continue
    return None


def in_rows(buttons: list[Json], across: int) -> list[list[Json]]:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]
