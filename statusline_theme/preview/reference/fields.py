"""The reference's fields."""

import json
from dataclasses import dataclass

from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.preview.reference.entry import Entry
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
class FieldEntry(Entry):
    kind: str
    # For a member such as `window.percent`, which no template writes so: the tables and lists that have it.
    member_of: list[str]
    # A way to write it in a template: its name or, for a member, such as `quota.five_hour.percent`.
    written: str


def field_entries() -> list[FieldEntry]:
    return [_entry(name, holders_of(name)) for name in FIELDS]


def member_entry(entry: FieldEntry, holder: str) -> FieldEntry:
    """A member as one table or list has it, such as `quota.week.percent`, with that one's example and hosts."""
    return _entry(entry.name, [holder])


def _entry(name: str, holders: list[str]) -> FieldEntry:
    field = FIELDS[name]
    # The example must be of the very field that is written, so both come from one holder.
    holder = min(holders, key=lambda holder: FIELDS[holder].kind == "list", default=None)
    return FieldEntry(
        name,
        field.meaning,
        _example(name, holder),
        _hosts(name, holders),
        field.kind,
        holders_of(name),
        _written(name, holder),
    )


def holders_of(name: str) -> list[str]:
    group = name.partition(".")[0]
    return [] if group in ROOTS else [holder for holder, field in FIELDS.items() if field.members == group]


def _written(name: str, holder: str | None) -> str:
    if not holder:
        return name
    return f"{holder}{'[0]' * (FIELDS[holder].kind == 'list')}.{name.partition('.')[2]}"


def _hosts(name: str, holders: list[str]) -> list[str]:
    with_holder = {host for holder in holders for host in _hosts(holder, holders_of(holder))}
    return [host for host in hosts_with(name) if not holders or host in with_holder]


def _example(name: str, holder: str | None) -> str:
    """The first sample that is not zero, false or empty, if there is one."""
    if name in _EXAMPLES:
        return _EXAMPLES[name]
    values = [value for scenario in scenarios() for value in _values(name, sample_fields(scenario), holder)]
    if not values:
        return ""
    value = next(filter(None, values), values[0])
    if isinstance(value, float):
        value = int(value) if value == int(value) else round(value, 2)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[: _LONGEST_EXAMPLE - 1]}…"


def _values(name: str, fields: Fields, only_holder: str | None = None) -> list[Value]:
    group, _, key = name.partition(".")
    found = [fields.get(name)]
    holders = [holder for holder, field in FIELDS.items() if field.members == group]
    for holder in [only_holder] if only_holder else holders:
        for value in _values(holder, fields):
            found += [Tree(item).get(key) for item in (value if isinstance(value, list) else [value])]
    return [value for value in found if value is not None]
