"""The ready alerts, and adding an `[[alert]]` to the config or taking one out."""

import shlex
from collections.abc import Collection
from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.customize import history
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.cache import load_config
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.toml_statements import (
    Statement,
    find_pair,
    next_header,
    split_statements,
    start_of_comments_above,
)
from statusline_theme.userfiles.toml_values import BYTE_ORDER_MARK, value_text
from statusline_theme.values import Value

_KEY = ("alert",)
# This names a session as `refund bug (pane 3)`. In tmux the label is not needed, and may itself be the pane.
_SESSION = (
    "{{ session.name or (dir.name if session.pane else session.label) }}"
    "{% if session.pane %} (pane {{ session.pane[1:] }}){% endif %}"
)


@dataclass(frozen=True)
class ReadyAlert:
    """An alert that can be added by name."""

    # This ends the sentence "You are notified when …".
    meaning: str
    when: str
    message: str
    # The hosts that tell what the condition needs, where that is not plain from the line.
    hosts: tuple[str, ...] | None = None

    @property
    def table(self) -> dict[str, Value]:
        """The alert as the config holds it."""
        return {"when": self.when, "message": self.message}


READY_ALERTS = {
    "waiting": ReadyAlert(
        "a session needs your approval or answer",
        "session.needs_approval",
        _SESSION + " needs {{ 'an answer' if session.waiting_for == 'answer' else 'approval' }}",
        hosts=("claude", "copilot", "opencode", "pi", "antigravity"),
    ),
    "finished": ReadyAlert(
        "a turn ends after more than a minute of work",
        "session.last_turn > 60",
        _SESSION + " has finished, after {{ session.last_turn | duration }}",
        hosts=("claude", "copilot", "opencode", "pi", "antigravity", "codex", "qwen"),
    ),
    "context": ReadyAlert(
        "a session's context is 80% full",
        "context.percent >= 80",
        _SESSION + " has used {{ context.percent | pct }} of its context",
    ),
    "quota": ReadyAlert(
        "90% of a quota is used",
        "quota.tightest.percent >= 90",
        "{{ quota.tightest.percent | pct }} of the {{ quota.tightest.label }} quota is used"
        "{% if quota.tightest.resets_in %}; it resets in {{ quota.tightest.resets_in | duration }}{% endif %}",
    ),
}


def alert_tables(config: Draft) -> list[Tree]:
    """Return the config's alerts as they are written. Raise UserError if `alert` is something else."""
    tables = config.get(_KEY)
    if tables is not None and not isinstance(tables, list):
        raise UserError(f"{config.path}: each alert must start with [[alert]]; `statusline-theme check` says more")
    return [Tree(table) for table in tables or []]


def ready_name(table: Tree) -> str | None:
    """Return which ready alert a table is. It stays that one if either its condition or its message is changed."""
    if table.has("run"):
        return None
    by_message = [name for name, ready in READY_ALERTS.items() if table.get("message") == ready.message]
    by_condition = [name for name, ready in READY_ALERTS.items() if table.get("when") == ready.when]
    return next(iter(by_message + by_condition), None)


def indexes_of(config: Draft, name: str) -> list[int]:
    """Return the places of the alerts that a ready alert's name, or a number from 1, stands for."""
    tables = alert_tables(config)
    if name in READY_ALERTS:
        return [index for index, table in enumerate(tables) if ready_name(table) == name]
    if name not in [str(number) for number in range(1, len(tables) + 1)]:
        raise UserError(f"there is no alert {quoted(name)}; `statusline-theme alert list` shows the names and numbers")
    return [int(name) - 1]


def limits_of(environment: Environment, name: str, host_names: Collection[str]) -> list[str]:
    """Return a sentence for each of these hosts on which a ready alert will not sound as it should."""
    able_hosts = READY_ALERTS[name].hosts
    notes = []
    for host in map(hosts.named, host_names):
        if name == "waiting" and host.name == "qwen":
            notes.append(f"{host.title} tells of a question, but not of a wait for approval")
        elif able_hosts and host.name not in able_hosts:
            notes.append(f"{host.title} does not tell when {READY_ALERTS[name].meaning}")
        elif name == "waiting" and host.has_state_file and not load_config(environment)["resident"]:
            notes.append(f"{host.title} makes no call while it asks, so take `resident = false` out of the config")
    return notes


def add_alerts(environment: Environment, names: list[str]) -> list[str]:
    """Save those of these ready alerts that the config lacks, as one step for `undo`. Return their names."""
    with history.locked(environment, "segment"):
        session = EditSession(environment)
        added = [name for name in dict.fromkeys(names) if not indexes_of(session.config, name)]
        for name in added:
            _append(session.config, READY_ALERTS[name])
        if added:
            session.save(shlex.join(["alert", "add", *added]))
    return added


def remove_alerts(environment: Environment, names: list[str]) -> list[str]:
    """Take the alerts of these names or numbers out, as one step for `undo`. Return the names that were there."""
    with history.locked(environment, "segment"):
        session = EditSession(environment)
        found = {name: indexes_of(session.config, name) for name in names}
        for index in sorted({index for indexes in found.values() for index in indexes}, reverse=True):
            _remove(session.config, index)
        removed = [name for name in found if found[name]]
        if removed:
            session.save(shlex.join(["alert", "remove", *removed]))
    return removed


def _append(config: Draft, ready: ReadyAlert) -> None:
    """Add an alert after the config's others."""
    table = ready.table
    if find_pair(_statements(config), _KEY) is not None:  # They are written as `alert = [...]`.
        config.set(_KEY, [*(other.data for other in alert_tables(config)), table])
        return
    text = config.text or ""
    lines = ["[[alert]]", *(f"{key} = {value_text(value)}" for key, value in table.items()), ""]
    if text.strip():
        lines = ([""] if text.endswith("\n") else ["", ""]) + lines
    config.text = text + toml_text.line_end(text).join(lines)


def _remove(config: Draft, index: int) -> None:
    """Take out the alert at this place. One that has a comment is commented out, so that the comment is kept."""
    statements = _statements(config)
    if find_pair(statements, _KEY) is not None:
        others = [table.data for place, table in enumerate(alert_tables(config)) if place != index]
        config.set(_KEY, others or None)
        return
    headers = [place for place, each in enumerate(statements) if each.kind == "header" and each.key == _KEY]
    start = headers[index]
    end = start_of_comments_above(statements, next_header(statements, start + 1))
    # The blank line above a table goes with it.
    if start and not statements[start - 1].text.strip():
        start -= 1
    texts = [statement.text for statement in statements]
    rest = toml_text.without_key("".join(texts[start:end]), _KEY)
    mark = BYTE_ORDER_MARK if (config.text or "").startswith(BYTE_ORDER_MARK) else ""
    config.text = mark + "".join([*texts[:start], rest if start else rest.lstrip(), *texts[end:]])


def _statements(config: Draft) -> list[Statement]:
    """Return the statements of the config's text."""
    return split_statements((config.text or "").removeprefix(BYTE_ORDER_MARK))
