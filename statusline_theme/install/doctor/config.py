"""Checks the config, the theme, the state folder, and what this terminal can show."""

import os
from collections.abc import Iterator

from statusline_theme.sources.base import Finding
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import BLANK_LINE_PROBLEM, Compilation, compile_theme
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.library import Loader
from statusline_theme.theme.model import Theme

_SAMPLE_GLYPHS = (
    "model",
    "folder",
    "branch",
    "ahead",
    "pass",
    "reset",
    "powerline_left",
    "slant_left",
    "capsule_close",
)


def config_findings(environment: Environment, settings: Settings) -> Iterator[Finding]:
    """Yield the findings on the config, its theme, the state folder and this terminal."""
    compilation = compile_theme(environment, settings.theme, settings.appearance)
    yield from _config_file_findings(environment)
    yield from theme_findings(settings.theme, compilation)
    state = environment.state.folder
    if not files.can_write_in(state):
        yield Finding("problem", f"{state} cannot be written", "make it writable, or set XDG_STATE_HOME")
    yield Finding("ok", f"colour depth in this terminal: {settings.color}")
    if compilation.valid_theme:
        yield _glyph_sample(settings.theme, compilation.valid_theme.theme)


def _config_file_findings(environment: Environment) -> Iterator[Finding]:
    """Yield a problem for each error in the config, or else a finding that gives its path."""
    loader = Loader(environment)
    compile_config(loader)
    for problem in loader.problems.errors():
        yield Finding("problem", f"{problem.place}{problem.message}", problem.hint or "correct that line")
    if not loader.problems.failed:
        path = environment.config_file
        remark = "" if os.path.exists(path) else " (none yet, so the defaults apply)"
        yield Finding("ok", f"config: {path}{remark}")


def theme_findings(name: str, compilation: Compilation) -> Iterator[Finding]:
    """Yield a theme's errors, or else that it is blank, or else its name and appearance."""
    for problem in compilation.problems.errors():
        fix = problem.hint or "run `statusline-theme check`, or choose another with `statusline-theme use`"
        yield Finding("problem", f"{problem.place}{problem.message}", fix)
    if compilation.valid_theme and compilation.valid_theme.is_blank:
        yield Finding("problem", *BLANK_LINE_PROBLEM)
    elif compilation.valid_theme:
        theme = compilation.valid_theme.theme
        appearance = f"palette {theme['palette']}, look {theme['look']}, glyphs {theme['glyphs']}"
        yield Finding("ok", f"theme: {name} ({appearance})")


def _glyph_sample(name: str, theme: Theme) -> Finding:
    """Return a note with some of the theme's glyphs, by which the user can see whether their font has them."""
    bars = theme["bars"]
    icons = [theme["icons"][icon] for icon in _SAMPLE_GLYPHS]
    glyphs = [*icons, bars["block"], bars["smooth"].strip()]
    simpler = "ascii" if theme["glyphs"] == "unicode" else "unicode"
    fix = f"if you see boxes, run `statusline-theme use {name} --glyphs {simpler}`"
    return Finding("note", f"glyph sample: {' '.join(filter(None, glyphs))}", fix)
