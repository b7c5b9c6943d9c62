"""Payloads from public reports."""

import json

import pytest
from helpers import ROOT, fields_of, render

from statusline_theme.hosts.fields.payload import Payload

FOLDER = ROOT / "tests/payloads/reported"
CASES = json.loads((FOLDER / "expected.json").read_bytes())


def last_quota(home):
    return json.loads((home / ".local/state/statusline-theme/last-quota.json").read_bytes())


def values(payload, now, names):
    fields = Payload(fields_of(payload, now=now))
    return {name: fields.get(name) for name in names}


@pytest.mark.parametrize("name", CASES)
def test_a_reported_payload(name, home):
    case, payload = CASES[name], json.loads((FOLDER / name).read_bytes())
    for earlier, now in case.get("before", {}).items():
        render((FOLDER / earlier).read_bytes(), f"--now={now}")
    line = render(payload, f"--now={case['now']}", "--width=200")
    assert values(payload, case["now"], case["fields"]) == case["fields"]
    assert [text for text in case.get("never", []) if text in line] == []
    assert [text for text in case.get("always", []) if text not in line] == []
    if "last_quota" in case:
        assert values(last_quota(home), case["now"], case["last_quota"]) == case["last_quota"]
