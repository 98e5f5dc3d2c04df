"""Brings the catalogues into line with the source: `python -m scripts.catalogues [LANGUAGE...]`.

New sentences are added untranslated and unused ones are dropped. What is left to do is then printed.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import jinja2
import polib
from babel.messages.plurals import get_plural

from bot.i18n import catalogues
from bot.i18n.wording import TRANSLATED

ROOT = Path(__file__).parent.parent
PACKAGES = ("bot", "scheduler")
# The calls that take a sentence, and how many forms of it.
MARKERS = {"tr": 1, "rich": 1, "Phrase": 1, "Refusal": 1, "ScheduleError": 1, "plural": 2}

Sentence = tuple[str, str]  # and its plural, if it has one


def marked_calls() -> Iterator[tuple[str, ast.Call, list[ast.expr]]]:
    """Each call that takes a sentence, with its file and the arguments that hold the sentence's forms."""
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
            if name in MARKERS and call.args:
                yield file.relative_to(ROOT).as_posix(), call, call.args[: MARKERS[name]]


def in_templates() -> Iterator[tuple[str, list[str]]]:
    """The forms of each sentence in the web page's templates, with its file."""
    for file in sorted((ROOT / "bot").rglob("*.html")):
        for call in jinja2.Environment().parse(file.read_text("utf-8")).find_all(jinja2.nodes.Call):
            arguments = call.args[: MARKERS.get(getattr(call.node, "name", ""), 0)]
            if arguments and all(isinstance(each, jinja2.nodes.Const) for each in arguments):
                yield file.relative_to(ROOT).as_posix(), [each.value for each in arguments]


def sentences() -> dict[Sentence, str]:
    """Each with the first file that says it."""
    found: dict[Sentence, str] = {}
    for file, _, arguments in marked_calls():
        forms = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
        if len(forms) == len(arguments) and forms != ["{value}"]:
            found.setdefault((forms[0], "".join(forms[1:])), file)
    for file, forms in in_templates():
        found.setdefault((forms[0], "".join(forms[1:])), file)
    return found


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def faults(language: str, source: dict[Sentence, str]) -> Iterator[str]:
    have = _stored(language)
    yield from (f"stale: {one!r}" for one, _ in have.keys() - source.keys())
    for one, many in source:
        entry = have.get((one, many))
        forms = [*entry.msgstr_plural.values()] if entry and many else [entry.msgstr] if entry else []
        if not (entry and entry.translated()) or len(forms) != (
            get_plural(language).num_plurals if many else 1
        ):
            yield f"missing: {one!r}"
        elif any(placeholders(form) != placeholders(many or one) for form in forms):
            yield f"other placeholders: {one!r}"


def update(language: str, source: dict[Sentence, str]) -> None:
    have, rule, catalogue = _stored(language), get_plural(language), polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": rule.plural_forms,
    }
    for (one, many), file in source.items():
        blank = dict.fromkeys(range(rule.num_plurals if many else 0), "")
        entry = have.get((one, many), polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural=blank))
        entry.occurrences = [(file, "")]
        catalogue.append(entry)
    catalogue.save(str(catalogues.path(language)))


def _stored(language: str) -> dict[Sentence, polib.POEntry]:
    path = catalogues.path(language)
    return {(each.msgid, each.msgid_plural): each for each in polib.pofile(path)} if path.exists() else {}


if __name__ == "__main__":
    in_source = sentences()
    for code in sys.argv[1:] or TRANSLATED:
        update(code, in_source)
        for fault in faults(code, in_source):
            print(code, fault)
