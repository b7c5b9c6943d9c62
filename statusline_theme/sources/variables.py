"""The environment variables that the user has granted to themes."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.values import Facts


class Variables(Source):
    """Gives each granted environment variable as a member of `env`."""

    summary = "The variables that `[allow] env` names"
    fields = {"env": Field("table", "Environment variables granted by `[allow] env`")}

    def gather(self, query: Query) -> Facts:
        """Return the value of each granted environment variable, as `env.NAME`."""
        return {f"env.{name}": query.environment.variable(name) for name in query.grants["env"] if name}

    def sample(self, query: Query) -> Facts:
        """Return `<NAME>` in place of each granted variable's value."""
        return {f"env.{name}": f"<{name}>" for name in query.grants["env"] if name}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return no findings, so that no variable's value gets into a report."""
        # A report may be pasted anywhere, and a variable may be a secret.
        return []


SOURCE = Variables()
