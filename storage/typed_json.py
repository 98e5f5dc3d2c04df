"""The column type for JSON. It holds a value of a declared type, and notices a cell that does not."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, Dialect, TypeDecorator

UNREADABLE = (ValueError, TypeError, RecursionError, OverflowError, OSError)


class DamagedCell(Exception):
    """Let it end the transaction: `Database.run` repairs the cell and runs the work again."""

    def __init__(self, kind: Any) -> None:
        super().__init__("a stored value cannot be read")
        self.kind = kind


class TypedJson(TypeDecorator[Any]):
    """Holds any type that pydantic knows: a dataclass, a model, a list of them, a tagged union.

        step: Mapped[Step | None] = mapped_column(TypedJson(Step), default=None)

    A damaged cell becomes NULL, `[]` or `{}`, whichever the column allows, or else `if_damaged`. Where there
    is no such value, or the cell is `essential` to its row, the row is taken out. See `storage.repairs`.
    """

    impl = JSON
    cache_ok = True

    def __init__(self, kind: Any, *, if_damaged: Any = None, essential: bool = False) -> None:
        super().__init__(none_as_null=True)
        self.kind, self.substitute, self.essential = kind, if_damaged, essential

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    def read(self, text: str) -> Any:
        """Raises one of `UNREADABLE` if the text is not a value of this type."""
        return self._adapter.validate_python(json.loads(text))

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.dump_python(value, mode="json", warnings="error")

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Any]:
        # Not `process_result_value`, which would never see text that is not JSON.
        parse = self.impl_instance.result_processor(dialect, coltype)

        def load(cell: Any) -> Any:
            try:
                return None if cell is None else self._adapter.validate_python(parse(cell) if parse else cell)
            except UNREADABLE:
                raise DamagedCell(self.kind) from None

        return load
