"""The `segment` command and its subcommands, which change the line from a script or an agent."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.cli.segment_report import save_and_report
from statusline_theme.customize import history, own_segments, segment_changes
from statusline_theme.customize.document import Side
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.open_theme import child_name, is_same_theme
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.files import read_only_part
from statusline_theme.userfiles.problems import quoted

command = typer.Typer(no_args_is_help=True, help="Add, move, remove or change a segment of your line.")

Name = Annotated[str, typer.Argument(help="A segment. `list segments` shows them.")]
Names = Annotated[list[str], typer.Argument(metavar="NAME...", help="Segments. `list segments` shows them.")]
Line = Annotated[int | None, typer.Option("--line", metavar="N", help="The row's number. A new number adds a row.")]
Left = Annotated[bool, typer.Option("--left", help="At the end of the left side.")]
Right = Annotated[bool, typer.Option("--right", help="At the end of the right side.")]
After = Annotated[str | None, typer.Option(metavar="OTHER", help="Just after this segment.")]
Before = Annotated[str | None, typer.Option(metavar="OTHER", help="Just before this segment.")]
Theme = Annotated[str | None, typer.Option("--theme", metavar="THEME", help="Change this theme, not the one in use.")]
Host = Annotated[str | None, options.host_option("Change the line of this host alone")]


@command.command()
def add(
    names: Names,
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="TEMPLATE", help="The text of a new segment. Repeat it for shorter forms."),
    ] = None,
    run: Annotated[
        str | None, typer.Option(metavar="LINE", help="A line for the shell, whose output a new segment shows.")
    ] = None,
    line: Line = None,
    left: Left = False,
    right: Right = False,
    after: After = None,
    before: Before = None,
    theme: Theme = None,
    host: Host = None,
) -> None:
    """Put a segment on the line: by default, at the end of the first row's left side."""
    if text and len(names) > 1:
        raise UserError("--text makes one segment; put the template in quotes if it holds spaces")
    if run is not None and len(names) > 1:
        raise UserError("--run makes one segment; put the line in quotes")
    side = _side(left, right)
    has_place = any(part is not None for part in (line, side, after, before))
    with _editing(host, theme, names, "Added", secret=run) as session, session.editing() as document:
        shows_command = run is not None and own_segments.command_shown_by(session, names[0]) is not None
        if run is not None:
            session.go_to(session.state_after(None, own_segments.command_grant(session, names[0], run)))
            if not text and not shows_command:
                text = [own_segments.member_template("command", names[0])]
        if text:
            segment_changes.define(document, names[0], text)
        if shows_command and segment_changes.is_on_line(document, names[0]) and not has_place:
            return  # The command is being corrected, and its segment stays where it is.
        for name in _in_placing_order(names, after):
            document.add_segment(name, line=line, side=side, after=after, before=before)


@command.command()
def move(
    names: Names,
    line: Line = None,
    left: Left = False,
    right: Right = False,
    after: After = None,
    before: Before = None,
    theme: Theme = None,
    host: Host = None,
) -> None:
    """Move a segment to another place, row or side."""
    with _editing(host, theme, names, "Moved") as session, session.editing() as document:
        for name in _in_placing_order(names, after):
            document.move_segment(name, line=line, side=_side(left, right), after=after, before=before)


@command.command()
def remove(names: Names, theme: Theme = None, host: Host = None) -> None:
    """Take a segment off the line. Its settings stay, for when you add it again."""
    with _editing(host, theme, names, "Removed") as session, session.editing() as document:
        for name in names:
            document.remove_segment(name)


@command.command()
def rename(
    old: Annotated[str, typer.Argument(help="A segment of your own.")],
    new: Annotated[str, typer.Argument(help="Its new name.")],
    theme: Theme = None,
    host: Host = None,
) -> None:
    """Give one of your own segments another name."""
    with _editing(host, theme, [new], f"Renamed {old} to") as session, session.editing() as document:
        own_segments.rename(session, document, old, new)


