"""install --chain"""

import time

from helpers import as_the_host, cli, eventually, install, needs_sh, use_templates, write


def chain(home, command):
    use_templates("{{ 'ours' }}")
    write(home / ".claude/settings.json", {"statusLine": {"type": "command", "command": command}})
    install("--chain")


@needs_sh
def test_a_chained_line_gets_the_payload_byte_for_byte(home):
    chain(home, f"cat > {home}/got; printf 'one\\n\\033[1mtwo\\033[0m\\n'")
    payload = '\ufeff{ "a":  "é\\u00e9" }\r\n'.encode()
    assert as_the_host(payload) == "ours\none\n\x1b[1mtwo\x1b[0m"
    assert (home / "got").read_bytes() == payload
    install()
    assert "one" in as_the_host({})
    install("--no-chain")
    assert as_the_host({}) == "ours"


@needs_sh
def test_a_failing_chained_line_costs_only_itself(home):
    chain(home, "echo half; echo broken >&2; exit 1")
    assert as_the_host({"session_id": "s"}) == "ours"
    assert "the chained status line: the command failed: broken" in cli("doctor", status=1).stdout


@needs_sh
def test_a_chained_line_may_be_noisy_and_leave_a_child_behind(home):
    chain(home, "head -c 200000 /dev/zero >&2; echo theirs; sleep 3 &")
    assert as_the_host({"unread": "x" * 200_000}) == "ours\ntheirs"


@needs_sh
def test_a_slow_chained_line_shows_a_render_late(home):
    chain(home, "sleep 3; echo slow")
    started = time.monotonic()
    assert as_the_host({}) == "ours"
    assert time.monotonic() - started < 2.5
    eventually(lambda: as_the_host({}) == "ours\nslow")
