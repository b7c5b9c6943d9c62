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
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.source import SOURCE as ACTIVITY
from statusline_theme.values import Facts, Value

# The session reaches the samples' own time at this minute, so that their quotas reset as they do in other previews.
_SAMPLE_MINUTE = 41
# The logs of these hosts do not show a wait for approval.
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
    # This is a tool's kind and its target.
    last: NotRequired[tuple[str, str]]
    failed: NotRequired[bool]
    # This is a tool's kind, its target, and the seconds so far.
    runs: NotRequired[tuple[str, str, int]]
    # This is a subagent's name, its label, and the seconds so far.
    agent: NotRequired[tuple[str, str, int]]
    todos: NotRequired[int]
    needs_approval: NotRequired[bool]
    idle: NotRequired[bool]
    has_pr: NotRequired[bool]
    git: NotRequired[dict[str, Value]]


class _Script(TypedDict):
    """The content of session.toml."""

    # Each todo has its text, and its text while it is under way.
    todos: list[tuple[str, str]]
    moment: list[Step]
    host: dict[str, Value]


@dataclass
class Moment:
    """One step of the session as it is on one host: the payload, the time, and what the sources would give."""

    step: Step
    payload: Payload
    now: float
    # The sources give the values of the scenario that `samples` names, and `facts` are laid over those.
    samples: str
    facts: Facts
    # This is the last prompt that the user sent.
    prompt: str


@cache
def _script() -> _Script:
    """Return the script of the sample session, from `session.toml`."""
    return cast(_Script, tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


def moments(host: Host) -> Iterator[Moment]:
    """Play the sample session on a host, and yield each of its moments in order."""
    # This is the host's table in session.toml, which says where its payload keeps each figure.
    places = Tree(_script()["host"].get(host.name))
    report = ActivityReport("", log.new_summary())
    # These three hold until a step changes them.
    samples = ""
    prompt = ""
    git: dict[str, Value] = {}
    for step in _script()["moment"]:
        samples = step.get("samples", samples)
        prompt = step.get("prompt", prompt)
        git |= step.get("git", {})
        now = payloads.NOW + (step["minute"] - _SAMPLE_MINUTE) * 60
        _add_to_log(report, step, now, places)
        report.needs_approval = None if host.name in _SILENT_ON_APPROVAL else step.get("needs_approval", False)
        activity = report.facts(now)
        payload = _payload_at(host, step, now, places, activity)

        facts: dict[str, Value] = {}
        if places.has("from_plugin"):
            facts |= _plugin_fields(host, places, activity)
        elif places.has("tools"):
            facts |= _logged_fields(host, payload, step, places, activity)
        facts |= {f"git.{key}": value for key, value in git.items()}
        facts["rest.worked"] = step["minute"] * 60
        facts["context.runway"] = _runway(step)
        if not payload.has("pr"):
            facts["pr.ci"] = None
        if places.text("waits_for") == "answer":
            step = step | {"description": step["description"].replace("approval", "an answer")}
        yield Moment(step, payload, now, samples, facts, prompt)


def _paths(places: Tree, role: str) -> list[str]:
    """Return the paths at which a host's payload keeps one kind of figure, such as `totals`."""
    found = places.get(role)
    paths = found if isinstance(found, list) else [found]
    return [str(path) for path in paths if path]


def _payload_at(host: Host, step: Step, now: float, places: Tree, activity: Facts) -> Payload:
    """Return the payload that a host would send at one step: its sample, with that step's figures."""
    payload = payloads.sample_of(host.name)
    sample_percent = host.fields(payload, now, SAMPLE_HOME).number("context.percent") or 100
    payloads.scale(payload, _paths(places, "context"), step["context"] / sample_percent, math.floor)
    payloads.scale(payload, _paths(places, "totals"), step["work"], math.ceil)
    for path in _paths(places, "instants"):
        payloads.put(payload, [path], (payload.number(path) or 0) + now - payloads.NOW)
    agents = [Tree(agent) for agent in Tree({"all": activity["agents.all"]}).items("all")]
    tokens = host.fields(payload, now, SAMPLE_HOME).count("context.tokens") or 0
    figures: Facts = {
        "remaining": 100 - step["context"],
        "elapsed": step["minute"] * 60_000 or 900,
        "quota_used": step["quota"],
        "quota_left": 1 - step["quota"] / 100,
        "over_200k": tokens > 200_000,
        "state": activity["session.state"],
        "readiness": "ready" if activity["session.state"] == "idle" else "working",
        "approval": activity["session.needs_approval"],
        "agents": [
            {"name": agent.get("name"), "role": agent.get("label"), "status": agent.get("status")} for agent in agents
        ],
    }
    for role, figure in figures.items():
        payloads.put(payload, _paths(places, role), figure)
    payloads.remove(payload, _paths(places, "unusual") + _paths(places, "from_plugin"))
    if not step["work"]:
        payloads.remove(payload, _paths(places, "after_reply"))
    if not step.get("has_pr"):
        payloads.remove(payload, _paths(places, "pull_request"))
    return payload


def _add_to_log(report: ActivityReport, step: Step, now: float, places: Tree) -> None:
    """Record a step's tools, subagent and todos in the activity report, as if the host had logged them."""
    summary = report.summary

    def start(kind: str, target: str, time: float) -> None:
        """Record the start of a call of this kind, under the host's name for the tool."""
        tool = places.text(f"tools.{kind}") or kind
        argument = "command" if kind == "shell" else "path"
        log.start_call(summary, "call", tool, {argument: target}, time)

    summary["running"].clear()
    if "prompt" in step:
        summary["turns"] += 1
    log.set_busy(summary, bool(step["work"]) and not step.get("idle"), now)
    for kind, count in step.get("ran", {}).items():
        # The count includes the step's last call, which is logged below with its target.
        earlier_calls = count - 1 if kind == step["last"][0] else count
        for _ in range(earlier_calls):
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


def _logged_fields(host: Host, payload: Payload, step: Step, places: Tree, activity: Facts) -> Facts:
    """Return the fields that the activity source would read from the host's logs, where the payload lacks them."""
    sent = host.fields(payload, payloads.NOW, SAMPLE_HOME)
    # None takes out what the source's own samples tell of another session.
    facts = {**dict.fromkeys(ACTIVITY.stands_in_for), **activity}
    if totals := places.table("logged_tokens"):
        tokens = {}
        for kind in totals:
            total = places.count(f"logged_tokens.{kind}") or 0
            tokens[kind] = round(total * step["work"]) or None
        facts |= {f"session.{kind}_tokens": count for kind, count in tokens.items()}
        facts["session.speed"] = speed(tokens["output"], sent.number("session.api_duration"))
    return {name: value for name, value in facts.items() if sent.get(name) is None}


def _plugin_fields(host: Host, places: Tree, activity: Facts) -> Facts:
    """Return those of the activity's fields that the host's plugin would send, as its sample payload shows."""
    sample = host.fields(payloads.sample_of(host.name), payloads.NOW, SAMPLE_HOME)
    facts = {name: value for name, value in activity.items() if sample.get(name) is not None}
    if activity["session.needs_approval"]:
        facts["session.waiting_for"] = places.text("waits_for") or "approval"
    return facts


def _runway(step: Step) -> float | None:
    """Return the seconds until the context is full, at its pace so far.

    Early steps give None, as the real source does without a recent trend.
    """
    if step["minute"] < 5:
        return None
    return round((100 - step["context"]) / step["context"] * step["minute"] * 60)
