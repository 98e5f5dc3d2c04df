"""Sending files that Telegram already has."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.telegram.text import Text, units
from storage.base import Json
from storage.models import File, FileKind

# Telegram takes 1,024. The rest is room for the notes that a reminder gains, such as "Done by Ann".
CAPTION_UNITS = 700
MOST_IN_ALBUM = 10
UNCAPTIONED = (FileKind.STICKER, FileKind.VIDEO_NOTE)
# Kinds with the same value may share an album.
ALBUMS = {FileKind.PHOTO: "seen", FileKind.VIDEO: "seen", FileKind.DOCUMENT: "read", FileKind.AUDIO: "heard"}


def takes_caption(files: Sequence[File], text: Text) -> bool:
    """An album cannot have buttons, so it takes none."""
    return len(files) == 1 and files[0].kind not in UNCAPTIONED and units(text.plain) <= CAPTION_UNITS


def albums(files: Sequence[File]) -> Iterator[list[File]]:
    """In order, as few requests as Telegram allows."""
    for _, alike in groupby(enumerate(files), lambda placed: ALBUMS.get(placed[1].kind) or placed[0]):
        album = [file for _, file in alike]
        yield from (album[start : start + MOST_IN_ALBUM] for start in range(0, len(album), MOST_IN_ALBUM))


def request(files: Sequence[File]) -> tuple[str, Json]:
    """The method and the parameters that send one file or album."""
    if len(files) > 1:
        from telegram import InputMedia  # here, since `cronogram runs` uses the views and sends nothing

        return "sendMediaGroup", {"media": [InputMedia(file.kind, file.file_id) for file in files]}
    kind = files[0].kind.value
    return f"send{kind.title().replace('_', '')}", {kind: files[0].file_id}
