"""A person's groups as their private chat shows them, and a group's members as its admins see them."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.i18n import Locale
from bot.telegram.buttons import Press, RowId, in_rows
from bot.telegram.outbox import Message
from bot.telegram.text import bold, code, lines, shorten
from bot.views.manager import TurnTo
from bot.views.preferences import Open, Preference
from scheduler.jobs import shares
from scheduler.members import Maker
from scheduler.phrases import Phrase, plural
from storage.models import Chat, Job

CHANNEL_HINT = Phrase("For a channel, make me an admin there, with the right to post.")
EXAMPLES = {
    "remind": Phrase("us Friday at 4pm to fill in timesheets"),
    "poll": Phrase("every Monday at 11am: Where for lunch? | Pizza | Sushi"),
    "post": Phrase("tomorrow at 9am: The shop opens at ten today."),
}


class OpenGroup(Press):
    verb = "group"
    chat_id: RowId | None = None  # None for the list


class Measure(StrEnum):
    STOP = auto()
    LET_BACK = auto()
    CLEAR = auto()


class DealWith(Press):
    verb = "member"
    measure: Measure
    person_id: RowId


def label(chat: Chat) -> str:
    return f"{'📣' if chat.is_channel else '👥'} {shorten(chat.title, 40)}"


def listing(chats: Sequence[Chat], locale: Locale) -> Message:
    if not chats:
        none = locale.tr("I know no group of yours yet. Send /jobs in one, and it will be listed here.")
        return Message(lines(none, locale.tr(CHANNEL_HINT)))
    buttons = [OpenGroup(chat_id=chat.id).button(label(chat)) for chat in chats]
    return Message(locale.tr("Which chat do you want to manage?"), in_rows(buttons, 2))


def page(chat: Chat, job_count: int, locale: Locale) -> Message:
    tr, commands = locale.tr, ["post", "poll"] if chat.is_channel else list(EXAMPLES)
    text = lines(
        tr(plural("It has {count} job.", "It has {count} jobs.", job_count)),
        tr("Reply to this message with a command, and it acts there:"),
        *(code(f"/{command} {tr(EXAMPLES[command])}") for command in commands),
        None if chat.is_channel else code("/standup"),
    )
    own = [TurnTo(page=0).button(tr("All jobs")), Open(preference=Preference.ALL).button(tr("Settings"))]
    return Message(text, [own, [OpenGroup().button(tr("◀ Back"))]])


def members(makers: Sequence[Maker], locale: Locale) -> Message:
    tr, entries, buttons = locale.tr, [], []
    for maker in makers:
        name = _name(maker.name, maker.id, locale)
        entry = plural("{name}: {count} job", "{name}: {count} jobs", maker.jobs, name=name)
        entries.append(f"{'⛔ ' if maker.is_stopped else ''}{tr(entry)}")
        labels = {Measure.STOP: tr("Stop {name}", name=name)}
        if maker.is_stopped:
            labels = {Measure.LET_BACK: tr("Let {name} back", name=name)}
            labels |= {Measure.CLEAR: tr("Delete their jobs")} if maker.jobs else {}
        buttons.append([DealWith(measure=it, person_id=maker.id).button(text) for it, text in labels.items()])
    rules = tr(
        "Each member can have {most} jobs here. Stopping one pauses their jobs, and I ignore them except in"
        " check-ins.",
        most=shares.MOST_JOBS,
    )
    back = Open(preference=Preference.ALL).button(tr("◀ Back"))
    return Message(lines(bold(tr("Who uses me here")), *entries, "\n" + rules), [*buttons, [back]])


def left(name: str, paused: Sequence[Job], locale: Locale) -> Message:
    notice = plural(
        "⏸ {name} has left, so their {count} job is paused. An admin can resume it.",
        "⏸ {name} has left, so their {count} jobs are paused. An admin can resume them.",
        len(paused),
        name=_name(name, paused[0].creator_id or 0, locale),
    )
    return Message(locale.tr(notice), [[TurnTo(page=0).button(locale.tr("All jobs"))]])


def _name(name: str, person_id: int, locale: Locale) -> str:
    return shorten(name, 30) or locale.tr("Member {id}", id=str(person_id))
