"""Finding jobs by their words. It is done here and not in SQL, since SQLite knows the case of ASCII only."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from scheduler.jobs.lookup import listing
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Run

LONGEST_SEARCH = 200
STEM = 4  # letters
_CASE_ENDING = re.compile("(?<=^...)[аеиуыюя]$")  # of a Russian word no longer than a stem: "маму", "маме"
_ACCENTS = re.compile("[\u0300-\u036f]")


def search(tx: Transaction, chat: Chat, words: str = "") -> list[Job]:
    """The jobs that have all of the words."""
    return soonest_first(filter(matcher(words), listing(tx, chat)))


def soonest_first(found: Iterable[Job]) -> list[Job]:
    """Those that will not fire come last."""
    return sorted(found, key=lambda job: (job.state != JobState.ACTIVE, job.next_at))


def matcher(words: str) -> Callable[[Job | Run], bool]:
    matches = text_matcher(words)
    return lambda job: matches(f"{job.name if isinstance(job, Job) else ''} {job.addressee} {job.message}")


def text_matcher(words: str) -> Callable[[str], bool]:
    """Case and accents do not count, and part of a word will do."""
    if len(words) > LONGEST_SEARCH:
        raise Refusal("That is too long to search for. The limit is {most} characters.", most=LONGEST_SEARCH)
    wanted = [word.strip("\"'“”„«»,") for word in _folded(words).split()]

    def matches(text: str) -> bool:
        return not wanted or all(map(_folded(text).__contains__, wanted))

    return matches


def is_called(job: Job | Run, name: str) -> bool:
    """For an order, which must not take "pill" for "spill". A word's ending may differ, as in "pills"."""
    text = _folded(f"{job.name} {job.message}" if isinstance(job, Job) else job.message)
    stems = (_CASE_ENDING.sub("", word)[: max(STEM, len(word) - 2)] for word in _folded(name).split())
    return all(
        re.search(rf"(?<![a-zа-я]){re.escape(stem)}(?![a-zа-я]{{{2 if len(stem) < STEM else 6}}})", text)
        for stem in stems
    )


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    # The capital of Turkish's dotless i is a plain I.
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("ı", "i")
