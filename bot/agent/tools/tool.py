"""What a tool is. A local one works inside the turn's transaction, and a remote one on the network."""

import json
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from bot.agent.calls import RemoteCall, ToolError
from bot.telegram.text import clean_json
from storage.base import Json
from storage.models import Version

# What models put in arguments that they do not use.
UNSET = (None, "", "null", "None")


def _is_unset(value: Any) -> bool:
    is_zero = value == 0 and value is not False
    return is_zero or (value.strip() if isinstance(value, str) else value) in UNSET


class Arguments(BaseModel):
    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _as_models_write_them(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        used = {name: value for name, value in given.items() if not _is_unset(value)}
        if isinstance(action := used.get("action"), str):
            used["action"] = action.strip().lower()
        return used

    @classmethod
    def parse(cls, arguments: str) -> Self:
        try:
            return cls.model_validate(clean_json(json.loads(arguments or "{}")))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors())
            raise ToolError("; ".join(problems)[:600]) from None
        except (ValueError, RecursionError):
            raise ToolError("The arguments must be one JSON object.") from None


@dataclass(frozen=True)
class _Declared:
    name: str
    description: str
    arguments: type[Arguments]

    @cached_property
    def declaration(self) -> Json:
        """Without pydantic's titles and defaults, which every request would pay for."""
        schema = self.arguments.model_json_schema()
        properties = {
            name: {key: value for key, value in about.items() if key in ("type", "enum", "description")}
            for name, about in schema["properties"].items()
        }
        parameters = {"type": "object", "properties": properties, "required": schema.get("required", [])}
        return {"name": self.name, "description": self.description, "parameters": parameters}


@dataclass(frozen=True)
class LocalTool(_Declared):
    use: Callable[[Any, Any], str]  # is given a `Call` and the arguments, and asks `guard` before any change
    is_private: bool = True  # its results may tell of the chat


class OutsideText(NamedTuple):
    text: str
    links: Iterable[str] = ()
    version: Version | None = None
    rest: str = ""  # past the cut, where a watcher still notices changes


@dataclass(frozen=True)
class RemoteTool(_Declared):
    """It is awaited outside any transaction, and its result is outside text."""

    address: Callable[[Any], str]  # where these arguments would be sent
    read: Callable[[RemoteCall, Any], Awaitable[OutsideText]]
    # Only for a tool whose calls may be repeated with no model. Gives None if that version still stands.
    read_again: Callable[[RemoteCall, Any, Version | None], Awaitable[OutsideText | None]] | None = None
    is_web: bool = True  # the model chooses who hears of the call


Tool = LocalTool | RemoteTool
