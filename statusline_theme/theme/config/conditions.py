"""Compiles the `when` of an alert or a profile."""

from statusline_theme.sources.catalog import SOURCE_OF
from statusline_theme.template.color_names import Colors
from statusline_theme.template.findings import Surroundings, reads_of
from statusline_theme.template.lower import Lowering
from statusline_theme.template.nodes import Expression
from statusline_theme.theme.config.model import Scope
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node

# Facts that are the same in every session of the user, and in every session of one account.
_USERS = {"today", "rest"}
_ACCOUNTS = {"quota", "host.name", "host.profile"}
# A window's members and the time say nothing of whose facts they are.
_NEUTRAL = {"window", "now"}


def condition(table: Node, problems: Problems) -> tuple[Expression, frozenset[str]] | None:
    """With the fields that it reads. None if it has an error."""
    errors_before = len(problems.errors())
    lowering = Lowering(table.value["when"], Surroundings(problems, Colors({}, problems)), {})
    expression = lowering.expression()
    return (expression, reads_of([lowering.findings])) if len(problems.errors()) == errors_before else None


def payload_condition(table: Node, problems: Problems) -> tuple[Expression, frozenset[str]] | None:
    """One that reads no source, since the theme decides which sources are asked."""
    found = condition(table, problems)
    for name in sorted(found[1]) if found else ():
        if name in SOURCE_OF or (root := name.partition(".")[0]) in SOURCE_OF or root in ("width", "vars", "icons"):
            hint = "it can read what the host sends, such as dir.path or model.name, and host.profile"
            problems.error(table.value["when"], f"a profile is chosen before {name} is known", hint)
            return None
    return found


def scope_of(reads: frozenset[str]) -> Scope:
    """Whom an alert that reads these fields sounds once for."""
    names = {name if name.startswith("host.") else name.partition(".")[0] for name in reads} - _NEUTRAL
    if not names & {"quota", *_USERS} or not names <= _USERS | _ACCOUNTS:
        return "session"
    return "account" if names & _ACCOUNTS else "user"
