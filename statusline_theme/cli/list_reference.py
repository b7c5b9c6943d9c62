"""Prints the reference for `list segments`, `list fields` and `list filters`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict

from rich.padding import Padding
from wcwidth import width

from statusline_theme import hosts
from statusline_theme.cli.console import console, say, show_warning, terminal_width
from statusline_theme.cli.loading import load_settings_and_warn
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.entry import ReferenceEntry
from statusline_theme.preview.reference.fields import FieldEntry, field_entries, member_entry
from statusline_theme.preview.reference.filters import FilterEntry, filter_entries
from statusline_theme.preview.reference.segments import SegmentEntry, SegmentReference
from statusline_theme.preview.styled_text import Part, styled_text
from statusline_theme.preview.terminal import valid_theme_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.problems import hint_for, quoted

_WIDEST_LABEL = 28
_FOOTERS = {
    "segments": "`statusline-theme segment add NAME` puts one on your line, and `list segments NAME` shows its keys.",
    "fields": "A template prints one as {{ model.name }}. `statusline-theme inspect --last` shows your own values.",
    "filters": "`statusline-theme docs filters` also has the bar styles, tests and methods.",
}


def list_reference(environment: Environment, kind: str, word: str | None, host: str | None, as_json: bool) -> None:
    """Print the segments, fields or filters that match a word and that a host has, under their headings."""
    every = _all_entries(environment, kind, host)
    matches = (_first_match(entry, word or "", host) for entry in every)
    found = [entry for entry in matches if entry]
    if as_json:
        as_data = [asdict(entry) | {"meaning": entry.plain_meaning} for entry in found]
        print(json.dumps(as_data, indent=2, ensure_ascii=False))
        return
    if not found:
        raise UserError(_no_match_message(every, kind, word, host))

    label_cells = min(max(width(_label(entry)) for entry in found), _WIDEST_LABEL)
    groups: dict[str, list[ReferenceEntry]] = {}
    for entry in found:
        groups.setdefault(_heading(entry), []).append(entry)
    for heading, members in groups.items():
        say((heading, "bold underline"))
        for entry in members:
            _show_entry(entry, label_cells)
        say()
    for entry in found:
        if isinstance(entry, SegmentEntry) and entry.name == word:
            _show_keys(entry)
    say((_FOOTERS[kind], "dim"), wraps=sys.stdout.isatty())


def _all_entries(environment: Environment, kind: str, host: str | None) -> Sequence[ReferenceEntry]:
    """Return the whole reference of one kind. The segments are those of the user's theme, with its line's first."""
    if kind == "fields":
        return field_entries()
    if kind == "filters":
        return filter_entries(environment)
    settings = load_settings_and_warn(environment, host)
    compilation = compile_theme(environment, settings.theme, settings.appearance)
    if not compilation.valid_theme:
        cause = compilation.problems.errors()[0].summary()
        show_warning(f"your theme has an error, so these are the stock segments: {cause}")
        compilation = compile_theme(environment, THEMES.root)
    segments = SegmentReference(environment, valid_theme_or_error(compilation))
    return sorted(segments.entries(), key=lambda entry: not entry.lines)


def _no_match_message(every: Sequence[ReferenceEntry], kind: str, word: str | None, host: str | None) -> str:
    """Return the error message for a search that found nothing, with a hint."""
    noun = kind.removesuffix("s")
    names = [entry.name for entry in every if not host or host in entry.hosts]
    hint = hint_for(noun, word or "", names)
    if kind != "filters" and not hint.endswith("?"):
        hint += ". For another fact, `segment add NAME --run LINE` shows a command's output: see `docs grants`"
    of_host = f" of {host}" if host else ""
    return f"no {noun}{of_host} matches {quoted(word)}; {hint}"


def _first_match(entry: ReferenceEntry, word: str, host: str | None) -> ReferenceEntry | None:
    """Return the entry if it matches the word and the host.

    A field that is a member of several tables is returned as it is written in the first table that matches.
    """
    candidates: Sequence[ReferenceEntry] = [entry]
    if isinstance(entry, FieldEntry) and entry.member_of and (word or host):
        members = [member_entry(entry, holder) for holder in entry.member_of]
        members.sort(key=lambda member: member.written != entry.written)
        candidates = members
    for candidate in candidates:
        if (not host or host in candidate.hosts) and _mentions(candidate, word):
            return candidate
    return None


def _mentions(entry: ReferenceEntry, word: str) -> bool:
    """Whether the word is in the entry's name, its other spellings or its meaning."""
    aliases = entry.aliases if isinstance(entry, FilterEntry) else []
    if isinstance(entry, FieldEntry):
        aliases = [entry.written, entry.written.replace("[0]", "")]
    return word.lower() in " ".join([entry.name, *aliases, entry.plain_meaning]).lower()


