"""What is said to and by a model. Each is stored in Chat Completions form, whichever API carried it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer

from storage.base import Json


class Function(BaseModel, frozen=True):
    name: str
    arguments: str  # JSON, as the model wrote it, so it may be broken


class ToolCall(BaseModel, frozen=True, extra="allow"):
    """Keeps the provider's own fields, which some need back."""

    id: str
    function: Function

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def arguments(self) -> str:
        return self.function.arguments


class _Message(BaseModel, frozen=True):
    role: str
    content: str

    @model_serializer(mode="wrap")
    def _with_role(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """The role tells the kinds apart, so it is stored even where defaults are left out."""
        return {"role": self.role} | serialize(self)

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


class Instructions(_Message, frozen=True):
    role: Literal["system"] = "system"


class Request(_Message, frozen=True):
    """What opens a turn: a person's message, or a job that has fired."""

    role: Literal["user"] = "user"
    images: tuple[str, ...] = Field(default=(), exclude=True)  # as data addresses; too big to store


class Step(_Message, frozen=True, extra="allow"):
    """One reply of the model. Keeps the provider's own fields, which some need back."""

    role: Literal["assistant"] = "assistant"
    tool_calls: tuple[ToolCall, ...] = ()
    response_items: tuple[Json, ...] = ()  # the Responses API's own form of it, with its reasoning


class ToolResult(_Message, frozen=True):
    role: Literal["tool"] = "tool"
    tool_call_id: str


ModelMessage = Annotated[Instructions | Request | Step | ToolResult, Field(discriminator="role")]
