"""People who use the web page without a browser.

def test_the_page_lists_a_job(world):
    start_with_web(world).telegram.ask(7, "/remind tomorrow at 9 water the fern")
    assert "water the fern" in sign_in(world, 7).get("/jobs").text
"""

import hmac
import json
import re
import time
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import lxml.html

from tests.standins.chats import TOKEN
from tests.standins.server import free_port


def start_with_web(world, at=None, **env):
    world.env |= {"WEB_LISTEN": str(free_port()), **env}
    return world.start(at)


def link(world, person):
    """What /web gives."""
    return re.search(r"https?://\S+", world.telegram.ask(person, "/web").text)[0]


def sign_in(world, person):
    visitor = Visitor(world)
    assert visitor.request("POST", urlsplit(link(world, person)).path).status == 303
    return visitor


def init_data(person, at=None, token=TOKEN):
    """Telegram's signed word on who has opened a Mini App."""
    user = json.dumps({"id": person, "first_name": "Ann"})
    fields = {"auth_date": int(at or time.time()), "signature": "c2lnbmF0dXJl", "user": user}
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    lines = "\n".join(f"{name}={value}" for name, value in fields.items())
    return urlencode(fields | {"hash": hmac.digest(key, lines.encode(), "sha256").hex()})


@dataclass
class Page:
    status: int
    headers: Message
    html: str

    @property
    def text(self):
        """What a person reads, on one line."""
        return " ".join(" ".join(self.find("//main//text()")).split())

    def find(self, xpath):
        return lxml.html.fromstring(self.html).xpath(xpath)


class Visitor:
    """Keeps cookies. Without `sign_in`, a stranger."""

    def __init__(self, world):
        self.port, self.cookies, self._token = int(world.env["WEB_LISTEN"]), {}, None

    @property
    def token(self):
        self._token = self._token or next(iter(self.get("/settings").find("//*[@name='token']/@value")), "")
        return self._token

    def get(self, path, **query):
        return self.request("GET", f"{path}?{urlencode(query, doseq=True)}" if query else path)

    def post(self, path, **fields):
        """Sends a form as the page would, and follows its redirect."""
        page = self.request("POST", path, {"token": self.token} | fields)
        return self.get(page.headers["Location"].partition("#")[0]) if page.status == 303 else page

    def request(self, method, path, fields=None, headers=()):
        sent = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        if fields:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, urlencode(fields or {}, doseq=True), sent | dict(headers))
            response = connection.getresponse()
            page = Page(response.status, response.headers, response.read().decode())
        finally:
            connection.close()
        for line in page.headers.get_all("Set-Cookie", ()):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies[name] = value
        return page
