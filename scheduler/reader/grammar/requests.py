"""How people ask for a reminder, and the words around that."""

from typing import NamedTuple

from scheduler.reader.patterns import Rules


class Request(NamedTuple):
    addressee: str | None = None
    kept: bool = False  # The words are part of the reminder: "wake me up".
    needs_clause: bool = False  # A request only at the head of a clause, as a bare "reminder" is.
    needs_time: bool = False  # A request only with a time of its own: "at 8 tell me the news".
    nags: bool = False


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Between a request and the task.
CONNECTORS = words("to that about of for regarding re abt")
# After which a time belongs to something else: "tomorrow, *for* the party on Friday".
SUBORDINATORS = words("for about that because so since if regarding before when whether of")
# Before a time that describes something: "*my* 3pm call".
DETERMINERS = words("my our your his their the a an")
CLAUSE_ENDS = words(". ; ! ? , : - ( and but so then also") | {"\n"}
# Before a request, these turn it into talk about reminders.
DENIALS = words(
    """did didnt why what whats which dont never stop cancel delete remove clear change move edit update pause
    resume skip snooze reschedule list show any thanks thank was were not no how"""
)
SETTING_VERBS = words("set setup create make add schedule put establish send give need want like")
NOUNS = words("reminder reminders alert alerts notification")
QUESTION_WORDS = words("what whats who whos where how why which again")
# All that an answer may hold beside its time words.
FILLERS = words(
    """ok okay yes yeah yep no nope sure um uh hmm oh well actually maybe perhaps just please pls thanks thank you
    make it do how what about lets say try i id mean meant said think like prefer would be is its that good great
    fine works then instead sorry rather to for at on the set move change snooze again later"""
)
# Words of a task that settle am or pm.
MORNING_WORDS = words("morning breakfast wake sunrise")
EVENING_WORDS = words(
    "evening night tonights dinner supper bed bedtime party movie movies concert drinks bar pub show watch"
)

RULES: Rules = {
    "whom": {
        "me|myself": Request(),
        "us": Request("us"),
        "everyone|everybody|all": Request("everyone"),
        "@name": Request,
    },
    "request": {
        "remind|remined|reming|remid|remmind|reminde|remaind|reminder|alert|notify|ping|nudge|buzz|warn <whom>": lambda whom: (
            whom
        ),
        "/remind [<whom>]": lambda whom: whom or Request(),
        "/standup": Request(needs_time=True),
        "nag|bug|pester <whom>": lambda whom: whom._replace(nags=True),
        "keep reminding|nagging <whom>": lambda whom: whom._replace(nags=True),
        "remind|alert him|her|them": Request(needs_clause=True),
        "remind $": Request(needs_clause=True),
        "remind|alert|notify": Request(kept=True, needs_clause=True),
        "[to] be|get reminded": Request(),
        "dont|never let <whom> forget": lambda whom: whom,
        "do not let <whom> forget": lambda whom: whom,
        "make sure i dont forget": Request(),
        "dont forget": Request(needs_clause=True),
        "help me [to] remember": Request(),
        "remember $": Request(needs_clause=True, needs_time=True),
        "reminder|reminders|alert|alerts|notification [needed|set]": Request(needs_clause=True),
        "reminder|reminders|alert for <whom>": lambda whom: whom._replace(needs_clause=True),
        "set [up] [a|an|the|my] alarm|timer": Request(needs_clause=True),
        "wake me|us [up]": Request(kept=True),
        "check [in|up] on|with me|us": Request(kept=True),
        "tell|send|give|show|text|message|ask|call|email me|us": Request(kept=True, needs_time=True),
        "let me|us know": Request(kept=True, needs_time=True),
    },
    "courtesy": {
        "please|pls|plz|kindly|hey|hi|ok|okay|alexa|siri|bot|just|also": True,
        "can|could|will|would you|u": True,
        "[i|id] [would] need|want|like [you] [to] [a|an]": True,
        "can|could|may i get|have a|an": True,
        "be|make sure to|you": True,
        "dont forget to": True,
        "remember to": True,
        "set|setup|create|make|add|schedule|put|establish|send|give [me|us] [up|in] [a|an|the|another] [new]": True,
        "that will": True,
    },
}
