"""English words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.checkins import Action, Sort, Words

_I_AM = r"(?:(?:i['’]?m|i am|(?:i['’]?ll|i will|will) be) )?"
_ABSENT = (
    rf"{_I_AM}(?:away|(?:off |out )?sick|off|out of (?:the )?office|out|ooo|not (?:working|in)"
    r"|(?:on )?(?:(?:sick |annual )?leave|holiday|vacation|pto)(?<!^leave))"
)
_TAKING = rf"{_I_AM}taking "
_WHOSE = r"(?:each \w+|everyone|member)['’]?s['’]? |their "
_OWN_TIME = rf"(?:each )?(?:in )?(?:{_WHOSE})?(?:own|local) time(?: zones?)?"
_CHECK_IN = r"(?:stand-?up|check-?in|round|retro)"
_NO_NAME = r"until|till?|from|on|for|next|this|tomorrow|\w+day"
_WHO = rf"(?: (?P<who>@\w+|(?!(?:{_NO_NAME})\b)[^\W\d]+))?"
_PLAIN = ("help", "join", "leave", "pause", "resume", "delete", "export", "stats", "undo")

WORDS = Words(
    excuses=(
        (Action.SKIP, rf"skip(?:ping)?(?: me)?(?: today)?|{_ABSENT} today|{_TAKING}(?:the |a |to)day off"),
        (Action.AWAY, rf"{_ABSENT} (?P<words>(?:until|till?|for) .+)"),
        (Action.AWAY, rf"{_ABSENT}(?: today)?\W+{_I_AM}back (?P<words>.+)"),
        (Action.DAY_OFF, rf"skip (?:{_CHECK_IN} )?(?P<words>.+) for (?:all|everyone|the (?:whole )?team)"),
        (Action.SKIP, rf"(?:skip(?:ping)?|{_ABSENT}) (?:on )?(?P<words>.+)"),
        (Action.SKIP, rf"{_TAKING}(?P<words>.+) off"),
        (Action.SKIP, rf"(?P<words>tomorrow|\w+day|next week),? (?=i['’ m]){_ABSENT}"),
        (Action.DAY_OFF, rf"no {_CHECK_IN} (?:on )?(?P<words>.+)"),
    ),
    orders=(
        (Action.SHOW, "(?:show|status|settings|list|members)?"),
        (Action.AWAY, _ABSENT),
        (Action.DAY_OFF, r"(?:team )?days? off\b ?(?:on )?(?P<words>.*)"),
        (Action.DAY_ON, r"cancel days? off\b ?(?:on )?(?P<words>.*)"),
        (Action.DAY_OFF, rf"cancel (?:(?:the )?{_CHECK_IN} )?(?:on )?(?P<words>.+)"),
        (Action.JOIN, "add me"),
        (Action.LEAVE, "remove me"),
        (Action.BACK, rf"{_I_AM}back"),
        (Action.PAUSE, "stop"),
        (Action.START, "start|start now|now"),
        (Action.OWN_TIME, _OWN_TIME),
        (Action.SAME_TIME, "same time(?: for all)?"),
        (Action.NEW, r"new (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),  # not the colon of "16:00"
        (Action.NEW, r"(?:new\b(?! \w+ time\b)|(?:add|create) (?:an?|another)\b)(?P<words>.*)"),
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
    questions="(?:(?:set|edit|change) (?:the )?)?questions",
    own_time=_OWN_TIME,
    digest_at=r",? ?(?:and |with )?(?:one |a |the )?\bdigest\b",
    beside_schedule=r"\b(?:set|up|run|start|a|the|our|for|team|here|please)\b",
    standup=r"\bstand-?up\b",
    sorts={Sort.RETRO: r"\bretro", Sort.MOOD: r"\b(?:mood|pulse|morale|well-?being)"},
    asks_for_plan=r"\b(?:is next|['’]s next|plans?|planning|will you|going to|(?:working on|doing) today)\b",
    asks_for_blocker=r"\b(?:in your way|block\w*|stuck|impediments?|obstacles?)\b",
    plan_label=r"(?:today|next|plans?) ?[:–—] ?",
    blocker_label=r"(?:blockers?|blocked|in my way|impediments?) ?[:–—] ?",
    blocked=r"(?:i['’]?m |i am )?(?:still )?(?:blocked|stuck) (?:on|by|with)\b",
    nothing=(
        r"(?:no|none|nope|nothing(?: much| major)?|not|nil|n/?a|ok|all (?:good|clear|fine)"
        r"|no (?:issue|problem)s|\W*)(?: (?:really|yet|today|now))?"
    ),
    not_blocked=(
        r"(?:(?:i have )?no (?:blocker|impediment)s?|(?:i['’]?m |i am )?(?:not |no longer |un)blocked"
        r"|nothing(?:['’]s| is)? (?:in my way|blocking(?: me)?))(?: (?:today|now|any ?more))?"
    ),
    aside=(
        r"\b(?:(?:hi|hey|hello|(?:good )?morning)(?: (?:all|team|everyone|folks|guys))?(?=[,!.])|sorry|fyi"
        r"|please|thanks|thank you|so far|for now|right now|at the moment|atm|currently)\b"
    ),
)
