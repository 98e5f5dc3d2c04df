import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.telegram.markdown import render
from bot.telegram.text import Text
from tests.telegram.test_text import covered


@pytest.mark.parametrize(
    "written",
    [
        "2*3*4 and 2**3**4 and (a+b)*(c+d)*(e)",
        "<x> <b>y</b> <https://example.com>",
        "a_b_c and __init__.py and __main__",
        "0 9 * * 1-5",
        "*/5 * * * *\n* * * * *\n* 9 * * 1\n*/5 */2 * * *",
        'from "0 9 * * *" to "* * * * *"',
        r"C:\path\* and C:\*.txt and \\server\share\_old and \d+\.",
        "*.py, build/*, **/*.md and src/**",
        "&amp; &copy; &#35;",
        "3. three\n3. again\n\n10) ten\n    1. inner",
        "one\ntwo\n\nthree",
        "Title\n---",
        "[1]: https://example.com",
        ">5 items\n>>> print(1)",
        "#1 and #tag, about ~5 or ~6",
        "**unclosed and `unclosed",
        "https://example.com/_a_/b?q=_c_",
        "[Al](tg://user?id=7) [a](/docs) [b](javascript:x()) [c](http://) [d](http://intranet) [e]()",
        "[a](https://example.com:99999) [b](https://user@example.com)",
    ],
)
def test_what_is_not_clearly_markup_stays_as_written(written):
    assert render(written) == Text(written)


@pytest.mark.parametrize(
    ("written", "plain", "entities"),
    [
        ("**a** *b* _c_", "a b c", [("bold", "a"), ("italic", "b"), ("italic", "c")]),
        ("😀 ~~a~~ `*b*`", "😀 a *b*", [("strikethrough", "a"), ("code", "*b*")]),
        ("***a***", "a", [("italic", "a"), ("bold", "a")]),
        ("**Note:** use **/remind**.", "Note: use /remind.", [("bold", "Note:"), ("bold", "/remind")]),
        ("**2*3*4**", "2*3*4", [("bold", "2*3*4")]),
        ("这是**重点**内容", "这是重点内容", [("bold", "重点")]),
        (r"2\*3 and \_a\_", "2*3 and _a_", []),
        ("## News\r\ntext", "News\ntext", [("bold", "News")]),
        ("- a\n  * **b**\n\n  + c", "• a\n  • b\n\n  • c", [("bold", "b")]),
        ("> a\n> > b\n\nc", "a\n> b\n\nc", [("blockquote", "a\n> b")]),
        ("1. Run:\n    ```\n    a *b*\n      c\n    ```", "1. Run:\na *b*\n  c", [("pre", "a *b*\n  c")]),
        ("```not a language\nx", "not a language\nx", [("pre", "not a language\nx")]),
        ("| a | b |\n|---|--:|\n| 1   | 2 | 3 |\n\nc", "a | b\n1 | 2 | 3\n\nc", [("bold", "a | b")]),
        ('[`a`](https://example.com "b")', "a (b)", [("text_link", "a")]),
        ("[](https://example.com)", "https://example.com", [("text_link", "https://example.com")]),
    ],
)
def test_markup_becomes_entities(written, plain, entities):
    text = render(written)
    assert (text.plain, covered(text)) == (plain, entities)


def test_links_and_fences_keep_their_details():
    assert render("[a](https://example.com/x_(y)?b=1&c=2)\n```python\npass\n```").entities == (
        {"type": "text_link", "offset": 0, "length": 1, "url": "https://example.com/x_(y)?b=1&c=2"},
        {"type": "pre", "offset": 2, "length": 4, "language": "python"},
    )


@pytest.mark.parametrize(
    ("opener", "closer"), [("> ", ""), ("- ", ""), ("[", "]"), ("*a ", " a*"), ("**", "**")]
)
def test_deep_nesting_loses_no_words(opener, closer):
    assert "core" in render(opener * 1100 + "core" + closer * 1100).plain


marks = [
    "*",
    "**",
    "_",
    "~~",
    "`",
    "\n```\n",
    "\n",
    "\n\n",
    " ",
    "> ",
    "- ",
    "# ",
    "|",
    "\n|-|-|\n",
    "\\",
    "[",
]
marks += ["]", "](https://example.com)", "](tg://user?id=1)", "<", "&", "\t", "\r", "\0"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*marks, "Ж", "7", "😀", "Q", "Q "]), max_size=30).map("".join))
def test_any_markdown_keeps_its_words_and_gives_valid_entities(written):
    text = render(written)
    # A fence's language leaves the text for its entity.
    kept = text.plain + "".join(entity.get("language", "") for entity in text.entities)
    assert [kept.count(c) for c in "Ж7😀Q<&"] == [written.count(c) for c in "Ж7😀Q<&"]
    assert all(content.strip() for _, content in covered(text))
    assert {entity["url"] for entity in text.entities if "url" in entity} <= {"https://example.com"}


def test_nesting_does_not_multiply_the_work(monkeypatch):
    measured = []
    monkeypatch.setattr("bot.telegram.text.units", lambda s: measured.append(len(s)) or len(s))
    text = render("*a " * 1000 + "`x` " * 1000 + "a* " * 1000)
    assert [entity["type"] for entity in text.entities] == ["italic"] + ["code"] * 1000
    assert sum(measured) < 5 * len(text.plain)
