"""What a tool is, and what it is given."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from bot.agent import intent, trust
from bot.agent.model import cleaned
from bot.agent.transcript import Deed, Transcript
from bot.dialogue.scene import Scene
from scheduler.phrases import Refusal
from storage.base import Json
from storage.models import Run

SEEN = "The user has been shown this; do not repeat it."
# What models put in arguments that they do not use.
UNSET = (None, "", "null", "None")


def _is_unset(value: Any) -> bool:
    is_zero = value == 0 and value is not False
    return is_zero or (value.strip() if isinstance(value, str) else value) in UNSET


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)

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
            return cls.model_validate(cleaned(json.loads(arguments or "{}")))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors())
            raise Refusal("; ".join(problems)[:600]) from None
        except (ValueError, RecursionError):
            raise Refusal("The arguments must be one JSON object.") from None


class NeedsTap(Exception):
    """The call may go ahead only if the person agrees to this description of it."""


@dataclass
class Call:
    """One use of a tool, inside the transaction that will record its result."""

    scene: Scene
    transcript: Transcript
    run: Run | None = None
    is_whole_answer: bool = False  # no other call has a share in the request, and no page has a say
    is_tapped: bool = False

    @property
    def is_held_to_the_sentence(self) -> bool:
        """A model whose time was corrected may try another, for what is still one request."""
        return self.is_whole_answer or self.transcript.did(Deed.CORRECTED)

    def confirm(self, description: str, *, spelt_out: bool, is_odd: bool = False) -> None:
        """Comes before any change.

        `spelt_out`: the message asks for just this. `is_odd`: it seems to ask for another thing.
        """
        if not self.is_tapped and (is_odd or trust.needs_tap(self.transcript.outside, spelt_out=spelt_out)):
            raise NeedsTap(description)

    def in_own_words(self, text: str) -> bool:
        return intent.is_in_own_words(text, self.scene.event.text)

    def shown(self, result: str, deed: Deed = Deed.SHOWED) -> str:
        self.transcript.deeds.append(deed)
        return f"{result}\n{SEEN}"


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    use: Callable[[Call, Any], str]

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
