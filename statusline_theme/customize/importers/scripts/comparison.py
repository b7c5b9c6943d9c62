"""Holds a theme against a script, scene by scene."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.customize.importers.scripts.differences import Difference, differences
from statusline_theme.customize.importers.scripts.scenes import SCENES, Scene
from statusline_theme.customize.importers.scripts.scratch import COLUMNS, Scratch
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.drawing import sgr
from statusline_theme.drawing.spans import Span
from statusline_theme.engine import Patience, Request
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview.terminal import render_and_draw
from statusline_theme.sources.grants import Grants
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError
from statusline_theme.theme.config.run_words import as_shell_line
from statusline_theme.theme.model import Theme


@dataclass
class Comparison:
    """The script's rows and the theme's in one scene, and how they differ."""

    scene: Scene
    payload: Payload
    script_rows: list[list[Span]]
    theme_rows: list[list[Span]]
    differences: list[Difference]

    @property
    def is_same(self) -> bool:
        """Whether the text and the colours agree."""
        return not any(difference.counts for difference in self.differences)


def compare(environment: Environment, script: Script, theme: Theme, grants: Grants) -> Iterator[Comparison]:
    """Run the script and draw the theme on each scene. Raises UserError if the script fails and prints nothing."""
    lines = [as_shell_line(command["run"]) for command in grants["commands"].values()]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Scratch(environment, Path(folder), script, lines)
        for scene in SCENES:
            try:
                yield _compare_on(scene, scratch, script.hosts[0], theme)
            except ProgramError as error:
                raise UserError(f"in the scene '{scene.name}', with a scratch home, {error}") from None


def _compare_on(scene: Scene, scratch: Scratch, host: Host, theme: Theme) -> Comparison:
    """Compare the two lines on one scene."""
    environment = scratch.environment
    payload = scratch.set_up(scene)
    started = int(environment.clock())
    script_rows = scratch.run_script(payload)["rows"]
    ended = int(environment.clock())
    fields = host.fields(payload, started, environment.home)
    names = [fields.text("model.name"), fields.text("dir.name"), scene.repository and scene.repository.branch]
    # A script may shorten a name such as "Opus 4.6" to its first word.
    known = [name.split()[0] for name in names if name]
    # The script may have read the clock in any second of its run, so the theme may match at any of them.
    for now in range(started, max(started, ended) + 1):
        theme_rows = _theme_rows(environment, host, payload, theme, now)
        found = differences(script_rows, theme_rows, scene.lacks_figures, known)
        comparison = Comparison(scene, payload, script_rows, theme_rows, found)
        if comparison.is_same:
            break
    return comparison


def _theme_rows(environment: Environment, host: Host, payload: Payload, theme: Theme, now: int) -> list[list[Span]]:
    """Return the theme's rows as they are read back from its output, in the same way as the script's."""
    request = Request(
        payload,
        host=host,
        width=host.columns(payload, environment) or COLUMNS,
        now=now,
        choices={"color": "truecolor", "links": True},
        theme=theme,
        patience=Patience(sources=None),
    )
    result = render_and_draw(request, environment)
    return [row.spans for row in sgr.rows("\n".join(result.rows()))]
