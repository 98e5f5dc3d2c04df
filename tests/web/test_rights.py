"""Every route that the site has, tried by those who should get nothing from it."""

import itertools
import re

import pytest

from bot.web import site
from storage.models import Answer, CheckIn, Job, Member, Round, Run
from tests.rig import OWNER, on_both_databases
from tests.standins.telegram import ADMIN, GROUP, USERNAME, Network
from tests.web.visitors import Visitor, sign_in, start_with_web

MEMBER, OTHER = 21, 22
PRIVATE_WORDS, GROUP_WORDS = "colonoscopy", "zanzibar"
TABLES = [model.__tablename__ for model in (Job, Run, CheckIn, Member, Round, Answer)]
# With these, a form that forgot to check would change something.
FILLED = {"message": "mine now", "sentence": "tomorrow at 9:15", "name": "mine", "questions": "Why?"}
FILLED |= {"action": "remove", "verb": "pause", "who": ADMIN, "when": "10am", "minutes": 45, "day0": "on"}
GUARDED = [route for route in site.ROUTES if not route.is_public]


@pytest.fixture
def team(world, monkeypatch):
    """ADMIN has a private reminder, and a reminder and a standup in a group that MEMBER is in."""
    monkeypatch.setattr(site, "MOST_A_MINUTE", 10**6)
    telegram = start_with_web(world, "2027-03-08T08:00+01:00").telegram
    telegram.ask(ADMIN, f"/remind every day at 9:00 {PRIVATE_WORDS}")
    telegram.ask(GROUP, f"/remind@{USERNAME} me every day at 9:00 {GROUP_WORDS}")
    card = telegram.ask(GROUP, f"/standup@{USERNAME} new {GROUP_WORDS}: weekdays at 9:00")
    telegram.join(GROUP, MEMBER)
    for person in (ADMIN, MEMBER):
        telegram.answer_to(telegram.press(card, "Join", user=person))
    telegram.ask(OWNER, "/start")
    world.jump("2027-03-08T09:00:05+01:00")
    world.until(lambda: world.sql("SELECT 1 FROM rounds"))
    world.settle()
    return world


def filled(path, ids):
    """A part such as {order:pause|resume} takes each of its values."""
    parts = re.findall(r"\{(\w+):?([^}]*)}", path)
    values = [options.split("|") if options else [ids[name]] for name, options in parts]
    return [re.sub(r"\{[^}]*}", "{}", path).format(*each) for each in itertools.product(*values)]


def attempts(world):
    """Each route with the ids of each of ADMIN's jobs, in its path and in its fields."""
    admins = "SELECT id, chat_id, number FROM jobs WHERE number > 0 AND creator_id = :id"
    for job_id, chat_id, number in world.sql(admins, id=ADMIN):
        runs = world.sql("SELECT id, due_at FROM runs WHERE job_id = :id", id=job_id)
        ids = {"chat_id": chat_id, "job_id": job_id, "number": number, "person_id": ADMIN}
        for route in GUARDED:
            for path in filled(route.path, ids):
                if route.method == "GET":
                    yield "GET", f"{path}?chat={chat_id}", {}
                elif path != "/leave":
                    job = job_id if "done" in path else f"{chat_id}-{job_id}"
                    own = {"job": job, "run": runs[0].id, "at": int(runs[0].due_at), "where": chat_id}
                    yield "POST", path, FILLED | own | ({"verb": "remove"} if "place" in path else {})


def try_everything(world, visitor):
    for method, path, fields in attempts(world):
        page = visitor.request(method, path, fields and fields | {"token": visitor.token})
        assert page.status < 429, path
        yield path, page


def stored(world, besides=None):
    """All but what the person has made for themselves."""
    rows = {table: world.sql(f"SELECT * FROM {table}") for table in TABLES}
    rows["jobs"] = [job for job in rows["jobs"] if job.number and job.creator_id != besides]
    chats = world.sql("SELECT * FROM chats ORDER BY id")
    return rows, [(c.access, c.memory, c.zone, c.language) for c in chats if c.telegram_id != besides]


