"""What the user's config allows. A render needs these names only as types."""

from typing import NotRequired, TypedDict

from statusline_theme.system.programs import Run


class Script(TypedDict):
    """What is known of a command that is a whole status line."""

    # The names of the hosts whose payloads it reads.
    hosts: list[str]
    # The files that its `run` names. It runs again when one of them is edited.
    files: list[str]


class Command(TypedDict):
    """A `[command.NAME]` of the config."""

    run: Run
    every: float
    timeout: float
    payload: bool
    colors: bool
    script: NotRequired[Script]


class Grants(TypedDict):
    """What the user's config lets themes use: variables, hosts to link to, `gh`, and commands by name."""

    env: list[str]
    links: list[str]
    gh: bool
    commands: dict[str, Command]
