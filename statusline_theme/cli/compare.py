"""The `compare` command, which holds a theme against the status line script that it is to replace."""

import json
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, counted, say, show_note, show_rows
from statusline_theme.cli.importing import ask_consent, shown_rows
from statusline_theme.cli.loading import compile_chosen_theme, load_settings_and_warn
from statusline_theme.customize.importers.scripts import search
from statusline_theme.customize.importers.scripts.comparison import Comparison, compare
from statusline_theme.drawing.spans import Span, text_of
from statusline_theme.errors import UserError
from statusline_theme.preview.access import access_of
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value


def command(
    script: Annotated[
        str, typer.Argument(help="The script's file. For an inline command, its host's name or its kept command's.")
    ],
    theme: options.OptionalTheme = None,
    as_json: options.AsJson = False,
    commands: Annotated[bool, typer.Option("--commands", help="Agree to the script being run.")] = False,
) -> None:
    """Show a script's line above a theme's on several scenes. Exits 1 if they differ."""
    environment = Environment()
    found = search.named(environment, script)
    settings = load_settings_and_warn(environment, found.hosts[0].name, options.choices_of(theme))
    compiled = compile_chosen_theme(environment, settings)
    if not commands and not ask_consent(False, "run, on made-up sessions", found.line, can_ask(), error=True):
        raise UserError("the script was not run; once the user has agreed to that, pass --commands")

    fields = access_of(compiled, settings).fields
    if any(f"command.{name}" in fields for name in search.kept(environment)):
        advice = "to check a theme that is to replace the script, name it: `compare SCRIPT THEME`"
        show_note(f"{settings.theme} shows a kept script's own rows; {advice}", error=True)
    comparisons = list(compare(environment, found, compiled.theme, settings.grants))
    is_same = all(comparison.is_same for comparison in comparisons)
    if as_json:
        print(json.dumps({"same": is_same, "scenes": [*map(_as_data, comparisons)]}, indent=2))
    else:
        _show_comparisons(comparisons, settings.color)
    raise typer.Exit(0 if is_same else 1)


def _as_data(comparison: Comparison) -> dict[str, Value]:
    """Return one scene for `--json`. Only a scene that differs has its payload, which is long."""
    data: dict[str, Value] = {
        "name": comparison.scene.name,
        "same": comparison.is_same,
        "script": [*map(text_of, comparison.script_rows)],
        "theme": [*map(text_of, comparison.theme_rows)],
        "differences": [{"kind": found.kind, "message": found.message} for found in comparison.differences],
    }
    return data if comparison.is_same else data | {"payload": comparison.payload.data}


def _show_comparisons(comparisons: list[Comparison], depth: str) -> None:
    """Print each scene's two lines, and a verdict. A colour band is shown only if it differs in a way of its own."""
    said: set[str] = set()
    for comparison in comparisons:
        messages = {difference.message for difference in comparison.differences}
        if not comparison.scene.is_band or (not comparison.is_same and messages - said):
            _show_comparison(comparison, depth)
        said |= messages
    different = [comparison.scene.name for comparison in comparisons if not comparison.is_same]
    scenes = counted(len(comparisons), "scene")
    if different:
        say((f"The lines differ in {len(different)} of {scenes}: ", "bold red"), ", ".join(different), wraps=True)
    else:
        say((f"The lines are the same in all {scenes}, ", "bold green"), "with the context and quotas from 5% to 100%.")


def _show_comparison(comparison: Comparison, depth: str) -> None:
    """Print one scene: the script's rows above the theme's, and then each difference."""
    verdict = ("same", "green") if comparison.is_same else ("different", "red")
    say((comparison.scene.name, "bold"), ": ", verdict)
    _show_labelled("script", comparison.script_rows, depth)
    _show_labelled("theme", comparison.theme_rows, depth)
    for difference in comparison.differences:
        label = (f"  {difference.kind}: ", "red") if difference.counts else ("  note: ", "yellow")
        say(label, difference.message)
    say()


def _show_labelled(label: str, rows: list[list[Span]], depth: str) -> None:
    """Print rows with a label before the first."""
    first, *others = shown_rows(rows, depth) or ["(nothing)"]
    show_rows([first], f"  {label:8}")
    show_rows(others, " " * 10)
