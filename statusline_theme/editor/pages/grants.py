"""Asks for the grants that a segment or a row lacks: when the user types what needs one, or asks to see them."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from statusline_theme.customize.own_segments import require_plain_command
from statusline_theme.editor.colors import CHANGED
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, MenuItem
from statusline_theme.editor.pages.command import CommandDialog
from statusline_theme.editor.pages.question import Answer, QuestionDialog
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.thumbnails import refused_link_hosts
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import UNKNOWN_HOST, Grant, Use, given_grants, missing_grants, needed_grants
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.theme.library import stem

_CONSEQUENCES = {
    "env": "Any theme that you use can then show its value.",
    "links": "A click sends what is in the address, such as your branch, to that site.",
    "gh": "Your line then runs gh about once a minute, with your login.",
}
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH|COOKIE|DSN|(^|_)PAT($|_)", re.IGNORECASE)
_PASSWORD_IN_ADDRESS = re.compile(r"://[^/]*@")
_LONGEST_QUOTE = 140


def variable_preview(editor: Editor, name: str) -> str | None:
    """Return what the editor shows for a variable: its value, unless that may be a secret, and None if it is unset."""
    value = editor.session.environment.variable(name)
    is_secret = value and (_SECRET_NAME.search(name) or _PASSWORD_IN_ADDRESS.search(value))
    return f"<{name}, which may be a secret>" if is_secret else value


def grant_items(editor: Editor) -> list[MenuItem]:
    """Return a menu item for each grant that the selection lacks, and one for each command that it shows."""
    items: list[MenuItem] = []
    for grant, use in _lacking(editor).items():
        detail = styled_text((f"it may not {grant.meaning} until you allow that", CHANGED))
        items.append(MenuItem("Allow…", detail, partial(_ask, editor, grant, use), "" if items else "!"))
    fields = {name for found in Selection(editor).findings for name in found.reads}
    given = given_grants(editor.session.settings_in(editor.session.state).grants)
    commands = [grant for grant in given if grant.kind == "command" and f"command.{grant.name}" in fields]
    for grant in commands:
        shortcut = "$" if grant is commands[0] else ""
        items.append(MenuItem("Command", styled_text(grant.line), partial(_edit_command, editor, grant), shortcut))
    return items


def ask_for_changed_grants(editor: Editor, unchanged: Collection[str] = ()) -> None:
    """Ask in turn for each grant that the selection's templates lack, unless the user has refused it.

    The templates that are `unchanged` were there before the user typed, and ask for nothing.
    """
    for grant, use in _lacking(editor, unchanged).items():
        if grant not in editor.refused_grants:
            _ask(editor, grant, use, then=partial(ask_for_changed_grants, editor, unchanged))
            return


def _lacking(editor: Editor, leaving_out: Collection[str] = ()) -> dict[Grant, Use]:
    """Return the grants that the selection's templates lack, each with where it is needed."""
    selection = Selection(editor)
    compiled = selection.compiled
    settings = editor.session.settings_in(editor.session.state)
    findings = [found for found in selection.findings if found.source.value not in leaving_out]
    lacking = missing_grants(compiled, settings, findings)
    # Where the host itself comes from data, only a drawing tells which it is.
    unknown = Grant("links", UNKNOWN_HOST)
    use = needed_grants(compiled, settings, findings).get(unknown)
    if use and selection.name and editor.session.compilation().valid_theme:
        segment = compiled.layout.segments[selection.name].segment
        for host in refused_link_hosts(editor.viewer, compiled, segment):
            lacking.pop(unknown, None)
            lacking.setdefault(Grant("links", host), use)
    return lacking


def _ask(editor: Editor, grant: Grant, use: Use, then: Action = lambda: None) -> None:
    """Ask for one grant, and run `then` after the answer. One that came with the theme is shown as the theme's."""
    if grant.name == UNKNOWN_HOST and grant.kind == "links":
        raise UserError(f"its site is not known from this sample, so it stays unlinked until `{grant.allow_command}`")
    origin = _origin_in_theme(editor, use)
    if grant.kind == "command":
        description = origin + "Only you can say what it runs. Type a line for the shell."
        title = f"What is command.{grant.name} to run?"
        editor.open(CommandDialog(editor, title, "", lambda line: grant.name, description=description, on_accept=then))
        return

    def allow() -> None:
        """Give the grant, as a step that can be undone."""
        editor.session.go_to(editor.session.state_after(None, grant))
        if grant.kind == "env":
            editor.viewer.real_values[grant] = variable_preview(editor, grant.name)
        editor.say("Allowed. It goes into your config when you save.")
        then()

    def refuse() -> None:
        """Leave the grant out, and say how to get to it again."""
        editor.refused_grants.add(grant)
        editor.say("Not allowed, so that part does nothing. Press ! on it to change your mind.", CHANGED)
        then()

    answers = [Answer("y", "Allow it", allow), Answer("n", "Do not allow it", refuse)]
    description = origin + _CONSEQUENCES[grant.kind]
    # Enter alone never grants what someone else may have written.
    question = QuestionDialog(
        editor, f"May your line {grant.meaning}?", description, answers[::-1] if origin else answers
    )
    editor.open(question)


def _origin_in_theme(editor: Editor, use: Use) -> str:
    """Return a paragraph that says which theme asked for a grant before this session changed it, or "" if none did."""
    session = editor.session
    opened = session.compilation(replace(session.state, documents={})).compiled
    if not opened or not use.grant:
        return ""
    earlier = needed_grants(opened, session.settings, opened.layout.all_findings()).get(use.grant)
    if not earlier:
        return ""
    theme = next(root for root in opened.lineage if root.file is earlier.source.file)
    author = f", by {theme.setting('author')}" if theme.setting("author") else ""
    start = max(earlier.at - _LONGEST_QUOTE // 2, 0)
    quote = str(earlier.source.value)[start : start + _LONGEST_QUOTE]
    origin = f"You did not type this here. It came with the theme {stem(theme.file.path)}{author}, which has: {quote}"
    # A line break in the theme's text must not start a paragraph that passes for ours.
    return " ".join(origin.split()) + "\n"


def _edit_command(editor: Editor, grant: Grant) -> None:
    """Ask for another line for a command that the config has. Raise UserError for a kept script."""
    require_plain_command(editor.session, grant.name)
    editor.open(CommandDialog(editor, f"What command.{grant.name} runs", grant.line, lambda line: grant.name))
