"""The branch's pull request and its checks, if the user has granted `gh`."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.sources.vcs import gh
from statusline_theme.sources.vcs.git_repository import GitRepository
from statusline_theme.sources.vcs.search import find_repository
from statusline_theme.system.jobs import Job
from statusline_theme.system.store import digest
from statusline_theme.values import Facts

_TIMEOUT_SECONDS = 15
_EVERY_SECONDS = 60
_OLDEST_SECONDS = 900
_ACCOUNT_VARIABLES = ("GH_HOST", "GH_REPO", "GH_CONFIG_DIR", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN")


class PullRequest(Source):
    """Gives the branch's pull request from `gh`. What the host sends of the same one takes precedence."""

    summary = "`gh`, with `[allow] gh`"
    fields = {"pr.ci": Field("text", "Its checks: `passing`, `failing` or `pending`; needs `[allow] gh`")}
    stands_in_for = ("pr.number", "pr.label", "pr.url", "pr.review")
    samples = {"busy": {"pr.ci": "passing"}, "nearly-full": {"pr.ci": "failing"}}

    def gather(self, query: Query) -> Facts:
        """Return the `pr` fields of the current branch from `gh`, if that is granted and the payload lacks them."""
        sent = {f"pr.{key}": value for key, value in query.fields.table("pr").items()}
        is_merge_request = (query.fields.text("pr.label") or "").startswith("!")
        if not query.grants["gh"] or is_merge_request or (sent and not query.wants("pr.ci")):
            return {}
        repository = find_repository(query)
        if not isinstance(repository, GitRepository):
            return {}
        branch = repository.branch()
        if not branch:
            return {}
        account = digest([*map(query.environment.variable, _ACCOUNT_VARIABLES)])
        job = Job(("pull", repository.root, branch, account), timeout=_TIMEOUT_SECONDS, lifetime=_EVERY_SECONDS)
        found, outcome = query.ask("gh", job, gh.look_up, repository.root, wait=False)
        if not found or outcome.error or outcome.age >= _OLDEST_SECONDS:
            return {}
        return {**found, **sent} if sent.get("pr.number") in (None, found["pr.number"]) else {}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return whether `gh` works and which pull request it found, if it is granted."""
        if not query.grants["gh"]:
            return []
        error = query.error_of("gh") if query.environment.find_program("gh") else "gh is not on PATH"
        if error:
            fix = "install gh and run `gh auth login`, or remove `gh` under [allow]"
            return [Finding("problem", f"gh: {error}", fix)]
        return [Finding("ok", f"gh: {query.fields.text('pr.label') or 'no open pull request for this folder'}")]


SOURCE = PullRequest()
