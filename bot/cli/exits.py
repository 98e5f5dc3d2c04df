"""Ending a command with one line that names the cause."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.monitoring.logs import first_cause

if TYPE_CHECKING:
    from storage.database import Database


@contextmanager
def explained() -> Iterator[None]:
    from bot.settings import SettingsError
    from scheduler.phrases import Refusal
    from storage.database import StorageError

    try:
        yield
    except Refusal as refusal:
        from bot.i18n import ENGLISH

        sys.exit(ENGLISH.tr(refusal.phrase))
    except Exception as error:
        if isinstance(cause := first_cause(error), SettingsError | StorageError):
            sys.exit(str(cause))
        raise


@contextmanager
def opened(url: str | None = None, *, create: bool = False) -> Iterator["Database"]:
    """The bot's database, for a command that works beside the bot."""
    from sqlalchemy.exc import DBAPIError

    from bot.settings import load_settings
    from storage import schema
    from storage.typed_json import DamagedCell

    with explained(), schema.open_database(url or load_settings().database_url, create=create) as database:
        try:
            yield database
        except DBAPIError as error:
            raise schema.unusable(database, error) from None
        except DamagedCell as damaged:
            database.repair(damaged)
            sys.exit("A damaged value was set aside in the table damaged_rows. Run the command again.")