def test_only_the_ways_in_and_the_feed_are_public():
    public = {route.path for route in site.ROUTES if route.is_public}
    assert public == {"/enter/{secret}", "/telegram", "/feed/{secret}.ics"}


def test_a_stranger_gets_nothing(team):
    assert {page.status for _, page in try_everything(team, Visitor(team))} == {401}


@on_both_databases
def test_another_person_sees_nothing_and_changes_nothing(team):
    other = sign_in(team, OTHER)
    before = stored(team, OTHER)
    for path, page in try_everything(team, other):
        assert not re.search(f"{PRIVATE_WORDS}|{GROUP_WORDS}", page.html), path
        assert page.status != 200 or not path.startswith("/owner"), path
    assert stored(team, OTHER) == before


def test_the_owner_sees_no_chats_words(team):
    for path, page in try_everything(team, sign_in(team, OWNER)):
        assert not re.search(f"{PRIVATE_WORDS}|{GROUP_WORDS}", page.html), path


def test_a_member_sees_the_group_and_changes_nothing_of_anothers(team):
    member = sign_in(team, MEMBER)
    before = stored(team, MEMBER)
    seen = "".join(page.html for _, page in try_everything(team, member))
    assert GROUP_WORDS in seen
    assert PRIVATE_WORDS not in seen
    assert stored(team, MEMBER) == before


def test_leaving_a_group_counts_at_once_even_if_the_bot_is_not_told(team):
    member = sign_in(team, MEMBER)
    assert GROUP_WORDS in member.get("/jobs").text
    team.telegram.leave(GROUP, MEMBER, notify=False)
    for path, page in try_everything(team, member):
        assert GROUP_WORDS not in page.html, path


def test_without_telegrams_word_a_group_is_left_out(team, monkeypatch):
    admin = sign_in(team, ADMIN)
    monkeypatch.setattr(site, "PATIENCE_SECONDS", 0.05)
    team.telegram.fail("getChatMember", Network.DROP, times=None)
    text = admin.get("/jobs").text
    assert (PRIVATE_WORDS in text, GROUP_WORDS in text, "did not answer" in text) == (True, False, True)


def test_no_form_works_without_its_token_or_from_another_site(team):
    admin, theirs = sign_in(team, ADMIN), sign_in(team, OTHER).token
    before = stored(team)
    forms = {path: fields for method, path, fields in attempts(team) if method == "POST"} | {"/leave": {}}
    forgeries = [
        ("", {}),
        (theirs, {}),
        (admin.token, {"Origin": "https://elsewhere.example"}),
        (admin.token, {"Sec-Fetch-Site": "same-site"}),
    ]
    for (path, fields), (token, headers) in itertools.product(forms.items(), forgeries):
        assert admin.request("POST", path, fields | {"token": token}, headers).status == 403, path
    assert stored(team) == before


def test_junk_in_every_field_is_refused_plainly(team):
    admin = sign_in(team, ADMIN)
    names = (
        "day view page words until at job run nudge other answer zone country default_time quiet_from ticked"
    )
    targets = {(method, path.partition("?")[0]) for method, path, _ in attempts(team)}
    for (method, path), junk in itertools.product(targets, ["9" * 18, "\0<é>-1", "0001-01-01"]):
        fields = dict.fromkeys(names.split(), junk)
        page = admin.get(path, **fields) if method == "GET" else admin.post(path, verb="pause", **fields)
        assert page.status < 500, path


def test_sizes_and_rates_are_limited(world, monkeypatch):
    ann, bob = sign_in(start_with_web(world), 7), sign_in(world, 8)
    assert ann.post("/jobs/new", sentence="x" * site.MOST_BYTES).status == 413
    monkeypatch.setattr(site, "MOST_A_MINUTE", 5)
    assert 429 in [ann.get("/settings").status for _ in range(12)]
    assert bob.get("/settings").status == 200
