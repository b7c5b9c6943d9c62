"""Saves what `segment` has changed, and tells what came of it."""

from collections.abc import Iterator, Sequence

from statusline_theme import hosts
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import say, show_problems
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.open_theme import file_at
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.install.own_hosts import own_hosts_showing
from statusline_theme.preview.checks.lint import lint
from statusline_theme.preview.reference.segments import SegmentEntry, Segments
from statusline_theme.preview.visibility import outcome_of
from statusline_theme.theme import entries
from statusline_theme.theme.compile import Compilation, Compiled, compile_theme
from statusline_theme.theme.keys import SEGMENT
from statusline_theme.userfiles.problems import Problem
from statusline_theme.userfiles.toml_values import key_text, value_text


def save_and_report(session: EditSession, description: str, verb: str, names: Sequence[str], key: str | None) -> None:
    environment = session.environment
    own = [session.host] if session.host else own_hosts_showing(environment, session.state.theme)
    compilation = _checked(session, session.document.text, own)
    if not (compiled := compilation.sound):
        show_problems(compilation.problems.errors(), error=True, in_file=False)
        raise UserError("nothing was changed")
    if compiled.is_blank:
        raise UserError("nothing was changed: that would leave the line empty; add another segment first")
    result = sample_line(environment, compiled.theme, session.host)
    show_line(result)
    if not session.has_changes:
        say("It is so already, and nothing was changed.")
        return
    warnings = _new_warnings(compilation, _checked(session, session.open().original.text, own))
    parent = session.state.theme
    saved = session.save(description)
    segments = Segments(environment, compiled)
    changed = [segments.entry(name) for name in names if name in segments.names() and verb != "Removed"]
    say(
        f"{verb} ",
        (", ".join(names), "bold"),
        _outcome(session, names, changed, key),
        (f" (saved in {saved.path})", "dim"),
    )
    if saved.is_new and saved.is_in_use:
        where = f" for {session.host}" if session.host else ""
        say(f"{parent} stays as it is: your changes are in {saved.theme}, which is now in use{where}.")
    notes = [note for entry in changed for note in _why_unseen(entry, compiled, result)]
    if verb == "Added":
        notes += [note for entry in changed for note in _about_added(session, entry, result, own)]
    for note in notes + saved.notes:
        say(("note: ", "yellow"), note)
    show_problems(warnings, in_file=False)
    fit_refresh_intervals(environment)


def _checked(session: EditSession, text: str, own: list[str]) -> Compilation:
    file = file_at(session.open().path, text)
    compilation = compile_theme(session.environment, file, session.appearance_in(session.state))
    lint(compilation, session.settings, session.environment, own)
    return compilation


def _new_warnings(now: Compilation, before: Compilation) -> list[Problem]:
    known = {problem.message for problem in before.problems.all()}
    return [problem for problem in now.problems.all() if problem.message not in known]


def _outcome(session: EditSession, names: Sequence[str], changed: list[SegmentEntry], key: str | None) -> str:
    """The key's value now, or else the row that the segments are in."""
    if key and changed:
        first = key.partition(".")[0]
        if first not in SEGMENT.keys:
            variable = ("vars", key.removeprefix("vars."))
            own = session.document.get(variable)
            now = session.document.inherited(variable) if own is None else own
            return f": {key_text(variable)} = {value_text(now)}"
        value = changed[0].thresholds if first == "thresholds" else changed[0].keys.get(first)
        return f": it has no {first}" if value in (None, {}) else f": {first} = {value_text(value)}"
    for number, row in session.document.rows().items():
        for side, found in row._asdict().items():
            if names[0] in entries.names(found):
                return f": line {number} has {side} = {value_text(found)}"
    return ""


def _why_unseen(entry: SegmentEntry, compiled: Compiled, result: Result) -> Iterator[str]:
    name = entry.name
    outcomes = [outcome_of(name, row, compiled, result) for row in entry.lines]
    if entry.for_subagents:
        yield f"{name} shows only in a subagent's row; `statusline-theme preview --scenario subagents` draws those"
    elif not outcomes:
        yield f"{name} is not on the line; `statusline-theme segment add {name}` puts it there"
    elif all(outcome.kind != "shown" for outcome in outcomes):
        note = f"{name} is not in this sample. {outcomes[0].why}"
        if outcomes[0].kind == "no room":
            note += f" Raise that with `statusline-theme segment set {name} priority 95`, or move it to another --line"
        elif entry.example:
            note += f" Where it shows, it looks like this: {entry.example}"
        yield note


def _about_added(session: EditSession, entry: SegmentEntry, result: Result, own: list[str]) -> Iterator[str]:
    name = entry.name
    # Of the sample's own host, `_why_unseen` has spoken.
    lacking = [hosts.named(host).title for host in own if host not in (*entry.hosts, result.host.name)]
    has_own_text = session.document.get(("segment", name, "text"))
    if has_own_text and session.document.inherited(("segment", name)):
        yield f"there was a segment {name} already, whose other keys still apply; `list segments {name}` shows them"
    # A template of the user's own gets a warning instead.
    if lacking and not has_own_text:
        yield f"{name} has no data on {' or '.join(lacking)}, so it will not show there"
    pieces = [piece for row in result.drawing().rows for piece in row.pieces]
    shortest = [str(piece.forms[-1].text) for piece in pieces if piece.name == name]
    for other in [piece for piece in pieces if piece.name != name and not entries.is_template(piece.name)]:
        # One word alone, such as a number, may be the same by chance.
        if any(" " in text and text in other.forms[0].text for text in shortest):
            yield f"{other.name} shows that too; `statusline-theme segment remove {other.name}` takes it off"
