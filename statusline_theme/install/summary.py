"""What a change does to our entry. No text of the file is shown, since any of it may hold a secret."""

import json
import re

from statusline_theme.hosts.base import Host, Slot
from statusline_theme.install import launcher
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value


def changed_lines(host: Host, draft: Draft) -> list[str]:
    """In the manner of a unified diff."""
    lines = []
    form = "{}    {} = {}" if draft.path.suffix == ".toml" else '{}    "{}": {},'
    for slot in host.slots.values():
        before, after = _as_table(draft.get_original(slot.key)), _as_table(draft.get(slot.key))
        names = [name for name in before | after if before.get(name) != after.get(name)]
        lines += [f"@@ {'.'.join(slot.key)} @@"] * bool(names)
        for name in names:
            sides = [(sign, entry[name]) for sign, entry in (("-", before), ("+", after)) if name in entry]
            lines += [form.format(sign, name, _shown(slot, name, value)) for sign, value in sides]
    return [f"--- {draft.path}", *lines] if lines else []


def _as_table(entry: Value) -> dict[str, Value]:
    return entry if isinstance(entry, dict) else {} if entry is None else {"command": entry}


def _shown(slot: Slot, name: str, value: Value) -> str:
    if name == "command" and isinstance(value, str):
        value = launcher.without_earlier_entry(value) if launcher.is_unedited(value) else _program_of(value)
    elif not isinstance(value, int | float) and value != slot.required.get(name):
        value = "…"
    return json.dumps(value, ensure_ascii=False)


def _program_of(command: str) -> str:
    """Its arguments and variables are left out."""
    program, *rest = command.split() or [""]
    return program + " …" * bool(rest) if re.fullmatch(r"[\w./\\~-]*", program) else "…"
