"""Compiles the `when` of an alert or a profile, and an alert's `message`."""

from statusline_theme.sources.catalog import SOURCE_OF
from statusline_theme.template.color_names import Colors
from statusline_theme.template.findings import Surroundings, reads_of
from statusline_theme.template.lower import Lowering
from statusline_theme.template.nodes import Expression, Template
from statusline_theme.theme.config.model import Scope
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node

# These facts are about all the sessions of the user, so a change in one is a single event.
_USER_FACTS = {"today", "rest", "sessions", "others"}
# These are the same in every session of one account.
_ACCOUNT_FACTS = {"quota", "host.name", "host.profile"}
# The members of a window or of another session, and the time, say nothing of whose facts they are.
_NEUTRAL = {"window", "other", "now"}


def compile_condition(table: Node, problems: Problems) -> tuple[Expression, frozenset[str]] | None:
    """Compile a table's `when`, and return it with the fields that it reads. Return None if it has an error."""
    errors_before = len(problems.errors())
    lowering = Lowering(table.value["when"], Surroundings(problems, Colors({}, problems)), {})
    expression = lowering.expression()
    if len(problems.errors()) != errors_before:
        return None
    return expression, reads_of([lowering.findings])


def compile_message(source: Node, problems: Problems) -> tuple[Template, frozenset[str]] | None:
    """Compile an alert's `message`, and return it with the fields that it reads. Return None if it has an error."""
    errors_before = len(problems.errors())
    lowering = Lowering(source, Surroundings(problems, Colors({}, problems)), {})
    template = lowering.template()
    if len(problems.errors()) != errors_before:
        return None
    return template, reads_of([lowering.findings])


def compile_profile_condition(table: Node, problems: Problems) -> tuple[Expression, frozenset[str]] | None:
    """Compile a profile's `when`, which may read no source, since the theme decides which sources are asked."""
    compiled = compile_condition(table, problems)
    if compiled is None:
        return None
    _, reads = compiled
    for name in sorted(reads):
        root = name.partition(".")[0]
        if name in SOURCE_OF or root in SOURCE_OF or root in ("width", "vars", "icons"):
            hint = "it can read what the host sends, such as dir.path or model.name, and host.profile"
            problems.error(table.value["when"], f"a profile is chosen before {name} is known", hint)
            return None
    return compiled


def scope_of(reads: frozenset[str]) -> Scope:
    """Return whether an alert that reads these fields fires once for each session, each account or the user."""
    names = {name if name.startswith("host.") else name.partition(".")[0] for name in reads} - _NEUTRAL
    reads_shared_figure = bool(names & {"quota", *_USER_FACTS})
    reads_session_fact = bool(names - _USER_FACTS - _ACCOUNT_FACTS)
    if reads_session_fact or not reads_shared_figure:
        return "session"
    return "account" if names & _ACCOUNT_FACTS else "user"
