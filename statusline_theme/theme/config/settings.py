"""Works out the settings in force: flags beat a profile, which beats `[host.NAME]`, which beats the rest."""

from statusline_theme.drawing import COLORLESS
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.config.cache import load_config
from statusline_theme.theme.config.model import Choices, Config, Profile, Section
from statusline_theme.theme.config.profiles import first_matching_profile
from statusline_theme.theme.model import Appearance


class Settings:
    """The choices in force for one host and profile, with the defaults filled in."""

    def __init__(
        self, environment: Environment, config: Config, host_name: str | None, flags: Choices, profile: Profile | None
    ) -> None:
        given: Section = {"choices": flags, "lines": {}, "unknown_names": {}}
        choices: Choices = {}
        # The config's line for each choice that it made, and the errors for its unknown names that would apply.
        self.lines: dict[str, int] = {}
        self.unknown_names: dict[str, str] = {}
        for section in filter(None, [config["general"], config["hosts"].get(host_name or ""), profile, given]):
            for key in section["choices"]:
                self.lines.pop(key, None)
                self.unknown_names.pop(key, None)
            choices |= section["choices"]
            self.lines |= section["lines"]
            self.unknown_names |= section["unknown_names"]
        self.config = config
        self.profile = profile
        self.error = config["error"] or next(iter(self.unknown_names.values()), None)
        # This is a name or an absolute path.
        self.theme = _name_or_absolute_path(choices.get("theme", "default"), environment)
        self.appearance: Appearance = {}
        for setting in ("palette", "glyphs", "look"):
            if setting in choices:
                self.appearance[setting] = choices[setting]
        self.color = choices.get("color") or _terminals_depth(environment)
        self.links = choices.get("links", True)
        self.ambiguous_width = choices.get("ambiguous_width", 1)
        self.reserve = choices.get("reserve", 0)
        self.grants = config["grants"]


def load_settings(
    environment: Environment,
    host_name: str | None = None,
    flags: Choices | None = None,
    give_up: float | None = None,
    fields: Fields | None = None,
) -> Settings:
    """Load the config, and return the settings in force. A profile applies only given a payload's `fields`.

    Raises Late if a changed config is not compiled by `give_up`, a time on `time.monotonic`.
    """
    config = load_config(environment, give_up)
    profile = None
    if fields and config["profiles"]:
        profile = first_matching_profile(environment, config["profiles"], fields)
    return Settings(environment, config, host_name, flags or {}, profile)


def possible_settings(environment: Environment, host_name: str | None) -> list[Settings]:
    """Return a host's settings without a profile, and then with each of the config's profiles."""
    config = load_settings(environment).config
    return [Settings(environment, config, host_name, {}, profile) for profile in (None, *config["profiles"])]


def _name_or_absolute_path(theme: str, environment: Environment) -> str:
    """Return a theme's name as it is, or its path made absolute."""
    if not is_path(theme) or files.is_absolute(theme):
        return theme
    if theme.startswith(("~/", "~\\")):
        return environment.home + theme[1:]
    return f"{environment.folder}/{theme.removeprefix('./')}"


def _terminals_depth(environment: Environment) -> str:
    """Return the colour depth that the terminal's variables ask for."""
    if environment.variable("NO_COLOR"):
        return COLORLESS
    return "truecolor" if (environment.variable("COLORTERM") or "").lower() in ("truecolor", "24bit") else "256"
