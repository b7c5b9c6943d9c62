"""Plays the session of session.toml on a host: the payload that it would send, and what its logs would say."""

import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NotRequired, TypedDict, cast

from statusline_theme.engine import SAMPLE_HOME
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.derive import speed
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview import payloads
from statusline_theme.sources.activity import summary as log
from statusline_theme.sources.activity.report import Report
from statusline_theme.sources.activity.source import SOURCE as ACTIVITY
from statusline_theme.values import Facts, Value

# The session reaches the samples' own time at this minute, so that their quotas reset as they do in other previews.
_SAMPLE_MINUTE = 41
# Its log does not show a wait for approval.
_SILENT_ON_APPROVAL = ("qwen",)


class Step(TypedDict):
    """A `[[moment]]` of session.toml, which explains these keys."""

    name: str
    description: str
    minute: int
    work: float
    context: int
    quota: int
    samples: NotRequired[str]
    prompt: NotRequired[str]
    ran: NotRequired[dict[str, int]]
    # A kind and a target.
    last: NotRequired[tuple[str, str]]
    failed: NotRequired[bool]
    # A kind, a target, and the seconds so far.
    runs: NotRequired[tuple[str, str, int]]
    # A name, a label, and the seconds so far.
    agent: NotRequired[tuple[str, str, int]]
    todos: NotRequired[int]
    needs_approval: NotRequired[bool]
    idle: NotRequired[bool]
    has_pr: NotRequired[bool]
    git: NotRequired[dict[str, Value]]


class _Script(TypedDict):
    # Each todo's text, and its text while it is under way.
    todos: list[tuple[str, str]]
    moment: list[Step]
    host: dict[str, Value]


@dataclass
class Moment:
    step: Step
    payload: Payload
    now: float
    # The scenario whose values the sources give, and the fields to lay over those.
    samples: str
    facts: Facts
    # The last that the user sent.
    prompt: str


@cache
def _script() -> _Script:
    return cast(_Script, tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


def moments(host: Host) -> Iterator[Moment]:
    places = Tree(_script()["host"].get(host.name))
    report, samples, prompt, git = Report("", log.new_summary()), "", "", dict[str, Value]()
    for step in _script()["moment"]:
        samples, prompt = step.get("samples", samples), step.get("prompt", prompt)
        git |= step.get("git", {})
        now = payloads.NOW + (step["minute"] - _SAMPLE_MINUTE) * 60
        _add_to_log(report, step, now, places)
        report.needs_approval = None if host.name in _SILENT_ON_APPROVAL else step.get("needs_approval", False)
        activity = report.facts(now)
        payload = _payload(host, step, now, places, activity)
        facts: Facts = {
            **(_logged(host, payload, step, places, activity) if places.has("tools") else {}),
            **{f"git.{key}": value for key, value in git.items()},
            "rest.worked": step["minute"] * 60,
            "context.runway": _runway(step),
            **({} if payload.has("pr") else {"pr.ci": None}),
        }
        yield Moment(step, payload, now, samples, facts, prompt)


def _paths(places: Tree, role: str) -> list[str]:
    found = places.get(role)
    return [str(path) for path in (found if isinstance(found, list) else [found]) if path]


def _payload(host: Host, step: Step, now: float, places: Tree, activity: Facts) -> Payload:
    payload = payloads.sample_of(host.name)
    sample_percent = host.fields(payload, now, SAMPLE_HOME).number("context.percent") or 100
    payloads.scale(payload, _paths(places, "context"), step["context"] / sample_percent, math.floor)
    payloads.scale(payload, _paths(places, "totals"), step["work"], math.ceil)
    for path in _paths(places, "instants"):
        payloads.put(payload, [path], (payload.number(path) or 0) + now - payloads.NOW)
    agents = [Tree(agent) for agent in Tree({"all": activity["agents.all"]}).items("all")]
    figures: Facts = {
        "remaining": 100 - step["context"],
        "elapsed": step["minute"] * 60_000 or 900,
        "quota_used": step["quota"],
        "quota_left": 1 - step["quota"] / 100,
        "over_200k": (host.fields(payload, now, SAMPLE_HOME).count("context.tokens") or 0) > 200_000,
        "state": activity["session.state"],
        "approval": activity["session.needs_approval"],
        "agents": [{"name": a.get("name"), "role": a.get("label"), "status": a.get("status")} for a in agents],
    }
    for role, figure in figures.items():
        payloads.put(payload, _paths(places, role), figure)
    payloads.remove(payload, _paths(places, "unusual"))
    payloads.remove(payload, [] if step["work"] else _paths(places, "after_reply"))
    payloads.remove(payload, [] if step.get("has_pr") else _paths(places, "pull_request"))
    return payload


def _add_to_log(report: Report, step: Step, now: float, places: Tree) -> None:
    summary = report.summary

    def start(kind: str, target: str, time: float) -> None:
        arguments: Value = {"command" if kind == "shell" else "path": target}
        log.start_call(summary, "call", places.text(f"tools.{kind}") or kind, arguments, time)

    summary["running"].clear()
    summary["turns"] += "prompt" in step
    log.set_busy(summary, bool(step["work"]) and not step.get("idle"), now)
    for kind, count in step.get("ran", {}).items():
        for _ in range(count - (kind == step["last"][0])):
            start(kind, "", now - 60)
            log.end_call(summary, "call", False, now - 59)
    if "last" in step:
        start(*step["last"], now - 50)
        log.end_call(summary, "call", step.get("failed", False), now - 49)
    if "runs" in step:
        kind, target, seconds = step["runs"]
        start(kind, target, now - seconds)
    for agent_id in summary["agents"]:
        log.end_agent(summary, agent_id, "completed", now - 60)
    if "agent" in step:
        name, label, seconds = step["agent"]
        agent = log.new_agent(name, Tree({"name": name, "label": label}), "name", "label", now - seconds)
        log.start_agent(summary, agent | {"model": places.text("agent_model")})
    if "todos" in step:
        statuses = ["completed"] * step["todos"] + ["in_progress"] + ["pending"] * len(_script()["todos"])
        report.todos = [
            {"text": text, "doing": doing, "status": status}
            for (text, doing), status in zip(_script()["todos"], statuses, strict=False)
        ]


def _logged(host: Host, payload: Payload, step: Step, places: Tree, activity: Facts) -> Facts:
    """The activity fields that the payload does not give itself."""
    sent = host.fields(payload, payloads.NOW, SAMPLE_HOME)
    # None takes out what the source's own samples tell of another session.
    facts = {**dict.fromkeys(ACTIVITY.stands_in_for), **activity}
    if totals := places.table("logged_tokens"):
        tokens = {kind: round((Tree(totals).count(kind) or 0) * step["work"]) or None for kind in totals}
        facts |= {f"session.{kind}_tokens": count for kind, count in tokens.items()}
        facts["session.speed"] = speed(tokens["output"], sent.number("session.api_duration"))
    return {name: value for name, value in facts.items() if sent.get(name) is None}


def _runway(step: Step) -> float | None:
    """Seconds until the context is full, at its pace so far. The source, too, gives none without a recent trend."""
    if step["minute"] < 5:
        return None
    return round((100 - step["context"]) / step["context"] * step["minute"] * 60)
