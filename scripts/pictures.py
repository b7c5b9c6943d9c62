"""Draws the pictures of the README and the gallery's folder, which `generate.py` writes."""

import os
import tempfile
from pathlib import Path

from editor_picture import editor_picture
from recordings import moments

from statusline_theme.engine import Patience, Request, Result
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview.gallery.svg import FULL_COLOR, Frame, moving_picture, picture
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw, valid_theme_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.theme.model import Theme

_OVERVIEW = ["default", "powerline", "capsule", "gradient", "spend", "quota", "cockpit", "retro"]

_RECORDING = "claude-parser"
_PROMPT = "Fix the parser"
# The loop opens on a busy moment, not on the empty line before the first prompt, and ends with the first turn.
_OPENING = "two files read, the first todo under way"
_LAST = "every todo done, idle"
# This moment has every row, so it stands for the session where motion is turned off.
_STILL = "a subagent runs a shell command"

# Starting from `default`, these keys choose a palette, a look and glyphs, then make a second row with three segments.
_EDITOR_KEYS = [
    *[*"2/mocha", "enter", *"/powerline", "down", "enter", *"/nerd", "enter"],
    *["1", "end", *"ddJx", *"afive", "enter", *"aweek", "enter", *"atoday", "enter", "home"],
]


def pictures(environment: Environment) -> dict[str, str]:
    """Return the SVG text of every picture, by its path in the repository."""
    os.environ.pop("NO_COLOR", None)  # Textual reads it from the process, and would draw the editor in grey.
    themes = {name: valid_theme_or_error(compile_theme(environment, name)).theme for name in THEMES.names(environment)}

    def draw(theme: str, scenario: str, width: int) -> Result:
        request = scenario_named(scenario).request(themes[theme], width, FULL_COLOR)
        return render_and_draw(request, environment)

    found = {}
    for name in themes:
        views = [draw(name, "busy", 100), draw(name, "nearly-full", 100), draw(name, "busy", 50)]
        found[f"gallery/themes/{name}.svg"] = picture(views)
    return found | {
        "gallery/overview.svg": picture([draw(name, "busy", 96) for name in _OVERVIEW]),
        "gallery/session.svg": session_picture(themes["hud"]),
        "gallery/editor.svg": editor_picture(_EDITOR_KEYS, (80, 24)),
    }


def session_picture(theme: Theme) -> str:
    """Return a moving picture of a recorded session of Claude Code, replayed through the engine.

    It shows what the host's own payloads and logs give, and nothing else.
    """
    frames: dict[str, Frame] = {}
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        # The scratch folder may lie inside a repository, whose branch is not the session's.
        variables = {"HOME": str(home), "USERPROFILE": str(home), "GIT_CEILING_DIRECTORIES": str(home)}
        for moment in moments(_RECORDING, home):
            payload = Payload(moment["payload"])
            patience = Patience(sources=None)
            request = Request(payload, width=80, now=moment["now"], choices=FULL_COLOR, theme=theme, patience=patience)
            result = render_and_draw(request, Environment(moment["env"] | variables))
            prompt = _PROMPT if result.fields.number("session.turns") else ""
            frames[moment["moment"]] = Frame(result, f"Claude Code: {moment['moment']}", prompt)
    names = list(frames)
    opening = names.index(_OPENING)
    last = names.index(_LAST)
    loop = names[opening : last + 1] + names[:opening]
    return moving_picture([frames[name] for name in loop], still=loop.index(_STILL))
