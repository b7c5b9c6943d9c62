"""The `add` command, which shows what someone's theme does and copies it to the user's themes."""

import os
import re
import shlex
from typing import Annotated
from urllib.parse import unquote, urlsplit

import typer

from statusline_theme import limits
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, confirmed, say, show_note, show_rows, terminal_width
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.cli.problems import show_problems
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import user_themes
from statusline_theme.customize.download import download
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.errors import UserError
from statusline_theme.install.own_hosts import own_hosts
from statusline_theme.preview import grants
from statusline_theme.preview.checks.lint import lint
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.library import THEMES, stem
from statusline_theme.userfiles.tree import TomlFile

_INDENT = "  "


def command(
    source: Annotated[str, typer.Argument(metavar="PATH_OR_URL", help="A theme file, or its https address.")],
    name: Annotated[str | None, typer.Option(help="The name to give it. Default: the file's.")] = None,
    yes: options.Yes = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a theme of the same name without asking.")] = False,
) -> None:
    """Check someone's theme, show what it does, and add it to your themes."""
    environment = Environment()
    name = name or _default_name(source)
    destination = user_themes.theme_file(environment, name)
    data = _read_source(source)
    session = EditSession(environment)
    settings = session.settings
    warn_of_config_error(settings)

    # The theme is compiled as if it were already in place, so that its parent is looked for in the themes folder alone.
    compilation = compile_theme(environment, TomlFile(str(destination), data, shown_as=source))
    lint(compilation, settings, environment, own_hosts(environment))
    if not compilation.valid_theme:
        show_problems(compilation.problems.errors(), error=True)
        raise UserError("the theme has errors, so it was not added")
    _show_samples(environment, name, compilation.valid_theme)
    _show_access(compilation.valid_theme, settings)
    if name in THEMES.bundled_names():
        show_note(f"it would take the place of the bundled theme {name}; --name avoids that")

    session.put_theme(name, data.decode())
    replaces = os.path.lexists(destination) and files.read(str(destination), len(data) + 1) != data
    if replaces and not force:
        if yes or not can_ask():
            raise UserError(f"{destination} already exists; pass --name for another name, or --force to replace it")
        agreed = confirmed(f"Replace your theme {name}?", yes=False)
    else:
        agreed = confirmed(f"Add it as {name}?", yes)
    if not agreed:
        raise UserError("nothing was changed")

    session.save(f"add --name {name}")
    say("Added ", (str(destination), "bold"), f". Choose it with `statusline-theme use {shlex.quote(name)}`.")
    if replaces:
        show_note(f"it replaces your earlier {name}, which `statusline-theme undo` brings back")
    fit_refresh_intervals(environment)


def _is_url(source: str) -> bool:
    return bool(re.match(r"[A-Za-z][\w+.-]+://", source))


def _default_name(source: str) -> str:
    """Return the name of the file at a path or an address, without `.toml`."""
    if _is_url(source):
        return stem(unquote(urlsplit(source).path).rstrip("/"))
    return stem(source)


def _read_source(source: str) -> bytes:
    """Return the contents of the file at a path or an address."""
    data = download(source) if _is_url(source) else files.read(source, limits.THEME_BYTES + 1, follow=True)
    if data is None:
        raise UserError(f"there is no readable file at {source}")
    return data


def _show_samples(environment: Environment, name: str, compiled: Compiled) -> None:
    """Print the theme's name, description and author, and its line in two sample sessions."""
    about = [compiled.tree.setting("description")]
    author = compiled.tree.setting("author")
    if author:
        about.append(f"by {author}")
    say((name, "bold"), "  ", (", ".join(filter(None, about)), "dim"))
    choices = options.choices_of()
    choices["links"] = False  # Nothing of a theme that is not yet accepted can be clicked.
    for scenario in ("busy", "nearly-full"):
        request = scenario_named(scenario).request(compiled.theme, terminal_width(_INDENT), choices)
        show_rows(render_and_draw(request, environment).rows(), _INDENT)


def _show_access(compiled: Compiled, settings: Settings) -> None:
    """Print the fields that the theme reads, where it links to, and the command for each grant that it lacks."""
    findings = grants.findings_in_use(compiled)
    fields = list(grants.fields_read(findings, settings))
    links = list(grants.links(findings, compiled, settings))
    lists = {
        "Reads": sorted(use.what for use in fields),
        "Links to": [use.what for use in links],
    }
    for label, items in lists.items():
        say((f"{label}: ", "cyan"), ", ".join(dict.fromkeys(items)) or "none")
    missing = grants.missing_grants(compiled, settings)
    say(("Grants it would need: ", "cyan"), "if you trust it, run" if missing else "none")
    for grant in missing:
        say(_INDENT, grant.allow_command)
