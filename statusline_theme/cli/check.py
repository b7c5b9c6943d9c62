"""`check`: reports the problems of themes and of the config."""

import json
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_problems
from statusline_theme.customize.config_edit import settings_in_force
from statusline_theme.install.own_hosts import own_hosts_showing
from statusline_theme.preview.checks.lint import lint
from statusline_theme.preview.checks.lint_programs import lint_programs
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.problems import Problem


def command(
    themes: Annotated[
        list[str] | None, typer.Argument(help="Names or paths. Default: your config and its theme.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Report every problem in a theme. Exits 1 on an error; warnings do not count."""
    environment = Environment()
    settings, problems = load_settings(environment), list[Problem]()
    if not themes:
        loader = Loader(environment)
        compile_config(loader)
        lint_programs(loader)
        problems += loader.problems.all()
    in_force = [] if themes else [(used.theme, used.appearance) for used in settings_in_force(environment)]
    for theme, appearance in in_force or [(theme, {}) for theme in themes or ()]:
        compilation = compile_theme(environment, theme, appearance)
        lint(compilation, settings, environment, own_hosts_showing(environment, theme))
        problems += compilation.problems.all()
    # Themes that share a parent share its problems.
    problems = list({problem.details(): problem for problem in problems}.values())
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print(json.dumps([_as_json(problem) for problem in problems], indent=2))
    else:
        show_problems(problems)
        counts = [(errors, "error"), (len(problems) - errors, "warning")]
        say(", ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts if count) or "No problems.")
    raise typer.Exit(bool(errors))


def _as_json(problem: Problem) -> dict[str, object]:
    place = {"file": problem.file.path, "line": problem.line, "column": problem.column} if problem.file else {}
    return {**place, "severity": problem.severity, "message": problem.message, "hint": problem.hint}
