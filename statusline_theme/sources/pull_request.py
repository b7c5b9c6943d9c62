"""The branch's pull request and its checks, from `gh`."""

from __future__ import annotations

from statusline_theme.fields.normalize import present
from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.jobs import Job
from statusline_theme.system import programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.sources import Inquiry

_SECONDS, _EVERY_SECONDS, _OLDEST_SECONDS = 15, 60, 900
_REVIEWS = {"APPROVED": "approved", "CHANGES_REQUESTED": "changes_requested"}
_FAILED = ("FAILURE", "ERROR", "TIMED_OUT", "CANCELLED", "ACTION_REQUIRED", "STARTUP_FAILURE")
_PASSED = ("SUCCESS", "NEUTRAL", "SKIPPED")


def gather(inquiry: Inquiry, root: str) -> None:
    sent = inquiry.fields.get("pr", {})
    branch = None if inquiry.get("git", "detached") else inquiry.get("git", "branch")
    if not branch or sent.get("label", "").startswith("!") or (sent and not inquiry.wants("pr", "ci")):
        return
    job = Job(("gh", root, branch), f"{__name__}:look_up", (root,), _SECONDS, _EVERY_SECONDS)
    answer = inquiry.ask("gh", job, wait=False)
    usable = answer.value and not answer.error and answer.age < _OLDEST_SECONDS
    if usable and sent.get("number") in (None, answer.value["number"]):
        inquiry.put("pr", **(answer.value | sent))


def look_up(seconds: float, root: str) -> dict[str, Any] | None:
    from statusline_theme.sources.git_status import git_environment

    words = ["gh", "pr", "view", "--json", "number,url,state,isDraft,reviewDecision,statusCheckRollup"]
    env = git_environment() | {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}
    # gh runs git in the repository.
    env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.fsmonitor", "GIT_CONFIG_VALUE_0": ""}
    for forcing in ("CLICOLOR_FORCE", "GH_FORCE_TTY"):
        env.pop(forcing, None)
    try:
        found = Payload(parse_json(programs.run(words, seconds, env=env, folder=root)))
    except PayloadError:
        raise programs.ProgramError("gh did not answer in JSON") from None
    except programs.ProgramError as error:
        if any(cause in str(error) for cause in ("pull requests found", "git remotes")):
            return None
        raise
    number = found.count("number")
    if not number or found.text("state") not in (None, "OPEN"):
        return None
    review = "draft" if found.flag("isDraft") else _REVIEWS.get(found.text("reviewDecision") or "", "pending")
    ci = _ci([Payload(check) for check in found.items("statusCheckRollup")])
    return present({"number": number, "label": f"#{number}", "url": found.text("url"), "review": review, "ci": ci})


def _ci(checks: list[Payload]) -> str | None:
    """A check run ends with a `conclusion`, a commit status has a `state`. A rerun replaces the run before it."""
    latest = {
        (check.text("workflowName"), check.text("name", "context") or index): check.text("conclusion", "state")
        for index, check in enumerate(sorted(checks, key=lambda check: check.text("startedAt") or ""))
    }
    if any(result in _FAILED for result in latest.values()):
        return "failing"
    return None if not latest else "passing" if all(result in _PASSED for result in latest.values()) else "pending"
