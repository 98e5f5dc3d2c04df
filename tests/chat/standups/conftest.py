import pytest

from tests.chat.standups.team import Team


@pytest.fixture
def team(world):
    """A group whose bot has no model."""
    return Team(world.without_model())


@pytest.fixture
def team_with_model(world):
    return Team(world)
