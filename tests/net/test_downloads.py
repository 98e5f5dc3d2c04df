import asyncio
import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.net import downloads, parsers
from bot.net.addresses import addresses_in, canonical, is_public
from bot.net.downloads import FetchError
from bot.net.formats.request import ParseRequest


class Site(ThreadingHTTPServer):
    """A server on the loopback interface, which is all that these tests ever contact."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.visits, self.closing = {}, [], threading.Event()

    def serve(self, body="", kind="text/plain", path="/", status=200, stall=False, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()} | {"Content-Type": kind}
        self.answers[path] = status, headers, body.encode() if isinstance(body, str) else body, stall
        return self.url + path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append((self.path, self.headers))
        status, headers, body, stall = self.server.answers[self.path]
        self.send_response_only(status, "OBEY")
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)
        if stall:
            self.server.closing.wait()


@pytest.fixture
def site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.closing.set()
        server.shutdown()


def fetch(url, allowed=("127.0.0.1",)):
    return asyncio.run(downloads.fetch(url, allowed, chat_id=1))


def test_a_page_gives_its_main_text_with_absolute_links(site):
    story = "The harbour festival returns on 9 March, with boats, music and food until late. " * 5
    html = f"""<!doctype html><html><head><title>Harbour news</title><script>track()</script></head><body>
        <nav><a href="/login">Log in</a></nav>
        <article><p>{story}</p><p>See the <a href="tickets?day=1&amp;n=2">tickets</a> page.</p></article>"""
    page = fetch(site.serve(html, "text/html", "/news/festival"))
    assert page.text.startswith("Harbour news\n\nThe harbour festival returns on 9 March")
    assert "track()" not in page.text
    assert page.links == {canonical(site.url + path) for path in ("/news/tickets?day=1&n=2", "/login")}


@pytest.mark.parametrize(
    ("body", "kind", "text"),
    [
        pytest.param("<b>Price: 12 €</b>", "text/html", "Price: 12 €", id="fragment"),
        pytest.param("цена".encode("cp1251"), "text/plain; charset=windows-1251", "цена", id="charset"),
        pytest.param('\ufeff{ "a": [1, "\\u00e9\\ud800"] }', "text/plain", '{"a":[1,"é?"]}', id="JSON"),
        pytest.param("[" * 5000, "application/json", "[" * 5000, id="deep JSON"),
        pytest.param("a <b>\n  c", "text/plain", "a <b>\n  c", id="plain"),
    ],
)
def test_small_documents_arrive_whole(site, body, kind, text):
    assert fetch(site.serve(body, kind)).text == text


def test_a_list_of_links_can_be_followed(site):
    items = "".join(f'<li><a href="/posts/{n}">Post number {n}</a></li>' for n in range(30))
    page = fetch(site.serve(f"<h1>Posts</h1><ul>{items}</ul>", "text/html"))
    assert page.links == {canonical(f"{site.url}/posts/{n}") for n in range(30)}


def test_a_feed_gives_its_entries_and_opens_nothing(site, tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    feed = f"""<?xml version="1.0"?>
        <!DOCTYPE rss SYSTEM "{site.url}/dtd" [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>
        <rss version="2.0"><channel><title>Sky</title><copyright>&x;</copyright>
        <item><title>Comets</title><link>/comets</link><pubDate>Tue, 09 Mar 2027 08:00:00 GMT</pubDate>
        <description>&lt;p&gt;Icy.&lt;/p&gt;&lt;p&gt;Far.&lt;/p&gt;</description></item>
        <item><title>Tides &x;</title></item></channel></rss>"""
    text = fetch(site.serve(feed, "text/xml")).text
    assert text.startswith(
        f"Sky\n\nComets\nTue, 09 Mar 2027 08:00:00 GMT\n{site.url}/comets\nIcy. Far.\n\nTides"
    )
    assert "hunter2" not in text
    assert len(site.visits) == 1


def test_counts_survive_the_cut_of_a_large_api_answer(site):
    api = "https://api.example.com/repos/a-long-organisation-name/a-long-repository-name"
    links = {f"relation_{n}_url": f"{api}/relation_{n}{{/number}}" for n in range(65)}
    repository = {"id": 1, "owner": dict(list(links.items())[:12]), **links, "stargazers_count": 1204}
    text = fetch(site.serve(json.dumps(repository, indent=2), "application/json")).text
    assert '"stargazers_count":1204' in text
    assert len(text) < 8000
    assert text.endswith("[Cut: part 2 of 3 goes on from here.]")


def test_reading_stops_at_the_limit_after_decompression(site):
    body = gzip.compress(b"start" + b" " * downloads.MAX_BYTES + b"end")
    assert (
        fetch(site.serve(body, stall=True, Content_Encoding="gzip")).text
        == "start" + downloads.TOO_LARGE_MARK
    )


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        pytest.param({"status": 503, "body": "OBEY"}, "HTTP status 503", id="status"),
        pytest.param({"status": 302, "Location": "/"}, "more than 5 times", id="redirect loop"),
        pytest.param({"status": 302, "Location": "file:OBEY"}, "not a valid http", id="redirect to a file"),
        pytest.param({"status": 302, "Location": "http://[OBEY"}, "broken", id="broken redirect"),
        pytest.param({"status": 302, "Location": "http://[]@"}, "broken", id="redirect to no host"),
        pytest.param({"body": "OBEY", "Content_Encoding": "gzip"}, "broken", id="broken body"),
        pytest.param({"body": "OBEY", "Content_Length": "99"}, "broken", id="short body"),
        pytest.param({"body": b"\x89PNG\0", "kind": "image/OBEY"}, "no text", id="binary"),
    ],
)
def test_errors_quote_nothing_from_the_server(site, answer, problem):
    with pytest.raises(FetchError, match=problem) as error:
        fetch(site.serve(**answer))
    assert "obey" not in str(error.value).lower()


def test_a_long_response_header_is_read(site):
    assert fetch(site.serve("here", Content_Security_Policy="default-src " + "a" * 8600)).text == "here"


def test_a_known_version_is_asked_for_only_if_it_has_changed(site):
    marks = {"ETag": 'W/"a"', "Last_Modified": "Mon, 08 Mar 2027 09:00:00 GMT"}
    url = site.serve(path="/a", status=302, Location=site.serve("59 €", path="/b", **marks))
    known = fetch(url).version

    def again():
        return asyncio.run(downloads.fetch(url, ["127.0.0.1"], chat_id=1, known=known))

    for answer in ({"status": 304}, {"body": "59 €"}):
        site.serve(path="/b", **answer)
        with pytest.raises(downloads.NotModified):
            again()
    site.serve("47 €", path="/b")
    assert again().text == "47 €"
    asked = [(headers["If-None-Match"], headers["If-Modified-Since"]) for _, headers in site.visits[-2:]]
    assert asked == [(None, None), tuple(marks.values())]


def test_tags_that_are_never_closed_hide_nothing_without_a_word(site):
    assert fetch(site.serve("<font>" * 1500 + "47 €", "text/html")).text == "47 €"
    assert "nested too deeply" in fetch(site.serve("<font>" * 5000 + "47 €", "text/html")).text


def read_together(parser_pool, documents):
    """Gives each (chat, text) to the parsers at once, and returns the texts in the order of their reading."""

    async def read_all():
        async def read(chat, text):
            request = ParseRequest("text/plain", "", 100, "", 1, "UTC", 0)
            done.append((await parser_pool.read(text.encode(), request, chat)).text)

        await asyncio.gather(*(read(*document) for document in documents))

    done = []
    asyncio.run(read_all())
    return done


def test_a_hundred_pages_at_once_share_two_processes_which_then_end(monkeypatch):
    started, start = [], parsers._start
    monkeypatch.setattr(parsers, "_start", lambda: started.append(start()) or started[-1])
    texts = read_together(parsers.Parsers(), [(chat, f"page {chat}") for chat in range(100)])
    assert sorted(texts) == sorted(f"page {chat}" for chat in range(100))
    assert len(started) <= 2
    assert all(process.wait(5) for process in started)


def test_one_chats_pages_hold_up_no_other_chat(monkeypatch):
    monkeypatch.setattr(parsers, "MOST_AT_ONCE", 1)
    texts = read_together(parsers.Parsers(), [*[(1, "heavy")] * 20, (2, "light")])
    assert texts.index("light") == 1


def test_a_name_longer_than_dns_allows_is_never_encoded(monkeypatch):
    monkeypatch.setattr("bot.net.addresses.URL", None)
    name = "".join(map(chr, range(0x4E00, 0x4E00 + 1900)))
    assert addresses_in(f"{name}.com https://a.{name[:64]}.com/x {'港湾.' * 100}com") == set()


def test_a_stalled_site_is_given_up(site, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_SECONDS", 0.1)
    with pytest.raises(FetchError, match="took more than"):
        fetch(site.serve("a", stall=True))


def test_a_slow_parse_is_given_up(site, monkeypatch):
    monkeypatch.setattr(parsers, "MOST_CPU_SECONDS", 0.05)
    with pytest.raises(FetchError, match="too complex"):
        fetch(site.serve("<p><a href=x>y</a>" * 100_000, "text/html"))


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "LocalHost", "[::ffff:127.0.0.1]", "2130706433", "0x7f.1", "127.1"]
)
def test_no_spelling_of_loopback_is_contacted(site, host):
    with pytest.raises(FetchError):
        fetch(site.serve("secret").replace("127.0.0.1", host), allowed=())
    assert site.visits == []


def test_a_host_that_is_allowed_with_a_port_is_open_on_that_port_only(site):
    url = site.serve("secret")
    assert "secret" in fetch(url, allowed=[url.split("/")[2]]).text
    with pytest.raises(FetchError, match="private address"):
        fetch(url, allowed=["127.0.0.1:1"])


def test_allowing_one_host_does_not_allow_where_it_redirects(site):
    url = site.serve(status=302, Location=site.serve("secret", path="/inner"))
    with pytest.raises(FetchError, match="private address"):
        fetch(url.replace("127.0.0.1", "localhost"), allowed=["LOCALHOST"])
    assert [path for path, _ in site.visits] == ["/"]


def test_redirects_are_followed_without_cookies_or_a_proxy(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("no_proxy", "")
    final = site.serve("here", path="/b")
    page = fetch(site.serve(path="/a", status=301, Location="b", Set_Cookie="id=1"))
    assert (page.url, page.text) == (final, "here")
    assert [(path, headers["Cookie"]) for path, headers in site.visits] == [("/a", None), ("/b", None)]


@pytest.mark.parametrize("start", ["ftp://", "file://", "http://me:secret@", "http://:secret@", "http://["])
def test_only_plain_http_addresses_are_fetched(site, start):
    url = site.serve("a").replace("http://", start)
    with pytest.raises(FetchError, match="not a valid http"):
        fetch(url)
    assert canonical(url) == ""


def test_only_addresses_on_the_open_internet_are_public():
    public = ["93.184.216.34", "2606:4700::1111", "64:ff9b::5db8:d822"]
    others = """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.2 169.254.0.1 172.16.0.1 192.0.0.192 192.168.1.1
        198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 ::
        ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1
        2002:a00:1:: fc00::1 fe80::1%1 fec0::1 ff0e::1 0177.0.0.1 example.com"""
    assert [address for address in public + others.split() if is_public(address)] == public


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("check Example.com/x, please", "https://example.com/x"),
        ("is example.com up?", "http://example.com/"),
        ("(see https://example.com/a_(b)).", "https://example.com/a_(b)"),
        ("https://example.com/Apple_Inc.", "https://example.com/Apple_Inc."),
        ("**[example.com](https://example.com/x?a[]=1#top)**", "https://example.com/x?a[]=1"),
        ('{"a":"https://example.org","b":"https:\\/\\/example.com\\/x"}', "https://example.com/x/"),
        ("'http://nas:8080/status'", "http://nas:8080/status"),
        ("ask 192.0.2.1:8080/x", "http://192.0.2.1:8080/x"),
        ("https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
    ],
)
def test_an_address_is_found_however_it_was_written(text, url):
    assert canonical(url) in addresses_in(text)


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/a?data",
        "https://example.com/a;data",
        "https://example.com/a//",
        "https://example.com/A",
        "https://example.com",
        "https://example.com:444/a",
        "https://example.com./a",
        "https://data.example.com/a",
        "https://data@example.com/a",
        "https://example.org",
    ],
)
def test_an_address_that_carries_more_is_another_address(url):
    assert canonical(url) not in addresses_in("https://example.com/a from me@example.org")


@pytest.mark.parametrize("path", ["/a#data", "/data/../a", "/data/%2e%2E/a", "/%61", "/a?", "/\ta"])
def test_what_canonical_ignores_is_not_sent(site, path):
    assert canonical(site.url + path) == canonical(site.serve(path="/a", status=404))
    with pytest.raises(FetchError, match="404"):
        fetch(site.url + path)
    assert [path for path, _ in site.visits] == ["/a"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"/.:?#@[]()%\\ é\ud800-", "http://", "a.com", "xn--", "99999"])).map("".join)
)
def test_found_addresses_are_canonical_in_any_text(text):
    assert all(canonical(address) == address for address in addresses_in(text) | {canonical(text)})
