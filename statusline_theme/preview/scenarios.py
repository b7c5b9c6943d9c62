"""Sample situations to draw a theme in, and real payloads in the same form."""

import json
import time
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from statusline_theme import hosts
from statusline_theme.compiler.diagnostics import quoted, suggestion
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import Payload, parse_payload
from statusline_theme.hosts.base import Host
from statusline_theme.pipeline import records
from statusline_theme.pipeline.settings import Settings
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.spans import Span
from statusline_theme.sources import Inquiry
from statusline_theme.system import folders

_SAMPLE_HOME = "/home/user"
_SOURCE_SECONDS = 2


@dataclass
class Scenario:
    name: str
    description: str
    host: Host
    fields: dict[str, Any]
    surface: str = "line"
    is_sample: bool = True

    def draw(self, canvas: Canvas, width: int | None) -> list[list[Span]]:
        if self.surface == "subagents":
            tasks = self.fields.get("agents", {}).get("all", [])
            return [row for task in tasks for row in canvas.draw(width, "subagents", 1, task=task)]
        return canvas.draw(width, self.surface, self.host.most_rows if self.surface == "line" else 1)


@cache
def scenarios() -> dict[str, Scenario]:
    """The states that matter, then each host with everything that it can send."""
    declared = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    plain = {host.name: {"host": host.name, "description": f"{host.title} with every field"} for host in hosts.every()}
    found = {}
    for name, scenario in (declared["scenario"] | plain).items():
        host = hosts.named(scenario["host"])
        payload = Payload(_overlaid(sample(host), scenario.get("payload", {})))
        for path in scenario.get("without", []):
            table, _, key = path.rpartition(".")
            del (payload.part(table) if table else payload).data[key]
        facts = _overlaid(declared["facts"], scenario.get("facts", {}))
        fields = _overlaid(host.fields(payload, declared["now"], _SAMPLE_HOME), facts)
        found[name] = Scenario(name, scenario["description"], host, fields, host.surface_of(payload))
    return found


def scenario_named(name: str) -> Scenario:
    if name not in scenarios():
        raise UserError(f"unknown scenario {quoted(name)}; {suggestion(name, scenarios())}")
    return scenarios()[name]


def sample(host: Host) -> dict[str, Any]:
    payload: dict[str, Any] = json.loads(Path(hosts.sample_file(host.name)).read_bytes())
    return payload


@cache
def senders() -> dict[str, list[str]]:
    """For each field that a payload can give, the hosts whose samples do."""
    found: dict[str, dict[str, None]] = {}
    for scenario in scenarios().values():
        fields = scenario.host.fields(Payload(scenario.fields["raw"]), scenario.fields["now"], _SAMPLE_HOME)
        groups = [(name, group) for name, group in fields.items() if name not in ("raw", "now")]
        groups += [("window", window) for window in fields.get("quota", {}).get("all", [])]
        groups += [("task", task) for task in fields.get("agents", {}).get("all", [])]
        for name, group in groups:
            for key in group:
                found.setdefault(f"{name}.{key}", {})[scenario.host.name] = None
    return {field: sorted(names) for field, names in found.items()}


def real_scenario(
    name: str, payload: Payload, host: Host, settings: Settings, reads: Collection[str], now: float | None = None
) -> Scenario:
    """A real payload, with the facts of this machine. Nothing is stored, and nothing is left running."""
    fields = host.fields(payload, time.time() if now is None else now, folders.home())
    Inquiry(fields, reads, settings, live=False, wait=_SOURCE_SECONDS).gather()
    return Scenario(name, host.title, host, fields, host.surface_of(payload), is_sample=False)


def last_payloads(only: Host | None = None) -> list[tuple[Host, Payload]]:
    """Each host's last payload, the newest first."""
    paths = {host: Path(records.last_payload_file(host.name)) for host in ([only] if only else hosts.every())}
    called = sorted((host for host in paths if paths[host].exists()), key=lambda host: -paths[host].stat().st_mtime)
    if not called:
        raise UserError("no host has called yet, so there is no last payload; run `statusline-theme install` first")
    return [(host, parse_payload(paths[host].read_bytes())) for host in called]


def _overlaid(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    both = [key for key in above if isinstance(above[key], dict) and isinstance(below.get(key), dict)]
    return below | above | {key: _overlaid(below[key], above[key]) for key in both}
