"""Decides which `[[profile]]` of the config applies."""

from statusline_theme import limits
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.template.evaluate import evaluate
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.cache import default_file, load_theme
from statusline_theme.theme.config.model import Profile
from statusline_theme.theme.draw import canvas_for


def first_matching_profile(environment: Environment, profiles: list[Profile], fields: Fields) -> Profile | None:
    """Return the first profile whose condition is true for these fields, or None."""
    return next((profile for profile in profiles if _is_true(environment, profile, fields)), None)


def possible_profiles(environment: Environment, profiles: list[Profile], host_facts: Fields) -> list[Profile | None]:
    """Return each profile that may apply to some payload of one host and account. None stands for no profile."""
    found: list[Profile | None] = []
    for profile in profiles:
        if not profile["reads"] <= {"host.name", "host.profile"}:
            found.append(profile)
        elif _is_true(environment, profile, host_facts):
            return [*found, profile]
    return [*found, None]


def _is_true(environment: Environment, profile: Profile, fields: Fields) -> bool:
    """Whether the profile's condition holds for these fields. One that passes a limit does not."""
    try:
        return bool(evaluate(_ThemelessRuntime(environment), profile["when"], fields.data))
    except limits.LimitError:
        return False


class _ThemelessRuntime(Runtime):
    """A runtime for conditions that are evaluated before a theme is chosen.

    Few conditions have a filter that draws, so the canvas is made only if one asks for it.
    """

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self.steps_left = limits.TEMPLATE_STEPS
        self.mismatch = None

    def __getattr__(self, name: str) -> object:
        if name != "canvas":
            raise AttributeError(name)
        theme = load_theme(self._environment, default_file(), {})["theme"]
        self.canvas = canvas_for(theme, Fields({}), Ruler(1), "none", [])
        return self.canvas
