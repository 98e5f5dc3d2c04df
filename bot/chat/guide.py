"""/start and /help, which teach by example."""

from bot.dialogue.scene import Scene
from bot.telegram.text import Text, bold, code, join, lines

REMINDERS = (
    "remind me in 10 minutes to check the oven",
    "remind me every other Friday at 5pm to water the plants",
    "remind me to take my pill at 7 every morning until I do it",
)
TASKS = (
    "every weekday at 8 tell me if HKUDS/nanobot has a new release",
    "check on me in two minutes",
)
IN_A_GROUP = (
    "/remind{me} us Friday at 4pm to fill in timesheets",
    "/standup{me} weekdays at 9:30",
)
MENU = (
    ("remind", "Set a reminder"),
    ("jobs", "See and change what is scheduled"),
    ("ask", "Ask the assistant"),
    ("timezone", "Set your time zone"),
    ("standup", "Run a standup in a group"),
    ("memory", "See what I remember"),
    ("status", "See this chat's usage"),
    ("new", "Start a new conversation"),
    ("forget", "Erase this chat's data"),
    ("help", "Examples and commands"),
)


def greet(scene: Scene) -> None:
    """A person who unblocks the bot is about to send /start, so only a group is greeted."""
    if scene.chat.is_group:
        start(scene)


def start(scene: Scene) -> None:
    scene.say(join("\n\n", [*_examples(scene), "/jobs shows what is scheduled. /help has more."]))


def help_(scene: Scene) -> None:
    more = lines(
        bold("When a reminder arrives"),
        'Tap Done or a snooze, or reply with a time such as "monday at 9".',
        "Edit your request to change its job.",
        "Send /remind and a time in reply to any message to get it back then.",
        "Voice notes work too." if scene.settings.has_model else None,
    )
    commands = lines(bold("Commands"), *(f"/{name}: {purpose}" for name, purpose in MENU))
    scene.say(join("\n\n", [*_examples(scene), more, commands]))


def _examples(scene: Scene) -> list[Text]:
    if not scene.chat.is_group:
        sections = [lines("I keep reminders. Just write, for example:", *map(code, REMINDERS))]
        if scene.settings.has_model:
            sections.append(lines("I can also do things on a schedule:", *map(code, TASKS)))
        return sections
    me = f"@{scene.setup.username}"
    examples = [example.format(me=me) for example in IN_A_GROUP]
    examples += [f"/ask{me} {TASKS[0]}"] if scene.settings.has_model else []
    hearing = (
        f"I act on commands, replies to my messages, my buttons and mentions of {me}."
        if scene.setup.hears_everything
        else "With privacy mode on I see only commands such as /ask, replies to my messages and my buttons."
        " A plain mention may not reach me."
    )
    return [lines("I keep reminders and run standups. For example:", *map(code, examples)), Text(hearing)]
