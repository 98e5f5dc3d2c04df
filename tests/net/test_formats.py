"""What the model is shown of each kind of document."""

import asyncio
import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.net import documents, parsers
from bot.net.documents import PART_LENGTH, Document, DocumentError, Selection
from bot.net.formats import recognising
from bot.net.formats.request import ParseRequest

NOW = datetime.fromisoformat("2027-03-08T10:00+01:00").timestamp()
MENU = (
    "<div>" + "".join(f'<p><a href="/aisle/{n}">Aisle of things {n}</a></p>' for n in range(300)) + "</div>"
)


def shown(body, kind="text/html", find="", part=1, room=PART_LENGTH):
    request = ParseRequest(kind, "https://example.org/a/", room, find, part, "Europe/Berlin", NOW)
    return recognising.read(body.encode() if isinstance(body, str) else body, request).text


def prose(paragraphs):
    sentence = "tells how the lamp was made by hand from brass, and why it will outlast the desk beneath it. "
    return "".join(f"<p>Chapter {n} {sentence * 3}</p>" for n in range(paragraphs))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<del>59 €</del> <b>47</b><sup>95</sup> €", "~~59 €~~ 47 95 €"),
        ("<button disabled>Buy</button><input type=hidden value=x>", "Buy (disabled)"),
        ("<table><tr><th>Size<td>M<tr><th>Left<td>3</table>", "Size | M\nLeft | 3"),
        ("<select><option>S<option>M</select>", "S / M"),
        ("<span>Oak</span><span>Table</span> H<sub>2</sub>O", "Oak Table H2O"),
        ('<p data-price="47.95">Lamp', "[Structured data]\ndata-price=47.95\n\nLamp"),
        (
            '<p>Loading<script type="application/json">{"lamp": {"price": 47, "photo": "https://x/y"}}</script>',
            '[Data for scripts]\n[{"lamp":{"price":47}}]\n\nLoading',
        ),
        ("<pre>one\ntwo</pre>", "one\ntwo"),
        ('<time datetime="2027-03-08">an hour ago</time>', "2027-03-08"),
        (
            'See <a href="b">this </a>or <a href="#top">that</a>',
            "See [this](https://example.org/a/b) or that",
        ),
        ("<nav>Home</nav><p hidden>Later</p>Now", "Now\n\n[Menus and hidden text]\nHome\nLater"),
        ("<html><body>early</body></html><p>late", "early\nlate"),
    ],
)
def test_a_page_reads_as_it_is_drawn(markup, text):
    assert shown(markup) == text


@pytest.mark.parametrize("price", ["€47.95", "4 795 руб.", '<span class="sale-price">4795</span>'])
@pytest.mark.parametrize("page", ["{heading}{box}{story}", "{heading}{story}{box}"], ids=["above", "below"])
def test_price_and_stock_are_seen_between_long_menus_and_a_long_description(page, price):
    box = f"<form><div>{price}</div><button>Sold out</button></form>"
    body = page.format(heading="<h1>Brass lamp</h1>", box=box, story=f"<article>{prose(60)}</article>")
    text = shown(f"<title>Brass lamp</title>{MENU}{body}{MENU}")
    assert "4795" in text.replace(" ", "").replace(".", "")
    assert "Sold out" in text
    assert "Chapter 18 " in text


def test_structured_data_is_seen_where_scripts_would_draw_the_page():
    offer = {"price": "47.95", "availability": "https://schema.org/OutOfStock", "url": "https://example.org"}
    graph = [{"@type": "BreadcrumbList", "name": "Crumbs"}, {"@type": "Product", "offers": offer}]
    scripts = (
        f'<script type="application/ld+json">{data}</script>' for data in ("{", json.dumps({"@graph": graph}))
    )
    assert shown("".join(scripts) + '<meta property="product:price:currency" content="EUR">') == (
        '[Structured data]\n[{"@type":"Product","offers":{"price":"47.95","availability":"OutOfStock"}}]\n'
        "product:price:currency=EUR"
    )


def test_a_repositorys_page_gives_its_readme_stars_and_release():
    files = "".join(
        f"<tr><td><a href=f{n}>file{n}.py</a><td>Mend case {n} (#{n}00)<td>3 May" for n in range(60)
    )
    facts = [
        "About",
        "A lamp driver",
        "Readme",
        "MIT licence",
        "1,204 stars",
        "31 forks",
        "Releases",
        "v2.9.4",
    ]
    sidebar = "".join(f"<div><a href=x>{fact}</a></div>" for fact in facts)
    body = f"<h1>ada/lamp</h1><table>{files}</table><article>{prose(60)}</article><aside>{sidebar}</aside>"
    text = shown(f"<title>ada/lamp</title><nav>{MENU}</nav>{body}")
    assert all(fact in text for fact in ("Chapter 0 ", "1,204 stars", "Releases\nv2.9.4"))


def test_an_article_is_read_in_order_from_part_to_part():
    page = f"<title>Lamps</title>{MENU}<h1>Lamps</h1><article>{prose(70)}</article>"
    whole = "".join(shown(page, part=n) for n in range(1, 5))
    places = [whole.index(f"Chapter {n} ") for n in range(70)]
    assert places == sorted(places)
    assert all(whole.count(f"Chapter {n} ") == 1 for n in range(70))


