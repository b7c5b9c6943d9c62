"""Another tool's config, imported in this process."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path

from helpers.themes import draw
from statusline_theme.customize import importers
from statusline_theme.customize.importers import grants
from statusline_theme.customize.importers.base import ToolCommand
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.writer import theme_text
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.draft import Draft


@dataclass
class Imported:
    line: Line
    # The theme as it would be saved, and the user's config with every grant agreed to.
    text: str
    config: dict

    @property
    def theme(self):
        return tomllib.loads(self.text)

    def draw(self, fields=None, width=None, color="none", **appearance):
        return draw(self.text, fields, width, color, **appearance)


def imported(config, command="", tool=None):
    """`config` is tables, or TOML. `command` is the host's. `tool` is an importer's name, if the keys do not tell."""
    options = Options(tomllib.loads(config) if isinstance(config, str) else json.loads(json.dumps(config)))
    importer = next(one for one in importers.every() if (one.name == tool if tool else one.recognizes(options)))
    environment = Environment()
    line, draft = importer.line_from(options, ToolCommand(environment, command)), Draft(Path(environment.config_file))
    grants.ask_for_grants(line, draft, lambda verb, what: True)
    return Imported(line, theme_text(environment, line, importer.title), draft.get(()))
