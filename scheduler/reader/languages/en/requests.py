"""How people ask for a reminder."""

from scheduler.reader.languages.en.words import WORDS
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same


def _for_another(name: str, *_: str | None) -> Request | None:
    return None if name.lower() in ("me", "us", "myself", "out") else Request(kept=True)


RULES: Rules = {
    "whom": {
        "me|myself": SPEAKER,
        "us": GROUP,
        "everyone|everybody": EVERYONE,
        "the [whole] team|group $": EVERYONE,
        "@name": for_handles,
        "me|myself and|, @name": lambda names: for_handles(f"{ME} {names}"),
        "@name and me|myself": lambda names: for_handles(f"{names} {ME}"),
    },
    "is_set": {"needed": True, "[set] up": True, "set": True, "to|that go|goes off $": True},
    "request": {
        "remind|reminding|reminder|alert|notify|ping|nudge|buzz|warn <whom>": same,
        "remindme": Request(),
        "/remind <whom>": same,
        "reminds <whom>": lambda whom: whom._replace(weak=True),
        "nag|bug|pester <whom>": lambda whom: whom._replace(nudges=True),
        "keep reminding|nagging <whom>": lambda whom: whom._replace(nudges=True),
        "remind|alert him|her|them": Request(),
        "remind|reminds|notify": Request(kept=True, to_another=True),
        "[to] be|get reminded": Request(),
        "dont|never let <whom> forget|miss": same,
        "do not let <whom> forget|miss": same,
        "keep|stop <whom> from forgetting": same,
        "give <whom> a shout|nudge|ping|buzz|poke": same,
        "give <whom> a heads [-] up": same,
        "make sure i dont forget": Request(),
        "make sure i remember": Request(),
        "help me [to] remember": Request(),
        "dont forget": Request(weak=True),
        "remember $": Request(weak=True),
        "reminder|reminders|remider|reminded|alert|alerts|notification [<is_set>]": Request(noun=True),
        "send|give|text|email * [*] [*] a|an reminder|alert": _for_another,
        "reminder|reminders|alert for <whom>": lambda whom: whom._replace(noun=True),
        "set [up] [a|an|the|my] alarm": Request(noun=True, alarm=True),
        "set [up] [a|an|the|my] timer": Request(noun=True),
        "alarm": Request(kept=True, weak=True, alarm=True),
        "timer": Request(kept=True, weak=True),
        "wake me|us [up]": Request(kept=True),
        "check [in|up] on|with me|us": Request(kept=True),
        "tell|send|give|show|text|message|ask|call|email me|us": Request(kept=True, weak=True),
        "let me|us know": Request(kept=True, weak=True),
    },
    "idiom": {
        "remember that|when|i|im|my|we": True,
        "my|your|all reminders|alerts": True,
        "wake|stand|sit|follow|lock|tidy|clean|wash|back|warm|top|catch|keep|stay|it|them|him|her up": True,
        "check|see|ask|out if": True,
    },
    "courtesy": {
        "please|pls|plz|kindly|hey|hi|ok|okay|alexa|siri|bot|just|also|lets|a|an|new": True,
        "can|could|will|would|may you|u|ya|i": True,
        "[i|id] [would|also] need|want|like [you] [to]": True,
        "be|make sure to|you|i": True,
        f"{'|'.join(sorted(WORDS.setting_verbs))} [me] [up|in|out] [the|my|another|new]": True,
    },
}
