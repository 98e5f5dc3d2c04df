import pytest

from scheduler.reader.checkins import Action, CheckInOrder, Report, read_order, read_report

QUESTIONS = ["What did you finish?", "What is next?", "What is in your way?"]


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("1. login\n2. logout\nand docs\n3. no keys", Report("logout and docs", "no keys")),
        ("1) login\r\n2) logout\r\n3) None. Thanks!", Report("logout", is_clear=True)),
        ("1. login\n2. logout", Report()),
        ("Did the API. Today: tests. Blocked on review.", Report("tests.", "Blocked on review.")),
        ("shipped it\nBlockers: -", Report(is_clear=True)),
        ("No blockers!", Report(is_clear=True)),
        ("Today:\n- import\n- docs\nBlockers:\n- the keys\n\nBye", Report("import, docs", "the keys")),
        ("Next:\nimport\nDone: export", Report("import")),
        ("1) login 2) logout 3) keys", Report("logout", "keys")),
        ("1.login\n2.logout, 1.5 days\n3.No, all good 👍", Report("logout, 1.5 days", is_clear=True)),
        ("1、登录\n2、导入\n3、等密钥", Report("导入", "等密钥")),
        ("Done: a, next: b, blockers: none for now", Report("b", is_clear=True)),
        ("🔜 Today - b\n• Blocker - no access", Report("b", "no access")),
        ("Блокеры: пока ничего", Report(is_clear=True)),
        ("fixed the blocked queue\nnothing\nlunch", Report()),
    ],
)
def test_a_plan_or_a_blocker_is_taken_only_where_the_answer_marks_it(text, report):
    assert read_report(text, QUESTIONS) == report


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("NEW Sprint 2: Fridays at 16:00", CheckInOrder(Action.NEW, "Fridays at 16:00", name="Sprint 2")),
        ("new Fridays at 16:00", CheckInOrder(Action.NEW, "Fridays at 16:00")),
        ("New York time, weekdays at 9", CheckInOrder(Action.SCHEDULE, "New York time, weekdays at 9")),
        ("off tomorrow", CheckInOrder(Action.SKIP, "tomorrow")),
        ("day off tomorrow", CheckInOrder(Action.DAY_OFF, "tomorrow")),
        ("excuse until Friday", CheckInOrder(Action.AWAY, "until Friday", who="")),
        ("Hi all, I'll be off tomorrow, sorry! 🤒", CheckInOrder(Action.SKIP, "tomorrow")),
        ("OOO today, back Wednesday", CheckInOrder(Action.AWAY, "Wednesday")),
        ("taking Friday off", CheckInOrder(Action.SKIP, "Friday")),
        ("Коллеги, завтра меня не будет", CheckInOrder(Action.SKIP, "завтра")),
        ("mañana estoy de vacaciones", CheckInOrder(Action.SKIP, "mañana")),
        ("@cy is off on Friday", CheckInOrder(Action.SKIP, "Friday", who="@cy")),
        ("skip tomorrow for everyone", CheckInOrder(Action.DAY_OFF, "tomorrow")),
        ("leave", CheckInOrder(Action.LEAVE)),
        ("remove me", CheckInOrder(Action.LEAVE)),
        ("excuse Friday", CheckInOrder(Action.SKIP, "Friday", who="")),
        ("excuse @bob 15-19 March", CheckInOrder(Action.SKIP, "15-19 March", who="@bob")),
    ],
)
def test_orders_are_read_with_their_words_and_people(text, order):
    assert read_order(text) == order
