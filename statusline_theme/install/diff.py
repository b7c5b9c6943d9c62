"""Describes a change to our entries in a settings file. None of the file's text is shown, as it may hold a secret."""

import json
import re

from statusline_theme.hosts.base import Host, Slot
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.install import launcher
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value


def diff_lines(host: Host, draft: Draft) -> list[str]:
    """Return the draft's changes to the host's status line entries, in the manner of a unified diff."""
    lines = _piped_diff(host, draft) if isinstance(host, PipedHost) else []
    line_format = "{}    {} = {}" if draft.path.suffix == ".toml" else '{}    "{}": {},'
    for slot in host.slots.values():
        before = _as_table(draft.get_original(slot.key))
        after = _as_table(draft.get(slot.key))
        changed = [name for name in before | after if before.get(name) != after.get(name)]
        if changed:
            lines.append(f"@@ {'.'.join(slot.key)} @@")
        for name in changed:
            for sign, entry in (("-", before), ("+", after)):
                if name in entry:
                    lines.append(line_format.format(sign, name, _redacted(slot, name, entry[name])))
    return [f"--- {draft.path}", *lines] if lines else []


def _piped_diff(host: PipedHost, draft: Draft) -> list[str]:
    """Return the changes to the keys and the list by which a host without a slot runs us."""
    lines = []
    for key in host.settings_for([""]):
        before = draft.get_original(key)
        after = draft.get(key)
        for sign, value in (("-", before), ("+", after)):
            if before != after and value is not None:
                lines.append(f"{sign}    {'.'.join(key)} = {json.dumps(value, ensure_ascii=False)}")
    if host.plugin_listing:
        name, path = host.plugin_listing
        was_listed = path in Tree({name: draft.get_original((name,))}).items(name)
        is_listed = path in Tree({name: draft.get((name,))}).items(name)
        if was_listed != is_listed:
            lines += [f"@@ {name} @@", f"{'+' if is_listed else '-'}    {json.dumps(path)}"]
    return lines


def _as_table(entry: Value) -> dict[str, Value]:
    """Return an entry's keys and values. An entry that is not a table is taken for a bare command."""
    if isinstance(entry, dict):
        return entry
    return {} if entry is None else {"command": entry}


def _redacted(slot: Slot, name: str, value: Value) -> str:
    """Return a value as JSON, with an ellipsis in place of whatever might be a secret."""
    if name == "command" and isinstance(value, str):
        value = launcher.without_earlier_entry(value) if launcher.is_unedited(value) else program_only(value)
    elif not isinstance(value, int | float) and value != slot.required.get(name):
        value = "…"
    return json.dumps(value, ensure_ascii=False)


def program_only(command: str) -> str:
    """Return a command's program, with an ellipsis in place of its arguments and variables."""
    program, *arguments = command.split() or [""]
    if not re.fullmatch(r"[\w./\\~-]*", program):
        return "…"
    return f"{program} …" if arguments else program
