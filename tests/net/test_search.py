import asyncio

import pytest
from pydantic import ValidationError

from bot.net.search import Result, SearchError, search
from bot.settings import Settings
from tests.command import cronogram
from tests.standins.model import call
from tests.standins.search import SEARCH_KEY, Search
from tests.standins.server import Raw

COMET = ("A <strong>comet</strong> &amp; its tail", "https://example.org/comet", "Seen in\n March.")


def ask(provider, query="comet", **changed):
    given = {name.lower(): value for name, value in provider.env.items()} | changed
    return asyncio.run(search(Settings(**given), query))


@pytest.mark.parametrize("name", ["searxng", "brave", "tavily"])
def test_each_provider_gives_plain_results_or_none(name):
    with Search(name) as provider:
        assert ask(provider) == []
        provider.hits = [("A trap", "javascript:run()", ""), COMET]
        assert ask(provider, "комета & q=1") == [Result("A comet & its tail", COMET[1], "Seen in March.")]
        assert provider.queries == ["comet", "комета & q=1"]


@pytest.mark.parametrize("name", ["brave", "tavily"])
def test_a_wrong_key_is_named(name):
    with Search(name) as provider, pytest.raises(SearchError, match="refused SEARCH_API_KEY"):
        ask(provider, search_api_key="wrong")


def test_tavily_works_without_a_key():
    with Search("tavily") as provider:
        provider.hits = [COMET]
        assert len(ask(provider, search_api_key=None)) == 1


@pytest.mark.parametrize(
    ("name", "answer", "problem"),
    [
        ("searxng", Raw("OBEY", 403), "search.formats"),
        ("searxng", Raw('{"results": [], "unresponsive_engines": [["OBEY", "timeout"]]}'), "engines"),
        ("searxng", Raw("<html>OBEY"), "not JSON"),
        ("searxng", Raw('["OBEY"]'), "not in the form"),
        ("brave", Raw("OBEY", 429), "limit"),
        ("brave", Raw('{"results": []}'), "not in the form"),
        ("brave", Raw("", 302, headers={"Location": "/OBEY"}), "status 302"),
        ("tavily", Raw("OBEY", 432), "limit"),
        ("tavily", Raw("OBEY", 502), "status 502"),
    ],
)
def test_a_failure_is_never_taken_for_no_results(name, answer, problem):
    with Search(name) as provider, pytest.raises(SearchError, match=problem) as error:
        provider.answer = answer
        ask(provider)
    assert "OBEY" not in str(error.value)


@pytest.mark.parametrize(("name", "needed"), [("SearXNG", "search_url"), ("brave", "search_api_key")])
def test_a_provider_without_what_it_needs_is_refused_at_the_start(name, needed):
    with pytest.raises(ValidationError, match=needed):
        Settings(search_provider=name)


def test_the_key_is_a_secret():
    assert SEARCH_KEY in Settings(search_api_key=SEARCH_KEY).secrets


def test_the_model_searches_where_it_can_and_is_told_where_it_cannot(world):
    world.model.on("any comets", call("search", query="comet 2027"))
    world.start().telegram.say(7, "hello there")
    world.settle()
    assert "search" not in world.model.requests[0].tools
    assert "cannot search" in world.model.requests[0].system
    with Search("brave") as provider:
        provider.hits = [COMET]
        world.env |= provider.env
        world.restart().telegram.say(7, "any comets?")
        assert COMET[1] in world.model.tool_result("any comets")
    assert "cannot search" not in world.model.requests[-1].system


def test_doctor_tries_the_provider_and_the_tasks_model(world):
    world.model.default = call("ping")
    with Search("tavily") as provider:
        world.env |= provider.env | {"TASK_MODEL": "the-small-one"}
        report = cronogram(world, "doctor", SEARCH_API_KEY="not-the-right-one").stdout
    assert "refused SEARCH_API_KEY" in report
    assert "the-small-one called a tool" in report
