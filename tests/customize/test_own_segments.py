"""The names that new segments get."""

import pytest
from helpers import config

from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.own_segments import name_for_command, name_for_text


@pytest.mark.parametrize(
    ("template", "name"),
    [
        ("{{ session.turns }} turns", "session_turns"),
        ("see a.b {{ icons.dot }} {{ env.AWS_PROFILE | lower }}", "aws_profile"),
        ("{{ command['my-sky'] }}", "command_my_sky"),
        ("{{ now | clock }}", "now_clock"),
        ("Déjà vu, all over again", "deja_vu_all"),
        ("★", "black_star"),
        ("作業中", "text"),
    ],
)
def test_a_text_is_named_after_what_it_shows(template, name):
    assert name_for_text(template) == name


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("kubectl config current-context | cut -d/ -f2", "kubectl_config"),
        ("python3 ~/bin/weather.py --short", "weather"),
        ("git log -1", "git_log"),
        ("date +%H", "date_2"),
    ],
)
def test_a_command_is_named_after_its_program(environment, line, name):
    config({"command": {"date": {"run": "date"}}})
    assert name_for_command(EditSession(environment), line) == name
