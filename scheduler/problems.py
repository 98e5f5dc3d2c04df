"""Why a turn with the model failed, and whose fault that is. Only a job's own count toward pausing it."""

from enum import Enum, StrEnum, auto


class Fault(Enum):
    JOB = auto()
    TRANSIENT = auto()  # the provider's or a site's, and worth another try
    OPERATOR = auto()  # the key, the account or a setting
    CHAT = auto()  # its allowance


class Problem(StrEnum):
    UNREACHABLE = auto()
    DOWN = auto()
    BUSY = auto()
    TOO_SLOW = auto()
    GARBLED = auto()
    SOURCE_DOWN = auto()

    NO_MODEL = auto()
    BAD_KEY = auto()
    NO_CREDIT = auto()
    UNKNOWN_MODEL = auto()
    UNSUPPORTED = auto()
    FORBIDDEN = auto()
    BOT_OVER_BUDGET = auto()

    CHAT_OVER_BUDGET = auto()
    SHARE_USED = auto()
    KEPT_FOR_ADMINS = auto()

    TOO_LONG = auto()
    FLAGGED = auto()
    REJECTED = auto()  # for a reason that is not known here
    CANNOT_SEE = auto()
    FILE_TOO_BIG = auto()
    FILE_LOST = auto()
    FILE_UNREADABLE = auto()
    EMPTY = auto()
    ENDLESS = auto()
    SOURCE_GONE = auto()  # or refused, or unreadable
    BUG = auto()

    @property
    def fault(self) -> Fault:
        return next((fault for fault, problems in _FAULTS.items() if self in problems), Fault.JOB)

    @property
    def ends_with_the_day(self) -> bool:
        return self in (Problem.BOT_OVER_BUDGET, Problem.CHAT_OVER_BUDGET)


_FAULTS = {
    Fault.TRANSIENT: {
        Problem.UNREACHABLE,
        Problem.DOWN,
        Problem.BUSY,
        Problem.TOO_SLOW,
        Problem.GARBLED,
        Problem.SOURCE_DOWN,
    },
    Fault.OPERATOR: {
        Problem.NO_MODEL,
        Problem.BAD_KEY,
        Problem.NO_CREDIT,
        Problem.UNKNOWN_MODEL,
        Problem.UNSUPPORTED,
        Problem.FORBIDDEN,
        Problem.BOT_OVER_BUDGET,
    },
    Fault.CHAT: {Problem.CHAT_OVER_BUDGET, Problem.SHARE_USED, Problem.KEPT_FOR_ADMINS},
}
