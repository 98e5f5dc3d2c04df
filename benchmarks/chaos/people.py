"""People who act on what the bot sends: they tap its buttons and hold standups, each in a new chat.

A script yields what it waits for, and is sent that once it is there. Every button is tapped twice.
"""

import threading
from datetime import UTC, datetime, timedelta

from tests.standins.chats import USERNAME

FIRST_PERSON, FIRST_GROUP = 2_000_000, -5_000_000_000
MEMBERS = (11, 12, 13)


def done(telegram, item):
    item.shows = [rf"#1 water {item.tag}.*\[Undo]", rf"⏰ .*{item.tag}.*✓ Done"]
    yield from _tap_reminder(telegram, item, "Done")


def snooze(telegram, item):
    """The list of jobs shows whether the snooze made exactly one."""
    item.shows = [
        rf"#1 water {item.tag}.*\[Undo]",
        rf"⏰ .*{item.tag}.*💤",
        rf"^(?!.*#3).*#2\b[^\n]*{item.tag}",
    ]
    yield from _tap_reminder(telegram, item, "1 h")
    telegram.say(item.chat, "/jobs")


def standup(telegram, item):
    answers = {user: f"finished {item.tag}/{user}" for user in MEMBERS}
    each_once = "".join(rf"(?!.*{answer}.*{answer})(?=.*{answer})" for answer in answers.values())
    everyone = "".join(rf"(?=.*User{user})" for user in MEMBERS)
    item.shows = [rf"^{everyone}.*\[Join]", r"Reply to this message by", rf"^{each_once}.*3 of 3 answered"]
    far_off = datetime.now(UTC) + timedelta(hours=12)
    telegram.say(item.chat, f"/standup@{USERNAME} every day at {far_off:%I:%M%p}")
    card = yield lambda: _with_button(telegram, item, "Join")
    for user in MEMBERS:
        telegram.press_again(telegram.press(card, "Join", user=user))
    telegram.say(item.chat, f"/standup@{USERNAME} start now")
    prompt = yield lambda: _with_button(telegram, item, "Skip today")
    for user, answer in answers.items():
        telegram.say(item.chat, answer, user=user, reply_to=prompt)


def _tap_reminder(telegram, item, label):
    telegram.say(item.chat, f"/remind in 2 seconds to water {item.tag}")
    reminder = yield lambda: _with_button(telegram, item, "10 min")
    telegram.press_again(telegram.press(reminder, label))


def _with_button(telegram, item, label):
    return next((message for message in telegram.to(item.chat) if label in message.buttons), None)


class People:
    """Plays the scripts side by side, on a thread."""

    def __init__(self, telegram):
        self.telegram = telegram
        self.waiting = {}
        self._gone = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def begin(self, script, item):
        with self.telegram.changed:
            self._advance(script(self.telegram, item), None)

    def close(self):
        self._gone.set()
        self._thread.join()

    def _play(self):
        while not self._gone.wait(0.1):
            with self.telegram.changed:
                for script, probe in list(self.waiting.items()):
                    if found := probe():
                        self._advance(script, found)

    def _advance(self, script, found):
        try:
            self.waiting[script] = script.send(found)
        except StopIteration:
            del self.waiting[script]
