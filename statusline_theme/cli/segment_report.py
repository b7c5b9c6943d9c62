"""Saves what the `segment` command has changed, and tells the user what came of it."""

from collections.abc import Iterator, Sequence

from statusline_theme import hosts
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.problems import show_problems
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.granting import try_command
from statusline_theme.customize.open_theme import file_at
from statusline_theme.customize.own_segments import member_template
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.install.own_hosts import own_hosts_showing
from statusline_theme.preview.checks.lint import lint
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.reference.segments import SegmentEntry, SegmentReference
from statusline_theme.preview.visibility import outcome_of
from statusline_theme.theme import entries
from statusline_theme.theme.compile import Compilation, Compiled, compile_theme
from statusline_theme.theme.keys import SEGMENT
from statusline_theme.userfiles.problems import Problem
from statusline_theme.userfiles.toml_values import key_text, value_text
from statusline_theme.values import Facts


def save_and_report(session: EditSession, description: str, verb: str, names: Sequence[str], key: str | None) -> None:
    """Save a change to some segments, and print the new line, what changed, and any notes and new warnings.

    A change that breaks the theme or empties the line is refused. `description` is how `undo` will name the change, and
    `verb` begins the report, as in "Added".
    """
    environment = session.environment
    host_names = [session.host] if session.host else own_hosts_showing(environment, session.state.theme)
    compilation = session.compilation()  # The session has compiled the changed theme already, to check the change.
    lint(compilation, session.settings_in(session.state), environment, host_names)
    compiled = compilation.valid_theme
    if not compiled:
        show_problems(compilation.problems.errors(), error=True, in_file=False)
        raise UserError("nothing was changed")
    if compiled.is_blank:
        raise UserError("nothing was changed: that would leave the line empty; add another segment first")
    if session.as_saved().grants != session.state.grants:
        template = member_template("command", session.state.grants[0].name)
        raise UserError(f"nothing was changed: no text would show the command; put {template} in --text")
    if not session.has_changes:
        show_line(sample_line(environment, compiled.theme, session.host))
        say("It is so already, and nothing was changed.")
        return

    warnings = _new_warnings(session, compilation, host_names)
    parent = session.state.theme
    if not session.changed_themes():
        verb = "Changed"  # Only the line of a command differs.
    # A theme that passes a limit raises here, before it is saved.
    result = sample_line(environment, compiled.theme, session.host)
    commands = [grant for grant in session.state.grants if grant.kind == "command"]
    outputs, notes = _try_commands(session, commands)
    saved = session.save(description)
    if commands:
        result = sample_line(environment, compiled.theme, session.host, outputs)
    show_line(result)
    changed = [] if verb == "Removed" else _reference_entries(SegmentReference(environment, compiled), names)
    outcome = _describe_value(session, changed[0], key) if key and changed else _describe_row(session, names[0])
    path = saved.path or environment.config_file
    say(f"{verb} ", (", ".join(names), "bold"), outcome, (f" (saved in {path})", "dim"))
    if saved.is_new and saved.is_in_use:
        where = f" for {session.host}" if session.host else ""
        say(f"{parent} stays as it is: your changes are in {saved.theme}, which is now in use{where}.")

    # A command that gave nothing has its note already.
    for entry in changed if all(outputs.values()) else []:
        notes += _notes_if_unseen(entry, compiled, result)
    if verb == "Added":
        for entry in changed:
            notes += _notes_on_added(session, entry, result, host_names)
    for note in notes + saved.notes:
        show_note(note)
    show_problems(warnings, in_file=False)
    fit_refresh_intervals(environment)


def _try_commands(session: EditSession, commands: list[Grant]) -> tuple[Facts, list[str]]:
    """Run the commands that were just granted. Return their fields, and a note on how each fared."""
    grants = session.settings_in(session.state).grants
    outputs = {}
    notes = []
    for grant in commands:
        text, error = try_command(session.environment, grants, grant.name)
        outputs[f"command.{grant.name}"] = text
        if text:
            notes.append(f"the line runs the command {grant.name} again and again, in each session's folder")
        else:
            fix = "the same `segment add` with another --run corrects it"
            notes.append(f"in this folder, {error or 'the command prints nothing'}; {fix}")
    return outputs, notes


