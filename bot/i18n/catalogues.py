"""The translations. They are read from their `.po` files when first needed, so nothing has to be built."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from bot.i18n.wording import SOURCE_LANGUAGE


def path(language: str) -> Path:
    return Path(__file__).with_name("languages") / f"{language}.po"


@cache
def translations(language: str) -> NullTranslations:
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    import polib

    entries = polib.pofile(path(language))
    compiled = entries.to_binary()
    entries.clear()  # its parser would hold them until the next collection
    return GNUTranslations(BytesIO(compiled))
