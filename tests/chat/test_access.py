"""The bot is closed until an owner lets someone in, and a stranger costs nothing."""

import re

import pytest

from tests.command import records, refusal
from tests.rig import OWNER, on_both_databases
from tests.standins.model import Held
from tests.standins.telegram import GROUP, USERNAME

ADA, EVE = 5, 666
PRIVATE = "Sorry, this bot is private."
OWNERS_ONLY = "Only this bot's owner can do that."


@pytest.fixture
def telegram(world):
    """A bot that only its owner may use."""
    world.env["ALLOWED_USERS"] = str(OWNER)
    world.telegram.chat(OWNER)
    return world.start(at="2027-03-08T07:00Z").telegram


def is_served(world, chat, **how):
    asked = world.telegram.say(chat, "/jobs", **how)
    world.settle()
    return any(PRIVATE not in text for text in world.telegram.texts(chat, after=asked))


def printed_code(world, capsys):
    link = world.until(lambda: re.search(rf"https://t\.me/{USERNAME}\?start=(.*)", capsys.readouterr().out))
    assert re.fullmatch(r"[\w-]{20,64}", link[1])
    return link[1]


@on_both_databases
def test_with_no_allowed_users_a_one_time_link_makes_the_owner(world, capsys):
    del world.env["ALLOWED_USERS"]
    telegram = world.start().telegram
    code = printed_code(world, capsys)
    assert PRIVATE in telegram.ask(EVE, f"/start {code[:-1]}").text
    assert PRIVATE in telegram.ask(GROUP, f"/start {code}", user=EVE).text
    assert printed_code(world.restart(), capsys) == code

    assert "You now own this bot" in telegram.ask(ADA, f"/start {code}").text
    telegram.say(EVE, f"/start {code}")
    world.jump(None)

    assert "is allowed" in telegram.ask(ADA, "/allow 9").text
    assert not is_served(world, EVE)
    assert "?start=" not in capsys.readouterr().out


def test_the_link_is_void_once_allowed_users_is_set(world, capsys):
    del world.env["ALLOWED_USERS"]
    code = printed_code(world.start(), capsys)
    world.env["ALLOWED_USERS"] = str(OWNER)

    assert PRIVATE in world.restart().telegram.ask(EVE, f"/start {code}").text


def test_a_stranger_gets_one_line_whatever_they_send_and_costs_no_model_call(world, telegram):
    telegram.join(GROUP, OWNER, admin=True)
    telegram.ask(GROUP, "/standup weekdays at 9:30", user=OWNER)
    world.jump("2027-03-08T08:30Z").settle()
    line = telegram.ask(EVE, "hello")
    for text in [
        "/start",
        "/start standup-1",
        "/ask hi",
        "/remind in 5 min to pry",
        f"/allow {EVE}",
        "/status",
    ]:
        telegram.say(EVE, text)
    telegram.say(EVE, "in 5 minutes", reply_to=line)
    telegram.edit(telegram.say(EVE, "hm"), "/remind in 5 min to pry")
    telegram.voice(EVE, "listen")
    telegram.voice(EVE, "listen", caption="/start standup-1")
    telegram.location(EVE, 52.5, 13.4)
    telegram.block(EVE)
    telegram.unblock(EVE)
    presses = [telegram.press(line, data=data) for data in (f"access:allow:{EVE}", "jobs:0", "round:skip:1")]
    world.settle()

    assert telegram.texts(EVE) == [f"{PRIVATE} Its owner can let you in with /allow {EVE}"]
    assert {telegram.answer_to(press) for press in presses} == {PRIVATE}
    assert (world.model.requests, world.model.recordings, telegram.calls["getFile"]) == ([], [], [])
    assert world.sql("SELECT id FROM jobs WHERE creator_id = :eve", eve=EVE) == []


def test_the_owner_hears_of_a_stranger_and_allows_them_with_a_tap(world, telegram):
    telegram.ask(ADA, "hello")

    telegram.press(telegram.wait(OWNER, f"User{ADA} ({ADA}) would like"), "Allow", user=OWNER)

    telegram.wait(ADA, "You can use this bot now")
    assert is_served(world, ADA)
    assert telegram.ask(ADA, f"/allow {EVE}").text == OWNERS_ONLY
    assert telegram.answer_to(telegram.press(telegram.to(ADA)[0], data=f"access:allow:{EVE}")) == OWNERS_ONLY


