import pytest

from tests.chat.standups.team import ANN, BOB, CY, MONDAY_MORNING, Team


@pytest.fixture
def team(world):
    """Not started yet. Members are held to the limits that an operator gets by default."""
    del world.env["MIN_INTERVAL_SECONDS"]
    team = Team(world)
    for user, name in ((ANN, "ann"), (BOB, "bob"), (CY, "cyril")):
        world.telegram.user(user, username=name)
    return team


@pytest.fixture
def group(team):
    team.world.without_model().start(at=MONDAY_MORNING)
    return team
