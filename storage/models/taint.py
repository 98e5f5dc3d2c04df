"""The mark on text that came from outside, or was written with such text in view."""

from typing import Any

from pydantic import BaseModel, model_validator

from storage.typed_json import TypedJson


class Taint(BaseModel, frozen=True):
    """Text with a taint may carry orders for a model. Other text has None."""

    is_private: bool = True  # it may also hold what the web must not learn, such as a remembered fact

    @model_validator(mode="before")
    @classmethod
    def _as_once_stored(cls, given: Any) -> Any:
        return {} if isinstance(given, list) else given

    @staticmethod
    def merged(*taints: "Taint | None") -> "Taint | None":
        return Taint(is_private=any(taint.is_private for taint in taints if taint)) if any(taints) else None


# A damaged cell must not become NULL, which would make its text trusted.
TAINT = TypedJson(Taint, if_damaged=Taint())
