"""Asks `gh` for a branch's pull request and the state of its checks."""

import time

from statusline_theme.hosts.fields.derive import without_none
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.vcs.git_command import git_variables
from statusline_theme.system import programs
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_REVIEWS = {"APPROVED": "approved", "CHANGES_REQUESTED": "changes_requested"}
_FAILED = ("FAILURE", "ERROR", "TIMED_OUT", "CANCELLED", "ACTION_REQUIRED")
_PASSED = ("SUCCESS", "NEUTRAL", "SKIPPED")
# The value of `pr.ci` for each bucket, the worst first. A bucket is what `gh pr checks` calls a class of results.
_STATES = {"fail": "failing", "pending": "pending", "pass": "passing", "skipping": "passing"}


def look_up(environment: Environment, seconds: float, root: str) -> Facts | None:
    """Ask `gh` for the `pr` fields of the current branch. Return None if it has no open pull request."""
    if not environment.find_program("git"):
        # On a Mac, gh might start the stub that opens a dialog.
        raise programs.ProgramError("git is not on PATH")
    deadline = time.monotonic() + seconds
    words = ["gh", "pr", "view", "--json", "number,url,state,isDraft,reviewDecision,statusCheckRollup"]
    env = git_variables(environment) | {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}
    # gh runs git in the repository.
    env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.fsmonitor", "GIT_CONFIG_VALUE_0": ""}
    for forcing in ("CLICOLOR_FORCE", "GH_FORCE_TTY"):
        env.pop(forcing, None)
    try:
        found = Payload(parse_json(environment.run(words, seconds, variables=env, folder=root)))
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
        buckets = _listed_buckets(environment, listing, deadline - time.monotonic(), env, root) or buckets
    ci = next((state for bucket, state in _STATES.items() if bucket in buckets), None)
    names: Facts = {"pr.number": number, "pr.label": f"#{number}", "pr.url": found.text("url")}
    return without_none({**names, "pr.review": review, "pr.ci": ci})


def _buckets(checks: list[Payload]) -> set[str]:
    """Return the buckets that `gh pr checks` would put these checks in.

    Within one run of a workflow, only a job's last attempt counts.
    """
    latest = {}
    # An attempt that is still queued has no start time.
    for check in sorted(checks, key=lambda check: (not _result(check), check.text("startedAt") or "")):
        link = check.text("detailsUrl") or ""
        run = link.partition("/actions/runs/")[2].partition("/")[0]
        latest[check.text("workflowName"), run, check.text("name", "context")] = _result(check)
    return {_bucket_of(result) for result in latest.values()}


def _bucket_of(result: str | None) -> str:
    """Return whether a check's result counts as `fail`, `pass` or `pending`."""
    if result in _FAILED:
        return "fail"
    return "pass" if result in _PASSED else "pending"


def _result(check: Payload) -> str | None:
    """Return how a check ended: the `state` of a commit status, or the `conclusion` of a completed check run."""
    return check.text("state") or (check.text("conclusion") if check.text("status") == "COMPLETED" else None)


def _listed_buckets(
    environment: Environment, words: list[str], seconds: float, env: dict[str, str], root: str
) -> set[str]:
    """Run `gh pr checks`, and return the buckets in its second column. It fails unless all have passed."""
    try:
        output = environment.run(words, seconds, variables=env, folder=root)
    except programs.ProgramFailedError as error:
        output = error.output
    rows = [line.split("\t") for line in output.decode(errors="replace").splitlines()]
    return {row[1] for row in rows if len(row) > 1}
