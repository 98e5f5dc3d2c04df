import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.telegram.text import Text, bold, clean, code, italic, join, lines, mention, shorten, split, styled


def covered(text):
    """Each entity's type and the characters that it covers; fails on a cut surrogate pair."""
    encoded = text.plain.encode("utf-16-le")
    assert all(e["length"] > 0 and 0 <= e["offset"] <= len(encoded) // 2 - e["length"] for e in text.entities)
    return [
        (e["type"], encoded[2 * e["offset"] : 2 * (e["offset"] + e["length"])].decode("utf-16-le"))
        for e in text.entities
    ]


def test_offsets_count_utf16_units():
    assert "😀 " + bold("a😀") + " " + styled("b", "text_link", url="https://example.com") == Text(
        "😀 a😀 b",
        (
            {"type": "bold", "offset": 3, "length": 3},
            {"type": "text_link", "offset": 7, "length": 1, "url": "https://example.com"},
        ),
    )


def test_markup_in_a_name_stays_text():
    user = {"id": 7, "is_bot": False, "first_name": "<b>*Al*"}
    assert mention("<b>*Al*", 7) == Text(
        "<b>*Al*", ({"type": "text_mention", "offset": 0, "length": 7, "user": user},)
    )


def test_a_blank_name_is_still_mentioned():
    assert covered(mention(" ", 7)) == [("text_mention", "someone")]


def test_lines_skip_what_is_missing():
    text = lines("a", None, "", bold(""), italic("b"))
    assert (text.plain, covered(text)) == ("a\nb", [("italic", "b")])


def test_blank_text_is_falsy_and_makes_no_message():
    assert not Text(" \n")
    assert split(Text(" \n")) == split(Text()) == []


def test_shorten_gives_one_bounded_line():
    assert [shorten("ab\n cd", most) for most in (5, 4, 1, 0)] == ["ab cd", "ab…", "…", ""]


def test_unsendable_characters_never_leave():
    assert clean("a\0b\ud83dc😀") == "abc😀"
    (part,) = split(Text("\ud83d") + bold("a\0b"))
    assert (part.plain, covered(part)) == ("\ufffdab", [("bold", "ab")])


def test_trimming_moves_the_entities():
    assert split("\n " + bold("a ")) == [bold("a")]


@pytest.mark.parametrize(
    ("plain", "lengths"),
    [
        pytest.param("a" * 4096, [4096], id="exact fit"),
        pytest.param("a" * 3000 + "\n\n" + "b" * 500 + "\n" + "c" * 900, [3000, 1401], id="paragraph"),
        pytest.param("a" * 3000 + "\n" + "b" * 500 + " " + "c" * 900, [3000, 1401], id="line"),
        pytest.param("a" * 4000 + " " + "b" * 200, [4000, 200], id="word"),
        pytest.param("a" + "😀" * 2048, [2048, 1], id="surrogate pair"),
        pytest.param("a" + " " * 9000 + "b", [1, 1], id="long gap"),
    ],
)
def test_cuts_fall_on_the_best_boundary(plain, lengths):
    assert [len(part.plain) for part in split(Text(plain))] == lengths


def test_a_mention_is_never_cut():
    first, second = split("a" * 4090 + mention("Ada King Lovelace", 7))
    assert (first, second) == (Text("a" * 4090), mention("Ada King Lovelace", 7))


def test_everyone_in_a_large_group_is_mentioned():
    parts = split(join(" ", (mention("Al", n) for n in range(250))))
    assert [len(part.entities) for part in parts] == [100, 100, 50]
    assert [e["user"]["id"] for part in parts for e in part.entities] == list(range(250))


runs = st.builds(str.__mul__, st.text("ab😀 \n", min_size=1, max_size=5), st.sampled_from([1, 7, 900]))
pieces = st.builds(
    lambda style, run, times: join("", [style(run)] * (times if len(run) < 9 else 1)),
    st.sampled_from([Text, bold, code]),
    runs,
    st.sampled_from([1, 130]),
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(pieces, max_size=8))
def test_parts_are_valid_and_keep_every_character_and_style(chosen):
    def ink(texts, kind):
        return "".join("".join(s for text in texts for k, s in covered(text) if k == kind).split())

    whole = italic(join("", chosen))
    parts = split(whole)
    for part in parts:
        assert 0 < len(part.plain.encode("utf-16-le")) <= 2 * 4096
        assert len(part.entities) <= 100
        assert part.plain == part.plain.strip()
    assert "".join("".join(part.plain for part in parts).split()) == "".join(whole.plain.split())
    for kind in ("bold", "code", "italic"):
        assert ink(parts, kind) == ink([whole], kind)
