"""The earlier status line, under ours."""

import pytest
from helpers import COMMAND, eventually, render, shell_line, use_templates, write
from machine import Machine


@pytest.fixture
def chain_file(home):
    use_templates("{{ 'ours' }}")
    path = write(home / "chain.txt", "theirs")
    path.chmod(0o600)
    return path


@pytest.mark.parametrize(("host", "shown"), [("claude", "ours\n1\n2\n3"), ("qwen", "ours\n1"), ("kimi", "ours")])
def test_it_keeps_to_the_hosts_rows(chain_file, host, shown):
    machine = Machine()
    machine.outputs["theirs"] = "1\n2\n3\n"
    machine.call({})
    assert machine.call({}, "--host", host, "--chain", str(chain_file)) == shown


def test_a_chain_that_calls_us_goes_no_deeper(chain_file):
    words = ["--chain", str(chain_file)]
    write(chain_file, shell_line([*COMMAND, "render", "--color=none", *words]))
    assert eventually(lambda: "\n" in (line := render({}, *words)) and line) == "ours\nours"
    machine = Machine()
    machine.variables["STATUSLINE_THEME_CHAINED"] = "1"
    assert (machine.call({}, *words), machine.runs) == ("ours", [])
