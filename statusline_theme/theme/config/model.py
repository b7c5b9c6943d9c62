"""The types of the compiled config, which is plain data so that it can be cached."""

from typing import Literal, TypedDict

from statusline_theme.sources.grants import Grants
from statusline_theme.system.programs import Run
from statusline_theme.template.nodes import Expression, Template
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


class Message(TypedDict):
    """An alert's compiled `message`. Its own fields are gathered only when the alert sounds."""

    template: Template
    # The fields that it reads and the condition does not, and the names of the sources that give them.
    reads: frozenset[str]
    sources: list[str]


class Alert(TypedDict):
    """A compiled `[[alert]]`: what to do each time that a condition becomes true. It has a message, a `run` or both."""

    # A session remembers an alert by its condition as written, its program's words and its message as written.
    id: tuple[str, ...]
    written: str
    when: Expression
    reads: frozenset[str]
    scope: Scope
    # Whether it reads if this session waits for the user, and if any other does.
    reads_own_wait: bool
    reads_others_waits: bool
    message: Message | None
    run: Run | None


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
    # Whether an alert depends on when a wait or a turn begins or ends.
    alerts_follow_turns: bool
    # This is the file's first error. A faulty key is left out, and the rest still applies.
    error: str | None
