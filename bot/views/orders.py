"""One card for something that was done to several jobs."""

from collections.abc import Sequence
from datetime import datetime

from bot.i18n import Locale
from bot.telegram.text import Text, join
from bot.views import cards
from scheduler.jobs import Verb
from scheduler.phrases import Phrase, plural
from storage.models import Job

MOST_SHOWN = 20


def done(verb: Verb, count: int) -> Phrase:
    match verb:
        case Verb.REMOVE:
            return plural("🗑 Removed {count} job:", "🗑 Removed {count} jobs:", count)
        case Verb.PAUSE:
            return plural("⏸ Paused {count} job:", "⏸ Paused {count} jobs:", count)
        case Verb.RESUME:
            return plural("Resumed {count} job:", "Resumed {count} jobs:", count)
    return plural("Skipped the next of {count} job:", "Skipped the next of {count} jobs:", count)


def more(count: int) -> Phrase:
    return plural("And {count} more job.", "And {count} more jobs.", count)


def several(heading: Phrase, chosen: Sequence[Job], now: datetime, locale: Locale) -> Text:
    entries: list[Text | str] = [cards.entry(job, now, locale) for job in chosen[:MOST_SHOWN]]
    if len(chosen) > MOST_SHOWN:
        entries.append(locale.tr(more(len(chosen) - MOST_SHOWN)))
    return join("\n\n", [locale.tr(heading), *entries])
