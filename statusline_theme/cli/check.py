"""The `check` command, which reports the problems of themes and of the config."""

import json
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import counted, say
from statusline_theme.cli.problems import show_problems
from statusline_theme.customize.config_edit import settings_in_force
from statusline_theme.install.own_hosts import own_hosts_showing
from statusline_theme.preview.access import check_reasons
from statusline_theme.preview.checks.lint import lint
from statusline_theme.preview.checks.lint_programs import lint_programs
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.library import Loader
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.problems import Problem


def command(
    themes: Annotated[
        list[str] | None, typer.Argument(help="Names or paths. Default: your config and its theme.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Report every problem in a theme. Exits 1 on an error; warnings do not count."""
    environment = Environment()
    settings = load_settings(environment)
    problems: list[Problem] = []
    if themes:
        for theme in themes:
            problems += _theme_problems(environment, settings, theme, {})
    else:
        problems += _config_problems(environment)
        for used in settings_in_force(environment):
            problems += _theme_problems(environment, settings, used.theme, used.appearance)
    # Themes that share a parent share its problems, and each is reported once.
    problems = list({problem.details(): problem for problem in problems}.values())
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print(json.dumps([_as_json(problem) for problem in problems], indent=2))
    else:
        show_problems(problems)
        counts = {"error": errors, "warning": len(problems) - errors}
        totals = [counted(count, noun) for noun, count in counts.items() if count]
        say(", ".join(totals) or "No problems.")
    raise typer.Exit(bool(errors))


def _config_problems(environment: Environment) -> list[Problem]:
    """Compile the config and check its programs, and return all the problems found."""
    loader = Loader(environment)
    compile_config(loader)
    lint_programs(loader)
    return loader.problems.all()


def _theme_problems(environment: Environment, settings: Settings, theme: str, appearance: Appearance) -> list[Problem]:
    """Compile and lint a theme, and return all the problems found."""
    compilation = compile_theme(environment, theme, appearance)
    lint(compilation, settings, environment, own_hosts_showing(environment, theme))
    if compilation.valid_theme:
        check_reasons(compilation.valid_theme, settings, compilation.problems)
    return compilation.problems.all()


def _as_json(problem: Problem) -> dict[str, object]:
    """Return a problem as the JSON output lists it."""
    place = {"file": problem.file.path, "line": problem.line, "column": problem.column} if problem.file else {}
    return {**place, "severity": problem.severity, "message": problem.message, "hint": problem.hint}
