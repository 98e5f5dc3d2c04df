"""Taking out of a model's text what was never meant for the chat: its thoughts, and calls written as words.

An answer may also talk about such things. A tag is told from talk about a tag by where it stands.
"""

import re
from collections.abc import Collection
from copy import copy

_CODE = r"```.*?```|`[^`\n]*`"
_THOUGHT = r"(?:\w{1,12}:)?(?:think|thinking|thought|reasoning)"
_TAG = re.compile(
    rf"{_CODE}|(?P<left>[<◁\[])(?P<closes>/?)(?P<name>{_THOUGHT}(?:[>▷]|(?-i:(?<=THINK))\]))", re.S | re.I
)
_SENTENCE_ENDS = ".!?…。！？"
_CONTINUES = re.compile(r"""[,.;:…)"'”»，、和与]| (?P<letter>\w)""")
# What a server leaves in when it does not know the model's template.
_CHANNELS = re.compile(
    r"(?s)\A\s*(?:<\|(?:start|channel)\|>(?:.*final<\|message\|>|.*)|<\|channel>(?:.*?<channel\|>|.*)"
    r"|<\|begin_of_thought\|>(?:.*?<\|end_of_thought\|>|.*))"
    r"|<\|(?:begin|end)_of_(?:box|solution)\|>|(?:<[|｜][\w▁]{1,20}[|｜]>|(?<! )<end_of_turn>)\Z"
)
_CALL_MARK = r"<[|｜]?(?:\w{1,12}:)?(?:tool[_▁](?:call|response)|function_call|python_tag)[\w▁]{0,20}[|｜]?>"
_UNPARSED_CALL = rf"(?:{_CALL_MARK}|\[TOOL_CALLS\]|<function=)(?! [a-z])(?s:.*)"
_JSON_OPENS = r"\A\s*(?:```(?:json)?\s*)?(?:\[\s*)?\{"
_PARROTED_HISTORY = re.compile(r"\s*\(The cards\b")
# At a line's end, where it stands apart from the sentence.
_SILENCE = re.compile(
    r"(?im)(?:```\w*\n)?(?:^|(?<=[.!?] ))"
    r"[^\w\n]{0,9}(?:functions\.|name\W{1,6})?stay\\?_silent"
    r"[^\w\n]{0,9}(?:(?:arguments|parameters)[^\w\n]{1,9})?$"
)
# In text that is still being written, what may yet turn out to be any of those.
_UNDECIDED = re.compile(
    rf"(?ms)(?:[<◁]/?(?i:{_THOUGHT})|<(?:\w+:)?(?:tool_|function)|<[|｜]|[<◁][^\s>]{{0,20}}\Z"
    rf"|^\[(?:TOOL|THINK|[A-Z_]*\Z)|{_JSON_OPENS}|\A\(\w*\s?\w*\Z|^[\w.]+\([^\n]*\Z).*"
)


class Cleaner:
    def __init__(self) -> None:
        self.thinks_aloud = False  # this model's thoughts have come with no tag before them

    def clean(self, text: str, tools: Collection[str], *, is_cut_off: bool) -> str:
        answer = self._without_thoughts(_CHANNELS.sub("", text.strip()), is_cut_off)
        return "" if _PARROTED_HISTORY.match(answer) else _without_calls(answer, tools).strip()

    def settled(self, text: str, tools: Collection[str]) -> str:
        """The part of an unfinished text that is meant for the chat. It teaches the cleaner nothing."""
        return _UNDECIDED.sub("", copy(self).clean(text, tools, is_cut_off=True)).strip()

    def _without_thoughts(self, text: str, is_cut_off: bool) -> str:
        kept: list[str] = []
        start = position = 0
        has_opened = False
        while tag := _TAG.search(text, position):
            position = tag.end()
            if tag["name"] and not tag["closes"]:
                has_opened = True
                if end := _end_of_thought(text, tag, is_cut_off):
                    kept.append(text[start : tag.start()])
                    start = position = end
            elif tag["name"] and not has_opened and _closes_thought(text, tag):
                self.thinks_aloud, start = True, position
        is_all_thought = is_cut_off and self.thinks_aloud and not start
        return "" if is_all_thought else "".join([*kept, text[start:]])


def without_silence(text: str) -> tuple[str, bool]:
    """The text less any `stay_silent` written in place of the call, and whether there was one."""
    rest, found = _SILENCE.subn("", text)
    return (rest.strip() if re.search(r"\w", rest) else "", True) if found else (text, False)


def _end_of_thought(text: str, opening: re.Match[str], is_cut_off: bool) -> int | None:
    """None if the tag is part of a sentence, or an example that a colon leads up to."""
    before = text[max(0, opening.start() - 20) : opening.start()]
    stands_apart = not before or before[-1] in f"\n>{_SENTENCE_ENDS}"
    if not stands_apart or before.rstrip().endswith(":"):
        return None
    closing = f"{opening['left']}/{opening['name']}"
    found = text.find(closing, opening.end())
    if found < 0:
        return len(text) if (is_cut_off and not before) or not _continues(text, opening.end()) else None
    end = found + len(closing)
    return None if _continues(text, opening.end()) and _continues(text, end) else end


def _closes_thought(text: str, closing: re.Match[str]) -> bool:
    """Some templates put the opening tag in the prompt, so that the reply has only this one."""
    before, after = (
        text[max(0, closing.start() - 20) : closing.start()],
        text[closing.end() : closing.end() + 1],
    )
    if not before.strip() or (after == "\n" and (before[-1] != " " or before.rstrip()[-1] in _SENTENCE_ENDS)):
        return True
    if _continues(text, closing.end()):
        return False
    is_glued = before[-1].isascii() and before[-1].isalnum()
    return is_glued or before[-1] == "\n" or before.rstrip()[-1] in _SENTENCE_ENDS


def _continues(text: str, position: int) -> bool:
    """Whether a sentence goes on here."""
    found = _CONTINUES.match(text, position)
    return bool(found and (not found["letter"] or found["letter"].islower()))


def _without_calls(text: str, tools: Collection[str]) -> str:
    """`stay_silent` is left as a word for `without_silence`, since it also decides how a run ends."""

    def remains(found: re.Match[str]) -> str:
        return found["code"] or (
            "stay_silent" if "stay_silent" in tools and "stay_silent" in found[0] else ""
        )

    name = "|".join(map(re.escape, tools)) or "(?!)"
    as_json = rf'{_JSON_OPENS}\s*"name":\s*"(?:{name})",\s*"(?:arguments|parameters)":(?s:.*)'
    as_python = rf"^```tool_code\n[^\n]*\b(?:{name})\((?s:.*)"
    as_function = rf"^(?:functions\.)?(?:{name})\(.*\) *$"
    calls = re.compile(rf"(?m){as_json}|{as_python}|(?P<code>(?s:{_CODE}))|^{_UNPARSED_CALL}|{as_function}")
    return calls.sub(remains, text)
