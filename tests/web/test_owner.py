"""The owner's pages, and the demo."""

import pytest

from bot.i18n import ENGLISH
from bot.web import charts
from tests.demo import cast, month
from tests.rig import OWNER, on_both_databases
from tests.web.visitors import sign_in, start_with_web


def figures(page):
    return {row[0].text: [cell.text for cell in row[1:]] for row in page.find("//details//tbody/tr")}


@on_both_databases
def test_tokens_and_lateness_are_counted_by_day(world):
    telegram = start_with_web(world, "2027-03-08T08:00+01:00").telegram
    telegram.ask(7, "/remind tomorrow at 9:00 stretch")
    telegram.ask(7, "what is a cronogram?")
    world.jump("2027-03-09T09:10+01:00")
    reminder = telegram.wait(7, "stretch", count=2)
    world.jump("2027-03-09T15:00+01:00")
    telegram.answer_to(telegram.press(reminder, "Done"))  # an edit is no delivery
    world.settle()

    page = sign_in(world, OWNER).get("/owner")
    days = figures(page)
    assert days["Mon 8 Mar"] == [str(110 * len(world.model.requests)), "0 / 0", "0 s"]
    assert days["Tue 9 Mar"][:2] == ["0", "0 / 1"]
    assert days["Tue 9 Mar"][2].startswith("10 min")
    assert [len(chart.findall("rect")) for chart in page.find("//svg[@role='img'][@aria-label]")] == [30, 30]


def test_an_owner_lets_in_and_shuts_out(world):
    telegram = start_with_web(world, ALLOWED_USERS=str(OWNER)).telegram
    owner = sign_in(world, OWNER)
    telegram.ask(7, "let me in, I know the password")
    assert "1 chat is asking" in owner.get("/owner").text
    asking = owner.get("/owner/access")
    assert (asking.find("//li//*[@name='who']/@value"), "password" in asking.html) == (["7"], False)

    assert "(7) is allowed." in owner.post("/owner/allow", who=7).text
    telegram.wait(7, "You can use this bot now")
    newcomer = sign_in(world, 7)
    assert newcomer.get("/owner").status == newcomer.post("/owner/allow", who=8).status == 404

    assert "(7) is revoked." in owner.post("/owner/revoke", who=7).text
    assert newcomer.get("/team").status == 401
    assert "An owner cannot be revoked." in owner.post("/owner/revoke", who=OWNER).text
    assert owner.post("/owner/allow", who="Nobody").find("//label//*[@name='who']/@value") == ["Nobody"]


@pytest.mark.parametrize(
    ("chart", "values", "top", "middle"),
    [
        (charts.of_counts, [0, 0], "10", "5"),
        (charts.of_counts, [3, 95_145], "100,000", "50,000"),
        (charts.of_seconds, [-0.2, 61], "2 min", "1 min"),
        (charts.of_seconds, [700_000], "10 days", "5 days"),
    ],
)
def test_a_charts_scale_is_round_and_holds_every_bar(chart, values, top, middle):
    drawn = chart(values, ENGLISH)
    assert (drawn.top, drawn.middle) == (top, middle)
    assert all(0 <= share <= 1 for share, _ in drawn.bars)


def test_the_demo_has_a_month_for_each_visitor_and_its_owner_sees_none_of_its_words(world):
    world.travel("2027-03-29T09:35+02:00")  # in a round, just after the clocks have changed
    month.start_after_a_month(world)
    person, admin, owner = (sign_in(world, visitor) for visitor in cast.VISITORS)
    standup = person.get("/team").find("//h2/a/@href")[0]
    assert len(person.get(f"{standup}/people").find("//tbody//i[@class='answered']")) > 100
    assert "Wei Chen Since" in person.get(standup).text
    assert (admin.get(f"{standup}/settings").status, owner.get(standup).status) == (200, 404)

    health = owner.get("/owner")
    assert "#3 Tomás Rivera @tomas (102) 5 failures in a row Paused" in health.text
    assert all(tokens != "0" for tokens, *_ in [*figures(health).values()][1:])
    shown = health.text + owner.get("/owner/access", roll="allowed").text
    assert [job[2] for job in (cast.BROKEN_TASK, cast.PAUSED, *cast.TASKS) if job[2] in shown] == []
