"""What rounds came to: the digest and the stats. Names are plain text here, so that they ping nobody."""

from collections.abc import Sequence
from datetime import date

from bot.i18n import Locale
from bot.telegram.outbox import Message
from bot.telegram.text import Text, bold, italic, join, lines
from bot.views.checkins import prompts
from scheduler.checkins.history import Stats
from scheduler.checkins.notices import Digest
from scheduler.phrases import LocalDay, plural
from storage.models import About, Answer, File, FileKind, Member, Round, Subject, Taint

MOST_LISTED = 30


def subject(round_: Round) -> Subject:
    return Subject(About.DIGEST, round_.id)


def digest(notice: Digest, locale: Locale) -> Message:
    round_, tally = notice.round, notice.tally
    title, answered = prompts.title(round_, locale), len(tally.answers)
    if answered:
        asked = answered + len(tally.silent)
        heading = locale.tr(
            "{title}: {answered} of {asked} answered", title=title, answered=answered, asked=asked
        )
    else:
        heading = locale.tr("{title}: nobody answered", title=title)
    sections: list[Text | str] = [
        bold(heading),
        italic(round_.summary),
        *(bold(answer.name) + f"\n{answer.text}" for answer in tally.answers),
        _blockers(notice.still_blocked, round_.day, locale),
        locale.tr("Away: {names}", names=", ".join(tally.away)) if tally.away else "",
        locale.tr("No answer: {names}", names=", ".join(tally.silent)) if tally.silent else "",
    ]
    return Message(
        join("\n\n", filter(None, sections)), subject=subject(round_), taint=Taint(), pin=notice.pin
    )


def photo(answer: Answer) -> Message:
    assert answer.photo_id
    return Message(answer.name, files=[File(kind=FileKind.PHOTO, file_id=answer.photo_id)], taint=Taint())


def stats(counted: Stats, today: date, locale: Locale) -> Message:
    heading = plural(
        "{name}: {count} round since {day}",
        "{name}: {count} rounds since {day}",
        counted.rounds,
        name=counted.name,
        day=LocalDay(counted.since, today),
    )
    answered, asked = sum(m.answered for m in counted.members), sum(m.asked for m in counted.members)
    overall = locale.tr("Answered: {answered:,} of {asked:,}", answered=answered, asked=asked)
    turnout = lines(
        bold(locale.tr(heading)),
        overall if asked else None,
        *(
            locale.tr("{name}: {answered} of {asked}", name=m.name, answered=m.answered, asked=m.asked)
            for m in counted.members[:MOST_LISTED]
        ),
        _more(len(counted.members), locale),
    )
    blockers = _blockers(counted.blocked, today, locale) or locale.tr("No open blockers.")
    return Message(join("\n\n", [turnout, blockers]), taint=Taint())


def _blockers(blocked: Sequence[Member], today: date, locale: Locale) -> Text:
    listed = [prompts.blocker(member, today, locale) for member in blocked[:MOST_LISTED]]
    return lines(locale.tr("Still blocked:"), *listed, _more(len(blocked), locale)) if blocked else Text()


def _more(total: int, locale: Locale) -> str | None:
    others = total - MOST_LISTED
    return locale.tr(plural("And {count:,} more.", "And {count:,} more.", others)) if others > 0 else None
