"""Sessions of the real hosts. Each recording has their changes to files, and the right fields at some moments."""

import shutil

import pytest
from helpers.activity import append, gathered
from hypothesis import given, settings
from hypothesis import strategies as st
from machine import Machine
from recordings import moments

from statusline_theme.system.store import Store

RECORDINGS = {"claude-parser": 12, "copilot-parser": 11, "copilot-rewind": 6, "qwen-parser": 10}


def fields_at(moment, name, live):
    machine = Machine()
    machine.now = moment["now"]
    machine.variables |= moment["env"]
    if not live:  # so that nothing which a live render has read is built upon
        machine.cache = Store(f"{machine.home}/empty")
    return gathered(machine, name.partition("-")[0], moment["payload"], live)


def agrees(got, want):
    """Nothing may stand for zero. Of a table, only the given keys count."""
    if isinstance(want, dict) and "one_of" in want:
        return any(agrees(got, each) for each in want["one_of"])
    if isinstance(want, dict):
        return isinstance(got, dict) and all(agrees(got.get(key), each) for key, each in want.items())
    if isinstance(want, list) and want:
        return isinstance(got, list) and len(got) == len(want) and all(map(agrees, got, want))
    return got == want or (got is None and not want)


@pytest.mark.parametrize("live", [True, False], ids=["bit by bit", "whole"])
@pytest.mark.parametrize("name", RECORDINGS)
def test_every_moment_is_right(name, live, home):
    wrong = []
    for moment in moments(name, home):
        fields = fields_at(moment, name, live)
        got = {
            field: fields.get(field) for field, want in moment["fields"].items() if not agrees(fields.get(field), want)
        }
        wrong.append(got and (moment["moment"], got))
    assert wrong == [{}] * RECORDINGS[name]


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_log_cut_anywhere_gives_the_same_fields(name, home):
    *_, last = moments(name, home)
    logs = {log: log.read_bytes() for log in home.rglob("*.jsonl")}
    assert fields_at(last, name, live=False).get("tools.total")

    @settings(max_examples=settings().max_examples // 10)
    @given(st.lists(st.integers(0, 100_000), min_size=1, max_size=6))
    def check(cuts):
        shutil.rmtree(home / ".cache", ignore_errors=True)
        for log in logs:
            log.write_bytes(b"")
        for cut in [*sorted(cuts), 100_000]:
            for log, data in logs.items():
                append(log, data[log.stat().st_size : len(data) * cut // 100_000], last["now"])
            assert fields_at(last, name, live=True).data == fields_at(last, name, live=False).data

    check()
