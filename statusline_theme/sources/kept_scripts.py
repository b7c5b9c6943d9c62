"""A status line script that the user has kept: a `[command.NAME]` with `status_line_of`.

It is run as its host would run it, and no more often. Its field is the list of its rows.
"""

import os
from typing import TypedDict

from statusline_theme import hosts, limits
from statusline_theme.drawing import sgr
from statusline_theme.drawing.spans import Span, Styled, sliced, spans_of, styled
from statusline_theme.sources.base import Finding, Query
from statusline_theme.sources.grants import Command
from statusline_theme.sources.last_payloads import last_payload
from statusline_theme.system import files, jobs
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError, ProgramFailedError, Run, as_key, in_users_shell
from statusline_theme.system.store import Key, digest

# This variable is set for another status line that we run, in case that one calls us in turn.
INSIDE_VARIABLE = "STATUSLINE_THEME_CHAINED"
# The script is most of the line, and the host would have waited for it, so it gets longer than other sources do.
WAIT_SECONDS = 1.0
# All rows together have to fit into one value of a template.
_ROW_CHARACTERS = limits.VALUE_SIZE // limits.ROWS
_OUTPUT_BYTES = 128 * 1024
# The host's timer is not exact, so a call that comes this much before `every` has passed counts as on time.
_TIMER_SLACK_SECONDS = 0.5


class Printed(TypedDict):
    """What one run of a script gave."""

    rows: list[list[Span]]
    # This says why the script failed, if it printed rows all the same.
    error: str | None


def run_as_host(environment: Environment, seconds: float, run: Run, payload: bytes, folder: str) -> str:
    """Run another status line as a host would: in that folder, with the payload, and sparing what it leaves running."""
    output = environment.run(
        in_users_shell(run, environment.variables),
        seconds,
        variables=environment.variables | {INSIDE_VARIABLE: "1"},
        folder=folder if os.path.isdir(folder) else None,
        stdin=payload,
        spare_children=True,
    )
    return _as_text(output)


def _as_text(output: bytes) -> str:
    """Return the start of a status line's output as text."""
    return output[:_OUTPUT_BYTES].decode(errors="replace")


def printed_by(environment: Environment, seconds: float, run: Run, payload: bytes, folder: str) -> Printed:
    """Run a script and return its rows. Raises ProgramError if it fails and has printed none."""
    try:
        output = run_as_host(environment, seconds, run, payload, folder)
    except ProgramFailedError as failure:
        # Many scripts end on a test such as `[ -n "$branch" ] && printf ...`, which fails after a sound line.
        if rows := _rows_in(_as_text(failure.output)):
            return {"rows": rows, "error": str(failure)}
        raise
    return {"rows": _rows_in(output), "error": None}


def _rows_in(output: str) -> list[list[Span]]:
    """Return the rows of a script's output as plain data, within the limits on their number and length."""
    rows = sgr.rows(output)
    return [spans_of(sliced(row, 0, _ROW_CHARACTERS)) for row in rows[: limits.ROWS]]


def rows_of(query: Query, command: Command) -> list[Styled]:
    """Return the script's latest rows, and run it again if its host would have. A failure gives no rows."""
    environment = query.environment
    is_for_script = query.host.name in command["script"]["hosts"] and query.surface == "line"
    if not is_for_script or not query.payload.sent or environment.variable(INSIDE_VARIABLE):
        return []
    if not query.live and query.payload.sent == files.read(hosts.sample_file(query.host.name), limits.PAYLOAD_BYTES):
        # `install` and `doctor` try the line on this payload, whose made-up costs must not reach a script's ledger.
        return sample_rows(environment, command["run"])

    key = ("script", query.host.name, query.fields.text("session.id"), *as_key(command["run"]))
    # A call on a timer differs from the one before it only in the session's duration.
    question = digest(query.payload.with_duration(None).data), [*map(files.stamp, command["script"]["files"])]
    if not query.is_hosts_call:
        # A preview of the host's last call shows what the host was shown, so that the script need not run again.
        last: jobs.Attempt[Printed] | None = environment.cache.load(key)
        if last and isinstance(last["version"], tuple) and last["version"][0] == question:
            return [] if last["error"] else _styled_rows(last["value"])

    # Where we add no timer to the host's settings, each call is one that the script would have had.
    slot = query.host.slots.get("line")
    every = command["every"] if not slot or slot.interval else 0
    job = jobs.Job(
        key,
        timeout=command["timeout"],
        lifetime=every - _TIMER_SLACK_SECONDS,
        is_timed_from_start=True,
        version=(question, query.host.columns(query.payload, environment), environment.variables_digest()),
        needs_terminal=True,
    )
    folder = environment.folder if query.is_hosts_call else query.fields.text("dir.path") or environment.folder
    wait = max(query.seconds_left(job.timeout), query.seconds_until_hurry(WAIT_SECONDS))
    is_live = query.live and query.is_hosts_call
    printed, outcome = jobs.ask(
        environment, job, printed_by, command["run"], query.payload.sent, folder, wait=wait, live=is_live
    )
    return [] if outcome.error else _styled_rows(printed)


def _styled_rows(printed: Printed | None) -> list[Styled]:
    """Return the rows of a run as a template reads them."""
    return [styled(row) for row in printed["rows"]] if printed else []


def save_sample(environment: Environment, run: Run, rows: list[list[Span]]) -> None:
    """Keep the rows that a script printed for a made-up session, so that previews can show them without running it."""
    environment.cache.save(_sample_key(run), rows)


def sample_rows(environment: Environment, run: Run) -> list[Styled]:
    """Return the rows that were saved as the script's sample, or else a placeholder."""
    rows = environment.cache.load(_sample_key(run)) or [spans_of("<your script>")]
    return [styled(row) for row in rows]


def _sample_key(run: Run) -> Key:
    """Return the key of a script's sample rows in the cache."""
    return "sample", *as_key(run)


def diagnosis(environment: Environment, field: str, command: Command) -> Finding:
    """Run the script on the last payload of one of its hosts, and return what `doctor` says of it."""
    for host in map(hosts.named, command["script"]["hosts"]):
        if payload := last_payload(environment, host.name):
            folder = host.fields(payload, environment.clock(), environment.home).text("dir.path")
            break
    else:
        return Finding("note", f"{field}: not tried, since its host has sent no payload yet")
    try:
        printed = printed_by(environment, command["timeout"], command["run"], payload.sent, folder or environment.home)
    except ProgramError as error:
        printed = {"rows": [], "error": str(error)}
    if printed["error"] or not printed["rows"]:
        line = command["run"] if isinstance(command["run"], str) else " ".join(command["run"])
        cause = printed["error"] or "it printed nothing"
        return Finding("problem", f"{field} ({line[:80]}): {cause}", f"mend the script, or [{field}] in the config")
    return Finding("ok", f"{field}: {styled(printed['rows'][0])}")