def _new_warnings(session: EditSession, changed: Compilation, host_names: list[str]) -> list[Problem]:
    """Return the warnings of the changed theme that the theme did not have before the change."""
    warnings = changed.problems.all()
    if not warnings:
        return []  # This is the usual case, in which the earlier theme need not be compiled and checked.
    opened = session.open()
    file = file_at(opened.path, opened.original.text)
    before = compile_theme(session.environment, file, session.appearance_in(session.state))
    lint(before, session.settings, session.environment, host_names)
    known = {problem.message for problem in before.problems.all()}
    return [warning for warning in warnings if warning.message not in known]


def _reference_entries(segments: SegmentReference, names: Sequence[str]) -> list[SegmentEntry]:
    """Return the reference's entry for each of these names that has one."""
    return [segments.entry(name) for name in names if name in segments.names()]


def _describe_value(session: EditSession, segment: SegmentEntry, key: str) -> str:
    """Return the end of the report's sentence that gives a key's value now. The key may also name a variable."""
    top_key = key.partition(".")[0]
    if top_key not in SEGMENT.keys:
        variable = ("vars", key.removeprefix("vars."))
        own = session.document.get(variable)
        in_force = session.document.inherited(variable) if own is None else own
        return f": {key_text(variable)} = {value_text(in_force)}"
    value = segment.thresholds if top_key == "thresholds" else segment.keys.get(top_key)
    if value in (None, {}):
        return f": it has no {top_key}"
    return f": {top_key} = {value_text(value)}"


def _describe_row(session: EditSession, name: str) -> str:
    """Return the end of the report's sentence that gives the row that a segment is in, or "" if it is in none."""
    for number, row in session.document.rows().items():
        for side, items in row._asdict().items():
            if name in entries.names(items):
                return f": line {number} has {side} = {value_text(items)}"
    return ""


def _notes_if_unseen(entry: SegmentEntry, compiled: Compiled, result: Result) -> Iterator[str]:
    """Yield a note that says why a segment is not in the sample line, if it is not."""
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


def _notes_on_added(session: EditSession, entry: SegmentEntry, result: Result, host_names: list[str]) -> Iterator[str]:
    """Yield notes on a segment that was just added: if its name was taken, a host lacks its data, or it repeats one."""
    name = entry.name
    has_own_text = session.document.get(("segment", name, "text"))
    if has_own_text and session.document.inherited(("segment", name)):
        yield f"there was a segment {name} already, whose other keys still apply; `list segments {name}` shows them"

    if name == "ticket" and "git.ticket" in str(entry.keys) and "link" not in entry.keys:
        example = "statusline-theme segment set ticket link 'https://YOUR.SITE/browse/{{ git.ticket }}'"
        yield f"to link it to your tracker, run `{example}`"

    # `_notes_if_unseen` covers the sample's own host, and a template of the user's own gets a warning instead.
    lacking = [hosts.named(host).title for host in host_names if host not in (*entry.hosts, result.host.name)]
    if lacking and not has_own_text:
        yield f"{name} has no data on {' or '.join(lacking)}, so it will not show there"

    pieces = [piece for row in result.drawing().rows for piece in row.pieces]
    shortest_forms = [str(piece.forms[-1].text) for piece in pieces if piece.name == name]
    # One word alone, such as a number, may be the same by chance.
    phrases = [text for text in shortest_forms if " " in text]
    for other in pieces:
        if other.name == name or entries.is_template(other.name):
            continue
        if any(phrase in other.forms[0].text for phrase in phrases):
            yield f"{other.name} shows that too; `statusline-theme segment remove {other.name}` takes it off"