# A value may start with a dash, and then any h in it would pass for -h.
@command.command("set", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def set_key(
    name: Name,
    key: Annotated[str, typer.Argument(help="Such as style, text, when, icon, priority or thresholds.warn.")],
    values: Annotated[
        list[str], typer.Argument(metavar="VALUE", help="`false` takes the key away. Several are the forms of `text`.")
    ],
    theme: Theme = None,
    host: Host = None,
) -> None:
    """Change one key of a segment, as in `segment set context thresholds.warn 50`."""
    for word in (name, key, *values):
        if word.startswith("--") and word[2:3].isalpha():
            raise UserError(f"`segment set` has no option {quoted(word)}; it takes --theme and --host")
    with _editing(host, theme, [name], "Changed", key) as session, session.editing() as document:
        # Only an icon needs the theme as it was, and compiling that takes time.
        compiled = session.compilation().compiled if key == "icon" else None
        icons = compiled.theme["icons"] if compiled else {}
        segment_changes.set_key(document, name, key, values, icons)


@command.command()
def reset(
    name: Name,
    key: Annotated[str | None, typer.Argument(help="Only this key.")] = None,
    theme: Theme = None,
    host: Host = None,
) -> None:
    """Take back your changes to a segment, or to one of its keys."""
    with _editing(host, theme, [name], "Reset", key) as session, session.editing() as document:
        segment_changes.reset(document, name, key)


def _in_placing_order(names: list[str], after: str | None) -> list[str]:
    """Return the names in the order to place them in, one by one, so that they end up in the order given."""
    return names[::-1] if after else names


def _side(left: bool, right: bool) -> Side | None:
    """Return the side of the row that the flags name, if they name one."""
    if left and right:
        raise UserError("give either --left or --right, not both")
    if left:
        return "left"
    return "right" if right else None


@contextmanager
def _editing(
    host: str | None,
    theme: str | None,
    names: Sequence[str],
    verb: str,
    key: str | None = None,
    secret: str | None = None,
) -> Iterator[EditSession]:
    """Open a session for the block to change a theme in, and afterwards save and report the change.

    `secret` is an argument to keep out of the history, as a command's line may hold a token.
    """
    words = [_without_secret(word, secret) for word in sys.argv[1:]]
    environment = Environment()
    # Commands that run at once take turns, or two changes to one row would conflict.
    with history.locked(environment, "segment"):
        session = _open_session(environment, host, theme)
        warn_of_config_error(session.settings)
        yield session
        save_and_report(session, shlex.join(words), verb, names, key)


def _without_secret(word: str, secret: str | None) -> str:
    """Return an argument with dots in place of the line that `--run` was given."""
    if secret and word in (secret, f"--run={secret}"):
        return word.removesuffix(secret) + "..."
    return word


def _open_session(environment: Environment, host: str | None, theme: str | None) -> EditSession:
    """Return a session on the theme that the command is to change.

    A change to a bundled or added theme is saved in a new child of it. Later commands on it change the same child.
    """
    session = EditSession(environment, host, theme)
    unknown = session.settings.unknown_names.get("theme")
    if unknown:
        raise UserError(f"{unknown}; choose a theme with `statusline-theme use`")
    if not session.open().is_new:
        return session
    return _session_on_earlier_child(session, theme) or session


def _session_on_earlier_child(session: EditSession, named_theme: str | None) -> EditSession | None:
    """Return a session on the child that an earlier command made of this session's theme, if there is one."""
    environment = session.environment
    parent = session.state.theme
    user_names = THEMES.user_names(environment)
    in_use = load_settings(environment, session.host).theme
    if read_only_part(Path(environment.config_file)):
        # The earlier command could not write the config, so its child is not the theme in use.
        child = child_name(environment, parent, session.host)
    elif named_theme and in_use.startswith(child_name(environment, parent, None)):
        child = in_use
    else:
        return None
    if child not in user_names:
        return None
    earlier = EditSession(environment, session.host, None if child == in_use else child)
    extends = earlier.document.get(("extends",))
    return earlier if isinstance(extends, str) and is_same_theme(environment, extends, parent) else None
