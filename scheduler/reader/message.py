"""The reminder's words: the text as it was written, less the request and the time words that were used."""

from scheduler.reader.grammar import requests
from scheduler.reader.mentions import Mention
from scheduler.reader.sentence import Sentence

_LOOSE_ENDS = " \t\r\n\ufeff,;:–—"
_GLUE = frozenset({",", "and", "or", "-"})
_MARKS = frozenset(".,;:!?")


def message(sentence: Sentence, used: list[Mention]) -> str:
    keys = sentence.keys
    gone = {position for mention in used for position in range(mention.start, mention.end)}
    gone |= _request_words(sentence)
    gone |= {position + 1 for position in gone if keys[position + 1] in _GLUE and position + 2 in gone}
    for mention in used:
        if (keys[mention.start - 1], keys[mention.end]) == ("(", ")"):
            gone |= {mention.start - 1, mention.end}
    for position in [ask.end for ask in sentence.asks if not ask.request.kept] or [0] * (0 in gone):
        while position in gone or keys[position] in (",", ":"):
            gone.add(position)
            position += 1
        if keys[position] in requests.CONNECTORS:
            gone.add(position)
    is_polite_question = any(
        requests.POLITE_VERBS.intersection(keys[ask.head : ask.start]) for ask in sentence.asks
    )
    position = len(sentence.tokens) - 1
    while (
        position in gone
        or keys[position] in requests.SIGN_OFFS
        or (keys[position] == "?" and is_polite_question)
    ):
        gone.add(position)
        position -= 1
    return _without(sentence, gone).strip(_LOOSE_ENDS)


def _request_words(sentence: Sentence) -> set[int]:
    positions: set[int] = set()
    for ask in sentence.asks:
        for phrase in sentence.phrases:
            is_ask = phrase.start == ask.start
            if (
                ask.head <= phrase.start < ask.end
                and phrase.role in ("courtesy", "request")
                and not (is_ask and ask.request.kept)
            ):
                positions.update(
                    range(phrase.start, phrase.end + (not is_ask and sentence.keys[phrase.end] == "to"))
                )
        if sentence.keys[ask.head - 1] in ("and", "so", "with"):
            positions.add(ask.head - 1)
    return positions


def _without(sentence: Sentence, gone: set[int]) -> str:
    """Closes each gap with one space, and keeps one mark where two would meet."""
    pieces: list[str] = []
    written = 0
    for start, end in [
        *(sentence.tokens[position][2:] for position in sorted(gone)),
        (len(sentence.text), 0),
    ]:
        piece, written = sentence.text[written:start].strip(" "), end
        if piece[:1] in _MARKS and (not pieces or pieces[-1][-1] in _MARKS) and piece[1:2] in ("", " "):
            piece = piece[1:].lstrip(" ")
        if piece:
            joins_directly = not pieces or piece[0] in _MARKS or "\n" in (pieces[-1][-1], piece[0])
            pieces.append(piece if joins_directly else f" {piece}")
    return "".join(pieces)
