"""Describes each field for the reference, with an example from the scenarios and the hosts that give it.

A *member*, such as `window.percent`, is declared once for all the tables and lists that have it. Those are its
*holders*, such as `quota.week` and `quota.all`.
"""

import json
from dataclasses import dataclass

from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.preview.reference.entry import ReferenceEntry
from statusline_theme.preview.reference.samples import hosts_with, sample_fields
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.sources.catalog import FIELDS, ROOTS
from statusline_theme.values import Value

_LONGEST_EXAMPLE = 48
# No scenario has a value for these, or they hold whatever the user or the host puts there.
_EXAMPLES = {
    "host.profile": ".claude-work",
    "git.operation": "rebase",
    "tools.servers": '["github"]',
    "task.took": "95",
    "other.profile": ".claude-work",
    "other.name": "Fix the parser",
    "other.credits": "13.25",
    "other.premium_requests": "3",
    "width": "96",
    "raw": "raw.model.id",
    "vars": "vars.bar_width",
    "icons": "icons.branch",
    "env": "env.AWS_PROFILE",
    "command": "command.NAME",
}


@dataclass
class FieldEntry(ReferenceEntry):
    """One field of the reference."""

    kind: str
    # For a member such as `window.percent`, which no template writes so, these are the tables and lists that have it.
    member_of: list[str]
    # A template can write it this way: by its name or, for a member, as in `quota.five_hour.percent`.
    written: str


def field_entries() -> list[FieldEntry]:
    """Return an entry of the reference for every field."""
    return [_entry(name, _holders_of(name)) for name in FIELDS]


def member_entry(entry: FieldEntry, holder: str) -> FieldEntry:
    """Return the entry of a member as one table or list has it, such as `quota.week.percent`.

    The example and the hosts are those of that holder alone.
    """
    return _entry(entry.name, [holder])


def _entry(name: str, holders: list[str]) -> FieldEntry:
    """Return a field's entry in the reference. `holders` are any lists or tables that have it as a member."""
    field = FIELDS[name]
    # The example must be of the very field that is written, so both come from one holder. A table goes before a list.
    holder = min(holders, key=lambda holder: FIELDS[holder].kind == "list", default=None)
    return FieldEntry(
        name=name,
        meaning=field.meaning,
        example=_example(name, holder),
        hosts=_hosts(name, holders),
        kind=field.kind,
        member_of=_holders_of(name),
        written=_as_written(name, holder),
    )


def _holders_of(name: str) -> list[str]:
    """Return the tables and lists that have this member. There are none for a field that templates read by name."""
    group = name.partition(".")[0]
    return [] if group in ROOTS else _holders_of_group(group)


def _holders_of_group(group: str) -> list[str]:
    """Return the tables and lists whose members are declared under this group, such as `window`."""
    return [holder for holder, field in FIELDS.items() if field.members == group]


def _as_written(name: str, holder: str | None) -> str:
    """Return how a template writes a field or, for a member, how it reaches it through this holder."""
    if not holder:
        return name
    key = name.partition(".")[2]
    return f"{holder}[0].{key}" if FIELDS[holder].kind == "list" else f"{holder}.{key}"


def _hosts(name: str, holders: list[str]) -> list[str]:
    """Return the names of the hosts that can give a field. For a member, they must also give one of the holders."""
    with_holder = {host for holder in holders for host in _hosts(holder, _holders_of(holder))}
    return [host for host in hosts_with(name) if not holders or host in with_holder]


def _example(name: str, holder: str | None) -> str:
    """Return a short example of a field's value: the first sample that is not zero, false or empty, if there is one."""
    if name in _EXAMPLES:
        return _EXAMPLES[name]
    values: list[Value] = []
    for scenario in scenarios():
        values += _values_in(name, sample_fields(scenario), holder)
    if not values:
        return ""
    value = next(filter(None, values), values[0])
    if isinstance(value, float):
        value = int(value) if value.is_integer() else round(value, 2)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[: _LONGEST_EXAMPLE - 1]}…"


def _values_in(name: str, fields: Fields, only_holder: str | None = None) -> list[Value]:
    """Return the values that a field has in one sample. A member has one for each table or item that holds it."""
    group, _, key = name.partition(".")
    found = [fields.get(name)]
    holders = [only_holder] if only_holder else _holders_of_group(group)
    for holder in holders:
        for value in _values_in(holder, fields):
            items = value if isinstance(value, list) else [value]
            found += [Tree(item).get(key) for item in items]
    return [value for value in found if value is not None]
