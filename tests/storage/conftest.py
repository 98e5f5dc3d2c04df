import pytest


@pytest.fixture
def postgres_template():
    """None, since these tests make, restore and migrate the tables themselves."""
    return
