"""`[command.NAME]` from the user's config: the first line that a program prints."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.drawing.ansi import without_codes
from statusline_theme.fields.field import Field
from statusline_theme.sources.base import Finding, Source
from statusline_theme.system import files
from statusline_theme.system.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.base import Query
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts

# While a refresh runs, the last value shows, unless it is this much past its time.
_GRACE_SECONDS = 600


class Commands(Source):
    summary = "Each `[command.NAME]` of your config"
    fields = {"command": Field("table", "The first line of each `[command.NAME]` in your config")}

    def gather(self, query: Query) -> Facts:
        environment, path = query.environment, query.fields.text("dir.path")
        folder = path if path and files.is_absolute(path) and files.is_folder(path) else environment.home
        terminal = query.fields.text("session.id"), environment.variables_digest()
        facts = {}
        for name, command in query.grants["commands"].items():
            if name and query.wants(field := f"command.{name}"):
                words, every = command["run"], command["every"]
                job = Job(("output", folder, *terminal, *words), timeout=command["timeout"], lifetime=every)
                line, outcome = query.ask(field, job, _first_line, words, folder, wait=False)
                facts[field] = line if not outcome.error and outcome.age < every + _GRACE_SECONDS else None
        return facts

    def sample(self, query: Query) -> Facts:
        return {f"command.{name}": f"<{name}>" for name in query.grants["commands"] if name}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        return [
            Finding("problem", f"command.{name}: {error}", f"correct [command.{name}] in the config")
            if (error := query.error_of(f"command.{name}"))
            else Finding("ok", f"command.{name}: {query.fields.table('command').get(name) or '(no output)'}")
            for name in query.grants["commands"]
        ]


def _first_line(environment: Environment, seconds: float, words: list[str], folder: str) -> str | None:
    line = environment.run(words, seconds, folder=folder).decode(errors="replace").lstrip().partition("\n")[0]
    return without_codes(line[: limits.PAYLOAD_TEXT]).strip() or None


SOURCE = Commands()
