"""The made-up sessions on which a script is tried: the state of each one's repository, and its figures.

No figure lies halfway between two that it could be rounded to, since shells and templates settle such ties differently.
"""

import json
import uuid
from dataclasses import dataclass, field, replace
from pathlib import Path

from statusline_theme.engine import SAMPLE_HOME
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview import payloads
from statusline_theme.preview.scenarios import played_session
from statusline_theme.values import Value

# This is the project's folder below the home folder, as in every host's sample payload.
PROJECT = "code/orbit"
_LARGE_MODEL = "Opus 4.6 (1M context)"
_MODEL_IDS = {
    "Opus 4.6": "claude-opus-4-6",
    "Sonnet 4.5": "claude-sonnet-4-5",
    "Haiku 4.5": "claude-haiku-4-5",
    _LARGE_MODEL: "claude-opus-4-6[1m]",
}
_MINUTE = 60
_HOUR = 3600
_DAY = 86400


@dataclass(frozen=True)
class Repository:
    """The state of a scene's repository: counts of changed files, and of commits that the remote lacks or has more."""

    branch: str = "main"
    staged: int = 0
    modified: int = 0
    untracked: int = 0
    ahead: int = 0
    behind: int = 0
    has_upstream: bool = True


@dataclass(frozen=True)
class Scene:
    """One made-up session."""

    name: str
    repository: Repository | None = Repository()
    # This is the working folder's path inside the project.
    subfolder: str = ""
    model: str = "Opus 4.6"
    effort: str | None = "high"
    # These are percentages. The context is None before the first reply, and the quotas are the five-hour and weekly.
    context: int | None = 12
    quotas: tuple[float, float] | None = (23.7, 8.2)
    # These are the seconds until each quota resets, and those that the session has lasted.
    resets: tuple[int, int] = (2 * _HOUR + 14 * _MINUTE, 3 * _DAY + 12 * _HOUR)
    duration: int = 7 * _MINUTE + 5
    usd: float = 0.4213
    lines: tuple[int, int] = (214, 37)
    # These keys are laid over Claude Code's payload.
    more: dict[str, Value] = field(default_factory=dict)
    # Whether the scene only shows the colours for its percentages, and is otherwise like the others.
    is_band: bool = False

    @property
    def lacks_figures(self) -> bool:
        """Whether the host leaves out figures here, in whose place a script may print a zero."""
        return self.context is None or self.quotas is None


def _pull_request(number: int, review: str) -> dict[str, Value]:
    """Return the keys of a payload that has a pull request."""
    url = f"https://github.com/example/orbit/pull/{number}"
    return {"pr": {"number": number, "url": url, "review_state": review}}


# This scene has all that a session can have, so a script is likely to print all its rows.
FULLEST = Scene(
    "dirty",
    Repository("fix-parser", staged=1, modified=2, untracked=3, ahead=1),
    context=42,
    quotas=(34.2, 27.7),
    duration=41 * _MINUTE + 12,
    usd=1.8432,
    more={"session_name": "Fix the parser", **_pull_request(128, "pending")},
)
_SITUATIONS = [
    Scene("clean", lines=(0, 0)),
    FULLEST,
    Scene(
        "subfolder",
        Repository("feature/PAY-1234-refund", staged=2, ahead=2, behind=3),
        subfolder="src/api",
        model=_LARGE_MODEL,
        effort="xhigh",
        context=57,
        quotas=(62.7, 93.2),
        resets=(7 * _MINUTE, 5 * _HOUR + 3 * _MINUTE),
        duration=3 * _HOUR + 4 * _MINUTE + 9,
        usd=27.3182,
        more={
            "vim": {"mode": "INSERT"},
            "agent": {"name": "reviewer"},
            "fast_mode": True,
            "output_style": {"name": "Explanatory"},
            **_pull_request(131, "approved"),
        },
    ),
    Scene(
        "no quota",
        Repository("spike", untracked=2, has_upstream=False),
        model="Sonnet 4.5",
        effort="low",
        context=73,
        quotas=None,
        lines=(9, 0),
        more=_pull_request(7, "changes_requested"),
    ),
    Scene("no repository", None, model="Haiku 4.5", effort=None, context=88, duration=2 * _MINUTE, usd=0.0318),
    Scene("before the first reply", effort="medium", context=None, quotas=None, duration=3, usd=0, lines=(0, 0)),
]
# Scripts change colour at a multiple of five. The weekly quota runs the other way, so that a mix-up shows.
_BANDS = [
    replace(
        Scene(f"{percent}%", context=percent, quotas=(percent, 105 - percent), is_band=True),
        usd=round(percent * percent / 500 + 0.0112, 4),
    )
    for percent in range(5, 101, 5)
]
SCENES = [*_SITUATIONS, *_BANDS]


