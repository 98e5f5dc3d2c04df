"""What a reminder brings back besides its maker's own words."""

from enum import StrEnum, auto

from pydantic import BaseModel

from storage.typed_json import TypedJson


class FileKind(StrEnum):
    """Named as the fields of Telegram's messages. An animation is also a document, so it comes before."""

    PHOTO = auto()
    VIDEO = auto()
    ANIMATION = auto()
    DOCUMENT = auto()
    AUDIO = auto()
    VOICE = auto()
    VIDEO_NOTE = auto()
    STICKER = auto()


class File(BaseModel, frozen=True):
    """Telegram keeps it, and sends it again by this id even if its message has been deleted."""

    kind: FileKind
    file_id: str


class Enclosure(BaseModel, frozen=True):
    """Even with no files, it says that the job's text may hold someone else's words."""

    files: tuple[File, ...] = ()


# A damaged cell must not become NULL, which would make the job's text trusted.
ENCLOSURE = TypedJson(Enclosure, if_damaged=Enclosure())
