"""A group is managed from a private chat, with the same rights and without a word in the group."""

import pytest

from tests.chat.standups.team import ANN, BOB, MONDAY_MORNING, texts
from tests.rig import on_both_databases
from tests.standins.telegram import ADMIN


def opened(group, user, *labels):
    [page] = group.hears("/groups", user)
    for label in ("Team", *labels):
        group.tap(page, label)
    return page


@pytest.fixture
def card(group):
    group.hears("/remind every day at 7pm to rest", ANN)  # her own #1
    return group.hears("/remind every day at 9am to water the fern", user=ANN)[0]


@on_both_databases
def test_a_job_is_seen_and_moved_from_private(group, card):
    page = opened(group, ANN, "All jobs", "#1")
    assert page.text.startswith("👥 Team\n⏰ #1 water the fern")

    group.tap(page, "Reschedule")
    [moved] = group.hears("10am", ANN)

    assert "water the fern\nEvery day at 10:00" in moved.text
    assert group.sent == [card]
    assert texts(group.at("10:00")) == ["⏰ Ann: water the fern"]
    assert "#1 rest" in group.hears("/jobs", ANN, reply_to=None)[0].text


def test_rights_are_checked_at_each_action(group, card):
    group.hears("/jobs", user=BOB)
    page = opened(group, BOB, "All jobs", "#1")
    assert "Only the person who made #1" in group.tap(page, "Pause")

    group.telegram.join(group.chat, BOB, admin=True)
    group.tap(page, "Pause")
    assert "Paused." in page.text

    group.telegram.leave(group.chat, BOB, notify=False)
    assert "can't see you as a member" in group.tap(page, "Resume")
    assert "can't see you as a member" in group.hears("/jobs", BOB, reply_to=page)[0].text


def test_an_outsider_is_shown_no_group_and_no_other_persons_chat(group, card):
    [none] = group.hears("/groups", BOB)

    assert "no group of yours" in none.text
    for chat in group.world.sql("SELECT id FROM chats"):
        press = group.telegram.press(none, data=f"group:{chat.id}")
        assert "can't see you as a member" in group.telegram.answer_to(press)


def test_a_request_that_needs_a_question_still_lands_in_the_group(group, card):
    page = opened(group, ANN)
    group.hears("/remind us to send invoices", ANN, reply_to=page)
    group.hears("today at 8:30am", ANN)

    [ring] = group.at("08:30")

    assert (ring.text, ring.reply_to) == ("⏰ everyone: send invoices", None)


def test_a_check_in_of_any_topic_is_changed_from_private_and_its_card_follows(group):
    group.topic = 15
    card = group.command("weekdays at 9:30")
    [own] = group.hears("/standup", ADMIN, reply_to=opened(group, ADMIN))

    group.hears("/standup questions Done? | Stuck?", ADMIN, reply_to=own)

    assert "2. Stuck?" in card.text
    assert group.sent == [card]


def test_in_the_group_a_changed_setting_edits_the_card_in_place(group):
    card = group.command("weekdays at 9:30")
    note = group.telegram.ask(group.chat, "/standup weekdays at 10am")

    assert note.reply_to is group.telegram.wait_for_edit(card, "Weekdays at 10:00")
    assert note.buttons == []


def test_words_about_a_group_never_reach_the_model_as_the_groups(team):
    team.world.start(at=MONDAY_MORNING)
    team.hears("/jobs", user=ANN)

    [hint] = team.hears("what is new?", ANN, reply_to=opened(team, ANN))

    assert "Reply with a command" in hint.text
    assert team.world.model.requests == []


@pytest.mark.parametrize("has_left", [False, True])
def test_a_question_about_a_group_does_not_capture_the_private_chat(group, card, has_left):
    opened(group, ANN, "All jobs", "#1", "Reschedule")
    if has_left:
        group.telegram.leave(group.chat, ANN, notify=False)

    [own] = group.hears("remind me at 8:45am to call Mum", ANN)

    assert own.text.startswith("⏰ #2 call Mum")
    assert group.at("08:45") == []
