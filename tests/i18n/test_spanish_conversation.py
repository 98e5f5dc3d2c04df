"""What a Spanish speaker is told to type works, and what they read is well formed."""

from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.talk import MONDAY, Talk


def test_the_standup_orders_that_are_offered_are_understood(world):
    group = Talk(world.without_model().start(at=MONDAY), GROUP)
    group.telegram.user(ADMIN, language_code="es")
    usage = group.say(f"/standup@{USERNAME} ayuda", user=ADMIN).text
    orders = [line.replace("/standup", f"/standup@{USERNAME}") for line in usage.splitlines()[1:]]
    assert len(orders) > 5
    for order in orders:
        answers = [answer.text for answer in group.say_all(order, user=ADMIN)]
        assert answers and "entendí" not in " ".join(answers), order


def test_a_run_of_weekdays_is_a_range_and_commas_only_part_the_dates(world):
    me = Talk(world.without_model().start(at=MONDAY))
    me.telegram.user(me.chat, language_code="es")
    card = me.say("recuérdame de lunes a sábado a las 20:00 cerrar la tienda")
    assert card.text.splitlines()[1:] == [
        "De lunes a sábado a las 20:00, hora de Berlín.",
        "Próximas: lun 4 ene 20:00, mar 5 ene 20:00, mié 6 ene 20:00",
    ]