def _heading(entry: ReferenceEntry) -> str:
    """Return the heading that the entry is listed under."""
    if isinstance(entry, SegmentEntry):
        if entry.lines:
            return "On your line"
        return "For a subagent's row" if entry.for_subagents else "You can add"
    if isinstance(entry, FilterEntry):
        return entry.group
    table = entry.name.partition(".")[0]
    if isinstance(entry, FieldEntry) and entry.member_of:
        return f"The members of each {table}: alike in {', '.join(entry.member_of)}"
    return table if "." in entry.name else "other"


def _label(entry: ReferenceEntry) -> str:
    """Return the entry's name as a user would write it in a theme."""
    if isinstance(entry, FieldEntry):
        return entry.written
    if isinstance(entry, FilterEntry):
        return ", ".join([entry.usage, *entry.aliases])
    return entry.name


def _show_entry(entry: ReferenceEntry, label_cells: int) -> None:
    """Print an entry: on two rows in a terminal, and on one in a pipe, so that `grep` finds it whole."""
    label = _label(entry)
    padding = " " * (max(label_cells - width(label), 0) + 2)
    name: list[Part] = [(label, "bold"), padding]
    example = entry.example
    if isinstance(entry, FilterEntry) and entry.result:
        example += f" → {entry.result}"
    details = "; ".join(filter(None, _details(entry)))

    if not sys.stdout.isatty():
        columns = [entry.plain_meaning]
        if example:
            columns.append(f"e.g. {example}")
        if details:
            columns.append(f"({details})")
        say(*name, "  ".join(filter(None, columns)))
        return

    if width(label) + len(padding) + width(example) <= terminal_width():
        say(*name, (example, "cyan"))
    else:
        say(*name)
        say("    ", (example, "cyan"))
    about = styled_text(entry.plain_meaning.replace("`", ""), (f" ({details})" if details else "", "dim"))
    console().print(Padding(about, (0, 0, 0, 4), expand=False))


def _details(entry: ReferenceEntry) -> list[str]:
    """Return the short facts that follow an entry's meaning in brackets."""
    if isinstance(entry, SegmentEntry):
        lines = [f"line {number}" for number in entry.lines]
        thresholds = ", ".join(f"{level} {start:g}" for level, start in entry.thresholds.items())
        return [*lines, thresholds, f"priority {entry.priority:g}", _which_hosts(entry)]
    if isinstance(entry, FieldEntry):
        return [entry.kind, _which_hosts(entry)]
    return []


def _which_hosts(entry: ReferenceEntry) -> str:
    """Return "every host", or "only" and the hosts that have this entry."""
    return "every host" if len(entry.hosts) == len(hosts.names()) else f"only {', '.join(entry.hosts)}"


def _show_keys(entry: SegmentEntry) -> None:
    """Print a segment's definition, and the variables that it reads, as TOML."""
    document = ThemeDocument()
    document.set(("segment", entry.name), entry.keys)
    for name, value in entry.variables.items():
        document.set(("vars", name), value)
    for line in [*document.text.splitlines(), ""]:
        if sys.stdout.isatty():
            # A long template is cut, or it would push the list off the screen.
            console().print(styled_text(line), no_wrap=True, overflow="ellipsis")
        else:
            say(line)
