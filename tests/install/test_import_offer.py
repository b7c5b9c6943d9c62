"""`install` names `import` when it takes the place of a tool that we know."""

import pytest
from helpers import install, write

OFFER = "`statusline-theme import` brings over"


@pytest.fixture(autouse=True)
def ccstatusline():
    write("~/.claude/settings.json", {"statusLine": {"type": "command", "command": "ccstatusline"}})


def test_only_the_first_install_offers_it():
    assert OFFER not in install("--dry-run").stdout
    assert OFFER in install().stdout
    assert OFFER not in install().stdout


def test_a_line_that_is_chained_needs_no_import():
    assert OFFER not in install("--chain").stdout
