"""English words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.checkins import Action, Sort, Words

_ABSENT = (
    r"(?:i['’]?m |i am )?"
    r"(?:away|(?:off |out )?sick|off|out of (?:the )?office|out|ooo|pto|on (?:leave|holiday|vacation|pto))"
)
_WHOSE = r"(?:each \w+|everyone|member)['’]?s['’]? |their "
_OWN_TIME = rf"(?:each )?(?:in )?(?:{_WHOSE})?(?:own|local) time(?: zones?)?"
_CHECK_IN = r"(?:stand-?up|check-?in|round|retro)"
_NO_NAME = r"until|till?|from|on|for|next|this|tomorrow|\w+day"
_WHO = rf"(?: (?P<who>@\w+|(?!(?:{_NO_NAME})\b)[^\W\d]+))?"
_PLAIN = ("help", "join", "leave", "back", "pause", "resume", "delete", "export", "stats", "undo")

WORDS = Words(
    excuses=(
        (Action.SKIP, rf"skip(?: today)?|{_ABSENT} today"),
        (Action.AWAY, rf"{_ABSENT} (?P<words>(?:until|till?|for) .+)"),
        (Action.SKIP, rf"(?:skip|{_ABSENT}) (?:on )?(?P<words>.+)"),
        (Action.DAY_OFF, rf"no {_CHECK_IN} (?:on )?(?P<words>.+)"),
    ),
    orders=(
        (Action.SHOW, "(?:show|status|settings|list)?"),
        (Action.AWAY, _ABSENT),
        (Action.DAY_OFF, r"(?:team )?days? off\b ?(?:on )?(?P<words>.*)"),
        (Action.DAY_ON, r"cancel days? off\b ?(?:on )?(?P<words>.*)"),
        (Action.PAUSE, "stop"),
        (Action.START, "start|start now|now"),
        (Action.OWN_TIME, _OWN_TIME),
        (Action.SAME_TIME, "same time(?: for all)?"),
        (Action.NEW, r"new (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),  # not the colon of "16:00"
        (Action.NEW, r"new\b(?! \w+ time\b).*"),
        (Action.JOIN, r"add(?: (?P<who>[^:]+))?"),
        (Action.LEAVE, r"remove(?: (?P<who>[^:]+))?"),
        (Action.AWAY, rf"excuse{_WHO} (?P<words>(?:until|till?|for) .+)"),
        (Action.SKIP, rf"excuse{_WHO}(?: today| (?:on )?(?P<words>.+))?"),
        (Action.WORKDAYS, r"(?:my days|i work)\b:? ?(?:are |on )?(?P<words>.*)"),
        (Action.UNBLOCK, "unblock(?:ed)?|not blocked|clear (?:my )?blocker"),
        (Action.UNBLOCK, "unblock (?P<who>.+)"),
        (Action.IN_PRIVATE, "(?:ask me )?(?:in private|private(?:ly)?|by dm)|dm(?: me)?"),
        (Action.IN_GROUP, "(?:ask me )?(?:here|in the group)"),
        (Action.NO_HOLIDAYS, "(?:public )?holidays (?:off|none)|no (?:public )?holidays"),
        (Action.HOLIDAYS, r"(?:public )?holidays\b:? ?(?:in |of )?(?:the )?(?P<words>.*)"),
        (Action.NO_PIN, "(?:unpin|no pin)(?: (?:the )?digests?)?|pin(?: (?:the )?digests?)? off"),
        (Action.PIN, "pin(?: (?:the )?digests?)?(?: on)?"),
        (Action.NO_WEEKLY, "weekly summary off|no weekly summary"),
        (Action.WEEKLY, "weekly summary(?: on)?"),
        *((Action(name), name) for name in _PLAIN),
        *((Action(name), rf"{name}\b:? ?(?P<words>.*)") for name in ("window", "digest", "schedule")),
    ),
    questions="questions",
    own_time=_OWN_TIME,
    digest_at=r",? ?(?:and |with )?(?:one |a |the )?\bdigest\b",
    beside_schedule=r"\b(?:set|up|run|start|a|the|our|for|team|here|please)\b",
    standup=r"\bstand-?up\b",
    sorts={Sort.RETRO: r"\bretro", Sort.MOOD: r"\b(?:mood|pulse|morale|well-?being)"},
    asks_for_plan=r"\b(?:is next|['’]s next|plans?|planning|will you|going to)\b",
    asks_for_blocker=r"\b(?:in your way|block\w*|stuck|impediments?|obstacles?)\b",
    plan_label=r"(?:today|next|plans?) ?[:–—] ?",
    blocker_label=r"(?:blockers?|blocked|in my way|impediments?) ?[:–—] ?",
    blocked=r"(?:i['’]?m |i am )?(?:still )?(?:blocked|stuck) (?:on|by|with)\b",
    nothing=r"(?:no|none|nope|nothing|nil|n/?a|all (?:good|clear)|\W*)(?: (?:really|so far|today|now))?",
    not_blocked=r"no blockers?|(?:i['’]?m )?(?:not blocked|no longer blocked|unblocked)|nothing in my way",
)
