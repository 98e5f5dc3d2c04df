"""Ending a command with one line that names the cause."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def explained() -> Iterator[None]:
    from bot.settings import SettingsError
    from scheduler.jobs import Refusal
    from storage.database import StorageError

    try:
        yield
    except* (SettingsError, StorageError, Refusal) as group:
        sys.exit(str(first_cause(group)))


def first_cause(error: BaseException) -> BaseException:
    return first_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
