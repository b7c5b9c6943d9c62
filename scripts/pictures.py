"""The pictures in the README and the gallery's folder, which `generate.py` writes."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from editor_picture import editor_picture
from recordings import moments

from statusline_theme.engine import Patience, Request
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview.gallery.svg import FULL_COLOR, Frame, moving_picture, picture
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn, sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.theme.model import Theme

_OVERVIEW = ["default", "powerline", "capsule", "gradient", "spend", "quota", "cockpit", "retro"]

_RECORDING = "claude-parser"
_PROMPT = "Fix the parser"
# The loop opens on a busy moment, not on the empty line before the first prompt, and ends with the first turn.
_OPENING, _LAST = "two files read, the first todo under way", "every todo done, idle"
# It has every row, so it stands for the session where motion is turned off.
_STILL = "a subagent runs a shell command"

# From `default`: a palette, a look and glyphs, then a second row with three more segments.
_EDITOR_KEYS = [
    *[*"2/mocha", "enter", *"/powerline", "down", "enter", *"/nerd", "enter"],
    *["1", "end", *"ddJx", *"afive", "enter", *"aweek", "enter", *"atoday", "enter", "home"],
]


def pictures(environment: Environment) -> dict[str, str]:
    os.environ.pop("NO_COLOR", None)  # Textual reads it from the process, and would draw the editor in grey
    themes = {name: sound_or_error(compile_theme(environment, name)).theme for name in THEMES.names(environment)}

    def svg(views: Iterable[tuple[str, str, int]]) -> str:
        requests = [scenario_named(sample).request(themes[theme], cells, FULL_COLOR) for theme, sample, cells in views]
        return picture([drawn(request, environment) for request in requests])

    found = {
        f"gallery/themes/{name}.svg": svg([(name, "busy", 100), (name, "nearly-full", 100), (name, "busy", 50)])
        for name in themes
    }
    return found | {
        "gallery/overview.svg": svg([(name, "busy", 96) for name in _OVERVIEW]),
        "gallery/session.svg": session(themes["hud"]),
        "gallery/editor.svg": editor_picture(_EDITOR_KEYS, (80, 24)),
    }


def session(theme: Theme) -> str:
    """A recording of Claude Code, replayed through the engine: the host's own payloads and logs, and nothing else."""
    frames: dict[str, Frame] = {}
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        # The scratch folder may lie inside a repository, whose branch is not the session's.
        variables = {"HOME": str(home), "USERPROFILE": str(home), "GIT_CEILING_DIRECTORIES": str(home)}
        for moment in moments(_RECORDING, home):
            payload, patience = Payload(moment["payload"]), Patience(sources=None)
            request = Request(payload, width=80, now=moment["now"], choices=FULL_COLOR, theme=theme, patience=patience)
            result = drawn(request, Environment(moment["env"] | variables))
            prompt = _PROMPT if result.fields.number("session.turns") else ""
            frames[moment["moment"]] = Frame(result, f"Claude Code: {moment['moment']}", prompt)
    names = list(frames)
    loop = names[names.index(_OPENING) : names.index(_LAST) + 1] + names[: names.index(_OPENING)]
    return moving_picture([frames[name] for name in loop], still=loop.index(_STILL))
