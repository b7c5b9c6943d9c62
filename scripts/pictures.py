"""The pictures in the README and the gallery's folder, which `generate.py` writes."""

from collections.abc import Iterable

from statusline_theme.gallery.svg import FULL_COLOR, picture
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn, sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES

_OVERVIEW = [("default", "busy"), ("powerline", "nearly-full"), ("dashboard", "busy"), ("capsule", "copilot")]


def pictures(environment: Environment) -> dict[str, str]:
    themes = {name: sound_or_error(compile_theme(environment, name)).theme for name in THEMES.names(environment)}

    def svg(views: Iterable[tuple[str, str, int]]) -> str:
        requests = [scenario_named(sample).request(themes[theme], cells, FULL_COLOR) for theme, sample, cells in views]
        return picture([drawn(request, environment) for request in requests])

    found = {
        f"gallery/themes/{name}.svg": svg([(name, "busy", 100), (name, "nearly-full", 100), (name, "busy", 50)])
        for name in themes
    }
    return found | {"gallery/overview.svg": svg([(theme, sample, 100) for theme, sample in _OVERVIEW])}