def test_a_crowd_of_strangers_does_not_flood_the_owner(world, telegram):
    for stranger in range(100, 110):
        telegram.say(stranger, "hello")
    world.settle()

    assert len(telegram.to(OWNER)) == 2


def test_the_owner_can_page_through_everyone_who_has_asked_and_allow_any(world, telegram):
    for stranger in range(100, 125):
        telegram.ask(stranger, "hello")

    listing = telegram.ask(OWNER, "/allow")
    assert listing.text.startswith("Have asked: 25\nUser124")
    telegram.press(listing, "›", user=OWNER)
    telegram.until(lambda: "User100" in listing.text)
    telegram.press(listing, "Allow User102", user=OWNER)

    telegram.wait(102, "You can use this bot now")
    assert "Allowed: 1\nUser102" in telegram.ask(OWNER, "/revoke").text
    assert telegram.answer_to(telegram.press(telegram.to(102)[0], data="roll:asked:0")) == OWNERS_ONLY


@on_both_databases
def test_people_are_allowed_by_name_and_a_shared_or_partial_name_is_asked_about(world, telegram):
    telegram.user(ADA, username="ada_l")
    for person, name in {ADA: "Ада Лавлейс", EVE: "Ада Лавлейс", 9: "Bob Ross"}.items():
        telegram.ask(person, "hello")
        world.sql("UPDATE chats SET title = :name WHERE telegram_id = :id", name=name, id=person)
    world.settle()

    assert len(telegram.ask(OWNER, "/allow ада  лавлейс").buttons) == 2
    assert telegram.ask(OWNER, "/allow bob").buttons == ["Allow Bob Ross (9)"]
    assert "Nobody by that name" in telegram.ask(OWNER, "/allow Cy").text
    assert "can't tell who" in telegram.ask(GROUP, "/allow bob", user=OWNER).text
    assert world.sql("SELECT id FROM chats WHERE access = 'allowed'") == []
    assert telegram.ask(OWNER, "/allow @Ada_L").text == "Ада Лавлейс @ada_l (5) is allowed."
    assert telegram.ask(OWNER, "/revoke bob ross").text.startswith("Bob Ross (9) is revoked.")


