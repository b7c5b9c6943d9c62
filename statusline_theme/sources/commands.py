"""The `command` fields: the first line that each `[command.NAME]` of the user's config prints.

A command that is a whole status line gives all its rows, as `kept_scripts.py` describes.
"""

import os

from statusline_theme import limits
from statusline_theme.drawing import sgr
from statusline_theme.drawing.ansi import without_codes
from statusline_theme.drawing.spans import Span, sliced, spans_of, styled, text_of
from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources import kept_scripts
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.sources.grants import Command
from statusline_theme.sources.last_payloads import last_payload
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.jobs import Job
from statusline_theme.system.programs import Run, as_key, in_users_shell
from statusline_theme.system.store import Key, digest
from statusline_theme.values import Facts, Value

# While a refresh runs, the last value shows, unless it is this much past its time.
_GRACE_SECONDS = 600
# Codes can take twenty times the room of the text that they colour.
_COLORED_BYTES = 32 * limits.PAYLOAD_TEXT


class Commands(Source):
    """Runs the user's commands that the theme reads, and gives their output."""

    summary = "Each `[command.NAME]` of your config"
    fields = {
        "command": Field("table", "The first line of each `[command.NAME]` in your config, or a kept script's rows")
    }

    def gather(self, query: Query) -> Facts:
        """Return the output of each granted command that the theme reads, as `command.NAME`."""
        path = query.fields.text("dir.path")
        folder = path if path and files.is_absolute(path) and os.path.isdir(path) else query.environment.home
        outputs: dict[str, Value] = {}
        for name, command in query.grants["commands"].items():
            field = f"command.{name}"
            if not name or not query.wants(field):
                continue
            if "script" in command:
                outputs[field] = kept_scripts.rows_of(query, command)
            else:
                outputs[field] = _output_of(query, field, command, folder)
        return outputs

    def sample(self, query: Query) -> Facts:
        """Return `<NAME>` in place of each granted command's output, and a kept script's sample rows."""
        outputs: dict[str, Value] = {}
        for name, command in query.grants["commands"].items():
            if "script" not in command:
                outputs[f"command.{name}"] = f"<{name}>"
            elif query.host.name in command["script"]["hosts"]:
                outputs[f"command.{name}"] = kept_scripts.sample_rows(query.environment, command["run"])
        outputs.pop("command.", None)  # An empty name would stand for the whole table.
        return outputs

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return a finding on each granted command."""
        return [_finding(query, name, command) for name, command in query.grants["commands"].items()]


def _output_of(query: Query, field: str, command: Command, folder: str) -> str | None:
    """Return a command's latest line, and run it again if that is due. A failed or very old answer gives None."""
    run = in_users_shell(command["run"], query.environment.variables)
    stdin = b""
    version = None
    key: Key = ("output", folder, query.fields.text("session.id"), query.environment.variables_digest(), *as_key(run))
    if command["payload"]:
        stdin = _payload(query)
        if not stdin:
            return None
        key += (query.host.name, query.surface)
        # A change of model is not progress, yet nearly every such program prints the model.
        version = query.session.progressed_at, digest(query.fields.get("model"))
    if command["payload"] or command["colors"]:
        job = Job(("spans", *key), timeout=command["timeout"], lifetime=command["every"], version=version)
        # A host often renders once after progress and then goes idle, so an answer about that payload is waited for.
        spans, outcome = query.ask(field, job, _first_spans, run, folder, stdin, wait=command["payload"])
        line = _text(spans or [], command["colors"])
    else:
        job = Job(key, timeout=command["timeout"], lifetime=command["every"])
        line, outcome = query.ask(field, job, _first_line, run, folder, wait=False)
    return line if not outcome.error and outcome.age < command["every"] + _GRACE_SECONDS else None


def _payload(query: Query) -> bytes:
    """Return the payload to pipe to a command. `doctor` has none, so it uses the last that the host sent."""
    if query.payload.sent:
        return query.payload.sent
    last = last_payload(query.environment, query.host.name)
    return last.sent if last else b""


def _text(spans: list[Span], with_colors: bool) -> str | None:
    """Return the spans as a field's text, with or without their colours. Empty text gives None."""
    return (styled(spans) if with_colors else text_of(spans)) or None


def _first_line(environment: Environment, seconds: float, run: Run, folder: str) -> str | None:
    """Run a command, and return its first line without escape codes."""
    output = environment.run(run, seconds, folder=folder).decode(errors="replace")
    line = output.lstrip().partition("\n")[0]
    return without_codes(line[: limits.PAYLOAD_TEXT]).strip() or None


def _first_spans(environment: Environment, seconds: float, run: Run, folder: str, stdin: bytes) -> list[Span]:
    """Run a command, and return its first line as spans that keep its colours and links."""
    output = environment.run(run, seconds, folder=folder, stdin=stdin)[:_COLORED_BYTES].decode(errors="replace")
    return spans_of(sliced(sgr.first_line(output), 0, limits.PAYLOAD_TEXT))


def _finding(query: Query, name: str, command: Command) -> Finding:
    """Return what `doctor` says of one command."""
    field = f"command.{name}"
    if "script" in command:
        return kept_scripts.diagnosis(query.environment, field, command)
    if error := query.error_of(field):
        return Finding("problem", f"{field}: {error}", f"correct [{field}] in the config")
    if command["payload"] and field not in query.outcomes:
        return Finding("note", f"{field}: not tried, since {query.host.title} has sent no payload yet")
    return Finding("ok", f"{field}: {query.fields.table('command').get(name) or '(no output)'}")


SOURCE = Commands()
