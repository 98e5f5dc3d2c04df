"""A group with a standup, for tests to act in. Its week begins on Monday 4 January 2027, in Berlin."""

from bot.i18n import ENGLISH
from bot.views import runs as run_views
from tests.standins.telegram import SUPERGROUP, USERNAME

ANN, BOB, CY = 11, 12, 13
MONDAY_MORNING = "2027-01-04T08:00+01:00"


class Team:
    def __init__(self, world):
        self.world, self.telegram = world, world.telegram
        self.chat, self.topic = SUPERGROUP, None
        self.card = self.prompt = None
        for user, name in ((ANN, "Ann"), (BOB, "Bob"), (CY, "Cy")):
            self.telegram.user(user, first_name=name)

    def set_up(self, words="weekdays at 9:30", members=(ANN, BOB, CY), at=MONDAY_MORNING):
        self.world.start(at=at)
        self.card = self.command(words)
        self.join(*members)
        return self

    def in_round(self, **how):
        """Sets up, and goes on to Monday's prompt."""
        self.set_up(**how)
        self.prompt = self.at("09:30")[-1]
        return self

    def join(self, *members):
        for user in members:
            self.telegram.press(self.card, "Join", user=user)
        self.world.settle()

    def command(self, words, **how):
        """Sends /standup and returns the bot's answer."""
        [answer] = self.hears(f"/standup@{USERNAME} {words}", **how)
        return answer

    def hears(self, text, chat=None, **how):
        """Says something, and returns all that the bot then sends there, or the cards that it points to."""
        where = {} if chat else {"topic": self.topic}
        said = self.telegram.say(chat or self.chat, text, **where | how)
        self.world.settle()
        sent = self.telegram.to(said.chat, after=said)
        return [each.reply_to if each.text.startswith("✏️") else each for each in sent]

    def answer(self, user, text, to=None):
        """Replies to the prompt, and returns the reply."""
        said = self.telegram.say(self.chat, text, user=user, reply_to=to or self.prompt)
        self.world.settle()
        return said

    def tap(self, message, label, **how):
        """Returns the toast."""
        toast = self.telegram.answer_to(self.telegram.press(message, label, **how))
        self.world.settle()
        return toast

    def at(self, moment):
        """Restarts the bot at an ISO time, or a time on that Monday. Returns what it then sends."""
        self.world.settle()
        before = len(self.sent)
        self.world.restart(moment if "T" in moment else f"2027-01-04T{moment}+01:00").settle()
        return self.sent[before:]

    @property
    def sent(self):
        return self.telegram.to(self.chat)

    @property
    def digests(self):
        return [message for message in self.sent if message.text.partition("\n")[0].endswith(" answered")]

    @property
    def runs(self):
        found = self.world.sql(
            "SELECT status, reason, result_preview FROM runs WHERE kind = 'standup' ORDER BY id"
        )
        return [(run.status, run_views.result(run, ENGLISH)) for run in found]


def texts(messages):
    return [message.text for message in messages]


def headings(messages):
    return [message.text.partition("\n")[0] for message in messages]