@on_both_databases
def test_the_owner_hears_of_a_new_group_which_closes_and_opens_with_whoever_brought_the_bot(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")
    telegram.ask(GROUP, "/remind today at 9am water the fern", user=ADA)
    assert telegram.wait(OWNER, f"({ADA}) has brought me into the group Team").buttons == ["Revoke"]

    revoked = telegram.ask(OWNER, f"/revoke {ADA}")
    assert revoked.buttons == ["Allow", f"Allow Team ({GROUP})"]
    world.jump("2027-03-08T12:00Z")
    assert not is_served(world, GROUP, user=EVE)
    assert not telegram.to(GROUP, ": water the fern")

    assert "1 group that they brought me into is open again" in telegram.ask(OWNER, f"/allow {ADA}").text
    telegram.wait(GROUP, ": water the fern")


def test_a_group_that_an_owner_uses_outlasts_whoever_brought_the_bot(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")
    assert [is_served(world, GROUP, user=ADA), is_served(world, GROUP, user=OWNER)] == [True, True]

    telegram.ask(OWNER, f"/revoke {ADA}")

    assert is_served(world, GROUP, user=EVE)


def test_the_command_line_lists_allows_and_revokes_by_name(world, telegram):
    def access(*arguments):
        return [(record["name"], record["status"]) for record in records(world, "access", *arguments)]

    telegram.ask(ADA, "hello")
    assert access() == [("User5", "asked")]
    assert access("allow", "user5") == [("User5", "allowed")]
    assert is_served(world, GROUP, user=ADA)
    assert access("revoke", "USER5") == [("User5", "revoked"), ("Team", "closed")]
    assert access("allow", GROUP) == [("Team", "allowed")]

    assert "User5 (5)" in refusal(world, "access", "allow", "user")


@on_both_databases
def test_revoking_holds_a_persons_jobs_and_allowing_brings_them_back(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")
    telegram.ask(ADA, "/remind today at 9am water the fern")

    telegram.ask(OWNER, f"/revoke {ADA}")
    telegram.block(ADA)
    telegram.unblock(ADA)
    world.jump("2027-03-08T12:00Z")
    assert not is_served(world, ADA)
    assert not telegram.to(ADA, "⏰ water the fern")
    telegram.ask(OWNER, f"/allow {ADA}")

    telegram.wait(ADA, "⏰ water the fern\nLate")


def test_revoking_drops_what_the_person_had_queued_for_the_model(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")
    world.model.on("essay", essay := Held("An essay."))
    for _ in range(3):
        telegram.say(ADA, "write an essay")
    world.until(lambda: len(world.sql("SELECT id FROM turns")) == 3 and world.model.requests)

    telegram.ask(OWNER, f"/revoke {ADA}")
    essay.release()
    world.settle()

    assert (len(world.model.requests), telegram.texts(ADA)) == (1, [])


def test_jobs_stop_and_start_with_the_setting(world):
    world.start(at="2027-03-08T07:00Z").telegram.ask(ADA, "/remind today at 9am water the fern")
    world.env["ALLOWED_USERS"] = str(OWNER)
    world.jump("2027-03-08T08:00Z").settle()
    assert not world.telegram.to(ADA, "⏰ water the fern")

    world.env["ALLOWED_USERS"] = f"{OWNER},{ADA}"

    world.restart().telegram.wait(ADA, "⏰ water the fern")


def test_a_star_lets_everyone_in_as_ordinary_users_who_can_still_be_revoked(world):
    telegram = world.start().telegram
    assert telegram.ask(EVE, f"/revoke {ADA}").text == OWNERS_ONLY

    telegram.ask(OWNER, f"/revoke {EVE}")

    assert [is_served(world, EVE), is_served(world, GROUP, user=EVE)] == [False, False]
    assert is_served(world, GROUP, user=ADA)


def test_a_group_opens_to_its_members_when_an_allowed_person_brings_the_bot_in(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")

    telegram.add_bot(GROUP, by=ADA)

    telegram.wait(GROUP, "I keep reminders")
    assert is_served(world, GROUP, user=EVE)
    assert not is_served(world, EVE)


def test_a_strangers_group_stays_closed_until_an_allowed_person_speaks_there(world, telegram):
    telegram.add_bot(GROUP, by=EVE)
    telegram.wait(GROUP, PRIVATE)
    assert [is_served(world, GROUP, user=EVE), is_served(world, GROUP, anonymous=True)] == [False, False]

    assert is_served(world, GROUP, user=OWNER)
    assert is_served(world, GROUP, user=EVE)


def test_a_revoked_group_stays_closed_until_its_owner_allows_it_again(world, telegram):
    telegram.ask(OWNER, f"/allow {ADA}")
    telegram.ask(GROUP, "/remind today at 9am water the fern", user=ADA)
    revoked = telegram.ask(GROUP, "/revoke", user=OWNER)

    telegram.ask(GROUP, "/allow 9", user=OWNER)
    telegram.kick_bot(GROUP)
    telegram.add_bot(GROUP, by=ADA)
    assert not is_served(world, GROUP, user=ADA)
    assert world.sql("SELECT state FROM jobs") == [("suspended",)]

    telegram.answer_to(telegram.press(revoked, "Allow", user=OWNER))
    assert is_served(world, GROUP, user=EVE)
    assert world.sql("SELECT state FROM jobs") == [("active",)]


def test_revoke_in_reply_means_that_person_and_never_the_group(world, telegram):
    def revoke(**whose):
        return telegram.ask(GROUP, "/revoke", user=OWNER, reply_to=telegram.say(GROUP, "hi", **whose)).text

    assert is_served(world, GROUP, user=OWNER)

    assert f"User{EVE} ({EVE}) is revoked" in revoke(user=EVE)
    assert "with a numeric id" in revoke(anonymous=True)
    assert revoke(user=OWNER) == "An owner cannot be revoked."
    assert [is_served(world, GROUP, user=EVE), is_served(world, GROUP, user=ADA)] == [False, True]


def test_a_member_may_answer_a_standup_in_private_and_do_nothing_else_there(world, telegram):
    telegram.join(GROUP, OWNER, admin=True)
    telegram.ask(GROUP, "/standup weekdays at 9:30", user=OWNER)
    for member in (ADA, EVE, OWNER):
        telegram.ask(GROUP, "/standup join", user=member)
    telegram.ask(OWNER, f"/revoke {EVE}")
    world.jump("2027-03-08T08:30Z").telegram.wait(GROUP, "Standup for")

    assert "What did you finish?" in telegram.ask(ADA, "/start standup-1").text
    answer = telegram.say(ADA, "Shipped the release")
    telegram.until(lambda: answer.reactions)

    assert PRIVATE in telegram.ask(ADA, "/ask write an essay").text
    assert PRIVATE in telegram.ask(EVE, "/start standup-1").text
    assert not world.model.requests
