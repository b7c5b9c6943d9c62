"""The `add` command, which shows what someone's theme does and copies it to the user's themes."""

import os
import shlex
from typing import Annotated
from urllib.parse import unquote

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, confirmed, say, show_note, show_rows
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.cli.problems import show_problems
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.cli.sharing_report import INDENT, SCENARIOS, sample_rows, show_access
from statusline_theme.customize import private_addresses, user_themes, versions
from statusline_theme.customize.addresses import MASK, is_address, without_secrets
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.update_plan import UpdatePlan
from statusline_theme.customize.versions import Version
from statusline_theme.errors import UserError
from statusline_theme.install.own_hosts import own_hosts
from statusline_theme.preview.access import access_of
from statusline_theme.preview.checks.lint import lint
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.library import THEMES, stem


def command(
    source: Annotated[str, typer.Argument(metavar="PATH_OR_URL", help="A theme file, or its https address.")],
    name: Annotated[str | None, typer.Option(help="The name to give it. Default: the file's.")] = None,
    yes: options.Yes = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a theme of the same name without asking.")] = False,
) -> None:
    """Check someone's theme, show what it does, and add it to your themes."""
    environment = Environment()
    name = name or _default_name(source)
    version = versions.fetch(environment, name, source)
    if os.path.realpath(source) == os.path.realpath(version.path):
        say("That file is your theme ", (name, "bold"), " already, and nothing was changed.")
        return
    session = EditSession(environment)
    settings = session.settings
    warn_of_config_error(settings)

    compilation = compile_theme(environment, version.file)
    lint(compilation, settings, environment, own_hosts(environment))
    if not compilation.valid_theme:
        show_problems(compilation.problems.errors(), error=True)
        raise UserError("the theme has errors, so it was not added")
    if version.differs_from_copy:
        _refuse_to_break_children(environment, version)
    _show_samples(environment, name, compilation.valid_theme)
    show_access(access_of(compilation.valid_theme, settings))
    if name in THEMES.bundled_names():
        show_note(f"it would take the place of the bundled theme {name}; --name avoids that")

    version.put_into(session)
    if not _agrees(version, yes, force):
        raise UserError("nothing was changed")
    session.save(f"add --name {name}")
    private_addresses.remember(environment, name, source)
    _report_added(environment, version)
    fit_refresh_intervals(environment)


def _default_name(source: str) -> str:
    """Return the name of the file at a path or an address, without `.toml`."""
    if is_address(source):
        without_query = without_secrets(source).partition("?")[0]
        return stem(unquote(without_query).rstrip("/"))
    return stem(source)


def _refuse_to_break_children(environment: Environment, version: Version) -> None:
    """Raise UserError if the version would break a theme that extends the one it replaces."""
    for refusal in UpdatePlan(environment, [version]).drop_breaking():
        show_problems(refusal.problems, error=True)
        raise UserError(f"nothing was changed: {refusal.reason}, or pass --name for another name")


def _show_samples(environment: Environment, name: str, compiled: Compiled) -> None:
    """Print the theme's name, description and author, and its line in two sample sessions."""
    about = [compiled.tree.setting("description")]
    author = compiled.tree.setting("author")
    if author:
        about.append(f"by {author}")
    say((name, "bold"), "  ", (", ".join(filter(None, about)), "dim"))
    for scenario in SCENARIOS:
        show_rows(sample_rows(environment, compiled, scenario), INDENT)


def _agrees(version: Version, yes: bool, force: bool) -> bool:
    """Whether the user wants the theme saved. Raise UserError if it would replace another without a question."""
    name = version.name
    origin = version.origin
    if origin and origin.source != version.source:
        show_note(f"your {name} came from {origin.source}, and would be updated from {version.source} instead")
    if version.loses_edits:
        show_note(f"your {name} was edited by hand, and would lose those edits")
    if force or not version.differs_from_copy:
        return confirmed(f"Add it as {name}?", yes)
    if can_ask() and not yes:
        return confirmed(f"Replace your theme {name}?", yes=False)
    advice = "pass --name for another name, or --force to replace it"
    if origin and origin.source == version.source:
        advice += f"; `statusline-theme update {shlex.quote(name)}` shows what is new in it"
    raise UserError(f"{version.path} already exists; {advice}")


def _report_added(environment: Environment, version: Version) -> None:
    """Say where the theme was saved, and what to do next."""
    name = version.name
    # Choosing the theme itself would leave out the changes in a theme that extends it.
    children = user_themes.children_of(environment, name)
    if children:
        next_step = f"It applies to {', '.join(children)} too."
    else:
        next_step = f"Choose it with `statusline-theme use {shlex.quote(name)}`."
    say("Added ", (str(version.path), "bold"), f". {next_step}")
    say(f"`statusline-theme update` fetches it again from {version.source}")
    if MASK in version.source:
        show_note(f"what {MASK} stands for may be secret, so it is kept on this machine alone, outside your config")
    if version.differs_from_copy:
        show_note(f"it replaces your earlier {name}, which `statusline-theme undo` brings back")
