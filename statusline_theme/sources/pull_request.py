"""The branch's pull request and its checks, from `gh`."""

from __future__ import annotations

import time

from statusline_theme.fields.normalize import present
from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.jobs import Job
from statusline_theme.system import getenv, programs, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.sources import Inquiry

_SECONDS, _EVERY_SECONDS, _OLDEST_SECONDS = 15, 60, 900
_REVIEWS = {"APPROVED": "approved", "CHANGES_REQUESTED": "changes_requested"}
_FAILED = ("FAILURE", "ERROR", "TIMED_OUT", "CANCELLED", "ACTION_REQUIRED")
_PASSED = ("SUCCESS", "NEUTRAL", "SKIPPED")
# By `gh pr checks`' class of a check, the worst first.
_STATES = {"fail": "failing", "pending": "pending", "pass": "passing", "skipping": "passing"}
_CHOOSE_THE_ACCOUNT = ("GH_HOST", "GH_REPO", "GH_CONFIG_DIR", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN")


def gather(inquiry: Inquiry, root: str) -> None:
    sent = inquiry.fields.get("pr", {})
    branch = None if inquiry.get("git", "detached") else inquiry.get("git", "branch")
    if not branch or sent.get("label", "").startswith("!") or (sent and not inquiry.wants("pr", "ci")):
        return
    account = store.digest(ascii([getenv(name) for name in _CHOOSE_THE_ACCOUNT]).encode())
    job = Job(("gh", root, branch, account), f"{__name__}:look_up", (root,), _SECONDS, _EVERY_SECONDS)
    answer = inquiry.ask("gh", job, wait=False)
    usable = answer.value and not answer.error and answer.age < _OLDEST_SECONDS
    if usable and sent.get("number") in (None, answer.value["number"]):
        inquiry.put("pr", **(answer.value | sent))


def look_up(seconds: float, root: str) -> dict[str, Any] | None:
    from statusline_theme.sources.git_command import git_environment

    give_up = time.monotonic() + seconds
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
    checks = [Payload(check) for check in found.items("statusCheckRollup")]
    buckets = _buckets(checks)
    if len({check.text("name", "context") for check in checks}) < len(checks):
        # Whether one run replaces another depends on what started each, which `gh pr view` does not say.
        listing = ["gh", "pr", "checks", str(number)]
        buckets = _listed_buckets(listing, give_up - time.monotonic(), env, root) or buckets
    ci = next((state for bucket, state in _STATES.items() if bucket in buckets), None)
    return present({"number": number, "label": f"#{number}", "url": found.text("url"), "review": review, "ci": ci})


def _buckets(checks: list[Payload]) -> set[str]:
    """How `gh pr checks` would class them. Within one run of a workflow, a job's last attempt counts."""
    latest = {}
    # An attempt that is still queued has no start time.
    for check in sorted(checks, key=lambda check: (not _result(check), check.text("startedAt") or "")):
        link = check.text("detailsUrl") or ""
        run = link.partition("/actions/runs/")[2].partition("/")[0]
        latest[check.text("workflowName"), run, check.text("name", "context")] = _result(check)
    return {"fail" if result in _FAILED else "pass" if result in _PASSED else "pending" for result in latest.values()}


def _result(check: Payload) -> str | None:
    """A commit status has a `state`. A check run has a `conclusion`, which counts once it has completed."""
    return check.text("state") or (check.text("conclusion") if check.text("status") == "COMPLETED" else None)


def _listed_buckets(words: list[str], seconds: float, env: dict[str, str], root: str) -> set[str]:
    """The second column of `gh pr checks`, which exits with an error unless all have passed."""
    try:
        output = programs.run(words, seconds, env=env, folder=root)
    except programs.ProgramFailedError as error:
        output = error.output
    rows = [line.split("\t") for line in output.decode(errors="replace").splitlines()]
    return {row[1] for row in rows if len(row) > 1}
