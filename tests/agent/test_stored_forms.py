"""What the first release stored of a turn is read as it was meant."""

import pytest

from bot.agent.history import Exchange
from bot.agent.transcript import Effect, Transcript
from storage.models import Taint


@pytest.mark.parametrize(("sources", "taint"), [(None, None), ([], Taint()), (["https://a.org"], Taint())])
def test_a_taint_survives_being_read_and_stored_again(sources, taint):
    transcript = Transcript.model_validate({"messages": [], "outside": {"inherited": sources}})
    assert Transcript.model_validate(transcript.stored()).outside.inherited == taint
    exchange = Exchange.model_validate({"at": 0, "messages": [], "sources": sources})
    assert Exchange.model_validate(exchange.model_dump(mode="json", exclude_defaults=True)).taint == taint


def test_a_waiting_turn_knows_what_it_has_done():
    assert Transcript.model_validate({"messages": [], "deeds": ["scheduled"]}).did(Effect.SCHEDULED)
