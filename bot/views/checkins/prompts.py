"""The messages that ask for answers."""

from datetime import date, time, timedelta

from bot.i18n import Locale
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, bold, join, lines, mention, shorten
from bot.views.checkins import lists
from bot.views.checkins.presses import CardPress, PromptPress
from scheduler.checkins.notices import GoneDormant, Nudge, PrivateQuestion, Prompt
from scheduler.phrases import LocalDay, Phrase
from scheduler.reader.checkins import Action, Sort
from storage.models import About, Chat, Member, Round, Subject, Taint

LINK_PREFIX = "standup-"
# Plans and blockers come back in a group's prompt only while it stays short enough to read.
MOST_RECALLED, RECALLED_LENGTH = 15, 120
READY_MADE = {
    Sort.STANDUP: (Phrase("What did you finish?"), Phrase("What is next?"), Phrase("What is in your way?")),
    Sort.RETRO: (Phrase("What went well?"), Phrase("What went badly?"), Phrase("What should we change?")),
    Sort.MOOD: (Phrase("How do you feel, from 1 to 5?"), Phrase("What would make it better?")),
}


def title(round_: Round, locale: Locale) -> str:
    return locale.tr("{name} for {day}", name=round_.name, day=LocalDay(round_.day, round_.day))


def subject(round_: Round) -> Subject:
    """Replies to a message with this subject are answers."""
    return Subject(About.ROUND, round_.id)


def prompt(notice: Prompt, username: str, locale: Locale) -> Message:
    round_, closes = notice.round, notice.round.closes_at.astimezone(notice.zone)
    by = {"time": time(closes.hour, closes.minute), "zone": notice.zone}
    if closes.date() == round_.day:
        deadline = locale.tr("Reply to this message by {time}, {zone}.", **by)
    else:
        day = LocalDay(closes.date(), closes.date())
        deadline = locale.tr("Reply to this message by {time} on {day}, {zone}.", day=day, **by)
    plans = [_plan(member, locale) for member in notice.members if member.plan]
    blockers = [blocker(member, round_.day, locale) for member in notice.members if member.blocker]
    text = lines(
        bold(title(round_, locale)),
        join(", ", (mention(member.name, member.person_id) for member in notice.members)),
        lists.numbered(round_.questions),
        *(plans if len(plans) <= MOST_RECALLED else ()),
        *blockers[:MOST_RECALLED],
        deadline,
    )
    buttons = _buttons(round_, username, locale, can_unblock=bool(blockers))
    return Message(text, buttons, subject(round_), taint=Taint() if plans or blockers else None)


def nudge(notice: Nudge, username: str, locale: Locale) -> Message:
    text = locale.rich(
        "{names}: the digest goes out in {time}. Reply to this message to answer.",
        names=join(", ", (mention(person.name, person.person_id) for person in notice.people)),
        time=_roughly(notice.left),
    )
    return Message(text, _buttons(notice.round, username, locale), subject(notice.round))


def private_question(notice: PrivateQuestion, locale: Locale) -> Message:
    round_, member, is_first = notice.round, notice.member, notice.question == 0 and not notice.left
    opening = [
        _plan(member, locale) if member.plan else None,
        blocker(member, round_.day, locale) if member.blocker else None,
        locale.tr('Your answers go into the group\'s digest. Send "skip" to sit out today, or /cancel.'),
    ]
    text = lines(
        _heading(round_, notice.group, locale) if is_first or notice.left else None,
        locale.tr("The digest goes out in {time}.", time=_roughly(notice.left)) if notice.left else None,
        *(opening if is_first else ()),
        f"{notice.question + 1}/{len(round_.questions)} " + bold(round_.questions[notice.question]),
    )
    return Message(text, subject=subject(round_), keyboard={"force_reply": True})


def all_questions(round_: Round, group: Chat, locale: Locale, *, is_guest: bool) -> Text:
    """For someone who has followed the link."""
    if is_guest:
        how = Phrase(
            "What you write here now goes into the group's digest as your answer. /cancel stops that."
        )
    else:
        how = Phrase(
            "Your next message goes into the group's digest as your answer. To add more, reply to this one."
        )
    return lines(
        _heading(round_, group, locale),
        lists.numbered(round_.questions),
        locale.tr(how),
        locale.tr("To be asked here every time, send /standup private in the group."),
    )


def gone_dormant(notice: GoneDormant, locale: Locale) -> Message:
    text = locale.rich(
        "{names}: I have had no answer for three weeks, so I will stop asking you."
        " To come back, answer any prompt or tap Join.",
        names=join(", ", (mention(member.name, member.person_id) for member in notice.members)),
    )
    return Message(
        text, [[CardPress(action=Action.JOIN, job_id=notice.round.job_id).button(locale.tr("Join"))]]
    )


def blocker(member: Member, today: date, locale: Locale) -> str:
    return locale.tr(
        "⛔ {name}, since {day}: {blocker}",
        name=member.name,
        day=LocalDay(member.blocked_since or today, today),
        blocker=_recalled(member.blocker),
    )


def _plan(member: Member, locale: Locale) -> str:
    return locale.tr("Last plan of {name}: {plan}", name=member.name, plan=_recalled(member.plan))


def _recalled(words: str | None) -> str:
    return shorten((words or "").replace("@", ""), RECALLED_LENGTH)  # or it would ping someone each day


def _heading(round_: Round, group: Chat, locale: Locale) -> Text:
    return bold(locale.tr("{title} in {group}", title=title(round_, locale), group=group.title))


def _roughly(left: timedelta) -> timedelta:
    return left if left < timedelta(seconds=55) else timedelta(minutes=round(left / timedelta(minutes=1)))


def _buttons(round_: Round, username: str, locale: Locale, *, can_unblock: bool = False) -> Buttons:
    excuses = [
        PromptPress(action=Action.SKIP, round_id=round_.id).button(locale.tr("Skip today")),
        PromptPress(action=Action.AWAY, round_id=round_.id).button(locale.tr("Away")),
    ]
    if can_unblock:
        excuses.append(CardPress(action=Action.UNBLOCK, job_id=round_.job_id).button(locale.tr("Unblocked")))
    link = f"https://t.me/{username}?start={LINK_PREFIX}{round_.job_id}"
    return [excuses, [{"text": locale.tr("Answer privately"), "url": link}]]
