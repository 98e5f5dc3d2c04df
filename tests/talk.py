"""A person's side of a chat. Each step waits for the bot to finish, and returns all that it said."""

from tests.standins.telegram import USERNAME

MONDAY = "2027-01-04T10:00+01:00"
REMIND = f"/remind@{USERNAME}"


class Talk:
    def __init__(self, world, chat=7):
        self.world, self.telegram, self.chat = world, world.telegram, chat
        self.said = None  # The person's latest message.

    def hear(self, action):
        """The messages that the bot sends because of `action`."""
        before = len(self.telegram.to(self.chat))
        action()
        self.world.settle()
        return self.telegram.to(self.chat)[before:]

    def say_all(self, text, **how):
        def speak():
            self.said = self.telegram.say(self.chat, text, **how)

        return self.hear(speak)

    def say(self, text, **how):
        """Returns the bot's answer, of which there must be exactly one."""
        (answer,) = self.say_all(text, **how)
        return answer

    def edit(self, message, text):
        return self.hear(lambda: self.telegram.edit(message, text))

    def tap(self, message, label=None, **how):
        return self.hear(lambda: self.toast(message, label, **how))

    def toast(self, message, label=None, **how):
        toast = self.telegram.answer_to(self.telegram.press(message, label, **how))
        self.world.settle()
        return toast

    def double_tap(self, message, label):
        """Returns the second tap's toast."""
        toast = self.telegram.answer_to(self.telegram.press_again(self.telegram.press(message, label)))
        self.world.settle()
        return toast

    def at(self, moment):
        """Restarts the bot at a later time: ISO, or "5 08:00" for that day of January 2027 in Berlin."""
        if " " in moment:
            day, clock = moment.split()
            moment = f"2027-01-{day:0>2}T{clock}+01:00"
        return self.hear(lambda: self.world.jump(moment))

    def texts_at(self, moment):
        return [message.text for message in self.at(moment)]


def rule(card):
    """The line of a card that says when."""
    return card.text.splitlines()[1]
