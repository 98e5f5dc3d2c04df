"""What the bot says of itself. It teaches by example."""

from functools import cache

from bot.i18n import Locale
from bot.i18n.catalogues import translations
from bot.i18n.wording import TRANSLATED
from bot.telegram.text import Text, bold, code, lines
from scheduler.phrases import Phrase

REMINDERS = (
    Phrase("remind me in 10 minutes to check the oven"),
    Phrase("remind me every other Friday at 5pm to water the plants"),
    Phrase("remind me to take my pill at 7 every morning until I do it"),
)
TASKS = (
    Phrase("every weekday at 8 tell me if HKUDS/nanobot has a new release"),
    Phrase("check on me in two minutes"),
)
IN_A_GROUP = {
    "remind": Phrase("us Friday at 4pm to fill in timesheets"),
    "standup": Phrase("weekdays at 9:30"),
}
MENU = {
    "remind": Phrase("Set a reminder"),
    "today": Phrase("What is left and what is to come"),
    "jobs": Phrase("See and change what is scheduled"),
    "web": Phrase("Open the web page"),
    "ask": Phrase("Ask the assistant"),
    "settings": Phrase("Language, clock and more"),
    "timezone": Phrase("Set your time zone"),
    "standup": Phrase("Run a standup in a group"),
    "poll": Phrase("Schedule a poll"),
    "post": Phrase("Schedule a post in a group or channel"),
    "groups": Phrase("Manage your groups and channels from here"),
    "memory": Phrase("See what I remember"),
    "status": Phrase("See this chat's usage"),
    "stop": Phrase("Stop the answer in progress"),
    "new": Phrase("Start a new conversation"),
    "forget": Phrase("Erase this chat's data"),
    "help": Phrase("Examples and commands"),
}


def menu(locale: Locale) -> list[tuple[str, str]]:
    return [(command, locale.tr(purpose)) for command, purpose in MENU.items()]


@cache
def translated_menus() -> dict[str, list[tuple[str, str]]]:
    menus = {}
    for language in TRANSLATED:
        menus[language] = menu(Locale(language))
        translations.cache_clear()  # most bots speak one language, and need not hold the others
    return menus


def private_examples(locale: Locale, *, has_model: bool) -> list[Text]:
    tr = locale.tr
    reminders = lines(tr("I keep reminders. Just write, for example:"), *(code(tr(r)) for r in REMINDERS))
    tasks = lines(tr("I can also do things on a schedule:"), *(code(tr(task)) for task in TASKS))
    return [reminders, tasks] if has_model else [reminders]


def group_examples(username: str, locale: Locale, *, has_model: bool, hears_everything: bool) -> list[Text]:
    tr, me = locale.tr, f"@{username}"
    shown = IN_A_GROUP | {"ask": TASKS[0]} if has_model else IN_A_GROUP
    examples = (code(f"/{command}{me} {tr(words)}") for command, words in shown.items())
    hearing = (
        tr("I act on commands, replies to my messages, my buttons and mentions of {me}.", me=me)
        if hears_everything
        else tr(
            "With privacy mode on I see only commands such as /ask, replies to my messages and my buttons."
            " A plain mention may not reach me."
        )
    )
    return [lines(tr("I keep reminders and run standups. For example:"), *examples), Text(hearing)]


def manual(locale: Locale, *, has_model: bool) -> list[Text]:
    tr = locale.tr
    tips = lines(
        bold(tr("When a reminder arrives")),
        tr('Tap Done or a snooze, or reply with a time such as "monday at 9".'),
        tr("Edit your request to change its job."),
        tr("Send /remind and a time in reply to any message to get it back then."),
        tr("Voice notes work too.") if has_model else None,
    )
    return [tips, lines(bold(tr("Commands")), *(f"/{name}: {purpose}" for name, purpose in menu(locale)))]
