"""What hosts send, and the fields that it gives."""

import json
from pathlib import Path

import pytest

from helpers.files import ROOT
from statusline_theme import hosts
from statusline_theme.hosts.fields.payload import parse_payload
from statusline_theme.hosts.fields.tree import Fields

# The moment at which the hosts' samples were taken.
NOW = 1798725600


def sample(host, **changes):
    return json.loads(Path(hosts.sample_file(host)).read_bytes()) | changes


def captured(name):
    return json.loads((ROOT / f"tests/payloads/{name}.json").read_bytes())


def parsed(payload):
    return parse_payload(json.dumps(payload).encode())


def fields_of(payload, host=None, now=NOW, home="/home/user"):
    """As plain tables."""
    sent = parsed(payload)
    return (hosts.named(host) if host else hosts.sender_of(sent)).fields(sent, now, home).data


def check_fields(payload, host=None, now=NOW, **expected):
    """Keywords are dotted names, with __ for the dot."""
    fields = Fields(fields_of(payload, host, now))
    assert {name: fields.get(name.replace("__", ".")) for name in expected} == pytest.approx(expected, abs=0.01)
