"""Reading the payload, however it arrives."""

import json
import subprocess
import time

import pytest
from helpers import COMMAND, render

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目"}
LINE = "Opus · 项目"


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        (b"", "no payload"),
        (b"{", "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[1]", "not a JSON object"),
        pytest.param(b'{"a":' * 100 + b"1" + b"}" * 100, "nested more than 64", id="deep"),
        pytest.param(b"[" * 1_000_000, "nested more than 64", id="endless"),
        pytest.param(b'{"a":"' + b"x" * 5_000_000 + b'"}', "larger than 4 MiB", id="large"),
    ],
)
def test_an_unusable_payload_gets_a_notice(stdin, cause):
    assert cause in render(stdin)


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "cp1252"}, {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_encodings_and_a_byte_order_mark_change_nothing(env):
    assert render(json.dumps(PAYLOAD, ensure_ascii=False).encode("utf-8-sig"), env=env) == LINE


def started():
    render(PAYLOAD)
    return subprocess.Popen(
        [*COMMAND, "render", "--color=none"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    )


def test_it_does_not_wait_for_stdin_to_close():
    with started() as process:
        process.stdin.write(json.dumps(PAYLOAD).encode())
        process.wait(1.4)
        assert process.stdout.read().decode() == f"{LINE}\n"


def test_a_silent_host_gets_a_notice():
    with started() as process:
        process.wait(3)
        assert b"no payload" in process.stdout.read()


def test_a_payload_in_two_parts():
    with started() as process:
        first, brace, rest = json.dumps(PAYLOAD).encode().partition(b"}")
        process.stdin.write(first + brace)
        time.sleep(0.6)
        process.stdin.write(rest)
        assert process.stdout.read().decode() == f"{LINE}\n"
