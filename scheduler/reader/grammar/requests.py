"""How people ask for a reminder, and the words around that."""

import re
from typing import NamedTuple

from scheduler.reader.patterns import Rules, same, words


class Request(NamedTuple):
    addressee: str | None = None
    kept: bool = False  # The words are part of the reminder: "wake me up".
    noun: bool = False  # "a reminder"
    weak: bool = False  # A request only at the head of a clause, and with a time: "at 8, tell me the news".
    to_another: bool = False  # A name follows: "remind Dad".
    nags: bool = False
    repeats: bool = False


# Between a request and the task.
CONNECTORS = words("to that about of for regarding re abt")
# After which a time belongs to something else: "tomorrow, *for* the party on Friday".
SUBORDINATORS = words("for about that because so since if regarding before when whether of")
# Before a time that describes something: "*my* 3pm call".
DETERMINERS = words("my our your his their the a an")
PLURAL_DAYS = words("mondays tuesdays wednesdays thursdays fridays saturdays sundays")
ADJECTIVES = words("hourly daily everyday nightly weekly biweekly monthly quarterly yearly annual")
# Any time phrase may begin with one of these.
PREPOSITIONS = words("on for by before")
SENTENCE_ENDS = words(". ; ! ?") | {"\n"}
CLAUSE_ENDS = SENTENCE_ENDS | words(", : - ( and but so then with")
# Before a request, these turn it into talk about reminders.
DENIALS = words("""
    did didnt why what whats which how dont never not no stop cancel delete remove clear change move edit
    update pause resume skip snooze reschedule list show any thanks thank was were got missed mute off
""")
EXCEPTIONS = words("except excluding unless")
QUESTION_VERBS = words("is are do does")
SUBJECTS = words("you i they that it which will would can")  # "You remind me of my dad."
DEFINITE = words("the my your that this those these our")  # "Thanks for the reminder."
SETTING_VERBS = words("set setup create make add schedule put place establish send start enter get have")
POLITE_VERBS = words("can could will would may")
POLITE_WORDS = POLITE_VERBS | words("you u please pls plz hey hi ok okay also and now")
# Work that the bot can be told to do at some time.
TASK_VERBS = words("""
    check summarise summarize fetch post send watch monitor track poll scan search find read report
    review compile generate write translate run schedule ping
""")
LEAD_INS = words(", : please pls plz sometime")
# Before these, "on" belongs to the task: "put the oven *on* at 5".
NEED_NO_ON = words("at around in on every each today tonight tomorrow")
SIGN_OFFS = words(". , ; ! please pls plz thanks thx")
# After which a time is part of a statement: "the meeting *is* at 5".
LINKING_VERBS = words("is are was be starts begins ends opens closes")
MOVING_VERBS = words("changed moved rescheduled postponed")
# In a task, these arrange something for a time, which is then no time for the reminder.
BOOKINGS = words("""
    book reserve reservation reservations appointment schedule reschedule rearrange postpone move change
    cancel early
""")
CHANGES = words("push shift bump delay raise lower increase decrease reduce")  # The same, but only as verbs.
QUESTION_WORDS = words("what whats who whos where how why which again")
# All that an answer may hold beside its time words.
FILLERS = words("""
    ok okay yes yeah yep no nope sure um uh hmm oh well actually maybe perhaps just please pls thanks thank
    you make it do how what about lets say try i id mean meant said think like prefer would be is its that
    good great fine works then instead sorry rather to for at on the set move change snooze again
""")
# Words of a task that settle am or pm: an hour below the number is pm. The first row that fits decides.
LEANINGS = {
    words("morning breakfast wake get_up sunrise"): 4,
    words("bed bedtime"): 12,
    words("evening night dinner supper party movie movies concert drinks bar pub show watch"): 10,
}


def _for_another(name: str, *_: str | None) -> Request | None:
    return None if name.lower() in ("me", "us", "myself", "out") else Request(kept=True)


RULES: Rules = {
    "whom": {
        "me|myself": Request(),
        "us": Request("us"),
        "everyone|everybody": Request("everyone"),
        "@name": lambda names: Request(" ".join(re.findall(r"@\w+", names))),
    },
    "is_set": {"needed": True, "[set] up": True, "set": True, "to|that go|goes off $": True},
    "request": {
        "remind|reminding|reminder|alert|notify|ping|nudge|buzz|warn <whom>": same,
        "remindme": Request(),
        "/remind [<whom>]": lambda whom: whom or Request(),
        "reminds <whom>": lambda whom: whom._replace(weak=True),
        "/standup": Request(weak=True, repeats=True),
        "nag|bug|pester <whom>": lambda whom: whom._replace(nags=True),
        "keep reminding|nagging <whom>": lambda whom: whom._replace(nags=True),
        "remind|alert him|her|them": Request(),
        "remind|reminds|notify": Request(kept=True, to_another=True),
        "[to] be|get reminded": Request(),
        "dont|never let <whom> forget": same,
        "do not let <whom> forget": same,
        "make sure i dont forget": Request(),
        "make sure i remember": Request(),
        "help me [to] remember": Request(),
        "dont forget": Request(weak=True),
        "remember $": Request(weak=True),
        "reminder|reminders|remider|reminded|alert|alerts|notification [<is_set>]": Request(noun=True),
        "send|give|text|email * [*] [*] a|an reminder|alert": _for_another,
        "reminder|reminders|alert for <whom>": lambda whom: whom._replace(noun=True),
        "set [up] [a|an|the|my] alarm|timer": Request(noun=True),
        "alarm|timer": Request(kept=True, weak=True),
        "wake me|us [up]": Request(kept=True),
        "check [in|up] on|with me|us": Request(kept=True),
        "tell|send|give|show|text|message|ask|call|email me|us": Request(kept=True, weak=True),
        "let me|us know": Request(kept=True, weak=True),
    },
    "idiom": {"remember that|when|i|im|my|we": True, "my|your|all reminders|alerts": True},
    "courtesy": {
        "please|pls|plz|kindly|hey|hi|ok|okay|alexa|siri|bot|just|also|lets|a|an|new": True,
        "can|could|will|would|may you|u|ya|i": True,
        "[i|id] [would|also] need|want|like [you] [to]": True,
        "be|make sure to|you|i": True,
        f"{'|'.join(sorted(SETTING_VERBS))} [me] [up|in|out] [the|my|another|new]": True,
    },
}
