"""The types of the compiled config, which is plain data so that it can be cached."""

from typing import Literal, TypedDict

from statusline_theme.sources.grants import Grants
from statusline_theme.system.programs import Run
from statusline_theme.template.nodes import Expression
from statusline_theme.theme.model import Appearance


class Choices(Appearance, total=False):
    """What the config's top level, a `[host.NAME]` or a command's flags can choose. `keys.py` explains each."""

    theme: str
    color: str
    links: bool
    ambiguous_width: int
    reserve: int


class Section(TypedDict):
    """The config's top level, one `[host.NAME]`, or a `[[profile]]`."""

    choices: Choices
    # Each key's line in the file.
    lines: dict[str, int]
    # The error for a "theme" or "palette" that does not exist. It counts only where that choice would apply.
    unknown_names: dict[str, str]


class Profile(Section):
    """A compiled `[[profile]]`: choices that apply to the sessions where its condition is true."""

    when: Expression
    # The condition as it is written, its line in the file, and the fields that it reads.
    written: str
    line: int
    reads: frozenset[str]


# An alert fires once for each session, once for each account, or once for the user.
Scope = Literal["session", "account", "user"]


class Alert(TypedDict):
    """A compiled `[[alert]]`: a program to run each time that a condition becomes true."""

    # A session remembers an alert by its condition as written and its program's words.
    id: tuple[str, ...]
    when: Expression
    reads: frozenset[str]
    scope: Scope
    run: Run


class Config(TypedDict):
    """The user's whole config.toml, compiled."""

    general: Section
    hosts: dict[str, Section]
    profiles: list[Profile]
    grants: Grants
    # Whether a host's calls may be answered by a process that stays.
    resident: bool
    alerts: list[Alert]
    # The fields that the alerts read, and the names of the sources that give them.
    alert_reads: frozenset[str]
    alert_sources: list[str]
    # This is the file's first error. A faulty key is left out, and the rest still applies.
    error: str | None
