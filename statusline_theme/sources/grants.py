"""What the user's config allows. A render needs these names only as types."""

from typing import TypedDict

from statusline_theme.system.programs import Run


class Command(TypedDict):
    """A `[command.NAME]` of the config."""

    run: Run
    every: float
    timeout: float
    payload: bool
    colors: bool


class Grants(TypedDict):
    """What the user's config lets themes use: variables, hosts to link to, `gh`, and commands by name."""

    env: list[str]
    links: list[str]
    gh: bool
    commands: dict[str, Command]