@pytest.mark.parametrize("words", ["harbour FEE", '"harbour fee"', "fee for the harbour"])
def test_words_are_found_past_the_cut(words):
    text = shown("Calm seas. " * 3000 + "The harbour\nfee is 12 €.", "text/plain", find=words)
    assert text.startswith("[In part 5]")
    assert "fee is 12 €" in text


def test_what_is_not_there_is_said_to_be_missing():
    assert shown("Calm seas.", "text/plain", find="(storm") == "[Those words are not in it.]"
    assert shown("Calm seas.", "text/plain", part=2) == "[The last part is 1.]"


@settings(derandomize=True, deadline=None)
@given(st.text("ab \n,", min_size=1, max_size=300).map(lambda text: f"a{text}"))
def test_the_parts_of_a_text_hold_all_of_it(text):
    parts = [shown(text, "text/plain", room=40)]
    while "[Cut" in parts[-1]:
        parts.append(shown(text, "text/plain", room=40, part=len(parts) + 1))
    assert "".join("".join(part.partition("[Cut")[0] for part in parts).split()) == "".join(text.split())


def test_a_feed_is_given_newest_first_across_zones():
    dates = {
        "Old": "01 Mar 2027 08:00 GMT",
        "Early": "02 Mar 2027 09:00 +0900",
        "Late": "02 Mar 2027 01:00 GMT",
    }
    items = "".join(
        f"<item><title>{name}</title><pubDate>{at}</pubDate></item>" for name, at in dates.items()
    )
    text = shown(f'<rss version="2.0"><channel><item><title>Undated</title></item>{items}</channel></rss>')
    assert [block.split("\n")[0] for block in text.split("\n\n")] == ["Late", "Early", "Old", "Undated"]


@pytest.mark.parametrize("count", [2, 30, 100])
@pytest.mark.parametrize(
    "wrap", [list, lambda items: {"total": 7, "data": {"items": items}}], ids=["bare", "nested"]
)
def test_every_item_of_a_long_json_list_is_named(count, wrap):
    files = [{"name": f"lamp-{n}.zip", "url": "https://example.org/" + "d/" * 200} for n in range(20)]
    releases = [
        {"id": n, "files": files, "notes": f"{n} " * 500, "tag_name": f"v{n}.0"} for n in range(count)
    ]
    text = shown(json.dumps(wrap(releases)))
    assert [n for n in range(count) if f'"v{n}.0"' not in text] == []


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=120),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner, max_size=6),
)


@settings(derandomize=True, deadline=None)
@given(JSON)
def test_any_json_can_be_put_in_brief(value):
    assert 0 < len(shown(json.dumps([value]), room=100)) < 150


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\nUID:{n}\n{event}\nEND:VEVENT\n" for n, event in enumerate(events))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n"


def test_a_calendar_gives_its_coming_events_in_the_readers_zone():
    feed = calendar(
        "DTSTART:20200101T090000Z\nSUMMARY:Long ago",
        "SUMMARY:Has no start",
        "DTSTART;VALUE=DATE:20270310\nDTEND;VALUE=DATE:20270312\nSUMMARY:Fair\nSTATUS:CANCELLED",
        "DTSTART;TZID=America/New_York:20270301T090000\nRRULE:FREQ=WEEKLY;COUNT=3\nSUMMARY:Call",
        "DTSTART:20270308T093000Z\nDURATION:PT1H\nSUMMARY:Dentist\nLOCATION:Mill Lane",
    )
    assert shown("\ufeff" + feed, "text/plain").split("\n")[1:] == [
        "Mon 2027-03-08 10:30 to 11:30 (in 30 min) | Dentist | Mill Lane",
        "Mon 2027-03-08 15:00 | Call",
        "Wed 2027-03-10 to Thu 2027-03-11, all day | CANCELLED | Fair",
        "Mon 2027-03-15 14:00 | Call",
    ]


def read(body):
    return asyncio.run(documents.read(Document(body), Selection(), chat_id=1)).text


def test_a_calendar_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(parsers, "MOST_CPU_SECONDS", 0.5)
    with pytest.raises(DocumentError, match="too complex"):
        read(calendar("DTSTART:20000101T090000Z\nRRULE:FREQ=SECONDLY").encode())


def pdf(*pages):
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, words in enumerate(pages):
        drawing = f"BT /F 12 Tf ({words}) Tj ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]{font}/Contents {4 + 2 * n} 0 R>>")
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}>>"
    return f"{file}{table}{trailer}\nstartxref\n{len(file)}\n%%EOF".encode()


def test_a_pdf_gives_its_text_by_page():
    assert read(pdf("Menu", "", "Soup 4.50")) == "[Page 1]\nMenu\n\n[Page 3]\nSoup 4.50"
    assert "Soup 4.50" in shown(pdf(*["Wine " * 500] * 9, "Soup 4.50"), find="soup")


@pytest.mark.parametrize(
    ("body", "problem"), [(pdf(""), "no text"), (pdf("Menu")[:60], "broken")], ids=["scan", "cut"]
)
def test_a_pdf_that_cannot_be_read_says_why(body, problem):
    with pytest.raises(DocumentError, match=problem):
        read(body)