def payload_for(scene: Scene, host: Host, home: Path, now: int) -> bytes:
    """Return what the host would send in a scene whose home folder is `home`."""
    payload = _claude_payload(scene, now) if host.name == "claude" else _played_payload(scene, host)
    if payload.has("session_id"):
        # A script may cache its answer under the session's id.
        payload.data["session_id"] = str(uuid.uuid4())
    text = json.dumps(payload.data, ensure_ascii=False)
    escaped_home = json.dumps(home.as_posix(), ensure_ascii=False)[1:-1]
    return f"{text.replace(SAMPLE_HOME, escaped_home)}\n".encode()


def _played_payload(scene: Scene, host: Host) -> Payload:
    """Return a copy of the payload of the host's sample session whose context is nearest to the scene's."""

    def distance(payload: Payload) -> float:
        """Return how many percent the payload's context lies from the scene's."""
        percent = host.fields(payload, payloads.NOW, SAMPLE_HOME).number("context.percent")
        return abs((percent or 0) - (scene.context or 0))

    nearest = min([moment.payload for moment in played_session(host.name)], key=distance)
    return Payload(dict(nearest.data))


def _claude_payload(scene: Scene, now: int) -> Payload:
    """Return Claude Code's sample payload with the scene's folder and figures."""
    payload = payloads.sample_of("claude")
    payloads.remove(payload, ["session_name", "vim", "agent", "pr", "prompt_cache", "rate_limits", "effort"])
    folder = f"{SAMPLE_HOME}/{PROJECT}/{scene.subfolder}".rstrip("/")
    window = 1_000_000 if scene.model == _LARGE_MODEL else 200_000
    # The tokens are a little more than the percentage, which so comes out the same whether it is rounded or cut.
    tokens = window * scene.context // 100 + 230 if scene.context else 0
    reply = 870 if scene.context else 0
    usage = {
        "input_tokens": 310,
        "output_tokens": reply,
        "cache_creation_input_tokens": 1800,
        "cache_read_input_tokens": tokens - 310 - 1800,
    }
    figures: dict[str, Value] = {
        "cwd": folder,
        "transcript_path": f"{SAMPLE_HOME}/.claude/projects/orbit/session.jsonl",
        "workspace": {"current_dir": folder, "added_dirs": []},
        "model": {"id": _MODEL_IDS[scene.model], "display_name": scene.model},
        "cost": {
            "total_cost_usd": scene.usd,
            "total_duration_ms": scene.duration * 1000 + 200,
            "total_api_duration_ms": scene.duration * 310 if scene.context else 0,
            "total_lines_added": scene.lines[0],
            "total_lines_removed": scene.lines[1],
        },
        "context_window": {
            "total_input_tokens": tokens,
            "total_output_tokens": reply,
            "context_window_size": window,
            "used_percentage": scene.context,
            "remaining_percentage": 100 - scene.context if scene.context else None,
            "current_usage": usage if scene.context else None,
        },
        "exceeds_200k_tokens": tokens > 200_000,
    }
    if scene.effort:
        figures["effort"] = {"level": scene.effort}
    if scene.quotas:
        # The extra seconds keep a countdown in the same minute while the script runs, however it rounds.
        figures["rate_limits"] = {
            name: {"used_percentage": percent, "resets_at": now + seconds + 25}
            for name, percent, seconds in zip(("five_hour", "seven_day"), scene.quotas, scene.resets, strict=True)
        }
    payloads.overlay(payload.data, figures)
    payloads.overlay(payload.data, scene.more)
    if not scene.repository:
        payloads.remove(payload, ["workspace.repo"])
    return payload


def transcript_for(payload: Payload) -> str:
    """Return a transcript that agrees with Claude Code's payload, for a script that counts the tokens there."""
    usage = payload.table("context_window.current_usage")
    if not usage:
        return ""
    message = {"role": "assistant", "model": payload.text("model.id"), "usage": usage}
    return json.dumps({"type": "assistant", "isSidechain": False, "message": message}) + "\n"
