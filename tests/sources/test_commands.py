"""`[command.NAME]` in the user's config."""

import sys

import pytest
from helpers import cli, config, eventually, render, use_templates, write


def test_a_command_gives_its_first_line(programs, home):
    programs.add("where", r'printf "\033[31m%s $1\033(B\033[m\nsecond\n" "$PWD"')
    programs.add("unused", "")
    config({"command": {"where": {"run": ["where", "$HOME;"]}, "unused": {"run": ["unused"]}}})
    use_templates("{{ command.where }}")
    assert eventually(lambda: render({"cwd": str(home)})) == f"{home} $HOME;"
    render({"cwd": str(home)})
    assert (len(programs.calls("where")), programs.calls("unused")) == (1, [])


@pytest.mark.parametrize("other_session", ["b", "a"])
def test_a_commands_output_stays_in_its_own_terminal(home, programs, other_session):
    programs.add_python("profile", "print(os.environ['AWS_PROFILE'])")
    config({"command": {"aws": {"run": ["profile"]}}})
    use_templates("{{ command.aws }}")

    def shown(session, profile, columns="80"):
        return render({"session_id": session, "cwd": str(home)}, env={"AWS_PROFILE": profile, "COLUMNS": columns})

    assert eventually(lambda: shown("a", "prod")) == "prod"
    assert eventually(lambda: shown(other_session, "dev")) == "dev"
    assert shown("a", "prod", columns="90") == "prod"


def test_a_command_shows_even_if_the_cache_folder_is_unwritable(home):
    config({"command": {"say": {"run": [sys.executable, "-c", "print('hello')"]}}})
    use_templates("{{ command.say }}")
    assert eventually(lambda: render({}, env={"XDG_CACHE_HOME": str(write(home / "file", ""))})) == "hello"


def test_what_a_command_leaves_running_is_ended(programs):
    programs.add("child", "exec sleep 60")
    config({"command": {"say": {"run": ["sh", "-c", "child & echo hello"]}}})
    use_templates("{{ command.say }}")
    assert eventually(lambda: render({})) == "hello"
    eventually(lambda: not programs.running("child"))


def test_a_hanging_command_is_ended_at_its_deadline(programs):
    programs.add("hang", "exec sleep 60")
    config({"command": {"hang": {"run": ["hang"], "timeout": 0.5}}})
    use_templates("{{ command.hang }}")
    assert render({}) == ""
    eventually(lambda: programs.calls("hang") and not programs.running("hang"))
    assert "hang did not answer within 0.5 s" in cli("doctor", status=1).stdout
