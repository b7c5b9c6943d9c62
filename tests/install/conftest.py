import pytest
from helpers import write
from helpers.installing import THEIRS


@pytest.fixture
def settings(home):
    return write(home / ".claude/settings.json", {"model": "opus", "statusLine": THEIRS})
