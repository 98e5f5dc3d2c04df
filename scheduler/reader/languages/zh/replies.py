"""Replies that put a reminder off."""

from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import When

RULES: Rules = {
    "sequel": {
        "推迟|延迟|延后|推后|顺延|再等|再给我|再睡 <length> $": lambda span: When(delay=span),
        "推迟|延迟|延后 <number> $": bare_minutes,
        "推迟|延迟|延后|推|挪|移|调 到|至 <point> $": same,
        "改到|改成|改为|换成 <point> $": same,
    },
}
